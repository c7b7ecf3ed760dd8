"""What runs in a worker process: it does as its server asks, one call at a time, and ends as soon as its input does.

Both ends are ours, so what passes between them is pickled.
"""

import logging
import os
import pickle
import threading
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from talemoot.server.logs import log

PIECE_BYTES = 256_000


@dataclass(frozen=True)
class Held:
    """Stands for something that stays in a worker. As an argument of a call, it becomes that thing."""

    number: int


class Reply(NamedTuple):
    value: Any
    error: Exception | None
    # The level and the words of each line for the server's log.
    logged: list[tuple[int, str]]


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    if not size or len(message := pipe.read(size)) < size:
        raise EOFError
    return message


_held: list[object] = []
_closing = ExitStack()


def hold(function: Callable[..., object], *args: object) -> Held:
    made = function(*args)
    _held.append(_closing.enter_context(made) if isinstance(made, AbstractContextManager) else made)
    return Held(len(_held) - 1)


def let_go() -> None:
    _held.clear()
    _closing.close()


def call_method(thing: object, name: str, *args: object) -> object:
    return getattr(thing, name)(*args)


class _Noting(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.append((record.levelno, self.format(record)))


def _portable(error: Exception) -> Exception:
    """The same error if it can be made again at the other end, with a note of where it was raised."""
    where = "In a worker process:\n" + "".join(traceback.format_tb(error.__traceback__))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    error.add_note(where)
    return error


def _answer(message: bytes, noting: _Noting) -> bytes:
    noting.lines = []
    try:
        function, args = pickle.loads(message)
        value = function(*(_held[each.number] if isinstance(each, Held) else each for each in args))
        return pickle.dumps(Reply(value, None, noting.lines))
    except Exception as error:
        return pickle.dumps(Reply(None, _portable(error), noting.lines))


def main() -> None:
    # The pipes are moved aside, so that nothing that a game prints or reads can get into them.
    asking, answering = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    log.addHandler(noting := _Noting())
    # The server's own log leaves out repeats.
    log.filters.clear()
    asked = SimpleQueue[bytes]()

    def listen() -> None:
        """The system closes the input even of a server that is killed outright."""
        try:
            with suppress(EOFError, OSError):
                while True:
                    asked.put(receive(asking))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        with suppress(OSError):
            while True:
                send(answering, _answer(asked.get(), noting))
    finally:
        os._exit(0)
