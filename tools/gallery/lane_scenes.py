"""The lanes' screens, and a desk on which to deal hands."""

from typing import Self, cast

from stakelight.games import commands as c
from stakelight.games.cards.rules import Suit, parse_cards
from stakelight.panel import api
from stakelight.vision.cards.events import Draw, Lane, LaneCard, Lanes, Swept
from tools.gallery.desk import EIGHT, FOUR, Desk, Scenes

DEALER = 0
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def lane_card(name: str) -> LaneCard:
    """`10H` or `JOKER`. `VH` is a court card whose rank is not read, and `?H` or `?` is any other unread card."""
    if name == "JOKER":
        return LaneCard("JOKER", None)
    if name[0] in "?V":
        return LaneCard(None, cast(Suit | None, _SUITS.get(name[1:])), court=name[0] == "V")
    return LaneCard(*parse_cards(name)[0])


class LaneDesk(Desk):
    """`lying` holds each lane's cards by name, the dealer's first. A face-down card is `#`."""

    def __init__(self, *commands: c.Command, names: tuple[str, ...] = FOUR) -> None:
        super().__init__(names, c.ChangeSettings(tray_layout="lanes"), *commands)
        self.lying: list[list[str]] = [[] for _ in range(len(names) + 1)]

    def look(self, afresh: bool = False) -> Self:
        """Report the lanes as the camera would."""
        lanes = tuple(
            Lane(tuple(lane_card(name) for name in names if name != "#"), "#" in names) for names in self.lying
        )
        self.see(Lanes(lanes, afresh) if afresh or any(self.lying) else Swept())
        return self

    def deal(self, lane: int, cards: str) -> Self:
        for name in cards.split():
            self.lying[lane].append(name)
            self.look()
        return self

    def reveal(self, cards: str) -> Self:
        """Turn the dealer's hole card, and draw the rest."""
        self.lying[DEALER].remove("#")
        return self.deal(DEALER, cards)

    def take(self, lane: int, cards: str) -> Self:
        """Pick up these cards together."""
        for name in cards.split():
            self.lying[lane].remove(name)
        return self.look()

    def sweep(self) -> Self:
        self.lying = [[] for _ in self.lying]
        return self.look()

    def restart(self) -> Self:
        self.panel = api.start(self.now)
        return self.look(afresh=True)


def lanes() -> Scenes:
    def dealt(*commands: c.Command) -> LaneDesk:
        return (
            LaneDesk(c.StartGame(), *commands)
            .deal(1, "AS")
            .deal(2, "9C")
            .deal(DEALER, "# 7D")
            .deal(1, "KD")
            .deal(2, "5H")
        )

    def crowded() -> LaneDesk:
        desk = LaneDesk(c.StartGame(), c.PlaceBet(5, 3), names=(*FOUR, "Ed", "Flo", "Gus", "Hal")).deal(DEALER, "# 10D")
        for lane, cards in {1: "AS KD", 2: "9C 5H QC", 4: "10S 8S", 5: "2D 3D", 6: "JH QH", 8: "7C 7H"}.items():
            desk.deal(lane, cards)
        return desk

    def resting() -> LaneDesk:
        return LaneDesk(c.StartGame(), c.EndScene())

    yield "Choosing lanes", Desk().press("*go 4 2")
    yield "Lanes in the Tray menu", LaneDesk().press("*go go go 2")
    yield "Eight lanes", LaneDesk(names=EIGHT).press("*go go go 2")
    yield "Ready to deal", LaneDesk(c.StartGame())
    yield "Bets before the deal", LaneDesk(c.StartGame()).press("1 1")
    yield "Totals as they grow", dealt().press("1")
    yield "The verdict", dealt().press("1").deal(2, "QC").reveal("JS")
    yield "Its complication", dealt().deal(2, "QC").reveal("JS").see(Draw("2", "hearts", "safe"))
    yield "Eight seats", crowded()
    yield "Their verdict", crowded().reveal("8D")
    yield "With no game", LaneDesk().deal(DEALER, "# 9D").deal(3, "10C 9S").reveal("9H")
    yield "Overruling with no game", LaneDesk().deal(DEALER, "# 9D").deal(3, "10C 9S").reveal("9H").press("*3")
    yield "A joker in a hand", dealt().deal(2, "JOKER")
    yield "An unread rank", dealt().deal(2, "?H")
    yield "Naming it", dealt().deal(2, "?H").press("2")
    yield "Dealt in with no effort", dealt(c.SetCount("effort", 0, 1))
    yield "Dealt in while away", dealt(c.SetAway(1, True))
    yield "A bet with no cards", dealt(c.PlaceBet(2, 2)).reveal("JS")
    yield "GO too soon", dealt().press("go")
    yield "Swept too soon", dealt().reveal("8S").sweep()
    yield "The verdict undone", dealt().reveal("JS").press("undo").wait()
    yield "Dealing on in a won scene", dealt(c.SetCount("stakes", 0))
    yield "A downtime hand", resting().deal(DEALER, "# 9D").deal(3, "10C 9S").reveal("9H")
    yield "Its bet", resting().deal(DEALER, "# 9D").deal(3, "10C 9S").reveal("9H").press("1 plus")
    yield "Dealing on after downtime", resting().press("3 1 4").deal(DEALER, "# 9D").deal(3, "10C 9S").reveal("9H")
    found = LaneDesk(c.StartGame())
    found.lying[:2] = [["10D", "9D"], ["KS", "QS"]]
    yield "Cards that were already there", found.restart()
