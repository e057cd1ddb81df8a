"""Changes Wi-Fi one request at a time, beside the loop's other work, and never leaves the box out of reach."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Coroutine
from dataclasses import replace

from stakelight.base.wifi import Credentials, Mode, WifiError, WifiState
from stakelight.hardware.radio import Radio

log = logging.getLogger(__name__)

WATCH_PERIODS = 5  # of `pause`, between looks at whether the hotspot is still up


class Wifi:
    """`on_change` is given a message for the table, or an empty one. `pause` is in seconds."""

    def __init__(self, radio: Radio, on_change: Callable[[str], None], pause: float) -> None:
        self.state = WifiState()
        self._radio = radio
        self._on_change = on_change
        self._pause = pause
        self._work = asyncio.create_task(self._watch())  # a hotspot outlives a restart of the service

    def start_hotspot(self, renew: bool) -> None:
        if renew or self.state.mode not in ("starting", "hotspot"):
            self._begin("starting", lambda: self._start(renew))

    def stop_hotspot(self) -> None:
        self._begin("client", self._stop)

    def join(self, network: Credentials) -> None:
        self._begin("joining", lambda: self._join(network), "Joining another network")

    async def close(self) -> None:
        self._work.cancel()
        await asyncio.wait([self._work])

    def _begin(self, mode: Mode, change: Callable[[], Coroutine[None, None, None]], message: str = "") -> None:
        if self.state.mode in ("starting", "joining"):
            raise WifiError("Wi-Fi is still changing. Wait a minute, then try again.")
        self._work.cancel()
        self._work = asyncio.create_task(self._carry_out(change))
        self._set(WifiState(mode), message)

    async def _carry_out(self, change: Callable[[], Coroutine[None, None, None]]) -> None:
        try:
            await change()
        except WifiError as error:
            log.warning("%s", error)
            self._set(WifiState(problem=str(error)), str(error))
        except Exception:
            log.exception("Wi-Fi could not be changed")
            problem = "Wi-Fi could not be changed. The log says more."
            self._set(WifiState(problem=problem), problem)
        await self._watch()

    async def _start(self, renew: bool) -> None:
        self._set(WifiState("hotspot", await self._radio.start_hotspot(renew)))

    async def _stop(self) -> None:
        await self._radio.stop_hotspot()

    async def _join(self, network: Credentials) -> None:
        await asyncio.sleep(self._pause)  # the phone that asked gets its answer before it loses the box
        try:
            await self._radio.join(network)
        except WifiError as error:
            log.warning("%s", error)
            hotspot = await self._radio.start_hotspot()
            self._set(WifiState("hotspot", hotspot, str(error)), f"{error} The hotspot is on.")
        else:
            self._set(WifiState(), "Joined the network. Put each phone on it, and pair it again.")

    async def _watch(self) -> None:
        """Keep `state` true for as long as a hotspot is up."""
        while True:
            hotspot = None
            with contextlib.suppress(WifiError):  # many a box has no NetworkManager, and never asks for a hotspot
                hotspot = await self._radio.running_hotspot()
            if hotspot != self.state.hotspot:
                self._set(replace(self.state, mode="hotspot" if hotspot else "client", hotspot=hotspot))
            if not hotspot:
                return
            await asyncio.sleep(WATCH_PERIODS * self._pause)

    def _set(self, state: WifiState, message: str = "") -> None:
        self.state = state
        self._on_change(message)
