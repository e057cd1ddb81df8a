"""Everything that a table may change, in one value. The defaults are our readings of the rulebooks."""

from msgspec import Struct

from stakelight.core.checks import Checker
from stakelight.games.cards import checks as card_checks
from stakelight.games.cards import wording as card_wording
from stakelight.games.cards.rules import CardRules
from stakelight.games.dice import checks as dice_checks
from stakelight.games.dice import wording as dice_wording
from stakelight.games.dice.rules import DiceRules


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    cards: CardRules = CardRules()
    dice: DiceRules = DiceRules()


def checked_house_rules(checker: Checker, rules: HouseRules) -> HouseRules:
    name = checker.text("name", rules.name, optional=True)
    return HouseRules(
        name, card_checks.checked_rules(checker, rules.cards), dice_checks.checked_rules(checker, rules.dice)
    )


def rules_lines(rules: HouseRules) -> list[str]:
    """How house rules differ from the defaults, one point a line. No lines means that they don't."""
    cards, dice = rules.cards, rules.dice
    return [*card_wording.rules_lines(cards), *dice_wording.rules_lines(dice), *card_wording.entry_lines(cards)]


def proposal_lines(now: HouseRules, proposed: HouseRules) -> list[str]:
    """What accepting would bring, what it would take away, and what would stay."""
    old, new = rules_lines(now), rules_lines(proposed)
    return [
        *(line for line in new if line not in old),
        *(f"Removes: {line}" for line in old if line not in new),
        *(f"Keeps: {line}" for line in new if line in old),
    ]
