"""Whatever takes steps away from the disk, they are written again or the table is told."""

import contextlib
import shutil
import sqlite3
import threading
from random import Random

import pytest

from stakelight.games import commands as c
from stakelight.storage import archive, journal, repair, traces
from stakelight.storage.campaigns import (
    Campaigns,
    campaign_names,
    export_campaign,
    import_campaign,
    in_use,
    read_campaign,
)
from stakelight.storage.formats import FORMAT
from stakelight.storage.store import DataError, Store
from tests.flat import Flat
from tests.storage.disks import CHIP, add_chips, deletes_open_files, files, full_disk, power_cut, read_only
from tests.waiting import wait_until


def replaced(path):
    shutil.copy(path.with_name("backup-a.db"), path.with_name("copy"))
    path.with_name("copy").replace(path)


LOSSES = {
    "journal": lambda folder: (files(folder) / "journal.db").unlink(),
    "log": lambda folder: (files(folder) / "journal.db-wal").unlink(),
    "log's index": lambda folder: (files(folder) / "journal.db-shm").unlink(),
    "replaced": lambda folder: replaced(files(folder) / "journal.db"),
    "campaign": lambda folder: shutil.rmtree(files(folder)),
    "data folder": shutil.rmtree,
    "moved": lambda folder: folder.rename(folder.with_name("elsewhere")),
}


@deletes_open_files
@pytest.mark.parametrize("more", [0, 3])
@pytest.mark.parametrize("loss", LOSSES)
def test_a_journal_deleted_in_play_is_written_again_whole(folder, loss, more):
    with Campaigns(folder) as campaigns:
        for _ in range(33 - more):
            campaigns.table.execute(CHIP)
        campaigns._journal._await_backup()
        LOSSES[loss](folder)
        for _ in range(more):
            campaigns.table.execute(CHIP)
            assert read_campaign(folder)[1] == campaigns.table.state and in_use(folder)
    assert campaigns.table.notices == (journal.DELETED,)
    with Campaigns(folder) as campaigns:
        table = campaigns.table
        assert (table.playing.stakes, len(table.history()), table.notices) == (33, 34, ())
        assert table.execute(c.Undo()) == "Undone: Stakes +1, now 33."


@deletes_open_files
def test_a_deletion_reaches_the_log_the_screen_and_the_pages_with_no_press(box, caplog):
    box.tap("plus")
    (files(box.folder) / "journal.db").unlink()
    wait_until(lambda: box.panel.notice == journal.DELETED, "the notice")
    assert box.get("/api/state")["notices"] == [journal.DELETED] and journal.DELETED in caplog.text
    assert Flat(read_campaign(box.folder)[1]).stakes == 1


@deletes_open_files
def test_a_long_journal_is_rebuilt_behind_the_game(folder, monkeypatch):
    add_chips(folder, 5)
    may_finish, rebuild = threading.Event(), repair.rebuild
    monkeypatch.setattr(journal, "QUICK_ENTRIES", 3)
    monkeypatch.setattr(repair, "rebuild", lambda *given: may_finish.wait(30) and rebuild(*given))
    with Campaigns(folder) as campaigns:
        table = campaigns.table
        shutil.rmtree(files(folder))
        for command in (c.Undo(), CHIP, CHIP):
            table.execute(command)
        assert (table.playing.stakes, table.unsaved, len(table.history())) == (6, True, 9)
        may_finish.set()
        wait_until(table.save, "the repair")
        assert export_campaign(folder) == campaigns.exporter()()
    assert [entry.seq for entry in archive.entries(export_campaign(folder))] == list(range(1, 10))


def test_on_a_read_only_disk_a_press_does_not_read_the_backups_again(folder, monkeypatch):
    add_chips(folder, 4)
    (files(folder) / "journal.db").write_bytes(b"lost" * 500)
    with read_only(folder), Campaigns(folder) as campaigns, monkeypatch.context() as patch:
        patch.setattr(Store, "__init__", lambda *_: pytest.fail("a file was opened"))
        campaigns.table.execute(CHIP)
        assert (campaigns.table.playing.stakes, campaigns.table.unsaved) == (5, True)


