"""Things on a gaming table that are not playing cards, however much they look like them."""

import copy
from collections.abc import Sequence

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.faces import PIPS, DeckDesign
from training.ink import Cutout, RandomSource, blank, fit, rounded, stamp, stamp_twice, tall, write
from training.shapes import star


def _shape(rng: RandomSource) -> Image:
    """A plain figure that is no suit."""
    mask = np.zeros((64, 64), np.uint8)
    pen = rng.choice([-1, -1, 7])
    form = rng.randrange(3)
    if form == 0:
        cv2.circle(mask, (32, 32), 28, (255,), pen, cv2.LINE_AA)
    elif form == 1:
        cv2.rectangle(mask, (6, 6), (58, 58), (255,), pen)
    else:
        cv2.drawContours(mask, [np.array([(32, 4), (60, 60), (4, 60)])], 0, (255,), pen, cv2.LINE_AA)
    return mask


def back(deck: DeckDesign) -> Cutout:
    rng, material = deck.rng, deck.material
    canvas, border = blank(deck.width, deck.height, (242, 242, 242)), deck.height * rng.choice([0, 0.03, 0.05])
    if rng.chance(0.5):
        picture = rng.choice(material.backs + material.pictures)
    else:
        tile = blank(24, 24, rng.colour(0, 200))
        motif = rng.choice(deck.shapes if rng.chance(0.4) else material.icons)
        stamp(tile, fit(motif, 20, 20), rng.colour(190, 255), 12, 12)
        tile = np.vstack([np.hstack([tile, tile[:, ::-1]]), np.hstack([tile[::-1], tile[::-1, ::-1]])])
        across = rng.randint(2, 7)
        picture = np.tile(tile, (across * 3 // 2, across, 1))
    inset = round(border)
    area = canvas[inset : deck.height - inset, inset : deck.width - inset]
    area[:] = fit(picture[..., rng.sample(range(3), 3)], *area.shape[1::-1])
    return Cutout(canvas, deck.alpha)


def number_card(deck: DeckDesign) -> Cutout:
    """A card from a family game: numbers in the corners, with no suit or with some other sign."""
    rng, material, width, height = deck.rng, deck.material, deck.width, deck.height
    canvas, ink = blank(width, height, deck.stock), rng.choice([*deck.inks, rng.colour(0, 200)])
    number = deck.sign_mask(rng.choice([*PIPS, "1", "0", "A", "K", "S", "R", "W"]))
    if rng.chance(0.5):
        edge = round(height * rng.uniform(0, 0.05))
        cv2.rectangle(canvas, (edge, edge), (width - edge, height - edge), rng.colour(0, 240), -1)
        axes = round(width * 0.33), round(height * 0.4)
        cv2.ellipse(canvas, (width // 2, height // 2), axes, 25, 0, 360, deck.stock, rng.choice([-1, 1 + height // 50]))
        stamp_twice(canvas, number, deck.stock, deck.x + edge, deck.y + edge)
        if rng.chance(0.4):
            underline = np.full((1 + height // 90, number.shape[1]), 255, np.uint8)
            stamp_twice(canvas, underline, deck.stock, deck.x + edge, deck.y + edge + deck.size * 0.65)
        middle = number
    else:
        middle = rng.choice([rng.choice(material.icons), rng.choice(material.icons), _shape(rng), number])
        small = fit(middle, deck.suit_size * 0.9, deck.suit_size)
        deck.index(canvas, number, small * rng.chance(0.8), ink)
    stamp(canvas, tall(middle, height * rng.uniform(0.2, 0.42)), ink, width / 2, height / 2)
    return Cutout(canvas, deck.alpha)


def other_suit(deck: DeckDesign) -> Cutout:
    """A card laid out just like ours, whose suit is a star or some other sign."""
    rng, other = deck.rng, copy.copy(deck)
    sign = rng.choice([star(rng, ("bare",)), star(rng, ("bare",)), rng.choice(deck.material.icons), _shape(rng)])
    other.shapes = other.large_shapes = [sign] * 4
    return Cutout(other.card(rng.choice([*PIPS, deck.letters[0]]), rng.randrange(4)).pixels, deck.alpha)


def pattern_card(deck: DeckDesign) -> Cutout:
    """One to three long figures and no index, as in matching games."""
    rng, canvas = deck.rng, blank(deck.width, deck.height, deck.stock)
    outline = rng.choice(
        [
            [(4, 24), (50, 3), (96, 24), (50, 45)],
            cv2.ellipse2Poly((50, 24), (46, 20), 0, 0, 360, 20),
            [(4, 30), (18, 6), (55, 16), (88, 3), (96, 18), (78, 42), (42, 32), (14, 45)],
        ]
    )
    mask, points = np.zeros((48, 100), np.uint8), [np.array(outline, np.int32)]
    cv2.fillPoly(mask, points, (rng.choice([0, 90, 255]),))
    cv2.polylines(mask, points, True, (255,), 4, cv2.LINE_AA)
    mask, count, ink = (
        tall(mask, deck.height * 0.2),
        rng.randint(1, 3),
        rng.choice([deck.inks[1], rng.colour(0, 190)]),
    )
    for row in range(count):
        stamp(canvas, mask, ink, deck.width / 2, deck.height * (0.5 + 0.27 * (row - (count - 1) / 2)))
    return Cutout(canvas, deck.alpha)


def trading_card(deck: DeckDesign) -> Cutout:
    rng, material, width, height = deck.rng, deck.material, deck.width, deck.height
    canvas, edge = blank(width, height, rng.choice([(20, 20, 20), (240, 240, 240), rng.colour()])), height // 28
    canvas[edge:-edge, edge:-edge] = blank(width - 2 * edge, height - 2 * edge, rng.colour(60, 250))
    window = canvas[height // 8 : height * 5 // 9, 2 * edge : -2 * edge]
    picture = rng.choice([rng.choice(material.pictures + material.jokers), rng.choice(material.courts[0])[90:230]])
    window[:] = fit(picture, window.shape[1], window.shape[0])
    canvas[height * 5 // 8 : height * 8 // 9, 2 * edge : -2 * edge] = rng.randint(190, 245)
    for top, bottom in ((0.055, 0.1), (0.65, 0.87)):
        write(
            canvas,
            rng,
            material.words,
            (width * 0.13, height * top, width * 0.85, height * bottom),
            height / 28,
            (20, 20, 20),
        )
    for x, y in ((0.87, 0.08), (0.77, 0.08), (0.85, 0.92), (0.12, 0.08), (0.12, 0.18)):
        if rng.chance(0.5):
            size = height * rng.uniform(0.045, 0.09)
            cv2.circle(canvas, (round(width * x), round(height * y)), round(size * 0.7), rng.colour(170, 255), -1)
            mark = rng.choice([deck.font[rng.choice("123456789")], rng.choice(material.icons)])
            stamp(canvas, tall(mark, size), (20, 20, 20), width * x, height * y)
    return Cutout(canvas, deck.alpha)


def paper(deck: DeckDesign) -> Cutout:
    rng, width, height = deck.rng, deck.width * 3 // 2, deck.height * 3 // 2
    canvas, size = blank(width, height, rng.near(deck.stock, 12)), height * rng.scale(0.018, 0.09)
    if rng.chance(0.4):
        canvas[:: max(3, round(size * 1.6))] = 170
    margin, ink = width * rng.uniform(0.04, 0.15), rng.choice([*deck.inks, (140, 50, 30)])
    box = margin, margin, width - margin, height * rng.uniform(0.3, 0.95)
    write(canvas, rng, deck.material.words, box, size, ink)
    return Cutout(canvas, np.full((height, width), 255, np.uint8))


def die(deck: DeckDesign) -> Cutout:
    rng, size = deck.rng, max(10, round(deck.height * deck.rng.uniform(0.16, 0.35)))
    body, ink = rng.choice([(deck.stock, rng.choice(deck.inks)), (rng.colour(0, 200), (240, 240, 240))])
    canvas, alpha = blank(size, size, body), rounded(size, size, size * 0.16)
    if rng.chance(0.5):
        sides: list[Sequence[tuple[float, float]]] = [[(0, 0)], [(-1, -1), (0, 0)], PIPS["4"], PIPS["5"], PIPS["6"]]
        for column, row in rng.choice(sides):
            for side in (1, -1):
                at = round(size * (0.5 + side * column * 0.26)), round(size * (0.5 + side * row * 0.26))
                cv2.circle(canvas, at, max(1, size // 10), ink, -1, cv2.LINE_AA)
    else:
        turns = np.arange(6) * np.pi / 3
        corners = (size / 2 * (1 + np.stack([np.sin(turns), np.cos(turns)], 1))).astype(np.int32)
        alpha = cv2.fillPoly(np.zeros_like(alpha), [corners], (255,), cv2.LINE_AA)
        cv2.polylines(canvas, [corners[1::2].copy()], True, rng.near(body, 60), 1, cv2.LINE_AA)
        for x, y, scale in ((0.5, 0.48, 0.33), (0.24, 0.68, 0.17), (0.76, 0.68, 0.17), (0.5, 0.15, 0.14)):
            stamp(canvas, tall(deck.font[rng.choice("123456789")], size * scale), ink, size * x, size * y)
    return Cutout(canvas, alpha)


def chip(deck: DeckDesign) -> Cutout:
    rng, radius = deck.rng, max(8, round(deck.height * deck.rng.uniform(0.17, 0.27)))
    body, ink = rng.sample([rng.colour(0, 200), (240, 240, 240)], 2)
    canvas, middle, count = blank(2 * radius, 2 * radius, body), (radius, radius), rng.choice([4, 6, 8])
    for spot in range(count):
        turn = 2 * np.pi * spot / count
        mark = deck.shapes[spot % 4] if count != 6 else np.full((8, 8), 255, np.uint8)
        stamp(
            canvas, tall(mark, radius * 0.3), ink, radius * (1 + 0.8 * np.sin(turn)), radius * (1 + 0.8 * np.cos(turn))
        )
    cv2.circle(canvas, middle, round(radius * 0.58), ink, 1, cv2.LINE_AA)
    mark = rng.choice([deck.sign_mask(rng.choice(["5", "10", "1", "2"])), rng.choice(deck.shapes)])
    stamp(canvas, tall(mark, radius * 0.6), ink, *middle)
    return Cutout(canvas, cv2.circle(np.zeros(canvas.shape[:2], np.uint8), middle, radius - 1, (255,), -1, cv2.LINE_AA))


def trinket(deck: DeckDesign) -> Cutout:
    size = deck.height * deck.rng.scale(0.2, 0.9)
    thing = fit(deck.rng.choice(deck.material.things), size, size)
    return Cutout(np.ascontiguousarray(thing[..., 2::-1]), np.ascontiguousarray(thing[..., 3]))


def mat_print(deck: DeckDesign) -> Cutout:
    """Lettering and suit signs printed on the table's cloth."""
    rng, material = deck.rng, deck.material
    width, height = deck.height * 3 // 2, deck.height
    mask, size = np.zeros((height, width, 3), np.uint8), height * rng.scale(0.08, 0.35)
    form, across = rng.choice(["suits", "suits", "words", "mixed"]), rng.chance(0.7)
    x = y = size * 0.7
    while x < width - size / 2 and y < height - size / 2:
        kinds = {
            "suits": deck.shapes,
            "words": material.words,
            "mixed": [*deck.shapes, *rng.sample(material.words, 6)],
        }
        mark = tall(rng.choice(kinds[form]), size)
        stamp(mask, mark, (255, 255, 255), x + (mark.shape[1] - size) / 2, y)
        x, y = (x + mark.shape[1] + size * 0.25, y) if across else (x, y + size * 1.25)
    if rng.chance(0.3):
        cv2.rectangle(mask, (0, 0), (width - 1, height - 1), (255, 255, 255), 2 + height // 80)
    ink = rng.choice([*deck.inks, (235, 235, 235), (235, 235, 235), (90, 200, 230), rng.colour()])
    return Cutout(blank(width, height, ink), np.ascontiguousarray(mask[..., 0]))


CARDS = (back, back, *[number_card] * 3, other_suit, other_suit, pattern_card, trading_card, trading_card, paper)
SMALL_THINGS = (die, die, chip, trinket)
