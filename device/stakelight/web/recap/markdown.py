"""A recap as Markdown."""

import re
from collections.abc import Iterable, Iterator

from stakelight.web.recap.story import Aside, Block, Bullet, Chart, Heading

BARS = "▁▂▃▄▅▆▇█"
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
# What would be markup, a link, a formula, or in a chat a call to everyone.
_SPECIAL = re.compile(r"[<>~|\\`*_\[\]#{}]|&(?! )|(?<=:)/(?=/)|(?<=www)\.|\$(?=.*\$)|@(?=everyone|here)", re.IGNORECASE)


def markdown(blocks: Iterable[Block]) -> Iterator[str]:
    previous: Block | None = None
    for block in blocks:
        gap = "" if previous is None else "\n" if isinstance(block, Bullet) and isinstance(previous, Bullet) else "\n\n"
        yield gap + _line(block)
        previous = block
    yield "\n"


def _line(block: Block) -> str:
    match block:
        case Heading(level, text):
            return f"{'#' * level} {_text(text)}"
        case Bullet(text, lead):
            return f"- **{_text(lead)}** {_text(text)}" if lead else f"- {_text(text, starts_line=True)}"
        case Aside(text):
            return f"*{_text(text)}*"
        case Chart(_, values):
            top = max(1, *values)
            bars = "".join(BARS[max(0, value) * (len(BARS) - 1) // top] for value in values)
            return f"{bars} {_text(block.caption)}."


def _text(text: str, starts_line: bool = False) -> str:
    """People's words, as text and nothing else. At the start of a line they could also begin a list."""
    printable = "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)
    safe = _SPECIAL.sub(lambda sign: _ENTITIES.get(sign[0], f"\\{sign[0]}"), " ".join(printable.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", safe) if starts_line else safe
