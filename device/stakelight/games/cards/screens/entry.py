"""Telling the box by key what the camera can't: a card, the dealer's pick, a correction, a seat's outcome."""

from collections.abc import Callable, Sequence
from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.draft import acting, amendable, awaiting_card, due, preview, result_of
from stakelight.games.cards.rules import OUTCOMES, POSITIONS, SUITS, ListNumber, Position, SeatMark, Suit
from stakelight.games.cards.screens import injuries, questions, words
from stakelight.games.cards.state import Card, CardState
from stakelight.panel import icons, names
from stakelight.panel.view import BACK, Context, Do, Key, View, choice

_LISTS: tuple[ListNumber, ...] = (1, 2)


def draw_key(context: Context[CardState]) -> Key:
    """GO, when it leads to entering a card."""
    return Key(words.card_name(context.present[0]) if context.present else "draw", Do(open=by_key))


def chip_key(change: int) -> Key:
    return Key(tap=Do(commands.MoveChips(stakes=change)), hold=Do(commands.MoveChips(dealer_stack=change)), blind=True)


def by_key(context: Context[CardState]) -> View:
    """A drawn card goes by the rules, which choose its list; a pick names the list itself."""
    table, hands = context.table, acting(context.table)
    keys = [choice(half.title(), f"Drawn card, {half}", Do(open=partial(drawn, half=half))) for half in POSITIONS]
    if hands and all(hand.position for hand in hands):
        # Entered positions decide, so the half is not asked for. The blank keeps the lists on their usual keys.
        half: Position = "unsafe" if any(hand.position == "unsafe" for hand in hands) else "safe"
        keys = [choice("Drawn", "Drawn card", Do(open=partial(drawn, half=half))), Key()]
    elif awaiting_card(table) and due(table) != "yes":
        keys[0] = choice("Safe", "It was safe: no card", Do(commands.CloseAction(), "all"))
    for card in context.present:
        name = words.card_name(card)
        keys.append(choice(name, f"Take {name} in the tray, {card.zone}", Do(questions.take(card), "all"), lit=True))
    keys += [choice(f"List {n}", f"Pick from list {n}", Do(open=partial(picked, number=n))) for n in _LISTS]
    extras = tuple(entry.name for entry in context.table.rules.extras)
    for name in extras:
        keys.append(choice(names.label(name, extras), f"Pick {name}", Do(commands.PickEntry(extra=name), "all")))
    if amendable(table) and table.result:
        amend = Key(f"amend {words.card_name(table.result.card)}", Do(commands.AmendCard(), "all"))
        return View(top="New card, or", keys=keys, go=amend)
    return View(top="Draw or pick", keys=keys, go=Key("back", BACK))


def drawn(context: Context[CardState], half: Position) -> View:
    keys = _suits(
        lambda suit: _entry(context.table, Card(suit, half)),
        lambda suit: Do(commands.TakeCard(suit, half, keyed=True), "all"),
    )
    return View(top="Which suit?", keys=keys)


def picked(context: Context[CardState], number: ListNumber) -> View:
    keys = _suits(
        lambda suit: context.table.rules.entry(number, suit).name,
        lambda suit: Do(commands.PickEntry(number, suit), "all"),
    )
    return View(top=f"Pick from list {number}", keys=keys)


def _suits(name: Callable[[Suit], str], do: Callable[[Suit], Do]) -> list[Key]:
    return [choice(icons.SUITS[suit], f"{icons.SUITS[suit]} {name(suit)}", do(suit)) for suit in SUITS]


def _entry(table: CardState, card: Card) -> str:
    """The complication that a card would bring with the present marks."""
    return result_of(table, acting(table), card).effect.name


def change(context: Context[CardState]) -> View | None:
    card, result = context.table.draft.card, preview(context.table)
    if not card or not result:
        return None
    pick = card.source == "pick"
    halves = halves_line(card.half if card.suit else None, ("list 1", "list 2") if pick else POSITIONS)
    return View(
        top="Change the pick" if pick else "Change the card",
        title=result.effect.name,
        sign=words.sign(card),
        subtitle=words.origin(card),
        lines=[halves, "Entered positions win" if result.overruled else "UNDO: back to the seats"],
        keys=[Key(icons.SUITS[suit], Do(commands.ChangeCard(suit=suit)), lit=suit == card.suit) for suit in SUITS],
        minus=Key(tap=Do(commands.ChangeCard(half="safe"))),
        plus=Key(tap=Do(commands.ChangeCard(half="unsafe"))),
        go=Key("apply", Do(commands.ApplyDraft(), "all")),
    )


def halves_line(chosen: Position | None, texts: Sequence[str] = POSITIONS) -> str:
    safe, unsafe = (f"[{t.upper()}]" if half == chosen else t for half, t in zip(POSITIONS, texts, strict=True))
    return f"{icons.MINUS_KEY} {safe}      {icons.PLUS_KEY} {unsafe}"


def outcome(context: Context[CardState], seat: int) -> View:
    """One seat's outcome. It starts from the position entered last, since a group mostly shares one."""
    draft = context.table.draft
    own = draft.mark(seat)
    entered = [mark.position for mark in draft.marks if mark.position]
    return _outcome(context, seat, own.position if own else entered[-1] if entered else None)


def _outcome(context: Context[CardState], seat: int, position: Position | None) -> View:
    table = context.table
    own = table.draft.mark(seat)
    others = [mark for mark in table.draft.marks if mark.seat != seat]
    keys = [
        Key(
            name.title(),
            Do(commands.SetMarks((*others, SeatMark(seat, name, position))), "all"),
            lit=own is not None and own.outcome == name,
        )
        for name in OUTCOMES[:3]
    ]
    minus, plus = (
        Key(tap=Do(swap=partial(_outcome, seat=seat, position=None if half == position else half)))
        for half in POSITIONS
    )
    return View(
        top="How did it go?",
        title=names.of_seat(table, seat)[0],
        subtitle=f"Position: {position or 'where the card lands'}",
        lines=[halves_line(position), injuries.summary(table.seats[seat])],
        keys=[*keys, Key("Injuries", Do(swap=partial(injuries.place_or_sheet, seat=seat)))],
        minus=minus,
        plus=plus,
    )
