"""Each common job, from pins and camera frames to state, pixels and LEDs, and how many presses it takes."""

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from stakelight.panel.icons import BOON, COMPLICATION, STACK, STAKES
from tests.panel.reading import assert_shows, ends, key, large_suit, lit, lit_keys, red
from tools.gallery.dice_scenes import throw


def vital(box):
    return [seat.levels(True) for seat in box.state.seats]


def test_unsafe_and_nobody_fails(cards):
    cards.lay("7S", "unsafe")
    assert (cards.presses, cards.state.stakes, cards.state.dealer_stack) == (0, 1, 0)
    assert large_suit(cards.pixels()) == "spades"
    assert_shows(cards.pixels(), "Setback", "Stakes +1")
    assert ends(cards.leds()) == (1, 0)


def test_two_fail(cards):
    cards.tap(1, 3)
    assert lit_keys(cards.pixels()) == [1, 3]
    first, third = red(cards.leds())
    assert third - first == 2
    cards.lay("9H", "unsafe")
    assert (cards.presses, vital(cards)) == (2, [2, 1, 2, 1])
    assert_shows(cards.pixels(), "Disaster", "+2 vital: Ana, Cy", "+1 vital: Bo, Di")
    assert lit_keys(cards.pixels()) == lit(cards.leds()) == []


@pytest.mark.parametrize(("list_key", "source"), [(2, "keys"), (4, "pick")])
def test_two_fail_with_no_camera_or_the_dealer_picks(keys, list_key, source):
    keys.tap(2, 4, "go", list_key)
    assert_shows(keys.pixels(), "Lost Progress", "Panic Sets In", "Disaster", "Danger Close")
    keys.tap(1)
    assert (keys.presses, keys.state.stakes, keys.state.result.card.source) == (5, 2, source)
    assert_shows(keys.pixels(), "Lost Progress", "Stakes +2")
    assert ends(keys.leds()) == (2, 0)


@pytest.mark.parametrize(
    ("how", "button", "chips"),
    [("tap", "plus", (4, 3)), ("tap", "minus", (2, 3)), ("hold", "plus", (3, 4)), ("hold", "minus", (3, 2))],
)
def test_a_chip(keys, how, button, chips):
    keys.execute(c.MoveChips(3, 3))
    getattr(keys, how)(button)
    assert (keys.presses, keys.state.stakes, keys.state.dealer_stack) == (1, *chips)
    assert_shows(keys.pixels(), f"{STAKES}{chips[0]}", f"{STACK}{chips[1]}")
    assert ends(keys.leds()) == chips


def test_undo_and_redo(keys):
    keys.execute(c.MoveChips(2))
    keys.tap("undo")
    assert (keys.presses, keys.state.stakes, lit(keys.leds())) == (1, 0, [])
    assert_shows(keys.pixels(), f"{STAKES}0")
    keys.hold("undo")
    assert (keys.presses, keys.state.stakes, lit(keys.leds())) == (2, 2, [0, 1])
    assert_shows(keys.pixels(), f"{STAKES}2")


def test_laid_the_card_and_forgot_who_failed(cards):
    cards.lay("4C", "unsafe")
    assert_shows(cards.pixels(), "Lost Opportunity", "No second try")
    cards.tap("undo", 2, "go")
    assert (cards.presses, cards.state.stakes, cards.state.result.failed) == (3, 1, ("Bo",))
    assert_shows(cards.pixels(), "Lost Progress", "Stakes +1")
    assert ends(cards.leds()) == (1, 0)


@pytest.mark.parametrize(("fix", "name", "suit"), [(1, "Lost Progress", "clubs"), ("minus", "Setback", "spades")])
def test_correct_the_suit_or_the_half(cards, fix, name, suit):
    cards.execute(c.ToggleFailed(0))
    cards.lay("7S", "unsafe")
    cards.tap("undo")
    cards.hold("go")
    cards.tap(fix, "go")
    assert (cards.presses, cards.state.stakes, cards.state.dealer_stack) == (4, 1, 0)
    assert large_suit(cards.pixels()) == suit
    assert_shows(cards.pixels(), name, "Stakes +1")
    assert ends(cards.leds()) == (1, 0)


