"""The dice game in play. Keys 1 to 4 spend the open roll while it has anything left, and are the seats otherwise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from stakelight.base.words import counted, sentences
from stakelight.core.commands import Command, NewScene
from stakelight.games.dice import commands, ledger
from stakelight.games.dice.correction import correctable
from stakelight.games.dice.roller import DiceRoller
from stakelight.games.dice.screens import counting, fight, foes, pools, roll_picture
from stakelight.games.dice.spending import NEEDS_LOCATION, NEEDS_NO_ROLL, OPTIONS, Kind, Option, expiring, title
from stakelight.games.dice.state import FOES, DiceState, RollResult
from stakelight.games.dice.throws import plan_for
from stakelight.games.dice.wording import outcome_text, tally_text
from stakelight.panel import icons, names
from stakelight.panel.canvas import Wording
from stakelight.panel.font import NARROW
from stakelight.panel.view import KEYS, UNDO, Context, Do, Key, Notice, View, choice, pause_key
from stakelight.throws import questions
from stakelight.throws.questions import fix_roll

_LABELS: dict[Option, str] = {
    "heavy_hit": "Heavy",
    "targeted_hit": "Target",
    "glancing_blow": "Glance",
    "adverse_hit": "Adverse",
    "carry_through": "Carry",
    "shift_tempo": "Tempo",
    "narrated": "Narrate",
}


def screen(context: Context[DiceState]) -> View:
    table, roll = context.table, context.table.open_roll
    if table.waiting_throws and not _to_spend(table) and (offer := questions.waiting(DiceRoller(table))):
        return offer
    view = _between_rolls(table)
    if shown := table.this_rounds_roll:
        view = View(
            top=_top(table),
            paint=partial(roll_picture.paint, table=table, roll=shown),
            turns=roll_picture.turns(shown),
        )
    minus, plus = _minus_and_plus(table)
    view = replace(
        view,
        minus=Key(tap=minus, hold=Do(open=_foes) if table.more_foes else _pools(table, FOES)),
        plus=Key(tap=plus, hold=Do(commands.NextRound())),
        undo=UNDO,
    )
    if not roll or not _to_spend(table):
        rest = _seats(table)[(context.page + 1) * KEYS :]
        more = "foes" if rest[:1] == [FOES] else "more" if rest else "seats"
        keys = [_seat_key(table, number) for number in _seats(table)]
        keys += [Key()] * (KEYS - len(keys))
        for number, fix in enumerate(_corrections(table)):
            if roll or not keys[number].hold:  # once a roll is closed, a seat's held boons matter more than its faces
                keys[number] = replace(keys[number], hold=fix)
        return replace(view, keys=keys, more=more, go=Key() if len(keys) <= KEYS else None)

    kind: Kind = "complication" if roll.complications else "boon"
    narrate = _spend(table, roll.seat, "narrated")
    holds = zip(OPTIONS[kind], _corrections(table) or [narrate] * KEYS, strict=False)
    keys = [Key(_LABELS[option], _spend(table, roll.seat, option), hold=hold) for option, hold in holds]
    go = Key("narrate", narrate) if roll.complications else Key("hold", Do(commands.FinishRoll(), "all"))
    return replace(view, keys=keys, go=go)


def _to_spend(table: DiceState) -> bool:
    """Held boons don't count here, so that the keys mean the same with them as without."""
    roll = table.open_roll
    return bool(roll and (roll.complications or roll.boons))


def _minus_and_plus(table: DiceState) -> tuple[Do, Do]:
    roll, less, more = (
        table.open_roll,
        Do(say="Hold minus to roll for the foes"),
        Do(say="Hold plus for the next round"),
    )
    if ledger.in_a_fight(table) and table.this_rounds_roll:
        aim, change = (Do(open=partial(own, rolls=table.rolls)) for own in (fight.target, fight.magnitude))
        return aim, change if roll else more
    return (fight.magnitude_key(roll, -1), fight.magnitude_key(roll, 1)) if roll else (less, more)


