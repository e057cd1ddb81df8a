"""The card game in plain words, for the history, the pages and the command line."""

from collections.abc import Sequence

from stakelight.base.words import counted, listed, sentences
from stakelight.games.cards.rules import CardRules, Complication, Effect
from stakelight.games.cards.state import Card, CardResult, Downtime, Hand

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


def result_text(result: CardResult) -> str:
    card = result.card
    origin = "the dealer's pick" if card.source == "pick" else f"{card_name(card)}, list {result.list}"
    failed = f"{listed(result.failed)} failed" if result.failed else ""
    return sentences(f"{result.effect.name} ({origin})", failed, *effect_lines(result.effect))


def hand_text(hand: Hand, name: str) -> str:
    """`Ana succeeds and wins 2`."""
    verb = {"fail": "fails", "push": "pushes", "success": "succeeds", "critical": "succeeds critically"}[hand.outcome]
    if hand.outcome == "fail" and hand.bet:
        return f"{name} {verb} and loses {hand.bet}"
    return f"{name} {verb} and wins {hand.payout}" if hand.payout else f"{name} {verb}"


def downtime_story(downtime: Downtime, names: Sequence[str], tally: int) -> str:
    """`Downtime: Ana and Bo rested, Cy failed to heal. Stack +1.`"""
    alike: dict[str, list[str]] = {}
    for activity in downtime.done:
        did = {"rest": "rested", "heal": "healed", "scrounge": "scrounged"}[activity.kind]
        did = {"fail": f"failed to {activity.kind}", "push": f"tried to {activity.kind}"}.get(
            activity.outcome or "", did
        )
        alike.setdefault(did, []).append(names[activity.seat])
    told = ", ".join(f"{listed(who)} {did}" for did, who in alike.items())
    return sentences(f"Downtime: {told}", f"Stack {tally:+}" if tally else "")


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


def rules_lines(rules: CardRules) -> list[str]:
    """How house rules differ from the defaults, one point a line."""
    usual = CardRules()
    points = [
        (rules.list_2 != usual.list_2, "List 2 for an unsafe success too"),
        (rules.vital_limbs != usual.vital_limbs, f"Vital limbs: {', '.join(rules.vital_limbs)}"),
        (rules.nonvital_limbs != usual.nonvital_limbs, f"Nonvital limbs: {', '.join(rules.nonvital_limbs)}"),
        (rules.team != usual.team, "The team is only those who act"),
        (not rules.shuffle_every_action, "The deck is not shuffled for each action"),
        (rules.dealer_stands_on != usual.dealer_stands_on, f"The dealer stands on {rules.dealer_stands_on}"),
        (rules.dealer_hits_soft, f"The dealer hits a soft {rules.dealer_stands_on}"),
        (rules.both_bust != usual.both_bust, "A bust is a push if the dealer busts too"),
        (rules.two_card_21 != usual.two_card_21, "A two-card 21 is a plain success"),
        (not rules.two_card_21_beats_21, "A two-card 21 ties with any other 21"),
        (rules.tie != usual.tie, f"A tie is a {rules.tie}"),
        (rules.success_pays != usual.success_pays, f"A success pays {rules.success_pays:g} times the bet"),
        (rules.critical_pays != usual.critical_pays, f"A critical pays {rules.critical_pays:g} times the bet"),
        (rules.rounding != usual.rounding, "Payouts are rounded down"),
        (rules.scene_stakes is not None, f"A scene's stakes start at {rules.scene_stakes}"),
        (
            rules.scene_chips != usual.scene_chips,
            f"A won scene takes {counted(rules.scene_chips, 'chip')} off the stack",
        ),
    ]
    return [line for differs, line in points if differs]


def entry_lines(rules: CardRules) -> list[str]:
    """The house's own entries, a line each."""
    lines = []
    for entry in rules.complications:
        place = f"list {entry.list} {entry.suit}" if entry.suit else "dealer's pick"
        lines.append(f"{entry.name} ({place}): {entry_text(entry)}")
    return lines
