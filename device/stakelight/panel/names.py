"""People's and pools' names in the little room there is, shortened so that no two can be confused."""

import re
from collections.abc import Sequence
from functools import lru_cache

from stakelight.core.state import AnyState
from stakelight.panel.canvas import KEY_ROOM, fit
from stakelight.panel.font import legible

_TITLES = {"a", "the", "sir", "dr", "mr", "mrs", "ms"}
_NUMBERED = re.compile(r"Seat (\d+)")
_SHORT_ENOUGH = re.compile(r"\w{1,4} \d+")


@lru_cache(maxsize=64)
def _short(name: str, among: tuple[str, ...]) -> str:
    """A name's first word that is no title and that none of the others has, or else all of it."""
    taken = _TITLES | {word.casefold().rstrip(".,") for other in among if other != name for word in other.split()}
    words = sorted(name.split(), key=lambda word: word.endswith("."))  # an abbreviation is mostly a title
    own = (word.rstrip(",") for word in words if word.casefold().rstrip(".,") not in taken)
    return name if _SHORT_ENOUGH.fullmatch(name) else next(filter(None, own), name)


@lru_cache(maxsize=64)
def label(name: str, among: tuple[str, ...]) -> tuple[str, ...]:
    """A name for a key. If cutting off its end would make it look like another, it loses its middle instead."""
    word = _short(name, among)
    others = [fit((other, _short(other, among)), KEY_ROOM)[1] for other in among if other != name]
    if fit((name, word), KEY_ROOM)[1] in others:
        return name, *(f"{word[:kept]}…{word[-kept:]}" for kept in (3, 2, 1))
    return name, word


def _shown(name: str, table: AnyState) -> str:
    """Someone's name, or their seat if the typeface can't write it."""
    if legible(name):
        return name
    number = next((number for number, seat in table.everyone.items() if seat.name == name), None)
    return name if number is None else table.plain_name(number)


def _everyone(table: AnyState) -> tuple[str, ...]:
    return tuple(_shown(seat.name, table) for seat in table.everyone.values())


def ways(name: str, table: AnyState) -> tuple[str, str]:
    """Someone's name in full, and in one word."""
    return _shown(name, table), _short(_shown(name, table), _everyone(table))


def of_seat(table: AnyState, number: int) -> tuple[str, str]:
    return ways(table.seat(number).name, table)


def on_key(table: AnyState, number: int) -> tuple[str, ...]:
    return label(_shown(table.seat(number).name, table), _everyone(table))


def shortened(text: str, table: AnyState) -> str:
    """A sentence with each name in it cut to one word."""
    known = sorted((seat.name for seat in table.everyone.values()), key=len, reverse=True)
    return re.sub(rf"(?<!\w)(?:{'|'.join(map(re.escape, known))})(?!\w)", lambda name: ways(name[0], table)[1], text)


def people(lead: str, names: Sequence[str], table: AnyState, group: str = "") -> tuple[str, ...]:
    """Some of the players after a lead-in, down to their seat numbers. `group` is a word for them all."""
    full, words = zip(*(ways(name, table) for name in names), strict=True)
    texts = [", ".join(full), ", ".join(words)]
    if len(names) > 1:
        texts.append("everyone" if set(names) == set(table.team) else group)
    starts = [word[:4].strip() for word in words]
    all_words = [of_seat(table, number)[1] for number in range(len(table.seats))]
    if all(sum(word.startswith(start) for word in all_words) == 1 for start in starts):
        texts.append(", ".join(starts))
    numbers = _numbers(table)
    if all(name in numbers for name in names):
        texts.append(f"{'seats' if len(names) > 1 else 'seat'} {' '.join(numbers[name] for name in names)}")
    return tuple(f"{lead}{text}" for text in texts if text)


def _numbers(table: AnyState) -> dict[str, str]:
    """Whom a number can stand for. `Seat 3` keeps its number when a seat before it leaves, and nobody else gets it."""
    named = {seat.name: found[1] for seat in table.seats if (found := _NUMBERED.fullmatch(seat.name))}
    placed = {seat.name: str(place) for place, seat in enumerate(table.seats, 1) if str(place) not in named.values()}
    return placed | named


def place_label(place: str) -> str:
    """A limb or a hit location for a key: `left arm` becomes `L arm`."""
    first, _, rest = place.partition(" ")
    return f"{first[0].upper()} {rest}" if rest else place
