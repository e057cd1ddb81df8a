"""The dice game in plain words, for the history, the recap, the pages and the command line.

Anyone may read these, so no foe's pool is named.
"""

from collections import Counter

from msgspec.structs import replace

from stakelight.base.words import counted, format_pool, listed, sentences
from stakelight.core.events import Deed, Event
from stakelight.games.dice import ledger
from stakelight.games.dice.fighters import Fighter
from stakelight.games.dice.rules import DiceRules, RolledDie, Tally
from stakelight.games.dice.spending import Kind, Spending, title
from stakelight.games.dice.state import FOES, DiceState, RollResult

_CARRIES: dict[Kind, tuple[str, str]] = {"boon": ("carried", "a neighbour"), "complication": ("deflected", "an ally")}


def triggers_text(boons: int, complications: int) -> str:
    """`2 boons and 1 complication`, or nothing when there are none."""
    return listed([counted(n, kind) for n, kind in ((boons, "boon"), (complications, "complication")) if n])


def tally_text(tally: Tally) -> str:
    left = triggers_text(tally.boons, tally.complications) or "No boons or complications"
    return f"{left} after {counted(tally.cancelled, 'pair')} cancelled" if tally.cancelled else left


def verdict_text(dice: tuple[RolledDie, ...]) -> str:
    """How many dice met the table's threshold, or nothing when it has none."""
    if not dice or dice[0].success is None:
        return ""
    return f"{sum(bool(die.success) for die in dice)} of {len(dice)} succeeded"


def roll_text(roll: RollResult) -> str:
    dice, name = format_pool(roll.pool.dice), roll.public_pool.name
    if not roll.dice:
        how = "counted" + ", with experience" * roll.experience
        return sentences(f"{roll.who} rolled{f' {name}' * bool(name)} ({how})", tally_text(roll.tally))
    pool = dice if dice.startswith(name) else f"{name}, {dice}"
    source = "thrown" if roll.seen else "keyed in" if roll.keyed else "by the box"
    how = ", ".join([roll.texture, *["with experience"] * roll.experience, source])
    faces = ", ".join(str(die.face) for die in roll.dice)
    return sentences(f"{roll.who} rolled {pool} ({how}): {faces}", verdict_text(roll.dice), tally_text(roll.tally))


def spending_text(who: str, spending: Spending) -> str:
    option = title(spending.option) + (f" ({spending.location})" if spending.location else "")
    return f"{who}'s {'held ' * spending.held}{spending.kind}: {option}"


def rules_lines(rules: DiceRules) -> list[str]:
    """How house rules differ from the defaults, one point a line."""
    usual = DiceRules()
    points = [
        (rules.locations != usual.locations, f"Hit locations 1-8: {', '.join(rules.locations)}"),
        (rules.sizes != usual.sizes, f"Dice: {', '.join(f'd{sides}' for sides in rules.sizes)}"),
        (rules.success_at_least is not None, f"A die succeeds on {rules.success_at_least} or more"),
        (rules.success_at_most is not None, f"A die succeeds on {rules.success_at_most} or less"),
        (rules.deflection_reduces_hit, "Deflected points come off the hit"),
        (rules.first_initiative != usual.first_initiative, "The foes start with initiative"),
    ]
    return [line for differs, line in points if differs]


def roll_prompt(roll: RollResult) -> str:
    """A prompt for what a roll left after the cancellation."""
    if roll.tally.boons:
        return f"Luck leans towards {roll.who}. What opening appears, and how is it used?"
    if roll.tally.complications:
        return f"It comes at a price for {roll.who}. What goes wrong in the middle of it?"
    if roll.tally.cancelled:
        return f"Good luck and bad meet head on. What almost went right for {roll.who}, and what almost went wrong?"
    return f"No twist of luck: it is all down to {roll.who}. What does it look like?"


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
