"""The running box: each event becomes a command, the command is committed, and only then is anything shown.

Everything here runs on the one event loop. The parts' threads only put calls on its queue.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import assert_never

from stakelight.base.errors import StakelightError
from stakelight.config.file import Config
from stakelight.core.commands import ChangeSettings, Command
from stakelight.core.events import Event
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.daemon.cameras import Cameras
from stakelight.daemon.dates import Dates
from stakelight.daemon.environment import Environment
from stakelight.daemon.outputs import Output, ThrowEvents, Update, make_outputs
from stakelight.daemon.pages import Pages
from stakelight.daemon.parts import Parts
from stakelight.daemon.unfinished import Unfinished
from stakelight.daemon.wifi import Wifi
from stakelight.panel import api
from stakelight.panel.api import Panel, Reaction
from stakelight.panel.game import camera_job, playing
from stakelight.panel.question import Question
from stakelight.panel.status import (
    Button,
    ForgetPhones,
    NewCampaign,
    Request,
    RevokePhone,
    ShutDown,
    StartHotspot,
    StartPairing,
    Status,
    StopHotspot,
    SwitchCampaign,
)
from stakelight.panel.view import Do, Focus
from stakelight.posting.poster import Poster
from stakelight.storage.campaigns import Campaigns
from stakelight.vision.dice.events import Throw
from stakelight.vision.readers import Sighting, looks_in
from stakelight.vision.types import Mirrored
from stakelight.web.pairing import Place
from stakelight.web.ports import CameraView
from stakelight.web.server import SimulatorPort

log = logging.getLogger(__name__)

SLIPPED = "Something went wrong. The game is safe; the log says more."
_SHORTEST_FRAME_S = 0.01


class Box:
    """Also the `stakelight.web.ports.BoxPort` that the pages are given."""

    def __init__(
        self,
        config: Config,
        campaigns: Campaigns,
        dates: Dates,
        around: Environment,
        simulator: Callable[["Box", Parts], SimulatorPort] | None = None,
    ) -> None:
        self._config = config
        self.campaigns = campaigns
        self._dates = dates
        self._around = around
        self._loop = asyncio.get_running_loop()
        self.campaign_names = tuple(campaigns.names())
        self._notices: tuple[str, ...] = ()
        self._next_frame: asyncio.TimerHandle | None = None
        self._powering_off: asyncio.Task[None] | None = None
        self._closed = False
        self.panel = api.start(around.clock())
        self.drivers = Parts(
            config,
            around,
            camera_job(self.table.state).tray,
            on_key=lambda button, hold: self._enqueue(self.press, button, hold),
            on_sighting=lambda sighting: self._enqueue(self.sight, sighting),
            on_change=lambda: self._enqueue(self.publish),
        )
        self.wifi = Wifi(around.radio, lambda message: self._enqueue(self._announce, message), around.timing.retry)
        self.poster = Poster(
            config.data_path,
            config.webhook.url.strip(),
            lambda: (self.campaign, self.table),
            lambda message: self._enqueue(self._announce, message),
            around.timing.retry,
        )
        self.cameras = Cameras(config, self.drivers, dates.now, self.publish, drawn=around.source is not None)
        mocks = simulator and simulator(self, self.drivers)
        self.pages = Pages(self, self.cameras, config, around, mocks, self.publish)
        self._throws = ThrowEvents(self.pages.server.announce)
        unfinished = Unfinished(config.data_path, lambda: self.table)
        self._outputs: list[Output] = [*make_outputs(self.drivers, self.pages, self.poster), unfinished, self._throws]
        self.result_number = 0
        self._shown_status = self.status
        self._take(partial(self._resume, *unfinished.take()))

    def _resume(self, what: str, sighting: Sighting | None, now: float) -> None:
        """Ask again what was in question at the last stop. Whatever else the game would make of it has been done."""
        game, state = playing(self.table.state)
        if sighting and (do := game.see(state, sighting, lambda: Focus(True, None))) and do.ask:
            self.panel = api.reacted(self.panel, self.table.state, self.status, sighting, Do(ask=do.ask), now)
        elif what:
            self._say(f"The box restarted with {what}. That was not counted, so enter it again.")

    @property
    def table(self) -> Table:
        return self.campaigns.table

    @property
    def campaign(self) -> str:
        return self.campaigns.current

    @property
    def status(self) -> Status:
        problems = self.drivers.problems()
        return Status(
            camera="camera" not in problems,
            has_camera=self.drivers.watcher is not None,
            strip="strip" not in problems,
            buzzer=self.drivers.buzzer is not None,
            unsaved=self.table.unsaved,
            campaign=self.campaign,
            campaigns=self.campaign_names,
            network_forced=self._network_forced,
            pairing=self.pages.code_on_offer,
            phones=self.pages.pairing.count,
            players=self.players,
            wifi=self.wifi.state,
            dim_after=self._config.oled.dim_after_s,
            sleep_after=self._config.oled.sleep_after_s,
        )

    # From the buttons and the camera

    def press(self, button: Button, hold: bool) -> None:
        log.debug("%s %s", "hold" if hold else "tap", button)
        self._take(
            lambda now: self._follow(api.press(self.panel, self.table.state, self.status, button, hold, now), now)
        )

    def sight(self, sighting: Sighting) -> None:
        log.debug("%s", sighting)
        self._take(self._unmirror if isinstance(sighting, Mirrored) else partial(self._see, sighting))

    def _unmirror(self, now: float) -> None:
        """The picture has just been flipped, so the tray's area goes with it."""
        self.cameras.keep_mirror()
        tray = camera_job(self.table.state).tray
        if (area := tray.mirrored_area) != tray.area:
            self._commit(ChangeSettings(tray_area=area), self.panel, now)
        self._say("The camera gave a mirror image. It is now flipped.")

    def _see(self, sighting: Sighting, now: float) -> Event | None:
        """The game says what it means and the table commits that. Only then is the panel told."""
        self.table.pupil.see(looks_in(sighting))
        before = self.table.state
        game, state = playing(before)
        if isinstance(sighting, Throw) and camera_job(before).reader == "dice" and not before.settings.camera_paused:
            self._throws.saw(sighting)
        do = game.see(state, sighting, lambda: api.focus(self.panel, before, self._shown_status, now))
        event = self.table.run(do.command) if do and do.command else None
        if do is None or (do.command and do.command.observes and event is None):
            return None
        self.panel = api.reacted(self.panel, before, self._shown_status, sighting, do, now)
        if do.command:
            self._show(do.command, before, event, now)
        return Event("question", "") if do.ask else event

    def _take(self, handle: Callable[[float], Event | None]) -> None:
        now, event = self._around.clock(), None
        try:
            event = handle(now)
        except StakelightError as error:
            event = Event("refusal", str(error))
            self._say(event.text)
        except Exception:
            log.exception("An event could not be handled")
            self._start_over()
        self.publish(event)

    def _follow(self, step: Reaction, now: float) -> Event | None:
        event = None
        if step.command:
            event = self._commit(step.command, step.panel, now)
        else:
            self.panel = step.panel
        if step.request:
            self._carry_out(step.request)
        return event

    def _commit(
        self,
        command: Command,
        panel: Panel,
        now: float,
        command_id: str | None = None,
        revision: int | None = None,
        by: int = 0,
    ) -> Event | None:
        """Execute a command, and move on to `panel` only if the table took it."""
        before, step = self.table.state, self.table.revision
        event = self.table.run(command, command_id=command_id, revision=revision, by=by)
        if event and self.table.revision == step:
            return event  # a phone's retry of what has been done and shown already
        self.panel = panel
        self._show(command, before, event, now)
        return event

    def _show(self, command: Command, before: TableState, event: Event | None, now: float) -> None:
        log.debug("%s", event.text if event else "no change")
        self.panel = api.changed(self.panel, before, self.table.state, command, now, event)
        if event and event.is_result:
            self.result_number += 1
        if command.clears_tray and self.drivers.watcher:
            self.drivers.watcher.shuffled()

    def _carry_out(self, request: Request) -> None:
        match request:
            case NewCampaign(name):
                self.new_campaign(name)
            case SwitchCampaign(name):
                self.switch_campaign(name)
            case StartPairing(role, seat):
                self.pages.offer_code(role, Place(self.table.began, seat) if seat else None)
            case RevokePhone(seat):
                self.pages.pairing.revoke(Place(self.table.began, seat))
            case ForgetPhones():
                self.pages.pairing.forget_all()
            case StartHotspot(renew):
                self.wifi.start_hotspot(renew)
            case StopHotspot():
                self.wifi.stop_hotspot()
            case ShutDown():
                if self._powering_off is None or self._powering_off.done():
                    self._powering_off = self._loop.create_task(self._power_off())
            case _:
                assert_never(request)

    async def _power_off(self) -> None:
        """The system answers with SIGTERM, which blanks the screen and the strip."""
        await asyncio.sleep(self._around.farewell)
        self.tend()
        try:
            await asyncio.to_thread(self._around.power_off)
        except StakelightError as error:
            log.warning("%s", error)
            self.panel = api.start(self._around.clock())
            self._say(str(error))
            self.publish()

    # From the pages

    def parts(self) -> Mapping[str, bool]:
        return self.drivers.working()

    @property
    def players(self) -> frozenset[int]:
        return frozenset(place.seat for place in self.pages.pairing.places if place.campaign == self.table.began)

    @property
    def networked(self) -> bool:
        return self._network_forced or self.table.state.settings.network

    @property
    def _network_forced(self) -> bool:
        return self._config.web.network or self.cameras.phone is not None

    def execute(
        self, command: Command, *, command_id: str | None = None, revision: int | None = None, by: int = 0
    ) -> str:
        event = self._commit(command, self._settled(), self._around.clock(), command_id, revision, by)
        self.publish(event)
        return event.text if event else ""

    def question(self) -> Question | None:
        return api.open_question(self.panel, self.table.state, self.status, self._around.clock())

    def answer(self, asked: int, index: int) -> str:
        now = self._around.clock()
        event = self._follow(api.answer(self.panel, self.table.state, self.status, asked, index, now), now)
        self.publish(event)
        return event.text if event else ""

    def screen_words(self) -> str:
        return api.words(self.panel, self.table.state, self.status, self._around.clock())

    def new_campaign(self, name: str) -> None:
        self.campaigns.new(name)
        self._opened_another()

    def switch_campaign(self, name: str) -> None:
        self.campaigns.switch(name)
        self._opened_another()

    def set_date(self, now: float) -> float:
        self._dates.set(now)
        self.table.note_date()
        self.pages.server.publish()
        return self._dates.now()

    async def camera_view(self) -> CameraView | None:
        return await self.drivers.watcher.view() if self.drivers.watcher else None

    def _opened_another(self) -> None:
        self.panel, self._notices = api.start(self._around.clock()), ()
        if self.drivers.watcher:
            self.drivers.watcher.shuffled()
        self.list_campaigns()

    def list_campaigns(self) -> None:
        self.campaign_names = tuple(self.campaigns.names())
        self.publish()

    # To the outputs

    def tend(self) -> None:
        """What no event prompts: saving once the disk allows it, and noticing a deleted journal or a spent code."""
        self.table.save()
        if self.status != self._shown_status or self.table.notices != self._notices:
            self.publish()

    def publish(self, event: Event | None = None) -> None:
        """Show what has been committed."""
        if self._closed:
            return
        told, self._notices = self._notices, self.table.notices
        if fresh := [notice for notice in self._notices if notice not in told]:
            self._say(" ".join(fresh))
        try:
            self._update(event)
        except Exception:
            # Otherwise the same screen would fail after every press, and strand the table on a frozen picture.
            log.exception("The screen could not be drawn")
            self._start_over()
            self._update(event)

    def _update(self, event: Event | None = None, tick: bool = False) -> None:
        panel, state, now = self.panel, self.table.state, self._around.clock()
        if strip := self.drivers.strip:  # first, as it waits for no word of the other parts
            strip.show(api.lights(panel, state, now, self._config.strip.length, self._config.strip.reverse))
        self.pages.want_network(self.networked)
        if self.pages.code_on_offer and not api.shows_code(panel, state, self.status, now):
            self.pages.pairing.withdraw()  # a code works only while it can be read off the box
        status = self._shown_status = self.status
        if self._next_frame:
            self._next_frame.cancel()
        update = Update(state, panel, status, now, event, tick)
        for output in self._outputs:
            output(update)
        if (due := api.next_change(panel, state, status, now)) is not None:
            self._next_frame = self._loop.call_later(max(due - now, _SHORTEST_FRAME_S), self._update, None, True)

    def _announce(self, message: str) -> None:
        if message:
            self._say(message)
        self.publish()

    def _say(self, message: str) -> None:
        self.panel = api.notify(self._settled(), message, self._around.clock())

    def _settled(self) -> Panel:
        """Whatever wakes the screen must not bring back what sleep has closed."""
        return api.settled(self.panel, self.table.state, self.status, self._around.clock())

    def _start_over(self) -> None:
        self.panel = api.start(self._around.clock())
        self._say(SLIPPED)

    def _enqueue(self, handler: Callable[..., None], *arguments: object) -> None:
        def handle() -> None:
            if not self._closed:
                handler(*arguments)

        with contextlib.suppress(RuntimeError):  # a part that had hung has come back after the loop's end
            self._loop.call_soon_threadsafe(handle)

    async def close(self) -> None:
        """Blank the screen and the strip, and end the pages."""
        self._closed = True
        if self._next_frame:
            self._next_frame.cancel()
        await asyncio.gather(
            asyncio.to_thread(self.drivers.close), self.pages.close(), self.wifi.close(), self.poster.close()
        )
