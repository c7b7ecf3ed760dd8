"""Whether a command costs more in a group that has had many house rules, or has or uses a long table."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from server_load import Process, Table, running, talemoot
from server_play import seat_group
from server_report import report

from talemoot.engine.deciding import Request
from talemoot.server.backend import open_backend

RULES, ROWS, FEW_ROWS = 2000, 10_000, 20
# Each turn is long enough to hold a snapshot.
TURNS, COMMANDS = 6, 50


def _rumours(count: int) -> Request:
    rows = "\n".join(f"The rumour of house number {n} on the levee" for n in range(count))
    return Request(command="add-table", args={"name": "Rumours", "rows": rows})


async def _taken(server: Process, tables: Sequence[Table], play: Callable[[Table], Awaitable[object]]) -> list[float]:
    """Milliseconds of processor time for a command in each group. They take turns, and the first turn is not counted."""
    taken = [0.0] * len(tables)
    for turn in range(TURNS + 1):
        for n, table in enumerate(tables):
            before = server.cpu
            for _ in range(COMMANDS):
                await play(table)
            await server.until_idle()
            taken[n] += (server.cpu - before) * 1000 / (TURNS * COMMANDS) if turn else 0
    return taken


async def measure_bulk(folder: Path) -> None:
    rules = (Request(f"/propose nudge_seconds = {100 + n}") for n in range(RULES))
    async with open_backend(str(folder / "bulk.db")) as backend:
        kinds = ((), rules, [_rumours(ROWS)], [_rumours(FEW_ROWS)])
        groups = [await seat_group(backend, 100, alone=alone) for alone in kinds]
    with running(*talemoot(folder / "bulk.db")) as server:
        plain, ruled, long, short = tables = [Table(server.port, each) for each in groups]
        for table in tables:
            await table.open_pages()
        neither, *others = await _taken(server, (plain, ruled, long), Table.play)
        labels = (f"after {RULES:,} past rules", f"beside a table of {ROWS:,} rows")
        for label, ours in zip(labels, others, strict=True):
            report(f"Processor time for a command {label}", ours, neither, "ms", "with neither", most=1.3)
        for text in ("/draw Rumours", "/add-row Rumours: The ferryman has not been paid"):
            ours, small = await _taken(server, (long, short), lambda table, text=text: table.give(1, text))
            label = f"Processor time for `{text.split()[0]}` on that table"
            report(label, ours, small, "ms", f"on one that began with {FEW_ROWS} rows", most=1.3)
        for table in tables:
            table.close()
