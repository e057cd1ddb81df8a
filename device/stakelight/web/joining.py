"""The routes by which phones come and go: pairing, a seat's invitation, and taking that back."""

from collections.abc import Callable
from typing import Annotated

import segno
from aiohttp import hdrs, web
from msgspec import Meta, Struct

from stakelight.core.checks import item_at
from stakelight.core.commands import ChangeSettings
from stakelight.core.errors import Outdated
from stakelight.web.access import COOKIE, Guard
from stakelight.web.pairing import CODE_SECONDS, Pairing, Place, TooManyGuesses, WrongCode
from stakelight.web.ports import BoxPort
from stakelight.web.replies import Rejected, read_json, reply

COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers keep


class Code(Struct, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=32)]


class Chosen(Struct, forbid_unknown_fields=True):
    """A seat. With its `id`, the request is refused if another has that number by now."""

    seat: int
    id: int | None = None


class Invited(Chosen):
    network: bool = False
    """Whether to switch the network on as well."""


def link(url: str) -> dict[str, object]:
    """An address that ends in a code, with its QR code as rows of 0 and 1."""
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix_iter()]
    return {"code": url.rpartition("/")[2], "url": url, "qr": rows, "seconds": CODE_SECONDS}


class Joining:
    """`url` gives the address that a phone opens to use a code."""

    def __init__(self, box: BoxPort, pairing: Pairing, guard: Guard, url: Callable[[str], str]) -> None:
        self._box = box
        self._pairing = pairing
        self._guard = guard
        self._url = url

    def routes(self) -> list[web.RouteDef]:
        return [
            self._guard.route("POST", "/api/pair", self.pair, "anyone"),
            self._guard.route("POST", "/api/leave", self.leave, "viewer"),
            self._guard.route("POST", "/api/invite", self.invite),
            self._guard.route("POST", "/api/revoke", self.revoke),
        ]

    async def pair(self, request: web.Request) -> web.Response:
        typed = await read_json(request, Code)
        own_page = not self._guard.origins.invited(request)  # another site's neither uses nor replaces the cookie
        held = request.cookies.get(COOKIE, "") if own_page else ""
        try:
            token, role = self._pairing.redeem(typed.code, request.remote or "", held)
        except TooManyGuesses as error:
            raise Rejected(429, str(error), {hdrs.RETRY_AFTER: str(error.seconds)}) from None
        except WrongCode as error:
            raise Rejected(403, str(error)) from None
        answer: dict[str, object] = {"token": token, "role": role} | ({"kept": True} if token == held else {})
        if place := self._pairing.place_of(token):
            numbers = {self._place(number): number for number in range(len(self._box.table.state.seats))}
            answer["seat"] = numbers.get(place)
        response = reply(answer)
        if own_page:
            response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Strict")
        return response

    async def leave(self, request: web.Request) -> web.Response:
        self._pairing.forget(self._guard.token(request))
        response = reply({})
        response.del_cookie(COOKIE)
        return response

    async def invite(self, request: web.Request) -> web.Response:
        invited = await read_json(request, Invited)
        place = self._place(invited.seat, invited.id)
        if invited.network:
            if not self._guard.from_machine(request):
                raise Rejected(403, "The network is switched on from the box itself.")
            self._box.execute(ChangeSettings(network=True))
        return reply(link(self._url(self._pairing.invite(place).code)) | {"network": self._box.networked})

    async def revoke(self, request: web.Request) -> web.Response:
        chosen = await read_json(request, Chosen)
        self._pairing.revoke(self._place(chosen.seat, chosen.id))
        return reply({"text": f"{self._box.table.state.seats[chosen.seat].name}'s phone is shut out."})

    def _place(self, number: int, expected: int | None = None) -> Place:
        seat = item_at(self._box.table.state.seats, number, "seat")
        if expected not in (None, seat.id):
            raise Outdated("The seats have changed. Look again.")
        return Place(self._box.table.began, seat.id)
