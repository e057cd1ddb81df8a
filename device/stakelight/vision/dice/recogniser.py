"""Finds the dice in a picture, and names each one's kind and top face."""

import cmath
import itertools
import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.vision.dice import layout
from stakelight.vision.dice.events import Doubt, Guess, SeenDie
from stakelight.vision.dice.nets import LEAST_RADIUS, MODELS, Circle, DiceFinder, DiceReader, Look, Pyramid
from stakelight.vision.dice.signs import pip_counts, prominence, side_of, standouts
from stakelight.vision.types import Image

SURE = 0.9
"""The least chance of being right at which a face is given."""
CERTAIN, BEYOND_DOUBT = 0.005, 0.02
"""A die gets no more looks once the chance of error is this small: after one look at its top, and after more."""
WELL_AIMED = 0.25  # radii
HEAT_WEIGHT = 1.5
"""The evidence for a die is the reader's logit, and the finder's at this weight."""
LEGIBILITY = 2.0
"""What a sure name adds to it, and a hopeless one takes away: artwork has a die's shape sooner than its print."""
FACETS = 2.5
"""What a sure name adds besides on any kind but the d6, which flat things with a mark on them so often resemble."""
PROMINENCE = 0.7
"""What each doubling of a place's detail over that of the ground about it adds."""
COMPANY, LIKE_SIZE = 4.0, 1.5
"""The evidence that is added by a sure die within this ratio of size, and lost among several with none such."""
DOUBTFUL = 1.5
"""What falls short by no more than this, and is legible or lies among its like, is given without a face."""
COUNTED = 6.0
"""How much further a die may fall short when its pips have been counted."""
PLAIN = 12.0
"""Evidence that leaves no doubt of a die."""
HOPELESS = 10.0
"""A place whose evidence falls this far short after the first look gets no more."""
FOCAL_LENGTH = 0.77
"""In lengths of the picture's longer side: a Camera Module 3's 66 degrees, which is usual for webcams and phones."""
TOP_HEIGHT = 0.6
"""Of a top face above its die's middle, in radii, roughly."""
LOOKS = tuple(cmath.rect(zoom, math.radians(turn)) for zoom, turn in ((1, 15), (0.95, 97), (1.05, 202), (1, 281)))
"""How the looks at the top face are turned and scaled, so that they do not all err alike."""
MOST_GUESSES = 5
MOST_DICE = 40
SMALL_RADIUS = 10
"""In the pixels searched."""
ROUND = (10, 12, 20, 100)
"""The kinds whose neighbouring faces are so nearly level that one can be taken for the top."""
TILTED = 0.2  # radians
OVERLAP = 0.9
"""Two dice cannot have their centres within so many radii."""
TOUCHING = 1.8  # radii
LEAST_IN_VIEW = 0.6
"""From the top face's centre to the picture's edge, in radii. Any nearer, and part of a numeral may be cut off."""

_READINGS = sorted({name[:2] for name in layout.NAMES}, key=str)
_MERGE = np.array([[name[:2] == reading for name in layout.NAMES] for reading in _READINGS], float)
_NUMBERED = np.array([face is not None for _, face in _READINGS])
_KINDS = np.array([[sides == kind for sides, _ in _READINGS] for kind in layout.KINDS], float)


class TooManyDiceError(StakelightError):
    """A picture holds more dice than are read."""


@dataclass(frozen=True)
class Search:
    side: int
    """The longest that a picture may be, in pixels, without being halved for the finder."""
    least_evidence: float
    radius: float = 0
    """Of the smallest die that is expected, in pixels, if that is known."""
    tilt: complex = 0
    """The usual `tip` of a level die, if that is known: a camera need not point straight down."""
    thorough: bool = False
    """Whether to search again, twice as finely, where the dice may be small."""
    cropped: bool = False
    """Whether the picture may be a part of what the camera saw, so that its middle is not on the lens's axis."""


ANY_PICTURE = Search(800, 9.0, thorough=True, cropped=True)
JUST_LANDED = Search(600, 6.0)
"""For places that have just changed in a tray with no hand over it. What lies there is likely to be a die."""


