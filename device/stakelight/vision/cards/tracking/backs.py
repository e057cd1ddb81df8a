"""Finds cards that lie face down: things that are a card wide, lie by themselves and show no index."""

import cv2
import numpy as np

from stakelight.vision.cards.tracking.follower import Follower
from stakelight.vision.cards.tracking.outline import footprints
from stakelight.vision.cards.tracking.view import REST_S, SHADOW_HEIGHTS
from stakelight.vision.motion import SCALE, grown
from stakelight.vision.types import Image

LEAST_SHAPES_HEIGHTS = ((0.56, 0.1), (0.1, 0.8))
"""The least that shows of one that is tucked under another card, wide by tall. A chip is 0.45 across."""


class Backs:
    def __init__(self) -> None:
        self._cells: Image | None = None
        self.middles: list[complex] = []

    def update(self, follower: Follower) -> None:
        """What is hidden, moving or still to be read stays as it was."""
        view, foreground = follower.view, follower.foreground
        if foreground is None:
            return
        hidden = grown(foreground.arms | view.motion.moved(view.now - REST_S), 1) | view.survey.pending
        if view.survey.backlog or follower.arrivals.undecided:
            hidden[:] = True
        cells = foreground.objects & ~hidden
        if self._cells is not None:
            cells |= self._cells & hidden
        self._cells, self.middles = None, []
        if cells.any():
            cells &= ~footprints([card.outline for card in follower.memory.present], cells.shape, SHADOW_HEIGHTS)
            backs: Image = np.zeros(cells.shape, np.uint8)
            for wide, tall in LEAST_SHAPES_HEIGHTS:
                kernel = np.ones([round(side * view.card_height / SCALE) | 1 for side in (tall, wide)], np.uint8)
                backs |= cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=0)
            self._cells = backs.view(bool)
            self.middles = [complex(*middle) * SCALE for middle in cv2.connectedComponentsWithStats(backs)[3][1:]]
