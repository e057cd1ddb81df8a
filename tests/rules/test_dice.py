import functools
from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stakelight.base.words import RuleError
from stakelight.games.dice import rules as dice
from stakelight.games.dice.rules import SIZES, TEXTURES, DiceRules, Tally, Value, net_odds
from stakelight.games.dice.spending import Hit, expiring, hit_of, initiative_after, spend, still_held

RULES = DiceRules()
pools = st.lists(st.sampled_from(SIZES), min_size=1, max_size=12).map(tuple)


def nets_by_the_book(sides, texture):
    """Each face's boons minus complications, written out apart from the code under test."""
    if (sides, texture) == (4, "rampant"):
        return [2, 1, -1, -2]
    band = {"tranquil": 1, "volatile": 2, "rampant": 3}[texture]
    return [1] * band + [0] * (sides - 2 * band) + [-1] * band


@pytest.mark.parametrize("texture", TEXTURES)
@pytest.mark.parametrize("sides", SIZES)
def test_every_face_of_every_die(sides, texture):
    expected = [(max(net, 0), max(-net, 0)) for net in nets_by_the_book(sides, texture)]
    assert [dice.triggers(sides, face, texture) for face in range(1, sides + 1)] == expected


@pytest.mark.parametrize(
    ("faces", "experience", "expected"),
    [
        ((1, 6, 3), False, Tally(0, 0, 1)),
        ((1, 6, 3), True, Tally(1, 0, 1)),
        ((8, 6, 1), False, Tally(0, 1, 1)),
        ((8, 3, 3), True, Tally(0, 0, 1)),
        ((2, 2, 2), True, Tally(4, 0, 0)),
    ],
)
def test_cancellation_and_experience(faces, experience, expected):
    assert dice.tally(dice.judge((8, 6, 6), faces, "volatile", RULES), experience) == expected


def test_a_verdict_needs_a_threshold_and_leaves_triggers_alone():
    def verdicts(rules):
        return [(die.success, die.boons) for die in dice.judge((8, 6, 6), (1, 4, 5), "volatile", rules)]

    assert verdicts(RULES) == [(None, 1), (None, 0), (None, 0)]
    assert verdicts(DiceRules(success_at_least=4)) == [(False, 1), (True, 0), (True, 0)]
    assert verdicts(DiceRules(success_at_most=4)) == [(True, 1), (True, 0), (False, 0)]


def test_experience_is_checked_only_against_data_on_file():
    freedom, family = Value("Freedom", ("Daring",), ("Blockade",)), Value("Family", ("Caution",))
    assert dice.experience_applies([freedom, family], "daring")
    assert not dice.experience_applies([freedom, family], "Caution")
    assert dice.experience_applies([freedom, family], None)
    assert dice.experience_applies([], "Caution")
    assert dice.experience_applies([Value("Freedom", (), ("Blockade",))], "Caution")


