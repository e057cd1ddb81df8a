"""A ribbon camera on a Pi, read as MJPEG from a child `rpicam-vid`.

OpenCV cannot read these cameras, and Picamera2 needs the system's numpy. A child can also be killed when it hangs.
"""

import collections
import copy
import re
import subprocess
import threading
import time
from collections.abc import Iterable, Sequence
from typing import IO, Self

from stakelight.hardware.camera import FRAME_RATE, Frames
from stakelight.hardware.cameras.mjpeg import JpegSplitter
from stakelight.hardware.part import Connection, PartError

# Left to itself, rpicam-vid picks a sensor mode that crops away a third or more of the view.
# Sensor: (the mode with the full view, an output size of the same shape).
FULL_VIEW = {
    "imx708": ("2304:1296:10:P", (1280, 720)),
    "imx219": ("1640:1232:10:P", (1280, 960)),
}
FLICKER_PERIODS = {50: "10000us", 60: "8333us"}
MOTORISED = ("imx708",)
LIST_SECONDS = 4
# Each launch costs a small Pi a second of work. After a failure, wait this share of the time that it has been failing.
BACK_OFF_SHARE = 0.5
LONGEST_WAIT_SECONDS = 5.0
LONGEST_WAIT_FOR_A_RIBBON_SECONDS = 300.0  # which is fitted with the power off
QUOTED_CHARACTERS = 200

_FORBIDDEN = re.compile(r"permission denied|could not open any dma", re.IGNORECASE)
_RIBBON_FAULT = re.compile(r"no cameras available|device timeout|frontend has timed out", re.IGNORECASE)
_RESEAT = "Power off and reseat the ribbon at both ends"
_SEE_ALL = "To see all that it says, stop the service and run `rpicam-vid -n -t 2000`."
_NO_PERMISSION = "No permission to use the camera. Run `sudo usermod -aG video $USER`, then log in again."


class NoRibbonCamera(PartError):
    """There is no rpicam-vid, or it lists no camera."""


class RpicamSource:
    """`lens_position` is a measured focus. Without one it is guessed from `distance_cm`, from the lens to the table,
    and without that the lens focuses once, at the start.

    `mains_hz` (50 or 60) suppresses the bands that mains lighting draws across the picture.
    """

    description = "the Pi's camera"
    live = True
    full_size = False

    def __init__(
        self,
        distance_cm: float | None = 30,
        mains_hz: int | None = None,
        program: Sequence[str] = ("rpicam-vid",),
        lens_position: float | None = None,
    ) -> None:
        self.motorised = False
        """Whether its lens can be moved. Known once it has given a frame."""
        self._lens_position = lens_position
        self._guessed_position = 100 / distance_cm if distance_cm else None
        self._mains_hz = mains_hz
        self._program = list(program)
        self._failure: PartError | None = None
        self._failing_since = self._next_launch = 0.0

    def focused_at(self, lens_position: float) -> Self:
        """The same camera, with its lens elsewhere."""
        moved = copy.copy(self)
        moved._lens_position = lens_position
        return moved

    def frames(self, connection: Connection) -> Frames:
        # It fails again at once and does not wait, so that a webcam can be looked for meanwhile.
        if self._failure and time.monotonic() < self._next_launch:
            raise self._failure.with_traceback(None)
        try:
            yield from self._launch(connection)
        except PartError as error:
            if not connection.over.is_set():  # or it was this driver that killed it
                self._back_off(error)
            raise

    def _back_off(self, error: PartError) -> None:
        now = time.monotonic()
        if self._failure is None:
            self._failing_since = now
        longest = LONGEST_WAIT_FOR_A_RIBBON_SECONDS if isinstance(error, NoRibbonCamera) else LONGEST_WAIT_SECONDS
        self._failure, self._next_launch = error, now + min(BACK_OFF_SHARE * (now - self._failing_since), longest)

    def _launch(self, connection: Connection) -> Frames:
        sensor, mode, size = choose_mode(self._list_cameras())
        if self.full_size:
            width, height, *_ = mode.split(":")
            size = int(width), int(height)
        self.motorised = sensor.startswith(MOTORISED)
        self.description = f"the Pi's camera ({sensor}) at {size[0]}x{size[1]}"
        connection.beat()
        child = subprocess.Popen(
            self._command(sensor, mode, size),
            bufsize=0,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # or Ctrl+C would reach it first and be reported as a fault
        )
        assert child.stdout is not None and child.stderr is not None
        last_words: collections.deque[bytes] = collections.deque(maxlen=8)
        listener = threading.Thread(target=_drain, args=[child.stderr, last_words], name="camera log", daemon=True)
        with child:
            try:
                listener.start()
                connection.on_end(child.kill)  # after a sensor timeout it retries for ever, and never exits
                splitter = JpegSplitter()
                while chunk := child.stdout.read(1 << 18):
                    if jpegs := splitter.feed(chunk):
                        self._failure = None
                        yield time.monotonic(), jpegs[-1]
            finally:
                child.kill()
                listener.join(1)
        raise PartError(_explain_exit(last_words, child.returncode))

    def _list_cameras(self) -> str:
        try:
            listing = subprocess.run(
                [*self._program, "--list-cameras"], stdin=subprocess.DEVNULL, capture_output=True, timeout=LIST_SECONDS
            )
        except OSError as error:
            raise NoRibbonCamera(
                "rpicam-vid is not installed. On a Pi, run `sudo apt install rpicam-apps-lite`."
            ) from error
        except subprocess.TimeoutExpired as error:
            raise PartError("rpicam-vid hangs while looking for cameras. Power off and reseat the ribbon.") from error
        return (listing.stdout + listing.stderr).decode(errors="replace")

    def _command(self, sensor: str, mode: str, size: tuple[int, int]) -> list[str]:
        # Its defaults are to stop after 5 s, use quality 50 and hold frames back in a buffer.
        options = f"-t 0 -n --codec mjpeg -q 85 --width {size[0]} --height {size[1]} --mode {mode}"
        options += f" --framerate {FRAME_RATE} --flush"
        # Continuous autofocus would hunt at every passing hand. Sensors without a motor ignore these.
        # A Wide lens can need twice the position that its distance suggests.
        if position := self._lens_position or (None if "wide" in sensor else self._guessed_position):
            options += f" --autofocus-mode manual --lens-position {position:.2f}"
        else:
            options += " --autofocus-mode auto --autofocus-range full"
        if self._mains_hz in FLICKER_PERIODS:
            options += f" --flicker-period {FLICKER_PERIODS[self._mains_hz]}"
        return [*self._program, *options.split(), "-o", "-"]


