"""Dice notation: its totals, its refusals, and `stakelight total`."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stakelight.base.words import RuleError
from stakelight.games.open.rolls.notation import NotationError, parse
from stakelight.games.open.rolls.rolling import Rolling, faces_text, with_faces


def outcome(notation, faces):
    return with_faces(parse(notation), faces).outcome()


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("d20+5", [12], 17),
        (" 1D20 − 2 ", [1], -1),
        ("d20+-1", [5], 4),
        ("２ｄ６", [3, 4], 7),
        ("2 d6 [fire] + 1", [3, 4], 8),
        ("2d20kh1+5", [7, 18], 23),
        ("2 D 20 KH 1 + 5", [7, 18], 23),
        ("4 d F - d %", [1, 2, 3, 6, 9], -10),
        ("2d20k1", [7, 18], 18),
        ("2d20kl", [7, 18], 7),
        ("4d6k3", [1, 4, 4, 6], 14),
        ("4d6dl1", [3, 1, 5, 1], 9),
        ("4d6d1", [3, 1, 5, 2], 10),
        ("4d6dh2", [3, 1, 5, 2], 3),
        ("6d10>=8", [8, 7, 10, 1, 0, 3], 3),
        ("3d10>8", [8, 9, 10], 2),
        ("3d6=6", [6, 5, 6], 2),
        ("3d6cs<=2", [1, 2, 3], 2),
        ("4d10>=8f1", [1, 1, 9, 5], -1),
        ("2d6>=5+2d8>=5", [5, 4, 8, 5], 3),
        ("1+3d6>=5", [5, 6, 1], 3),
        ("d20>=15", [17], 1),
        ("3d6!", [6, 2, 6, 6, 1, 3], 24),
        ("2d6!+d4", [6, 3, 2, 5], 16),
        ("d6!-d8!", [6, 8, 6, 3, 2], 3),
        ("2d6!>=5", [5, 1, 2], 8),
        ("3d10>=8!", [10, 3, 8, 9], 3),
        ("3d10!10>=8", [10, 3, 8, 2], 2),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("2d6!!>=6>=8", [6, 6, 1, 2], 1),
        ("2d6r1", [1, 4, 1, 3], 7),
        ("2d6ro<3", [1, 4, 2], 6),
        ("d6r1!", [1, 6, 1, 2], 8),
        ("2d6r<=2+d8", [2, 3, 8, 5], 16),
        ("4dF", [1, 2, 3, 6], -1),
        ("4df+2", [5, 6, 4, 5], 5),
        ("d100", [100], 100),
        ("d%", [0], 100),
        ("{d8!,d6!}kh1+1", [5, 6, 2], 9),
        ("(2d6+1)*2", [1, 2], 8),
        ("2d6+1*2", [1, 2], 5),
        ("8d6/2", [1] * 7 + [2], 4),
        ("10-d4-1", [3], 6),
    ],
)
def test_totals(notation, faces, total):
    found = outcome(notation, faces)
    assert (found.total, found.success) == (total, None)


@pytest.mark.parametrize(
    ("notation", "faces", "total", "success"),
    [
        ("d20+5>=15", [10], 15, True),
        ("d20+5 vs 15", [9], 14, False),
        ("d20 DC 15", [15], 15, True),
        ("5+d20>15", [10], 15, False),
        ("d20+5+d4>=4", [1, 1], 7, True),
        ("(3d6)<=10", [3, 3, 4], 10, True),
        ("4dF>=1 vs 2", [6, 6, 1, 1], 2, True),
        ("(4dF)>=-1", [1, 1, 3, 3], -2, False),
    ],
)
def test_a_number_to_beat(notation, faces, total, success):
    found = outcome(notation, faces)
    assert (found.total, found.success) == (total, success)


def test_each_face_says_what_became_of_it():
    assert faces_text(outcome("2d20kh1+d6!r1+2dF", [7, 18, 1, 2, 5, 6, 3]).dice) == "(7), 18, (1), -, +, 6!, 3"
    assert faces_text(outcome("{d8,2d4}kh1", [5, 3, 3]).dice) == "(5), 3, 3"
    assert [die.hit for die in outcome("3d10>=8f1", [1, 5, 9]).dice] == [-1, 0, 1]


def test_real_dice_may_come_in_any_order_and_several_throws():
    rolling = Rolling(parse("d8+3d6!"), [(6, 6), (6, 2)])
    assert rolling.wanted == [8, 6, 6]
    for sides, face in [(6, 1), (6, 4), (8, 8)]:
        rolling.take(sides, face)
    assert (rolling.wanted, rolling.outcome().total) == ([], 21)
    with pytest.raises(RuleError, match="wants no d6"):
        rolling.take(6, 1)


@pytest.mark.parametrize(
    ("notation", "pointed", "reason"),
    [
        ("d20+", "d20+»", "dice such as 2d6 or a number"),
        ("d20+5x", "d20+5»x", "the end"),
        ("2d", "2»d", "expected"),
        ("(d6+1", "(d6+1»", ")"),
        ("5d6 d4", "5d6 »d4", "one of + - * /"),
        ("d6>=", "d6>=»", "a number"),
        ("d6\x1b", "d6»?", "expected"),
        ("d20+0d6", "d20+»0d6", "1 to 100 dice"),
        ("60d6+41d6", "60d6+»41d6", "1 to 100 dice"),
        ("9" * 150 + "d6", "»999", "1 to 100 dice"),
        ("d1!", "»d1", "2 to 1000 sides"),
        ("2d20kh3", "2d20»kh3", "can't keep 3 of 2"),
        ("2d6dl2", "2d6»dl2", "can't drop 2"),
        ("4d6kh3kl1", "4d6kh3»kl1", "already"),
        ("d6!>=1", "d6»!", "every face"),
        ("d6r<7", "d6»r", "every face"),
        ("d6r<6!", "d6r<6»!", "every face"),
        ("2d6>=7", "2d6»>=7", "(2d6)>=7"),
        ("3d6f1", "3d6»f1", "successes"),
        ("d6/0", "d6/»0", "divide"),
        ("6/d6", "6/»d6", "divide"),
        ("3+4", "»3+4", "no dice"),
        ("3", "»3", "no dice"),
        ("Nd6", "»Nd6", "as many dice as are thrown"),
        ("d6*999999999*999999999", "»d6", "smaller numbers"),
        ("(" * 9 + "d6" + ")" * 9, "((((((((»(", "8 deep"),
    ],
)
def test_a_mistake_is_pointed_at(notation, pointed, reason):
    with pytest.raises(NotationError) as refusal:
        parse(notation)
    assert str(refusal.value).startswith(pointed) and reason in str(refusal.value)
    assert f"character {pointed.index('»') + 1}:" in str(refusal.value)


def test_limits_on_length_and_on_dice_that_go_on_and_on():
    with pytest.raises(RuleError, match="at most 200"):
        parse("d6+" * 100_000 + "1")
    assert outcome("d6" + "+1" * 99, [1]).total == 100
    with pytest.raises(RuleError, match="more than 500 dice"):
        Rolling(parse("100d1000!>1")).finish(Random(0))


PIECES = [*"0123456789+-*/(){},!<>= ", "d6", "2d20", "d", "dF", "d%", "kh", "dl", "r", "ro", "f", "cs", "vs", "N", "["]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), st.sampled_from(["", "3d6", "d8+"]), st.integers())
def test_any_text_is_refused_or_rolls_and_its_faces_give_the_same_again(text, start, seed):
    try:
        rolling = Rolling(formula := parse(start + text))
        rolling.finish(Random(seed))
    except RuleError:
        return
    rolled = rolling.outcome()
    assert with_faces(formula, [die.face for die in rolled.dice]).outcome() == rolled


def test_the_command(cli):
    assert json.loads(cli("total", "2d20kh1+5", "--faces", "7,18", "--json").out)["total"] == 23
    assert cli("total", "d20", "+", "5", "vs", "15", "--faces", "12").out == "12 = 17, success (needs 15 or more)\n"
    assert cli("total", "2d10>=8", "--faces", "9 2").out == "9, 2 = 1 success\n"
    assert json.loads(cli("total", "-1+d20", "--faces", "7", "--json").out)["total"] == 6
    first, second = (json.loads(cli("total", "100d100", "--json").out) for _ in range(2))
    assert first != second and first["total"] == sum(die["face"] for die in first["dice"])
    found = json.loads(cli("total", "(2d6)>=11", "--odds", "--json").out)
    assert (found["totals"]["7"], found["success"], found["mean"], found["exact"]) == ("1/6", "1/12", "7", True)
    assert "Mean 7.00. 8.33% to get 11 or more." in cli("total", "(2d6)>=11", "--odds").out


@pytest.mark.parametrize("faces", ["6,1", "6,1,2,3", "7,1", "1,x", "1,-1", ""])
def test_the_command_refuses_faces_that_do_not_fit(cli, faces):
    refused = cli("total", "2d6!", "--faces", faces, "--json")
    assert (refused.code, refused.out, refused.err.count("\n")) == (2, "", 1)
