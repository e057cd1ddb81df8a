"""Puts a release on a card's boot drive, and one line into whatever Raspberry Pi Imager left for the first boot.

That line only enables a unit, which installs the release at any boot that finds it waiting: see systemd/card.sh.
"""

import contextlib
import hashlib
import re
import shutil
from pathlib import Path

import yaml

from stakelight.base.errors import StakelightError
from stakelight.install.wheel import own_wheel, system_files
from stakelight.storage.disk import write_whole

FOLDER, CONFIG = "stakelight", "config.toml"
WAITING = "waiting"
"""The checksums of a release that has yet to be installed. It is written last, and the Pi deletes it when done."""
ARM = f"test ! -e /boot/firmware/{FOLDER}/{WAITING} || bash /boot/firmware/{FOLDER}/card.sh arm"
MAX_SETTINGS_BYTES = 100_000

_WRITE_AGAIN = "Write Raspberry Pi OS Lite (64-bit) to it with Raspberry Pi Imager 2, filling in the Imager's settings."


def has_booted(drive: Path) -> bool:
    """Whether a Pi has started from this card and enabled the unit."""
    return (drive / FOLDER / "armed").exists()


def knows_wifi(drive: Path) -> bool:
    paths = [drive / "network-config", drive / "firstrun.sh"]
    return any(re.search(rb"(?m)^[^#\n]*(wifis:|ssid=)", path.read_bytes()) for path in paths if path.is_file())


def prepare(drive: Path) -> None:
    """Safe to repeat. Nothing is written to a drive that is refused."""
    try:
        _check(drive)
        hook = _hook(drive)
        wheel_name, wheel = own_wheel()
        files = system_files() | {wheel_name: wheel}
        del files["pin.sh"]
        config, folder = files.pop(CONFIG), drive / FOLDER
        if shutil.disk_usage(drive).free < (needed := sum(map(len, files.values())) + 1_000_000):
            raise StakelightError(f"{drive} has less than {needed // 1_000_000 + 1} MB free. Make room on it.")

        folder.mkdir(exist_ok=True)
        for stale in (folder / WAITING, *folder.glob("*.whl")):
            stale.unlink(missing_ok=True)
        if not (folder / CONFIG).exists():  # from then on it is its owner's
            write_whole(folder / CONFIG, config)
        for name, data in files.items():
            write_whole(folder / name, data)
        if hook:
            write_whole(*hook)
        sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in files.items())
        write_whole(folder / WAITING, sums.encode())
    except OSError as error:
        raise StakelightError(
            f"Could not prepare {drive} ({error.strerror}). Check that the card is not locked, and run this again."
        ) from None


def _check(drive: Path) -> None:
    if not all((drive / name).is_file() for name in ("config.txt", "cmdline.txt")):
        raise StakelightError(
            f"{drive} is not a Raspberry Pi's boot drive: it lacks config.txt or cmdline.txt. Once the Imager has "
            "finished, take the card out and put it in again, and name the drive that is called bootfs."
        )
    if (drive / "kernel7.img").exists():
        raise StakelightError(f"This card holds a 32-bit system. {_WRITE_AGAIN}")


def _hook(drive: Path) -> tuple[Path, bytes] | None:
    """The file that must change for the Pi to run ARM, and what it becomes. None if it need not."""
    if has_booted(drive):
        return None
    for path, add_line in ((drive / "user-data", _in_user_data), (drive / "firstrun.sh", _in_firstrun)):
        if path.is_file():
            try:
                if path.stat().st_size > MAX_SETTINGS_BYTES:
                    raise ValueError(f"it is over {MAX_SETTINGS_BYTES // 1000} kB")
                return path, add_line(path.read_text("utf-8-sig")).encode()
            except (ValueError, RecursionError, yaml.YAMLError) as error:
                # YAML's own message quotes the file, which holds passwords.
                cause = error if type(error) is ValueError else "it is not valid YAML in UTF-8"
                raise StakelightError(f"{path} can't be added to: {cause}. {_WRITE_AGAIN}") from None
    raise StakelightError(f"This card has no first-boot settings, or has used them up. {_WRITE_AGAIN}")


def _in_user_data(text: str) -> str:
    """For Trixie. cloud-init runs `bootcmd` at every boot, so a power cut during the first one loses nothing."""
    text = text.lstrip().removesuffix("\n") or "#cloud-config"
    settings = (yaml.safe_load(text) or {}) if re.match(r"#cloud-config\s", text + "\n") else None
    if not isinstance(settings, dict) or not isinstance(commands := settings.get("bootcmd") or [], list):
        raise ValueError("it is not a plain #cloud-config file")
    if (ours := f"{ARM} --now") in commands:
        return text + "\n"
    wanted = settings | {"bootcmd": [*commands, ours]}
    appended = f"{text}\n{yaml.safe_dump({'bootcmd': [ours]}, width=200)}"
    with contextlib.suppress(yaml.YAMLError):
        if "bootcmd" not in settings and yaml.safe_load(appended) == wanted:
            return appended  # which keeps its comments
    return "#cloud-config\n" + yaml.safe_dump(wanted, sort_keys=False, width=200)


def _in_firstrun(text: str) -> str:
    """For Bookworm. It runs at each boot until it has reached its end, where it deletes itself."""
    first, _, rest = text.partition("\n")
    if not re.fullmatch(r"#!/bin/(ba)?sh", first):
        raise ValueError("it is not a shell script")
    return text if ARM in rest else f"{first}\n{ARM}\n{rest}"