LOG_DAMAGE = {
    "missing": lambda data: None,
    "emptied": lambda data: b"",
    "cut": lambda data: data[: len(data) * 9 // 10],
    "header": lambda data: bytes(32) + data[32:],
    "last frame": lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    "noise": lambda data: data[:90_000] + Random(0).randbytes(500) + data[90_500:],
}


@pytest.mark.parametrize("damage", LOG_DAMAGE)
def test_after_a_kill_a_damaged_log_costs_no_chip_and_is_told(folder, damage):
    add_chips(folder, 30)
    power_cut(folder, 20)
    log = files(folder) / "journal.db-wal"
    damaged = LOG_DAMAGE[damage](log.read_bytes())
    log.unlink() if damaged is None else log.write_bytes(damaged)
    with pytest.raises(DataError, match="on the box"):
        export_campaign(folder)
    with Campaigns(folder) as campaigns:
        assert (campaigns.table.playing.stakes, campaigns.table.notices) == (50, (journal.KEPT,))
    assert Flat(archive.unpack(export_campaign(folder)).head.state).stakes == 50


@pytest.mark.parametrize("latest", [None, b"", b"12 {", b"\xff" * 99])
def test_a_kill_that_lost_nothing_says_nothing(folder, latest):
    power_cut(folder, 5)
    if latest is not None:
        (files(folder) / traces.LATEST).write_bytes(latest)
    with Campaigns(folder) as campaigns:
        assert (campaigns.table.playing.stakes, campaigns.table.notices) == (5, ())


@contextlib.contextmanager
def no_room_to_grow(folder):
    """As on a really full disk, a small file can still be overwritten."""
    with full_disk(folder, 4000):
        yield


@pytest.mark.parametrize(
    ("trouble", "stakes", "notice"), [(full_disk, 2, journal.UNSAVED_LOST), (no_room_to_grow, 5, journal.UNSAVED_KEPT)]
)
def test_a_stop_under_unsaved_is_logged_and_told_once_at_the_next_start(folder, caplog, trouble, stakes, notice):
    add_chips(folder, 2)
    with Campaigns(folder) as campaigns, trouble(folder):
        for _ in range(3):
            campaigns.table.execute(CHIP)
        campaigns.close()
    assert "Stopped while UNSAVED, with 3 steps in memory" in caplog.text
    for notices in ((notice,), ()):
        with Campaigns(folder) as campaigns:
            assert (campaigns.table.playing.stakes, campaigns.table.notices) == (stakes, notices)
    assert Flat(archive.unpack(export_campaign(folder)).head.state).stakes == stakes


@pytest.mark.parametrize("bit", range(32))
def test_a_flipped_bit_in_the_format_number_is_damage(folder, bit):
    add_chips(folder, 2)
    path = files(folder) / "journal.db"
    data = path.read_bytes()
    path.write_bytes(data[:60] + (FORMAT ^ 1 << bit).to_bytes(4) + data[64:])
    with Campaigns(folder) as campaigns:
        assert (campaigns.table.playing.stakes, campaigns.table.notices) == (2, (journal.RESTORED,))


def test_the_next_format_is_no_flipped_bit(folder, monkeypatch):
    add_chips(folder, 1)
    with monkeypatch.context() as later_release:
        later_release.setattr("stakelight.storage.store.FORMAT", FORMAT + 1)
        power_cut(folder, 1)
    with pytest.raises(DataError, match="newer Stakelight"):
        Campaigns(folder)
    with contextlib.closing(sqlite3.connect(files(folder) / "backup-a.db")) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (FORMAT,)


@pytest.mark.parametrize("port", ["", "{port}\n"])
def test_commands_never_reach_a_box_that_keeps_another_folder(cli, box, folder, tmp_path, port):
    config, file = tmp_path / "config.toml", tmp_path / "file"
    config.write_text(f"web.port = {box.server.port}")
    with Campaigns(folder) as campaigns:
        campaigns.table.execute(c.MoveChips(7))
        (folder / "port").write_text(port.format(port=box.server.port))
        exported = cli("export", file, "--data-dir", folder, "--config", config)
        assert (
            "only what it has saved" in exported.err and Flat(archive.unpack(file.read_bytes()).head.state).stakes == 7
        )
        assert cli("import", file, "--data-dir", folder, "--config", config).code == 2
    assert campaign_names(box.folder) == ["Campaign 1"]


@pytest.mark.parametrize("next_use", [lambda folder, data: add_chips(folder, 0), import_campaign])
def test_what_a_killed_import_left_is_swept_away(folder, next_use):
    add_chips(folder, 1)
    shutil.copytree(files(folder), folder / "campaigns" / ".partial-killed")
    next_use(folder, export_campaign(folder))
    assert not list(folder.glob("campaigns/.*"))
