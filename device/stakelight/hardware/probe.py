"""Which machine this is, and which parts it lacks."""

import time
from collections.abc import Iterable
from pathlib import Path

from stakelight.hardware.part import Part


def pi_model(root: Path = Path("/")) -> str | None:
    """Such as "Raspberry Pi 4 Model B Rev 1.4", or None on any other machine."""
    try:
        model = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def missing_parts(parts: Iterable[Part], timeout: float = 8.0) -> dict[str, str]:
    """Start the drivers, wait for each one's first attempt, and give the problem of each that failed, by name."""
    started = [part.start() for part in parts]
    deadline = time.monotonic() + timeout
    return {
        part.name: part.problem or part.hang_advice
        for part in started
        if not part.wait_until_tried(max(deadline - time.monotonic(), 0))
    }
