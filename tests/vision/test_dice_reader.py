"""The dice reader and `read --dice`, with the shipped models."""

import cmath
import json
import random
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from generated.deals import props
from stakelight.base.errors import StakelightError
from stakelight.sim.art.sprites import Placement, lay
from stakelight.sim.dice.pieces import Die, die_named, free_place, lay_die
from stakelight.sim.tray import DrawnTray
from stakelight.vision.dice.layout import FACES
from stakelight.vision.dice.nets import Circle, Pyramid
from stakelight.vision.dice.recogniser import DOUBTFUL, MOST_DICE, DiceRecogniser, Search
from stakelight.vision.dice.signs import pip_counts

SIZE = 1280 + 720j


@pytest.fixture(scope="module")
def recogniser():
    cv2.setNumThreads(1)
    return DiceRecogniser()


def scattered(*names, seed=0):
    chance, dice = random.Random(seed), []
    for name in names:
        dice.append(free_place(die_named(name, chance), dice, SIZE, chance))
    return sorted(dice, key=lambda die: die.place.real)


def picture(dice, size=(1280, 720)):
    frame = props.table("felt", size).copy()
    for die in dice:
        lay_die(frame, die)
    return frame


def faces(dice):
    return [(die.sides, die.face) for die in dice]


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_every_face_of_every_kind(recogniser, sides):
    for start in range(0, len(FACES[sides]), 12):
        dice = scattered(*(f"d{sides}:{face}" for face in FACES[sides][start : start + 12]), seed=sides)
        seen = recogniser.read(picture(dice))
        assert all(found in (due, (sides, None)) for found, due in zip(faces(seen), faces(dice), strict=True))
        assert sum(die.face is None for die in seen) <= 1


@pytest.mark.parametrize("width", [52, 130, 300, 700])
def test_from_small_to_filling_the_picture(recogniser, width):
    die = replace(scattered("d12:7")[0], place=1280 + 720j)
    close, zoom = picture([die], (2560, 1440)), width / (2 * die.radius(2560))
    warp = np.array([[zoom, 0, 360 - 1280 * zoom], [0, zoom, 360 - 720 * zoom]])
    assert faces(recogniser.read(cv2.warpAffine(cv2.GaussianBlur(close, (0, 0), 0.4 / zoom), warp, (720, 720)))) == [
        (12, 7)
    ]


def test_a_face_that_runs_off_the_picture_is_not_given(recogniser):
    die = replace(scattered("d20:18")[0], place=640 + 360j)
    assert [seen.face for seen in recogniser.read(picture([die])[:, 634:])] in ([], [None])


def test_cards_chips_and_fingers_are_not_dice(recogniser):
    tray = DrawnTray(seed=2)
    tray.deal("safe", "5C")
    tray.deal("unsafe", "AD")
    for frame in range(40):
        image = tray.frame(frame / 2).copy()
    lay(image, props.thing("chip", 300), Placement(640, 130))
    lay(image, props.hand(props.SKINS[1], 300), Placement(620, 1150))
    assert tray.settled
    assert recogniser.read(image) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (47, 47), (200, 25)])
def test_odd_shapes_hold_no_dice(recogniser, shape):
    assert recogniser.read(np.full((*shape, 3), 90, np.uint8)) == []


def test_a_missing_model_says_what_to_do(tmp_path):
    with pytest.raises(StakelightError, match=r"dice-finder\.onnx is missing or damaged\. Install"):
        DiceRecogniser(tmp_path)


def test_the_command_reads_annotates_and_passes_over_a_bad_file(cli, tmp_path):
    dice, good, bad = scattered("d10:10", "d100:0", "d6:4"), tmp_path / "dé.png", tmp_path / "bad.jpg"
    good.write_bytes(cv2.imencode(".png", picture(dice))[1].tobytes())
    bad.write_text("no picture")
    outcome = cli("read", "--dice", "--json", "--annotate", str(tmp_path / "out"), str(bad), str(good))
    refused, read = map(json.loads, outcome.out.splitlines())
    assert outcome.code == 1
    assert set(refused) == {"file", "error"}
    assert [(die["sides"], die["face"]) for die in read["dice"]] == faces(dice)
    assert all(0.8 <= die["confidence"] <= 1 for die in read["dice"]) and read["ms"] > 0
    assert (tmp_path / "out" / "dé.jpg").exists()
    assert "d10: 10 (" in cli("read", "--dice", str(good)).out


