"""Each file that a seat can take away, as a worker process writes it from the database."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from tempfile import TemporaryFile
from typing import IO

from talemoot.engine.view import View
from talemoot.group.keeping import leave_for
from talemoot.refusal import Refusal
from talemoot.server.apart import open_view
from talemoot.server.obsidian.exporting import export_vault
from talemoot.server.pictures.album import Album
from talemoot.server.room import Guest, Room
from talemoot.server.rooms import load_room
from talemoot.server.store import Store
from talemoot.server.takeaway.archive import write_archive
from talemoot.server.takeaway.chronicle import chronicle
from talemoot.server.takeaway.markdown import as_markdown
from talemoot.server.takeaway.shares import as_agreed, as_seen, history, pictures_for
from talemoot.server.writes import Key
from talemoot.web.book import as_html
from talemoot.web.storybook.formats import Format
from talemoot.web.storybook.saving import story_file


@dataclass(frozen=True)
class Export:
    store: Store
    room: Room
    # The seat that asked.
    seat: str
    now: datetime
    file: IO[bytes]

    def _view(self, seat: str) -> View:
        return open_view(self.store, self.room, seat, self.now)

    def chronicle(self, format: str, *, secrets: bool) -> None:
        book = chronicle(self._view(self.seat if secrets else ""), self.store.entries(self.room.id, at_once=1000))
        self.file.write((as_html(book) if format == "html" else as_markdown(book)).encode())

    def story(self, format: Format) -> None:
        self.file.write(story_file(self.store, self.room.id, self._view(""), format))

    def notes(self) -> None:
        self.file.write(export_vault(Album(self.store, self.room.id), self._view(self.seat)))

    def archive(self, *, whole: bool) -> None:
        view, leave = self._view(self.seat), None
        everything = history(self.store, self.room.id, self.room.state.head)
        if not whole:
            actions = as_seen(everything, view)
        elif leave := leave_for(view):
            actions = as_agreed(everything, leave)
        else:
            raise Refusal("forbidden", "A whole archive holds everyone's secrets: ask for it with /whole-archive.")
        pictures = pictures_for(Album(self.store, self.room.id), view, leave)
        write_archive(self.file, view.game, view.group.name, actions, pictures)


def exported(write: Callable[[Export], None], store: Store, key: Key, seat: str, now: datetime) -> IO[bytes]:
    """The group may have moved on since the seat asked, so its key is checked against the state that is written out."""
    room = load_room(store, key.group_id)
    Guest(room, key, seat).check()
    file = TemporaryFile()  # noqa: SIM115
    write(Export(store, room, seat, now, file))
    return file
