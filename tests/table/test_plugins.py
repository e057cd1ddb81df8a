"""Games that come and go, as their packages are installed and removed."""

import contextlib
import tomllib
from random import Random

import pytest
from highcard import DrawCard, HighCard, State
from msgspec.structs import replace

from stakelight.core import commands as c
from stakelight.core import files, registry, shapes
from stakelight.core.state import Character, TableState
from stakelight.core.table import Table
from stakelight.plugin import AMBER, UNDO, Key, Lights, Route, View
from stakelight.storage import archive
from stakelight.storage.campaigns import export_campaign
from stakelight.vision.cards.events import Ask, Draw
from stakelight.web import api, snapshot
from stakelight.web.recap import recap
from tests.needs import ROOT
from tests.panel.reading import assert_shows, ends
from tests.web.clients import Client

EXAMPLE = ROOT / "examples" / "highcard"
POINTS = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"][registry.GROUP]


def start_afresh():
    """A box looks for its games once, as it starts."""
    for module in (registry, shapes, files, api, snapshot):
        for member in vars(module).values():
            getattr(member, "cache_clear", lambda: None)()


@pytest.fixture
def installed(tmp_path):
    """Within the block, a package with these entry points is there as pip would leave it."""

    @contextlib.contextmanager
    def install(**points):
        record = tmp_path / "-".join(points) / "example-1.0.dist-info"
        record.mkdir(parents=True, exist_ok=True)
        (record / "METADATA").write_text("Name: example\nVersion: 1.0\n")
        lines = (f"{name} = {target}" for name, target in points.items())
        (record / "entry_points.txt").write_text("\n".join([f"[{registry.GROUP}]", *lines]))
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(record.parent)
            start_afresh()
            try:
                yield
            finally:
                start_afresh()

    return install


def test_the_example_is_under_200_lines():
    parts = [path for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".js", ".toml")]
    assert 100 < sum(len(path.read_text("utf-8").splitlines()) for path in parts) < 200


def test_an_installed_game_is_in_the_menu_and_is_played_by_camera_keys_and_phone(installed, make_box):
    with installed(**POINTS):
        box = make_box()
        box.hold("go")
        box.tap("go", 1)
        assert_shows(box.pixels(), "Switch to dice", "Switch to open", "Switch to high card")
        box.tap(3)
        box.sight(Ask("unreadable", "left"))
        assert_shows(box.pixels(), "not counted")
        for rank in ("7", "K", "2"):
            box.sight(Draw(rank, "hearts", "left"))
        assert_shows(box.pixels(), "Seat 4 draws")
        state = box.post("/api/command", {"command": {"type": "draw_card", "rank": "9"}})["state"]
        assert (state["game"], state["games"][-1]) == ("highcard", {"name": "highcard", "title": "High card"})
        assert ([seat["wins"] for seat in state["highcard"]["seats"]], ends(box.leds())) == ([0, 1, 0, 0], (4, 1))
        assert "The round goes to Seat 2." in Client(box).get("/api/recap").body.decode()
        box.tap("undo")
        assert [(seat.card, seat.wins) for seat in box.state.seats] == [("7", 0), ("K", 0), ("2", 0), (None, 0)]
        box.stop()


def test_a_campaign_opens_without_its_game_and_keeps_that_part_for_its_return(installed, make_box):
    with installed(**POINTS):
        box = make_box()
        box.execute(c.SwitchGame("highcard"), *map(DrawCard, ("7", "K", "2", "9")))
        box.stop()
    state = box.start().get("/api/state")
    assert (state["game"], "highcard" in state) == ("cards", False)
    assert state["notices"] == ["The game 'highcard' is not installed. Its part of this campaign is kept."]
    assert Client(box).post("/api/command", {"command": {"type": "switch_game", "game": "highcard"}}).status == 400
    box.execute(c.Undo(), c.Redo(), c.RemoveSeat(0), c.AddSeat("Eve"))
    box.tap("plus")
    assert (box.state.stakes, box.table.notices) == (1, ())
    box.stop()
    assert archive.unpack(export_campaign(box.folder)).head.state.games["cards"] == {"stakes": 1}
    with installed(**POINTS):
        box.start().execute(c.SwitchGame("highcard"))
        assert [(seat.card, seat.wins) for seat in box.state.seats] == [("K", 1), ("2", 0), ("9", 0), (None, 0)]
        box.stop()


