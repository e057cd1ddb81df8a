"""Throws as the camera reports them, and everything that the box asks about one."""

from copy import copy
from dataclasses import replace

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.rules import DiceRules
from stakelight.games.dice.state import FOES, Pool
from stakelight.panel import api
from stakelight.panel.icons import BOON
from tests.panel.reading import assert_shows, lit_keys, watching_for_clipping
from tools.gallery.desk import POOLS
from tools.gallery.dice_scenes import desk, throw
from tools.house import HouseRules

TAPS = ("1", "2", "3", "4", "minus", "plus", "go")
EVEN, OWING = "d8:5 d6:3 d6:4", "d8:8 d6:3 d6:4"


def thrown(text, keys="1", *commands):
    return desk(*commands).press(keys).see(throw(text))


def loose(text, keys="1", *commands):
    """At a table where Ana and Bo have saved no pools, so that any dice are theirs to throw."""
    return thrown(text, keys, *(c.DeletePool(seat, 0) for seat in (0, 1) for _ in POOLS), *commands)


def waiting(box):
    return [[die.face for die in dice] for dice in box.table.playing.waiting_throws]


def on_the_phone(box):
    return api.open_question(box.panel, box.table.state, box.status, box.now)


def answer(box, words):
    question = on_the_phone(box)
    box.now += 1
    index = question.answers.index(words)
    return box._take(api.answer(box.panel, box.table.state, box.status, question.id, index, box.now))


def restarted(box):
    box.panel = api.start(box.now)
    return box


def rolled(box):
    roll = box.table.playing.roll
    return roll and (roll.who, roll.pool.name, *(die.face for die in roll.dice))


def asked(box):
    question = on_the_phone(box)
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
    box = (thrown if roll[0] in ("Sword", "d12+d4") else loose)(text, "2")
    before = box.table.entry(box.table.revision - 1)
    assert (rolled(box), asked(box)) == (("Bo", *roll), None)
    assert [seat.real_dice for seat in box.table.playing.seats] == [False, True, False, False]
    assert (before.kind != "set_waiting_throws", rolled(box.press("undo")), waiting(box)) == (True, None, [])


def test_what_was_chosen_before_the_throw_holds():
    roll = thrown(EVEN, "1 minus go *1").table.playing.roll
    assert (roll.texture, roll.experience, roll.magnitude) == ("rampant", True, 2)
    built = thrown("d4:3 d6:3", "1 plus 1 2 minus 3 3").table.playing.roll
    assert (built.pool.name, built.magnitude) == ("d4+d6", 3)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20, 100])
@pytest.mark.parametrize("guessed", [False, True])
def test_a_die_in_doubt_takes_two_presses_at_most_and_its_best_guess_one(sides, guessed):
    best, partner = (30, " d10:1") if sides == 100 else (3, "")
    box = loose(f"d{sides}{f'?{best}' if guessed else '#'}{partner}")
    presses = {command.faces[0]: count for command, count in commands_within(box, 2).items() if type(command) is c.Roll}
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
    box = loose(text)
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
        ("d10:5 d6:3 d6:4", "1 *1 *plus 3 plus 1", ("Ana", "Sword", 5, 3, 4)),  # the wrong kind
        (f"{EVEN} d4:3", "1 *4 *minus", ("Ana", "Sword", 5, 3, 4)),  # a die too many
        ("d8:5 d6:3", "1 *go minus 2 4 2 4", ("Ana", "Sword", 5, 3, 4)),  # one that was not seen
        (EVEN, "*go minus 2 4 3 go", ("Cy", "Sword", 5, 3, 4)),  # the wrong seat
        ("d8:5 d8:3", "1 1 *go minus 2 4 2", ("Ana", "2d8", 3, 5)),  # the wrong base
        (EVEN, "*1 plus undo undo", ("Ana", "Sword", 5, 3, 4)),  # nothing after all
    ],
)
def test_other_slips_can_be_mended(text, keys, roll):
    box = thrown(text).press(keys)
    assert (rolled(box), asked(box)) == (roll, None)


