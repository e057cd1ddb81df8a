"""A game from its start to its end: scenes, evenings, and counts changed by hand."""

from msgspec.structs import replace

from stakelight.base.words import sentences
from stakelight.core.checks import MAX_COUNT, STRICT
from stakelight.core.commands import NewEvening, NewScene
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.games.cards import commands as c
from stakelight.games.cards.checks import MAX_STACK, MAX_TITLE
from stakelight.games.cards.draft import seen_with, without_card
from stakelight.games.cards.play import downtime
from stakelight.games.cards.play.counts import (
    add_to_stack,
    bets_returned,
    carried,
    game_on,
    put_behind,
    with_cards,
    with_owed,
    with_sheet,
)
from stakelight.games.cards.progress import (
    game_ending,
    opening_stakes,
    owed_text,
    scene_chip,
    scene_chips,
    scene_stack,
    scene_won,
    stack_in_play,
    stack_name,
    stakes_cleared,
)
from stakelight.games.cards.rules import FULL_EFFORT
from stakelight.games.cards.state import CardGame, CardState, Downtime, Draft, Stack


def play(state: CardState, command: c.SceneCommand) -> Played[CardState]:
    match command:
        case c.StartGame():
            return _start_game(state, command)
        case c.EndGame():
            game_on(state)
            state, waived = _no_game(state)
            return _with_effort(state, 0), told("moved on", "The game is put away", *waived)
        case NewScene():
            state, tally = downtime.ended(state)
            state = replace(_cleared(state), scene=state.scene + 1)
            return state, told("moved on", f"Scene {state.scene} begins", tally)
        case c.StartScene():
            return _start_scene(state, command)
        case c.EndScene(take_chip):
            return _end_scene(state, take_chip)
        case NewEvening():
            if state.cards.stack is None:
                return state, Event("moved on", "A new evening.", story="")
            state = _with_effort(carried(put_behind(bets_returned(state)), "effort"), FULL_EFFORT)
            return state, told("moved on", "A new evening", f"Everyone has {FULL_EFFORT} effort")
        case c.MoveChips():
            return _move_chips(state, command)
        case c.SetCount():
            return _set_count(state, command)


def _left(state: CardState) -> CardState:
    """The scene is left with whatever it still owes. Moving on says that a last success was safe."""
    state = put_behind(bets_returned(state))
    if state.cards.contested and not state.stakes and scene_chips(state):
        state = with_owed(state, scene_chip(state))
    return with_cards(state, contested=False)


def _cleared(state: CardState) -> CardState:
    """Without all that belongs to the scene."""
    drawn = seen_with(state.seen, without_card(state.draft).passed)
    return replace(with_cards(_left(state), title=""), stakes=0, lost=(), draft=Draft(), result=None, seen=drawn)


def _no_game(state: CardState) -> tuple[CardState, list[str]]:
    """The state without its game, and in words what was owed in that game's chips and effort."""
    state = carried(carried(_cleared(state), "healing"), "effort")
    old = state.cards
    kept = tuple(own for own in old.owed if own.kind in ("card", "healing"))
    cards = CardGame(actions=old.actions, last_deal=old.last_deal, named=old.named, left_out=old.left_out, owed=kept)
    waived = [f"Waived: {owed_text(state, own)}" for own in old.owed if own not in kept]
    return replace(state, cards=cards, dealer_stack=0), waived


def _with_effort(state: CardState, effort: int) -> CardState:
    return replace(state, seats=tuple(replace(seat, effort=0 if seat.dead else effort) for seat in state.seats))


def _heading(state: CardState) -> str:
    cards = state.cards
    against = f", for {stack_name(state, cards.on_second)}" if cards.second else ""
    return f"Scene {state.scene}: {f'{cards.title}, ' if cards.title else ''}stakes {state.stakes}{against}"


def _start_game(state: CardState, command: c.StartGame) -> Played[CardState]:
    stack = Stack(STRICT.number("stack", command.stack, 1, MAX_STACK), STRICT.text("name", command.name, optional=True))
    second = None
    if command.second is not None:
        name = STRICT.text("second_name", command.second_name, optional=True)
        second = Stack(STRICT.number("second", command.second, 1, MAX_STACK), name)
    title = STRICT.text("title", command.title, MAX_TITLE, optional=True)
    state, waived = _no_game(state)
    state = with_cards(state, stack=stack, second=second, second_chips=command.second or 0, title=title)
    state = _with_effort(replace(state, scene=1, dealer_stack=stack.start), FULL_EFFORT)
    state = replace(state, stakes=opening_stakes(state, second=False))
    stacks = f"{stack_name(state, False)}: {stack.start}"
    stacks += f", {stack_name(state, True)}: {second.start}" if second else ""
    return state, told("moved on", "The game begins", *waived, stacks, _heading(state))


