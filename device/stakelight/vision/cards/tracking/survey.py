"""Keeps a list of the corner indices and card faces in sight, by reading only what has changed and come to rest."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from stakelight.vision.cards.nets import Corner, Face, Pose
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.looks import whiteouts
from stakelight.vision.cards.tracking.marks import Mark, Marks
from stakelight.vision.cards.tracking.window import Window
from stakelight.vision.cards.voting import BEYOND_DOUBT, FAINT_HEAT
from stakelight.vision.changes import PLAIN_REST_S, Changes
from stakelight.vision.motion import SCALE, Motion, around, is_set, share
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

# A search is spread over frames, which bounds the time that any one of them takes.
READS_WITH_THE_FINDER = 1
READS_A_FRAME = 5
GLANCE_READS = 2
FAINT_READS = 2
"""How many of a search's faint proposals are read."""
PAUSE_S = 0.15
"""After a search that found no new index, as over a wandering arm."""

RECHECK_S = 2.0
"""So long after the last movement, every mark that it touched has been checked."""

SEARCHED_FRAME_PX = 640
SEARCHED_CARD_PX = 115
"""The picture is shrunk by a whole factor, until the frame or a card is about this large."""
CLOSE_CARD_PX = 150
"""A card's height in a closer look."""
UNCUT_HEIGHTS = 0.4
"""A face is whole in a window that reaches this far from its centre."""
UNCHANGED_SHARE = 0.03
HIDDEN_SHARE = 0.15
"""A face is out of sight while more than this much of it has changed."""


@dataclass
class _Search:
    """One that has been through the finder, and whose `poses` are still to be read from that same frame."""

    frame: TrayFrame
    cells: Image
    poses: list[Pose]
    closer: bool


