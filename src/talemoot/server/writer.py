"""The one writing connection. Whatever is waiting goes in together, so one flush of the disk serves many commands."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from talemoot.server.store import Store
from talemoot.server.writes import Behind, Write

MOST_AT_ONCE = 64
SOON_SECONDS = 0.25


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Write, asyncio.Future[None] | None]] = []
        self._idle = asyncio.Event()
        self._idle.set()

    def write(self, write: Write) -> asyncio.Future[None]:
        """Done once it is durable. It goes in even if the caller stops waiting."""
        loop = asyncio.get_running_loop()
        done: asyncio.Future[None] = loop.create_future()
        self._waiting.append((write, done))
        self._begin(loop)
        return done

    def write_soon(self, write: Write) -> None:
        """Nobody waits for it or hears if it fails, so it goes in with the next commit, and seldom needs its own."""
        loop = asyncio.get_running_loop()
        self._waiting.append((write, None))
        loop.call_later(SOON_SECONDS, self._begin, loop)

    def _begin(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._waiting and self._idle.is_set():
            self._idle.clear()
            loop.call_soon(self._hand_over, loop)

    async def between_writes(self, function: Callable[[], None]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, function)

    def _hand_over(self, loop: asyncio.AbstractEventLoop) -> None:
        batch, self._waiting = self._waiting[:MOST_AT_ONCE], self._waiting[MOST_AT_ONCE:]

        def finish(errors: list[Exception | None]) -> None:
            for (_, done), error in zip(batch, errors, strict=True):
                if done is None or done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
            if self._waiting:
                self._hand_over(loop)
            else:
                self._idle.set()

        self._thread.submit(lambda: loop.call_soon_threadsafe(finish, self._commit([write for write, _ in batch])))

    def _commit(self, writes: list[Write]) -> list[Exception | None]:
        try:
            behind = {id(write) for write in self._store.write(writes)}
        except Exception as error:
            # Trying each in turn on a database that does not answer would make the last wait for all the others.
            if len(writes) == 1 or not self._store.answers():
                return [error] * len(writes)
            # One bad write must not take the others with it.
            return [self._commit([write])[0] for write in writes]
        return [Behind() if id(write) in behind else None for write in writes]

    async def close(self) -> None:
        self._begin(asyncio.get_running_loop())
        await self._idle.wait()
        self._thread.shutdown()
