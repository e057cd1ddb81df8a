"""Powers the Pi off."""

import subprocess
from collections.abc import Sequence

from stakelight.hardware.part import PartError

# For an ordinary user, systemctl asks systemd-logind, which asks polkit. sudo would not work in the hardened service.
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")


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
