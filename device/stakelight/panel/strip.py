"""The LED strip's picture. One count grows from each end, and a game may show something else in the middle."""

from dataclasses import dataclass

from stakelight.panel.status import Colour

OFF: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Paint:
    """A count's colour, and the paler one of every fifth LED. A `spaced` count has a dark LED between its own."""

    one: Colour
    fifth: Colour
    spaced: bool = False


@dataclass(frozen=True)
class Lights:
    """What a game shows: a paint for each chip of the two counts, and the LEDs between them.

    `track` follows the last count if there is room for all of it.
    The strip animates when its counts change, or anything in `also`.
    """

    first: list[Paint]
    middle: list[Colour]
    last: list[Paint]
    also: object = None
    track: tuple[Colour, ...] = ()

    @property
    def counts(self) -> object:
        return self.first, self.last, self.also


# The two ends differ in brightness as well as hue, for players who can't tell colours apart.
AMBER = Paint((255, 110, 0), (255, 235, 150))
BLUE = Paint((0, 0, 130), (50, 70, 170))
FAINT: Colour = (14, 14, 14)
SAMPLE = Lights([AMBER] * 7, [], [BLUE] * 7)
"""Shown while the brightness is set, if the strip would otherwise be dark."""

FIVE = 5


def picture(lights: Lights, length: int) -> list[Colour]:
    """The strip at full brightness: the counts from the two ends, with a dark LED between each part and the next."""
    first, middle, last = lights.first, lights.middle, lights.last
    if length < len(middle) + 2 + 2 * 2:
        middle = []  # the counts matter more
    room = length - (len(middle) + 2 if middle else 1 if first and last else 0)
    wanted = len(_forms(first, length)[0]), len(_forms(last, length)[0])
    # Each end is sure of half the room, and may have whatever the other leaves.
    start = _run(first, max(room - wanted[1], (room + 1) // 2))
    end = _run(last, room - len(start))
    if len(end) == len(last) and len(start) + len(end) + len(lights.track) <= room:
        end += lights.track
    leds = [OFF] * length
    leds[: len(start)] = start
    leds[length - len(end) :] = reversed(end)
    if middle:
        at = min(max((length - len(middle)) // 2, len(start) + 1), length - len(end) - 1 - len(middle))
        leds[at : at + len(middle)] = middle
    return leds


def _forms(chips: list[Paint], room: int) -> list[list[Colour]]:
    """The ways to show a count, from the plainest: one LED each; a pale LED for each five; stripes for too many."""
    if not chips:
        return [[]]
    ones = [paint.one if number % FIVE else paint.fifth for number, paint in enumerate(chips, 1)]
    whole = len(chips) - len(chips) % FIVE
    fives = [paint.fifth for paint in chips[:whole:FIVE]] + ones[whole:]
    stripes = [chips[0].one if number % 2 else chips[0].fifth for number in range(room)]
    spaced = [[led for one in ones for led in (one, OFF)][:-1]] if chips[0].spaced else []
    return [*spaced, ones, fives, stripes]


def _run(chips: list[Paint], room: int) -> list[Colour]:
    return next(form for form in _forms(chips, room) if len(form) <= room)


def fade(old: list[Colour], new: list[Colour], progress: float) -> list[Colour]:
    """Part of the way from one picture to the next: an LED that lights starts white, one that goes out dies away."""
    return [
        now if now == was else _mix(was if now == OFF else WHITE, now, progress)
        for was, now in zip(old, new, strict=True)
    ]


def dimmed(colour: Colour, percent: int) -> Colour:
    """A lit channel stays lit at any brightness, so that no chip vanishes."""
    red, green, blue = (-(-channel * percent // 100) for channel in colour)
    return red, green, blue


def _mix(start: Colour, end: Colour, progress: float) -> Colour:
    red, green, blue = (round(a + (b - a) * progress) for a, b in zip(start, end, strict=True))
    return red, green, blue
