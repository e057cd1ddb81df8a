"""A panel and a table in memory, to press keys on, and the party and house rules that the pictures use."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Self, cast

from PIL import Image

from stakelight.base.wifi import Credentials, WifiState
from stakelight.core.errors import Refused
from stakelight.core.journal import MemoryJournal
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication
from stakelight.games.dice.rules import DiceRules
from stakelight.games.dice.state import DiceCharacter, Pool
from stakelight.panel import api
from stakelight.panel.api import Reaction
from stakelight.panel.game import playing
from stakelight.panel.status import Button, Colour, PairingCode, StartHotspot, StartPairing, Status
from stakelight.vision.cards.events import Draw
from stakelight.vision.readers import Sighting
from tools.house import HouseRules

POOLS = (Pool("Sword", (8, 6, 6), 2), Pool("Bow", (8, 10)), Pool("", (12, 4)))
FOUR = ("Ana", "Bo", "Cy", "Zoë")
EIGHT = ("Éloïse de Montmorency", "Жанна", "Maximilian", "Łukasz", "Þórður", "Nguyễn Văn An", "Wilhelmina", "Ørjan")
FIRE = Complication(
    "The Whole Warehouse Catches Fire", 2, "clubs", 2, 0, 1, 1, 0, 0, 1, note="Smoke hides the way out."
)
HOUSE = HouseRules(
    "Harbour nights",
    CardRules(complications=(FIRE, Complication("Alarm", stakes=2))),
    DiceRules(success_at_least=5),
)
SPADE, HEART = Draw("K", "spades", "unsafe"), Draw("7", "hearts", "safe")


class Desk:
    """A panel and a table with nothing around them: no threads, no disk, and a clock that moves when told."""

    def __init__(self, names: tuple[str, ...] = FOUR, *commands: c.Command) -> None:
        self.journal = MemoryJournal()
        self.table = Table(self.journal, rng=Random(0))
        self.table.execute(c.SetParty(tuple(DiceCharacter(name, pools=POOLS) for name in names)))
        for command in commands:
            self.table.execute(command)
        self.now = 0.0
        self.panel = api.start(self.now)
        self.status = Status(campaign="Saltmarsh", campaigns=("Saltmarsh", "The Long Winter"))

    def press(self, keys: str) -> Self:
        """Press keys in turn. A star holds one: `1 2 *go`."""
        for key in keys.split():
            self.now += 1
            button = cast(Button, key.lstrip("*"))
            self._take(api.press(self.panel, self.table.state, self.status, button, key != button, self.now))
        return self

    def see(self, sighting: Sighting) -> Self:
        self.now += 1
        game, state = playing(self.table.state)
        do = game.see(state, sighting, lambda: api.focus(self.panel, self.table.state, self.status, self.now))
        if do is None:
            return self
        return self._take(
            Reaction(api.reacted(self.panel, self.table.state, self.status, sighting, do, self.now), do.command),
            seen=True,
        )

    def send(self, command: c.Command) -> Self:
        self.now += 1
        return self._take(Reaction(api.settled(self.panel, self.table.state, self.status, self.now), command))

    def wait(self, seconds: float = api.TOAST_SECONDS) -> Self:
        self.now += seconds
        return self

    def screen(self) -> Image.Image:
        return api.screen(self.panel, self.table.state, self.status, self.now)

    def lights(self, count: int = 30) -> tuple[Colour, ...]:
        return api.lights(self.panel, self.table.state, self.now + api.ANIMATION_SECONDS, count)

    def _take(self, step: Reaction, seen: bool = False) -> Self:
        before, panel = self.table.state, step.panel
        try:
            if step.command:
                event = self.table.run(step.command)
                if seen and step.command.observes and event is None:
                    return self
                panel = api.changed(panel, before, self.table.state, step.command, self.now, event)
        except Refused as error:
            self.panel = api.notify(self.panel, str(error), self.now)
            return self
        self.panel = panel
        if isinstance(step.request, StartPairing):
            address, request = "192.168.1.20:8420", step.request
            offer = PairingCode(request.role, "480912", f"HTTP://{address}/P/480912", address, request.seat)
            self.status = replace(self.status, pairing=offer)
        if isinstance(step.request, StartHotspot):
            self.status = replace(self.status, wifi=WifiState("hotspot", Credentials("Stakelight 42", "k7mw3qgxa9pd")))
        return self


Scenes = Iterator[tuple[str, Desk]]
