"""The previews that a page has in sight. Each is made again when something that it read has changed, and is sent only
if it comes out differently."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from talemoot.dice.hurrying import NoTime, hurried
from talemoot.engine.deciding import Request
from talemoot.engine.documents import ShelfClosed
from talemoot.engine.tracking import Changes, Kept, Memory
from talemoot.engine.view import View
from talemoot.refusal import Refusal
from talemoot.server.logs import log
from talemoot.server.room import Guest
from talemoot.web.giving import preview_of
from talemoot.web.markup.packing import Packed
from talemoot.web.patches import as_json
from talemoot.web.site import Site
from talemoot.web.staging import Stage

MOST_WATCHED = 12
# Odds that would take longer to count are left to a thread.
SECONDS_OF_ODDS = 0.0003


@dataclass(slots=True, eq=False)
class Watched:
    guest: Guest
    request: Request
    # The page's number for this asking, which comes back with each answer.
    number: int
    # The composer's is answered only once.
    lasting: bool = True
    # Its value is the hash of what was sent.
    made: Kept | None = None
    # It waits for a thread.
    due: bool = False


def _made(view: View, request: Request, version: int, quickly: bool) -> tuple[Packed, Kept]:
    html = preview_of(view, request, quickly=quickly)
    assert view.tracker
    return html, Kept(hash(html), view.tracker.answers, view.tracker.sources, version)


class Previews:
    """A quick one is made on the spot. Any other may read documents or count costly odds, and takes its turn in a thread."""

    def __init__(self, site: Site, tell: Callable[[str], None]) -> None:
        self._site, self._tell = site, tell
        self._watched: dict[int, Watched] = {}
        self._making: asyncio.Task[None] | None = None

    def watch(self, slot: int, watched: Watched | None) -> None:
        self._watched.pop(slot, None)
        if watched:
            self._watched[slot] = watched
            if len(self._watched) > MOST_WATCHED:
                del self._watched[next(iter(self._watched))]
            stage = self._site.stages.of(watched.guest.room, self._site.backend.clock())
            self._make(watched, stage)
            self._site.stages.done(stage)

    def follow(self, stage: Stage) -> None:
        for each in list(self._watched.values()):
            if each.made and not each.due and not stage.confirms(each.made, each.guest.seat):
                self._make(each, stage)

    def close(self) -> None:
        self._watched.clear()

    def _make(self, watched: Watched, stage: Stage) -> None:
        try:
            with hurried(SECONDS_OF_ODDS):
                html, made = _made(stage.view(watched.guest.seat), watched.request, stage.changes.version, True)
            self._show(watched, html, made)
        except (NoTime, ShelfClosed):
            watched.due = True
            self._making = self._making or asyncio.create_task(self._make_all_due())
        except Exception as error:
            _give_up(watched, error)

    async def _make_all_due(self) -> None:
        try:
            while due := next((each for each in self._watched.values() if each.due), None):
                try:
                    await self._make_in_thread(due)
                except Exception as error:
                    _give_up(due, error)
        finally:
            self._making = None

    async def _make_in_thread(self, watched: Watched) -> None:
        guest, backend, stages = watched.guest, self._site.backend, self._site.stages
        version = stages.of(guest.room, backend.clock()).changes.version
        html, made = await backend.look(
            guest, lambda view: _made(view.remembering(Memory(Changes())), watched.request, version, False)
        )
        stage = stages.of(guest.room, backend.clock())
        watched.due = watched.lasting and not stage.confirms(made, guest.seat)
        stages.done(stage)
        self._show(watched, html, made)

    def _show(self, watched: Watched, html: Packed, made: Kept) -> None:
        watched.guest.check()
        before, watched.made = watched.made, made
        if watched in self._watched.values():
            if not watched.lasting:
                self._watched = {slot: each for slot, each in self._watched.items() if each is not watched}
            if before is None or before.value != made.value:
                self._tell(as_json({"preview": watched.number, "html": html}))


def _give_up(watched: Watched, error: Exception) -> None:
    """The page asks afresh when its form is next changed."""
    watched.due, watched.made = False, None
    if not isinstance(error, Refusal):
        log.exception("A preview failed")
