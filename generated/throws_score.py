"""Holds what a tracker reports against what happened in a generated evening."""

from collections import Counter
from dataclasses import dataclass, field

from generated.throws import SIZE
from stakelight.sim.dice.pieces import Die
from stakelight.vision.dice.events import SeenDie, Throw
from stakelight.vision.dice.tracker import ThrowTracker

FAULTS = ("missed", "doubled", "short", "long", "taken as new", "mirrored", "wrong")
"""Each is a mistake made in silence."""
LATE_FRAMES = 10
"""A report may still come this long after the players have gone on, since a tracker waits for a hand."""


@dataclass
class Tally:
    """`counts` has the faults, throws, rethrows, dice and asked, and the questions about dice that may have `moved`."""

    counts: Counter[str] = field(default_factory=Counter)
    kinds: Counter[tuple[int, str]] = field(default_factory=Counter)
    """How many dice of so many sides were right, asked and wrong."""
    faults: list[str] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    """Seconds from the last die's rest to the report."""


@dataclass
class _Due:
    thrown: list[Die]
    again: Die | None
    frames: int
    since: float | None = None


class Referee:
    """An audience that shows each frame to a tracker."""

    def __init__(self, tracker: ThrowTracker, tally: Tally | None = None) -> None:
        self.tally, self._tracker, self._when = tally or Tally(), tracker, ""
        self._due: _Due | None = None
        self._numbers: dict[Die, int] = {}
        self._asked: set[int] = set()

    def reconnect(self) -> None:
        self._tracker.restart()

    def expect(self, thrown: list[Die], again: Die | None, frames: int) -> None:
        self._overdue()
        self._due = _Due(thrown, again, frames + LATE_FRAMES)
        self.tally.counts.update(throws=1, dice=len(thrown), rethrows=int(again is not None))

    def show(self, jpeg: bytes, now: float, act: str) -> None:
        self._when = f"{now:.1f} s, {act}"
        if due := self._due:
            due.since, due.frames = due.since or now, due.frames - 1
        for throw in self._tracker.feed(jpeg, now):
            if not isinstance(throw, Throw):
                self._fault("mirrored", "the picture is the right way round")
                continue
            if self._due:
                self.tally.delays.append(now - (self._due.since or now))
                self._judge(throw, self._due)
            elif all(die.moved for die in throw.dice):
                self.tally.counts["moved, with no throw"] += 1
            elif all(die.face is None for die in throw.dice):
                self.tally.counts["no die"] += 1
            elif throw.replaces not in self._asked:  # such a die is rightly reported again once it can be read
                self._fault("doubled", " ".join(map(str, throw.dice)))
            self._due = None
            self._asked |= {die.number for die in throw.dice if die.face is None}
        if self._due and not self._due.frames:
            self._overdue()

    def _overdue(self) -> None:
        if self._due:
            self._fault("missed", " ".join(map(str, self._due.thrown)))
        self._due = None

    def _judge(self, throw: Throw, due: _Due) -> None:
        others, doubted = list(throw.dice), any(die.moved for die in throw.dice)
        self.tally.counts["moved, in a throw"] += doubted
        if due.again and throw.replaces != self._numbers.get(due.again) and not doubted:
            self._fault("taken as new", str(due.again))
        for die in due.thrown:
            seen = min(others, key=lambda seen: _gap(seen, die), default=None)
            if seen is None or _gap(seen, die) > 1:
                self._fault("short", str(die))
                continue
            others.remove(seen)
            self._numbers[die] = seen.number
            right = (seen.sides, seen.face) == (die.sides, die.face)
            outcome = "right" if right else "asked" if seen.face is None else "wrong"
            self.tally.kinds[die.sides, outcome] += 1
            self.tally.counts["asked"] += outcome == "asked"
            if outcome == "wrong":
                self._fault("wrong", f"{die} as {seen}")
        for seen in others:
            if seen.face is not None:
                self._fault("long", str(seen))
        self.tally.counts["no die"] += sum(seen.face is None and not seen.moved for seen in others)

    def _fault(self, kind: str, what: str) -> None:
        self.tally.counts[kind] += 1
        self.tally.faults.append(f"{self._when}: {kind}: {what}")


def _gap(seen: SeenDie, die: Die) -> float:
    """In the die's radii."""
    return abs(complex(seen.centre[0] * SIZE.real, seen.centre[1] * SIZE.imag) - die.place) / die.radius(SIZE.real)
