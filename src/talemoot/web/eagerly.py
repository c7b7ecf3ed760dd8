"""Running a coroutine on the spot, for one that hardly ever waits. Python 3.12 has this as eager tasks."""

from collections.abc import Awaitable, Coroutine, Generator
from types import coroutine
from typing import Any


@coroutine
def _rest(begun: Coroutine[Any, Any, None], waits_for: object) -> Generator[object, None, None]:
    try:
        yield waits_for
        yield from begun.__await__()
    finally:
        begun.close()


def eagerly(work: Coroutine[Any, Any, None]) -> Awaitable[None] | None:
    """None if it is done. Otherwise a task must await what is left of it."""
    try:
        return _rest(work, work.send(None))
    except StopIteration:
        return None
