"""A roll and its hit as the history and the recap tell them. Anyone may read these, so no foe's pool is named."""

from collections import Counter

from msgspec.structs import replace

from stakelight.base.words import counted, format_pool, listed
from stakelight.core.events import Deed, Event
from stakelight.games.dice import ledger
from stakelight.games.dice.fighters import Fighter
from stakelight.games.dice.spending import Kind, title
from stakelight.games.dice.state import FOES, DiceState, RollResult
from stakelight.games.dice.wording import triggers_text, verdict_text

_CARRIES: dict[Kind, tuple[str, str]] = {"boon": ("carried", "a neighbour"), "complication": ("deflected", "an ally")}


def outcome_text(state: DiceState, roll: RollResult) -> str:
    """`Magnitude 2 to the head of Bandit 2, 1 carried to Bandit 1`."""
    hit, target = roll.hit, ledger.name_of(state, roll.target) if roll.target else ""
    where = " of ".join(filter(None, (hit.location and f"the {hit.location}", target)))
    parts = ["Nobody is hit" if roll.missed else f"Magnitude {hit.magnitude}" + f" to {where}" * bool(where)]
    wasted = sum(spent.option == "carry_through" for spent in roll.spent)
    for kind, (verb, nobody) in _CARRIES.items():
        for who, count in Counter(ledger.carried_onto(roll, kind)).items():
            parts.append(f"{count} {verb} to {ledger.name_of(state, who) if who else nobody}")
            wasted -= count
    return ", ".join(parts + [f"and {counted(wasted, 'Carry Through')} came to nothing"] * bool(wasted))


def taken_text(fighter: Fighter) -> str:
    """`5 (torso 3, head 2)`."""
    places = ", ".join(f"{own.location} {own.magnitude}" for own in fighter.taken if own.location)
    return f"{fighter.total} ({places})" if places else str(fighter.total or "nothing")


def about_the_roll(state: DiceState, roll: RollResult, event: Event) -> Event:
    """Each step of a roll tells the whole of it so far, and the recap keeps the last."""
    return replace(event, story=_story(state, roll), topic=state.rolls, deeds=_deeds(state, roll))


def _story(state: DiceState, roll: RollResult) -> str:
    pool = roll.public_pool.name or format_pool(roll.pool.dice) or "real dice"
    faces = ", ".join(str(die.face) for die in roll.dice)
    notes = "; ".join(filter(None, (faces, verdict_text(roll.dice), "by the box" * (not roll.keyed))))
    text = f"{roll.who} rolls {pool}" + f" ({notes})" * bool(notes) + " with experience" * roll.experience
    if gained := triggers_text(roll.tally.boons, roll.tally.complications):
        text += f" and gets {gained}"
    bought = Counter(title(spent.option) for spent in roll.spent if spent.option != "narrated")
    if bought:
        text += f", bringing {listed([name + f' {count} times' * (count > 1) for name, count in bought.items()])}"
    outcome = outcome_text(state, roll)
    return f"{text}: {outcome.lower() if outcome == 'Nobody is hit' else outcome}."


def _deeds(state: DiceState, roll: RollResult) -> tuple[Deed, ...]:
    blows = ledger.blows(roll)
    done = [
        (roll.seat, "roll", "rolls", 1),
        (roll.seat, "boon", "boons", roll.tally.boons),
        (roll.seat, "complication", "complications", roll.tally.complications),
        (roll.seat, "Magnitude dealt", "Magnitude dealt", sum(n for (who, _), n in blows.items() if who.seat >= FOES)),
        *((who.seat, "Magnitude taken", "Magnitude taken", count) for (who, _), count in blows.items()),
    ]
    return tuple(Deed(state.seat(seat).name, one, many, n) for seat, one, many, n in done if n and seat < FOES)
