"""A USB webcam or a laptop's camera, through OpenCV."""

import logging
import os
import struct
import sys
import threading
import time
from pathlib import Path

import cv2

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


class WebcamSource:
    """`device` is a camera's number or device path. With None it is the first USB webcam.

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
            cv2.VideoCapture(self._target(), _backend()).release()

    def frames(self, connection: Connection) -> Frames:
        target = self._target()
        capture = cv2.VideoCapture()
        try:
            with connection.allowing(3):  # a laptop's camera can take seconds over each step
                self._open(capture, target)
            yield from _newest(capture, connection, target)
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
        if sys.platform != "linux":
            return self._device or 0
        if self._device is None:
            # Only USB cameras are listed by id, and index 1 is their metadata.
            if found := sorted(self._devices.glob("v4l/by-id/*-video-index0")):
                return str(found[0])
            raise PartError("No USB webcam was found. Plug one in.")
        path = self._devices / f"video{self._device}" if isinstance(self._device, int) else Path(self._device)
        if not path.exists():
            raise PartError(f"There is no camera at {path}. Plug the webcam in, or try another number.")
        return str(path)


def _newest(capture: cv2.VideoCapture, connection: Connection, target: int | str) -> Frames:
    """Grab every frame, or OpenCV's queue would hold old ones, but decode only ten a second."""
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
            raise PartError(
                f"Webcam {target} opens but gives no frames. Plug it in again, and close other programs that use it. "
                'For a ribbon camera on a Pi, set the camera to "pi".'
            )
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
