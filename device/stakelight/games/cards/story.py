"""An action as the recap tells it: one sentence, what came of it, and what it adds to each character's evening."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.events import Deed, Event
from stakelight.games.cards.rules import Effect
from stakelight.games.cards.state import CardResult, CardState, Hand, Showdown

_DEEDS = {"fail": ("failure", "failures"), "success": ("success", "successes"), "critical": ("critical", "criticals")}
_LATE_TOPICS = 2**31
"""A late card with no action to be told with is a topic of its own."""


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
