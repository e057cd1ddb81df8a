"""`watch --dice`, on a drawn film and the shipped models."""

import json

import cv2
import pytest

from generated.deals import props
from stakelight.sim.dice.tray import DrawnDice


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Two throws, and then one die of the second thrown again."""
    path, dice = tmp_path_factory.mktemp("films") / "throws.avi", DrawnDice(1280 + 720j, seed=1)
    dice.throw("d6:5", "d8:3")
    dice.throw("d12:9", "d6:2")
    dice.throw_again([die.sides for die in dice.lying].index(12), face=4)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (1280, 720))
    while not dice.settled:
        writer.write(dice.over(props.table("felt", (1280, 720))))
    writer.release()
    return path


def test_a_line_for_each_throw(cli, film):
    outcome = cli("watch", "--dice", "--json", film)
    throws = [json.loads(line) for line in outcome.out.splitlines()]
    faces = [sorted((die["sides"], die["face"]) for die in throw["dice"]) for throw in throws]
    assert (outcome.code, faces) == (0, [[(6, 5), (8, 3)], [(6, 2), (12, 9)], [(12, 4)]])
    assert {throw["file"] for throw in throws} == {str(film)}
    assert 14 < throws[0]["frame"] < throws[1]["frame"] < throws[2]["frame"]
    d12 = next(die["number"] for die in throws[1]["dice"] if die["sides"] == 12)
    assert [throw["replaces"] for throw in throws] == [None, None, d12]


def test_in_words_with_a_picture_of_each_throw(cli, film, tmp_path):
    *_, again, count = cli("watch", "--dice", film, "--annotate", tmp_path / "out").out.splitlines()
    assert again.endswith("d12: 4; thrown again")
    assert count == f"{film}: 3 throws"
    assert len(list((tmp_path / "out").glob("throws-*.jpg"))) == 3


@pytest.mark.parametrize("option", [["--swap"], ["--lanes", "2"]])
def test_options_for_cards_are_refused(cli, film, option):
    outcome = cli("watch", "--dice", film, *option)
    assert (outcome.code, outcome.out) == (2, "")
    assert "for cards" in outcome.err
