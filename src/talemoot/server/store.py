"""Reading and writing groups, the same way on SQLite and PostgreSQL. Every call blocks."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import (
    BigInteger,
    Connection,
    Engine,
    bindparam,
    cast,
    delete,
    false,
    func,
    insert,
    null,
    select,
    update,
)
from sqlalchemy.exc import SQLAlchemyError

from talemoot.engine.documents import CLOSED
from talemoot.engine.entries import Logged, Words
from talemoot.engine.state import Action, State, evolve
from talemoot.server import codec, fulltext, shelf
from talemoot.server.faults import GARBLED, decoding, is_damage, is_read_only
from talemoot.server.lots import in_lots, run_at_once, run_plainly
from talemoot.server.reading import readers_of
from talemoot.server.schema import commits, entries, groups, keys, picture_posts, presence, seat_notes, snapshots
from talemoot.world.pictures import names_in

Write = Callable[[Connection], object]

_READ_AT_ONCE = 500
# PostgreSQL's own clock, in seconds, which all its servers agree on.
NOW = cast(func.extract("epoch", func.now()), BigInteger)


class Behind(Exception):
    """Another server has added to the group since its state was read."""


class Listing(NamedTuple):
    id: str
    game: str
    name: str
    head: int


class Key(NamedTuple):
    digest: str
    group_id: str
    seat: str
    issue: int


class Pulse(NamedTuple):
    """Enough to tell whether an open room is up to date. `elsewhere` holds the seats connected to other servers."""

    game: str
    head: int
    edition: int
    elsewhere: frozenset[str]


dumps = json.JSONEncoder(separators=(",", ":")).encode


def state_text(state: State) -> str:
    """A record at a time, since the encoder holds the interpreter's lock for as long as it runs."""
    parts = (
        f'"{name}":[{",".join(map(dumps, value))}]' if isinstance(value, list) else f'"{name}":{dumps(value)}'
        for name, value in codec.write_state(state).items()
    )
    return "{" + ",".join(parts) + "}"


_ADVANCE = (
    "UPDATE groups SET name = ?, head = ?, wake = ? WHERE id = ? AND head = ? AND edition = ? "
    "AND NOT EXISTS (SELECT 1 FROM commits WHERE group_id = ? AND seat = ? AND request = ?)"
)
# Not for PostgreSQL, where the rows must be locked in order, or for an SQLite too old to have UPDATE FROM.
_ADVANCE_ALL = (
    "UPDATE groups SET name = column1, head = column2, wake = column3 FROM (VALUES {}) "
    "WHERE id = column4 AND head = column5 AND edition = column6 "
    "AND NOT EXISTS (SELECT 1 FROM commits WHERE group_id = column7 AND seat = column8 AND request = column9)"
)


@dataclass(frozen=True)
class Append:
    """One command's actions, which go in whole or not at all. With `after` 0, they begin a new group."""

    group: Listing
    after: int
    wake: int | None
    seat: str
    request: str | None
    actions: tuple[Action, ...]
    keys: tuple[Key, ...] = ()
    edition: int = 0

    def __call__(self, connection: Connection) -> None:
        if not _advance(connection, [self]):
            raise Behind
        _append(connection, [self])

    def commit_row(self) -> dict[str, object]:
        return {
            "group_id": self.group.id,
            "first": self.actions[0].id,
            "last": self.group.head,
            "seat": self.seat,
            "request": self.request,
            "body": dumps([codec.write_action(action) for action in self.actions]),
        }


def _advance(connection: Connection, appends: Sequence[Append]) -> bool:
    """Lock each group's row and move its head on. False if for any of them something else has been committed first."""
    rows: list[tuple[object, ...]] = []
    for each in appends:
        id, _, name, head = each.group
        if each.after:
            rows.append((name, head, each.wake, id, each.after, each.edition, id, each.seat, each.request))
        else:
            connection.execute(insert(groups), each.group._asdict() | {"wake": each.wake})
    if len(rows) > 1 and connection.dialect.name == "sqlite" and sqlite3.sqlite_version_info >= (3, 33):
        return run_at_once(connection, _ADVANCE_ALL, rows) == len(rows)
    return not rows or run_plainly(connection, _ADVANCE, rows) == len(rows)


def _append(connection: Connection, going: Sequence[Append]) -> None:
    actions = [(each.group.id, action) for each in going for action in each.actions]
    rows = (
        [each.commit_row() for each in going],
        [entry_row(group, logged) for group, action in actions for logged in action.entries],
        [key._asdict() for each in going for key in each.keys],
        [row for group, action in actions for row in picture_rows(group, action)],
    )
    for table, values in zip((commits, entries, keys, picture_posts), rows, strict=True):
        for lot in in_lots(table, values):
            lot(connection)
    for group, action in actions:
        shelf.file(connection, group, action.id, action.filings)
        for retracted in action.retracts:
            its = (entries.c.group_id == group, entries.c.id >= retracted, entries.c.action == retracted)
            connection.execute(update(entries).where(*its).values(struck=True))
    revised = [(group, each.now) for group, action in actions for each in action.revisions if each.now]
    for group, logged in revised:
        connection.execute(update(entries).filter_by(group_id=group, id=logged.id), entry_row(group, logged))
        fulltext.revise(connection, group, logged)
        # The rows of pictures that it no longer shows do no harm, since the post itself is asked.
        if shown := picture_rows(group, Action(logged.id, entries=(logged,))):
            named = picture_posts.c.name.in_([row["name"] for row in shown])
            connection.execute(delete(picture_posts).filter_by(group_id=group, entry=logged.id).where(named))
            connection.execute(insert(picture_posts), shown)


