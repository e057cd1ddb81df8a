"""Build the firmware with avr-gcc and write it with avrdude."""

import shutil
import subprocess
from dataclasses import dataclass
from importlib.resources import as_file, files
from pathlib import Path

from firmware_bridge import ports, wire
from firmware_bridge.errors import BridgeError

LOWEST_MAX_MA = 100
HIGHEST_MAX_MA = 20_000  # 300 white LEDs draw 18.3 A

_PACKAGES = "gcc-avr avr-libc avrdude"
_TOOL_TIMEOUT_S = 60


@dataclass(frozen=True)
class Bootloader:
    name: str
    baud: int


BOOTLOADERS = (Bootloader("Uno or new Nano bootloader", 115_200), Bootloader("old Nano bootloader", 57_600))


def build(folder: Path, max_ma: int = wire.DEFAULT_MAX_MA) -> Path:
    """Compile the firmware into `folder` and return the Intel HEX file."""
    if not LOWEST_MAX_MA <= max_ma <= HIGHEST_MAX_MA:
        raise BridgeError(f"The current cap must be {LOWEST_MAX_MA} to {HIGHEST_MAX_MA} mA, not {max_ma}.")
    program, image = folder / "firmware.elf", folder / "firmware.hex"
    with as_file(files("firmware_bridge") / "firmware.c") as source:
        for command in (
            ["avr-gcc", "-mmcu=atmega328p", "-Os", "-std=gnu11", f"-DMAX_MA={max_ma}", "-o", str(program), str(source)],
            ["avr-objcopy", "-O", "ihex", "-j", ".text", "-j", ".data", str(program), str(image)],
        ):
            if complaint := _run(command):
                raise BridgeError(
                    f"{command[0]} could not build the firmware: {complaint}\n"
                    f"Check that the tools are complete: sudo apt install {_PACKAGES}"
                )
    return image


def choose_port(named: str | None) -> str:
    """The one port to write to. Never a guess between two, since the other may be someone's printer."""
    candidates = [named] if named else ports.find_ports()
    if not candidates:
        raise BridgeError(ports.NO_BOARD)
    if len(candidates) > 1:
        raise BridgeError(f"Several boards are plugged in ({', '.join(candidates)}). Name one with --port.")
    # avrdude takes no lock, so it would talk over whichever program holds the port.
    ports.open_port(candidates[0]).close()
    return candidates[0]


def write(image: Path, port: str, bootloader: Bootloader) -> str | None:
    """Write and verify `image` through one bootloader. Returns avrdude's complaint, or None if it worked."""
    # Each attempt at the wrong speed costs 5 s, and avrdude would make ten.
    options = ["-q", "-q", "-c", "arduino", "-x", "attempts=2", "-p", "m328p", "-D"]
    return _run(["avrdude", *options, "-P", port, "-b", str(bootloader.baud), "-U", f"flash:w:{image}:i"])


def _run(command: list[str]) -> str | None:
    if shutil.which(command[0]) is None:
        raise BridgeError(f"{command[0]} is not installed. Run: sudo apt install {_PACKAGES}")
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_TOOL_TIMEOUT_S,
        )
    except subprocess.TimeoutExpired:
        return f"no result in {_TOOL_TIMEOUT_S} s"
    if done.returncode == 0:
        return None
    lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
    return "; ".join(dict.fromkeys(lines[-3:])) or f"exit status {done.returncode}"
