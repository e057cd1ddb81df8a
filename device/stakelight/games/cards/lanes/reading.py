"""Keeping the table's deals in step with the camera: which cards are new, which have gone, and when a deal begins."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from stakelight.games.cards.commands import MOST_DEALS, MOST_IN_A_LANE, DealtCard, DealtHand, SeeLanes
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.rules import POINTS
from stakelight.games.cards.state import CardState, Deal
from stakelight.vision.cards.events import Lanes, Swept

LaneCards = tuple[DealtHand, ...]
CardInLane = tuple[int, DealtCard]
"""A card after its lane."""


class Difference(Struct, frozen=True):
    """What a reading changed. `gained` are the lanes where more is known than before; `lost` says that cards went."""

    began: bool = False
    gained: frozenset[int] = frozenset()
    lost: bool = False
    swept: bool = False


def as_command(state: CardState, sighting: Lanes | Swept) -> SeeLanes | None:
    """None if it was read before the seats or the layout changed."""
    count = len(state.seats) + 1
    command = SeeLanes((DealtHand(),) * count)
    if isinstance(sighting, Lanes):
        lanes = tuple(
            DealtHand(
                tuple(
                    DealtCard(one.rank, one.suit, one.court, 0, one.track or 0) for one in lane.cards[:MOST_IN_A_LANE]
                ),
                lane.face_down,
                lane.cause,
            )
            for lane in sighting.lanes
        )
        command = SeeLanes(lanes, sighting.afresh)
    return command if hands.in_use(state) and len(command.lanes) == count else None


def follow(state: CardState, reading: LaneCards, afresh: bool) -> tuple[CardState, Difference]:
    """The state with only its `deals` changed."""
    last = state.deals[-1] if state.deals else None
    leftovers = tuple(card for card in last.leftovers if card in _faces(reading)) if last else ()
    reading = _without(reading, leftovers)
    if last is None:
        return _begin(state, reading, (), afresh) if _in_lanes(reading) else (state, Difference())
    last = replace(last, leftovers=leftovers)
    if not _in_lanes(reading):
        return _with_last(state, _emptied(last)), Difference(swept=not last.swept)
    now = _matched(last, reading, afresh)
    new = {card.number for _, card in _in_lanes(now.lying) if card.number > last.numbered}
    if afresh or len(reading) != len(last.lying):
        if not _is_same_deal(last, now):
            return _begin(_with_last(state, _emptied(last)), reading, leftovers, found=True)
    elif last.swept:
        return _begin(state, reading, leftovers, found=False)
    elif new and hands.is_done(state, last) and _mostly_gone(now):  # dealt before the sweep was quite over
        stayed = [_face(card) for _, card in _in_lanes(now.lying) if card.number not in new and _is_named(card)]
        state = _with_last(state, _emptied(last))
        return _begin(state, _without(reading, stayed), (*leftovers, *stayed), found=False)
    return _go_on(state, last, now, afresh)


def _go_on(state: CardState, last: Deal, now: Deal, afresh: bool) -> tuple[CardState, Difference]:
    if len(now.lying) != len(last.lying):  # a seat has come or gone, and the lanes have all shifted
        return _with_last(state, replace(now, hands=now.lying)), Difference()
    before = {card.number: card for _, card in (*_in_lanes(last.lying), *_in_lanes(last.hands))}
    before |= {card.number: card for _, card in _in_lanes(last.lying) if card.rank}
    lost = bool(_numbers(last.lying) - _numbers(now.lying))
    gained = {lane for lane, card in _in_lanes(now.lying) if _tells_more(card, before.get(card.number))}
    found = now.found and not gained
    if not (lost or found or afresh):  # a card can go from face down a moment after its face has been read
        gained |= {lane for lane, hand in enumerate(now.lying) if last.lying[lane].face_down and not hand.face_down}
    now = replace(now, found=found)
    if hands.is_done(state, now):
        now = replace(now, hands=tuple(_after_verdict(now, lane, lane in gained) for lane in range(len(now.hands))))
    elif gained:
        now = replace(now, hands=hands.as_they_stand(state, now))
    return _with_last(state, now), Difference(gained=frozenset(gained), lost=lost)


def _after_verdict(deal: Deal, lane: int, gained: bool) -> DealtHand:
    """A judged hand changes only by taking a card, perhaps in the place of one other. Anything more is the sweep."""
    hand, lying = deal.hands[lane], deal.lying[lane]
    stirred = (_numbers([hand]) ^ _numbers([lying])) & _numbers(deal.hands)
    return lying if gained and len(stirred) <= 1 else hand


def _begin(
    state: CardState, reading: LaneCards, leftovers: tuple[DealtCard, ...], found: bool
) -> tuple[CardState, Difference]:
    number = max([state.cards.last_deal, *(deal.number for deal in state.deals)]) + 1
    empty = (DealtHand(),) * len(reading)
    deal = _matched(Deal(number, empty, empty, leftovers=leftovers), reading, afresh=False)
    deal = replace(deal, hands=deal.lying)
    waiting = hands.open_deals(state)
    kept = [own for own in state.deals if own in waiting or own.number == state.cards.last_deal][: MOST_DEALS - 1]
    # Nobody deals a whole action between two readings, so those cards are from before the box was following.
    deal = replace(deal, found=found or hands.can_judge(state, deal))
    gained = frozenset() if deal.found else frozenset(lane for lane, _ in _in_lanes(reading))
    return replace(state, deals=(*kept, deal)), Difference(began=True, gained=gained)


def _matched(deal: Deal, reading: LaneCards, afresh: bool) -> Deal:
    """The deal with this reading as what lies there. A card that was there before keeps its number.

    The camera says which cards are the same. Only where it cannot are they known by their faces.
    """
    lying = _in_lanes(deal.lying)
    earlier = lying + [own for own in _in_lanes(deal.hands) if own[1].number not in _numbers(deal.lying)]
    places = [(lane, place) for lane, hand in enumerate(reading) for place in range(len(hand.cards))]

    def same_face(old: CardInLane, new: CardInLane) -> bool:
        return _face(old[1]) == _face(new[1]) and (old in lying or _is_named(new[1]))

    likenesses: list[Callable[[CardInLane, CardInLane], bool]] = [lambda old, new: 0 != old[1].track == new[1].track]
    if afresh or not all(card.track for _, card in _in_lanes(reading)):  # tracks do not outlast the box's restart
        likenesses += [
            lambda old, new: old[0] == new[0] and same_face(old, new),
            same_face,
            lambda old, new: old[0] == new[0] and (old in lying or afresh) and _could_be(old[1], new[1]),
        ]
    known: dict[tuple[int, int], DealtCard] = {}
    for alike in likenesses:
        for lane, place in (own for own in places if own not in known):
            card = reading[lane].cards[place]
            if match := next((old for old in earlier if alike(old, (lane, card))), None):
                earlier.remove(match)
                # A card is best read as it lands. After a restart it may be half covered.
                read = match[1] if afresh and not card.rank else card
                known[lane, place] = replace(read, number=match[1].number, track=card.track)
    new = [own for own in places if own not in known]
    for number, (lane, place) in enumerate(new, deal.numbered + 1):
        known[lane, place] = replace(reading[lane].cards[place], number=number)
    lanes = tuple(
        replace(hand, cards=tuple(sorted((card for at, card in known.items() if at[0] == lane), key=_number)))
        for lane, hand in enumerate(reading)
    )
    return replace(deal, lying=lanes, numbered=deal.numbered + len(new))


def _is_named(card: DealtCard) -> bool:
    """Whether it would be known again after it had been away."""
    return bool(card.suit and (card.rank or card.court))


def _could_be(old: DealtCard, new: DealtCard) -> bool:
    """Whether two readings may be of one card."""
    if old.suit and new.suit and old.suit != new.suit:
        return False
    if old.rank and new.rank:
        return old.rank == new.rank
    rank = old.rank or new.rank
    return rank is None or not (old.court or new.court) or POINTS.get(rank) == POINTS["K"]


def _tells_more(card: DealtCard, before: DealtCard | None) -> bool:
    return before is None or (bool(card.rank or card.court) and not (before.rank or before.court))


def _is_same_deal(last: Deal, now: Deal) -> bool:
    """After a gap, whether these are the cards from before it. A few may come up again by chance."""
    shifted = len(now.lying) != len(last.lying)
    was = {card.number: lane for lane, card in (*_in_lanes(last.hands), *_in_lanes(last.lying))}
    cards = _in_lanes(now.lying)
    kept = sum(card.number in was and (shifted or was[card.number] == lane) for lane, card in cards)
    return kept >= min(2, len(was)) and 2 * kept > min(len(was), len(cards))


def _mostly_gone(deal: Deal) -> bool:
    judged = _numbers(deal.hands)
    return 2 * len(judged & _numbers(deal.lying)) < len(judged) and not _numbers(deal.hands[:1]) & _numbers(deal.lying)


def _in_lanes(lanes: Sequence[DealtHand]) -> list[CardInLane]:
    return [(lane, card) for lane, hand in enumerate(lanes) for card in hand.cards]


def _number(card: DealtCard) -> int:
    return card.number


def _numbers(lanes: Sequence[DealtHand]) -> set[int]:
    return {card.number for _, card in _in_lanes(lanes)}


def _face(card: DealtCard) -> DealtCard:
    return replace(card, number=0, track=0)


def _faces(reading: LaneCards) -> list[DealtCard]:
    return [_face(card) for _, card in _in_lanes(reading)]


def _without(reading: LaneCards, faces: Sequence[DealtCard]) -> LaneCards:
    return tuple(replace(own, cards=tuple(card for card in own.cards if _face(card) not in faces)) for own in reading)


def _emptied(deal: Deal) -> Deal:
    return replace(deal, lying=(DealtHand(),) * len(deal.hands))


def _with_last(state: CardState, deal: Deal) -> CardState:
    return replace(state, deals=(*state.deals[:-1], deal))
