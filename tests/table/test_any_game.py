"""In any game, effort and stakes are what the journal's bets and payouts add up to."""

import contextlib
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule
from msgspec.structs import replace

from stakelight.core.engine import check_state
from stakelight.core.entries import patched, replay
from stakelight.core.errors import Refused
from stakelight.core.journal import MemoryJournal
from stakelight.core.registry import installed
from stakelight.core.state import Settings, TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.commands import DealtCard, DealtHand
from stakelight.games.cards.rules import OUTCOMES, POSITIONS, SUITS, SeatMark

seats, outcomes, halves = st.integers(0, 3), st.sampled_from(OUTCOMES), st.sampled_from(POSITIONS)
limbs = st.sampled_from(["blood", "blood", "arms", "eyes"])
cards = st.builds(c.TakeCard, st.sampled_from(SUITS), halves)
bets = st.lists(st.builds(c.PlaceBet, seats, st.integers(1, 6)), min_size=1, max_size=3)
marks = st.lists(st.builds(SeatMark, seats, outcomes), max_size=3, unique_by=lambda mark: mark.seat).map(tuple)
corrections = st.one_of(
    cards,
    st.builds(c.Overrule, seats, outcomes),
    st.builds(c.Save, seats, seats, st.integers(1, 3)),
    st.builds(c.SpendItem, seats),
    st.builds(c.MoveCard, halves),
    st.builds(c.ToggleFailed, seats),
    st.builds(c.PlaceBet, seats, st.integers(-1, 1)),
    st.builds(c.AssignInjury, seats, limbs),
    st.sampled_from([c.AmendCard(), c.ApplyDraft(), c.CloseAction(), c.CloseBets(), c.Undo(), c.Redo()]),
)
between = st.one_of(
    st.builds(c.BuyIn, seats, st.tuples(limbs, limbs, limbs)),
    st.builds(c.Injure, seats, limbs),
    st.builds(c.ShareEffort, seats, st.none() | seats),
    st.builds(c.NewCharacter, seats),
    st.builds(c.SetAway, seats, st.booleans()),
    st.builds(c.EndScene, st.booleans()),
    st.builds(c.Rest, seats, st.sampled_from(["limb", "item", "refill", "one"]), limbs),
    st.builds(c.HealAction, seats, st.integers(1, 3), outcomes),
    st.builds(c.Treat, seats, limbs),
    st.builds(c.Scrounge, seats, outcomes),
    st.sampled_from([c.StartScene(), c.EndDowntime(), c.NewEvening()]),
)
# What gives effort or stakes by other means than a hand. The ledger starts again from the counts that these leave.
SETS_EFFORT = {"start_game", "buy_in", "share_effort", "new_character", "new_evening", "rest", "heal_action"}
SETS_STAKES = {"start_game", "start_scene", "end_scene"}


def steps_in_force(entries):
    """Each step that has not been taken back, with the state that it led to."""
    verdicts = {entry.target: entry.kind for entry in entries if entry.target}
    state = TableState()
    for entry in entries:
        state = patched(state, [entry.changes])
        if entry.kind not in ("undo", "redo") and verdicts.get(entry.seq) != "undo":
            yield entry.kind, installed()["cards"].load(state)


