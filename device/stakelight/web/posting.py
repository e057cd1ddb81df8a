"""The routes by which the GM sets where results are posted. No answer holds the address."""

from aiohttp import web
from msgspec import Struct

from stakelight.web.access import Guard
from stakelight.web.ports import BoxPort
from stakelight.web.replies import read_json, reply


class Address(Struct, forbid_unknown_fields=True):
    url: str


def posting_routes(box: BoxPort, guard: Guard) -> list[web.RouteDef]:
    async def state(_request: web.Request) -> web.Response:
        return reply(box.poster.state)

    async def set_address(request: web.Request) -> web.Response:
        box.poster.set_address((await read_json(request, Address)).url.strip())
        return await state(request)

    async def resume(request: web.Request) -> web.Response:
        box.poster.resume()
        return await state(request)

    return [
        guard.route("GET", "/api/posting", state),
        guard.route("POST", "/api/posting", set_address),
        guard.route("POST", "/api/posting/resume", resume),
    ]