def choose_mode(listing: str) -> tuple[str, str, tuple[int, int]]:
    """From what `--list-cameras` prints, give the first camera's sensor, its full-view mode and an output size."""
    cameras = re.split(r"^\s*\d+ : (?=\S+ \[\d+x\d+)", listing, flags=re.MULTILINE)[1:]
    if not cameras:
        if _FORBIDDEN.search(listing):
            raise NoRibbonCamera(_NO_PERMISSION)
        if _RIBBON_FAULT.search(listing):
            raise NoRibbonCamera(f"rpicam-vid finds no camera. {_RESEAT}; a Pi 5 or Zero needs the 22-pin cable.")
        raise NoRibbonCamera(f"rpicam-vid lists no camera ({_last_error(listing) or 'it says nothing'}). {_SEE_ALL}")
    camera = cameras[0]
    sensor = camera.split()[0]
    if known := FULL_VIEW.get(sensor.split("_")[0]):  # imx708_wide_noir is an imx708
        return sensor, *known
    # Any other sensor: of the modes that see the most of it, the smallest that is still 1280 wide.
    found = re.findall(r"(\d+)x(\d+) \[[\d.]+ fps(?:[^\]]*/(\d+)x(\d+) crop)?\]", camera)
    modes = [(int(w), int(h), int(crop_w or w) * int(crop_h or h)) for w, h, crop_w, crop_h in found]
    if not modes:
        raise PartError(f"rpicam-vid lists no modes for the {sensor} camera. Use a Camera Module 2 or 3, or a webcam.")
    widest = max(view for _, _, view in modes)
    width, height, _ = min((m for m in modes if m[2] >= 0.95 * widest), key=lambda m: (m[0] < 1280, abs(m[0] - 1280)))
    return sensor, f"{width}:{height}", (1280, round(1280 * height / width / 16) * 16)


def _drain(pipe: IO[bytes], keep: collections.deque[bytes]) -> None:
    """A child whose log is not read blocks once the pipe is full."""
    try:
        while chunk := pipe.read(4096):
            keep.append(chunk)
    except (OSError, ValueError):
        return


def _explain_exit(last_words: Iterable[bytes], status: int) -> str:
    log = b"".join(last_words).decode(errors="replace")
    if re.search(r"failed to acquire camera|in use by another process|resource busy", log, re.IGNORECASE):
        return "Another program is using the camera. Stop it."
    if _FORBIDDEN.search(log):
        return _NO_PERMISSION
    advice = f"{_RESEAT}." if _RIBBON_FAULT.search(log) else _SEE_ALL
    return f"rpicam-vid stopped ({_last_error(log) or f'exit status {status}'}). {advice}"


def _last_error(log: str) -> str:
    """Its last line that speaks of an error, without the colours, stars, time and process number."""
    plain = re.sub(r"\x1b\[[\d;]*m|\[[\d:.]+\]|\*\*\*|ERROR:", "", "\n".join(re.findall(r"(?im)^.*error.*$", log)))
    return " ".join(plain.rpartition("\n")[2].split()).rstrip(".")[:QUOTED_CHARACTERS]
