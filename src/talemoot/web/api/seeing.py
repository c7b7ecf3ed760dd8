"""The group as one seat sees it: its cards, its log, and the live stream of both."""

import json
from typing import Annotated

from fastapi import APIRouter, Path, Query, WebSocket
from starlette.responses import JSONResponse, Response

from talemoot.client import models
from talemoot.client.describing import sheets_of, view_of
from talemoot.engine.entry_json import entry_to_json
from talemoot.engine.game import Place
from talemoot.group.corrections import entry_tools
from talemoot.refusal import Refusal
from talemoot.web.api.asking import Cursor, Onlooker, WithDrawn
from talemoot.web.news import News
from talemoot.web.site import TheSite, bearer_token
from talemoot.web.sockets import Follower, turn_away
from talemoot.web.staging import Stage

router = APIRouter(prefix="/groups/{group}")

PAGE_SIZE = 200

Places = Annotated[list[Place], Query(default_factory=list, description="Whose cards to give; it can be repeated.")]


@router.get("/view")
async def get_view(site: TheSite, guest: Onlooker, place: Places) -> models.View:
    """The seats, what waits for whom, and the cards of the places asked for, or of all."""
    return view_of(site.backend.view(guest), guest.room.id, place or Place)


@router.get("/sheets")
async def get_sheets(site: TheSite, guest: Onlooker) -> models.Sheets:
    """The numbers, conditions and items of the characters and the cast's people, as far as this seat may see them."""
    return sheets_of(site.backend.view(guest))


@router.get("/entries", response_model=models.Page)
async def list_entries(
    site: TheSite,
    guest: Onlooker,
    after: Cursor = 0,
    before: Cursor = 0,
    last: Annotated[int, Query(ge=0, le=PAGE_SIZE, description="Give the newest so many, to page back.")] = 0,
    drawn: WithDrawn = False,
) -> Response:
    """The log as this seat may see it, oldest first, 200 entries at a time."""
    most = last or PAGE_SIZE
    found = await site.backend.entries(
        guest, most + 1, after=after, before=before or 2**63 - 1, newest_first=bool(last)
    )
    page = [entry_to_json(logged, drawn=drawn) for logged in found[:most]]
    return JSONResponse({"entries": page[::-1] if last else page, "next": page[-1]["id"] if found[most:] else None})


@router.get("/entries/{entry}/tools")
async def get_tools(site: TheSite, guest: Onlooker, entry: Annotated[int, Path(ge=1, lt=2**62)]) -> models.Showing:
    """What this seat can do about one entry: undo it, correct it, reroll, or propose another rule."""
    found = await site.backend.entry(guest, entry)
    if not found:
        raise Refusal("not_found", "There is no such entry: give the id of one from the log.")
    return models.Showing(parts=entry_tools(site.backend.view(guest), found).parts)


@router.websocket("/stream")
async def stream(
    socket: WebSocket, site: TheSite, group: str, place: Places, after: Cursor = 0, drawn: WithDrawn = False
) -> None:
    """Each message is an `Update`."""
    try:
        guest = await site.backend.admit(bearer_token(socket), group)
        kept = await site.backend.last_seen(guest, after)
    except Refusal as refusal:
        # Only an open socket can carry the code that tells a lost seat from a busy server.
        await socket.accept()
        return await turn_away(socket, refusal)
    sent: models.View | None = None
    # Said in the first message, since a client that is closed on comes back with the same cursor.
    lost, after = {"rewritten": True} if kept != after else {}, kept

    def compose(news: News, stage: Stage) -> str | None:
        nonlocal sent, after, lost
        view = view_of(site.backend.view(guest), group, place)
        changed, sent, also, lost = view != sent, view, lost, {}
        if not (news.last or news.struck or changed):
            return None
        after = news.last or after
        return json.dumps(
            {
                "entries": [entry_to_json(logged, drawn=drawn) for logged in news.entries],
                "struck": news.struck,
                "edited": [entry_to_json(logged, drawn=drawn) for logged in news.edited],
                "view": view.model_dump(mode="json") if changed else None,
                "cursor": str(after),
                **also,
            }
        )

    return await Follower(socket, site, guest, after).follow(compose)
