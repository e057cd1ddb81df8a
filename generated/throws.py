"""A generated evening of throws under a cheap camera, with everything between them that must not count."""

import cmath
import itertools
import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from generated.deals import props
from generated.deals.camera import CheapCamera, Optics
from stakelight.hardware.camera import FRAME_RATE
from stakelight.sim.art.faces import HEIGHT as CARD_MM
from stakelight.sim.art.sprites import Placement, lay
from stakelight.sim.dice.pieces import VIEW_MM, Die, die_named, free_place, is_clear, lay_die, rolling
from stakelight.vision.types import Image

SIZE = 1280 + 720j
SURFACES: tuple[props.Surface, ...] = ("felt", "dark wood", "pale wood", "white", "printed", "gingham", "mat")
POOL = ("d4", "d6", "d6", "d8", "d8", "d10", "d10", "d12", "d20")
MOST_LYING = 10
ANSWER_FRAMES, FIDGET_FRAMES = 12, 8
"""A throw is left alone for so long after it came to rest, and after the hand that lingers has left."""
CREEP_PIXELS = 2
"""Dice that are this near to their last places have come to rest."""
SHUTTER = 0.2  # of a frame's time
_PIXELS_A_MM = SIZE.real / VIEW_MM


class Audience(Protocol):
    """Is shown an evening, and told what really happens in it."""

    def show(self, jpeg: bytes, now: float, act: str) -> None: ...

    def expect(self, thrown: list[Die], again: Die | None, frames: int) -> None:
        """These dice have come to rest, and lie so for that many frames. `again` is the die that they were before."""

    def reconnect(self) -> None: ...