def entry_row(group: str, logged: Logged) -> dict[str, object]:
    return {
        "group_id": group,
        "id": logged.id,
        "action": logged.action,
        "kind": logged.kind,
        "words": "",
        "struck": logged.struck,
        "seat": logged.seat,
        "readers": readers_of(logged.audience),
        "body": dumps(codec.write_entry(logged)),
    }


def picture_rows(group: str, action: Action) -> list[dict[str, object]]:
    posts = [(each.id, each.entry.words) for each in action.entries if isinstance(each.entry, Words)]
    return [{"group_id": group, "name": name, "entry": id} for id, words in posts for name in names_in(words)]


def add_key(key: Key) -> Write:
    def write(connection: Connection) -> None:
        connection.execute(delete(keys).where(keys.c.digest == key.digest))
        connection.execute(insert(keys), key._asdict())

    return write


@dataclass(frozen=True)
class Snapshot:
    group: str
    edition: int
    head: int
    body: str

    @classmethod
    def of(cls, group: str, edition: int, state: State) -> "Snapshot":
        return cls(group, edition, state.head, state_text(state))

    def __call__(self, connection: Connection) -> None:
        # A state from before a rewrite must not outlive it. A row that another server holds is not worth waiting for.
        current = select(groups.c.id).filter_by(id=self.group, edition=self.edition)
        if connection.scalar(current.with_for_update(key_share=True, skip_locked=True)):
            connection.execute(delete(snapshots).filter_by(group_id=self.group))
            connection.execute(insert(snapshots), {"group_id": self.group, "head": self.head, "body": self.body})


@dataclass(frozen=True)
class Rewrite:
    """A change to a group's past, made while nobody can add to it."""

    group: str
    write: Write

    def __call__(self, connection: Connection) -> None:
        if not connection.execute(
            update(groups).filter_by(id=self.group).values(edition=groups.c.edition + 1)
        ).rowcount:
            raise Behind
        connection.execute(delete(snapshots).filter_by(group_id=self.group))
        fulltext.forget(connection, self.group)
        self.write(connection)


def keep_note(group: str, seat: str, name: str, value: str) -> Write:
    def write(connection: Connection) -> None:
        row = {"group_id": group, "seat": seat, "name": name}
        connection.execute(delete(seat_notes).filter_by(**row))
        connection.execute(insert(seat_notes), row | {"value": value})

    return write


