"""The JSON routes that exist on every box. docs/api.md describes them."""

import asyncio
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Annotated
from urllib.parse import quote

import msgspec
from aiohttp import hdrs, web
from msgspec import Meta, Struct

from stakelight.base import tomlfile
from stakelight.base.wifi import Credentials
from stakelight.core import shapes
from stakelight.core.commands import ChangeSettings, Command, ProposeRules
from stakelight.core.errors import Outdated
from stakelight.core.files import parse_house_rules, parse_party
from stakelight.core.registry import games_at, in_play, installed, shown
from stakelight.core.routes import Download, Viewer, flag
from stakelight.storage import archive
from stakelight.vision.cards.events import SeenCard
from stakelight.vision.dice.events import SeenDie
from stakelight.web import limits
from stakelight.web.access import Guard
from stakelight.web.ports import BoxPort
from stakelight.web.recap import recap
from stakelight.web.replies import Rejected, read_body, read_json, reply, whole_number
from stakelight.web.turns import Turns

LARGEST_SEQ = 2**62
RECAP_CHUNK = 64_000  # bytes sent at a time, so that a long campaign's recap is never in memory whole
_YEAR_2024, _YEAR_2100 = 1_704_067_200, 4_102_444_800


class Sending(Struct, forbid_unknown_fields=True):
    """A command, with the `id` that makes a retry harmless and the table that its sender was looking at."""

    command: Command
    id: Annotated[str, Meta(min_length=1, max_length=limits.COMMAND_ID_LENGTH)] | None = None
    revision: int | None = None
    campaign: str | None = None


@cache
def order_type(playing: str = "") -> type[Sending]:
    """What a command's JSON is read as, while a game is in play."""
    return shapes.joined(
        "Sending", Sending, [("command", shapes.union(shapes.commands(playing).values()), msgspec.NODEFAULT)]
    )


class Naming(Struct, forbid_unknown_fields=True):
    name: str


class Date(Struct, forbid_unknown_fields=True):
    time: Annotated[float, Meta(ge=_YEAR_2024, le=_YEAR_2100)]


class Answering(Struct, forbid_unknown_fields=True):
    id: int
    answer: int


class Network(Struct, forbid_unknown_fields=True):
    name: str
    password: str = ""


class Address(Struct, forbid_unknown_fields=True):
    url: str