@pytest.mark.parametrize(
    ("text", "before", "title", "keys", "roll"),
    [
        ("d8:5 d8:3 d6:3", "*minus", "Which d8 is the base?", "2", ("2d8+d6", 3, 5, 3)),
        ("d10:2 d100:40 d10:7", "*minus", "The d100 is…", "2", ("d100+d10", 47, 2)),
        ("d100:40", "*minus", "A d% needs a d10", "2 3", ("d100", 43)),
        ("d8:5 d6:3", "1", "One short of d8+2d6", "1", ("d8+d6", 5, 3)),
        ("d8:5 d6:3", "1", "One short of d8+2d6", "2 4", ("Sword", 5, 3, 4)),
        ("d20:5 d6:3", "1", "No saved pool fits", "1", ("d20+d6", 5, 3)),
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
    assert rolled(restarted(box).press(keys)) == ("Foes" if before == "*minus" else "Ana", *roll)
    assert waiting(box) == []


def test_two_pools_of_the_same_dice_are_asked_about_only_if_they_play_differently():
    assert rolled(thrown(EVEN, "1", c.SavePool(0, Pool("Twin", (6, 6, 8), 2))))[1] == "Sword"
    assert rolled(thrown(EVEN, "1", c.SavePool(0, Pool("Knife", (6, 6, 8)))).press("2")) == ("Ana", "Knife", 3, 4, 5)


def test_a_die_that_the_house_rules_lack_is_asked_about_and_not_lost():
    box = loose("d6:3 d20:9", "1", c.ProposeRules(HouseRules(dice=DiceRules(sizes=(6, 8)))), c.AcceptRules())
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
    box = loose("d10:2 d100:40").see(throw("d10:7", 3, replaces=1)).see(throw("d10:10", 4, replaces=3))
    assert rolled(box) == ("Ana", "d100", 40)


@pytest.mark.parametrize(("text", "keys"), [("d20:9", ""), ("d20:9 d6:1", "1")])
def test_a_rethrow_that_could_be_the_next_roll_is_asked_about(text, keys):
    def again():
        return loose(text).press(keys).see(throw("d20:12", 5, replaces=1))

    assert (asked(again()), rolled(again())[2]) == ("A rethrow?", 9)
    assert (rolled(again().press("1"))[2], again().press("1").table.playing.roll.number) == (12, 1)
    assert rolled(again().press("2 2 go")) == ("Bo", "d20", 12)


def test_once_a_seat_is_tapped_the_same_die_is_a_new_roll():
    assert rolled(loose(EVEN).press("2").see(throw("d6:3", 4, replaces=2))) == ("Bo", "d6", 3)


@pytest.mark.parametrize(("keys", "who"), [("go", "Bo"), ("3 go", "Cy"), ("plus 1 go", "Foes"), ("*minus go", "Foes")])
def test_a_throw_with_no_seat_is_offered_to_the_last_and_not_applied(keys, who):
    box = thrown(EVEN, "2").see(throw("d8:4 d10:5", 4))
    assert (rolled(box)[1], asked(box), lit_keys(box.screen())) == ("Sword", "Whose throw?", [2])
    assert rolled(box.press(keys))[::2] == (who, 4)


@pytest.mark.parametrize("keys", ["minus", "undo"])
def test_idle_dice_are_ignored_in_one_press(keys):
    assert thrown(EVEN, "").press(keys).table.state == desk().table.state


@pytest.mark.parametrize("keys", ["go", "1 1", "*go *go", "minus undo"])
def test_no_other_press_drops_them(keys):
    box = thrown(EVEN, "").press(keys)
    assert (rolled(box), waiting(box), asked(box)) == (None, [[5, 3, 4]], "Whose throw?")


def test_idle_dice_do_not_become_the_roll_of_the_next_seat_that_is_tapped():
    box = thrown("d20:20", "").press("3").see(throw(EVEN, 2))
    assert (rolled(box), box.table.playing.roll.number) == (("Cy", "Sword", 5, 3, 4), 1)
    assert waiting(box) == [[20]]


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


@pytest.mark.parametrize("before", ["1", ""])
@pytest.mark.parametrize("meanwhile", [c.Roll(1, 0, faces=(4, 3, 3)), c.NewScene(), c.RemoveSeat(3), c.NextRound()])
def test_a_throw_in_question_outlasts_anything_but_its_answer(before, meanwhile):
    box = restarted(thrown("d8:5 d6/3 d6:4", before).send(meanwhile))
    assert rolled(answer(box if before else answer(box, "Ana"), "3")) == ("Ana", "Sword", 5, 3, 4)
    assert waiting(box) == []


def test_a_throw_follows_its_seat_and_is_asked_about_again_if_that_has_gone():
    assert rolled(thrown("d8:5 d6/3 d6:4", "2").send(c.RemoveSeat(0)).press("1 1"))[0] == "Bo"
    assert asked(thrown("d8:5 d6/3 d6:4", "2").send(c.RemoveSeat(1))) == "Whose throw?"


def test_a_table_that_is_run_from_the_phone_loses_no_throw_whatever_the_box_shows():
    box = thrown("d8:1 d6:3 d6:4", "").see(throw("d8:4 d10:5", 4)).see(throw("d12:6 d4:2", 6))
    assert on_the_phone(box).text.endswith("2 more throws wait.")
    assert rolled(answer(box, "Ana")) == ("Ana", "Sword", 1, 3, 4)
    assert rolled(answer(box, "Bo")) == ("Bo", "Bow", 4, 5)
    assert rolled(answer(box.press("*go"), "Cy")) == ("Cy", "d12+d4", 6, 2)
    assert asked(answer(box.see(throw("d4:1", 8)).see(throw("d6:1", 9)), "Ignore all")) is None


def test_like_dice_that_land_during_a_question_replace_it_only_when_the_table_says_so():
    def twice():
        return thrown("d8:5 d6/3 d6:4").see(throw("d8:4 d6:4 d6:4", 4))

    assert (asked(twice()), len(waiting(twice()))) == ("The same roll again?", 2)
    assert (rolled(box := twice().press("1 go")), waiting(box)) == (("Ana", "Sword", 4, 4, 4), [])
    assert (rolled(box := twice().press("2 1")), waiting(box)) == (("Ana", "Sword", 5, 3, 4), [[4, 4, 4]])


def test_a_die_of_a_throw_on_offer_is_thrown_again_after_its_seat_is_tapped():
    box = thrown(EVEN, "").press("1").see(throw("d6:4", 4, replaces=2))
    assert rolled(box) is None
    assert (rolled(box.press("go")), waiting(box)) == (("Ana", "Sword", 5, 4, 4), [])


def test_a_rethrow_in_question_outlasts_a_restart_and_stands_alone_once_its_roll_has_gone():
    def again():
        return restarted(thrown(EVEN).see(throw("d6/4", 4, replaces=2)))

    assert (rolled(box := again().press("1")), waiting(box)) == (("Ana", "Sword", 5, 4, 4), [])
    assert (asked(box := again().send(c.Roll(1, 1, faces=(4, 4)))), waiting(box)) == ("Whose throw?", [[None]])


def test_dice_that_are_one_pool_and_one_short_of_another_are_asked_about():
    box = thrown("d8:5 d6:3", "1", c.SavePool(0, Pool("Knife", (8, 6))))
    assert asked(box) == "One short of d8+2d6"
    assert rolled(box.press("1")) == ("Ana", "Knife", 5, 3)


def moved(seen, *indexes):
    dice = (replace(die, moved=index in indexes) for index, die in enumerate(seen.dice))
    return replace(seen, dice=tuple(dice))


@pytest.mark.parametrize(
    ("text", "indexes", "key", "faces"),
    [
        ("d8:5 d6?3 d6:4", (1,), "1", (5, 3, 4)),
        (f"{EVEN} d4?2", (3,), "2", (5, 3, 4)),
        ("d8?5 d10?4", (0, 1), "1", (5, 4)),
        ("d8?5 d10?4", (0, 1), "2", None),
    ],
)
def test_dice_that_may_only_have_moved_take_one_press(text, indexes, key, faces):
    box = desk().press("1").see(moved(throw(text), *indexes))
    assert asked(box) == "Thrown, or only moved?"
    roll = rolled(box.press(key))
    assert (roll and roll[2:], waiting(box)) == (faces, [])


@pytest.mark.parametrize(("key", "face"), [("1", 4), ("2", 3)])
def test_a_knocked_die_changes_its_roll_only_if_it_was_thrown(key, face):
    box = thrown(EVEN).see(moved(throw("d6?4", 4, replaces=2), 0)).press(key)
    assert (rolled(box), waiting(box)) == (("Ana", "Sword", 5, face, 4), [])


def test_too_many_dice_count_for_nothing_and_the_seat_throws_again():
    box = desk().press("1").see(replace(throw("d6# " * 40), too_many=True))
    assert (asked(box), waiting(box)) == ("Too many dice", [])
    assert rolled(box.see(throw(EVEN, 50))) == ("Ana", "Sword", 5, 3, 4)


def test_a_phone_is_told_whose_throw_it_is_and_which_face_is_at_stake_and_nothing_of_the_keys():
    box = thrown("d8:5 d6/3 d6:4")
    assert on_the_phone(box).text.startswith("Ana's throw. The camera sees 5 on a d8")
    assert on_the_phone(answer(box, "Another kind")).text == "Ana's throw. d% is the percentile die."
    assert (
        "12 on a d20. Does it take the place of the 9" in on_the_phone(loose("d20:9").see(throw("d20:12", 2, 1))).text
    )


@pytest.mark.parametrize("held", [(), (c.Roll(0, net=1), c.FinishRoll())])
def test_the_same_keys_reach_the_foes_whether_or_not_a_boon_is_held(held):
    box = thrown(EVEN, "1", *held).press("go 1").see(throw("d6:3 d6:4", 4))
    assert rolled(box) == ("Foes", "2d6", 3, 4)


def test_a_held_boon_is_spent_on_its_owners_roll_from_the_menu():
    box = thrown(EVEN, "1", c.Roll(0, net=1), c.FinishRoll()).press("*go 2 1")
    assert (box.table.playing.roll.hit.magnitude, box.table.playing.seats[0].held) == (3, ())


def test_a_seats_name_and_its_count_of_held_boons_are_not_one_number():
    box = desk(c.RenameSeat(0, "Seat 1"), c.Roll(0, net=15), c.NextRound())
    assert_shows(box.screen(), f"Held: Seat 1 {BOON}15")


@pytest.mark.parametrize("keys", ["1", "1 plus", "1 minus 1", "1 minus 1 plus"])
def test_a_tapped_seat_that_rolls_from_a_phone_does_not_get_the_next_throw(keys):
    box = desk().press(keys).send(c.Roll(0, 0, faces=(5, 3, 3))).see(throw(EVEN))
    assert (box.table.playing.roll.number, asked(box)) == (1, "Whose throw?")


def test_a_tapped_seat_still_gets_it_when_another_has_rolled():
    assert rolled(desk().press("1").send(c.Roll(1, 0, faces=(5, 3, 3))).see(throw(EVEN)))[0] == "Ana"


@pytest.mark.parametrize("keys", ["", "1"])
def test_what_a_phone_has_picked_holds_for_that_throw_alone(keys):
    box = thrown(EVEN, keys, c.PickPool(0, 0, experience=True, texture="tranquil"))
    roll = box.table.playing.roll
    assert (roll.who, roll.experience, roll.texture, box.table.playing.ready) == ("Ana", True, "tranquil", ())
    roll = box.press("go 1").see(throw(EVEN, 4)).table.playing.roll
    assert (roll.number, roll.experience, roll.texture) == (2, False, "volatile")


@pytest.mark.parametrize(
    ("picks", "text", "who", "title"),
    [
        ((c.PickPool(0, 0), c.PickPool(1, 1)), "d8:5 d10:5", "Bo", None),
        ((c.PickPool(0, 0), c.PickPool(1, 0)), EVEN, None, "Whose throw?"),
        ((c.PickPool(0, 0),), "d20:5", None, "Whose throw?"),
        ((c.PickPool(0, 0),), "d8:5 d6:3", None, "That is not d8+2d6"),
        ((c.PickPool(0, 0), c.PickPool(0, ready=False)), EVEN, None, "Whose throw?"),
        ((c.PickPool(0, 0), c.NextRound()), EVEN, None, "Whose throw?"),
        ((c.PickPool(0, 0), c.DeletePool(0, 0)), EVEN, None, "Whose throw?"),
        ((c.PickPool(2, 0), c.RemoveSeat(0)), EVEN, "Cy", None),
    ],
)
def test_a_throw_goes_unasked_only_to_the_one_seat_that_is_about_to_throw_such_dice(picks, text, who, title):
    box = thrown(text, "", *picks)
    assert (rolled(box) and rolled(box)[0], asked(box)) == (who, title)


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
