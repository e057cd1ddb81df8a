"""What a screen is: a function from the box's state to a View, which holds both the words and what the keys do.

A key's label and its meaning come from one value, so they can't drift apart.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeAlias

from stakelight.core.commands import ChangeSettings, Command, Redo, Undo
from stakelight.core.state import AnyState, State, TableState
from stakelight.panel.canvas import Canvas, Wording
from stakelight.panel.status import Request, Status
from stakelight.vision.cards.events import Draw

KEYS = 4


@dataclass(frozen=True)
class Context(Generic[State]):
    """All that a screen may look at. `table` is the `whole` state as the game in play sees it.

    `page` is the screen's page of keys; `present` and `resting` are as in Panel.
    """

    table: State
    whole: TableState
    status: Status
    page: int = 0
    present: tuple[Draw, ...] = ()
    resting: bool = False


AnyContext: TypeAlias = Context[AnyState]
Screen: TypeAlias = Callable[[Context[Any]], "View | None"]
"""None means that the screen no longer applies, and the one beneath it shows."""


@dataclass(frozen=True)
class Do:
    """What a press or a sighting does.

    It closes this screen or all of them, then may `open` one or `swap` this one for another. A swap keeps the page
    of keys, unless it gives a `page`. `ask` opens a question in the place of any other. `say` is shown as a notice.
    `present` notes the cards that lie in the tray uncounted.
    """

    command: Command | None = None
    close: Literal["this", "all"] | None = None
    open: Screen | None = None
    swap: Screen | None = None
    request: Request | None = None
    say: str = ""
    page: int | None = None
    ask: Screen | None = None
    present: tuple[Draw, ...] | None = None


BACK = Do(close="this")


@dataclass(frozen=True)
class Notice:
    """A message after a command. It takes the top line for a moment, and is cut to fit unless it is `whole`."""

    text: str
    whole: bool = False


@dataclass(frozen=True)
class Focus:
    """What is open on the panel as the camera sees something."""

    in_menu: bool
    expects: object


@dataclass(frozen=True)
class Key:
    """A button's meaning. A hold with no meaning of its own counts as a tap, so that a slow finger is not ignored.

    `text` is the key's row in a list, and `badge` follows the label and is never cut. A `blind` key acts even while
    the screen sleeps.
    """

    label: Wording = ""
    tap: Do | None = None
    hold: Do | None = None
    text: Wording = ""
    badge: str = ""
    lit: bool = False
    struck: bool = False
    blind: bool = False


@dataclass(frozen=True)
class View:
    """One screenful.

    The body is a `title` with its large `sign` (a suit or a star) and `subtitle` above `lines`; or the keys' texts as
    a list; or whatever `paint` draws. Lines that don't fit take turns, and `paint` is told which of its `turns` it is.

    GO turns the pages of `keys`, and does `go` on the last one, or on all of them if `go_always`. With neither
    pages nor a meaning it goes back, so that the way out is written on the screen. Minus and plus turn the pages
    unless given a meaning, and UNDO goes back. A `bare` view paints the whole screen.

    `unfinished` names what a restart would lose while this is open. A view that is `in_play` is no menu: what the
    camera sees counts as it does on the play screen. What a view `expects` is handed to the game with each
    sighting. One with `answers` is a question, and a phone offers those in the place of its keys, and what
    is `said` in the place of its lines.
    """

    top: Wording = ""
    title: str = ""
    sign: str = ""
    subtitle: Wording = ""
    lines: Sequence[Wording] = ()
    paint: Callable[[Canvas, int], None] | None = None
    turns: int = 1
    bare: bool = False
    unfinished: str = ""
    in_play: bool = False
    expects: object = None
    answers: Sequence[Key] = ()
    said: str = ""

    keys: Sequence[Key] = ()
    more: str = "more"
    go: Key | None = None
    go_always: bool = False
    minus: Key | None = None
    plus: Key | None = None
    undo: Key | None = None

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.keys) // KEYS))

    def keys_on(self, page: int) -> list[Key]:
        """The four keys of a page, blank ones included."""
        keys = list(self.keys[page * KEYS : (page + 1) * KEYS])
        return keys + [Key()] * (KEYS - len(keys))

    def go_on(self, page: int) -> Key | None:
        """What GO does on a page, or None if it turns the page."""
        if self.go is None and self.pages == 1:
            return Key("back", BACK)
        return self.go if self.go_always or page == self.pages - 1 else None


UNDO = Key(tap=Do(Undo()), hold=Do(Redo()))
"""The UNDO key in play."""
DONE = Key("done", Do(close="all"))


def choice(label: Wording, text: Wording, do: Do, *, lit: bool = False) -> Key:
    """A key that is also a row of a list."""
    return Key(label, do, text=text, lit=lit)


def yes_or_no(yes: str, do: Do, no: str = "No") -> list[Key]:
    """Yes and no lie at opposite ends, and always the same ones."""
    return [Key(yes, do), Key(), Key(), Key(no, BACK)]


def lanes_key(table: AnyState) -> Key:
    """The key that changes the tray from two halves to a lane for each hand, or back."""
    lanes = table.settings.tray_layout == "lanes"
    return Key("Lanes", Do(ChangeSettings(tray_layout="halves" if lanes else "lanes")), lit=lanes)


def pause_key(table: AnyState) -> Key:
    """The menu's key that stops the camera counting anything, or starts it again."""
    paused = table.settings.camera_paused
    do = Do(ChangeSettings(camera_paused=not paused), "all", say=f"Camera {'resumed' if paused else 'paused'}")
    return choice("Camera", f"{'Resume' if paused else 'Pause'} the camera", do, lit=paused)
