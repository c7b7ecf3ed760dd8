"""The two exceptions to a history that only grows: deleting a group, and erasing a seat's name and words."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any, Self

from sqlalchemy import Connection, bindparam, delete, select, update

from talemoot.cards.words import shortened
from talemoot.engine.deciding import perform
from talemoot.engine.documents import Filing
from talemoot.engine.entries import Entry, Logged, Note, Post, Words
from talemoot.engine.game import Game, load_game
from talemoot.engine.own_tables import OwnTable
from talemoot.engine.records import Group, Seat
from talemoot.engine.state import Action, Change, Step
from talemoot.group.corrections import Correction
from talemoot.group.rolls import MyRolls, Roll
from talemoot.server import codec, fulltext, shelf
from talemoot.server.apart import reading_store
from talemoot.server.backend import Backend
from talemoot.server.room import Room
from talemoot.server.schema import commits, documents, entries, groups, pictures, push_devices, seat_notes
from talemoot.server.store import Store
from talemoot.server.takeaway.belongings import Belongings
from talemoot.server.takeaway.wording import ERASED, Eraser
from talemoot.server.workers import Worker
from talemoot.server.writes import Behind, dumps, entry_row
from talemoot.world.notebook.entries import NoteNews
from talemoot.world.notebook.writing import Pin

# A field that takes this many characters is for sentences. Shorter ones name things, which the group goes on using.
_SENTENCE_LENGTH = 200
_AT_ONCE = 500


def stand_in(seat: Seat) -> str:
    return f"Seat {seat.number}"


def _sentences(game: Game, step: Step) -> Iterator[str]:
    """What was typed in a player's own words. House rules and tables are the group's, but for the reasons given."""
    command = game.commands_by_name.get(step.command)
    for field in command.fields if command else ():
        free = (
            field.type is str
            and not field.closed
            and field.arg.upload in ("", "pictures")
            and field.arg.most >= _SENTENCE_LENGTH
        )
        given = step.args.get(field.name)
        if command and free and given and (field.name == "why" or not game.is_common(command)):
            texts = given if isinstance(given, list) else [given]
            yield from (text for text in texts if isinstance(text, str))


class Erasure:
    """Reads a history once, oldest first, and gathers the rows that must change."""

    def __init__(self, room: Room, seat: Seat) -> None:
        self.group, self.game, self.edition, self.seat = room.id, room.game.id, room.edition, seat.id
        self.eraser = Eraser(stand_in(seat), Belongings(room.game, seat.id))
        self.names: set[str] = set()
        self.others: dict[str, str] = {}
        # Sentences that another seat typed first, and the starts of this one's, as a correction quotes them.
        self.theirs: set[str] = set()
        self.quotes: set[str] = set()
        self.group_name, self.after = "", 0
        self.commits: list[dict[str, object]] = []
        self.entries: list[dict[str, object]] = []
        self.documents: list[dict[str, object]] = []
        # The documents whose latest version changes.
        self.refiled: dict[object, Filing] = {}

    def prepared(self, store: Store) -> Self:
        """The slow part, done while play goes on. Names and terms are learnt first, since others may have used them earlier."""
        # A worker that has not met the game could not read its records.
        load_game(self.game)
        for action in store.actions(self.group, 0):
            self._learn_names(action)
        self.others.clear()
        with store.engine.connect() as connection:
            self._read_on(connection)
        return self

    def _learn_names(self, action: Action) -> None:
        for _, _, record in action.changes:
            if record:
                self.eraser.belongings.learn(record)
        seats = [record for _, _, record in action.changes if isinstance(record, Seat)]
        self.names |= {seat.name for seat in seats if seat.id == self.seat}
        self.others |= {seat.id: "" if seat.removed else seat.name for seat in seats if seat.id != self.seat}
        if seats:
            self.eraser.look_for(self.names, set(filter(None, self.others.values())))

    def _learn(self, action: Action) -> None:
        self._learn_names(action)
        self.eraser.ids |= {id for kind, id, _ in action.changes if kind is not OwnTable}
        if step := action.step:
            typed = set(_sentences(load_game(self.game), step))
            for sentence in typed - self.theirs if step.seat == self.seat else ():
                self.eraser.typed(sentence)
            if step.seat != self.seat:
                self.theirs |= typed
        for entry in (logged.entry for logged in action.entries if logged.seat == self.seat):
            if isinstance(entry, Words):
                self.quotes.add(shortened(entry.words, 120))
            elif isinstance(entry, Roll) and entry.reason:
                self.eraser.typed(entry.reason)
            elif isinstance(entry, Correction):
                self.eraser.typed(entry.words)

    def _entry(self, logged: Logged) -> Entry:
        entry, mine = self.eraser.value(logged.entry), logged.seat == self.seat
        if isinstance(entry, Correction):
            assert isinstance(logged.entry, Correction)
            about = ERASED if logged.entry.about in self.quotes else self.eraser.text(logged.entry.about)
            return replace(entry, about=about, words=ERASED if mine else entry.words)
        if isinstance(entry, Post) and mine:
            return entry.reworded(ERASED)
        if isinstance(entry, Words) and mine:
            return replace(entry, words=ERASED)
        if isinstance(entry, Note | NoteNews) and logged.audience == (self.seat,):
            return Note(words=ERASED)
        if isinstance(entry, Roll) and mine and entry.reason:
            before, found, after = entry.summary.rpartition(entry.reason)
            return replace(entry, reason=ERASED, summary=before + ERASED * bool(found) + after)
        return entry

    def _logged(self, logged: Logged) -> Logged:
        undoable = logged.undoable and logged.seat != self.seat
        return replace(logged, entry=self._entry(logged), rules=self.eraser.value(logged.rules), undoable=undoable)

    def _change(self, change: Change) -> Change:
        kind, id, record = change
        if isinstance(record, Seat):
            return Change(kind, id, replace(record, name=self.eraser.stand_in)) if id == self.seat else change
        if (kind is MyRolls and id == self.seat) or (isinstance(record, Pin) and record.readers == (self.seat,)):
            return Change(kind, id, None)
        if record is None:
            return Change(kind, self.eraser.key(id) if kind is OwnTable else id, None)
        record = self.eraser.record(record)
        if isinstance(record, Group):
            self.group_name = record.name
        return Change(kind, record.id, record)

    def _step(self, step: Step, told: list[Logged]) -> Step:
        if step.seat == self.seat:
            # Without its arguments it cannot be played again.
            label = shortened(told[0].entry.text(), 120) if told and told[0].audience == step.audience else ERASED
            return replace(step, args={}, label=label, final=True)
        args = {name: self.eraser.value(each, "") for name, each in step.args.items()}
        return replace(step, args=args, label=self.eraser.text(step.label))

    def _action(self, action: Action) -> Action:
        self._learn(action)
        told = [self._logged(logged) for logged in action.entries]
        self.entries += [
            entry_row(self.group, new) for old, new in zip(action.entries, told, strict=True) if new != old
        ]
        return replace(
            action,
            changes=tuple(map(self._change, action.changes)),
            restores=tuple(map(self._change, action.restores)),
            step=action.step and self._step(action.step, told),
            revisions=tuple(
                each._replace(
                    was=ERASED if each.seat == self.seat else self.eraser.value(each.was, "words", prose=True)
                )
                for each in action.revisions
            ),
        )

    def _document(self, action: int, filing: Filing) -> None:
        kind, id, old = filing
        kept = old and old.without_words_of(self.seat, ERASED)
        self.refiled.pop((kind, id), None)
        if (new := kept and self.eraser.value(kept)) != old:
            self.documents.append({"of": kind.type_name, "its": id, "at": action, "body": shelf.body_of(new)})
            self.refiled[kind, id] = Filing(kind, id, new)

    def _read_on(self, connection: Connection) -> None:
        query = select(commits.c.last, commits.c.body).filter_by(group_id=self.group).order_by(commits.c.last)
        while rows := connection.execute(query.where(commits.c.last > self.after).limit(_AT_ONCE)).all():
            told = self._entries_until(connection, rows[-1].last)
            for last, body in rows:
                old = [
                    replace(each, entries=told.get(each.id, ())) for each in map(codec.read_action, json.loads(body))
                ]
                if (new := [self._action(each) for each in old]) != old:
                    self.commits.append({"at": last, "body": dumps([codec.write_action(each) for each in new])})
            for action, filings in shelf.filed_between(connection, self.group, self.after + 1, rows[-1].last).items():
                for filing in filings:
                    self._document(action, filing)
            self.after = rows[-1].last

    def _entries_until(self, connection: Connection, last: int) -> dict[int, tuple[Logged, ...]]:
        query = select(entries).filter_by(group_id=self.group).where(entries.c.id > self.after, entries.c.id <= last)
        rows: Any = connection.execute(query.order_by(entries.c.id))
        told = (codec.read_entry(json.loads(row.body), row.id, row.action, row.struck) for row in rows)
        return {action: tuple(its) for action, its in groupby(told, lambda logged: logged.action)}

    def __call__(self, connection: Connection) -> None:
        if connection.scalar(select(groups.c.edition).filter_by(id=self.group)) != self.edition + 1:
            raise Behind
        self._read_on(connection)
        if self.commits:
            connection.execute(update(commits).filter_by(group_id=self.group, last=bindparam("at")), self.commits)
        if rows := [{"at": row["id"], "words": row["words"], "body": row["body"]} for row in self.entries]:
            connection.execute(update(entries).filter_by(group_id=self.group, id=bindparam("at")), rows)
        if self.documents:
            which: dict[str, Any] = {"kind": bindparam("of"), "id": bindparam("its"), "action": bindparam("at")}
            connection.execute(update(documents).filter_by(group_id=self.group, **which), self.documents)
        shelf.index(connection, self.group, list(self.refiled.values()))
        # A script chooses its own ids for its commands, and may have put anything in them.
        connection.execute(update(commits).filter_by(group_id=self.group, seat=self.seat).values(request=None))
        connection.execute(update(groups).filter_by(id=self.group).values(name=self.group_name))
        for table in (pictures, seat_notes, push_devices):
            connection.execute(delete(table).filter_by(group_id=self.group, seat=self.seat))


async def erase_seat(backend: Backend, room: Room, seat: Seat, worker: Worker | None = None) -> None:
    """A server has a `worker` read the history."""
    erasure = Erasure(room, seat)
    if worker:
        erasure = await worker.run(
            Erasure.prepared, erasure, await worker.hold(reading_store, backend.store.engine.url)
        )
    else:
        await backend.read(erasure.prepared, backend.store)
    await backend.rewrite(room, erasure)
    words = f"The name and words of {stand_in(seat)} have been erased."
    await backend.commit(
        await backend.room(room.id),
        "",
        lambda state, context: perform(room.game, state, context, lambda tx: tx.note(words)),
    )


async def delete_group(backend: Backend, group: str) -> None:
    """It need not be readable, nor its game installed."""

    def write(connection: Connection) -> None:
        fulltext.forget(connection, group)
        connection.execute(delete(groups).filter_by(id=group))

    await (backend.rewrite(room, write) if (room := backend.rooms.get(group)) else backend.write(write))
