"""The throw tracker, on drawn frames and with the shipped models."""

import random
from dataclasses import replace

import cv2
import numpy as np
import pytest

from generated.deals import props
from generated.throws import Evening
from generated.throws_score import Referee
from stakelight.sim.art.sprites import Placement, lay
from stakelight.sim.dice.pieces import Die, die_named, free_place, lay_die, rolling
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.dice.tracker import ThrowTracker
from stakelight.vision.frames import turn
from stakelight.vision.types import Mirrored, Tray

FIVE, THREE, NINE = Die(6, 5, 0, 400 + 300j), Die(8, 3, 1, 700 + 450j), Die(12, 9, 2, 950 + 250j)


@pytest.fixture(scope="module")
def recogniser():
    cv2.setNumThreads(1)
    return DiceRecogniser()


class Table:
    def __init__(self, recogniser, *dice, tray=None, surface="felt", **first):
        self.tray, self.surface = tray or Tray(), surface
        self.tracker, self.now = ThrowTracker(recogniser, self.tray), 0
        assert self.show(*dice, **first) == []

    def picture(self, *dice, hand=None, shift=0j):
        image = props.table(self.surface, (1280, 720)).copy()
        for die in dice:
            lay_die(image, die)
        if hand:
            lay(image, props.hand(props.SKINS[1], 304), Placement(hand.real, hand.imag + 690))
        move = np.array([(1, 0, shift.real), (0, 1, shift.imag)])
        return cv2.warpAffine(image, move, (1280, 720), borderMode=cv2.BORDER_REFLECT) if shift else image

    def watch(self, image, frames=6):
        throws = []
        for _ in range(frames):
            self.now += 0.1
            throws += self.tracker.feed(turn(image, -self.tray.rotation % 360), self.now)
        return throws

    def show(self, *dice, frames=6, **view):
        """The throws that are reported while those dice lie in view."""
        return self.watch(self.picture(*dice, **view), frames)

    def roll(self, *dice, among=(), frames=6, **view):
        """Those dice tumble in from the top."""
        for share in (0.1, 0.3, 0.6):
            moving = [rolling(die, die.place.real - 100j, share, 1280) for die in dice]
            assert self.show(*among, *moving, frames=1, **view) == []
        return self.show(*among, *dice, frames=frames, **view)


def faces(throws):
    return [[(die.sides, die.face) for die in throw.dice] for throw in throws]


def test_a_throw_counts_once_and_only_when_every_die_has_stopped(recogniser):
    table = Table(recogniser)
    for step in range(20, 0, -1):
        assert table.show(FIVE, replace(THREE, tumble=step * 0.7), frames=1) == []
    assert faces(table.show(FIVE, THREE, frames=40)) == [[(6, 5), (8, 3)]]


def test_dice_that_were_there_at_the_start_do_not_count(recogniser):
    table = Table(recogniser, FIVE, THREE)
    assert faces(table.show(FIVE, THREE, NINE)) == [[(12, 9)]]
    assert len(table.tracker.seen) == 3


@pytest.mark.parametrize("gap", ["reconnect", "silence", "another size"])
def test_a_gap_in_the_frames_never_counts_a_throw_again_and_what_came_in_it_is_in_doubt(recogniser, gap):
    table = Table(recogniser)
    assert faces(table.roll(FIVE, THREE)) == [[(6, 5), (8, 3)]]
    for dice, asked in (([FIVE, THREE], []), ([FIVE, THREE, NINE], [[(12, None)]])):
        picture = table.picture(*dice, shift=60 - 40j)
        if gap == "reconnect":
            table.tracker.restart()
        elif gap == "silence":
            table.now += 30
        else:
            picture = cv2.resize(picture, None, fx=len(dice) * 0.4, fy=len(dice) * 0.4)
        throws = table.watch(picture)
        assert faces(throws) == asked
    assert (throws[0].dice[0].moved, throws[0].dice[0].guesses[0].face) == (True, 9)


def test_dice_that_a_camera_shows_only_once_it_has_warmed_up_do_not_count_again(recogniser):
    table = Table(recogniser)
    table.roll(FIVE, THREE)
    table.tracker.restart()
    assert table.watch(np.zeros((720, 1280, 3), np.uint8)) + table.show(FIVE, THREE, frames=20) == []


@pytest.mark.parametrize("change", [{"place": 420 + 310j, "turn": 0.6}, {"place": 200 + 550j}])
def test_a_die_that_is_nudged_or_pushed_aside_does_not_count(recogniser, change):
    assert Table(recogniser, FIVE, THREE).show(replace(FIVE, **change), THREE) == []


def test_a_die_that_was_tipped_over_or_dropped_again_on_the_spot_is_in_doubt(recogniser):
    table = Table(recogniser)
    (first,) = table.roll(FIVE, THREE)
    (throw,) = table.show(replace(FIVE, place=480 + 300j, face=3), THREE)
    assert [(die.face, die.moved, die.guesses[0].face) for die in throw.dice] == [(None, True, 3)]
    assert throw.replaces == first.dice[0].number


