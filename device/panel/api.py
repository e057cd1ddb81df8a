"""The panel as the daemon uses it. Every function is pure, and `now` is in monotonic seconds."""

import re
from dataclasses import replace
from functools import partial

from msgspec import structs
from PIL import Image

from device.panel import layout, strip
from device.panel.canvas import Canvas
from device.panel.screens import dice, menu, names, play, questions, settings
from device.panel.state import Layer, Panel, Step
from device.panel.status import Button, Colour, Power, Status
from device.panel.view import BACK, Box, Do, Key, View
from device.rules.spending import expiring
from device.table import commands
from device.table.commands import Command
from device.table.state import TableState
from device.vision.cards.events import Ask, CardSighting, Draw, Present

TOAST_SECONDS = 2.5
TURN_SECONDS = 4.0
ANIMATION_SECONDS = 0.6
ANIMATION_STEP = 0.04

_PLAY = Layer(play.screen)
_CARD_TAKEN = (commands.TakeCard, commands.PickEntry)
_NEW_RESULT = (*_CARD_TAKEN, commands.ApplyDraft, commands.Roll)
_HISTORY = (commands.Undo, commands.Redo)
_MOVING_ON = (commands.NextRound, commands.DiscardDraft, commands.NewScene)
_ANNOUNCED = (
    *_HISTORY,
    *_MOVING_ON,
    commands.Shuffle,
    commands.ReopenOpportunity,
    commands.RemoveSeat,
    commands.SavePool,
    commands.DeletePool,
    commands.AcceptRules,
    commands.RejectRules,
)


def start(now: float) -> Panel:
    return Panel((_PLAY,), now)


def press(panel: Panel, table: TableState, status: Status, button: Button, hold: bool, now: float) -> Step:
    asleep = power(panel, status, now) == "off"
    woken = replace(_settled(panel, table, status, now), active=now)
    view, box = _view(woken, table, status)
    key = _key(view, box, button)
    if asleep and not (key and key.blind):
        return Step(replace(woken, notice="") if woken.brief else woken)

    cleared = replace(woken, notice="")
    if woken.notice and not woken.brief and not hold and button in ("go", "undo"):
        return Step(cleared)  # whoever dismisses a notice means nothing more by it
    if button == "go" and hold:
        in_menu = any(layer.screen is menu.main for layer in woken.layers)
        do = (view.go and view.go.hold) or Do(close="all", open=None if in_menu else menu.main)
        return _step(cleared, do)
    if key is None:
        page = (box.page + (-1 if button == "minus" else 1)) % view.pages
        return Step(replace(cleared, layers=(*woken.layers[:-1], replace(woken.layers[-1], page=page))))
    return _step(cleared, (key.hold if hold else None) or key.tap or Do())


def sight(panel: Panel, table: TableState, status: Status, sighting: CardSighting, now: float) -> Step:
    if table.game != "cards":
        return Step(panel)
    if isinstance(sighting, Present):
        return Step(replace(panel, present=sighting.cards))
    if not isinstance(sighting, Draw | Ask):
        return Step(panel)
    settled = _settled(panel, table, status, now)
    layers = tuple(layer for layer in settled.layers if not layer.question)
    woken = replace(settled, layers=layers, active=now, notice="", present=())
    if layers != settled.layers:
        woken = replace(woken, notice="Replaces the card in question", brief=True)
    if isinstance(sighting, Draw) and len(layers) == 1:
        return Step(woken, questions.take(sighting))
    question = Layer(partial(questions.about, sighting=sighting), question=True)
    return Step(replace(woken, layers=(*layers, question)))


def changed(panel: Panel, before: TableState, after: TableState, command: Command, now: float, said: str = "") -> Panel:
    """The panel after any command, whoever sent it. `said` is the table's account of what the command did."""
    panel = replace(panel, active=now, notice=panel.notice if panel.active == now else "")
    # An open screen may hold a seat's number, which would now mean someone else.
    reseated = len(after.seats) < len(before.seats) or (
        isinstance(command, (commands.SetParty, *_HISTORY)) and _names(after) != _names(before)
    )
    if after.game != before.game or reseated:
        panel = replace(panel, layers=(_PLAY,))
    if isinstance(command, _NEW_RESULT):
        panel = replace(panel, layers=(_PLAY, *(layer for layer in panel.layers[1:] if not layer.question)))
    if isinstance(command, (*_CARD_TAKEN, commands.Shuffle)) or after.game != before.game:
        panel = replace(panel, present=())
    if isinstance(command, (*_NEW_RESULT, *_HISTORY, *_MOVING_ON)):
        panel = replace(panel, resting=isinstance(command, _MOVING_ON))
    if after.game == before.game and strip.counts(after) != strip.counts(before):
        panel = replace(panel, before=before, moved=now)
    return _announce(panel, before, after, command, said)


def notify(panel: Panel, message: str, now: float) -> Panel:
    """Show a message: for a moment on the top line if it fits there, and otherwise until the next press."""
    message = " ".join(message.split())
    return replace(panel, notice=message, brief=layout.fits_on_top(message), active=now)


def screen(panel: Panel, table: TableState, status: Status, now: float) -> Image.Image:
    return _drawn(panel, *_shown(panel, table, status, now), now).image


