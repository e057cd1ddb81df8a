"""The box stops and starts while the cards stay on the printed mat: nothing counts twice, and nothing unseen counts."""

import pytest

from stakelight.games import commands as c
from tests.journeys.printed import PrintedTable
from tests.panel.reading import assert_shows


def books(box):
    state = box.state
    return [seat.effort for seat in state.seats], state.stakes, state.dealer_stack


def test_a_card_that_counted_does_not_count_again_and_the_next_one_on_it_does(cards):
    table = PrintedTable(cards, "halves", ["safe", "unsafe"])
    table.lay("unsafe", "7S")
    cards.watch()
    before = cards.get("/api/state")
    cards.restart().watch()
    after = cards.get("/api/state")
    assert (after["stakes"], after["revision"], after["question"]) == (1, before["revision"], None)
    table.lay("unsafe", "3S")
    cards.watch()
    assert cards.state.stakes == 2


def test_a_card_laid_while_the_box_was_off_counts_only_if_it_is_taken(cards):
    table = PrintedTable(cards, "halves", ["safe", "unsafe"])
    cards.stop()
    table.lay("unsafe", "7S")
    cards.start().watch()
    assert (cards.state.stakes, cards.state.result) == (0, None)
    assert [(card.rank, card.zone) for card in cards.panel.present] == [("7", "unsafe")]


@pytest.fixture
def dealt(cards):
    """Ana has 20 and Bo 13, against a 7 and a card face down."""
    cards.execute(c.StartGame())
    table = PrintedTable(cards, "lanes", ["dealer", "Ana", "Bo", "safe", "unsafe"])
    for label, hand in {"Ana": ("10S", "KD"), "Bo": ("9C", "4H"), "dealer": (None, "7D")}.items():
        table.lay(label, *hand)
        cards.watch()
    assert books(cards) == ([5, 5, 6, 6], 8, 8)
    return table


def test_a_hit_dealt_while_the_box_was_off_is_in_the_hand_and_the_verdict_is_paid_once(cards, dealt):
    cards.stop()
    dealt.lay("Bo", "6D")
    cards.start().watch()
    assert_shows(cards.pixels(), "20", "19")
    assert books(cards) == ([5, 5, 6, 6], 8, 8)
    dealt.reveal("dealer", "10H")
    cards.watch()
    assert books(cards) == ([7, 7, 6, 6], 6, 8)
    cards.restart().watch()
    dealt.sweep()
    cards.watch()
    assert (books(cards), cards.get("/api/state")["question"]) == (([7, 7, 6, 6], 6, 8), None)


def test_a_complication_that_lies_beside_the_hands_is_applied_once(cards, dealt):
    dealt.reveal("dealer", "10H")
    cards.watch()
    dealt.lay("unsafe", "3S")
    cards.watch()
    paid = books(cards)
    assert cards.state.result.failed == ("Bo",) and paid[0] == [7, 5, 6, 6]
    cards.restart().watch()
    assert (books(cards), cards.get("/api/state")["question"]) == (paid, None)


def test_hands_swept_while_the_box_was_off_are_asked_about(cards, dealt):
    cards.stop()
    dealt.sweep()
    cards.start().watch()
    assert_shows(cards.pixels(), "Swept too soon")
    assert books(cards) == ([5, 5, 6, 6], 8, 8)
