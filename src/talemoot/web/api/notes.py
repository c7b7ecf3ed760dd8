"""The notebook, as one seat may see it. Notes are written with commands."""

import base64
import binascii
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from starlette.responses import Response

from talemoot.client import models
from talemoot.engine.view import View
from talemoot.refusal import Refusal
from talemoot.web.api.asking import ApiGuest, Onlooker
from talemoot.web.notes import Name, give_out, how_far, take_in
from talemoot.web.site import TheSite
from talemoot.world.notebook import finding, writing
from talemoot.world.notebook.note import NotebookNote

router = APIRouter(prefix="/groups/{group}/notes")

PAGE_SIZE = 200
_ZIP = {"content": {"application/zip": {"schema": {"type": "string", "format": "binary"}}}}


def _cursor(note: NotebookNote) -> str:
    return base64.b16encode("\n".join(finding.place_of(note)).encode()).decode()


def _place(cursor: str) -> tuple[str, str]:
    try:
        place, _, id = base64.b16decode("" if cursor == "0" else cursor).decode().partition("\n")
    except (binascii.Error, ValueError):
        raise Refusal("bad_request", "For `after`, give the `next` of an earlier answer.") from None
    return place, id


@router.get("")
async def list_notes(
    site: TheSite, guest: Onlooker, after: Annotated[str, Query(description="The `next` of an earlier answer.")] = ""
) -> models.Notes:
    """The notes that this seat can see, the cast's among them, by title and 200 at a time."""
    place = _place(after)
    found = await site.backend.look(guest, lambda view: list(islice(finding.listing(view, place), PAGE_SIZE + 1)))
    notes = tuple(models.NoteTitle(id=each.id, title=each.title, kind=each.kind) for each in found[:PAGE_SIZE])
    return models.Notes(notes=notes, next=_cursor(found[-2]) if found[PAGE_SIZE:] else None)


@router.post("/import", openapi_extra={"requestBody": _ZIP})
async def import_notes(request: Request, site: TheSite, guest: ApiGuest, name: Name = "") -> models.Imported:
    """A zipped Obsidian folder, as the raw body. All of it comes in or none, as this seat's secret."""
    return await take_in(request, site, guest, name)


@router.get("/import")
async def get_import_progress(site: TheSite, guest: ApiGuest) -> models.Progress:
    """How far this seat's import has got."""
    return await how_far(site, guest)


@router.get("/export", response_class=Response, responses={200: _ZIP})
async def export_notes(request: Request, site: TheSite, guest: ApiGuest) -> Response:
    """All that this seat can see, as a zipped Obsidian folder."""
    return await give_out(request, site, guest)


def _described(view: View, id: str) -> models.Note | None:
    if not (note := finding.by_id(view, id)) or note.removed:
        return None
    return models.Note(
        id=note.id,
        title=note.title,
        kind=note.kind,
        body=note.body,
        other_names=note.other_names,
        private=writing.readers_of(view, note) is not None,
        locked=note.locked,
        closed=note.closed,
        links=tuple(dict.fromkeys(each.id for each in finding.links_of(view, note).values() if each)),
        mentioned_in=tuple(each.id for each in islice(finding.mentions_of(view, note), PAGE_SIZE)),
    )


@router.get("/{note}")
async def get_note(site: TheSite, guest: Onlooker, note: str) -> models.Note:
    """One note. One that this seat may not see is answered as one that does not exist."""
    if found := await site.backend.look(guest, lambda view: _described(view, note)):
        return found
    raise HTTPException(404)