@dataclass(frozen=True, eq=False)
class DieReading:
    """A die, in pixels, with the chance of everything that it might show."""

    spot: Circle
    top: complex
    chances: Image
    tip: complex
    """How the top face leans, in radians, beyond what its place under the lens explains."""
    is_die: float
    embedding: Image
    """A unit vector of how the die looks, whichever way it is turned. Only those of one `fingerprint` compare."""
    evidence: float
    """`is_die`, with what its name and its prominence add."""
    counted: bool
    """Whether a d6 that is not plain has as many round pips as the reader says, and more than one."""
    doubtful: bool = False
    """It may be no die at all, so it is given no face."""

    @cached_property
    def sides(self) -> int:
        return layout.KINDS[(_KINDS @ self.chances).argmax()]

    @cached_property
    def confidence(self) -> float:
        return float(self.chances.max())

    @property
    def face_confidence(self) -> float:
        """Unlike `confidence`, this is low for what is surely a logo."""
        return float(self.chances[_NUMBERED].max())

    def likeness(self, other: "DieReading") -> float:
        """1 when two readings give everything the same chance, and 0 when they have nothing in common."""
        return float(np.sqrt(self.chances * other.chances).sum())

    def seen(self, size: complex, cocked: bool = False) -> SeenDie:
        """`size` is the picture's width and height."""
        ranked = ((_READINGS[at], float(self.chances[at])) for at in map(int, np.argsort(-self.chances)))
        numbered = (Guess(sides, face, odds) for (sides, face), odds in ranked if face is not None)
        guesses = tuple(itertools.islice(numbered, MOST_GUESSES))
        best, centre, width = guesses[0], self.spot.centre + 0.5 + 0.5j, 2 * self.spot.radius
        room = min(self.top.real, self.top.imag, size.real - self.top.real, size.imag - self.top.imag)
        doubt: Doubt | None = None
        if _READINGS[self.chances.argmax()][1] is None or room < LEAST_IN_VIEW * self.spot.radius:
            doubt = "hidden"
        elif cocked or self.doubtful or best.chance < SURE:
            doubt = "cocked" if cocked else "unsure"
        sides, face = (self.sides, None) if doubt else (best.sides, best.face)
        place = centre.real / size.real, centre.imag / size.imag
        return SeenDie(sides, face, best.chance, place, (width / size.real, width / size.imag), guesses, doubt)


def expected_lean(place: complex, size: complex) -> complex:
    """A level face away from the middle of the picture is seen from the side, and its top shifts outwards."""
    out = (place - size / 2) / (FOCAL_LENGTH * max(size.real, size.imag))
    return cmath.rect(math.atan(abs(out)), cmath.phase(out))


def median(values: Sequence[complex]) -> complex:
    return complex(statistics.median(z.real for z in values), statistics.median(z.imag for z in values))


def _explains(die: DieReading, spot: Circle) -> bool:
    """Whether a proposal is that die again. Unless the die is plain, it might be only a pip of one, or a huddle."""
    if die.evidence >= PLAIN:
        return spot.gap(die.spot) < 0.8
    return abs(spot.centre - die.spot.centre) < 0.8 * die.spot.radius and 0.35 < spot.radius / die.spot.radius < 2


def _chances(looks: list[Look]) -> Image:
    """The mean of each look's chances, so that one sure look cannot drown another's doubt."""
    return np.asarray(_MERGE @ sum(look.chances for look in looks) / len(looks))


def _embedding(looks: list[Look]) -> Image:
    features = np.asarray(sum(look.features for look in looks))
    return np.asarray(features / max(math.sqrt(features @ features), 1e-6), np.float32)


def _enough(looks: list[Look], aim: complex) -> bool:
    """`aim` is the last look's. A logo gets every look, which steadies the embedding that it may be taught by."""
    chances = _chances(looks)
    if _READINGS[chances.argmax()][1] is None:
        return False
    well_aimed = abs(looks[-1].top - aim) < WELL_AIMED * looks[-1].spot.radius
    return bool(well_aimed and 1 - chances.max() < (CERTAIN if len(looks) == 1 else BEYOND_DOUBT))


