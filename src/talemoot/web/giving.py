"""A page's commands and previews, which are the same whether they come by HTTP or over its socket."""

import json

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.requests import Request

from talemoot.cards.parts import Line, Unconfirmed
from talemoot.engine import deciding
from talemoot.engine.edits import Conflict
from talemoot.engine.view import View
from talemoot.refusal import Refusal
from talemoot.server.backend import Outcome
from talemoot.server.room import Guest
from talemoot.web.api.asking import Given
from talemoot.web.errors import status_of
from talemoot.web.markup.packing import NOTHING, Packed, joined
from talemoot.web.markup.parts import pieces_of
from talemoot.web.render import sheet_html
from talemoot.web.site import Site


class Sent(Given):
    saw: frozenset[str] | None = None

    def request(self) -> deciding.Request:
        return deciding.Request(self.text, self.command, self.args, self.saw, in_person=True)


async def read_sent(request: Request) -> Sent:
    body = await request.body()
    # Another site's form can send any text, but cannot call it JSON.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise RequestValidationError([{"loc": ("body",), "msg": "Send it as application/json"}])
    try:
        return Sent.model_validate(json.loads(body))
    except ValidationError as error:
        raise RequestValidationError([{**each, "loc": ("body", *each["loc"])} for each in error.errors()]) from None
    except (ValueError, RecursionError):
        raise RequestValidationError([{"loc": ("body",), "msg": "JSON decode error"}]) from None


async def give(site: Site, guest: Guest, sent: Sent) -> tuple[int, dict[str, object]]:
    """The answer, with its HTTP status."""
    site.rates.hit("commands", guest.room.id, guest.seat)
    try:
        outcome = await site.backend.give(guest, sent.request(), sent.id)
    except Conflict as clash:
        refusal: dict[str, object] = {"code": clash.code, "message": clash.message}
        return status_of(clash), refusal | {"theirs": clash.theirs, "seen": clash.seen}
    except Unconfirmed as asking:
        outcome = Outcome(shown=asking.shown)
    if outcome.shown:
        return 200, {"sheet": sheet_html(outcome.shown)}
    loud = any(each.entry.weight != "aside" for each in outcome.entries)
    return 200, {"loud": loud, "said": outcome.entries[-1].text() if outcome.entries else ""}


def preview_of(view: View, request: deciding.Request, *, quickly: bool = False) -> Packed:
    try:
        return joined(pieces_of(deciding.preview(view, request, quickly=quickly)))
    except Refusal as refusal:
        unfinished = refusal.code in ("missing", "bad_usage", "unknown_command")
        return NOTHING if unfinished else joined(pieces_of([Line(refusal.message, "warning")]))
