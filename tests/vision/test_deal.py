"""A short seeded run of the benchmark's deal, and checks that its scoring can tell good from bad."""

import pytest

from generated.deals.dealer import shortfalls, sitting
from generated.deals.score import Timed, score, total
from generated.deals.stage import Recorder
from stakelight.vision.cards.events import Ask, Draw, Present
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import CardTracker

SEVEN = Draw("7", "clubs", "safe")
DUE = [Timed(100, SEVEN)]


def test_the_tracker_gets_a_short_deal_right():
    # Twelve draws leave room for every kind of disturbance once. The seed is not the benchmark's.
    result = sitting(lambda tray: CardTracker(Recogniser(), tray=tray), 1, draws=12, seed=1).score()
    assert result.faults == []
    assert (result.right, result.asks_made) == (12, 1)
    assert list(shortfalls(result)) == []


@pytest.mark.parametrize(
    ("seed", "number"),
    [
        pytest.param(23, 0, id="an arriving card is like one that has always lain there"),
        pytest.param(23, 24, id="the coarse search finds only an old card's corner"),
        pytest.param(0, 13, id="half-covered corners line up"),
        pytest.param(23, 14, id="a card known by its suit alone is named once it is covered"),
        pytest.param(0, 4, id="one corner of a new card lines up with an old card's"),
        pytest.param(0, 11, id="a corner is glimpsed while its card is still on the way"),
    ],
)
def test_the_tracker_gets_an_awkward_pile_right(seed, number):
    assert (
        sitting(lambda tray: CardTracker(Recogniser(), tray=tray), number, seed=seed, jpeg=False).score().faults == []
    )


def test_a_seed_gives_the_same_frames_and_a_blind_viewer_misses_every_draw():
    first, again, other = Recorder(), Recorder(), Recorder()
    scene = sitting(lambda _: first, 3, draws=1)
    sitting(lambda _: again, 3, draws=1)
    sitting(lambda _: other, 3, draws=1, seed=1)
    assert first.jpegs == again.jpegs != other.jpegs
    assert all(a != b for a, b in zip(first.jpegs, first.jpegs[1:], strict=False)), "a sensor's noise never rests"
    assert (scene.score().right, scene.score().missed) == (0, 1)
    assert list(shortfalls(scene.score()))


@pytest.mark.parametrize(
    ("seen", "counts"),
    [
        ([(103, SEVEN)], {"right": 1}),
        ([(103, Draw(None, "clubs", "safe"))], {"right": 1, "suit_only": 1}),
        ([(103, Draw("2", "clubs", "safe"))], {"wrong_rank": 1}),
        ([(103, Draw("7", "spades", "safe"))], {"missed": 1, "extras": 1}),
        ([(103, Draw("7", "clubs", "unsafe"))], {"missed": 1, "extras": 1}),
        ([(103, SEVEN), (110, SEVEN)], {"right": 1, "extras": 1}),
        ([(90, SEVEN)], {"missed": 1, "extras": 1}),
        ([(140, SEVEN)], {"missed": 1, "extras": 1}),
        ([(103, Ask("unreadable", "safe"))], {"missed": 1, "asks": 1}),
        ([(3, Present((SEVEN,)))], {"missed": 1}),
    ],
)
def test_scoring(seen, counts):
    result = score(DUE, [Timed(*report) for report in seen])
    names = ("right", "suit_only", "wrong_rank", "missed", "extras", "asks")
    assert {name: getattr(result, name) for name in names if getattr(result, name)} == counts
    assert len(result.faults) == sum(counts.get(name, 0) for name in names[2:])


def test_delays_are_in_seconds_and_a_slow_report_misses_the_target():
    result = total(score(DUE, [Timed(frame, SEVEN)]) for frame in (98, 103, 120))
    assert (result.right, result.delays) == (3, [0, 0.3, 2.0])
    assert list(shortfalls(result)) == ["a worst delay over 1.5 s"]


def test_an_ask_must_give_the_right_cause():
    due = [Timed(100, Ask("unreadable", "safe", cause="glare"))]
    assert score(due, [Timed(110, Ask("unreadable", "safe", cause="glare"))]).faults == []
    assert score(due, [Timed(110, Ask("unreadable", "safe", cause="too dark"))]).asks_made == 0
