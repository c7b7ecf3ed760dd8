"""What stands before every route: the origin check, who may send a body and of what size, and the security headers."""

import json
import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import unquote_plus, urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from talemoot.refusal import Refusal
from talemoot.server.obsidian import zips
from talemoot.server.pictures import formats
from talemoot.server.pictures.album import MOST_IN_ALL
from talemoot.tables import MAX_BYTES
from talemoot.web.addresses import is_local
from talemoot.web.errors import Unread
from talemoot.web.site import address, admitted, bearer_token, cookie_token, site_of

MOST_BODY_BYTES = 256_000
# Written out and packed again, pictures take a little more than they did.
MOST_ARCHIVE_BYTES = 8_000_000 + MOST_IN_ALL * 11 // 10
# The routes that can carry a pasted or uploaded table or rules file.
_BULKY_ROUTES = ("/do", "/preview", "/previews", "/read", "/commands", "/api/v1/groups", "/new/own")

_KEY_IN_PARTS = re.compile(rb'; name="key"\r\n(?:[^\r]+\r\n){0,5}\r\n([^\r]*)\r\n')
_KEY_IN_JSON = re.compile(rb'[{,]\s*"key"\s*:\s*("(?:[^"\\]|\\.)*+")')
_KEY_IN_FORM = re.compile(rb"(?:^|&)key=([^&]*)")

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        b"frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


def most_bytes(path: str) -> int:
    if path.endswith("/notes/import"):
        return zips.MOST_BYTES
    if path == "/import":
        return MOST_ARCHIVE_BYTES
    if path.endswith("/pictures"):
        return formats.MOST_BYTES
    return MAX_BYTES if path.endswith(_BULKY_ROUTES) else MOST_BODY_BYTES


async def _authorise(request: HTTPConnection) -> None:
    """By the group or the invite in the path. The routes that have neither take a key in their body."""
    site, named = await site_of(request), request.path_params
    if guest := request.scope["state"].get("guest"):
        guest.check()
    elif "group" in named:
        api = request.scope["path"].startswith("/api/")
        await admitted(request, bearer_token(request) if api else cookie_token(request, named["group"]))
    elif "invite" in named:
        try:
            await site.backend.invited_to(named["invite"])
        except Refusal:
            site.rates.hit("joins", address(request))
            raise


def _key_in(start: bytes) -> str:
    with suppress(ValueError):
        if found := _KEY_IN_PARTS.search(start):
            return found[1].decode()
        if found := _KEY_IN_JSON.search(start):
            return str(json.loads(found[1]))
        if found := _KEY_IN_FORM.search(start):
            return unquote_plus(found[1].decode())
    return ""


async def _allow_large(request: HTTPConnection, start: bytes) -> None:
    """With no seat, as for an archive, a large body must have begun with the start key."""
    site = await site_of(request)
    site.rates.hit("large uploads", address(request))
    if "group" not in request.path_params:
        if not (key := _key_in(start)) and site.needs_key(request):
            raise Refusal("forbidden", "Starting a group here needs a key: send it ahead of anything so large.")
        site.check_key(request, key)


class Body:
    """Every body comes through here, when its route is known and first asks for it."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        self._request, self._receive, self._limit = HTTPConnection(scope), receive, most_bytes(scope["path"])
        self._begun, self._received, self._start = False, 0, bytearray()

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            raise HTTPException(413, f"That is over the limit of {self._limit:,} bytes: send less at a time.")

    async def __call__(self) -> Message:
        try:
            if not self._begun:
                self._begun = True
                await _authorise(self._request)
                self._check_size(int(self._request.headers.get("content-length", 0)))
            message = await self._receive()
            body = message.get("body", b"")
            before, self._received = self._received, self._received + len(body)
            self._check_size(self._received)
            if before <= MOST_BODY_BYTES:
                self._start += body
                if self._received > MOST_BODY_BYTES:
                    await _allow_large(self._request, bytes(self._start[:MOST_BODY_BYTES]))
        except Refusal as refusal:
            raise Unread(refusal) from None
        return message


class Tunnelled:
    """What arrives on the tunnel's listener is from a stranger, over HTTPS, whatever it says of itself."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app, self.listener = app, ("127.0.0.1", port)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if tuple(scope.get("server") or ()) == self.listener:
            scope["client"] = (self._visitor(scope), 0)
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        await self.app(scope, receive, send)

    @staticmethod
    def _visitor(scope: Scope) -> str:
        """Tailscale replaces this header, and Cloudflare adds to its end. The rest, like any other, can be forged."""
        last = ",".join(HTTPConnection(scope).headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()
        with suppress(ValueError):
            if not is_local(str(ip_address(last))):
                return last
        return "tunnel"


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    def _from_elsewhere(self, scope: Scope) -> bool:
        """Browsers name the page that a post or socket comes from. Other clients name none, and carry no cookie."""
        headers = dict(scope["headers"])
        origin = headers.get(b"origin")
        if origin is None:
            return headers.get(b"sec-fetch-site") in (b"cross-site", b"same-site")
        public = urlsplit(scope["state"]["site"].public_url).netloc.encode()
        return origin.partition(b"://")[2] not in filter(None, (headers.get(b"host"), public))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if scope["type"] == "websocket":
            if self._from_elsewhere(scope):
                return await send({"type": "websocket.close", "code": 1008})
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                cache = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"
                own = list(message.get("headers", ()))
                caching = [] if b"cache-control" in dict(own) else [(b"cache-control", cache)]
                message["headers"] = [*own, *_HEADERS, *caching]
            await send(message)

        reading = scope["method"] in ("GET", "HEAD", "OPTIONS")
        if not reading and self._from_elsewhere(scope):
            refusal = {"code": "cross_site", "message": "That was sent from another site: use the table's own page."}
            return await JSONResponse(refusal, 403)(scope, receive, send_with_headers)
        # A download reads too, but only to hear whether its reader has gone.
        return await self.app(scope, receive if reading else Body(scope, receive), send_with_headers)
