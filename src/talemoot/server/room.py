"""A group that is open in memory: its state, who is listening, and what has just happened."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Protocol, TypeVar

from talemoot.engine.documents import CLOSED
from talemoot.engine.game import Game
from talemoot.engine.records import Seat
from talemoot.engine.state import Action, State
from talemoot.engine.view import View
from talemoot.refusal import Refusal
from talemoot.server.writes import Key

# A seat that plays through the API has no socket; it counts as here for this long after a request.
CALLER_STAYS_SECONDS = 300
ACTIONS_KEPT = 8
SNAPSHOT_EVERY = 50
# The full-text index is left to fall so many actions behind, which the next search soon makes up.
INDEX_EVERY = 100


class Listener(Protocol):
    def set(self) -> None: ...


L = TypeVar("L", bound=Listener)


class Room:
    def __init__(self, id: str, game: Game, state: State, unsnapped: int = 0, edition: int = 0) -> None:
        self.id, self.game, self.edition = id, game, edition
        # Documents are in the store, and nothing on the event loop may wait for that.
        self.state = replace(state, shelf=CLOSED)
        # A closed room takes no more commands. If it was `rewritten`, what its pages show is out of date too.
        self.closed = self.rewritten = False
        # Held while a command is decided and committed.
        self.lock = asyncio.Lock()
        # Actions since the last snapshot.
        self.unsnapped = unsnapped
        # How many make the next one due.
        self.snapshot_after = SNAPSHOT_EVERY
        # Actions since the index was last known to be up to date.
        self.unindexed = INDEX_EVERY
        # The names of the commands that took long to decide the last time.
        self.slow: set[str] = set()
        self.used = time.monotonic()
        self.keys: dict[str, Key] = {}
        # The seats that are connected to any server, to this one, and to the others.
        self.here = self.local = self._elsewhere = frozenset[str]()
        self.moved: Callable[[Room], None] = lambda room: None
        self.listeners: dict[Listener, str] = {}
        self._callers: dict[str, float] = {}
        self._latest: deque[tuple[int, Action]] = deque(maxlen=ACTIONS_KEPT)

    def view(self, seat: str, now: datetime) -> View:
        return View(self.game, self.state, seat, now, self.here)

    def seat(self, id: str) -> Seat | None:
        seat = self.state.records.get(Seat, {}).get(id)
        return seat if isinstance(seat, Seat) and not seat.removed else None

    def advance(self, state: State, actions: Sequence[Action]) -> None:
        """Take in what has been committed, and wake the listeners."""
        head = self.state.head
        for action in actions:
            self._latest.append((head, replace(action, filings=()) if action.filings else action))
            head = action.last
            self.unindexed += 1 + len(action.filings)
        self.state = state if state.shelf is CLOSED else replace(state, shelf=CLOSED)
        self.unsnapped += len(actions)
        self.wake()

    def since(self, head: int) -> list[Action] | None:
        """The actions after `head`, or None when memory does not go back that far."""
        if head >= self.state.head:
            return []
        if self._latest and self._latest[-1][0] == head:
            return [self._latest[-1][1]]
        if not self._latest or self._latest[0][0] > head:
            return None
        return [action for _, action in self._latest if action.last > head]

    def close(self, *, rewritten: bool) -> None:
        self.closed, self.rewritten = True, self.rewritten or rewritten
        self.wake()
        self.moved(self)

    def check_open(self) -> None:
        if self.closed:
            raise Refusal("unavailable", "The group is being opened afresh: try again in a moment.")

    def wake(self) -> None:
        for listener in self.listeners:
            listener.set()

    @contextmanager
    def listening(self, seat: str, listener: L) -> Iterator[L]:
        """It is set whenever there may be news. A listener that stalls costs nothing: it catches up later."""
        self.listeners[listener] = seat
        self.count_heads()
        try:
            yield listener
        finally:
            del self.listeners[listener]
            self.used = time.monotonic()
            self.count_heads()

    def called(self, seat: str) -> None:
        self._callers[seat] = time.monotonic()
        if seat not in self.local:
            self.count_heads()

    def count_heads(self) -> None:
        recently = time.monotonic() - CALLER_STAYS_SECONDS
        local = frozenset([*self.listeners.values(), *(seat for seat, at in self._callers.items() if at > recently)])
        if local != self.local:
            self.local = local
            self.hear_of(self._elsewhere)
            self.moved(self)

    def hear_of(self, elsewhere: frozenset[str]) -> None:
        self._elsewhere, here = elsewhere, self.local | elsewhere
        if here != self.here:
            self.here = here
            self.wake()


def signed_out() -> Refusal:
    return Refusal("signed_out", "This link or token has no seat here: ask the host for a new one.")


@dataclass(frozen=True)
class Guest:
    """Someone who has shown a seat's token. `seat` is that seat, or another that shares its device."""

    room: Room
    key: Key
    seat: str

    def is_seated(self) -> bool:
        """Until the seat is removed or reissued."""
        holder = self.room.seat(self.key.seat)
        if holder is None or holder.issue != self.key.issue:
            return False
        return self.seat == holder.id or ((seat := self.room.seat(self.seat)) is not None and seat.device == holder.id)

    def check(self) -> None:
        if not self.is_seated():
            raise signed_out()

    def as_seat(self, seat: str) -> "Guest":
        if not seat or seat == self.seat:
            return self
        other = self.room.seat(seat)
        if not other or self.key.seat not in (other.id, other.device):
            raise Refusal("forbidden", "That seat is not on this device: play your own.")
        return Guest(self.room, self.key, seat)
