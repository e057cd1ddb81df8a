"""Seeded actions of the benchmark's blackjack, and checks that its scoring can tell good from bad."""

from types import SimpleNamespace

import pytest

from generated.deals.blackjack import Action, sitting
from generated.deals.blackjack_score import score, shortfalls
from generated.deals.score import Timed
from stakelight.sim.deck import DeckCard
from stakelight.vision.cards.events import Ask, Draw, Lane, LaneCard, Lanes, Swept
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking import lanes
from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.tracker import CardTracker

SPADE = Draw("4", "spades", "unsafe")
ACTION = Action(
    first_frame=0,
    hands={
        0: [DeckCard("K", "clubs"), DeckCard("8", "hearts")],
        1: [DeckCard("9", "clubs"), DeckCard("Q", "diamonds")],
    },
    finished_frame=50,
    complication=SPADE,
    sweep_frame=90,
)
DEALER = Lane((LaneCard("K", "clubs"), LaneCard("8", "hearts")))
NINE, QUEEN = LaneCard("9", "clubs"), LaneCard("Q", "diamonds")
AFTERWARDS = [Timed(70, SPADE), Timed(95, Swept())]


def reading(*seat):
    return Timed(53, Lanes((DEALER, Lane(seat))))


@pytest.mark.parametrize(
    ("number", "actions"),
    [
        pytest.param(4, 6, id="one corner is all that shows of a card at the edge of its lane"),
        pytest.param(22, 10, id="a corner that has been swept away seems to be in sight"),
        pytest.param(32, 8, id="the last card of a sweep seems to be under the arm"),
    ],
)
def test_the_tracker_follows_awkward_hands(number, actions):
    scene, played = sitting(lambda tray: CardTracker(Recogniser(), tray), number, actions, seed=2, jpeg=False)
    result = score(played, scene.stage.seen)
    assert (result.actions, result.wrong, result.other_faults) == (actions, 0, 0), result.faults
    assert result.questions <= 1, result.faults


@pytest.mark.parametrize(
    ("seen", "wrong", "questions", "other_faults"),
    [
        pytest.param([reading(NINE, QUEEN), *AFTERWARDS], 0, 0, 0, id="all right"),
        pytest.param([reading(NINE, LaneCard(None, "diamonds", court=True)), *AFTERWARDS], 0, 0, 0, id="a V"),
        pytest.param([reading(LaneCard("6", "clubs"), QUEEN), *AFTERWARDS], 1, 0, 0, id="a wrong rank"),
        pytest.param([reading(NINE), *AFTERWARDS], 1, 0, 0, id="a missed card"),
        pytest.param([reading(NINE, QUEEN, NINE), *AFTERWARDS], 1, 0, 0, id="a card seen twice"),
        pytest.param(AFTERWARDS, 1, 0, 0, id="no hands"),
        pytest.param([reading(LaneCard(None, "clubs"), QUEEN), *AFTERWARDS], 0, 1, 0, id="an unread rank"),
        pytest.param(
            [reading(NINE, QUEEN), Timed(70, Ask("unreadable", "unsafe")), Timed(95, Swept())],
            *(0, 1, 0),
            id="an unread complication",
        ),
        pytest.param([reading(NINE, QUEEN), Timed(95, Swept())], 0, 0, 1, id="a missed complication"),
        pytest.param([reading(NINE, QUEEN), Timed(70, SPADE)], 0, 0, 1, id="a missed sweep"),
        pytest.param([reading(NINE, QUEEN), Timed(70, SPADE), Timed(80, Swept())], 0, 0, 1, id="a false sweep"),
    ],
)
def test_the_score_tells_each_kind_of_fault(seen, wrong, questions, other_faults):
    result = score([ACTION], seen)
    assert (result.wrong, result.questions, result.other_faults) == (wrong, questions, other_faults)
    assert bool(list(shortfalls(result))) == bool(wrong or questions or other_faults)


@pytest.mark.parametrize(("heights_apart", "later_rank"), [(0.3, None), (1.5, "5")])
def test_a_card_that_overlaps_its_twin_may_be_the_same_one_and_is_asked_about(heights_apart, later_rank):
    firm = SimpleNamespace(name="5H", rank="5", suit="hearts", court=False, confirmed=True)
    cards = [
        Track(Outline(200j * heights_apart * number, 200), 0, whole=True, evidence=firm, id=number) for number in (0, 1)
    ]
    assert [lanes._read(card, cards, "").rank for card in cards] == ["5", later_rank]
