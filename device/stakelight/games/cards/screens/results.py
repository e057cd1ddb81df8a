"""A card on the play screen: one that waits, a joker, or the complication that it brought."""

from stakelight.games.cards import commands
from stakelight.games.cards.draft import acting, overtaken, preview
from stakelight.games.cards.screens import entry, words
from stakelight.games.cards.state import Card, CardResult, CardState
from stakelight.panel import icons, names
from stakelight.panel.canvas import Wording
from stakelight.panel.view import Do, Key, View


def pending(table: CardState) -> View | None:
    """The card that waits, with GO to apply it, or the joker that asks for another."""
    draft = table.draft
    if draft.card:
        return _waiting(table, draft.card)
    if draft.joker:
        why = f"A joker. It replaces {words.card_name(draft.replaced)}" if draft.replaced else "A joker has no effect."
        return View(title="Draw another", sign=icons.JOKER, lines=[why, *failed(table)])
    return None


def failed(table: CardState) -> list[Wording]:
    who = [table.seats[hand.seat].name for hand in acting(table) if hand.counts_as == "fail"]
    return [names.people("Failed: ", who, table)] if who else []


def _waiting(table: CardState, card: Card) -> View:
    draft, result = table.draft, preview(table)
    why = draft.waiting
    title = result.effect.name if result else ""
    if why in ("nobody marked", "no card due"):
        title = "Who failed?" if why == "nobody marked" else "No card due"
    state = {"nobody marked": "nobody marked", "reopened": "reopened"}.get(why or "", "waiting")
    lines = failed(table)
    if draft.replaced and not (lines and why == "ready"):  # whoever has marked a seat since has seen the notice
        lines = [f"It replaces {words.card_name(draft.replaced)}"]
    change = "Hold GO: change suit or " + ("list" if card.source == "pick" else "half")
    earlier = overtaken(table) is not None and card.half == "unsafe" and not draft.marks
    if earlier:
        lines = [f"{icons.MINUS_KEY} it is the last action's"]
    return View(
        title=title,
        sign=words.sign(card),
        subtitle=f"{words.origin(card)}, {state}",
        lines=[*(lines or ["UNDO discards it"]), change],
        go=Key("apply", Do(commands.ApplyDraft()), hold=Do(open=entry.change)),
        minus=Key(tap=Do(commands.ApplyDraft(earlier=True))) if earlier else None,
    )


def complication(table: CardState, result: CardResult) -> View:
    card = result.card
    top = words.origin(card)
    if card.source == "pick":
        top = "picked"
    elif result.overruled:
        top = f"list {result.list}"
    return View(top=top, title=result.effect.name, sign=words.sign(card), lines=_effects(table, result))


def _effects(table: CardState, result: CardResult) -> list[Wording]:
    effect = result.effect
    lines: list[Wording] = []
    if effect.stakes:
        lines.append(f"Stakes {effect.stakes:+}")
    if effect.dealer_stack:
        lines.append(f"Dealer's stack {effect.dealer_stack:+}")
    groups = sorted({(harm.vital, harm.nonvital) for harm in effect.harms}, reverse=True)
    all_hurt = {harm.who for harm in effect.harms} == set(table.team)
    for levels in groups:
        hurt = [harm.who for harm in effect.harms if (harm.vital, harm.nonvital) == levels]
        lead = ", ".join(f"+{count} {kind}" for count, kind in zip(levels, ("vital", "nonvital"), strict=True) if count)
        lines.append(names.people(f"{lead}: ", hurt, table, "everyone else" * (all_hurt and levels == groups[-1])))
    if effect.lost_opportunity:
        lines.append(names.people("No second try: ", result.failed, table) if result.failed else "No second try")
    if effect.nothing:
        lines.append(f"No effect: {effect.nothing}")
    if effect.note:
        lines.append(effect.note)
    if result.overruled:
        lines.append("Entered positions win")
    if result.replaced:
        lines.append(f"It replaced {words.card_name(result.replaced)}")
    return lines
