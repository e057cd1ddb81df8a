"""Throws as the camera reports them, and everything that the box asks about one."""

from copy import copy
from dataclasses import replace

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.rules import DiceRules
from stakelight.games.dice.state import FOES, Pool
from stakelight.panel import api
from tests.panel.reading import assert_shows, lit_keys, watching_for_clipping
from tools.gallery.dice_scenes import desk, throw
from tools.house import HouseRules

TAPS = ("1", "2", "3", "4", "minus", "plus", "go")
EVEN, OWING = "d8:5 d6:3 d6:4", "d8:8 d6:3 d6:4"


def thrown(text, keys="1", *commands):
    return desk(*commands).press(keys).see(throw(text))


def rolled(box):
    roll = box.table.playing.roll
    return roll and (roll.who, roll.pool.name, *(die.face for die in roll.dice))


def asked(box):
    question = api.open_question(box.panel, box.table.state, box.status, box.now)
    return question and question.title


def commands_within(box, presses, first=TAPS):
    """Every command that so many taps can give, with the fewest that do."""
    found, panels = {}, [box.panel]
    for count in range(1, presses + 1):
        steps = [
            api.press(panel, box.table.state, box.status, key.lstrip("*"), key[0] == "*", box.now)
            for panel in panels
            for key in (first if count == 1 else TAPS)
        ]
        found = {step.command: count for step in steps if step.command} | found
        panels = [step.panel for step in steps if not step.command]
    return found


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("d6:3 d8:5 d6:4", ("Sword", 5, 3, 4)),
        ("d4:3 d12:7", ("d12+d4", 7, 3)),
        ("d6:3 d20:9 d8:4", ("d8+d20+d6", 4, 9, 3)),
        ("d10:10 d100:0", ("d100", 100)),
        ("d10:4 d8:3 d10:4 d100:70", ("d8+d100+d10", 3, 74, 4)),
        ("d8:5 d8:6", ("2d8", 5, 6)),  # both are the torso
    ],
)
def test_a_seat_and_a_throw_make_a_roll(text, roll):
    box = thrown(text, "2")
    assert (rolled(box), asked(box)) == (("Bo", *roll), None)
    assert [seat.real_dice for seat in box.table.playing.seats] == [False, True, False, False]
    assert box.press("undo").table.state == desk().table.state


def test_what_was_chosen_before_the_throw_holds():
    roll = thrown(EVEN, "1 minus go *1").table.playing.roll
    assert (roll.texture, roll.experience, roll.magnitude) == ("rampant", True, 2)
    built = thrown("d4:3 d6:3", "1 plus 1 2 minus 3 3").table.playing.roll
    assert (built.pool.name, built.magnitude) == ("d4+d6", 3)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20, 100])
@pytest.mark.parametrize("guessed", [False, True])
def test_a_die_in_doubt_takes_two_presses_at_most_and_its_best_guess_one(sides, guessed):
    best, partner = (30, " d10:1") if sides == 100 else (3, "")
    box = thrown(f"d{sides}{f'?{best}' if guessed else '#'}{partner}")
    presses = {command.faces[0]: count for command, count in commands_within(box, 2).items()}
    assert sorted(presses) == list(range(1, sides + 1, 10 if partner else 1))
    if guessed:
        assert rolled(box.press("1"))[2] == best + bool(partner)


@pytest.mark.parametrize(
    "text",
    [
        "d20:7",
        "d8:5 d12:7 d20:20 d4:3",
        "d100:40 d10:2 d6:3",
        "d8:5 d6:3 d6:3 d10:4 d20:9",
        "d20:7 " * 8,
        "d12:6 " * 12,
    ],
)
def test_any_face_can_be_corrected_in_three_presses(text):
    box = thrown(text)
    old = [die.face for die in box.table.playing.roll.dice]
    found = commands_within(box, 3, ("*1", "*2", "*3", "*4"))
    reached = {command.faces for command in found if isinstance(command, c.CorrectRoll)}
    for index, die in enumerate(box.table.playing.roll.dice):
        others = [*range(40, 50), *range(2, 100, 10)] if die.sides == 100 else range(1, die.sides + 1)
        assert {(*old[:index], face, *old[index + 1 :]) for face in others if face != die.face} <= reached


def test_a_correction_works_the_boons_out_again_and_says_what_it_took_back():
    box = thrown("d8:5 d6:1 d6:3").press("1 *2 plus 2")
    assert (rolled(box), box.table.playing.roll.complications) == (("Ana", "Sword", 5, 6, 3), 1)
    assert_shows(box.screen(), "Corrected: 1 spend undone", "Magnitude 2, torso")


