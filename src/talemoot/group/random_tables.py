"""Random tables at the table: adding, previewing, editing, drawing and exporting."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from talemoot import tables
from talemoot.cards.parts import Card, File, Item, Line, Part, card, fold, quiet, row
from talemoot.cards.words import counted, folded, listed, percent, printable
from talemoot.engine.commands import OMIT, Fixed, command, query
from talemoot.engine.entries import Entry
from talemoot.engine.fields import Arg, match
from talemoot.engine.game import Place, panel
from talemoot.engine.hand import Hand
from talemoot.engine.own_tables import OwnTable, read_tables
from talemoot.engine.reader import StateReader
from talemoot.engine.records import only
from talemoot.engine.settings import TableSetting
from talemoot.engine.transaction import Transaction
from talemoot.engine.view import View
from talemoot.group.rule_tables import (
    check_room,
    drop_table,
    put_table,
    rules_kept_working,
    tables_needed,
    widened,
    with_lines_numbered,
)
from talemoot.refusal import Refusal
from talemoot.tables import Loaded, Row, Table
from talemoot.tables.runs import Run

MOST_CHARACTERS = 2_000_000
MOST_ROWS_SHOWN = 200

TableName = Annotated[
    str, Arg("Table", most=300, options=lambda state: [table.name for table in state.table_outlines()])
]
Pasted = Annotated[
    str, Arg("Rows", hint="d6 Weather\n1-4 Rain\n5-6 Fog", most=MOST_CHARACTERS, long=True, upload="tables")
]


class Draw(Entry, stored="draw"):
    who: str
    table: str
    result: str
    steps: tuple[str, ...]

    def __post_init__(self) -> None:
        # Rows that older versions stored were not cleaned.
        vars(self).update(result=printable(self.result), steps=tuple(map(printable, self.steps)))

    def text(self) -> str:
        return f"{self.who} draws from {self.table}: “{self.result}”"

    def headline(self) -> str:
        return f"{self.who} draws from {self.table}"

    def parts(self) -> Iterable[Part]:
        yield Line(self.result, "story")

    def working(self) -> Iterable[Part]:
        return self.steps


def _called(name: str, among: Iterable[Table]) -> Table:
    by_name = {table.name: table for table in among}
    return by_name[match(name, by_name, "table").value]


def find_table(state: StateReader, name: str) -> Table:
    return _called(name, state.tables())


def steps_of(drawn: tables.Drawn) -> tuple[str, ...]:
    return tuple(f"{step.table}: {step.dice} gives {step.total}, {step.text}" for step in drawn.steps[:30])


def draw_from(state: StateReader, table: Table, who: str, hand: Hand) -> Draw:
    drawn = tables.draw(table, hand, state.tables())
    return Draw(who=who, table=table.name, result=drawn.text, steps=steps_of(drawn))


def _built_in(state: StateReader, name: str) -> TableSetting | None:
    for setting in state.game.declared(TableSetting):
        if any(folded(table.name) == folded(name) for table in state.peek(setting)):
            return setting
    return None


def _editable(state: StateReader, name: str) -> bool:
    setting = _built_in(state, name)
    return setting is None or (setting.open and setting.key not in state.house_rules)


def _check_editable(state: StateReader, name: str) -> None:
    if not _editable(state, name):
        raise Refusal("forbidden", f"“{name}” is a rule of the game: give yours another name, then propose it.")


def _keep(tx: Transaction, *new: Table, after: tuple[str, ...] = ()) -> None:
    for table in new:
        _check_editable(tx, table.name)
        put_table(tx, table, after)
    check_room(tx)


@command("draw", "{table} [{secret}]")
def draw(tx: Transaction, table: TableName, secret: bool = False) -> None:
    """Draw from a random table, openly or in secret."""
    hand = tx.secret_dice if secret else tx.dice
    tx.tell(draw_from(tx, find_table(tx, table), tx.me.name, hand), only(tx.me.id) if secret else None)


def _read(state: StateReader, rows: str, name: str, edited: str = "") -> Loaded:
    """A name that is given goes before a lone table's title. With neither, a new table gets a name that is free."""
    taken = [] if name or edited else [table.name for table in state.table_outlines()]
    title = name or edited or f"{state.me.name}'s table"
    loaded = read_tables(with_lines_numbered(rows) if edited else rows, title, taken)
    if edited and (wider := widened(loaded.tables, state.tables())) != loaded.tables:
        loaded = tables.read_text(tables.write(wider, "text"))
    if name and len(loaded.tables) == 1:
        return replace(loaded, tables=(replace(loaded.tables[0], name=name),))
    if name and all(table.name != name for table in loaded.tables):
        return replace(loaded, warnings=(f"These have titles of their own, so none is “{name}”.", *loaded.warnings))
    return loaded