def _may_hide_more(dice: list[DieReading], level: int) -> bool:
    """Whether a search from this level found no dice, or some so small that it could have missed their like."""
    smallest = min((die.spot.radius for die in dice), default=0)
    return level > 1 and smallest < SMALL_RADIUS * 2**level


def _places_beside(pyramid: Pyramid, cube: DieReading, found: list[DieReading], search: Search) -> list[Circle]:
    """The free places around a likely d6. Unless the search is thorough, it must touch another die."""
    likely = [die for die in found if die.evidence >= search.least_evidence - COMPANY]
    if cube.sides != 6 or cube not in likely or len(likely) > 2 * MOST_DICE:
        return []
    centre, radius = cube.spot.centre, cube.spot.radius
    alike = [die.spot for die in likely if 1 / LIKE_SIZE < die.spot.radius / radius < LIKE_SIZE]
    touching = [spot.centre - centre for spot in alike if OVERLAP < cube.spot.gap(spot) < TOUCHING]
    steps = [side_of(pyramid, cube.spot), *sorted(touching, key=abs)[:1]] if touching or search.thorough else []
    places = (Circle(centre + step * way, radius) for step in steps for way in (1, 1j, -1, -1j))
    return [place for place in places if all(place.gap(spot) > OVERLAP / 3 for spot in alike)]


def _apart(readings: list[DieReading]) -> list[DieReading]:
    """A pip can pass for a small die, and a tray for a large one. The most convincing has the place."""
    dice: list[DieReading] = []
    for reading in sorted(readings, key=lambda die: -die.evidence):
        if all(reading.spot.gap(other.spot) > OVERLAP for other in dice):
            dice.append(reading)
    return dice


def _sifted(readings: list[DieReading], least: float) -> list[DieReading]:
    """Each ends as a die, as a doubtful one, or as none. Dice that are thrown together are of about one size."""
    readings, dice = _apart(readings), []
    sure = [die.spot.radius for die in readings if die.evidence >= least]
    for die in readings:
        alike = sum(1 / LIKE_SIZE < die.spot.radius / radius < LIKE_SIZE for radius in sure) - (die.evidence >= least)
        evidence = die.evidence + (COMPANY if alike else -COMPANY if len(sure) > 2 else 0)
        allowed = DOUBTFUL * (alike > 0 or die.confidence >= SURE) + COUNTED * die.counted
        if evidence >= least - allowed or die.evidence >= least:
            # A card's index in a tray can pass the low bar for what has just landed, but it has no like beside it.
            dice.append(replace(die, doubtful=evidence < (least if alike else max(least, ANY_PICTURE.least_evidence))))
    return dice


