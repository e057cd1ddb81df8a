"""What the pages are told about the dice game, beside its state, and what they can ask."""

from collections.abc import Mapping

from msgspec import Struct

from stakelight.base.words import format_pool
from stakelight.core.routes import Route, flag
from stakelight.games.dice import ledger
from stakelight.games.dice.correction import correctable
from stakelight.games.dice.fighters import Taken, Who
from stakelight.games.dice.rules import TEXTURES, net_odds, parse_pool
from stakelight.games.dice.spending import NEEDS_LOCATION, NEEDS_NO_ROLL, OPTIONS, Kind, Option, expiring
from stakelight.games.dice.state import DiceState, RollResult
from stakelight.games.dice.wording import outcome_text, roll_prompt


class RollText(Struct):
    """`neighbours` are those whom a Carry Through of each kind could reach."""

    hit: str
    prompt: str
    successes: int | None
    correctable: bool
    aimable: bool
    neighbours: dict[Kind, list[Who]]


class FighterText(Struct):
    """`target` is whom their next roll goes to. The `next` of a seat's rolls unless told."""

    who: Who
    name: str
    taken: tuple[Taken, ...]
    total: int
    down: bool
    to_act: bool
    next: bool
    target: Who | None


class Options(Struct):
    """What each kind can buy, what a held boon can buy with no roll, and what needs a location."""

    boon: tuple[Option, ...] = OPTIONS["boon"]
    complication: tuple[Option, ...] = OPTIONS["complication"]
    no_roll: tuple[Option, ...] = NEEDS_NO_ROLL
    located: tuple[Option, ...] = NEEDS_LOCATION


class DicePage(Struct):
    """`expiring` counts the boons that are in their last round, by seat number. `appeared` has the seats that
    the players know of.
    """

    roll: RollText | None
    options: Options
    places: tuple[str, ...]
    expiring: dict[int, int]
    appeared: list[int]
    fighters: list[FighterText]


def page(state: DiceState) -> DicePage:
    to_act = ledger.to_act(state)
    rolling = [ledger.next_of(state, seat) for seat in state.everyone]
    return DicePage(
        roll=_roll(state, state.roll) if state.roll else None,
        options=Options(),
        places=state.rules.places,
        expiring={number: expiring(seat.held, state.round) for number, seat in state.everyone.items()},
        appeared=list(filter(state.has_appeared, state.everyone)),
        fighters=[
            FighterText(
                who,
                ledger.name_of(state, who),
                own.taken,
                own.total,
                own.down,
                who in to_act,
                who in rolling,
                ledger.usual_target(state, who),
            )
            for who, own in ledger.fighters(state).items()
        ],
    )


def _roll(state: DiceState, roll: RollResult) -> RollText:
    neighbours = {kind: ledger.neighbours(state, roll, kind) for kind in OPTIONS}
    fixable = bool(correctable(state)), bool(state.this_rounds_roll)
    return RollText(outcome_text(state, roll), roll_prompt(roll), roll.successes, *fixable, neighbours)


def _pool(state: DiceState, query: Mapping[str, str]) -> object:
    pool = parse_pool(query.get("pool", ""), state.rules.sizes)
    return {"pool": format_pool(pool), "dice": pool}


def _odds(state: DiceState, query: Mapping[str, str]) -> object:
    pool, experience = parse_pool(query.get("pool", ""), state.rules.sizes), flag(query, "experience")
    textures = {
        texture: [
            {"net": net, "exact": str(chance), "chance": float(chance)}
            for net, chance in net_odds(pool, texture, experience).items()
        ]
        for texture in TEXTURES
    }
    return {"pool": format_pool(pool), "textures": textures}


ROUTES = Route("odds", _odds, "viewer"), Route("pool", _pool, "viewer")
