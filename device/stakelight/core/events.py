"""What happened, as the outputs are told it. They go by its kind, and never look inside its sentences."""

from typing import Literal, TypeAlias, TypeVar

from msgspec import Struct

from stakelight.base.words import sentences

EventKind: TypeAlias = Literal[
    "result",  # a card or a roll has been resolved
    "victory",  # a scene or a whole game has been won
    "defeat",  # a game has been lost
    "pending",  # something has come in that waits for the table, such as a card that is not due
    "moved on",  # play has left the last result behind
    "announcement",  # a change that the play screen would not show by itself
    "change",  # any other
    "undone",
    "redone",
    "question",  # the box asks about something that the camera saw
    "refusal",  # the box could not do as asked, and nothing has changed
]


After = TypeVar("After")


class Face(Struct, frozen=True):
    """What one real die showed."""

    sides: int
    face: int


class Deed(Struct, frozen=True, array_like=True):
    """Something that the recap adds up for a character: `Deed("Ana", "success", "successes")`."""

    who: str
    one: str
    many: str
    count: int = 1


class Event(Struct, frozen=True):
    """`text` is its line in the history. `title` is a few words for where that is too long.

    `story` stands for the text in the recap, which leaves out an empty one. Of events in a row with the same `topic`,
    the recap tells only the last. One that `corrects` takes the place of the last result of its topic, where results
    are posted. `faces` are those of a throw that has been counted, and `seen` the camera's numbers for its dice.
    The recap adds up the `deeds`, and lists an event that is `turning`, as it does every victory and defeat.
    One that is `private` is told to the GM alone.
    """

    kind: EventKind
    text: str
    title: str = ""
    story: str | None = None
    topic: int = 0
    corrects: bool = False
    faces: tuple[Face, ...] = ()
    deeds: tuple[Deed, ...] = ()
    turning: bool = False
    private: bool = False
    seen: tuple[int, ...] = ()

    @property
    def is_result(self) -> bool:
        """Whether there is a new result to show, flash, sound or speak."""
        return self.kind in ("result", "victory", "defeat")

    @property
    def headline(self) -> str:
        return self.title or self.text.removesuffix(".")


Played: TypeAlias = tuple[After, Event]
"""The state after a command, and what happened."""


def told(kind: EventKind, title: str, *more: str) -> Event:
    """An event whose text is its title and then any further sentences."""
    return Event(kind, sentences(title, *more), title)
