"""Pieces that several of the dice game's screens share."""

from stakelight.base.words import format_pool
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.state import DiceState, Pool
from stakelight.games.dice.throws import RollPlan
from stakelight.panel import names
from stakelight.panel.font import legible
from stakelight.panel.view import Context


def watching(context: Context[DiceState]) -> bool:
    """Whether a throw would be read."""
    return context.status.camera and context.status.has_camera and not context.table.settings.camera_paused


def plan_top(table: DiceState, plan: RollPlan) -> tuple[str, ...]:
    texture = plan.texture_at(table) + ", exp." * plan.experience
    return *(f"{name}, {texture}" for name in names.of_seat(table, plan.seat)), texture


def fighter_names(table: DiceState, who: Who) -> tuple[str, ...]:
    """From the fullest to the briefest. A foe's number is never cut off."""
    full, word = names.of_seat(table, who.seat)
    if len(table.seat(who.seat).fighters) < 2 or not who.number:
        return full, word
    return tuple(f"{name} {who.number}" for name in (full, word, *(word[:kept] for kept in (7, 5, 3, 2))))


def pool_text(pool: Pool) -> tuple[str, ...]:
    dice = format_pool(pool.dice)
    return (dice,) if _name(pool) == dice else (f"{pool.name}: {dice}", pool.name)


def pool_label(pool: Pool, pools: tuple[Pool, ...]) -> tuple[str, ...]:
    return names.label(_name(pool), tuple(map(_name, pools)))


def _name(pool: Pool) -> str:
    return pool.name if legible(pool.name) else format_pool(pool.dice)
