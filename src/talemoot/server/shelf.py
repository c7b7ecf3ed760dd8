"""Documents in the store: every version of each, and the terms that the present ones are found by. Every call blocks."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Engine, Select, bindparam, delete, insert, select, tuple_, union

from talemoot.engine.documents import Document, Filing, Found, Lookup, Matching, OpenShelf, Version, Walk, keys_of
from talemoot.engine.entries import Logged
from talemoot.engine.values import decode, encode, stored_type
from talemoot.server import fulltext, reading
from talemoot.server.faults import decoding
from talemoot.server.schema import document_terms as terms
from talemoot.server.schema import documents

_LAST_CHARACTER = "\U0010ffff"
_NAMED_AT_ONCE = 500


def body_of(document: Document | None) -> str | None:
    return json.dumps(encode(document), separators=(",", ":")) if document else None


def _read(body: str) -> Document:
    return decode(json.loads(body), Document)


def filing_of(kind: str, id: str, body: str | None) -> Filing:
    return Filing(stored_type(kind, Document), id, _read(body) if body else None)


def version_rows(group: str, action: int, filings: Iterable[Filing]) -> list[dict[str, object]]:
    return [
        {"group_id": group, "kind": kind.type_name, "id": id, "action": action, "body": body_of(document)}
        for kind, id, document in filings
    ]


def term_rows(group: str, filings: Iterable[Filing]) -> set[tuple[str, ...]]:
    return {
        (group, kind.type_name, term.name, key, term.place, id)
        for kind, id, document in filings
        if document
        for term in document.terms()
        for key in keys_of(term.audience)
    }


def index(connection: Connection, group: str, filings: Sequence[Filing]) -> None:
    """Make these the versions that are found."""
    if not filings:
        return
    old = delete(terms).filter_by(group_id=group, kind=bindparam("of"), id=bindparam("its"))
    connection.execute(old, [{"of": kind.type_name, "its": id} for kind, id, _ in filings])
    if rows := term_rows(group, filings):
        columns = terms.c.keys()
        connection.execute(insert(terms), [dict(zip(columns, row, strict=True)) for row in sorted(rows)])


def file(connection: Connection, group: str, action: int, filings: Sequence[Filing]) -> None:
    if filings:
        connection.execute(insert(documents), version_rows(group, action, filings))
        index(connection, group, filings)


def purge(connection: Connection, group: str, kind: type[Document], ids: Sequence[str]) -> None:
    """As if they had never been filed."""
    gone = [Filing(kind, id, None) for id in ids]
    index(connection, group, gone)
    fulltext.refile(connection, group, gone)
    connection.execute(delete(documents).filter_by(group_id=group, kind=kind.type_name).where(documents.c.id.in_(ids)))


def filed_between(connection: Connection, group: str, first: int, last: int) -> dict[int, list[Filing]]:
    """By action."""
    query = select(documents).filter_by(group_id=group).where(documents.c.action.between(first, last))
    filed: dict[int, list[Filing]] = {}
    for row in connection.execute(query.order_by(documents.c.action, documents.c.kind, documents.c.id)):
        filed.setdefault(row.action, []).append(filing_of(row.kind, row.id, row.body))
    return filed


def _its(table: Any) -> tuple[Any, ...]:
    return table.c.group_id == bindparam("group"), table.c.kind == bindparam("kind")


def _latest(id: Any, column: str) -> Any:
    each = documents.alias()
    query = select(each.c[column]).where(*_its(each), each.c.id == id)
    return query.order_by(each.c.action.desc()).limit(1).scalar_subquery()


_GET = select(documents.c.id, documents.c.body).where(
    *_its(documents),
    documents.c.id.in_(bindparam("ids", expanding=True)),
    documents.c.action == _latest(documents.c.id, "action"),
)
_VERSIONS = (
    select(documents.c.action, documents.c.body)
    .where(*_its(documents), documents.c.id == bindparam("id"), documents.c.action < bindparam("before"))
    .order_by(documents.c.action.desc())
    .limit(bindparam("most"))
)


@cache
def _finding(keys: int, one_name: bool) -> Select[Any]:
    """One short walk of the index for each audience key, so that what a viewer may not see costs nothing."""
    named = terms.c.name == bindparam("name") if one_name else terms.c.name.in_(bindparam("names", expanding=True))
    walks = [
        select(terms.c.place, terms.c.id)
        .distinct()
        .where(
            *_its(terms),
            named,
            terms.c.audience == bindparam(f"key{n}"),
            tuple_(terms.c.place, terms.c.id) > tuple_(bindparam("place"), bindparam("id")),
            terms.c.place < bindparam("end"),
        )
        .order_by(terms.c.place, terms.c.id)
        .limit(bindparam("most"))
        .subquery()
        .select()
        for n in range(keys)
    ]
    walked = union(*walks).subquery()
    first = select(walked).order_by(walked.c.place, walked.c.id).limit(bindparam("most")).subquery()
    return select(first, _latest(first.c.id, "body")).order_by(first.c.place, first.c.id)


def _storable(text: str) -> bool:
    return "\0" not in text and text == text.encode(errors="ignore").decode()


class StoreShelf(OpenShelf):
    def __init__(self, engine: Engine, group: str, head: int = 0) -> None:
        """A search needs the index to have reached `head`."""
        self._engine, self._group, self._head, self._indexed = engine, group, head, False

    def _check_indexed(self, connection: Connection) -> None:
        if not self._indexed and fulltext.indexed_to(connection, self._group) < self._head:
            raise fulltext.Unindexed(self._group)
        self._indexed = True

    def matching(self, matching: Matching) -> list[tuple[str, str]]:
        with self._engine.connect() as connection:
            self._check_indexed(connection)
            return fulltext.documents_matching(connection, self._group, matching)

    def _rows(self, query: Select[Any], kind: type[Document], values: Mapping[str, object]) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query, {"group": self._group, "kind": kind.type_name, **values}).all()

    def get(self, kind: type[Document], ids: Collection[str]) -> dict[str, Document]:
        ids = list(filter(_storable, ids))
        lots = (ids[start : start + _NAMED_AT_ONCE] for start in range(0, len(ids), _NAMED_AT_ONCE))
        with decoding(self._group):
            return {id: _read(body) for lot in lots for id, body in self._rows(_GET, kind, {"ids": lot}) if body}

    def find(self, lookup: Lookup) -> list[Found]:
        (place, id), names = max(lookup.after, (lookup.start, "")), list(filter(_storable, lookup.names))
        if not names or not _storable(place + id + lookup.start):
            return []
        values = {"place": place, "id": id, "end": lookup.start + _LAST_CHARACTER, "most": lookup.most}
        values |= {"name": names[0], "names": names} | {f"key{n}": key for n, key in enumerate(lookup.keys)}
        rows = self._rows(_finding(len(lookup.keys), len(names) == 1), lookup.kind, values)
        with decoding(self._group):
            return [Found(place, id, _read(body)) for place, id, body in rows]

    def entries(self, walk: Walk) -> list[Logged]:
        with self._engine.connect() as connection, decoding(self._group):
            if walk.sought:
                self._check_indexed(connection)
                return fulltext.entries_matching(connection, self._group, walk)
            return reading.walked(connection, self._group, walk)

    def read_up_to(self, seat: str) -> int:
        with self._engine.connect() as connection:
            return reading.read_up_to(connection, self._group, seat)

    def versions(self, kind: type[Document], id: str, before: int, most: int) -> list[Version]:
        rows = self._rows(_VERSIONS, kind, {"id": id, "before": before, "most": most})
        with decoding(self._group):
            return [Version(action, _read(body) if body else None) for action, body in rows]
