"""The frames that `stakelight watch` looks at: a clip as fast as it can be read, or a camera as it comes."""

import logging
import sys
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from stakelight.base.camera_names import PHONE, is_address
from stakelight.cli.service import refuse_if_held
from stakelight.config.file import Config, load_config
from stakelight.config.wiring import make_source
from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras.choose import choose_source
from stakelight.hardware.cameras.clip import clip_info, sample_clip
from stakelight.hardware.cameras.containers import ends_early
from stakelight.hardware.part import PartError
from stakelight.vision.frames import mirror
from stakelight.vision.types import Frame

_FIRST_FRAME_S = 30.0
_PAIRING_S = 300.0


@dataclass(frozen=True)
class Take:
    number: int
    seconds: float
    frame: Frame
    reconnected: bool = False


@dataclass(frozen=True)
class Footage:
    """`length` is in frames, and 0 when it is not known."""

    takes: Callable[[], Generator[Take, None, None]]
    length: int = 0
    live: bool = False


def open_footage(name: str, config_file: Path | None, mirrored: bool = False, dice: bool = False) -> Footage:
    """Raises at once for a bad file, or a camera that the service holds. A camera is opened when it is watched.

    Left and right are swapped if it is `mirrored`, or if it is a camera and the config says so.
    """
    if choose_source(name).live:
        config = load_config(config_file)
        if name.strip().lower() == PHONE:
            return Footage(lambda: _live(_phone(config, dice), dice, _PAIRING_S), live=True)
        if not is_address(name):
            refuse_if_held(config, "camera")
        camera = Camera(make_source(config, name), mirror=mirrored or config.camera.mirror)
        camera.set_full_size(dice)
        return Footage(lambda: _live(camera, dice), live=True)
    path = Path(name).expanduser()
    return Footage(lambda: _recorded(path, mirrored), clip_info(path).frames)


def _recorded(path: Path, mirrored: bool) -> Generator[Take, None, None]:
    for number, seconds, frame in sample_clip(path):
        yield Take(number, seconds, mirror(frame) if mirrored else frame)
    if ends_early(path):
        raise PartError(f"{path} ends early, after {seconds:.1f} s, so the rest is missing. Copy or save it again.")


def _phone(config: Config, dice: bool) -> AbstractContextManager[Camera]:
    from stakelight.cli.phone import phone_camera  # imports the whole daemon

    return phone_camera(config, dice)


def _live(opening: AbstractContextManager[Camera], dice: bool, awaited: float = 0) -> Generator[Take, None, None]:
    """A camera that is `awaited` has so many seconds to start working. Any other must work at its first attempt."""
    # Faults are told here. With no handler at all, Python would print the driver's warnings as well.
    logging.getLogger("stakelight.hardware").addHandler(logging.NullHandler())
    with opening as camera:
        works = awaited or camera.wait_until_tried(_FIRST_FRAME_S)
        first = camera.wait(timeout=awaited or _FIRST_FRAME_S) if works else None
        if first is None:
            raise PartError(camera.problem or camera.hang_advice)
        advice = "Throw some dice" if dice else "Lay a card in either half"
        print(f"Watching {camera.source.description}. {advice}; Ctrl-C stops.", file=sys.stderr)
        yield Take(0, 0.0, first.frame)
        last, told = first, None
        while True:
            if shot := camera.wait(last):
                reconnected, last = shot.connection != last.connection, shot
                yield Take(shot.number - first.number, shot.time - first.time, shot.frame, reconnected)
            if (problem := camera.problem) != told:
                print(problem or "The camera is back.", file=sys.stderr)
                told = problem
