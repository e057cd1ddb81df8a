"""Keeps a list of the corner indices and card faces in sight, by reading only what has changed and come to rest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2

from stakelight.vision.cards.causes import whiteouts
from stakelight.vision.cards.nets import LEAST_INDEX, Corner, Face, Pose
from stakelight.vision.cards.recogniser import LEAST_NEAR, WELL_PLACED, Recogniser
from stakelight.vision.cards.tracking.pixels import index_print
from stakelight.vision.cards.tracking.window import Window
from stakelight.vision.cards.voting import (
    BEYOND_DOUBT,
    FAINT_HEAT,
    SAME_INDEX_SIZES,
    SURE_INDEX,
    adds_nothing,
    opposite,
    pooled,
)
from stakelight.vision.changes import PLAIN_REST_S, Changes
from stakelight.vision.motion import SCALE, Motion, around, is_set, share
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

READS_WITH_THE_FINDER, READS_A_FRAME = 0, 4
"""A search is spread over frames, which bounds the time that any one of them takes."""
SEARCHED_CARD_PX, CLOSE_CARD_PX = 115, 150
"""A card's height as the finder sees it: in a search, and in a closer look."""
SECOND_LOOK_S = 0.28
HIDDEN_S = 10.0
"""An index that has not shown for this long is dropped. Until then a hand may only be resting on it."""
PRINT_CHANGE = 0.6
"""An index still shows if no pixel of its print differs by more than this."""


@dataclass(eq=False)
class Index:
    """A spot that was read, and may have turned out to be no index. It is not read again while it looks the same."""

    corner: Corner
    proposed: complex
    pixels: Image
    read_at: float
    checked_at: float
    shows: bool = True
    dismissed: bool = False

    @property
    def pose(self) -> Pose:
        return self.corner.pose


