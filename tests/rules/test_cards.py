import itertools

import pytest

from stakelight.games.cards.rules import (
    OUTCOMES,
    POSITIONS,
    Action,
    CardRules,
    Complication,
    Effect,
    Harm,
    card_due,
    list_for,
    resolve,
    suits_left,
)

TEAM = ("Ana", "Bo", "Cy")


def acts(*written):
    return [Action(*text.split()) for text in written]


@pytest.mark.parametrize(
    ("action", "due"),
    [
        ("safe fail", True),
        ("safe success", False),
        ("safe critical", False),
        ("unsafe fail", True),
        ("unsafe success", True),
        ("unsafe critical", False),
    ],
)
def test_the_position_and_outcome_table(action, due):
    assert card_due(acts(f"Ana {action}")) is due
    assert (resolve("spades", acts(f"Ana {action}"), TEAM, CardRules()) is not None) is due


@pytest.mark.parametrize(
    ("position", "suit", "effect"),
    [
        ("safe", "clubs", Effect("Lost Opportunity", lost_opportunity=True)),
        ("safe", "diamonds", Effect("Injury", harms=(Harm("Ana", 0, 1), Harm("Bo", 0, 1)))),
        ("safe", "hearts", Effect("Bad Injury", harms=(Harm("Ana", 1, 0), Harm("Bo", 1, 0)))),
        ("safe", "spades", Effect("Setback", stakes=1)),
        ("unsafe", "clubs", Effect("Lost Progress", stakes=2)),
        ("unsafe", "diamonds", Effect("Panic Sets In", harms=(Harm("Ana", 0, 2), Harm("Bo", 0, 2), Harm("Cy", 0, 1)))),
        ("unsafe", "hearts", Effect("Disaster", harms=(Harm("Ana", 2, 0), Harm("Bo", 2, 0), Harm("Cy", 1, 0)))),
        ("unsafe", "spades", Effect("Danger Close", dealer_stack=1)),
    ],
)
def test_each_complication_when_two_of_three_fail(position, suit, effect):
    assert resolve(suit, acts(f"Ana {position} fail", f"Bo {position} fail"), TEAM, CardRules()) == effect


def test_four_safe_actions_with_two_failures_are_one_complication():
    group = acts("Ana safe fail", "Bo safe fail", "Cy safe success", "Di safe success")
    assert resolve("spades", group, TEAM, CardRules()) == Effect("Setback", stakes=1)


def test_with_mixed_positions_everyone_who_failed_counts():
    effect = resolve("clubs", acts("Ana safe fail", "Bo unsafe success"), TEAM, CardRules())
    assert effect == Effect("Lost Progress", stakes=1)
    assert resolve("clubs", acts("Ana safe fail", "Bo unsafe critical"), TEAM, CardRules()).name == "Lost Progress"


def test_every_pair_of_actions_takes_the_right_list():
    rows = list(itertools.product(POSITIONS, OUTCOMES))
    for pair in itertools.product(rows, rows):
        actions = [Action(who, *row) for who, row in zip(TEAM, pair, strict=False)]
        positions, outcomes = zip(*pair, strict=True)
        unsafe = "unsafe" in positions
        assert card_due(actions) == ("fail" in outcomes or (unsafe and "success" in outcomes))
        assert (list_for(actions) == 2) == (unsafe and "fail" in outcomes)
        assert (list_for(actions, "unsafe") == 2) == (unsafe and not set(outcomes) <= {"critical", "push"})


def test_an_unsafe_success_and_a_heart_hurt_nobody_unless_the_house_says_so():
    success = acts("Ana unsafe success")
    assert resolve("hearts", success, TEAM, CardRules()) == Effect("Bad Injury", nothing="nobody failed")
    assert len(resolve("hearts", success, TEAM, CardRules(list_2="unsafe")).harms) == len(TEAM)


def test_an_effect_that_comes_to_nothing_says_why():
    assert resolve("diamonds", acts("Ana unsafe success"), TEAM, CardRules()).nothing == "nobody failed"


def test_actors_are_part_of_the_team():
    assert resolve("hearts", acts("Di unsafe fail"), ["Ana"], CardRules()).harms == (Harm("Ana", 1), Harm("Di", 2))


def test_a_house_entry_takes_only_its_own_place():
    rules = CardRules(complications=(Complication("Flood", 1, "spades", stakes=2, note="Wet."),))
    assert resolve("spades", acts("Ana safe fail"), TEAM, rules) == Effect("Flood", stakes=2, note="Wet.")
    assert resolve("spades", acts("Ana unsafe fail"), TEAM, rules).name == "Danger Close"


def test_suits_left_in_the_deck():
    assert suits_left({"hearts": 3}) == {"clubs": 13, "diamonds": 13, "hearts": 10, "spades": 13}
    assert suits_left(suits_left({})) == suits_left({})
