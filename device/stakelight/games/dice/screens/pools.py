"""From a seat to a roll: its saved pools, or a pool built on the spot. A throw that lands meanwhile is that seat's."""

from dataclasses import replace
from functools import partial

from stakelight.base.words import format_pool
from stakelight.games.dice import commands
from stakelight.games.dice.roller import refusal
from stakelight.games.dice.rules import MAX_DICE, TEXTURES, Texture
from stakelight.games.dice.screens import counting
from stakelight.games.dice.screens.choices import plan_top, pool_label, pool_text, watching
from stakelight.games.dice.state import MAX_MAGNITUDE, MAX_POOLS, DiceState, Pool
from stakelight.games.dice.throws import RollPlan
from stakelight.panel import icons
from stakelight.panel.canvas import BODY_TOP, LINE, WIDTH, Canvas
from stakelight.panel.view import BACK, Context, Do, Key, View, choice


def next_texture(texture: Texture) -> Texture:
    return TEXTURES[(TEXTURES.index(texture) + 1) % len(TEXTURES)]


def _go(table: DiceState, plan: RollPlan) -> Do:
    if not table.seat(plan.seat).real_dice:
        return Do(plan.roll(), "all")
    # Say no now, and not after every face has been keyed in.
    why = refusal(table, plan.roll((1,) * len(plan.dice)))
    return Do(say=why) if why else Do(open=partial(counting.faces, plan=plan))


def saved(context: Context[DiceState], plan: RollPlan) -> View | None:
    table = context.table
    if plan.overtaken(table):
        return None
    pools, real = table.seat(plan.seat).character.pools, table.seat(plan.seat).real_dice
    if not pools:
        return build(context, plan)
    keys = []
    for index, pool in enumerate(pools):
        chosen = replace(plan, dice=pool.dice, pool=index, magnitude=pool.magnitude)
        keys.append(Key(pool_label(pool, pools), _go(table, chosen), _go(table, replace(chosen, experience=True))))
    texture = next_texture(plan.texture_at(table))
    return View(
        top=plan_top(table, plan),
        paint=partial(_paint_pools, pools=pools, real=real, watched=watching(context)),
        keys=keys,
        minus=Key(tap=Do(commands.SetRealDice(plan.seat, not real))),
        plus=Key(tap=Do(open=partial(build, plan=plan))),
        go=Key("texture", Do(swap=partial(saved, plan=replace(plan, texture=texture)))),
        expects=plan,
    )


def _paint_pools(canvas: Canvas, turn: int, pools: tuple[Pool, ...], real: bool, watched: bool) -> None:
    half = WIDTH // 2
    for index, pool in enumerate(pools):
        column, row = divmod(index, 2)
        x, y = column * half, BODY_TOP + row * LINE
        canvas.text(x, y, f"{index + 1}:", 8)
        canvas.text(x + 10, y, format_pool(pool.dice), (half if len(pools) > 2 else WIDTH) - 12)
    canvas.text(
        0, BODY_TOP + 2 * LINE, "Throw, or pick (hold: with exp.)" if watched else "Hold a pool: with experience"
    )
    canvas.text(0, BODY_TOP + 3 * LINE, f"{icons.MINUS_KEY} {'[REAL DICE]' if real else 'real dice'}", half)
    canvas.text(half, BODY_TOP + 3 * LINE, f"{icons.PLUS_KEY} new pool")


def build(context: Context[DiceState], plan: RollPlan) -> View | None:
    if plan.overtaken(context.table):
        return None
    table, real = context.table, context.table.seat(plan.seat).real_dice

    def become(new: RollPlan) -> Do:
        return Do(swap=partial(build, plan=new))

    full = Do(say=f"A pool holds at most {MAX_DICE} dice")
    keys = [
        Key(f"d{sides}", become(replace(plan, dice=(*plan.dice, sides))) if len(plan.dice) < MAX_DICE else full)
        for sides in table.rules.sizes
    ]
    more, less = (replace(plan, magnitude=min(max(plan.magnitude + step, 0), MAX_MAGNITUDE)) for step in (1, -1))
    keys += [
        _save_key(table, plan),
        Key("Exp", become(replace(plan, experience=not plan.experience)), lit=plan.experience),
        Key("Texture", become(replace(plan, texture=next_texture(plan.texture_at(table))))),
        Key(f"Mag {plan.magnitude}", become(more), hold=become(less)),
        Key("Real", Do(commands.SetRealDice(plan.seat, not real)), lit=real),
    ]
    notes = [f"Magnitude {plan.magnitude}", *["experience"] * plan.experience, *["real dice"] * real]
    counted = Key("counted", Do(open=partial(counting.net, plan=plan)))
    return View(
        top=plan_top(table, plan),
        title=format_pool(plan.grouped) or ("Throw, or add dice" if watching(context) else "Add dice"),
        lines=[", ".join(notes), f"{icons.MINUS_KEY}{icons.PLUS_KEY} more dice, save, options"],
        keys=keys,
        go=Key("faces" if real else "roll", _go(table, plan)) if plan.dice else counted,
        go_always=True,
        undo=Key(tap=become(replace(plan, dice=plan.dice[:-1])) if plan.dice else BACK, hold=Do(close="all")),
        expects=plan,
    )


def _save_key(table: DiceState, plan: RollPlan) -> Key:
    pools = table.seat(plan.seat).character.pools
    if not plan.dice:
        return Key("Save", Do(say="Add a die first"))
    for number, known in enumerate(pools, 1):
        if (known.dice, known.magnitude) == (plan.grouped, plan.magnitude):
            return Key("Saved", Do(say=f"It is saved on key {number}"), lit=True)
    pool = Pool("", plan.grouped, plan.magnitude)
    if len(pools) < MAX_POOLS:
        return Key("Save", Do(commands.SavePool(plan.seat, pool)))
    return Key("Save", Do(open=partial(_save_over, seat=plan.seat, pool=pool)))


def _save_over(context: Context[DiceState], seat: int, pool: Pool) -> View:
    pools = context.table.seat(seat).character.pools
    keys = [
        choice(pool_label(old, pools), pool_text(old), Do(commands.SavePool(seat, pool, index), "this"))
        for index, old in enumerate(pools)
    ]
    return View(top="Save over which?", keys=keys)
