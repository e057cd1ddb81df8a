from random import Random

import pytest
from highcard import DrawCard, HighCard, NewRound

from stakelight.plugin import Refused, TableState


def test_the_highest_cards_win_the_round():
    game = HighCard("highcard")
    state = game.load(TableState())
    for rank in ("K", "A", "10", "A"):
        state, event = game.play(state, DrawCard(rank), Random())
    assert event.text == "Seat 4 draws A. The round goes to Seat 2 and Seat 4."
    with pytest.raises(Refused, match="Everyone has drawn"):
        game.play(state, DrawCard("2"), Random())
    state, _ = game.play(state, NewRound(), Random())
    assert [(seat.card, seat.wins) for seat in state.seats] == [(None, 0), (None, 1), (None, 0), (None, 1)]