def test_new_scene(keys):
    keys.execute(c.MoveChips(4, 2), c.PickEntry(1, "clubs"))
    keys.hold("go")
    keys.tap(1)
    assert (keys.presses, keys.state.stakes, keys.state.dealer_stack, keys.state.lost) == (2, 0, 2, ())
    assert ends(keys.leds()) == (0, 2)
    assert_shows(keys.pixels(), f"{STAKES}0", f"{STACK}2", "Tap who failed")


def assert_roll_is_shown(box):
    """For a Volatile roll of any faces, with the triggers worked out afresh."""
    roll = box.state.roll
    signs = [BOON * (die.face <= 2) + COMPLICATION * (die.face >= die.sides - 1) for die in roll.dice]
    net = signs.count(BOON) + roll.experience - signs.count(COMPLICATION)
    assert (roll.boons, roll.complications) == (max(net, 0), max(-net, 0))
    assert_shows(box.pixels(), *(f"{die.face}{sign}" for die, sign in zip(roll.dice, signs, strict=True)))
    assert len([number for number in lit(box.leds()) if number < 12]) == abs(net)


@pytest.mark.parametrize("how", ["tap", "hold"])
def test_roll_a_saved_pool(dice, how):
    dice.tap(3)
    getattr(dice, how)(1)
    roll = dice.state.roll
    assert (dice.presses, roll.who, roll.pool.name, roll.experience) == (2, "Cy", "Sword", how == "hold")
    assert_roll_is_shown(dice)


@pytest.mark.parametrize(("seats", "place", "seat"), [(4, 1, FOES), (7, 4, FOES), (8, 4, 7)])
def test_the_foes_and_seats_five_to_eight_take_one_more(dice, seats, place, seat):
    dice.execute(c.SetParty(tuple(DiceCharacter(f"P{n}", pools=(Pool("", (8, 6)),)) for n in range(seats))))
    dice.tap("go", place, 1)
    assert (dice.presses, dice.state.roll.seat) == (3, seat)
    assert_roll_is_shown(dice)


@pytest.mark.parametrize(
    ("presses", "pool"),
    [((3, 2, 2), (8, 6, 6)), (("plus", 1, "minus", 1, "plus", 3, "minus", 4), (12, 4, 100, 10))],
)
def test_build_and_roll_a_pool(dice, presses, pool):
    dice.tap(1, "plus", *presses, "go")
    assert dice.state.roll.pool.dice == pool
    assert dice.presses <= 2 * len(pool) + 3
    assert_roll_is_shown(dice)


@pytest.mark.parametrize(
    ("faces", "presses", "texts", "magnitude", "left"),
    [
        ((1, 1, 3), (1,), ("Magnitude 3, left leg", "1 boon left"), 3, 1),
        ((1, 1, 3), (2, "go", 2), ("Magnitude 2, head",), 2, 1),
        ((1, 1, 3), (3,), ("1 carried",), 2, 1),
        ((1, 1, 3), (4,), ("foes first",), 2, 1),
        ((7, 6, 3), (1,), ("Magnitude 1, torso", "1 complication"), 1, 1),
        ((7, 6, 3), (2, 3), ("Magnitude 2, left arm",), 2, 1),
        ((7, 6, 3), (3,), ("1 deflected",), 2, 1),
        ((7, 6, 3), (4,), ("foes first",), 2, 1),
        ((7, 6, 3), ("go",), ("Magnitude 2, torso", "1 complication"), 2, 1),
        ((1, 1, 3), ("go",), ("2 boons held",), 2, 0),
    ],
)
def test_spend_one_or_hold_the_rest(dice, faces, presses, texts, magnitude, left):
    dice.execute(c.Roll(0, 0, faces=faces))
    dice.tap(*presses)
    roll = dice.state.roll
    assert dice.presses <= (3 if roll.hit.located_by != "d8" else 1)
    assert (roll.hit.magnitude, roll.boons + roll.complications) == (magnitude, left)
    assert_shows(dice.pixels(), *texts)
    assert ends(dice.leds()) == (left, len(dice.state.seats[0].held))


