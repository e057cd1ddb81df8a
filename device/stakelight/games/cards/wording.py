"""The card game in plain words, for the history, the recap, the pages and the command line."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from stakelight.base.words import counted, listed, sentences
from stakelight.core.events import Deed, Event
from stakelight.games.cards.progress import ending, owed, owed_text, stack_name
from stakelight.games.cards.rules import COMPLICATIONS, CardRules, Complication, Effect
from stakelight.games.cards.state import Card, CardResult, CardSeat, CardState, Downtime, Hand, Showdown, Stack

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

_DEEDS = {"fail": ("failure", "failures"), "success": ("success", "successes"), "critical": ("critical", "criticals")}
_LATE_TOPICS = 2**31
"""A late card with no action to be told with is a topic of its own."""

# {who} is whoever failed, and may be one name or several, so no verb agrees with it.
CARD_PROMPTS = {
    "Lost Opportunity": (
        "That way is shut. What tells {who} that a second try would be useless?",
        "The moment has passed. What was within reach of {who} a heartbeat ago, and where is it now?",
        "Something breaks, leaves or locks. What other approach might earn {who} another chance?",
    ),
    "Injury": (
        "An arm or a leg pays for it. What catches {who}, and what is harder to do now?",
        "It will mend, but not tonight. How does the wound show on {who}?",
        "A slip, a blade, a falling weight: what hurts {who}, and who is first to notice?",
    ),
    "Bad Injury": (
        "This one is serious. What strikes {who}, and what does everyone else hear?",
        "Head or body: where does it land on {who}, and what keeps them upright?",
        "For a breath, nobody moves. What has just happened to {who}?",
    ),
    "Setback": (
        "The scene tilts. What does the attempt by {who} set in motion?",
        "There is more to lose now. What has changed, and who sees it first?",
        "Time, cover or goodwill: which has just run shorter for {who}?",
    ),
    "Lost Progress": (
        "Ground that was won is lost again. What comes undone around {who}?",
        "Something the team had counted on gives way. What must be done a second time?",
        "One mistake feeds the next. How far back does it throw {who}?",
    ),
    "Panic Sets In": (
        "The plan dissolves into elbows and shouting. What sets it off, and who gets trampled?",
        "Everyone moves at once. What does each of them hit on the way out?",
        "Fear runs through the team. What did they see, and what does the scramble cost them?",
    ),
    "Disaster": (
        "It all comes down, on everyone. What was the last warning, and who was closest?",
        "Nobody gets clear. What does the place look like when the dust settles?",
        "The worst thing that could happen here does. Where is each of them when it hits?",
    ),
    "Danger Close": (
        "Nothing hurts yet. What sign tells the team that something is closing in?",
        "Somewhere out of sight, someone has noticed. What do they do next?",
        "It passes near enough to feel. What was it, and when will it be back?",
    ),
}
NEAR_MISS = "It could have been far worse. What nearly went wrong, and who saw how close it came?"
HOUSE_PROMPT = "{name}: how does it show itself in this scene, and how does the team answer?"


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


def retold(state: CardState, event: Event) -> Event:
    """The event with the whole story of the last action. In the recap, it takes the place of what was told before."""
    showdown, replay, names = state.cards.showdown, state.cards.replay, [seat.name for seat in state.seats]
    parts = list(replay.sequel if replay else ())
    if showdown:
        deeds = (*_deeds(showdown, names), *_harms(showdown.effect))
        turning = bool(showdown.effect and showdown.effect.dealer_stack)
        parts.insert(0, Event("change", "", story=action_story(showdown, names), deeds=deeds, turning=turning))
    return replace(
        event,
        story=sentences(*(part.story or "" for part in parts)) if state.cards.stack else None,
        topic=showdown.number if showdown else _LATE_TOPICS + (state.result.number if state.result else 0),
        deeds=tuple(deed for part in parts for deed in part.deeds if state.cards.stack),
        turning=any(part.turning for part in parts),
    )


def action_story(showdown: Showdown, names: Sequence[str]) -> str:
    """`Ana wins 2 at Fight and Bo fails, which brings Setback.`"""
    hands = listed([_hand_story(hand, names) for hand in showdown.hands]) or "The team takes a risk"
    effect = showdown.effect
    if effect and showdown.prevented_by is not None:
        return f"{hands}, but {names[showdown.prevented_by]}'s item prevents {effect.name}."
    return f"{hands}, which brings {effect.name}." if effect and not effect.nothing else f"{hands}."


def late_card(result: CardResult) -> Event:
    whose = f"The earlier failure of {listed(result.failed)}" if result.failed else "An earlier action"
    story = f"{whose} brings {'nothing' if result.effect.nothing else result.effect.name}."
    return Event("change", "", story=story, deeds=tuple(_harms(result.effect)))


def _hand_story(hand: Hand, names: Sequence[str]) -> str:
    verb = {"fail": "fails", "push": "ties", "success": "succeeds", "critical": "succeeds critically"}[hand.outcome]
    if hand.payout:
        verb = f"wins {hand.payout}" + " critically" * (hand.outcome == "critical")
    verb += f" at {hand.rating.title()}" if hand.rating else ""
    verb += f" (made safe by {hand.item or 'an item'})" * hand.made_safe
    if hand.saved:
        verb += " but saves" if hand.saver in (None, hand.seat) else f" but is saved by {names[hand.saver or 0]}"
    return f"{names[hand.seat]} {verb}"


def _deeds(showdown: Showdown, names: Sequence[str]) -> Iterator[Deed]:
    for hand in showdown.hands:
        if hand.outcome in _DEEDS:
            yield Deed(names[hand.seat], *_DEEDS[hand.outcome])
        if hand.payout:
            yield Deed(names[hand.seat], "effort won", "effort won", hand.payout)
        if hand.saver is not None:
            yield Deed(names[hand.saver], "save", "saves")
    for seat in (*(hand.seat for hand in showdown.hands if hand.made_safe), showdown.prevented_by):
        if seat is not None:
            yield Deed(names[seat], "item spent", "items spent")


def _harms(effect: Effect | None) -> Iterator[Deed]:
    for harm in effect.harms if effect else ():
        yield Deed(harm.who, "injury level", "injury levels", harm.vital + harm.nonvital)


def standing(state: CardState, playing: bool) -> Iterator[str]:
    cards = state.cards
    if playing or state.stakes or state.dealer_stack:
        yield f"Stakes: {state.stakes}"
        yield _stack(stack_name(state, False), cards.stack, state.dealer_stack)
    if cards.second:
        yield _stack(stack_name(state, True), cards.second, cards.second_chips)
    if cards.stack:
        yield "Effort: " + ", ".join(f"{seat.name} has {seat.effort}" for seat in state.seats if not seat.dead)
    if earned := [f"{seat.name} has {seat.character.experience}" for seat in state.seats if seat.character.experience]:
        yield "Experience: " + ", ".join(earned)
    for seat in state.seats:
        if seat.dead:
            yield f"{seat.name} is dead"
        elif seat.injuries:
            yield f"Injuries of {seat.name}: {_injuries(seat)}"
    for lost in state.lost:
        yield f"Lost to {listed(lost.who) or 'the team'}: {lost.note or 'an opportunity'}"
    for own in owed(state):
        yield f"Still to settle: {owed_text(state, own)}"


def _stack(name: str, stack: Stack | None, chips: int) -> str:
    return f"{name}: {chips}" + (f" ({ending(stack, chips) or f'lost at {stack.limit}'})" if stack else "")


def _injuries(seat: CardSeat) -> str:
    return ", ".join(
        f"{injury.levels} " + (f"to the {injury.limb}" if injury.limb else "vital" if injury.vital else "nonvital")
        for injury in seat.injuries
    )


def card_prompt(result: CardResult) -> str:
    """A prompt for a complication. The card's rank picks among them, so that they vary and every page agrees."""
    if result.effect.nothing:
        return NEAR_MISS
    # Results stored in format 1 don't say whether they are the house's, but their place in the lists often does.
    place = result.list, result.card.suit
    in_book = any((entry.list, entry.suit) == place and entry.name == result.effect.name for entry in COMPLICATIONS)
    prompts = CARD_PROMPTS[result.effect.name] if in_book and not result.house else (HOUSE_PROMPT,)
    turn = sum(map(ord, "".join((result.card.rank or "", *result.failed))))
    return prompts[turn % len(prompts)].format(who=listed(result.failed) or "the team", name=result.effect.name)
