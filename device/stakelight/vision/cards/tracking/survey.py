"""Keeps a list of the corner indices and card faces in sight, by reading only what has changed and come to rest."""

import math
from collections.abc import Iterator
from dataclasses import replace

from stakelight.vision.backdrop import Backdrop
from stakelight.vision.cards.causes import whiteouts
from stakelight.vision.cards.nets import LEAST_INDEX, CardFace, Corner, Pose
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.indices import Index, Indices
from stakelight.vision.cards.tracking.window import Window
from stakelight.vision.cards.voting import BEYOND_DOUBT, FAINT_HEAT, opposite
from stakelight.vision.changes import PLAIN_REST_S, Changes
from stakelight.vision.motion import SCALE, Motion, around, is_set, share
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

READS_A_FRAME = 3
"""A search is spread over frames, which bounds the time that any one of them takes."""
SEARCHED_CARD_PX, CLOSE_CARD_PX = 115, 150
"""A card's height as the finder sees it: in a search, and in a closer look."""
SECOND_LOOK_S, PAUSE_S = 0.28, 0.25
"""The least time between closer looks at one card, and between searches that find nothing under a moving arm."""


class CardSurvey:
    def __init__(self, recogniser: Recogniser, motion: Motion, backdrop: Backdrop, first: TrayFrame) -> None:
        self._recogniser, self._motion, self.changes = recogniser, motion, Changes(first, motion, backdrop)
        self.known = Indices(recogniser.reader)
        self._faces: list[CardFace] = []
        self._wanted: list[CardFace] = []
        self._looked: list[tuple[complex, float]] = []
        self._search: Iterator[bool] = iter(())
        self._searching, self._paused_until, self._checked_at = False, -math.inf, first.time
        self._least_scale = max(1, round(max(first.size.real, first.size.imag) / 640))
        self.indices: list[Index] = []
        self.faces: list[CardFace] = []

    @property
    def backlog(self) -> bool:
        """Whether something is at rest, and only waiting its turn to be read."""
        return self.changes.backlog or self._searching

    def due(self, now: float) -> bool:
        """Whether a search is all but sure to begin with the next frame."""
        return not self._searching and (bool(self._wanted) or (self.changes.backlog and now >= self._paused_until))

    def update(self, frame: TrayFrame, card_height: float) -> None:
        changes, now = self.changes, frame.time
        if self._searching:
            self._searching = next(self._search, False)
            changes.update(frame)
        else:
            changes.update(frame)
            self._begin(frame, card_height)
            self._searching = next(self._search, False)
        indices = [one for one in self.known.all if one.shows and one.corner.is_index >= LEAST_INDEX]
        indices = [one for one in indices if not (is_set(changes.changed, one.pose.place) and self._stirred(one))]
        # A small index can change or go without its cells showing it. It is checked when a decode comes cheap.
        overdue = not self._searching and self._motion.last_moved + 1 > now > self._checked_at + PLAIN_REST_S
        if frame.decoded or overdue:
            self._checked_at = now
            self.check(indices, frame, now - (0 if frame.decoded else PLAIN_REST_S))
        self.indices = [index for index in indices if index.shows]
        self.faces = [face for face in self._faces if not _changed(face, changes.changed, 0.15)]

    def check(self, indices: list[Index], frame: TrayFrame, before: float = math.inf) -> bool:
        """Look at those whose card has stirred since their last check, and `before` a time. True if any shows."""
        for index in (index for index in indices if index.checked_at < self._motion.last_moved):
            pose, moved_at = index.pose, self._motion.last_moved_at
            stirs = moved_at(pose.place), moved_at(pose.centre, abs(pose.to_centre))
            if any(index.checked_at < at < before for at in stirs) and not self.known.compare(index, frame):
                self.changes.doubt(pose.place, pose.size)
        return any(index.shows for index in indices)

    def look_closer(self, centre: complex, height: float, now: float) -> None:
        """Search a doubtful card again, larger. A blur passes, so this is done again and again, ever less often."""
        self._looked = [(at, time) for at, time in self._looked if self._motion.quiet(at, height / 4, time)][-50:]
        face = CardFace(centre, height, 1)
        times = [time for at, time in self._looked if face.holds(at)]
        due = not times or now - times[-1] >= max(SECOND_LOOK_S, (times[-1] - times[0]) / 2)
        if due and not any(other.holds(centre) for other in self._wanted):
            self._wanted.append(face)

    def looking(self, centre: complex) -> bool:
        """Whether a first closer look at that place is still to come."""
        return self._searching or any(face.holds(centre) for face in self._first_looks())

    def _first_looks(self) -> list[CardFace]:
        return [face for face in self._wanted if not any(face.holds(at) for at, _ in self._looked)]

    def dismiss(self, indices: list[Index], face: CardFace | None) -> None:
        """They have been accounted for."""
        for index in indices:
            index.dismissed = True
        if face in self._faces:
            self._faces.remove(face)

    def glance(self, image: Image, centre: complex, height: float) -> list[Corner]:
        """Read the two clearest corners around a place at once, although they may be moving. Nothing is kept."""
        window = Window.about(centre, self._scale(height), self.changes.changed.shape)
        poses, _ = window.find(self._recogniser.finder, image)
        return [self._recogniser.reader.read(image, pose) for pose in poses[:2]]

    def _begin(self, frame: TrayFrame, card_height: float) -> None:
        """A card that has just come to rest and a new doubt take turns. The scraps that arms leave can wait."""
        changes, now, scale = self.changes, frame.time, self._scale(card_height)
        scraps = changes.backlog and (now >= self._paused_until or self._motion.last_moved < now)
        first = self._first_looks() if now - self._motion.last_moved < 0.1 else []  # at rest, scraps soon run out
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
            for index in self.known.all:
                index.shows &= not is_set(changes.plain, index.pose.place)
            changes.searched(changes.plain, frame.thumbnail)

    def _scale(self, card_height: float) -> int:
        return max(self._least_scale, round(card_height / SEARCHED_CARD_PX))

    def _look(self, frame: TrayFrame, window: Window, closer: CardFace | None) -> Iterator[bool]:
        """Search a window of one frame, yielding whenever a frame's share of the work is done."""
        changed, again = self.changes.changed, closer is not None
        cells = window.inside(changed.shape) & self.changes.still
        for index in self.known.all:
            if is_set(cells, index.pose.place) and (is_set(changed, index.pose.place) or self._stirred(index)):
                self.known.compare(index, frame)
        self.known.drop_old(frame.time)
        poses, faces = window.find(self._recogniser.finder, frame.image)
        self._faces = [face for face in self._faces if not _changed(face, changed & cells)]
        for face in faces + whiteouts(frame.grey_thumbnail):
            new = is_set(cells, face.centre) and not any(other.holds(face.centre) for other in self._faces)
            if new and (again or _changed(face, changed & cells)):
                if is_set(window.inside(cells.shape, round(0.4 * face.height / SCALE)), face.centre):
                    self._faces.append(face)
                elif not (closer and closer.holds(face.centre)):  # the window has cut it off
                    self.look_closer(face.centre, face.height, frame.time)
        poses = [pose for pose in self._with_expected(poses, closer, frame.time) if is_set(cells, pose.place)]
        poses = [pose for pose in poses if self._worth_reading(pose, closer)]
        likely, reads = [pose for pose in poses if pose.heat >= FAINT_HEAT], 0
        if likely:  # the far corner of the clearest comes second, as it may spare the other two
            likely[1:] = sorted(likely[1:], key=lambda pose: not opposite(pose, likely[0]))
        elif self._motion.moved(frame.time - 1)[cells].any():  # it is only a wandering arm
            self._paused_until = frame.time + PAUSE_S
        for pose in likely + [pose for pose in poses if pose.heat < FAINT_HEAT][:2]:
            if not self._worth_reading(pose, closer) or (again and not closer and pose.heat <= FAINT_HEAT):
                continue
            if reads <= 0:
                yield True
                reads = READS_A_FRAME
            reads -= self.known.read(pose, frame)
            if closer and closer.holds(pose.centre) and self.known.completes(pose):
                closer = None  # the doubt is over
        self.changes.searched(cells, frame.thumbnail)

    def _worth_reading(self, pose: Pose, closer: CardFace | None) -> bool:
        return self.known.worth_reading(pose, again=bool(closer and abs(pose.place - closer.centre) < closer.height))

    def _with_expected(self, poses: list[Pose], closer: CardFace | None, now: float) -> list[Pose]:
        """The finder can miss an index that must be there: one of a doubtful card, or one that has only crept."""
        lost = [one for one in self.known.all if not (one.shows or one.dismissed) and now - one.checked_at < 0.5]
        expected = [replace(one.pose, heat=1) for one in lost if one.corner.clarity > BEYOND_DOUBT]
        if closer:
            own = [index.pose for index in self.indices if closer.holds(index.pose.centre)]
            expected += [replace(one, heat=1) for one in own]
            expected += [Pose(2 * closer.centre - one.place, -one.right, -one.to_centre, FAINT_HEAT) for one in own]
        for pose in expected:
            poses = poses + [pose] * all(abs(pose.place - other.place) >= pose.size / 2 for other in poses)
        return poses

    def _stirred(self, index: Index) -> bool:
        """Whether anything has moved at its rank sign or its suit since it was last looked at."""
        pose = index.pose
        return self._motion.last_moved_at(pose.place + 0.5j * pose.right, pose.size) > index.checked_at


def _changed(face: CardFace, cells: Image, least: float = 0.03) -> bool:
    return share(around(cells, face.centre, 0.4 * face.height)) > least
