"""The card game on the strip: the stakes from one end, the dealer's stack from the other, and the seats between."""

from stakelight.games.cards.draft import open_hands
from stakelight.games.cards.progress import game_ending, scene_stack
from stakelight.games.cards.state import CardState
from stakelight.panel.status import Colour
from stakelight.panel.strip import AMBER, BLUE, FAINT, WHITE, Lights, Paint

STAKES, STACK = AMBER, BLUE
OUTCOMES: dict[str, Colour] = {"fail": (255, 0, 0), "success": (0, 80, 0), "critical": WHITE, "push": (60, 60, 0)}
BETTING: Colour = (0, 90, 90)
NEARLY_WON = Paint((0, 150, 40), (90, 190, 110))
NEARLY_LOST = Paint((200, 0, 0), (220, 70, 70))
NEAR = 2  # chips from either end of a game
TO_GO: Colour = (0, 0, 10)
LIMIT: Colour = (90, 0, 0)


def lights(state: CardState) -> Lights:
    """In a game, the scene's stack runs along a faint track to a red LED, where it is lost."""
    stakes, (stack, chips) = [STAKES] * state.stakes, scene_stack(state)
    if stack is None:
        return Lights(stakes, _seats(state), [STACK] * chips)
    if game_ending(state) == "won":
        return Lights([NEARLY_WON] * stack.start, [], [NEARLY_WON] * stack.start)
    to_go = stack.limit - chips
    paint = (
        NEARLY_LOST
        if to_go <= NEAR and chips > stack.start
        else NEARLY_WON
        if chips <= min(NEAR, stack.start - 1)
        else STACK
    )
    return Lights(stakes, _seats(state), [paint] * chips, track=(*[TO_GO] * (to_go - 1), LIMIT) if to_go > 0 else ())


def _seats(state: CardState) -> list[Colour]:
    if not open_hands(state):
        return []
    leds = [FAINT] * len(state.seats)
    for hand in open_hands(state):
        leds[hand.seat] = OUTCOMES[hand.outcome] if state.draft.mark(hand.seat) else BETTING
    return leds
