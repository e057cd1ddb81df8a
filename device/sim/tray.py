"""A drawn tray and deck, as the camera would see them, for the simulator and the tests."""

import random
import threading
from collections import deque
from dataclasses import dataclass
from functools import cache
from typing import Literal

import cv2
import numpy as np
import PIL.Image

from device.errors import StakelightError
from device.sim.art.faces import Style
from device.sim.art.pen import Pen
from device.sim.art.sprites import Placement, card_sprite, lay
from device.sim.deck import DECK, JOKER, DeckCard, Half, card_named
from device.sim.dice.tray import DrawnDice
from device.vision.types import Image

WIDTH, HEIGHT = 1280, 720
CARD_HEIGHT = 340
SLIDE_SECONDS = 0.4
REST_SECONDS = 0.9
"""The pause before each move, the first included, which lets a tracker see the tray at rest."""
MOST_WAITING = 60
MOST_IN_A_PILE = 54

_REST_FRAMES = 6  # a stalled machine must not let the pause pass unseen
_FAN_STEP = 100
_MIDDLES: dict[Half, float] = {"safe": WIDTH * 0.255, "unsafe": WIDTH * 0.745}


class TrayBusy(StakelightError):
    """Moves were asked for faster than they can be shown."""


@dataclass(frozen=True)
class _Laid:
    face: DeckCard
    pose: Placement


@dataclass(frozen=True)
class _Move:
    """`cards` slide in or out over `beneath`, which lies still."""

    way: Literal["in", "out"]
    cards: tuple[_Laid, ...]
    beneath: tuple[_Laid, ...]


class DrawnTray:
    """Two piles and a shuffled deck. Any thread may call any method.

    Moves queue up and are shown one by one, with a rest before each, in the time that `frame` is given.
    So a caller may deal several cards at once, even before the first frame, and each is seen to land.
    """

    def __init__(self, seed: int | None = None, *, jokers: int = 0, style: Style | None = None) -> None:
        self._lock = threading.RLock()
        self._random = random.Random(seed)
        self._style = style or Style()
        self._whole_deck = [*DECK, *[JOKER] * jokers]
        self._deck = self._random.sample(self._whole_deck, len(self._whole_deck))
        self._piles: dict[Half, list[_Laid]] = {"safe": [], "unsafe": []}
        self._waiting: deque[_Move] = deque()
        self._moving: _Move | None = None
        self._since: float | None = None  # when the present move or rest began
        self._frames_at_rest = 0
        self._still: tuple[tuple[_Laid, ...], Image] = ((), _mat())
        self._encoded: tuple[Image, bytes] | None = None
        self.dice = DrawnDice(complex(WIDTH, HEIGHT), seed)

    @property
    def remaining(self) -> int:
        """How many cards are left in the deck."""
        with self._lock:
            return len(self._deck)

    @property
    def deck(self) -> tuple[DeckCard, ...]:
        """The cards left in the deck, bottom first."""
        with self._lock:
            return tuple(self._deck)

    @property
    def settled(self) -> bool:
        """Whether every move asked for has been shown."""
        with self._lock:
            return not self._waiting and self._moving is None and self.dice.settled

    def pile(self, half: Half) -> tuple[DeckCard, ...]:
        """The cards in a half, bottom first, once the waiting moves have been shown."""
        with self._lock:
            return tuple(laid.face for laid in self._piles[half])

    def deal(self, half: Half, card: DeckCard | str | None = None) -> DeckCard:
        """Lay a card in a half: one named like `QH`, `10S` or `JOKER`, or else the deck's next.

        A named card is dealt even if it has been dealt before. An empty deck is gathered up and shuffled first.
        """
        return self.deal_together(half, card)[0]

    def deal_together(self, half: Half, *cards: DeckCard | str | None) -> tuple[DeckCard, ...]:
        """Lay cards in one move, fanned so that each index shows, as when two stick together."""
        wanted = [card_named(card) if isinstance(card, str) else card for card in cards]
        with self._lock:
            self._check_room()
            if None in wanted and len(self._deck) < len(wanted):
                self.shuffle()
            if len(self._piles[half]) + len(wanted) > MOST_IN_A_PILE:
                self.sweep()
            spot, fan = self._spot(half), []
            for place, face in enumerate(wanted):
                aside = place - (len(wanted) - 1) / 2
                fan.append(_Laid(self._from_deck(face), spot.moved(_FAN_STEP * aside, 0, -12 * aside)))
            self._waiting.append(_Move("in", tuple(fan), self._lying()))
            self._piles[half] += fan
            return tuple(laid.face for laid in fan)

    def lift(self, half: Half) -> DeckCard | None:
        """Take the top card off a half and return it, or None if the half is empty."""
        with self._lock:
            if not self._piles[half]:
                return None
            self._check_room()
            laid = self._piles[half].pop()
            self._waiting.append(_Move("out", (laid,), self._lying()))
            return laid.face

    def sweep(self) -> None:
        """Take everything off the tray. The cards stay out of the deck until `shuffle`."""
        with self._lock:
            self.dice.clear()
            if cards := self._lying():
                self._waiting.append(_Move("out", cards, ()))
                self._piles = {"safe": [], "unsafe": []}

    def shuffle(self) -> None:
        """Sweep the tray and make the deck whole again."""
        with self._lock:
            self.sweep()
            self._deck = self._random.sample(self._whole_deck, len(self._whole_deck))

    def frame(self, now: float) -> Image:
        """The view at `now` seconds, on any clock that runs forward: 1280x720 BGR, read-only.

        While nothing moves, every call returns the same array.
        """
        with self._lock:
            if self._since is None:
                self._since = now
            rested = now - self._since >= REST_SECONDS and self._frames_at_rest >= _REST_FRAMES
            if self._moving is None and self._waiting and rested:
                self._moving, self._since = self._waiting.popleft(), now
            if move := self._moving:
                if now - self._since < SLIDE_SECONDS:
                    return self._sliding(move, max(0.0, now - self._since) / SLIDE_SECONDS)
                self._at_rest(move.beneath + move.cards if move.way == "in" else move.beneath)
                self._moving, self._since, self._frames_at_rest = None, now, 0
            self._frames_at_rest += 1
            return self._still[1]

    def jpeg(self, now: float) -> bytes:
        """`frame` and the dice as a camera would send them, encoded once for as long as nothing moves."""
        with self._lock:
            frame = self.dice.over(self.frame(now))
            if self._encoded is None or self._encoded[0] is not frame:
                self._encoded = frame, cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()
            return self._encoded[1]

    def _check_room(self) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise TrayBusy(f"{MOST_WAITING} moves are already waiting. Let those cards land first.")

    def _from_deck(self, face: DeckCard | None) -> DeckCard:
        if face is None:
            return self._deck.pop()
        if face in self._deck:
            self._deck.remove(face)
        return face

    def _lying(self) -> tuple[_Laid, ...]:
        return (*self._piles["safe"], *self._piles["unsafe"])

    def _spot(self, half: Half) -> Placement:
        spread = self._random.uniform
        return Placement(_MIDDLES[half] + spread(-45, 45), HEIGHT * 0.47 + spread(-30, 30), spread(-16, 16))

    def _at_rest(self, cards: tuple[_Laid, ...]) -> Image:
        shown, frame = self._still
        if set(cards) != set(shown):
            # The halves do not overlap, so cards that were only added can be drawn over the last picture.
            if not set(shown) <= set(cards):
                shown, frame = (), _mat()
            frame = frame.copy()
            for laid in cards:
                if laid not in shown:
                    lay(frame, card_sprite(laid.face, self._style, CARD_HEIGHT), laid.pose)
            frame.flags.writeable = False
            self._still = cards, frame
        return frame

    def _sliding(self, move: _Move, share: float) -> Image:
        frame = self._at_rest(move.beneath).copy()
        away = (1 - share) ** 2 if move.way == "in" else share**2
        for laid in _uppermost(move.cards):
            pose = laid.pose.moved(0, -away * HEIGHT * 0.85, away * 20)
            lay(frame, card_sprite(laid.face, self._style, CARD_HEIGHT), pose, (0, 24 * away**0.5))
        frame.flags.writeable = False
        return frame


