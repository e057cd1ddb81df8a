"""The open game in play. Keys 1 to 4 are the seats, and minus and plus move the counter."""

from dataclasses import replace
from functools import partial

from stakelight.games.open import commands as c
from stakelight.games.open.page import would_give
from stakelight.games.open.rolls.rolling import faces_text, kinds_text
from stakelight.games.open.screens import cards, roll_picture
from stakelight.games.open.state import Counter, OpenRoll, OpenState, Up
from stakelight.games.open.throwing import OpenRoller
from stakelight.plugin import (
    UNDO,
    Command,
    Context,
    Do,
    Key,
    Notice,
    View,
    Wording,
    choice,
    fix_roll,
    icons,
    names,
    one_press_each,
    waiting,
)


def screen(context: Context[OpenState]) -> View:
    state, roll = context.table, context.table.roll
    if state.waiting_throws and (offer := waiting(OpenRoller(state))):
        return offer
    holder = state.deck.drawn[-1].seat_id if state.last == "card" and state.deck.drawn else None
    if state.up and not (state.reads == "cards" and holder == state.up.seat_id):
        view = _up(state, state.up)
    elif state.last == "roll" and roll and not (context.resting and roll.finished):
        if roll.choices:
            return _which(state, roll)
        view = View(
            paint=partial(roll_picture.paint, state=state, roll=roll),
            turns=roll_picture.turns(roll),
            go=Key("fix" if roll.finished else "other", fix(state)),
        )
    elif holder is not None and not context.resting:
        view = cards.drawn(state)
    elif state.last == "order":
        view = cards.order(state)
    else:
        lead = "Throw any dice." if state.reads == "dice" else "Lay a card."
        view = View(title="Open game", lines=[f"{lead} Hold GO: menu", "Tap a seat first: it is theirs."])
    keys = [_seat_key(state, number) for number in range(len(state.seats))]
    ordered = state.order and not state.up and not (state.last == "roll" and roll and roll.wanted)
    go = Key("next", Do(c.NextTurn())) if ordered else view.go or Key()
    return replace(
        view,
        top=_top(state),
        keys=keys,
        go=go if len(keys) <= 4 else None,
        minus=Key(tap=Do(c.MoveCounter(-1)), hold=Do(c.SetTray(state.other_reader))),
        plus=Key(tap=Do(c.MoveCounter(1)), hold=Do(c.NextTurn())),
        undo=UNDO,
    )


def fix(state: OpenState) -> Do:
    """Open the corrections of whatever came last."""
    if state.last == "card":
        return Do(open=partial(cards.naming, amends=True))
    return Do(open=_unfinished) if state.roll and state.roll.wanted else fix_roll(OpenRoller(state))


def notice(before: OpenState, after: OpenState, command: Command) -> Notice | None:
    """What the picture of a roll leaves unsaid."""
    meant, roll = before.up and before.up.roll, after.roll
    if isinstance(command, c.CountThrow) and meant and roll and roll.named != meant:
        return Notice(f"Those are not {meant.called}")
    if isinstance(command, c.CountThrow | c.MakeRoll) and after.aside and after.aside[-1] == before.roll:
        return Notice(names.shortened(f"{after.name_of(after.aside[-1].seat_id)}'s roll waits", after))
    if isinstance(command, c.MoveCounter) and after.counter.value == after.counter.size > 0:
        return Notice(f"{after.counter.name} is full")
    if isinstance(command, c.LogCards | c.SeeDeal) and after.deck.left > before.deck.left + 1:
        return Notice("Seen before, so shuffled")
    return None


def _top(state: OpenState) -> Wording:
    counter, count = state.counter, f"{state.counter.value}" + f"/{state.counter.size}" * bool(state.counter.size)
    counts = ("",) if counter == Counter() else (f"{counter.name} {count}", f"{icons.STAKES}{count}")
    turns: tuple[str, ...] = ("",)
    if state.order and state.last != "order":
        turns = tuple(
            f"Turn: {name}"
            for name in names.of_seat(state, state.number_of(state.order.turns[state.order.turn].seat_id))
        )
    return (*("  ".join(filter(None, (own, turn))) for own in counts for turn in turns), *filter(None, counts))


