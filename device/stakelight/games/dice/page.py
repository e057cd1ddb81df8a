"""What the pages are told about the dice game, beside the table's own state."""

from msgspec import Struct

from stakelight.core.state import TableState
from stakelight.games.dice.correction import correctable
from stakelight.games.dice.spending import NEEDS_LOCATION, NEEDS_NO_ROLL, OPTIONS, Option, expiring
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


def page(state: TableState) -> DicePage:
    roll = state.roll
    return DicePage(
        roll=RollText(hit_text(roll.hit), roll_prompt(roll), roll.successes, bool(correctable(state)))
        if roll
        else None,
        options=Options(),
        places=state.rules.dice.places,
        expiring={number: expiring(seat.held, state.round) for number, seat in state.everyone.items()},
    )
