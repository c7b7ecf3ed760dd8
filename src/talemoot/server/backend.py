"""The one write path: decide, commit, and only then show."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache, partial
from itertools import islice
from typing import Any, TypeVar

from talemoot.cards.parts import Card
from talemoot.cards.text import card_text
from talemoot.dice import Source, SystemDice
from talemoot.dice.hurrying import NoTime, hurried
from talemoot.engine.deciding import Decision, Request, decide, perform, understand
from talemoot.engine.documents import ShelfClosed
from talemoot.engine.entries import LAST_ID, Logged, stamp
from talemoot.engine.game import load_game
from talemoot.engine.prompts import next_deadline
from talemoot.engine.reader import StateReader
from talemoot.engine.records import Pace, Seat
from talemoot.engine.state import Action, State
from talemoot.engine.transaction import Context, Transaction
from talemoot.engine.values import Json
from talemoot.engine.view import View
from talemoot.group.founding import game_for
from talemoot.group.seating import found, leave_device, reissue, take_seat
from talemoot.refusal import Refusal
from talemoot.server.database import open_database
from talemoot.server.fulltext import Unindexed
from talemoot.server.indexing import index_some
from talemoot.server.keys import digest, invite_code, new_group_id, new_token, shared_token
from talemoot.server.logs import log
from talemoot.server.pictures.album import Album
from talemoot.server.pictures.vouching import names_pictures, vouched
from talemoot.server.room import Guest, Room, signed_out
from talemoot.server.rooms import Rooms, serving
from talemoot.server.shelf import StoreShelf
from talemoot.server.store import Store
from talemoot.server.writes import Append, Behind, Key, Listing, add_key

T = TypeVar("T")

# How often a command is decided afresh because another server got in first.
MOST_TRIES = 50
# A command with more text than this, such as a pasted table, is decided off the event loop.
BULKY = 5000
# And so is one that would count odds for longer than this.
SECONDS_OF_ODDS = 0.005
# And one that took this long when its group last gave it, such as a round of a large battle.
SLOW_SECONDS = 0.005


@dataclass(frozen=True)
class Admission:
    guest: Guest
    token: str


@dataclass(frozen=True)
class Outcome:
    """What the asking seat gets back: its new entries or, from a query, a card."""

    entries: tuple[Logged, ...] = ()
    shown: Card | None = None
    command: str = ""

    def to_json(self) -> list[Json]:
        if self.shown:
            return [{"kind": self.command, "text": card_text(self.shown), "private": True}]
        return [logged.to_json() for logged in self.entries]


class Backend(Rooms):
    def __init__(self, store: Store, dice: Source | None = None, clock: Callable[[], datetime] | None = None) -> None:
        super().__init__(store)
        self.dice = dice or SystemDice()
        self.clock = clock or (lambda: datetime.now(UTC))

    def view(self, guest: Guest) -> View:
        return guest.room.view(guest.seat, self.clock())

    def opened(self, room: Room) -> State:
        """The room's state with its shelf open, for use off the event loop."""
        return replace(room.state, shelf=StoreShelf(self.store.engine, room.id, room.state.head))

    async def _off_loop(self, function: Callable[..., T], *args: object) -> T:
        for _ in range(2):
            try:
                with self._naming_faults():
                    return await asyncio.to_thread(function, *args)
            except Unindexed as behind:
                while not await self.index_some(behind.group):
                    pass
        raise Refusal("unavailable", "The group is being indexed afresh: try again in a moment.")

    async def index_some(self, group: str, *, shorter: bool = False) -> bool:
        """One short step for the full-text index. Returns whether that is now up to date."""
        serving.set(group)
        done: list[bool] = []
        await self.write(lambda connection: done.append(index_some(connection, group, shorter=shorter)))
        return done[-1]

    async def look(self, guest: Guest, looking: Callable[[View], T]) -> T:
        """Call a function, off the event loop, with a view that can read documents."""
        room = guest.room
        return await self._off_loop(looking, View(room.game, self.opened(room), guest.seat, self.clock(), room.here))

    async def vouched(self, guest: Guest, written: T) -> T:
        """Texts that a seat has written, without the address of any picture that it may not see."""
        if not names_pictures(written):
            return written
        album = Album(self.store, guest.room.id)
        return await self.look(guest, lambda view: vouched(written, cache(partial(album.may_see, view))))

    async def _decide(
        self, room: Room, deciding: Callable[[State, Context], Decision], context: Context, bulky: bool
    ) -> Decision:
        """Most commands name no document and count no long odds, and never leave the event loop."""
        if not bulky:
            with suppress(ShelfClosed, NoTime), hurried(SECONDS_OF_ODDS):
                return deciding(room.state, context)
        return await self._off_loop(deciding, self.opened(room), context)

    async def commit(
        self,
        room: Room,
        seat: str,
        deciding: Callable[[State, Context], Decision],
        *,
        request: str | None = None,
        keys: Callable[[StateReader], tuple[Key, ...]] = lambda state: (),
        bulky: bool = False,
    ) -> tuple[Logged, ...]:
        """Decide, store, then tell the room. A request that has been stored before gets its first entries back."""
        async with room.lock:
            for _ in range(MOST_TRIES):
                room.check_open()
                before, context = room.state, Context(seat, self.clock(), self.dice, room.here)
                try:
                    decision = await self._decide(room, deciding, context, bulky)
                    if not decision.actions:
                        return ()
                    after = StateReader(room.game, decision.state, "", context.now)
                    await self.write(_append(room, after, seat, request, decision, keys(after)))
                except asyncio.CancelledError:
                    # A caller that goes away must not leave a commit made and the room not knowing of it.
                    with suppress(Refusal):
                        await self.write(lambda connection: None)
                        await self.catch_up(room)
                        self.changed(room)
                    raise
                except (Refusal, Behind) as error:
                    # The same request may have gone in already, from here or elsewhere, and its answer been lost.
                    first = await self.read(self.store.answer, room.id, seat, request) if request else None
                    if first is not None or isinstance(error, Behind) or (self.store.shared and before.head):
                        await self.catch_up(room)
                    if first is not None:
                        self.counts["retries"] += 1
                        return tuple(first)
                    if isinstance(error, Refusal) and room.state is before:
                        raise
                else:
                    room.advance(decision.state, decision.actions)
                    self.counts["commits"] += 1
                    self.changed(room)
                    if room.unsnapped >= room.snapshot_after:
                        self.snapshot(room)
                    return tuple(logged for action in decision.actions for logged in action.entries)
        raise Refusal("unavailable", "The group is too busy to take that just now: try again.")

    async def give(self, guest: Guest, request: Request, id: str | None = None) -> Outcome:
        room, query = guest.room, False
        # A line that cannot be read now may still be the retry of one that could.
        with suppress(Refusal):
            try:
                command, args = understand(self.view(guest), request)
            except ShelfClosed:
                command, args = await self.look(guest, lambda view: understand(view, request))
            request, query = replace(request, command=command.name, args=args), command.nature == "query"
        text, given = await self.vouched(guest, (request.text, request.args))
        request = replace(request, text=text, args=given)

        def deciding(state: State, context: Context) -> Decision:
            guest.check()
            began = time.thread_time()
            decision = decide(room.game, state, request, context)
            (room.slow.add if time.thread_time() - began > SLOW_SECONDS else room.slow.discard)(request.command)
            return decision

        if query:
            context = Context(guest.seat, self.clock(), self.dice, room.here)
            decision = await self._off_loop(deciding, self.opened(room), context)
            return Outcome(shown=decision.shown, command=decision.command)
        size = sum([len(value) for value in request.args.values() if isinstance(value, str)])
        bulky = size > BULKY or request.command in room.slow
        entries = await self.commit(room, guest.seat, deciding, request=id, bulky=bulky)
        return Outcome(tuple(logged for logged in entries if logged.seen_by(guest.seat)))

    async def seat(
        self, room: Room, actor: str, run: Callable[[Transaction], Seat], *, bulky: bool = False
    ) -> Admission:
        """Run a turn that makes or reissues a seat, and store the seat's new token with it."""
        token, made = new_token(), []

        def deciding(state: State, context: Context) -> Decision:
            return perform(room.game, state, context, lambda tx: made.append(run(tx)))

        def keys(state: StateReader) -> tuple[Key]:
            return (Key(digest(token), room.id, made[-1].id, made[-1].issue),)

        # The id finds the commit again if the connection is lost just as it goes in.
        await self.commit(room, actor, deciding, request=secrets.token_hex(8), keys=keys, bulky=bulky)
        return Admission(Guest(room, Key(digest(token), room.id, made[-1].id, made[-1].issue), made[-1].id), token)

    async def start_group(
        self,
        game: str,
        name: str,
        seat: str,
        pace: Pace = Pace.LIVE,
        zone: str = "UTC",
        *,
        demo: bool = False,
        rules: str | None = None,
    ) -> Admission:
        """With `rules`, the text of a rules file, it begins under those, and `game` can be left to the file."""
        if rules is not None and not game:
            game = await asyncio.to_thread(game_for, rules)
        room = Room(new_group_id(), load_game(game), State())
        admission = await self.seat(
            room, "s1", lambda tx: found(tx, name, seat, pace, zone, demo=demo, rules=rules), bulky=rules is not None
        )
        self.keep(room)
        log.info("Group %s has started, to play %s", room.id, game)
        return admission

    async def invite(self, guest: Guest, token: str) -> str:
        issue = self.view(guest).group.invite
        code = invite_code(token, issue)
        await self.keep_key(Key(digest(code), guest.room.id, "", issue))
        return code

    async def own_token(self, guest: Guest, token: str) -> str:
        """The token of the guest's seat, which on a shared device is not the device's."""
        if guest.seat == guest.key.seat:
            return token
        issue = self.view(guest).me.issue
        own = shared_token(token, guest.seat, issue)
        await self.keep_key(Key(digest(own), guest.room.id, guest.seat, issue))
        return own

    async def keep_key(self, key: Key) -> None:
        if not await self.read(self.store.key, key.digest):
            with suppress(Behind):
                await self.write(add_key(key))

    async def invited_to(self, code: str) -> Room:
        key = await self.read(self.store.key, digest(code.strip().lower()))
        if (
            key
            and not key.seat
            and (room := await self.room(key.group_id)).view("", self.clock()).group.invite == key.issue
        ):
            return room
        raise Refusal("bad_invite", "That invite does not work, or has been renewed: ask a player for a new link.")

    async def join(self, code: str, name: str, *, bot: bool = False) -> Admission:
        return await self.seat(await self.invited_to(code), "", lambda tx: take_seat(tx, name, bot=bot))

    async def reissue(self, guest: Guest, seat: str) -> Admission:
        def run(tx: Transaction) -> Seat:
            guest.check()
            return reissue(tx, seat)

        return await self.seat(guest.room, guest.seat, run)

    async def admit(self, token: str, group: str | None = None) -> Guest:
        """A stranger learns nothing, not even whether the group exists."""
        serving.set("")
        hashed, known = digest(token), self.rooms.get(group or "")
        key = (known and known.keys.get(hashed)) or await self.read(self.store.key, hashed)
        if not key or not key.seat or group not in (None, key.group_id):
            raise signed_out()
        room = await self.room(key.group_id)
        guest = Guest(room, key, key.seat)
        guest.check()
        room.keys[hashed] = key
        # Looking a link up moves nothing; playing with it does.
        if group and (seat := room.seat(key.seat)) and seat.device:
            await self.commit(room, seat.id, lambda state, context: perform(room.game, state, context, leave_device))
        return guest

    async def entries(self, guest: Guest, most: int, **which: Any) -> list[Logged]:
        """The first `most` that this seat may see, of those that `Store.entries` finds."""
        found = self.store.entries(guest.room.id, at_once=most, **which)
        seen: list[Logged] = await self.read(list, islice((each for each in found if each.seen_by(guest.seat)), most))
        return seen

    async def entry(self, guest: Guest, id: int) -> Logged | None:
        found = await self.entries(guest, 1, after=id - 1, before=min(id + 1, LAST_ID))
        return found[0] if found else None

    async def last_seen(self, guest: Guest, cursor: int) -> int:
        """The cursor, if it names an entry of this seat's, or else the last one before it.

        It is never compared with the group's head, which would tell of secret entries.
        """
        if not cursor:
            return 0
        found = await self.entries(guest, 1, before=min(cursor, 2**63 - 2) + 1, newest_first=True)
        return found[0].id if found else 0

    async def news(self, room: Room, head: int, most: int = 200) -> list[Action]:
        """Committed actions after `head`, with everyone's entries. The caller filters them."""
        actions = room.since(head)
        return actions if actions is not None else await self.read(self.store.told, room.id, head, most)


def _append(
    room: Room, after: StateReader, seat: str, request: str | None, made: Decision, keys: tuple[Key, ...]
) -> Append:
    listing, due = Listing(room.id, room.game.id, after.group.name, made.state.head), next_deadline(after)
    return Append(
        listing, room.state.head, stamp(due) if due else None, seat, request, made.actions, keys, room.edition
    )


@asynccontextmanager
async def open_backend(database: str, *, writing: bool = True, **options: Any) -> AsyncIterator[Backend]:
    with ExitStack() as closing:
        backend = Backend(Store(open_database(database, closing, writing=writing), writing=writing), **options)
        try:
            yield backend
        finally:
            await backend.close()
