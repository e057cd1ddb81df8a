"""Keeps a list of the corner indices and card faces in sight, by reading only what has changed and come to rest."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from device.vision.cards.nets import Corner, Face, Pose
from device.vision.cards.recogniser import LEAST_NEAR, WELL_PLACED, Recogniser
from device.vision.cards.tracking.looks import index_print, same_print, whiteouts
from device.vision.cards.voting import BEYOND_DOUBT, FAINT_HEAT, LEAST_INDEX, SAME_INDEX_SIZES
from device.vision.motion import SCALE, Motion, around, differs, grown, light_ratio, share
from device.vision.tray_frame import TrayFrame
from device.vision.types import Image

# One frame's work is one window and a few reads, which bounds its time. The rest waits for the next frame.
WINDOW_PX = 224
"""The side of what the finder is given. It is always the same, since OpenCV plans a net anew for each shape."""
READS_A_FRAME = 5
FAINT_READS = 2
"""Of those, how many may go on faint proposals."""
SEARCHED_FRAME_PX = 640
SEARCHED_CARD_PX = 130
"""The picture is shrunk by a whole factor, until the frame or a card is about this large."""
CLOSE_CARD_PX = 170
"""A card's height in a closer look."""
WINDOW_EDGE_CELLS = 3
"""An index this near the window's edge may be cut off."""
UNCUT_HEIGHTS = 0.4
"""A face is whole in a window that reaches this far from its centre."""

CHANGE_SQUARE_CELLS = 5
LEAST_CHANGED_CELLS = 6
"""Fewer than this in such a square are noise."""
BLUR_CELLS = 2
"""How far from a moving cell the picture may be smeared."""
STROKE_CELLS = 3
INK_SHARE = 0.25
EDGE_RATIO = 1.15
PLAIN_REST_S = 0.35
"""Much of a moving arm looks still. So a patch with no thin stroke of that contrast must rest for this long.

It is then searched only if it has an edge of that ratio.
"""
NEW_LIGHT_RATIO = 1.4
"""When the light has changed by this factor, all is searched again."""
SURVEYED_SHARE = 0.03
HIDDEN_SHARE = 0.15
"""A face is out of sight while more than this much of it has changed."""
FRESH_S = 1.0
"""An untouched mark is not checked again so soon, or a noisy picture could use up the reads of every frame."""
MOST_MARKS = 150
HIDDEN_MARK_S = 10.0


@dataclass(eq=False)
class Mark:
    """A spot that the reader has been asked about. It need not be asked again while the pixels there stay the same."""

    proposed: Pose
    """Where the finder put it."""
    corner: Corner
    pixels: Image
    read_at: float
    matched_at: float
    matches: bool = True
    """Whether it looked the same in the latest search of its spot."""

    @property
    def pose(self) -> Pose:
        return self.corner.pose if self.corner.is_index >= LEAST_INDEX else self.proposed

    def near(self, pose: Pose) -> bool:
        reach = SAME_INDEX_SIZES * pose.size
        return abs(self.proposed.place - pose.place) < reach or abs(self.pose.place - pose.place) < reach


@dataclass(frozen=True)
class _Window:
    """A square of the picture, or less of a small picture. `scale` of its pixels make one of the finder's."""

    left: int
    top: int
    right: int
    bottom: int
    scale: float

    @staticmethod
    def about(centre: complex, scale: float, cells: Image) -> "_Window":
        side, (rows, columns) = round(WINDOW_PX * scale / SCALE), cells.shape
        left = max(0, min(round(centre.real / SCALE - side / 2), columns - side))
        top = max(0, min(round(centre.imag / SCALE - side / 2), rows - side))
        return _Window(left, top, min(left + side, columns), min(top + side, rows), scale)

    def inside(self, margin: int, cells: Image) -> Image:
        """A mask of its cells, less a margin on each side that is not the picture's edge."""
        mask, (rows, columns) = np.zeros_like(cells), cells.shape
        mask[
            self.top and self.top + margin : self.bottom if self.bottom == rows else max(0, self.bottom - margin),
            self.left and self.left + margin : self.right if self.right == columns else max(0, self.right - margin),
        ] = True
        return mask


