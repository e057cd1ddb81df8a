"""What the box asks about a throw before it counts. `stakelight.games.dice.pending` decides which question is next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from stakelight.base.words import listed
from stakelight.core.state import FOES, TableState
from stakelight.games.dice import arrivals, throws
from stakelight.games.dice.commands import NextRound, SetWaitingThrows
from stakelight.games.dice.pending import Doubt, Pending, applies, command, doubt, offered, owed, pools, refusal
from stakelight.games.dice.plan import Plan
from stakelight.games.dice.rules import SIZES, format_pool
from stakelight.games.dice.screens.choices import legend, one_press_each, pool_label, pool_text, span
from stakelight.games.dice.screens.throw_picture import dice_text, die_text, face_text, kind, paint_dice, paint_one
from stakelight.games.dice.state import MAX_THROWN, Thrown
from stakelight.games.dice.throws import PERCENTILE
from stakelight.panel import names
from stakelight.panel.canvas import Wording
from stakelight.panel.icons import MINUS_KEY, PLUS_KEY
from stakelight.panel.view import BACK, KEYS, UNDO, Context, Do, Key, View, choice
from stakelight.vision.readers import Sighting

Asking = Callable[[Context, Pending], View]

_WHY = {"cocked": "is cocked", "hidden": "is hidden", "unsure": "is hard to read"}


def follow(table: TableState, arrival: arrivals.Arrival) -> Do | None:
    if isinstance(arrival, Pending):
        return proceed(table, arrival)
    return Do(arrival) if arrival else None


def armed(table: TableState, plan: Plan) -> Callable[[Sighting], Do | None]:
    """For `View.takes` on a seat's own screens."""
    return lambda sighting: follow(table, arrivals.thrown_for(table, plan, sighting))


def proceed(table: TableState, pending: Pending) -> Do:
    """Roll it, ask the next question, or keep it until the complications are settled."""
    if owed(table) and not pending.amends:
        return Do(arrivals.keep(table, pending.dice), "all")
    if pending.plan and doubt(table, pending) is None:
        return Do(command(table, pending, pending.plan), "all")
    return ask(pending)


def ask(pending: Pending, asking: Asking | None = None) -> Do:
    """Open the next question, or one that the table has asked for."""
    return Do(ask=partial(question, pending=pending, asking=asking))


def question(context: Context, pending: Pending, asking: Asking | None = None) -> View | None:
    table = context.table
    if not applies(table, pending):
        return None
    view = (asking or _ASKING[doubt(table, pending) or "whose"])(context, pending)
    earlier = pending if asking else pending.before
    back = ask(earlier) if earlier and doubt(table, earlier) else BACK
    return replace(
        view,
        top=view.top or _who(table, pending),
        answers=[*view.answers, Key("Cancel" if pending.amends else "Ignore", _ignore(table, pending))],
        undo=view.undo or Key(tap=back, hold=Do(close="all")),
        unfinished="" if pending.waited or (pending.amends and not pending.extra) else "a throw in question",
        takes=lambda sighting: follow(table, arrivals.thrown_during(table, pending, sighting)),
    )


def waiting(context: Context) -> View | None:
    """The oldest waiting throw, on offer. It lies in the play screen's place, so UNDO is the table's."""
    view = question(context, offered(context.table, context.table.waiting_throws[0], waited=True))
    return view and replace(view, undo=UNDO)


def _who(table: TableState, pending: Pending) -> Wording:
    return names.of_seat(table, pending.plan.seat) if pending.plan else ""


def _ignore(table: TableState, pending: Pending) -> Do:
    return Do(SetWaitingThrows(table.waiting_throws[1:]), "all") if pending.waited else BACK


