"""Odds against two independent calculations, and the fairness test against simulated dice."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from icepool import Die, d, highest

from stakelight.base.words import RuleError
from stakelight.games.open.fairness import ENOUGH, FALSE_ALARM, verdict
from stakelight.games.open.rolls.notation import parse
from stakelight.games.open.rolls.odds import odds
from stakelight.games.open.rolls.rolling import Rolling


def brute_force(formula, rarest):
    """Throws every sequence of faces. Gives each total's chance, and the chance of the sequences given up as rare."""
    chances, left_out, open_ends = Counter(), Fraction(0), [((), Fraction(1))]
    while open_ends:
        faces, chance = open_ends.pop()
        rolling = Rolling(formula, faces)
        if not rolling.wanted:
            chances[rolling.outcome().total] += chance
        elif chance < rarest:
            left_out += chance
        else:
            sides = rolling.wanted[0]
            open_ends += [((*faces, (sides, face)), chance / sides) for face in range(1, sides + 1)]
    return chances, left_out


@pytest.mark.parametrize(
    "notation",
    [
        *("2d20kh1+5", "4d4dl1", "4d4dh2", "3d6kl2", "3d6kh3", "4d4>=3f1", "4d4kh2>=3", "3dF", "3dFkh2", "2d4ro<3"),
        *("3d3ro1kh2", "d6*d4-d3", "(2d6-9)/2", "{d4,d6,2d2}kh2", "{d4,d6,3}dl1", "{d4,d6}kl1", "-d4"),
    ],
)
def test_every_sequence_of_faces_gives_the_same_odds(notation):
    assert brute_force(parse(notation), 0) == (odds(parse(notation)).chances, 0)


@pytest.mark.parametrize(
    "notation",
    ["2d4!", "2d4!kh2", "2d4!dl1", "2d4!!kl1", "2d4>=3!", "2d4!!4>=6", "2d4r1", "d4ro1!", "d5r1!", "2d4!4kh1>=3"],
)
def test_rolls_with_no_end_agree_to_within_the_sequences_left_out(notation):
    chances, left_out = brute_force(parse(notation), Fraction(1, 20_000))
    found = odds(parse(notation)).chances
    assert left_out < 0.005
    assert all(-1e-8 <= found.get(total, 0) - chances[total] <= left_out for total in {*found, *chances})


@pytest.mark.parametrize(
    ("notation", "die"),
    [
        ("4d6dl1", lambda: d(6).highest(4, 3)),
        ("20d6+3", lambda: 20 @ d(6) + 3),
        ("12d10kl5", lambda: d(10).lowest(12, 5)),
        ("30d10>=8", lambda: 30 @ d(10).map(lambda face: int(face >= 8))),
        ("4dF", lambda: 4 @ Die([-1, 0, 1])),
        ("2d6ro<3", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
        ("3d6!", lambda: 3 @ d(6).explode(depth=11)),
        ("5d10!!kh3", lambda: d(10).explode(depth=9).highest(5, 3)),
        ("{d8!,d6!}kh1", lambda: highest(d(8).explode(depth=9), d(6).explode(depth=11))),
    ],
)
def test_icepool_gives_the_same_odds(notation, die):
    theirs = die()
    expected = {total: Fraction(ways, theirs.denominator()) for total, ways in theirs.items()}
    found = odds(parse(notation))
    assert (found.chances, found.mean, found.exact) == (expected, theirs.mean(), "!" not in notation)


def test_the_chance_to_beat_a_number():
    assert odds(parse("2d20kh1+5 vs 15")).success == 1 - Fraction(9, 20) ** 2


@pytest.mark.parametrize("notation", ["100d1000", "100d100kh50", "d1000!>1", "d1000*d1000*d1000", "50d20!dl9"])
def test_odds_that_would_take_long_are_refused(notation):
    with pytest.raises(RuleError, match="too many outcomes"):
        odds(parse(notation))


def test_few_throws_are_said_to_be_few_unless_they_are_absurd():
    assert verdict([3, 0, 0, 1, 0, 0]) == verdict([0] * 6) == "too few"
    assert (verdict([5] * 6), verdict([75] * 6), verdict([0] * 19 + [8])) == ("so far", "fair", "uneven")


def test_a_table_of_fair_dice_is_seldom_accused_however_often_it_looks():
    source, accused = Random(1), 0
    for _ in range(100):
        dice = [[0] * sides for sides in (6, 6, 20, 20)]
        verdicts = set()
        for _ in range(60):
            for counts in dice:
                for face in source.choices(range(len(counts)), k=5):
                    counts[face] += 1
                verdicts.add(verdict(counts, len(dice)))
        accused += "uneven" in verdicts
    assert accused <= 100 * FALSE_ALARM


@pytest.mark.parametrize("sides", [4, 6, 10, 20])
def test_a_face_that_comes_twice_too_often_is_caught_before_the_die_is_called_fair(sides):
    source, weights = Random(sides), [2 * (sides - 1) / (sides - 2)] + [1] * (sides - 1)
    throws = (Counter(source.choices(range(sides), weights, k=ENOUGH * sides)) for _ in range(200))
    verdicts = [verdict([counts[face] for face in range(sides)], watched=12) for counts in throws]
    assert verdicts.count("uneven") >= 180
