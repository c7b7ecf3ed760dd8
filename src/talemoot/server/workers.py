"""Processes of low priority for heavy work, which in a thread would hold the interpreter's lock against every group."""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Any, TypeVar

from talemoot.refusal import Refusal
from talemoot.server import working
from talemoot.server.logs import log
from talemoot.server.working import PIECE_BYTES, Held, call_method

T = TypeVar("T")

# A worker takes a second to start and some 80 MB to keep.
IDLE_SECONDS = 60.0
_NICENESS = 10


class Lost(Refusal):
    def __init__(self) -> None:
        super().__init__("unavailable", "The server could not finish that just now: try again in a moment.")


def _started() -> "subprocess.Popen[bytes]":
    """It finds the modules and games that this process does, and Ctrl-C does not reach it."""
    command = [sys.executable, "-P", "-c", f"import {working.__name__} as worker; worker.main()"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": env}
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return subprocess.Popen(command, creationflags=flags, **pipes)
    # Not a session of its own, which Linux would give an equal share of the processor whatever its priority.
    process = subprocess.Popen(command, process_group=0, **pipes)
    with suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
    return process


class Worker:
    """One process, started by its first call, and a thread that waits on it. Functions and values must pickle."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1, "worker")
        self._ended: Future[None] | None = None

    @property
    def is_over(self) -> bool:
        return self._ended is not None or (self.process is not None and self.process.poll() is not None)

    def _call(self, function: Callable[..., Any], *args: object) -> Any:
        message = pickle.dumps((function, args))
        try:
            process = self.process = self.process or _started()
            assert process.stdin and process.stdout
            if self._ended:
                raise Lost
            working.send(process.stdin, message)
            answer = working.receive(process.stdout)
        except (OSError, EOFError) as error:
            if not self._ended:
                log.error("A worker process %s.", "ended in mid-work" if self.process else f"cannot start ({error})")
            raise Lost from None
        reply: working.Reply = pickle.loads(answer)
        for level, words in reply.logged:
            log.log(level, "%s", words)
        if reply.error:
            raise reply.error
        return reply.value

    async def _waiting_on(self, function: Callable[..., T], *args: object) -> T:
        if self._ended:
            raise Lost
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)
        except (asyncio.CancelledError, Lost):
            self.end()
            raise

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """What it raises is raised here. If the caller stops waiting, the worker is ended."""
        value: T = await self._waiting_on(self._call, function, *args)
        return value

    async def hold(self, function: Callable[..., object], *args: object) -> Held:
        """What the function gives stays there until the worker is handed back. A context manager is entered."""
        return await self.run(working.hold, function, *args)

    async def give(self, file: IO[bytes]) -> Held:
        """A copy of the file there. Copies have no names, so nothing is left on the disk however a process ends."""
        copy = await self.hold(TemporaryFile)

        def sending() -> None:
            file.seek(0)
            while piece := file.read(PIECE_BYTES):
                self._call(call_method, copy, "write", piece)
            self._call(call_method, copy, "seek", 0)

        await self._waiting_on(sending)
        return copy

    async def take(self, file: Held) -> IO[bytes]:
        """A copy here of a file there, standing at its end."""

        def fetching() -> IO[bytes]:
            copy = TemporaryFile()  # noqa: SIM115
            try:
                self._call(call_method, file, "seek", 0)
                while piece := self._call(call_method, file, "read", PIECE_BYTES):
                    copy.write(piece)
            except BaseException:
                copy.close()
                raise
            return copy

        return await self._waiting_on(fetching)

    def end(self) -> Future[None]:
        """At once, whatever it is doing. The future is done when it has gone."""

        def clearing_up() -> None:
            if self.process:
                with suppress(OSError), self.process:
                    self.process.kill()
                self.process.wait()

        if not self._ended:
            self._ended = self._thread.submit(clearing_up)
            self._thread.shutdown(wait=False)
            if self.process:
                self.process.kill()
        return self._ended


class Lane:
    """Up to `most` jobs at once, each with a worker to itself. Unless they must be `fresh`, workers serve again."""

    def __init__(self, most: int, *, fresh: bool = False) -> None:
        self._most, self._turns, self._fresh = most, asyncio.Semaphore(most), fresh
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        self._lent: set[Worker] = set()
        self._closed = False
        # Jobs that are under way or waiting.
        self.jobs = 0

    @property
    def is_full(self) -> bool:
        return self._turns.locked()

    def _dismiss(self, worker: Worker) -> None:
        del self._idle[worker]
        worker.end()

    def _next(self) -> Worker:
        if self._closed:
            raise Lost
        while self._idle:
            worker, dismissal = self._idle.popitem()
            dismissal.cancel()
            if not worker.is_over:
                return worker
            worker.end()
        return Worker()

    async def _take_back(self, worker: Worker) -> None:
        try:
            if not self._fresh and worker.process:
                with suppress(Lost):
                    await worker.run(working.let_go)
                    self._idle[worker] = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._dismiss, worker)
        finally:
            self._lent.discard(worker)
            if worker not in self._idle:
                worker.end()

    @asynccontextmanager
    async def lent(self) -> AsyncIterator[Worker]:
        self.jobs += 1
        try:
            async with self._turns:
                self._lent.add(worker := self._next())
                try:
                    yield worker
                finally:
                    await self._take_back(worker)
        finally:
            self.jobs -= 1

    async def close(self) -> None:
        """Jobs that are under way lose their workers, and are waited for while they take back what they had done."""
        self._closed, workers = True, [*self._lent, *self._idle]
        while self._idle:
            self._idle.popitem()[1].cancel()
        await asyncio.gather(*[asyncio.wrap_future(worker.end()) for worker in workers])
        async with AsyncExitStack() as turns:
            for _ in range(self._most):
                await turns.enter_async_context(self._turns)


class Lanes:
    """Each kind of work has its own, so that a long job of one kind keeps no other waiting."""

    def __init__(self) -> None:
        self.odds = Lane(1)
        # Exports and erasures take turns, so no history is rewritten here while it is being written out.
        self.histories = Lane(1)
        # Each holds a whole folder in memory.
        self.notes = Lane(2)
        # Each is put under limits, for an archive that anybody may have made.
        self.archives = Lane(2, fresh=True)

    async def close(self) -> None:
        await asyncio.gather(*(lane.close() for lane in vars(self).values()))
