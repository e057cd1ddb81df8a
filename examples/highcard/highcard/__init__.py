"""High card: each seat draws a card in turn, and the highest wins the round. Aces are high, and a tie wins for both."""

from collections.abc import Callable
from random import Random

from stakelight import plugin
from stakelight.plugin import Do, Event, Key, Played, replace

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Player(plugin.Seat, frozen=True):
    card: str | None = None
    wins: int = 0


class State(plugin.GameState[Player], frozen=True):
    round: int = 1

    @property
    def turn(self) -> int | None:
        """The seat that draws next, or None once everyone has."""
        return next((number for number, seat in enumerate(self.seats) if seat.present and not seat.card), None)


class DrawCard(plugin.Command, frozen=True):
    """The next seat's card. With no `rank`, the box draws one."""

    rank: str | None = None


class NewRound(plugin.Command, frozen=True):
    clears_tray = True  # the deck is shuffled, so the camera may see the same cards again


def draw(state: State, rank: str) -> Played[State]:
    if rank not in RANKS:
        raise plugin.Refused("That is no rank. Use 2 to 10, J, Q, K or A.")
    if state.turn is None:
        raise plugin.Refused("Everyone has drawn. Start a new round.")
    seat = state.seat(state.turn)
    state = state.with_seat(state.turn, replace(seat, card=rank))
    if state.turn is not None:
        return state, Event("change", f"{seat.name} draws {rank}.")
    best = max((own.card for own in state.seats if own.card), key=RANKS.index)
    seats = tuple(replace(own, wins=own.wins + (own.card == best)) for own in state.seats)
    winners = " and ".join(own.name for own in seats if own.card == best)
    return replace(state, seats=seats), Event("result", f"{seat.name} draws {rank}. The round goes to {winners}.")


class HighCard(plugin.Game[State]):
    title = "High card"
    state = State
    commands = (DrawCard, NewRound)
    sees = "cards"

    def play(self, state: State, command: DrawCard | NewRound, source: Random) -> Played[State]:
        if isinstance(command, DrawCard):
            return draw(state, command.rank or source.choice(RANKS))
        seats = tuple(replace(seat, card=None) for seat in state.seats)
        return replace(state, seats=seats, round=state.round + 1), plugin.told("moved on", f"Round {state.round + 1}")

    def see(self, state: State, sighting: plugin.Sighting, focus: Callable[[], plugin.Focus]) -> Do | None:
        if isinstance(sighting, plugin.Draw) and sighting.rank in RANKS:
            return Do(DrawCard(sighting.rank))
        unsure = isinstance(sighting, plugin.Draw | plugin.Ask)
        return Do(say="That card was not counted. Lay it again, or draw another.") if unsure else None

    def screen(self, context: plugin.Context[State]) -> plugin.View:
        state = context.table
        return plugin.View(
            top=f"Round {state.round}",
            title="All have drawn" if state.turn is None else f"{state.seat(state.turn).name} draws",
            lines=[", ".join(f"{seat.name}: {seat.card}" for seat in state.seats if seat.card) or "Lay a card."],
            keys=[Key(plugin.names.on_key(state, n), badge=f" {seat.wins}") for n, seat in enumerate(state.seats)],
            go=Key("next", Do(NewRound())) if state.turn is None else Key("draw", Do(DrawCard())),
            go_always=True,
            undo=plugin.UNDO,
        )

    def lights(self, state: State) -> plugin.Lights:
        """The cards drawn from one end, and the leader's wins from the other."""
        drawn, lead = sum(bool(seat.card) for seat in state.seats), max(seat.wins for seat in state.seats)
        return plugin.Lights([plugin.AMBER] * drawn, [], [plugin.BLUE] * lead)