class Survey:
    """Lives from one start of the camera to the next."""

    def __init__(self, recogniser: Recogniser, motion: Motion, first: TrayFrame) -> None:
        self._recogniser, self._motion = recogniser, motion
        self._changes, self._marks = Changes(first, motion), Marks(recogniser.reader)
        self._faces: list[Face] = []
        self._wanted: list[Face] = []
        self._search: _Search | None = None
        self._paused_until = -math.inf
        self._least_scale = max(1, round(max(first.size.real, first.size.imag) / SEARCHED_FRAME_PX))
        self.searches = 0
        """How many have been finished."""
        self.marks: list[Mark] = []
        """The indices in sight."""
        self.faces: list[Face] = []
        """Those in sight that have not been dismissed."""

    @property
    def pending(self) -> Image:
        """The cells where an index may lie that has not been read yet."""
        return self._changes.pending

    @property
    def backlog(self) -> bool:
        """Whether something is at rest, and only waiting its turn to be read."""
        return self._changes.backlog or self._search is not None

    def surveyed(self, centre: complex, reach: float) -> bool:
        """Whether all that lies around a place has been read."""
        return share(around(self.pending, centre, reach)) <= UNCHANGED_SHARE

    def update(self, frame: TrayFrame, card_height: float) -> None:
        changes = self._changes
        if self._search:
            self._read_on(self._search, READS_A_FRAME)
            changes.update(frame)
        else:
            changes.update(frame)
            self._begin(frame, card_height)
        in_sight = [m for m in self._marks if m.matches and m.is_index and not is_set(changes.changed, m.pose.place)]
        self._check_touched(in_sight, frame)
        self.marks = [mark for mark in in_sight if mark.matches]
        self.faces = [face for face in self._faces if not _disturbed(face, changes.changed, HIDDEN_SHARE)]

    def confirm(self, marks: Sequence[Mark], frame: TrayFrame) -> bool:
        """Whether any of those is still there. One that has gone can seem to be in sight until it is next checked."""
        self._check([mark for mark in marks if mark.checked_at < self._moved_at(mark)], frame)
        return any(mark.matches for mark in marks)

    def look_closer(self, centre: complex, height: float) -> None:
        """Search a doubtful card again, larger, and read its unclear corners again."""
        if not any(face.holds(centre) for face in self._wanted):
            self._wanted.append(Face(centre, height, 1))

    def expect_reach(self, reach: float) -> None:
        """This deck's indices lie about so many pixels from a card's centre."""
        self._marks.reach = reach

    def dismiss(self, face: Face) -> None:
        """A face has been accounted for."""
        self._faces = [other for other in self._faces if other is not face]
        self.faces = [other for other in self.faces if other is not face]

    def glance(self, frame: TrayFrame, centre: complex, height: float) -> list[Corner]:
        """Read the clearest corners around a place at once, although they may be moving. Nothing is kept."""
        window = Window.about(centre, self._scale(height), frame.thumbnail.shape)
        poses, _ = window.find(self._recogniser.finder, frame.image)
        return [self._recogniser.reader.read(frame.image, pose) for pose in poses[:GLANCE_READS]]

    def _scale(self, card_height: float) -> int:
        return max(self._least_scale, round(card_height / SEARCHED_CARD_PX))

    def _begin(self, frame: TrayFrame, card_height: float) -> None:
        changes = self._changes
        if changes.backlog and frame.time >= self._paused_until:
            self._find(frame, Window.over(changes.ripe, self._scale(card_height)), None)
        elif self._wanted:
            face = self._wanted.pop(0)
            self._find(
                frame, Window.about(face.centre, max(1, face.height / CLOSE_CARD_PX), frame.thumbnail.shape), face
            )
        elif changes.plain.any():
            self._faces = [face for face in self._faces if not _disturbed(face, changes.plain)]
            for mark in self._marks:
                mark.matches &= not is_set(changes.plain, mark.pose.place)
            changes.searched(changes.plain, frame.thumbnail)

    def _find(self, frame: TrayFrame, window: Window, doubted: Face | None) -> None:
        changed = self._changes.changed
        cells = window.inside(changed.shape) & self._changes.still
        within = (mark for mark in self._marks if is_set(cells, mark.pose.place))
        self._marks.check(
            [m for m in within if is_set(changed, m.pose.place) or self._moved_at(m) > m.checked_at], frame
        )
        poses, faces = window.find(self._recogniser.finder, frame.image)
        self._take_faces(faces + whiteouts(frame.grey_thumbnail), window, cells, closer=doubted is not None)
        if doubted:
            poses += self._far_corners(doubted)
            poses = [
                pose for pose in poses if abs(pose.place - doubted.centre) < doubted.height and self._unclear(pose)
            ]
        else:
            poses = [pose for pose in poses if not self._marks.at(pose)]
        poses = [pose for pose in poses if is_set(cells, pose.place)]
        likely = [pose for pose in poses if pose.heat >= FAINT_HEAT]
        if not likely and self._motion.last_moved == frame.time:
            self._paused_until = frame.time + PAUSE_S
        faint = [pose for pose in poses if pose.heat < FAINT_HEAT][:FAINT_READS]
        self._read_on(_Search(frame, cells, likely + faint, doubted is not None), READS_WITH_THE_FINDER)

    def _unclear(self, pose: Pose) -> bool:
        mark = self._marks.at(pose)
        return mark is None or mark.corner.clarity <= BEYOND_DOUBT

    def _read_on(self, search: _Search, reads: int) -> None:
        while search.poses and reads > 0:
            pose = search.poses.pop(0)
            if self._unclear(pose) if search.closer else not self._marks.at(pose):
                reads -= self._marks.read(pose, search.frame)
        self._search = search if search.poses else None
        if not search.poses:
            self.searches += 1
            if not search.closer:
                self._changes.searched(search.cells, search.frame.thumbnail)

    def _moved_at(self, mark: Mark) -> float:
        return self._motion.last_moved_at(mark.pose.place)

    def _touched_at(self, mark: Mark) -> tuple[float, float]:
        """When it last moved, and when any of its card did. A pale card can leave a pale table with little trace."""
        return self._moved_at(mark), self._motion.last_moved_at(mark.pose.centre, abs(mark.pose.to_centre))

    def _check_touched(self, marks: list[Mark], frame: TrayFrame) -> None:
        """A small index can change or go without its cells showing it. It is checked when a decode comes cheap."""
        if frame.decoded or frame.time - self._motion.last_moved < RECHECK_S:
            since = frame.time - (0 if frame.decoded else PLAIN_REST_S)
            touched = [mark for mark in marks if any(mark.checked_at < at < since for at in self._touched_at(mark))]
            self._check(touched, frame)

    def _check(self, marks: list[Mark], frame: TrayFrame) -> None:
        self._marks.check(marks, frame)
        for mark in marks:
            if not mark.matches:
                self._changes.doubt(mark.pose.place, mark.pose.size)

    def _take_faces(self, found: list[Face], window: Window, cells: Image, *, closer: bool) -> None:
        changed = self._changes.changed & cells
        self._faces = [face for face in self._faces if not _disturbed(face, changed)]
        for face in found:
            if not is_set(cells, face.centre) or any(other.holds(face.centre) for other in self._faces):
                continue
            if not closer and not _disturbed(face, changed):
                continue  # it has been dealt with before
            if is_set(window.inside(cells.shape, round(UNCUT_HEIGHTS * face.height / SCALE)), face.centre):
                self._faces.append(face)
            elif not closer:
                self.look_closer(face.centre, face.height)

    def _far_corners(self, face: Face) -> list[Pose]:
        """Where a card must have an index, opposite each that is known. The finder can miss one beside another."""
        known = [mark.pose for mark in self.marks if face.holds(mark.pose.centre)]
        return [Pose(2 * face.centre - pose.place, -pose.right, -pose.to_centre, FAINT_HEAT) for pose in known]


def _disturbed(face: Face, cells: Image, least: float = UNCHANGED_SHARE) -> bool:
    return share(around(cells, face.centre, UNCUT_HEIGHTS * face.height)) > least
