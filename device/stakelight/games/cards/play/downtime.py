"""Downtime: one activity a seat, and the tally that moves the stack."""

from msgspec.structs import replace

from stakelight.base.words import counted, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.play.counts import (
    able,
    add_effort,
    add_to_stack,
    bounded,
    carried,
    check_effort,
    put_behind,
    with_cards,
)
from stakelight.games.cards.play.injuries import healed, injury_at
from stakelight.games.cards.progress import stack_name, stack_of, tally
from stakelight.games.cards.rules import FULL_EFFORT, LOST, REST_EFFORT, payout
from stakelight.games.cards.sheet import item_name, with_item
from stakelight.games.cards.state import Activity, CardSeat, CardState, Downtime
from stakelight.games.cards.wording import downtime_story


def play(state: CardState, command: c.DowntimeCommand) -> Played[CardState]:
    downtime = state.cards.downtime
    if downtime is None:
        raise Refused("It is not downtime. End the scene first.")
    match command:
        case c.Rest(number):
            seat, gain = _rested(_free(state, downtime, number), command)
            return _done(state.with_seat(number, seat), downtime, Activity(number, "rest"), f"{seat.name} rests", gain)
        case c.HealAction():
            return _heal(state, downtime, command)
        case c.Scrounge(number, outcome):
            title = f"{_free(state, downtime, number).name} scrounges: {outcome}"
            return _done(state, downtime, Activity(number, "scrounge", outcome), title)
        case c.EndDowntime():
            state, moved = ended(state)
            return state, Event("moved on", sentences("Downtime ends", moved), "Downtime ends", "")


def ended(state: CardState) -> tuple[CardState, str]:
    """The state once any downtime is over, and what its tally did."""
    second, chips = tally(state)
    state = add_to_stack(with_cards(carried(state, "healing"), downtime=None), chips, second)
    name, left = stack_name(state, second), stack_of(state, second)[1]
    return state, f"{name} {chips:+} for the downtime, now {left}" if chips else ""


def refill(seat: CardSeat) -> int:
    """The effort that resting for up to 3 would bring."""
    return max(0, min(REST_EFFORT, FULL_EFFORT - seat.effort))


def _free(state: CardState, downtime: Downtime, number: int) -> CardSeat:
    seat = able(state, number)
    if any(activity.seat == number for activity in downtime.done):
        raise Refused(f"{seat.name} has had a turn. Downtime is one activity each.")
    return seat


def _done(state: CardState, downtime: Downtime, activity: Activity, title: str, more: str = "") -> Played[CardState]:
    downtime = replace(downtime, done=(*downtime.done, activity))
    state = with_cards(put_behind(state), downtime=downtime)
    story = downtime_story(downtime, [seat.name for seat in state.seats], tally(state)[1])
    return state, Event("change", sentences(title, more), title, story, topic=-state.scene)


def _rested(seat: CardSeat, command: c.Rest) -> tuple[CardSeat, str]:
    if command.gain == "item":
        item = item_name(seat.character, command.item, spent=True)
        return replace(
            seat, character=with_item(seat.character, item, False)
        ), f"{item or 'A spent item'} is ready again"
    if command.gain == "limb":
        limb = injury_at(seat, command.limb, command.vital).limb
        if limb and seat.on_limb(limb) >= LOST:
            raise Refused("Rest can't mend a Lost limb. That takes a Heal.")
        return healed(seat, command.limb, command.vital)
    chips = refill(seat) if command.gain == "refill" else 1
    if not chips:
        raise Refused(f"That stops at {FULL_EFFORT} effort. Rest for 1 effort instead.")
    return replace(seat, effort=bounded(seat.effort + chips)), f"Effort +{chips}"


def _heal(state: CardState, downtime: Downtime, command: c.HealAction) -> Played[CardState]:
    seat = _free(state, downtime, command.seat)
    if command.bet < 1:
        raise Refused("A bet is at least 1.")
    check_effort(seat, command.bet)
    levels = payout(command.bet, command.outcome, state.rules)
    if command.outcome == "fail":
        state = add_effort(state, command.seat, -command.bet)
    downtime = replace(downtime, healing=bounded(downtime.healing + levels))
    title, more = f"{seat.name} bets {command.bet} to heal: {command.outcome}", f"{counted(levels, 'level')} to heal"
    return _done(state, downtime, Activity(command.seat, "heal", command.outcome), title, more * bool(levels))
