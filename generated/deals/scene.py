"""What a dealer does at two piles, filmed for a viewer and noted with what the box should make of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from generated.deals import props
from generated.deals.gestures import Gestures
from generated.deals.score import Score, Timed, score
from generated.deals.stage import Piece, Setup, Viewer
from stakelight.sim.art.sprites import Placement
from stakelight.sim.deck import DeckCard, Half, card_named
from stakelight.vision.cards.events import Ask, CardSighting, Cause, Draw, Reason
from stakelight.vision.cards.tracking.tracker import FRAME_RATE

Place = Half | Literal["line", "outside"]


class Scene(Gestures):
    """One sitting. Each method plays out in frames at once; `score` then says how the viewer did."""

    def __init__(self, viewer: Viewer, setup: Setup | None = None, seed: int = 0) -> None:
        super().__init__(viewer, setup or Setup(), seed)
        self.piles: dict[Place, list[Piece]] = {"safe": [], "unsafe": [], "line": [], "outside": []}
        self.due: list[Timed] = []

    @property
    def sightings(self) -> list[CardSighting]:
        return [report.sighting for report in self.stage.seen]

    def score(self) -> Score:
        return score(self.due, self.stage.seen, self._acts)

    def already_there(self, card: DeckCard | str, place: Place) -> None:
        """Put a card down between two frames, as before the camera starts."""
        self._settle([piece := self._card(card, place)])
        self.piles[place].append(piece)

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
        frame = self._add([piece], place, linger)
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
        self.due.append(Timed(self._add(pieces, half), Ask("two cards", half)))

    def put(self, thing: props.Prop, half: Half) -> None:
        """Lay down something that is not a card's face."""
        self._begin(f"putting down a {thing}")
        self._add([Piece(props.thing(thing, self.setup.card_height), self._spot(half))], half)

    def lift(self, place: Place, cards: int = 1) -> None:
        """Take the top cards away."""
        self._begin(f"lifting {cards} from {place}")
        self._take(self.piles[place][-cards:])
        self.piles[place] = self.piles[place][:-cards]

    def sweep(self) -> None:
        """Gather up each pile in turn."""
        for place, pile in self.piles.items():
            if pile:
                self.lift(place, len(pile))

    def slide(self, source: Place, target: Place) -> None:
        """Push the top card across the table, onto whatever lies there."""
        self._begin(f"sliding from {source} to {target}")
        start, end = self.piles[source][-1].pose, self._spot(target)
        self._push(self.piles[source][-1:], (end.x - start.x, end.y - start.y), 7)
        self.piles[target].append(self.piles[source].pop())

    def nudge(self, half: Half) -> None:
        """Knock a whole pile a few millimetres."""
        self._begin(f"nudging {half}")
        self._push(self.piles[half], self._jolt(0.09 * self.setup.card_height), 2)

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
        return Piece(self._sprite(card), self._spot(place))

    def _add(self, pieces: list[Piece], place: Place, linger: float = 0) -> int:
        frame = self._bring(pieces, linger)
        self.piles[place] += pieces
        return frame