class Store:
    def __init__(self, engine: Engine, *, writing: bool = True) -> None:
        self.engine, self.writing = engine, writing
        # Whether other servers may be writing too, and this one's name among them.
        self.shared = engine.dialect.name != "sqlite"
        self.server = secrets.token_hex(8)
        others = (presence.c.group_id == groups.c.id, presence.c.server != self.server, presence.c.until > NOW)
        elsewhere = select(func.aggregate_strings(presence.c.seats, " ")).where(*others).scalar_subquery()
        self._pulses = select(
            groups.c.id, groups.c.game, groups.c.head, groups.c.edition, elsewhere if self.shared else null()
        ).where(groups.c.id.in_(bindparam("ids", expanding=True)))

    def write(self, writes: Sequence[Write]) -> list[Append]:
        """All in one transaction, which is on the disk when this returns. Appends that were behind are handed back."""
        # Servers that all lock rows in one order cannot deadlock.
        appends = sorted([each for each in writes if isinstance(each, Append)], key=lambda each: each.group.id)
        going, behind = appends, list[Append]()
        with self.engine.connect() as connection:
            if not _advance(connection, appends):
                connection.rollback()
                going = []
                for append in appends:
                    (going if _advance(connection, [append]) else behind).append(append)
            _append(connection, going)
            for each in writes:
                if not isinstance(each, Append):
                    each(connection)
            try:
                connection.commit()
            except SQLAlchemyError:
                # Or it would go back to the pool with its transaction open, for a reader to take for stored.
                # It is not closed, since on a full disk another could not be opened.
                if not connection.invalidated:
                    with suppress(self.engine.dialect.loaded_dbapi.Error):
                        connection.connection.rollback()
                raise
        return behind

    def scrub(self) -> None:
        """Empty SQLite's write-ahead log, which still holds what has been deleted."""
        if not self.shared:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def answers(self) -> bool:
        try:
            with self.engine.connect() as connection:
                connection.execute(select(groups.c.id).limit(1)).all()
        except SQLAlchemyError as error:
            return is_damage(error)
        return True

    def is_read_only(self) -> bool:
        try:
            with self.engine.connect() as connection:
                connection.execute(update(groups).where(false()).values(head=0))
        except SQLAlchemyError as error:
            if not is_read_only(error):
                raise
            return True
        return False

    def pulses(self, ids: Sequence[str]) -> dict[str, Pulse]:
        with self.engine.connect() as connection:
            rows: Sequence[Any] = connection.execute(self._pulses, {"ids": ids}).all()
        return {
            id: Pulse(game, head, edition, frozenset((seats or "").split())) for id, game, head, edition, seats in rows
        }

    def listings(self, id_or_name: str) -> list[Listing]:
        query = select(groups.c.id, groups.c.game, groups.c.name, groups.c.head)
        with self.engine.connect() as connection:
            rows = connection.execute(query.where(groups.c.id == id_or_name)).all()
            return [Listing(*row) for row in rows or connection.execute(query.where(groups.c.name == id_or_name))]

    def lead(self, group: str) -> int:
        """How far the group's latest id is ahead of its date, or 0 if that cannot be read."""
        query = select(entries.c.body).filter_by(group_id=group).order_by(entries.c.id.desc()).limit(1)
        with suppress(*GARBLED, SQLAlchemyError), self.engine.connect() as connection:
            return int(json.loads(connection.execute(query).scalar_one())["lead"])
        return 0

    def key(self, digest: str) -> Key | None:
        with self.engine.connect() as connection:
            row = connection.execute(select(keys).where(keys.c.digest == digest)).first()
        return Key(*row) if row else None

    def note(self, group: str, seat: str, name: str) -> str | None:
        with self.engine.connect() as connection:
            value: str | None = connection.scalar(
                select(seat_notes.c.value).filter_by(group_id=group, seat=seat, name=name)
            )
        return value

    def due(self, now: int) -> list[str]:
        with self.engine.connect() as connection:
            return list(connection.scalars(select(groups.c.id).where(groups.c.wake <= now)))

    def actions(self, group: str, after: int) -> Iterator[Action]:
        """Oldest first, and without their entries."""
        while True:
            query = select(commits.c.last, commits.c.body).where(commits.c.group_id == group, commits.c.last > after)
            with self.engine.connect() as connection:
                rows = connection.execute(query.order_by(commits.c.last).limit(_READ_AT_ONCE)).all()
            for row in rows:
                with decoding(group):
                    # `after` may fall between two actions of one commit.
                    actions = [codec.read_action(raw) for raw in json.loads(row.body) if raw["last"] > after]
                yield from actions
            if len(rows) < _READ_AT_ONCE:
                return
            after = rows[-1].last

    def told(self, group: str, after: int, most: int) -> list[Action]:
        """The first `most` actions since `after`, with their entries."""
        actions = list(islice(self.actions(group, after), most))
        by_action: dict[int, list[Logged]] = {}
        for logged in self.entries(group, after=actions[0].id - 1, before=actions[-1].last + 1) if actions else ():
            by_action.setdefault(logged.action, []).append(logged)
        return [replace(action, entries=tuple(by_action.get(action.id, ()))) for action in actions]

    def load(self, group: str) -> tuple[State, int]:
        """The group's state, and how many actions had to be replayed for it."""
        query = select(snapshots.c.body).join(groups).where(groups.c.id == group, snapshots.c.head <= groups.c.head)
        try:
            with self.engine.connect() as connection:
                snapshot = connection.scalar(query)
            # This parser shares strings that repeat, which in a snapshot most do.
            state = codec.read_state(from_json(snapshot)) if snapshot else State()
        except (*GARBLED, SQLAlchemyError) as error:
            if isinstance(error, SQLAlchemyError) and not is_damage(error):
                raise
            state = State()
        state, replayed = replace(state, shelf=CLOSED), 0
        for action in self.actions(group, state.head):
            state, replayed = evolve(state, action), replayed + 1
        return state, replayed

    def answer(self, group: str, seat: str, request: str) -> list[Logged] | None:
        """The entries of the command that this seat has already given under this id, if it has."""
        with self.engine.connect() as connection:
            query = select(commits.c.first, commits.c.last).filter_by(group_id=group, seat=seat, request=request)
            row = connection.execute(query).first()
        return list(self.entries(group, after=row.first - 1, before=row.last + 1)) if row else None

    def entries(
        self,
        group: str,
        *,
        after: int = 0,
        before: int = 2**63 - 1,
        newest_first: bool = False,
        kind: str = "",
        at_once: int = 100,
    ) -> Iterator[Logged]:
        """Everyone's entries, read as they are needed. The caller filters them."""
        query = select(entries.c.id, entries.c.action, entries.c.struck, entries.c.body).where(
            entries.c.group_id == group
        )
        if kind:
            query = query.where(entries.c.kind == kind)
        query = query.order_by(entries.c.id.desc() if newest_first else entries.c.id).limit(at_once)
        while True:
            with self.engine.connect() as connection:
                rows = connection.execute(query.where(entries.c.id > after, entries.c.id < before)).all()
            for id, action, struck, body in rows:
                with decoding(group):
                    logged = codec.read_entry(json.loads(body), id, action, struck)
                yield logged
            if len(rows) < at_once:
                return
            after, before = (after, rows[-1].id) if newest_first else (rows[-1].id, before)
