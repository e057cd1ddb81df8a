"""Checks of the Pi itself: what it is, who may use its devices, its I2C bus and its power supply."""

import os
import platform
import re
import stat
import subprocess
import sys
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from firmware_bridge.ports import find_ports
from stakelight.config.file import AUTO, NONE
from stakelight.doctor.exam import Exam, Finding
from stakelight.hardware.probe import pi_model

LIBRARIES = ("stakelight", "gpiozero", "lgpio", "luma.oled", "pyserial", "opencv-python-headless", "numpy", "pillow")
FAST_I2C_HZ = 400_000
BOOT_CONFIG = "/boot/firmware/config.txt"
# The bits of `vcgencmd get_throttled`. The same bit 16 places up means "at some time since boot".
UNDER_VOLTAGE, SLOWED, SINCE_BOOT = 0b0001, 0b1110, 16


def check_machine(exam: Exam) -> Iterator[Finding]:
    model = pi_model(exam.root)
    release = re.search(r'^PRETTY_NAME="?([^"\n]+)', _text(exam.root / "etc/os-release"), re.MULTILINE)
    system = release[1] if release else platform.system()
    facts: dict[str, object] = {"model": model, "system": system, "kernel": platform.release()}
    facts |= {"processor": platform.machine(), "python": platform.python_version()}
    facts |= {"libraries": {name: _version(name) for name in LIBRARIES}}
    software = f"{system}, Python {platform.python_version()}"
    if model is None:
        advice = (
            "`stakelight sim` plays here with no parts, and `stakelight doctor --mock` shows these checks on mocks."
        )
        yield Finding("machine", "warning", f"This is not a Raspberry Pi ({software}).", advice, facts)
    elif sys.maxsize < 2**32:
        yield Finding("machine", "failed", f"{model} runs a 32-bit system.", "Install 64-bit Raspberry Pi OS.", facts)
    else:
        yield Finding("machine", "ok", f"{model}, {software}.", facts=facts)


def check_permissions(exam: Exam) -> Iterator[Finding]:
    nodes = _device_nodes(exam)
    if not nodes or sys.platform == "win32":
        yield Finding("permissions", "skipped", "There are no devices to check.")
        return
    denied = {"$USER": [node for node in nodes if not os.access(node, os.R_OK | os.W_OK)]}
    if exam.service_user and (groups := _groups_of(exam.service_user)) is not None:
        denied[exam.service_user] = [node for node in nodes if not _open_to(node, groups)]
    for user, closed in denied.items():
        if closed:
            who = "You" if user == "$USER" else "The service"
            summary = f"{who} may not use {', '.join(map(str, closed))}."
            yield Finding("permissions", "failed", summary, _how_to_permit(user, closed))
    if not any(denied.values()):
        who = "You and the service" if len(denied) > 1 else "You"
        facts: dict[str, object] = {"devices": [str(node) for node in nodes]}
        yield Finding("permissions", "ok", f"{who} may use every device found.", facts=facts)


def check_i2c(exam: Exam) -> Iterator[Finding]:
    name = f"i2c-{exam.config.oled.bus}"
    if not (exam.root / "dev" / name).exists():
        advice = "On a Pi, run `sudo raspi-config nonint do_i2c 0` and reboot."
        yield Finding("i2c", "failed", f"I2C is off: there is no /dev/{name}.", advice)
        return
    try:
        hertz = int.from_bytes((exam.root / "sys/bus/i2c/devices" / name / "of_node/clock-frequency").read_bytes())
    except OSError:
        yield Finding("i2c", "ok", "I2C is on. Its speed could not be read.")
        return
    summary = f"I2C is on, at {hertz // 1000} kHz"
    if hertz < FAST_I2C_HZ:
        advice = f"Add `dtparam=i2c_arm_baudrate={FAST_I2C_HZ}` to {BOOT_CONFIG} and reboot."
        yield Finding("i2c", "warning", f"{summary}, so the screen will lag.", advice, {"hz": hertz})
    else:
        yield Finding("i2c", "ok", f"{summary}.", facts={"hz": hertz})


def check_power(exam: Exam) -> Iterator[Finding]:
    flags, since_boot = _throttled(exam), True
    if flags is None:
        flags, since_boot = _voltage_alarm(exam.root), False
    if flags is None:
        yield Finding("power", "skipped", "This machine does not report its supply voltage.")
        return
    facts: dict[str, object] = {"throttled": hex(flags)}
    ever = flags | flags >> SINCE_BOOT
    supply = "Use the official power supply and its own cable. Give a long strip a supply of its own."
    if flags & UNDER_VOLTAGE:
        yield Finding("power", "failed", "Under-voltage now. It can corrupt the SD card.", supply, facts)
    elif ever & UNDER_VOLTAGE:
        yield Finding("power", "warning", "There has been under-voltage since the Pi started.", supply, facts)
    elif ever & SLOWED:
        yield Finding("power", "warning", "The Pi has slowed down to keep cool.", "Give it air or a cooler.", facts)
    else:
        yield Finding("power", "ok", f"No under-voltage {'since the Pi started' if since_boot else 'now'}.", "", facts)


def _throttled(exam: Exam) -> int | None:
    try:
        command = [exam.vcgencmd, "get_throttled"]
        answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    flags = re.search(rb"throttled=0x([0-9a-fA-F]+)", answer)
    return int(flags[1], 16) if flags else None


def _voltage_alarm(root: Path) -> int | None:
    """The kernel's own alarm, which needs neither vcgencmd nor the video group but forgets the past."""
    for sensor in root.glob("sys/class/hwmon/hwmon*"):
        if _text(sensor / "name") == "rpi_volt" and (alarm := _text(sensor / "in0_lcrit_alarm")) in ("0", "1"):
            return int(alarm)
    return None


def _device_nodes(exam: Exam) -> list[Path]:
    config = exam.config
    patterns = ["gpiochip*", f"i2c-{config.oled.bus}"]
    if config.camera.source != NONE:
        patterns += ["video0", "media0", "dma_heap/system", "dma_heap/linux,cma", "v4l/by-id/*-video-index0"]
    ports = find_ports() if config.strip.port == AUTO else [] if config.strip.port == NONE else [config.strip.port]
    nodes = [node for pattern in patterns for node in sorted((exam.root / "dev").glob(pattern))]
    return [node for node in (*nodes, *map(Path, ports)) if os.access(node, os.F_OK)]


def _groups_of(user: str) -> list[int] | None:
    """None if there is no such user, as where the service is not installed."""
    if sys.platform == "win32":
        return None
    import pwd

    try:
        return os.getgrouplist(user, pwd.getpwnam(user).pw_gid)
    except KeyError:
        return None


def _open_to(node: Path, groups: list[int]) -> bool:
    status = node.stat()
    needed = stat.S_IRGRP | stat.S_IWGRP if status.st_gid in groups else stat.S_IROTH | stat.S_IWOTH
    return status.st_mode & needed == needed


def _how_to_permit(user: str, nodes: list[Path]) -> str:
    if sys.platform == "win32" or not all(node.stat().st_gid and node.stat().st_mode & stat.S_IWGRP for node in nodes):
        return "No group has been given them. Run the installer again, which restores the udev rules, and reboot."
    then = "log in again" if user == "$USER" else "run `sudo systemctl restart stakelight`"
    return f"Run `sudo usermod -aG {','.join(sorted({node.group() for node in nodes}))} {user}`, then {then}."


def _text(path: Path) -> str:
    try:
        return path.read_text(errors="replace").strip()
    except OSError:
        return ""


def _version(library: str) -> str | None:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
