"""Copying all that can be read of a damaged database to a new SQLite file, and making its groups whole enough to play.

Rows are read by where they lie, so no index is trusted, and a page that cannot be read costs only the rows on it.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, Table, delete, insert, select, text, update
from sqlalchemy.exc import DBAPIError

from talemoot.engine.documents import CLOSED
from talemoot.engine.game import load_game
from talemoot.engine.state import Action, Change, State, evolve
from talemoot.refusal import Refusal
from talemoot.server import codec, schema, shelf
from talemoot.server.checking import actions_in, picture_is_whole, present_documents
from talemoot.server.faults import GARBLED, is_damage
from talemoot.server.writes import dumps, entry_row, picture_rows

# These are made afresh, here or by the server.
_DERIVED = (schema.document_terms, schema.entry_words, schema.document_words, schema.search_marks, schema.presence)
# More than a page of PostgreSQL's can hold.
_PLACES_A_PAGE = 512
# With a table's last page and its index both unreadable, so many places are tried.
_BLIND_PLACES = 200_000


def _tried(source: Connection, query: Any) -> list[Any] | None:
    """None where it meets damage, which on PostgreSQL would otherwise end the transaction."""
    try:
        with source.begin_nested():
            return list(source.execute(query))
    except DBAPIError as error:
        if not is_damage(error):
            raise
        return None


def _last_place(source: Connection, table: Table) -> int:
    if source.dialect.name != "sqlite":
        pages = f"SELECT pg_relation_size('{table.name}') / current_setting('block_size')::int"
        return int(source.scalar(text(pages))) * _PLACES_A_PAGE
    # The first asks the table, and the second an index.
    found = (_tried(source, text(f"SELECT max({rowid}) FROM {table.name}")) for rowid in ("rowid", "+rowid"))
    return next((rows[0][0] or 0 for rows in found if rows), _BLIND_PLACES)


def _between(source: Connection, table: Table, first: int, last: int) -> Iterator[Any]:
    if source.dialect.name == "sqlite":
        where = f"rowid = {first}" if first == last else f"rowid BETWEEN {first} AND {last}"
    else:
        where = f"ctid BETWEEN '{divmod(first, _PLACES_A_PAGE)}' AND '{divmod(last, _PLACES_A_PAGE)}'".replace(
            ", ", ","
        )
    if (rows := _tried(source, select(table).where(text(where)))) is not None:
        yield from rows
    elif first < last:
        middle = (first + last) // 2
        yield from _between(source, table, first, middle)
        yield from _between(source, table, middle + 1, last)


def _copy(source: Connection, copy: Connection, table: Table) -> None:
    known, at_once = set(copy.scalars(select(schema.groups.c.id))), 16 if table is schema.pictures else _PLACES_A_PAGE
    for first in range(0, _last_place(source, table) + 1, at_once):
        rows = [row._asdict() for row in _between(source, table, first, first + at_once - 1)]
        if rows := [row for row in rows if "group_id" not in row or row["group_id"] in known]:
            copy.execute(insert(table).prefix_with("OR IGNORE"), rows)


def _sift(copy: Connection, table: Table, group: str, read: Callable[[Any], object]) -> None:
    """Remove the rows that make no sense. One from a newer version is refused instead, and is kept."""
    keys = copy.execute(select(*table.primary_key).filter_by(group_id=group)).all()
    for key in (each._asdict() for each in keys):
        try:
            sound = read(copy.execute(select(table).filter_by(**key)).one())
        except Refusal:
            raise
        except GARBLED:
            sound = False
        if not sound:
            copy.execute(delete(table).filter_by(**key))


def _add(copy: Connection, group: str, action: Action) -> None:
    row = {"group_id": group, "first": action.id, "last": action.last, "seat": ""}
    copy.execute(insert(schema.commits), row | {"body": dumps([codec.write_action(action)])})


def _mend_entries(copy: Connection, group: str) -> None:
    def refile(row: Any) -> bool:
        logged = codec.read_entry(json.loads(row.body), row.id, row.action, row.struck)
        filed = {name: value for name, value in entry_row(group, logged).items() if name in ("kind", "seat", "readers")}
        copy.execute(update(schema.entries).filter_by(group_id=group, id=row.id).values(filed))
        if shown := picture_rows(group, Action(row.id, entries=(logged,))):
            copy.execute(insert(schema.picture_posts).prefix_with("OR IGNORE"), shown)
        return True

    _sift(copy, schema.entries, group, refile)


def _mend_history(copy: Connection, group: str, head: int) -> None:
    """An action holds whole new values, so those after a lost one still apply, and a snapshot makes up for the rest."""
    _sift(copy, schema.commits, group, lambda row: [codec.read_action(raw) for raw in json.loads(row.body)])
    _sift(copy, schema.snapshots, group, lambda row: codec.read_state(json.loads(row.body)))
    kept = copy.scalar(select(schema.snapshots.c.body).filter_by(group_id=group))
    replayed, known = State(shelf=CLOSED), set[int]()
    best = replace(codec.read_state(json.loads(kept)), shelf=CLOSED) if kept else replayed
    for action in actions_in(copy, group):
        replayed, best = evolve(replayed, action), evolve(best, action) if action.last > best.head else best
        known.add(action.id)
    told = select(schema.entries.c.action, schema.entries.c.id).filter_by(group_id=group).order_by(schema.entries.c.id)
    lost = {id: last for id, last in copy.execute(told) if id not in known}
    for id, last in lost.items():
        _add(copy, group, Action(id, last=last))
    changes = tuple(
        Change(kind, id, record)
        for kind in replayed.records.keys() | best.records.keys()
        for id in {**best.records.get(kind, {}), **replayed.records.get(kind, {})}
        if (record := best.records.get(kind, {}).get(id)) != replayed.records.get(kind, {}).get(id)
    )
    if changes or lost or replayed.head != head:
        head = max(head, replayed.head, *lost.values()) + 1
        _add(copy, group, Action(head, changes, last=head))
        copy.execute(update(schema.groups).filter_by(id=group).values(head=head))
    copy.execute(delete(schema.snapshots).filter_by(group_id=group))


def _mend(copy: Connection, group: str, head: int) -> None:
    _mend_entries(copy, group)
    _mend_history(copy, group, head)
    _sift(copy, schema.documents, group, lambda row: shelf.filing_of(row.kind, row.id, row.body))
    _sift(copy, schema.pictures, group, picture_is_whole)
    shelf.index(copy, group, present_documents(copy, group))


def rescue(source: Connection, copy: Connection) -> None:
    for table in (each for each in schema.metadata.sorted_tables if each not in _DERIVED):
        _copy(source, copy, table)
    for group in copy.execute(select(schema.groups).where(schema.groups.c.head > 0)).all():
        try:
            load_game(group.game)
            with copy.begin_nested():
                _mend(copy, group.id, group.head)
        except Refusal:
            # Its game is not here to say what its notes are found by.
            terms = select(schema.document_terms).filter_by(group_id=group.id)
            if rows := _tried(source, terms):
                copy.execute(insert(schema.document_terms), [row._asdict() for row in rows])
