"""Settling an action, and what the table may do about it afterwards: saves, items and the dealer's corrections."""

from collections.abc import Mapping

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, EventKind, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import amendable, awaiting_card, last_card, open_hands, owes_card, undrawn, with_draft
from stakelight.games.cards.play import steps
from stakelight.games.cards.play.counts import able, bets_returned, game_on, put_behind, with_bet
from stakelight.games.cards.progress import stakes_cleared
from stakelight.games.cards.rules import Outcome, Position
from stakelight.games.cards.sheet import item_name
from stakelight.games.cards.state import CardState, Closed, Draft, Drawn, Hand, Saved, Showdown, Spent, Verdict
from stakelight.games.cards.wording import hand_text, result_text, retold


def play(state: CardState, command: c.ShowdownCommand) -> Played[CardState]:
    match command:
        case c.Settle():
            game_on(state)
            if not open_hands(state):
                raise Refused("Nobody is acting. Bet or mark a seat first.")
            state = settle(state, {})
            return state, told_again(state, "result", "Paid out", *account(state))
        case c.CloseAction():
            return close(state)
        case c.Overrule(seat, outcome, position):
            return overrule(state, seat, outcome, position)
        case c.Save():
            return _save(state, command)
        case c.SpendItem():
            return _spend_item(state, command)
        case c.AmendCard():
            return _amend(state)
        case c.MoveCard(half):
            result = last_card(state)
            if result is None or result.card.source == "pick":
                raise Refused("The last action drew no card.")
            drawn = steps.last(state, Drawn)[0]
            moved = replace(drawn, card=replace(drawn.card, half=half))
            return _corrected(state, steps.again(state, drawn, moved), f"The card was {half}")


def settle(state: CardState, called: Mapping[int, Outcome], deal: int | None = None) -> CardState:
    """Turn the action in progress into the showdown, and pay it. `called` are the outcomes by a `deal`'s cards."""
    hands = tuple(replace(hand, called=called.get(hand.seat)) for hand in open_hands(state))
    previous = state.cards.showdown
    state = put_behind(bets_returned(replace(state, draft=replace(state.draft, marks=()))))
    after_win = bool(hands) and stakes_cleared(state) and not any(hand.bet for hand in hands)
    # Cards dealt on after the winning hand risk nothing. A failure that the dealer marks there is meant.
    dealt_on = bool(after_win and deal and previous and (previous.taken or (previous.after_win and previous.closed)))
    showdown = Showdown(state.cards.actions + 1, hands, closed=dealt_on, deal=deal, after_win=after_win)
    state = steps.take(steps.begun(state), Verdict(showdown))[0]
    return with_draft(state, state.draft)


def account(state: CardState) -> list[str]:
    """What the showdown paid, a sentence at a time."""
    showdown = _last(state)
    stakes = f"Stakes -{showdown.taken}" if showdown.taken else ""
    return [*(hand_text(hand, state.seats[hand.seat].name) for hand in showdown.hands), stakes]


def told_again(state: CardState, kind: EventKind, title: str, *text: str, corrects: bool = False) -> Event:
    return retold(state, Event(kind, sentences(*text), title, corrects=corrects))


def close(state: CardState) -> Played[CardState]:
    action = awaiting_card(state)
    if action is None:
        raise Refused("No action is waiting for a card.")
    waived = owes_card(state, action)
    state, title = (
        steps.take(state, Closed(action.number, waived))[0],
        "Waived the card" if waived else "No complication",
    )
    return state, told_again(state, "announcement" if waived else "change", title, title)


def overrule(
    state: CardState, seat: int, outcome: Outcome | None, position: Position | None = None
) -> Played[CardState]:
    after, hand = _overruled(state, seat, outcome, position)
    verdict = f"{position + ' ' if position else ''}{hand.outcome}"
    return _corrected(state, after, f"Overruled: {state.seats[seat].name}, {verdict}")


def _overruled(
    state: CardState, number: int, outcome: Outcome | None, position: Position | None = None
) -> tuple[CardState, Hand]:
    seat = state.seat(number) if _last(state).hand(number) else able(state, number)
    verdict, before = steps.last(state, Verdict)
    then = next((own for own, was in enumerate(before.seats) if was.id == seat.id), None)
    if then is None:
        raise Refused(f"{seat.name} came to the table after that action.")
    old = verdict.showdown.hand(then)
    hand = old or Hand(then)
    hand = replace(hand, outcome=outcome or hand.outcome, position=position or hand.position)
    return state if hand == old else steps.again(state, verdict, Verdict(verdict.showdown.with_hand(hand))), hand


