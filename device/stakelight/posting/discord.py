"""One request to a webhook, and what its answer means. aiohttp's errors hold the address, so none is passed on."""

import asyncio
import contextlib
import math
import ssl
from dataclasses import dataclass
from typing import Literal

import aiohttp
import msgspec
from yarl import URL

TIMEOUT_SECONDS = 20
LONGEST_WAIT = 3600
_ANSWER_BYTES = 64_000
_UNKNOWN_MESSAGE = 10008
_GATEWAY_FAULTS = (502, 504)
"""A proxy has had no answer, so the server behind it may have taken the post."""


@dataclass(frozen=True)
class Answer:
    """`later` has surely not been posted, and `unsure` may have been. `wait` is in seconds, before any request."""

    kind: Literal["done", "later", "unsure", "refused", "gone", "no edits"]
    problem: str = ""
    wait: float = 0
    id: str = ""


class _Body(msgspec.Struct):
    id: str | int = ""
    code: int = 0
    retry_after: float = 0


class Webhook:
    def __init__(self, address: str) -> None:
        self._url = URL(address).with_fragment(None)
        self._tls: ssl.SSLContext | None = None

    async def send(self, content: str, message_id: str = "") -> Answer:
        """Post a message, or edit the one with this id."""
        if self._url.scheme == "https" and self._tls is None:
            # The daemon starts with no certificates loaded, to save memory, and loading them is slow.
            self._tls = await asyncio.to_thread(ssl.create_default_context)
        if message_id:
            path = f"{self._url.path.rstrip('/')}/messages/{message_id}"
            method, url = "PATCH", self._url.with_path(path, keep_query=True)
        else:
            method, url = "POST", self._url.update_query(wait="true")
        body = {"content": content, "allowed_mentions": {"parse": []}}
        timeout = aiohttp.ClientTimeout(TIMEOUT_SECONDS, connect=TIMEOUT_SECONDS / 2)
        try:
            async with (
                aiohttp.ClientSession(timeout=timeout, headers={"User-Agent": "Stakelight"}) as session,
                session.request(method, url, json=body, ssl=self._tls or True, allow_redirects=False) as response,
            ):
                return _meaning(response, await _body(response), editing=bool(message_id))
        except aiohttp.ClientSSLError:
            return Answer("later", "The webhook's certificate is not trusted. Check the box's date and its network.")
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            return Answer("later", "The webhook can't be reached. Results wait until it can.")
        except aiohttp.InvalidURL:
            return Answer("gone", "The webhook's address can't be used, so posting has stopped. Set another.")
        except (aiohttp.ClientError, OSError):
            return Answer("unsure", "The webhook does not answer. Results wait until it does.")


async def _body(response: aiohttp.ClientResponse) -> _Body:
    """The status has come, so an answer that is cut short or is no JSON only lacks these fields."""
    data = b""
    with contextlib.suppress(aiohttp.ClientError, OSError, msgspec.MsgspecError, ValueError, RecursionError):
        while len(data) < _ANSWER_BYTES and (more := await response.content.readany()):
            data += more
        return msgspec.json.decode(data, type=_Body)
    return _Body()


def _meaning(response: aiohttp.ClientResponse, body: _Body, editing: bool) -> Answer:
    status, headers = response.status, response.headers
    spent = headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(headers.get("X-RateLimit-Reset-After", "")) if spent else 0
    if 200 <= status < 300 or (editing and body.code == _UNKNOWN_MESSAGE):  # someone has deleted it: leave it so
        return Answer("done", wait=wait, id=str(body.id) if str(body.id).isalnum() else "")
    if status == 429:
        return Answer("later", wait=_seconds(body.retry_after) or _seconds(headers.get("Retry-After", "")))
    if editing and status in (404, 405, 501):
        return Answer("no edits")
    if status >= 500 or status == 408:
        fault = f"The webhook's server has a fault ({status}). Results wait until it is mended."
        return Answer("unsure" if status in _GATEWAY_FAULTS else "later", fault)
    if status in (400, 413, 422):
        return Answer("refused", f"The webhook refused a message ({status}).", wait)
    cause = "no longer exists" if status == 404 else "turns the box away"
    return Answer("gone", f"The webhook {cause} ({status}), so posting has stopped. Set a new address.")


def _seconds(given: str | float) -> float:
    try:
        seconds = float(given)
    except ValueError:
        return 0
    return min(max(seconds, 0), LONGEST_WAIT) if math.isfinite(seconds) else 0
