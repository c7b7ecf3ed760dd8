"""Bringing an archive in as a new group. All of it is read and checked before anything is written."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection, delete, insert, update

from talemoot.engine.deciding import perform
from talemoot.engine.documents import CLOSED, Filing
from talemoot.engine.entries import stamp
from talemoot.engine.fields import as_options, match
from talemoot.engine.prompts import Prompt
from talemoot.engine.reader import StateReader
from talemoot.engine.records import HOST, Seat
from talemoot.engine.state import Action, Change, State, evolve
from talemoot.engine.transaction import Transaction
from talemoot.group.seating import MOST_GROUP_NAME, MOST_NAME, MOST_SEATS, checked_name, checked_zone, hand_over
from talemoot.refusal import Refusal
from talemoot.server import codec, shelf
from talemoot.server.backend import Admission, Backend
from talemoot.server.keys import digest, new_group_id, new_token
from talemoot.server.lots import in_lots
from talemoot.server.pictures import album
from talemoot.server.schema import commits, document_terms, documents, entries, groups, keys, picture_posts, snapshots
from talemoot.server.takeaway.archive import Archive, damaged
from talemoot.server.writes import Behind, Key, Write, dumps, entry_row, picture_rows

Rows = list[dict[str, object]]

# Ids are moments, and must stay within what a date and a browser's numbers can hold.
_LATEST = stamp(datetime(2200, 1, 1, tzinfo=UTC))
_SEAT_ID = re.compile(r"s[0-9]{1,6}")
# PostgreSQL indexes no more than about 2,700 bytes of a row.
_MOST_TERM_BYTES = 2400


@dataclass(frozen=True)
class Unpacked:
    """A sound archive as rows of the store, under a new id."""

    group: str
    game: str
    name: str
    head: int
    host: Seat
    commits: Rows
    entries: Rows
    snapshot: str
    players: tuple[Seat, ...]
    # Every version of each document, and the present ones.
    documents: Rows
    shelved: list[Filing]
    picture_posts: Rows

    def seat_called(self, name: str) -> Seat:
        """The host's, if no name is given."""
        if not name.strip():
            return self.host
        id = match(name.strip(), as_options(self.players), "seat").value
        return next(seat for seat in self.players if seat.id == id)


def _check_order(action: Action, head: int) -> None:
    ids = [logged.id for logged in action.entries]
    if not head < action.id <= action.last < _LATEST or ids != sorted(set(ids)):
        raise damaged("its history is out of order")
    if any(not action.id <= each.id <= action.last or not 0 <= each.lead <= each.id for each in action.entries):
        raise damaged("its history is out of order")
    if any(each.seat and not _SEAT_ID.fullmatch(each.seat) for each in action.entries):
        raise damaged("an entry belongs to no seat")


def _check_counts(state: State, action: Action) -> None:
    for kind, _, _ in (*action.changes, *action.restores):
        # Undo can put back a few more than a group could add.
        if len(state.records[kind]) > 2 * kind.most:
            raise damaged(f"it has more of “{kind.type_name}” than a group can hold")


def _check_filing(filing: Filing) -> None:
    terms = filing.document.terms() if filing.document else ()
    keys = [filing.id, *(filing.id + term.name + term.place + "".join(term.audience or ()) for term in terms)]
    if not filing.id or any(len(each.encode()) > _MOST_TERM_BYTES for each in keys):
        raise damaged("a document's name is not one that it can have")


def _check_table(state: StateReader) -> None:
    seats = state.all(Seat)
    if state.holder(HOST) not in state.players or sum(not seat.removed for seat in seats) > MOST_SEATS:
        raise damaged("it has no host, or too many seats")
    if not all(_SEAT_ID.fullmatch(seat.id) and 0 < seat.issue < 2**30 for seat in seats):
        raise damaged("a seat is not numbered as ours are")
    try:
        checked_zone(state.group.zone)
        checked_name(state.group.name, MOST_GROUP_NAME, "the group")
        for seat in seats:
            checked_name(seat.name, MOST_NAME, "the seat")
    except Refusal:
        raise damaged("a name or the time zone is not one that a group can have") from None
    if not 0 < state.group.invite < 2**30:
        raise damaged("its invite is not numbered as ours are")


def _lifting_deadlines(state: State) -> Iterator[Action]:
    """Nobody has a link to the new group yet, so nobody can be late."""
    timed = [each for each in state.records.get(Prompt, {}).values() if isinstance(each, Prompt) and each.deadline]
    if timed:
        changes = tuple(Change(Prompt, each.id, replace(each, deadline=None, nudged=False)) for each in timed)
        yield Action(state.head + 1, changes, last=state.head + 1)


