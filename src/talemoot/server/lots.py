"""Many rows for one table, in lots so small that no other group's command waits long behind one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, Table

ROWS_AT_ONCE, CHARACTERS_AT_ONCE = 100, 50_000


@dataclass(frozen=True)
class Lot:
    """A write that is ready for the driver, so that it can be made in a worker and costs the writer little."""

    table: str
    columns: tuple[str, ...]
    rows: list[tuple[object, ...]]

    def __call__(self, connection: Connection) -> None:
        names = ", ".join(f'"{name}"' for name in self.columns)
        marks = ", ".join(["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(self.columns))
        connection.exec_driver_sql(f"INSERT INTO {self.table} ({names}) VALUES ({marks})", self.rows)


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
