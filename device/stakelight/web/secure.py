"""HTTPS beside the plain pages, for as long as the camera is a phone."""

import asyncio
import ssl
from collections.abc import Callable
from pathlib import Path

from stakelight.base.errors import StakelightError
from stakelight.web.addresses import network_address
from stakelight.web.certificate import load_certificate

CERTIFICATE_FILE = "certificate.pem"
HANDSHAKE_SECONDS = 10


class SecureListener:
    def __init__(self, protocol: Callable[[], asyncio.Protocol], host: str) -> None:
        self._protocol = protocol
        self._host = host
        self._context: ssl.SSLContext | None = None
        self._listener: asyncio.Server | None = None

    async def open(self, plain_port: int, folder: Path, now: float) -> int:
        """Listen on the port after the plain one, or else on any, and give it. Repeat it after the address changes."""
        context = self._context = self._context or ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            await asyncio.to_thread(load_certificate, context, folder / CERTIFICATE_FILE, [network_address()], now)
            if self._listener is None:
                try:
                    self._listener = await self._bind((plain_port + 1) % 2**16)
                except OSError:
                    self._listener = await self._bind(0)
        except OSError as error:
            raise StakelightError(
                f"The phone's page cannot be served ({error}). Check that the disk has room."
            ) from error
        return int(self._listener.sockets[0].getsockname()[1])

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None

    async def _bind(self, port: int) -> asyncio.Server:
        return await asyncio.get_running_loop().create_server(
            self._protocol, self._host, port, ssl=self._context, ssl_handshake_timeout=HANDSHAKE_SECONDS
        )
