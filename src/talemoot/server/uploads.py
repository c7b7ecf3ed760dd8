"""Taking a picture in from a seat, and letting it go again."""

import asyncio
import secrets
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from talemoot.engine.clock import next_id
from talemoot.refusal import Refusal
from talemoot.server.backend import Backend
from talemoot.server.pictures import album
from talemoot.server.room import Guest, signed_out
from talemoot.server.writes import Behind
from talemoot.world.pictures import name_at

# One at a time, which bounds the memory that decoding takes and leaves play its threads.
_encoder = ThreadPoolExecutor(1, "pictures")


def picture_of(seat: str, data: bytes) -> album.Picture:
    from talemoot.server.pictures.encoding import encode

    suffix, encoded, thumbnail = encode(data)
    return album.Picture(f"{secrets.token_hex(16)}.{suffix}", seat, encoded, thumbnail)


async def add_picture(backend: Backend, guest: Guest, data: bytes) -> str:
    """Its address. Until a note, a post or a portrait shows it, only this seat can see it."""
    if backend.view(guest).me.bot:
        raise Refusal("forbidden", "A bot is no player: take a seat to add a picture.")
    picture = await asyncio.get_running_loop().run_in_executor(_encoder, picture_of, guest.seat, data)
    return await keep_picture(backend, guest, picture)


async def keep_picture(backend: Backend, guest: Guest, picture: album.Picture) -> str:
    try:
        added, _ = next_id(guest.room.state, backend.clock())
        await backend.write(lambda connection: album.add(connection, guest.room.id, picture, added))
    except Behind:
        raise signed_out() from None
    return picture.url


async def delete_pictures(backend: Backend, guest: Guest, urls: Sequence[str]) -> None:
    """Those that this seat added, for good. Wherever one was shown, its words are left."""
    names = [name_at(url) for url in urls]
    await backend.write(lambda connection: album.remove(connection, guest.room.id, guest.seat, names))
