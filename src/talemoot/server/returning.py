"""The tokens of players who come back without one."""

import secrets

from talemoot.engine.deciding import perform
from talemoot.group.returning import CODES, SeatRequest, ask_back, request_with, return_at_server
from talemoot.server.backend import Admission, Backend
from talemoot.server.keys import digest, new_token
from talemoot.server.room import Room
from talemoot.server.writes import Key


def _proof(room: Room, token: str) -> str:
    """It is in the group's archives too, where it must open no copy of the group."""
    return digest(f"{room.id} {token}")


async def ask_for_seat(backend: Backend, room: Room, seat: str) -> str:
    """Gives a token that opens nothing until the request is granted."""
    token, code = new_token(), secrets.choice(CODES)
    await backend.commit(
        room,
        "",
        lambda state, context: perform(
            room.game, state, context, lambda tx: ask_back(tx, seat, _proof(room, token), code)
        ),
        request=secrets.token_hex(8),
    )
    return token


def request_of(backend: Backend, room: Room, token: str) -> SeatRequest | None:
    return request_with(room.view("", backend.clock()), _proof(room, token))


async def take_back(backend: Backend, room: Room, granted: SeatRequest, token: str) -> Admission:
    """It can be done again, should the answer be lost on the way."""
    await backend.keep_key(Key(digest(token), room.id, granted.seat, granted.issue))
    return Admission(await backend.admit(token), token)


async def open_hosts_seat(backend: Backend, group: str) -> Admission:
    return await backend.seat(await backend.room(group), "", return_at_server)
