"""The peak resident memory of `stakelight sim` while cards or dice are read and the camera's view is watched.

The simulator also draws the tray or decodes a video, and plays the parts, none of which a real box has to do. So each
video, and a film of dice at a Camera Module 3's full size, is also sent to it as JPEGs, as a box's camera sends them.
Name video files to measure those too; by default they are the filmed deals in ../shared/clips and the hands in
../shared/hands, if those are there. A file whose name starts with "lanes" is played as a game with four lanes.
"""

import contextlib
import itertools
import sys
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import cv2

from bench._verdict import verdict
from bench.dice import SIZES, film
from stakelight.hardware.camera import FRAME_RATE
from stakelight.hardware.cameras.clip import sample_clip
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


@contextlib.contextmanager
def streamed(jpegs: list[bytes]) -> Iterator[str]:
    """The address of a camera that shows those, and then the last of them for ever."""

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=cut\r\n\r\n")
            with contextlib.suppress(OSError):
                for jpeg in itertools.chain(jpegs, itertools.repeat(jpegs[-1])):
                    self.wfile.write(b"--cut\r\nContent-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n")
                    time.sleep(1 / FRAME_RATE)

    with HTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"


def peak_with(camera: Path | str, frames: int, *commands: dict[str, str]) -> float:
    with scratch() as folder, SimProcess(folder, "--camera", camera) as sim:
        for command in commands:
            sim.post("/api/command", command=command)
        before = sim.get("/api/state")["revision"]
        watch_until(sim, frames / FRAME_RATE + SECONDS_A_CARD)
        if sim.get("/api/state")["revision"] == before:
            raise RuntimeError(f"nothing was read from {camera}")
        return memory_mb("VmHWM", sim.process.pid)


def peaks_with(clip: Path) -> dict[str, float]:
    jpegs = [cv2.imencode(".jpg", frame)[1].tobytes() for *_, frame in sample_clip(clip)]
    lanes = [{"type": "change_settings", "tray_layout": "lanes"}, {"type": "start_game"}]
    commands = lanes if clip.name.startswith("lanes") else []
    with streamed(jpegs) as address:
        as_jpegs = peak_with(address, len(jpegs), *commands)
    return {f"{clip.name} as JPEGs": as_jpegs, clip.name: peak_with(clip.absolute(), len(jpegs), *commands)}


def peak_with_large_frames() -> float:
    films = [film(max(SIZES.values()), seed) for seed in range(THROWS)]
    jpegs = [jpeg for empty, *throw in films for jpeg in [empty] * 2 * FRAME_RATE + throw]
    with streamed(jpegs) as address:
        return peak_with(address, len(jpegs), {"type": "switch_game", "game": "open"})


def main() -> None:
    shared = ROOT.parent / "shared"
    measured = [*sorted(shared.glob("clips/deal-*.mp4")), *sorted(shared.glob("hands/lanes-*.mp4"))]
    peaks = {f"the drawn tray, {CARDS} cards": peak_with_the_tray(), f"{THROWS} throws of dice": peak_with_dice()}
    peaks |= {"aiming": peak_while_aiming(), "dice as JPEGs of 2304 px": peak_with_large_frames()}
    for clip in [Path(name) for name in sys.argv[1:]] or measured:
        peaks |= peaks_with(clip)
    for name, peak in peaks.items():
        print(f"{name}: {peak:.0f} MB resident at the peak")
    verdict([f"{name} is over {TARGET_MB} MB" for name, peak in peaks.items() if peak > TARGET_MB])


if __name__ == "__main__":
    main()
