"""Following a group over a WebSocket: what the page's socket and the API's stream have in common."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect

from talemoot.refusal import Refusal
from talemoot.server.room import Guest, Room
from talemoot.web.eagerly import eagerly
from talemoot.web.news import News, seen, with_edits
from talemoot.web.site import Site
from talemoot.web.staging import Stage, Turn, TurnOver

MOST_SOCKETS_A_SEAT = 20
STALLED_SECONDS = 20

# After a message that was of no use, the next is not read for this long.
READ_EVERY_SECONDS = 0.1

# Pages that have taken longer than this in all rest after each turn, if another group is open.
LIGHT_SECONDS = 0.005
# A page that has had so many turns is finished at one go, since its group may be changing faster than it is made.
MOST_TURNS = 8

SIGNED_OUT, REWRITTEN, TRY_LATER = 4401, 4409, 1013
_CLOSE_CODES = {"signed_out": SIGNED_OUT, "forbidden": SIGNED_OUT, "rewritten": REWRITTEN}

# The message to send, if any.
Compose = Callable[[News, Stage], str | None]
Hear = Callable[[str], Awaitable[None]]


async def turn_away(socket: WebSocket, refusal: Refusal) -> None:
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        async with asyncio.timeout(STALLED_SECONDS):
            await socket.close(_CLOSE_CODES.get(refusal.code, TRY_LATER), refusal.code)


class _Crier:
    """Makes the messages of all a group's sockets in one go, so that they share the work and then leave together."""

    def __init__(self, site: Site, room: Room) -> None:
        self._site, self._room, self._loop, self._called = site, room, asyncio.get_running_loop(), False
        # In the order in which they are served.
        self.due: dict[Follower, None] = {}
        # How many turns the first of them has had, and how long they all have taken so far.
        self._turns, self._spent = 0, 0.0

    def call(self, follower: "Follower") -> None:
        self.due[follower] = None
        if not self._called:
            self._called = True
            self._loop.call_soon(self._cry)

    def _cry(self) -> None:
        stages, turn = self._site.stages, Turn()
        made: list[tuple[Follower, str | None]] = []
        stage = stages.of(self._room, self._site.backend.clock())
        try:
            for follower in list(self.due):
                if made:
                    turn.check()
                stage.turn = turn if self._turns < MOST_TURNS and stage.played else None
                made.append((follower, follower.serve(stage)))
                del self.due[follower]
                self._turns = 0
            self._called, self._spent = False, 0.0
        except TurnOver:
            self._turns, self._spent = self._turns + 1, self._spent + (spent := turn.spent)
            rests = self._spent > LIGHT_SECONDS and len(self._site.backend.rooms) > 1
            self._loop.call_later(2 * spent if rests else 0, self._cry)
        stages.done(stage)
        for follower, message in made:
            if message:
                follower.tell(message)


_criers: WeakValueDictionary[Room, _Crier] = WeakValueDictionary()


