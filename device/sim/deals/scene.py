"""The things a dealer does at the tray, each filmed for a viewer and noted with what the box should make of it."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from device.sim.art.sprites import Placement, card_sprite
from device.sim.deals import props
from device.sim.deals.score import Score, Timed, score
from device.sim.deals.stage import Piece, Setup, Stage, Viewer, along
from device.sim.deck import DeckCard, Half, card_named
from device.vision.cards.events import Ask, CardSighting, Cause, Draw, Reason
from device.vision.cards.tracking.tracker import FRAME_RATE
from device.vision.types import Point

Place = Half | Literal["line", "outside"]


class Scene:
    """One sitting. Each method plays out in frames at once; `score` then says how the viewer did."""

    def __init__(self, viewer: Viewer, setup: Setup | None = None, seed: int = 0) -> None:
        self.setup = setup or Setup()
        self.stage = Stage(viewer, self.setup, seed)
        self.piles: dict[Place, list[Piece]] = {"safe": [], "unsafe": [], "line": [], "outside": []}
        self.due: list[Timed] = []
        self._acts: list[tuple[int, str]] = []
        self._viewer = viewer
        self._random = random.Random(seed)
        self._idle_hand: tuple[Piece, Placement] | None = None

    @property
    def sightings(self) -> list[CardSighting]:
        return [report.sighting for report in self.stage.seen]

    def score(self) -> Score:
        return score(self.due, self.stage.seen, self._acts)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * FRAME_RATE)):
            self._shoot()

    def already_there(self, card: DeckCard | str, place: Place) -> None:
        """Put a card down between two frames, as before the camera starts."""
        self._settle([self._card(card, place)], place)

    def deal(
        self,
        card: DeckCard | str,
        place: Place,
        *,
        ask: Reason | None = None,
        cause: Cause | None = None,
        linger: float = 0,
    ) -> None:
        """Carry a card in and let go. In a half it is due as a draw, unless `ask` says that the box should ask.

        The fingers stay on the card for `linger` seconds. The cause `glare` makes the card reflect a lamp.
        """
        self._begin(f"dealing {card} {place}")
        face = card_named(card) if isinstance(card, str) else card
        piece = self._card(face, place)
        piece.glossy = cause == "glare"
        frame = self._bring([piece], place, linger)
        if place == "line":
            self.due.append(Timed(frame, Ask("on the line", None)))
        elif place != "outside":
            self.due.append(Timed(frame, Ask(ask, place, cause=cause) if ask else Draw(face.rank, face.suit, place)))

    def deal_two(self, first: DeckCard | str, second: DeckCard | str, half: Half) -> None:
        """Two cards that come off the deck together, fanned so that both show."""
        self._begin(f"dealing {first} and {second} together")
        pieces, spot = [self._card(first, half), self._card(second, half)], self._spot(half)
        for piece, side in zip(pieces, (-1, 1), strict=True):
            piece.pose = Placement(spot.x + side * 0.17 * self.setup.card_height, spot.y, -side * 7)
        self.due.append(Timed(self._bring(pieces, half), Ask("two cards", half)))

    def put(self, thing: props.Prop, half: Half) -> None:
        """Lay down something that is not a card's face."""
        self._begin(f"putting down a {thing}")
        self._bring([Piece(props.thing(thing, self.setup.card_height), self._spot(half))], half)

    def lift(self, place: Place, cards: int = 1) -> None:
        """Take the top cards away."""
        self._begin(f"lifting {cards} from {place}")
        hand, away = self._reach(self.piles[place][-1].pose)
        self._glide([*self._pick_up(place, cards), hand], away, leaving=True)

    def sweep(self) -> None:
        """Gather up each pile in turn."""
        for place, pile in self.piles.items():
            if pile:
                self.lift(place, len(pile))

    def slide(self, source: Place, target: Place) -> None:
        """Push the top card across the table, onto whatever lies there."""
        self._begin(f"sliding from {source} to {target}")
        start, end = self.piles[source][-1].pose, self._spot(target)
        self._push(source, 1, target, (end.x - start.x, end.y - start.y), 7)

    def nudge(self, half: Half) -> None:
        """Knock a whole pile a few millimetres."""
        self._begin(f"nudging {half}")
        self._push(half, len(self.piles[half]), half, self._jolt(0.09 * self.setup.card_height), 2)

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

    def rest_hand(self, half: Half, seconds: float = 1.5) -> None:
        """Lay a hand over a pile, keep it still and take it away."""
        self._begin(f"resting a hand on {half}")
        hand, away = self._reach(self._spot(half), depth=-self._random.uniform(0.1, 0.6))
        self.wait(seconds)
        self._glide([hand], away, leaving=True)

    @contextmanager
    def fidgeting(self, half: Half) -> Iterator[None]:
        """Keep a second hand moving over a half."""
        self._begin(f"fidgeting over {half}")
        hand, away = self._reach(self._spot(half), depth=0.2, straight=True)
        self._idle_hand = hand, hand.pose
        yield
        self._idle_hand = None
        self._glide([hand], away, leaving=True)

    def change_light(self, light: float, seconds: float = 0.0) -> None:
        """Fade to a new brightness, or switch to it."""
        self._begin(f"light to {light:.2f}")
        start, steps = self.stage.optics.light, max(1, round(seconds * FRAME_RATE))
        for step in range(1, steps + 1):
            self.stage.optics = replace(self.stage.optics, light=start + (light - start) * step / steps)
            self._shoot()

    def reconnect(self, unseen: Sequence[tuple[DeckCard | str, Half]] = ()) -> None:
        """Lose the camera for three seconds, in which the `unseen` cards are laid."""
        self._begin("reconnecting")
        for card, half in unseen:
            self.already_there(card, half)
        self.stage.frame += 3 * FRAME_RATE
        self._viewer.restart()

    def say_shuffled(self) -> None:
        self._begin("saying shuffled")
        self._viewer.shuffled()

    def _begin(self, act: str) -> None:
        self._acts.append((self.stage.frame, act))

    def _shoot(self) -> None:
        if self._idle_hand:
            (hand, home), beat = self._idle_hand, self.stage.frame
            hand.pose = home.moved(26 * math.sin(beat * 0.9), 34 * math.cos(beat * 0.6), 2 * math.sin(beat * 0.5))
        self.stage.shoot()

    def _jolt(self, length: float) -> Point:
        return along(self._random.uniform(0, 360), length)

    def _spot(self, place: Place) -> Placement:
        (left, top, right, bottom), (width, height) = self.setup.tray.area, self.stage.size
        safe = 0.75 if self.setup.tray.swapped else 0.25
        shares = {"safe": safe, "unsafe": 1 - safe, "line": 0.5}
        x = (right + 1) / 2 if place == "outside" else left + (right - left) * shares[place]
        spread, untidy = self._random.uniform, 0.14 * self.setup.card_height
        across = spread(-untidy, untidy) * (1 if place in ("safe", "unsafe") else 0.1)
        turn = spread(-25, 25) if place == "outside" or self._random.random() < 0.85 else spread(-90, 90)
        return Placement(x * width + across, (top + bottom) / 2 * height + spread(-untidy, untidy), turn)

    def _card(self, card: DeckCard | str, place: Place) -> Piece:
        face = card_named(card) if isinstance(card, str) else card
        return Piece(card_sprite(face, self.setup.style, self.setup.card_height), self._spot(place))

    def _arm_angle(self, straight: bool = False) -> float:
        return 180 * self.setup.dealer_opposite + (0 if straight else self._random.uniform(-20, 20))

    def _hand(self, fingertips: Point, angle: float) -> Piece:
        return Piece(props.hand(self.setup.skin, self.setup.card_height), self.stage.hand_at(fingertips, angle))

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
        homes, steps = [piece.pose for piece in pieces], self._random.randint(4, 6)
        self.stage.moving = [piece for piece in self.stage.moving if piece not in pieces] + pieces
        for step in range(1, steps + 1):
            share = (step / steps if leaving else 1 - step / steps) ** 1.7
            for piece, home in zip(pieces, homes, strict=True):
                piece.pose = home.moved(away[0] * share, away[1] * share)
            self._shoot()
        if leaving:
            self.stage.moving = [piece for piece in self.stage.moving if piece not in pieces]

    def _bring(self, pieces: list[Piece], place: Place, linger: float = 0) -> int:
        """Returns the first frame that shows the pieces where they stay."""
        hand, away = self._grip(pieces[-1].pose, 0.33 if linger else None)
        self._glide([*pieces, hand], away)
        self._settle(pieces, place)
        down = self.stage.frame - 1
        self.wait(self._random.uniform(0, 0.3) + linger)
        self._glide([hand], away, leaving=True)
        return down

    def _push(self, source: Place, cards: int, target: Place, by: Point, steps: int) -> None:
        hand, away = self._reach(self.piles[source][-1].pose)
        pieces = self._pick_up(source, cards)
        self.stage.moving = [*pieces, *self.stage.moving]
        turns = [self._random.uniform(-5, 5) for _ in pieces]
        for _ in range(steps):
            for piece, turn in zip([*pieces, hand], [*turns, 0], strict=True):
                piece.pose = piece.pose.moved(by[0] / steps, by[1] / steps, turn / steps)
            self._shoot()
        self._settle(pieces, target)
        self._glide([hand], away, leaving=True)

    def _pick_up(self, place: Place, cards: int) -> list[Piece]:
        taken, self.piles[place] = self.piles[place][-cards:], self.piles[place][:-cards]
        self.stage.lying = [piece for piece in self.stage.lying if piece not in taken]
        return taken

    def _settle(self, pieces: list[Piece], place: Place) -> None:
        self.stage.moving = [piece for piece in self.stage.moving if piece not in pieces]
        self.stage.lying += pieces
        self.piles[place] += pieces
