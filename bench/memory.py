"""The peak resident memory of `stakelight sim` while cards or dice are read and the camera's view is watched.

The simulator also draws the tray or decodes a video, and plays the parts, none of which a real box has to do.
Name video files to measure those too; by default they are the filmed deals in ../shared/clips and the hands in
../shared/hands, if those are there. A file whose name starts with "lanes" is played as a game with four lanes.
"""

import sys
import time
from pathlib import Path

from bench._verdict import verdict
from stakelight.hardware.cameras.clip import clip_info
from tools.driving import ROOT, SimProcess, memory_mb, scratch

TARGET_MB = 140
CARDS, THROWS = 20, 10
SECONDS_A_CARD = 5
DICE = ["d8:4", "d8:4", "d10:5", "d12:6", "d20:11"]


def watch_until(sim: SimProcess, seconds: float, revision_after: int = sys.maxsize) -> bool:
    """Look through the camera as the page does, for a time or until the table has moved on. Say whether it has."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if sim.get("/api/state")["revision"] > revision_after:
            return True
        sim.box.ask("/api/camera/frame")
        time.sleep(0.1)
    return False


def peak_with_the_tray() -> float:
    with scratch() as folder, SimProcess(folder) as sim:
        # Turned, so that each frame of the view is decoded and encoded again.
        sim.post("/api/command", command={"type": "change_settings", "tray_rotation": 180, "tray_swapped": True})
        read = 0
        for _ in range(CARDS):
            before = sim.post("/api/sim/press", button="plus")["revision"]
            sim.post("/api/sim/deal", half="unsafe")
            read += watch_until(sim, SECONDS_A_CARD, before)
        if read < CARDS / 2:
            raise RuntimeError(f"only {read} of {CARDS} cards were read")
        for path in ("/api/odds?pool=20d8", "/api/recap", "/api/export"):
            sim.box.ask(path)
        return memory_mb("VmHWM", sim.process.pid)


def peak_with_dice() -> float:
    """After a card, so that whatever the card reader leaves behind counts too."""
    with scratch() as folder, SimProcess(folder) as sim:
        before = sim.get("/api/state")["revision"]
        sim.post("/api/sim/deal", half="unsafe")
        watch_until(sim, SECONDS_A_CARD, before)
        sim.post("/api/command", command={"type": "switch_game", "game": "dice"})
        watch_until(sim, SECONDS_A_CARD)
        read = 0
        for _ in range(THROWS):
            before = sim.post("/api/command", command={"type": "new_scene"})["state"]["revision"]
            sim.post("/api/sim/press", button="1")
            sim.post("/api/sim/throw", dice=DICE)
            read += watch_until(sim, SECONDS_A_CARD, before)
        if read < THROWS / 2:
            raise RuntimeError(f"only {read} of {THROWS} throws were counted")
        return memory_mb("VmHWM", sim.process.pid)


def peak_while_aiming() -> float:
    """Each of the first run's tests, between two cards."""
    with scratch() as folder, SimProcess(folder) as sim:
        for tests in (("light", "card", "card", "throw", "throw", None), ()):
            before = sim.get("/api/state")["revision"]
            sim.post("/api/sim/deal", half="unsafe")
            watch_until(sim, SECONDS_A_CARD, before)
            for test in tests:
                if test == "throw":
                    sim.post("/api/sim/throw", dice=DICE)
                watch_until(sim, 2)
                if test != "light" and bool(sim.post("/api/camera/test", test=test)["read"]) != bool(test):
                    raise RuntimeError(f"the test {test} was not read")
        return memory_mb("VmHWM", sim.process.pid)


def peak_with(clip: Path) -> float:
    info = clip_info(clip)
    with scratch() as folder, SimProcess(folder, "--camera", clip.absolute()) as sim:
        if clip.name.startswith("lanes"):
            sim.post("/api/command", command={"type": "change_settings", "tray_layout": "lanes"})
            sim.post("/api/command", command={"type": "start_game"})
        watch_until(sim, info.frames / info.rate + SECONDS_A_CARD)
        return memory_mb("VmHWM", sim.process.pid)


def main() -> None:
    shared = ROOT.parent / "shared"
    measured = [*sorted(shared.glob("clips/deal-*.mp4")), *sorted(shared.glob("hands/lanes-*.mp4"))]
    peaks = {f"the drawn tray, {CARDS} cards": peak_with_the_tray(), f"{THROWS} throws of dice": peak_with_dice()}
    peaks["aiming"] = peak_while_aiming()
    peaks |= {clip.name: peak_with(clip) for clip in [Path(name) for name in sys.argv[1:]] or measured}
    for name, peak in peaks.items():
        print(f"{name}: {peak:.0f} MB resident at the peak")
    verdict([f"{name} is over {TARGET_MB} MB" for name, peak in peaks.items() if peak > TARGET_MB])


if __name__ == "__main__":
    main()
