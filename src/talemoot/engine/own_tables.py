"""How a group's own random tables are kept. A long one is in parts, so that a change stores only the part that it is in."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from talemoot.cards.words import printable
from talemoot.engine.records import Record
from talemoot.tables import Loaded, Row, Table, read_text
from talemoot.tables.runs import Run


class TablePart(Record, stored="table_part"):
    rows: tuple[Row, ...]

    most = 2000

    def listed(self) -> bool:
        return False

    @cached_property
    def run(self) -> Run:
        return Run.of(self.rows)


class OwnTable(Record, stored="own_table"):
    """A random table that the group has added. Its id is its folded name. `state.whole_table` gives it with all its rows."""

    # With only its last rows, if it has `parts`.
    table: Table
    # The ids of those that hold the rows before these.
    parts: tuple[str, ...] = ()

    def label(self) -> str:
        return self.table.name


def cleaned(table: Table) -> Table:
    """Without the characters that speech cannot have, which a file can bring in as escapes."""
    rows = tuple(row if row.text.isprintable() else replace(row, text=printable(row.text)) for row in table.rows)
    return Table(printable(table.name), table.dice, rows, printable(table.description))


def read_tables(text: str, name: str, taken: Collection[str] = ()) -> Loaded:
    loaded = read_text(text, name, taken)
    return Loaded(tuple(map(cleaned, loaded.tables)), tuple(map(printable, loaded.warnings)))
