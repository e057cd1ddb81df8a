"""The throw tracker, on drawn frames and with the shipped models."""

from dataclasses import replace

import cv2
import pytest

from generated.deals import props
from generated.throws import Evening
from stakelight.sim.dice.pieces import Die, lay_die
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.dice.tracker import ThrowTracker
from stakelight.vision.frames import turn
from stakelight.vision.types import Tray

FIVE, THREE, NINE = Die(6, 5, 0, 400 + 300j), Die(8, 3, 1, 700 + 450j), Die(12, 9, 2, 950 + 250j)


@pytest.fixture(scope="module")
def recogniser():
    cv2.setNumThreads(1)
    return DiceRecogniser()


class Table:
    def __init__(self, recogniser, *dice, tray=None):
        self.tray = tray or Tray()
        self.tracker, self.now = ThrowTracker(recogniser, self.tray), 0
        assert self.show(*dice) == []

    def show(self, *dice, frames=6):
        """The throws that are reported while those dice lie in view."""
        image, throws = props.table("felt", (1280, 720)).copy(), []
        for die in dice:
            lay_die(image, die)
        for _ in range(frames):
            self.now += 0.1
            throws += self.tracker.feed(turn(image, -self.tray.rotation % 360), self.now)
        return throws


def faces(throws):
    return [[(die.sides, die.face) for die in throw.dice] for throw in throws]


def test_a_throw_counts_once_and_only_when_every_die_has_stopped(recogniser):
    table = Table(recogniser)
    for step in range(20, 0, -1):
        assert table.show(FIVE, replace(THREE, tumble=step * 0.7), frames=1) == []
    assert faces(table.show(FIVE, THREE, frames=40)) == [[(6, 5), (8, 3)]]


def test_dice_that_were_there_at_the_start_or_after_a_reconnection_do_not_count(recogniser):
    table = Table(recogniser, FIVE)
    table.tracker.restart()
    assert table.show(FIVE, THREE) == []
    assert faces(table.show(FIVE, THREE, NINE)) == [[(12, 9)]]
    assert len(table.tracker.seen) == 3


@pytest.mark.parametrize(
    "change", [{"place": 420 + 310j, "turn": 0.6}, {"place": 200 + 550j}, {"place": 480 + 300j, "face": 3}]
)
def test_a_die_that_is_nudged_pushed_aside_or_tipped_over_does_not_count(recogniser, change):
    assert Table(recogniser, FIVE, THREE).show(replace(FIVE, **change), THREE) == []


def test_the_same_faces_count_again_once_the_dice_have_been_picked_up(recogniser):
    table = Table(recogniser)
    assert faces(table.show(FIVE, THREE) + table.show() + table.show(FIVE, THREE)) == [[(6, 5), (8, 3)]] * 2


def test_a_die_thrown_again_replaces_its_own_face(recogniser):
    table = Table(recogniser)
    (first,) = table.show(FIVE, THREE, NINE)
    assert table.show(FIVE, NINE) == []
    (again,) = table.show(FIVE, NINE, replace(THREE, face=7, place=200 + 500j))
    assert (first.replaces, again.replaces) == (None, first.dice[1].number)
    assert faces([again]) == [[(8, 7)]]


def test_a_second_handful_straggles_only_if_it_comes_soon(recogniser):
    table = Table(recogniser)
    throws = table.show(FIVE) + table.show(FIVE, THREE, frames=60) + table.show(FIVE, THREE, NINE)
    assert [throw.straggling for throw in throws] == [False, True, False]


def test_a_cocked_die_is_asked_about_and_answered_by_laying_it_flat(recogniser):
    table = Table(recogniser)
    table.show(*(Die(6, face, face - 1, complex(200 + 130 * face, 200)) for face in range(1, 7)))
    table.show()
    flat = Die(6, 4, 1, 640 + 400j)
    (cocked,) = table.show(replace(flat, tumble=0.5))
    assert (cocked.dice[0].face, cocked.dice[0].doubt, cocked.dice[0].guesses[0].face) == (None, "cocked", 4)
    (settled,) = table.show(replace(flat, place=660 + 410j))
    assert (settled.dice[0].face, settled.replaces) == (4, cocked.dice[0].number)


def test_only_the_tray_counts_in_a_turned_frame(recogniser):
    table = Table(recogniser, tray=Tray((0.45, 0, 1, 1), 90))
    (throw,) = table.show(FIVE, THREE)
    assert faces([throw]) == [[(8, 3)]]
    assert throw.dice[0].centre == pytest.approx((700 / 1280, 450 / 720), abs=0.01)


def test_a_damaged_frame_is_passed_over(recogniser):
    table = Table(recogniser)
    assert table.tracker.feed(b"no jpeg", table.now) == []
    assert faces(table.show(FIVE)) == [[(6, 5)]]


def test_a_short_evening_with_hands_nudges_and_changes_of_light(recogniser):
    evening = Evening(ThrowTracker(recogniser).feed, seed=1)
    evening.play(12)
    assert evening.tally.faults == []
    assert evening.tally.counts["throws"] == 12


@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        pytest.param(61, 7, id="snatched up and thrown, and not pushed"),
        pytest.param(111, 5, id="snatched off a cloth as dark as itself, and thrown to the same place"),
        pytest.param(110, 5, id="covered by a hand on a cloth of its own colour, and then nudged"),
        pytest.param(116, 6, id="thrown on to a cloth of its own colour"),
    ],
)
def test_a_die_that_is_hard_to_follow_counts_once(recogniser, seed, throws):
    evening = Evening(ThrowTracker(recogniser).feed, seed=seed)
    evening.play(throws)
    assert evening.tally.faults == []
    assert evening.tally.counts["throws"] == throws
