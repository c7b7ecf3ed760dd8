"""What can be written to the store, each as a function of a connection, and the rows that it becomes."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    delete,
    insert,
    select,
    update,
)

from talemoot.engine.entries import Logged, Words
from talemoot.engine.state import Action, State
from talemoot.server import codec, fulltext, shelf
from talemoot.server.lots import in_lots, run_at_once, run_plainly
from talemoot.server.reading import readers_of
from talemoot.server.schema import commits, entries, groups, keys, picture_posts, seat_notes, snapshots
from talemoot.world.pictures import names_in

Write = Callable[[Connection], object]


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


def append_all(connection: Connection, appends: Sequence[Append]) -> list[Append]:
    """First in its transaction, which it may begin afresh. Returns those that were behind, of which nothing is stored."""
    # Servers that all lock rows in one order cannot deadlock.
    in_order = sorted(appends, key=lambda each: each.group.id)
    going, behind = in_order, list[Append]()
    if not _advance(connection, in_order):
        connection.rollback()
        going = []
        for each in in_order:
            (going if _advance(connection, [each]) else behind).append(each)
    _append(connection, going)
    return behind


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