@pytest.mark.parametrize(
    ("text", "keys", "roll"),
    [
        ("d10:5 d6:3 d6:4", "*1 *plus 3 plus 1", ("Ana", "Sword", 5, 3, 4)),  # the wrong kind
        (f"{EVEN} d4:3", "*4 *minus", ("Ana", "Sword", 5, 3, 4)),  # a die too many
        ("d8:5 d6:3", "*go minus 2 4 2 4", ("Ana", "Sword", 5, 3, 4)),  # one that was not seen
        (EVEN, "*go minus 2 4 3 go", ("Cy", "Sword", 5, 3, 4)),  # the wrong seat
        ("d8:5 d8:3", "1 *go minus 2 4 2", ("Ana", "2d8", 3, 5)),  # the wrong base
        (EVEN, "*1 plus undo undo", ("Ana", "Sword", 5, 3, 4)),  # nothing after all
    ],
)
def test_other_slips_can_be_mended(text, keys, roll):
    box = thrown(text).press(keys)
    assert (rolled(box), asked(box)) == (roll, None)


@pytest.mark.parametrize(
    ("text", "before", "title", "keys", "roll"),
    [
        ("d8:5 d8:3 d6:3", "1", "Which d8 is the base?", "2", ("2d8+d6", 3, 5, 3)),
        ("d10:2 d100:40 d10:7", "1", "The d100 is…", "2", ("d100+d10", 47, 2)),
        ("d100:40", "1", "A d% needs a d10", "2 3", ("d100", 43)),
        ("d8:5 d6:3", "1 minus 1", "That is not d8+2d6", "1", ("d8+d6", 5, 3)),
        ("d8:5 d6:3", "1 minus 1", "That is not d8+2d6", "2 4", ("Sword", 5, 3, 4)),
        ("d8:5 d10:3", "1 minus 1", "That is not d8+2d6", "1", ("Bow", 5, 3)),
        ("d8:5 d4:3 d6:4", "1 minus 1", "That is not d8+2d6", "3 2 3", ("Sword", 5, 3, 4)),
        ("d8:5 d12#  d6:4", "1 minus 1", "The d6 is hidden", "plus 1", ("Sword", 5, 5, 4)),
        ("d8?5 d6/3 d6:4", "1", "The d8 is hard to read", "2 undo 1 1", ("Sword", 5, 3, 4)),
    ],
)
def test_questions(text, before, title, keys, roll):
    box = thrown(text, before)
    assert (rolled(box), asked(box)) == (None, title)
    assert rolled(box.press(keys)) == ("Ana", *roll)


def test_two_pools_of_the_same_dice_are_asked_about_only_if_they_play_differently():
    assert rolled(thrown(EVEN, "1", c.SavePool(0, Pool("Twin", (6, 6, 8), 2))))[1] == "Sword"
    assert rolled(thrown(EVEN, "1", c.SavePool(0, Pool("Knife", (6, 6, 8)))).press("2")) == ("Ana", "Knife", 3, 4, 5)


def test_a_die_that_the_house_rules_lack_is_asked_about_and_not_lost():
    box = thrown("d6:3 d20:9", "1", c.ProposeRules(HouseRules(dice=DiceRules(sizes=(6, 8)))), c.AcceptRules())
    assert_shows(box.screen(), "There is no d20 in this game.")
    assert rolled(box.press("3 2 *minus")) == ("Ana", "d6", 3)


@pytest.mark.parametrize(
    ("text", "before", "again"),
    [
        ("d8:5 d6/1 d6:4", "1", throw("d6:3", 4, replaces=2)),
        ("d8:5 d6/1 d6:4", "1", throw("d6:3", 4)),
        ("d8:5 d6:6 d6:4", "1", throw("d6:3", 4, replaces=2)),
        ("d8:5 d6:3", "1 minus 1", throw("d6:4", 3)),
        ("d8:5 d6:3", "1", throw("d6:4", 3, straggling=True)),
    ],
)
def test_a_die_thrown_again_or_late_joins_its_roll_with_no_press(text, before, again):
    box = thrown(text, before).see(again)
    assert (rolled(box), asked(box), box.table.playing.roll.number) == (("Ana", "Sword", 5, 3, 4), None, 1)


def test_a_die_can_be_thrown_again_twice_and_so_can_half_a_d100():
    box = thrown("d10:2 d100:40").see(throw("d10:7", 3, replaces=1)).see(throw("d10:10", 4, replaces=3))
    assert rolled(box) == ("Ana", "d100", 40)


@pytest.mark.parametrize(("text", "keys"), [("d20:9", ""), ("d20:9 d6:1", "1")])
def test_a_rethrow_that_could_be_the_next_roll_is_asked_about(text, keys):
    def again():
        return thrown(text).press(keys).see(throw("d20:12", 5, replaces=1))

    assert (asked(again()), rolled(again())[2]) == ("A rethrow?", 9)
    assert (rolled(again().press("1"))[2], again().press("1").table.playing.roll.number) == (12, 1)
    assert rolled(again().press("2 3 go")) == ("Cy", "d20", 12)


def test_once_a_seat_is_tapped_the_same_die_is_a_new_roll():
    assert rolled(thrown(EVEN).press("2").see(throw("d6:3", 4, replaces=2))) == ("Bo", "d6", 3)


