"""`resolve`, `roll` and `odds`, whose JSON outside scripts rely on."""

import json

import pytest

from tests.needs import ROOT

HOUSE = ROOT / "examples" / "house-rules.toml"


def answer(cli, line, *more):
    outcome = cli(*line.split(), *more, "--json")
    assert (outcome.code, outcome.err) == (0, "")
    return json.loads(outcome.out)


def test_resolve(cli):
    line = "resolve --suit hearts --team Ana,Bo,Cy --action Ana:unsafe:fail --action Bo:unsafe:critical"
    one = {"vital": 1, "nonvital": 0}
    injuries = {"Ana": {"vital": 2, "nonvital": 0}, "Bo": one, "Cy": one}
    assert answer(cli, line) == {"complication": "Disaster", "stakes": 0, "dealer_stack": 0, "injuries": injuries}
    assert "Ana takes 2 vital levels" in cli(*line.split()).out


def test_resolve_with_no_card_due(cli):
    line = "resolve --suit clubs --action Ana:safe:success"
    assert answer(cli, line) == {"complication": None, "stakes": 0, "dealer_stack": 0, "injuries": {}}
    assert "No card is due" in cli(*line.split()).out


def test_resolve_takes_words_and_names_in_any_case(cli):
    found = answer(
        cli, "resolve --suit DIAMOND --action Di:Safe:Crit", "--team", " Zoë, Bo,", "--action", "ZOË:UNSAFE:Fail"
    )
    assert {name: levels["nonvital"] for name, levels in found["injuries"].items()} == {"Zoë": 2, "Bo": 1, "Di": 1}


def test_house_rules_apply_only_when_named(cli):
    line = "resolve --suit spades --action Ana:safe:fail"
    assert answer(cli, line)["complication"] == "Setback"
    assert answer(cli, line, "--house-rules", HOUSE)["complication"] == "The Tide Turns"
    assert [die["success"] for die in answer(cli, "roll 2d6 --faces 4,5", "--house-rules", HOUSE)["dice"]] == [
        False,
        True,
    ]


def test_roll_with_faces(cli):
    dice = [{"sides": 8, "face": 1}, {"sides": 6, "face": 6}, {"sides": 6, "face": 3}]
    line = "roll D8 + 2d6 --texture Volatile --faces 1,6,3"
    assert answer(cli, line) == {"dice": dice, "boons": 0, "complications": 0}
    assert answer(cli, line, "--experience")["boons"] == 1
    assert "1 pair cancelled. Hit location: left leg." in cli(*line.split()).out


def test_roll_is_random(cli):
    first, second = (answer(cli, "roll 100d100 --texture rampant")["dice"] for _ in range(2))
    assert first != second and len(first) == 100 and all(1 <= die["face"] <= 100 for die in first)


def test_odds(cli):
    net = {"-3": "1/36", "-2": "1/9", "-1": "2/9", "0": "5/18", "1": "2/9", "2": "1/9", "3": "1/36"}
    assert answer(cli, "odds d8+2d6 --texture volatile") == {"net": net}
    assert answer(cli, "odds d8+2d6 --texture volatile --experience")["net"]["1"] == "5/18"
    assert "neither  27.8%" in cli("odds", "d8+2d6").out
    assert len(cli("odds", "100d4", "--texture", "rampant").out.splitlines()) < 100


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll d7", "no d7"),
        ("odds 101d6", "at most 100"),
        ("roll d8+2d6 --faces 9,1,1", "can't show 9"),
        ("roll d8+2d6 --faces 1,1,0", "can't show 0"),
        ("roll d8+2d6 --faces 1,2", "needs 3 faces and got 2"),
        ("roll d8 --faces 1,2", "needs 1 face and got 2"),
        ("roll d8 --faces one", "not a face"),
        ("roll d8 --texture calm", "tranquil, volatile or rampant"),
        ("roll d8 --house-rules nowhere.toml", "no such file"),
        ("resolve --suit stars --action Ana:safe:fail", "not a suit"),
        ("resolve --suit clubs --action Ana:fail", "NAME:POSITION:OUTCOME"),
        ("resolve --suit clubs --action Ana:risky:fail", "not a position"),
        ("resolve --suit clubs --action Ana:safe:meh", "not an outcome"),
        ("resolve --suit clubs --action :safe:fail", "is empty"),
        ("resolve --suit clubs --action Ana:safe:fail --action ana:safe:fail", "acts twice"),
    ],
)
def test_bad_input_gets_one_message(cli, line, words):
    outcome = cli(*line.split(), "--json")
    assert (outcome.code, outcome.out, len(outcome.err.splitlines())) == (2, "", 1)
    assert words in outcome.err
