"""What the lanes' commands do, and what the lanes add to the game's other commands."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from stakelight.base.words import sentences
from stakelight.core.checks import item_at
from stakelight.core.commands import Command, NewEvening, NewScene
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.commands import DEALER, MOST_IN_A_LANE
from stakelight.games.cards.draft import awaiting_card, draw_text, due, seen_in, seen_with, with_draft
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.hands import Holding, lane_name, totals_text
from stakelight.games.cards.lanes.reading import Difference, follow
from stakelight.games.cards.play import complications, steps
from stakelight.games.cards.play.counts import able, bets_returned, with_bet, with_cards, withdrawn
from stakelight.games.cards.play.showdown import close, settle, taken_back, told_again
from stakelight.games.cards.rules import SeatMark
from stakelight.games.cards.state import CardState, Deal, Draft, Hand, LeftOut, Named, Verdict
from stakelight.games.cards.wording import hand_text

_CARDS = (c.TakeCard, c.PickEntry, c.ApplyDraft)
_SETTLING = (*_CARDS, c.Settle)
_MOVING_ON = (c.StartGame, c.EndGame, c.StartScene, c.EndScene, NewEvening, NewScene)
_UNBLOCKING = (c.NameCard, c.DealIn, c.JudgeHands, c.VoidHands, c.BuyIn, c.NewCharacter, c.StartScene, c.StartGame)


def play(state: CardState, command: c.LaneCommand) -> Played[CardState]:
    if not hands.in_use(state):
        raise Refused("The tray has no lanes. Choose that layout first.")
    match command:
        case c.SeeLanes():
            return _see(state, command)
        case c.JudgeHands():
            deal = _open(state)
            if state.cards.downtime:
                raise Refused("A downtime hand pays nothing. Say what it was for, or start a scene.")
            if not hands.can_judge(state, deal):
                raise Refused("Not every hand is known. Finish the deal, or mark the outcomes.")
            return _verdict(state, deal)
        case c.VoidHands():
            state = _closed(bets_returned(state), [_open(state)])
            return replace(state, draft=Draft()), Event("moved on", "The hands are void.", story="")
        case c.NameCard():
            return _name(state, command)
        case c.DealIn():
            return _deal_in(state, command)


def around(
    state: CardState, command: Command, carry_out: Callable[[CardState], Played[CardState]]
) -> Played[CardState]:
    """Carry out any command of the game. An open deal is settled before a complication, and goes on after an answer."""
    events: list[Event] = []
    if isinstance(command, _MOVING_ON) and not (isinstance(command, c.StartScene) and state.cards.downtime):
        swept = [deal for deal in hands.open_deals(state) if deal.swept]
        state, events = _closed(state, swept), [Event("change", "The swept hands are void.")] * bool(swept)
    deal = hands.open_deal(state)
    if isinstance(command, c.TakeCard) and (moved := _without_misplaced(state, command)):
        state, *events = moved
    owed = awaiting_card(state) is not None and due(state) == "yes"
    for_earlier = (owed and isinstance(command, _CARDS)) or command == c.ApplyDraft(earlier=True)
    if deal and not (state.cards.dealt or state.cards.downtime or for_earlier):
        overtaken = len(hands.open_deals(state)) > 1 and isinstance(command, c.TakeCard)  # the card is a later deal's
        if isinstance(command, _SETTLING) and hands.can_judge(state, deal) and not overtaken:
            if isinstance(command, c.Settle):
                return _verdict(state, deal)
            state, *events = _judged(state, deal)
        elif isinstance(command, c.TakeCard):
            state = _with_bets(state, deal)
        elif isinstance(command, (*_SETTLING, c.CloseBets)):
            state = _with_marks(state, deal)
    after, event = carry_out(state)
    keyed = after.cards.actions > state.cards.actions
    used = isinstance(command, c.HealAction | c.Scrounge) and deal and _has_served(after, deal, command.seat)
    if deal and (keyed or used):
        after = _closed(after, [deal])
    elif keyed and not hands.in_use(state):  # the layout was changed in mid-hand
        after = _closed(after, state.deals)
    events.append(event)
    if (keyed or isinstance(command, _UNBLOCKING)) and (following := hands.open_deal(after)) and not following.found:
        after, *more = _played_on(after, following)
        events += more
    return after, _as_one(events, lead=event if event.kind == "moved on" and event.story else None)


def _closed(state: CardState, deals: Sequence[Deal]) -> CardState:
    return with_cards(state, last_deal=max([state.cards.last_deal, *(deal.number for deal in deals)]))


def _has_served(state: CardState, deal: Deal, seat: int) -> bool:
    """Whether that seat's downtime activity was the last that the deal could stand for."""
    dealt = hands.playing(state, deal)
    done = {activity.seat for activity in state.cards.downtime.done} if state.cards.downtime else set()
    return seat in dealt and done >= set(dealt)