def _top(table: DiceState) -> Wording:
    if count := len(table.waiting_throws):
        return f"{counted(count, 'throw')} waiting"
    if ledger.in_a_fight(table):
        lead, left = f"R{table.round}", f"{len(ledger.to_act(table)) or 'none'} to act"
        return f"{lead} {table.initiative} first, {left}", f"{lead} {table.initiative}, {left}", f"{lead}, {left}"
    return f"Round {table.round}: {table.initiative} first", f"R{table.round} {table.initiative} first"


def _corrections(table: DiceState) -> list[Do]:
    """What holding each key does under dice that the camera read."""
    roll = correctable(table)
    return [counting.under_key(table, roll, key) for key in range(KEYS)] if roll and roll.seen else []


def _foes(context: Context[DiceState]) -> View:
    table = context.table
    numbers = [number for number in table.everyone if number >= FOES]
    keys = [replace(_seat_key(table, number), text=names.of_seat(table, number), blind=False) for number in numbers]
    return View(top="Which foes roll?", keys=keys, in_play=True)


def _seats(table: DiceState) -> list[int]:
    return list(table.everyone)


def _pools(table: DiceState, seat: int) -> Do:
    return Do(open=partial(pools.saved, plan=plan_for(table, seat)))


def _seat_key(table: DiceState, number: int) -> Key:
    seat = table.seat(number)
    last_round = expiring(seat.held, table.round) > 0
    waiting, standing = ({who.seat for who in own(table)} for own in (ledger.to_act, ledger.standing))
    acted = ledger.in_a_fight(table) and number in standing - waiting
    return Key(
        names.on_key(table, number),
        _pools(table, number),
        hold=Do(open=partial(boons, seat=number)) if seat.held else None,
        badge=(icons.BOON + "!" * last_round) * bool(seat.held) + icons.TICK * acted,
        lit=last_round,
        struck=seat.away or (bool(seat.fighters) and number not in standing),
        blind=True,
    )


def _between_rolls(table: DiceState) -> View:
    holders = [seat for seat in map(table.seat, _seats(table)) if seat.held]
    last = [seat.name for seat in holders if expiring(seat.held, table.round)]
    lines: list[Wording] = [
        "Tap who rolls. Hold GO: menu",
        f"Hold {icons.MINUS_KEY}: foes, {icons.PLUS_KEY}: next round",
    ]
    if holders:
        held = ([f"{name} {icons.BOON}{len(seat.held)}" for name in names.ways(seat.name, table)] for seat in holders)
        lines[0] = tuple(f"Held: {', '.join(way)}" for way in zip(*held, strict=True))
        lines[1] = names.people("Use now or lose: ", last, table) if last else "Hold a seat to spend one."
    if ledger.in_a_fight(table):
        lines = [fight.to_act(table), lines[1 if last else 0]]
    top = (f"Initiative: {table.initiative}", f"{table.initiative} first")
    return View(top=top, title=f"Round {table.round}", lines=lines)


def _spend(table: DiceState, seat: int, option: Option) -> Do:
    """Spend what this seat should spend next: the roll's complications, else its oldest boon, held ones first."""
    roll = table.open_roll
    settling = roll and roll.seat == seat and roll.complications
    command: Callable[..., Command] = partial(commands.Spend, option)
    if table.seat(seat).held and not settling:
        command = partial(commands.SpendHeld, seat, option)
    if option in NEEDS_LOCATION:
        return Do(open=partial(_location, roll=roll, option=option, command=command))
    kind: Kind = "complication" if settling else "boon"
    if option == "carry_through" and roll and ledger.neighbours(table, roll, kind):
        return Do(open=partial(fight.neighbour, roll=roll, kind=kind, command=command))
    return Do(command(), "all")


def notice(before: DiceState, after: DiceState, command: Command) -> Notice | None:
    if isinstance(command, commands.Spend | commands.SpendHeld):
        return Notice(_bought(before, after, command))
    if isinstance(command, commands.Roll | commands.CorrectRoll) and after.roll:
        return _read(before, after, after.roll, command)
    if isinstance(command, commands.NextRound):
        lost = [(before.seat(number), expiring(before.seat(number).held, before.round)) for number in _seats(before)]
        if any(count for _, count in lost):  # a lost boon is never cut short
            losses = (f"{names.ways(seat.name, before)[1]} loses {counted(n, 'held boon')}" for seat, n in lost if n)
            return Notice(sentences(f"Round {after.round}", *losses), whole=True)
    return None