class Survey:
    """Lives from one start of the camera to the next."""

    def __init__(self, recogniser: Recogniser, motion: Motion, first: TrayFrame) -> None:
        self._recogniser, self._motion = recogniser, motion
        self._marks: list[Mark] = []
        self._faces: list[Face] = []
        self._searched = first.thumbnail.astype(np.float32)
        """Each cell as it was when last searched, but all in one light."""
        self._unsearched = np.ones(first.thumbnail.shape[:2], bool)
        self._wanted: list[Face] = []
        self._least_scale = max(1, round(max(first.size.real, first.size.imag) / SEARCHED_FRAME_PX))
        self._changed = self._unsearched.copy()
        self.pending = self._unsearched.copy()
        """The cells where an index may lie that has not been read yet."""
        self.backlog = True
        """Whether some of those are at rest, and only waiting their turn."""
        self.searches = 0
        self.marks: list[Mark] = []
        """Those in sight that may be indices."""
        self.faces: list[Face] = []

    def update(self, frame: TrayFrame, card_height: float) -> None:
        now, picture = frame.time, frame.thumbnail
        if not 1 / NEW_LIGHT_RATIO < light_ratio(picture, self._searched) < NEW_LIGHT_RATIO:
            self._searched, self._unsearched = picture.astype(np.float32), np.ones_like(self._unsearched)
        self.pending = self._changed = _patches(differs(picture, self._searched)) | self._unsearched
        moving = grown(self._motion.moved(math.nextafter(now, -math.inf)), BLUR_CELLS)
        ripe = self._changed & ~moving
        if ripe.any():
            self.pending = self._changed & (moving | _edges(frame.grey_thumbnail))
            ripe &= self.pending & (_inked(frame.grey_thumbnail) | self._long_still(now))
        if np.count_nonzero(ripe) >= LEAST_CHANGED_CELLS:
            scale = max(self._least_scale, round(card_height / SEARCHED_CARD_PX))
            self._done(self._search(frame, _Window.about(_densest(ripe, scale), scale, ripe), ~moving), picture)
        elif self._wanted:
            face = self._wanted.pop(0)
            self._search(frame, _Window.about(face.centre, max(1, face.height / CLOSE_CARD_PX), ripe), ~moving, face)
        elif self._changed.any():
            plain = self._changed & ~self.pending & self._long_still(now)
            self._faces = [face for face in self._faces if not _disturbed(face, plain)]
            for mark in self._marks:
                mark.matches &= not _at(plain, mark.pose.place)
            self._done(plain, picture)
        self.backlog = int(np.count_nonzero(ripe & self.pending)) >= LEAST_CHANGED_CELLS
        self.marks = [
            mark
            for mark in self._marks
            if mark.matches and mark.corner.is_index >= LEAST_INDEX and not _at(self._changed, mark.pose.place)
        ]
        self._check_touched_marks(frame)
        self.marks = [mark for mark in self.marks if mark.matches]
        self.faces = [face for face in self._faces if not _disturbed(face, self._changed, HIDDEN_SHARE)]

    def surveyed(self, centre: complex, reach: float) -> bool:
        """Whether all that lies around a place has been read."""
        return share(around(self.pending, centre, reach)) <= SURVEYED_SHARE

    def look_closer(self, centre: complex, height: float) -> None:
        """Search a doubtful card again in a spare frame, larger, and read its unclear corners again."""
        if not any(face.holds(centre) for face in self._wanted):
            self._wanted.append(Face(centre, height, 1))

    def dismiss(self, face: Face) -> None:
        """A face has been accounted for."""
        self._faces, self.faces = (
            [other for other in faces if other is not face] for faces in (self._faces, self.faces)
        )

    def glance(self, frame: TrayFrame, centre: complex, height: float) -> list[Corner]:
        """Read the clearest corners around a place at once, although they may be moving. Nothing is kept."""
        scale = max(self._least_scale, round(height / SEARCHED_CARD_PX))
        poses, _ = self._find(frame, _Window.about(centre, scale, self.pending))
        return [self._recogniser.reader.read(frame.image, pose) for pose in poses[:FAINT_READS]]

    def _long_still(self, now: float) -> Image:
        return ~grown(self._motion.moved(now - PLAIN_REST_S), BLUR_CELLS)

    def _done(self, cells: Image, picture: Image) -> None:
        cv2.copyTo(picture * np.float32(light_ratio(self._searched, picture)), cells.view(np.uint8), self._searched)
        self._unsearched, self._changed, self.pending = (
            x & ~cells for x in (self._unsearched, self._changed, self.pending)
        )

    def _find(self, frame: TrayFrame, window: _Window) -> tuple[list[Pose], list[Face]]:
        part = frame.image[window.top * SCALE : window.bottom * SCALE, window.left * SCALE : window.right * SCALE]
        grey, shrink = cv2.cvtColor(part, cv2.COLOR_BGR2GRAY), 1 / window.scale
        grey = cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)[:WINDOW_PX, :WINDOW_PX]
        below, beside = (WINDOW_PX - side for side in grey.shape)
        grey = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        return self._recogniser.finder.find(grey, window.scale, complex(window.left, window.top) * SCALE * shrink)

    def _search(self, frame: TrayFrame, window: _Window, still: Image, doubted: Face | None = None) -> Image:
        """Returns the cells that are now done with: none, if there were more indices than one frame may read."""
        self.searches += 1
        cells = window.inside(WINDOW_EDGE_CELLS, still) & still
        within = [mark for mark in self._marks if _at(cells, mark.pose.place)]
        self._check(
            [m for m in within if frame.time - m.matched_at > FRESH_S or not m.matches or self._touched(m)], frame
        )
        poses, faces = self._find(frame, window)
        self._take_faces(faces + whiteouts(frame.grey_thumbnail), window, cells, closer=doubted is not None)
        if doubted:
            poses = [
                pose for pose in poses + self._far_corners(doubted) if abs(pose.place - doubted.centre) < doubted.height
            ]
        reads = faint = 0
        for pose in (pose for pose in poses if _at(cells, pose.place)):
            old = next((mark for mark in self._marks if mark.matches and mark.near(pose)), None)
            if old and (not doubted or old.corner.clarity > BEYOND_DOUBT or old.read_at == frame.time):
                continue
            faint += pose.heat < FAINT_HEAT
            if faint > FAINT_READS and not doubted:
                break
            if reads >= READS_A_FRAME:
                return cells if faint else np.zeros_like(cells)
            reads += self._read(frame, pose, old)
        return cells

    def _touched(self, mark: Mark) -> bool:
        """Whether anything has moved over it since it last looked the same."""
        return self._motion.last_moved_at(mark.pose.place) > mark.matched_at

    def _check(self, marks: list[Mark], frame: TrayFrame) -> None:
        for mark in marks:
            mark.matches = same_print(mark.pixels, index_print(frame.image, mark.pose))
            if mark.matches:
                mark.matched_at = frame.time
        for mark in (mark for mark in marks if mark.matches):
            for other in self._marks:  # a spot has one reading, and the one that fits just now is it
                if other is not mark and other.matched_at < frame.time and mark.near(other.pose):
                    other.matches = False
        self._marks = [m for m in self._marks[-MOST_MARKS:] if m.matches or frame.time - m.matched_at < HIDDEN_MARK_S]

    def _check_touched_marks(self, frame: TrayFrame) -> None:
        """A small index can change or go without its cells showing it. It is checked when a decode comes cheap."""
        since = frame.time - (0 if frame.decoded else PLAIN_REST_S)
        marks = [m for m in self.marks if m.matched_at < self._motion.last_moved_at(m.pose.place) < since]
        self._check(marks, frame)
        for mark in marks:
            around(self._unsearched, mark.pose.place, mark.pose.size)[:] |= not mark.matches

    def _read(self, frame: TrayFrame, pose: Pose, old: Mark | None) -> int:
        """Returns how many reads it took."""
        corners = [self._recogniser.reader.read(frame.image, pose)]
        first = corners[0]
        if first.is_near >= LEAST_NEAR and first.clarity <= BEYOND_DOUBT and (old or first.misplaced >= WELL_PLACED):
            corners.append(self._recogniser.reader.read(frame.image, first.pose))
        best = max(corners, key=lambda corner: corner.clarity)
        mark = old or Mark(pose, best, np.zeros(0), frame.time, frame.time)
        mark.corner, mark.read_at = max(best, mark.corner, key=lambda corner: corner.clarity), frame.time
        mark.pixels = index_print(frame.image, mark.pose)
        if not old:
            self._marks.append(mark)
        return len(corners)

    def _take_faces(self, found: list[Face], window: _Window, cells: Image, *, closer: bool) -> None:
        changed = self._changed & cells
        self._faces = [face for face in self._faces if not _disturbed(face, changed)]
        for face in found:
            if not _at(cells, face.centre) or any(other.holds(face.centre) for other in self._faces):
                continue
            if not closer and not _disturbed(face, changed):
                continue  # it has been dealt with before
            if _at(window.inside(round(UNCUT_HEIGHTS * face.height / SCALE), cells), face.centre):
                self._faces.append(face)
            elif not closer:
                self.look_closer(face.centre, face.height)

    def _far_corners(self, face: Face) -> list[Pose]:
        """Where a card must have an index, opposite each that is known. The finder can miss one beside another."""
        known = [mark.corner.pose for mark in self.marks if face.holds(mark.corner.pose.centre)]
        return [Pose(2 * face.centre - pose.place, -pose.right, -pose.to_centre, FAINT_HEAT) for pose in known]


