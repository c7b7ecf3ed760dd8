"""Two hosts on one PostgreSQL."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import delete, update

from talemoot.engine.records import Pace
from talemoot.server import peers, schema
from talemoot.server.backend import open_backend
from talemoot.server.peers import keep_in_touch
from talemoot.server.upkeep import look_round, meet_all_due
from tests.darts import refused
from tests.hosting import Clock, comes_about, log_of, say, seat

pytestmark = pytest.mark.anyio


@pytest.fixture
async def hosts(postgres_url):
    clock = Clock()
    async with open_backend(postgres_url, clock=clock) as one, open_backend(postgres_url, clock=clock) as two:
        yield one, two


def listeners(postgres, hosts):
    name = hosts[0].store.engine.url.database
    return {*postgres.sql("SELECT pid FROM pg_stat_activity WHERE datname = %s AND query LIKE 'LISTEN%%'", name)}


@asynccontextmanager
async def in_touch(postgres, hosts):
    """With notices, and no polling."""
    tasks = [asyncio.create_task(keep_in_touch(backend)) for backend in hosts]
    try:
        await comes_about(lambda: len(listeners(postgres, hosts)) == len(hosts))
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def test_commands_through_both_at_once_make_one_history(hosts):
    players = await seat(hosts[0], "Ana", "Ben", "Cy")
    # Each command goes to both, as when a player's first try is slow.
    tries = [say(backend, each, "/roll 1d1000000", str(n)) for n in range(8) for each in players for backend in hosts]
    answers = await asyncio.gather(*tries)
    assert answers[::2] == answers[1::2]
    rolls = [[each] for each in await log_of(hosts[1], players[0]) if each["kind"] == "roll"]
    assert rolls == sorted(answers[::2], key=lambda answer: answer[0]["id"])
    one, two = [(await backend.admit(players[0].token)).room.state for backend in hosts]
    assert one == two


async def test_a_seat_reissued_on_one_is_signed_out_on_the_other(hosts):
    ana, ben = await seat(hosts[0], "Ana", "Ben")
    await say(hosts[1], ben, "Hello")
    await hosts[0].reissue(ana.guest, "s2")
    with refused("signed_out"):
        await say(hosts[1], ben, "Hello again")


async def test_each_deadline_is_met_once_though_both_go_for_it(hosts):
    groups = [(await seat(hosts[0], "Ana", "Ben", pace=Pace.POST))[0] for _ in range(5)]
    for ana in groups:
        await say(hosts[0], ana, "/ask Is it locked?")
        await say(hosts[1], ana, "/odds likely")
    hosts[0].clock.pass_(days=1)
    await asyncio.gather(*map(meet_all_due, hosts))
    assert sum(backend.counts["deadlines"] for backend in hosts) == len(groups)
    for ana in groups:
        assert [each["kind"] for each in await log_of(hosts[0], ana)].count("answer") == 1


async def test_a_notice_wakes_the_other_even_after_its_connection_was_cut(postgres, postgres_url, hosts):
    (ana,) = await seat(hosts[0], "Ana")
    far = await hosts[1].room(ana.guest.room.id)
    async with in_touch(postgres, hosts):
        with far.listening("s1", asyncio.Event()):
            for _ in range(2):
                await say(hosts[0], ana, "Hello")
                await comes_about(lambda: far.state == ana.guest.room.state)
                cut = listeners(postgres, hosts)
                postgres.cut_connections(postgres_url)
                await comes_about(lambda cut=cut: len(listeners(postgres, hosts) - cut) == 2)


async def test_polling_finds_what_no_notice_told_of(hosts):
    (ana,) = await seat(hosts[0], "Ana")
    far = await hosts[1].room(ana.guest.room.id)
    with far.listening("s1", asyncio.Event()) as woken:
        woken.clear()
        await say(hosts[0], ana, "Hello")
        await look_round(hosts[1])
        assert (woken.is_set(), far.state) == (True, ana.guest.room.state)


async def test_a_seat_is_here_on_every_server_until_it_leaves(postgres, hosts):
    ana, _ = await seat(hosts[0], "Ana", "Ben")
    near, far = ana.guest.room, await hosts[1].room(ana.guest.room.id)
    async with in_touch(postgres, hosts):
        with near.listening("s1", asyncio.Event()):
            with far.listening("s2", asyncio.Event()):
                await comes_about(lambda: near.here == far.here == {"s1", "s2"})
            await comes_about(lambda: near.here == {"s1"})


async def test_the_seats_of_a_silent_server_are_gone_until_it_renews_them(postgres, hosts, monkeypatch):
    ana, _ = await seat(hosts[0], "Ana", "Ben")
    near, far = ana.guest.room, await hosts[1].room(ana.guest.room.id)
    async with in_touch(postgres, hosts):
        with near.listening("s1", asyncio.Event()), far.listening("s2", asyncio.Event()):
            await comes_about(lambda: near.here == far.here == {"s1", "s2"})
            await hosts[0].write(lambda connection: connection.execute(update(schema.presence).values(until=1)))
            await look_round(hosts[0])
            assert near.here == {"s1"}
            await hosts[0].write(lambda connection: connection.execute(delete(schema.presence)))
            monkeypatch.setattr(peers, "RENEW_SECONDS", 0.05)
            hosts[1].changed(far)
            await comes_about(lambda: near.here == {"s1", "s2"})


async def test_a_rewrite_on_one_closes_the_others_room(hosts):
    (ana,) = await seat(hosts[0], "Ana")
    far = await hosts[1].room(ana.guest.room.id)
    await hosts[0].rewrite(ana.guest.room, lambda connection: None)
    await look_round(hosts[1])
    assert (far.closed, far.rewritten) == (True, True)
    assert await say(hosts[1], ana, "Hello")
    await hosts[0].rewrite(await hosts[0].room(far.id), lambda connection: connection.execute(delete(schema.groups)))
    with refused("signed_out"):
        await hosts[1].admit(ana.token, far.id)


async def test_a_commit_that_one_cannot_read_closes_that_room_alone(hosts):
    (ana,), (ben,) = await seat(hosts[0], "Ana"), await seat(hosts[0], "Ben")
    harmed, sound = [await hosts[1].room(each.guest.room.id) for each in (ana, ben)]
    await say(hosts[0], ana, "Hello", "newer")
    await say(hosts[0], ben, "Hello")
    harm = update(schema.commits).filter_by(request="newer").values(body="[{")
    await hosts[0].write(lambda connection: connection.execute(harm))
    await look_round(hosts[1])
    assert (harmed.closed, sound.state) == (True, ben.guest.room.state)