def _seat_key(state: OpenState, number: int) -> Key:
    """A tap gives the seat the next throw, and a second opens its rolls. A hold gives it the last."""
    seat = state.seat(number)
    up = bool(state.up and state.up.seat_id == seat.id)
    again = Do(open=partial(rolls, seat=number)) if state.reads == "dice" else Do(c.ReadyRoll(None))
    return Key(
        names.on_key(state, number),
        again if up else Do(c.ReadyRoll(number)),
        hold=Do(c.CorrectCard(seat=number) if state.last == "card" else c.AmendRoll(seat=number)),
        badge="?" * any(roll.seat_id == seat.id for roll in state.out_of_sight),
        lit=up,
        struck=seat.away,
        blind=True,
    )


def _up(state: OpenState, up: Up) -> View:
    number = state.number_of(up.seat_id)
    lines: list[Wording] = ["Lay their cards.", "Tap again: nobody's."]
    if state.reads == "dice" and up.roll:
        lines = [f"Throw for {up.roll.called}", up.roll.dice if up.roll.name else ""]
    elif state.reads == "dice":
        late = state.last == "roll" and state.roll and not state.roll.seat_id
        lines = ["Throw. Tap again: pick a roll", "Hold: the last throw was theirs" if late else ""]
    full, word = names.of_seat(state, number)
    return View(title=full if len(full) <= 12 else word, lines=lines, go=Key("cancel", Do(c.ReadyRoll(None))))


def rolls(context: Context[OpenState], seat: int) -> View:
    state = context.table
    keys = [
        Key(
            _label(roll.name),
            Do(c.ReadyRoll(seat, roll.name), "all"),
            hold=Do(c.MakeRoll(roll.name, seat), "all"),
            text=(f"{roll.name}: {roll.dice}", roll.name),
        )
        for roll in state.rolls_for(seat)
    ]
    if not keys:
        return View(
            top=names.of_seat(state, seat), lines=["No named rolls yet. Add them on the page, or in a party file."]
        )
    return View(top=("Hold: the box rolls it", "Hold: box rolls"), keys=keys, in_play=True)


def _label(name: str) -> Wording:
    """The list above the key has the whole name."""
    return name, *(f"{name[:length].strip()}." for length in (6, 5, 4, 3))


def _which(state: OpenState, roll: OpenRoll) -> View:
    options = []
    for named in roll.choices:
        gives = would_give(roll, named)
        cut = (f"{named.name[:length]}…: {gives}" for length in (18, 12, 8, 5, 3) if length < len(named.name))
        options.append(choice(_label(named.name), (f"{named.name}: {gives}", *cut), Do(c.PickRoll(named.name))))
    options.append(choice("Plain", (f"Just the total: {roll.outcome.total}", "Just the total"), Do(c.PickRoll(""))))
    thrown = faces_text(roll.outcome.dice)
    who = names.of_seat(state, state.number_of(roll.seat_id))[1]
    view = one_press_each(
        View(top=(f"{who}: {thrown}. Which roll?", f"{who}: which roll?", "Which roll?")), options, True
    )
    return replace(view, answers=(), undo=UNDO)


def _unfinished(context: Context[OpenState]) -> View | None:
    roll = context.table.roll
    if not (roll and roll.wanted):
        return None
    keys = [
        choice("Roll", f"The box rolls {kinds_text(roll.wanted)}", Do(c.RollRest(), "all")),
        choice("Plain", "Just add up these dice", Do(c.PickRoll(""), "all")),
        choice("Fix", "Correct a die", replace(fix_roll(OpenRoller(context.table)), close="all")),
    ]
    return View(top="Or throw them", keys=keys, in_play=True)
