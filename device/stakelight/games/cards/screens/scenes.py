"""The card game's keys in the menu, and those that lead on to starting a game or a scene."""

from functools import partial

from stakelight.core.checks import MAX_COUNT
from stakelight.core.commands import NewEvening, NewScene
from stakelight.games.cards import commands
from stakelight.games.cards.checks import MAX_STACK
from stakelight.games.cards.lanes.hands import in_use
from stakelight.games.cards.progress import (
    ending,
    opening_stakes,
    stack_in_play,
    stack_name,
    stack_of,
    stakes_cleared,
    tally,
)
from stakelight.games.cards.progress import owed as all_owed
from stakelight.games.cards.rules import DUNGEON, FULL_EFFORT, USUAL_SECOND, USUAL_STACK
from stakelight.games.cards.screens import counts, injuries, owed
from stakelight.games.cards.state import CardState
from stakelight.panel import icons
from stakelight.panel.view import BACK, Context, Do, Key, View, choice, lanes_key, pause_key

_SECOND_STACKS = (None, 4, 5, 6)
_STEP = f"{icons.MINUS_KEY}{icons.PLUS_KEY}"


def start(
    context: Context[CardState], stack: int = USUAL_STACK, second: int | None = None, dungeon: bool = False
) -> View:
    def become(stack: int, second: int | None, dungeon: bool = dungeon) -> Do:
        stack = max(1, min(MAX_STACK, stack))
        return Do(swap=partial(start, stack=stack, second=second, dungeon=dungeon and bool(second)))

    first_name, second_name = DUNGEON if dungeon else ("", "")
    reads = "Hands are read." if in_use(context.table) else "Lanes reads hands."
    following = _SECOND_STACKS[(_SECOND_STACKS.index(second) + 1) % len(_SECOND_STACKS)]
    return View(
        top="Start a game",
        title=f"Stack {stack}" + (f" and {second}" if second else ""),
        lines=[
            f"Won at 0, lost at {2 * stack}. {_STEP}",
            ", ".join(DUNGEON) if dungeon else f"{FULL_EFFORT} effort each. {reads}",
        ],
        keys=[
            Key(("2 stacks", "Two"), become(stack, following), lit=bool(second)),
            lanes_key(context.table),
            Key(("Dungeon", "Delve"), become(stack, second or USUAL_SECOND, not dungeon), lit=dungeon),
            Key("Back", BACK),
        ],
        minus=Key(tap=become(stack - 1, second)),
        plus=Key(tap=become(stack + 1, second)),
        go=Key("start", Do(commands.StartGame(stack, first_name, second, second_name), "all")),
    )


def game(context: Context[CardState]) -> View:
    cards = context.table.cards
    if cards.stack is None:
        return start(context)
    second = Do(swap=partial(counts.screen, count="second_stack"))
    keys = [
        choice("Evening", "New evening: refill effort", Do(NewEvening(), "all")),
        choice("Second", "Set the second stack", second) if cards.second else Key(),
        choice("New", "Start a new game", Do(swap=start)),
        choice("End", "End: only complications", Do(commands.EndGame(), "all")),
    ]
    if not context.table.rules.shuffle_every_action:
        keys.append(choice("Shuffle", "The deck was shuffled", Do(commands.Shuffle(), "all")))
    return View(top=f"Lost at {icons.STACK}{cards.stack.limit}", keys=keys)


def next_scene(context: Context[CardState], stakes: int | None = None, second: bool | None = None) -> View | None:
    table, cards = context.table, context.table.cards
    if cards.stack is None:
        return None
    if second is None or cards.second is None:
        second = stack_in_play(table, cards.on_second)
    shown = opening_stakes(table, second) if stakes is None else stakes
    keys = [Key(), Key(), Key(), Key("Back", BACK)]
    if cards.second:
        for own in (False, True):
            label = (stack_name(table, own), "Second" if own else "First")
            keys[own] = Key(
                label,
                Do(swap=partial(next_scene, second=stack_in_play(table, own))),
                lit=own == second,
                struck=bool(ending(*stack_of(table, own))),
            )
    if not (cards.downtime or stakes_cleared(table)):  # a won scene offers its chip on the way to downtime
        keys[2] = Key(("Downtime", "Rest"), Do(commands.EndScene(), "all"))
    note = "The won chip stays owed" if stakes_cleared(table) else "Rest: downtime first"
    if cards.downtime:
        note = f"Downtime: stack {chips:+}" if (chips := tally(table)[1]) else "Downtime leaves the stack"
    minus, plus = (
        Key(tap=Do(swap=partial(next_scene, stakes=max(0, min(MAX_COUNT, shown + step)), second=second)))
        for step in (-1, 1)
    )
    return View(
        top=f"Scene {table.scene + 1}",
        title=f"Stakes {shown}",
        lines=[f"{_STEP} change the stakes", note],
        keys=keys,
        minus=minus,
        plus=plus,
        go=Key("start", Do(commands.StartScene(stakes, second), "all")),
    )


def menu(state: CardState) -> list[Key]:
    """What is owed, or else lost, takes Game's place on the first page. Game is on the last page too."""
    playing = state.cards.stack is not None
    unplaced = sum(seat.unassigned(True) + seat.unassigned(False) for seat in state.seats if not seat.dead)
    game_key = choice("Game", "Game: new evening, end" if playing else "Start a game", Do(open=game))
    lost = choice("Lost", f"Lost opportunities: {len(state.lost)}", Do(open=injuries.lost))
    unsettled = sum(own.kind != "death" for own in all_owed(state))
    owing = choice("Owed", f"Owed: {unsettled} to settle", Do(open=owed.listing))
    shuffle = choice("Shuffle", "The deck was shuffled", Do(commands.Shuffle(), "all"))
    return [
        choice("Scene", "New scene", Do(open=next_scene) if playing else Do(NewScene(), "all")),
        choice("Effort", "Set someone's effort", Do(open=counts.whose_effort)) if playing else shuffle,
        choice("Injuries", f"Injuries: {unplaced} to place" if unplaced else "Injuries", Do(open=injuries.party)),
        owing if unsettled else lost if state.lost else game_key,
        pause_key(state),
        choice("Stakes", "Set the stakes", Do(open=partial(counts.screen, count="stakes"))),
        choice("Stack", "Set the dealer's stack", Do(open=partial(counts.screen, count="dealer_stack"))),
        game_key,
    ]
