"""The data folder: resuming, named campaigns, export and import."""

import gzip
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from msgspec.structs import replace

from stakelight.core.engine import normalised
from stakelight.core.entries import replay
from stakelight.core.errors import Refused
from stakelight.core.game import plain
from stakelight.core.journal import MemoryJournal
from stakelight.core.registry import installed
from stakelight.core.state import StoredSeat, TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules
from stakelight.games.cards.state import Injury
from stakelight.storage import archive
from stakelight.storage.campaigns import (
    Campaigns,
    campaign_names,
    export_campaign,
    import_campaign,
    in_use,
    read_campaign,
)
from stakelight.storage.formats import FORMAT
from stakelight.storage.store import DataError, FolderInUse
from tests.flat import Flat
from tests.web.clients import Client
from tools.house import HouseRules

STORED = Path(__file__).parents[1] / "table" / "format-1"
HALF_DONE = (
    c.MoveChips(2, 1),
    c.TakeCard("hearts", "safe", "Q"),
    c.ToggleFailed(1),
    c.SwitchGame("dice"),
    c.Roll(0, dice=(8, 6, 6), faces=(1, 1, 1)),
    c.Spend("heavy_hit"),
    c.Spend("shift_tempo"),
    c.Undo(),
)


@pytest.fixture
def campaigns(tmp_path):
    with Campaigns(tmp_path) as opened:
        for number, command in enumerate(HALF_DONE):
            opened.table.execute(command, command_id=str(number))
        yield opened


def test_a_new_folder_is_ready_to_play(tmp_path):
    with Campaigns(tmp_path / "new" / "data") as opened:
        assert (opened.table.state, opened.table.unsaved, opened.table.notices) == (TableState("cards"), False, ())
        assert opened.names() == ["Campaign 1"]


def test_a_restart_keeps_drafts_rolls_undo_redo_and_command_ids(campaigns, tmp_path):
    state, history = campaigns.table.state, campaigns.table.history()
    campaigns.close()
    with Campaigns(tmp_path) as again:
        table = again.table
        assert table.execute(HALF_DONE[5], command_id="5") == history[2].text
        assert (table.state, table.history()) == (state, history)
        table.execute(c.Redo())
        assert table.playing.initiative == "foes"
        while table.can_undo:
            table.execute(c.Undo())
        assert table.state == TableState("cards")


def test_each_command_is_committed_before_it_returns(campaigns, tmp_path):
    assert read_campaign(tmp_path) == ("Campaign 1", campaigns.table.state)
    assert export_campaign(tmp_path) == campaigns.exporter()()
    database = campaigns._journal._store._db
    assert [database.execute(f"PRAGMA {key}").fetchone()[0] for key in ("journal_mode", "synchronous")] == [b"wal", 2]


def test_a_folder_in_use_is_refused(campaigns, tmp_path):
    with pytest.raises(FolderInUse, match="already in use"):
        Campaigns(tmp_path)
    assert in_use(tmp_path)
    campaigns.close()
    assert not in_use(tmp_path) and not in_use(tmp_path / "new") and not (tmp_path / "new").exists()


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file" / "inside"):
        with pytest.raises(DataError, match="--data-dir"):
            Campaigns(folder)


def test_each_campaign_resumes_and_the_settings_stay_with_the_box(campaigns, tmp_path):
    first = campaigns.table.playing
    assert campaigns.new() == "Campaign 2"
    for command in (c.MoveChips(5), c.ChangeSettings(brightness=7)):
        campaigns.table.execute(command)
    campaigns.switch("campaign 1")
    assert (campaigns.table.playing.roll, campaigns.table.state.settings.brightness) == (first.roll, 7)
    campaigns.switch("Campaign 2")
    campaigns.rename("Harbour")
    campaigns.close()
    with Campaigns(tmp_path) as again:
        assert (again.current, again.names(), again.table.playing.stakes) == ("Harbour", ["Campaign 1", "Harbour"], 5)


@pytest.mark.parametrize("name", ["../up", "..", ".hidden", "a/b\\c?d#e", "100%25", "Zoë's", "龍" * 40])
def test_any_name_stays_inside_the_folder(campaigns, tmp_path, name):
    campaigns.new(name)
    assert set(campaign_names(tmp_path)) == {"Campaign 1", name}
    assert len(list(tmp_path.glob("campaigns/*/journal.db"))) == 2
    assert read_campaign(tmp_path)[0] == name


