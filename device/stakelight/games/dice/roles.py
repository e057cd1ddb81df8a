"""What a player may do in the dice game, and what is the GM's alone to see."""

from msgspec.structs import replace

from stakelight.core.routes import Viewer
from stakelight.games.dice import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, DiceSeat, DiceState

_UNSEEN = DiceSeat(DiceCharacter("Foes"))


def seat_for(state: DiceState, command: c.DiceCommand) -> int | None:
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


def shown(state: DiceState, viewer: Viewer) -> DiceState:
    """A kind of foe is unknown until it has appeared. Its pools, its plans and whom it aims at always are."""
    if viewer.role == "gm":
        return state
    kinds = [_seen(kind) if state.has_appeared(number) else _UNSEEN for number, kind in enumerate(state.all_foes, FOES)]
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


def _seen(kind: DiceSeat) -> DiceSeat:
    fighters = tuple(replace(own, target=None) for own in kind.fighters)
    return replace(kind, character=DiceCharacter(kind.name, kind.character.texture), fighters=fighters)
