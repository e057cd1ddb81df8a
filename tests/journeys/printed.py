"""A table with the box's own printed mat on it, under a camera that may be mounted any way round."""

import re
from unittest import mock

import cv2
import numpy as np
from PIL import ImageDraw

from stakelight.games import commands as c
from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, back_sprite, card_sprite, lay
from stakelight.sim.deck import card_named
from tests.web.clients import Client

SIZE = 1280, 720
PIXELS_A_MM = 2.9
CARD_MM, STEP_MM = 88, 26
WOOD = 60, 85, 120


def printed(box, layout):
    """The PDF that the Camera tab gives, with its sheets side by side, and the place of each word on it."""
    words, write = [], ImageDraw.ImageDraw.text

    def noting(draw, place, text, *more, **options):
        if min(draw.im.size) > 500:  # not the OLED, which is drawn meanwhile
            words.append((draw, place, text))
        write(draw, place, text, *more, **options)

    with mock.patch.object(ImageDraw.ImageDraw, "text", noting):
        pdf = Client(box).get(f"/api/mat?layout={layout}").body
    jpegs = re.findall(rb"stream\n(\xff\xd8.*?)\nendstream", pdf, re.DOTALL)
    sheets = [cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) for jpeg in jpegs]
    width, points = sheets[0].shape[1], float(re.search(rb"MediaBox \[ 0 0 ([\d.]+)", pdf)[1])
    scale = PIXELS_A_MM * points * 25.4 / 72 / width
    pens = list(dict.fromkeys(draw for draw, _, _ in words))
    places = {text: ((pens.index(draw) * width + x) * scale, y * scale) for draw, (x, y), text in words}
    return cv2.resize(np.hstack(sheets), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), places


class PrintedTable:
    """Takes the drawn tray's place under a box's camera, and frames the tray as its owner would.

    It knows nothing of the box's zones: `boxes` has the coloured box that each of `labels` is printed in.
    """

    settled = True

    def __init__(self, box, layout, labels, rotation=0, swapped=False):
        box.execute(c.ChangeSettings(tray_layout=layout, tray_rotation=rotation, tray_swapped=swapped))
        paper, places = printed(box, layout)
        margin = (SIZE[0] - paper.shape[1]) // 2
        self._mat = cv2.copyMakeBorder(paper, 0, SIZE[1], margin, SIZE[0], cv2.BORDER_CONSTANT, value=WOOD)
        self._mat, self._rotation = self._mat[: SIZE[1], : SIZE[0]], rotation
        self.boxes = {label: self._box_above(places[label][0] + margin, places[label][1]) for label in labels}
        self.sweep()
        corners = np.array(list(self.boxes.values())) / (SIZE * 2)
        box.tray = box.film.tray = self
        box.execute(c.ChangeSettings(tray_area=(*corners.min(0)[:2].tolist(), *corners.max(0)[2:].tolist())))
        box.restart()

    def _box_above(self, x, y):
        seed, alike = (round(x), round(y - 25 * PIXELS_A_MM)), (10,) * 3
        flood = cv2.floodFill(self._mat.copy(), None, seed, (0, 0, 0), alike, alike, cv2.FLOODFILL_FIXED_RANGE)
        left, top, width, height = flood[3]
        return left, top, left + width, top + height

    def lay(self, label, *cards):
        """Down the middle of a printed box, each leaving the last one's index showing. None lies face down."""
        self._cards[label] = [*self._cards.get(label, ()), *cards]
        self._draw()

    def reveal(self, label, card):
        self._cards[label] = [own or card for own in self._cards[label]]
        self._draw()

    def sweep(self):
        self._cards = {}
        self._draw()

    def jpeg(self, now):
        return self._jpeg

    def _draw(self):
        frame, height = self._mat.copy(), round(CARD_MM * PIXELS_A_MM)
        for label, cards in self._cards.items():
            left, top, right, _ = self.boxes[label]
            for place, card in enumerate(cards):
                clear = CARD_MM + 4 - STEP_MM if label == "dealer" and place else 0
                down = (6 + CARD_MM / 2 + STEP_MM * place + clear) * PIXELS_A_MM
                face = card_sprite(card_named(card), Style(), height) if card else back_sprite(height)
                lay(frame, face, Placement((left + right) / 2, top + down, 2 * (-1) ** place))
        self._jpeg = cv2.imencode(".jpg", np.rot90(frame, self._rotation // 90).copy())[1].tobytes()
