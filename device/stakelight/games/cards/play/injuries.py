"""Injury levels: taking them, placing them on limbs, healing them, and dying of them."""

from msgspec.structs import replace

from stakelight.base.words import choose, sentences
from stakelight.core.checks import same_name, tidy
from stakelight.core.errors import Refused
from stakelight.games.cards.play.counts import bounded
from stakelight.games.cards.rules import CONDITIONS, LOST, CardRules
from stakelight.games.cards.state import CardSeat, Injury

_EARLIER_NAMES = {
    **{"head": "cranium", "torso": "guts"},
    **{f"{side} {limb}": f"{limb}s" for side in ("left", "right") for limb in ("arm", "leg")},
}


def kind(vital: bool) -> str:
    return "vital" if vital else "nonvital"


def condition(levels: int) -> str:
    """What a limb with one level or more is called. Format 1 let it go past Lost."""
    return CONDITIONS[min(levels, LOST) - 1]


def would_kill(seat: CardSeat, limb: str, rules: CardRules) -> bool:
    return not seat.dead and limb in rules.vital_limbs and seat.on_limb(limb) == LOST - 1


def injured(seat: CardSeat, vital: bool, limb: str | None, levels: int) -> CardSeat:
    """The seat with levels added to one limb, or taken from it. Losing a vital limb kills, and undoing that revives."""
    counts = {(injury.vital, injury.limb): injury.levels for injury in seat.injuries}
    counts[vital, limb] = bounded(counts.get((vital, limb), 0) + levels)
    seat = replace(seat, injuries=tuple(Injury(*place, count) for place, count in counts.items() if count))
    lost = [own.limb for own in seat.injuries if own.vital and own.limb and seat.on_limb(own.limb) >= LOST]
    return replace(seat, dead=bool(lost) if seat.dead else levels > 0 and limb in lost)


def limb_named(text: str, rules: CardRules) -> str:
    limbs, text = rules.vital_limbs + rules.nonvital_limbs, tidy(text)
    if not any(same_name(text, limb) for limb in limbs) and _EARLIER_NAMES.get(text.casefold()) in limbs:
        return _EARLIER_NAMES[text.casefold()]
    return choose(text, limbs, "a limb")


def hurt(seat: CardSeat, limb: str, rules: CardRules) -> CardSeat:
    """One more level on a limb."""
    if seat.on_limb(limb) >= LOST:
        raise Refused(f"Already Lost: {limb}. Choose another limb.")
    return injured(seat, limb in rules.vital_limbs, limb, 1)


def loss_text(before: CardSeat, after: CardSeat) -> str:
    """What new levels have cost for good, if anything."""
    limbs = [
        own.limb for own in after.injuries if own.limb and before.on_limb(own.limb) < LOST <= after.on_limb(own.limb)
    ]
    lost = f"{after.name} has Lost the {limbs[0]}" if limbs else ""
    return sentences(f"{lost} and dies" if after.dead and not before.dead else lost)


def injury_at(seat: CardSeat, limb: str | None, vital: bool) -> Injury:
    """The levels on a limb, or with no limb those of one kind that are not yet placed."""
    # The seat's own injuries are searched, not the rules' limbs: house rules may have dropped a limb since.
    if limb is None:
        found = [injury for injury in seat.injuries if injury.limb is None and injury.vital == vital]
    else:
        spellings = (limb, _EARLIER_NAMES.get(tidy(limb).casefold(), limb))
        found = [own for name in spellings for own in seat.injuries if own.limb and same_name(own.limb, name)]
        found.sort(key=lambda injury: injury.vital != vital)  # house rules may have changed the limb's kind
    if not found:
        raise Refused("Nothing to heal there.")
    return found[0]


def healed(seat: CardSeat, limb: str | None, vital: bool) -> tuple[CardSeat, str]:
    """The seat with one level less, and that in words."""
    injury = injury_at(seat, limb, vital)
    text = f"{seat.name} heals 1 {kind(injury.vital)} level" + (f" on the {injury.limb}." if injury.limb else ".")
    return injured(seat, injury.vital, injury.limb, -1), text
