"""A ribbon camera behind a fake `rpicam-vid`, which runs as a real child process."""

import shlex
import sys
from pathlib import Path


class MockRpicam:
    """Give `program` to the camera source. The child reads its picture and its faults from files in `folder`."""

    def __init__(self, folder: Path, jpeg: bytes, sensor: str = "imx708") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self.program = (sys.executable, "-I", "-S", str(Path(__file__).with_name("rpicam_vid.py")), str(folder))
        self._write("sensor", sensor.encode())
        self._write("calls", b"")
        self.show(jpeg)
        self.plug_in()

    @property
    def calls(self) -> list[list[str]]:
        """The arguments of each run so far."""
        return [shlex.split(line) for line in (self._folder / "calls").read_text().splitlines()]

    def show(self, jpeg: bytes, lens_position: float | None = None) -> None:
        """With a `lens_position`, the picture is only for a child that was started with it."""
        self._write("frame" if lens_position is None else f"frame-{lens_position:.2f}", jpeg)

    def fail(self, complaint: str, listing_too: bool = False) -> None:
        """A new child prints this and exits."""
        self._write("complaint", complaint.encode())
        self._write("state", b"broken" if listing_too else b"failing")

    def unplug(self) -> None:
        """A running child goes silent without exiting, as the real one does. A new one finds no camera."""
        self._write("state", b"unplugged")

    def hang(self) -> None:
        """The camera is listed and opens, but gives no frames."""
        self._write("state", b"hung")

    def occupy(self) -> None:
        """Another program has the camera."""
        self._write("state", b"busy")

    def forbid(self) -> None:
        """The user is not in the video group."""
        self._write("state", b"forbidden")

    def plug_in(self) -> None:
        """Undo any fault. A child that has lost its sensor stays silent, and must be replaced."""
        self._write("state", b"working")

    def _write(self, name: str, content: bytes) -> None:
        draft = self._folder / f"{name}.new"
        draft.write_bytes(content)
        draft.replace(self._folder / name)
