"""What rows hold in double brackets, and the loops that tables can make with them."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from talemoot.dice import is_one_roll
from talemoot.refusal import Refusal
from talemoot.tables.coverage import spread
from talemoot.tables.limits import MAX_NAME
from talemoot.tables.model import Row, Table
from talemoot.tables.text import quoted

# One inner pair of brackets is allowed, for a label on dice.
BRACKETS = re.compile(rf"\[\[((?:[^\[\]\n]|\[[^\[\]\n]{{0,40}}+\]){{1,{MAX_NAME}}}+)\]\]")
_NAMED_AT_MOST = 10


def key(name: str) -> str:
    """Names match whatever their case, spacing and punctuation."""
    return "".join(filter(str.isalnum, name.casefold())) or name.strip()


def reference(name: str) -> str:
    return "[[" + " ".join(re.sub(r"[\[\]]", " ", name).split()) + "]]"


def by_key(tables: Iterable[Table]) -> dict[str, Table]:
    """Of two tables with one name, the first is meant."""
    found: dict[str, Table] = {}
    for table in tables:
        found.setdefault(key(table.name), table)
    return found


def find(name: str, tables: Iterable[Table]) -> Table | None:
    """The table that `[[name]]` would draw from."""
    return by_key(tables).get(key(name))


def _bracketed(table: Table) -> list[Row]:
    return [row for row in table.rows if "[[" in row.text]


def check_references(tables: Iterable[Table]) -> list[str]:
    """Refuse a loop that can never end; warn of loops that can, and of tables that are missing."""
    known = by_key(tables)
    loops = check_loops(known.values())
    missing = []
    for table in known.values():
        insides = dict.fromkeys(inside for row in _bracketed(table) for inside in BRACKETS.findall(row.text))
        unknown = (quoted(inside) for inside in insides if key(inside) not in known and not is_one_roll(inside))
        if names := ", ".join(islice(unknown, _NAMED_AT_MOST)):
            missing.append(f"{table.name}: no table or roll goes by {names}, so a draw shows that as written.")
    return missing + loops


def check_loops(tables: Iterable[Table]) -> list[str]:
    known = by_key(tables)
    calls: dict[str, list[tuple[Row, set[str]]]] = {name: [] for name in known}
    for name, table in known.items():
        for row in _bracketed(table):
            called = {other for inside in BRACKETS.findall(row.text) if (other := key(inside)) in known}
            if called and spread(table.dice).ways(row.low, row.high):
                calls[name].append((row, called))
    graph = {name: set[str]().union(*(called for _, called in rows)) for name, rows in calls.items()}
    if loop := _loop(graph, _endless(known, calls)):
        path = " → ".join(known[name].name for name in loop)
        raise Refusal("endless_loop", f"The loop {path} can never end: give one of them a row that leads elsewhere.")
    warnings: list[str] = []
    left = set(graph)
    while len(warnings) < _NAMED_AT_MOST and (loop := _loop(graph, left)):
        path = " → ".join(known[name].name for name in loop)
        warnings.append(f"{path} is a loop; a draw goes round until another row ends it.")
        left -= set(loop)
    return warnings


def _endless(known: dict[str, Table], calls: dict[str, list[tuple[Row, set[str]]]]) -> set[str]:
    """A table can end if some roll lands only on rows whose tables can all end. These are the others."""
    endless = {name for name in known if calls[name]}
    callers: dict[str, set[str]] = defaultdict(set)
    for name, rows in calls.items():
        for _, called in rows:
            for other in called:
                callers[other].add(name)
    # Small tables go first, so that a big one is not looked over again for each link of a long chain.
    queue = sorted((len(known[name].rows), name) for name in endless)
    queued = set(endless)
    while queue:
        _, name = heapq.heappop(queue)
        queued.remove(name)
        rolled = spread(known[name].dice)
        stuck = [row for row, called in calls[name] if not called.isdisjoint(endless)]
        if rolled.ways_of(stuck) < rolled.ways_of(known[name].rows):
            endless.remove(name)
            for caller in (callers[name] & endless) - queued:
                heapq.heappush(queue, (len(known[caller].rows), caller))
                queued.add(caller)
    return endless


def _loop(graph: dict[str, set[str]], among: set[str]) -> list[str]:
    """Some loop among these tables, in the order drawn, with its first table again at the end."""
    try:
        TopologicalSorter({name: sorted(graph[name] & among) for name in graph if name in among}).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []
