"""What the box asks about a throw before it counts. `pending.unknown` says which question is next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from stakelight.base.words import format_pool, listed, sentences
from stakelight.core.checks import MAX_SEATS
from stakelight.panel import names
from stakelight.panel.canvas import Wording
from stakelight.panel.choices import legend, one_press_each, span
from stakelight.panel.icons import MINUS_KEY, PLUS_KEY
from stakelight.panel.view import BACK, KEYS, UNDO, AnyContext, Do, Key, View, choice
from stakelight.throws.dice import KINDS, MAX_THROWN, PERCENTILE, Dice, Thrown, face_of, faces_of
from stakelight.throws.kept import in_turn, keeping, kept
from stakelight.throws.pending import (
    AnyRoller,
    Pending,
    Plan,
    Unknown,
    amending,
    applies,
    blocked,
    counted,
    meant,
    pools,
    refusal,
    unbidden,
    unknown,
)
from stakelight.throws.pictures import dice_text, die_text, face_text, kind, paint_dice, paint_one
from stakelight.throws.waiting import SetWaitingThrows

Asking = Callable[[AnyRoller, Pending], View]

_WHY = {"cocked": "is cocked", "hidden": "is hidden", "unsure": "is hard to read", "moved": "has moved"}


def proceed(roller: AnyRoller, pending: Pending) -> Do:
    """Count it, or keep it on the list and ask the next question. A correction by hand has nothing to keep."""
    if blocked(roller, pending):
        return Do(in_turn(roller, pending), "all", say="Throw kept. Settle this first")
    if pending.plan and unknown(roller, pending) is None:
        return Do(roller.command(counted(roller, pending, pending.plan)), "all")
    if not (pending.fresh or pending.waited):
        return ask(roller, pending)
    if not pending.fresh:
        return _ignore(roller, pending)
    return _asking(roller, keeping(roller, 0, bool(pending.waited), pending))


def _asking(roller: AnyRoller, command: SetWaitingThrows) -> Do:
    return Do(command, "all", ask=lambda context: waiting(type(roller)(context.table)))


def listing(roller: AnyRoller, command: SetWaitingThrows, expects: object) -> Do:
    """Change the list behind its first throw."""
    if roller.busy() and not (isinstance(expects, Pending) and expects.waited):
        return Do(command, say="Throw kept. Settle this first")
    return replace(_asking(roller, command), say="That throw waits its turn" * (not command.notes[0].again))


def too_many(expects: object) -> Do:
    """A seat that was tapped gets the next try."""
    okay, expects = Key("OK", BACK), expects if isinstance(expects, Plan) else "fewer dice"
    lines = [f"The box reads {MAX_THROWN} at most, so none was counted. Throw fewer."]
    view = View(title="Too many dice", lines=lines, go=okay, answers=[okay], expects=expects)
    return Do(ask=lambda context: view)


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
    name = roller.table.seat(pending.plan.seat).name if pending.plan and pending.claimed else ""
    behind = len(roller.table.waiting_throws) - 1 if pending.waited else 0
    discards = [Key("Ignore" if pending.fresh else "Cancel", _ignore(roller, pending))]
    return replace(
        view,
        top=view.top or _who(roller, pending),
        said=sentences(
            name and f"{name}'s {'roll' if pending.amends else 'throw'}",
            view.said or dice_text(pending.dice),
            f"{behind} more {'throws wait' if behind > 1 else 'throw waits'}" * bool(behind),
        ),
        answers=[*view.answers, *discards, *[Key("Ignore all", Do(SetWaitingThrows(()), "all"))] * bool(behind)],
        undo=view.undo or Key(tap=back, hold=Do(close="all")),
        expects=pending,
    )


def waiting(roller: AnyRoller) -> View | None:
    """The next question about the first waiting throw, unless it must wait. Answers are steps for UNDO to take back."""
    view = next((question(roller, first) for first in kept(roller)[:1]), None)
    return view and replace(view, undo=UNDO)


def fix_roll(roller: AnyRoller) -> Do:
    """Ask what is wrong with the last roll."""
    last = roller.last()
    return ask(roller, amending(last), which_die) if last and last.fixable else Do(say="No real dice to correct")


def _who(roller: AnyRoller, pending: Pending) -> Wording:
    return names.of_seat(roller.table, pending.plan.seat) if pending.plan else ""


def _ignore(roller: AnyRoller, pending: Pending) -> Do:
    return Do(keeping(roller, 0, 1), "all") if pending.waited else BACK


def _either(title: str, dice: Dice, advice: str, keys: list[Key], ignore: Key, said: str = "") -> View:
    """A question with up to three answers under its dice."""
    return View(
        title=title,
        said=sentences(dice_text(dice), said or advice),
        paint=partial(paint_dice, dice=dice, lines=(title, advice)),
        keys=[*keys, *[Key()] * (KEYS - 1 - len(keys)), ignore],
        go=Key(),
        answers=keys,
    )


def _again(roller: AnyRoller, pending: Pending) -> View:
    new = kept(roller)[1].dice
    instead = keeping(roller, 0, 2, Pending(new, pending.plan, claimed=True))
    keys = [
        Key("Swap", _asking(roller, instead), text="Count it in place of the first"),
        Key("Both", proceed(roller, replace(pending, again=False)), text="Keep both"),
    ]
    said = "It landed while another throw of such dice was in question."
    return _either("The same roll again?", new, "Swap it in, or keep both?", keys, Key(), said)


def _moved(roller: AnyRoller, pending: Pending) -> View:
    moved = tuple(die for die in pending.dice if die.doubt == "moved")
    rest = tuple(die for die in pending.dice if die not in moved)
    thrown = replace(pending, dice=tuple(_as_read(die) if die in moved else die for die in pending.dice))
    without = proceed(roller, replace(pending, dice=rest)) if moved != pending.fresh else _ignore(roller, pending)
    them = "them" if len(moved) > 1 else "it"
    keys = [
        Key("Count", proceed(roller, thrown), text=f"Count {them}"),
        Key("Moved", without, text=f"Leave {them} out"),
    ]
    read = tuple(map(_as_read, moved))
    return _either("Thrown, or only moved?", read, f"Count {them}, or leave {them} out.", keys, Key())


def _as_read(die: Thrown) -> Thrown:
    if not die.guesses:
        return Thrown(die.sides, None, "unsure", (), die.place, die.number)
    return Thrown(*die.guesses[0], place=die.place, number=die.number)


def whose(roller: AnyRoller, pending: Pending, page: int = 0) -> View:
    """A seat key never counts the dice: whoever presses it may be about to throw their own."""
    table, last = roller.table, roller.last()
    likely = pending.plan or roller.taker(pending.dice) or (last and roller.plan(last.plan.seat))
    seat = likely.seat if likely else None

    def given(number: int) -> Pending:
        plan = likely if likely and number == seat else roller.plan(number)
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
        top=(f"{title} 1 of {count}", title) if pending.waited and (count := len(table.waiting_throws)) > 1 else title,
        title=title,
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
    numbers = {die.number for die in pending.dice}
    old = [die for die in (pending.amends.dice if pending.amends else ()) if die.number not in numbers]
    verb, title = ("Swap", "A rethrow?") if old else ("Add", "Part of the last roll?")
    own = proceed(roller, replace(unbidden(roller, pending.fresh), waited=pending.waited))
    keys = [
        Key(verb, proceed(roller, pending.answered(replace(pending, apart=False))), text=f"{verb} it"),
        Key("New", own, text="A new throw"),
    ]
    faces = listed([face_text(die.sides, die.face) for die in old])
    advice = f"Swap it for the {faces}, or new?" if old else "Add it in, or a new throw?"
    said = f"Does it take the place of the {faces}, or is it a new throw?" if old else ""
    return _either(title, pending.fresh, advice, keys, Key("Ignore", _ignore(roller, pending)), said)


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
        said=sentences(dice_text(pending.dice), f"What does die {index + 1} show?"),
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
    note = "d% is the percentile die."
    return one_press_each(View(title="Which kind of die?", lines=[note], said=note), options)


def _blank(die: Thrown, sides: int) -> Thrown:
    guesses = tuple(guess for guess in die.guesses if guess[0] == sides)
    return Thrown(sides, None, None, guesses, die.place, die.number)


def reconsider(roller: AnyRoller, pending: Pending, index: int) -> Do:
    """Ask about a die that had been read."""
    return ask(roller, pending.with_die(index, _blank(pending.dice[index], pending.dice[index].sides)))


def which_die(roller: AnyRoller, pending: Pending) -> View:
    options = [
        choice(face_text(die.sides, die.face), die_text(die), reconsider(roller, pending, index))
        for index, die in enumerate(pending.dice)
    ]
    options.append(choice("Seat", "Another seat", ask(roller, pending, whose)))
    if pending.amends and roller.bases(pending.dice):
        options.append(choice("Base", f"The base {kind(roller.base)}", ask(roller, pending, _base)))
    if len(pending.dice) < MAX_THROWN:
        options.append(choice("Add", "Add a die", ask(roller, pending, partial(_kind, index=len(pending.dice)))))
    return one_press_each(View(top="What is wrong?"), options, as_list=True)


def _dice(roller: AnyRoller, pending: Pending) -> View:
    """They are no pool of the seat's, a percentile die is alone, or the table would refuse them.

    Anyone may read a question's title, so it names no pool of the game's own seats.
    """
    whole, loose = meant(roller, pending), replace(pending, accepted=True)
    missing, why = sorted(whole.missing.elements()), refusal(roller, loose)
    usable = not loose.missing and not why
    keys = [Key("Use", proceed(roller, pending.answered(loose)), text="Use these dice") if usable else Key(), Key()]
    title = "No saved pool fits" if usable else "A d% needs a d10" if missing else "These can't be rolled"
    if whole.plan and whole.chosen:
        pool = format_pool(whole.chosen) if whole.plan.seat < MAX_SEATS else "their pool"
        title = f"That is not {pool}" if pending.chosen else f"One short of {pool}"
    advice = why.partition(". ")[0].removesuffix(".") + "." if why else "Use them, or throw again."
    if missing and len(pending.dice) < MAX_THROWN:
        added = whole.with_die(len(pending.dice), Thrown(missing[0], None, number=-1))
        keys[1] = Key(
            f"+{kind(missing[0])}", ask(roller, pending.answered(added)), text=f"Enter the {kind(missing[0])}"
        )
        advice = f"Missing: {listed([kind(sides) for sides in missing])}."
    keys.append(Key("Fix", ask(roller, pending, which_die), text="Correct a die"))
    return _either(title, pending.dice, advice, keys, Key("Ignore", _ignore(roller, pending)))


def _pair(roller: AnyRoller, pending: Pending) -> View:
    tens = pending.dice[pending.indexes(PERCENTILE)[pending.paired]]
    first = pending.indexes(10)[pending.paired]

    def paired(index: int) -> Key:
        after = pending.answered(replace(pending, dice=pending.moved(index, first), paired=pending.paired + 1))
        return Key(str(face_of((tens, pending.dice[index]))), proceed(roller, after))

    lines = [f"Which d10 goes with the {face_text(PERCENTILE, tens.face)}?"]
    return one_press_each(
        View(title="The d100 is…", lines=lines, said=lines[0]), [paired(index) for index in pending.partners]
    )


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
    "again": _again,
    "moved": _moved,
    "whose": whose,
    "belongs": _belongs,
    "face": _face,
    "dice": _dice,
    "pair": _pair,
    "pool": _pool,
    "base": _base,
}
