"""For a caller that others wait on: odds that would take long are not begun, so that it can ask again elsewhere."""

import math
from contextvars import ContextVar

# In estimated microseconds, so that the same work always goes the same way.
_spare = ContextVar("spare", default=math.inf)


class NoTime(Exception):
    """No refusal, so that nothing on the way takes it for an answer."""


class hurried:
    """All the counts in its `with` share this time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> None:
        self._before = _spare.set(self._seconds * 1e6)

    def __exit__(self, *error: object) -> None:
        _spare.reset(self._before)


def take_time(cost: float) -> None:
    if (spare := _spare.get()) < math.inf:
        if cost > spare:
            raise NoTime
        _spare.set(spare - cost)
