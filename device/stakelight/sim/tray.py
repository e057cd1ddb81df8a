"""A drawn tray and deck, as the camera would see them, for the simulator and the tests."""

import random
import threading
import weakref
from collections import deque
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, back_sprite, card_sprite, lay
from stakelight.sim.deck import DECK, JOKER, RANKS, DeckCard, Half, card_named
from stakelight.sim.dice.tray import DrawnDice, with_dice
from stakelight.sim.mats import HEIGHT, WIDTH, Mat, draw_mat
from stakelight.vision.cards.events import Lane, LaneCard
from stakelight.vision.types import Image

SLIDE_SECONDS = 0.4
REST_SECONDS = 0.9
"""The pause before each move, the first included, which lets a tracker see the tray at rest."""
LANE_REST_SECONDS = 0.5
"""Hands are dealt more briskly."""
MOST_WAITING = 60
MOST_IN_A_PILE = 54

_REST_FRAMES = 6  # a stalled machine must not let the pause pass unseen
_START_FRAMES = 12  # more again on a new mat, which a tracker must first see empty
_FAN_STEP = 100


class TrayBusy(StakelightError):
    """Moves were asked for faster than they can be shown."""


class NoSuchMove(StakelightError):
    """The tray's layout or its cards do not allow that."""


@dataclass(frozen=True)
class _Laid:
    face: DeckCard
    pose: Placement
    face_down: bool = False


@dataclass(frozen=True)
class _Move:
    """`cards` slide in or out over `beneath`, which lies still."""

    way: Literal["in", "out", "sweep"]
    cards: tuple[_Laid, ...]
    beneath: tuple[_Laid, ...]