def test_spend_a_held_boon_between_rolls(dice):
    dice.execute(c.Roll(1, 0, faces=(1, 1, 3)), c.FinishRoll())
    assert_shows(key(dice.pixels(), 2), f"Bo{BOON}")
    dice.hold(2)
    dice.tap(1)
    assert (dice.presses, dice.state.seats[1].held, dice.state.initiative) == (2, (1,), "foes")
    assert_shows(dice.pixels(), "foes first", "1 boon held")
    assert ends(dice.leds()) == (0, 1)


def test_spend_a_held_boon_during_another_seats_roll(dice):
    dice.execute(c.Roll(1, 0, faces=(1, 3, 3)), c.Roll(0, 0, faces=(8, 3, 3)))
    dice.hold("go")
    dice.tap(2, 1)
    assert (dice.presses, dice.state.seats[1].held, dice.state.initiative) == (3, (), "foes")
    assert_shows(dice.pixels(), "foes first", "1 complication")
    assert ends(dice.leds()) == (1, 0)


def test_spend_a_held_boon_on_a_location(dice):
    dice.execute(c.Roll(1, 0, faces=(1, 3, 3)), c.NextRound(), c.Roll(1, 0, faces=(3, 3, 3)))
    assert_shows(dice.pixels(), "1 boon held!")
    dice.hold(2)
    dice.tap(2, "go", 2)
    assert (dice.presses, dice.state.seats[1].held, dice.state.roll.hit.location) == (4, (), "head")
    assert_shows(dice.pixels(), "Magnitude 2, head")
    assert ends(dice.leds()) == (0, 0)


def test_key_in_physical_dice(dice):
    dice.tap(4, "minus", 2, 3, 4, 1, 2, 3, 2, 4)
    assert [die.face for die in dice.state.roll.dice] == [12, 2, 10, 4]
    assert dice.presses == 10 <= 2 * 4 + 4
    assert_roll_is_shown(dice)


def test_next_round(dice):
    dice.execute(c.Roll(0, 0, faces=(1, 1, 3)))
    dice.hold("plus")
    assert (dice.presses, dice.state.round, dice.state.seats[0].held) == (1, 2, (1, 1))
    assert ends(dice.leds()) == (0, 2)
    assert_shows(dice.pixels(), "Round 2", f"Held: Ana {BOON}2", "Use now or lose: Ana")
    dice.hold("plus")
    assert (dice.state.seats[0].held, ends(dice.leds())) == ((), (0, 0))


def test_a_roll_of_real_dice_is_one_press_and_two_for_each_die_in_doubt(dice):
    dice.tap(3)
    dice.sight(throw("d6:1 d8:5 d6:2"))
    assert (dice.presses, dice.state.roll.who, dice.state.roll.pool.name) == (1, "Cy", "Sword")
    assert_roll_is_shown(dice)
    dice.execute(c.FinishRoll())
    dice.tap(4)
    dice.sight(throw("d12?9,6 d12/3 d10:5 d4:1", 4))
    dice.tap("go", 3, "plus", 1)
    assert (dice.presses - 1, [die.face for die in dice.state.roll.dice]) == (1 + 2 * 2, [11, 5, 5, 1])
    assert_roll_is_shown(dice)


def test_a_roll_counted_by_its_player(dice):
    dice.execute(c.SetRealDice(1, True))
    dice.restart().tap(2, 1, "plus", 2)
    assert (dice.presses, dice.state.roll.boons, dice.state.roll.hit.magnitude) == (4, 2, 2)
    assert_shows(dice.pixels(), f"Counted: 2{BOON}", "2 boons")
    assert ends(dice.leds()) == (2, 0)
