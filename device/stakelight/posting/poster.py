"""Keeps the channel up with the outbox. Play never waits for it: the network and the disk are tasks and a thread."""

import asyncio
import contextlib
import hashlib
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import msgspec

from stakelight.base.addresses import address_mistake
from stakelight.base.errors import StakelightError
from stakelight.core.table import Table
from stakelight.posting.discord import Answer, Webhook
from stakelight.posting.outbox import Message, Outbox
from stakelight.storage.disk import write_whole

log = logging.getLogger(__name__)

ADDRESS_FILE = "webhook"
OUTBOX_FILE = "outbox.json"
REPEAT = "\n-# Sent again after no answer. If it shows twice, it happened once."
_MOST_RETRIES_APART = 32
_LAST_ANSWER_SECONDS = 3
_LEAST_WAIT = 0.05


class Posting(msgspec.Struct):
    """All that the GM's page is told. The address is not part of it."""

    on: bool
    in_config: bool
    waiting: int = 0
    skipped: int = 0
    stopped: bool = False
    problem: str = ""


class Poster:
    """Use it on the loop. A `configured` address overrules the page's. `retry` is the first wait after a failure.

    `playing` gives the campaign's name and its table. `announce` is called with words for the table.
    """

    def __init__(
        self,
        folder: Path,
        configured: str,
        playing: Callable[[], tuple[str, Table]],
        announce: Callable[[str], None],
        retry: float,
    ) -> None:
        self._folder, self._configured = folder, configured
        self._playing, self._announce, self._retry = playing, announce, retry
        self._writer = ThreadPoolExecutor(1, "outbox")
        self._outbox: Outbox | None = None
        self._task: asyncio.Task[None] | None = None
        self._news, self._idle = asyncio.Event(), asyncio.Event()
        self._problem = ""
        self._address = configured or self._stored_address()
        stored = None
        with contextlib.suppress(OSError, msgspec.MsgspecError, ValueError):
            stored = msgspec.json.decode((folder / OUTBOX_FILE).read_bytes(), type=Outbox)
        self._start(stored)

    @property
    def state(self) -> Posting:
        if (outbox := self._outbox) is None:
            return Posting(on=False, in_config=False)
        counts = len(outbox.waiting), outbox.skipped
        return Posting(True, bool(self._configured), *counts, bool(outbox.stopped), outbox.stopped or self._problem)

    def follow(self) -> None:
        """Call it after each change to the table, and when another campaign has been opened."""
        if self._outbox and self._outbox.follow(*self._playing()):
            self._store()
            self._news.set()

    def set_address(self, address: str) -> None:
        """Post there from now on, or with none, nowhere. What waits for another address is dropped."""
        if self._configured:
            raise StakelightError("The config file sets the webhook. Change [webhook] url there.")
        if mistake := address and address_mistake(address):
            raise StakelightError(mistake)
        try:
            _write(self._folder / ADDRESS_FILE, address.encode())
        except OSError as error:
            raise StakelightError(f"The address can't be stored ({error.strerror}). Make room on the disk.") from None
        if address == self._address:
            self.resume()
        else:
            self._address = address
            self._start(None)

    def resume(self) -> None:
        """Post again after a stop, beginning with all that has waited."""
        if self._outbox and self._outbox.stopped:
            self._outbox.stopped = ""
            self._start(self._outbox)

    async def close(self) -> None:
        """A post under way has a moment to be answered, so that the next start need not send it again."""
        if task := self._task:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LAST_ANSWER_SECONDS):
                    while not (self._idle.is_set() or task.done()):
                        await self._idle.wait()
            task.cancel()
            self._store()
        await asyncio.to_thread(self._writer.shutdown)

    def _stored_address(self) -> str:
        with contextlib.suppress(OSError, UnicodeError):
            address = (self._folder / ADDRESS_FILE).read_text("utf-8-sig").strip()
            return "" if address_mistake(address) else address
        return ""

    def _start(self, stored: Outbox | None) -> None:
        if self._task:
            self._task.cancel()
        self._outbox, self._task, self._problem = None, None, ""
        self._idle.set()
        if self._address:
            fingerprint = hashlib.sha256(self._address.encode()).hexdigest()
            outbox = self._outbox = stored if stored and stored.fingerprint == fingerprint else Outbox(fingerprint)
            self.follow()
            self._task = asyncio.create_task(self._keep_up(outbox, Webhook(self._address)))
        self._store()

    async def _keep_up(self, outbox: Outbox, webhook: Webhook) -> None:
        failures = 0
        while not outbox.stopped:
            self._news.clear()
            if (message := next(iter(outbox.waiting), None)) is None:
                await self._news.wait()
                continue
            self._idle.clear()
            try:
                answer = await self._send(outbox, webhook, message)
            except Exception as error:  # its text may hold the address
                answer = Answer("later", f"Posting hit a fault of the box's own ({type(error).__name__}).")
            finally:
                self._idle.set()
            failures = failures + 1 if answer.kind in ("later", "unsure") else 0
            if answer.problem and answer.problem != self._problem:
                log.warning("%s", answer.problem)
            self._problem = answer.problem
            if outbox.stopped:
                self._announce(outbox.stopped)
            apart = self._retry * min(2 ** (failures - 1), _MOST_RETRIES_APART) if failures else 0
            await asyncio.sleep(max(answer.wait, _LEAST_WAIT) if answer.wait else apart)

    async def _send(self, outbox: Outbox, webhook: Webhook, message: Message) -> Answer:
        content, repeats = message.content, message.unsure
        if not message.id:
            message.unsure = True  # on the disk first, in case the power goes before the answer comes
            await asyncio.shield(asyncio.wrap_future(self._store()))
        answer = await webhook.send(content + REPEAT * (repeats and not message.id), message.id)
        message.unsure = not message.id and (answer.kind == "unsure" or (repeats and answer.kind != "done"))
        match answer.kind:
            case "done":
                message.shown, message.id = content, message.id or answer.id
            case "refused":
                message.shown = content
                outbox.skipped += 1
            case "no edits":
                message.id = ""
            case "gone":
                outbox.stopped = answer.problem
        self._store()
        return answer

    def _store(self) -> Future[None]:
        data = msgspec.json.encode(self._outbox) if self._outbox else b""

        def write() -> None:
            with contextlib.suppress(OSError):  # a full disk has its own sign, and posting goes on from memory
                _write(self._folder / OUTBOX_FILE, data)

        return self._writer.submit(write)


def _write(path: Path, data: bytes) -> None:
    """No data leaves no file."""
    if data:
        write_whole(path, data, private=True)
    else:
        path.unlink(missing_ok=True)
