"""For whoever runs the server: its health, and Prometheus metrics. Neither names a player, or a group to a stranger."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from fastapi import APIRouter, Request
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from talemoot.cards.words import counted, listed
from talemoot.refusal import Refusal
from talemoot.server.backend import Backend
from talemoot.server.faults import READ_ONLY
from talemoot.web.site import Site, TheSite, from_this_machine, same_secret

router = APIRouter()

HEALTH_SECONDS = 3
_BUCKETS = (0.005, 0.02, 0.1, 0.5, 2, 10)
_COUNTED = {
    "commits": "Changes to groups that this server has stored.",
    "retries": "Commands that were sent again, and got their first result.",
    "deadlines": "Times that play went on because a deadline had passed.",
    "database_errors": "Reads and writes that the database failed.",
    "unreadable_groups": "Times that a group could not be opened.",
    "stalled_sockets": "Sockets that were given up on because they had stopped reading.",
}


class Metrics:
    def __init__(self, backend: Backend) -> None:
        self._backend, self.registry = backend, CollectorRegistry()
        self.requests = Histogram(
            "talemoot_request_seconds",
            "Time taken to answer HTTP requests.",
            ("route", "status"),
            buckets=_BUCKETS,
            registry=self.registry,
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)
        self.of_route = cache(self.requests.labels)

    def collect(self) -> Iterator[Metric]:
        backend = self._backend
        yield GaugeMetricFamily("talemoot_open_groups", "Groups that are in memory.", len(backend.rooms))
        yield GaugeMetricFamily("talemoot_sockets", "Pages and bots that are listening.", backend.counts["sockets"])
        yield GaugeMetricFamily("talemoot_damaged_groups", "Groups in which damage was met.", len(backend.damaged))
        yield GaugeMetricFamily("talemoot_read_only", "Whether the database refuses writes.", backend.read_only)
        for name, meaning in _COUNTED.items():
            yield CounterMetricFamily(f"talemoot_{name}", meaning, backend.counts[name])


class Timing:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self.app, self.metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self.app(scope, receive, noting_status)
        finally:
            # The route's pattern, since a path may hold a token.
            route = getattr(scope.get("route"), "path", "other")
            self.metrics.of_route(route, status).observe(time.perf_counter() - began)


def _is_operator(request: Request, site: Site) -> bool:
    if key := site.config.metrics_key:
        return same_secret(f"Bearer {key}", request.headers.get("authorization", ""))
    return from_this_machine(request)


async def _answers(backend: Backend) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(HEALTH_SECONDS):
            if await backend.read(backend.store.answers):
                # On SQLite the try would wait for the writer, so there a failed write is the first sign.
                if backend.store.shared or backend.read_only:
                    await backend.try_writing()
                return True
    return False


@router.get("/healthz")
async def health(request: Request, response: Response, site: TheSite) -> dict[str, str]:
    """Whether the server is up, and its database answers, takes writes and has shown no damage."""
    backend = site.backend
    if not await _answers(backend):
        raise Refusal("unavailable", "The server cannot reach its database: check that the database is running.")
    if backend.damaged:
        groups = sorted(filter(None, backend.damaged))
        which = listed(groups) if _is_operator(request, site) else counted(len(groups), "group")
        fault, message = "damaged", f"The database is damaged{f' in {which}' if groups else ''}: run talemoot check."
    elif backend.read_only:
        fault, message = "read_only", READ_ONLY
    else:
        return {"status": "ok"}
    # A balancer would take out every server for a fault that they share, and with them the groups that are well.
    response.status_code = 200 if backend.store.shared else 503
    return {"status": fault, "code": fault, "message": message}


@router.get("/metrics", include_in_schema=False)
async def metrics(request: Request, site: TheSite) -> Response:
    if not _is_operator(request, site):
        raise Refusal(
            "forbidden", "Metrics are for the operator: set TALEMOOT_METRICS_KEY and send it as a bearer token."
        )
    return Response(generate_latest(request.state.metrics.registry), media_type=CONTENT_TYPE_LATEST)
