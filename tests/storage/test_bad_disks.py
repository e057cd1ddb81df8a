"""Full and read-only disks, power cuts and damage, on real files."""

import contextlib
import shutil
import sqlite3
from random import Random

import pytest

from stakelight.core.errors import Refused
from stakelight.games import commands as c
from stakelight.storage import archive
from stakelight.storage.campaigns import Campaigns, export_campaign, read_campaign
from stakelight.storage.journal import BACKUP_ENTRIES
from stakelight.storage.store import DataError
from tests.flat import Flat
from tests.storage.disks import CHIP, add_chips, contents, files, full_disk, power_cut, read_only
from tests.waiting import wait_until


def test_play_goes_on_when_the_disk_fills_and_is_saved_later(folder):
    add_chips(folder, 2)
    with Campaigns(folder) as campaigns:
        table = campaigns.table
        with full_disk(folder):
            for command in (CHIP, c.Undo(), c.Undo(), c.Redo(), c.MoveChips(0, 1)):
                table.execute(command)
            assert table.execute(CHIP, command_id="once") == table.execute(CHIP, command_id="once")
            assert (table.playing.stakes, table.unsaved, table.save(), len(table.history())) == (3, True, False, 9)
            assert archive.unpack(campaigns.exporter()()).head.state == table.state
            with pytest.raises(Refused, match="unsaved"):
                campaigns.new()
        assert table.save() and not table.unsaved and table.notices == ()
        assert export_campaign(folder) == campaigns.exporter()()


@pytest.mark.parametrize("trouble", [full_disk, read_only])
@pytest.mark.parametrize("before", [add_chips, power_cut])
def test_starting_on_a_bad_disk(folder, before, trouble):
    before(folder, 3)
    with contextlib.ExitStack() as stack:
        with trouble(folder):
            table = stack.enter_context(Campaigns(folder)).table
            assert table.playing.stakes == Flat(read_campaign(folder)[1]).stakes == 3
            for command in (c.Undo(), CHIP, CHIP):
                table.execute(command)
            assert table.unsaved
        table.execute(CHIP)
        assert (table.unsaved, table.notices, Flat(read_campaign(folder)[1]).stakes) == (False, (), 5)


@pytest.mark.parametrize("trouble", [full_disk, read_only])
def test_a_first_start_on_a_bad_disk(folder, trouble):
    folder.mkdir()
    with contextlib.ExitStack() as stack:
        with trouble(folder):
            table = stack.enter_context(Campaigns(folder)).table
            table.execute(CHIP)
            assert table.unsaved
        assert table.save() and table.notices == ()
    assert Flat(read_campaign(folder)[1]).stakes == 1


