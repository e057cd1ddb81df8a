"""Locking and syncing, which each operating system does in its own way."""

import contextlib
import os
import sys
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def locked_path(folder: Path) -> Path:
    """The folder itself, which takes no room on the disk and no right to write. Windows can lock only a file."""
    return folder / "lock" if sys.platform == "win32" else folder


def lock(folder: Path) -> int | None:
    """A descriptor that holds the folder until it is closed or the process dies. None if another holds it."""
    descriptor = os.open(locked_path(folder), os.O_RDWR | os.O_CREAT if sys.platform == "win32" else os.O_RDONLY)
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        os.close(descriptor)
        if isinstance(error, BlockingIOError | PermissionError):
            return None
        raise
    return descriptor


def sync(path: Path) -> None:
    """Make a file's contents, or a folder's list of names, survive a power cut."""
    if sys.platform == "win32" and path.is_dir():
        return  # it can't be opened there, and NTFS keeps a log of its own for names
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where fsync stops at the drive's cache
            with contextlib.suppress(OSError):  # not every file system has it
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def write_whole(path: Path, data: bytes, private: bool = False) -> None:
    """A power cut leaves the old file or the new one. A `private` file is for its owner's eyes alone."""
    partial = path.with_name(f"{path.name}.partial")
    with open(partial, "wb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)) as file:
        file.write(data)
    sync(partial)
    partial.replace(path)
    sync(path.parent)
