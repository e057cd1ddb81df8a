"""The pages and their scripts and styles. They hold no data, so a phone may load them before it is paired."""

from collections.abc import Mapping
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from stakelight.web.access import Guard

HERE = Path(__file__).parent
# Not from `mimetypes`, whose answer depends on the machine: a module with the wrong type is not run.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def page_routes(guard: Guard, front_page: str | None, games: Mapping[str, Path | None]) -> list[web.RouteDef]:
    """A route for each file, so that no request ever names a path.

    The machine finds `front_page` at /. `games` gives each game's folder of scripts, if it has one.
    """
    pages = {"/phone": "phone", "/player": "phone", "/table": "table", "/pair": "pair", r"/{p:[pP]}/{code:\d+}": "pair"}
    pages |= {"/overlay": "table", "/aim": "aim", "/camera": "camera", r"/c/{port:\d+}/{code:\d+}": "warning"}
    handlers = {path: _serving(HERE / "pages" / f"{name}.html") for path, name in pages.items()}
    handlers |= _files("/static", HERE / "static")
    for name, folder in games.items():
        handlers |= {f"/games/{name}/index.js": _no_script} | (_files(f"/games/{name}", folder) if folder else {})
    box = _serving(HERE / "pages" / f"{front_page}.html")

    async def front(request: web.Request) -> web.StreamResponse:
        return await (
            box if front_page and guard.from_machine(request) and guard.role(request) == "gm" else handlers["/phone"]
        )(request)

    return [guard.route("GET", path, handler, "anyone") for path, handler in {**handlers, "/": front}.items()]


def _files(address: str, folder: Path) -> dict[str, Handler]:
    files = (file for file in folder.rglob("*") if file.suffix in TYPES)
    return {f"{address}/{file.relative_to(folder).as_posix()}": _serving(file) for file in files}


async def _no_script(_request: web.Request) -> web.StreamResponse:
    return web.Response(text="export default {};", content_type=TYPES[".js"])


def _serving(file: Path) -> Handler:
    async def serve(_request: web.Request) -> web.StreamResponse:
        # Never cached: the files are small, and `/` is not the same page under `sim` and `run`.
        return web.Response(body=file.read_bytes(), content_type=TYPES[file.suffix], charset="utf-8")

    return serve
