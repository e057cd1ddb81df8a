"""The drawn tray with lanes, watched by the real tracker."""

import pytest

from stakelight.sim.deck import HALVES
from stakelight.sim.tray import DrawnTray, NoSuchMove
from stakelight.vision.cards.events import Draw, Lanes, Swept
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import CardTracker
from stakelight.vision.types import Tray


def with_lanes(seats):
    tray = DrawnTray(seed=1)
    tray.follow(lambda: seats)
    return tray


def in_short(lanes):
    return [" ".join(card.rank for card in lane.cards) + "#" * lane.face_down for lane in lanes.lanes]


@pytest.mark.parametrize("seats", [1, 4, 8])
def test_an_action_is_read_as_it_is_dealt(seats):
    tray, tracker, frames = (
        with_lanes(seats),
        CardTracker(Recogniser(), Tray(halves=HALVES, lanes=seats)),
        iter(range(999)),
    )

    def watch():
        seen, quiet = [], 0
        while quiet < 10:
            now = next(frames) / 10
            seen += tracker.feed(tray.frame(now), now)
            quiet += tray.settled
        return seen

    between = [""] * (seats - 1)
    tray.deal_to_lane(seats, "10H")
    tray.deal_to_lane(0, "KS", face_down=True)
    tray.deal_to_lane(seats, "AC")
    tray.deal_to_lane(0, "4D")
    first, *_, last = watch()
    assert (first.afresh, in_short(first)) == (True, ["", *between, ""])
    assert (last.afresh, in_short(last)) == (False, ["4#", *between, "10 A"])
    assert str(tray.reveal()) == "KS"
    tray.deal_to_lane(0, "3S")
    tray.deal_to_lane(seats, "9D")
    assert in_short(watch()[-1]) == ["4 K 3", *between, "10 A 9"]
    assert str(tray.take_back(seats)) == "9D"
    tray.deal("unsafe", "7C")
    lanes, draw = watch()
    assert isinstance(lanes, Lanes)
    assert (in_short(lanes), draw) == (["4 K 3", *between, "10 A"], Draw("7", "clubs", "unsafe"))
    tray.sweep()
    assert watch() == [Swept()]
    assert tray.hand(seats) == ()


def test_moves_that_cannot_be_made_are_refused_and_take_no_card():
    with pytest.raises(NoSuchMove, match="Choose lanes"):
        DrawnTray().deal_to_lane(1)
    tray = with_lanes(2)
    with pytest.raises(NoSuchMove, match="1 to 2"):
        tray.deal_to_lane(3)
    with pytest.raises(NoSuchMove, match="face down"):
        tray.reveal()
    with pytest.raises(NoSuchMove, match="full"):
        for _ in range(20):
            tray.deal_to_lane(1)
    assert tray.remaining == 52 - len(tray.hand(1))
