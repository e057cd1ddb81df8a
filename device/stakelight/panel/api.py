"""The panel as the daemon uses it. Every function is pure, and `now` is in monotonic seconds."""

from dataclasses import dataclass, replace
from typing import Any

from PIL import Image

from stakelight.core import commands
from stakelight.core.checks import item_at
from stakelight.core.commands import Command
from stakelight.core.errors import Outdated
from stakelight.core.events import Event
from stakelight.core.registry import or_else
from stakelight.core.state import AnyState, TableState
from stakelight.panel import layout, names, strip
from stakelight.panel.canvas import Canvas
from stakelight.panel.game import Game, playing
from stakelight.panel.question import Question, answers, question
from stakelight.panel.screens import menu, phones, settings
from stakelight.panel.status import Button, Colour, Power, Request, Status
from stakelight.panel.view import BACK, UNDO, AnyContext, Context, Do, Focus, Key, Notice, Screen, View
from stakelight.vision.cards.events import Draw
from stakelight.vision.readers import Sighting

TOAST_SECONDS = 2.5
TURN_SECONDS = 4.0
ANIMATION_SECONDS = 0.6
ANIMATION_STEP = 0.04


@dataclass(frozen=True)
class Layer:
    """An open screen and its page of keys. A `question` was opened by the camera, at the time `opened`,
    perhaps `about` something that the table has not stored.
    """

    screen: Screen
    page: int = 0
    question: bool = False
    opened: float = 0.0
    about: Sighting | None = None


@dataclass(frozen=True)
class Panel:
    """What the panel remembers between presses. Whatever must outlive a restart is in the table's state instead.

    `layers` starts with the play screen and ends with the one in view. Times are monotonic seconds.

    `notice` came with the last thing that happened, at `active`. A `brief` one shares the top line and goes by itself.
    `present` holds cards that lay in the tray when the camera started. `resting` puts the last result away once play
    has moved on. `before` is the table as it was until `moved`, when counts on the strip last changed.
    """

    layers: tuple[Layer, ...]
    active: float
    notice: str = ""
    brief: bool = False
    present: tuple[Draw, ...] = ()
    resting: bool = False
    before: TableState | None = None
    moved: float = 0.0


@dataclass(frozen=True)
class Reaction:
    """The panel after a press, and what the daemon is to do: first the command, then the request."""

    panel: Panel
    command: Command | None = None
    request: Request | None = None


def _play_screen(context: AnyContext) -> View:
    game = playing(context.whole)[0]
    failed = View(
        lines=[f"The screen of {game.called} failed. The log says why.", "Hold GO: menu"], go=Key(), undo=UNDO
    )
    view = or_else(lambda: game.screen(context), failed)
    paint = view.paint
    return replace(view, paint=lambda *given: or_else(lambda: paint(*given), None)) if paint else view


def _counts(game: Game[Any], state: AnyState) -> object:
    return or_else(lambda: game.lights(state).counts, None)


def _leds(game: Game[Any], state: AnyState, count: int) -> list[Colour]:
    return or_else(lambda: strip.picture(game.lights(state), count), [strip.OFF] * count)


_PLAY = Layer(_play_screen)


def start(now: float) -> Panel:
    return Panel((_PLAY,), now)


def press(panel: Panel, table: TableState, status: Status, button: Button, hold: bool, now: float) -> Reaction:
    asleep = power(panel, status, now) == "off"
    woken = replace(settled(panel, table, status, now), active=now)
    view, context = _view(woken, table, status)
    key = _key(view, context, button)
    if asleep and not (key and key.blind):
        return Reaction(replace(woken, notice="") if woken.brief else woken)

    cleared = replace(woken, notice="")
    if woken.notice and not woken.brief and not hold and button in ("go", "undo"):
        return Reaction(cleared)  # whoever dismisses a notice means nothing more by it
    if button == "go" and hold:
        in_menu = any(layer.screen is menu.main for layer in woken.layers)
        dropped = f"Dropped {view.unfinished}" if view.unfinished else ""
        do = (view.go and view.go.hold) or Do(close="all", open=None if in_menu else menu.main, say=dropped)
        return _step(cleared, do)
    if key is None:
        page = (context.page + (-1 if button == "minus" else 1)) % view.pages
        return Reaction(replace(cleared, layers=(*woken.layers[:-1], replace(woken.layers[-1], page=page))))
    return _step(cleared, (key.hold if hold else None) or key.tap or Do())


def focus(panel: Panel, table: TableState, status: Status, now: float) -> Focus:
    current = settled(panel, table, status, now)
    layers = tuple(layer for layer in current.layers if not layer.question)
    in_menu = len(layers) > 1 and not _view(replace(current, layers=layers), table, status)[0].in_play
    return Focus(in_menu, _view(current, table, status)[0].expects)