@pytest.mark.parametrize("target", ["no_such_module:Game", "highcard:Nothing", "pathlib:Path", "sys:exit"])
def test_a_game_that_fails_to_load_is_named_and_the_box_plays_on(installed, make_box, target):
    with installed(broken=target):
        box = make_box()
        assert_shows(box.pixels(), "'broken'")
        box.tap("plus")
        state = box.get("/api/state")
        assert (state["stakes"], state["notices"]) == (1, ["The game 'broken' did not load. The log says why."])
        assert "broken" not in [game["name"] for game in state["games"]]
        box.stop()


def test_the_game_in_the_manual_plays(installed, make_box, tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "add-a-game.md").read_text("utf-8")
    (tmp_path / "tally.py").write_text(manual.split("```python\n")[1].split("```")[0])
    monkeypatch.syspath_prepend(tmp_path)
    with installed(tally="tally:Tally"):
        box = make_box()
        box.execute(c.SwitchGame("tally"))
        box.tap(2, 2, 2, 2)
        assert_shows(box.pixels(), "has won already")
        assert [seat["points"] for seat in box.get("/api/state")["tally"]["seats"]] == [0, 3, 0, 0]
        box.stop()


def test_the_dice_game_in_the_manual_asks_whose_a_throw_is_and_counts_it(installed, make_box, tmp_path, monkeypatch):
    manual = (ROOT / "docs" / "add-a-game.md").read_text("utf-8")
    (tmp_path / "sums.py").write_text(manual.split("```python\n")[2].split("```")[0])
    monkeypatch.syspath_prepend(tmp_path)
    with installed(sums="sums:Sums"):
        box = make_box(camera=True)
        box.execute(c.SwitchGame("sums"))
        box.restart().throw("d6:4", "d8:7")
        box.tap(2, "go")
        state = box.get("/api/state")
        assert (state["latest"]["text"], state["view"]["throws"]) == ("Seat 2 brings it to 11.", True)
        assert_shows(box.pixels(), "Total 11")
        box.stop()


def test_a_game_that_cannot_read_its_part_is_named_and_leaves_it_alone(installed):
    with installed(**POINTS):
        table = Table(state=TableState("highcard", games={"highcard": {"round": "from a later release"}}))
        for command in (c.AddSeat(), c.Undo()):
            table.execute(command)
        assert "'highcard' can't read its part" in table.notices[0] and table.playing.stakes == 0
        assert table.state.games == {"highcard": {"round": "from a later release"}}


class Careless(HighCard):
    """It takes for granted that there is a fourth seat."""

    def screen(self, context):
        return View(title=context.table.seats[3].name, go=Key(), undo=UNDO)

    def lights(self, state):
        return Lights([AMBER] * state.seats[3].id, [], [])

    def page(self, state):
        return state.seats[3].character if state.seats else None


def test_a_game_that_cannot_show_its_state_leaves_undo_the_menu_and_the_pages_working(installed, make_box, caplog):
    with installed(careless=f"{__name__}:Careless"):
        box = make_box()
        box.execute(c.SwitchGame("careless"))
        state = box.post("/api/command", {"command": {"type": "remove_seat", "seat": 3}})["state"]
        assert (len(state["seats"]), state["view"]["careless"], state["view"]["throws"]) == (3, None, False)
        assert_shows(box.restart().pixels(), "High card failed")
        box.hold("go")
        box.tap("go", 1)
        assert_shows(box.pixels(), "Switch to dice")
        box.hold("go")
        box.tap("undo")
        assert ends(box.leds()) == (4, 0)
        box.stop()
    assert "IndexError" in caplog.text
    caplog.clear()


def faulty(member):
    def fail(*_):
        raise ZeroDivisionError

    return type("Faulty", (HighCard,), {member: fail})


class Smudged(HighCard):
    def screen(self, context):
        return View(paint=lambda *_: 1 / 0, go=Key(), undo=UNDO)

    def lights(self, state):
        return Lights([1], [], [])


