"""The page's socket. It is sent new entries and what has changed in the regions that it has in sight, and may send its
commands and ask for previews."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket
from pydantic import BaseModel, Field, Json, ValidationError

from talemoot.cards.words import tidy
from talemoot.refusal import Refusal
from talemoot.server.logs import log
from talemoot.server.room import Guest
from talemoot.web.api.asking import Wording
from talemoot.web.coming_back import keep_up_to
from talemoot.web.errors import CRASHED, status_of
from talemoot.web.giving import Sent, give
from talemoot.web.markup.packing import PHRASES
from talemoot.web.news import News
from talemoot.web.patches import as_json
from talemoot.web.previews import Previews, Watched
from talemoot.web.render import entry_html
from talemoot.web.shown import Shown, Sight
from talemoot.web.site import Site, cookie_token, page_guest, site_of
from talemoot.web.sockets import READ_EVERY_SECONDS, Follower, turn_away
from talemoot.web.staging import Stage

router = APIRouter()


class Opening(BaseModel):
    """The socket's query: the last entry that the page has, and what it has in sight."""

    after: int = Field(0, ge=0, lt=2**63)
    sight: Json[Sight] | None = None


class Said(BaseModel):
    """One message from a page: a command to `do`, a `preview` to keep up in a `slot` or to stop, its new `sight`, or
    the entry that it has `read` up to."""

    do: Sent | None = None
    seat: str = ""
    slot: int | None = None
    preview: Wording | None = None
    once: bool = False
    sight: Sight | None = None
    read: int = Field(0, ge=0, lt=2**63 - 1)
    number: int = Field(0, ge=0, lt=2**53)


class WholePage:
    """One that names no `sight` is sent every changed region whole."""

    def __init__(self, guest: Guest) -> None:
        self._shown = Shown(guest.room.game, guest.seat)

    def compose(self, news: News, stage: Stage) -> str | None:
        regions = self._shown.update(stage)
        new, edited = ([entry_html(each) for each in some] for some in (news.entries, news.edited))
        whole = {"entries": new, "edited": edited, "struck": news.struck, "regions": regions}
        return as_json(whole) if news.last or news.struck or regions else None


class LivePage:
    def __init__(self, follower: Follower, site: Site, guest: Guest, token: str, sight: Sight) -> None:
        self._follower, self._site, self._guest, self._token = follower, site, guest, token
        self._shown, self.previews = Shown(guest.room.game, guest.seat, sight), Previews(site, follower.tell)
        # What the next message is to say besides.
        self._also: dict[str, object] = {"markup": PHRASES}

    def compose(self, news: News, stage: Stage) -> str | None:
        patches = self._shown.patches(stage)
        message, self._also = self._also, {}
        if news.entries:
            message["entries"] = list(map(stage.entry, news.entries))
        if news.edited:
            message["edited"] = list(map(stage.entry, news.edited))
        if news.struck:
            message["struck"] = news.struck
        if patches:
            message["patches"] = patches
        self.previews.follow(stage)
        return as_json(message) if message or news.last else None

    async def hear(self, text: str) -> None:
        try:
            said = Said.model_validate_json(text)
        except ValidationError:
            return await asyncio.sleep(READ_EVERY_SECONDS)
        if said.do:
            return await self._answer(said.do, said.seat)
        try:
            self._site.rates.hit("looks", self._guest.room.id, self._guest.seat)
        except Refusal:
            await asyncio.sleep(READ_EVERY_SECONDS)
        if said.sight:
            self._shown.look_at(said.sight)
            self._also["sighted"] = said.number
            self._follower.set()
        elif said.read:
            with suppress(Refusal):
                self._guest.check()
                await keep_up_to(self._site.backend, self._guest, said.read)
        elif said.slot is not None:
            with suppress(Refusal):
                guest = self._guest.as_seat(said.seat)
                self.previews.watch(
                    said.slot,
                    Watched(guest, said.preview.request(), said.number, not said.once) if said.preview else None,
                )
        return None

    async def _answer(self, sent: Sent, seat: str) -> None:
        site, group = self._site, self._guest.room.id
        try:
            guest = await site.backend.admit(self._token, group)
            status, answer = await give(site, guest.as_seat(seat), sent)
        except Refusal as refusal:
            status, answer = status_of(refusal), {"code": refusal.code, "message": tidy(refusal.message)}
        except Exception:
            log.exception("A command failed in group %s", group)
            status, answer = 500, {"code": "server_error", "message": CRASHED}
        answer = {"answers": sent.id, "status": status, **answer}
        if status == 200 and "answers" not in self._also and self._follower.next_in_line():
            self._also |= answer
        else:
            self._follower.tell(as_json(answer))
        if status != 200:
            await asyncio.sleep(READ_EVERY_SECONDS)


@router.websocket("/g/{group}/live")
async def live(socket: WebSocket) -> None:
    site = await site_of(socket)
    try:
        guest = await page_guest(socket)
        asked = Opening.model_validate({name: value for name, value in socket.query_params.items() if value})
        if await site.backend.last_seen(guest, asked.after) != asked.after:
            await socket.accept()
            raise Refusal("rewritten", "The page shows an entry that the group no longer has: reload it.")
    except Refusal as refusal:
        return await turn_away(socket, refusal)
    except ValidationError:
        return await turn_away(socket, Refusal("bad_request", "That is not what a page asks for: reload it."))
    follower = Follower(socket, site, guest, asked.after)
    if asked.sight is None:
        return await follower.follow(WholePage(guest).compose)
    page = LivePage(follower, site, guest, cookie_token(socket, guest.room.id), asked.sight)
    try:
        return await follower.follow(page.compose, page.hear)
    finally:
        page.previews.close()