def reacted(panel: Panel, table: TableState, status: Status, sighting: Sighting, do: Do, now: float) -> Panel:
    """The panel once the game has dealt with a sighting. `table` is as it was before any command."""
    present = panel.present if do.present is None else do.present
    if do == Do(present=do.present):
        return replace(panel, present=present)
    woken = replace(settled(panel, table, status, now), active=now, notice="", present=present)
    if do.command and do.command.observes:  # any open question stays
        return woken
    if not (do.command or do.ask) or _view(woken, table, status)[0].expects is not None:
        return _step(woken, do).panel
    layers = tuple(layer for layer in woken.layers if not layer.question)
    if layers != woken.layers:
        woken = replace(woken, notice="Replaces the card in question", brief=True)
    asked = (Layer(do.ask, question=True, opened=now, about=sighting),) if do.ask else ()
    return replace(notify(woken, do.say, now) if do.say else woken, layers=(*layers, *asked), present=())


def open_question(panel: Panel, table: TableState, status: Status, now: float) -> Question | None:
    found = _asked(settled(panel, table, status, now), table, status)
    return found and question(*found)


def answer(panel: Panel, table: TableState, status: Status, asked: int, index: int, now: float) -> Reaction:
    """Answer the open question from a phone. `asked` is its id."""
    current = settled(panel, table, status, now)
    found = _asked(current, table, status)
    if found is None or question(*found).id != asked:
        raise Outdated("That question has been answered or replaced. Look again.")
    return _step(replace(current, active=now, notice=""), item_at(list(answers(found[0]).values()), index, "answer"))


def _asked(panel: Panel, table: TableState, status: Status) -> tuple[View, float] | None:
    """The question on the screen, or else the game's standing one, and when it was opened."""
    layer, (view, context) = panel.layers[-1], _view(panel, table, status)
    if layer.question or view.answers:
        return view, layer.opened
    standing = or_else(lambda: playing(table)[0].question(context.table), None)
    return (standing, 0.0) if standing else None


def unfinished(panel: Panel, table: TableState, status: Status, now: float) -> tuple[str, Sighting | None]:
    """What a restart would lose, if anything, and the sighting that is in question."""
    current = settled(panel, table, status, now)
    about = next((layer.about for layer in current.layers if layer.about), None)
    return _view(current, table, status)[0].unfinished if len(current.layers) > 1 else "", about


def changed(
    panel: Panel, before: TableState, after: TableState, command: Command, now: float, event: Event | None
) -> Panel:
    """The panel after any command, whoever sent it. `event` is None if it changed nothing."""
    event = event or Event("change", "")
    panel = replace(panel, active=now, notice=panel.notice if panel.active == now else "")
    game, new = playing(after)
    old, same_game = game.load(before), game is playing(before)[0]
    arrived, stepped = event.is_result or event.kind == "pending", event.kind in ("undone", "redone")
    # An open screen may hold a seat's number, which would now mean someone else.
    reseated = len(new.everyone) < len(old.everyone) or (
        (stepped or isinstance(command, commands.SetParty)) and _names(new) != _names(old)
    )
    if not same_game or reseated:
        panel = replace(panel, layers=(_PLAY,))
    if arrived:
        # A question that came with the command is about something else, such as a second card that was not read.
        kept = (layer for layer in panel.layers[1:] if command.observes or not layer.question or layer.opened == now)
        panel = replace(panel, layers=(_PLAY, *kept))
    if event.kind == "moved on":  # the next action starts from the first seats
        panel = replace(panel, layers=(_PLAY, *panel.layers[1:]))
    if (arrived and not command.observes) or command.clears_tray or not same_game:
        panel = replace(panel, present=())
    if arrived or stepped or event.kind == "moved on":
        panel = replace(panel, resting=event.kind == "moved on")
    if same_game and _counts(game, new) != _counts(game, old):
        panel = replace(panel, before=before, moved=now)
    notice = or_else(lambda: game.notice(old, new, command), None) or _notice(old, new, event)
    if isinstance(command, commands.ProposeRules) and after.proposed:
        notice = Notice("House rules are proposed. To read and accept: hold GO, tap GO, then Rules.", whole=True)
    if notice.whole:
        return notify(panel, notice.text, now)
    return replace(panel, notice=notice.text, brief=True) if notice.text else panel


def notify(panel: Panel, message: str, now: float) -> Panel:
    """Show a message: for a moment on the top line if it fits there, and otherwise until the next press."""
    message = " ".join(message.split())
    return replace(panel, notice=message, brief=layout.fits_on_top(message), active=now)


def screen(panel: Panel, table: TableState, status: Status, now: float) -> Image.Image:
    return _drawn(panel, *_shown(panel, table, status, now), now).image


def words(panel: Panel, table: TableState, status: Status, now: float) -> str:
    """What the screen says, for a screen reader."""
    view, context = _shown(panel, table, status, now)
    return layout.spoken(_drawn(panel, view, context, now), view, context)


def shows_code(panel: Panel, table: TableState, status: Status, now: float) -> bool:
    """Whether the pairing screen is open. A code should be on offer only while it is."""
    return any(layer.screen is phones.pairing for layer in settled(panel, table, status, now).layers)


