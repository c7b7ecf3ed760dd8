"""The server, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from talemoot.server.backend import Backend
from talemoot.server.upkeep import keep_up
from talemoot.web import (
    api,
    assets,
    coming_back,
    doors,
    errors,
    live,
    notes,
    odds_page,
    pictures,
    push,
    returning,
    search,
    table,
    takeaway,
    watch,
)
from talemoot.web.compressing import Compressing
from talemoot.web.config import Config
from talemoot.web.guards import Guard, Tunnelled
from talemoot.web.look.fonts import Fonts
from talemoot.web.rates import Rates
from talemoot.web.shortcut import Shortcut
from talemoot.web.site import Site
from talemoot.web.tunnels import Tunnel


def create_app(backend: Backend, config: Config, tunnel: Tunnel | None = None, operator_key: str = "") -> ASGIApp:
    metrics = watch.Metrics(backend)
    app: ASGIApp = Guard(Shortcut(create_routes(backend, config, metrics, tunnel, operator_key)))
    return watch.Timing(Tunnelled(app, tunnel.port) if tunnel else app, metrics)


def create_routes(
    backend: Backend, config: Config, metrics: watch.Metrics, tunnel: Tunnel | None = None, operator_key: str = ""
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        upkeep = asyncio.create_task(keep_up(backend))
        async with push.telling(backend, config.push_hosts):
            site = Site(backend, config, Rates(config.rate_limit), tunnel, operator_key)
            yield {"site": site, "metrics": metrics, "fonts": Fonts()}
        upkeep.cancel()
        await asyncio.wait([upkeep])

    app = FastAPI(title="Talemoot", version=version("talemoot"), lifespan=lifespan, docs_url=None, redoc_url=None)
    # Windows takes these from its registry, which may call a script plain text; a browser then refuses to run it.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    errors.install(app)
    # Routes are tried in order, and most requests are the table's.
    app.include_router(table.router, include_in_schema=False)
    app.include_router(api.router)
    for pages in (coming_back, live, notes, takeaway, doors, returning, pictures, search, odds_page, assets):
        app.include_router(pages.router, include_in_schema=False)
    app.include_router(push.router, include_in_schema=False)
    app.include_router(watch.router)
    app.mount("/static", StaticFiles(packages=[("talemoot.web", "static")]))
    app.add_middleware(Compressing)
    return app
