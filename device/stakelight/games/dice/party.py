"""The dice game's part of a party: textures, pools, values and foes."""

from msgspec import Struct
from msgspec.structs import replace

from stakelight.base.words import RuleError
from stakelight.core.checks import Checker, same_name
from stakelight.core.game import Party
from stakelight.games.dice import foes
from stakelight.games.dice.checks import ANY_SIZE, checked_character, checked_foes
from stakelight.games.dice.rules import Texture, Value, parse_pool
from stakelight.games.dice.state import DiceCharacter, DiceState, Pool


class _Pool(Struct):
    dice: str
    name: str = ""
    magnitude: int = 1
    polarity: str | None = None


class _Written(Struct):
    name: str = ""
    texture: Texture | None = None
    pools: tuple[_Pool, ...] | None = None
    values: tuple[Value, ...] | None = None


class _WrittenFoes(Struct):
    """`[foes]` gives the first kind, and a run of `[[foes]]` all of them."""

    foes: _Written | tuple[_Written, ...] | None = None


class Foes(Struct):
    """`foes` is the first kind, and `more_foes` all the others. Either stays as it is unless given."""

    foes: DiceCharacter | None = None
    more_foes: tuple[DiceCharacter, ...] | None = None


class DiceParty(Party[DiceState]):
    written, extras, written_extras = _Written, Foes, _WrittenFoes

    def checked(
        self,
        state: DiceState,
        checker: Checker,
        prefix: str,
        character: DiceCharacter,
        old: DiceCharacter | None = None,
    ) -> DiceCharacter:
        """A pool stays editable around a die that house rules have dropped since it was saved."""
        had = (sides for pool in (old.pools if old else ()) for sides in pool.dice if sides in ANY_SIZE)
        return checked_character(checker, prefix, character, sorted({*state.rules.sizes, *had}))

    def read(self, state: DiceState, checker: Checker, prefix: str, written: _Written) -> DiceCharacter:
        """A kind of foe keeps what the file leaves out, as the core sees to for a player."""
        old = next((kind.character for kind in state.all_foes if same_name(kind.name, written.name)), DiceCharacter(""))
        pools = list(old.pools if written.pools is None else ())
        for number, pool in enumerate(written.pools or (), 1):
            dice: tuple[int, ...] = ()
            try:
                dice = parse_pool(pool.dice, state.rules.sizes)
            except RuleError as error:
                checker.note(f"{prefix}pools[{number}].dice", str(error))
            pools.append(Pool(pool.name, dice, pool.magnitude, pool.polarity))
        values = old.values if written.values is None else written.values
        return DiceCharacter(written.name, written.texture or old.texture, tuple(pools), values)

    def read_extras(self, state: DiceState, checker: Checker, written: _WrittenFoes) -> Foes:
        if written.foes is None:
            return Foes()
        kinds = list(written.foes) if isinstance(written.foes, tuple) else [written.foes]
        kinds[:1] = [replace(first, name=first.name or "Foes") for first in kinds[:1]]
        prefixes = ["foes."] if len(kinds) == 1 else [f"foes[{number}]." for number in range(1, len(kinds) + 1)]
        read = [self.read(state, checker, prefix, kind) for prefix, kind in zip(prefixes, kinds, strict=True)]
        sound = checked_foes(checker, read, state.rules.sizes)
        return Foes(sound[0] if sound else None, sound[1:] if isinstance(written.foes, tuple) else None)

    def with_extras(self, state: DiceState, checker: Checker, extras: Foes) -> DiceState:
        return foes.from_party(state, checker, extras.foes, extras.more_foes)