class DiceRecogniser:
    """Call it from one thread."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder, self._reader = DiceFinder(models), DiceReader(models)
        self.fingerprint = self._reader.fingerprint
        """Changes with the reader's model."""

    def read(self, image: Image) -> list[SeenDie]:
        """Every die, and whatever may be one, from left to right."""
        pyramid = Pyramid(image)
        dice = self.look(pyramid, hints=standouts(image))
        if len(dice) > MOST_DICE:
            raise TooManyDiceError(f"There are more than {MOST_DICE} dice in the picture. Read them in smaller groups.")
        return [reading.seen(pyramid.size) for reading in dice]

    def look(
        self,
        pyramid: Pyramid,
        wanted: Callable[[Circle], bool] = lambda _: True,
        search: Search = ANY_PICTURE,
        hints: Sequence[Circle] = (),
    ) -> list[DieReading]:
        """Read the places that might hold a die and are `wanted`. `hints` are places to try besides the finder's.

        If it gives more than MOST_DICE, there may be others that it has not given.
        """
        level, found = pyramid.first_level(search.side), list[DieReading]()
        views = [pyramid.view_for(search.radius)] if search.radius else pyramid.views(level)

        def try_each(proposals: dict[Circle, float]) -> None:
            for spot, heat in proposals.items():
                sure = (die for die in found if die.evidence >= search.least_evidence)
                if wanted(spot) and not any(_explains(die, spot) for die in sure):
                    hopeless = search.least_evidence - HOPELESS
                    reading = self._read(pyramid, spot, heat, search.tilt, hopeless)
                    found.extend([reading] if reading else [])

        try_each(self._finder.find(views) | {hint: 0.0 for hint in hints if hint.radius >= LEAST_RADIUS})
        if search.thorough and _may_hide_more(_sifted(found, search.least_evidence), level):
            finer = self._finder.find(pyramid.views(level - 1))
            try_each({spot: heat for spot, heat in finer.items() if spot.radius < SMALL_RADIUS * 2**level})
        # Dice that lie flush in a block are no shape that the finder knows, so each d6 leads on to those beside it.
        for cube in found:
            try_each(dict.fromkeys(_places_beside(pyramid, cube, found, search), 0.0))
        dice = _sifted(found, search.least_evidence)
        dice = [self._levelled(pyramid, die, dice, search) for die in dice]
        return sorted(dice, key=lambda die: die.spot.centre.real)

    def read_at(self, pyramid: Pyramid, spot: Circle, tilt: complex = 0) -> DieReading:
        """However unlike a die the place is."""
        reading = self._read(pyramid, spot, 0, tilt, -math.inf)
        assert reading
        return reading

    def _levelled(self, pyramid: Pyramid, die: DieReading, dice: list[DieReading], search: Search) -> DieReading:
        """Which face of a round die is on top depends on which way is level, and the others may show another way.

        It is then read again, and given a face only if both readings agree. With no others to go by, in a picture that
        may be cropped, the second reading takes it to lie below the lens.
        """
        if die.sides not in ROUND:
            return die
        tips = [other.tip for other in dice if other.sides not in ROUND and other.confidence >= SURE]
        alone = -expected_lean(die.spot.centre, pyramid.size) if search.cropped else search.tilt
        tilt = median(tips) if tips else alone
        if abs(tilt - search.tilt) < TILTED:
            return die
        return replace(die, chances=(die.chances + self.read_at(pyramid, die.spot, tilt).chances) / 2)

    def _read(self, pyramid: Pyramid, spot: Circle, heat: float, tilt: complex, hopeless: float) -> DieReading | None:
        """Each look aims the next. The first is only roughly aimed, so it counts only if it happens to be enough."""
        lean = expected_lean(spot.centre, pyramid.size) + tilt
        aim = spot.centre + lean * TOP_HEIGHT * spot.radius
        look = first = self._reader.look(pyramid, spot, aim, 1, lean)
        if first.is_die + HEAT_WEIGHT * heat < hopeless:
            return None
        looks = [first] if _enough([first], aim) else []
        for turn in () if looks else LOOKS:
            aim, look = look.top, self._reader.look(pyramid, look.spot, look.top, turn, lean)
            looks.append(look)
            if _enough(looks, aim):
                break
        is_die = (first.is_die + sum(look.is_die for look in looks) / len(looks)) / 2 + HEAT_WEIGHT * heat
        # A die on its edge shows two faces that lean opposite ways, so only the looks at one of them are averaged.
        leans = [other.lean for other in looks if other.chances.argmax() == look.chances.argmax()]
        tip = sum(leans) / len(leans) - lean + tilt
        chances = _chances(looks)
        sides, face = _READINGS[chances.argmax()]
        worth_counting = sides == 6 and face in range(2, 7) and is_die < PLAIN
        counted = worth_counting and face in pip_counts(pyramid, Circle(look.top, look.spot.radius))
        signs = LEGIBILITY * (2 * chances.max() - 1)
        if is_die + signs < PLAIN:
            signs += PROMINENCE * prominence(pyramid, look.spot)
        signs += FACETS * (sides != 6 and chances.max() >= SURE)
        return DieReading(look.spot, look.top, chances, tip, is_die, _embedding(looks), float(is_die + signs), counted)
