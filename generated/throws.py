"""A generated evening of throws under a cheap camera, with everything between them that must not count."""

import cmath
import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from generated.deals import props
from generated.deals.camera import CheapCamera, Optics
from stakelight.hardware.camera import FRAME_RATE
from stakelight.sim.art.faces import HEIGHT as CARD_MM
from stakelight.sim.art.sprites import Placement, lay
from stakelight.sim.dice.pieces import VIEW_MM, Die, die_named, free_place, is_clear, lay_die, rolling
from stakelight.vision.dice.events import Throw
from stakelight.vision.types import Image

SIZE = 1280 + 720j
SURFACES: tuple[props.Surface, ...] = ("felt", "dark wood", "pale wood", "white", "printed", "gingham", "mat")
POOL = ("d4", "d6", "d6", "d8", "d8", "d10", "d10", "d12", "d20")
MOST_LYING = 10
ANSWER_FRAMES = 22
"""A throw that has not been reported so long after it came to rest was missed."""
SHUTTER = 0.2  # of a frame's time
_PIXELS_A_MM = SIZE.real / VIEW_MM

Feed = Callable[[bytes, float], Sequence[Throw]]


@dataclass
class Tally:
    """`counts` has throws, missed, doubled and miscounted, and for the dice in them: dice, asked and wrong."""

    counts: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[int, str]] = field(default_factory=Counter)
    """How many dice of so many sides were right, asked and wrong."""
    faults: list[str] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    """Seconds from the last die's rest to the report."""


