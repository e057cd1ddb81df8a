"""An evening, or a whole campaign, as Markdown. Pure, and light to import: `stakelight recap` uses it too."""

import itertools
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from device.games.registry import GAMES, in_play
from device.table.entries import Head, HistoryItem
from device.table.evenings import evenings
from device.table.journal import History
from device.table.state import TableState
from device.words import counted

# Book-keeping, which is in the history and no part of the story.
UNTOLD = {
    *("start", "undo", "redo", "rename_seat", "set_texture", "save_pool", "delete_pool", "set_character"),
    *("set_party", "propose_rules", "reject_rules", "note_opportunity", "change_settings"),
}
# Every dialect of Markdown reads entities, and not every one lets a backslash escape these.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "|": "&#124;", "$": "&#36;", "@": "&#64;"}
_SPECIAL = re.compile(r"[<>~|$@\\`*_\[\]#{}]|&(?! )|:(?=//)|(?<=www)\.", re.IGNORECASE)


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


def _is_told(item: HistoryItem) -> bool:
    return not item.minor and item.kind not in UNTOLD


def _evening(items: Iterable[HistoryItem], zone: tzinfo | None) -> Iterator[str]:
    """An evening's lines. It may be very long, so `items` is gone through once and never gathered."""
    undone = 0
    for number, item in enumerate(items):
        when = _moment(item, zone)
        if number == 0:
            yield f"## {when:%A} {when.day} {when:%B %Y}" if when else "## An undated evening"
        if item.taken_back:
            undone += 1
        elif item.kind == "new_scene":
            yield f"### {_text(item.text.rstrip('.'))}"
        else:
            yield f"- **{when.strftime('%H:%M') if when else '?'}** {_text(item.text)}"
    if undone:
        yield f"*Left out: {counted(undone, 'step')} taken back.*"


def _moment(item: HistoryItem, zone: tzinfo | None) -> datetime | None:
    try:
        return datetime.fromtimestamp(item.time, zone)
    except (OverflowError, OSError, ValueError):  # an imported campaign can hold any number
        return None


def _standing(state: TableState) -> Iterator[str]:
    """The game in play, and whatever the other has left waiting for its return."""
    for game in GAMES.values():
        yield from map(_text, game.standing(state, game is in_play(state)))


def _text(text: str) -> str:
    """People's words, as text and nothing else. No line starts with them, so only inline markup matters."""

    def escaped(match: re.Match[str]) -> str:
        sign = match[0]
        return _ENTITIES.get(sign) or (f"&#{ord(sign)};" if sign in ":." else f"\\{sign}")

    printable = "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)
    return _SPECIAL.sub(escaped, " ".join(printable.split()))
