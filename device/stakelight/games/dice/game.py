"""The dice game as the box sees it."""

from collections.abc import Iterator, Mapping
from typing import get_args

from msgspec.structs import replace

from stakelight.core.routes import Viewer
from stakelight.games.dice import checks, ledger, lights, page, play, wording
from stakelight.games.dice import commands as c
from stakelight.games.dice.commands import DiceCommand
from stakelight.games.dice.party import DiceParty
from stakelight.games.dice.roller import DiceRoller
from stakelight.games.dice.screens import foes
from stakelight.games.dice.screens.play import menu, notice, screen
from stakelight.games.dice.state import FOES, DiceCharacter, DiceSeat, DiceState
from stakelight.games.dice.wording import taken_text
from stakelight.plugin import ThrowGame

_UNSEEN = DiceSeat(DiceCharacter("Foes"))


def _seen(kind: DiceSeat) -> DiceSeat:
    fighters = tuple(replace(own, target=None) for own in kind.fighters)
    return replace(kind, character=DiceCharacter(kind.name, kind.character.texture), fighters=fighters)


class DicePlugin(ThrowGame[DiceState]):
    title, called = "Dice", "the dice game"
    state, commands, roller = DiceState, get_args(DiceCommand), DiceRoller
    party, flat, routes = DiceParty(), True, page.ROUTES
    minor = (*ThrowGame.minor, "ready")

    play = staticmethod(play.play)
    holdings = staticmethod(ledger.holdings)
    checked_rules = staticmethod(checks.checked_rules)
    rules_lines = staticmethod(wording.rules_lines)
    page = staticmethod(page.page)
    screen = staticmethod(screen)
    notice = staticmethod(notice)
    lights = staticmethod(lights.lights)
    menu = staticmethod(menu)
    seat_keys = staticmethod(foes.seat_keys)

    def faults(self, state: DiceState) -> Iterator[str]:
        yield from (*checks.faults(state), *super().faults(state))

    def standing(self, state: DiceState, playing: bool) -> Iterator[str]:
        if playing:
            yield f"Round {state.round}. The {state.initiative} have the initiative."
        for seat in state.everyone.values():
            if seat.held:
                yield f"Boons held by {seat.name}: {len(seat.held)}"
        for who, own in ledger.fighters(state).items():
            if own.taken or own.down:
                yield f"{ledger.name_of(state, who)} has taken {taken_text(own)}{', and is down' * own.down}."

    def seat_for(self, state: DiceState, command: c.DiceCommand) -> int | None:
        """A player's roll is always the box's: faces, a count and a base Magnitude are the GM's to enter."""
        seat, roll = None, state.open_roll
        match command:
            case c.Roll(faces=None, net=None, magnitude=None, seen=(), waited=False):
                seat = command.seat
            case c.PickPool() | c.PickTarget() | c.SpendHeld() | c.SavePool() | c.DeletePool() | c.SetTexture():
                seat = command.seat
            case c.Spend() | c.FinishRoll() if roll and not roll.complications:
                seat = roll.seat
            case c.SetTarget() | c.ClaimExperience() if roll:
                seat = roll.seat
        return seat if seat in range(len(state.seats)) else None

    def shown(self, state: DiceState, viewer: Viewer) -> DiceState:
        """A kind of foe is unknown until it has appeared. Its pools, its plans and whom it aims at always are."""
        if viewer.role == "gm":
            return state
        kinds = [
            _seen(kind) if state.has_appeared(number) else _UNSEEN for number, kind in enumerate(state.all_foes, FOES)
        ]
        while len(kinds) > 1 and kinds[-1] is _UNSEEN:
            kinds.pop()
        return replace(
            state,
            foes=kinds[0],
            more_foes=tuple(kinds[1:]),
            roll=state.roll and replace(state.roll, pool=state.roll.public_pool),
            ready=tuple(own for own in state.ready if own.seat < FOES),
            throw_notes=(),
        )

    def follow_set_up(self, before: DiceState, after: DiceState, moves: Mapping[int, int]) -> DiceState:
        """The roll and the ledger follow their seats. New rules set the initiative if play has not begun."""
        moves = {**moves, **{number: number for number in after.everyone if number >= FOES}}
        for old, new in moves.items():
            if before.seat(old).character.pools != after.seat(new).character.pools:
                after = after.unready(old)
        unplayed = before.round == 1 and before.roll is None and before.initiative == before.rules.first_initiative
        side = after.rules.first_initiative if unplayed else after.initiative
        return replace(ledger.followed(after, moves), initiative=side)
