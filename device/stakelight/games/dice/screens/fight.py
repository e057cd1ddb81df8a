"""A fight on the keys: a roll's target and its neighbours, and the ledger."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from stakelight.core.commands import Command
from stakelight.games.dice import commands, ledger
from stakelight.games.dice.fighters import MAX_TALLY, Who
from stakelight.games.dice.screens import pools
from stakelight.games.dice.screens.choices import fighter_names
from stakelight.games.dice.spending import Kind
from stakelight.games.dice.state import FOES, MAX_MAGNITUDE, DiceState, RollResult
from stakelight.games.dice.throws import plan_for
from stakelight.games.dice.wording import taken_text
from stakelight.panel import names
from stakelight.panel.choices import BUTTONS, one_press_each
from stakelight.panel.icons import MINUS_KEY, PLUS_KEY, TICK
from stakelight.panel.view import BACK, Context, Do, Key, View, choice


def to_act(table: DiceState) -> tuple[str, ...]:
    """Who has yet to act, down to how many. The foes of a kind are counted together."""
    waiting = [who.seat for who in ledger.to_act(table)]
    if not waiting:
        return ("Everyone has acted",)
    counts = {seat: f" ({n})" * (n > 1) for seat in waiting if (n := waiting.count(seat))}
    ways = zip(*([name + count for name in names.of_seat(table, seat)] for seat, count in counts.items()), strict=True)
    return *(f"To act: {', '.join(way)}" for way in ways), f"{len(waiting)} have yet to act"


def _whom(table: DiceState, who: Who, do: Do, lit: bool = False) -> Key:
    ways = fighter_names(table, who)
    return choice(ways, ways, do, lit=lit)


def _one_of(top: str, options: Sequence[Key], page: int, screen: Callable[..., View | None]) -> View:
    """Each takes one press, and where there are too many GO leads to the next six."""
    shown = list(options[page * (BUTTONS - 1) :] or options)
    if len(shown) > BUTTONS:
        shown[BUTTONS - 1 :] = [choice("more", "More", Do(swap=partial(screen, page=page + 1)))]
    return replace(one_press_each(View(top=top, in_play=True), shown, as_list=True), answers=())


def target(context: Context[DiceState], rolls: int, allies: bool = False, page: int = 0) -> View | None:
    """The attacker's own side is a press further, so that no slip hits a friend."""
    table, roll = context.table, context.table.this_rounds_roll
    if roll is None or table.rolls != rolls:  # a phone has rolled since
        return None
    whom = ledger.targets(table, roll.actor, allies)
    options = [_whom(table, who, Do(commands.SetTarget(who), "all"), who == roll.target) for who in whom]
    if not allies:
        miss = choice("Miss", ("A miss, or no attack", "A miss"), Do(commands.SetTarget(None), "all"), lit=roll.missed)
        ally = choice("Ally", "An ally", Do(open=partial(target, rolls=rolls, allies=True)))
        options = [miss, *options, *[ally] * bool(ledger.targets(table, roll.actor, allies=True))]
    return _one_of("Who is hit?", options, page, partial(target, rolls=rolls, allies=allies))


def neighbour(
    context: Context[DiceState], roll: RollResult, kind: Kind, command: Callable[..., Command], page: int = 0
) -> View | None:
    table = context.table
    if table.open_roll != roll:  # a phone has spent it, or rolled again
        return None
    options = [_whom(table, who, Do(command(onto=who), "all")) for who in ledger.neighbours(table, roll, kind)]
    options.append(choice("Other", ("Someone not listed", "Other"), Do(command(), "all")))
    top = "Carried onto whom?" if kind == "boon" else "Deflected onto whom?"
    return _one_of(top, options, page, partial(neighbour, roll=roll, kind=kind, command=command))


def magnitude_key(roll: RollResult, change: int) -> Do:
    return Do(commands.SetMagnitude(min(max(roll.magnitude + change, 0), MAX_MAGNITUDE)))


def magnitude(context: Context[DiceState], rolls: int) -> View | None:
    roll = context.table.open_roll
    if roll is None or context.table.rolls != rolls:
        return None
    less, more = (Key(tap=magnitude_key(roll, change)) for change in (-1, 1))
    lines = [f"{MINUS_KEY} less    {PLUS_KEY} more"]
    return View(title=f"Base Magnitude {roll.magnitude}", lines=lines, minus=less, plus=more, in_play=True)


def everyone(context: Context[DiceState]) -> View:
    """The ledger, with the foes first."""
    table, keys = context.table, [choice("Foes", "Bring foes in, or take them out", Do(open=_kinds))]
    for who, own in sorted(ledger.fighters(table).items(), key=lambda pair: pair[0].seat < FOES):
        ways, mark = fighter_names(table, who), ", down" if own.down else f" {TICK}" * bool(own.acted)
        text = (*(f"{name}: took {own.total}{mark}" for name in ways), f"{ways[-1]}: {own.total}{mark}")
        keys.append(Key(ways, Do(open=partial(_fighter, who=who)), text=text, struck=own.down))
    return View(top="The fight", keys=keys)


def _kinds(context: Context[DiceState]) -> View:
    table, keys = context.table, []
    for seat, kind in enumerate(table.all_foes, FOES):
        count = len(kind.fighters)
        more, fewer = (Do(commands.SetFoes(seat, max(count + change, 0))) for change in (1, -1))
        text = tuple(f"{name}: {count or 'none'}" for name in names.of_seat(table, seat))
        keys.append(Key(names.on_key(table, seat), more, fewer, text))
    return View(top=("Tap: 1 more. Hold: 1 fewer", "Tap +1, hold -1"), keys=keys, go=Key("done", Do(close="all")))


def _fighter(context: Context[DiceState], who: Who) -> View | None:
    table = context.table
    if (own := ledger.fighters(table).get(who)) is None:
        return None
    plan = replace(plan_for(table, who.seat), by=who.number)
    return View(
        top=fighter_names(table, who),
        lines=[f"Has taken {taken_text(own)}", f"{MINUS_KEY}{PLUS_KEY} change the tally"],
        keys=[
            Key("Down", Do(commands.SetDown(who, not own.down), "all"), lit=own.down),
            Key("Acted", Do(commands.SetActed(who, not own.acted)), lit=bool(own.acted)),
            Key("Roll", Do(close="all", open=partial(pools.saved, plan=plan))),
            Key("Clear", Do(commands.ChangeTally(who, -MAX_TALLY))) if own.taken else Key(),
        ],
        go=Key("back", BACK),
        minus=Key(tap=Do(commands.ChangeTally(who, -1))),
        plus=Key(tap=Do(commands.ChangeTally(who, 1))),
    )
