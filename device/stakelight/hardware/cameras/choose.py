"""From the camera setting to a source of frames."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from stakelight.base.camera_names import PHONE, WEBCAM_PREFIX, is_address, without_password
from stakelight.hardware.camera import Frames, Source
from stakelight.hardware.cameras.clip import ClipSource
from stakelight.hardware.cameras.network import network_source
from stakelight.hardware.cameras.phone import PhoneSource
from stakelight.hardware.cameras.rpicam import NoRibbonCamera, RpicamSource
from stakelight.hardware.cameras.webcam import WebcamSource, webcams_in_words
from stakelight.hardware.part import Connection, PartError


def choose_source(
    setting: str,
    *,
    distance_cm: float | None = 30,
    lens_position: float | None = None,
    mains_hz: int | None = None,
    size: tuple[int, int] = (1280, 720),
    rpicam: Sequence[str] = ("rpicam-vid",),
    devices: Path = Path("/dev"),
) -> Source:
    """`setting` is "auto", "pi", "usb", "phone", a webcam's number, name or /dev path, an address or a video file.

    Call it on the main thread. A bad file or address raises PartError at once. A camera that is missing does not: it
    may be plugged in later. `distance_cm` and `lens_position` are for the Pi's camera, and `size` is for a webcam.
    """
    word = setting.strip().lower()
    ribbon = RpicamSource(distance_cm, mains_hz, rpicam, lens_position)
    webcam = partial(WebcamSource, size=size, devices=devices, mains_hz=mains_hz)
    if word == "auto":
        return AutoSource(ribbon, webcam(None))
    if word in ("pi", "rpicam"):
        return ribbon
    if word in ("usb", "webcam"):
        return webcam(None)
    if word == PHONE:
        return PhoneSource()
    if is_address(setting):
        return network_source(setting.strip())
    if word.isdecimal() and len(word) <= 3:
        return webcam(int(word))
    if word.startswith(WEBCAM_PREFIX) or setting.startswith((f"{devices}/video", f"{devices}/v4l/")):
        return webcam(setting.strip())
    try:
        path = Path(setting).expanduser()
        found = path.exists()
    except (OSError, RuntimeError, ValueError):
        found = False
    if not found:
        raise PartError(
            f"There is no camera or file {without_password(setting)!r}. Use auto, pi, usb, phone, a webcam's number, "
            f"an http:// or rtsp:// address or a video file. {webcams_in_words()}"
        )
    return ClipSource(path)


def motorised_camera(source: Source) -> RpicamSource | None:
    """The camera behind a source that has given frames, if its lens can be moved."""
    ribbon = source.ribbon if isinstance(source, AutoSource) else source
    return ribbon if isinstance(ribbon, RpicamSource) and ribbon.motorised else None


class AutoSource:
    """The Pi's ribbon camera if there is one, or else a USB webcam. Each connection looks afresh."""

    live = True

    def __init__(self, ribbon: RpicamSource, webcam: WebcamSource) -> None:
        self.ribbon = ribbon
        self._webcam = webcam
        self.description = "the first camera found"

    @property
    def full_size(self) -> bool:
        return self.ribbon.full_size

    @full_size.setter
    def full_size(self, wanted: bool) -> None:
        self.ribbon.full_size = self._webcam.full_size = wanted

    def frames(self, connection: Connection) -> Frames:
        try:
            yield from self._frames_of(self.ribbon, connection)
        except NoRibbonCamera as no_ribbon:
            connection.beat()
            try:
                yield from self._frames_of(self._webcam, connection)
            except PartError as no_webcam:
                raise PartError(f"No camera works. Ribbon: {no_ribbon} USB: {no_webcam}") from no_webcam

    def _frames_of(self, source: Source, connection: Connection) -> Frames:
        frames = source.frames(connection)
        try:
            for frame in frames:
                self.description = source.description
                yield frame
        finally:
            frames.close()
