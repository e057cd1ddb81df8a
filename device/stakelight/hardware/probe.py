"""Which machine this is, which parts it lacks, and powering it off."""

import subprocess
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from stakelight.hardware.part import Part, PartError

# For an ordinary user, systemctl asks systemd-logind, which asks polkit. sudo would not work in the hardened service.
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")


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


def power_off(command: Sequence[str] = POWER_OFF, timeout: float = 10.0) -> None:
    """Ask the system to shut down. Blocks until it has agreed, and raises PartError if it does not."""
    try:
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise PartError(f"Could not ask the system to power off ({error}). Run `sudo poweroff`.") from error
    if result.returncode != 0:
        said = result.stderr.decode(errors="replace").strip().splitlines() or [f"exit status {result.returncode}"]
        raise PartError(
            f"The system refused to power off ({said[-1]}). Run `sudo poweroff`, "
            "and run the installer again to restore its polkit rule."
        )