def _start_scene(state: CardState, command: c.StartScene) -> Played[CardState]:
    if game_on(state).second is None and command.second:
        raise Refused("This game has one stack.")
    title = STRICT.text("title", command.title, MAX_TITLE, optional=True)
    was_over = game_ending(state)
    state, tally = downtime.ended(state)
    if game_ending(state) and not was_over:  # the tally has ended it, so there is no next scene
        return state, Event("moved on", sentences("Downtime ends", tally), story="")
    second = command.second if was_over else stack_in_play(state, command.second)
    stakes = opening_stakes(state, second) if command.stakes is None else _count(command.stakes, "Stakes")
    state = with_cards(replace(_cleared(state), scene=state.scene + 1, stakes=stakes), on_second=second, title=title)
    return state, Event("moved on", sentences(tally, _heading(state)), f"Scene {state.scene} begins", _heading(state))


def _end_scene(state: CardState, take_chip: bool) -> Played[CardState]:
    if game_on(state).downtime:
        raise Refused("It is downtime already.")
    if take_chip and not stakes_cleared(state):
        raise Refused("The scene is not won. Its stakes must be 0 after the last complication.")
    chips, second = scene_chips(state) if take_chip else 0, state.cards.on_second
    showdown = state.cards.showdown if scene_won(state) else None  # the winning action can still be overruled
    if stakes_cleared(state):  # the dealer has taken its chip, or chosen to leave it
        state = with_cards(add_to_stack(state, -chips, second), contested=False)
    state = with_cards(bets_returned(state), showdown=replace(showdown, closed=True)) if showdown else _left(state)
    state = with_cards(
        replace(state, stakes=0, draft=Draft()), downtime=Downtime(chips, showdown.number if showdown else None)
    )
    stack = f"{stack_name(state, second)} -{chips}, now {scene_stack(state)[1]}" if chips else ""
    won = "The scene is won" if showdown and state.cards.replay and not showdown.after_win else ""
    text = sentences("The scene ends", stack)
    return state, Event("moved on", text, stack or "The scene ends", sentences(won, stack), turning=bool(won))


def _count(count: int, pile: str) -> int:
    if count < 0:
        raise Refused(f"{pile} can't go below 0.")
    if count > MAX_COUNT:
        raise Refused(f"{pile} can't go above {MAX_COUNT}.")
    return count


def _move_chips(state: CardState, command: c.MoveChips) -> Played[CardState]:
    stakes = _count(state.stakes + command.stakes, "Stakes")
    stack = _count(state.dealer_stack + command.dealer_stack, "Dealer's stack")
    piles = (("Stakes", command.stakes, stakes), ("Dealer's stack", command.dealer_stack, stack))
    moves = {f"{pile} {change:+}": count for pile, change, count in piles if change}
    text = sentences(*(f"{move}, now {count}" for move, count in moves.items()))
    return replace(state, stakes=stakes, dealer_stack=stack), Event("change", text, ", ".join(moves))


def _set_count(state: CardState, command: c.SetCount) -> Played[CardState]:
    value = _count(command.value, "A count")
    match command.count:
        case "stakes":
            name, state = "Stakes", replace(state, stakes=value)
        case "dealer_stack":
            name, state = stack_name(state, False), replace(state, dealer_stack=value)
        case "second_stack":
            if game_on(state).second is None:
                raise Refused("This game has one stack.")
            name, state = stack_name(state, True), with_cards(state, second_chips=value)
        case "effort":
            game_on(state)
            if command.seat is None:
                raise Refused("Whose effort? Give a seat.")
            seat = state.seat(command.seat)
            name, state = f"{seat.name}'s effort", state.with_seat(command.seat, replace(seat, effort=value))
        case "experience":
            if command.seat is None:
                raise Refused("Whose experience? Give a seat.")
            name = f"{state.seat(command.seat).name}'s experience"
            state = with_sheet(state, command.seat, experience=value)
    return state, told("announcement", f"{name} set to {value}")
