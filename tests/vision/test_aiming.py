"""What the first run says to change."""

import math

import cv2
import numpy as np
import pytest

from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, card_sprite, lay
from stakelight.sim.deck import card_named
from stakelight.sim.tray import DrawnTray
from stakelight.vision.aiming import MOST_TILT, try_cards, try_dice
from stakelight.vision.tilt import card_tilt
from stakelight.vision.types import Tray


def card_on(cloth=(60, 110, 50), height=220, turn=20):
    image = np.full((720, 1280, 3), cloth, np.uint8)
    lay(image, card_sprite(card_named("7S"), Style(), height), Placement(640, 360, turn))
    return cv2.convertScaleAbs(image, alpha=0.9)


def tilted(image, degrees, focal=985):
    """As a camera that far from straight above would see it, from the same distance."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    lens = np.array([(focal, 0, 640), (0, focal, 360), (0, 0, 1)])
    view = lens @ np.array([(1, 0, 0), (0, cos, 0), (0, sin, 1)]) @ np.linalg.inv(lens)
    return cv2.warpPerspective(image, view, (1280, 720), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize("focal", [800, 985, 1300])
@pytest.mark.parametrize("turn", [0, 35, 90])
@pytest.mark.parametrize("degrees", [0, 20, 35, 50])
def test_the_angle_is_measured_from_a_card(degrees, turn, focal):
    measured = card_tilt(tilted(card_on(turn=turn), degrees, focal), 640 + 360j, 220)
    assert measured == pytest.approx(degrees, abs=4 if degrees else 12)


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("degrees", [0, 20, 40])
def test_a_narrow_card_is_not_taken_for_a_tilt(degrees, turn):
    image = np.full((720, 1280, 3), 60, np.uint8)
    lay(image, cv2.resize(card_sprite(card_named("7S"), Style(), 220), None, fx=0.9, fy=1), Placement(640, 360, turn))
    assert (card_tilt(tilted(image, degrees), 640 + 360j, 220) > MOST_TILT) == (degrees > MOST_TILT)


@pytest.mark.parametrize("picture", [lambda: tilted(card_on(), 20), lambda: cv2.flip(card_on(), 1)])
def test_a_good_picture_needs_no_advice_even_in_a_mirror(picture):
    trial = try_cards(picture(), Tray())
    assert (trial.read, trial.advice) == (("7 of spades",), ())


@pytest.mark.parametrize(
    ("picture", "words"),
    [
        (lambda: tilted(card_on(), 42), "More from above"),
        (lambda: card_on(height=120), "Nearer"),
        (lambda: card_on() // 5, "More light"),
        (lambda: cv2.circle(card_on(), (250, 300), 150, (255, 255, 255), -1), "Less glare"),
        (lambda: cv2.GaussianBlur(card_on(height=330), (0, 0), 2.8), "blurred"),
        (lambda: card_on()[:, :400].copy(), "No card"),
    ],
)
def test_each_fault_is_named(picture, words):
    assert words in " ".join(try_cards(picture(), Tray()).advice)


def test_a_throw_is_read_and_small_dice_call_for_a_nearer_camera():
    tray = DrawnTray(1)
    thrown = tray.dice.throw("d6:5", "d8:3")
    while not tray.dice.settled:
        image = tray.dice.over(tray.frame(0))
    trial = try_dice(image, Tray())
    assert (trial.read, trial.advice) == (tuple(f"d{die.sides}: {die.face}" for die in thrown), ())
    assert "Nearer" in try_dice(cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), Tray()).advice[0]
