"""Faces go into a formula, and a total comes out. Until it does, the roll says which dice it still wants."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from msgspec import Struct

from stakelight.base.words import RuleError, counted
from stakelight.games.open.rolls.formula import MAX_FACES, OPERATIONS, Arithmetic, Formula, Group, LikeDice, Term


class ScoredDie(Struct, frozen=True, omit_defaults=True):
    """A face, and what became of it. A `dropped` one does not count. `hit` is 1 for a success and -1 for a failure."""

    sides: int
    face: int
    fate: bool = False
    dropped: bool = False
    rerolled: bool = False
    exploded: bool = False
    hit: int = 0


class Score(Struct, frozen=True):
    """`dice` are in the order in which they came. `success` is None without a number to beat."""

    dice: tuple[ScoredDie, ...]
    total: int
    success: bool | None = None


@dataclass(frozen=True)
class _Place:
    """Where a face will go: to which of the formula's `LikeDice`, and in it to which die."""

    term: int
    die: int
    again: bool = False


class Rolling:
    """A roll under way. It wants the dice in the order written, and then each extra one in the order of its cause."""

    def __init__(self, formula: Formula, faces: Iterable[tuple[int, int]] = ()) -> None:
        """`faces` are the sides and the face of each die that it has been given so far."""
        self._formula, self._terms = formula, formula.dice
        self._places = deque(_Place(term, die) for term, dice in enumerate(self._terms) for die in range(dice.count))
        self._faces: list[tuple[_Place, int, bool, bool]] = []
        for sides, face in faces:
            self.take(sides, face)

    @property
    def wanted(self) -> list[int]:
        """The sides of each die that must be thrown next. It is empty once the roll is whole."""
        return [self._terms[place.term].sides for place in self._places]

    def take(self, sides: int, face: int) -> None:
        """Give a face to the first die with these sides that is wanted."""
        place = next((place for place in self._places if self._terms[place.term].sides == sides), None)
        if place is None:
            raise RuleError(f"The roll wants no d{sides} now.")
        if face == 0 and sides in (10, 100):  # as such dice are printed
            face = sides
        if not 1 <= face <= sides:
            number = len(self._faces) + 1
            raise RuleError(f"Die {number} is a d{sides} and can't show {face}. Give a face from 1 to {sides}.")
        if len(self._faces) == MAX_FACES:
            raise RuleError(f"The roll has come to more than {MAX_FACES} dice. Let fewer faces explode or be rerolled.")
        self._places.remove(place)
        dice = self._terms[place.term]
        value = dice.value(face)
        rerolled = bool(dice.reroll and dice.reroll(value) and not (place.again and dice.rerolls_once))
        exploded = bool(dice.explode and dice.explode(value) and not rerolled)
        self._faces.append((place, face, rerolled, exploded))
        if rerolled or exploded:
            same = rerolled or dice.compounds
            self._places.append(_Place(place.term, place.die if same else -len(self._faces), again=rerolled))

    def finish(self, source: Random) -> None:
        """Roll whatever is still wanted."""
        while self._places:
            sides = self._terms[self._places[0].term].sides
            self.take(sides, source.randint(1, sides))

    def outcome(self) -> Score:
        """How it stands. That is final once nothing is wanted, and until then no die is marked as dropped."""
        values: list[dict[int, int]] = [{} for _ in self._terms]
        for place, face, rerolled, _ in self._faces:
            if not rerolled:
                own = values[place.term]
                own[place.die] = own.get(place.die, 0) + self._terms[place.term].value(face)
        total, kept = self._total(self._formula.term, iter(enumerate(values)))
        last = {(place.term, place.die): index for index, (place, *_) in enumerate(self._faces)}
        dice = []
        for index, (place, face, rerolled, exploded) in enumerate(self._faces):
            term, key = self._terms[place.term], (place.term, place.die)
            counts = key in kept and not rerolled
            hit = term.score(values[place.term][place.die]) if term.success and counts and last[key] == index else 0
            dropped = rerolled or not (counts or self._places)
            dice.append(ScoredDie(term.sides, face, term.fate, dropped, rerolled, exploded, hit))
        target = self._formula.target
        return Score(tuple(dice), total, target(total) if target else None)

    def _total(self, term: Term, values: Iterator[tuple[int, dict[int, int]]]) -> tuple[int, set[tuple[int, int]]]:
        """A term's total, and the dice that count toward it."""
        match term:
            case LikeDice():
                number, own = next(values)
                dice = list(own)
                kept = [dice[index] for index in term.keep.kept(list(own.values()))] if term.keep else dice
                return sum(term.score(own[die]) for die in kept), {(number, die) for die in kept}
            case Arithmetic(sign, left, right):
                (first, some), (second, more) = self._total(left, values), self._total(right, values)
                return OPERATIONS[sign](first, second), some | more
            case Group(members, keep):
                parts = [self._total(member, values) for member in members]
                parts = [parts[index] for index in keep.kept([total for total, _ in parts])]
                return sum(total for total, _ in parts), {die for _, dice in parts for die in dice}
        return term, set()


def with_faces(formula: Formula, faces: Sequence[int]) -> Rolling:
    """The whole roll, from just the faces that it calls for, in its order."""
    rolling = Rolling(formula)
    for used, face in enumerate(faces):
        if not rolling.wanted:
            raise RuleError(f"The roll needs {counted(used, 'face')} and got {len(faces)}. Leave out the rest.")
        rolling.take(rolling.wanted[0], face)
    if wanted := rolling.wanted:
        raise RuleError(
            f"The roll got {counted(len(faces), 'face')} and needs {len(wanted)} more, next for a d{wanted[0]}. "
            "Give them in the order written, with those for exploding and rerolled dice last."
        )
    return rolling


def face_text(die: ScoredDie) -> str:
    return "-0+"[(die.face - 1) // 2] if die.fate else str(die.face)


def faces_text(dice: Sequence[ScoredDie]) -> str:
    """`(7), 18` or `6!, 2`: a face that does not count is in brackets, and one that exploded has a mark."""
    faces = (face_text(die) + "!" * die.exploded for die in dice)
    return ", ".join(f"({face})" if die.dropped else face for die, face in zip(dice, faces, strict=True))


def total_text(total: int, counts: bool) -> str:
    return f"{total} success{'es' * (total != 1)}" if counts else str(total)


def kinds_text(sides: Iterable[int]) -> str:
    """`d8+2d6`."""
    return "+".join(f"{count if count > 1 else ''}d{kind}" for kind, count in Counter(sides).items())
