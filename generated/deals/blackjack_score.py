"""Compares what a tracker reported of the lanes with what happened in generated actions."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from generated.deals.blackjack import DEALER_STANDS, Action
from generated.deals.score import Timed
from stakelight.games.cards.rules import POINTS, total
from stakelight.vision.cards.events import Ask, Draw, Lane, LaneCard, Lanes, Rank, Swept
from stakelight.vision.cards.tracking.tracker import FRAME_RATE

MOST_QUESTIONS_SHARE = 0.02


@dataclass
class LaneScore:
    """Counts of actions. One is `wrong` if any card's points would have been, whether or not that decides a hand."""

    actions: int = 0
    wrong: int = 0
    questions: int = 0
    """The box would have asked, or waited for GO."""
    other_faults: int = 0
    """A complication or a sweep was missed, or reported when there was none."""
    delays: list[float] = field(default_factory=list)
    """Seconds from the last card of an action to the reading that settles it."""
    faults: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return (
            f"{self.actions} actions, {self.wrong} wrong, {self.questions} with a question, "
            f"{self.other_faults} with a complication or sweep amiss, "
            f"delay {statistics.median(self.delays or [0]):.1f} s median and {max(self.delays, default=0):.1f} s worst"
        )


def added(scores: Iterable[LaneScore]) -> LaneScore:
    whole = LaneScore()
    for part in scores:
        for name, value in vars(part).items():
            setattr(whole, name, getattr(whole, name) + value)
    return whole


def shortfalls(score: LaneScore) -> Iterator[str]:
    if score.wrong:
        yield f"{score.wrong} wrong"
    if score.other_faults:
        yield f"{score.other_faults} with a complication or sweep amiss"
    if score.questions > MOST_QUESTIONS_SHARE * score.actions:
        yield f"a question in more than {MOST_QUESTIONS_SHARE:.0%} of actions"


def score(actions: Sequence[Action], seen: Sequence[Timed]) -> LaneScore:
    ends = [action.first_frame for action in actions[1:]] + [float("inf")]
    return added(
        _score(action, [report for report in seen if action.first_frame <= report.frame < end])
        for action, end in zip(actions, ends, strict=True)
    )


def _score(action: Action, seen: Sequence[Timed]) -> LaneScore:
    result = LaneScore(actions=1)

    def fault(frame: int, what: str) -> None:
        result.faults.append(f"frame {frame}: {what}" + "".join(f" ({mishap})" for mishap in action.mishaps))

    readings = [(report.frame, report.sighting.lanes) for report in seen if isinstance(report.sighting, Lanes)]
    in_time = [reading for reading in readings if reading[0] <= action.sweep_frame]
    # The game judges as soon as the dealer's hand is finished. If it never is, the dealer presses GO.
    frame, lanes = next((reading for reading in in_time if _finished(reading[1])), in_time[-1] if in_time else (0, ()))
    if not lanes or not all(
        _fits(lane, [card.rank for card in action.hands.get(at, [])]) for at, lane in enumerate(lanes)
    ):
        result.wrong = 1
        fault(
            frame,
            f"read {_in_short(lanes)} for { ({at: ' '.join(map(str, cards)) for at, cards in action.hands.items()}) }",
        )
    elif doubts := [reading for reading in readings if _unread(reading[1])] or _unturned(in_time):
        result.questions = 1
        fault(doubts[0][0], f"would ask about {_in_short(doubts[0][1])}")
    else:
        result.delays.append(max(0, frame - action.finished_frame) / FRAME_RATE)
    draws = [report.sighting for report in seen if isinstance(report.sighting, Draw | Ask)]
    sweeps = [report.frame for report in seen if isinstance(report.sighting, Swept)]
    due = action.complication
    if draws not in ([[due], [Draw(None, due.suit, due.zone)]] if due else [[]]):
        asked = all(isinstance(draw, Ask) for draw in draws) and len(draws) == 1
        result.questions, result.other_faults = result.questions | asked, int(not asked)
        fault(action.sweep_frame, f"{draws} for {due}")
    if len(sweeps) != 1 or sweeps[0] < action.sweep_frame:
        result.other_faults = 1
        fault(action.sweep_frame, f"sweeps at {sweeps}")
    return result


def _unread(lanes: tuple[Lane, ...]) -> bool:
    return any(card.unread for lane in lanes for card in lane.cards)


def _unturned(readings: list[tuple[int, tuple[Lane, ...]]]) -> list[tuple[int, tuple[Lane, ...]]]:
    """The last reading, if it has a card face down when none is."""
    return [reading for reading in readings[-1:] if any(lane.face_down for lane in reading[1])]


def _finished(lanes: tuple[Lane, ...]) -> bool:
    ranks = [card.rank or "10" for card in lanes[0].cards if card.rank != "JOKER"]
    return not _unread(lanes) and not lanes[0].face_down and total(ranks) >= DEALER_STANDS


def _fits(lane: Lane, ranks: Sequence[Rank]) -> bool:
    """Whether every card that was read is there, and the rest are all asked about."""
    read = Counter(POINTS.get(card.rank or "10") for card in lane.cards if not card.unread)
    dealt = Counter(POINTS.get(rank) for rank in ranks)
    return not read - dealt and len(lane.cards) >= len(ranks)


def _in_short(lanes: tuple[Lane, ...]) -> dict[int, str]:
    def name(card: LaneCard) -> str:
        return (card.rank or ("court" if card.court else "?")) + (card.suit or "?")[0].upper()

    hands = (" ".join(map(name, lane.cards)) + " face down" * lane.face_down for lane in lanes)
    return {at: hand for at, hand in enumerate(hands) if hand}
