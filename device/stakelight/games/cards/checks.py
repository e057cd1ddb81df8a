"""The limits on the card game's house rules."""

from msgspec.structs import replace

from stakelight.core.checks import Checker, same_name
from stakelight.core.limits import MAX_NOTE
from stakelight.games.cards.rules import CardRules, Complication

MAX_LIMBS = 12
MAX_ENTRIES = 24
MAX_EFFECT = 9
MAX_STACK = 99
MAX_TITLE = 80

_AMOUNTS = ("stakes", "stakes_per_failure", "dealer_stack")
_LEVELS = ("failed_vital", "failed_nonvital", "team_vital", "team_nonvital")


def checked_rules(checker: Checker, rules: CardRules) -> CardRules:
    vital = checker.texts("cards.vital_limbs", rules.vital_limbs, 1, MAX_LIMBS)
    nonvital = checker.texts("cards.nonvital_limbs", rules.nonvital_limbs, 1, MAX_LIMBS)
    # A list that is left at its default gives way to one that names the same limb.
    if vital == CardRules().vital_limbs:
        vital = _without(vital, nonvital) or vital
    elif nonvital == CardRules().nonvital_limbs:
        nonvital = _without(nonvital, vital) or nonvital
    checker.distinct("cards.vital_limbs and nonvital_limbs", vital + nonvital)
    given = checker.some("cards.complications", rules.complications, 0, MAX_ENTRIES)
    entries = tuple(_entry(checker, key, entry) for key, entry in given)
    checker.distinct("cards.complications.name", [entry.name for entry in entries])
    checker.distinct("cards.complications.suit", [f"list {e.list} {e.suit}" for e in entries if e.suit and e.list])
    checker.number("cards.dealer_stands_on", rules.dealer_stands_on, 12, 21)
    checker.number("cards.scene_chips", rules.scene_chips, 0, MAX_EFFECT)
    if rules.scene_stakes is not None:
        checker.number("cards.scene_stakes", rules.scene_stakes, 1, MAX_STACK)
    for key, rate in (("success_pays", rules.success_pays), ("critical_pays", rules.critical_pays)):
        if not 0 <= rate <= MAX_EFFECT:
            checker.note(f"cards.{key}", f"out of range. Use 0 to {MAX_EFFECT} times the bet.")
    return replace(rules, vital_limbs=vital, nonvital_limbs=nonvital, complications=entries)


def _without(limbs: tuple[str, ...], taken: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(limb for limb in limbs if not any(same_name(limb, other) for other in taken))


def _entry(checker: Checker, key: str, entry: Complication) -> Complication:
    if (entry.list is None) != (entry.suit is None):
        missing = "list" if entry.list is None else "suit"
        checker.note(f"{key}.{missing}", "missing. Give both list and suit, or neither for an entry to pick by hand.")
    amounts = [checker.number(f"{key}.{own}", getattr(entry, own), 0, MAX_EFFECT) for own in _AMOUNTS + _LEVELS]
    note = checker.text(f"{key}.note", entry.note, MAX_NOTE, optional=True)
    misread = any(mistake.startswith(f"{key}.") for mistake in checker.mistakes)
    if not (any(amounts) or entry.lost_opportunity or note or misread):
        checker.note(key, "does nothing. Give it chips, injuries or a note.")
    return replace(entry, name=checker.text(f"{key}.name", entry.name), note=note)
