"""Real dice once a pool is chosen: thrown under the camera, keyed in face by face, or counted by their player."""

from functools import partial

from msgspec.structs import replace

from stakelight.base.words import format_pool
from stakelight.games.dice.plan import RollPlan
from stakelight.games.dice.screens.choices import plan_top, watching
from stakelight.games.dice.state import DiceState
from stakelight.panel.choices import span
from stakelight.panel.icons import BOON, COMPLICATION, MINUS_KEY, PLUS_KEY
from stakelight.panel.view import BACK, KEYS, Context, Do, Key, View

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
