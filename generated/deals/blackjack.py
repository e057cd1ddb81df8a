"""Actions of blackjack dealt into lanes, filmed for a viewer, with everything a real table does to get in the way."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import get_args

from generated.deals import props
from generated.deals.camera import Optics
from generated.deals.gestures import Gestures
from generated.deals.stage import Piece, Setup, Viewer
from stakelight.games.cards.rules import total
from stakelight.sim.art.faces import Layout, Style
from stakelight.sim.art.sprites import Placement
from stakelight.sim.deck import DECK, HALVES, DeckCard, Half
from stakelight.vision.cards.events import Draw
from stakelight.vision.types import Tray

ACTIONS_A_SITTING = 10
SEATS = (4, 2, 5, 3, 8, 4, 1, 6, 4, 7)
"""Sittings take these in turn."""

# In card heights.
LANE_HEIGHTS = 0.79
"""The printed mat's 70 mm. Some tables have wider lanes."""
STEP_HEIGHTS = (0.3, 0.42)
BARELY_HEIGHTS = {"standard": 0.25, "four-index": 0.23, "jumbo": 0.37}
"""The least step from one card to the next that leaves its index showing."""
DEALER_STANDS = 17


@dataclass
class Action:
    """What really happened. `hands` are by lane, the dealer's being 0, and the times are frames."""

    first_frame: int
    hands: dict[int, list[DeckCard]] = field(default_factory=dict)
    finished_frame: int = 0
    """When the last card came to rest."""
    complication: Draw | None = None
    sweep_frame: int = 0
    mishaps: list[str] = field(default_factory=list)


class LaneScene(Gestures):
    """One sitting with lanes. Each method plays out in frames at once."""

    GLIDE_FRAMES = (2, 3)
    MOST_LINGER_S = 0.12

    def __init__(self, viewer: Viewer, setup: Setup, seed: int = 0) -> None:
        super().__init__(viewer, setup, seed)
        self.hands: list[list[Piece]] = [[] for _ in setup.tray.lane_areas]
        self._others: list[Piece] = []
        self._hole: Piece | None = None

    def deal(self, lane: int, card: DeckCard | str, *, step: float = STEP_HEIGHTS[1], turn: float = 0) -> int:
        """Lay a card `step` of its heights below the one before, and give the frame in which it comes to rest."""
        piece = Piece(self._sprite(card), self._spot(lane, step, turn))
        self.hands[lane].append(piece)
        return self._bring([piece])

    def deal_hole_card(self, *, tucked: bool = False) -> None:
        """Face down in the dealer's lane: first, or else slid under the dealer's card so that one end sticks out."""
        height, hand = self.setup.card_height, self.hands[0]
        self._hole = Piece(props.thing("back", height), self._spot(0, 0, 0))
        if tucked:
            self._hole.pose = hand[0].pose.moved(0, 0.3 * height, self._random.uniform(-4, 4))
        self._bring([self._hole], under=tucked)
        hand.append(self._hole)

    def reveal(self, card: DeckCard | str) -> int:
        """Turn the hole card over: where it lies, or on top if it was tucked under."""
        hole, hand = self._hole, self.hands[0]
        assert hole
        arm, away = self._reach(hole.pose)
        self.stage.lying.remove(hole)
        pose = hole.pose if hole is hand[0] else self._spot(0, STEP_HEIGHTS[1], 0, after=hand[0])
        hand[hand.index(hole)] = piece = Piece(self._sprite(card), pose)
        self.stage.lying.append(piece)
        self._hole, frame = None, self.stage.frame
        self._shoot()
        self._glide([arm], away, leaving=True)
        return frame

    def draw_complication(self, card: DeckCard | str, half: Half) -> None:
        (left, top, right, bottom), (width, height) = self.setup.tray.half_areas[half], self.stage.size
        spread = self._random.uniform
        pose = Placement((left + right) / 2 * width, (top + bottom) / 2 * height + spread(-20, 20), spread(-8, 8))
        self._others.append(piece := Piece(self._sprite(card), pose))
        self._bring([piece])

    def bet(self, lane: int) -> None:
        """Put a chip in the lane, near the player."""
        height = self.setup.card_height
        y = self.setup.tray.area[3] * self.stage.size[1] - self._random.uniform(0.25, 0.45) * height
        self._others.append(chip := Piece(props.thing("chip", height), Placement(self._middle(lane), y)))
        self._bring([chip])

    def cover(self, lane: int, seconds: float = 1.0) -> None:
        """Rest a hand on a lane's cards."""
        arm, away = self._reach(self.hands[lane][0].pose, depth=self._random.uniform(-0.6, 0.2), straight=True)
        self.wait(seconds)
        self._glide([arm], away, leaving=True)

    def nudge(self, lane: int) -> None:
        """Knock a whole hand a few millimetres."""
        self._push(self.hands[lane], self._jolt(0.05 * self.setup.card_height), 2, twist=1)

    def take_back(self, lane: int) -> None:
        self._take([self.hands[lane].pop()])

    def sweep(self) -> None:
        """Drag everything across the other lanes and the last column, and off the table."""
        pieces, self.stage.lying = self.stage.lying, []
        arm, _ = self._reach(Placement(self._middle(0), self.stage.size[1] / 2))
        self.stage.moving = [*pieces, arm]
        for _ in range(5):
            for piece in self.stage.moving:
                piece.pose = piece.pose.moved(self.stage.size[0] / 4, 30)
            self._shoot()
        self.stage.moving, self._others, self._hole = [], [], None
        self.hands = [[] for _ in self.hands]

    def room_in(self, lane: int) -> bool:
        """Whether another card would lie wholly in the tray."""
        bottom = self.setup.tray.area[3] * self.stage.size[1]
        return not self.hands[lane] or self.hands[lane][-1].pose.y + self.setup.card_height < bottom

    def _middle(self, lane: int) -> float:
        left, _, right, _ = self.setup.tray.lane_areas[lane]
        return (left + right) / 2 * self.stage.size[0]

    def _spot(self, lane: int, step: float, turn: float, after: Piece | None = None) -> Placement:
        height, spread = self.setup.card_height, self._random.uniform
        last = after or (self.hands[lane][-1] if self.hands[lane] else None)
        top = self.setup.tray.area[1] * self.stage.size[1] + 0.58 * height
        y = top if last is None else last.pose.y + (1.03 if last is self._hole else step) * height
        # A turn lifts one of its corners, which must still clear the index above.
        return Placement(self._middle(lane) + spread(-0.03, 0.03) * height, y + abs(turn) * 0.006 * height, turn)


