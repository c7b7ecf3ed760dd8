"""What the page asks of the notebook besides commands: completion, and folders in and out. The API shares the last two."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.responses import HTMLResponse, Response

from talemoot.cards.parts import Line, card, fold
from talemoot.cards.words import counted
from talemoot.client import models
from talemoot.engine.view import View
from talemoot.server.obsidian.importing import import_vault, progress
from talemoot.server.room import Guest
from talemoot.web.downloads import download
from talemoot.web.exporting import Export
from talemoot.web.render import sheet_html
from talemoot.web.site import PageGuest, Site, TheSite
from talemoot.world.notebook import finding
from talemoot.world.notebook.links import name_key

router = APIRouter(prefix="/g/{group}/notes")

MOST_SUGGESTED = 6

Name = Annotated[str, Query(max_length=300, description="What to call the import.")]


async def take_in(request: Request, site: Site, guest: Guest, name: str) -> models.Imported:
    site.rates.hit("imports", guest.room.id, guest.key.seat)
    notes, warnings = await import_vault(site.backend, guest, await request.body(), name)
    return models.Imported(notes=notes, warnings=tuple(warnings))


async def how_far(site: Site, guest: Guest) -> models.Progress:
    site.rates.hit("looks", guest.room.id, guest.seat)
    done, total = await progress(site.backend, guest)
    return models.Progress(done=done, total=total)


async def give_out(request: Request, site: Site, guest: Guest) -> Response:
    return await download(request, site, guest, "zip", "application/zip", Export.notes)


@router.get("/names")
async def suggest(
    site: TheSite, guest: PageGuest, start: Annotated[str, Query(max_length=400)] = ""
) -> list[dict[str, str]]:
    """What `[[start` could become."""
    site.rates.hit("looks", guest.room.id, guest.seat)

    def suggestions(view: View) -> list[dict[str, str]]:
        notes = finding.starting(view, start, MOST_SUGGESTED)
        titles, found = [name_key(each.title) for each in notes], []
        for note in notes:
            target = (
                f"/{note.folder}/{note.title}".replace("//", "/")
                if titles.count(name_key(note.title)) > 1
                else note.title
            )
            name = next((each for each in (note.title, *note.other_names) if name_key(start) in name_key(each)), target)
            link = target if name == target else f"{target}|{name}"
            found.append(
                {"link": f"[[{link}]]", "title": note.title, "about": note.folder if name == note.title else name}
            )
        return found

    return await site.backend.look(guest, suggestions)


@router.post("/import")
async def import_folder(request: Request, site: TheSite, guest: PageGuest, name: Name = "") -> Response:
    done = await take_in(request, site, guest, name)
    report = card(
        "imported",
        f"{counted(done.notes, 'note')} imported",
        "They are your secret. Show one from its own page, or all of them under My imports.",
        fold(f"To know: {len(done.warnings)}", *(Line(each, "warning") for each in done.warnings), unfolded=True),
    )
    return HTMLResponse(sheet_html(report))


@router.get("/import")
async def import_progress(site: TheSite, guest: PageGuest) -> models.Progress:
    return await how_far(site, guest)


@router.get("/export")
async def export_folder(request: Request, site: TheSite, guest: PageGuest) -> Response:
    return await give_out(request, site, guest)
