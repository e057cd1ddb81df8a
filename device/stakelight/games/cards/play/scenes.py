"""A game from its start to its end: scenes, evenings, and counts changed by hand."""

from typing import assert_never

from msgspec.structs import replace

from stakelight.base.words import sentences
from stakelight.core.checks import Checker
from stakelight.core.commands import NewScene
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.core.limits import MAX_COUNT
from stakelight.games.cards import commands as c
from stakelight.games.cards.checks import MAX_STACK
from stakelight.games.cards.draft import seen_with, without_card
from stakelight.games.cards.play import downtime
from stakelight.games.cards.play.counts import add_to_stack, bets_returned, game_on, with_cards
from stakelight.games.cards.progress import game_ending, opening_stakes, scene_stack, scene_won, stack_name
from stakelight.games.cards.rules import FULL_EFFORT
from stakelight.games.cards.state import CardGame, CardState, Downtime, Draft, Stack


def play(state: CardState, command: c.SceneCommand) -> Played[CardState]:
    match command:
        case c.StartGame():
            return _start_game(state, command)
        case c.EndGame():
            game_on(state)
            return _with_effort(_no_game(state), 0), told("moved on", "The game is put away")
        case NewScene():
            state, tally = downtime.ended(state)
            state = replace(_cleared(state), scene=state.scene + 1)
            return state, told("moved on", f"Scene {state.scene} begins", tally)
        case c.StartScene():
            return _start_scene(state, command)
        case c.EndScene(take_chip):
            return _end_scene(state, take_chip)
        case c.NewEvening():
            if state.cards.stack is None:
                return state, Event("moved on", "A new evening.", story="")
            state = _with_effort(with_cards(bets_returned(state), showdown=None), FULL_EFFORT)
            return state, told("moved on", "A new evening", f"Everyone has {FULL_EFFORT} effort")
        case c.MoveChips():
            return _move_chips(state, command)
        case c.SetCount():
            return _set_count(state, command)
        case _:
            assert_never(command)


def _cleared(state: CardState) -> CardState:
    """Without all that belongs to the scene."""
    drawn = seen_with(state.seen, without_card(state.draft).passed)
    state = with_cards(bets_returned(state), showdown=None, contested=False)
    return replace(state, stakes=0, lost=(), draft=Draft(), result=None, seen=drawn)


def _no_game(state: CardState) -> CardState:
    old = state.cards
    cards = CardGame(actions=old.actions, last_deal=old.last_deal, named=old.named, left_out=old.left_out)
    return replace(_cleared(state), cards=cards, dealer_stack=0)


def _with_effort(state: CardState, effort: int) -> CardState:
    return replace(state, seats=tuple(replace(seat, effort=0 if seat.dead else effort) for seat in state.seats))


def _start_game(state: CardState, command: c.StartGame) -> Played[CardState]:
    checker = Checker()
    stack = Stack(
        checker.number("stack", command.stack, 1, MAX_STACK), checker.text("name", command.name, optional=True)
    )
    second = None
    if command.second is not None:
        name = checker.text("second_name", command.second_name, optional=True)
        second = Stack(checker.number("second", command.second, 1, MAX_STACK), name)
    checker.refuse_mistakes()
    state = with_cards(_no_game(state), stack=stack, second=second, second_chips=command.second or 0)
    state = _with_effort(replace(state, scene=1, dealer_stack=stack.start), FULL_EFFORT)
    state = replace(state, stakes=opening_stakes(state, second=False))
    stacks = f"{stack_name(state, False)} {stack.start}"
    stacks += f", {stack_name(state, True)} {second.start}" if second else ""
    return state, told("moved on", "The game begins", stacks, f"Scene 1: stakes {state.stakes}")


def _start_scene(state: CardState, command: c.StartScene) -> Played[CardState]:
    if command.second and game_on(state).second is None:
        raise Refused("This game has one stack.")
    game_on(state)
    stakes = opening_stakes(state, command.second) if command.stakes is None else _count(command.stakes, "Stakes")
    was_over = game_ending(state)
    state, tally = downtime.ended(state)
    if game_ending(state) and not was_over:  # the tally has ended it, so there is no next scene
        return state, Event("moved on", sentences("Downtime ends", tally), story="")
    state = with_cards(replace(_cleared(state), scene=state.scene + 1, stakes=stakes), on_second=command.second)
    against = f", for {stack_name(state, command.second)}" if state.cards.second else ""
    title = f"Scene {state.scene}: stakes {stakes}{against}"
    return state, Event("moved on", sentences(tally, title), f"Scene {state.scene} begins", title)


def _end_scene(state: CardState, take_chip: bool) -> Played[CardState]:
    if game_on(state).downtime:
        raise Refused("It is downtime already.")
    if take_chip and not scene_won(state):
        raise Refused("The scene is not won. Its stakes must be 0 after the last complication.")
    chips = min(state.rules.scene_chips, scene_stack(state)[1]) if take_chip else 0
    showdown = state.cards.showdown if scene_won(state) else None  # the winning action can still be overruled
    state = with_cards(
        replace(add_to_stack(bets_returned(state), -chips), stakes=0, draft=Draft()),
        downtime=Downtime(chips, showdown.number if showdown else None),
        contested=False,
        showdown=showdown and replace(showdown, closed=True),
    )
    stack = f"{stack_name(state, state.cards.on_second)} -{chips}, now {scene_stack(state)[1]}" if chips else ""
    return state, Event("moved on", sentences("The scene ends", stack), stack or "The scene ends", sentences(stack))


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
    return state, told("announcement", f"{name} set to {value}")