@pytest.mark.parametrize("size", [(1280, 720), (1500, 900), (900, 1560), (1600, 1400)])
def test_a_picture_searched_in_strips_gives_the_same_dice_as_searched_whole(recogniser, monkeypatch, size):
    die = scattered("d8:5")[0]
    image = picture([replace(die, place=complex(x, 200 + x % 300)) for x in range(100, size[0] - 80, 130)], size)
    in_strips = recogniser.look(Pyramid(image))
    monkeypatch.setattr("stakelight.vision.dice.nets.MOST_PIXELS_AT_ONCE", image.size)
    whole = recogniser.look(Pyramid(image))
    assert len(whole) >= 6
    assert [die.spot.centre for die in in_strips] == pytest.approx([die.spot.centre for die in whole], abs=1)


def rows_of_dice(count):
    die = scattered("d8:5")[0]
    return picture([replace(die, place=complex(90 + at % 10 * 120, 110 + at // 10 * 120)) for at in range(count)])


def test_as_many_dice_as_the_limit_are_all_read(recogniser):
    assert faces(recogniser.read(rows_of_dice(MOST_DICE))) == [(8, 5)] * MOST_DICE


def test_more_dice_than_the_limit_are_said_to_be_too_many(cli, tmp_path):
    cv2.imwrite(str(tmp_path / "heap.png"), rows_of_dice(MOST_DICE + 1))
    outcome = cli("read", "--dice", "--json", tmp_path / "heap.png")
    assert outcome.code == 1
    assert "more than 40 dice" in json.loads(outcome.out)["error"]


@pytest.mark.parametrize("seed", range(6))
def test_a_d20_in_a_cropped_picture_is_right_or_asked_about(recogniser, seed):
    d20, d6 = sorted(scattered(f"d20:{3 * seed + 2}", "d6:5", seed=seed), key=lambda die: -die.sides)
    image = picture([replace(d20, place=290 + 220j), replace(d6, place=170 + 370j)])[:, :400]
    assert faces(recogniser.read(image)) in ([(6, 5), (20, d20.face)], [(6, 5), (20, None)])


def test_what_is_barely_a_die_is_listed_without_a_face(recogniser):
    image = picture([Die(6, 3, 0, SIZE / 3)])
    (die,) = recogniser.look(Pyramid(image))
    for short_by, listed in ((-1, [(6, 3)]), (DOUBTFUL / 2, [(6, None)]), (DOUBTFUL + 1, [])):
        found = recogniser.look(
            Pyramid(image), lambda spot: spot.gap(die.spot) < 0.3, Search(800, die.evidence + short_by)
        )
        assert faces(reading.seen(SIZE) for reading in found) == listed


@pytest.mark.parametrize("plastic", [0, 1, 3, 4])
def test_like_dice_that_lie_flush_in_a_block_are_all_listed(recogniser, plastic):
    step, chance = cmath.rect(62, plastic / 3), random.Random(plastic)
    places = [SIZE / 2 + step * complex(x, y) for x in range(-2, 2) for y in range(-1, 2)]
    dice = [Die(6, chance.randint(1, 6), plastic, place, plastic / 3) for place in places]
    seen = Counter(faces(recogniser.read(picture(dice))))
    assert seen.total() == len(dice)
    assert set(seen - Counter(faces(dice))) <= {(6, None)}


def test_small_dice_are_found_in_a_large_picture(recogniser):
    dice = scattered("d6:1", "d6:2", "d8:3", "d6:6")
    zoom, image = 18 / dice[0].radius(1280), picture([], (2304, 1296))
    small = cv2.resize(picture(dice), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    image[450 : 450 + len(small), 850 : 850 + small.shape[1]] = small
    assert faces(recogniser.read(image)) == faces(dice)


def test_a_die_on_a_plain_cloth_is_read_although_the_finder_misses_it(recogniser, monkeypatch):
    dice, image = scattered("d12:7"), np.full((720, 1280, 3), 235, np.uint8)
    lay_die(image, dice[0])
    monkeypatch.setattr("stakelight.vision.dice.nets.DiceFinder.find", lambda *_: {})
    assert faces(recogniser.read(image)) == [(12, 7)]


@pytest.mark.parametrize("face", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("body", [30, 220])
def test_round_pips_are_counted_and_diamonds_are_not(face, body):
    places = [(-18, -18), (18, 18), (-18, 18), (18, -18), (-18, 0), (18, 0)][: face - face % 2] + [(0, 0)] * (face % 2)
    round_pips, diamonds = np.full((2, 200, 200, 3), body, np.uint8)
    for middle in np.add(places, 100):
        cv2.circle(round_pips, middle.tolist(), 7, (255 - body,) * 3, -1, cv2.LINE_AA)
        cv2.fillConvexPoly(diamonds, middle + np.array([(0, -8), (6, 0), (0, 8), (-6, 0)]), (255 - body,) * 3)
    assert max(pip_counts(Pyramid(round_pips), Circle(100 + 100j, 48))) == face
    assert pip_counts(Pyramid(diamonds), Circle(100 + 100j, 48)) == [0, 0]
