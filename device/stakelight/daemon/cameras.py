"""Choosing the camera while the box runs, remembering the choice, and testing it."""

import asyncio
import logging
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from stakelight.base.camera_names import PHONE, WEBCAM_PREFIX, is_address, without_password
from stakelight.base.errors import StakelightError
from stakelight.config.file import AUTO, NONE, Config
from stakelight.daemon.parts import Parts
from stakelight.hardware.camera import FULL_SIDE, USUAL_SIDE, Camera
from stakelight.hardware.probe import pi_model
from stakelight.storage.disk import write_whole
from stakelight.vision.readers import Job
from stakelight.vision.types import Area, Tray
from stakelight.web.camera import Test, Wanted

if TYPE_CHECKING:
    from stakelight.hardware.cameras.phone import PhoneSource

log = logging.getLogger(__name__)

CHOICE_FILE = "camera.txt"
MIRRORS_FILE = "mirrored.txt"
"""A line for each camera that was found to give a mirror image. That is no campaign's to undo or to export."""
TEST_SECONDS = 15.0
"""How long after a test the camera still counts nothing. The page tests each second, and may be closed unannounced."""
_REST_SECONDS = 1.0


def recalled(config: Config) -> Config:
    """With the camera that was last chosen on the page, unless the command line or the file names one."""
    try:
        setting = (config.data_path / CHOICE_FILE).read_text("utf-8").strip()
    except (OSError, ValueError):
        return config
    return config.overridden(camera=setting) if config.camera.source == AUTO and _choosable(setting) else config


class Cameras:
    """The `stakelight.web.camera.CameraPort`. With `drawn`, the camera films the simulator's tray and must stay."""

    def __init__(
        self, config: Config, parts: Parts, now: Callable[[], float], on_change: Callable[[], object], drawn: bool
    ) -> None:
        self.folder = config.data_path
        self.now = now
        self._config = config
        self._parts = parts
        self._on_change = on_change
        self._drawn = drawn
        self._test: Test | None = None
        self._name = ""
        self._recall_mirror()

    def _mirrored(self) -> set[str]:
        try:
            return set((self.folder / MIRRORS_FILE).read_text("utf-8-sig").splitlines())
        except (OSError, ValueError):
            return set()

    def _recall_mirror(self) -> None:
        """Before the camera starts. What was found under another `camera.mirror` in the config no longer holds."""
        camera = self._parts.watcher and self._parts.watcher.camera
        flipped = ", flipped by the config" * self._config.camera.mirror
        self._name = camera.source.description + flipped if camera and camera.source.live else ""
        if camera and self._name and self._name in self._mirrored():
            camera.flip()

    def keep_mirror(self) -> None:
        """The picture was found to be a mirror image. If it had been flipped for that before, it no longer need be."""
        if self._name:
            _remember(self.folder / MIRRORS_FILE, *sorted(self._mirrored() ^ {self._name}))

    @property
    def phone(self) -> "PhoneSource | None":
        source = self._parts.watcher and self._parts.watcher.camera.source
        return cast("PhoneSource", source) if hasattr(source, "offer") else None

    def wanted(self) -> Wanted:
        watcher, phone = self._parts.watcher, self.phone
        if not (watcher and phone):
            raise StakelightError("Another camera has just been chosen.")
        full = self._test == "throw" if watcher.testing else Job(watcher.reader, watcher.tray).full_size
        phone.sharp_side = FULL_SIDE if full else USUAL_SIDE
        return Wanted(phone.sharp_side, _unturned(watcher.tray), phone.silence)

    def lend(self, test: Test) -> Camera:
        """The camera, for someone else to read. The box counts nothing from now on."""
        assert self._parts.watcher
        self._test = test
        self._parts.watcher.test_for(math.inf)
        return self._parts.watcher.camera

    def standing(self) -> object:
        watcher = self._parts.watcher
        return {
            "source": without_password(str(self._config.camera.source)),
            "working": bool(watcher and watcher.working),
            "problem": watcher and watcher.problem,
            "testing": bool(watcher and watcher.testing),
        }

    async def choices(self) -> object:
        from stakelight.hardware.cameras.webcam import list_webcams  # imports OpenCV

        # On the main thread, where macOS tells of cameras that have come and gone.
        webcams = [{"source": WEBCAM_PREFIX + name, "name": name} for name in list_webcams()]
        return [{"source": "pi", "name": "The box's own camera"}] * bool(pi_model()) + webcams

    async def choose(self, setting: str) -> None:
        if self._drawn:
            raise StakelightError("The simulator's camera films a drawn tray. For a real one, run `stakelight play`.")
        config = self._config.overridden(camera=setting)
        if not _choosable(setting := str(config.camera.source)):
            raise StakelightError("That is no camera. An address begins with http://, https:// or rtsp://.")
        if setting != self._config.camera.source:
            old, self._config = self._parts.change_camera(config), config
            self._recall_mirror()
            self._on_change()
            if old:
                await asyncio.to_thread(old.close)  # first, as it may hold the same device
            if new := self._parts.watcher:
                new.start()
        _remember(self.folder / CHOICE_FILE, setting)

    async def test(self, test: Test | None) -> object:
        watcher, self._test = self._parts.watcher, test
        if watcher is None:
            return {"advice": ["Choose a camera first."], "read": []}
        watcher.test_for(TEST_SECONDS if test else 0)
        if test is None:
            return {"advice": [], "read": []}
        watcher.camera.set_full_size(test == "throw")
        if (shot := watcher.camera.latest) is None:
            return {"advice": [watcher.problem or "The camera is starting."], "read": []}
        from stakelight.vision import aiming  # imports OpenCV

        judge = {"light": aiming.try_light, "card": aiming.try_cards, "throw": aiming.try_dice}[test]
        await asyncio.to_thread(watcher.resting.wait, _REST_SECONDS)  # or two sets of nets would be loaded at once
        trial = await asyncio.to_thread(judge, shot.frame, watcher.tray)
        watcher.test_for(TEST_SECONDS, trial.seen)
        return {"advice": trial.advice, "read": trial.read}


def _choosable(setting: str) -> bool:
    """A page may not name a file."""
    word = setting.lower()
    named = word in (AUTO, NONE, PHONE, "pi", "usb") or word.startswith(WEBCAM_PREFIX)
    return setting.isprintable() and (named or is_address(setting) or (word.isdecimal() and len(word) <= 3))


def _remember(path: Path, *lines: str) -> None:
    try:
        write_whole(path, "".join(f"{line}\n" for line in lines).encode(), private=True)  # an address has a password
    except OSError as error:
        log.warning("This camera's set-up lasts only until the next restart: %s.", error)


def _unturned(tray: Tray) -> Area:
    """The tray's area in the frame as the camera gives it."""
    left, top, right, bottom = tray.area
    for _ in range(tray.rotation // 90):
        left, top, right, bottom = top, 1 - right, bottom, 1 - left
    return left, top, right, bottom
