"""Results and rules in plain words, for the history, the pages and the command line."""

from device.rules.cards import Complication, Effect
from device.rules.dice import Die, Tally, format_pool
from device.rules.house import HouseRules
from device.rules.spending import Hit, Spending, title
from device.rules.words import counted, listed
from device.table.state import Card, CardResult, RollResult

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def card_name(card: Card) -> str:
    """`7 of spades`, or `spades` when only the suit is known."""
    if card.suit is None:
        return card.extra or "joker"
    return f"{_RANKS.get(card.rank, card.rank)} of {card.suit}" if card.rank else card.suit


def _levels(vital: int, nonvital: int) -> str:
    return listed([counted(n, f"{kind} level") for n, kind in ((vital, "vital"), (nonvital, "nonvital")) if n])


def effect_lines(effect: Effect) -> list[str]:
    """What a complication did, one part a line. Those hurt alike share a line."""
    lines = [f"No effect: {effect.nothing}"] if effect.nothing else []
    if effect.lost_opportunity:
        lines.append("This attempt can't be repeated")
    if effect.stakes:
        lines.append(f"{counted(effect.stakes, 'chip')} onto the stakes")
    if effect.dealer_stack:
        lines.append(f"{counted(effect.dealer_stack, 'chip')} onto the dealer's stack")
    alike: dict[tuple[int, int], list[str]] = {}
    for harm in effect.harms:
        alike.setdefault((harm.vital, harm.nonvital), []).append(harm.who)
    for levels in sorted(alike, reverse=True):
        lines.append(f"{listed(alike[levels])} {'takes' if len(alike[levels]) == 1 else 'take'} {_levels(*levels)}")
    return [*lines, effect.note] if effect.note else lines


def sentences(*parts: str) -> str:
    """Join parts as sentences, leaving out the empty ones."""
    return " ".join(part if part[-1] in ".!?" else part + "." for part in parts if part)


def result_text(result: CardResult) -> str:
    card = result.card
    origin = "the dealer's pick" if card.source == "pick" else f"{card_name(card)}, list {result.list}"
    failed = f"{listed(result.failed)} failed" if result.failed else ""
    return sentences(f"{result.effect.name} ({origin})", failed, *effect_lines(result.effect))


def triggers_text(boons: int, complications: int) -> str:
    """`2 boons and 1 complication`, or nothing when there are none."""
    return listed([counted(n, kind) for n, kind in ((boons, "boon"), (complications, "complication")) if n])


def tally_text(tally: Tally) -> str:
    left = triggers_text(tally.boons, tally.complications) or "No boons or complications"
    return f"{left} after {counted(tally.cancelled, 'pair')} cancelled" if tally.cancelled else left


def verdict_text(dice: tuple[Die, ...]) -> str:
    """How many dice met the table's threshold, or nothing when it has none."""
    if dice[0].success is None:
        return ""
    return f"{sum(bool(die.success) for die in dice)} of {len(dice)} succeeded"


def roll_text(roll: RollResult) -> str:
    dice = format_pool(roll.pool.dice)
    pool = dice if dice.startswith(roll.pool.name) else f"{roll.pool.name}, {dice}"
    how = ", ".join([roll.texture] + ["with experience"] * roll.experience + ["keyed in"] * roll.keyed)
    faces = ", ".join(str(die.face) for die in roll.dice)
    return sentences(f"{roll.who} rolled {pool} ({how}): {faces}", verdict_text(roll.dice), tally_text(roll.tally))


def hit_text(hit: Hit) -> str:
    """`Magnitude 2 to the head, 1 carried to a neighbour`."""
    parts = [f"Magnitude {hit.magnitude}" + (f" to the {hit.location}" if hit.location else "")]
    if hit.carried:
        parts.append(f"{hit.carried} carried to a neighbour")
    if hit.deflected:
        parts.append(f"{hit.deflected} deflected to an ally")
    return ", ".join(parts)


def spending_text(who: str, spending: Spending) -> str:
    option = title(spending.option) + (f" ({spending.location})" if spending.location else "")
    return f"{who}'s {'held ' * spending.held}{spending.kind}: {option}"


def entry_text(entry: Complication) -> str:
    """What an entry does, whoever it happens to."""
    parts = [
        "a lost opportunity" * entry.lost_opportunity,
        f"stakes +{entry.stakes}" * bool(entry.stakes),
        f"stakes +{entry.stakes_per_failure} for each who failed" * bool(entry.stakes_per_failure),
        f"dealer's stack +{entry.dealer_stack}" * bool(entry.dealer_stack),
    ]
    if team := _levels(entry.team_vital, entry.team_nonvital):
        parts.append(f"{team} to the team")
    if failed := _levels(entry.failed_vital, entry.failed_nonvital):
        parts.append(f"{failed}{' more' * bool(team)} to each who failed")
    return "; ".join(part for part in (*parts, entry.note) if part)


def rules_lines(rules: HouseRules) -> list[str]:
    """How house rules differ from the defaults, one point a line. No lines means that they don't."""
    cards, dice, usual = rules.cards, rules.dice, HouseRules()
    points = [
        (cards.list_2 != usual.cards.list_2, "List 2 for an unsafe success too"),
        (cards.vital_limbs != usual.cards.vital_limbs, f"Vital limbs: {', '.join(cards.vital_limbs)}"),
        (cards.nonvital_limbs != usual.cards.nonvital_limbs, f"Nonvital limbs: {', '.join(cards.nonvital_limbs)}"),
        (dice.locations != usual.dice.locations, f"Hit locations 1-8: {', '.join(dice.locations)}"),
        (dice.sizes != usual.dice.sizes, f"Dice: {', '.join(f'd{sides}' for sides in dice.sizes)}"),
        (dice.success_at_least is not None, f"A die succeeds on {dice.success_at_least} or more"),
        (dice.success_at_most is not None, f"A die succeeds on {dice.success_at_most} or less"),
        (dice.deflection_reduces_hit, "Deflected points come off the hit"),
        (dice.first_initiative != usual.dice.first_initiative, "The foes start with initiative"),
    ]
    lines = [line for differs, line in points if differs]
    for entry in cards.complications:
        place = f"list {entry.list} {entry.suit}" if entry.suit else "dealer's pick"
        lines.append(f"{entry.name} ({place}): {entry_text(entry)}")
    return lines