@pytest.mark.parametrize(("keys", "who"), [("go", "Bo"), ("3 go", "Cy"), ("plus 1 go", "Foes"), ("*minus go", "Foes")])
def test_a_throw_with_no_seat_is_offered_to_the_last_and_not_applied(keys, who):
    box = thrown(EVEN, "2").see(throw("d8:4 d10:5", 4))
    assert (rolled(box)[1], asked(box), lit_keys(box.screen())) == ("Sword", "Whose throw?", [2])
    assert rolled(box.press(keys))[::2] == (who, 4)


@pytest.mark.parametrize("keys", ["minus", "undo", "go", "1 1"])
def test_idle_dice_leave_no_trace(keys):
    assert thrown(EVEN, "").press(keys).table.revision == desk().table.revision


def test_idle_dice_do_not_become_the_roll_of_the_next_seat_that_is_tapped():
    box = thrown("d20:20", "").press("3").see(throw(EVEN, 2))
    assert (rolled(box), box.table.playing.roll.number) == (("Cy", "Sword", 5, 3, 4), 1)


def test_a_cocked_die_on_offer_can_be_thrown_again_after_its_seat_is_tapped():
    box = thrown("d8:5 d6/1 d6:4", "").press("3").see(throw("d6:3", 4, replaces=2))
    assert rolled(box.press("go")) == ("Cy", "Sword", 5, 3, 4)


def test_throws_wait_in_turn_while_complications_are_unsettled_through_the_menu_sleep_and_undo():
    box = thrown(OWING).see(throw("d8:4 d10/5", 4)).see(throw("d12:6 d4:3", 6, straggling=True))
    assert_shows(box.wait().screen(), "2 throws waiting", "Glance")
    assert box.lights() != thrown(OWING).lights()
    box.see(throw("d10:6", 8, replaces=5)).press("*go *go").wait(1000).press("go 1 undo")
    assert (asked(box), box.table.playing.roll.complications) == (None, 1)
    assert rolled(box.press("go 2 go")) == ("Bo", "Bow", 4, 6)
    assert_shows(box.screen(), "Magnitude 1")
    assert rolled(box.press("go 3 go")) == ("Cy", "d12+d4", 6, 3)
    assert len(box.press("undo").table.playing.waiting_throws) == 1


def test_a_throw_for_the_foes_waits_too_and_can_be_dropped():
    box = thrown(OWING).press("*minus").see(throw("d6:3", 4)).press("go")
    assert asked(box) == "Whose throw?"
    assert box.press("minus").table.playing.waiting_throws == ()


def test_anothers_throw_does_not_take_the_place_of_one_in_question():
    box = thrown("d8:5 d6/3 d6:4").see(throw("d12:6 d4:3", 4))
    assert rolled(box.press("1")) == ("Ana", "Sword", 5, 3, 4)
    assert rolled(box.press("go 2 go")) == ("Bo", "d12+d4", 6, 3)


def test_a_paused_camera_counts_nothing():
    box = desk().press("*go minus 1")
    assert box.table.state.settings.camera_paused
    assert_shows(box.press("1").screen(), "Hold a pool: with experience")
    assert (rolled(box.see(throw(EVEN))), asked(box.press("undo").see(throw(EVEN)))) == (None, None)
    assert rolled(box.press("*go minus 1 1").see(throw(EVEN)))


def test_a_seat_remembers_real_dice_and_the_others_still_roll_in_two_presses():
    box = desk().press("1 minus undo 1 1")
    box.status = replace(box.status, has_camera=False)
    assert rolled(box) is None
    assert_shows(box.screen(), "Face of the d8?")
    assert not box.press("*undo 2 1").table.playing.roll.keyed


def test_any_count_up_to_four_either_way_takes_four_presses():
    real = desk(c.SetRealDice(0, True)).press("1")
    found = commands_within(copy(real), 3, ("1",))
    assert {command.net for command in found if command.pool == 0} >= set(range(-4, 5))
    assert real.press("1 minus minus 2").table.playing.roll.complications == 6
    assert desk().press("*minus go 2").table.playing.roll.boons == 2  # with no pools


def test_foes_are_added_and_removed_on_the_box_and_each_kind_rolls_for_itself():
    box = desk().press("*go minus 3 2 1 *go *minus 2").see(throw("d12:1"))
    assert (rolled(box), box.table.playing.roll.seat) == (("Boss", "d12", 1), FOES + 1)
    assert box.press("go go *2 1").table.playing.initiative == "foes"
    assert box.press("*go minus 3 1 4").table.playing.foes.name == "Boss"


def test_a_removed_foes_screens_close():
    box = desk(c.AddFoe()).press("*minus 2").send(c.RemoveFoe(FOES))
    assert_shows(box.wait().screen(), "Tap who rolls")


@pytest.mark.parametrize("keys", ["1", "1 minus 1", ""])
def test_twelve_dice_in_doubt_fit_the_screen(keys):
    box = thrown("d100?90 d10:10 " + "d20:20 " * 10, keys)
    for key in ("go", "1", "3", "1"):
        with watching_for_clipping() as cut:
            box.press(key).screen()
        assert cut == []
