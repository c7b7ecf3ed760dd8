"""Having a worker write an export, for as long as its asker waits, and sending it."""

import asyncio
from collections.abc import Callable, Iterator
from typing import IO
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from talemoot.group.keeping import file_name
from talemoot.server.apart import reading_store
from talemoot.server.backend import Backend
from talemoot.server.room import Guest
from talemoot.server.working import PIECE_BYTES
from talemoot.web.exporting import Export, exported
from talemoot.web.site import Site

# As proxies log a request whose client has gone.
_NOBODY_WAITS = 499


def _in_pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while piece := file.read(PIECE_BYTES):
            yield piece


async def _made(backend: Backend, guest: Guest, write: Callable[[Export], None]) -> IO[bytes]:
    async with backend.worker(backend.lanes.histories) as worker:
        store = await worker.hold(reading_store, backend.store.engine.url)
        return await worker.take(await worker.hold(exported, write, store, guest.key, guest.seat, backend.clock()))


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def download(
    request: Request, site: Site, guest: Guest, suffix: str, media_type: str, write: Callable[[Export], None]
) -> Response:
    site.rates.hit("exports", guest.room.id, guest.key.seat)
    making, leaving = asyncio.create_task(_made(site.backend, guest, write)), asyncio.create_task(_until_gone(request))
    try:
        done, _ = await asyncio.wait([making, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        making.cancel()
        leaving.cancel()
    if making not in done:
        leaving.result()
        return Response(status_code=_NOBODY_WAITS)
    file, name = making.result(), quote(file_name(site.backend.view(guest).group.name, suffix))
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}", "Content-Length": str(file.tell())}
    return StreamingResponse(_in_pieces(file), headers=headers, media_type=media_type)
