"""The routes that work the mock parts. They exist only under `stakelight sim`."""

import asyncio
import base64
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal, Protocol

from aiohttp import web
from msgspec import Meta, Struct

from stakelight.core.registry import or_else
from stakelight.core.routes import Viewer
from stakelight.hardware.buttons import Buttons
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.mock.pins import MockPins
from stakelight.hardware.mock.strip import MockStrip
from stakelight.hardware.oled import Oled
from stakelight.panel.game import Dealt, playing
from stakelight.panel.status import Button
from stakelight.sim.deck import HALVES, DeckCard, Half, card_named
from stakelight.vision.types import MOST_LANES
from stakelight.web.access import Guard
from stakelight.web.ports import BoxPort
from stakelight.web.replies import Rejected, read_json, reply
from stakelight.web.snapshot import snapshot
from stakelight.web.stream import Stream, Subscriber, event

if TYPE_CHECKING:
    from stakelight.sim.tray import DrawnTray  # imports OpenCV

LOOK_SECONDS = 1 / 30
FLUSH_SECONDS = 1.0
MOST_WAITING_PRESSES = 100


class MockParts(Protocol):
    page: str
    tray: "DrawnTray | None"
    pins: MockPins
    oled: MockOled
    strip: MockStrip


class Press(Struct, forbid_unknown_fields=True):
    button: Button | Literal[1, 2, 3, 4]
    hold: bool = False


class Dealing(Struct, forbid_unknown_fields=True):
    half: Half | None = None
    lane: Literal["dealer"] | Annotated[int, Meta(ge=1, le=MOST_LANES)] | None = None
    card: str | None = None
    face_down: bool = False

    def __post_init__(self) -> None:
        if (self.half is None) == (self.lane is None) or (self.face_down and self.half):
            raise ValueError("Give either a `half`, or a `lane` with `face_down` if wanted")


class Throwing(Struct, forbid_unknown_fields=True):
    dice: tuple[str, ...] = ()
    keep: bool = False
    again: int | None = None
    cocked: bool = False


