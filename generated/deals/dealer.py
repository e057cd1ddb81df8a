"""A dealer who deals onto two piles, and between cards does everything that must not count."""

import random
from collections.abc import Callable, Iterator
from typing import get_args

from generated.deals.camera import Optics
from generated.deals.props import SKINS, Surface
from generated.deals.scene import Scene
from generated.deals.score import Score
from generated.deals.stage import Setup, Viewer
from stakelight.sim.art.faces import Layout, Style
from stakelight.sim.deck import DECK, HALVES, DeckCard, Half
from stakelight.vision.types import Tray

DRAWS_A_SITTING = 20
MEDIAN_DELAY_S, WORST_DELAY_S = 0.5, 1.5

_OTHER: dict[Half, Half] = {"safe": "unsafe", "unsafe": "safe"}


def setup_for(sitting: int, chance: random.Random, jpeg: bool = True) -> Setup:
    """Tables and decks go round in turn, so that 21 sittings meet every pair. The rest is left to chance."""
    surfaces, layouts = get_args(Surface), get_args(Layout)
    surface = surfaces[sitting % len(surfaces)]
    narrow = sitting % 2 == 1 and surface != "mat"  # the tray then leaves room beside it
    return Setup(
        surface=surface,
        style=Style(
            layout=layouts[sitting % len(layouts)],
            paper=chance.choice([(250, 248, 242), (244, 236, 214), (240, 244, 250)]),
            red=chance.choice([(200, 28, 40), (226, 56, 44), (158, 24, 44)]),
            weight=chance.randint(2, 8),
        ),
        card_height=chance.randint(200, 250) if narrow else chance.randint(200, 380),
        skin=chance.choice(SKINS),
        dealer_opposite=chance.random() < 0.5,
        optics=Optics(
            light=chance.uniform(0.6, 1.0),
            tint=chance.choice([(1.0, 1.0, 1.0), (0.72, 0.9, 1.0), (1.0, 0.96, 0.86)]),
            blur=chance.uniform(0.6, 1.2),
            noise=chance.uniform(1.5, 5),
            hunting=chance.choice([0, 0.3]),
            jpeg=jpeg,
        ),
        tray=Tray(
            (0, 0, 0.76, 1) if narrow else (0, 0, 1, 1), chance.choice([0, 0, 180]), chance.random() < 0.25, HALVES
        ),
    )


class Dealer:
    """Deals from one deck, and does something else after most cards."""

    def __init__(self, scene: Scene, chance: random.Random) -> None:
        self._scene, self._chance = scene, chance
        self._deck = chance.sample(DECK, len(DECK))
        self._counted: list[DeckCard] = []  # since the last sweep
        self.disturbances: list[Callable[[Half], None]] = [
            lambda _: scene.pass_hand(),
            lambda _: scene.bump(),
            lambda half: scene.slide(half, _OTHER[half]),
            scene.rest_hand,
            scene.nudge,
            scene.lift,
            self._change_light,
            self._reconnect,
            self._sweep,
            self._shuffle,
            self._take_back_and_return,
        ]
        if scene.setup.tray.area[2] < 1:
            self.disturbances.append(lambda _: scene.deal(self._deck.pop(), "outside"))
        chance.shuffle(self.disturbances)

    def play(self, draws: int) -> None:
        scene, chance = self._scene, self._chance
        for _ in range(chance.choice([0, 1, 1, 2])):
            scene.already_there(self._deck.pop(), chance.choice(HALVES))
        scene.wait(1)
        waiting = list(self.disturbances)
        for left in range(draws, 0, -1):
            half = chance.choice(HALVES)
            self._counted.append(self._deck.pop())
            if chance.random() < 0.15:
                with scene.fidgeting(_OTHER[half]):
                    scene.deal(self._counted[-1], half)
                    scene.wait(1.2)
            else:
                scene.deal(self._counted[-1], half)
            scene.wait(chance.uniform(0.6, 1.3))
            if chance.random() < len(waiting) / left:  # which spreads them out, and leaves none over in a full sitting
                waiting.pop()(half)
                scene.wait(chance.uniform(0.9, 1.5))
        scene.wait(1)

    def _change_light(self, _: Half) -> None:
        usual = self._scene.setup.optics.light
        self._scene.change_light(usual * self._chance.uniform(0.35, 0.6), self._chance.choice([0, 1]))
        self._scene.wait(1)
        self._scene.change_light(usual * self._chance.uniform(0.7, 1.0), self._chance.choice([0, 1]))

    def _reconnect(self, half: Half) -> None:
        self._scene.reconnect([(self._deck.pop(), half)])

    def _sweep(self, _: Half) -> None:
        """The swept cards go back on top of the deck. The very last goes under it, or the box would ask."""
        self._scene.sweep()
        *earlier, last = self._counted
        self._deck = [last, *self._deck, *self._chance.sample(earlier, len(earlier))]
        self._counted = []

    def _shuffle(self, half: Half) -> None:
        self._sweep(half)
        self._scene.wait(0.5)
        self._scene.say_shuffled()

    def _take_back_and_return(self, half: Half) -> None:
        self._scene.lift(half)
        self._scene.wait(1)
        self._scene.deal(self._counted[-1], half, ask="same card")


def sitting(
    viewer_for: Callable[[Tray], Viewer], number: int, draws: int = DRAWS_A_SITTING, seed: int = 0, jpeg: bool = True
) -> Scene:
    """Play one sitting. The same number and seed always give the same frames."""
    chance = random.Random(f"{seed}/{number}")
    setup = setup_for(number, chance, jpeg)
    scene = Scene(viewer_for(setup.tray), setup, chance.getrandbits(32))
    Dealer(scene, chance).play(draws)
    return scene


def shortfalls(score: Score) -> Iterator[str]:
    if score.faults:
        yield f"{len(score.faults)} faults"
    if not score.median_delay <= MEDIAN_DELAY_S:
        yield f"a median delay over {MEDIAN_DELAY_S} s"
    if not score.worst_delay <= WORST_DELAY_S:
        yield f"a worst delay over {WORST_DELAY_S} s"