def winnings(hand):
    return {"fail": -hand.bet, "push": 0, "success": hand.bet, "critical": hand.bet + (hand.bet + 1) // 2}[hand.outcome]


def effort_moved(actions):
    moved = Counter()
    for hands, _ in actions.values():
        for hand in hands:
            moved[hand.seat] += winnings(hand)
            moved[hand.saver] -= hand.saved
    return moved


def piles(state):
    """Each seat's effort, with the bet that it has out."""
    return [seat.effort + (bet.bet if (bet := state.cards.bet(n)) else 0) for n, seat in enumerate(state.seats)]


def ledger(entries):
    """Effort and stakes, from each action's hands as they were last judged and from its card's chips."""
    actions, opening, stakes, scene_from, scenes = {}, [], 0, 0, {}
    mixed, late = None, False
    for kind, state in steps_in_force(entries):
        # Correcting an action may take these steps back, and a late card is no action's here. See test_playing_again.
        steps = state.cards.replay.steps if state.cards.replay else ()
        if late or any(isinstance(step, c.BuyIn | c.ShareEffort | c.NewCharacter) for step in steps):
            mixed = state.cards.actions
        afresh = mixed == state.cards.actions
        late = any(own.action for own in state.cards.owed)
        if showdown := state.cards.showdown:
            actions[showdown.number] = showdown.hands, showdown.effect.stakes if showdown.card else 0
            if state.cards.downtime is None and showdown.number in scenes:  # overruling has reopened the scene
                stakes, scene_from = scenes.pop(showdown.number)
        if kind in SETS_EFFORT or afresh:
            moved = effort_moved(actions)
            opening = [pile - moved[seat] for seat, pile in enumerate(piles(state))]
        if kind in SETS_STAKES or afresh:
            scenes = {state.cards.actions: (stakes, scene_from)} if kind == "end_scene" and not afresh else {}
            stakes, scene_from = state.stakes, state.cards.actions
    for number, (hands, added) in sorted(actions.items()):
        if number > scene_from:
            stakes = max(0, stakes - sum(max(0, winnings(hand)) + hand.saved for hand in hands)) + added
    moved = effort_moved(actions)
    return [pile + moved[seat] for seat, pile in enumerate(opening)], stakes


class AnyGame(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.journal = MemoryJournal()
        self.table = Table(self.journal)
        self.table.execute(c.StartGame())

    def send(self, *commands):
        for command in commands:
            before = self.table.state
            try:
                self.table.execute(command)
            except Refused:
                assert self.table.state == before
            if self.table.playing.cards.stack is None:
                self.table.execute(c.Redo())

    @rule(bets=bets, marks=marks, after=st.lists(corrections, max_size=5))
    def act(self, bets, marks, after):
        waive = [c.CloseAction()] * len(after[::2])  # often, so that most actions begin with no card owed
        self.send(*waive, *bets, c.SetMarks(marks), c.Settle(), *after)

    @rule(commands=st.lists(between | corrections, min_size=1, max_size=4))
    def do_anything(self, commands):
        self.send(*commands)

    @invariant()
    def the_books_add_up(self):
        state = self.table.playing
        check_state(self.table.state)
        assert ledger(self.journal.entries) == (piles(state), state.stakes)

    @invariant()
    def no_limb_goes_past_lost_and_only_a_lost_vital_one_kills(self):
        for seat in self.table.playing.seats:
            assert all(injury.levels <= 3 for injury in seat.injuries if injury.limb)
            assert seat.dead == (seat.on_limb("blood") == 3)

    def teardown(self):
        assert replay(self.journal.entries) == self.table.state
        with contextlib.suppress(Refused):
            while self.table.execute(c.Undo()):
                pass
        assert replace(self.table.playing, deals=(), settings=Settings()) == Table().playing


lanes = st.integers(0, 4)
faces = st.builds(DealtCard, st.sampled_from(["A", "6", "9", "10", "K", "Q", "JOKER", None]), st.sampled_from(SUITS))
answers = st.one_of(
    st.builds(c.NameCard, lanes, st.sampled_from([None, "7", "10"])),
    st.builds(c.DealIn, seats, st.booleans()),
    st.sampled_from([c.JudgeHands(), c.VoidHands(), c.Settle()]),
)


class AnyLanes(AnyGame):
    """The same, while cards come and go in the lanes."""

    def __init__(self):
        super().__init__()
        self.table.execute(c.ChangeSettings(tray_layout="lanes", muted=True))  # with another setting, undo leaves it
        self.lying = [[] for _ in range(5)]

    def look(self, afresh=False):
        self.table.execute(c.SeeLanes(tuple(DealtHand(tuple(cards)) for cards in self.lying), afresh))

    @rule(hands=st.dictionaries(seats, st.lists(faces, min_size=2, max_size=3), min_size=1), dealer=st.lists(faces))
    def deal(self, hands, dealer):
        self.sweep()
        for lane, cards in (*((seat + 1, cards) for seat, cards in hands.items()), (0, dealer[:4])):
            for card in cards:
                self.hit(lane, card)

    @rule(lane=lanes, card=faces)
    def hit(self, lane, card):
        self.lying[lane].append(card)
        self.look()

    @rule(lane=lanes, to=st.none() | lanes, afresh=st.booleans())
    def move_or_take_a_card(self, lane, to, afresh):
        """That pays nothing, and takes back no verdict."""
        before = self.table.playing.cards
        if self.lying[lane] and (card := self.lying[lane].pop()) and to is not None and card.rank:
            self.lying[to].append(card)
        self.look(afresh)
        if to is None:
            assert (self.table.playing.cards.actions, self.table.playing.cards.showdown) == (
                before.actions,
                before.showdown,
            )

    @rule()
    def sweep(self):
        self.lying = [[] for _ in self.lying]
        self.look()

    @rule(commands=st.lists(answers, min_size=1, max_size=3))
    def answer(self, commands):
        self.send(*commands)

    @invariant()
    def no_deal_is_paid_twice(self):
        showdowns = (state.cards.showdown for _, state in steps_in_force(self.journal.entries))
        paid = {(own.deal, own.number) for own in showdowns if own and own.deal}
        assert len(paid) == len(dict(paid))


TestAnyLanes = AnyLanes.TestCase
TestAnyLanes.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=15)
TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=15)
