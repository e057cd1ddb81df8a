"""The card game's part of a party: the limits on a sheet, and its keys in a party file."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from stakelight.base.words import listed
from stakelight.core.checks import MAX_COUNT, Checker, same_name
from stakelight.core.game import Party
from stakelight.games.cards.sheet import MOST_ITEMS, MOST_RANKS, RATINGS, Item, Sheet
from stakelight.games.cards.state import CardState


class _WrittenSheet(Struct):
    name: str = ""
    ratings: dict[str, int] = {}
    items: tuple[str | Item, ...] = ()
    experience: int = 0


class CardParty(Party[CardState]):
    written = _WrittenSheet

    def checked(
        self, state: CardState, checker: Checker, prefix: str, character: Sheet, old: Sheet | None = None
    ) -> Sheet:
        ratings: dict[str, int] = {}
        for _, (typed, ranks) in checker.some(f"{prefix}ratings", list(character.ratings.items()), 0, len(RATINGS)):
            rating = checker.text(f"{prefix}ratings", typed).casefold()
            if rating not in RATINGS or rating in ratings:
                checker.note(f"{prefix}ratings", f"has {rating[:40]!r}. Give {listed(RATINGS, 'or')}, each once.")
            ratings[rating] = checker.number(f"{prefix}ratings.{rating[:40]}", ranks, 0, MOST_RANKS)
        given = checker.some(f"{prefix}items", character.items, 0, MOST_ITEMS)
        items = tuple(Item(checker.text(f"{key}.name", item.name), item.spent) for key, item in given)
        experience = checker.number(f"{prefix}experience", character.experience, 0, MAX_COUNT)
        return Sheet(character.name, ratings, items, experience)

    def changes(self, old: Sheet, new: Sheet) -> Iterator[str]:
        """A player edits their own sheet, so the GM is told just what it gained or lost."""
        for rating in RATINGS:
            if (was := old.ratings.get(rating, 0)) != (now := new.ratings.get(rating, 0)):
                yield f"{rating.title()} from {was} to {now}"
        if old.experience != new.experience:
            yield f"experience from {old.experience} to {new.experience}"
        gone, come = Counter(old.items) - Counter(new.items), Counter(new.items) - Counter(old.items)
        for item in come:
            marked = gone.pop(Item(item.name, not item.spent), 0)
            yield f"{item.name} ({('now spent' if item.spent else 'no longer spent') if marked else 'added'})"
        yield from (f"{item.name} (removed)" for item in gone)

    def read(self, state: CardState, checker: Checker, prefix: str, written: _WrittenSheet) -> Sheet:
        """An item that is only named stays spent if it is."""
        old = next((seat.character for seat in state.seats if same_name(seat.name, written.name)), Sheet(""))
        items = (Item(own, Item(own, True) in old.items) if isinstance(own, str) else own for own in written.items)
        return Sheet(written.name, written.ratings, tuple(items), written.experience)
