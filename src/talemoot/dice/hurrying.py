"""For a caller that others wait on: odds that would take long are not begun, so that it can ask again elsewhere."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# In estimated microseconds, so that the same work always goes the same way.
_spare = ContextVar("spare", default=math.inf)


class NoTime(Exception):
    """No refusal, so that nothing on the way takes it for an answer."""


@contextmanager
def hurried(seconds: float) -> Iterator[None]:
    """All the counts in here share this time."""
    before = _spare.set(seconds * 1e6)
    try:
        yield
    finally:
        _spare.reset(before)


def take_time(cost: float) -> None:
    if (spare := _spare.get()) < math.inf:
        if cost > spare:
            raise NoTime
        _spare.set(spare - cost)
