"""The camera's open question in plain words, so that a phone can show it and answer it."""

import zlib

from msgspec import Struct

from stakelight.panel import icons
from stakelight.panel.canvas import Wording
from stakelight.panel.view import Do, View


class Question(Struct, frozen=True):
    """`id` changes whenever the question does, so that an answer can't land on the next one."""

    id: int
    title: str
    text: str
    answers: tuple[str, ...]


def answers(view: View) -> dict[str, Do]:
    keys = view.answers or [*view.keys, *filter(None, [view.go])]
    return {_plain(key.text or key.label): key.tap for key in keys if key.label and key.tap}


def question(view: View, asked: float) -> Question:
    """`asked` is when its screen opened."""
    text = view.said or " ".join(map(_plain, filter(None, (view.subtitle, *view.lines))))
    title, offered = view.title or _plain(view.top), tuple(answers(view))
    return Question(zlib.crc32(repr((asked, title, text, offered)).encode()), title, text, offered)


def _plain(wording: Wording) -> str:
    text = " ".join((wording if isinstance(wording, str) else wording[0]).translate(icons.SPOKEN).split())
    return text[:1].upper() + text[1:]