def test_a_die_that_seemed_to_go_and_lies_near_with_nothing_seen_to_roll_is_in_doubt(recogniser):
    table = Table(recogniser)
    table.roll(FIVE, THREE)
    assert table.show(FIVE, THREE, hand=400 + 250j, frames=2) + table.show(THREE, frames=1) == []
    (throw,) = table.show(replace(FIVE, place=340 + 240j), THREE)
    assert [(die.face, die.moved) for die in throw.dice] == [(None, True)]


def test_new_dice_beside_the_old_ones_places_are_no_nudge(recogniser):
    new = replace(FIVE, place=430 + 320j, face=2), replace(THREE, place=730 + 430j, face=8)
    assert faces(Table(recogniser, FIVE, THREE).show(*new)) == [[(6, 2), (8, 8)]]


@pytest.mark.parametrize(("face", "reported"), [(5, [(8, 3)]), (2, [(6, None), (8, 3)])])
def test_a_knocked_die_never_joins_a_throw(recogniser, face, reported):
    table = Table(recogniser, FIVE)
    assert table.show(FIVE, replace(THREE, place=450 + 150j, tumble=1), frames=1) == []
    assert faces(table.show(replace(FIVE, place=300 + 380j, face=face), THREE)) == [reported]


def test_dice_that_are_scooped_up_and_thrown_in_one_motion_count_whatever_they_show(recogniser):
    table = Table(recogniser)
    table.roll(FIVE)
    assert table.show(FIVE, hand=400 + 200j, frames=2) + table.show(hand=1000 + 550j, frames=2) == []
    again = replace(FIVE, place=520 + 420j), replace(FIVE, place=700 + 350j, face=1)
    assert faces(table.roll(*again, hand=1000 + 550j, frames=1) + table.show(*again)) == [[(6, 5), (6, 1)]]


@pytest.mark.parametrize("surface", ["felt", "gingham"])
def test_a_hand_in_the_first_frame_is_not_there_for_ever(recogniser, surface):
    table = Table(recogniser, surface=surface, hand=700 + 350j, frames=1)
    assert faces(table.roll(THREE, NINE)) == [[(8, 3), (12, 9)]]


def test_a_large_die_at_the_edge_is_no_hand(recogniser):
    table = Table(recogniser)
    close = [cv2.resize(table.picture(*dice)[250:490, 355:782], (1280, 720)) for dice in ([], [FIVE])]
    assert faces(table.watch(close[0]) + table.watch(close[1])) == [[(6, 5)]]


@pytest.mark.parametrize("surface", ["felt", "printed"])
def test_a_camera_that_never_keeps_still_loses_nothing_and_adds_nothing(recogniser, surface):
    table, throws = Table(recogniser, FIVE, surface=surface), []
    for frame in range(36):
        new = [rolling(die, 640, (frame - 8) / 5, 1280) for die in (THREE, NINE) if frame > 8]
        throws += table.show(FIVE, *new, shift=frame * (2 - 1j) + 2j * (frame % 2), frames=1)
    assert faces(throws) == [[(8, 3), (12, 9)]]


def test_dice_that_look_changed_for_a_while_beside_a_hand_do_not_count_again(recogniser):
    table = Table(recogniser)
    table.roll(FIVE, THREE)
    picture, throws = table.picture(FIVE, THREE, hand=1100 + 450j), []
    for frame in range(30):
        lit = picture.copy()  # a shadow lies on the dice, and fades too slowly to be a movement
        lit[200:550, 300:800] = lit[200:550, 300:800] * min(1, 0.7 + 0.02 * frame)
        throws += table.watch(lit, frames=1)
    assert throws == []


def test_a_throw_that_is_picked_up_while_a_hand_is_waited_for_counts_whole_and_once(recogniser):
    table = Table(recogniser)
    throws = table.roll(FIVE, THREE, hand=1100 + 450j, frames=8)
    for frame in range(16):
        throws += table.show(THREE, hand=complex(400 + 3 * frame, 200), frames=1)
    assert faces(throws + table.show(THREE)) == [[(6, 5), (8, 3)]]


def test_a_die_that_the_finder_misses_is_still_in_the_throw(recogniser, monkeypatch):
    table, find = Table(recogniser), recogniser._finder.find

    def half_blind(*arguments):
        return {spot: heat for spot, heat in find(*arguments).items() if spot.centre.real < 550}

    monkeypatch.setattr(recogniser._finder, "find", half_blind)
    assert faces(table.roll(FIVE, THREE)) in ([[(6, 5), (8, 3)]], [[(6, 5), (8, None)]])


@pytest.mark.parametrize("surface", ["felt", "printed"])
def test_a_die_far_smaller_than_any_before_it_is_in_the_throw(recogniser, surface):
    table, large = Table(recogniser, surface=surface), np.zeros((1296, 2304, 3), np.uint8)
    bare, small = table.picture(), table.picture(FIVE)
    lay_die(large, replace(NINE, place=1152 + 648j))
    jumbo = np.where((large := large[288:1008, 512:1792]).any(axis=2, keepdims=True), large, bare)
    both = jumbo.copy()
    both[270:330, 370:430] = cv2.resize(small[240:360, 340:460], (60, 60), interpolation=cv2.INTER_AREA)
    throws = table.watch(jumbo) + table.watch(bare) + table.watch(both)
    assert faces(throws) in ([[(12, 9)], [(6, 5), (12, 9)]], [[(12, 9)], [(6, None), (12, 9)]])


