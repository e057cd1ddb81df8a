"""Tables, a hand and other things that appear in a generated deal. None of it is shared with the training."""

from functools import lru_cache
from typing import Literal

import cv2
import numpy as np
import PIL.Image

from stakelight.games.cards.mat import draw_mat
from stakelight.sim.art import faces
from stakelight.sim.art.pen import Colour, Pen, curve
from stakelight.sim.art.sprites import back_sprite, sprite
from stakelight.sim.deck import SUITS
from stakelight.vision.types import Image

Surface = Literal["felt", "dark wood", "pale wood", "white", "gingham", "printed", "mat"]
Prop = Literal["back", "chip", "die"]

SKINS: tuple[Colour, ...] = ((236, 196, 172), (208, 156, 122), (158, 108, 78), (98, 66, 50))
SLEEVES: tuple[Colour, ...] = ((58, 66, 84), (240, 240, 236), (20, 20, 22), (160, 34, 40), (40, 100, 60))
ARM_MM = 400
"""From fingertip to the far end of the hand's sprite."""


def _grain(size: tuple[int, int], cell: tuple[int, int], seed: int) -> Image:
    """Smooth noise of about unit strength, in blotches `cell` pixels wide and tall."""
    coarse = np.random.default_rng(seed).standard_normal((size[1] // cell[1] + 2, size[0] // cell[0] + 2), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


@lru_cache(maxsize=8)
def table(surface: Surface, size: tuple[int, int]) -> Image:
    width, height = size
    colours: dict[Surface, Colour] = {
        "dark wood": (66, 42, 30),
        "pale wood": (218, 190, 148),
        "white": (238, 238, 236),
        "gingham": (236, 232, 224),
        "printed": (36, 58, 112),
    }
    picture = PIL.Image.new("RGB", size, colours.get(surface, (34, 104, 62)))
    if surface == "mat":
        picture = draw_mat().resize(size, PIL.Image.Resampling.BOX)
    elif surface == "printed":
        pen, gold = Pen(picture, 1), (206, 178, 104)
        for step, suit in enumerate(SUITS * 2):
            pen.sign(suit, (width * (step + 0.5) / 8, height * 0.09), 56, gold if step % 2 else (16, 18, 28))
        pen.text("PAYS 3 TO 2", (width / 2, height * 0.9), 44, width * 0.8, gold)
        pen.box((width * 0.03, height * 0.17, width * 0.97, height * 0.83), 90, None, gold, 4)
    pixels = np.asarray(picture, np.float32)[..., ::-1].copy()
    if surface == "gingham":
        for stripes in (np.arange(width)[None, :] // 46 % 2, np.arange(height)[:, None] // 46 % 2):
            pixels *= 1 - stripes[..., None] * np.array((0.55, 0.55, 0.12), np.float32)
    texture = 0.02 * _grain(size, (2, 2), 1) + 0.015 * _grain(size, (90, 90), 2)
    if "wood" in surface:
        texture += 0.05 * _grain(size, (260, 5), 3) + 0.05 * _grain(size, (500, 40), 4)
    pixels *= 1 + texture[..., None] * (0.3 if surface == "white" else 1)
    return pixels.clip(0, 255).astype(np.uint8)


@lru_cache(maxsize=4)
def hand(skin: Colour, card_height: int, sleeve: Colour = SLEEVES[0]) -> Image:
    """The back of a right hand and its sleeve, fingers up, in scale with the cards."""
    scale = card_height / faces.HEIGHT
    picture = PIL.Image.new("RGBA", (round(130 * scale), round(ARM_MM * scale)))
    pen = Pen(picture, scale)
    crease = (skin[0] * 3 // 4, skin[1] * 2 // 3, skin[2] * 2 // 3)
    nail = (min(255, skin[0] + 22), min(255, skin[1] + 14), min(255, skin[2] + 22))
    pen.line([(46, 135), (24, 104), (15, 74)], skin, 20)
    pen.disc((24, 104), 10, skin)
    pen.disc((15, 74), 10, skin)
    back = curve((34, 74), (26, 120), (42, 150), (43, 170), (43, 220), (36, 260), (34, ARM_MM))
    back += curve((108, ARM_MM), (106, 260), (98, 220), (98, 170), (100, 150), (112, 120), (107, 80))
    pen.shape(back, skin)
    for left, tip in ((34, 9), (53, 0), (72, 6), (90, 26)):
        pen.box((left, tip, left + 17.5, 100), 8.5, skin)
        pen.box((left + 4, tip + 2, left + 13.5, tip + 14), 4, nail, crease)
        for joint in (24, 44, 47):
            pen.line([(left + 4, tip + joint), (left + 13.5, tip + joint)], crease, 0.5)
    pen.box((30, 235, 112, ARM_MM + 9), 6, sleeve)

    pixels = np.array(picture)
    roundness = np.minimum(cv2.distanceTransform(pixels[..., 3], cv2.DIST_L2, 3) / (9 * scale), 1) ** 0.5
    shade = 0.66 + 0.34 * roundness + 0.02 * _grain(picture.size, (14, 22), 5)
    pixels[..., :3] = (pixels[..., :3] * shade[..., None]).clip(0, 255)
    return sprite(PIL.Image.fromarray(pixels), 4 * scale, round(11 * scale))


@lru_cache(maxsize=4)
def thing(kind: Prop, card_height: int) -> Image:
    """Something from a games table that is not a card's face."""
    if kind == "back":
        return back_sprite(card_height)
    scale = 2 * card_height / faces.HEIGHT
    width, height = {"chip": (40, 40), "die": (18, 18)}[kind]
    picture = PIL.Image.new("RGBA", (round(width * scale), round(height * scale)))
    pen, white, red = Pen(picture, scale), (246, 244, 238), (170, 30, 40)
    if kind == "chip":
        pen.disc((20, 20), 19.6, red)
        pen.disc((20, 20), 12, white)
        pen.text("5", (20, 20), 11, 9, red)
    else:
        pen.box((0, 0, width, height), 3, white)
        for x, y in ((4.5, 4.5), (13.5, 4.5), (9, 9), (4.5, 13.5), (13.5, 13.5)):
            pen.disc((x, y), 1.7, (20, 20, 24))
    return sprite(picture.reduce(2), card_height / 120)


@lru_cache(maxsize=2)
def glare(card_height: int) -> Image:
    """A lamp's reflection on a glossy card. It burns out the face, and blooms a little past the edge."""
    burnt = np.zeros((round(card_height * 1.4), round(card_height * 1.15)), np.uint8)
    margin = round(card_height * 0.19)
    burnt[margin:-margin, margin:-margin] = 255
    bloom = cv2.convertScaleAbs(cv2.GaussianBlur(burnt, (0, 0), card_height / 30), alpha=1.3)
    return cv2.merge([bloom] * 4)
