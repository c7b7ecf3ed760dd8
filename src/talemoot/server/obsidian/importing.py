"""Bringing a vault in, a few notes to a commit, so that play goes on in this group and in others.

They are filed for an audience key that nobody holds. The last commit grants it to the importer, so all appear at once.
"""

import asyncio
import io
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from talemoot.cards.words import counted, shortened, tidy
from talemoot.engine.deciding import Decision, perform
from talemoot.engine.records import Grant
from talemoot.engine.state import State
from talemoot.engine.transaction import Context, Transaction
from talemoot.refusal import Refusal
from talemoot.server import shelf
from talemoot.server.apart import reading_store
from talemoot.server.backend import Backend
from talemoot.server.obsidian.folder import Folder
from talemoot.server.obsidian.reading import Draft
from talemoot.server.room import Guest
from talemoot.server.uploads import delete_pictures, keep_picture
from talemoot.server.workers import Worker
from talemoot.server.working import Held
from talemoot.server.writes import Behind, keep_note
from talemoot.world.notebook.note import MOST_NAMES, MOST_TITLE, FormerTitle, NotebookNote
from talemoot.world.notebook.writing import digits, with_body

T = TypeVar("T")

_PROGRESS, _PROGRESS_EVERY_SECONDS = "importing", 0.3
# As a multiple of the time that a lot took.
_REST = 4


async def progress(backend: Backend, guest: Guest) -> tuple[int, int]:
    """How many of how many notes and pictures the seat's import has got through. Any server can tell."""
    done, _, total = (await backend.read(backend.store.note, guest.room.id, guest.seat, _PROGRESS) or "0 0").partition(
        " "
    )
    return int(done), int(total)


class _Import:
    def __init__(self, backend: Backend, guest: Guest, worker: Worker, folder: Held) -> None:
        self.backend, self.guest, self._worker, self._folder = backend, guest, worker, folder
        self.key, self.keeper = digits(secrets.token_hex()), backend.view(guest).secret_keeper
        self._urls: dict[str, str] = {}
        self._filed: list[list[str]] = []
        self._done, self._total, self._told = 0, 0, 0.0

    def _id(self, draft: Draft) -> str:
        return digits(f"{self.key} {draft.path}")

    async def _ask(self, method: Callable[..., T], *args: object) -> T:
        return await self._worker.run(method, self._folder, *args)

    def _file(self, lot: Sequence[Draft], tx: Transaction) -> None:
        for draft in lot:
            names = (name for name in draft.front.names if len(name) <= MOST_TITLE and name != draft.title)
            note = NotebookNote(
                id=self._id(draft),
                title=draft.title,
                kind=draft.front.kind,
                other_names=tuple(dict.fromkeys(names))[:MOST_NAMES],
                former=(FormerTitle(draft.file_name, 0, "", None),) if draft.file_name != draft.title else (),
                keeper=self.keeper,
                writer=tx.me.id,
                readers=(self.key,),
                closed=draft.front.closed,
                editor=tx.me.id,
                source=self.key,
                folder=draft.folder,
                properties=draft.front.rest,
            )
            tx.file(with_body(tx, note, draft.text))

    def _grant(self, name: str, notes: int, tx: Transaction) -> None:
        name = shortened(tidy(name), 60) or f"the import of {tx.today}"
        grant = tx.put(Grant(id=self.key, to=(self.keeper,), name=name, keeper=self.keeper))
        tx.note(f"{tx.me.name} imports {counted(notes, 'note')}, secret until shown.", grant.to)

    async def _commit(self, run: Callable[[Transaction], None]) -> None:
        def deciding(state: State, context: Context) -> Decision:
            self.guest.check()
            return perform(self.guest.room.game, state, context, run)

        # The id finds the commit again if the connection is lost just as it goes in.
        await self.backend.commit(self.guest.room, self.guest.seat, deciding, request=secrets.token_hex(8), bulky=True)

    async def _tell(self, progress: str) -> None:
        with suppress(Refusal, Behind):
            await self.backend.write(keep_note(self.guest.room.id, self.guest.seat, _PROGRESS, progress))

    async def _got_through(self, more: int) -> None:
        self._done += more
        if time.monotonic() - self._told > _PROGRESS_EVERY_SECONDS:
            self._told = time.monotonic()
            await self._tell(f"{self._done} {self._total}")

    async def _take_back(self) -> None:
        await delete_pictures(self.backend, self.guest, list(self._urls.values()))
        for ids in self._filed:
            await self.backend.write(partial(shelf.purge, group=self.guest.room.id, kind=NotebookNote, ids=ids))

    async def run(self, name: str) -> tuple[int, list[str]]:
        notes, pictures = await self._ask(Folder.contents)
        self._total = notes + len(pictures)
        try:
            for path in pictures:
                if picture := await self._ask(Folder.picture, path, self.guest.seat):
                    self._urls[path] = await keep_picture(self.backend, self.guest, picture)
                await self._got_through(1)
            store = await self._worker.hold(reading_store, self.backend.store.engine.url)
            writer = (store, self.guest.room.id, self.guest.seat, self.backend.clock())
            lots = await self._worker.hold(Folder.lots, self._folder, self._urls, *writer)
            while lot := await self._worker.run(next, lots, None):
                self._filed.append([self._id(draft) for draft in lot])
                began, commits = time.monotonic(), self.backend.counts["commits"]
                await self._commit(partial(self._file, lot))
                # Somebody else is playing.
                if self.backend.counts["commits"] > commits + 1:
                    await asyncio.sleep(_REST * (time.monotonic() - began))
                await self._got_through(len(lot))
            warnings = await self._ask(Folder.warnings)
            await self._commit(partial(self._grant, name, notes))
            return notes, warnings
        except Exception:
            # What cannot be taken back now is still seen by nobody.
            with suppress(Refusal, Behind):
                await self._take_back()
            raise
        finally:
            await self._tell("0 0")


async def import_vault(backend: Backend, guest: Guest, data: bytes, name: str = "") -> tuple[int, list[str]]:
    """How many notes came in, and the warnings. It goes on to its end even if the caller stops waiting."""
    if backend.view(guest).me.bot:
        raise Refusal("forbidden", "A bot is no player: take a seat to import notes.")

    async def run() -> tuple[int, list[str]]:
        if backend.lanes.notes.is_full:
            raise Refusal("rate_limited", "The server is busy with other imports: try again in a minute.")
        async with backend.worker(backend.lanes.notes) as worker:
            folder = await worker.hold(Folder, await worker.give(io.BytesIO(data)))
            return await _Import(backend, guest, worker, folder).run(name)

    return await asyncio.shield(run())