class Evening:
    """Each public method is one thing that a player does.

    A `rough` evening adds what real tables do: dice that are all alike, a hand in the first frame, dice scooped up and
    thrown in one motion or on to their old places, gaps in the frames, and on every other seed a hand-held camera.
    """

    def __init__(self, audience: Audience, seed: int, rough: bool = False) -> None:
        self.lying, self._last_thrown = list[Die](), list[Die]()
        self._audience, self._chance, self._rough = audience, random.Random(seed), rough
        chance = self._chance
        self._table = props.table(SURFACES[seed % len(SURFACES)], (int(SIZE.real), int(SIZE.imag)))
        self._arm = props.hand(chance.choice(props.SKINS), round(CARD_MM * _PIXELS_A_MM))
        self._camera, self._frame, self._act = CheapCamera(seed), 0, "start"
        self._optics = Optics(chance.uniform(0.6, 1), noise=chance.uniform(1.5, 4), hunting=chance.choice([0, 0.6]))
        self._still: tuple[list[Die], Image] | None = None
        self._hand_held, self._alike = rough and seed % 2 == 1, rough and seed % 4 < 2
        self._hand = SIZE / 2 if rough else None
        """Where the fingertips have stayed in view, about to throw."""
        self.wait(0.3, self._hand)

    def play(self, throws: int) -> None:
        chance, rough = self._chance, self._rough
        between = [self.pass_hand, self.rest_hand, self.nudge, self.nudge, self.change_light] + [
            self.lose_frames
        ] * rough
        forms = {"clear": 45, "leave some": 25, "snatch": 20, "again": 10} | {"scoop": 30, "same places": 15}
        for _ in range(throws):
            for _ in range(0 if self._hand else chance.choice([0, 0, 1, 1, 2])):
                chance.choice(between)()
            pool = chance.choices(["d6"] if self._alike else POOL, k=chance.randint(1, 6))
            form = chance.choices(list(forms)[: 6 if rough else 4], list(forms.values())[: 6 if rough else 4])[0]
            if form == "again" and (known := [die for die in self.lying if die in self._last_thrown]):
                self.throw_again(chance.choice(known))
                continue
            left = chance.randint(0, min(len(self.lying), MOST_LYING - len(pool))) if form == "leave some" else 0
            taken = chance.sample(self.lying, len(self.lying) - left)
            self.pick_up(taken, pause=form not in ("snatch", "same places"), leave=form != "scoop")
            if taken and form in ("scoop", "same places"):
                near = [die.place for die in taken] if form == "same places" else []
                self._throw([self._rerolled(die) for die in taken], near=near)
            else:
                self.throw(*([f"d{die.sides}" for die in taken] if taken and form == "snatch" else pool))
        self.wait(1)

    def wait(self, seconds: float, hand: complex | None = None) -> None:
        for _ in range(round(seconds * FRAME_RATE)):
            self._shoot(hand=hand)

    def throw(self, *names: str) -> None:
        dice = [die_named(name, self._chance) for name in names]
        self._throw([replace(die, plastic=2) for die in dice] if self._alike else dice)

    def throw_again(self, die: Die) -> None:
        self.pick_up([die], pause=self._chance.random() < 0.5)
        self._throw([self._rerolled(die)], again=die)

    def lose_frames(self) -> None:
        """The camera reconnects, or a phone is locked for a while. It may have been moved a little."""
        self._act, chance = "lose frames", self._chance
        if chance.random() < 0.5:
            self._audience.reconnect()
        self._frame += chance.randint(5, 60) * FRAME_RATE
        self._optics = replace(self._optics, shift=(chance.uniform(-25, 25), chance.uniform(-25, 25)))
        self.wait(1.5)

    def pick_up(self, dice: list[Die], pause: bool = True, leave: bool = True) -> None:
        self._act, hand = "pick up", None
        for die in dice:
            hand = self._reach(hand, die.place - 50j, 2 if hand else 3)
            self.lying.remove(die)
        if hand and leave:
            self._reach(hand, None, 3)
            self.wait(0.8 if pause else 0.1)
        elif hand:
            self._hand = self._reach(hand, complex(hand.real, 0.7 * SIZE.imag), 3)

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
            self._shoot([(sliding, 0)], hand := sliding.place + 20j)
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

    def _rerolled(self, die: Die) -> Die:
        return replace(die_named(f"d{die.sides}", self._chance), plastic=die.plastic)

    def _throw(self, dice: list[Die], again: Die | None = None, near: Sequence[complex] = ()) -> None:
        """The dice land within two radii of the places that they are to be `near`, as far as there is room."""
        self._act, chance, thrown = "throw", self._chance, list[Die]()
        for die, place in itertools.zip_longest(dice, near):
            close = self._shoved(replace(die, place=place), chance.uniform(0, 2), thrown) if place else die
            fits = place and is_clear(close, self.lying + thrown, SIZE.real)
            thrown.append(close if fits else free_place(die, self.lying + thrown, SIZE, chance))
        start = complex(chance.uniform(0.2, 0.8) * SIZE.real, chance.uniform(0.8, 1.15) * SIZE.imag)
        start, self._hand = self._hand or start, None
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

        def creeping(frame: int) -> bool:
            return all(
                abs(die.place - end.place) < CREEP_PIXELS for die, end in zip(at(frame), at(length), strict=True)
            )

        def roll(frames: range) -> None:
            for frame in frames:
                moving = [(die, die.place - was.place) for die, was in zip(at(frame), at(frame - SHUTTER), strict=True)]
                self._shoot(moving, hand if frame < 3 or lingers else None)

        rest = next(filter(creeping, range(1, length + 1)))
        roll(range(1, rest))
        self._audience.expect(thrown, again, length - rest + FIDGET_FRAMES * lingers + ANSWER_FRAMES)
        roll(range(rest, length))
        self.lying += at(length)
        self._last_thrown = thrown
        for _ in range(FIDGET_FRAMES * lingers):
            self._shoot(hand=hand + complex(chance.gauss(0, 6), chance.gauss(0, 6)))
        self.wait(ANSWER_FRAMES / FRAME_RATE)

    def _reach(self, start: complex | None, end: complex | None, frames: int) -> complex:
        """Move the fingertips. None is below the frame."""
        below = complex((start or end or 0j).real, SIZE.imag + 60)
        start, end = start or below, end or below
        for frame in range(1, frames + 1):
            self._shoot(hand=start + (end - start) * frame / frames)
        return end

    def _shoot(self, moving: Sequence[tuple[Die, complex]] = (), hand: complex | None = None) -> None:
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
        now = self._frame / FRAME_RATE
        if self._hand_held:
            sway = 14 * cmath.exp(0.5j * now) + 5 * cmath.exp(-2.3j * now) + cmath.exp(11j * now)
            self._optics = replace(self._optics, shift=(sway.real, sway.imag))
        self._audience.show(self._camera.shoot(view, self._optics), now, self._act)