def _last(state: CardState) -> Showdown:
    if state.cards.showdown is None:
        raise Refused("There is no settled action to change.")
    return state.cards.showdown


def taken_back(before: CardState, after: CardState) -> list[str]:
    """What else a correction has changed, a sentence at a time."""
    was, now = (
        [own.story for own in state.cards.replay.sequel] if state.cards.replay else [] for state in (before, after)
    )
    told = [f"Taken back: {story}" for story in was if story not in now]
    for number, seat in enumerate(after.seats):
        old, new = (hand.bet if (hand := state.cards.bet(number)) else 0 for state in (before, after))
        if old != new:
            told.append(f"{seat.name}'s next bet {f'is now {new}' if new else 'goes back'}")
    return told


def _corrected(before: CardState, after: CardState, title: str, kind: EventKind = "result") -> Played[CardState]:
    if after == before:
        return before, Event("change", "")
    card = result_text(result) if (result := last_card(after)) else ""
    return after, told_again(after, kind, title, title, card, *taken_back(before, after), corrects=True)


def failure_to_save(state: CardState, seat: int) -> Showdown | None:
    """The newest action that the seat failed in and that has had no card."""
    return next((own for own in reversed(undrawn(state)) if (hand := own.hand(seat)) and hand.outcome == "fail"), None)


def _save(state: CardState, command: c.Save) -> Played[CardState]:
    game_on(state)
    action, by = (
        failure_to_save(state, command.seat) or _last(state),
        command.seat if command.by is None else command.by,
    )
    after = steps.take(state, Saved(action.number, command.seat, by, command.chips, command.save))[0]
    total = command.chips + (action.hand(command.seat) or Hand(by)).saved
    whom = "their own failure" if by == command.seat else state.seats[command.seat].name
    title = f"{state.seats[by].name} saves {whom} for {total}" + (
        f" with {command.save.title()}" if command.save else ""
    )
    return after, told_again(after, "change", title, title, *taken_back(state, after), corrects=True)


def item_uses(state: CardState, seat: int) -> list[c.ItemUse]:
    """What an item of the seat's could do now, with the likelier first."""
    hand, result = _hand_to_make_safe(state, seat)[1], last_card(state)
    uses: dict[c.ItemUse, object] = {
        "safe": hand and not hand.made_safe,
        "prevent": result and not result.effect.nothing,
    }
    return [use for use, possible in uses.items() if possible]


def _hand_to_make_safe(state: CardState, seat: int) -> tuple[Showdown | None, Hand | None]:
    """Its hand in an action that awaits its card, or else its bet."""
    for action in undrawn(state) if awaiting_card(state) else ():
        if hand := action.hand(seat):
            return action, hand
    return None, state.cards.bet(seat)


def _spend_item(state: CardState, command: c.SpendItem) -> Played[CardState]:
    number, seat, result = command.seat, state.seat(command.seat), last_card(state)
    item = item_name(seat.character, command.item, spent=False)
    title, (action, hand) = f"{seat.name} spends {item or 'an item'}", _hand_to_make_safe(state, number)
    if (command.use or next(iter(item_uses(state, number)), "safe" if hand or not result else "prevent")) == "prevent":
        if result is None or result.effect.nothing:
            raise Refused("Nothing to prevent. Keep the item.")
        drawn = steps.last(state, Drawn)[0]  # whoever the complication killed is alive again to spend it
        after = steps.again(state, drawn, replace(drawn, prevented=True))
        return _corrected(state, steps.take(after, Spent(drawn.action, number, item, prevents=True))[0], title)
    able(state, number)
    if hand is None:
        raise Refused(f"{seat.name} has no action to make safe. After a card, an item prevents its complication.")
    if hand.made_safe:
        raise Refused(f"{seat.name}'s action is safe already.")
    title = f"{title} to be safe"
    if action:
        return _corrected(state, steps.take(state, Spent(action.number, number, item))[0], title, "announcement")
    return with_bet(state, replace(hand, made_safe=True, item=item)), Event("announcement", sentences(title), story="")


def _amend(state: CardState) -> Played[CardState]:
    seats = amendable(state)
    if not seats:
        raise Refused("Nothing to amend. Mark who failed, straight after a card that had nobody marked.")
    after = state = replace(bets_returned(state), draft=Draft())
    for seat in seats:
        after = _overruled(after, seat, "fail")[0]
    return _corrected(state, after, f"Amended: {listed([state.seats[seat].name for seat in seats])} failed")
