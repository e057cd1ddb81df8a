"""The blackjack rules beside a second calculation that tries every value of every ace."""

import itertools
import json
from random import Random

import pytest

from stakelight.games.cards import rules
from stakelight.games.cards.rules import CardRules

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
BOOK = CardRules()


def best(ranks):
    values = [(1, 11) if rank == "A" else (10,) if rank in "JQK" else (int(rank),) for rank in ranks]
    sums = {sum(way) for way in itertools.product(*values)}
    return max((points for points in sums if points <= 21), default=min(sums))


def verdict(hand, dealer):
    own, other = best(hand), best(dealer)
    natural, dealers_natural = (points == 21 and len(cards) == 2 for points, cards in ((own, hand), (other, dealer)))
    if own > 21:
        return "fail"
    if natural or dealers_natural:
        return "push" if natural and dealers_natural else "critical" if natural else "fail"
    return "success" if other > 21 or own > other else "push" if own == other else "fail"


def test_every_hand_of_up_to_five_cards_has_its_best_total_and_the_dealer_draws_to_17():
    for size in range(2, 6):
        for ranks in itertools.combinations_with_replacement(RANKS, size):
            assert rules.total(ranks) == best(ranks)
            assert rules.dealer_stands(ranks, BOOK) == (best(ranks) >= 17)


def test_every_kind_of_hand_against_every_kind_of_dealers_hand():
    rng = Random(0)
    hands = [*itertools.combinations_with_replacement(RANKS, 2), *(rng.choices(RANKS, k=3 + n % 3) for n in range(90))]
    seen = set()
    for hand, dealer in itertools.product(hands, hands):
        seen.add(outcome := rules.outcome_of(hand, dealer, BOOK))
        assert outcome == verdict(hand, dealer), (hand, dealer)
    assert seen == {"fail", "push", "success", "critical"}


def test_payouts():
    for bet in range(40):
        paid = [rules.payout(bet, outcome, BOOK) for outcome in ("fail", "push", "success", "critical")]
        assert paid == [0, 0, bet, bet + (bet + 1) // 2]
    assert rules.payout(10, "success", CardRules(success_pays=1.1)) == 11
    assert rules.payout(3, "critical", CardRules(rounding="down")) == 4


@pytest.mark.parametrize(
    ("rule", "hand", "dealer", "outcome"),
    [
        ({"both_bust": "push"}, "K Q 5", "K 6 9", "push"),
        ({"two_card_21": "success"}, "A K", "K 9", "success"),
        ({"two_card_21_beats_21": False}, "A K", "7 7 7", "push"),
        ({"tie": "fail"}, "9 9", "10 8", "fail"),
    ],
)
def test_each_house_rule_changes_its_verdict(rule, hand, dealer, outcome):
    assert rules.outcome_of(hand.split(), dealer.split(), CardRules(**rule)) == outcome
    assert rules.outcome_of(hand.split(), dealer.split(), BOOK) != outcome


def test_house_rules_for_the_dealer():
    assert not rules.dealer_stands(["A", "6"], CardRules(dealer_hits_soft=True))
    assert rules.dealer_stands(["10", "6"], CardRules(dealer_stands_on=16))


def test_the_hand_command(cli):
    hands = ("--hand", "Ana:2:AS,KD", "--hand", "Bo:1:9C,9D,5H")
    assert json.loads(cli("hand", "--dealer", "10H,7D", "--position", "unsafe", *hands, "--json").out) == {
        "dealer": 17,
        "hands": {
            "Ana": {"total": 21, "outcome": "critical", "payout": 3},
            "Bo": {"total": 23, "outcome": "fail", "payout": 0},
        },
        "list": 2,
    }
    assert cli("hand", "--dealer", "th 7♦", "--hand", "Zoë : 1 : 9c, 8d").out.endswith("17, push\nNo card is due.\n")


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["Ana:1:10H,2C"], "10H is given twice"),
        (["Ana:0:2C,3C"], "can't bet '0'"),
        (["Ana:1:2C"], "two cards or more"),
        (["Ana:1:2C,joker"], "joker"),
        (["Ana:1:2C,1X"], "'1X' is not a card"),
        (["Ana:2C,3C"], "NAME:BET:CARDS"),
        (["Ana:1:2C,3C", "ana:1:4C,5C"], "two hands"),
    ],
)
def test_a_bad_hand_gets_one_message(cli, hands, message):
    outcome = cli("hand", "--dealer", "10H,7D", *(f"--hand={hand}" for hand in hands), "--json")
    assert (outcome.code, outcome.out, len(outcome.err.splitlines())) == (2, "", 1)
    assert message in outcome.err