def words(panel: Panel, table: TableState, status: Status, now: float) -> str:
    """What the screen says, for a screen reader."""
    view, box = _shown(panel, table, status, now)
    return layout.spoken(_drawn(panel, view, box, now), view, box)


def shows_code(panel: Panel, table: TableState, status: Status, now: float) -> bool:
    """Whether the pairing screen is open. A code should be on offer only while it is."""
    return any(layer.screen is settings.pairing for layer in _settled(panel, table, status, now).layers)


def power(panel: Panel, status: Status, now: float) -> Power:
    if status.sleep_after and now >= panel.active + status.sleep_after:
        return "off"
    return "dim" if status.dim_after and now >= panel.active + status.dim_after else "on"


def lights(panel: Panel, table: TableState, now: float, count: int, reverse: bool = False) -> tuple[Colour, ...]:
    """The strip's frame. It stays lit while the screen sleeps, because the players still read it."""
    if panel.layers[-1].screen is settings.brightness and table.game == "cards" and not any(strip.counts(table)):
        table = structs.replace(table, stakes=7, dealer_stack=7)  # a dark strip can't show how bright it is
    leds = strip.picture(table, count)
    if panel.before and now < panel.moved + ANIMATION_SECONDS:
        leds = strip.fade(strip.picture(panel.before, count), leds, max(0, now - panel.moved) / ANIMATION_SECONDS)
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


def _announce(panel: Panel, before: TableState, after: TableState, command: Command, said: str) -> Panel:
    """Say what happened where the screen would not otherwise show it."""
    if isinstance(command, commands.ProposeRules) and after.proposed:
        how = "House rules are proposed. To read and accept them: hold GO, tap GO, then Rules."
        return notify(panel, how, panel.active)
    if isinstance(command, commands.Spend | commands.SpendHeld):
        return replace(panel, notice=dice.bought(before, after, command), brief=True)
    said = names.shortened(names.shortened(said, before), after)
    if isinstance(command, commands.NextRound) and any(
        expiring(s.held, before.round) for s in (*before.seats, before.foes)
    ):
        return notify(panel, said, panel.active)  # a lost boon is never cut short
    draft_shows_it = after.draft.card or (after.draft.marks != before.draft.marks and not before.draft.card)
    if not isinstance(command, _ANNOUNCED) or (isinstance(command, _HISTORY) and draft_shows_it):
        return panel
    return replace(panel, notice=_gist(said), brief=True)


def _gist(said: str) -> str:
    """The table's account cut down for the top line: its first clause, less what the screen shows anyway."""
    clause = re.split(r" \(|[.,] |\.$", said)[0]
    clause = re.sub(r"(?<=done: ).*'s (held )?(boon|complication): ", "", clause)
    return re.sub(r"The table (accepted|rejected) .*", r"Rules \1", clause)


def _names(table: TableState) -> list[str]:
    return [seat.name for seat in table.seats]


def _settled(panel: Panel, table: TableState, status: Status, now: float) -> Panel:
    """The panel without the screens that no longer apply.

    Sleep closes forgotten menus too, so that the card or the seat key that ends it does what it does in play.
    """
    layers = panel.layers
    if power(panel, status, now) == "off":
        layers = (_PLAY, *(layer for layer in layers if layer.question))
    while len(layers) > 1 and layers[-1].screen(Box(table, status, 0, panel.present)) is None:
        layers = layers[:-1]
    return replace(panel, layers=layers)


def _view(settled: Panel, table: TableState, status: Status) -> tuple[View, Box]:
    layer = settled.layers[-1]
    box = Box(table, status, layer.page, settled.present, settled.resting)
    view = layer.screen(box) or play.screen(box)
    if box.page < view.pages:
        return view, box
    box = replace(box, page=view.pages - 1)
    return layer.screen(box) or view, box


def _shown(panel: Panel, table: TableState, status: Status, now: float) -> tuple[View, Box]:
    view, box = _view(_settled(panel, table, status, now), table, status)
    if panel.notice and not panel.brief:
        view = View(top=view.top, lines=[panel.notice], keys=view.keys, go=Key("OK"), go_always=True)
    return view, box


def _drawn(panel: Panel, view: View, box: Box, now: float) -> Canvas:
    toast = panel.notice if panel.brief and now < panel.active + TOAST_SECONDS else ""
    return layout.draw(view, box, int((now - panel.active) // TURN_SECONDS), toast)


def _key(view: View, box: Box, button: Button) -> Key | None:
    """A button's meaning, or None if it turns the page."""
    match button:
        case "go":
            return view.go_on(box.page)
        case "minus":
            return view.minus
        case "plus":
            return view.plus
        case "undo":
            return view.undo or Key(tap=BACK, hold=Do(close="all"))
    return view.keys_on(box.page)[int(button) - 1]


def _step(panel: Panel, do: Do) -> Step:
    layers = panel.layers
    if do.close:
        layers = layers[:-1] if do.close == "this" and len(layers) > 1 else (_PLAY,)
    if do.swap:
        layers = (*layers[:-1], replace(layers[-1], screen=do.swap))
    if do.open:
        layers = (_PLAY, *layers[1:], Layer(do.open))
    panel = replace(panel, layers=layers)
    return Step(notify(panel, do.say, panel.active) if do.say else panel, do.command, do.request)
