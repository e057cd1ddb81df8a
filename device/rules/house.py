"""Everything that a table may change, in one value. The defaults are our readings of the rulebooks."""

from msgspec import Struct

from device.rules.cards import CardRules
from device.rules.dice import DiceRules


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    cards: CardRules = CardRules()
    dice: DiceRules = DiceRules()
