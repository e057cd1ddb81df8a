"""The LED strip's picture of a table. One count grows from each end, and the middle shows seats or initiative."""

from dataclasses import dataclass

from device.panel.status import Colour
from device.rules.spending import expiring
from device.table.state import TableState

OFF: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


@dataclass(frozen=True)
class Paint:
    """A count's colour, and the paler one of every fifth LED."""

    one: Colour
    fifth: Colour


# The two ends differ in brightness as well as hue, for players who can't tell colours apart.
STAKES = Paint((255, 110, 0), (255, 235, 150))
STACK = Paint((0, 0, 130), (50, 70, 170))
BOONS = Paint((0, 255, 30), (170, 255, 170))
COMPLICATIONS = Paint((255, 0, 0), (255, 120, 120))
HELD = Paint((0, 70, 110), (50, 110, 140))
EXPIRING = Paint((255, 170, 0), (255, 235, 150))

SEAT: Colour = (14, 14, 14)
OUTCOMES: dict[str, Colour] = {"fail": (255, 0, 0), "success": (0, 80, 0), "critical": WHITE}
PLAYERS: Colour = (170, 170, 170)
FOES: Colour = (170, 0, 170)

FIVE = 5


def counts(table: TableState) -> tuple[object, ...]:
    """What is worth an animation when it changes."""
    if table.game == "cards":
        return table.stakes, table.dealer_stack
    return _to_spend(table), _held(table), table.initiative


def picture(table: TableState, length: int) -> list[Colour]:
    """The strip at full brightness, from the stakes' end."""
    if table.game == "cards":
        return _join([STAKES] * table.stakes, _seats(table), [STACK] * table.dealer_stack, length)
    boons, complications = _to_spend(table)
    fresh, last = _held(table)
    side = [PLAYERS, PLAYERS, SEAT, OFF, OFF] if table.initiative == "players" else [OFF, OFF, SEAT, FOES, FOES]
    spend = [BOONS] * boons + [COMPLICATIONS] * complications
    return _join(spend, side, [EXPIRING] * last + [HELD] * fresh, length)


def _to_spend(table: TableState) -> tuple[int, int]:
    roll = table.open_roll
    return (roll.boons, roll.complications) if roll else (0, 0)


def _held(table: TableState) -> tuple[int, int]:
    held = [gained for seat in (*table.seats, table.foes) for gained in seat.held]
    last = expiring(held, table.round)
    return len(held) - last, last


def _seats(table: TableState) -> list[Colour]:
    if not table.draft.marks:
        return []
    marks = (table.draft.mark(number) for number in range(len(table.seats)))
    return [OUTCOMES[mark.outcome] if mark else SEAT for mark in marks]


def _join(first: list[Paint], middle: list[Colour], last: list[Paint], length: int) -> list[Colour]:
    """Lay the counts from the two ends, with a dark LED between each part and the next."""
    if length < len(middle) + 2 + 2 * 2:
        middle = []  # the counts matter more
    room = length - (len(middle) + 2 if middle else 1 if first and last else 0)
    wanted = len(_forms(first, length)[0]), len(_forms(last, length)[0])
    # Each end is sure of half the room, and may have whatever the other leaves.
    start = _run(first, max(room - wanted[1], (room + 1) // 2))
    end = _run(last, room - len(start))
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
    # Complications have a dark LED between them, so that they differ from boons by more than red and green.
    spaced = [[led for one in ones for led in (one, OFF)][:-1]] if chips[0] is COMPLICATIONS else []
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
