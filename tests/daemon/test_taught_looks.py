"""An answer teaches the box: from the camera's frames to the journal, and back to the camera."""

import json
import random

import pytest

from generated.deals import props
from generated.ornate import Design, thrown
from stakelight.core.commands import ChangeSettings, ForgetLooks, Redo, SwitchGame, Undo
from stakelight.core.engine import check_state
from stakelight.core.errors import Refused
from stakelight.core.state import TableState
from stakelight.core.teaching import in_order
from stakelight.games.cards.commands import StartGame
from stakelight.games.cards.lanes.hands import holdings
from stakelight.games.dice.commands import CorrectRoll, NextRound, Spend
from stakelight.games.open.commands import CorrectCard, LogCards, SetTray
from stakelight.games.open.state import PlainCard
from stakelight.sim.art.faces import Style
from stakelight.vision.cards.events import Ask, Draw, Present
from stakelight.vision.dice.events import Guess, SeenDie, Throw
from stakelight.vision.lessons import Lesson

LOGO = SeenDie(6, None, guesses=(Guess(6, 6, 0.1),), doubt="hidden", number=1, look="model:bG9nbw==")
FOUR = SeenDie(8, 4, number=2, look="model:Zm91cg==")


def answer(box, words):
    question = box.get("/api/state")["question"]
    box.post("/api/answer", {"id": question["id"], "answer": question["answers"].index(words)})


def lessons(box):
    return in_order(box.call(lambda: box.table.state.lessons))


@pytest.fixture
def box(make_box):
    box = make_box(camera=True)
    box.post("/api/command", {"command": {"type": "switch_game", "game": "dice"}})
    return box


@pytest.fixture
def taught(box):
    box.sight(Throw((LOGO, FOUR)))
    answer(box, "Seat 1")
    answer(box, "6")
    return box


def test_an_answer_keeps_that_look_alone_and_undo_forgets_it(taught):
    assert lessons(taught) == taught.box.drivers.watcher.lessons == (Lesson(LOGO.look, "d6:6"),)
    taught.execute(Undo())
    assert lessons(taught) == taught.box.drivers.watcher.lessons == ()
    taught.execute(Redo())
    assert lessons(taught) == (Lesson(LOGO.look, "d6:6"),)


def test_a_correction_teaches_and_replaces_a_wrong_answer(taught):
    taught.execute(CorrectRoll((7, 1)))
    assert set(lessons(taught)) == {Lesson(FOUR.look, "d8:7"), Lesson(LOGO.look, "d6:1")}
    taught.execute(Undo())
    assert lessons(taught) == (Lesson(LOGO.look, "d6:6"),)


def test_the_open_games_cards_are_taught_by_answers_and_corrections_alone(box):
    box.execute(SwitchGame("open"), SetTray("cards"))
    box.sight(Draw("2", "clubs", "left", 1, "model:two"))
    box.execute(CorrectCard(seat=1), LogCards((PlainCard("3", "clubs"),)), CorrectCard(PlainCard("4", "clubs")))
    assert lessons(box) == ()
    box.sight(Draw("6", "clubs", "left", 2, "model:nine"))
    box.execute(CorrectCard(PlainCard("9", "clubs")))
    box.sight(Draw(None, "hearts", "left", 3, "model:queen"))
    answer(box, "Q")
    box.sight(Present((Draw(None, "spades", "left", 5, "model:five"),), after_gap=True))
    answer(box, "5")
    box.sight(Ask("unreadable", "left", look="model:joker", track=4))
    answer(box, "Joker")
    assert [drawn.card.rank for drawn in box.call(lambda: box.table.playing).deck.drawn][2:] == ["9", "Q", "5", "JOKER"]
    assert lessons(box) == (Lesson("model:nine", "9"), Lesson("model:queen", "Q"), Lesson("model:joker", "JOKER"))


def test_pages_get_only_the_count_and_all_can_be_forgotten(taught):
    state = taught.get("/api/state")
    assert state["looks"] == 1
    assert LOGO.look not in json.dumps([state, taught.get("/api/history")])
    assert taught.post("/api/command", {"command": {"type": "forget_looks"}})["state"]["looks"] == 0
    taught.execute(Undo())
    taught.hold("go")
    taught.tap("go", "go", 2, "go", 1)
    assert "Forget 1 look?" in taught.call(taught.box.screen_words)
    taught.tap(1)
    assert lessons(taught) == ()


def test_looks_are_on_the_disk_and_go_with_an_export(taught):
    home = taught.box.campaign
    copy = taught.call(taught.box.campaigns.restore, taught.call(taught.box.campaigns.exporter, home)(), "Copy")
    for campaign in (copy, home):
        taught.call(taught.box.switch_campaign, campaign)
        assert lessons(taught) == taught.box.drivers.watcher.lessons == (Lesson(LOGO.look, "d6:6"),)


@pytest.mark.parametrize("damaged", [{"x": Lesson("a", "5")}, {"1": Lesson("a" * 9999, "5")}])
def test_damaged_lessons_are_refused(damaged):
    with pytest.raises(Refused, match="Lessons"):
        check_state(TableState(lessons=damaged))


def test_the_camera_reads_a_logo_once_it_has_been_answered(box, monkeypatch):
    def throw(picture):
        box.watch(1)
        with monkeypatch.context() as patch:
            patch.setattr(box.tray, "jpeg", lambda _: picture)
            box.watch(2.5)
        answer(box, "Seat 1")

    picture = thrown(Design("logo", 6, 10), [6, 4], random.Random(1))[0]
    monkeypatch.setattr(box.tray, "jpeg", lambda _: props.table("felt", (1280, 720)))
    box.watch(5)
    throw(picture)
    answer(box, "6")
    assert sorted(die.face for die in box.state.roll.dice) == [4, 6]
    box.execute(Spend("narrated"), NextRound())
    throw(picture[::-1, ::-1].copy())
    assert (box.state.roll.number, sorted(die.face for die in box.state.roll.dice)) == (2, [4, 6])


class ForeignDeck:
    """Lanes and a deck whose ace and jack have letters that the reader does not know."""

    def __init__(self, box):
        self.box, box.tray._style = box, Style(letters="EWQK")
        box.execute(SwitchGame("cards"), ChangeSettings(tray_layout="lanes"), StartGame())

    def deal(self, card):
        """Clear the table, deal that card and a 5, and give the hand's total, or None if the box asks."""
        self.box.sweep()
        self.box.deal(1, "5C", card)
        self.box.watch(3)
        return self.total

    @property
    def total(self):
        state = self.box.call(lambda: self.box.table.playing)
        return holdings(state, state.deals[-1])[1].total


@pytest.mark.parametrize(("card", "words", "total"), [("AH", "A", 16), ("JS", "10 to K", 15)])
def test_a_rank_is_asked_once_and_read_ever_after_until_that_is_undone(box, card, words, total):
    deck = ForeignDeck(box)
    assert deck.deal(card) is None
    answer(box, words)
    box.watch(3)
    assert deck.total == total
    box.execute(Undo())
    box.watch(3)
    assert (deck.total, lessons(box)) == (None, ())
    answer(box, words)
    assert deck.deal(card) == total
    box.restart()
    assert deck.deal(card) == total
    exported = box.call(box.box.campaigns.exporter, box.box.campaign)()
    box.call(box.box.switch_campaign, box.call(box.box.campaigns.restore, exported, "Copy"))
    assert deck.deal(card) == total
    box.execute(ForgetLooks())
    assert deck.deal(card) is None
