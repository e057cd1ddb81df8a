"""What the pages are told about the dice game, beside its state, and what they can ask."""

from collections.abc import Mapping

from msgspec import Struct

from stakelight.base.words import format_pool
from stakelight.core.routes import Route, flag
from stakelight.games.dice.correction import correctable
from stakelight.games.dice.odds import net_odds
from stakelight.games.dice.rules import TEXTURES, parse_pool
from stakelight.games.dice.spending import NEEDS_LOCATION, NEEDS_NO_ROLL, OPTIONS, Option, expiring
from stakelight.games.dice.state import DiceState
from stakelight.games.dice.wording import hit_text, roll_prompt


class RollText(Struct):
    hit: str
    prompt: str
    successes: int | None
    correctable: bool


class Options(Struct):
    """What each kind can buy, what a held boon can buy with no roll, and what needs a location."""

    boon: tuple[Option, ...] = OPTIONS["boon"]
    complication: tuple[Option, ...] = OPTIONS["complication"]
    no_roll: tuple[Option, ...] = NEEDS_NO_ROLL
    located: tuple[Option, ...] = NEEDS_LOCATION


class DicePage(Struct):
    """`expiring` counts the boons that are in their last round, by seat number."""

    roll: RollText | None
    options: Options
    places: tuple[str, ...]
    expiring: dict[int, int]


def page(state: DiceState) -> DicePage:
    roll = state.roll
    return DicePage(
        roll=RollText(hit_text(roll.hit), roll_prompt(roll), roll.successes, bool(correctable(state)))
        if roll
        else None,
        options=Options(),
        places=state.rules.places,
        expiring={number: expiring(seat.held, state.round) for number, seat in state.everyone.items()},
    )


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
