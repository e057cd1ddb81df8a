"""The open game's keys in the menu, and what they open."""

from dataclasses import replace
from functools import partial

from stakelight.games.open import commands as c
from stakelight.games.open.page import judged
from stakelight.games.open.screens import cards, play
from stakelight.games.open.state import OpenState
from stakelight.plugin import Context, Do, Key, NewScene, View, choice, lanes_key, names, pause_key

_SIZES = (0, 4, 6, 8, 10, 12, 20)
_VERDICTS = {"too few": "too few to tell", "so far": "fine so far", "fair": "looks fair", "uneven": "UNEVEN"}


def menu(state: OpenState) -> list[Key]:
    other = state.other_reader
    return [
        choice(other.title(), f"Switch the camera to {other}", Do(c.SetTray(other), "all")),
        choice("Fix", "Correct the last roll or card", replace(play.fix(state), close="all")),
        choice("Deck", "Deck: shuffle, order turns", Do(open=_deck)),
        pause_key(state),
        choice("Count", "Counter: reset, size", Do(open=_counter)),
        choice("Fair?", "Are the dice fair?", Do(open=_whose_dice)),
        choice("Scene", "New scene", Do(NewScene(), "all")),
    ]


def _deck(context: Context[OpenState]) -> View:
    state = context.table
    first = "Low" if state.low_first else "High"
    keys = [
        choice("Shuffle", "The deck is shuffled", Do(c.ShuffleDeck(), "all")),
        choice("Order", "Order turns by the cards", Do(c.OrderTurns(), "all")),
        replace(lanes_key(state), text="A lane for each seat"),
        choice(first, f"{first} cards go first", Do(c.SetTray(low_first=not state.low_first))),
        choice("Draw", "The box draws a card", Do(c.LogCards(), "all")),
        choice("Name", "Name a card by hand", Do(open=cards.naming)),
        choice("Jokers", f"Jokers: {state.deck.jokers}", Do(c.SetTray(jokers=0 if state.deck.jokers else 2))),
    ]
    return View(top=f"{state.deck.left} cards left", keys=keys)


def _counter(context: Context[OpenState]) -> View:
    counter = context.table.counter
    larger = next((size for size in _SIZES if size > counter.size), 0)
    return View(
        top=counter.name,
        title=f"{counter.value} of {counter.size}" if counter.size else str(counter.value),
        lines=["Name it on the page.", ""],
        keys=[Key("Reset", Do(c.SetCounter(value=0))), Key("Size", Do(c.SetCounter(size=larger)))],
        minus=Key(tap=Do(c.MoveCounter(-1))),
        plus=Key(tap=Do(c.MoveCounter(1))),
    )


def _whose_dice(context: Context[OpenState]) -> View:
    state = context.table
    keys = [
        choice(names.on_key(state, number), names.of_seat(state, number), Do(open=partial(_fairness, seat=number)))
        for number, seat in state.everyone.items()
        if seat.faces
    ]
    return View(top="Whose dice?", title="" if keys else "None thrown yet", keys=keys)


def _fairness(context: Context[OpenState], seat: int) -> View:
    lines = [
        f"d{'%' if own.sides == 100 else own.sides}: {_VERDICTS[own.verdict]} ({sum(own.counts)})"
        for own in judged(context.table)
        if own.seat == seat
    ]
    return View(top=names.of_seat(context.table, seat), lines=lines or ["None thrown yet"])
