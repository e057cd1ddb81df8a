"""The peak resident memory of `stakelight sim` while cards are read and the camera's view is watched.

The simulator also draws the tray and plays the parts, so a real box needs less.
"""

import time

from bench._box import SimProcess, memory_mb, scratch, verdict

TARGET_MB = 150
CARDS = 20
SECONDS_A_CARD = 10


def main() -> None:
    with scratch() as folder, SimProcess(folder) as sim:
        sim.post("/api/command", command={"type": "change_settings", "tray_rotation": 180, "tray_swapped": True})
        read = 0
        for _ in range(CARDS):
            before = sim.get("/api/state")["revision"]
            sim.post("/api/sim/deal", half="unsafe")
            deadline = time.monotonic() + SECONDS_A_CARD
            while (revision := sim.get("/api/state")["revision"]) == before and time.monotonic() < deadline:
                sim.box.ask("/api/camera/frame")  # turned, so each frame is decoded and encoded again
                time.sleep(0.1)
            read += revision != before
            sim.post("/api/sim/press", button="plus")
        for path in ("/api/odds?pool=20d8", "/api/recap", "/api/export"):
            sim.box.ask(path)
        now, peak = (memory_mb(field, sim.process.pid) for field in ("VmRSS", "VmHWM"))
    print(f"{peak:.0f} MB resident at the peak and {now:.0f} MB at the end, with {read} of {CARDS} cards read")
    checks = {f"over {TARGET_MB} MB": peak > TARGET_MB, "too few cards were read to tell": read < CARDS / 2}
    verdict([fault for fault, found in checks.items() if found])


if __name__ == "__main__":
    main()
