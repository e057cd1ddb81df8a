"""How far from straight above a camera looks at a card, from the shape of the card's outline."""

import math

import cv2
import numpy as np

from stakelight.vision.types import Image

FOCAL_LENGTH = 0.77
"""In lengths of the picture's longer side, as is usual for webcams and phones."""
POKER, BRIDGE = 63.5 / 88.9, 57.2 / 88.9
"""Width over height."""
BRIDGE_MISFIT = 0.004
"""A poker card under an unusual lens can pass for a bridge card, so that must fit better by this many heights."""
SEARCH_HEIGHTS = 1.1
LEAST_AREA = 0.2  # of the square of the card's height
STRAIGHT_SHARE = 0.7  # of each side, between its rounded corners
MOST_MISFIT = 0.015  # of the card's height


def card_tilt(image: Image, centre: complex, height: float) -> float | None:
    """In degrees, for a card of roughly that place and height in pixels. None if its outline cannot be made out."""
    corners = _outline(image, centre, height)
    if corners is None:
        return None
    rows, columns = image.shape[:2]
    focal = FOCAL_LENGTH * max(rows, columns)
    lens = np.array([(focal, 0, columns / 2), (0, focal, rows / 2), (0, 0, 1)])
    fits = []
    for width, handicap in ((POKER, 0), (1 / POKER, 0), (BRIDGE, BRIDGE_MISFIT), (1 / BRIDGE, BRIDGE_MISFIT)):
        card = np.array([(-width, -1, 0), (width, -1, 0), (width, 1, 0), (-width, 1, 0)], np.float64)
        _, turns, places, misfits = cv2.solvePnPGeneric(card, corners, lens, np.zeros(4), flags=cv2.SOLVEPNP_IPPE)
        for turn, place, misfit in zip(turns, places, np.ravel(misfits), strict=True):
            facing = abs(cv2.Rodrigues(turn)[0][:, 2] @ place.ravel()) / np.linalg.norm(place)
            fits.append((misfit / height + handicap, math.degrees(math.acos(min(1.0, float(facing))))))
    least, tilt = min(fits, default=(math.inf, 0.0))
    return tilt if least < MOST_MISFIT else None


def _outline(image: Image, centre: complex, height: float) -> "Image | None":
    """Where the four sides of the pale patch around that place meet, in order."""
    reach = SEARCH_HEIGHTS * height
    left, top = max(0, round(centre.real - reach)), max(0, round(centre.imag - reach))
    around = image[top : round(centre.imag + reach), left : round(centre.real + reach)]
    if not around.size:
        return None
    whiteness = cv2.GaussianBlur(around.min(axis=2), (3, 3), 0)
    split, _ = cv2.threshold(whiteness, 0, 255, cv2.THRESH_OTSU)
    higher, _ = cv2.threshold(whiteness[whiteness >= split], 0, 255, cv2.THRESH_OTSU)  # for a pale table
    for level in (split, higher):
        if (corners := _corners((whiteness > level).astype(np.uint8), centre - complex(left, top), height)) is not None:
            return np.asarray(corners + np.array((left, top)))
    return None


def _corners(pale: Image, centre: complex, height: float) -> "Image | None":
    patches = cv2.findContours(pale, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    patch = next((p for p in patches if cv2.pointPolygonTest(p, (centre.real, centre.imag), False) > 0), None)
    if patch is None or cv2.contourArea(patch) < LEAST_AREA * height**2:
        return None
    edge = patch.reshape(-1, 2).astype(np.float64)
    if edge.min() == 0 or (edge.max(axis=0) + 1 == pale.shape[::-1]).any():
        return None
    rough = cv2.approxPolyDP(cv2.convexHull(patch), 0.04 * cv2.arcLength(patch, True), True).reshape(-1, 2)
    if len(rough) != 4:
        return None
    sides = [_side(edge, rough[at - 1], rough[at]) for at in range(4)]
    meetings = np.array([np.cross(sides[at - 1], sides[at]) for at in range(4)])
    corners: Image = meetings[:, :2] / meetings[:, 2:]
    return corners if np.isfinite(corners).all() else None


def _side(edge: Image, start: Image, end: Image) -> Image:
    """The line through the edge's straight run between two rough corners, as a, b and c of ax + by + c = 0."""
    along = ((edge - (start + end) / 2) @ (1, 1j)) / ((end - start) @ (1, 1j))
    run = edge[(abs(along.real) < STRAIGHT_SHARE / 2) & (abs(along.imag) < 0.1)]
    points = run if len(run) > 2 else np.array([start, end])
    across, down, x, y = cv2.fitLine(points.astype(np.float32), cv2.DIST_HUBER, 0, 0.01, 0.01).ravel().tolist()
    return np.array([down, -across, across * y - down * x])
