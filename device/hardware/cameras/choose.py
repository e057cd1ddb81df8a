"""From the camera setting to a source of frames."""

from collections.abc import Sequence
from pathlib import Path

from device.hardware.camera import Frames, Source
from device.hardware.cameras.clip import ClipSource
from device.hardware.cameras.rpicam import NoRibbonCamera, RpicamSource
from device.hardware.cameras.webcam import WebcamSource
from device.hardware.part import Connection, PartError


def choose_source(
    setting: str,
    *,
    distance_cm: float | None = 30,
    mains_hz: int | None = None,
    size: tuple[int, int] = (1280, 720),
    rpicam: Sequence[str] = ("rpicam-vid",),
    devices: Path = Path("/dev"),
) -> Source:
    """`setting` is "auto", "pi", "usb", a webcam's number or /dev path, or a video file. Call it on the main thread.

    A bad file raises PartError at once. A camera that is missing does not: it may be plugged in later.
    `distance_cm` and `mains_hz` are for the Pi's camera, and `size` is asked of a webcam.
    """
    word = setting.strip().lower()
    if word == "auto":
        return AutoSource(RpicamSource(distance_cm, mains_hz, rpicam), WebcamSource(None, size, devices))
    if word in ("pi", "rpicam"):
        return RpicamSource(distance_cm, mains_hz, rpicam)
    if word in ("usb", "webcam"):
        return WebcamSource(None, size, devices)
    if word.isdecimal() and len(word) <= 3:
        return WebcamSource(int(word), size, devices)
    if setting.startswith((f"{devices}/video", f"{devices}/v4l/")):
        return WebcamSource(setting, size, devices)
    try:
        path = Path(setting).expanduser()
        found = path.exists()
    except (OSError, RuntimeError, ValueError):
        found = False
    if not found:
        raise PartError(
            f"There is no camera or file {setting!r}. Use auto, pi, usb, a webcam's number or a video file."
        )
    return ClipSource(path)


class AutoSource:
    """The Pi's ribbon camera if there is one, or else a USB webcam. Each connection looks afresh."""

    live = True

    def __init__(self, ribbon: RpicamSource, webcam: WebcamSource) -> None:
        self._ribbon = ribbon
        self._webcam = webcam
        self.description = "the first camera found"

    def frames(self, connection: Connection) -> Frames:
        try:
            yield from self._frames_of(self._ribbon, connection)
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
