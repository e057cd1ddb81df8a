"""Who gets in. Every request passes through `Guard.check`, and a route is for the GM unless it says otherwise."""

import logging
import time
from collections.abc import Callable, Collection
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from stakelight.base.addresses import origin_of
from stakelight.base.errors import StakelightError
from stakelight.core.errors import Forbidden, Malformed, Outdated
from stakelight.core.routes import GM, PUBLIC, Viewer
from stakelight.core.table import Table
from stakelight.web import limits
from stakelight.web.addresses import is_loopback, own_names
from stakelight.web.pairing import Pairing, Role
from stakelight.web.replies import Rejected, refuse

log = logging.getLogger(__name__)

Audience: TypeAlias = Literal["anyone", "viewer", "player", "camera", "gm", "machine"]

COOKIE = "stakelight"
# Any of these means that a loopback peer is a proxy, speaking for someone else.
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Server": "Stakelight",
}


class Origins:
    """The other sites whose pages may call the API. They act only by a token: never by a cookie, nor as the machine."""

    def __init__(self, origins: Collection[str]) -> None:
        self._origins = set(map(origin_of, origins)) - {""}

    def invited(self, request: web.BaseRequest) -> bool:
        """Whether this is a call to the API from one of them."""
        origin, host = request.headers.get(hdrs.ORIGIN), request.headers.get(hdrs.HOST)
        return origin in self._origins and origin != f"{request.scheme}://{host}" and request.path.startswith("/api/")

    def preflight(self) -> web.Response:
        headers = {
            "Access-Control-Allow-Methods": "GET, POST",
            "Access-Control-Allow-Headers": "Authorization, Content-Type",
            "Access-Control-Allow-Private-Network": "true",
            "Access-Control-Max-Age": "600",
        }
        return web.Response(status=204, headers=headers)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        if self.invited(request):
            response.headers["Access-Control-Allow-Origin"] = request.headers[hdrs.ORIGIN]
            response.headers["Access-Control-Expose-Headers"] = "*"
            response.headers[hdrs.VARY] = hdrs.ORIGIN