def test_bad_campaign_names(campaigns):
    for name in ("", "CAMPAIGN 1", "x" * 41):
        with pytest.raises(Refused):
            campaigns.new(name)
    with pytest.raises(Refused, match="Choose Campaign 1"):
        campaigns.switch("Other")


def test_export_and_import_round_trip(campaigns, tmp_path):
    data, state, history = campaigns.exporter()(), campaigns.table.state, campaigns.table.history()
    assert export_campaign(tmp_path) == data
    assert [campaigns.restore(data), campaigns.restore(gzip.decompress(data))] == ["Campaign 1 (2)", "Campaign 1 (3)"]
    assert campaigns.current == read_campaign(tmp_path)[0] == "Campaign 1"
    campaigns.switch("Campaign 1 (2)")
    assert (campaigns.table.state, campaigns.table.history()) == (state, history)
    assert campaigns.table.execute(c.Redo()).startswith("Redone")


def test_an_imported_campaign_cannot_switch_the_network_on(campaigns):
    campaigns.table.execute(c.ChangeSettings(network=True))
    data = campaigns.exporter()()
    campaigns.table.execute(c.ChangeSettings(network=False))
    campaigns.switch(campaigns.restore(data))
    assert not campaigns.table.state.settings.network


def test_an_import_into_a_new_folder_is_the_campaign_in_play(campaigns, tmp_path):
    state, other = campaigns.table.state, tmp_path / "other"
    campaigns.table.execute(c.ChangeSettings(network=True))
    with pytest.raises(DataError):
        import_campaign(other, b"junk")
    assert not other.exists()
    assert [import_campaign(other, campaigns.exporter()()) for _ in range(2)] == ["Campaign 1", "Campaign 1 (2)"]
    with Campaigns(other) as moved:
        assert (moved.current, moved.table.state) == ("Campaign 1", state)


def edited(data, old, new):
    assert old in gzip.decompress(data)
    return gzip.decompress(data).replace(old, new)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "not an exported campaign"),
        (lambda data: b"\xff\xd8\xff photo", "not an exported campaign"),
        (lambda data: b'{"a":' * 100_000, "not an exported campaign"),
        (lambda data: data[:-20], "cut short"),
        (lambda data: gzip.decompress(data).rsplit(b"\n", 2)[0], "does not lead"),
        (lambda data: edited(data, b'"format":%d' % FORMAT, b'"format":%d' % (FORMAT + 1)), "newer Stakelight"),
        (lambda data: edited(data, b'"stakes":2', b'"stakes":3'), "does not lead"),
        (lambda data: edited(data, b'"seat":1', b'"seat":6'), "draft can't be right"),
        (lambda data: edited(data, b'["games","cards","stakes"],2', b'["seats",9,"name"],2'), "does not fit"),
        (lambda data: edited(data, b'"seq":3', b'"seq":2'), "out of order"),
        (lambda data: edited(data, b"Stakes +2", b"\\u001b[2J"), "not plain text"),
        (lambda data: bytes(archive.MAX_BYTES + 1), "limit of 32 MB"),
    ],
)
def test_a_bad_import_is_refused_and_leaves_nothing(campaigns, tmp_path, spoil, words):
    with pytest.raises(DataError, match=words):
        campaigns.restore(spoil(campaigns.exporter()()))
    assert [path.name for path in (tmp_path / "campaigns").iterdir()] == ["Campaign 1"]


def test_an_import_that_unpacks_without_end_is_stopped(campaigns):
    with pytest.raises(DataError, match="over the limit"):
        campaigns.restore(campaigns.exporter()() + gzip.compress(b"\n" * (archive.MAX_ENTRIES + 1)))


def test_an_imported_step_cannot_undo_into_a_broken_table(campaigns):
    campaigns.switch(campaigns.restore(edited(campaigns.exporter()(), b'"stakes"],null,null,true', b'"stakes"],-4')))
    with pytest.raises(Refused, match="chips can't be right"):
        for _ in HALF_DONE:
            campaigns.table.execute(c.Undo())
    assert campaigns.table.playing.stakes == 2