def _at(cells: Image, place: complex) -> bool:
    row, column = int(place.imag // SCALE), int(place.real // SCALE)
    return 0 <= row < cells.shape[0] and 0 <= column < cells.shape[1] and bool(cells[row, column])


def _disturbed(face: Face, cells: Image, least: float = SURVEYED_SHARE) -> bool:
    return share(around(cells, face.centre, UNCUT_HEIGHTS * face.height)) > least


def _patches(cells: Image) -> Image:
    counts = cv2.boxFilter(cells.view(np.uint8), -1, (CHANGE_SQUARE_CELLS,) * 2, normalize=False)
    return np.asarray(counts >= LEAST_CHANGED_CELLS)


def _edges(grey: Image) -> Image:
    square = np.ones((3, 3), np.uint8)
    return np.asarray(cv2.dilate(grey, square) > cv2.convertScaleAbs(cv2.erode(grey, square), alpha=EDGE_RATIO, beta=2))


def _inked(grey: Image) -> Image:
    """Near thin strokes, dark or light."""
    square = np.ones((STROKE_CELLS,) * 2, np.uint8)
    strokes = cv2.max(*(cv2.morphologyEx(grey, way, square) for way in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)))
    return grown(strokes > cv2.convertScaleAbs(cv2.dilate(grey, square), alpha=INK_SHARE, beta=2), 1)


def _densest(cells: Image, scale: int) -> complex:
    """Where to centre a window so that it takes in the most of a mask."""
    side = WINDOW_PX * scale // SCALE - 2 * WINDOW_EDGE_CELLS - 1
    counts = cv2.boxFilter(
        cells.view(np.uint8), cv2.CV_32S, (side, side), normalize=False, borderType=cv2.BORDER_CONSTANT
    )
    column, row = cv2.minMaxLoc(counts)[3]
    left, top = max(0, column - side // 2), max(0, row - side // 2)
    x, y, width, height = cv2.boundingRect(
        cells[top : row + side // 2 + 1, left : column + side // 2 + 1].view(np.uint8)
    )
    return complex(left + x + width / 2, top + y + height / 2) * SCALE
