"""Asking a server for anything as any seat, by the page's routes or the API's."""

import re
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from zipfile import ZipFile

from fastapi.routing import iter_route_contexts
from starlette.routing import WebSocketRoute
from websockets.sync.client import connect

from talemoot.server.backend import Backend
from talemoot.web.app import create_routes
from talemoot.web.config import Config
from talemoot.web.watch import Metrics
from tests.histories import store_at
from tests.serving import Caller

SOCKET = "SOCKET"


def _routes_of(app):
    return [
        (method, route.path)
        for route in iter_route_contexts(app.routes)
        for method in (
            [SOCKET] if isinstance(route.original_route, WebSocketRoute) else sorted(route.methods or ["GET"])
        )
        if method != "HEAD"
    ]


@cache
def routes(scratch):
    """Every method and path that the server has, so that a new route is tested without anyone's thinking of it."""
    with store_at(scratch / "routes.db") as store:
        return _routes_of(create_routes(backend := Backend(store), Config(), Metrics(backend)))


def credentials(group, token):
    return {"Cookie": f"seat_{group}={token}", "Authorization": f"Bearer {token}"} if token else {}


def filled(path, **values):
    return re.sub(r"\{(\w+)\}", lambda name: str(values.get(name[1], "1")), path)


def visit(caller, method, path, headers=(), **options):
    """One of the page's routes, with the seat's cookie."""
    cookie = {"Cookie": f"seat_{caller.group}={caller.token}"}
    response = caller.server.http.request(method, f"/g/{caller.group}{path}", headers=cookie | dict(headers), **options)
    caller.server.http.cookies.clear()
    return response


@contextmanager
def socket_to(server, path, headers):
    with connect(server.url.replace("http", "ws") + path, additional_headers=headers, proxy=None) as socket:
        yield socket


def text_of_book(response):
    """All that a saved story says. An EPUB is unpacked."""
    if response.headers["content-type"] != "application/epub+zip":
        return response.text
    with ZipFile(BytesIO(response.content)) as book:
        return "\n".join(name + book.read(name).decode(errors="replace") for name in book.namelist())


def imported(server, archive):
    response = server.http.post("/import", files={"file": archive})
    assert response.status_code == 303, response.text
    ((cookie, token),) = response.cookies.items()
    server.http.cookies.clear()
    return Caller(server, {"group": cookie.removeprefix("seat_"), "token": token}, "")
