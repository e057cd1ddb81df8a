"""How soon each part works again after its return, with the drivers' real timing, on mock parts."""

import contextlib
import logging
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

from bench._verdict import verdict
from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras.rpicam import RpicamSource
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.mock.strip import MockStrip
from stakelight.hardware.oled import Oled
from stakelight.hardware.part import Part
from stakelight.hardware.strip import Strip
from stakelight.sim.tray import DrawnTray
from tests.hardware.mock_rpicam import MockRpicam

TARGET_SECONDS = 10.0
GIVE_UP_SECONDS = 30.0
# The worst moment to come back is just after an attempt has begun, so come back at several.
OUTAGES = (0.1, 1.4, 3.0)
BOOTLOADER_SECONDS = 1.5

Pair: TypeAlias = tuple[MockOled | MockStrip | MockRpicam, Part]


@contextlib.contextmanager
def _pair(part: str, jpeg: bytes) -> Iterator[Pair]:
    if part == "OLED":
        panel = MockOled(bus_hz=400_000)
        with Oled(bus=panel.bus) as oled:
            yield panel, oled
    elif part == "Pi camera":
        with tempfile.TemporaryDirectory() as folder:
            module = MockRpicam(Path(folder), jpeg)
            with Camera(RpicamSource(program=module.program)) as camera:
                yield module, camera
    else:
        board = MockStrip("adalight" if part == "WLED strip" else "stakelight", boot_seconds=BOOTLOADER_SECONDS)
        with board, Strip(board.port) as strip:
            yield board, strip


def _seconds_until(condition: Callable[[], object]) -> float:
    start = time.monotonic()
    while not condition():
        if time.monotonic() - start > GIVE_UP_SECONDS:
            return float("inf")
        time.sleep(0.02)
    return time.monotonic() - start


def _measure(part: str, fault: str, outage: float, jpeg: bytes) -> tuple[float, float]:
    """Seconds until the fault is noticed, and from the part's return until it works."""
    with _pair(part, jpeg) as (mock, driver):
        _seconds_until(lambda: driver.working)
        getattr(mock, fault)()
        noticed = _seconds_until(lambda: driver.problem)
        time.sleep(outage)
        mock.plug_in()
        return noticed, _seconds_until(lambda: driver.working)


def main() -> None:
    logging.disable(logging.WARNING)
    jpeg = DrawnTray().jpeg(0.0)
    cases = [
        (part, fault) for part in ("OLED", "Nano strip", "WLED strip", "Pi camera") for fault in ("unplug", "hang")
    ]
    with ThreadPoolExecutor(len(cases) * len(OUTAGES)) as pool:  # they do little but wait
        runs = {case: [pool.submit(_measure, *case, outage, jpeg) for outage in OUTAGES] for case in cases}
    print(f"Worst of {len(OUTAGES)} outages, in seconds:\n{'':20}{'noticed':>8}{'back':>8}")
    missed = []
    for (part, fault), futures in runs.items():
        noticed, back = (max(column) for column in zip(*(future.result() for future in futures), strict=True))
        print(f"{f'{part}, {fault}':20}{noticed:8.1f}{back:8.1f}")
        if max(noticed, back) > TARGET_SECONDS:
            missed.append(f"{part}, {fault} took over {TARGET_SECONDS:g} s")
    verdict(missed)


if __name__ == "__main__":
    main()
