"""Taking the story away from the page, bringing one in, and deleting or erasing."""

from functools import partial
from typing import IO, Literal

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile
from starlette.responses import HTMLResponse, RedirectResponse, Response

from talemoot.cards.words import folded
from talemoot.engine.clock import date_of
from talemoot.engine.records import HOST, Seat
from talemoot.engine.view import View
from talemoot.group.keeping import ask_for_archive, leave_for
from talemoot.refusal import Refusal
from talemoot.server.backend import Admission, Backend
from talemoot.server.takeaway.archive import SUFFIX
from talemoot.server.takeaway.erasing import delete_group, erase_seat, stand_in
from talemoot.server.takeaway.importing import settle_in
from talemoot.web.courtesy import short_turns
from talemoot.web.downloads import download
from talemoot.web.exporting import Export
from talemoot.web.rates import TooSoon
from talemoot.web.render import fragment, page
from talemoot.web.site import COOKIE_PREFIX, PageGuest, TheSite, address
from talemoot.web.storybook.formats import EDITIONS, Format
from talemoot.web.trial import on_trial

router = APIRouter()


def _may_erase(view: View, seat: Seat) -> bool:
    return view.me.id in (seat.id, seat.device) or (seat.removed and view.holds(HOST))


@router.get("/g/{group}/keep")
async def choices(site: TheSite, group: str, guest: PageGuest) -> Response:
    view = site.backend.view(guest)
    leave = leave_for(view)
    return HTMLResponse(
        fragment(
            "keep.html",
            group=group,
            view=view,
            agreed=leave and date_of(view.whole_state(), int(leave.until)),
            ask=ask_for_archive.button("Ask again, up to now" if leave else "Ask for the whole archive"),
            erasable=[seat for seat in view.all(Seat) if _may_erase(view, seat)],
            host=view.holds(HOST),
        )
    )


@router.get("/g/{group}/chronicle")
async def save_chronicle(
    request: Request, site: TheSite, guest: PageGuest, format: Literal["md", "html"] = "html", secrets: bool = False
) -> Response:
    write = partial(Export.chronicle, format=format, secrets=secrets)
    return await download(request, site, guest, format, "text/html" if format == "html" else "text/markdown", write)


@router.get("/g/{group}/book")
async def save_story(request: Request, site: TheSite, guest: PageGuest, format: Format = "html") -> Response:
    write = partial(Export.story, format=format)
    return await download(request, site, guest, format, EDITIONS[format].media_type, write)


@router.get("/g/{group}/archive")
async def save_archive(request: Request, site: TheSite, guest: PageGuest, whole: bool = False) -> Response:
    write = partial(Export.archive, whole=whole)
    return await download(request, site, guest, SUFFIX, "application/octet-stream", write)


@router.post("/import")
async def import_archive(request: Request, site: TheSite) -> Response:
    # It is counted before it is read, since an archive with its pictures can be large.
    site.rates.hit("imports", address(request))
    async with request.form(max_files=1) as form:
        site.may_start(request, str(form.get("key", "")))
        if not isinstance(file := form.get("file"), UploadFile):
            raise Refusal("missing", "No archive came with that: choose its file.")
        admission = await _import(site.backend, file.file, str(form.get("seat", "")))
    response = RedirectResponse(f"/g/{admission.guest.room.id}#reissue", 303)
    site.remember(request, response, admission)
    return response


async def _import(backend: Backend, file: IO[bytes], seat: str) -> Admission:
    if backend.lanes.archives.is_full:
        raise TooSoon("The server is busy with other archives", 60)
    async with backend.worker(backend.lanes.archives) as worker:
        arrival, writes = await on_trial(worker, file, seat)
        with short_turns():
            return await settle_in(backend, arrival, partial(worker.run, next, writes, None))


@router.post("/g/{group}/erase/{whose}")
async def erase(site: TheSite, group: str, guest: PageGuest, whose: str) -> Response:
    view = site.backend.view(guest)
    seat = view.get(Seat, whose)
    if seat is None or not _may_erase(view, seat):
        raise Refusal("forbidden", "You can erase your own seat; the host can also erase one that has been removed.")
    site.rates.hit("exports", group, guest.key.seat)
    async with site.backend.worker(site.backend.lanes.histories) as worker:
        await erase_seat(site.backend, guest.room, seat, worker)
    return HTMLResponse(fragment("erased.html", name=stand_in(seat)))


@router.api_route("/g/{group}/delete", methods=["GET", "POST"])
async def delete(request: Request, site: TheSite, group: str, guest: PageGuest) -> Response:
    """A page of its own, since the table's page reloads as soon as its group is gone."""
    view = site.backend.view(guest)
    if not view.holds(HOST):
        raise Refusal("forbidden", f"Only the host can delete the group: ask {view.holder(HOST).name}.")
    if request.method == "GET":
        return page("delete.html", group=group, name=view.group.name, mistyped=False)
    if folded(str((await request.form()).get("name", ""))) != folded(view.group.name):
        return page("delete.html", 400, group=group, name=view.group.name, mistyped=True)
    await delete_group(site.backend, group)
    response = RedirectResponse("/", 303)
    response.delete_cookie(COOKIE_PREFIX + group)
    return response
