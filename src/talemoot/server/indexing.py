"""Bringing a group's full-text index up to date, one short write at a time."""

import json
from contextlib import suppress

from sqlalchemy import Connection, select

from talemoot.refusal import Refusal
from talemoot.server import codec, fulltext, shelf
from talemoot.server.faults import GARBLED
from talemoot.server.schema import documents, entries, groups
from talemoot.world.search import found_by

# Every group's commands wait for the writer while it takes a step.
_ENTRIES_AT_ONCE, _DOCUMENTS_AT_ONCE, _SHORTER = 64, 8, 8


def index_some(connection: Connection, group: str, *, shorter: bool = False) -> bool:
    """Returns whether it has reached the end of the log. The group's row is held, so no edit comes between."""
    head = connection.scalar(select(groups.c.head).filter_by(id=group).with_for_update(key_share=True)) or 0
    if (done := fulltext.indexed_to(connection, group)) >= head:
        return True
    ends = [head]
    for id, most in ((entries.c.id, _ENTRIES_AT_ONCE), (documents.c.action, _DOCUMENTS_AT_ONCE)):
        later = select(id).filter_by(group_id=group).where(id > done).order_by(id)
        ends += connection.scalars(later.offset(most // _SHORTER if shorter else most).limit(1))
    end, told = min(ends), dict[int, str]()
    query = select(entries.c.id, entries.c.action, entries.c.body).filter_by(group_id=group)
    for id, action, body in connection.execute(query.where(entries.c.id.between(done + 1, end)).order_by(entries.c.id)):
        # One damaged entry must not keep the rest from being found.
        with suppress(Refusal, *GARBLED):
            told[id] = found_by(codec.read_entry(json.loads(body), id, action, False))
    fulltext.add_entries(connection, group, told)
    filed = shelf.filed_between(connection, group, done + 1, end)
    fulltext.refile(connection, group, [filing for filings in filed.values() for filing in filings])
    fulltext.mark(connection, group, end)
    return bool(end == head)
