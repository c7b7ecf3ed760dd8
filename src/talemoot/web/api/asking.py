"""What the API's routes share: who is asking, what they send, and how they may be refused."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from talemoot.client.models import Refused
from talemoot.engine import deciding
from talemoot.server.room import Guest
from talemoot.web.site import TheSite, admitted

REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refused, "description": words}
    for status, words in {
        400: "The rules or a limit refuse it. Nothing was changed.",
        401: "`signed_out`: the token is missing, is of another group, or its seat was removed or reissued.",
        403: "`forbidden`: this seat may not do that.",
        404: "`bad_invite` or `not_found`.",
        409: "`stale`: what it is about has closed. `changed`: someone else has edited it. "
        "`name_taken`: a seat has that name. `unconfirmed`: its `card` has the offer that goes ahead.",
        413: "`too_large`: the body is over the limit.",
        422: "`bad_request`: the request does not fit this description.",
        429: "`rate_limited`: try again after `Retry-After` seconds.",
        503: "`unavailable`: the database cannot be reached. Try again with the same `id`.",
    }.items()
}

Cursor = Annotated[int, Query(ge=0, lt=2**63, description="An entry's `id`, or a cursor from an earlier answer.")]
WithDrawn = Annotated[bool, Query(description="Give each entry its verdict, dice and working too.")]


async def bearer(given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]) -> str:
    return given.credentials if given else ""


Token = Annotated[str, Depends(bearer)]


async def api_guest(
    request: Request,
    group: str,
    token: Token,
    seat: Annotated[str, Query(description="Act as another seat on the same device, by its id.")] = "",
) -> Guest:
    guest = await admitted(request, token)
    guest.room.called(guest.seat)
    return guest.as_seat(seat)


ApiGuest = Annotated[Guest, Depends(api_guest)]


async def onlooker(site: TheSite, guest: ApiGuest) -> Guest:
    site.rates.hit("looks", guest.room.id, guest.seat)
    return guest


Onlooker = Annotated[Guest, Depends(onlooker)]


class Wording(BaseModel):
    """A typed line as `text`, or a `command` with its `args`."""

    text: str = Field("", examples=["/roll 2d10"])
    command: str = ""
    args: dict[str, Any] = Field(default_factory=dict, json_schema_extra={"default": {}})

    def request(self) -> deciding.Request:
        return deciding.Request(self.text, self.command, self.args)


class Given(Wording):
    """A typed line as `text`, or a `command` with its `args`. The `id` is any short text that is new for this seat."""

    id: str = Field(min_length=1, max_length=200, pattern=r"^[^\x00]*$")
