"""Reading all that a database holds, to name any damage. It only reads, so servers can go on. Every call blocks."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Engine, Table, select
from sqlalchemy.exc import DBAPIError

from talemoot.engine.documents import CLOSED, Filing
from talemoot.engine.game import load_game
from talemoot.engine.records import Group
from talemoot.engine.state import Action, State, evolve
from talemoot.refusal import Refusal
from talemoot.server import codec, fulltext, schema, shelf
from talemoot.server.faults import GARBLED, is_damage
from talemoot.server.logs import cause
from talemoot.server.pictures.encoding import is_whole
from talemoot.server.reading import readers_of
from talemoot.server.writes import picture_rows

RESCUE = "Restore a backup, or run “talemoot backup --rescue -o NEW.db” and serve that file, which keeps all that can be read."
REBUILD = "Nothing is lost: run “talemoot backup --rescue -o NEW.db” and serve that file, in which it is made afresh."
INSTALL = "Nothing is lost: install that game, or the version that wrote the group."
UNFINISHED = "An import has not finished. If none is running, remove the group with “talemoot delete”."


@dataclass(frozen=True)
class Fault:
    # Empty for what all groups share.
    group: str
    part: str
    problem: str
    remedy: str


@dataclass
class Report:
    # Names, by id.
    groups: dict[str, str] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # The groups that have no history yet, which is no damage.
    unfinished: list[str] = field(default_factory=list)


class _Unsound(Exception):
    """What was read does not agree with the rest."""

    def __init__(self, problem: str, remedy: str = RESCUE) -> None:
        self.problem, self.remedy = problem, remedy


@contextmanager
def one_moment(engine: Engine) -> Iterator[Connection]:
    """One view of every table, whatever is written meanwhile."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def _rows(connection: Connection, table: Table, group: str) -> Iterator[Any]:
    query = select(table).filter_by(group_id=group).order_by(*table.primary_key)
    with connection.execute(query.execution_options(yield_per=20 if table is schema.pictures else 500)) as rows:
        yield from rows


def actions_in(connection: Connection, group: str) -> Iterator[Action]:
    for row in _rows(connection, schema.commits, group):
        yield from map(codec.read_action, json.loads(row.body))


def present_documents(connection: Connection, group: str) -> list[Filing]:
    versions = (shelf.filing_of(row.kind, row.id, row.body) for row in _rows(connection, schema.documents, group))
    return list({each[:2]: each for each in versions}.values())


def _actions(connection: Connection, group: str) -> None:
    head, state = connection.scalar(select(schema.groups.c.head).filter_by(id=group)), State(shelf=CLOSED)
    untold = set(connection.scalars(select(schema.entries.c.action).filter_by(group_id=group)))
    for action in actions_in(connection, group):
        if not state.head < action.id <= action.last:
            raise _Unsound(f"action {action.id} is out of order")
        state = evolve(state, action)
        untold.discard(action.id)
    # It has no head if it has just been deleted.
    if head and (state.head != head or untold or not state.records.get(Group)):
        raise _Unsound("some are missing")


def _entries(connection: Connection, group: str) -> None:
    ids, shown = set[int](), set[tuple[object, object]]()
    for row in _rows(connection, schema.entries, group):
        logged = codec.read_entry(json.loads(row.body), row.id, row.action, row.struck)
        if (row.kind, row.readers) != (logged.kind, readers_of(logged.audience)):
            raise _Unsound(f"entry {row.id} is filed under the wrong kind or readers", REBUILD)
        ids.add(row.id)
        shown |= {(each["name"], each["entry"]) for each in picture_rows(group, Action(row.id, entries=(logged,)))}
    if shown - {(row.name, row.entry) for row in _rows(connection, schema.picture_posts, group)}:
        raise _Unsound("the index of their pictures is incomplete", REBUILD)
    if set(connection.scalars(select(schema.entry_words.c.entry).filter_by(group_id=group))) - ids:
        raise _Unsound("some that were indexed are missing")


