"""An evening, or a whole campaign, as Markdown. Pure, and light to import: `stakelight recap` uses it too."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo

from device.rules.words import counted, listed
from device.table.entries import HistoryItem
from device.table.state import Seat, TableState

EVENING_GAP_SECONDS = 6 * 3600
# Book-keeping, which is in the history and no part of the story.
UNTOLD = {
    *("start", "undo", "redo", "rename_seat", "set_texture", "save_pool", "delete_pool", "set_character"),
    *("set_party", "propose_rules", "reject_rules", "note_opportunity", "change_settings"),
}
# Every dialect of Markdown reads entities, and not every one lets a backslash escape these.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "|": "&#124;", "$": "&#36;", "@": "&#64;"}
_SPECIAL = re.compile(r"[<>~|$@\\`*_\[\]#{}]|&(?! )|:(?=//)|(?<=www)\.", re.IGNORECASE)


def recap(
    campaign: str,
    state: TableState,
    history: Sequence[HistoryItem],
    everything: bool = False,
    zone: tzinfo | None = None,
) -> str:
    """The last evening in `history` (oldest first), or every evening, and then how things stand."""
    played = evenings(history)
    blocks = [f"# {_text(campaign)}"]
    for evening in played if everything else played[-1:]:
        blocks += _evening(evening, zone)
    if not played:
        blocks.append("Nothing has happened yet.")
    blocks += ["## How things stand", "\n".join(f"- {line}" for line in _standing(state))]
    return "\n\n".join(blocks) + "\n"


def evenings(history: Sequence[HistoryItem]) -> list[list[HistoryItem]]:
    """The story, cut wherever play paused for hours. A Pi has no clock, so time may also have jumped backwards."""
    found: list[list[HistoryItem]] = []
    for item in history:
        if item.minor or item.kind in UNTOLD:
            continue
        if not found or abs(item.time - found[-1][-1].time) > EVENING_GAP_SECONDS:
            found.append([])
        found[-1].append(item)
    return found


def _evening(items: Sequence[HistoryItem], zone: tzinfo | None) -> Iterator[str]:
    began = _moment(items[0], zone)
    yield f"## {began:%A} {began.day} {began:%B %Y}" if began else "## An undated evening"
    lines: list[str] = []
    for item in items:
        if item.taken_back:
            continue
        if item.kind == "new_scene":
            yield from filter(None, ["\n".join(lines), f"### {_text(item.text.rstrip('.'))}"])
            lines = []
        else:
            when = _moment(item, zone)
            lines.append(f"- **{when.strftime('%H:%M') if when else '?'}** {_text(item.text)}")
    if lines:
        yield "\n".join(lines)
    if undone := sum(item.taken_back for item in items):
        yield f"*Left out: {counted(undone, 'step')} taken back.*"


def _moment(item: HistoryItem, zone: tzinfo | None) -> datetime | None:
    try:
        return datetime.fromtimestamp(item.time, zone)
    except (OverflowError, OSError, ValueError):  # an imported campaign can hold any number
        return None


def _standing(state: TableState) -> Iterator[str]:
    """The game in play, and whatever the other has left waiting for its return."""
    if state.game == "cards" or state.stakes or state.dealer_stack:
        yield f"Stakes: {state.stakes}"
        yield f"Dealer's stack: {state.dealer_stack}"
    for seat in state.seats:
        if seat.injuries:
            yield f"Injuries of {_text(seat.name)}: {_text(_injuries(seat))}"
    for lost in state.lost:
        yield f"Lost to {_text(listed(lost.who) or 'the team')}: {_text(lost.note or 'an opportunity')}"
    if state.game == "dice":
        yield f"Round {state.round}. The {state.initiative} have the initiative."
    for seat in (*state.seats, state.foes):
        if seat.held:
            yield f"Boons held by {_text(seat.name)}: {len(seat.held)}"


def _injuries(seat: Seat) -> str:
    return ", ".join(
        f"{injury.levels} " + (f"to the {injury.limb}" if injury.limb else "vital" if injury.vital else "nonvital")
        for injury in seat.injuries
    )


def _text(text: str) -> str:
    """People's words, as text and nothing else. No line starts with them, so only inline markup matters."""

    def escaped(match: re.Match[str]) -> str:
        sign = match[0]
        return _ENTITIES.get(sign) or (f"&#{ord(sign)};" if sign in ":." else f"\\{sign}")

    printable = "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)
    return _SPECIAL.sub(escaped, " ".join(printable.split()))
