"""Campaigns on real files, and the things that happen to disks."""

import contextlib
import encodings.utf_8_sig  # noqa: F401 - loaded now, since NOBODY may not be able to read Python's own files
import os
import shutil
import sys

import pytest

from stakelight.games import commands as c
from stakelight.storage.campaigns import Campaigns

CHIP = c.MoveChips(1)
NOBODY = 65534
deletes_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody delete an open file")


def files(folder):
    return folder / "campaigns" / "Campaign 1"


def add_chips(folder, count):
    with Campaigns(folder) as campaigns:
        for _ in range(count):
            campaigns.table.execute(CHIP)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def power_cut(folder, count):
    """Add chips, and leave the files as they were in mid-play, with the commits still in the log."""
    with Campaigns(folder) as campaigns:
        for _ in range(count):
            campaigns.table.execute(CHIP)
        campaigns._journal._await_backup()
        shutil.copytree(folder, folder.with_name("cut"))
    shutil.rmtree(folder)
    folder.with_name("cut").rename(folder)


@contextlib.contextmanager
def full_disk(folder, room=0):
    """The kernel refuses every write past the first `room` bytes of a file."""
    resource = pytest.importorskip("resource", reason="Windows has no limit on a file's size")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextlib.contextmanager
def read_only(folder):
    if sys.platform == "win32":
        pytest.skip("Windows has no read-only folders")
    root = os.geteuid() == 0  # root writes whatever the permissions say
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o555 if path.is_dir() else 0o444)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o755 if path.is_dir() else 0o644)
