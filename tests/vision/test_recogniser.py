"""The shipped models on drawn cards. The simulator draws them with other code and another font than training does."""

import cmath
import math
import random
from pathlib import Path

import cv2
import fontpkg_pt_sans
import numpy as np
import pytest
from PIL import ImageFont

from generated.deals import props
from stakelight.base.errors import StakelightError
from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, card_sprite, lay
from stakelight.sim.deck import DECK, card_named
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.files import load_image

PLAIN = Style()


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def picture(*cards, style=PLAIN, height=300, surface="felt", size=(1280, 720)):
    image = props.table(surface, size).copy()
    for name, pose in cards:
        lay(image, card_sprite(card_named(name), style, height), pose)
    return cv2.GaussianBlur(image, (0, 0), 0.7)


def names(cards):
    return sorted(f"{card.rank or '?'}{card.suit[0].upper() if card.suit else ''}" for card in cards)


@pytest.mark.parametrize(("layout", "surface"), [("standard", "pale wood"), ("jumbo", "felt"), ("four-index", "mat")])
def test_a_whole_deck_at_any_angle_is_read_once_and_never_wrongly(recogniser, layout, surface):
    chance, exact = random.Random(layout), 0
    for face in DECK:
        pose = Placement(chance.uniform(300, 980), chance.uniform(280, 440), chance.uniform(0, 360))
        read = names(recogniser.read(picture((str(face), pose), style=Style(layout), surface=surface)))
        assert read in ([str(face)], ["?" + str(face)[-1]]), face
        exact += read == [str(face)]
    assert exact >= 50


@pytest.mark.parametrize("height", [110, 200, 700])
def test_small_and_large_cards(recogniser, height):
    [card] = recogniser.read(picture(("8S", Placement(640, 360, 3)), height=height))
    assert (card.rank, card.suit) == ("8", "spades")
    assert card.centre == pytest.approx((0.5, 0.5), abs=0.03)


def test_a_large_card_does_not_hide_the_index_that_lies_beside_its_own(recogniser):
    for turn in range(0, 360, 90):
        aside = cmath.rect(95, math.radians(turn))
        beneath = Placement(640 + aside.real, 480 + aside.imag, turn)
        image = picture(("JH", beneath), ("5C", Placement(640, 480, turn)), height=620, size=(1280, 960))
        assert names(recogniser.read(image)) == ["5C", "JH"], turn


@pytest.mark.parametrize(
    ("letters", "expected"),
    [
        ("ABDK", ["AC", "JC", "QC", "KC"]),
        ("1VDR", ["AC", "?C", "QC", "KC"]),
        ("ABVH", ["AC", "JC", "?C", "KC"]),
        ("ТВДК", ["AC", "JC", "QC", "KC"]),
    ],
    ids=["German", "French", "Dutch", "Russian"],
)
def test_court_letters_and_no_guess_at_a_v(recogniser, letters, expected, monkeypatch):
    if not letters.isascii():  # the font that Pillow carries has no Cyrillic
        font = next(Path(fontpkg_pt_sans.__file__).parent.rglob("*Regular.ttf"))
        monkeypatch.setattr(ImageFont, "load_default", lambda size: ImageFont.truetype(font, size))
    pictures = [picture((rank + "C", Placement(600, 350, 20)), style=Style(letters=letters)) for rank in "AJQK"]
    read = [recogniser.read(image) for image in pictures]
    assert [names(cards) for cards in read] == [[name] for name in expected]
    assert [cards[0].court for cards in read] == [False, True, True, True]


@pytest.mark.parametrize("card", ["9C", "9D", "9H", "9S"])
@pytest.mark.parametrize("ink", [(20, 70, 190), (20, 130, 50)], ids=["blue", "green"])
def test_shape_decides_the_suit_not_colour(recogniser, card, ink):
    assert names(recogniser.read(picture((card, Placement(600, 350, -30)), style=Style(red=ink, black=ink)))) == [card]


def test_a_fan_gives_each_card_once(recogniser):
    hand = ["AH", "4H", "QD", "10S"]
    fan = [(name, Placement(500 + 75 * at, 360, 18 - 12 * at)) for at, name in enumerate(hand)]
    assert names(recogniser.read(picture(*fan, height=380))) == sorted(hand)


@pytest.mark.parametrize("thing", ["back", "die", "chip"])
@pytest.mark.parametrize("surface", ["felt", "mat"])
def test_other_things_are_not_cards(recogniser, thing, surface):
    image = picture(surface=surface)
    lay(image, props.thing(thing, 300), Placement(400, 360, 15))
    assert recogniser.read(image) == []


@pytest.mark.parametrize("shape", [(1, 1), (31, 4000), (33, 33), (4000, 33), (721, 1283)])
def test_noise_of_any_shape_is_no_card(recogniser, shape):
    assert recogniser.read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)) == []


def test_a_twelve_megapixel_photo_gives_the_same_answer(recogniser, tmp_path):
    image = picture(("KD", Placement(300, 360, 10)), ("3S", Placement(680, 380, -50)), size=(960, 720))
    cv2.imwrite(str(tmp_path / "phone.jpg"), cv2.resize(image, (4032, 3024), interpolation=cv2.INTER_CUBIC))
    assert names(recogniser.read(load_image(tmp_path / "phone.jpg"))) == names(recogniser.read(image)) == ["3S", "KD"]


def test_missing_models_say_what_to_do(tmp_path):
    with pytest.raises(StakelightError, match="Install Stakelight again"):
        Recogniser(tmp_path)
