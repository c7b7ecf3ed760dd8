"""Moving a table that was played in memory into a database or an archive, and back."""

import asyncio
import gzip
import io
import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import cache, reduce

from talemoot.engine.game import load_game
from talemoot.engine.state import State, evolve
from talemoot.server.backend import open_backend
from talemoot.server.database import open_database
from talemoot.server.store import Store
from talemoot.server.takeaway.archive import read_archive, write_archive
from talemoot.server.takeaway.backup import back_up
from talemoot.server.takeaway.shares import history
from talemoot.server.writes import Append, Listing, Snapshot
from talemoot.testing import Playtest, play_at_random
from tests.mechanics.homebrew.tables import FEN_WARDENS


def rules_for(game):
    """A group's own game has nothing to play until it is given rules."""
    return FEN_WARDENS if game == "own" else None


@cache
def played(game, seats="Ana, Ben, Cy", moves=150):
    """Shared between tests, so only to be read."""
    table = Playtest(game, seats, rules=rules_for(game))
    play_at_random(table, moves)
    return table


@contextmanager
def store_at(db, *, writing=True):
    with ExitStack() as closing:
        yield Store(open_database(str(db), closing, writing=writing))


def with_host(db, work):
    async def run():
        async with open_backend(str(db)) as backend:
            return await work(backend)

    return asyncio.run(run())


def store_table(db, table, group="g"):
    """As a server would have: a commit for each action, and a snapshot from part of the way through."""
    with store_at(db) as store, store.engine.begin() as connection:
        state = State()
        for number, action in enumerate(table.actions):
            listing = Listing(group, table.game.id, table.scene.group.name, action.last)
            Append(listing, state.head, None, action.step.seat if action.step else "", None, (action,))(connection)
            state = evolve(state, action)
            if number == len(table.actions) * 3 // 4:
                Snapshot.of(group, 0, state)(connection)


def back_up_to(db, target):
    with store_at(db, writing=False) as store:
        back_up(store.engine, target)


def archive_of(table, actions=None):
    file = io.BytesIO()
    write_archive(file, table.game, table.scene.group.name, table.actions if actions is None else actions)
    return file.getvalue()


def resumed(game, actions):
    """A table in memory that goes on from these actions."""
    table = Playtest(game)
    table.actions = list(actions)
    table.state = reduce(evolve, table.actions, State())
    return table


def from_archive(data):
    archive = read_archive(io.BytesIO(data))
    return resumed(archive.game, archive.actions)


def from_store(db, group="g"):
    with store_at(db, writing=False) as store:
        (listing,) = store.listings(group)
        game = load_game(listing.game)
        table = resumed(game, history(store, listing.id, listing.head))
        assert records(store.load(listing.id)[0]) == records(table.state), "The snapshot and the history disagree"
    return table


def records(state):
    return {kind: dict(held) for kind, held in state.records.items() if held}


def types_in(actions):
    changed = {change.kind.type_name for action in actions for change in action.changes}
    return changed | {logged.entry.type_name for action in actions for logged in action.entries}


def talemoot(*arguments):
    command = [sys.executable, "-m", "talemoot", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def edited(data, change):
    """An archive whose lines `change` has altered in place."""
    lines = [json.loads(line) for line in gzip.decompress(data).splitlines()]
    change(lines)
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())
