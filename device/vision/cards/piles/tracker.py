"""Turns a camera's frames into draws. The nets sleep while nothing in the tray changes."""

from device.vision.cards.events import Ask, Draw, Present, SeenCard
from device.vision.cards.piles.looks import SmallFrame
from device.vision.cards.piles.memory import Memory
from device.vision.cards.piles.referee import Referee, Scan
from device.vision.cards.piles.resting import things
from device.vision.cards.recogniser import Recogniser, as_card
from device.vision.cards.voting import certain
from device.vision.frames import BadFrameError, decode, halve, thumbnail, turn
from device.vision.motion import SCALE, Motion
from device.vision.types import Frame, Image, Tray

FRAME_RATE = 10
MARGIN = 0.12
"""The share of the frame that is searched beyond the tray's edge, for the corners of a card that overhangs it."""
SMALLEST_FRAME = 96
WHOLE_FRAME = Tray()


class PileTracker:
    """Reports each card once, when it is new and at rest. Call it from one thread."""

    def __init__(self, recogniser: Recogniser, tray: Tray = WHOLE_FRAME) -> None:
        self._recogniser, self._tray, self._memory = recogniser, tray, Memory()
        self._watch: tuple[Motion, Referee, Scan] | None = None
        self.seen: tuple[SeenCard, ...] = ()
        """What the latest look read, placed in the turned frame."""

    def restart(self) -> None:
        """The camera has been away. Whatever lies in the tray now does not count."""
        self._watch = None

    def shuffled(self) -> None:
        """Earlier cards may be dealt again."""
        self._memory.shuffle()

    def set_tray(self, tray: Tray) -> None:
        if tray != self._tray:
            self._tray = tray
            self.restart()

    def feed(self, frame: Frame, now: float) -> list[Draw | Ask | Present]:
        """`now` is in seconds, on any clock that runs forward. A damaged frame is passed over."""
        try:
            return self._feed(frame, now)
        except BadFrameError:
            return []

    def _feed(self, frame: Frame, now: float) -> list[Draw | Ask | Present]:
        small = turn(thumbnail(frame), self._tray.rotation)
        if min(small.shape) * SCALE < SMALLEST_FRAME:
            return []
        window = self._window(small)
        small = small[window]
        if self._watch is None or self._watch[0].shape != small.shape:
            motion, look = Motion(small, now), self._look(frame, window, thorough=True)
            referee = Referee(self._memory, motion, look.picture, now)
            motion.looked()
        else:
            motion, referee, look = self._watch
            motion.feed(small, now)
            undecided = referee.undecided(now)
            in_doubt = any(rest.in_doubt for rest in undecided) or referee.may_have_missed(look, now)
            if undecided or in_doubt or motion.changed():
                look = self._look(frame, window, thorough=in_doubt)
                motion.looked()
        self._watch = motion, referee, look
        return referee.judge(look, now)

    def _window(self, small: Image) -> tuple[slice, slice]:
        """The rows and columns of a thumbnail that are watched."""
        (left, top, right, bottom), (rows, columns) = self._tray.area, small.shape
        return (
            slice(max(0, round((top - MARGIN) * rows)), round((bottom + MARGIN) * rows)),
            slice(max(0, round((left - MARGIN) * columns)), round((right + MARGIN) * columns)),
        )

    def _look(self, frame: Frame, window: tuple[slice, slice], thorough: bool) -> Scan:
        whole = turn(decode(frame), self._tray.rotation)
        rows, columns = (slice(part.start * SCALE, part.stop * SCALE) for part in window)
        image, origin, size = whole[rows, columns], complex(columns.start, rows.start), complex(*whole.shape[1::-1])
        view, (left, top, right, bottom) = self._recogniser.look(image, thorough=thorough), self._tray.area
        self.seen = tuple(as_card(vote, size, origin) for vote in certain(view.votes))

        def in_tray(centre: complex) -> bool:
            return left <= centre.real / size.real <= right and top <= centre.imag / size.imag <= bottom

        half_size = halve(image)
        picture = SmallFrame(half_size)
        inside = [thing for thing in things(view, picture.whiteouts()) if in_tray(thing.centre + origin)]
        return Scan(
            half_size, picture, inside, (left + right) / 2 * size.real - origin.real, tuple(self._tray.half_areas)
        )
