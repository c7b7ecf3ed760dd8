"""Writes that go straight to the driver, and many rows in lots so small that no command waits long behind one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from sqlalchemy import Connection, Table

ROWS_AT_ONCE, CHARACTERS_AT_ONCE = 100, 50_000


def run_plainly(connection: Connection, sql: str, rows: list[tuple[object, ...]]) -> int:
    """Once for each row, whose values take the places of the question marks. Returns how many rows it has changed."""
    sql = sql if connection.dialect.paramstyle == "qmark" else sql.replace("?", "%s")
    return connection.exec_driver_sql(sql, rows).rowcount


def run_at_once(connection: Connection, sql: str, rows: list[tuple[object, ...]]) -> int:
    """As few times as may be, with the rows as a list of values in the place of `{}`.

    SQLite's driver lets go of the interpreter for each statement, and a busy event loop is slow to give it back.
    """
    one, changed = f"({', '.join('?' * len(rows[0]))})", 0
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some = rows[start : start + ROWS_AT_ONCE]
        changed += run_plainly(connection, sql.format(", ".join([one] * len(some))), [tuple(chain(*some))])
    return changed


@dataclass(frozen=True)
class Lot:
    """A write that is ready for the driver, so that it can be made in a worker and costs the writer little."""

    table: str
    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]

    def __call__(self, connection: Connection) -> None:
        names = ", ".join(f'"{name}"' for name in self.columns)
        run_at_once(connection, f"INSERT INTO {self.table} ({names}) VALUES {{}}", self.rows)


def in_lots(table: Table, rows: Iterable[Mapping[str, object]]) -> Iterator[Lot]:
    """The rows all have the same columns."""
    lot, size = None, 0
    for row in rows:
        lot = lot or Lot(table.name, tuple(row), [])
        lot.rows.append(tuple(row[name] for name in lot.columns))
        size += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(lot.rows) >= ROWS_AT_ONCE or size >= CHARACTERS_AT_ONCE:
            yield lot
            lot, size = None, 0
    if lot:
        yield lot