def _as_one(events: list[Event], lead: Event | None = None) -> Event:
    """Several things that happened in one step. A new scene keeps its heading in the recap."""
    results = [event for event in events if event.is_result]
    main = (results or events)[-1]
    stories = {event.topic: event.story for event in results if event.story}
    merged = replace(main, text=sentences(*(event.text for event in events)), title=main.headline)
    if lead and results:
        return replace(merged, story=sentences(lead.story or "", *stories.values()), topic=0)
    return replace(merged, story=sentences(*stories.values())) if len(stories) > 1 else merged


def _open(state: CardState) -> Deal:
    deal = hands.open_deal(state)
    if deal is None:
        raise Refused("No hands are waiting for a verdict.")
    return deal


def _played_on(state: CardState, deal: Deal) -> tuple[CardState] | Played[CardState]:
    state = _with_bets(state, deal)
    if hands.is_finished(state, deal) and not (state.cards.dealt or state.cards.downtime):
        return _verdict(state, deal)
    return (state,)


def _verdict(state: CardState, deal: Deal) -> Played[CardState]:
    """Judge it, and apply a card that landed before that could be done."""
    state, event = _judged(state, deal)
    if state.draft.waiting != "ready" or hands.open_deal(state):
        return state, event
    state, applied = complications.play(state, c.ApplyDraft())
    return state, _as_one([event, applied])


def _see(before: CardState, command: c.SeeLanes) -> Played[CardState]:
    if len(command.lanes) != len(before.seats) + 1:
        raise Refused(f"Give {len(before.seats) + 1} lanes: the dealer's, and then one for each seat.")
    if any(len(lane.cards) > MOST_IN_A_LANE for lane in command.lanes):
        raise Refused(f"A lane holds {MOST_IN_A_LANE} cards at most.")
    state, difference = follow(before, command.lanes, command.afresh)
    if state == before:
        return state, Event("change", "")
    deal = state.deals[-1]
    if difference.swept:
        return _swept(before, state, deal)
    if not deal.found and hands.open_deal(state) in (None, deal) and not hands.is_done(state, deal):
        state = _bets_followed(before, state, deal, difference)
    if difference.gained and deal == hands.deal_in_play(state):
        hit = [lane - 1 for lane in difference.gained if lane != DEALER]
        after, *events = _again(state, deal, hit) if hands.is_done(state, deal) else _played_on(state, deal)
        if events:
            return after, events[0]
    text = sentences(
        *_bets_text(before, state), totals_text(state, deal) if len(deal.hands) == len(command.lanes) else ""
    )
    return state, Event("question" if _asks(state) and not _asks(before) else "change", text, story="")


def _bets_followed(before: CardState, state: CardState, deal: Deal, difference: Difference) -> CardState:
    if difference.began:  # what was entered or left waiting belongs to the action before
        return _with_bets(replace(with_cards(state, dealt=False), draft=Draft()), deal)
    # Cards that go may be a sweep beginning. Only one card, or a deal that goes on without them, was a misdeal.
    settled = bool(difference.gained) or not difference.lost
    had, has = before.deals[-1].hands[1:], hands.dealt_in(state, deal)
    gone = [seat for seat, hand in enumerate(had) if hand.cards and seat not in has and (settled or not hand.cards[1:])]
    state = _misdealt(state, gone)
    return _with_bets(state, deal) if settled else state


def _misdealt(state: CardState, seats: list[int]) -> CardState:
    """The bets that came with these seats' cards go back. A raised one waits for other cards."""
    return withdrawn(state, [hand.seat for hand in state.cards.bets if hand.seat in seats and hand.bet <= 1])