def _displaced(state: StateReader, loaded: Loaded, edited: str = "") -> list[Table]:
    """The other tables that have these ones' names."""
    names = {folded(table.name) for table in loaded.tables} - {folded(edited)}
    return [table for table in state.tables() if folded(table.name) in names]


def _which(some: Sequence[Table]) -> str:
    return listed(f"“{table.name}”" for table in some) if len(some) < 6 else counted(len(some), "table")


def _save(tx: Transaction, loaded: Loaded, edited: str, *, overwrite: bool) -> None:
    displaced = _displaced(tx, loaded, edited)
    with rules_kept_working(tx):
        old = tx.get(OwnTable, folded(edited)) if edited else None
        if old and all(folded(table.name) != old.id for table in loaded.tables):
            drop_table(tx, old)
        _keep(tx, *loaded.tables)
        warnings = [*loaded.warnings, *tables.check_references(tx.tables())]
    if displaced and not overwrite:
        remedy = "remove that one first" if edited else "choose to replace it"
        raise Refusal("name_taken", f"The group already has {_which(displaced)}: give yours another name, or {remedy}.")
    news = f"{tx.me.name} {'edits' if edited else 'adds'} {_which(loaded.tables)}"
    instead = f", in place of the earlier {_which(displaced)}" if displaced else ""
    tx.note(" ".join([f"{news}{instead}.", *dict.fromkeys(warnings[:3])]))


@command("add-table")
def add_table(
    tx: Transaction,
    rows: Pasted,
    name: Annotated[str, Arg("Name", hint="If not its title")] = "",
    replacing: OwnTable | None = None,
    overwrite: Annotated[bool, Arg("Replace a table of the same name")] = True,
) -> None:
    """Add random tables from a pasted list, CSV, Markdown or JSON. One of the same name is replaced."""
    edited = replacing.table.name if replacing else ""
    _save(tx, _read(tx, rows, name, edited), edited, overwrite=overwrite and not replacing)


@command("edit-table", "{table} = {rows}")
def edit_table(tx: Transaction, table: TableName, rows: Pasted) -> None:
    """Give a table other rows or, with another title, a name that no other table has."""
    _check_editable(tx, table)
    _save(tx, _read(tx, rows, "", table), table, overwrite=False)


@edit_table.edits
def _as_text(state: StateReader, table: str) -> dict[str, object]:
    return {"rows": tables.write([find_table(state, table)], "text")}


def row_items(table: Table, most: int) -> Iterable[Part]:
    for each, chance in zip(table.rows[:most], tables.chances(table), strict=False):
        yield Item(
            printable(each.text),
            percent(chance),
            badge=str(each.low) if each.low == each.high else f"{each.low}–{each.high}",
        )
    if len(table.rows) > most:
        yield quiet(f"…and {len(table.rows) - most:,} more rows.")


@add_table.preview
def _preview_new(view: View, rows: str, name: str = "") -> Iterable[Part]:
    return _preview(view, _read(view, rows, name))


@edit_table.preview
def _preview_edited(view: View, table: str, rows: str) -> Iterable[Part]:
    return _preview(view, _read(view, rows, "", table), table)


def _preview(view: View, loaded: Loaded, edited: str = "") -> Iterable[Part]:
    if displaced := _displaced(view, loaded, edited):
        yield Line(f"The group already has {_which(displaced)}.", "warning")
    others = [table for table in view.tables() if table not in displaced and table.name != edited]
    warnings = list(dict.fromkeys([*loaded.warnings, *tables.check_references([*others, *loaded.tables])]))
    yield from (Line(warning, "warning") for warning in warnings[:10])
    for table in loaded.tables[:5]:
        yield Line(f"{table.name} · {table.dice}", "heading")
        yield from row_items(table, 30)
    if len(loaded.tables) > 5:
        yield quiet(f"…and {len(loaded.tables) - 5} more tables.")


