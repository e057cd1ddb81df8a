"""An evening, or a whole campaign, as Markdown. Pure, and light to import: `stakelight recap` uses it too."""

import itertools
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from typing import TypeAlias

from msgspec.structs import replace

from stakelight.base.words import counted, sentences
from stakelight.core import shapes
from stakelight.core.entries import Entry, Head, HistoryItem, Patch
from stakelight.core.evenings import evenings
from stakelight.core.journal import History
from stakelight.core.registry import in_play, installed, readable
from stakelight.core.state import TableState

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# What would be markup, a link, a formula, or in a chat a call to everyone.
_SPECIAL = re.compile(r"[<>~|\\`*_\[\]#{}]|&(?! )|(?<=:)/(?=/)|(?<=www)\.|\$(?=.*\$)|@(?=everyone|here)", re.IGNORECASE)
_LONGEST_TOPIC = 50  # lines held back in case their topic comes up again

JournalLine: TypeAlias = tuple[HistoryItem, Entry]


def recap(
    campaign: str, head: Head, history: History, everything: bool = False, zone: tzinfo | None = None
) -> Iterator[str]:
    """The last evening, or every evening, and then how things stand. The text comes in pieces, as it is read."""
    played = evenings(history, head.seq, _is_told, everything)
    lines = itertools.chain.from_iterable(_evening(evening, zone) for evening in played)
    previous = f"# {_text(campaign)}"
    yield previous
    story = itertools.chain([next(lines, "Nothing has happened yet.")], lines)
    for line in itertools.chain(story, ["## How things stand"], (f"- {fact}" for fact in _standing(head.state))):
        yield ("\n" if line[:2] == previous[:2] == "- " else "\n\n") + line
        previous = line
    yield "\n"


def _telling(item: HistoryItem) -> str:
    command = shapes.commands(item.game if item.game in installed() else "").get(item.kind)
    return command.recap if command else "line"


def _is_told(item: HistoryItem) -> bool:
    return not item.minor and item.kind != "start" and _telling(item) != "untold"


def _evening(steps: Iterator[JournalLine], zone: tzinfo | None) -> Iterator[str]:
    """An evening's lines. It may be very long, so `steps` is gone through once and never gathered."""
    first, undone = next(steps), 0
    when = _moment(first[0], zone)
    yield f"## {when:%A} {when.day} {when:%B %Y}" if when else "## An undated evening"

    def in_force() -> Iterator[JournalLine]:
        nonlocal undone
        for item, entry in itertools.chain([first], steps):
            undone += item.taken_back
            if not item.taken_back and entry.story != "":
                yield item, entry

    for item, entry in _last_of_each_topic(_merged(in_force())):
        if _telling(item) == "heading":
            yield f"### {_text((entry.story or item.text).rstrip('.'))}"
        elif entry.story:
            yield f"- {_text(entry.story, starts_line=True)}"
        else:
            when = _moment(item, zone)
            yield f"- **{when.strftime('%H:%M') if when else '?'}** {_text(item.text)}"
    if undone:
        yield f"*Left out: {counted(undone, 'step')} taken back.*"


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
        if topic and held and held[0][1].topic == topic:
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


def _standing(state: TableState) -> Iterator[str]:
    """The game in play, and whatever the others have left waiting for their return."""
    for game in readable(state):
        yield from (_text(fact, starts_line=True) for fact in game.standing(game.load(state), game is in_play(state)))


def _text(text: str, starts_line: bool = False) -> str:
    """People's words, as text and nothing else. At the start of a line they could also begin a list."""
    printable = "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)
    safe = _SPECIAL.sub(lambda sign: _ENTITIES.get(sign[0], f"\\{sign[0]}"), " ".join(printable.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", safe) if starts_line else safe