@pytest.mark.parametrize(
    "member", ["shown", "menu", "notice", "seat_keys", "camera_job", "holdings", "discard", "standing", "paint"]
)
def test_no_fault_in_a_games_showing_stops_the_box(installed, make_box, caplog, monkeypatch, member):
    monkeypatch.setitem(globals(), "Faulty", Smudged if member == "paint" else faulty(member))
    with installed(faulty=f"{__name__}:Faulty"):
        box = make_box()
        box.execute(c.SwitchGame("faulty"))
        assert box.restart().post("/api/command", {"command": {"type": "add_seat"}})["state"]["game"] == "faulty"
        assert "How things stand" in "".join(recap("", box.table._journal.head, box.call(box.box.campaigns.reader)))
        box.post("/api/sim/press", {"button": "go", "hold": True})
        box.tap("go", 2, 1)
        assert_shows(box.pixels(), "Remove the seat")
        box.hold("go")
        box.tap("undo")
        assert len(box.state.seats) == 4
        box.stop()
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


class Leaky(HighCard):
    def shown(self, state, viewer):
        raise KeyError


def test_a_game_that_fails_to_hide_its_secrets_shows_none_of_its_state(installed, make_box, caplog):
    with installed(leaky=f"{__name__}:Leaky"):
        box = make_box()
        box.execute(c.SwitchGame("leaky"))
        blank, before = box.get("/api/state")["leaky"], box.state.whole
        box.sight(Draw("7", "spades", "left"))
        assert box.state.whole != before
        assert box.get("/api/state")["leaky"] == blank
        box.stop()
    caplog.clear()


class Secretive(HighCard):
    routes = (Route("cards", lambda state, query: [seat.card for seat in state.seats], "viewer"),)

    def shown(self, state, viewer):
        hidden = tuple(replace(seat, card=None) for seat in state.seats)
        return state if viewer.role == "gm" else replace(state, seats=hidden)


def test_a_game_hides_from_a_viewer_what_is_the_gms(installed, make_box):
    with installed(secret=f"{__name__}:Secretive"):
        box = make_box(is_local=lambda peer: False)
        box.execute(c.SwitchGame("secret"), DrawCard("Q"))
        for role, card in (("gm", "Q"), ("viewer", None)):
            code = box.call(lambda role=role: box.pairing.redeem(box.pairing.offer(role).code, "")[0])
            phone = Client(box, token=code)
            assert phone.get("/api/state").json["secret"]["seats"][0]["card"] == phone.get("/api/cards").json[0] == card
        box.stop()


class LaterState(State, frozen=True):
    hand: int = 1
    jokers: int = 2


class Later(HighCard):
    """A later release, which has a new field, and calls the round a hand."""

    state = LaterState

    def upgrade(self, stored):
        return {"hand": stored.get("round", 1)} | stored

    def play(self, state, command, source):
        return replace(state, hand=state.hand + 1), super().play(state, command, source)[1]


def test_a_game_upgrades_its_own_part_and_undo_crosses_that(installed):
    with installed(**POINTS):
        table = Table(rng=Random(0))
        table.execute(c.SwitchGame("highcard"))
        table.execute(shapes.commands()["new_round"]())
    with installed(highcard=f"{__name__}:Later", other="highcard:HighCard"):
        table.execute(DrawCard())
        hands = [table.playing.hand]
        for _ in range(2):
            table.execute(c.Undo())
            hands.append(table.playing.hand)
        assert (hands, table.playing.jokers) == ([3, 2, 1], 2)


def test_a_seats_id_follows_it_and_is_never_given_to_another():
    table, ids = Table(), []
    party = c.SetParty(tuple(map(Character, ("Eve", "Bo", "Seat 3"))))
    for command in (c.RenameSeat(1, "Bo"), c.AddSeat("Dee"), c.Undo(), c.AddSeat("Eve"), c.RemoveSeat(0), party):
        table.execute(command)
        ids.append([seat.id for seat in table.state.seats])
    assert ids == [[1, 2, 3, 4], [1, 2, 3, 4, 5], [1, 2, 3, 4], [1, 2, 3, 4, 6], [2, 3, 4, 6], [6, 2, 3]]