def unpack(
    archive: Archive,
    try_action: Callable[[Action], object] = lambda action: None,
    try_scene: Callable[[StateReader], object] = lambda state: None,
) -> Unpacked:
    """The two functions may refuse what is well formed and still not to be trusted."""
    group, state, struck = new_group_id(), State(shelf=CLOSED), set[int]()
    commit_rows: Rows = []
    entry_rows: Rows = []
    document_rows: Rows = []
    shown_rows: Rows = []
    shelved: dict[object, Filing] = {}

    def actions() -> Iterator[Action]:
        yield from archive.actions
        yield from _lifting_deadlines(state)

    for action in actions():
        _check_order(action, state.head)
        state = evolve(state, action)
        _check_counts(state, action)
        try_action(action)
        try:
            entry_rows += [entry_row(group, logged) for logged in action.entries]
            for logged in action.entries:
                logged.entry.text()
        except Exception as error:
            raise damaged("an entry makes no sense") from error
        seat, body = action.step.seat if action.step else "", dumps([codec.write_action(action)])
        commit_rows.append({"group_id": group, "first": action.id, "last": action.last, "seat": seat, "body": body})
        shown_rows += picture_rows(group, action)
        struck.update(action.retracts)
        for filing in action.filings:
            _check_filing(filing)
            shelved[filing.kind, filing.id] = filing
        document_rows += shelf.version_rows(group, action.id, action.filings)
    for row in entry_rows:
        row["struck"] = row["action"] in struck
    reader = StateReader(archive.game, state, "", datetime.now(UTC))
    _check_table(reader)
    try_scene(reader)
    snapshot = dumps(codec.write_state(state))
    name, host, players = reader.group.name, reader.holder(HOST), tuple(reader.players)
    rest = snapshot, players, document_rows, list(shelved.values()), shown_rows
    return Unpacked(group, archive.game.id, name, state.head, host, commit_rows, entry_rows, *rest)


@dataclass(frozen=True)
class Arrival:
    """The little that a server must know of an archive, besides the writes that store it."""

    group: str
    game: str
    name: str
    head: int
    # The importer's.
    seat: Seat
    was_host: bool

    @classmethod
    def of(cls, unpacked: Unpacked, seat: Seat) -> "Arrival":
        return cls(unpacked.group, unpacked.game, unpacked.name, unpacked.head, seat, seat.id == unpacked.host.id)


def writes_of(unpacked: Unpacked, pictures: Iterable[album.Picture]) -> Iterator[Write]:
    """Other groups' commands get their turn at the database between one and the next."""
    group = unpacked.group
    yield from (partial(album.add, group=group, picture=picture) for picture in pictures)
    terms = sorted(shelf.term_rows(group, unpacked.shelved))
    for table, rows in (
        (commits, unpacked.commits),
        (entries, unpacked.entries),
        (documents, unpacked.documents),
        (document_terms, (dict(zip(document_terms.c.keys(), row, strict=True)) for row in terms)),
        (picture_posts, unpacked.picture_posts),
        (snapshots, [{"group_id": group, "head": unpacked.head, "body": unpacked.snapshot}]),
    ):
        yield from in_lots(table, rows)


async def _make_host(backend: Backend, group: str, seat: Seat) -> None:
    def take_over(tx: Transaction) -> None:
        tx.note(f"{seat.name} brings the group here from an archive, and is now its host.")
        hand_over(tx, HOST, seat)

    room = await backend.room(group)
    await backend.commit(room, seat.id, lambda state, context: perform(room.game, state, context, take_over))


async def bring_in(
    backend: Backend, unpacked: Unpacked, seat: Seat | None = None, pictures: Iterable[album.Picture] = ()
) -> Admission:
    """For an archive that has been unpacked in this process."""
    next_write = partial(backend.read, next, writes_of(unpacked, pictures), None)
    return await settle_in(backend, Arrival.of(unpacked, seat or unpacked.host), next_write)


async def settle_in(backend: Backend, arrival: Arrival, next_write: Callable[[], Awaitable[Write | None]]) -> Admission:
    """The importer is host, so as to let the others in. Nobody has a key until the group is whole."""
    group, token, seat = arrival.group, new_token(), arrival.seat

    def begin(connection: Connection) -> None:
        connection.execute(insert(groups), {"id": group, "game": arrival.game, "name": "", "head": 0})

    def finish(connection: Connection) -> None:
        connection.execute(update(groups).filter_by(id=group).values(name=arrival.name, head=arrival.head))
        connection.execute(insert(keys), Key(digest(token), group, seat.id, seat.issue)._asdict())

    await backend.write(begin)
    try:
        while write := await next_write():
            await backend.write(write)
        await backend.write(finish)
        if not arrival.was_host:
            await _make_host(backend, group, seat)
    except BaseException:
        with suppress(Refusal, Behind):
            await backend.write(lambda connection: connection.execute(delete(groups).filter_by(id=group)))
        raise
    return Admission(await backend.admit(token, group), token)