DAMAGE = {
    "garbage": lambda data: Random(1).randbytes(len(data)),
    "header": lambda data: bytes(100) + data[100:],
    "cut short": lambda data: data[:5000],
    "emptied": lambda data: b"",
    "pages": lambda data: data[:4096] + bytes(len(data) - 4096),
    "one digit": lambda data: data.replace(b'"stakes":5', b'"stakes":6'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_the_backup_restored(folder, damage):
    add_chips(folder, 5)
    journal = files(folder) / "journal.db"
    for number in (1, 2):
        damaged = DAMAGE[damage](journal.read_bytes())
        journal.write_bytes(damaged)
        with pytest.raises(DataError, match="on the box"):
            export_campaign(folder)
        with Campaigns(folder) as campaigns:
            table = campaigns.table
            assert (table.playing.stakes, table.unsaved, len(table.history())) == (5, False, 6)
            assert "Backup restored" in table.notices[0]
        assert (files(folder) / f"damaged-{number}" / "journal.db").read_bytes() == damaged
    with Campaigns(folder) as campaigns:
        assert campaigns.table.notices == ()


def test_backups_are_made_during_play(folder):
    with Campaigns(folder) as campaigns:

        def second_backup_begun():
            campaigns.table.execute(CHIP)
            return (files(folder) / "backup-b.db").exists()

        wait_until(second_backup_begun, "a second backup")
    power_cut(folder, BACKUP_ENTRIES + 3)
    stakes = Flat(read_campaign(folder)[1]).stakes
    for path in files(folder).glob("journal.db*"):
        path.unlink()
    with Campaigns(folder) as campaigns:
        assert stakes - 3 <= campaigns.table.playing.stakes <= stakes


def test_a_damaged_backup_gives_way_to_the_other_and_is_made_again(folder):
    add_chips(folder, 2)
    add_chips(folder, 3)
    newest = next(path for path in files(folder).glob("backup-*.db") if b"now 5" in path.read_bytes())
    newest.write_bytes(newest.read_bytes().replace(b"now 1", b"now 7"))
    (files(folder) / "journal.db").write_bytes(b"lost" * 500)
    with Campaigns(folder) as campaigns:
        assert campaigns.table.playing.stakes == 2
        campaigns.table.execute(c.MoveChips(10))
    assert newest.name in contents(files(folder) / "damaged-1")
    add_chips(folder, 0)
    assert [b"now 12" in path.read_bytes() for path in files(folder).glob("backup-*.db")] == [True, True]


def test_a_journal_parted_from_its_log_is_not_taken_at_its_word(folder):
    add_chips(folder, 1)
    power_cut(folder, BACKUP_ENTRIES)
    (files(folder) / "journal.db-wal").unlink()
    with Campaigns(folder) as campaigns:
        assert campaigns.table.playing.stakes == 1 + BACKUP_ENTRIES and campaigns.table.notices


def test_with_no_backup_the_campaign_starts_afresh_and_says_so(folder):
    files(folder).mkdir(parents=True)
    (files(folder) / "journal.db").write_bytes(b"not a journal" * 100)
    with Campaigns(folder) as campaigns:
        assert "no backup" in campaigns.table.notices[0] and not campaigns.table.unsaved
    assert contents(files(folder) / "damaged-1") == {"journal.db": b"not a journal" * 100}


def test_damage_found_in_play_costs_nothing_of_the_table(folder):
    add_chips(folder, 80)
    journal = files(folder) / "journal.db"
    journal.write_bytes(journal.read_bytes().replace(b"now 2.", b"now 9."))
    with Campaigns(folder) as campaigns:
        table = campaigns.table
        for _ in range(3):
            table.execute(CHIP)
        assert table.notices == ()
        history = table.history(limit=100)
        assert (history[0].kind, history[-3].text) == ("recovered", "Stakes +1, now 2.")
        assert (table.playing.stakes, table.unsaved, table.can_undo, len(table.notices)) == (83, False, False, 1)
        table.execute(CHIP)
    assert Flat(archive.unpack(export_campaign(folder)).head.state).stakes == 84


def test_damage_on_a_read_only_disk_is_mended_when_it_can_be(folder):
    add_chips(folder, 4)
    (files(folder) / "journal.db").write_bytes(b"lost" * 500)
    with contextlib.ExitStack() as stack:
        with read_only(folder):
            table = stack.enter_context(Campaigns(folder)).table
            table.execute(CHIP)
            assert (table.playing.stakes, table.unsaved) == (5, True)
        assert table.save()
    assert Flat(archive.unpack(export_campaign(folder)).head.state).stakes == 5


@pytest.mark.parametrize("seed", range(12))
def test_random_damage_never_gives_a_wrong_table(folder, seed):
    add_chips(folder, 10)
    journal, rng = files(folder) / "journal.db", Random(seed)
    data = bytearray(journal.read_bytes())
    for _ in range(8):
        data[rng.randrange(4096 if seed % 2 else len(data))] = rng.randrange(256)
    journal.write_bytes(data)
    add_chips(folder, 1)
    assert Flat(archive.unpack(export_campaign(folder)).head.state).stakes == 11


@pytest.mark.parametrize("in_the_log", [False, True])
def test_a_newer_journal_is_refused_untouched(folder, in_the_log):
    add_chips(folder, 1)
    newer = folder.with_name("newer")
    with contextlib.closing(sqlite3.connect(files(folder) / "journal.db")) as database:
        database.execute("PRAGMA user_version = 99")
        if not in_the_log:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        shutil.copytree(folder, newer)
    for where in (folder, newer):
        before = contents(files(where))
        for _ in range(2):  # the first refusal must let go of the folder
            with pytest.raises(DataError, match="newer Stakelight"):
                Campaigns(where)
        assert contents(files(where)) == before


def test_a_campaign_that_will_not_open_leaves_the_current_one_in_play(folder):
    with Campaigns(folder) as campaigns:
        campaigns.new("Other")
        with contextlib.closing(sqlite3.connect(files(folder) / "journal.db")) as database:
            database.execute("PRAGMA user_version = 99")
        with pytest.raises(DataError, match="newer Stakelight"):
            campaigns.switch("Campaign 1")
        campaigns.table.execute(CHIP)
        assert (campaigns.current, Flat(read_campaign(folder)[1]).stakes) == ("Other", 1)
