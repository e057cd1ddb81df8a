"""From a seat to a roll: its saved pools, a pool built on the spot, and the faces of physical dice."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random

from device.errors import StakelightError
from device.games.dice import commands
from device.games.dice.play import play
from device.games.dice.rules import MAX_DICE, TEXTURES, Texture, format_pool
from device.games.dice.state import MAX_MAGNITUDE, MAX_POOLS, Pool
from device.panel import icons, names
from device.panel.canvas import BODY_TOP, LINE, WIDTH, Canvas
from device.panel.font import legible
from device.panel.view import BACK, KEYS, Context, Do, Key, View, choice
from device.table.state import TableState


@dataclass(frozen=True)
class Plan:
    """A roll in the making. `pool` is the saved pool that the dice came from, and `real` means physical dice."""

    seat: int
    dice: tuple[int, ...] = ()
    pool: int | None = None
    texture: Texture | None = None
    experience: bool = False
    magnitude: int = 1
    real: bool = False

    @property
    def grouped(self) -> tuple[int, ...]:
        """A built pool's dice with those of one size together, in whatever order they were added."""
        return self.dice if self.pool is not None else tuple(sorted(self.dice, key=self.dice.index))

    def roll(self, faces: tuple[int, ...] | None = None) -> commands.Roll:
        if self.pool is not None:
            return commands.Roll(self.seat, self.pool, None, faces, self.experience, self.texture)
        return commands.Roll(self.seat, None, self.grouped, faces, self.experience, self.texture, self.magnitude)

    def texture_at(self, table: TableState) -> Texture:
        return self.texture or table.seat(self.seat).character.texture


def next_texture(texture: Texture) -> Texture:
    return TEXTURES[(TEXTURES.index(texture) + 1) % len(TEXTURES)]


def pool_text(pool: Pool) -> tuple[str, ...]:
    dice = format_pool(pool.dice)
    return (dice,) if _name(pool) == dice else (f"{pool.name}: {dice}", pool.name)


def _name(pool: Pool) -> str:
    return pool.name if legible(pool.name) else format_pool(pool.dice)


def _label(pool: Pool, pools: tuple[Pool, ...]) -> tuple[str, ...]:
    return names.label(_name(pool), tuple(map(_name, pools)))


def _top(table: TableState, plan: Plan) -> tuple[str, ...]:
    texture = plan.texture_at(table)
    return *(f"{name}, {texture}" for name in names.of_seat(table, plan.seat)), texture


def _go(table: TableState, plan: Plan) -> Do:
    if not plan.real:
        return Do(plan.roll(), "all")
    # Say no now, and not after every face has been keyed in.
    try:
        play(table, plan.roll((1,) * len(plan.dice)), Random(0))
    except StakelightError as refusal:
        return Do(say=str(refusal))
    return Do(open=partial(faces, plan=plan))


def saved(context: Context, plan: Plan) -> View:
    table = context.table
    pools = table.seat(plan.seat).character.pools
    if not pools:
        return build(context, plan)
    keys = []
    for index, pool in enumerate(pools):
        chosen = replace(plan, dice=pool.dice, pool=index)
        keys.append(Key(_label(pool, pools), _go(table, chosen), _go(table, replace(chosen, experience=True))))
    texture = next_texture(plan.texture_at(table))
    return View(
        top=_top(table, plan),
        paint=partial(_paint_pools, pools=pools, real=plan.real),
        keys=keys,
        minus=Key(tap=Do(swap=partial(saved, plan=replace(plan, real=not plan.real)))),
        plus=Key(tap=Do(open=partial(build, plan=plan))),
        go=Key("texture", Do(swap=partial(saved, plan=replace(plan, texture=texture)))),
    )


def _paint_pools(canvas: Canvas, turn: int, pools: tuple[Pool, ...], real: bool) -> None:
    half = WIDTH // 2
    for index, pool in enumerate(pools):
        column, row = divmod(index, 2)
        x, y = column * half, BODY_TOP + row * LINE
        canvas.text(x, y, f"{index + 1}:", 8)
        canvas.text(x + 10, y, format_pool(pool.dice), (half if len(pools) > 2 else WIDTH) - 12)
    canvas.text(0, BODY_TOP + 2 * LINE, "Hold a pool: with experience")
    canvas.text(0, BODY_TOP + 3 * LINE, f"{icons.MINUS_KEY} {'[REAL DICE]' if real else 'real dice'}", half)
    canvas.text(half, BODY_TOP + 3 * LINE, f"{icons.PLUS_KEY} new pool")