@command("add-row", "{table} [:] {words}")
def add_row(tx: Transaction, table: TableName, words: Annotated[str, Arg("Your row", most=300)]) -> None:
    """Add a row of your own to a table. In one of the game's, it takes the place of a stock row while any is left."""
    old, setting = _called(table, tx.table_outlines()), _built_in(tx, table)
    # Of a long table that is not one of the game's, `old` has the last rows alone, and the others stay as they are.
    own = None if setting else tx.get(OwnTable, folded(old.name))
    stock = [each for each in old.rows if each in setting.default[0].rows] if setting else []
    top = max(each.high for each in (*(tx.earlier_rows(own) if own else ()), Run.of(old.rows)))
    if stock:
        new = replace(old, rows=tuple(replace(each, text=words) if each == stock[0] else each for each in old.rows))
    elif old.dice in (f"1d{top}", f"d{top}"):
        new = replace(old, dice=f"1d{top + 1}", rows=(*old.rows, Row(top + 1, top + 1, words)))
    else:
        raise Refusal(
            "bad_value", f"“{old.name}” is rolled with {old.dice}, so a row needs its numbers: edit the table instead."
        )
    _keep(tx, new, after=own.parts if own else ())
    if "[[" in words:
        tables.check_references(tx.tables())
    tx.note(f"{tx.me.name} adds to {old.name}: “{words}”")


@command("remove-table")
def remove_table(tx: Transaction, table: Annotated[OwnTable, Arg(most=300)]) -> None:
    """Remove one of the group's own tables. If it stood in for one of the game's, that one comes back."""
    with rules_kept_working(tx):
        drop_table(tx, table)
    tx.note(f"{tx.me.name} removes the table “{table.table.name}”.")


@query("table")
def show_table(view: View, table: TableName) -> Card:
    """Show a random table with each row's chance, to draw from, edit or export."""
    found, setting, own = find_table(view, table), _built_in(view, table), view.get(OwnTable, folded(table))
    tools: list[Part] = []
    if _editable(view, table):
        tools.append(add_row.form(view, "Add a row", table=Fixed(table)))
        tools.append(edit_table.form(view, "Edit", table=Fixed(table)).sent_as("Save"))
    elif setting:
        tools.append(view.command("rule").button("Propose a change", setting=setting.key))
    rule = tables_needed(view).get(view.whole_table(own)) if own and not setting else None
    if rule:
        tools.append(quiet(f"The house rule “{rule.title}” draws from it, so it stays."))
    formats = [export_table.button(label, table=table, format=form) for form, label in _FORMATS.items()]
    return card(
        "table",
        found.name,
        quiet(found.description) if found.description else None,
        row(draw.button("Draw", table=table).main(), draw.button("Draw in secret", table=table, secret=True)),
        *(Line(fault, "warning") for fault in tables.faults(found)[:10]),
        *row_items(found, MOST_ROWS_SHOWN),
        *tools,
        fold("Export", row(*formats)),
        remove_table.button("Back to the game's" if setting else "Remove", table=own).confirmed("Lose these rows?")
        if own and not rule
        else None,
        kicker=found.dice,
    )


_FORMATS = {"text": "Text", "csv": "Spreadsheet", "md": "Markdown", "json": "Foundry"}


@query("export-table")
def export_table(view: View, table: TableName, format: Literal["text", "csv", "md", "json"]) -> Card:
    """Save a random table as a file."""
    ending = "txt" if format == "text" else format
    # Without a byte order mark, a spreadsheet takes CSV to be in the system's old encoding.
    text = ("\ufeff" if format == "csv" else "") + tables.write([find_table(view, table)], format)
    return card("export-table", table, File(f"{table}.{ending}", text))


@panel(Place.WORLD, 90)
def random_tables(view: View) -> Iterable[Card]:
    items = [
        Item(
            table.name,
            table.dice,
            (row(draw.button("Draw", table=table.name), show_table.button("Open", table=table.name)),),
        )
        for table in view.table_outlines()
    ]
    adding = add_table.form(view, "Add tables", replacing=OMIT, overwrite=False)
    yield card("tables", "Random tables", *items, adding, folded=True)