def _uppermost(cards: tuple[_Laid, ...]) -> list[_Laid]:
    """The top few of each pile. Drawing all of a swept deck would hold up the camera's thread."""
    left = [laid for laid in cards if laid.pose.x < WIDTH / 2]
    return left[-6:] + [laid for laid in cards if laid not in left][-6:]


@cache
def _mat() -> Image:
    picture = PIL.Image.new("RGB", (WIDTH, HEIGHT), (26, 30, 36))
    pen = Pen(picture, 1)
    for half, felt, line in (("safe", (32, 82, 72), (84, 138, 122)), ("unsafe", (92, 44, 50), (152, 96, 98))):
        left = 14 if half == "safe" else WIDTH / 2 + 7
        pen.box((left, 14, left + WIDTH / 2 - 21, HEIGHT - 14), 26, felt)
        pen.box((left + 16, 30, left + WIDTH / 2 - 37, HEIGHT - 30), 14, None, line, 2)
        pen.text(half.upper(), (left + WIDTH / 4 - 10, HEIGHT - 72), 30, 300, line, 3)
    frame: Image = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    cv2.GaussianBlur(frame, (3, 3), 0.6, dst=frame)  # softens Pillow's hard edges
    across, grain = np.linspace(-1, 1, WIDTH) ** 2, np.random.default_rng(0)
    for row, down in zip(frame, np.linspace(-1, 1, HEIGHT) ** 2, strict=True):  # row by row, to spare memory
        row[:] = row * (1.06 - 0.12 * (across + down) + grain.normal(0, 0.02, WIDTH))[:, None]
    frame.flags.writeable = False
    return frame