class Follower:
    """One socket. While it is slow to take a message nothing more is made for it, and later it catches up."""

    def __init__(self, socket: WebSocket, site: Site, guest: Guest, after: int) -> None:
        self._socket, self._site, self._guest = socket, site, guest
        self._head = min(after, guest.room.state.head)
        self._crier = _criers.get(guest.room) or _criers.setdefault(guest.room, _Crier(site, guest.room))
        # What is left of sending a message that it has been slow to take, and the messages that wait behind that.
        self._sending: Awaitable[None] | None = None
        self._outbox: list[str] = []
        # It has news that only the store can give, or that came while it was sending.
        self._behind = True
        self._ended: BaseException | None = None
        self._roused: asyncio.Future[None] | None = None

    def set(self) -> None:
        """There may be news."""
        self._crier.call(self)

    def next_in_line(self) -> bool:
        """Have its next message made before the others', if that will be made as soon as the event loop is free."""
        if self._behind or self._sending or self._guest.room.closed or not self._guest.is_seated():
            return False
        self.set()
        self._crier.due = {self: None} | self._crier.due
        return True

    def tell(self, message: str) -> None:
        if self._sending:
            return self._outbox.append(message)
        try:
            self._sending = eagerly(self._socket.send_text(message))
        except Exception as error:
            self._end(error)
        return self._rouse() if self._sending else None

    def _rouse(self) -> None:
        if self._roused and not self._roused.done():
            self._roused.set_result(None)

    def _end(self, why: BaseException) -> None:
        self._ended = self._ended or why
        self._rouse()

    def serve(self, stage: Stage) -> str | None:
        """The message to tell it, if it can be made from memory."""
        actions = None if self._behind or self._sending else self._guest.room.since(self._head)
        if actions is None or any([action.revisions for action in actions]):  # noqa: C419
            self._behind = True
            self._rouse()
            return None
        try:
            message = self._message(seen(actions, self._guest.seat, self._head), stage)
        except TurnOver:
            raise
        except Exception as error:
            self._end(error)
            return None
        self._head = actions[-1].last if actions else self._head
        return message

    def _message(self, news: News, stage: Stage) -> str | None:
        if self._guest.room.closed:
            if self._guest.room.rewritten:
                raise Refusal("rewritten", "The group's history has been changed: read it afresh.")
            self._guest.room.check_open()
        self._guest.check()
        return self._compose(news, stage)

    async def _catch_up(self) -> None:
        backend, room, stages = self._site.backend, self._guest.room, self._site.stages
        actions = await backend.news(room, self._head)
        news = await with_edits(backend, self._guest, actions, self._head)
        self._head = actions[-1].last if actions else self._head
        self._behind = bool(actions) and self._head < room.state.head
        try:
            message = self._message(news, stage := stages.of(room, backend.clock()))
        finally:
            stages.done(stage)
        if message:
            self.tell(message)

    async def _flush(self) -> None:
        if self._sending:
            async with asyncio.timeout(STALLED_SECONDS):
                await self._sending
                while self._outbox:
                    await self._socket.send_text(self._outbox.pop(0))
            self._sending = None

    async def _hear_all(self, hear: Hear | None, hearing: asyncio.Lock) -> None:
        try:
            while (message := await self._socket.receive())["type"] != "websocket.disconnect":
                if hear and message.get("text"):
                    async with hearing:
                        await hear(message.pop("text"))
                else:
                    await asyncio.sleep(READ_EVERY_SECONDS)
                while self._sending:
                    await asyncio.sleep(READ_EVERY_SECONDS)
        except Exception as error:
            self._end(error)
        self._end(WebSocketDisconnect())

    async def _send_all(self, hear: Hear | None) -> None:
        hearing, loop = asyncio.Lock(), asyncio.get_running_loop()
        listening = asyncio.create_task(self._hear_all(hear, hearing))
        try:
            while not self._ended:
                if self._sending:
                    await self._flush()
                elif self._behind:
                    await self._catch_up()
                else:
                    self._roused = loop.create_future()
                    await self._roused
            raise self._ended
        except Refusal:
            # The command that has signed this seat out may be its own, and is still owed its answer.
            async with asyncio.timeout(STALLED_SECONDS), hearing:
                await self._flush()
                raise
        finally:
            listening.cancel()
            self._ended = None

    def _make_way(self) -> None:
        site, room, seat = self._site, self._guest.room, self._guest.key.seat
        site.rates.hit("new sockets", room.id, seat)
        if site.backend.counts["sockets"] >= site.config.most_sockets:
            raise Refusal("server_full", "This server has all the pages open that it can take: try again later.")
        if sum(each == seat for each in room.listeners.values()) >= MOST_SOCKETS_A_SEAT:
            raise Refusal("too_many", "This seat has too many pages open: close some.")

    async def follow(self, compose: Compose, hear: Hear | None = None) -> None:
        """Send all that has happened since the entry `after`, then go on as it happens, until either side leaves."""
        self._compose, counts = compose, self._site.backend.counts
        try:
            await self._socket.accept()
            self._make_way()
            counts["sockets"] += 1
            try:
                with self._guest.room.listening(self._guest.key.seat, self):
                    await self._send_all(hear)
            finally:
                counts["sockets"] -= 1
        except Refusal as refusal:
            await turn_away(self._socket, refusal)
        except TimeoutError:
            counts["stalled_sockets"] += 1
        except (WebSocketDisconnect, RuntimeError):
            pass
        finally:
            # Nothing more is made for it, and no circle keeps it until the collector comes.
            self._behind = True
            del self._compose