class SimulatorRoutes:
    """The mock parts, from the side where a person touches and sees them. `buttons` and `oled` are their drivers."""

    def __init__(self, box: BoxPort, mocks: MockParts, buttons: Buttons, oled: Oled) -> None:
        self.page = mocks.page
        self._box, self._mocks, self._buttons, self._oled = box, mocks, buttons, oled
        self._presses: set[asyncio.Task[None]] = set()
        self._finger = asyncio.Lock()
        self._shuffled_back: set[tuple[str | None, str | None]] = set()
        """Cards that the table still counted as drawn after the last shuffle, such as one that was waiting."""
        if mocks.tray and (lanes := self._dealt().lanes):
            mocks.tray.lay_out(lanes)  # real cards would outlast a restart

    def routes(self, stream: Stream, guard: Guard) -> list[web.RouteDef]:
        return [
            guard.route("GET", "/api/sim/parts", self.parts, "machine"),
            guard.route("GET", "/api/sim/events", partial(self.events, stream), "machine"),
            guard.route("POST", "/api/sim/press", self.press, "machine"),
            guard.route("POST", "/api/sim/deal", self.deal, "machine"),
            guard.route("POST", "/api/sim/throw", self.throw, "machine"),
            guard.route("POST", "/api/sim/reveal", self.reveal, "machine"),
            guard.route("POST", "/api/sim/sweep", self.sweep, "machine"),
            guard.route("POST", "/api/sim/shuffle", self.shuffle, "machine"),
        ]

    async def parts(self, _request: web.Request) -> web.Response:
        return reply(self._in_words(self._look()))

    async def events(self, stream: Stream, request: web.Request) -> web.StreamResponse:
        """The table's stream, with the screen and the strip as well."""
        subscriber = Subscriber(request)
        watching = asyncio.create_task(self._watch(subscriber))
        try:
            return await stream.serve(subscriber)
        finally:
            watching.cancel()

    async def press(self, request: web.Request) -> web.Response:
        press = await read_json(request, Press)
        if len(self._presses) >= MOST_WAITING_PRESSES:
            raise Rejected(429, f"{MOST_WAITING_PRESSES} presses are waiting. Let each be answered before the next.")
        task = asyncio.create_task(self._press(press))
        self._presses.add(task)
        task.add_done_callback(self._presses.discard)
        await asyncio.shield(task)  # a client that hangs up must not leave the pin down
        return reply(snapshot(self._box, Viewer("gm"), simulator=True))

    async def deal(self, request: web.Request) -> web.Response:
        deal = await read_json(request, Dealing)
        tray = self._tray()
        card = self._top_card(tray) if deal.card is None else card_named(deal.card)
        # The camera knows that one deck has each card once, and would take a second for the first one moved.
        cleared = card in tray.cards
        if cleared:
            tray.sweep()
        if deal.half:
            tray.deal(self._drawn_half(deal.half), card)
        else:
            tray.deal_to_lane(deal.lane if isinstance(deal.lane, int) else 0, card, face_down=deal.face_down)
        return reply({"card": str(card), "deck": len(self._left(tray)), "cleared": cleared})

    async def throw(self, request: web.Request) -> web.Response:
        throw, dice = await read_json(request, Throwing), self._tray().dice
        if throw.again is not None and throw.dice:
            raise Rejected(422, "Give either `dice` to throw or the place of one to throw `again`, not both.")
        if throw.again is None:
            thrown = dice.throw(*throw.dice, keep=throw.keep, cocked=throw.cocked)
        else:
            thrown = (dice.throw_again(throw.again),)
        return reply({"dice": [str(die) for die in thrown], "lying": [str(die) for die in dice.lying]})

    async def reveal(self, _request: web.Request) -> web.Response:
        tray = self._tray()
        return reply({"card": str(tray.reveal()), "deck": len(self._left(tray))})

    async def sweep(self, _request: web.Request) -> web.Response:
        tray = self._tray()
        tray.sweep()
        return reply({"deck": len(self._left(tray))})

    async def shuffle(self, _request: web.Request) -> web.Response:
        tray = self._tray()
        tray.shuffle()
        if command := self._dealt().shuffle:
            self._box.execute(command)
        self._shuffled_back = set(self._dealt().drawn)
        return reply({"deck": len(self._left(tray))})

    async def _press(self, press: Press) -> None:
        buttons: tuple[Button, ...] = ("1", "2", "3", "4")
        button = buttons[press.button - 1] if isinstance(press.button, int) else press.button
        async with self._finger:
            # The driver queues the key before the finger lifts, so the loop has committed it before this resumes.
            await asyncio.to_thread(self._mocks.pins.press, self._buttons, button, press.hold)
            if self._oled.working:
                await asyncio.to_thread(self._oled.flush, FLUSH_SECONDS)

    def _tray(self) -> "DrawnTray":
        if self._mocks.tray is None:
            raise Rejected(422, "The camera is not on the drawn tray. Start the simulator without --camera to deal.")
        return self._mocks.tray

    def _dealt(self) -> Dealt:
        game, state = playing(self._box.table.state)
        return or_else(lambda: game.dealt(state), Dealt())

    def _left(self, tray: "DrawnTray") -> list[DeckCard]:
        """The deck without what the table counts as drawn: the table outlasts a restart, and the deck does not."""
        drawn = set(self._dealt().drawn) - self._shuffled_back
        return [card for card in tray.deck if (card.rank, card.suit) not in drawn]

    def _top_card(self, tray: "DrawnTray") -> DeckCard:
        if left := self._left(tray):
            return left[-1]
        tray.shuffle()
        return tray.deck[-1]

    def _drawn_half(self, half: Half) -> Half:
        """The half of the mat that the table reads as `half`."""
        settings = self._box.table.state.settings
        reversed_ = settings.tray_swapped != (settings.tray_rotation == 180 and settings.tray_layout == "halves")
        return HALVES[1 - HALVES.index(half)] if reversed_ else half

    def _look(self) -> dict[str, object]:
        tray = self._mocks.tray
        return {
            "oled": base64.b64encode(self._mocks.oled.image().tobytes()).decode(),
            "contrast": self._mocks.oled.contrast,
            "leds": list(self._mocks.strip.frame),
            "notes": [list(note) for note in self._mocks.pins.notes],
            "deck": None if tray is None else len(self._left(tray)),
        }

    def _in_words(self, parts: dict[str, object]) -> dict[str, object]:
        """Apart from `_look`, because finding the words draws the screen again."""
        return parts | {"words": self._box.screen_words()}

    async def _watch(self, subscriber: Subscriber) -> None:
        shown = None
        while True:
            if (parts := self._look()) != shown:
                subscriber.offer("parts", event("parts", self._in_words(parts)))
                shown = parts
            await asyncio.sleep(LOOK_SECONDS)