def _bets_text(before: CardState, after: CardState) -> list[str]:
    told = []
    for number, seat in enumerate(after.seats):
        was, now = before.cards.bet(number), after.cards.bet(number)
        if now != was:
            told.append(f"{seat.name} " + (f"bets {now.bet}" if now and now.bet else "acts" if now else "is out"))
    return told


def _asks(state: CardState) -> bool:
    deal = hands.deal_in_play(state)
    if deal is None or deal.found:
        return False
    doubt = not hands.is_done(state, deal) and hands.seat_in_doubt(state, deal)
    return bool(doubt or hands.unread_card(state, deal))


def _again(state: CardState, deal: Deal, hit: list[int]) -> tuple[CardState] | Played[CardState]:
    try:
        return _judged_again(state, deal, hit) or (state,)
    except Refused as error:  # the reading is true all the same
        return state, Event("announcement", sentences("The verdict stands", str(error)), "The verdict stands", "")


def _without_misplaced(state: CardState, card: c.TakeCard) -> tuple[CardState] | Played[CardState] | None:
    """A complication card may have rested in a lane on its way, and been taken for a late hit."""
    deal = hands.deal_in_play(state)
    if deal is None or not hands.is_done(state, deal) or card.rank is None:
        return None
    for lane, hand in enumerate(deal.hands):
        last = hand.cards[-1] if len(hand.cards) > 2 else None
        if last and (last.rank, last.suit, last.number) == (card.rank, card.suit, deal.numbered):
            rest = replace(hand, cards=hand.cards[:-1])
            deal = replace(deal, hands=(*deal.hands[:lane], rest, *deal.hands[lane + 1 :]))
            return _again(replace(state, deals=(*state.deals[:-1], deal)), deal, [])
    return None


def _swept(before: CardState, state: CardState, deal: Deal) -> Played[CardState]:
    out = seen_with(state.seen, seen_in(before, before.deals[-1]))
    state = replace(state, seen=() if state.rules.shuffle_every_action else out)
    text = "The lanes are swept"
    if deal in hands.open_deals(state):
        return state, Event("question", f"{text} before a verdict.", story="")
    if not (hands.is_done(state, deal) or deal.found or hands.open_deal(state)):
        state = _misdealt(state, [lane - 1 for lane, hand in enumerate(deal.hands) if hand.cards])
    showdown = awaiting_card(state)
    if (
        showdown and showdown.deal == deal.number and showdown.taken and not state.stakes and due(state) == "if unsafe"
    ):  # so it was safe
        state, event = close(state)
        return state, replace(event, text=sentences(text, event.text), title=text)
    return state, Event("change", sentences(text, *_bets_text(before, state)), story="")


def _name(state: CardState, command: c.NameCard) -> Played[CardState]:
    deal = hands.deal_in_play(state)
    card = item_at(hands.holdings(state, deal), command.lane, "lane").unread if deal else None
    if deal is None or card is None:
        raise Refused("No card in that lane is unread.")
    kept = tuple(own for own in state.cards.named if own.deal == deal.number)
    state = with_cards(state, named=(*kept, Named(deal.number, card.number, command.rank)))
    if command.lane - 1 not in hands.dealt_in(state, deal) and not hands.is_done(state, deal):
        state = _misdealt(state, [command.lane - 1])
    text = f"{lane_name(state, command.lane)}: the unread card is {command.rank or 'no card'}."
    event = Event("change", text, story="")
    if not hands.is_done(state, deal):
        return state, event
    state, *events = _again(state, deal, [command.lane - 1])
    return state, _as_one([event, *events])


def _deal_in(state: CardState, command: c.DealIn) -> Played[CardState]:
    deal, number, seat = _open(state), command.seat, state.seat(command.seat)
    if number not in hands.dealt_in(state, deal):
        raise Refused(f"{seat.name} has no hand.")
    if not command.playing:
        kept = tuple(own for own in state.cards.left_out if own.deal in [other.number for other in state.deals])
        state = with_cards(withdrawn(state, [number]), left_out=(*kept, LeftOut(deal.number, number)))
        return with_draft(state, state.draft), Event("change", f"{seat.name} is left out of this deal.", story="")
    state = state.with_seat(number, replace(seat, away=False))
    able(state, number)
    if not (state.cards.downtime or (seat.away and not seat.effort)):  # back with no effort is the next question
        state = with_bet(state, state.cards.bet(number) or Hand(number))
    return state, Event("change", f"{seat.name} is dealt in.", story="")


