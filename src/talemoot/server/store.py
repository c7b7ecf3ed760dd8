"""Reading and writing groups, the same way on SQLite and PostgreSQL. Every call blocks."""

import json
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import (
    BigInteger,
    Engine,
    bindparam,
    cast,
    false,
    func,
    null,
    select,
    update,
)
from sqlalchemy.exc import SQLAlchemyError

from talemoot.engine.documents import CLOSED
from talemoot.engine.entries import Logged
from talemoot.engine.state import Action, State, evolve
from talemoot.server import codec
from talemoot.server.faults import GARBLED, decoding, is_damage, is_read_only
from talemoot.server.schema import commits, entries, groups, keys, presence, seat_notes, snapshots
from talemoot.server.writes import Append, Key, Listing, Write, append_all

_READ_AT_ONCE = 500
# PostgreSQL's own clock, in seconds, which all its servers agree on.
NOW = cast(func.extract("epoch", func.now()), BigInteger)


class Pulse(NamedTuple):
    """Enough to tell whether an open room is up to date. `elsewhere` holds the seats connected to other servers."""

    game: str
    head: int
    edition: int
    elsewhere: frozenset[str]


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
        with self.engine.connect() as connection:
            behind = append_all(connection, [each for each in writes if isinstance(each, Append)])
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
