"""The web server, which runs on the daemon's event loop."""

import asyncio
import contextlib
import errno
import logging
from collections.abc import Callable, Collection
from typing import Protocol

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from stakelight.base.errors import StakelightError
from stakelight.core.registry import installed
from stakelight.core.routes import Viewer
from stakelight.web import limits
from stakelight.web.access import Guard, Origins, add_headers
from stakelight.web.addresses import is_loopback, network_address
from stakelight.web.api import Api
from stakelight.web.camera import CameraPort, CameraRoutes
from stakelight.web.connections import Connections
from stakelight.web.joining import Joining
from stakelight.web.pages import page_routes
from stakelight.web.pairing import Pairing
from stakelight.web.ports import BoxPort
from stakelight.web.secure import SecureListener
from stakelight.web.snapshot import snapshot
from stakelight.web.stream import Stream

# Phones try https before http, and aiohttp logs each such attempt with a traceback.
log = logging.getLogger(__name__)
log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"


class CannotListen(StakelightError):
    """The port is busy or forbidden."""


class SimulatorPort(Protocol):
    page: str
    """The name of the page that the machine itself finds at /."""

    def routes(self, stream: Stream, guard: Guard) -> list[web.RouteDef]:
        """The routes that work the mock parts."""


class Server:
    """The pages and the API of one box. The simulator's routes exist only if a `simulator` is given.

    `hosts` are further host names to answer to, and `origins` the other sites that may call the API. `network_host` is
    what to bind while the network is on, and `is_local` says which peer addresses are the machine itself; tests change
    both to stay on loopback.
    """

    def __init__(
        self,
        box: BoxPort,
        pairing: Pairing,
        camera: CameraPort,
        *,
        port: int,
        simulator: SimulatorPort | None = None,
        hosts: Collection[str] = (),
        origins: Collection[str] = (),
        network_host: str = EVERY_INTERFACE,
        is_local: Callable[[str], bool] = is_loopback,
    ) -> None:
        self.port = port
        """The port asked for; once listening, the one in use (they differ when 0 was asked for)."""
        self._network_host = network_host
        self._listener: asyncio.Server | None = None
        self._host: str | None = None
        self._switching = asyncio.Lock()
        self._connections = Connections(self._new_handler, is_local)
        secure = SecureListener(self._connections.protocol, network_host)
        self.camera = CameraRoutes(camera, pairing, secure, lambda: self.port)

        def state(viewer: Viewer) -> object:
            return snapshot(box, viewer, simulator=simulator is not None)

        guard = Guard(pairing, lambda: box.table, hosts, is_local, Origins(origins))
        self._stream = Stream(box, state, guard)

        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            self._connections.heard(request.transport)
            return await guard.check(request, handler)

        app = web.Application(middlewares=[guarded])
        app.on_response_prepare.extend([add_headers, guard.origins.add_headers])
        scripts = {name: game.static for name, game in installed().items()}
        app.add_routes(page_routes(guard, simulator.page if simulator else None, scripts))
        app.add_routes(Api(box, state, guard).routes())
        app.add_routes(Joining(box, pairing, guard, self.pairing_url).routes())
        app.add_routes(self.camera.routes(guard))
        app.add_routes([guard.route("GET", "/api/events", self._stream.events, "viewer")])
        if simulator is not None:
            app.add_routes(simulator.routes(self._stream, guard))
        self._runner = web.AppRunner(
            app,
            logger=log,
            access_log=None,
            auto_decompress=False,  # a body's limit is on what was sent
            handler_cancellation=True,  # a stream gives up its place as soon as its page is closed
            keepalive_timeout=limits.IDLE_SECONDS,
            shutdown_timeout=1.0,
        )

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
        host = self._network_host if network else LOOPBACK
        async with self._switching:
            if self._runner.server is None:
                await self._runner.setup()
            if not network:
                self._connections.drop(local_too=False)
            if host == self._host:
                return
            self._stop_listening()
            try:
                await self._bind(host)
            except OSError as error:
                if host != LOOPBACK:
                    with contextlib.suppress(OSError):  # the machine itself need not lose the page too
                        await self._bind(LOOPBACK)
                busy = error.errno == errno.EADDRINUSE
                cause = "is in use by another program" if busy else f"cannot be opened ({error.strerror})"
                raise CannotListen(f"Port {self.port} {cause}. Choose another with --port.") from error

    def publish(self) -> None:
        """Note that the table, the campaigns, the parts or the paired phones may have changed. Returns at once."""
        self._stream.publish()

    def announce(self, name: str, data: object) -> None:
        """Send every stream an event that is no part of the state."""
        self._stream.announce(name, data)

    async def close(self) -> None:
        """End every stream and stop listening. Safe to repeat."""
        async with self._switching:
            self._stop_listening()
            self.camera.close()
            self._stream.close()
            self._connections.drop(local_too=True)
            if self._runner.server is not None:
                await self._runner.cleanup()

    async def _bind(self, host: str) -> None:
        self._listener = await asyncio.get_running_loop().create_server(self._connections.protocol, host, self.port)
        self._host = host
        self.port = self._listener.sockets[0].getsockname()[1]

    def _stop_listening(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = self._host = None

    def _new_handler(self) -> asyncio.Protocol:
        serve = self._runner.server
        return asyncio.Protocol() if serve is None else serve()
