"""A character sheet: action ratings, the saves that follow from them, items and experience. Every part is optional."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct, field
from msgspec.structs import replace

from stakelight.base.words import listed
from stakelight.core.checks import item_at
from stakelight.core.errors import Refused
from stakelight.core.state import Character

SaveName: TypeAlias = Literal["acuity", "grit", "influence"]
Rating: TypeAlias = Literal[
    "create", "investigate", "treat", "fight", "move", "operate", "command", "deceive", "negotiate"
]

RATINGS: tuple[Rating, ...] = get_args(Rating)
SAVES: dict[SaveName, tuple[Rating, ...]] = {"acuity": RATINGS[:3], "grit": RATINGS[3:6], "influence": RATINGS[6:]}
BEST_SAVE = 3
"""The highest rating in a save, and so the most effort that one can take."""
MOST_RANKS = 3
STARTING_RANKS = 6
MOST_ITEMS = 24


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    spent: bool = False


class Saves(Struct, frozen=True, forbid_unknown_fields=True):
    acuity: int = 0
    grit: int = 0
    influence: int = 0


class Sheet(Character, frozen=True, omit_defaults=True):
    """`saves` are filled in for the API alone, and ignored when they are sent back."""

    ratings: dict[str, int] = field(default_factory=dict)
    items: tuple[Item, ...] = ()
    experience: int = 0
    saves: Saves = Saves()


def save_for(rating: Rating) -> SaveName:
    return next(save for save, ratings in SAVES.items() if rating in ratings)


def rating_in(sheet: Sheet, save: SaveName) -> int:
    """How many of the save's three actions have a rank."""
    return sum(bool(sheet.ratings.get(rating)) for rating in SAVES[save])


def with_saves(sheet: Sheet) -> Sheet:
    return replace(sheet, saves=Saves(*(rating_in(sheet, save) for save in SAVES)))


def save_limit(sheet: Sheet, save: SaveName | None) -> int:
    """The most effort that a character can pay. Until a save is named, that is their best."""
    if not any(sheet.ratings.values()):
        return BEST_SAVE
    return max(rating_in(sheet, own) for own in SAVES if save in (None, own))


def item_name(sheet: Sheet, index: int | None, spent: bool) -> str:
    """An item that is `spent`, or that is not. It is nameless if the sheet lists none. Raises Refused."""
    if index is not None:
        item = item_at(sheet.items, index, "item")
        if item.spent != spent:
            raise Refused(f"{item.name} is {'not spent' if spent else 'spent. A rest brings it back'}.")
        return item.name
    names = list(dict.fromkeys(item.name for item in sheet.items if item.spent == spent))
    if sheet.items and not names:
        raise Refused(f"{sheet.name} has no {'spent' if spent else 'unspent'} item.")
    if len(names) > 1:
        raise Refused(f"Which item? Choose {listed(names, 'or')}.")
    return "".join(names)


def with_item(sheet: Sheet, name: str, spent: bool) -> Sheet:
    """The sheet with an item of this name spent, or restored, if it has one."""
    if (was := Item(name, not spent)) not in sheet.items:
        return sheet
    index = sheet.items.index(was)
    return replace(sheet, items=(*sheet.items[:index], Item(name, spent), *sheet.items[index + 1 :]))
