"""The round that tells devices of their move. All that it knows is in the database, so any server can make it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import httpx

from talemoot.engine.entries import stamp
from talemoot.engine.prompts import Prompt
from talemoot.refusal import Refusal
from talemoot.server.backend import Backend
from talemoot.server.logs import cause, log
from talemoot.server.room import Guest
from talemoot.server.writes import Key
from talemoot.web.push import devices
from talemoot.web.push.devices import Device, Told
from talemoot.web.push.notices import Notice, message, notices, worth_waiting
from talemoot.web.push.services import SECONDS_TO_ANSWER, Delivery, Sender

EVERY_SECONDS = 1.0
# Enough for every prompt that can be open, and for those that an undo can bring back.
KEYS_KEPT = 300
PAUSES = tuple(timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 60))


async def news_for(backend: Backend, guest: Guest, told: Told) -> list[Notice]:
    view = backend.view(guest)
    nudged = any(prompt.nudged for prompt in view.all(Prompt))
    nudges = await backend.entries(guest, Prompt.most, kind="nudge", newest_first=True) if nudged else []
    return list(notices(view, nudges, told.keys))


def having_heard(told: Told, news: list[Notice]) -> Told:
    return Told((*told.keys, *(key for notice in news for key in notice.keys))[-KEYS_KEPT:])


def _held_until(device: Device, now: datetime) -> int | None:
    if (quiet := device.body.quiet) and quiet.holds(now):
        return stamp(quiet.next(quiet.end, now))
    if device.looking > stamp(now):
        return device.looking
    return device.wake if device.told.failures and device.wake and device.wake > stamp(now) else None


class Teller:
    def __init__(self, backend: Backend, push_hosts: str) -> None:
        self._backend, self._push_hosts = backend, push_hosts
        self._sender: Sender | None = None
        self._starting = asyncio.Lock()
        # A slow push service holds up its own devices, and no others.
        self._under_way: dict[tuple[str, str], asyncio.Task[None]] = {}

    async def round(self) -> list[asyncio.Task[None]]:
        """Start on every device that is due."""
        for device in await self._backend.read(devices.due, self._backend.store, stamp(self._backend.clock())):
            if (key := (device.group_id, device.id)) not in self._under_way:
                self._under_way[key] = asyncio.create_task(self._attend(device))
        return list(self._under_way.values())

    async def _attend(self, device: Device) -> None:
        try:
            await self._tell(device)
        except Exception as error:
            log.error("A notification for group %s failed: %s", device.group_id, cause(error))
            await asyncio.sleep(PAUSES[0].total_seconds())
        finally:
            del self._under_way[device.group_id, device.id]

    async def _tell(self, device: Device) -> None:
        backend = self._backend
        room = await backend.room(device.group_id)
        guest = Guest(room, Key("", room.id, device.seat, device.issue), device.seat)
        try:
            guest.check()
        except Refusal:
            return await backend.write(devices.forget(device))
        head, name, now = room.state.head, backend.view(guest).group.name, backend.clock()
        news = await news_for(backend, guest, device.told)
        wake = _held_until(device, now) if news else None
        if wake or not news:
            await devices.advance(backend, device, device.told if news else Told(device.told.keys), head, wake)
            return None
        sender, wishes = await self._ready(), device.body
        # It is marked as told before it is sent, so that neither a second server nor a restart can repeat it.
        if not (claimed := await devices.advance(backend, device, having_heard(device.told, news), head, None)):
            return None
        ttl = worth_waiting(news, wishes.quiet, now)
        delivery = await sender.send(wishes.subscription, message(room.id, name, news), ttl, wishes.contact)
        if delivery is Delivery.GONE:
            await backend.write(devices.forget(device))
        elif delivery is Delivery.LATER and (failures := device.told.failures) < len(PAUSES):
            again = stamp(backend.clock() + PAUSES[failures])
            await devices.advance(backend, claimed, Told(device.told.keys, failures + 1), head, again)
        return None

    async def _ready(self) -> Sender:
        async with self._starting:
            if self._sender is None:
                key = await devices.signing_key(self._backend)
                # Loading the certificates takes a while.
                http = await asyncio.to_thread(httpx.AsyncClient, timeout=SECONDS_TO_ANSWER)
                self._sender = Sender(http, key, self._push_hosts)
            return self._sender

    async def close(self) -> None:
        """What is being sent gets a moment to arrive."""
        if self._under_way:
            for late in (await asyncio.wait(self._under_way.values(), timeout=2))[1]:
                late.cancel()
        if self._sender:
            await self._sender.http.aclose()


@asynccontextmanager
async def telling(backend: Backend, push_hosts: str) -> AsyncIterator[None]:
    teller = Teller(backend, push_hosts)

    async def for_ever() -> None:
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            try:
                await teller.round()
            except Exception as error:
                log.error("Notifications failed, and will be tried again: %s", cause(error))

    rounds = asyncio.create_task(for_ever())
    try:
        yield
    finally:
        rounds.cancel()
        await teller.close()
