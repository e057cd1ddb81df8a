"""The dice game in plain words, for the history, the pages and the command line."""

from stakelight.base.words import counted, format_pool, listed, sentences
from stakelight.games.dice.rules import DiceRules, Die, Tally
from stakelight.games.dice.spending import Spending, title
from stakelight.games.dice.state import RollResult


def triggers_text(boons: int, complications: int) -> str:
    """`2 boons and 1 complication`, or nothing when there are none."""
    return listed([counted(n, kind) for n, kind in ((boons, "boon"), (complications, "complication")) if n])


def tally_text(tally: Tally) -> str:
    left = triggers_text(tally.boons, tally.complications) or "No boons or complications"
    return f"{left} after {counted(tally.cancelled, 'pair')} cancelled" if tally.cancelled else left


def verdict_text(dice: tuple[Die, ...]) -> str:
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