@pytest.mark.parametrize("source", ["journal", "export"])
def test_the_stored_format_1_campaign_opens(tmp_path, source):
    """The two files in format-1/ are what the first release wrote. Never make them again."""
    if source == "journal":
        (tmp_path / "campaigns" / "Harbour").mkdir(parents=True)
        shutil.copy(STORED / "journal.db", tmp_path / "campaigns" / "Harbour")
    with Campaigns(tmp_path) as opened:
        if source == "export":
            opened.switch(opened.restore((STORED / "Harbour.stakelight").read_bytes()))
        table = opened.table
        state, cards = Flat(table.state), installed()["cards"].load(table.state)
        assert (opened.current, table.notices, state.team) == ("Harbour", (), ("Ana", "Bo", "Zoë", "Cy"))
        assert (state.stakes, state.dealer_stack, state.rules.name) == (1, 2, "Harbour nights")
        assert cards.seats[0].injuries == (Injury(True, None, 1), Injury(True, "head", 1))
        assert (state.draft.waiting, state.lost[0].note, state.seats[1].held) == ("nobody marked", "The gate", (1, 1))
        assert ([die.face for die in state.roll.dice], state.roll.boons, state.roll.hit.magnitude) == ([1, 2, 2], 2, 3)
        assert normalised(replay(archive.entries(opened.exporter()()))) == normalised(state.whole)
        table.execute(c.Redo())
        assert table.playing.roll.hit.location == "head"
        while table.can_undo:
            table.execute(c.Undo())
        own = CardRules("unsafe", ("head", "torso"), ("left arm", "right arm", "left leg", "right leg"))
        start = TableState(
            "cards", tuple(StoredSeat(seat.id, f"Seat {n}") for n, seat in enumerate(table.state.seats, 1))
        )
        assert normalised(table.state) == replace(start, settings=state.settings, rules=plain(HouseRules(cards=own)))


def test_the_export_is_json_lines(campaigns):
    header, *entries = map(json.loads, gzip.decompress(campaigns.exporter()()).splitlines())
    assert (header["format"], header["name"], len(entries)) == (FORMAT, "Campaign 1", len(HALF_DONE) + 1)


def test_starting_and_pressing_do_not_grow_with_the_journal(tmp_path, monkeypatch):
    """Counted in SQLite's own steps, which unlike time do not depend on the machine."""
    steps, connect = [], sqlite3.connect

    def counting(*args, **options):
        database = connect(*args, **options)
        database.set_progress_handler(lambda: steps.append(1), 1)
        return database

    def cost(entries):
        journal = MemoryJournal()
        table = Table(journal)
        for number in range(entries):
            table.execute(c.MoveChips(-1 if number % 2 else 1))
        with Campaigns(tmp_path / str(entries)) as opened:
            opened.switch(opened.restore(archive.pack("Long", journal.head, journal.entries)))
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            patch.setattr("stakelight.storage.store._CHECKED_PAGES", 0)
            steps.clear()
            with Campaigns(tmp_path / str(entries)) as opened:
                opened.table.execute(c.MoveChips(1), command_id="a")
                opened.table.execute(c.Undo())
                assert len(opened.table.history()) == 50
            return len(steps)

    assert 0 < cost(3000) <= 1.05 * cost(100)


def test_a_removed_campaign_is_set_aside_whole_and_never_the_one_in_play(box):
    machine = Client(box)
    for chips in (3, 4):
        machine.post("/api/campaigns/new", {"name": "Stray"})
        box.execute(c.MoveChips(chips))
        assert "in play" in machine.post("/api/campaigns/remove", {"name": "stray"}).error
        machine.post("/api/campaigns/switch", {"name": "Campaign 1"})
        assert machine.post("/api/campaigns/remove", {"name": "stray"}).json["state"]["campaigns"] == ["Campaign 1"]
    assert machine.post("/api/campaigns/remove", {"name": "../campaigns"}).status == 422
    for name, chips in (("Stray", 3), ("Stray (2)", 4)):
        (box.folder / "removed" / name).rename(box.folder / "campaigns" / name)
        assert Flat(read_campaign(box.folder, name)[1]).stakes == chips
