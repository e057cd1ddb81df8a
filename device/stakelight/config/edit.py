"""Changes one key of a config file, and keeps the rest as its owner wrote it."""

import os
import shutil
import sys
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from stakelight.base.errors import StakelightError
from stakelight.base.tomlfile import plain, toml_text


def store_setting(path: Path, section: str, key: str, value: float) -> None:
    """The file is replaced whole, so a power cut leaves either the old one or the new."""
    path = path.resolve()
    draft = path.with_name(f"{path.name}.new")
    try:
        document = tomlkit.parse(toml_text(path.read_bytes(), str(path)))
        table = document.setdefault(next((name for name in document if plain(name) == section), section), {})
        table[next((name for name in table if plain(name) == key), key)] = value
        with draft.open("w", encoding="utf-8") as file:
            tomlkit.dump(document, file)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        if sys.platform != "win32":
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    except (OSError, TOMLKitError) as error:
        draft.unlink(missing_ok=True)
        raise StakelightError(f"Could not change {path} ({getattr(error, 'strerror', error)}).") from error
