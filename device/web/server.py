"""The web server, which runs on the daemon's event loop."""

import errno
from collections.abc import Callable, Collection

from aiohttp import web

from device.errors import StakelightError
from device.web.addresses import is_loopback, network_address
from device.web.pairing import Pairing
from device.web.ports import Box, Simulator

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"


class CannotListen(StakelightError):
    """The port is busy or forbidden."""


class Server:
    """The pages and the API of one box. The simulator's routes exist only if a `simulator` is given.

    `hosts` are further host names to answer to. `network_host` is what to bind while the network is on, and
    `is_local` says which peer addresses are the machine itself; tests change both to stay on loopback.
    """

    def __init__(
        self,
        box: Box,
        pairing: Pairing,
        *,
        port: int,
        simulator: Simulator | None = None,
        hosts: Collection[str] = (),
        network_host: str = EVERY_INTERFACE,
        is_local: Callable[[str], bool] = is_loopback,
    ) -> None:
        self.port = port
        """The port asked for; once listening, the one in use (they differ when 0 was asked for)."""
        self._network_host = network_host
        self._runner = web.AppRunner(web.Application(), access_log=None)
        self._site: web.TCPSite | None = None

    @property
    def url(self) -> str:
        """Where the machine itself finds the pages."""
        return f"http://{LOOPBACK}:{self.port}/"

    def address(self) -> str:
        """What to type into a phone, such as "192.168.1.20:8080"."""
        return f"{network_address()}:{self.port}"

    def pairing_url(self, code: str) -> str:
        """The link for a QR code. Capitals let it use the denser alphanumeric mode, which fits the OLED."""
        return f"http://{self.address()}/p/{code}".upper()

    async def listen(self, network: bool) -> None:
        """Listen on loopback alone, or on the network too. Call it again to switch, or to retry a CannotListen."""
        if self._runner.server is None:
            await self._runner.setup()
        if self._site:
            await self._site.stop()
        self._site = web.TCPSite(self._runner, self._network_host if network else LOOPBACK, self.port)
        try:
            await self._site.start()
        except OSError as error:
            cause = "is in use by another program" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise CannotListen(f"Port {self.port} {cause}. Choose another with --port.") from error
        self.port = self._runner.addresses[0][1]

    def publish(self) -> None:
        """Note that the table, the campaigns, the parts or the paired phones may have changed. Returns at once."""

    async def close(self) -> None:
        """End every stream and stop listening. Safe to repeat."""
        await self._runner.cleanup()
