"""A USB webcam or a laptop's camera, through OpenCV."""

import contextlib
import itertools
import logging
import os
import struct
import sys
import threading
import time
from pathlib import Path

import cv2

from stakelight.base.camera_names import WEBCAM_PREFIX
from stakelight.hardware.camera import FRAME_RATE, Frames
from stakelight.hardware.cameras.quiet import silence_opencv
from stakelight.hardware.part import Connection, PartError

log = logging.getLogger(__name__)

# From linux/videodev2.h and v4l2-controls.h. OpenCV has no property for this control.
VIDIOC_S_CTRL = 0xC008561C
POWER_LINE_FREQUENCY = 0x00980918
POWER_LINE_CHOICES = {50: 1, 60: 2}

FULL_SIZE = (1920, 1080)  # a webcam that has less gives the nearest that it has
STALL_SECONDS = 3  # OpenCV's own limit on a stalled read is 10 s
FAILED_GRABS = 10  # some cameras fail their first few reads while they warm up
_PI_INSIDES = ("bcm2835", "unicam", "pispbe", "rp1-cfe", "rpivid", "rpi-hevc")  # video devices that are no webcams


def list_webcams() -> dict[str, int]:
    """The number of each webcam, by its name. Of two with one name, the second has " (2)" after it."""
    import cv2_enumerate_cameras

    found: dict[str, int] = {}
    for camera in sorted(cv2_enumerate_cameras.enumerate_cameras(_backend()), key=lambda camera: camera.index):
        if not (name := str(camera.name).strip()).startswith(_PI_INSIDES):
            names = (name if count == 1 else f"{name} ({count})" for count in itertools.count(1))
            found[next(free for free in names if free not in found)] = camera.index
    return found


def webcams_in_words() -> str:
    names = [f'"{WEBCAM_PREFIX}{name}" ({number})' for name, number in list_webcams().items()]
    return f"The webcams here are {', '.join(names)}." if names else "No webcam is plugged in."


class WebcamSource:
    """`device` is a camera's number, its device path, or `webcam:` and its name or part of it. With None it is the
    first USB webcam.

    `mains_hz` (50 or 60) suppresses the bands that mains lighting draws across the picture, on Linux.
    """

    live = True
    full_size = False

    def __init__(
        self,
        device: int | str | None = None,
        size: tuple[int, int] = (1280, 720),
        devices: Path = Path("/dev"),
        mains_hz: int | None = None,
    ) -> None:
        self.description = "a USB webcam" if device is None else f"webcam {device}"
        self._device = device
        self._size = size
        self._mains_hz = mains_hz
        self._devices = devices
        os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(STALL_SECONDS))
        silence_opencv()
        if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
            # macOS asks for permission to use the camera only when it is opened on the main thread.
            with contextlib.suppress(PartError):
                cv2.VideoCapture(self._target(), _backend()).release()

    def frames(self, connection: Connection) -> Frames:
        target = self._target()
        capture = cv2.VideoCapture()
        try:
            with connection.allowing(3):  # a laptop's camera can take seconds over each step
                self._open(capture, target)
            stalled = (
                f"Webcam {target} opens but gives no frames. Plug it in again, and close other programs that use it. "
                'For a ribbon camera on a Pi, set the camera to "pi".'
            )
            yield from newest_frames(capture, connection, stalled)
        finally:
            capture.release()

    def _open(self, capture: cv2.VideoCapture, target: int | str) -> None:
        if not capture.open(target, _backend()):
            raise PartError(_cannot_open(target))
        # The format comes first: uncompressed 720p is too slow for USB 2, and the size is chosen within a format.
        mjpeg = cv2.VideoWriter.fourcc(*"MJPG")
        capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        asked = max(self._size, FULL_SIZE) if self.full_size else self._size
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, asked[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, asked[1])
        if sys.platform == "win32":  # DirectShow forgets the format when the size changes
            capture.set(cv2.CAP_PROP_FOURCC, mjpeg)
        if self._mains_hz:
            _set_mains(target, self._mains_hz)
        width, height = int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))
        self.description = f"webcam {target} at {width}x{height}"

    def _target(self) -> int | str:
        device = self._device
        if isinstance(device, str) and device.lower().startswith(WEBCAM_PREFIX):
            device = _number_of(device[len(WEBCAM_PREFIX) :].strip())
        if sys.platform != "linux":
            return device or 0
        if device is None:
            # Only USB cameras are listed by id, and index 1 is their metadata.
            if found := sorted(self._devices.glob("v4l/by-id/*-video-index0")):
                return str(found[0])
            raise PartError("No USB webcam was found. Plug one in.")
        path = self._devices / f"video{device}" if isinstance(device, int) else Path(device)
        if not path.exists():
            raise PartError(f"There is no camera at {path}. Plug the webcam in, or try another number.")
        return str(path)


def _number_of(name: str) -> int:
    webcams = list_webcams()
    if alike := [known for known in webcams if name.casefold() in known.casefold()]:
        return webcams[min(alike, key=len)]
    raise PartError(f"No webcam is called {name!r}. Plug it in. {webcams_in_words()}")


def newest_frames(capture: cv2.VideoCapture, connection: Connection, stalled: str) -> Frames:
    """Grab every frame, or OpenCV's queue would hold old ones, but decode only ten a second. `stalled` is the error."""
    due, failures, good_at = 0.0, 0, time.monotonic()
    while not connection.over.is_set():
        grabbed = capture.grab()
        now = time.monotonic()
        if grabbed and now < due:
            time.sleep(0.002)  # DirectShow's grab does not wait for a frame, and would spin
            continue
        decoded, frame = capture.retrieve() if grabbed else (False, None)
        if decoded and frame is not None:
            due, failures, good_at = max(due + 1 / FRAME_RATE, now + 0.5 / FRAME_RATE), 0, now
            yield now, frame
            continue
        failures += 1
        if failures >= FAILED_GRABS or now - good_at >= STALL_SECONDS:
            raise PartError(stalled)
        connection.over.wait(0.05)


def _set_mains(target: int | str, hertz: int) -> None:
    if sys.platform != "linux":
        return
    import fcntl

    try:
        with Path(str(target)).open("r+b", buffering=0) as device:
            fcntl.ioctl(device, VIDIOC_S_CTRL, struct.pack("Ii", POWER_LINE_FREQUENCY, POWER_LINE_CHOICES[hertz]))
    except OSError as error:
        log.warning("Webcam %s has no setting for the mains frequency (%s), so mains_hz is ignored.", target, error)


def _backend() -> int:
    # DirectShow, because Windows' default backend can take many seconds to open a camera.
    backends = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}
    return backends.get(sys.platform, cv2.CAP_ANY)


def _cannot_open(target: int | str) -> str:
    if sys.platform != "linux":
        return f"Cannot open webcam {target}. Let this terminal use the camera in the system's privacy settings."
    if not os.access(str(target), os.R_OK | os.W_OK):
        return f"No permission to use {target}. Run `sudo usermod -aG video $USER`, then log in again."
    return f"Cannot open webcam {target}. Close other programs that use it, or try another number."
