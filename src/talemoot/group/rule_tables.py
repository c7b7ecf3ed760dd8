"""The random tables that house rules rest on, and the rows that a proposal adds to one."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest

from talemoot.cards.words import folded
from talemoot.engine.own_tables import OwnTable, TablePart
from talemoot.engine.reader import StateReader
from talemoot.engine.records import HouseRule
from talemoot.engine.transaction import Transaction
from talemoot.group.rule_kinds import needs_of
from talemoot.refusal import Refusal
from talemoot.tables import Table
from talemoot.tables.references import BRACKETS, by_key, key
from talemoot.tables.spans import OPEN, read_numbered

MOST_ROWS_HELD = 50_000
ROWS_A_PART = 100


def led_to(tables: Iterable[Table]) -> list[str]:
    """All that these tables' rows have in double brackets."""
    return [name for table in tables for row in table.rows if "[[" in row.text for name in BRACKETS.findall(row.text)]


def reached(names: Iterable[str], among: Iterable[Table]) -> list[Table]:
    """The tables of these names, and all that their rows lead to."""
    known, found, left = by_key(among), [], list(names)
    while left:
        if table := known.pop(key(left.pop(0)), None):
            found.append(table)
            left += led_to([table])
    return found


def tables_needed(state: StateReader) -> dict[Table, HouseRule]:
    """Each of the group's own tables that a rule in force could draw from, with one such rule."""
    own, needed = state.own_tables(), dict[Table, HouseRule]()
    for rule in state.in_force if own else ():
        if names := needs_of(state, rule).tables:
            needed |= {table: rule for table in reached(sorted(names), state.tables()) if table in own}
    return needed


@contextmanager
def rules_kept_working(tx: Transaction) -> Iterator[None]:
    """Refuse a change to the group's tables that leaves a rule without one that it draws from."""
    needed = tables_needed(tx)
    yield
    left = by_key(tx.tables())
    for table, rule in needed.items():
        if key(table.name) not in left:
            raise Refusal(
                "clash", f"The house rule “{rule.title}” draws from “{table.name}”: repeal or amend it first."
            )


def as_own(tables: Iterable[Table]) -> list[OwnTable]:
    return [OwnTable(id=folded(table.name), table=table) for table in tables]


def put_table(tx: Transaction, table: Table, after: tuple[str, ...] = ()) -> None:
    """In the place of any of that name, whose parts are kept where they are the same.

    `after` are the first of those parts, if the rows are only the ones that follow them.
    """
    old = tx.get(OwnTable, folded(table.name))
    before = [part for id in (old.parts[len(after) :] if old else ()) if (part := tx.get(TablePart, id))]
    # The record itself always has a row.
    ends = range(ROWS_A_PART, len(table.rows), ROWS_A_PART)
    parts = list(after)
    for end, part in zip_longest(ends, before):
        if end is None:
            tx.drop(part)
            continue
        rows = table.rows[end - ROWS_A_PART : end]
        if part is None or part.rows != rows:
            part = tx.put(TablePart(id=part.id if part else tx.new_id("rows-"), rows=rows))
        parts.append(part.id)
    last = replace(table, rows=table.rows[len(ends) * ROWS_A_PART :])
    tx.put(OwnTable(id=folded(table.name), table=last, parts=tuple(parts)))


def drop_table(tx: Transaction, own: OwnTable) -> None:
    tx.drop(own, *(part for id in own.parts if (part := tx.get(TablePart, id))))


def check_room(state: StateReader) -> None:
    own = state.all(OwnTable)
    rows = sum(len(each.table.rows) for each in own) + sum(len(part.rows) for part in state.all(TablePart))
    if len(own) > OwnTable.most or rows > MOST_ROWS_HELD:
        raise Refusal(
            "too_many", f"A group holds {OwnTable.most} tables and {MOST_ROWS_HELD:,} rows at most: remove some first."
        )


def with_lines_numbered(text: str) -> str:
    """In tables as we write them for editing, no row is wrapped: a line with no number is a new row."""
    sections = re.split(r"(?m)^(?=# )", text)
    return "".join(number_rows(each) if re.match(r"# .*\ndice:", each) else each for each in sections)


def number_rows(text: str) -> str:
    """Give each line that has no number the next free one."""
    lines = text.split("\n")
    numbers = [read_numbered(line.strip()) for line in lines]
    top = max((each.high for each in numbers if each), default=OPEN)
    first = next((place for place, each in enumerate(numbers) if each), len(lines))
    for place, line in enumerate(lines[first:], first):
        if not numbers[place] and top < OPEN and line.strip() and not line.startswith(("#", ">", "dice:")):
            top += 1
            lines[place] = f"{top} {line.strip()}"
    return "\n".join(lines)


def widened(new: Iterable[Table], old: Sequence[Table]) -> tuple[Table, ...]:
    """Where rows were added past the end of a single die, and the die was left as it was, it grows to reach them."""
    dice = {(table.name, table.dice) for table in old}

    def fitted(table: Table) -> Table:
        die, top = re.fullmatch(r"1?d(\d+)", table.dice), max(row.high for row in table.rows)
        added = die and any(row.low > int(die[1]) for row in table.rows) and top <= MOST_ROWS_HELD
        return replace(table, dice=f"1d{top}") if added and (table.name, table.dice) in dice else table

    return tuple(map(fitted, new))
