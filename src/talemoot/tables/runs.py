"""A long table that is put together from runs of rows, so that a draw looks only into those that its roll could be in."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from talemoot.tables.model import Row, Table


class Run(NamedTuple):
    """No roll outside `low` to `high` lands on any of its rows."""

    low: int
    high: int
    rows: tuple[Row, ...]

    @classmethod
    def of(cls, rows: tuple[Row, ...]) -> "Run":
        return cls(min((row.low for row in rows), default=0), max((row.high for row in rows), default=0), rows)


def joined(earlier: Sequence[Run], last: Table) -> Table:
    """The table with these rows before its own."""
    runs = (*earlier, Run.of(last.rows))
    whole = replace(last, rows=tuple(chain.from_iterable(run.rows for run in runs)))
    vars(whole)["_runs"] = runs
    return whole


def rows_at(table: Table, total: int) -> tuple[Row, ...]:
    runs: Sequence[Run] | None = vars(table).get("_runs")
    lots = [rows for low, high, rows in runs if low <= total <= high] if runs else [table.rows]
    return tuple(row for rows in lots for row in rows if row.low <= total <= row.high)
