"""Follows the tray between one rest and the next, from thumbnails alone: what rolls, and what a hand takes."""

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum

import cv2
import numpy as np

from stakelight.vision.dice.cells import changed, contrast, discs, leapt, lit_as, only_a_trace, solid, square
from stakelight.vision.dice.drift import Drift, Landmarks
from stakelight.vision.dice.nets import Circle
from stakelight.vision.motion import LEAST_MOVING_CELLS, SCALE, grown, share
from stakelight.vision.types import Image

HAND_SHARE = 0.01
"""A patch of change that reaches in from the edge, and is this share of the picture or more, is a hand."""
HAND_REACH = 0.04
"""A hand's shadow and blur stir the picture this far around it, as a share of the picture's width."""
DIE_SHADOW, LONG_SHADOW = 1.7, 3.0
"""When a die comes or goes, the picture usually changes within so many of its radii, and at most so many."""
KEPT_SHARE = 0.12
"""A die lies as it did if no more than this share of it has changed."""
CLOTH_SHARE = 0.03
"""A place shows the cloth again if no more than this share of it differs."""
BARE_CONTRAST = 0.4
"""Where the cloth is not known, a place is bare if it has less than this share of the die's contrast."""
STRAY_SHARE = 0.15
"""Less change than this share of a die is noise."""
LEAST_DIE_CELLS = 20
PATCH_COVER = 0.3
"""A new die changes at least this share of its place."""
MOST_GLIMPSES, MOST_PATCHES = 400, 12


class Fate(IntEnum):
    """What is known of an old die that is no longer in its place."""

    UNTOUCHED = 0
    """No hand came near it."""
    COVERED = 1
    """A hand was over it, or it was out of sight."""
    HELD = 2
    """Its place was bare and nothing lay elsewhere, so it was in the hand."""
    GONE = 3
    """The same, with no hand in the picture that has been at it."""


def _without(cloth: Image, rest: Image, fates: Mapping[Circle, Fate]) -> Image:
    """With a guess at what lies under the dice that the cloth still shows, since they were there from the start."""
    differing = changed(rest, cloth)
    shown = [spot for spot, fate in fates.items() if not fate and share(square(differing, spot, 0.6)) <= CLOTH_SHARE]
    return cv2.inpaint(cloth, discs(cloth, shown, DIE_SHADOW).view(np.uint8), 2, cv2.INPAINT_NS) if shown else cloth


