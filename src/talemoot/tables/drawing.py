"""Drawing from a table, and from the dice and tables that its rows hold."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from talemoot import dice
from talemoot.dice import is_one_roll
from talemoot.dice.source import Source
from talemoot.refusal import Refusal
from talemoot.tables.coverage import spread
from talemoot.tables.limits import MAX_DRAW_DEPTH, MAX_DRAW_DICE, MAX_DRAW_STEPS, MAX_DRAW_TEXT
from talemoot.tables.model import Row, Table
from talemoot.tables.references import BRACKETS, by_key, key
from talemoot.tables.runs import rows_at

ROLLED_AGAIN = "no row, so rolled again"


@dataclass(frozen=True)
class Step:
    """One roll of a draw: on a table, or of dice in one of that table's rows."""

    table: str
    dice: str
    faces: tuple[int, ...]
    total: int
    text: str


@dataclass(frozen=True)
class Drawn:
    text: str
    total: int
    rows: tuple[Row, ...]
    steps: tuple[Step, ...]


def draw(table: Table, source: Source, others: Iterable[Table] = ()) -> Drawn:
    """Roll on `table`. Its rows may refer to itself and to `others`."""
    drawing = _Drawing(source, by_key([table, *others]))
    step, rows = drawing.from_table(table, ())
    return Drawn(step.text, step.total, rows, tuple(drawing.steps))


@dataclass
class _Drawing:
    source: Source
    tables: dict[str, Table]
    steps: list[Step] = field(default_factory=list)
    dice_rolled: int = 0
    characters: int = 0

    def from_table(self, table: Table, path: tuple[str, ...]) -> tuple[Step, tuple[Row, ...]]:
        if len(path) >= MAX_DRAW_DEPTH:
            raise _too_deep((*path, table.name))
        while True:
            step = self.roll(table, table.dice)
            if rows := rows_at(table, step.total):
                break
            if not spread(table.dice).ways_of(table.rows):
                raise Refusal("no_rows", f"{table.dice} lands on no row of {table.name}: change its dice or its rows.")
            self.steps[-1] = replace(step, text=ROLLED_AGAIN)
        self.characters += sum(len(row.text) + 1 for row in rows)
        if self.characters > MAX_DRAW_TEXT:
            raise _too_long(table, f"{MAX_DRAW_TEXT:,} characters")
        place = len(self.steps) - 1
        text = "; ".join(self.fill(row.text, table, (*path, table.name)) for row in rows)
        self.steps[place] = replace(step, text=text)
        return self.steps[place], rows

    def fill(self, text: str, table: Table, path: tuple[str, ...]) -> str:
        pieces = BRACKETS.split(text)
        for place in range(1, len(pieces), 2):
            inside = pieces[place]
            if other := self.tables.get(key(inside)):
                pieces[place] = self.from_table(other, path)[0].text
            elif is_one_roll(inside):
                pieces[place] = self.roll(table, inside.strip()).text
            else:
                pieces[place] = f"[[{inside}]]"
        return "".join(pieces)

    def roll(self, table: Table, notation: str) -> Step:
        if len(self.steps) >= MAX_DRAW_STEPS:
            raise _too_long(table, f"{MAX_DRAW_STEPS:,} rolls")
        rolled = dice.roll(notation, self.source)
        self.dice_rolled += len(rolled.faces)
        if self.dice_rolled > MAX_DRAW_DICE:
            raise _too_long(table, f"{MAX_DRAW_DICE:,} dice")
        self.steps.append(Step(table.name, notation, tuple(rolled.faces), rolled.total, str(rolled.total)))
        return self.steps[-1]


def _too_long(table: Table, limit: str) -> Refusal:
    return Refusal("draw_too_long", f"The draw passed {limit} at {table.name}: close its gaps or have it lead to less.")


def _too_deep(path: tuple[str, ...]) -> Refusal:
    *before, last = path
    since = max((place for place, name in enumerate(before) if name == last), default=len(path) - 3)
    chain = " → ".join(path[since:])
    return Refusal("draw_too_deep", f"The draw went {MAX_DRAW_DEPTH} tables deep at {chain}: add a row that ends it.")