class DrawnTray:
    """Two piles, lanes if the box is set to them, and a shuffled deck. Any thread may call any method.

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
        self._mat = Mat()
        self._lanes_wanted: Callable[[], int] = lambda: 0
        self._rotation: Callable[[], int] = lambda: 0
        self._filmed = False
        self._hands: list[list[_Laid]] = []
        self._waiting: deque[_Move] = deque()
        self._moving: _Move | None = None
        self._since: float | None = None  # when the present move or rest began
        self._frames_at_rest = 0
        self._still: tuple[tuple[_Laid, ...], Image] = ((), draw_mat(self._mat))
        self._encoded: tuple[weakref.ref[Image], object, bytes] | None = None
        self.dice = DrawnDice(complex(WIDTH, HEIGHT), seed)

    def follow(self, lanes: Callable[[], int], rotation: Callable[[], int] = lambda: 0) -> None:
        """Take the layout from a function that gives the number of seats with a lane, or 0 for two halves.

        When that changes the mat is swapped, and what lay on it is gone. A mat with lanes is laid so that it
        is upright once the box has turned the picture by its `rotation`.
        """
        with self._lock:
            self._lanes_wanted, self._rotation = lanes, rotation

    def lay_out(self, hands: Sequence[Lane]) -> None:
        """Put back the hands that lay in the lanes when the simulator last stopped. A tray in use has its own."""
        with self._lock:
            self._follow()
            if self._filmed or len(hands) != len(self._hands):
                return
            read = {(card.rank, card.suit) for hand in hands for card in hand.cards}
            for lane, hand in enumerate(hands):
                for card in (*[None] * hand.face_down, *hand.cards):
                    spot = self._mat.lane_spot(lane, len(self._hands[lane]), self._random)
                    if spot and (face := self._like(card or LaneCard(None, None), read)):
                        self._hands[lane].append(_Laid(self._from_deck(face), spot, face_down=card is None))
            self._at_rest(self._lying())

    def _like(self, card: LaneCard, read: Container[object]) -> DeckCard | None:
        """The card that was read, or one from the deck that fits what is known of it."""
        if card.rank == "JOKER" or (card.rank and card.suit):
            return DeckCard(card.rank, card.suit)
        ranks = (card.rank,) if card.rank else ("J", "Q", "K") if card.court else RANKS
        unseen = (face for face in self._deck if (face.rank, face.suit) not in read)
        return next((face for face in unseen if face.rank in ranks and card.suit in (None, face.suit)), None)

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

    @property
    def cards(self) -> tuple[DeckCard, ...]:
        """All that lie in the tray, once the waiting moves have been shown."""
        with self._lock:
            return tuple(laid.face for laid in self._lying())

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
            self._prepare()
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

    def hand(self, lane: int) -> tuple[DeckCard, ...]:
        """The cards in a lane, face down or up, once the waiting moves have been shown. The dealer's lane is 0."""
        with self._lock:
            return tuple(laid.face for laid in self._hands[lane]) if lane < len(self._hands) else ()

    def deal_to_lane(self, lane: int, card: DeckCard | str | None = None, *, face_down: bool = False) -> DeckCard:
        """Lay a card at the end of the hand in a lane, choosing it as `deal` does. The dealer's lane is 0."""
        wanted = card_named(card) if isinstance(card, str) else card
        with self._lock:
            self._prepare()
            if wanted is None and not self._deck:
                self.shuffle()
            hand = self._hand_in(lane)
            if (spot := self._mat.lane_spot(lane, len(hand), self._random)) is None:
                raise NoSuchMove("That lane is full. Sweep the tray first.")
            laid = _Laid(self._from_deck(wanted), spot, face_down)
            self._waiting.append(_Move("in", (laid,), self._lying()))
            hand.append(laid)
            return laid.face

    def reveal(self, lane: int = 0) -> DeckCard:
        """Turn over the first face-down card in a lane."""
        with self._lock:
            self._prepare()
            hand = self._hand_in(lane)
            hidden = next((laid for laid in hand if laid.face_down), None)
            if hidden is None:
                raise NoSuchMove("No card lies face down there. Deal one first.")
            shown = replace(hidden, face_down=False)
            self._waiting.append(_Move("in", (shown,), tuple(laid for laid in self._lying() if laid is not hidden)))
            hand[hand.index(hidden)] = shown
            return shown.face

    def take_back(self, lane: int) -> DeckCard:
        """Take the last card out of a lane, as after a misdeal."""
        with self._lock:
            self._prepare()
            if not (hand := self._hand_in(lane)):
                raise NoSuchMove("That lane is empty.")
            laid = hand.pop()
            self._waiting.append(_Move("out", (laid,), self._lying()))
            return laid.face

    def lift(self, half: Half) -> DeckCard | None:
        """Take the top card off a half and return it, or None if the half is empty."""
        with self._lock:
            if not self._piles[half]:
                return None
            self._prepare()
            laid = self._piles[half].pop()
            self._waiting.append(_Move("out", (laid,), self._lying()))
            return laid.face

    def sweep(self) -> None:
        """Take everything off the tray. The cards stay out of the deck until `shuffle`."""
        with self._lock:
            self.dice.clear()
            if cards := self._lying():
                self._waiting.append(_Move("sweep", cards, ()))
                self._clear()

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
            self._follow()
            self._filmed = True
            if self._since is None:
                self._since = now
            pause = LANE_REST_SECONDS if self._mat.lanes else REST_SECONDS
            rested = now - self._since >= pause and self._frames_at_rest >= _REST_FRAMES
            if self._moving is None and self._waiting and rested:
                self._moving, self._since = self._waiting.popleft(), now
            if move := self._moving:
                if now - self._since < SLIDE_SECONDS:
                    return self._sliding(move, max(0.0, now - self._since) / SLIDE_SECONDS)
                self._at_rest(move.beneath + move.cards if move.way == "in" else move.beneath)
                self._moving, self._since, self._frames_at_rest = None, now, 0
            self._frames_at_rest += 1
            self._still[1].flags.writeable = False
            return self._still[1]

    def jpeg(self, now: float) -> bytes:
        """`frame` and the dice as a camera would send them, encoded once for as long as nothing moves."""
        with self._lock:
            frame, dice = self.frame(now), self.dice.advance()
            turns = self._rotation() // 90 if self._mat.lanes else 0
            if self._encoded is None or self._encoded[0]() is not frame or self._encoded[1] != (dice, turns):
                jpeg = cv2.imencode(".jpg", np.rot90(with_dice(frame, dice), turns), (cv2.IMWRITE_JPEG_QUALITY, 85))[1]
                self._encoded = weakref.ref(frame), (dice, turns), jpeg.tobytes()
            return self._encoded[2]

    def _follow(self) -> None:
        if (mat := Mat(self._lanes_wanted())) != self._mat:
            self._mat, self._moving, self._still = mat, None, ((), draw_mat(mat))
            self._since, self._frames_at_rest = None, -_START_FRAMES
            self._waiting.clear()
            self._clear()

    def _clear(self) -> None:
        self._piles = {"safe": [], "unsafe": []}
        self._hands = [[] for _ in range(self._mat.lanes + 1 if self._mat.lanes else 0)]

    def _hand_in(self, lane: int) -> list[_Laid]:
        if not self._hands:
            raise NoSuchMove("The tray is two halves. Choose lanes in the settings first.")
        if not 0 <= lane < len(self._hands):
            raise NoSuchMove(f"There is no lane {lane}. Give the dealer's, or a seat from 1 to {self._mat.lanes}.")
        return self._hands[lane]

    def _spot(self, half: Half) -> Placement:
        return self._mat.half_spot(half, self._random)

    def _prepare(self) -> None:
        """Before any move."""
        self._follow()
        if len(self._waiting) >= MOST_WAITING:
            raise TrayBusy(f"{MOST_WAITING} moves are already waiting. Let those cards land first.")

    def _from_deck(self, face: DeckCard | None) -> DeckCard:
        if face is None:
            return self._deck.pop()
        if face in self._deck:
            self._deck.remove(face)
        return face

    def _lying(self) -> tuple[_Laid, ...]:
        return (*self._piles["safe"], *self._piles["unsafe"], *(laid for hand in self._hands for laid in hand))

    def _at_rest(self, cards: tuple[_Laid, ...]) -> Image:
        shown, frame = self._still
        if set(cards) != set(shown):
            # The zones do not overlap, so cards that were only added can be drawn over the last picture.
            shown, frame = (shown, frame.copy()) if set(shown) <= set(cards) else ((), draw_mat(self._mat))
            for laid in cards:
                if laid not in shown:
                    lay(frame, self._sprite(laid), laid.pose)
            self._still = cards, frame
        return frame

    def _sliding(self, move: _Move, share: float) -> Image:
        away = (1 - share) ** 2 if move.way == "in" else share**2
        if move.way == "sweep":
            return self._sweeping(move.cards, round(away * HEIGHT))
        sprites = [self._sprite(laid) for laid in move.cards]  # first, since drawing one takes 7 MB
        frame = self._at_rest(move.beneath).copy()
        for laid, sprite in zip(move.cards, sprites, strict=True):
            pose = laid.pose.moved(0, -away * HEIGHT * 0.85, away * 20)
            lay(frame, sprite, pose, (0, 24 * away**0.5))
        frame.flags.writeable = False
        return frame

    def _sweeping(self, cards: tuple[_Laid, ...], rise: int) -> Image:
        """The cards are cut out of the still picture together. Drawing each would hold up the camera's thread."""
        still, frame = self._at_rest(cards), draw_mat(self._mat)
        covered = cv2.cvtColor(cv2.absdiff(still, frame), cv2.COLOR_BGR2GRAY)
        cv2.copyTo(still[rise:], covered[rise:], frame[: HEIGHT - rise])
        frame.flags.writeable = False
        return frame

    def _sprite(self, laid: _Laid) -> Image:
        height = self._mat.card_height
        return back_sprite(height) if laid.face_down else card_sprite(laid.face, self._style, height)