class Stirring:
    """All that has happened since the tray looked like `rest`. Places are in frame pixels.

    Old dice are known by their circles at that rest. All else is as the camera sees it now.
    """

    def __init__(
        self, rest: Image, watched: Image, fates: Mapping[Circle, Fate], now: float, last: "Stirring | None" = None
    ) -> None:
        """`watched` is true where the tray is, and `last` is the stirring that has just come to this rest."""
        self._first = self._rest, self._cloth = (
            rest,
            _without(last._cloth_at(rest, fates) if last else rest, rest, fates),
        )
        """The cloth is the tray without its dice or a hand, as far as that has been seen."""
        self._picture, self._watched, self._landmarks = rest, watched, Landmarks(rest)
        self._changes = self._fresh = self._hand = self._reach = self._strays = np.zeros_like(watched)
        self._arm: Image = grown(last._hand, 2) if last else self._hand
        """Where a hand lay at the rest. It shows only by the slivers that change as it fidgets."""
        self._hidden = {spot for spot, fate in fates.items() if fate}
        self._rolling: deque[tuple[float, complex]] = deque(maxlen=MOST_GLIMPSES)
        self._resting: deque[tuple[float, complex]] = deque(maxlen=MOST_GLIMPSES)
        """When and where something new was seen apart from a hand, before any drift."""
        self._now = now
        self.shape, self.drift, self.fates = rest.shape, Drift(), dict(fates)
        self.moved_at = self.rolled_at = now
        """When anything last moved, and when anything did that was no tremor and was clear of a hand."""
        self.hand_at = -math.inf
        self.still_frames = 0

    @property
    def hand(self) -> bool:
        return bool(self._hand.any())

    @property
    def news(self) -> bool:
        """Whether there is anything to look at."""
        return int(self._changes.sum()) >= LEAST_MOVING_CELLS or Fate.GONE in self.fates.values()

    def changed_share(self, spot: Circle, radii: float = 0.6) -> float:
        return share(square(self._changes, spot, radii))

    def kept(self, old: Circle) -> bool:
        """Whether an old die has lain as it does all along."""
        unchanged = self.changed_share(self.drift.moved(old)) <= KEPT_SHARE
        return unchanged and old not in self._hidden and self.fates[old] < Fate.GONE and self._in_view(old)

    def undisturbed(self, old: Circle, new: Circle) -> bool:
        """Whether a die is where it was, and no hand has been at it."""
        return self.fates[old] == Fate.UNTOUCHED and self.drift.moved(old).gap(new) < 0.2

    def hidden(self, old: Circle, thrown: bool) -> bool:
        """Whether an old die could still be in its place, unseen. If dice were `thrown`, only a hand hides one."""
        if self.hand and not thrown:  # a hand of the table's colour makes a place look bare
            return self.fates[old] in (Fate.COVERED, Fate.HELD)
        bare = self._in_view(old) and self._bare(old)
        return self.fates[old] == Fate.COVERED and not bare and (self.hand or not thrown)

    def uncharted(self, spot: Circle) -> bool:
        """Whether a place was beyond the picture's edge at the last rest."""
        return not self._inside(self.drift.back.place(spot.centre))

    def engulfed(self, spot: Circle) -> bool:
        """Whether all around a die has changed with it, as in an open palm, or when a lid is taken off."""
        return share(square(self._hand, spot, 2)) > 0.8

    def touches_hand(self, spot: Circle, radii: float = 0.5) -> bool:
        return bool(square(self._hand, spot, radii).any())

    def thrown_at(self, landed: Sequence[Circle]) -> float | None:
        """When something was first seen to roll at a place where no die began or ended, if ever."""
        ends = [(end.centre, end.radius) for end in self.fates]
        ends += [(self.drift.back.place(end.centre), end.radius) for end in landed]
        away = (when for when, at in self._rolling if all(abs(at - end) > DIE_SHADOW * radius for end, radius in ends))
        return next(away, None)

    def lay_by(self, spot: Circle, time: float) -> bool:
        """Whether something new was at rest there before that time."""
        place = self.drift.back.place(spot.centre)
        return any(when < time and abs(at - place) < spot.radius for when, at in self._resting)

    def explain(self, dice: Sequence[Circle]) -> None:
        """These are dice, so what they change at the picture's edge is no hand."""
        self._sort(np.zeros_like(self._watched), dice)

    def patches(self, found: Sequence[Circle], radius: float) -> list[Circle]:
        """Where something new lies that is none of those dice. `radius` is a die's, or 0 if that is not known."""
        fresh = self._fresh & leapt(self._picture, self._cloth) & ~self._hand
        spots = self._die_sized(fresh & ~discs(fresh, found, 1.1), radius) if radius else []
        # What lies apart from all of those may be a far smaller die.
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(grown(fresh, 1).view(np.uint8))
        boxes[[0, *np.unique(labels[discs(fresh, [*found, *spots], 1.1)])]] = 0
        for x, y, across, down, _ in boxes[boxes[:, 4] >= LEAST_DIE_CELLS].tolist():
            spots.append(Circle(complex(x + across / 2, y + down / 2) * SCALE, (max(across, down) / 2 - 1) * SCALE))
        return spots[:MOST_PATCHES]

    def _die_sized(self, fresh: Image, radius: float) -> list[Circle]:
        """The places of that radius which those cells cover, the most changed first."""
        box, spots = (round(1.5 * radius / SCALE) | 1,) * 2, list[Circle]()
        covered = cv2.blur(fresh.astype(np.float32), box, borderType=cv2.BORDER_CONSTANT) >= PATCH_COVER
        if not covered.any():
            return []
        strength = (
            cv2.blur(cv2.absdiff(self._picture, self._cloth).max(axis=2) * fresh.astype(np.float32), box) * covered
        )
        while strength.any() and len(spots) < MOST_PATCHES:
            x, y = cv2.minMaxLoc(strength)[3]
            spots.append(Circle(complex(x + 0.5, y + 0.5) * SCALE, radius))
            strength[discs(strength, spots[-1:], 1.4)] = 0
        return spots

    def has_come(self, spot: Circle) -> bool:
        """Whether something new lies at a place, clear of a hand."""
        return share(square(self._fresh & ~self._hand, spot, 0.7)) >= PATCH_COVER / 2

    def feed(self, thumbnail: Image, now: float) -> None:
        previous, reached, self._now = self._picture, self._reach, now
        self._picture = lit_as(self._rest, thumbnail)
        self._changes = changed(self._picture, self._rest)
        moving, steadied = changed(self._picture, previous), previous
        if step := self._follow_camera(moving):
            # The step may make up for several frames, so either picture of the frame before may be the nearer.
            steadied = step.warp(previous, self._picture)
            moving &= changed(self._picture, steadied)
        self._changes &= self._watched
        moving &= self._watched
        still = np.count_nonzero(moving) < LEAST_MOVING_CELLS
        self.moved_at, self.still_frames = (self.moved_at, self.still_frames + 1) if still else (now, 0)
        if self.still_frames > 1:
            return
        leaping = moving & leapt(self._picture, previous)
        if step:
            leaping &= leapt(self._picture, steadied)
        self._sort(leaping)
        if np.count_nonzero(leaping & ~(self._reach | reached)) >= LEAST_MOVING_CELLS:
            self.rolled_at = now
        self._follow_old_dice(self._reach | reached)

    def _cloth_at(self, rest: Image, spots: Iterable[Circle]) -> Image:
        unseen = discs(rest, spots, LONG_SHADOW) | (self._reach & self.hand)
        return np.where(unseen[..., None], lit_as(rest, self._cloth), rest)

    def _follow_camera(self, moving: Image) -> Drift | None:
        """Move all that is remembered with the camera, if that explains some of the change. Gives the step."""
        drift = self._landmarks.follow(self._picture, self._changes | moving, self.drift)
        if drift is None:
            return None
        rest = drift.warp(self._first[0], self._picture)
        changes = changed(self._picture, rest)
        charted = drift.warp(np.ones(changes.shape, np.uint8), np.zeros(changes.shape, np.uint8))
        if np.count_nonzero(changes) > np.count_nonzero(self._changes & charted):
            return None
        step, self.drift, self._rest, self._changes = drift.since(self.drift), drift, rest, changes
        self._cloth = drift.warp(self._first[1], self._picture)
        return step

    def _sort(self, leaping: Image, dice: Sequence[Circle] = ()) -> None:
        """Tell each patch of change as a hand, a trace of something that has gone, or something loose."""
        changes = self._fresh = self._changes & changed(self._picture, self._cloth)
        olds = [self.drift.moved(old) for old in self.fates]
        _, labels, boxes, middles = cv2.connectedComponentsWithStats(grown(changes, 1).view(np.uint8))
        left, top, across, down = cv2.boundingRect(self._watched.view(np.uint8))
        no_dice = ~discs(changes, [*olds, *dice], DIE_SHADOW)
        self._hand, reach = np.zeros_like(changes), np.zeros_like(changes)
        for label in np.flatnonzero(boxes[1:, 4] >= LEAST_DIE_CELLS) + 1:
            (x, y, width, height, _), patch = boxes[label], labels == label
            moves = np.count_nonzero(patch & leaping) >= LEAST_MOVING_CELLS
            clear = x > left and y > top and x + width < left + across and y + height < top + down
            if clear and not (patch & self._arm).any():
                place = self.drift.back.place(complex(*middles[label] + 0.5) * SCALE)
                (self._rolling if moves else self._resting).append((self._now, place))
                self.rolled_at = self._now if moves else self.rolled_at
            elif moves or not only_a_trace(patch, self._picture, self._rest, no_dice):
                reach |= patch
                if np.count_nonzero(patch & no_dice & solid(changes)) >= HAND_SHARE * changes.size:
                    self._hand |= patch
                    self.hand_at = self._now
        self._reach = grown(reach, round(HAND_REACH * max(changes.shape))) if reach.any() else reach
        self._strays = changes & no_dice & ~grown(self._hand, 1)

    def _follow_old_dice(self, reach: Image) -> None:
        stirred = [old for old, fate in self.fates.items() if fate < Fate.GONE and not self.kept(old)]
        strays = np.count_nonzero(self._strays)
        for old, fate in self.fates.items():
            spot = self.drift.moved(old)
            if old not in stirred:
                self.fates[old] = fate if fate == Fate.GONE else Fate.UNTOUCHED
            elif strays < STRAY_SHARE * (2 * spot.radius / SCALE) ** 2 and self._in_view(old) and self._bare(old):
                handled = fate > Fate.UNTOUCHED or square(reach, spot, 1).any()
                self.fates[old] = (
                    Fate.HELD if (self.hand or square(self._arm, spot, LONG_SHADOW).any()) and handled else Fate.GONE
                )
            elif square(reach, spot, 0.6).any() or not self._in_view(old):
                self.fates[old] = max(fate, Fate.COVERED)

    def _bare(self, old: Circle) -> bool:
        """Whether a die's place shows the cloth that was there before it, or at least something far plainer."""
        spot = self.drift.moved(old)
        if self._shows_cloth(spot):
            return True
        plainer = contrast(square(self._picture, spot, 1)) < BARE_CONTRAST * contrast(square(self._rest, spot, 1))
        return plainer and old not in self._hidden and not square(self._hand, spot, 1).any()

    def _shows_cloth(self, spot: Circle) -> bool:
        now, cloth = square(self._picture, spot, 1), square(self._cloth, spot, 1)
        return bool(now.size) and share(changed(now, cloth)) <= CLOTH_SHARE

    def _in_view(self, old: Circle) -> bool:
        return self._inside(self.drift.moved(old).centre)

    def _inside(self, place: complex) -> bool:
        return bool(0 <= place.real < self.shape[1] * SCALE and 0 <= place.imag < self.shape[0] * SCALE)