def power(panel: Panel, status: Status, now: float) -> Power:
    if status.sleep_after and now >= panel.active + status.sleep_after:
        return "off"
    return "dim" if status.dim_after and now >= panel.active + status.dim_after else "on"


def lights(panel: Panel, table: TableState, now: float, count: int, reverse: bool = False) -> tuple[Colour, ...]:
    """The strip's frame. It stays lit while the screen sleeps, because the players still read it."""
    game, state = playing(table)
    leds = _leds(game, state, count)
    if panel.layers[-1].screen is settings.brightness and not any(map(any, leds)):
        leds = strip.picture(strip.SAMPLE, count)
    if panel.before and now < panel.moved + ANIMATION_SECONDS:
        old = _leds(game, game.load(panel.before), count)
        leds = strip.fade(old, leds, max(0, now - panel.moved) / ANIMATION_SECONDS)
    return tuple(strip.dimmed(led, table.settings.brightness) for led in (reversed(leds) if reverse else leds))


def next_change(panel: Panel, table: TableState, status: Status, now: float) -> float | None:
    """When the screen, its power or the lights next change with nothing happening, if they ever do."""
    if panel.before and now < panel.moved + ANIMATION_SECONDS:
        return min(now + ANIMATION_STEP, panel.moved + ANIMATION_SECONDS)
    if power(panel, status, now) == "off":
        return None
    waits = [status.dim_after, status.sleep_after, TOAST_SECONDS if panel.notice and panel.brief else 0]
    if layout.turns(_shown(panel, table, status, now)[0]) > 1:
        turn = (now - panel.active) // TURN_SECONDS
        waits += [(turn + 1) * TURN_SECONDS, (turn + 2) * TURN_SECONDS]  # rounding may put the first in the past
    return min((panel.active + wait for wait in waits if wait and panel.active + wait > now), default=None)


def _notice(before: AnyState, after: AnyState, event: Event) -> Notice:
    """Say what happened where the screen would not otherwise show it."""
    if event.kind in ("announcement", "moved on", "undone", "redone"):
        return Notice(names.shortened(names.shortened(event.headline, before), after))
    return Notice("")


def _names(table: AnyState) -> list[str]:
    return [seat.name for seat in table.everyone.values()]


def settled(panel: Panel, table: TableState, status: Status, now: float) -> Panel:
    """The panel without the screens that no longer apply.

    Sleep closes forgotten menus too, so that the card or the seat key that ends it does what it does in play.
    """
    layers = panel.layers
    if power(panel, status, now) == "off":
        layers = (_PLAY, *(layer for layer in layers if layer.question))
    while len(layers) > 1 and layers[-1].screen(Context(playing(table)[1], table, status, 0, panel.present)) is None:
        layers = layers[:-1]
    return replace(panel, layers=layers)


def _view(panel: Panel, table: TableState, status: Status) -> tuple[View, AnyContext]:
    layer = panel.layers[-1]
    context = Context(playing(table)[1], table, status, layer.page, panel.present, panel.resting)
    view = layer.screen(context) or _play_screen(context)
    if context.page < view.pages:
        return view, context
    context = replace(context, page=view.pages - 1)
    return layer.screen(context) or view, context


def _shown(panel: Panel, table: TableState, status: Status, now: float) -> tuple[View, AnyContext]:
    view, context = _view(settled(panel, table, status, now), table, status)
    if panel.notice and not panel.brief:
        view = View(top=view.top, lines=[panel.notice], keys=view.keys, go=Key("OK"), go_always=True)
    return view, context


def _drawn(panel: Panel, view: View, context: AnyContext, now: float) -> Canvas:
    toast = panel.notice if panel.brief and now < panel.active + TOAST_SECONDS else ""
    return layout.draw(view, context, int((now - panel.active) // TURN_SECONDS), toast)


def _key(view: View, context: AnyContext, button: Button) -> Key | None:
    """A button's meaning, or None if it turns the page."""
    match button:
        case "go":
            return view.go_on(context.page)
        case "minus":
            return view.minus
        case "plus":
            return view.plus
        case "undo":
            return view.undo or Key(tap=BACK, hold=Do(close="all"))
    return view.keys_on(context.page)[int(button) - 1]


def _step(panel: Panel, do: Do) -> Reaction:
    layers = panel.layers
    if do.close:
        layers = layers[:-1] if do.close == "this" and len(layers) > 1 else (_PLAY,)
    if do.swap:
        layers = (
            *layers[:-1],
            replace(layers[-1], screen=do.swap, page=layers[-1].page if do.page is None else do.page),
        )
    if do.open:
        layers = (_PLAY, *layers[1:], Layer(do.open))
    if do.ask:
        beneath = (layer for layer in layers[1:] if not layer.question)
        layers = (_PLAY, *beneath, Layer(do.ask, question=True, opened=panel.active))
    panel = replace(panel, layers=layers)
    return Reaction(notify(panel, do.say, panel.active) if do.say else panel, do.command, do.request)
