"""Compares what a tracker reported with what happened in a generated deal."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from stakelight.vision.cards.events import Ask, CardSighting, Draw
from stakelight.vision.cards.tracking.tracker import FRAME_RATE

EARLY_S = 0.2
"""Delays count from the frame in which a card stops. It is slow enough to be read for this long before."""
LATE_S = 3.0
"""A report later than this is no longer taken to be about that card."""


@dataclass(frozen=True)
class Timed:
    frame: int
    sighting: CardSighting


@dataclass
class Score:
    """The `right` draws have the right suit and half, and the right rank or none. `asks` are needless questions."""

    draws: int = 0
    right: int = 0
    suit_only: int = 0
    wrong_rank: int = 0
    missed: int = 0
    extras: int = 0
    asks: int = 0
    asks_due: int = 0
    asks_made: int = 0
    delays: list[float] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    @property
    def median_delay(self) -> float:
        return statistics.median(self.delays) if self.delays else float("nan")

    @property
    def worst_delay(self) -> float:
        return max(self.delays, default=float("nan"))

    def __str__(self) -> str:
        return (
            f"{self.right}/{self.draws} right ({self.suit_only} by suit alone), {self.missed} missed, "
            f"{self.wrong_rank} wrong rank, {self.extras} extras, {self.asks} needless asks, "
            f"{self.asks_made}/{self.asks_due} due asks, "
            f"delay {self.median_delay:.1f} s median and {self.worst_delay:.1f} s worst"
        )


def total(scores: Iterable[Score]) -> Score:
    whole = Score()
    for part in scores:
        for name, value in vars(part).items():
            setattr(whole, name, getattr(whole, name) + value)
    return whole


def _answers(seen: CardSighting, due: CardSighting) -> bool:
    if isinstance(seen, Draw) and isinstance(due, Draw):
        return (seen.suit, seen.zone) == (due.suit, due.zone)
    if isinstance(seen, Ask) and isinstance(due, Ask):
        return (seen.reason, seen.zone) == (due.reason, due.zone) and due.cause in (None, seen.cause)
    return False


def score(due: Sequence[Timed], seen: Sequence[Timed], acts: Sequence[tuple[int, str]] = ()) -> Score:
    """`acts` says what began at which frame, so that a fault can name what set it off."""
    result = Score()
    unused = [report for report in seen if isinstance(report.sighting, Draw | Ask)]

    def fault(frame: int, what: str) -> None:
        lately = ", then ".join([act for start, act in acts if start <= frame][-2:])
        result.faults.append(f"frame {frame}: {what}" + (f" ({lately})" if lately else ""))

    for truth in due:
        timely = [r for r in unused if -EARLY_S <= (r.frame - truth.frame) / FRAME_RATE <= LATE_S]
        answers = [report for report in timely if _answers(report.sighting, truth.sighting)]
        # The next card may be of the same suit, so a report of the very card comes first.
        report = min(answers, key=lambda r: r.sighting != truth.sighting, default=None)
        is_draw = isinstance(truth.sighting, Draw)
        result.draws += is_draw
        result.asks_due += not is_draw
        if report is None:
            result.missed += is_draw
            fault(truth.frame, f"missed {truth.sighting}")
            continue
        unused.remove(report)
        if not (isinstance(report.sighting, Draw) and isinstance(truth.sighting, Draw)):
            result.asks_made += 1
        elif report.sighting.rank in (None, truth.sighting.rank):
            result.right += 1
            result.suit_only += report.sighting.rank is None
            result.delays.append(max(0, report.frame - truth.frame) / FRAME_RATE)
        else:
            result.wrong_rank += 1
            fault(report.frame, f"rank {report.sighting.rank} for {truth.sighting}")
    for report in unused:
        result.extras += isinstance(report.sighting, Draw)
        result.asks += isinstance(report.sighting, Ask)
        fault(report.frame, f"extra {report.sighting}")
    return result
