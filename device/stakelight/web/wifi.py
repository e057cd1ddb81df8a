"""The routes by which a GM's phone moves the box to another network. No answer holds a name or a password."""

from aiohttp import web
from msgspec import Struct

from stakelight.base.wifi import Credentials
from stakelight.web.access import Guard
from stakelight.web.ports import BoxPort
from stakelight.web.replies import read_json, reply


class Network(Struct, forbid_unknown_fields=True):
    name: str
    password: str = ""


def wifi_routes(box: BoxPort, guard: Guard) -> list[web.RouteDef]:
    async def state(_request: web.Request) -> web.Response:
        return reply({"mode": box.wifi.state.mode, "problem": box.wifi.state.problem})

    async def join(request: web.Request) -> web.Response:
        network = await read_json(request, Network)
        box.wifi.join(Credentials(network.name, network.password))
        return await state(request)

    return [guard.route("GET", "/api/wifi", state), guard.route("POST", "/api/wifi", join)]