def whose(context: Context, pending: Pending, page: int = 0) -> View:
    """A seat key never counts the dice: whoever presses it may be about to throw their own."""
    table, seat = context.table, pending.plan.seat if pending.plan else None

    def given(number: int) -> Pending:
        plan = pending.plan if pending.plan and number == seat else Plan(number)
        return replace(pending, plan=plan, tapped=not pending.amends, claimed=False)

    def counted(number: int) -> Do:
        return proceed(table, pending.answered(replace(given(number), claimed=True)))

    def offer(number: int, page: int) -> Do:
        return ask(given(number), partial(whose, page=page))

    numbers = list(table.everyone)
    pages = -(-len(numbers) // KEYS)
    page %= pages
    shown = numbers[page * KEYS : (page + 1) * KEYS]
    ahead = "foes" if numbers[(page + 1) % pages * KEYS] >= FOES else "seats"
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
        go=Key() if seat is None else Key("count", counted(seat)),
        minus=Key(tap=_ignore(table, pending), hold=offer(FOES, numbers.index(FOES) // KEYS)),
        plus=Key(tap=ask(pending, partial(whose, page=page + 1)), hold=Do(NextRound(), "all")),
        undo=Key(tap=BACK, hold=Do(close="all")),
        answers=[Key(table.seat(n).name + " (foe)" * (n >= FOES), counted(n)) for n in order if not table.seat(n).away],
    )


def _belongs(context: Context, pending: Pending) -> View:
    table, extra = context.table, pending.extra
    added = pending.amends and len(pending.dice) > len(throws.as_thrown(pending.amends))
    verb, title = ("Add", "Part of the last roll?") if added else ("Swap", "A rethrow?")
    own = Do(arrivals.keep(table, extra), "all") if owed(table) else ask(offered(table, extra))
    keys = [
        Key(verb, proceed(table, pending.answered(replace(pending, extra=()))), text=f"{verb} it"),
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


def _face(context: Context, pending: Pending) -> View:
    """The best guesses take one press, and any other face two."""
    table, index = context.table, pending.in_doubt or 0
    die = pending.dice[index]
    wanted = [sides for sides in pending.missing if pending.chosen]
    guesses = [guess for guess in die.guesses if not wanted or guess[0] in wanted]
    sides = next(own for own in (die.sides, *(guess[0] for guess in guesses), *wanted) if not wanted or own in wanted)
    faces = throws.faces_of(sides)
    readings = list(dict.fromkeys([*guesses[:KEYS], *((sides, face) for face in faces)]))

    def answer(reading: tuple[int, int]) -> Key:
        label = f"{kind(reading[0])}: " * (reading[0] != sides) + face_text(*reading)
        return Key(label, showing(table, pending, index, *reading))

    answers = [answer(reading) for reading in readings]
    size = max(KEYS, -(-len(faces) // 3))
    parts = [faces[start : start + size] for start in range(0, len(faces), size)] if len(readings) > KEYS else []
    spare = [Key(span(part), ask(pending, partial(among, index=index, sides=sides, faces=part))) for part in parts]
    minus, plus, go = (*spare, *[Key()] * (3 - len(spare)))
    left_out, other = _left_out(table, pending, index), ask(pending, partial(_kind, index=index))
    title = f"The {kind(sides)} {_WHY[die.doubt]}" if die.doubt else f"The {kind(sides)}'s face?"
    lines = (
        title,
        ("Press its face, or rethrow.", "Its face? Or rethrow.") if die.doubt else "Press what it shows.",
        legend(spare[:2]),
        f"Hold {MINUS_KEY} no die, {PLUS_KEY} other kind",
    )
    return View(
        top=tuple(f"{who}: die {index + 1} of {len(pending.dice)}" for who in _who(table, pending)),
        title=title,
        lines=[dice_text(pending.dice), f"What does die {index + 1} show?"],
        paint=partial(paint_one, dice=pending.dice, index=index, lines=lines),
        keys=answers[:KEYS],
        minus=replace(minus, hold=left_out),
        plus=replace(plus, hold=other),
        go=go,
        answers=[*answers, Key("Another kind", other), Key("No die", left_out)],
    )


def showing(table: TableState, pending: Pending, index: int, sides: int, face: int) -> Do:
    old = pending.dice[index]
    return proceed(table, pending.with_die(index, Thrown(sides, face, place=old.place, number=old.number)))


def among(context: Context, pending: Pending, index: int, sides: int, faces: range | tuple[int, ...]) -> View:
    options = [Key(face_text(sides, face), showing(context.table, pending, index, sides, face)) for face in faces]
    return one_press_each(View(title=f"The {kind(sides)}'s face?", lines=["UNDO steps back."]), options)


def _left_out(table: TableState, pending: Pending, index: int) -> Do:
    return proceed(table, pending.with_die(index)) if len(pending.dice) > 1 else _ignore(table, pending)


def _kind(context: Context, pending: Pending, index: int) -> View:
    """An index past the last die adds one."""
    old = pending.dice[index] if index < len(pending.dice) else Thrown(0, None, number=-1)
    options = [
        Key(kind(sides), ask(replace(pending.with_die(index, _blank(old, sides)), accepted=True))) for sides in SIZES
    ]
    return one_press_each(View(title="Which kind of die?", lines=["d% is the percentile die."]), options)


def _blank(die: Thrown, sides: int) -> Thrown:
    guesses = tuple(guess for guess in die.guesses if guess[0] == sides)
    return Thrown(sides, None, None, guesses, die.place, die.number)


def reconsider(pending: Pending, index: int) -> Do:
    """Ask about a die that had been read."""
    return ask(pending.with_die(index, _blank(pending.dice[index], pending.dice[index].sides)))


def which_die(context: Context, pending: Pending) -> View:
    options = [
        choice(face_text(die.sides, die.face), die_text(die), reconsider(pending, index))
        for index, die in enumerate(pending.dice)
    ]
    if pending.amends:
        options.append(choice("Seat", "Another seat", ask(pending, whose)))
        if throws.rival_bases(pending.dice, context.table.rules.dice):
            options.append(choice("Base", "The base d8", ask(pending, _base)))
    if len(pending.dice) < MAX_THROWN:
        options.append(choice("Add", "Add a die", ask(pending, partial(_kind, index=len(pending.dice)))))
    return one_press_each(View(top="What is wrong?"), options, as_list=True)


def _dice(context: Context, pending: Pending) -> View:
    """They are not the chosen pool, a percentile die is alone, or the table would refuse them."""
    table, missing = context.table, sorted(pending.missing.elements())
    loose = replace(pending, accepted=True)
    usable = pending.chosen and not loose.missing and not refusal(table, loose)
    keys = [Key("Use", proceed(table, pending.answered(loose)), text="Use these dice") if usable else Key(), Key()]
    title = f"That is not {format_pool(pending.chosen)}" if pending.chosen else "These can't be rolled"
    advice = "Use them, or throw again."
    if missing and len(pending.dice) < MAX_THROWN:
        added = pending.with_die(len(pending.dice), Thrown(missing[0], None, number=-1))
        keys[1] = Key(f"+{kind(missing[0])}", ask(added), text=f"Enter the {kind(missing[0])}")
        advice = f"Missing: {listed([kind(sides) for sides in missing])}."
        title = title if pending.chosen else "A d% needs a d10"
    elif not usable:
        advice = refusal(table, loose).partition(". ")[0].removesuffix(".") + "."
    keys.append(Key("Fix", ask(pending, which_die), text="Correct a die"))
    return View(
        title=title,
        lines=[dice_text(pending.dice), advice],
        paint=partial(paint_dice, dice=pending.dice, lines=(title, advice)),
        keys=[*keys, Key("Ignore", _ignore(table, pending))],
        go=Key(),
        answers=keys,
    )


def _pair(context: Context, pending: Pending) -> View:
    tens = pending.dice[pending.indexes(PERCENTILE)[pending.paired]]
    first = pending.indexes(10)[pending.paired]

    def paired(index: int) -> Key:
        after = pending.answered(replace(pending, dice=pending.moved(index, first), paired=pending.paired + 1))
        return Key(str(throws.face_of((tens, pending.dice[index]))), proceed(context.table, after))

    lines = [f"Which d10 goes with the {face_text(PERCENTILE, tens.face)}?"]
    return one_press_each(View(title="The d100 is…", lines=lines), [paired(index) for index in pending.partners])


def _pool(context: Context, pending: Pending) -> View:
    table, plan = context.table, pending.plan or Plan(0)
    saved = table.seat(plan.seat).character.pools

    def chosen(index: int) -> Key:
        pool = saved[index]
        after = pending.answered(replace(pending, plan=replace(plan, dice=pool.dice, pool=index)))
        text = tuple(f"{text}, Mag {pool.magnitude}" for text in pool_text(pool))
        return choice(pool_label(pool, saved), text, proceed(table, after))

    view = View(top="Which pool?")
    return one_press_each(view, [chosen(index) for index in pools(table, pending)], as_list=True)


def _base(context: Context, pending: Pending) -> View:
    table, first = context.table, pending.indexes(8)[0]

    def based(index: int) -> Key:
        face = pending.dice[index].face or 1
        after = pending.answered(replace(pending, dice=pending.moved(index, first), based=True))
        place = table.rules.dice.locations[face - 1]
        return choice(str(face), (f"d8 shows {face}: {place}", f"{face}: {place}"), proceed(table, after))

    view = View(top=("Which d8 is the base?", "Base d8?"))
    return one_press_each(view, [based(index) for index in throws.rival_bases(pending.dice, table.rules.dice)], True)


_ASKING: dict[Doubt, Asking] = {
    "whose": whose,
    "belongs": _belongs,
    "face": _face,
    "dice": _dice,
    "pair": _pair,
    "pool": _pool,
    "base": _base,
}