def _read(
    before: DiceState, after: DiceState, roll: RollResult, command: commands.Roll | commands.CorrectRoll
) -> Notice | None:
    """What the picture of a roll of real dice leaves unsaid."""
    if isinstance(command, commands.CorrectRoll):
        undone = len(before.roll.spent) - len(roll.spent) if before.roll else 0
        return Notice(f"Corrected: {counted(undone, 'spend')} undone" if undone else "Corrected")
    if after.waiting_throws and not _to_spend(after):  # the next throw is on offer in its place
        text = sentences(roll.who, tally_text(roll.tally), outcome_text(after, roll))
        return Notice(names.shortened(text, after), whole=True)
    if roll.seen and not before.seat(roll.seat).real_dice:
        return Notice("Misread? Hold the key below")
    return None


def _bought(before: DiceState, after: DiceState, command: commands.Spend | commands.SpendHeld) -> str:
    """What a press bought, by its full name, and why if that changed nothing."""
    option, name = command.option, title(command.option)
    if option == "shift_tempo":
        return f"{name}: {after.initiative} first"
    if option == "narrated" or not (before.roll and after.roll):
        return name
    old, new = before.roll.hit, after.roll.hit
    if option == "targeted_hit" and new.located_by == "gm":
        return "The GM's location stands"
    if option in NEEDS_LOCATION:
        return f"{name}: {new.location}"
    if old == new:
        return f"{name}: hit too small" if option == "carry_through" else f"{name}: still {new.magnitude}"
    return name if option == "carry_through" else f"{name}: Magnitude {new.magnitude}"


def _location(
    context: Context[DiceState], roll: RollResult | None, option: Option, command: Callable[[str], Command]
) -> View | None:
    if not roll or context.table.open_roll != roll:  # a phone has spent it, or rolled again
        return None
    places = context.table.rules.places
    return View(top=title(option), keys=[choice(names.place_label(p), p, Do(command(p), "all")) for p in places])


def boons(context: Context[DiceState], seat: int | None = None) -> View:
    """Every way to spend one seat's boons, or anyone's."""
    table, roll = context.table, context.table.open_roll
    keys = []
    rolling_first = sorted(_seats(table), key=lambda number: not roll or number != roll.seat)
    for number in rolling_first if seat is None else [seat]:
        who = table.seat(number)
        own = roll if roll and roll.seat == number else None
        count = len(who.held) + (own.boons if own else 0)
        if not count or (own and own.complications):
            continue
        # While the roll has boons of its own, the play screen's keys offer the rest.
        for option in OPTIONS["boon"] if own and not own.boons else NEEDS_NO_ROLL:
            what = f"{icons.BOON}{count}: {title(option)}"
            full, word = names.of_seat(table, number)
            text = tuple(f"{name} {what}" for name in (full, word, NARROW.shorten(word, 40)))
            keys.append(choice(_LABELS[option], text, _spend(table, number, option)))
    return View(top="Spend a boon", title="" if keys else "None to spend", keys=keys)


def menu(state: DiceState) -> list[Key]:
    swap = commands.SetInitiative("foes" if state.initiative == "players" else "players")
    return [
        choice("Scene", "New scene", Do(NewScene(), "all")),
        choice("Boons", "Held boons; narrate a boon", Do(open=boons)),
        choice("Init", f"Initiative to the {swap.side}", Do(swap, "all")),
        choice("Exp", "Add experience to this roll", Do(commands.ClaimExperience(), "all")),
        pause_key(state),
        choice("Fix", "Correct the last roll", replace(fix_roll(DiceRoller(state)), close="all")),
        choice("Foes", "Foes: add, remove", Do(open=foes.kinds)),
        choice("Fight", "The fight: tallies, who is down", Do(open=fight.everyone)),
    ]