def build(context: Context, plan: Plan) -> View:
    table = context.table

    def become(new: Plan) -> Do:
        return Do(swap=partial(build, plan=new))

    full = Do(say=f"A pool holds at most {MAX_DICE} dice")
    keys = [
        Key(f"d{sides}", become(replace(plan, dice=(*plan.dice, sides))) if len(plan.dice) < MAX_DICE else full)
        for sides in table.rules.dice.sizes
    ]
    more, less = (replace(plan, magnitude=min(max(plan.magnitude + step, 0), MAX_MAGNITUDE)) for step in (1, -1))
    keys += [
        _save_key(table, plan),
        Key("Exp", become(replace(plan, experience=not plan.experience)), lit=plan.experience),
        Key("Texture", become(replace(plan, texture=next_texture(plan.texture_at(table))))),
        Key(f"Mag {plan.magnitude}", become(more), hold=become(less)),
        Key("Real", become(replace(plan, real=not plan.real)), lit=plan.real),
    ]
    notes = [f"Magnitude {plan.magnitude}", *["experience"] * plan.experience, *["real dice"] * plan.real]
    return View(
        top=_top(table, plan),
        title=format_pool(plan.grouped) or "Add dice",
        lines=[", ".join(notes), f"{icons.MINUS_KEY}{icons.PLUS_KEY} more dice, save, options"],
        keys=keys,
        go=Key("faces" if plan.real else "roll", _go(table, plan) if plan.dice else _NO_DICE),
        go_always=True,
        undo=Key(tap=become(replace(plan, dice=plan.dice[:-1])) if plan.dice else BACK, hold=Do(close="all")),
    )


_NO_DICE = Do(say="Add a die first")


def _save_key(table: TableState, plan: Plan) -> Key:
    pools = table.seat(plan.seat).character.pools
    if not plan.dice:
        return Key("Save", _NO_DICE)
    for number, known in enumerate(pools, 1):
        if (known.dice, known.magnitude) == (plan.grouped, plan.magnitude):
            return Key("Saved", Do(say=f"It is saved on key {number}"), lit=True)
    pool = Pool("", plan.grouped, plan.magnitude)
    if len(pools) < MAX_POOLS:
        return Key("Save", Do(commands.SavePool(plan.seat, pool)))
    return Key("Save", Do(open=partial(_save_over, seat=plan.seat, pool=pool)))


def _save_over(context: Context, seat: int, pool: Pool) -> View:
    pools = context.table.seat(seat).character.pools
    keys = [
        choice(_label(old, pools), pool_text(old), Do(commands.SavePool(seat, pool, index), "this"))
        for index, old in enumerate(pools)
    ]
    return View(top="Save over which?", keys=keys)


def faces(context: Context, plan: Plan, known: tuple[int, ...] = (), among: range | None = None) -> View:
    """Each press narrows the next die's face: one for a d4, two up to a d12. The last face rolls."""
    sides = plan.grouped[len(known)]
    choices = among or range(1, sides + 1)
    size = 1 if len(choices) <= KEYS else max(KEYS, -(-len(choices) // KEYS))
    keys = []
    for start in range(0, len(choices), size):
        part = choices[start : start + size]
        if len(part) > 1:
            keys.append(Key(f"{part[0]}-{part[-1]}", Do(swap=partial(faces, plan=plan, known=known, among=part))))
        elif len(known) + 1 < len(plan.dice):
            keys.append(Key(str(part[0]), Do(swap=partial(faces, plan=plan, known=(*known, part[0])))))
        else:
            keys.append(Key(str(part[0]), Do(plan.roll((*known, part[0])), "all")))
    back = Do(swap=partial(faces, plan=plan, known=known if among else known[:-1])) if known or among else BACK
    so_far = "… " * (len(known) > 6) + " ".join(map(str, known[-6:]))
    return View(
        top=_top(context.table, plan),
        title=f"Face of the d{sides}?",
        lines=[f"Die {len(known) + 1} of {len(plan.dice)}", f"So far: {so_far}" if known else "UNDO steps back."],
        keys=keys,
        go=Key(),  # a stray GO must not drop the faces
        unfinished="faces half keyed in" if known or among else "",
        undo=Key(tap=back, hold=Do(close="all")),
    )
