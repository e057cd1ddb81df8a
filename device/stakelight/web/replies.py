"""Reading a request within its limits, and answering in JSON."""

import asyncio
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from aiohttp import web

from stakelight.base.errors import FieldPath, StakelightError
from stakelight.web import limits

Shape = TypeVar("Shape")


class Rejected(StakelightError):
    """A request that is answered with an error. The message names the cause and the next step."""

    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.headers = headers


class Refusal(msgspec.Struct):
    """The body of every answer that is an error. `path` and `reason` are as in StakelightError."""

    error: str
    path: FieldPath
    reason: str


def refuse(error: StakelightError, status: int, headers: Mapping[str, str] | None = None) -> web.Response:
    return reply(Refusal(str(error), error.path, error.reason), status, headers)


def reply(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> web.Response:
    return web.Response(
        body=msgspec.json.encode(value), status=status, headers=headers, content_type="application/json"
    )


async def read_body(request: web.Request, limit: int) -> bytes:
    """The body, refused from its header if that says it is too long, and otherwise as soon as it proves to be."""
    size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB"
    too_long = Rejected(413, f"That is more than the {size} allowed here. Check that it is the right file.")
    if (request.content_length or 0) > limit:
        raise too_long
    body = bytearray()
    try:
        while chunk := await asyncio.wait_for(request.content.readany(), limits.IDLE_SECONDS):
            body += chunk
            if len(body) > limit:
                raise too_long
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise Rejected(408, "The request stopped arriving. Send it again.") from None
    return bytes(body)


async def read_json(request: web.Request, shape: type[Shape]) -> Shape:
    """The body as `shape`. Its Content-Type is not looked at, since curl and urllib send a wrong one by default."""
    body = await read_body(request, limits.JSON_BYTES)
    try:
        # Windows PowerShell puts a byte order mark before a file's text.
        return msgspec.json.decode(body.decode("utf-8-sig").strip() or "{}", type=shape)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        said = ascii(str(error)[:200])[1:-1]
        raise Rejected(400, f"The body is not the JSON that {request.path} takes: {said}. See docs/api.md.") from None


def whole_number(request: web.Request, name: str, most: int) -> int | None:
    """A query parameter from 1 to `most`, or None if it is absent."""
    text = request.query.get(name)
    if text is None:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and 1 <= int(text) <= most):
        raise Rejected(400, f"{name} must be a whole number from 1 to {most}.")
    return int(text)
