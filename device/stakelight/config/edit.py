"""Changes one key of a config file, and keeps the rest as its owner wrote it."""

import os
import shutil
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from stakelight.base.errors import StakelightError
from stakelight.base.tomlfile import plain


def store_setting(path: Path, section: str, key: str, value: float) -> None:
    """The file is replaced whole, so a power cut leaves either the old one or the new."""
    path = path.resolve()
    draft = path.with_name(f"{path.name}.new")
    try:
        document = tomlkit.parse(path.read_text(encoding="utf-8-sig"))
        table = document.setdefault(next((name for name in document if plain(name) == section), section), {})
        table[next((name for name in table if plain(name) == key), key)] = value
        with draft.open("w", encoding="utf-8") as file:
            tomlkit.dump(document, file)
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(path, draft)
        shutil.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    except (OSError, UnicodeError, TOMLKitError) as error:
        draft.unlink(missing_ok=True)
        raise StakelightError(f"Could not change {path} ({getattr(error, 'strerror', error)}).") from error