def test_a_chip_that_is_laid_in_the_tray_is_no_throw(recogniser):
    table = Table(recogniser)
    picture = table.picture()
    lay(picture, props.thing("chip", 304), Placement(600, 300))
    assert table.watch(picture) == []


def test_too_many_dice_are_said_to_be_and_none_of_them_counts(recogniser):
    dice = [Die(6, 1 + at % 6, 2, complex(140 + at % 9 * 125, 110 + at // 9 * 125)) for at in range(45)]
    (throw,) = Table(recogniser).show(*dice, frames=20)
    assert throw.too_many
    assert {die.face for die in throw.dice} == {None}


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


def test_a_cocked_die_in_the_first_throw_is_told_by_the_others(recogniser):
    (throw,) = Table(recogniser).show(FIVE, Die(6, 4, 1, 640 + 400j, tumble=0.6), Die(6, 2, 2, 850 + 300j))
    assert [(die.face, die.doubt) for die in throw.dice] == [(5, None), (None, "cocked"), (2, None)]


def test_a_cocked_die_is_asked_about_although_it_is_the_first(recogniser):
    (throw,) = Table(recogniser).show(Die(6, 4, 1, 640 + 400j, tumble=0.6))
    assert [(die.face, die.doubt) for die in throw.dice] == [(None, "cocked")]


@pytest.mark.parametrize("tilt", [0.4j, -0.52])
def test_a_d20_under_a_tipped_camera_is_asked_about_until_the_tilt_is_learnt(recogniser, tilt):
    table, chance, outcomes = Table(recogniser), random.Random(1), []
    for _ in range(14):
        die = replace(free_place(die_named("d20", chance), [], 1280 + 720j, chance), tumble=tilt)
        (throw,) = table.show(die) + table.show()
        outcomes.append({die.face: "right", None: "asked"}.get(throw.dice[0].face, "wrong"))
    assert "wrong" not in outcomes
    assert outcomes[-4:].count("right") >= 3


def test_only_the_tray_counts_in_a_turned_frame(recogniser):
    table = Table(recogniser, tray=Tray((0.45, 0, 1, 1), 90))
    (throw,) = table.show(FIVE, THREE)
    assert faces([throw]) == [[(8, 3)]]
    assert throw.dice[0].centre == pytest.approx((700 / 1280, 450 / 720), abs=0.01)


def test_a_mirror_is_noticed_from_numerals_and_no_face_is_wrong_meanwhile(recogniser):
    table, shown = Table(recogniser), [12, 15, 2, 17, 5, 19, 14, 7]
    dice = [Die(20, face, 1, complex(140 * at, 360), at) for at, face in enumerate(shown, 1)]
    mirrored = cv2.flip(table.picture(*dice), 1)
    throw, signal = table.watch(mirrored)
    assert signal == Mirrored()
    assert all(die.face in (face, None) for die, face in zip(throw.dice, shown[::-1], strict=True))
    assert sum(die.face is None for die in throw.dice) <= 2
    assert table.watch(mirrored, frames=1) + table.show(*dice, frames=12) == []
    assert len(table.show() + table.roll(*dice)) == 1


@pytest.mark.parametrize("sides", [8, 12])
def test_a_numeral_that_is_plainly_no_numeral_in_a_mirror_is_not_asked_about(recogniser, sides):
    dice = [Die(sides, 7, 3, complex(300 + 180 * at, 520), 2.7 * at) for at in range(5)]
    assert faces(Table(recogniser).show(*dice)) == [[(sides, 7)] * 5]


def test_a_damaged_frame_is_passed_over(recogniser):
    table = Table(recogniser)
    assert table.tracker.feed(b"no jpeg", table.now) == []
    assert faces(table.show(FIVE)) == [[(6, 5)]]


@pytest.mark.parametrize(("seed", "rough"), [(1, False), (0, True), (1, True)])
def test_a_short_evening_with_hands_nudges_and_changes_of_light(recogniser, seed, rough):
    referee = Referee(ThrowTracker(recogniser))
    Evening(referee, seed, rough).play(5)
    assert referee.tally.faults == []
    assert referee.tally.counts["throws"] == 5


@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        pytest.param(61, 7, id="snatched up and thrown, and not pushed"),
        pytest.param(111, 5, id="snatched off a cloth as dark as itself, and thrown to the same place"),
        pytest.param(110, 5, id="covered by a hand on a cloth of its own colour, and then nudged"),
        pytest.param(149, 3, id="covered by a hand of the table's colour"),
        pytest.param(116, 6, id="thrown on to a cloth of its own colour"),
    ],
)
def test_a_die_that_is_hard_to_follow_counts_once(recogniser, seed, throws):
    referee = Referee(ThrowTracker(recogniser))
    Evening(referee, seed).play(throws)
    assert referee.tally.faults == []
    assert referee.tally.counts["throws"] == throws
