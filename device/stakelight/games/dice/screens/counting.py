"""Real dice once a pool is chosen: thrown under the camera and corrected, keyed in, or counted by their player."""

from functools import partial

from msgspec.structs import replace

from stakelight.base.words import format_pool
from stakelight.games.dice import throws
from stakelight.games.dice.roller import DiceRoller
from stakelight.games.dice.screens.choices import plan_top, watching
from stakelight.games.dice.state import DiceState, RollResult
from stakelight.games.dice.throws import RollPlan
from stakelight.panel.choices import BUTTONS, one_press_each, span
from stakelight.panel.icons import BOON, COMPLICATION, MINUS_KEY, PLUS_KEY
from stakelight.panel.view import BACK, KEYS, Context, Do, Key, View, choice
from stakelight.throws import questions
from stakelight.throws.dice import faces_of
from stakelight.throws.pending import AnyRoller, Pending, amending
from stakelight.throws.pictures import die_text, kind

_MOST_COUNTED = 20


def faces(
    context: Context[DiceState], plan: RollPlan, known: tuple[int, ...] = (), among: range | None = None
) -> View | None:
    """Each press narrows the next die's face: one for a d4, two up to a d12. The last face rolls."""
    if plan.overtaken(context.table):
        return None
    sides = plan.grouped[len(known)]
    choices = among or range(1, sides + 1)
    size = 1 if len(choices) <= KEYS else max(KEYS, -(-len(choices) // KEYS))
    keys = []
    for start in range(0, len(choices), size):
        part = choices[start : start + size]
        if len(part) > 1:
            keys.append(Key(span(part), Do(swap=partial(faces, plan=plan, known=known, among=part))))
        elif len(known) + 1 < len(plan.dice):
            keys.append(Key(span(part), Do(swap=partial(faces, plan=plan, known=(*known, part[0])))))
        else:
            keys.append(Key(span(part), Do(plan.roll((*known, part[0])), "all")))

    begun = bool(known or among)
    is_base = sides == 8 and plan.dice.count(8) > 1 and 8 not in plan.grouped[: len(known)]
    die = f"{'base ' * is_base}d{sides}"
    title, lines = f"Face of the {die}?", [f"Die {len(known) + 1} of {len(plan.dice)}"]
    if begun:
        so_far = "… " * (len(known) > 6) + " ".join(map(str, known[-6:]))
        lines.append(f"So far: {so_far}" if known else "UNDO steps back.")
    else:
        if watching(context):
            title, lines = f"Throw {format_pool(plan.grouped)}", [f"Or key in the {die}'s face."]
        lines.append(f"Counted? {MINUS_KEY} for {COMPLICATION}, {PLUS_KEY} for {BOON} or none")
    back = Do(swap=partial(faces, plan=plan, known=known if among else known[:-1])) if begun else BACK
    return View(
        top=plan_top(context.table, plan),
        title=title,
        lines=lines,
        keys=keys,
        go=Key(),  # a stray GO must not drop the faces
        minus=Key(tap=None if begun else Do(open=partial(net, plan=plan, first=-1))),
        plus=Key(tap=None if begun else Do(open=partial(net, plan=plan))),
        unfinished="faces half keyed in" if begun else "",
        undo=Key(tap=back, hold=Do(close="all")),
        expects=plan,
    )


def net(context: Context[DiceState], plan: RollPlan, first: int = 1) -> View | None:
    """Four counts from `first`: boons if it is above 0, and otherwise complications."""
    if plan.overtaken(context.table):
        return None

    def rolled(count: int) -> Do:
        return Do(replace(plan.roll(), net=count), "all")

    def turned(sign: int) -> Key:
        further = first + sign * KEYS if first * sign > 0 else sign
        return Key(tap=Do(swap=partial(net, plan=plan, first=further if abs(further) <= _MOST_COUNTED else sign)))

    sign, icon, noun = (1, BOON, "boons") if first > 0 else (-1, COMPLICATION, "complications")
    counts = range(first, first + sign * KEYS, sign)
    minus, plus = ("complications", "more") if first > 0 else ("more", "boons")
    return View(
        top=plan_top(context.table, plan),
        title=f"How many {noun}?",
        lines=[
            "The box adds the experience." if plan.experience else "What is left after cancelling.",
            f"{MINUS_KEY} {minus}    {PLUS_KEY} {plus}",
        ],
        keys=[Key(f"{abs(count)}{icon}", rolled(count)) for count in counts],
        go=Key("none", rolled(0)),
        minus=turned(-1),
        plus=turned(1),
        expects=plan,
    )


def under_key(table: DiceState, roll: RollResult, key: int) -> Do:
    """Hold the key under a die, and two more presses give it any face. Beyond four, a key stands for a quarter."""
    roller, count = DiceRoller(table), len(roll.dice)
    own = [die for die in range(count) if (die if count <= KEYS else (2 * die + 1) * KEYS // (2 * count)) == key]
    indexes = [index for index, die in enumerate(throws.owners(roll)) if die in own]
    if not (indexes and (last := roller.last())):
        return questions.fix_roll(roller)
    if len(indexes) > 1:
        return questions.ask(roller, amending(last), partial(_die_and_range, indexes=sorted(indexes)))
    return questions.reconsider(roller, amending(last), indexes[0])


def _die_and_range(roller: AnyRoller, pending: Pending, indexes: list[int]) -> View:
    options = []
    for index in indexes:
        die = pending.dice[index]
        others = [face for face in faces_of(die.sides) if face != die.face]
        size = -(-len(others) // -(-len(others) // BUTTONS))
        for start in range(0, len(others), size):
            faces = tuple(others[start : start + size])
            do = questions.ask(roller, pending, partial(questions.among, index=index, sides=die.sides, faces=faces))
            text = f"{die_text(die)} to {span(faces)}", f"{die.face} to {span(faces)}"
            options.append(choice(kind(die.sides), die_text(die) if size == len(others) else text, do))
    return one_press_each(View(top="Change which?"), options, as_list=True)
