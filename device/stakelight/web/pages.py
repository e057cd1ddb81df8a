"""The pages and their scripts and styles. They hold no data, so a phone may load them before it is paired."""

from collections.abc import Callable, Mapping
from pathlib import Path
from string import Template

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
PAGES = {
    "phone": ("Stakelight", "phone/main", "results phone light"),
    "table": ("Stakelight table", "table", "results table"),
    "simulator": ("Stakelight simulator", "simulator/main", "simulator"),
    "play": ("Stakelight", "play", "simulator play"),
    "aim": ("Set up Stakelight's camera", "aim/main", "phone camera"),
    "pair": ("Pair with Stakelight", "pair", "phone light"),
    "camera": ("Stakelight's camera", "camera/main", "phone camera"),
    "warning": ("This phone as Stakelight's camera", "camera/warning", "phone camera"),
}
"""For each body in pages/: its title, its script, and its styles after the base."""


def page_routes(guard: Guard, front_page: str | None, games: Mapping[str, Path | None]) -> list[web.RouteDef]:
    """A route for each file, so that no request ever names a path.

    The machine finds `front_page` at /. `games` gives each game's folder of scripts, if it has one.
    """
    pages = {"/phone": "phone", "/player": "phone", "/table": "table", "/pair": "pair", r"/{p:[pP]}/{code:\d+}": "pair"}
    pages |= {"/overlay": "table", "/aim": "aim", "/camera": "camera", r"/c/{port:\d+}/{code:\d+}": "warning"}
    handlers = {path: _page(name) for path, name in pages.items()}
    handlers |= _files("/static", HERE / "static")
    for name, folder in games.items():
        handlers |= {f"/games/{name}/index.js": _serving(lambda: b"export default {};", ".js")}
        handlers |= _files(f"/games/{name}", folder) if folder else {}
    box = _page(front_page) if front_page else handlers["/phone"]

    async def front(request: web.Request) -> web.StreamResponse:
        return await (box if guard.from_machine(request) and guard.role(request) == "gm" else handlers["/phone"])(
            request
        )

    return [guard.route("GET", path, handler, "anyone") for path, handler in {**handlers, "/": front}.items()]


def _files(address: str, folder: Path) -> dict[str, Handler]:
    files = (file for file in folder.rglob("*") if file.suffix in TYPES)
    return {
        f"{address}/{file.relative_to(folder).as_posix()}": _serving(file.read_bytes, file.suffix) for file in files
    }


def _page(name: str) -> Handler:
    title, script, styles = PAGES[name]
    links = "".join(f'<link rel="stylesheet" href="/static/css/{own}.css">' for own in ("base", *styles.split()))
    shell, body, case = ((HERE / "pages" / f"{own}.html").read_text("utf-8") for own in ("shell", name, "case"))
    body = Template(body).substitute(case=case)
    return _serving(Template(shell).substitute(title=title, script=script, styles=links, body=body).encode, ".html")


def _serving(read: Callable[[], bytes], suffix: str) -> Handler:
    async def serve(_request: web.Request) -> web.StreamResponse:
        # Never cached: the files are small, and `/` is not the same page under `sim` and `run`.
        return web.Response(body=read(), content_type=TYPES[suffix], charset="utf-8")

    return serve
