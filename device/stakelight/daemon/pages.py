"""Keeps the web server listening where the settings say, and holds the pairing code that the OLED shows."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from pathlib import Path

from stakelight.base.errors import StakelightError
from stakelight.config.file import PORT_FILE, Config
from stakelight.daemon.environment import Environment
from stakelight.panel import status
from stakelight.web.camera import CameraPort
from stakelight.web.pairing import Offer, Pairing, Place
from stakelight.web.ports import BoxPort
from stakelight.web.server import CannotListen, Server, SimulatorPort

log = logging.getLogger(__name__)

PHONES_FILE = "phones.json"


class Pages:
    def __init__(
        self,
        box: BoxPort,
        camera: CameraPort,
        config: Config,
        around: Environment,
        simulator: SimulatorPort | None,
        on_change: Callable[[], None],
    ) -> None:
        self.pairing = Pairing(config.data_path / PHONES_FILE, on_change, around.clock)
        self.server = Server(
            box,
            self.pairing,
            camera,
            port=config.web.port,
            simulator=simulator,
            hosts=config.web.hosts,
            origins=config.web.origins,
            network_host=around.network_host,
            is_local=around.is_local,
        )
        self.problem: str | None = None
        """Why there is no page, if there is none."""
        self.on_network: bool | None = None
        """Where the server listens now: on the network too, on loopback alone, or (None) nowhere."""
        self._wanted = False
        self._news = asyncio.Event()
        self._retry = around.timing.retry
        self._port_file = config.data_path / PORT_FILE
        self._on_change = on_change
        self._shown: tuple[Offer, status.PairingCode] | None = None

    def want_network(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._news.set()
            if not wanted:
                self.pairing.withdraw()

    async def listen(self) -> None:
        """Listen where it is wanted. Raises CannotListen."""
        wanted, self.on_network = self._wanted, None
        await self.server.listen(wanted)
        await self.server.camera.start()
        self.on_network = wanted
        _note_port(self._port_file, self.server.port)
        log.info("The page is at %s%s", self.server.url, f" and http://{self.server.address()}/" if wanted else "")

    async def try_to_listen(self) -> None:
        """A busy port costs only the page."""
        problem = None
        try:
            await self.listen()
        except CannotListen as error:
            problem = str(error)
        if problem != self.problem:
            self.problem = problem
            if problem:
                log.warning("%s The game goes on without the page, and the port is tried again.", problem)
            self._on_change()

    async def keep_listening(self) -> None:
        """Follow the network setting, and retry a busy port, until cancelled."""
        while True:
            if self.on_network is None:
                await asyncio.sleep(self._retry)
            elif self.on_network == self._wanted:
                self._news.clear()
                await self._news.wait()
                continue
            await self.try_to_listen()

    def offer_code(self, role: status.Role, place: Place | None = None) -> None:
        if self.problem:
            raise StakelightError(f"No page to pair with. Port {self.server.port} cannot be opened.")
        offer = self.pairing.offer(role, place)
        url, address = self.server.pairing_url(offer.code), self.server.address()
        self._shown = offer, status.PairingCode(role, offer.code, url, address, place.seat if place else 0)

    @property
    def code_on_offer(self) -> status.PairingCode | None:
        return self._shown[1] if self._shown and self._shown[0] == self.pairing.current else None

    async def close(self) -> None:
        await self.server.close()
        with contextlib.suppress(OSError):
            self._port_file.unlink()


def _note_port(path: Path, port: int) -> None:
    with contextlib.suppress(OSError):  # on a full disk, commands try the config's port, and ask who is there
        path.write_text(f"{port}\n")
