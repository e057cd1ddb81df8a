"""No sequence of presses, cards, undos and phone commands crashes the panel, strands the dealer or breaks a count."""

from dataclasses import replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from stakelight.core.checks import MAX_COUNT
from stakelight.core.entries import replay
from stakelight.core.registry import installed
from stakelight.core.state import Character
from stakelight.games import commands as c
from stakelight.games.cards.lanes.hands import open_deal
from stakelight.games.cards.rules import POSITIONS, SUITS, CardRules
from stakelight.games.dice.rules import DiceRules
from stakelight.games.dice.state import FOES
from stakelight.panel import api
from stakelight.panel.screens import menu
from stakelight.vision.cards.events import Ask, Draw, Moved, Present
from tests.flat import Flat
from tests.panel.reading import watching_for_clipping
from tools.gallery.desk import EIGHT, FOUR, HOUSE
from tools.gallery.dice_scenes import throw
from tools.gallery.lane_scenes import LaneDesk
from tools.house import HouseRules

BUTTONS = ["1", "2", "3", "4", "go", "undo", "minus", "plus"]
WIDE = tuple(f"{letter} {'W' * 38}" for letter in "ÅÉÇЙЩ李\u0301j")
ODD = HouseRules(
    "W" * 40,
    CardRules("unsafe", ("core",), tuple(f"tentacle number {n}" for n in range(12))),
    DiceRules(tuple(f"compartment {n}" for n in range(8)), (2, 3, 17), None, 2, True, "foes"),
)

keys = st.lists(st.sampled_from(BUTTONS * 3 + [f"*{button}" for button in BUTTONS]), min_size=1, max_size=6)
halves = st.sampled_from(POSITIONS)
draws = st.builds(Draw, st.sampled_from([None, "A", "10"]), st.sampled_from(SUITS), halves)
cards = draws | st.builds(Draw, st.just("JOKER"), st.none(), halves)
sightings = st.one_of(
    cards,
    st.builds(Moved, draws),
    st.builds(Present, st.lists(cards, max_size=5).map(tuple)),
    st.builds(Ask, st.just("unreadable"), st.none() | halves, cause=st.sampled_from([None, "too dark", "glare"])),
    st.builds(Ask, st.sampled_from(["on the line", "same card"]), halves, st.tuples(cards)),
    st.builds(Ask, st.just("two cards"), halves, st.lists(cards, min_size=2, max_size=5).map(tuple)),
)
DICE = ["d8:8", "d8:1", "d6:3", "d6:6", "d10:10", "d100:0", "d20:20", "d20?12,17", "d4#", "d100/90", "d8/"]
throws = st.builds(
    throw,
    st.lists(st.sampled_from(DICE), min_size=1, max_size=12).map(" ".join),
    st.integers(1, 3),
    straggling=st.booleans(),
) | st.builds(throw, st.sampled_from(DICE), st.integers(1, 3), st.integers(1, 3))
in_lanes = st.lists(
    st.sampled_from(["AS", "7C", "9D", "10H", "KS", "VC", "?H", "?", "JOKER", "#"]), min_size=1, max_size=3
)
phone = st.sampled_from(
    [
        *(c.Undo(), c.Redo(), c.NewScene(), c.NextRound(), c.FinishRoll(), c.DiscardDraft()),
        *(c.SwitchGame("dice"), c.SwitchGame("cards"), c.RemoveSeat(0), c.AddSeat(), c.DeletePool(0, 0)),
        *(c.ProposeRules(ODD), c.ProposeRules(HOUSE), c.AcceptRules(), c.MoveChips(997, 997), c.PickEntry(2, "hearts")),
        *(c.StartGame(), c.StartGame(1, "W" * 40, 1, "M" * 40), c.SetCount("effort", 0, 0), c.SetCount("stakes", 1)),
        *(c.SetCount("effort", 999, 0), c.EndScene(), c.Injure(0, "blood"), c.EndGame()),
        *(c.AddFoe(), c.RemoveFoe(FOES), c.SetRealDice(0, True), c.Roll(0, net=-2), c.CorrectRoll((8,), (8,))),
        *(c.SetParty((Character("Solo"),)), c.Roll(0, 0, faces=(1, 1, 1)), c.Roll(0, dice=(4, 100) * 50)),
    ]
)


