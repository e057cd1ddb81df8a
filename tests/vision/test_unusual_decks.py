"""The shipped models on decks that are easily misread: black ones, bold ones, wide tens, and any in a mirror."""

import random

import cv2
import numpy as np
import pytest

from generated.deals import props
from stakelight.sim.art import faces
from stakelight.sim.art.faces import Style
from stakelight.sim.art.pen import Pen
from stakelight.sim.art.sprites import Placement, lay, sprite
from stakelight.sim.deck import DECK, card_named
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.lessons import Lesson
from tests.needs import need_shared

BLACK, WHITE, RED, GOLD = (22, 22, 24), (235, 235, 235), (205, 35, 45), (212, 175, 90)
SIZE, CARD_HEIGHT = (480, 400), 260


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


def picture(card, style):
    chance, image = random.Random(str(card)), props.table("pale wood", SIZE).copy()
    cutout = sprite(faces.draw_face(card, style, CARD_HEIGHT), shadow=2)
    lay(image, cutout, Placement(SIZE[0] / 2, SIZE[1] / 2, chance.uniform(0, 360)))
    return cv2.GaussianBlur(image, (0, 0), 0.7)


def count_read_in_full(recogniser, cards, style, *, mirrored=False):
    """Fails on a wrong suit, a wrong rank or a second card."""
    in_full = 0
    for card in cards:
        image = picture(card, style)
        read = [(seen.rank, seen.suit) for seen in recogniser.read(cv2.flip(image, 1) if mirrored else image)]
        assert read in ([], [(None, card.suit)], [(card.rank, card.suit)]), card
        in_full += read == [(card.rank, card.suit)]
    return in_full


def of_rank(*ranks):
    return [card_named(rank + suit) for rank in ranks for suit in "CDHS"]


@pytest.mark.parametrize(("red", "black"), [(WHITE, WHITE), (RED, WHITE), (GOLD, GOLD)], ids=["white", "red", "gold"])
def test_a_black_deck_is_read_by_shape(recogniser, red, black):
    cards = DECK[::2]
    assert count_read_in_full(recogniser, cards, Style(paper=BLACK, red=red, black=black)) >= len(cards) - 1


@pytest.mark.parametrize("ink", [BLACK, RED], ids=["black", "red"])
def test_a_white_deck_in_one_ink_is_read_by_shape(recogniser, ink):
    assert count_read_in_full(recogniser, of_rank("3", "K"), Style(red=ink, black=ink)) == 8


@pytest.mark.parametrize("layout", ["standard", "four-index"])
def test_a_mirror_image_is_never_read_wrongly(recogniser, layout):
    cards = of_rank("2", "4", "5", "6", "7", "9", "10", "J", "Q")[::2] + of_rank("A")
    assert count_read_in_full(recogniser, cards, Style(layout), mirrored=True) >= 4, "an A is the same in a mirror"


@pytest.mark.parametrize("weight", [8, 10, 12])
def test_a_very_bold_5_is_no_6(recogniser, weight):
    assert count_read_in_full(recogniser, of_rank("5", "6"), Style(weight=weight)) >= 6


def test_a_narrow_french_r_is_a_king(recogniser, monkeypatch):
    text = Pen.text
    monkeypatch.setattr(
        Pen, "text", lambda pen, sign, at, tall, _, *more: text(pen, sign, at, tall, tall * 0.45, *more)
    )
    assert count_read_in_full(recogniser, of_rank("K"), Style("four-index", letters="1VDR", weight=2)) == 4


def test_a_wide_10_over_a_small_suit_is_read(recogniser, monkeypatch):
    def indices(pen, card, style, sizes, ink):
        pen.text("1", (5.2, 7.5), 6, 4, ink, 7)
        pen.text("0", (10.2, 7.5), 6, 6, ink, 7)
        pen.sign(card.suit, (8, 15), 4, ink)

    monkeypatch.setattr(faces, "_indices", indices)
    assert count_read_in_full(recogniser, of_rank("10"), Style()) == 4


def test_a_card_whose_suit_is_a_star_is_no_card(recogniser, monkeypatch):
    def star(pen, suit, centre, height, ink, inverted=False):
        turns, radii = np.arange(10) * np.pi / 5, np.tile([0.55, 0.23], 5) * height
        pen.shape(list(zip(centre[0] + radii * np.sin(turns), centre[1] - radii * np.cos(turns), strict=True)), ink)

    monkeypatch.setattr(Pen, "sign", star)
    for card in of_rank("2", "5", "9")[1::2]:
        assert recogniser.read(picture(card, Style("four-index"))) == [], card


def test_a_mirrored_3_is_known_by_its_pips(recogniser):
    assert count_read_in_full(recogniser, of_rank("3"), Style(), mirrored=True) == 4


def test_a_mirrored_german_b_is_no_8(recogniser):
    photos = sorted(need_shared("photos/german-piles").glob("*.jpg"))
    ranks = set()
    for photo in map(cv2.imread, map(str, photos)):
        true = {seen.rank for seen in recogniser.read(photo)}
        assert {seen.rank for seen in recogniser.read(cv2.flip(photo, 1))} <= true | {None}
        ranks |= true
    assert "J" in ranks


def _vote(recogniser, name, style, turn=0, blur=0.7):
    image = props.table("felt", SIZE).copy()
    lay(image, sprite(faces.draw_face(card_named(name), style, 200), shadow=2), Placement(240, 200, turn))
    return recogniser.look(cv2.GaussianBlur(image, (0, 0), blur)).votes[0]


@pytest.mark.parametrize(("taught", "other"), ["NW", "WM", "CG"])
def test_a_taught_letter_is_not_taken_for_another_unknown_one(taught, other):
    recogniser, turns = Recogniser(), (-3, 2, 5)
    recogniser.teach([Lesson(recogniser.look_of(_vote(recogniser, "JH", Style(letters=taught * 4))), "Q")])
    for letter, rank in ((taught, "Q"), (other, None)):
        votes = [_vote(recogniser, "JH", Style(letters=letter * 4), turn) for turn in turns]
        assert {recogniser.recalled(vote).taught for vote in votes} == {rank}


def test_a_blurred_index_teaches_nothing(recogniser):
    assert [bool(recogniser.look_of(_vote(recogniser, "5H", Style(), blur=blur))) for blur in (0.7, 3)] == [True, False]
