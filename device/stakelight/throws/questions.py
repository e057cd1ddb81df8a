"""What the box asks about a throw before it counts. `pending.unknown` says which question is next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from stakelight.base.words import format_pool, listed
from stakelight.core.limits import MAX_SEATS
from stakelight.panel import names
from stakelight.panel.canvas import Wording
from stakelight.panel.choices import legend, one_press_each, span
from stakelight.panel.icons import MINUS_KEY, PLUS_KEY
from stakelight.panel.view import BACK, KEYS, UNDO, AnyContext, Do, Key, View, choice
from stakelight.throws import arrivals
from stakelight.throws.dice import KINDS, MAX_THROWN, PERCENTILE, Thrown, face_of, faces_of
from stakelight.throws.pending import (
    AnyRoller,
    Pending,
    Plan,
    Unknown,
    amending,
    applies,
    counted,
    offered,
    pools,
    refusal,
    unknown,
)
from stakelight.throws.pictures import dice_text, die_text, face_text, kind, paint_dice, paint_one
from stakelight.throws.waiting import SetWaitingThrows

Asking = Callable[[AnyRoller, Pending], View]

_WHY = {"cocked": "is cocked", "hidden": "is hidden", "unsure": "is hard to read"}


def proceed(roller: AnyRoller, pending: Pending) -> Do:
    """Roll it, ask the next question, or keep it until the game is free."""
    if roller.busy() and not pending.amends:
        return Do(arrivals.keep(roller, pending.dice), "all")
    if pending.plan and unknown(roller, pending) is None:
        return Do(roller.command(counted(roller, pending, pending.plan)), "all")
    return ask(roller, pending)


def ask(roller: AnyRoller, pending: Pending, asking: Asking | None = None) -> Do:
    """Open the next question, or one that the table has asked for."""

    def screen(context: AnyContext) -> View | None:
        return question(type(roller)(context.table), pending, asking)

    return Do(ask=screen)


def question(roller: AnyRoller, pending: Pending, asking: Asking | None = None) -> View | None:
    if not applies(roller, pending):
        return None
    view = (asking or _ASKING[unknown(roller, pending) or "whose"])(roller, pending)
    earlier = pending if asking else pending.before
    back = ask(roller, earlier) if earlier and unknown(roller, earlier) else BACK
    return replace(
        view,
        top=view.top or _who(roller, pending),
        answers=[*view.answers, Key("Cancel" if pending.amends else "Ignore", _ignore(roller, pending))],
        undo=view.undo or Key(tap=back, hold=Do(close="all")),
        unfinished="" if pending.waited or (pending.amends and not pending.extra) else "a throw in question",
        expects=pending,
    )


def waiting(roller: AnyRoller) -> View | None:
    """The oldest waiting throw, on offer. It lies in the play screen's place, so UNDO is the table's."""
    view = question(roller, offered(roller, roller.table.waiting_throws[0], waited=True))
    return view and replace(view, undo=UNDO)


def _who(roller: AnyRoller, pending: Pending) -> Wording:
    return names.of_seat(roller.table, pending.plan.seat) if pending.plan else ""


def _ignore(roller: AnyRoller, pending: Pending) -> Do:
    return Do(SetWaitingThrows(roller.table.waiting_throws[1:]), "all") if pending.waited else BACK


def whose(roller: AnyRoller, pending: Pending, page: int = 0) -> View:
    """A seat key never counts the dice: whoever presses it may be about to throw their own."""
    table, seat = roller.table, pending.plan.seat if pending.plan else None

    def given(number: int) -> Pending:
        plan = pending.plan if pending.plan and number == seat else roller.plan(number)
        return replace(pending, plan=plan, tapped=not pending.amends, claimed=False)

    def claim(number: int) -> Do:
        return proceed(roller, pending.answered(replace(given(number), claimed=True)))

    def offer(number: int, page: int) -> Do:
        return ask(roller, given(number), partial(whose, page=page))

    numbers = list(table.everyone)
    pages = -(-len(numbers) // KEYS)
    page %= pages
    shown = numbers[page * KEYS : (page + 1) * KEYS]
    ahead = f"{roller.other}s" if numbers[(page + 1) % pages * KEYS] >= MAX_SEATS else "seats"
    lead: Wording = "Tap whose it is, then GO."
    if seat is not None:
        then = "GO, or throw now." if pending.tapped else "GO. Or tap a seat."
        lead = (*(f"{name}'s? {then}" for name in names.of_seat(table, seat)), then)
    title = "Whose roll was it?" if pending.amends else "Whose throw?"
    order = sorted(numbers, key=lambda number: number != seat)
    return View(
        top=("A throw has waited", "Waiting") if pending.waited else title,
        title=title,
        lines=[dice_text(pending.dice)],
        paint=partial(
            paint_dice,
            dice=pending.dice,
            lines=(lead, f"{MINUS_KEY} ignore" + f"    {PLUS_KEY} {ahead}" * (pages > 1)),
        ),
        keys=[Key(names.on_key(table, n), offer(n, page), lit=n == seat, struck=table.seat(n).away) for n in shown],
        go=Key() if seat is None else Key("count", claim(seat)),
        minus=Key(
            tap=_ignore(roller, pending),
            hold=offer(MAX_SEATS, len(table.seats) // KEYS) if MAX_SEATS in numbers else None,
        ),
        plus=Key(tap=ask(roller, pending, partial(whose, page=page + 1)), hold=roller.next_round),
        undo=Key(tap=BACK, hold=Do(close="all")),
        answers=[
            Key(table.seat(n).name + f" ({roller.other})" * (n >= MAX_SEATS), claim(n))
            for n in order
            if not table.seat(n).away
        ],
    )


def _belongs(roller: AnyRoller, pending: Pending) -> View:
    extra = pending.extra
    added = pending.amends and len(pending.dice) > len(pending.amends.dice)
    verb, title = ("Add", "Part of the last roll?") if added else ("Swap", "A rethrow?")
    own = proceed(roller, offered(roller, extra))
    keys = [
        Key(verb, proceed(roller, pending.answered(replace(pending, extra=()))), text=f"{verb} it"),
        Key("New", own, text="A new throw"),
    ]
    lines = title, f"{verb} it in, or a new throw?"
    return View(
        title=title,
        lines=[dice_text(extra)],
        paint=partial(paint_dice, dice=extra, lines=lines),
        keys=[*keys, Key(), Key("Ignore", BACK)],
        go=Key(),
        answers=keys,
    )


def _face(roller: AnyRoller, pending: Pending) -> View:
    """The best guesses take one press, and any other face two."""
    index = pending.in_doubt or 0
    die = pending.dice[index]
    wanted = [sides for sides in pending.missing if pending.chosen]
    guesses = [guess for guess in die.guesses if not wanted or guess[0] in wanted]
    sides = next(own for own in (die.sides, *(guess[0] for guess in guesses), *wanted) if not wanted or own in wanted)
    faces = faces_of(sides)
    readings = list(dict.fromkeys([*guesses[:KEYS], *((sides, face) for face in faces)]))

    def answer(reading: tuple[int, int]) -> Key:
        label = f"{kind(reading[0])}: " * (reading[0] != sides) + face_text(*reading)
        return Key(label, showing(roller, pending, index, *reading))

    answers = [answer(reading) for reading in readings]
    size = max(KEYS, -(-len(faces) // 3))
    parts = [faces[start : start + size] for start in range(0, len(faces), size)] if len(readings) > KEYS else []
    spare = [
        Key(span(part), ask(roller, pending, partial(among, index=index, sides=sides, faces=part))) for part in parts
    ]
    minus, plus, go = (*spare, *[Key()] * (3 - len(spare)))
    left_out, other = _left_out(roller, pending, index), ask(roller, pending, partial(_kind, index=index))
    title = f"The {kind(sides)} {_WHY[die.doubt]}" if die.doubt else f"The {kind(sides)}'s face?"
    lines = (
        title,
        ("Press its face, or rethrow.", "Its face? Or rethrow.") if die.doubt else "Press what it shows.",
        legend(spare[:2]),
        f"Hold {MINUS_KEY} no die, {PLUS_KEY} other kind",
    )
    return View(
        top=tuple(f"{who}: die {index + 1} of {len(pending.dice)}" for who in _who(roller, pending)),
        title=title,
        lines=[dice_text(pending.dice), f"What does die {index + 1} show?"],
        paint=partial(paint_one, dice=pending.dice, index=index, lines=lines),
        keys=answers[:KEYS],
        minus=replace(minus, hold=left_out),
        plus=replace(plus, hold=other),
        go=go,
        answers=[*answers, Key("Another kind", other), Key("No die", left_out)],
    )


def showing(roller: AnyRoller, pending: Pending, index: int, sides: int, face: int) -> Do:
    old = pending.dice[index]
    return proceed(roller, pending.with_die(index, Thrown(sides, face, place=old.place, number=old.number)))


def among(roller: AnyRoller, pending: Pending, index: int, sides: int, faces: range | tuple[int, ...]) -> View:
    options = [Key(face_text(sides, face), showing(roller, pending, index, sides, face)) for face in faces]
    return one_press_each(View(title=f"The {kind(sides)}'s face?", lines=["UNDO steps back."]), options)


def _left_out(roller: AnyRoller, pending: Pending, index: int) -> Do:
    return proceed(roller, pending.with_die(index)) if len(pending.dice) > 1 else _ignore(roller, pending)


def _kind(roller: AnyRoller, pending: Pending, index: int) -> View:
    """An index past the last die adds one."""
    old = pending.dice[index] if index < len(pending.dice) else Thrown(0, None, number=-1)
    options = [
        Key(kind(sides), ask(roller, replace(pending.with_die(index, _blank(old, sides)), accepted=True)))
        for sides in KINDS
    ]
    return one_press_each(View(title="Which kind of die?", lines=["d% is the percentile die."]), options)


def _blank(die: Thrown, sides: int) -> Thrown:
    guesses = tuple(guess for guess in die.guesses if guess[0] == sides)
    return Thrown(sides, None, None, guesses, die.place, die.number)


def reconsider(roller: AnyRoller, pending: Pending, index: int) -> Do:
    """Ask about a die that had been read."""
    return ask(roller, pending.with_die(index, _blank(pending.dice[index], pending.dice[index].sides)))


def fix_roll(roller: AnyRoller) -> Do:
    """Ask what is wrong with the last roll."""
    last = roller.last()
    return ask(roller, amending(last), which_die) if last else Do(say="No real dice to correct")


def which_die(roller: AnyRoller, pending: Pending) -> View:
    options = [
        choice(face_text(die.sides, die.face), die_text(die), reconsider(roller, pending, index))
        for index, die in enumerate(pending.dice)
    ]
    if pending.amends:
        options.append(choice("Seat", "Another seat", ask(roller, pending, whose)))
        if roller.bases(pending.dice):
            options.append(choice("Base", f"The base {kind(roller.base)}", ask(roller, pending, _base)))
    if len(pending.dice) < MAX_THROWN:
        options.append(choice("Add", "Add a die", ask(roller, pending, partial(_kind, index=len(pending.dice)))))
    return one_press_each(View(top="What is wrong?"), options, as_list=True)


def _dice(roller: AnyRoller, pending: Pending) -> View:
    """They are not the chosen pool, a percentile die is alone, or the table would refuse them."""
    missing = sorted(pending.missing.elements())
    loose = replace(pending, accepted=True)
    usable = pending.chosen and not loose.missing and not refusal(roller, loose)
    keys = [Key("Use", proceed(roller, pending.answered(loose)), text="Use these dice") if usable else Key(), Key()]
    title = f"That is not {format_pool(pending.chosen)}" if pending.chosen else "These can't be rolled"
    advice = "Use them, or throw again."
    if missing and len(pending.dice) < MAX_THROWN:
        added = pending.with_die(len(pending.dice), Thrown(missing[0], None, number=-1))
        keys[1] = Key(f"+{kind(missing[0])}", ask(roller, added), text=f"Enter the {kind(missing[0])}")
        advice = f"Missing: {listed([kind(sides) for sides in missing])}."
        title = title if pending.chosen else "A d% needs a d10"
    elif not usable:
        advice = refusal(roller, loose).partition(". ")[0].removesuffix(".") + "."
    keys.append(Key("Fix", ask(roller, pending, which_die), text="Correct a die"))
    return View(
        title=title,
        lines=[dice_text(pending.dice), advice],
        paint=partial(paint_dice, dice=pending.dice, lines=(title, advice)),
        keys=[*keys, Key("Ignore", _ignore(roller, pending))],
        go=Key(),
        answers=keys,
    )


def _pair(roller: AnyRoller, pending: Pending) -> View:
    tens = pending.dice[pending.indexes(PERCENTILE)[pending.paired]]
    first = pending.indexes(10)[pending.paired]

    def paired(index: int) -> Key:
        after = pending.answered(replace(pending, dice=pending.moved(index, first), paired=pending.paired + 1))
        return Key(str(face_of((tens, pending.dice[index]))), proceed(roller, after))

    lines = [f"Which d10 goes with the {face_text(PERCENTILE, tens.face)}?"]
    return one_press_each(View(title="The d100 is…", lines=lines), [paired(index) for index in pending.partners])


def _pool(roller: AnyRoller, pending: Pending) -> View:
    plan = pending.plan or Plan(0)

    def chosen(index: int) -> Key:
        after = replace(pending, plan=replace(plan, dice=roller.saved(plan.seat)[index], pool=index))
        return replace(roller.pool_key(plan.seat, index), tap=proceed(roller, pending.answered(after)))

    return one_press_each(View(top="Which pool?"), [chosen(index) for index in pools(roller, pending)], as_list=True)


def _base(roller: AnyRoller, pending: Pending) -> View:
    first, die = pending.indexes(roller.base)[0], kind(roller.base)

    def based(index: int, meaning: str) -> Key:
        face = pending.dice[index].face
        after = pending.answered(replace(pending, dice=pending.moved(index, first), based=True))
        return choice(str(face), (f"{die} shows {face}: {meaning}", f"{face}: {meaning}"), proceed(roller, after))

    view = View(top=(f"Which {die} is the base?", f"Base {die}?"))
    return one_press_each(view, [based(*rival) for rival in roller.bases(pending.dice).items()], as_list=True)


_ASKING: dict[Unknown, Asking] = {
    "whose": whose,
    "belongs": _belongs,
    "face": _face,
    "dice": _dice,
    "pair": _pair,
    "pool": _pool,
    "base": _base,
}
