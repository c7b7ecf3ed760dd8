"""Keeping the text that was lately made of frozen values, within a bound on its size."""

from collections.abc import Callable
from sys import getsizeof
from typing import Generic, TypeVar

T = TypeVar("T")
S = TypeVar("S", bound=str)

# An entry's own tuple and place, and the value, whose words are reckoned to take no more room than the text made of them.
_BESIDES = 300


class Memo(Generic[T, S]):
    """When the young generation is full it becomes the old one, and what was not asked for in between is let go.

    The caches of cachetools hash a key three times for a hit, and hashing a deep value is most of the cost here.
    """

    def __init__(self, make: Callable[[T], S], most_bytes: int) -> None:
        self._make, self._most, self._size = make, most_bytes // 2, 0
        self._young: dict[int, tuple[T, S]] = {}
        self._old: dict[int, tuple[T, S]] = {}

    def get(self, value: T) -> S:
        try:
            key = hash(value)
        except TypeError:
            return self._make(value)
        kept = self._young.get(key)
        if kept and (kept[0] is value or kept[0] == value):
            return kept[1]
        kept = self._old.pop(key, None)
        text = kept[1] if kept and kept[0] == value else self._make(value)
        size = 2 * getsizeof(text) + _BESIDES
        if size <= self._most:
            self._size += size
            if self._size > self._most:
                self._old, self._young, self._size = self._young, {}, size
            self._young[key] = value, text
        return text