class Survey:
    def __init__(self, recogniser: Recogniser, motion: Motion, first: TrayFrame) -> None:
        self._recogniser, self._motion, self.changes = recogniser, motion, Changes(first, motion)
        self._indices: list[Index] = []
        self._faces: list[Face] = []
        self._wanted: list[Face] = []
        self._looked: list[tuple[complex, float]] = []
        self._search: Iterator[bool] = iter(())
        self._searching, self._paused_until, self._checked_at = False, -math.inf, first.time
        self._least_scale = max(1, round(max(first.size.real, first.size.imag) / 640))
        self.reach: float | None = None
        """From an index to its card's centre, in pixels, once that has been measured on this deck."""
        self.indices: list[Index] = []
        self.faces: list[Face] = []

    @property
    def backlog(self) -> bool:
        """Whether something is at rest, and only waiting its turn to be read."""
        return self.changes.backlog or self._searching

    def update(self, frame: TrayFrame, card_height: float) -> None:
        changes, now = self.changes, frame.time
        changes.update(frame)
        if not self._searching:
            self._begin(frame, card_height)
        if not (searching := next(self._search, False)) and self._searching:
            changes.update(frame)
        self._searching = searching
        indices = [one for one in self._indices if one.shows and one.corner.is_index >= LEAST_INDEX]
        indices = [one for one in indices if not (is_set(changes.changed, one.pose.place) and self._stirred(one))]
        # A small index can change or go without its cells showing it. It is checked when a decode comes cheap.
        if frame.decoded or self._motion.last_moved + 1 > now > self._checked_at + PLAIN_REST_S:
            self._checked_at = now
            self.check(indices, frame, now - (0 if frame.decoded else PLAIN_REST_S))
        self.indices = [index for index in indices if index.shows]
        self.faces = [face for face in self._faces if not _changed(face, changes.changed, 0.15)]

    def check(self, indices: list[Index], frame: TrayFrame, before: float = math.inf) -> bool:
        """Look at those whose card has stirred since their last check, and `before` a time. True if any shows."""
        for index in indices:
            pose, moved_at = index.pose, self._motion.last_moved_at
            stirs = moved_at(pose.place), moved_at(pose.centre, abs(pose.to_centre))
            if any(index.checked_at < at < before for at in stirs) and not self._compare(index, frame):
                self.changes.doubt(pose.place, pose.size)
        return any(index.shows for index in indices)

    def look_closer(self, centre: complex, height: float, now: float) -> None:
        """Search a doubtful card again, larger. A blur passes, so this is done again and again, ever less often."""
        self._looked = [(at, time) for at, time in self._looked if self._motion.quiet(at, height / 4, time)][-50:]
        face = Face(centre, height, 1)
        times = [time for at, time in self._looked if face.holds(at)]
        due = not times or now - times[-1] >= max(SECOND_LOOK_S, (times[-1] - times[0]) / 2)
        if due and not any(other.holds(centre) for other in self._wanted):
            self._wanted.append(face)

    def looking(self, centre: complex) -> bool:
        """Whether a first closer look at that place is still to come."""
        return self._searching or any(face.holds(centre) for face in self._first_looks())

    def _first_looks(self) -> list[Face]:
        return [face for face in self._wanted if not any(face.holds(at) for at, _ in self._looked)]

    def dismiss(self, indices: list[Index], face: Face | None) -> None:
        """They have been accounted for."""
        for index in indices:
            index.dismissed = True
        self._faces = [other for other in self._faces if other is not face]

    def glance(self, frame: TrayFrame, centre: complex, height: float) -> list[Corner]:
        """Read the two clearest corners around a place at once, although they may be moving. Nothing is kept."""
        window = Window.about(centre, self._scale(height), frame.thumbnail.shape)
        poses, _ = window.find(self._recogniser.finder, frame.image)
        return [self._recogniser.reader.read(frame.image, pose) for pose in poses[:2]]

    def _begin(self, frame: TrayFrame, card_height: float) -> None:
        """A card that has just come to rest and a new doubt take turns. The scraps that arms leave can wait."""
        changes, now, scale = self.changes, frame.time, self._scale(card_height)
        scraps = changes.backlog and (now >= self._paused_until or self._motion.last_moved < now)
        first = self._first_looks()
        fresh = changes.ripe & changes.inked & self._motion.moved(now - 1) if changes.backlog else None
        doubts_turn = first and now - max((time for _, time in self._looked), default=-math.inf) > SECOND_LOOK_S
        if fresh is not None and fresh.sum() * SCALE**2 > 0.15 * card_height**2 and not doubts_turn:
            self._search = self._look(frame, Window.over(fresh, scale), None)
        elif first or (self._wanted and not scraps):
            self._wanted.remove(face := (first or self._wanted)[0])
            self._looked.append((face.centre, now))
            window = Window.about(face.centre, max(1, face.height / CLOSE_CARD_PX), frame.thumbnail.shape)
            self._search = self._look(frame, window, face)
        elif scraps:
            self._search = self._look(frame, Window.over(changes.ripe, scale), None)
        elif changes.plain.any():
            self._faces = [face for face in self._faces if not _changed(face, changes.plain)]
            for index in self._indices:
                index.shows &= not is_set(changes.plain, index.pose.place)
            changes.searched(changes.plain, frame.thumbnail)

    def _scale(self, card_height: float) -> int:
        return max(self._least_scale, round(card_height / SEARCHED_CARD_PX))

    def _look(self, frame: TrayFrame, window: Window, closer: Face | None) -> Iterator[bool]:
        """Search a window of one frame, yielding whenever a frame's share of the work is done."""
        changed, now = self.changes.changed, frame.time
        cells = window.inside(changed.shape) & self.changes.still
        for index in self._indices:
            place = index.pose.place
            if is_set(cells, place) and (is_set(changed, place) or self._stirred(index)):
                self._compare(index, frame)
        self._indices = [one for one in self._indices[-150:] if one.shows or now - one.checked_at < HIDDEN_S]
        poses, faces = window.find(self._recogniser.finder, frame.image)
        self._faces = [face for face in self._faces if not _changed(face, changed & cells)]
        for face in faces + whiteouts(frame.grey_thumbnail):
            known = any(other.holds(face.centre) for other in self._faces)
            if not known and is_set(cells, face.centre) and (closer or _changed(face, changed & cells)):
                if is_set(window.inside(cells.shape, round(0.4 * face.height / SCALE)), face.centre):
                    self._faces.append(face)
                elif not closer:  # the window has cut it off
                    self.look_closer(face.centre, face.height, now)
        if closer:  # the finder can miss an index beside another, but there must be one opposite each that is known
            near = [index.pose for index in self.indices if closer.holds(index.pose.centre)]
            poses += [Pose(2 * closer.centre - one.place, -one.right, -one.to_centre, FAINT_HEAT) for one in near]
            poses += [
                replace(one, heat=1) for one in near if not any(abs(one.place - p.place) < one.size for p in poses)
            ]
            poses = [pose for pose in poses if abs(pose.place - closer.centre) < closer.height]
        # A new card creeps under the fingers, so an index that has just stopped showing is looked for where it was.
        lost = [one for one in self._indices if not (one.shows or one.dismissed) and now - one.checked_at < 0.5]
        poses += [replace(one.pose, heat=1) for one in lost if one.corner.clarity > BEYOND_DOUBT]
        poses = [pose for pose in poses if is_set(cells, pose.place) and self._wants(pose, closer)]
        likely = [pose for pose in poses if pose.heat >= FAINT_HEAT]
        if likely:  # the far corner of the clearest comes second, as it may spare the other two
            likely[1:] = sorted(likely[1:], key=lambda pose: not opposite(pose, likely[0]))
        if not likely and self._motion.moved(now - 1)[cells].any():  # it is only a wandering arm
            self._paused_until = now + 0.25
        reads = READS_WITH_THE_FINDER
        for pose in likely + [pose for pose in poses if pose.heat < FAINT_HEAT][:2]:
            if reads <= 0:
                yield True
                reads = READS_A_FRAME
            reads -= self._read(pose, frame) if self._wants(pose, closer) else 0
        if not closer:
            self.changes.searched(cells, frame.thumbnail)

    def _stirred(self, index: Index) -> bool:
        return self._motion.last_moved_at(index.pose.place) > index.checked_at

    def _at(self, pose: Pose) -> Index | None:
        reach, place = SAME_INDEX_SIZES * pose.size, pose.place
        near = (
            one for one in self._indices if abs(one.proposed - place) < reach or abs(one.pose.place - place) < reach
        )
        return next((index for index in near if index.shows), None)

    def _wants(self, pose: Pose, closer: Face | None) -> bool:
        if index := self._at(pose):
            return closer is not None and index.corner.clarity <= BEYOND_DOUBT
        reach = 2.5 * abs(pose.to_centre)
        near = [one.corner for one in self._indices if one.shows and abs(one.pose.place - pose.place) < reach]
        return closer is not None or not adds_nothing(pose, [one for one in near if one.is_index >= SURE_INDEX])

    def _compare(self, index: Index, frame: TrayFrame) -> bool:
        same = cv2.norm(index.pixels, index_print(frame.image, index.pose), cv2.NORM_INF) < PRINT_CHANGE
        if same and not index.shows:
            index.dismissed = False
            if other := self._at(index.pose):
                other.shows = False  # a spot has one reading
        if same or index.shows:
            index.checked_at = frame.time
        index.shows = same
        return same

    def _read(self, pose: Pose, frame: TrayFrame) -> int:
        """Note an index, or better the one that is there. Gives the number of reads that it took."""
        old, corners = self._at(pose), [first := self._recogniser.reader.read(frame.image, pose)]
        if first.is_near >= LEAST_NEAR and first.clarity <= BEYOND_DOUBT and (old or first.misplaced >= WELL_PLACED):
            corners.append(self._recogniser.reader.read(frame.image, first.pose))
        new = max(corners, key=lambda corner: corner.clarity)
        if new.is_index < LEAST_INDEX:
            new = replace(new, pose=pose)
        elif self.reach and (guess := abs(new.pose.to_centre)):  # the finder knows the way better than the distance
            kept = min(max(guess, self.reach / 1.2), self.reach * 1.2)
            new = replace(new, pose=replace(new.pose, to_centre=new.pose.to_centre * kept / guess))
        if not (old := old or self._at(new.pose)):
            self._indices.append(Index(new, pose.place, index_print(frame.image, new.pose), frame.time, frame.time))
            return len(corners)
        if min(old.corner.is_index, new.is_index) < SURE_INDEX:
            old.corner = max(old.corner, new, key=lambda corner: corner.clarity)
        else:  # keeping the clearer would, after enough tries, make a guess look certain
            suits, signs = pooled([old.corner.suits, new.suits], 0), pooled([old.corner.signs, new.signs], 0)
            old.corner = replace(new, suits=suits, signs=signs)
        old.pixels = index_print(frame.image, old.pose)
        return len(corners)


def _changed(face: Face, cells: Image, least: float = 0.03) -> bool:
    return share(around(cells, face.centre, 0.4 * face.height)) > least
