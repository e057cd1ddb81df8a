"""How a dealer's hand moves in a generated deal, whatever the tray's layout."""

import math
import random
from dataclasses import replace

from generated.deals import props
from generated.deals.stage import Piece, Setup, Stage, Viewer, along
from stakelight.sim.art.sprites import Placement, card_sprite
from stakelight.sim.deck import DeckCard, card_named
from stakelight.vision.cards.tracking.tracker import FRAME_RATE
from stakelight.vision.types import Image, Point


class Gestures:
    """Each method plays out in frames at once."""

    GLIDE_FRAMES = (4, 6)
    """How long the hand takes to come or go: the least and the most."""
    MOST_LINGER_S = 0.3

    def __init__(self, viewer: Viewer, setup: Setup, seed: int) -> None:
        self.setup = setup
        self.stage = Stage(viewer, setup, seed)
        self._acts: list[tuple[int, str]] = []
        self._viewer = viewer
        self._random = random.Random(seed)
        self._idle_hand: tuple[Piece, Placement] | None = None

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * FRAME_RATE)):
            self._shoot()

    def bump(self) -> None:
        """Knock the camera, so that the view swings and settles a little to one side."""
        self._begin("bumping the camera")
        (x, y), (from_x, from_y) = self._jolt(16), self.stage.optics.shift
        for swing in (1.6, 0.7, 1.0):
            shift = (from_x + (x - from_x) * swing, from_y + (y - from_y) * swing)
            self.stage.optics = replace(self.stage.optics, shift=shift)
            self._shoot()

    def pass_hand(self) -> None:
        """Wave a hand across the whole view."""
        self._begin("passing a hand")
        (width, height), angle = self.stage.size, self._arm_angle()
        way, span = self._random.choice((-1, 1)), width + 4 * self.setup.card_height
        tips = (width / 2 - way * span / 2, height / 2 - along(angle, 0.6 * self.setup.card_height)[1])
        hand = self._hand(tips, angle)
        start, self.stage.moving = hand.pose, [*self.stage.moving, hand]
        for step in range(1, 13):
            hand.pose = start.moved(way * span * step / 12, 0)
            self._shoot()
        self.stage.moving.remove(hand)

    def change_light(self, light: float, seconds: float = 0.0) -> None:
        """Fade to a new brightness, or switch to it."""
        self._begin(f"light to {light:.2f}")
        start, steps = self.stage.optics.light, max(1, round(seconds * FRAME_RATE))
        for step in range(1, steps + 1):
            self.stage.optics = replace(self.stage.optics, light=start + (light - start) * step / steps)
            self._shoot()

    def _begin(self, act: str) -> None:
        self._acts.append((self.stage.frame, act))

    def _shoot(self) -> None:
        if self._idle_hand:
            (hand, home), beat = self._idle_hand, self.stage.frame
            hand.pose = home.moved(26 * math.sin(beat * 0.9), 34 * math.cos(beat * 0.6), 2 * math.sin(beat * 0.5))
        self.stage.shoot()

    def _jolt(self, length: float) -> Point:
        return along(self._random.uniform(0, 360), length)

    def _arm_angle(self, straight: bool = False) -> float:
        return 180 * self.setup.dealer_opposite + (0 if straight else self._random.uniform(-20, 20))

    def _hand(self, fingertips: Point, angle: float) -> Piece:
        return Piece(
            props.hand(self.setup.skin, self.setup.card_height, self.setup.sleeve),
            self.stage.hand_at(fingertips, angle),
        )

    def _grip(self, card: Placement, depth: float | None = None, straight: bool = False) -> tuple[Piece, Point]:
        """A hand with its fingertips `depth` card heights short of a card's middle, and its way out of the view."""
        angle = self._arm_angle(straight)
        x, y = along(angle, (self._random.uniform(0.05, 0.35) if depth is None else depth) * self.setup.card_height)
        to_edge = card.y if self.setup.dealer_opposite else self.stage.size[1] - card.y
        return self._hand((card.x + x, card.y + y), angle), along(angle, 1.1 * to_edge + 0.8 * self.setup.card_height)

    def _reach(self, card: Placement, depth: float | None = None, straight: bool = False) -> tuple[Piece, Point]:
        hand, away = self._grip(card, depth, straight)
        self._glide([hand], away)
        self._shoot()
        return hand, away

    def _glide(self, pieces: list[Piece], away: Point, leaving: bool = False) -> None:
        """Bring pieces from `away` to their poses, slowing down; or take them there, speeding up."""
        homes, steps = [piece.pose for piece in pieces], self._random.randint(*self.GLIDE_FRAMES)
        self.stage.moving = [piece for piece in self.stage.moving if piece not in pieces] + pieces
        for step in range(1, steps + 1):
            share = (step / steps if leaving else 1 - step / steps) ** 1.7
            for piece, home in zip(pieces, homes, strict=True):
                piece.pose = home.moved(away[0] * share, away[1] * share)
            self._shoot()
        if leaving:
            self.stage.moving = [piece for piece in self.stage.moving if piece not in pieces]

    def _sprite(self, card: DeckCard | str) -> Image:
        face = card_named(card) if isinstance(card, str) else card
        return card_sprite(face, self.setup.style, self.setup.card_height)

    def _bring(self, pieces: list[Piece], linger: float = 0, *, under: bool = False) -> int:
        """Lay pieces on the table, or slide them `under` what is there. Gives the first frame with them in place."""
        hand, away = self._grip(pieces[-1].pose, 0.33 if linger else None)
        self._glide([*pieces, hand], away)
        self._settle(pieces, under=under)
        down = self.stage.frame - 1
        self.wait(self._random.uniform(0, self.MOST_LINGER_S) + linger)
        self._glide([hand], away, leaving=True)
        return down

    def _take(self, pieces: list[Piece]) -> None:
        hand, away = self._reach(pieces[-1].pose)
        self.stage.lying = [piece for piece in self.stage.lying if piece not in pieces]
        self._glide([*pieces, hand], away, leaving=True)

    def _push(self, pieces: list[Piece], by: Point, steps: int, twist: float = 5) -> None:
        """Each piece turns by up to `twist` degrees on the way."""
        hand, away = self._reach(pieces[-1].pose)
        pieces = [piece for piece in self.stage.lying if piece in pieces]  # the lowest first
        self.stage.lying = [piece for piece in self.stage.lying if piece not in pieces]
        self.stage.moving = [*pieces, *self.stage.moving]
        turns = [self._random.uniform(-twist, twist) for _ in pieces]
        for _ in range(steps):
            for piece, turn in zip([*pieces, hand], [*turns, 0], strict=True):
                piece.pose = piece.pose.moved(by[0] / steps, by[1] / steps, turn / steps)
            self._shoot()
        self._settle(pieces)
        self._glide([hand], away, leaving=True)

    def _settle(self, pieces: list[Piece], *, under: bool = False) -> None:
        self.stage.moving = [piece for piece in self.stage.moving if piece not in pieces]
        self.stage.lying = [*pieces, *self.stage.lying] if under else [*self.stage.lying, *pieces]
