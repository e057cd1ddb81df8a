"""Limits on open connections, which aiohttp does not have."""

import asyncio
from collections.abc import Callable
from typing import cast

from stakelight.web import limits


class Connections:
    """Hands each new connection to the HTTP server if there is room, and hangs up on those that ask nothing."""

    def __init__(self, serve: Callable[[], asyncio.Protocol], is_local: Callable[[str], bool]) -> None:
        self._serve = serve
        self._is_local = is_local
        self._peers: dict[asyncio.Transport, str] = {}
        self._silent: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def protocol(self) -> asyncio.Protocol:
        """The factory for `loop.create_server`."""
        return _Arrival(self._admit)

    def heard(self, transport: asyncio.Transport | None) -> None:
        """A request has come. From here on aiohttp's keep-alive timeout closes the connection when it is idle."""
        if transport and (timer := self._silent.pop(transport, None)):
            timer.cancel()

    def drop(self, *, local_too: bool) -> None:
        """Hang up on everyone on the network, or on everyone."""
        for transport, peer in self._peers.items():
            if local_too or not self._is_local(peer):
                self._hang_up(transport)

    def _admit(self, transport: asyncio.Transport) -> None:
        for closed in [known for known in self._peers if known.is_closing()]:
            del self._peers[closed]
            self.heard(closed)
        peer = (transport.get_extra_info("peername") or ("",))[0]
        local = self._is_local(peer)
        alike = [other for other in self._peers.values() if self._is_local(other) == local]
        if len(alike) >= limits.CONNECTIONS or (not local and alike.count(peer) >= limits.CONNECTIONS_PER_PEER):
            transport.abort()
            return
        self._peers[transport] = peer
        self._silent[transport] = asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self._hang_up, transport)
        handler = self._serve()
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def _hang_up(self, transport: asyncio.Transport) -> None:
        self.heard(transport)
        transport.abort()


class _Arrival(asyncio.Protocol):
    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._admit(cast(asyncio.Transport, transport))
