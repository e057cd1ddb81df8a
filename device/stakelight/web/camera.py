"""The routes that choose and test the camera, and take a phone's frames. docs/api.md describes them."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Protocol, TypeAlias

from aiohttp import hdrs, web
from msgspec import Meta, Struct

from stakelight.base.errors import StakelightError, TooLarge
from stakelight.core.routes import flag
from stakelight.vision.types import Area
from stakelight.web import limits
from stakelight.web.access import Guard
from stakelight.web.addresses import network_address
from stakelight.web.joining import link
from stakelight.web.pairing import Pairing
from stakelight.web.replies import Rejected, read_body, read_json, reply
from stakelight.web.secure import SecureListener
from stakelight.web.turns import Turns

log = logging.getLogger(__name__)

Test: TypeAlias = Literal["light", "card", "throw"]
STOPS = ("hidden", "turned", "moved")


@dataclass(frozen=True)
class Wanted:
    """What a phone is told: the longer side of a sharp frame, where in it the tray is, and how long it may pause."""

    side: int
    area: Area
    silence: float


class Phone(Protocol):
    def offer(self, jpeg: bytes, afresh: bool) -> None:
        """Call it off the loop."""

    def repeat(self) -> bool: ...

    def stop(self, why: str) -> None: ...


class CameraPort(Protocol):
    @property
    def phone(self) -> Phone | None:
        """Where frames go, if the camera is a phone."""

    @property
    def folder(self) -> Path: ...

    def now(self) -> float:
        """The box's idea of the date, in Unix seconds."""

    def wanted(self) -> Wanted: ...

    def standing(self) -> object:
        """Which camera it is, and whether it works."""

    async def choices(self) -> object: ...

    async def choose(self, setting: str) -> None: ...

    async def test(self, test: Test | None) -> object:
        """Judge the newest picture. Nothing that the camera sees counts until the test is None, or for some seconds."""


class Choosing(Struct, forbid_unknown_fields=True):
    source: Annotated[str, Meta(min_length=1, max_length=500)]


class Testing(Struct, forbid_unknown_fields=True):
    test: Test | None


class CameraRoutes:
    """`port` gives the plain pages' port."""

    def __init__(self, camera: CameraPort, pairing: Pairing, secure: SecureListener, port: Callable[[], int]) -> None:
        self._camera = camera
        self._pairing = pairing
        self._secure = secure
        self._port = port
        self._turns = Turns()
        self._busy_until = 0.0

    def routes(self, guard: Guard) -> list[web.RouteDef]:
        return [
            guard.route("GET", "/api/camera", self.standing),
            guard.route("POST", "/api/camera", self.choose),
            guard.route("GET", "/api/camera/choices", self.choices),
            guard.route("POST", "/api/camera/invite", self.invite),
            guard.route("POST", "/api/camera/test", self.test),
            guard.route("POST", "/api/camera/frame", self.take_frame, "camera"),
        ]

    async def start(self) -> None:
        """Let a phone that is paired already come back. A failure costs only that, and is told at the next invite."""
        try:
            await self._turns.take("choice", self._follow)
        except StakelightError as error:
            log.warning("%s", error)

    def close(self) -> None:
        self._secure.close()

    async def link(self) -> str:
        """Where a phone is told of the warning, with a new code that pairs it as the camera."""
        self._phone()
        secure_port = await self._turns.take("choice", self._follow)
        return f"http://{network_address()}:{self._port()}/c/{secure_port}/{self._pairing.offer('camera').code}"

    async def standing(self, _request: web.Request) -> web.Response:
        return reply(self._camera.standing())

    async def choices(self, _request: web.Request) -> web.Response:
        return reply({"choices": await self._turns.take("choice", self._camera.choices)})

    async def choose(self, request: web.Request) -> web.Response:
        choice = await read_json(request, Choosing)

        async def change() -> None:
            await self._camera.choose(choice.source)
            await self._follow()

        await self._turns.take("choice", change)
        return reply(self._camera.standing())

    async def invite(self, _request: web.Request) -> web.Response:
        return reply(link(await self.link()))

    async def test(self, request: web.Request) -> web.Response:
        test = (await read_json(request, Testing)).test
        return reply(await self._turns.take("test", lambda: self._camera.test(test)))

    async def take_frame(self, request: web.Request) -> web.Response:
        phone = self._phone()
        if (why := request.query.get("stopped")) is not None:
            if why not in STOPS:
                raise Rejected(400, f"`stopped` is one of {', '.join(STOPS)}.")
            phone.stop(why)
        elif flag(request.query, "same"):
            if not phone.repeat():
                raise Rejected(410, "The box has no frame to repeat. Send a picture.")
        else:
            afresh = flag(request.query, "afresh")
            self._check_rate()
            jpeg = await read_body(request, limits.FRAME_BYTES)
            try:
                await self._turns.in_thread("frame", lambda: phone.offer(jpeg, afresh))
            except TooLarge as error:
                raise Rejected(413, str(error)) from None
        return reply(self._camera.wanted())

    def _phone(self) -> Phone:
        if phone := self._camera.phone:
            return phone
        raise Rejected(409, "The box's camera is not a phone. Choose the phone at /aim, or start with --camera phone.")

    def _check_rate(self) -> None:
        """For all senders together, the machine itself too. A second's worth may come at once."""
        now = time.monotonic()
        until = max(now, self._busy_until) + 1 / limits.FRAMES_PER_SECOND
        if until - now > 1:
            message = f"Too many frames. Keep to {limits.FRAMES_PER_SECOND} a second; ten are enough."
            raise Rejected(429, message, {hdrs.RETRY_AFTER: "1"})
        self._busy_until = until

    async def _follow(self) -> int | None:
        if self._camera.phone:
            return await self._secure.open(self._port(), self._camera.folder, self._camera.now())
        self._secure.close()
        return None
