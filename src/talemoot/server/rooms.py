"""The groups that are open in memory, and keeping them true to the store."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from talemoot.engine.game import Game, load_game
from talemoot.engine.state import State, evolve
from talemoot.refusal import Refusal
from talemoot.server.database import READERS
from talemoot.server.faults import READ_ONLY, Damaged, is_damage, is_read_only, unreadable
from talemoot.server.logs import cause, log
from talemoot.server.room import SNAPSHOT_EVERY, Room, signed_out
from talemoot.server.store import Pulse, Store
from talemoot.server.workers import Lane, Lanes, Worker
from talemoot.server.writer import Writer
from talemoot.server.writes import Behind, Rewrite, Snapshot, Write

# A group that would not open is not tried again for this long, since each try may replay its whole history.
REST_SECONDS = 10.0
SMALL_SNAPSHOT = 1_000_000
SNAPSHOT_BYTES_AN_ACTION = 2000

# The group that this task is at work on, which is named if the database turns out to be damaged.
serving: ContextVar[str] = ContextVar("serving", default="")


class Rooms:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}
        self.counts: Counter[str] = Counter()
        # The groups in which damage has been met, and "" for damage outside any.
        self.damaged: set[str] = set()
        # As of the last write.
        self.read_only = False
        # Told of each room that this server has changed, in its history or in who is here.
        self.changed: Callable[[Room], None] = lambda room: None
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._snapping: dict[str, asyncio.Task[None]] = {}
        self._readers = ThreadPoolExecutor(READERS, "reader")
        self._writer = Writer(store)
        self.write_soon = self._writer.write_soon
        self.lanes = Lanes()

    async def read(self, function: Callable[..., Any], *args: object) -> Any:
        with self._naming_faults():
            return await asyncio.get_running_loop().run_in_executor(self._readers, function, *args)

    async def write(self, write: Write) -> None:
        """Returns once it is durable."""
        with self._naming_faults():
            try:
                await self._writer.write(write)
            except IntegrityError:
                raise Behind from None
        self.read_only = False

    @asynccontextmanager
    async def worker(self, lane: Lane) -> AsyncIterator[Worker]:
        """The faults that it meets in the database are named, counted and logged as this process's own are."""
        with self._naming_faults():
            async with lane.lent() as worker:
                yield worker

    async def try_writing(self) -> None:
        self.read_only = await self.read(self.store.is_read_only)

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            try:
                yield
            except SQLAlchemyError as error:
                raise self._refusal_for(error) from error
        except Damaged as damage:
            self.damaged.add(damage.group)
            raise

    def _refusal_for(self, error: SQLAlchemyError) -> Refusal:
        self.counts["database_errors"] += 1
        if is_damage(error):
            return unreadable(serving.get(), error)
        if is_read_only(error):
            self.read_only = True
            log.error("The database is read-only: %s", cause(error))
            return Refusal("unavailable", READ_ONLY)
        log.error("The database failed: %s", cause(error))
        return Refusal("unavailable", "The server cannot reach or write its database just now: try again in a moment.")

    async def room(self, group: str) -> Room:
        serving.set(group)
        room = self.rooms.get(group)
        if room and self.store.shared:
            await self.refresh([room])
        if not room or room.closed:
            if group not in self._opening:
                self._opening[group] = asyncio.create_task(self._open(group))
            room = await asyncio.shield(self._opening[group])
        room.used = time.monotonic()
        return room

    def keep(self, room: Room) -> Room:
        room.moved = lambda room: self.changed(room)
        return self.rooms.setdefault(room.id, room)

    async def _open(self, group: str) -> Room:
        rest = 0.0
        try:
            return self.rooms.get(group) or self.keep(await self.read(load_room, self.store, group))
        except Refusal as refusal:
            if refusal.code == "unreadable":
                self.counts["unreadable_groups"] += 1
                rest = REST_SECONDS
            raise
        finally:
            if rest:
                asyncio.get_running_loop().call_later(rest, self._opening.pop, group)
            else:
                del self._opening[group]

    async def refresh(self, rooms: Sequence[Room]) -> None:
        """Take in what other servers have done to these rooms. One that fails is closed, and harms no other."""
        pulses: dict[str, Pulse] = await self.read(self.store.pulses, [room.id for room in rooms])

        async def follow(room: Room) -> None:
            async with room.lock:
                try:
                    await self.catch_up(room)
                except Refusal:
                    if not room.closed:
                        raise

        stale = []
        for room in rooms:
            if pulse := pulses.get(room.id):
                room.hear_of(pulse.elsewhere)
            if not pulse or (pulse.head, pulse.edition) != (room.state.head, room.edition):
                stale.append(follow(room))
        await asyncio.gather(*stale)

    async def catch_up(self, room: Room) -> None:
        """Take in what has been committed and the room does not know of. Hold the room's lock."""
        serving.set(room.id)
        pulse = (await self.read(self.store.pulses, [room.id])).get(room.id)
        # A head that has gone back means that the database was restored from a backup.
        if not pulse or pulse.edition != room.edition or pulse.head < room.state.head:
            self.drop(room, rewritten=True)
        room.check_open()
        try:
            while room.state.head < pulse.head:
                state, actions = room.state, await self.read(self.store.told, room.id, room.state.head, 500)
                if not actions:
                    self.damaged.add(room.id)
                    raise unreadable(room.id, LookupError("its last commits are missing"))
                for action in actions:
                    state = evolve(state, action)
                room.advance(state, actions)
        except Refusal as refusal:
            if refusal.code == "unreadable":
                self.drop(room)
            raise

    def drop(self, room: Room, *, rewritten: bool = False) -> None:
        if self.rooms.get(room.id) is room:
            del self.rooms[room.id]
        room.close(rewritten=rewritten)

    async def rewrite(self, room: Room, write: Write) -> None:
        """Change or delete a group's history. Every server lets go of what it held of it, and closes its sockets."""

        async def run() -> None:
            async with room.lock:
                try:
                    await self.write(Rewrite(room.id, write))
                except Behind:
                    raise Refusal("stale", "The group has just been changed or deleted: look again.") from None
                self.drop(room, rewritten=True)
            self.damaged.discard(room.id)
            log.info("Group %s has been rewritten or deleted", room.id)
            with suppress(SQLAlchemyError):
                await self._writer.between_writes(self.store.scrub)

        await asyncio.shield(run())

    def snapshot(self, room: Room) -> None:
        """Nobody waits for it, and if it fails there is only more to replay."""
        if room.unsnapped and self.store.writing and room.id not in self._snapping:
            self._snapping[room.id] = asyncio.create_task(self._snapshot(room, room.state, room.unsnapped))

    async def _snapshot(self, room: Room, state: State, actions: int) -> None:
        """All groups share the writer, so a large one is made elsewhere and is written only as often as it is earned."""
        try:
            made = await asyncio.to_thread(Snapshot.of, room.id, room.edition, state)
            if len(made.body) > SMALL_SNAPSHOT + actions * SNAPSHOT_BYTES_AN_ACTION:
                room.snapshot_after = 2 * actions
                return
            room.unsnapped -= actions
            room.snapshot_after = max(SNAPSHOT_EVERY, len(made.body) // SNAPSHOT_BYTES_AN_ACTION)
            self.write_soon(made)
        except Exception as error:
            room.snapshot_after = 2 * actions
            log.error("No snapshot could be made of group %s: %s", room.id, cause(error))
        finally:
            del self._snapping[room.id]

    async def close(self) -> None:
        await self.lanes.close()
        await asyncio.gather(*self._snapping.values())
        for room in self.rooms.values():
            if room.unsnapped and self.store.writing:
                self.write_soon(Snapshot.of(room.id, room.edition, room.state))
        await self._writer.close()
        self._readers.shutdown(cancel_futures=True)


def load_room(store: Store, group: str) -> Room:
    pulse = store.pulses([group]).get(group)
    if pulse is None:
        raise signed_out()
    game = _game_of(group, pulse.game)
    state, replayed = store.load(group)
    if state.head < pulse.head:
        raise unreadable(group, LookupError("its last commits are missing"))
    room = Room(group, game, state, replayed, pulse.edition)
    room.hear_of(pulse.elsewhere)
    return room


def _game_of(group: str, game: str) -> Game:
    try:
        return load_game(game)
    except Exception as error:
        log.error("Group %s plays %s, which cannot be loaded: %s", group, game, cause(error))
        raise Refusal(
            "unreadable", f"This group plays “{game}”, which is not installed here: ask whoever runs this server."
        ) from error