class Evening:
    """Each public method is one thing that a player does. `feed` is a tracker's."""

    def __init__(self, feed: Feed, seed: int, tally: Tally | None = None) -> None:
        self.tally, self.lying = tally or Tally(), list[Die]()
        self.throws: list[Throw] = []
        self._feed, self._seed, self._chance = feed, seed, random.Random(seed)
        chance = self._chance
        self._table = props.table(SURFACES[seed % len(SURFACES)], (int(SIZE.real), int(SIZE.imag)))
        self._arm = props.hand(chance.choice(props.SKINS), round(CARD_MM * _PIXELS_A_MM))
        self._camera, self._frame, self._act = CheapCamera(seed), 0, "start"
        self._optics = Optics(chance.uniform(0.6, 1), noise=chance.uniform(1.5, 4), hunting=chance.choice([0, 0.6]))
        self._still: tuple[list[Die], Image] | None = None
        self._numbers: dict[Die, int] = {}
        """What the tracker called each die that has not moved since it was thrown."""
        self.wait(0.3)

    def play(self, throws: int) -> None:
        chance = self._chance
        for _ in range(throws):
            for _ in range(chance.choice([0, 0, 1, 1, 2])):
                chance.choice([self.pass_hand, self.rest_hand, self.nudge, self.nudge, self.change_light])()
            pool = chance.choices(POOL, k=chance.randint(1, 6))
            form = chance.choices(["clear", "leave some", "snatch", "again"], [45, 25, 20, 10])[0]
            if form == "again" and (known := [die for die in self.lying if die in self._numbers]):
                self.throw_again(chance.choice(known))
                continue
            left = chance.randint(0, min(len(self.lying), MOST_LYING - len(pool))) if form == "leave some" else 0
            taken = chance.sample(self.lying, len(self.lying) - left)
            self.pick_up(taken, pause=form != "snatch")
            self.throw(*([f"d{die.sides}" for die in taken] if taken and form == "snatch" else pool))

    def wait(self, seconds: float, hand: complex | None = None) -> None:
        for _ in range(round(seconds * FRAME_RATE)):
            self._nothing(self._shoot(hand=hand))

    def throw(self, *names: str) -> Throw | None:
        return self._throw([die_named(name, self._chance) for name in names])

    def throw_again(self, die: Die) -> None:
        number = self._numbers[die]
        self.pick_up([die], pause=self._chance.random() < 0.5)
        throw = self._throw([replace(die_named(f"d{die.sides}", self._chance), plastic=die.plastic)])
        self.tally.counts["rethrows"] += 1
        if throw and throw.replaces != number:
            self._fault("not replaced", f"{die} was thrown again")

    def pick_up(self, dice: list[Die], pause: bool = True) -> None:
        self._act, hand = "pick up", None
        for die in dice:
            hand = self._reach(hand, die.place - 50j, 2 if hand else 3)
            self.lying.remove(die)
        if hand:
            self._reach(hand, None, 3)
            self.wait(0.8 if pause else 0.1)

    def pass_hand(self) -> None:
        self._act, height = "pass a hand", self._chance.uniform(0.05, 0.6) * SIZE.imag
        self._reach(complex(-200, height), complex(SIZE.real + 300, height), self._chance.randint(4, 8))
        self.wait(0.7)

    def rest_hand(self) -> None:
        self._act = "rest a hand"
        over = self._chance.choice(self.lying).place - 150j if self.lying else SIZE / 2
        hand = self._reach(None, over, 3)
        self.wait(self._chance.uniform(0.5, 2.2), hand)
        self._reach(hand, None, 3)
        self.wait(0.7)

    def nudge(self) -> None:
        """Push a die with a fingertip: a little, or well out of the way. A short push may tip it over."""
        if not self.lying:
            return
        self._act, die = "nudge", self._chance.choice(self.lying)
        moved = self._shoved(die, self._chance.choice([0.4, 1, 2, 2, 7]), [])
        hand = self._reach(None, die.place + 20j, 3)
        self.lying.remove(die)
        for share in (0.3, 0.7, 1):
            sliding = replace(moved if share > 0.5 else die, place=die.place + (moved.place - die.place) * share)
            self._nothing(self._shoot([(sliding, 0)], hand := sliding.place + 20j))
        self.lying.append(moved)
        self._reach(hand, None, 3)
        self.wait(0.7)

    def change_light(self) -> None:
        self._act = "change the light"
        self._optics = replace(self._optics, light=self._chance.uniform(0.5, 1.1))
        self.wait(self._chance.uniform(0.7, 2))

    def _shoved(self, die: Die, radii: float, coming: list[Die]) -> Die:
        """The die after a push of so many of its radii, or as it was if it is hemmed in."""
        chance, others = self._chance, [other for other in self.lying + coming if other != die]
        for _ in range(20):
            place = die.place + cmath.rect(radii * die.radius(SIZE.real), chance.uniform(0, math.tau))
            face = die_named(f"d{die.sides}", chance).face if radii == 2 and chance.random() < 0.3 else die.face
            moved = replace(die, place=place, turn=die.turn + chance.gauss(0, 0.5), face=face)
            inside = 0.1 < place.real / SIZE.real < 0.9 and 0.12 < place.imag / SIZE.imag < 0.88
            if inside and is_clear(moved, others, SIZE.real):
                return moved
        return die

    def _throw(self, dice: list[Die]) -> Throw | None:
        self._act, chance, thrown = "throw", self._chance, list[Die]()
        for die in dice:
            thrown.append(free_place(die, self.lying + thrown, SIZE, chance))
        start = complex(chance.uniform(0.2, 0.8) * SIZE.real, chance.uniform(0.8, 1.15) * SIZE.imag)
        rolls = [
            (die, start + chance.gauss(0, 25), chance.randint(4, 9 + 9 * (chance.random() < 0.05))) for die in thrown
        ]
        if self.lying and chance.random() < 0.3:
            self._act, old = "throw that knocks a die", chance.choice(self.lying)
            rolls.append((self._shoved(old, chance.choice([0.5, 2, 3]), thrown), old.place, 5))
            self.lying.remove(old)
        lingers, length = chance.random() < 0.15, max(frames for _, _, frames in rolls)
        hand = start + 80j

        def at(frame: float) -> list[Die]:
            return [rolling(die, origin, frame / frames, SIZE.real) for die, origin, frames in rolls]

        for frame in range(1, length):
            moving = [(die, die.place - then.place) for die, then in zip(at(frame), at(frame - SHUTTER), strict=True)]
            self._nothing(self._shoot(moving, hand if frame < 3 or lingers else None))
        self.lying += at(length)
        for frame in range(ANSWER_FRAMES):
            fidget = hand + complex(chance.gauss(0, 6), chance.gauss(0, 6)) if lingers and frame < 8 else None
            if reports := self._shoot(hand=fidget):
                self._judge(reports[0], sorted(thrown, key=lambda die: die.place.real), frame)
                self.wait(0.3)
                return reports[0]
        self.tally.counts["throws"] += 1
        self._fault("missed", " ".join(map(str, thrown)))
        return None

    def _judge(self, throw: Throw, thrown: list[Die], frames: int) -> None:
        self.tally.counts.update(throws=1, dice=len(thrown))
        self.tally.delays.append(frames / FRAME_RATE)
        self._numbers = {}
        for seen in throw.dice:
            place = complex(seen.centre[0] * SIZE.real, seen.centre[1] * SIZE.imag)
            for die in (die for die in thrown if abs(die.place - place) < die.radius(SIZE.real)):
                self._numbers[die] = seen.number
                right = (seen.sides, seen.face) == (die.sides, die.face)
                outcome = "right" if right else "asked" if seen.face is None else "wrong"
                self.tally.kinds[die.sides, outcome] += 1
                self.tally.counts["asked"] += outcome == "asked"
                if outcome == "wrong":
                    self._fault("wrong", f"{die} as d{seen.sides}:{seen.face}")
        if not len(self._numbers) == len(thrown) == len(throw.dice):
            self._fault("miscounted", f"{len(thrown)} dice as {len(throw.dice)}")

    def _nothing(self, reports: Sequence[Throw]) -> None:
        for throw in reports:
            # A die that was asked about is rightly reported again, as itself, once it can be read.
            asked = {die.number for earlier in self.throws for die in earlier.dice if die.face is None}
            if throw.replaces not in asked:
                self._fault("doubled", " ".join(f"d{die.sides}:{die.face}" for die in throw.dice))

    def _fault(self, kind: str, what: str) -> None:
        self.tally.counts[kind] += 1
        self.tally.faults.append(f"seed {self._seed}, frame {self._frame}, {self._act}: {kind}: {what}")

    def _reach(self, start: complex | None, end: complex | None, frames: int) -> complex:
        """Move the fingertips. None is below the frame."""
        below = complex((start or end or 0j).real, SIZE.imag + 60)
        start, end = start or below, end or below
        for frame in range(1, frames + 1):
            self._nothing(self._shoot(hand=start + (end - start) * frame / frames))
        return end

    def _shoot(self, moving: Sequence[tuple[Die, complex]] = (), hand: complex | None = None) -> Sequence[Throw]:
        if self._still is None or self._still[0] != self.lying:
            self._still = list(self.lying), self._table.copy()
            for die in self.lying:
                lay_die(self._still[1], die)
        view = self._still[1].copy() if moving or hand else self._still[1]
        for die, smear in moving:
            lay_die(view, die, smear)
        if hand:
            lay(view, self._arm, Placement(hand.real, hand.imag + props.ARM_MM / 2 * _PIXELS_A_MM))
        self._frame += 1
        reports = self._feed(self._camera.shoot(view, self._optics), self._frame / FRAME_RATE)
        self.throws += reports
        return reports
