"""How an index looks, for remembering what the table has said of it.

The reader's last layer tells suits and known signs apart. Signs that it does not know look much the same to it, and so
do hidden ones, so a look holds the rank sign's ink as well.
"""

from functools import lru_cache

import cv2
import numpy as np

from stakelight.vision.cards.nets import Corner, upright
from stakelight.vision.taught import Nearness
from stakelight.vision.types import Image

NEARNESS = Nearness(same=0.92, margin=0.04, unlike=0.3)
"""Two looks at one bold 5 are usually 0.98 alike, and a 5 and a 6 of its deck at most 0.91. Other suits are unlike."""
INK = np.s_[8:28, 16:36]
AROUND_INK = np.s_[6:30, 14:38]
"""The rank sign in the reader's square, and how far it may be out of place."""
INK_SIDE = 20
LEAST_SHARPNESS = 0.24
"""The share of a sign's contrast that lies in fine detail. Below it, one blurred sign looks like another."""


def _grey(corner: Corner) -> Image:
    assert corner.seen
    return upright(*corner.seen).astype(np.float32)


@lru_cache(maxsize=64)  # a tracker asks for each card's in every frame
def look(corner: Corner) -> "Image | None":
    """None if it is too blurred to be known again."""
    if not corner.seen:
        return None
    ink = _grey(corner)[INK]
    if (ink - cv2.GaussianBlur(ink, (0, 0), 1.2)).std() < LEAST_SHARPNESS * (ink.std() + 1):
        return None
    return np.concatenate([part / np.abs(part).max() for part in (corner.embedding, (ink - ink.mean()).ravel())])


def likenesses(corner: Corner, looks: Image) -> Image:
    """Of each look to a corner: the lesser of its two parts'."""
    layers, inks = np.split(looks, [-(INK_SIDE**2)], axis=1)
    cosines = layers @ corner.embedding / (np.linalg.norm(layers, axis=1) * np.linalg.norm(corner.embedding) + 1e-9)
    around = _grey(corner)[AROUND_INK]
    for at in np.flatnonzero(cosines >= NEARNESS.same - NEARNESS.margin):
        ink = inks[at].reshape(INK_SIDE, INK_SIDE)
        cosines[at] = min(cosines[at], cv2.matchTemplate(around, ink, cv2.TM_CCOEFF_NORMED).max())
    return np.asarray(cosines)
