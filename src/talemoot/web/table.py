"""The table's page, and what its scripts ask for."""

import asyncio
from pathlib import PurePath
from typing import Any, Literal
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request
from markupsafe import Markup
from pydantic import BaseModel, Field
from starlette.responses import HTMLResponse, JSONResponse, Response

from talemoot import tables
from talemoot.cards.words import tidy
from talemoot.engine.deciding import may_give
from talemoot.engine.entries import Logged
from talemoot.engine.parsing import MOST_CHARACTERS
from talemoot.engine.records import HOST
from talemoot.group.corrections import entry_tools
from talemoot.group.rule_toml import decoded
from talemoot.refusal import Refusal
from talemoot.server.backend import Admission
from talemoot.server.room import Guest
from talemoot.web.addresses import is_local
from talemoot.web.api.asking import Given
from talemoot.web.coming_back import TAIL, EntryId, opening
from talemoot.web.giving import give, preview_of, read_sent
from talemoot.web.markup.packing import unpacked
from talemoot.web.patches import as_json
from talemoot.web.prose import prose
from talemoot.web.regions import regions_of
from talemoot.web.render import entry_html, fragment, page, parts_html
from talemoot.web.shown import draw_regions
from talemoot.web.site import PageGuest, Site, TheSite, cookie_token, page_guest, site_of
from talemoot.world.inline_rolls import to_be_rolled

router = APIRouter(prefix="/g/{group}")


@router.get("")
async def table(request: Request, site: TheSite, group: str, guest: PageGuest) -> Response:
    room = guest.room
    tail = (await site.backend.entries(guest, TAIL, newest_first=True))[::-1]
    opened = await opening(site.backend, guest, tail)
    drawn = draw_regions(room, guest.seat, site.backend.clock())
    places: dict[str, list[tuple[str, Markup]]] = {}
    for region in regions_of(room.game):
        places.setdefault(region.place, []).append((region.id, Markup(drawn[region.id])))
    response = page(
        "table.html",
        game=room.game,
        group=group,
        me=guest.seat,
        chosen_theme=site.backend.view(guest).group.theme,
        title=drawn["title"],
        places=places,
        tail=tail,
        older=len(tail) == TAIL,
        opened=opened,
    )
    # Each visit starts the cookie's life again.
    site.remember(request, response, Admission(guest, cookie_token(request, group)))
    return response


@router.post("/do")
async def do(request: Request) -> Response:
    """It reads its own arguments, so that `shortcut` can call it."""
    guest = await page_guest(request)
    status, answer = await give(await site_of(request), guest, await read_sent(request))
    return Response(as_json(answer), status, media_type="application/json")


@router.post("/preview")
async def show_preview(site: TheSite, guest: PageGuest, body: Given) -> Response:
    site.rates.hit("looks", guest.room.id, guest.seat)
    return HTMLResponse(await site.backend.look(guest, lambda view: unpacked(preview_of(view, body.request()))))


@router.post("/read")
async def read_upload(
    request: Request, site: TheSite, guest: PageGuest, kind: Literal["text", "tables"], name: str
) -> Response:
    """A file, as the text that its form would have been given by pasting."""
    site.rates.hit("looks", guest.room.id, guest.seat)
    data = await request.body()
    if kind == "text":
        return JSONResponse({"text": decoded(data), "warnings": []})
    loaded = await asyncio.to_thread(tables.read_file, PurePath(name).name, data)
    return JSONResponse({"text": tables.write(loaded.tables, "text"), "warnings": loaded.warnings[:5]})


@router.get("/older")
async def older(site: TheSite, guest: PageGuest, before: EntryId) -> Response:
    site.rates.hit("looks", guest.room.id, guest.seat)
    found = await site.backend.entries(guest, TAIL, before=before, newest_first=True)
    return JSONResponse({"entries": [entry_html(each) for each in reversed(found)], "more": len(found) == TAIL})


async def _entry(site: Site, guest: Guest, id: int) -> Logged:
    site.rates.hit("looks", guest.room.id, guest.seat)
    if found := await site.backend.entry(guest, id):
        return found
    raise Refusal("not_found", "There is no such entry: reload the page.")


@router.get("/tools")
async def tools(site: TheSite, guest: PageGuest, entry: EntryId) -> Response:
    found = await _entry(site, guest, entry)
    return HTMLResponse(parts_html(entry_tools(site.backend.view(guest), found).parts))


@router.get("/entry")
async def one_entry(site: TheSite, guest: PageGuest, entry: EntryId) -> Response:
    """For a reply to quote."""
    return HTMLResponse(entry_html(await _entry(site, guest, entry)))


class Draft(BaseModel):
    text: str = Field(max_length=MOST_CHARACTERS)


@router.post("/draft")
async def show_draft(site: TheSite, guest: PageGuest, body: Draft) -> Response:
    """A post as it will be read. Nothing is rolled until it is sent."""
    site.rates.hit("looks", guest.room.id, guest.seat)
    text = tidy(body.text, lines=True)
    return HTMLResponse(await site.backend.look(guest, lambda view: prose(text, to_be_rolled(view, text))))


@router.get("/commands")
async def commands(site: TheSite, guest: PageGuest) -> list[dict[str, Any]]:
    """For completion in the composer."""
    view = site.backend.view(guest)
    usable = sorted((each for each in view.game.commands if may_give(view, each)), key=view.game.is_common)
    return [{"names": [each.name, *each.aliases], "form": each.short_form, "help": each.help} for each in usable]


def _link_sheet(site: Site, url: str, **values: object) -> HTMLResponse:
    code = segno.make(url, micro=False).svg_data_uri(scale=5, border=3, light="#fff")
    local = is_local(urlsplit(url).hostname)
    return HTMLResponse(fragment("link.html", url=url, code=code, local=local, tunnel=site.tunnel, **values))


@router.get("/invite")
async def invite(request: Request, site: TheSite, group: str, guest: PageGuest) -> Response:
    url = site.invite_url(request, await site.backend.invite(guest, cookie_token(request, group)))
    return _link_sheet(
        site, url, title="Invite your friends", words="They open this link, give a name, and are seated."
    )


@router.get("/link")
async def personal_link(request: Request, site: TheSite, group: str, guest: PageGuest) -> Response:
    words = "It opens your seat on any other device, or after losing this one. Keep it somewhere safe, and to yourself."
    if guest.seat != guest.key.seat:
        words = "It moves your seat from this shared device to whichever one opens it. Keep it to yourself."
    token = await site.backend.own_token(guest, cookie_token(request, group))
    title = f"{site.backend.view(guest).me.name}'s personal link"
    return _link_sheet(site, site.personal_url(request, token), title=title, words=words)


@router.get("/reissue")
async def choose_seat(site: TheSite, guest: PageGuest) -> Response:
    view = site.backend.view(guest)
    seats = [seat for seat in view.players if view.holds(HOST) or guest.seat in (seat.id, seat.device)]
    return HTMLResponse(fragment("reissue.html", seats=seats, me=view.me, host=view.holds(HOST)))


@router.post("/reissue/{whose}")
async def reissue(request: Request, site: TheSite, guest: PageGuest, whose: str) -> Response:
    site.rates.hit("commands", guest.room.id, guest.seat)
    admission = await site.backend.reissue(guest, whose)
    name = site.backend.view(admission.guest).me.name
    words = f"The old link and devices are signed out. Give this to {name} alone."
    response = _link_sheet(
        site, site.personal_url(request, admission.token), title=f"A new link for {name}", words=words
    )
    if whose == guest.key.seat:
        site.remember(request, response, admission)
    return response