def setup_for(number: int, chance: random.Random, jpeg: bool = True) -> Setup:
    """Seats, tables and decks go round in turn. The rest is left to chance."""
    seats, surfaces, layouts = SEATS[number % len(SEATS)], get_args(props.Surface), get_args(Layout)
    surfaces = tuple(surface for surface in surfaces if surface != "mat")
    layout = layouts[number // len(surfaces) % len(layouts)]
    widest = 1270 / (seats + 2)
    height = round(min(chance.uniform(185, 215), widest / LANE_HEIGHTS))
    margin = (1 - min(widest, chance.uniform(LANE_HEIGHTS, 1.1) * height) * (seats + 2) / 1280) / 2
    return Setup(
        surface=surfaces[number % len(surfaces)],
        style=Style(
            layout=layout,
            paper=chance.choice([(250, 248, 242), (244, 236, 214), (240, 244, 250)]),
            red=chance.choice([(200, 28, 40), (226, 56, 44), (158, 24, 44)]),
            letters=chance.choice(["AJQK", "AJQK", "AVDR", "ABDK"]),
            weight=chance.randint(2, 8),
        ),
        card_height=height,
        skin=chance.choice(props.SKINS),
        sleeve=chance.choice(props.SLEEVES),
        dealer_opposite=chance.random() < 0.3,
        optics=Optics(
            light=chance.uniform(0.6, 1.0), blur=chance.uniform(0.5, 0.9), noise=chance.uniform(1.5, 4), jpeg=jpeg
        ),
        tray=Tray((margin, 0, 1 - margin, 1), 0, chance.random() < 0.25, HALVES, seats),
    )


def play(scene: LaneScene, chance: random.Random) -> Action:
    """Shuffle, deal and play one action, and sweep it up."""
    deck, action = chance.sample(DECK, len(DECK)), Action(scene.stage.frame)
    seats = range(1, len(scene.hands))
    acting = sorted(chance.sample(seats, min(len(seats), chance.choice([1, 1, 1, 2, 2, 3]))))
    barely = BARELY_HEIGHTS[scene.setup.style.layout]

    def deal(lane: int) -> None:
        step = barely if chance.random() < 0.25 else max(barely, chance.uniform(*STEP_HEIGHTS))
        turn = chance.uniform(-12, 12) if chance.random() < 0.2 else chance.uniform(-3, 3)
        action.hands.setdefault(lane, []).append(card := deck.pop())
        action.finished_frame = scene.deal(lane, card, step=step, turn=turn)
        scene.wait(chance.choice([0.1, 0.2, 0.4]))

    def points(lane: int) -> int:
        return total([card.rank for card in action.hands[lane]])

    def misdeal(lane: int) -> None:
        if scene.room_in(lane):
            scene.deal(lane, deck.pop())
            scene.wait(0.5)
            scene.take_back(lane)

    mishaps: dict[str, Callable[[int], None]] = {
        "a hand resting": scene.cover,
        "a nudge": scene.nudge,
        "an arm passing": lambda _: scene.pass_hand(),
        "the light changing": lambda _: scene.change_light(scene.setup.optics.light * chance.uniform(0.5, 1)),
        "a misdeal": misdeal,
    }
    if chance.random() < 0.4:
        scene.bet(chance.choice(acting))
    tucked = chance.random() < 0.4
    for first in (True, False):
        for lane in acting:
            deal(lane)
        if first == tucked:
            deal(0)
        else:
            scene.deal_hole_card(tucked=tucked)
    for lane in acting:
        if chance.random() < 0.45:
            action.mishaps.append(mishap := chance.choice(list(mishaps)))
            mishaps[mishap](lane)
            scene.wait(0.5)
        while points(lane) < chance.choice([12, 15, 17]) and scene.room_in(lane):
            deal(lane)
    action.hands[0].append(hole := deck.pop())
    action.finished_frame = scene.reveal(hole)
    scene.wait(0.3)
    while points(0) < DEALER_STANDS and scene.room_in(0):
        deal(0)
    scene.wait(1)
    if chance.random() < 0.5:
        card, half = deck.pop(), chance.choice(HALVES)
        action.complication = Draw(card.rank, card.suit, half)
        scene.draw_complication(card, half)
        scene.wait(1)
    action.sweep_frame = scene.stage.frame
    scene.sweep()
    scene.wait(1)
    return action


def sitting(
    viewer_for: Callable[[Tray], Viewer],
    number: int,
    actions: int = ACTIONS_A_SITTING,
    seed: int = 0,
    jpeg: bool = True,
) -> tuple[LaneScene, list[Action]]:
    """Play one sitting. The same number and seed always give the same frames."""
    chance = random.Random(f"lanes/{seed}/{number}")
    setup = setup_for(number, chance, jpeg)
    scene = LaneScene(viewer_for(setup.tray), setup, chance.getrandbits(32))
    scene.wait(1.5)
    return scene, [play(scene, chance) for _ in range(actions)]
