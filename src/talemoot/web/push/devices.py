"""The browsers that asked to be told, as they are stored. Every read blocks."""

from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Select, delete, insert, select, update

from talemoot.server.backend import Backend
from talemoot.server.schema import groups, push_devices, server_notes
from talemoot.server.store import Store
from talemoot.server.writes import Behind, Write
from talemoot.web.push.notices import Quiet
from talemoot.web.push.services import Subscription, new_signing_key

MOST_A_SEAT = 10
_SIGNING_KEY = "push key"
_columns = push_devices.c


@dataclass(frozen=True)
class Wishes:
    subscription: Subscription
    quiet: Quiet | None
    # The site's own address, by which a push service can find its operator.
    contact: str
    since: int


@dataclass(frozen=True)
class Told:
    # The keys of the latest notices.
    keys: tuple[str, ...] = ()
    # How many times running the push service has put us off.
    failures: int = 0


@dataclass(frozen=True)
class Device:
    group_id: str
    id: str
    seat: str
    issue: int
    body: Wishes
    told: Told
    head: int = 0
    version: int = 0
    wake: int | None = None
    looking: int = 0


_WISHES, _TOLD = TypeAdapter(Wishes), TypeAdapter(Told)


def _row(device: Device) -> dict[str, object]:
    return vars(device) | {
        "body": _WISHES.dump_json(device.body).decode(),
        "told": _TOLD.dump_json(device.told).decode(),
    }


def _found(store: Store, query: Select[tuple[object, ...]]) -> list[Device]:
    with store.engine.connect() as connection:
        rows = connection.execute(query).mappings().all()
    return [
        Device(**{**row, "body": _WISHES.validate_json(row["body"]), "told": _TOLD.validate_json(row["told"])})
        for row in rows
    ]


def _this(device: Device) -> ColumnElement[bool]:
    return (_columns.group_id == device.group_id) & (_columns.id == device.id)


def of_seat(store: Store, group: str, seat: str) -> list[Device]:
    return _found(store, select(push_devices).filter_by(group_id=group, seat=seat))


def due(store: Store, now: int) -> list[Device]:
    """Those whose group has moved on since they were last looked at, or whose wait is over."""
    query = select(push_devices).join(groups, groups.c.id == _columns.group_id)
    return _found(store, query.where((groups.c.head > _columns.head) | (_columns.wake <= now)))


def forget(device: Device) -> Write:
    return lambda connection: connection.execute(
        delete(push_devices).where(_this(device), _columns.seat == device.seat, _columns.issue == device.issue)
    )


def add(device: Device) -> Write:
    """A browser has one seat in a group, so this takes the place of any that it had."""

    def write(connection: Connection) -> None:
        connection.execute(delete(push_devices).where(_this(device)))
        connection.execute(insert(push_devices), _row(device))

    return write


def rewish(device: Device, wishes: Wishes) -> Write:
    """What was being held is looked at again under the new wishes."""
    values = {"body": _WISHES.dump_json(wishes).decode(), "head": 0, "version": _columns.version + 1}
    return lambda connection: connection.execute(update(push_devices).where(_this(device)).values(values))


def mark_looking(group: str, seat: str, until: int) -> Write:
    values = {"looking": until, "head": 0}
    return lambda connection: connection.execute(
        update(push_devices).filter_by(group_id=group, seat=seat).values(values)
    )


async def advance(backend: Backend, device: Device, told: Told, head: int, wake: int | None) -> Device | None:
    """Store what has been decided, unless another server, or the player, has changed the device since it was read."""
    after = replace(device, told=told, head=head, wake=wake, version=device.version + 1)
    values = {name: value for name, value in _row(after).items() if name in ("told", "head", "wake", "version")}
    query = update(push_devices).where(_this(device), _columns.version == device.version).values(values)
    won = False

    def write(connection: Connection) -> None:
        nonlocal won
        won = bool(connection.execute(query).rowcount)

    await backend.write(write)
    return after if won else None


async def signing_key(backend: Backend) -> str:
    """Made when first needed, and kept in the database: a subscription works only with the key that it was made for."""

    def read() -> str | None:
        with backend.store.engine.connect() as connection:
            key: str | None = connection.scalar(select(server_notes.c.value).filter_by(name=_SIGNING_KEY))
        return key

    def make(connection: Connection) -> None:
        connection.execute(insert(server_notes), {"name": _SIGNING_KEY, "value": new_signing_key()})

    while (key := await backend.read(read)) is None:
        # Another server may get there first, and then its key is the one.
        with suppress(Behind):
            await backend.write(make)
    return str(key)