def _with_bets(state: CardState, deal: Deal) -> CardState:
    """Everyone with cards is acting, with a bet of 1 if they have made none and there is anything to bet on."""
    if state.cards.downtime:
        return state
    for seat in hands.playing(state, deal):
        hand = state.cards.bet(seat) or Hand(seat)
        if not hands.has_stakes(state):
            state = with_bet(state, hand)
        elif state.seats[seat].effort and not hand.bet:
            state = with_bet(state, replace(hand, bet=1))
    return with_draft(state, state.draft)


def _with_marks(state: CardState, deal: Deal) -> CardState:
    """Mark each outcome that the cards decide. The dealer's own marks stand."""
    state = _with_bets(state, deal)
    marks = {seat: SeatMark(seat, outcome) for seat, outcome in hands.outcomes(state, deal).items()}
    marks |= {mark.seat: mark for mark in state.draft.marks}
    return with_draft(state, replace(state.draft, marks=tuple(marks[seat] for seat in sorted(marks))))


def _judged(state: CardState, deal: Deal) -> Played[CardState]:
    """Pay out by the cards. A seat that has a bet and no cards gets it back."""
    deal = replace(deal, hands=hands.as_they_stand(state, deal), found=False)
    state = replace(state, deals=tuple(deal if own.number == deal.number else own for own in state.deals))
    called = hands.outcomes(state, deal)
    idle = [seat for seat in hands.without_cards(state, deal) if not state.draft.mark(seat)]
    state = settle(_with_marks(withdrawn(state, idle), deal), called, deal.number)
    state = with_cards(state, last_deal=deal.number)
    state = with_draft(state, state.draft)
    back = [f"{state.seats[seat].name} had no cards, and keeps the bet" for seat in idle]
    return state, told_again(state, "result", "Paid out", *back, *_verdict_text(state, deal))


def _judged_again(state: CardState, deal: Deal, hit: Iterable[int]) -> Played[CardState] | None:
    """Work the verdict out again if the cards now call it otherwise. Whatever the dealer overruled stands until then.

    A seat in `hit` was still playing, so any chips that it has put out since the verdict were a raise. Raises Refused.
    """
    verdict, before = steps.last(state, Verdict)
    showdown, most = verdict.showdown, before.stakes if state.cards.stack else 0
    for seat, outcome in hands.outcomes(state, deal).items():
        played = showdown.hand(seat)
        hand, more = played or Hand(seat), 0 if played else 1
        if (bet := state.cards.bet(seat)) and bet.bet and (seat in hit or not played):
            state, more = withdrawn(state, [seat]), bet.bet
        hand = replace(hand, bet=max(hand.bet, min(hand.bet + more, most, before.seats[seat].effort)))
        showdown = showdown.with_hand(
            hand if outcome == hand.called else replace(hand, outcome=outcome, called=outcome)
        )
    if showdown == verdict.showdown:
        return None
    after = steps.again(state, verdict, Verdict(showdown))
    told = *_verdict_text(after, deal), *taken_back(state, after)
    return with_draft(after, after.draft), told_again(
        after, "result", "Judged again", "Judged again", *told, corrects=True
    )


def _verdict_text(state: CardState, deal: Deal) -> list[str]:
    """What the showdown paid and why, a sentence at a time."""
    showdown, held = state.cards.showdown, hands.holdings(state, deal)
    assert showdown is not None
    told = [f"The dealer {_has(held[DEALER])}"] * held[DEALER].whole
    for hand in showdown.hands:
        name, own = state.seats[hand.seat].name, held[hand.seat + 1]
        told.append(hand_text(hand, f"{name}, on {own.total}," if own.whole else name))
    return [*told, f"Stakes -{showdown.taken}" if showdown.taken else "", draw_text(state)]


def _has(hand: Holding) -> str:
    return f"busts on {hand.total}" if hand.bust else f"has {hand.total}"