class Evening(RuleBasedStateMachine):
    @initialize(
        names=st.sampled_from([FOUR, EIGHT, WIDE, ("Solo",)]),
        game=st.sampled_from(["cards", "dice"]),
        rules=st.sampled_from([HouseRules(), HOUSE, ODD]),
        started=st.booleans(),
        layout=st.sampled_from(["halves", "lanes", "lanes"]),
    )
    def sit_down(self, names, game, rules, started, layout):
        set_up = c.SwitchGame(game), c.ProposeRules(rules), c.AcceptRules(), c.ChangeSettings(tray_layout=layout)
        self.desk = LaneDesk(*[c.StartGame()] * started, *set_up, names=names)

    @rule(keys=keys)
    def press(self, keys):
        for key in keys:
            self.desk.press(key)
            self.everything_can_be_shown()

    @rule(turns=st.integers(0, 2), keys=keys)
    def use_the_menu(self, turns, keys):
        self.press(["*go", *["go"] * turns, *keys])

    @rule(sighting=sightings)
    def see(self, sighting):
        self.desk.see(sighting)

    @rule(seat=st.sampled_from([[], ["1"], ["*minus"]]), thrown=throws, keys=keys)
    def throw_dice(self, seat, thrown, keys):
        self.press(seat)
        self.desk.see(thrown)
        self.everything_can_be_shown()
        self.press(keys)

    @rule(hands=st.dictionaries(st.integers(0, 8), in_lanes), dealer=in_lanes, keys=keys, then=st.integers(0, 3))
    def deal_hands(self, hands, dealer, keys, then):
        desk, count = self.desk, len(self.desk.table.playing.seats) + 1
        desk.lying = [*desk.lying, *([] for _ in range(count))][:count]
        for lane, names in (*hands.items(), (0, dealer)):
            desk.deal(lane % count, " ".join(names))
            self.everything_can_be_shown()
        [desk.sweep, desk.restart, desk.look, desk.look][then]()
        self.press(keys)

    @rule(command=phone)
    def use_a_phone(self, command):
        self.desk.send(command)

    @rule(seconds=st.sampled_from([5, 200, 1000]), trouble=st.booleans())
    def wait(self, seconds, trouble):
        self.desk.wait(seconds)
        self.desk.status = replace(self.desk.status, camera=not trouble, strip=not trouble, unsaved=trouble)

    @invariant()
    def everything_can_be_shown(self):
        desk = self.desk
        with watching_for_clipping():
            assert desk.screen().getbbox()
        assert all(0 <= channel <= 255 for led in desk.lights() for channel in led)
        due = api.next_change(desk.panel, desk.table.state, desk.status, desk.now)
        assert due is None or due > desk.now

    @invariant()
    def no_count_is_negative(self):
        state, seats = Flat(self.desk.table.state), installed()["cards"].load(self.desk.table.state).seats
        counts = [state.stakes, state.dealer_stack, *(hurt.levels for seat in seats for hurt in seat.injuries)]
        if state.roll:
            counts += [state.roll.boons, state.roll.complications, state.roll.hit.magnitude]
        assert all(0 <= count <= MAX_COUNT for count in counts)

    @invariant()
    def holding_go_reaches_the_menu_and_changes_nothing(self):
        """Three holds at most: one to wake the screen, one for a waiting card's corrections, one for the menu."""
        desk, panel = self.desk, self.desk.panel
        for _ in range(3):
            step = api.press(panel, desk.table.state, desk.status, "go", True, desk.now)
            assert step.command is None
            panel = step.panel
            if panel.layers[-1].screen is menu.main:
                return
        raise AssertionError("stranded")

    def teardown(self):
        if desk := getattr(self, "desk", None):
            assert replay(desk.journal.entries) == desk.table.state
            self.play_can_go_on(desk)

    def play_can_go_on(self, desk):
        while desk.panel.layers[-1].screen is not menu.main:
            desk.press("*go")
        desk.press("*go")
        if desk.table.state.game == "cards":
            while open_deal(desk.table.playing):
                desk.send(c.VoidHands())
            desk.see(Draw("2", "spades", "unsafe"))
            while desk.table.playing.draft.card:
                desk.press("go")
            assert desk.table.playing.result.card.rank == "2"
            return
        desk.send(c.SetWaitingThrows(()))
        while (roll := desk.table.playing.open_roll) and roll.complications:
            desk.press("go")
        before = desk.table.playing.round
        assert desk.press("*plus").table.playing.round == before + 1


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=settings().max_examples // 2, stateful_step_count=25)
