"""Turns a camera's frames into draws and hands. The nets sleep while nothing in the tray changes."""

import cv2

from device.vision.cards.events import CardSighting, Lanes, SeenCard
from device.vision.cards.recogniser import Recogniser, as_card
from device.vision.cards.tracking.halves import Halves
from device.vision.cards.tracking.known import KnownCard
from device.vision.cards.tracking.lanes import LaneReader
from device.vision.cards.tracking.memory import Memory
from device.vision.frames import BadFrameError
from device.vision.motion import SCALE
from device.vision.tray_frame import TrayFrame
from device.vision.types import Frame, Tray

FRAME_RATE = 10
SMALLEST_FRAME_PX = 96
BLACK_LEVEL = 6
WHOLE_FRAME = Tray()


class CardTracker:
    """A `device.vision.readers.Tracker` for either layout of the tray."""

    def __init__(self, recogniser: Recogniser, tray: Tray = WHOLE_FRAME) -> None:
        self._recogniser, self._tray = recogniser, tray
        self._halves, self._lanes = Halves(), LaneReader()
        self._memory: Memory | None = None
        self._frame: TrayFrame | None = None
        self._kept: list[KnownCard] = []

    @property
    def seen(self) -> tuple[SeenCard, ...]:
        """The cards in sight, placed in the turned frame."""
        if self._memory is None or self._frame is None:
            return ()
        votes = [card.vote_in_sight for card in self._memory.present]
        return tuple(as_card(vote, self._frame.size, self._frame.origin) for vote in votes if vote and vote.sure)

    def restart(self) -> None:
        """The camera has been away. What lies in the halves now does not count, and the lanes are read afresh."""
        if self._memory:
            self._kept = [] if self._tray.lanes else self._memory.cards
        self._memory, self._lanes = None, LaneReader()

    def shuffled(self) -> None:
        """Earlier cards may be dealt again."""
        for card in self._memory.cards if self._memory else self._kept:
            card.shuffled = True

    def set_tray(self, tray: Tray) -> None:
        if tray != self._tray:
            self._tray = tray
            self._halves.forget_zone()
            self.restart()

    def feed(self, frame: Frame, now: float) -> list[CardSighting]:
        """`now` is in seconds, on any clock that runs forward. A damaged frame is passed over."""
        try:
            return self._feed(TrayFrame(frame, self._tray, now))
        except BadFrameError:
            return []

    def _feed(self, frame: TrayFrame) -> list[CardSighting]:
        if (
            min(frame.size.real, frame.size.imag) < SMALLEST_FRAME_PX
            or min(frame.thumbnail.shape[:2]) * SCALE < SMALLEST_FRAME_PX / 2
        ):
            return []
        if max(cv2.mean(frame.thumbnail)) < BLACK_LEVEL:  # the lights are out, so what shows next was there already
            self.restart()
            return []
        if self._frame and self._frame.thumbnail.shape != frame.thumbnail.shape:
            self.restart()
        memory = self._memory = self._memory or Memory(self._recogniser, frame, self._kept)
        self._frame = frame
        memory.forget([c for c in memory.cards if c.lifted and c.shuffled and c is not self._halves.last])
        memory.update(frame)
        lanes = self._lanes.report(memory, self._tray, frame) if self._tray.lanes else []
        if any(isinstance(sighting, Lanes) for sighting in lanes) and self._halves.last and self._halves.last.lifted:
            self._halves.forget_last()  # the deck was shuffled for these hands, so that card may well come up again
        return [*lanes, *self._halves.report(memory, self._tray, frame, set(self._lanes.placed))]
