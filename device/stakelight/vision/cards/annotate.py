"""Pictures of the cards that were read."""

from collections.abc import Sequence

import cv2
import numpy as np

from stakelight.vision.annotate import DARK, SURE, UNSURE, Bounds, label, marked_copy
from stakelight.vision.cards.events import SeenCard
from stakelight.vision.types import Image, Tray

_TRAY = (255, 210, 120)


def annotate(image: Image, cards: Sequence[SeenCard], tray: Tray | None = None) -> Image:
    """A copy of the picture, 1600 px at most, with each index outlined, each card named, and the tray if given."""
    marked = marked_copy(image)
    height, width = marked.shape[:2]
    taken: list[Bounds] = []
    for name, area in tray.zones.items() if tray else ():
        left, top, right, bottom = (round(edge) for edge in np.multiply(area, (width, height, width, height)))
        cv2.rectangle(marked, (left, top), (right - 1, bottom - 1), _TRAY, 2)
        label(marked, name, ((left + right) / 2, top), _TRAY, taken)
    for card in cards:
        colour = SURE if card.rank else UNSURE
        centre = (card.centre[0] * width, card.centre[1] * height)
        for index in card.indices:
            outline = np.multiply(index, (width, height)).round().astype(np.int32)
            nearest = min(outline.tolist(), key=lambda corner: float(np.hypot(*np.subtract(corner, centre))))
            cv2.line(marked, nearest, (round(centre[0]), round(centre[1])), colour, 1, cv2.LINE_AA)
            cv2.polylines(marked, [outline], True, DARK, 4, cv2.LINE_AA)
            cv2.polylines(marked, [outline], True, colour, 2, cv2.LINE_AA)
    for card in cards:  # names go on last, so that no line crosses one
        name = f"{card.rank or '?'} {card.suit}" if card.suit else "joker"
        centre = (card.centre[0] * width, card.centre[1] * height)
        label(marked, f"{name} {card.confidence:.0%}", centre, SURE if card.rank else UNSURE, taken)
    if not cards:
        label(marked, "no card read", (width / 2, height), UNSURE, taken)
    return marked
