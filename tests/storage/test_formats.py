"""Every released format opens whole, with its undo."""

import contextlib
import gzip
import shutil
import sqlite3

import pytest

from stakelight.core.engine import normalised
from stakelight.core.entries import Change, patched
from stakelight.core.registry import installed
from stakelight.core.routes import GM, PUBLIC
from stakelight.core.state import TableState
from stakelight.games import commands as c
from stakelight.storage import archive
from stakelight.storage.campaigns import Campaigns, export_campaign
from stakelight.storage.store import DataError
from tests.flat import Flat
from tests.needs import ROOT

STORED = ROOT / "tests" / "table"


def with_journal(folder, number):
    place = folder / "campaigns" / "Harbour"
    place.mkdir(parents=True)
    return shutil.copyfile(STORED / f"format-{number}" / "journal.db", place / "journal.db")


def format_of(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


@contextlib.contextmanager
def stored(folder, number, source):
    if source == "journal":
        with_journal(folder, number)
    with Campaigns(folder) as opened:
        if source == "export":
            opened.switch(opened.restore((STORED / f"format-{number}" / "Harbour.stakelight").read_bytes()))
        yield opened


@pytest.mark.parametrize("number", [1, 2])
def test_an_earlier_journal_becomes_todays_with_its_first_new_entry_and_keeps_the_rest(tmp_path, number):
    journal = with_journal(tmp_path, number)
    before = list(archive.entries(export_campaign(tmp_path)))
    Campaigns(tmp_path).close()
    assert format_of(journal) == number
    with Campaigns(tmp_path) as campaigns:
        campaigns.table.execute(c.RenameSeat(0, "Annabel"))
    data = export_campaign(tmp_path)
    assert (format_of(journal), archive.unpack(data).format) == (3, 3)
    assert list(archive.entries(data))[:-1] == before


def test_a_change_can_reach_into_a_field_that_is_not_stored():
    changes = Change(("games", "cards", "cards", "actions"), 7), Change(("games", "cards", "lost"), [{}], 0)
    state = Flat(patched(TableState(), [changes]))
    assert (state.cards.actions, len(state.lost)) == (7, 1)


@pytest.mark.parametrize("source", ["journal", "export"])
def test_the_stored_format_2_campaign_opens(tmp_path, source):
    with stored(tmp_path, 2, source) as opened:
        table, state = opened.table, opened.table.playing
        assert (table.notices, state.team) == ((), ("Ana", "Bo", "Zoë", "Cyrus"))
        assert archive.unpack(opened.exporter()()).head.state == table.state
        assert (state.dealer_stack, state.stakes) == (7, 4)
        assert state.settings.tray_layout == ("lanes" if source == "journal" else "halves"), "the box keeps its own"
        assert [seat.effort for seat in state.seats] == [9, 5, 6, 6]
        assert [card.rank for card in state.deals[-1].hands[1].cards] == ["K", None]
        assert [kind.name for kind in Flat(table.state).more_foes] == ["Ogre"]
        table.execute(c.Redo())
        assert table.playing.team[0] == "Anna"
        while table.can_undo:
            table.execute(c.Undo())
        start = normalised(table.state)
        assert (start.games.keys(), start.games["cards"].keys()) == ({"cards"}, {"deals"})
        assert [(seat.name, seat.games) for seat in start.seats] == [(f"Seat {n}", {}) for n in (1, 2, 3, 4)]


@pytest.mark.parametrize("source", ["journal", "export"])
def test_the_stored_format_3_campaign_opens(tmp_path, source):
    """tools/stored_campaign.py wrote it."""
    with stored(tmp_path, 3, source) as opened:
        table = opened.table
        cards, dice, other = (installed()[name].load(table.state) for name in ("cards", "dice", "open"))
        assert (table.notices, cards.team) == ((), ("Ana", "Bo", "Zoë", "Cyrus", "Eve"))
        eve = cards.seats[4].character
        assert (eve.ratings, eve.items[0].spent, eve.experience) == ({"fight": 2, "move": 1}, True, 1)
        assert [(own.down, len(own.taken)) for own in dice.more_foes[0].fighters] == [(False, 0), (True, 1)]
        assert [die.doubt for throw in dice.waiting_throws for die in throw] == ["cocked"]
        assert [(roll.name, roll.dice) for roll in other.seats[0].character.rolls] == [("Axe", "2d20kh1+5")]
        assert [lesson.name for lesson in table.state.lessons.values()] == ["d8:5"]
        told = [[item.text for item in table.history(viewer=viewer)] for viewer in (GM, PUBLIC)]
        assert ["New foe: Lich." in texts for texts in told] == [True, False]
        table.execute(c.Redo())
        table.execute(c.Overrule(4, "success", "safe"))
        assert (table.playing.team[0], table.playing.seats[4].effort, table.playing.stakes) == ("Anna", 8, 5)


@pytest.mark.parametrize("source", ["journal", "export"])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_new_steps_and_old_are_undone_and_redone_together(tmp_path, number, source):
    with stored(tmp_path, number, source) as opened:
        table, names = opened.table, {}
        for command in (c.RemoveSeat(1), c.AddSeat("Flo"), c.SetTexture(0, "rampant"), c.SwitchGame("dice")):
            table.execute(command)
        states = [table.state]
        while table.can_undo:
            table.execute(c.Undo())
            states.append(table.state)
        for seat in (seat for state in states for seat in state.seats):
            assert names.setdefault(seat.id, seat.name) == seat.name, "an id never passes to another character"
        assert len(states) > 15
        for state in reversed(states[:-1]):
            table.execute(c.Redo())
            assert table.state == state
    with Campaigns(tmp_path) as again:
        assert (again.table.state, again.table.notices) == (states[0], ())
        assert archive.unpack(again.exporter()()).head.state == states[0]


@pytest.mark.parametrize("spoilt", [b'"seats":7,"x":[', b'"seats":[7,', b'"seats":[{"character":{"name":7}},'])
def test_an_earlier_export_of_the_wrong_shape_is_refused(spoilt):
    data = gzip.decompress((STORED / "format-2" / "Harbour.stakelight").read_bytes())
    header, rest = data.split(b"\n", 1)
    for wrong in (data.replace(b'"seats":[', spoilt, 1), header + b"\n" + rest.replace(b'"seats":[', spoilt, 1)):
        with pytest.raises(DataError, match="damaged"):
            archive.unpack(wrong)
