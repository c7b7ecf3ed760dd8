"""What has been worked out for a group's pages, and for how long it is kept."""

import asyncio
import time
from collections import OrderedDict
from datetime import datetime
from weakref import WeakKeyDictionary

from talemoot.engine.entries import Logged
from talemoot.engine.game import Game
from talemoot.engine.state import State
from talemoot.engine.tracking import Changes, Kept, Memory
from talemoot.engine.view import View
from talemoot.server.room import Room
from talemoot.web.markup.entries import entry
from talemoot.web.markup.packing import Packed
from talemoot.web.markup.parts import Opened

# For all the groups that are being played, and for how long after each one's pages last needed anything.
MOST_KEPT_BYTES, KEPT_SECONDS = 64_000_000, 300
# Once a group's pages have taken this long at a stretch, other groups go first.
TURN_SECONDS = 0.002


class TurnOver(Exception):
    """The page has been sent nothing. What was made for it is kept, so the next try gets further."""


class Turn:
    def __init__(self) -> None:
        self._began, self._used = time.perf_counter(), time.thread_time()

    @property
    def spent(self) -> float:
        return time.thread_time() - self._used

    def check(self) -> None:
        # The wall clock is quicker to read, but also counts what other programs have taken.
        if time.perf_counter() - self._began > TURN_SECONDS and self.spent > TURN_SECONDS:
            raise TurnOver


class Stage:
    """One group, as its pages are to show it."""

    def __init__(self, game: Game, state: State) -> None:
        self.game, self.changes, self._first = game, Changes(), state.head
        self.memory = Memory(self.changes)
        # Each by its own id in memory, until the pages that are being served together have all had it.
        self.entries: dict[int, tuple[Logged, Packed]] = {}
        # Where there is one, a page's update may be left half made.
        self.turn: Turn | None = None

    def set(self, state: State, here: frozenset[str], now: datetime) -> "Stage":
        self.state, self.here, self.now = state, here, now
        self.changes.follow(state, here, now)
        self.memory.tidy()
        return self

    @property
    def played(self) -> bool:
        return self.state.head != self._first

    def forget(self) -> None:
        self.memory = Memory(self.changes)

    def view(self, seat: str, opened: Opened = None) -> View:
        return View(self.game, self.state, seat, self.now, self.here).remembering(self.memory, opened)

    def entry(self, logged: Logged) -> Packed:
        if id(logged) not in self.entries:
            self.entries[id(logged)] = logged, entry(logged)
        return self.entries[id(logged)][1]

    def confirms(self, kept: Kept, seat: str) -> bool:
        """Whether all that it read is still so for this seat."""
        if (moved := self.changes.since(kept.version)) & kept.sources:
            view = self.view(seat)
            assert view.tracker
            if not view.tracker.still_says(view, kept.answers, moved):
                return False
            kept.sources |= view.tracker.sources
        kept.version = self.changes.version
        return True


class Stages:
    """A server's. Whoever takes one with `of` says when they are `done` with it, before anything is awaited."""

    def __init__(self) -> None:
        self._of: WeakKeyDictionary[Room, Stage] = WeakKeyDictionary()
        # Those that hold anything, with its size and when it was last needed. The longest unused is first.
        self._holding: OrderedDict[Stage, tuple[int, float]] = OrderedDict()
        self._size = 0
        self._sweeping: asyncio.TimerHandle | None = None

    def of(self, room: Room, now: datetime) -> Stage:
        stage = self._of.get(room) or self._of.setdefault(room, Stage(room.game, room.state))
        return stage.set(room.state, room.here, now)

    def done(self, stage: Stage) -> None:
        """Nothing is kept for a group whose pages are only open."""
        stage.entries.clear()
        stage.turn = None
        self._size -= self._holding.pop(stage, (0, 0))[0]
        if not stage.played or stage.memory.size > MOST_KEPT_BYTES:
            return stage.forget()
        self._holding[stage] = stage.memory.size, time.monotonic()
        self._size += stage.memory.size
        while self._size > MOST_KEPT_BYTES:
            self._let_oldest_go()
        self._sweeping = self._sweeping or asyncio.get_running_loop().call_later(KEPT_SECONDS, self._sweep)
        return None

    def _let_oldest_go(self) -> None:
        stage, (size, _) = self._holding.popitem(last=False)
        self._size -= size
        stage.forget()

    def _sweep(self) -> None:
        self._sweeping = None
        while self._holding:
            if (left := next(iter(self._holding.values()))[1] + KEPT_SECONDS - time.monotonic()) > 0:
                self._sweeping = asyncio.get_running_loop().call_later(left + 1, self._sweep)
                return
            self._let_oldest_go()
