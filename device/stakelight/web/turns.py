"""Long work takes turns with its own kind only.

So however many ask, the buttons compete with a few threads at most, and an export never holds up the odds.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import TypeVar

Result = TypeVar("Result")


class Turns:
    def __init__(self) -> None:
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def take(self, kind: str, work: Callable[[], Awaitable[Result]]) -> Result:
        """Work that has begun keeps its turn and is seen through, even if whoever asked for it has gone."""
        lock = self._locks[kind]
        await lock.acquire()
        task = asyncio.ensure_future(work())
        task.add_done_callback(lambda _: lock.release())
        return await asyncio.shield(task)

    async def in_thread(self, kind: str, work: Callable[[], Result]) -> Result:
        return await self.take(kind, lambda: asyncio.to_thread(work))
