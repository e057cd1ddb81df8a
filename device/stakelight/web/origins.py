"""The other sites whose pages may call the API. They act only by a token: never by a cookie, nor as the machine."""

from collections.abc import Collection

from aiohttp import hdrs, web

from stakelight.base.addresses import origin_of


class Origins:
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
