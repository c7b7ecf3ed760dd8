"""How a worker process, or the command line, reads a group for itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from sqlalchemy import URL

from talemoot.engine.view import View
from talemoot.server.database import reopened
from talemoot.server.room import Room
from talemoot.server.shelf import StoreShelf
from talemoot.server.store import Store


@contextmanager
def reading_store(url: URL) -> Iterator[Store]:
    """A worker's own way into its server's database."""
    engine = reopened(url)
    try:
        yield Store(engine, writing=False)
    finally:
        engine.dispose()


def open_view(store: Store, room: Room, seat: str, now: datetime) -> View:
    """One that can read documents."""
    return View(room.game, replace(room.state, shelf=StoreShelf(store.engine, room.id, room.state.head)), seat, now)
