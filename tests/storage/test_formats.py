"""Format 1 becomes format 2, which later releases must open in their turn."""

import contextlib
import shutil
import sqlite3

import msgspec
import pytest

from stakelight.core.entries import Change, patched, whole
from stakelight.core.state import TableState
from stakelight.games import commands as c
from stakelight.storage import archive
from stakelight.storage.campaigns import Campaigns, export_campaign
from tests.needs import ROOT

STORED = ROOT / "tests" / "table"


def with_journal(folder, number):
    place = folder / "campaigns" / "Harbour"
    place.mkdir(parents=True)
    return shutil.copyfile(STORED / f"format-{number}" / "journal.db", place / "journal.db")


def format_of(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_a_format_1_journal_becomes_format_2_with_its_first_new_entry_and_keeps_the_rest(tmp_path):
    journal = with_journal(tmp_path, 1)
    before = list(archive.entries(export_campaign(tmp_path)))
    Campaigns(tmp_path).close()
    assert format_of(journal) == 1
    with Campaigns(tmp_path) as campaigns:
        campaigns.table.execute(c.RenameSeat(0, "Anna"))
    data = export_campaign(tmp_path)
    assert (format_of(journal), archive.unpack(data).format) == (2, 2)
    assert list(archive.entries(data))[:-1] == before


def test_a_change_can_reach_into_a_field_that_older_entries_lack():
    (start,) = whole(TableState())
    older = msgspec.structs.replace(start, value={"stakes": 3})
    state = patched(TableState(), [(older,), (Change(("settings", "brightness"), 7), Change(("seen",), [], 0))])
    assert (state.stakes, state.settings.brightness) == (3, 7)


@pytest.mark.parametrize("source", ["journal", "export"])
def test_the_stored_format_2_campaign_opens(tmp_path, source):
    """tools/stored_campaign.py wrote it."""
    if source == "journal":
        with_journal(tmp_path, 2)
    with Campaigns(tmp_path) as opened:
        if source == "export":
            opened.switch(opened.restore((STORED / "format-2" / "Harbour.stakelight").read_bytes()))
        table = opened.table
        assert (table.notices, table.state.team) == ((), ("Ana", "Bo", "Zoë", "Cyrus"))
        assert archive.unpack(opened.exporter()()).head.state == table.state
        state = table.state
        assert (state.dealer_stack, state.stakes) == (7, 4)
        assert state.settings.tray_layout == ("lanes" if source == "journal" else "halves"), "the box keeps its own"
        assert [seat.effort for seat in state.seats] == [9, 5, 6, 6]
        assert [card.rank for card in state.deals[-1].hands[1].cards] == ["K", None]
        table.execute(c.Redo())
        assert table.state.team[0] == "Anna"
        while table.can_undo:
            table.execute(c.Undo())
        assert (table.state.stakes, table.state.seats) == (0, TableState().seats)