@pytest.mark.parametrize(
    "text",
    [
        "d8+2d6",
        "D8 + 2d6",
        "d8,d6,d6",
        "1d8 2d6",
        "d8 + 2 d6",
        "1 d8, 2 x d6",
        "d8 d6 d6",
        " d8;\t2xD6, ",
        "ｄ８＋２ｄ６",
    ],
)
def test_pools_as_people_type_them(text):
    assert dice.parse_pool(text) == (8, 6, 6)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d7", "no d7"),
        ("d0", "no d0"),
        ("", "no dice"),
        ("0d6", "no dice"),
        ("101d6", "at most 100"),
        ("60d6+41d8", "101 dice"),
        ("999999999d6", "at most 100"),
        ("9" * 5000 + "d6", "not a die"),
        ("2d6+3", "no modifiers"),
        ("d8 + 2 + d6", "no modifiers"),
        ("d8-1", "no modifiers"),
        ("sword", "'sword' is not a die"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_pools_are_refused_by_name(text, words):
    with pytest.raises(RuleError, match=words):
        dice.parse_pool(text)


@given(pools)
def test_a_written_pool_reads_back(pool):
    assert dice.parse_pool(dice.format_pool(pool)) == pool


@given(st.text("d0123468+, x%-²", max_size=12))
def test_any_text_is_a_sound_pool_or_a_rule_error(text):
    try:
        pool = dice.parse_pool(text)
    except RuleError:
        return
    assert 1 <= len(pool) <= 100 and set(pool) <= set(SIZES)


def test_throws_are_even():
    counts = Counter(dice.throw([6] * 6000, Random(1)))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # chi-squared at p = 0.001


def odds_by_icepool(pool, texture, experience):
    total = functools.reduce(lambda a, b: a + b, (icepool.Die(nets_by_the_book(sides, texture)) for sides in pool))
    return {net + experience: Fraction(ways, total.denominator()) for net, ways in total.items()}


@given(pools, st.sampled_from(TEXTURES), st.booleans())
def test_odds_agree_with_icepool(pool, texture, experience):
    assert net_odds(pool, texture, experience) == odds_by_icepool(pool, texture, experience)


def test_odds_of_the_largest_pool():
    pool = (SIZES * 15)[:100]
    assert net_odds(pool, "rampant") == odds_by_icepool(pool, "rampant", False)


def hit(*choices, face=6, base=1, rules=RULES, pool=(6, 8, 8)):
    spent = [spend(kind, option, place[0] if place else None, rules) for kind, option, *place in choices]
    return hit_of(dice.judge(pool, (3, face, 1), "volatile", rules), base, spent, rules)


HEAVY, GLANCING = ("boon", "heavy_hit"), ("complication", "glancing_blow")
CARRY, DEFLECT = ("boon", "carry_through"), ("complication", "carry_through")


def test_the_first_d8_gives_the_location():
    places = ["left leg", "right leg", "left arm", "right arm", "torso", "torso", "torso", "head"]
    assert [hit(face=face).location for face in range(1, 9)] == places
    assert hit(pool=(6, 6, 6)) == Hit(1)


def test_magnitude_is_summed_and_then_floored():
    assert hit(HEAVY, HEAVY, HEAVY).magnitude == 4
    assert hit(GLANCING, GLANCING).magnitude == 0
    assert hit(GLANCING, GLANCING, HEAVY).magnitude == 0
    assert hit(GLANCING, base=3).magnitude == 2


def test_the_gms_location_stands():
    targeted, adverse = ("boon", "targeted_hit", "Head"), ("complication", "adverse_hit", "left arm")
    assert hit(targeted, pool=(6, 6, 6)) == Hit(1, "head", "player")
    assert hit(adverse, targeted) == hit(targeted, adverse) == Hit(1, "left arm", "gm")


def test_carry_through_is_capped_by_the_hit_and_leaves_it_alone():
    assert hit(CARRY, CARRY) == Hit(1, "torso", "d8", carried=1)
    assert hit(CARRY, CARRY, HEAVY) == Hit(2, "torso", "d8", carried=2)
    assert hit(DEFLECT, DEFLECT, DEFLECT, base=2) == Hit(2, "torso", "d8", deflected=2)
    assert hit(DEFLECT, base=3, rules=DiceRules(deflection_reduces_hit=True)) == Hit(2, "torso", "d8", deflected=1)


@pytest.mark.parametrize("kind", ["boon", "complication"])
def test_shift_tempo_swaps_each_time(kind):
    shift = spend(kind, "shift_tempo", None, RULES)
    assert initiative_after("players", shift) == "foes"
    assert initiative_after("foes", shift) == "players"
    assert initiative_after("foes", spend(kind, "narrated", None, RULES)) == "foes"


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        (("boon", "glancing_blow", None), "can't buy"),
        (("complication", "heavy_hit", None), "can't buy"),
        (("boon", "targeted_hit", None), "needs a location"),
        (("boon", "targeted_hit", "tail"), "not a hit location"),
    ],
)
def test_bad_spending(choice, words):
    with pytest.raises(RuleError, match=words):
        spend(*choice, RULES)


def test_a_boon_lasts_through_the_next_round():
    assert [still_held((3,), now) for now in (3, 4, 5)] == [(3,), (3,), ()]
    assert [expiring((3, 3, 4), now) for now in (3, 4)] == [0, 2]
