"""The live event stream. A change is encoded once for each kind of viewer, and a slow reader holds up nobody else."""

import asyncio
import contextlib
import socket
from collections import deque
from collections.abc import Callable

import msgspec
from aiohttp import web

from stakelight.core.routes import Viewer
from stakelight.web import limits
from stakelight.web.access import Guard
from stakelight.web.ports import BoxPort
from stakelight.web.replies import Rejected
from stakelight.web.snapshot import FORMAT

PING_SECONDS = 10.0
# The pages wait for as long as a frame takes on the OLED's bus, so their work never competes with the box's own.
GATHER_SECONDS = 0.03
BACKLOG = 100
# Left alone, the kernel would queue megabytes of old states for a phone that has stopped reading.
SEND_BUFFER_BYTES = 32_000


def event(name: str, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), msgspec.json.encode(data))


class Subscriber:
    """What one client has yet to be sent: each history entry and throw, and only the newest of anything else."""

    def __init__(self, request: web.Request) -> None:
        self.request = request
        self.entries: deque[bytes] = deque(maxlen=BACKLOG)
        self.newest: dict[str, bytes] = {}
        self.woken = asyncio.Event()

    def offer(self, name: str, encoded: bytes) -> None:
        self.newest[name] = encoded
        self.woken.set()

    async def take(self) -> bytes:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PING_SECONDS):
                await self.woken.wait()
        self.woken.clear()
        due = b"".join([*self.entries, *self.newest.values()])
        self.entries.clear()
        self.newest.clear()
        return due or event("ping", {})


class Stream:
    """Everyone who follows the table."""

    def __init__(self, box: BoxPort, snapshot: Callable[[Viewer], object], guard: Guard) -> None:
        self._box = box
        self._snapshot = snapshot
        self._guard = guard
        self._subscribers: set[Subscriber] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._states: dict[Viewer, bytes] = {}
        self._sent_up_to: tuple[str, int] | None = None

    def publish(self) -> None:
        if self._subscribers and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(GATHER_SECONDS, self._send)

    def announce(self, name: str, data: object) -> None:
        for subscriber in self._subscribers:
            subscriber.entries.append(event(name, data))
            subscriber.woken.set()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._subscribers.clear()

    async def events(self, request: web.Request) -> web.StreamResponse:
        return await self.serve(Subscriber(request))

    async def serve(self, subscriber: Subscriber) -> web.StreamResponse:
        """Send events until the client leaves, stalls or is no longer paired."""
        request = subscriber.request
        if [self._kind(other) for other in self._subscribers].count(self._kind(subscriber)) >= limits.STREAMS:
            raise Rejected(503, f"{limits.STREAMS} pages already follow the table. Close one and try again.")
        self._send()  # what came before this client is not news to it
        self._subscribers.add(subscriber)
        subscriber.offer("hello", event("hello", {"format": FORMAT, "role": self._guard.role(request)}))
        subscriber.offer("state", self._state(self._guard.viewer(request)))
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        try:
            if line := request.get_extra_info("socket"):
                line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
            await response.prepare(request)
            while request.method == "GET":
                due = await subscriber.take()
                if self._guard.role(request) is None:
                    break
                async with asyncio.timeout(limits.IDLE_SECONDS):
                    await response.write(due)
        except OSError:  # it has stalled (TimeoutError), or gone
            if request.transport:
                request.transport.abort()
        finally:
            self._subscribers.discard(subscriber)
        return response

    def _kind(self, subscriber: Subscriber) -> tuple[bool, str | None]:
        return self._guard.from_machine(subscriber.request), self._guard.role(subscriber.request)

    def _send(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        since, news = self._news_since(), dict[Viewer, list[bytes]]()
        sent, self._states = self._states, {}
        for subscriber in self._subscribers:
            viewer = self._guard.viewer(subscriber.request)
            if viewer not in news:
                news[viewer] = self._entries(since, viewer)
            subscriber.entries.extend(news[viewer])
            if (state := self._state(viewer)) != sent.get(viewer):
                subscriber.offer("state", state)
            elif news[viewer] or not self._guard.role(subscriber.request):
                subscriber.woken.set()

    def _state(self, viewer: Viewer) -> bytes:
        if viewer not in self._states:
            self._states[viewer] = event("state", self._snapshot(viewer))
        return self._states[viewer]

    def _news_since(self) -> int:
        """The newest entry that has been sent. Those of a campaign just opened are no news."""
        known, seq = self._sent_up_to or (None, 0)
        self._sent_up_to = campaign, revision = self._box.campaign, self._box.table.revision
        return seq if known == campaign else revision

    def _entries(self, since: int, viewer: Viewer) -> list[bytes]:
        table = self._box.table
        fresh = table.history(limit=min(BACKLOG, table.revision - since), viewer=viewer)
        return [event("entry", item) for item in reversed(fresh) if item.seq > since]
