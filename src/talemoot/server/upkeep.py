"""What a server does unasked: meeting deadlines, hearing of other servers' commits, and letting idle groups go."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from talemoot.engine.deciding import Decision, meet_deadlines
from talemoot.engine.entries import stamp
from talemoot.engine.prompts import next_deadline
from talemoot.engine.reader import StateReader
from talemoot.engine.state import State
from talemoot.engine.transaction import Context
from talemoot.refusal import Refusal
from talemoot.server.backend import Backend
from talemoot.server.logs import cause, log
from talemoot.server.peers import keep_in_touch
from talemoot.server.room import INDEX_EVERY, Room

EVERY_SECONDS = 1.0
IDLE_SECONDS = 300
REST_IN_PLAY = 20


async def meet_due(backend: Backend, room: Room) -> None:
    def deciding(state: State, context: Context) -> Decision:
        # Another server may have got there first.
        due = next_deadline(StateReader(room.game, state, "", context.now))
        return meet_deadlines(room.game, state, context) if due and due <= context.now else Decision(state)

    if await backend.commit(room, "", deciding):
        backend.counts["deadlines"] += 1


async def meet_all_due(backend: Backend) -> None:
    """A group that fails harms no other."""

    async def meet(group: str) -> None:
        try:
            await meet_due(backend, await backend.room(group))
        except Exception as error:
            # Those two have been logged where they were met.
            if not isinstance(error, Refusal) or error.code not in ("unreadable", "unavailable"):
                log.error("A deadline in group %s could not be met: %s", group, cause(error))

    await asyncio.gather(*map(meet, await backend.read(backend.store.due, stamp(backend.clock()))))


async def look_round(backend: Backend) -> None:
    """Count who is here, let idle groups go, and look for what other servers have done."""
    long_ago = time.monotonic() - IDLE_SECONDS
    for room in list(backend.rooms.values()):
        room.count_heads()
        if not room.listeners and not room.lock.locked() and room.used < long_ago:
            backend.drop(room)
            backend.snapshot(room)
    if backend.store.shared and backend.rooms:
        await backend.refresh(list(backend.rooms.values()))


async def keep_indexed(backend: Backend) -> None:
    """After each step it rests for as long as that took. While anyone is playing, steps are shorter and rests longer."""
    commits, playing = backend.counts["commits"], True
    for room in [each for each in backend.rooms.values() if each.unindexed >= INDEX_EVERY]:
        room.unindexed, done = 0, False
        with suppress(Refusal):
            while not done:
                began, done = time.monotonic(), await backend.index_some(room.id, shorter=playing)
                await asyncio.sleep((time.monotonic() - began) * (REST_IN_PLAY if playing else 1))
                playing, commits = commits != backend.counts["commits"], backend.counts["commits"]


async def _again_and_again(backend: Backend, chore: Callable[[Backend], Awaitable[None]]) -> None:
    while True:
        try:
            # A database that is away has been logged already.
            with suppress(Refusal):
                await chore(backend)
        except Exception:
            log.exception("Upkeep failed, and will be tried again")
        await asyncio.sleep(EVERY_SECONDS)


async def keep_up(backend: Backend) -> None:
    async with asyncio.TaskGroup() as tasks:
        for chore in (meet_all_due, look_round, keep_indexed, *([keep_in_touch] if backend.store.shared else [])):
            tasks.create_task(_again_and_again(backend, chore))