class Guard:
    """Refuses foreign sites, floods and whoever lacks a route's role, and turns errors into JSON."""

    def __init__(
        self,
        pairing: Pairing,
        table: Callable[[], Table],
        hosts: Collection[str],
        is_local: Callable[[str], bool],
        origins: Origins,
    ) -> None:
        self._table = table
        self.origins = origins
        self._pairing = pairing
        self._names = own_names() | {_host_name(host) for host in hosts} - {""}
        self._is_local = is_local
        self._audiences: dict[Handler, Audience] = {}
        self._debts: dict[str, float] = {}

    def route(self, method: str, path: str, handler: Handler, audience: Audience = "gm") -> web.RouteDef:
        """A route that only `audience` may use."""
        self._audiences[handler] = audience
        return web.route(method, path, handler)

    def token(self, request: web.BaseRequest) -> str:
        """A page from another site must bring its own, and can't lean on the browser's cookie."""
        return _bearer(request) or ("" if self.origins.invited(request) else request.cookies.get(COOKIE, ""))

    def role(self, request: web.BaseRequest) -> Role | None:
        """What the request may do at this moment. A token decides it, on the machine too.

        A player only watches while their seat is not at the table. A cookie that has lapsed does not shut the machine
        out, since browsers send it unasked.
        """
        role = self._pairing.role_of(self.token(request))
        if role == "player" and not self._seat(request):
            return "viewer"
        return "gm" if role is None and not _bearer(request) and self.from_machine(request) else role

    def viewer(self, request: web.BaseRequest) -> Viewer:
        role = self.role(request)
        return GM if role == "gm" else Viewer("player", self._seat(request)) if role == "player" else PUBLIC

    def _seat(self, request: web.BaseRequest) -> int | None:
        place, table = self._pairing.place_of(self.token(request)), self._table()
        seated = place and place.campaign == table.began and any(seat.id == place.seat for seat in table.state.seats)
        return place.seat if place and seated else None

    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            is_file = request.path.startswith(("/static/", "/games/"))
            self._check_rate(request.remote or "", limits.FILE_COST if is_file else 1)
            self._check_site(request)
            if request.method == hdrs.METH_OPTIONS and self.origins.invited(request):
                return self.origins.preflight()
            if request.match_info.http_exception is None:
                self.check_role(request, self._audiences.get(request.match_info.handler, "gm"))
            return await handler(request)
        except Rejected as error:
            return refuse(error, error.status, error.headers)
        except Malformed as error:
            return refuse(error, 400)
        except Forbidden as error:
            return refuse(error, 403)
        except Outdated as error:
            return refuse(error, 409)
        except StakelightError as error:
            return refuse(error, 422)
        except web.HTTPClientError as error:
            allowed = {"Allow": error.headers["Allow"]} if "Allow" in error.headers else None
            message = f"{error.reason}. The pages are /phone and /table, and docs/api.md lists the other routes."
            return refuse(StakelightError(message), error.status, allowed)
        except Exception:
            log.exception("%s %r failed", request.method, request.path)
            return refuse(StakelightError("The box hit a fault of its own. Its log has the details."), 500)

    def from_machine(self, request: web.BaseRequest) -> bool:
        """Whether the request was made on the machine itself, which needs no pairing."""
        return (
            self._is_local(request.remote or "")
            and _means_loopback(_host_name(request.headers.get(hdrs.HOST, "")))
            and not any(name in request.headers for name in PROXY_HEADERS)
            and not self.origins.invited(request)
        )

    def _check_rate(self, peer: str, cost: float) -> None:
        """A leaky bucket, kept as the time at which each peer's will be empty."""
        if self._is_local(peer):
            return
        now = time.monotonic()
        if peer not in self._debts:
            self._debts = {other: until for other, until in self._debts.items() if until > now}
        until = max(now, self._debts.get(peer, now)) + cost / limits.REQUESTS_PER_SECOND
        if until - now > limits.REQUEST_BURST / limits.REQUESTS_PER_SECOND:
            message = f"Too many requests. Keep to {limits.REQUESTS_PER_SECOND} a second."
            raise Rejected(429, message, {hdrs.RETRY_AFTER: "1"})
        self._debts[peer] = until

    def _check_site(self, request: web.Request) -> None:
        # A page elsewhere can point its own name at this address, and would then count as the same origin.
        host = request.headers.get(hdrs.HOST, "").lower()
        name = _host_name(host)
        own_address = (request.get_extra_info("sockname") or (None,))[0]
        if not (_means_loopback(name) or name == own_address or name in self._names):
            raise Rejected(403, "The box does not go by that name. Use its address, or add the name to web.hosts.")
        own_origins = (f"http://{host}", f"https://{host}")
        foreign = request.headers.get(hdrs.ORIGIN, own_origins[0]).lower() not in own_origins
        # Pictures and scripts are fetched with no Origin. Following a link from elsewhere is harmless.
        embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and (
            request.method != hdrs.METH_GET or request.headers.get("Sec-Fetch-Dest") != "document"
        )
        if (foreign or embedded) and not self.origins.invited(request):
            raise Rejected(403, "Pages from other sites may not use the box. Open its own page, or see web.origins.")

    def check_role(self, request: web.Request, audience: Audience) -> None:
        if audience == "anyone":
            return
        role = self.role(request)
        if role is None:
            message = "This device is not paired. Show a code from the box's menu and enter it at /pair."
            raise Rejected(401, message, {hdrs.WWW_AUTHENTICATE: "Bearer"})
        if role == "camera":
            if audience == "camera":
                return
            raise Rejected(403, "This phone is paired as the camera, and can only send pictures.")
        if audience == "machine" and not self.from_machine(request):
            raise Rejected(403, "The simulator is worked from the machine that runs it.")
        if role == "player" and audience not in ("viewer", "player"):
            raise Rejected(403, "That is the GM's to do.")
        if role == "viewer" and audience != "viewer":
            raise Rejected(403, "A viewer can only watch. Pair as GM from the box's menu to do this.")


def _bearer(request: web.BaseRequest) -> str:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")


def _host_name(host: str) -> str:
    """A Host header without its port; empty if it is anything more than a host and a port."""
    try:
        parts = urlsplit(f"//{host}")
        return (parts.hostname or "").rstrip(".") if parts.netloc == host and "@" not in host else ""
    except ValueError:
        return ""


def _means_loopback(name: str) -> bool:
    return name == "localhost" or is_loopback(name)