def _snapshot(connection: Connection, group: str) -> None:
    for row in _rows(connection, schema.snapshots, group):
        kept, state = codec.read_state(json.loads(row.body)), State(shelf=CLOSED)
        try:
            for action in actions_in(connection, group):
                state = evolve(state, action) if action.last <= kept.head else state
        except (*GARBLED, DBAPIError):
            # That has been told of the actions.
            return
        if any(kept.records.get(kind, {}) != state.records.get(kind, {}) for kind in {*kept.records, *state.records}):
            raise _Unsound("it differs from the history")


def _documents(connection: Connection, group: str) -> None:
    wanted = shelf.term_rows(group, present_documents(connection, group))
    if wanted != set(map(tuple, _rows(connection, schema.document_terms, group))):
        raise _Unsound("their index does not agree with them")


def _pictures(connection: Connection, group: str) -> None:
    for row in _rows(connection, schema.pictures, group):
        if not picture_is_whole(row):
            raise _Unsound(f"{row.name} is not a whole picture")


def picture_is_whole(row: Any) -> bool:
    return row.size == len(row.data) + len(row.thumbnail) and is_whole(row.data) and is_whole(row.thumbnail)


def _search(connection: Connection, group: str) -> None:
    words = {row.entry for row in _rows(connection, schema.entry_words, group)}
    list(_rows(connection, schema.document_words, group))
    indexed = schema.entries.c.id <= fulltext.indexed_to(connection, group)
    if not words and connection.scalar(select(schema.entries.c.id).filter_by(group_id=group).where(indexed).limit(1)):
        raise _Unsound("it is empty")


def _seats(connection: Connection, group: str) -> None:
    for table in (schema.keys, schema.seat_notes, schema.push_devices):
        list(_rows(connection, table, group))


_PARTS: tuple[tuple[str, Callable[[Connection, str], None], str], ...] = (
    ("actions", _actions, RESCUE),
    ("entries", _entries, RESCUE),
    ("snapshot", _snapshot, REBUILD),
    ("documents", _documents, RESCUE),
    ("pictures", _pictures, RESCUE),
    ("search index", _search, REBUILD),
    ("links and devices", _seats, RESCUE),
)


@contextmanager
def _noting(faults: list[Fault], group: str, part: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except _Unsound as unsound:
        faults.append(Fault(group, part, unsound.problem, remedy if unsound.remedy is RESCUE else unsound.remedy))
    except Refusal as refusal:
        faults.append(Fault(group, part, refusal.message.partition(":")[0], INSTALL))
    except (*GARBLED, DBAPIError) as error:
        if isinstance(error, DBAPIError) and not is_damage(error):
            raise
        faults.append(Fault(group, part, cause(error), remedy))


def check_group(engine: Engine, group: str, game: str) -> list[Fault]:
    try:
        load_game(game)
    except Exception:
        return [Fault(group, "game", f"“{game}” cannot be loaded", INSTALL)]
    faults: list[Fault] = []
    for part, read, remedy in _PARTS:
        with _noting(faults, group, part, remedy), one_moment(engine) as connection:
            read(connection, group)
    return faults


def _file(connection: Connection) -> None:
    """SQLite's own check finds what no group's rows lead to: free pages, and indexes that differ from their tables."""
    if connection.dialect.name == "sqlite":
        said = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
        if said != "ok":
            raise _Unsound(said.splitlines()[-1])
    connection.execute(select(schema.server_notes)).all()


def check(engine: Engine) -> Report:
    report, listed = Report(), list[Any]()
    with _noting(report.faults, "", "list of groups", RESCUE), engine.connect() as connection:
        listed += connection.execute(select(schema.groups).order_by(schema.groups.c.id))
    for group in listed:
        report.groups[group.id] = group.name
        if group.head:
            report.faults += check_group(engine, group.id, group.game)
        else:
            report.unfinished.append(group.id)
    with _noting(report.faults, "", "pages and indexes", RESCUE), engine.connect() as connection:
        _file(connection)
    return report
