"""The log by its indexes, and how far each seat has read it. Every call blocks."""

import json
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, or_, select, union_all

from talemoot.engine.documents import Walk
from talemoot.engine.entries import Logged
from talemoot.engine.records import Audience
from talemoot.server import codec
from talemoot.server.lots import run_plainly
from talemoot.server.schema import entries, seat_notes

READ_UP_TO = "read"
# Counting stops here, so that a long absence costs no more than a short one.
MOST_COUNTED = 1000

_SEEN = (
    entries.c.group_id == bindparam("group"),
    or_(entries.c.readers.is_(None), entries.c.readers.like(bindparam("reader"))),
    entries.c.id > bindparam("after"),
)
_OTHERS = select(entries.c.id).where(*_SEEN, entries.c.seat != bindparam("me"), entries.c.seat != "")
_UNREAD = select(func.count()).select_from(_OTHERS.order_by(entries.c.id).limit(MOST_COUNTED).subquery())
_FIRST_OWN = select(func.min(entries.c.id)).filter_by(group_id=bindparam("group"), seat=bindparam("me"))
_PLACE = select(seat_notes.c.value).filter_by(group_id=bindparam("group"), seat=bindparam("me"), name=READ_UP_TO)
_MOVE_ON = (
    "INSERT INTO seat_notes (group_id, seat, name, value) VALUES (?, ?, ?, ?) ON CONFLICT (group_id, seat, name) "
    "DO UPDATE SET value = excluded.value WHERE CAST(seat_notes.value AS BIGINT) < CAST(excluded.value AS BIGINT)"
)


def readers_of(audience: Audience) -> str | None:
    return None if audience is None else f" {' '.join(audience)} "


@cache
def _walking(kinds: int, of_seat: bool, newest_first: bool) -> Select[Any]:
    """One short walk of the index for each kind."""

    def first(query: Select[Any], id: Any) -> Select[Any]:
        return query.order_by(id.desc() if newest_first else id).limit(bindparam("most"))

    def walk(query: Select[Any]) -> Select[Any]:
        query = query.where(*_SEEN, entries.c.id < bindparam("before"))
        return first(query.where(entries.c.seat == bindparam("by")) if of_seat else query, entries.c.id)

    whole = select(entries.c.id, entries.c.action, entries.c.struck, entries.c.body)
    if not kinds:
        return walk(whole)
    walks = (walk(select(entries.c.id).filter_by(kind=bindparam(f"kind{n}"))).subquery().select() for n in range(kinds))
    walked = union_all(*walks).subquery()
    ids = first(select(walked.c.id), walked.c.id)
    return first(whole.where(entries.c.group_id == bindparam("group"), entries.c.id.in_(ids)), entries.c.id)


def walked(connection: Connection, group: str, walk: Walk) -> list[Logged]:
    if walk.kinds is not None and not walk.kinds:
        return []
    kinds = {f"kind{n}": kind for n, kind in enumerate(set(walk.kinds or ()))}
    values = {"group": group, "reader": f"% {walk.reader} %", "by": walk.seat, "most": walk.most}
    query = _walking(len(kinds), walk.seat is not None, walk.newest_first)
    rows: Any = connection.execute(query, values | kinds | {"after": walk.after, "before": walk.before})
    return [codec.read_entry(json.loads(body), id, action, struck) for id, action, struck, body in rows]


def read_up_to(connection: Connection, group: str, seat: str) -> int:
    return int(connection.scalar(_PLACE, {"group": group, "me": seat}) or 0)


def unread(connection: Connection, group: str, seat: str, device: str) -> tuple[int, int]:
    """The seat's place, and how many entries of other seats it can see after that. At first, it is where it sat down."""
    values = {"group": group, "me": seat, "reader": f"% {seat} %"}
    place = read_up_to(connection, group, device) or connection.scalar(_FIRST_OWN, values) or 0
    return place, connection.scalar(_UNREAD, values | {"after": place}) or 0


def mark_read(group: str, seat: str, entry: int, connection: Connection) -> None:
    """A place only moves on, so a tab that has fallen behind takes nothing back."""
    run_plainly(connection, _MOVE_ON, [(group, seat, READ_UP_TO, str(entry))])
