"""Each seat's place in the story, and opening the story at any place."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from talemoot.cards.parts import Card
from talemoot.cards.words import counted
from talemoot.client.models import Unread
from talemoot.engine.entries import Logged
from talemoot.engine.view import View
from talemoot.server import reading
from talemoot.server.backend import Backend
from talemoot.server.room import Guest
from talemoot.server.writes import Behind
from talemoot.web.render import entry_html
from talemoot.web.site import PageGuest, TheSite
from talemoot.world.recaps import ABSENCE, last_seen, story_so_far, while_away

router = APIRouter(prefix="/g/{group}")

TAIL = 50
# How many entries are shown before the one that is opened.
LEAD_IN = 5

EntryId = Annotated[int, Query(ge=0, lt=2**63)]


class Read(BaseModel):
    entry: int = Field(ge=0, lt=2**63 - 1, description="The `id` of the last entry that has been read.")


def _device(guest: Guest) -> str:
    seat = guest.room.seat(guest.seat)
    return (seat and seat.device) or guest.seat


async def unread(backend: Backend, guest: Guest) -> Unread:
    def count() -> tuple[int, int]:
        with backend.store.engine.connect() as connection:
            return reading.unread(connection, guest.room.id, guest.seat, _device(guest))

    place, found = await backend.read(count)
    return Unread(entry=str(place), count=found, more=found == reading.MOST_COUNTED)


async def mark_read(backend: Backend, guest: Guest, entry: int) -> Unread:
    """The place is always an entry that the seat can see, so an id that is guessed learns nothing."""
    if found := await backend.entries(guest, 1, before=entry + 1, newest_first=True):
        # The group may have just been deleted.
        with suppress(Behind):
            await backend.write(partial(reading.mark_read, guest.room.id, _device(guest), found[0].id))
    return await unread(backend, guest)


async def keep_up_to(backend: Backend, guest: Guest, entry: int) -> None:
    """For a page that has read all there is, and so wants no count back. Its entry is nearly always still in memory."""
    lately = (each for action in guest.room.since(entry - 1) or () for each in action.entries)
    if any(each.id == entry and each.seen_by(guest.seat) for each in lately):
        backend.write_soon(partial(reading.mark_read, guest.room.id, _device(guest), entry))
    else:
        await mark_read(backend, guest, entry)


@dataclass(frozen=True)
class Opening:
    """How the page opens. `window` holds the entries around `first_new`, where those come before the tail."""

    place: int = 0
    count: int = 0
    first_new: Logged | None = None
    window: tuple[Logged, ...] = ()
    away: Card | None = None
    so_far: Card | None = None


def _around(view: View, id: int) -> list[Logged]:
    before = zip(range(LEAD_IN), view.log.walk(before=id, newest_first=True, at_once=LEAD_IN), strict=False)
    after = zip(range(TAIL), view.log.walk(after=id - 1, at_once=TAIL), strict=False)
    return [*reversed([each for _, each in before]), *(each for _, each in after)]


def _opening(tail: list[Logged], count: int, view: View) -> Opening:
    if not (place := last_seen(view)):
        begun = len(tail) == TAIL or any(each.entry.weight not in ("aside", "chapter") for each in tail)
        return Opening(so_far=story_so_far(view) if begun else None)
    first = next(view.log.walk(after=place, at_once=1), None)
    if not first or not any(each.id > place and each.seat not in ("", view.me.id) for each in tail):
        return Opening(place)
    window = tuple(each for each in _around(view, first.id) if each.id < tail[0].id) if first.id < tail[0].id else ()
    if view.now - first.at <= ABSENCE:
        return Opening(place, count, first, window)
    away = while_away(view, place)
    missed = f"{count - 1}+ entries" if count == reading.MOST_COUNTED else counted(count, "entry", "entries")
    return Opening(place, count, first, window, replace(away, kicker=f"{away.kicker} · {missed}"))


async def opening(backend: Backend, guest: Guest, tail: list[Logged]) -> Opening:
    if not tail or tail[-1].seat == guest.seat:
        return Opening(tail[-1].id if tail else 0)
    left = await unread(backend, guest)
    if not left.count:
        return Opening(int(left.entry))
    return await backend.look(guest, partial(_opening, tail, left.count))


@router.post("/place")
async def keep_place(site: TheSite, guest: PageGuest, body: Read) -> Unread:
    site.rates.hit("looks", guest.room.id, guest.seat)
    return await mark_read(site.backend, guest, body.entry)


@router.get("/around")
async def around(site: TheSite, guest: PageGuest, entry: EntryId) -> Response:
    site.rates.hit("looks", guest.room.id, guest.seat)
    found = await site.backend.look(guest, lambda view: _around(view, entry))
    more = sum(each.id < entry for each in found) == LEAD_IN
    return JSONResponse({"entries": [entry_html(each) for each in found], "more": more})


@router.get("/newer")
async def newer(site: TheSite, guest: PageGuest, after: EntryId) -> Response:
    site.rates.hit("looks", guest.room.id, guest.seat)
    return JSONResponse(
        {"entries": [entry_html(each) for each in await site.backend.entries(guest, TAIL, after=after)]}
    )
