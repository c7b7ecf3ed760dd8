"""What every route needs: the host, the operator's settings, and who is asking."""

import hmac
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.responses import Response

from talemoot.refusal import Refusal
from talemoot.server.backend import Admission, Backend
from talemoot.server.room import Guest
from talemoot.web.addresses import is_local, shareable_url
from talemoot.web.config import Config
from talemoot.web.rates import Rates
from talemoot.web.staging import Stages
from talemoot.web.tunnels import Tunnel

COOKIE_PREFIX = "seat_"
OPERATOR_COOKIE = "operator"
COOKIE_SECONDS = 400 * 24 * 3600


@dataclass(frozen=True)
class Site:
    backend: Backend
    config: Config
    rates: Rates
    tunnel: Tunnel | None = None
    operator_key: str = ""
    stages: Stages = field(default_factory=Stages)

    @property
    def public_url(self) -> str:
        """Empty if the server has none, or while its tunnel is not open."""
        return self.tunnel.url if self.tunnel else self.config.public_url.rstrip("/")

    def needs_key(self, request: HTTPConnection) -> bool:
        return bool(self.config.start_key) and not (self.tunnel and at_this_machine(request))

    def may_start(self, request: HTTPConnection, key: str) -> None:
        self.rates.hit("new groups", address(request))
        self.check_key(request, key)

    def check_key(self, request: HTTPConnection, key: str) -> None:
        if self.needs_key(request) and not same_secret(self.config.start_key, key.strip()):
            raise Refusal("forbidden", "Starting a group here needs a key: ask whoever runs this server.")

    def is_operator(self, request: HTTPConnection, key: str | None = None) -> bool:
        """A proxy can make a stranger seem to be at this machine, so it also takes the link that the server opened."""
        given = request.cookies.get(OPERATOR_COOKIE, "") if key is None else key
        return bool(self.operator_key) and at_this_machine(request) and same_secret(self.operator_key, given)

    def invite_url(self, request: HTTPConnection, code: str) -> str:
        return f"{self.public_url or shareable_url(self.config, request)}/join/{code}"

    def personal_url(self, request: HTTPConnection, token: str) -> str:
        return f"{self.public_url or shareable_url(self.config, request)}/seat/{token}"

    def remember(self, request: HTTPConnection, response: Response, admission: Admission) -> None:
        """One cookie for each group."""
        set_cookie(request, response, COOKIE_PREFIX + admission.guest.room.id, admission.token)


def set_cookie(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    """Scripts cannot read it, and other sites cannot post with it."""
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)


def same_secret(wanted: str, given: str) -> bool:
    return hmac.compare_digest(wanted.encode(), given.encode(errors="replace"))


def from_this_machine(request: HTTPConnection) -> bool:
    """Straight from it, and not by way of a proxy or the tunnel."""
    return is_local(address(request)) and not {"x-forwarded-for", "forwarded"} & set(request.headers)


def at_this_machine(request: HTTPConnection) -> bool:
    """Another site can point its own name at this machine, so a browser must have asked for a local name too."""
    return from_this_machine(request) and is_local(request.url.hostname)


def address(request: HTTPConnection) -> str:
    """Whom to count a rate against. One home has a whole IPv6 /64, so that counts as one address."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        found = IPv6Address(host)
        return str(found.ipv4_mapped or (found if found.is_loopback else IPv6Network((int(found), 64), strict=False)))
    return host


async def site_of(request: HTTPConnection) -> Site:
    site: Site = request.scope["state"]["site"]
    return site


TheSite = Annotated[Site, Depends(site_of)]


def cookie_token(request: HTTPConnection, group: str) -> str:
    return request.cookies.get(COOKIE_PREFIX + group, "")


def bearer_token(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def admitted(request: HTTPConnection, token: str) -> Guest:
    """To the group in the path. Whoever was admitted before the body was read is not looked up again."""
    state = request.scope["state"]
    guest: Guest | None = state.get("guest")
    if guest and not guest.room.closed:
        guest.check()
    else:
        guest = state["guest"] = await (await site_of(request)).backend.admit(token, request.path_params["group"])
    return guest


async def page_guest(request: HTTPConnection) -> Guest:
    """`?seat=` picks another seat that shares the device. Both are read here, which is quicker than declaring them."""
    guest = await admitted(request, cookie_token(request, request.path_params["group"]))
    return guest.as_seat(request.query_params.get("seat", "")) if request.scope["query_string"] else guest


PageGuest = Annotated[Guest, Depends(page_guest)]
