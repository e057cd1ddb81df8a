"""What a recap says, as blocks that are written out as they are read. It is for everyone, so it has no secret."""

import itertools
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from stakelight.base.words import counted, listed, sentences
from stakelight.core import shapes
from stakelight.core.entries import Entry, Head, HistoryItem, Patch
from stakelight.core.evenings import evenings
from stakelight.core.game import AnyGame
from stakelight.core.journal import History
from stakelight.core.registry import in_play, installed, or_else, readable, shown
from stakelight.core.routes import PUBLIC
from stakelight.core.state import TableState

MOST_TURNING_POINTS = 12
MOST_CHARTED = 60
_LONGEST_TOPIC = 50  # lines held back in case their topic comes up again

JournalLine: TypeAlias = tuple[HistoryItem, Entry]


class Heading(NamedTuple):
    level: int
    text: str


class Bullet(NamedTuple):
    """A line of a list. Its `lead` is a time or a name."""

    text: str
    lead: str = ""


class Aside(NamedTuple):
    text: str


class Chart(NamedTuple):
    name: str
    values: list[int]

    @property
    def caption(self) -> str:
        return f"{self.name}: from {self.values[0]} to {self.values[-1]}, and {max(self.values)} at the most"


Block: TypeAlias = Heading | Bullet | Aside | Chart


def story(campaign: str, head: Head, history: History, everything: bool, zone: tzinfo | None) -> Iterator[Block]:
    """The last evening, or every evening, and then how things stand."""
    yield Heading(1, campaign)
    played = evenings(history, head.seq, _is_told, everything)
    blocks = itertools.chain.from_iterable(_evening(evening, zone) for evening in played)
    yield next(blocks, Aside("Nothing has happened yet."))
    yield from blocks
    yield Heading(2, "How things stand")
    for game in readable(head.state):
        yield from map(Bullet, _standing(game, head.state))


def _standing(game: AnyGame, table: TableState) -> list[str]:
    return or_else(lambda: list(game.standing(shown(game, table, PUBLIC), game is in_play(table))), [])


def _telling(item: HistoryItem) -> str:
    command = shapes.commands(item.game if item.game in installed() else "").get(item.kind)
    return command.recap if command else "line"


def _is_told(item: HistoryItem) -> bool:
    return not item.minor and item.kind != "start" and _telling(item) != "untold"


class _Summary:
    """What is said after an evening's scenes. It stays small however long the evening is."""

    def __init__(self) -> None:
        self._charted = {name for game in installed().values() for name in list(game.counts.values())[:1]}
        self._counts: dict[str, list[int]] = {}
        self._turning: deque[str] = deque(maxlen=MOST_TURNING_POINTS)
        self._deeds = defaultdict[str, Counter[tuple[str, str]]](Counter)
        self._undone = 0

    def in_force(self, steps: Iterable[JournalLine]) -> Iterator[JournalLine]:
        for item, entry in steps:
            self._undone += item.taken_back
            if not item.taken_back:
                self._chart(entry)
                if entry.story != "" or entry.deeds:
                    yield item, entry

    def _chart(self, entry: Entry) -> None:
        for name, count in _counts(entry.changes).items():
            if name in self._charted and isinstance(count, int):
                if name not in self._counts:
                    was = _counts(entry.back).get(name)
                    self._counts[name] = [was] if isinstance(was, int) and was else []
                values = self._counts[name]
                values.append(count)
                if len(values) > MOST_CHARTED:  # the ends and the peak stay
                    inner = range(1, len(values) - 1)
                    del values[min(inner, key=lambda at: (values[at] == max(values), abs(values[at] - values[at - 1])))]

    def note(self, entry: Entry) -> None:
        """Take a step as it finally stood."""
        if entry.turning:
            self._turning.append(entry.story or entry.text)
        for deed in entry.deeds:
            self._deeds[deed.who][deed.one, deed.many] += deed.count

    def blocks(self) -> Iterator[Block]:
        if self._turning:
            yield Heading(3, "Turning points")
            yield from map(Bullet, self._turning)
        yield from (Chart(name, values) for name, values in self._counts.items() if len(values) > 2)
        if self._deeds:
            yield Heading(3, "Each character's evening")
        for who, deeds in self._deeds.items():
            if done := [f"{count} {one if count == 1 else many}" for (one, many), count in deeds.items() if count]:
                yield Bullet(f"{listed(done)}.", f"{who}:")
        if self._undone:
            yield Aside(f"Left out: {counted(self._undone, 'step')} taken back.")


def _evening(steps: Iterator[JournalLine], zone: tzinfo | None) -> Iterator[Block]:
    """It may be very long, so `steps` is gone through once and never gathered."""
    first, summary = next(steps), _Summary()
    when = _moment(first[0], zone)
    yield Heading(2, f"{when:%A} {when.day} {when:%B %Y}" if when else "An undated evening")
    for item, entry in _last_of_each_topic(_merged(summary.in_force(itertools.chain([first], steps)))):
        summary.note(entry)
        if _telling(item) == "heading":
            yield Heading(3, (entry.story or item.text).rstrip("."))
        elif entry.story:
            yield Bullet(entry.story)
        elif entry.story is None:
            when = _moment(item, zone)
            yield Bullet(item.text, when.strftime("%H:%M") if when else "?")
    yield from summary.blocks()


def _merged(steps: Iterable[JournalLine]) -> Iterator[JournalLine]:
    """Each run of chips moved by hand as one line, or as none if it came to nothing."""
    for moves_chips, run in itertools.groupby(steps, lambda step: _telling(step[0]) == "counts"):
        if not moves_chips:
            yield from run
            continue
        first = next(run)
        was: dict[str, object] = {}
        now: dict[str, object] = {}
        for _, entry in itertools.chain([first], run):
            was = _counts(entry.back) | was
            now |= _counts(entry.changes)
        pairs = ((name, was.get(name), count) for name, count in now.items())
        moves = [
            f"{name} {b - a:+}, now {b}" for name, a, b in pairs if isinstance(a, int) and isinstance(b, int) and a != b
        ]
        if moves:
            yield replace(first[0], text=sentences(*moves)), first[1]


def _counts(patch: Patch) -> dict[str, object]:
    names = {("games", own, field): name for own, game in installed().items() for field, name in game.counts.items()}
    return {names[change.path]: 0 if change.drop else change.value for change in patch if change.path in names}


def _last_of_each_topic(steps: Iterable[JournalLine]) -> Iterator[JournalLine]:
    """An action may be corrected several times, with other steps between. Its last telling takes its first's place."""
    held: list[JournalLine] = []
    for item, entry in steps:
        step, topic = (item, replace(entry, changes=(), back=())), entry.topic  # those two can be very large
        if topic and held and (held[0][1].game, held[0][1].topic) == (entry.game, topic):
            held[0] = step
            continue
        if topic or len(held) == _LONGEST_TOPIC:
            yield from held
            held = []
        held.append(step)
    yield from held


def _moment(item: HistoryItem, zone: tzinfo | None) -> datetime | None:
    try:
        return datetime.fromtimestamp(item.time, zone)
    except (OverflowError, OSError, ValueError):  # an imported campaign can hold any number
        return None