class Api:
    def __init__(self, box: BoxPort, snapshot: Callable[[Viewer], object], guard: Guard) -> None:
        self._guard = guard
        self._box = box
        self._snapshot = snapshot
        self._turns = Turns()
        self._uploads = asyncio.Semaphore(limits.UPLOADS)

    def routes(self) -> list[web.RouteDef]:
        guard, names = self._guard, {route.name for game in installed().values() for route in game.routes}
        return [
            guard.route("GET", "/api/state", self.state, "viewer"),
            guard.route("GET", "/api/history", self.history, "viewer"),
            guard.route("GET", "/api/recap", self.recap, "viewer"),
            guard.route("GET", "/recap", partial(self.recap, as_page=True), "viewer"),
            guard.route("GET", "/api/campaigns", self.campaigns, "viewer"),
            guard.route("POST", "/api/command", self.command, "player"),
            guard.route("POST", "/api/answer", self.answer),
            guard.route("POST", "/api/party", self.party),
            guard.route("POST", "/api/house-rules", self.house_rules),
            *(
                guard.route("POST", f"/api/campaigns/{action}", self.change_campaign)
                for action in ("new", "switch", "rename")
            ),
            guard.route("POST", "/api/campaigns/remove", self.remove_campaign),
            guard.route("POST", "/api/date", self.date),
            guard.route("GET", "/api/wifi", self.wifi),
            guard.route("POST", "/api/wifi", self.wifi),
            guard.route("GET", "/api/posting", self.posting),
            guard.route("POST", "/api/posting", self.posting),
            guard.route("POST", "/api/posting/resume", self.posting),
            guard.route("GET", "/api/folder", self.folder),
            guard.route("GET", "/api/export", self.export),
            guard.route("POST", "/api/import", self.restore),
            guard.route("GET", "/api/camera/frame", self.frame),
            *(guard.route("GET", f"/api/{name}", partial(self.ask_a_game, name), "viewer") for name in sorted(names)),
        ]

    async def state(self, request: web.Request) -> web.Response:
        return reply(self._snapshot(self._guard.viewer(request)))

    async def history(self, request: web.Request) -> web.Response:
        limit = whole_number(request, "limit", limits.HISTORY_PAGE) or 50
        before = whole_number(request, "before", LARGEST_SEQ)
        items = self._box.table.history(before, limit + 1, self._guard.viewer(request))
        return reply({"entries": items[:limit], "before": items[limit - 1].seq if len(items) > limit else None})

    async def recap(self, request: web.Request, as_page: bool = False) -> web.StreamResponse:
        everything, name, reader = flag(request.query, "all"), self._box.campaign, self._box.campaigns.reader()
        pieces = recap(name, reader.head, reader, everything, as_page=as_page)
        kind = "whole recap" if everything else "recap"
        response = web.StreamResponse(headers=None if as_page else _download(f"{name} recap.md"))
        response.content_type, response.charset = "text/html" if as_page else "text/markdown", "utf-8"
        chunk = await self._turns.in_thread(kind, lambda: _chunk(pieces))
        try:
            await response.prepare(request)
            while chunk and request.method == "GET":
                async with asyncio.timeout(limits.IDLE_SECONDS):
                    await response.write(chunk)
                chunk = await self._turns.in_thread(kind, lambda: _chunk(pieces))
        except (OSError, Outdated):  # too late for a status, and half a recap must not pass for a whole one
            if request.transport:
                request.transport.abort()
        return response

    async def ask_a_game(self, name: str, request: web.Request) -> web.Response:
        """Where two games have a route of one name, the one in play answers."""
        table, viewer = self._box.table.state, self._guard.viewer(request)
        for game, route in [(own, way) for own in games_at(table) for way in own.routes if way.name == name]:
            self._guard.check_role(request, route.audience)
            state = shown(game, table, viewer)
            answer = await self._turns.in_thread(name, partial(route.answer, state, request.query))
            if isinstance(answer, Download):
                return web.Response(body=answer.body, content_type=answer.content_type, headers=_download(answer.name))
            return reply(answer)
        raise web.HTTPNotFound

    async def campaigns(self, _request: web.Request) -> web.Response:
        return reply({"open": self._box.campaign, "campaigns": list(self._box.campaign_names)})

    async def command(self, request: web.Request) -> web.Response:
        order = await read_json(request, order_type(in_play(self._box.table.state).name))
        if isinstance(order.command, ChangeSettings) and order.command.network is not None:
            raise Rejected(403, "The network is switched from the box's menu or its config, and from nowhere else.")
        if order.campaign not in (None, self._box.campaign):
            raise Outdated("Another campaign has been opened since. Look again, then repeat that if it still applies.")
        self._guard.check_role(request, "player")  # a seat can go while a slow body arrives
        by = self._guard.viewer(request).seat or 0
        return self._done(
            request, self._box.execute(order.command, command_id=order.id, revision=order.revision, by=by)
        )

    async def answer(self, request: web.Request) -> web.Response:
        given = await read_json(request, Answering)
        return self._done(request, self._box.answer(given.id, given.answer))

    async def party(self, request: web.Request) -> web.Response:
        data = await read_body(request, tomlfile.MAX_BYTES)
        table = self._box.table.state
        party = await self._turns.in_thread("file", lambda: parse_party(data, "The party file", table))
        return self._done(request, self._box.execute(party), warnings=[])

    async def house_rules(self, request: web.Request) -> web.Response:
        data = await read_body(request, tomlfile.MAX_BYTES)
        rules = await self._turns.in_thread("file", lambda: parse_house_rules(data, "The house-rule file"))
        return self._done(request, self._box.execute(ProposeRules(rules)), warnings=[])

    async def change_campaign(self, request: web.Request) -> web.Response:
        named = await read_json(request, Naming)
        box = self._box
        actions = {"new": box.new_campaign, "switch": box.switch_campaign, "rename": box.campaigns.rename}
        actions[request.url.name](named.name)
        box.list_campaigns()
        return self._done(request, f"{box.campaign} is open.")

    async def remove_campaign(self, request: web.Request) -> web.Response:
        name = self._box.campaigns.remove((await read_json(request, Naming)).name)
        self._box.list_campaigns()
        return self._done(request, f"{name} is removed. Its files are kept on the box, in the folder “removed”.")

    async def date(self, request: web.Request) -> web.Response:
        return reply({"time": self._box.set_date((await read_json(request, Date)).time)})

    async def wifi(self, request: web.Request) -> web.Response:
        """No answer holds a network's name or password."""
        if request.method == "POST":
            network = await read_json(request, Network)
            self._box.wifi.join(Credentials(network.name, network.password))
        return reply({"mode": self._box.wifi.state.mode, "problem": self._box.wifi.state.problem})

    async def posting(self, request: web.Request) -> web.Response:
        """No answer holds the address."""
        if request.url.name == "resume":
            self._box.poster.resume()
        elif request.method == "POST":
            self._box.poster.set_address((await read_json(request, Address)).url.strip())
        return reply(self._box.poster.state)

    async def folder(self, _request: web.Request) -> web.Response:
        return reply({"folder": self._box.campaigns.folder.resolve().as_uri()})

    async def export(self, request: web.Request) -> web.Response:
        name = request.query.get("campaign", self._box.campaign)
        data = await self._turns.take("export", lambda: asyncio.to_thread(self._box.campaigns.exporter(name)))
        return web.Response(
            body=data, content_type="application/octet-stream", headers=_download(name + archive.SUFFIX)
        )

    async def restore(self, request: web.Request) -> web.Response:
        async with self._uploads:
            data = await read_body(request, archive.MAX_BYTES)
            name = await self._turns.take("import", lambda: self._import(data, request.query.get("name")))
        return reply({"campaign": name})

    async def _import(self, data: bytes, name: str | None) -> str:
        stored = await asyncio.to_thread(self._box.campaigns.restore, data, name)
        self._box.list_campaigns()
        return stored

    async def frame(self, _request: web.Request) -> web.Response:
        view = await self._box.camera_view()
        if view is None:
            return web.Response(status=204)
        # In a header, so that a picture and its reading always arrive together. Proxies allow a header 4 kB or so.
        cards = [
            {
                "rank": card.rank,
                "suit": card.suit,
                "confidence": round(float(card.confidence), 3),
                "centre": _rounded(card.centre),
                "indices": [[_rounded(point) for point in outline] for outline in card.indices[:4]],
            }
            for card in view.seen[:10]
            if isinstance(card, SeenCard)
        ]
        dice = [
            {
                "sides": die.sides,
                "face": die.face,
                "confidence": round(die.confidence, 3),
                "centre": _rounded(die.centre),
                "size": _rounded(die.size),
            }
            for die in view.seen[:24]
            if isinstance(die, SeenDie)
        ]
        found = {"Stakelight-Cards": cards, "Stakelight-Dice": dice}
        headers = {name: msgspec.json.encode(things).decode() for name, things in found.items()}
        return web.Response(body=view.jpeg, content_type="image/jpeg", headers=headers)

    def _done(self, request: web.Request, text: str, **more: object) -> web.Response:
        return reply({"text": text, **more, "state": self._snapshot(self._guard.viewer(request))})


def _chunk(pieces: Iterator[str]) -> bytes:
    chunk = bytearray()
    while len(chunk) < RECAP_CHUNK and (piece := next(pieces, None)) is not None:
        chunk += piece.encode()
    return bytes(chunk)


def _rounded(point: tuple[float, float]) -> list[float]:
    return [round(float(value), 3) for value in point]


def _download(name: str) -> dict[str, str]:
    plain = re.sub(r"[^A-Za-z0-9. -]", "_", name)
    return {hdrs.CONTENT_DISPOSITION: f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"}
