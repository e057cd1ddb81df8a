"""House rules with the parts of both of our first games, for tests and tools."""

from stakelight.core import state
from stakelight.games.cards.rules import CardRules
from stakelight.games.dice.rules import DiceRules


class HouseRules(state.HouseRules, frozen=True):
    cards: CardRules = CardRules()
    dice: DiceRules = DiceRules()
