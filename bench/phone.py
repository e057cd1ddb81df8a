"""How much later a card or a throw is read through a phone's page than through a wired camera.

The same drawn tray plays in real time to both. The phone is Chromium with a fake camera, sending over HTTPS on
loopback, so a real phone's sensor and its Wi-Fi come on top. The delays need an idle machine. The CPU times do not.
"""

import asyncio
import dataclasses
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from bench._verdict import verdict
from stakelight.config.file import Config
from stakelight.core.commands import SwitchGame
from stakelight.daemon.environment import Environment
from stakelight.daemon.service import running
from stakelight.daemon.simulator import Laptop
from stakelight.hardware.camera import FRAME_RATE
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.cameras.phone import PhoneSource
from stakelight.hardware.part import Connection
from stakelight.sim.tray import DrawnTray
from stakelight.vision.cards.events import Draw
from stakelight.vision.dice.events import Throw
from stakelight.vision.readers import ReaderName
from stakelight.vision.types import Image
from tools.browser import chromium, find_chromium
from tools.driving import scratch
from tools.fake_camera import FakeCamera, start_filming

TARGET_SECONDS = 0.3
ROUNDS = 8
PATIENCE_SECONDS = 8


class Scene:
    """Plays cards or throws, and times each from its last movement until it is reported."""

    def __init__(self, reader: ReaderName) -> None:
        self._reader, self._tray = reader, DrawnTray(1)
        self._reports: list[float] = []
        self.image = self._tray.frame(time.monotonic())

    def hear(self, sighting: object) -> None:
        if isinstance(sighting, Draw | Throw):
            self._reports.append(time.monotonic())

    def play(self, show: Callable[[Image], object]) -> list[float]:
        delays = []
        time.sleep(2)
        for number in range(ROUNDS):
            if self._reader == "cards":
                self._tray.deal("safe" if number % 2 else "unsafe")
            else:
                self._tray.dice.throw("d6", "d8")
            self._reports.clear()
            moved = time.monotonic()
            while not (self._tray.settled and self._reports) and time.monotonic() < moved + PATIENCE_SECONDS:
                time.sleep(1.03 / FRAME_RATE)  # out of step with either camera
                if (image := self._tray.dice.over(self._tray.frame(time.monotonic()))) is not self.image:
                    self.image, moved = image, time.monotonic()
                    show(image)
            delays += [at - moved for at in self._reports[:1]]
        return delays


async def measure(folder: Path, reader: ReaderName, phone: bool) -> list[float]:
    scene = Scene(reader)
    wired = DrawnSource(lambda _: cv2.imencode(".jpg", scene.image, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes())
    config = Config().overridden(port=0, data_dir=folder, camera="phone" if phone else "auto")
    with Laptop(config) as parts:
        config, around = parts.wire(config, Environment())
        around = dataclasses.replace(around, network_host="127.0.0.1", source=None if phone else wired)
        async with running(config, around, parts) as box:
            box.execute(SwitchGame(reader))
            assert box.drivers.watcher
            box.drivers.watcher._on_sighting = scene.hear
            if not phone:
                return await asyncio.to_thread(scene.play, lambda _: None)
            link = await box.pages.server.camera.link()
            return await asyncio.to_thread(_through_a_phone, scene, folder, box.pages.server.url, link)


def _through_a_phone(scene: Scene, folder: Path, url: str, link: str) -> list[float]:
    camera = FakeCamera(folder / "frame.y4m", scene.image, rate=30)
    with chromium(find_chromium() or sys.exit("This needs Chromium."), *camera.flags) as browser:
        page, pictures = browser.new_page(ignore_https_errors=True), []
        start_filming(page, url, link)
        page.on("request", lambda request: pictures.append("afresh" in request.url))
        meter = page.context.new_cdp_session(page)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})
        delays = scene.play(camera.show)
        spent = {metric["name"]: metric["value"] for metric in meter.send("Performance.getMetrics")["metrics"]}
        print(f"CPU: the page's whole work is {1000 * spent['TaskDuration'] / sum(pictures):.0f} ms a picture")
        return delays


def _receiving() -> float:
    """The CPU seconds that the box spends on a small frame before a tracker has it."""
    source, image = PhoneSource(), DrawnTray().frame(0)
    small, frames = (
        cv2.imencode(".jpg", cv2.resize(image, None, fx=0.7, fy=0.7))[1].tobytes(),
        source.frames(Connection()),
    )
    next(frames)
    start = time.process_time()
    for _ in range(ROUNDS):
        source.offer(small)
        next(frames)
    return (time.process_time() - start) / ROUNDS


def main() -> None:
    missed = []
    cv2.setNumThreads(1)
    print(f"CPU: the box takes {1000 * _receiving():.0f} ms to check and enlarge a small frame")
    readers: tuple[ReaderName, ...] = ("cards", "dice")
    for reader in readers:
        medians = []
        for phone in (False, True):
            with scratch() as folder:
                delays = asyncio.run(measure(folder, reader, phone))
            medians.append(statistics.median(delays))
            way = "phone" if phone else "wired"
            print(
                f"{reader}, {way}: {len(delays)} of {ROUNDS} read, median {medians[-1]:.2f} s, worst {max(delays):.2f}"
            )
            if len(delays) < ROUNDS:
                missed.append(f"{reader} went unread, {way}")
        if (extra := medians[1] - medians[0]) > TARGET_SECONDS:
            missed.append(f"a phone adds {extra:.2f} s to {reader}")
    verdict(missed)


if __name__ == "__main__":
    main()
