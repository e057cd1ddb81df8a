"""What the channel should show, worked out from the journal, and how far the channel has got. No I/O."""

import re
from functools import lru_cache

from msgspec import Struct

from stakelight.core.entries import Entry
from stakelight.core.table import Table

MAX_WAITING = 5000
EDITABLE = 200
"""So many posted messages are remembered, for undo and corrections."""

MAX_CONTENT = 2000
_ROOM = MAX_CONTENT - 100  # the rest is for a strike and a note
_MARKUP = re.compile(r"[\\*_~`|\[\]]|<(?![= 0-9])|^[-+>#]")
_LIVE = re.compile(r"@|:(?=\S)|(?<=discord)\.", re.IGNORECASE)  # mentions, links, emoji and invitations
_BREAK = "\N{ZERO WIDTH SPACE}"


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    """People's words as Discord's Markdown that shows just those words, and calls nobody."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    safe = _LIVE.sub(rf"\g<0>{_BREAK}", _MARKUP.sub(r"\\\g<0>", line))
    safe = re.sub(r"^([0-9]+)\. ", r"\1\\. ", safe)
    units = safe.encode("utf-16-le")  # Discord may count an emoji as two
    if len(units) <= 2 * _ROOM:
        return safe
    return units[: 2 * _ROOM].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def struck(text: str) -> str:
    return f"~~{plain(text)}~~"


class Version(Struct):
    """What one step of the journal made a message say. With no `text`, the step struck it."""

    step: str
    text: str
    in_force: bool = True


class Message(Struct, omit_defaults=True):
    """One result. `shown` is what the channel has, under `id`. An `unsure` post was sent and never answered."""

    topic: tuple[str, str, int]
    versions: list[Version]
    shown: str = ""
    id: str = ""
    unsure: bool = False

    @property
    def stands(self) -> bool:
        return any(version.in_force for version in self.versions)

    @property
    def content(self) -> str:
        standing = [version.text for version in self.versions if version.in_force] or [self.versions[0].text]
        if self.stands and standing[-1]:
            return plain(standing[-1])
        return struck(next((text for text in reversed(standing) if text), self.versions[0].text))


class Outbox(Struct):
    """For the address with this `fingerprint`. It has followed `campaign` up to entry `seq`, which was `step`.

    It is stored whole, so after a power cut whatever it lacks is still ahead of it in the journal.
    """

    fingerprint: str
    campaign: str = ""
    seq: int = 0
    step: str = ""
    messages: list[Message] = []
    stopped: str = ""
    """Why nothing is being posted, if so. Results go on waiting."""
    skipped: int = 0

    @property
    def waiting(self) -> list[Message]:
        """Oldest first."""
        return [message for message in self.messages if not message.shown or message.shown != message.content]

    def follow(self, campaign: str, table: Table) -> bool:
        """Take in what has happened since the last call. True if there is something new to store."""
        if (campaign, table.revision) == (self.campaign, self.seq):
            return False
        # Another campaign, or this one from a backup: what it holds already is the past.
        changed = campaign != self.campaign or _step(table.entry(self.seq)) != self.step
        if not changed:
            for entry in filter(None, map(table.entry, range(self.seq + 1, table.revision + 1))):
                changed |= self._take(entry, table)
        self.campaign, self.seq, self.step = campaign, table.revision, _step(table.entry(table.revision))
        return changed

    def _take(self, entry: Entry, table: Table) -> bool:
        if entry.private:
            return False
        if entry.kind in ("undo", "redo"):
            step = _step(table.entry(entry.target))
            versions = [own for message in self.messages for own in message.versions if own.step == step]
            for version in versions:
                version.in_force = entry.kind == "redo"
            return bool(versions)
        topic, step = (self.campaign, entry.game, entry.topic), _step(entry)
        if entry.corrects and (corrected := self._about(topic)):
            corrected[0].versions.append(Version(step, entry.story or entry.text))
            for earlier in corrected[1:]:
                earlier.versions.append(Version(step, ""))
        elif entry.result:
            self.messages.append(Message(topic, [Version(step, entry.text)]))
            self._trim()
        else:
            return False
        return True

    def _about(self, topic: tuple[str, str, int]) -> list[Message]:
        """The messages that a correction replaces, newest first: the game's last, and those of its topic before it."""
        found = []
        for message in reversed(self.messages):
            if message.stands and message.topic[:2] == topic[:2]:
                if message.topic == topic:
                    found.append(message)
                if not topic[2] or (message.topic[2] and message.topic != topic):
                    break
        return found

    def _trim(self) -> None:
        while len(self.messages) > EDITABLE:
            oldest = self.messages[0]
            if oldest.shown != oldest.content:
                if len(self.messages) <= MAX_WAITING:
                    return
                self.skipped += 1
            del self.messages[0]


def _step(entry: Entry | None) -> str:
    """Tells an entry from those of other campaigns, whatever their names come to be."""
    return f"{entry.seq} {entry.time}" if entry else ""
