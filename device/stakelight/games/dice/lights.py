"""The dice game on the strip: what is left to spend, waiting throws, the initiative, and everyone's held boons."""

from stakelight.games.dice.spending import expiring
from stakelight.games.dice.state import DiceState
from stakelight.panel.status import Colour
from stakelight.panel.strip import FAINT, OFF, Lights, Paint

BOONS = Paint((0, 255, 30), (170, 255, 170))
COMPLICATIONS = Paint((255, 0, 0), (255, 120, 120), spaced=True)  # to differ from boons by more than red and green
WAITING = Paint((60, 0, 255), (60, 0, 255))
HELD = Paint((0, 70, 110), (50, 110, 140))
EXPIRING = Paint((255, 170, 0), (255, 235, 150))
PLAYERS: Colour = (170, 170, 170)
FOES: Colour = (170, 0, 170)


def lights(state: DiceState) -> Lights:
    roll = state.open_roll
    spend = [BOONS] * roll.boons + [COMPLICATIONS] * roll.complications if roll else []
    spend += [WAITING] * len(state.waiting_throws)
    side = [PLAYERS, PLAYERS, FAINT, OFF, OFF] if state.initiative == "players" else [OFF, OFF, FAINT, FOES, FOES]
    held = [gained for seat in state.everyone.values() for gained in seat.held]
    last = expiring(held, state.round)
    return Lights(spend, side, [EXPIRING] * last + [HELD] * (len(held) - last), also=state.initiative)
