"""People's words as Discord's Markdown that shows just those words, and calls nobody."""

import re
from functools import lru_cache

MAX_CONTENT = 2000
_ROOM = MAX_CONTENT - 100  # the rest is for a strike and a note
_MARKUP = re.compile(r"[\\*_~`|\[\]]|<(?![= 0-9])|^[-+>#]")
_LIVE = re.compile(r"@|:(?=\S)|(?<=discord)\.", re.IGNORECASE)  # mentions, links, emoji and invitations
_BREAK = "\N{ZERO WIDTH SPACE}"


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    safe = _LIVE.sub(rf"\g<0>{_BREAK}", _MARKUP.sub(r"\\\g<0>", line))
    safe = re.sub(r"^([0-9]+)\. ", r"\1\\. ", safe)
    units = safe.encode("utf-16-le")  # Discord may count an emoji as two
    if len(units) <= 2 * _ROOM:
        return safe
    return units[: 2 * _ROOM].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def struck(text: str) -> str:
    return f"~~{plain(text)}~~"
