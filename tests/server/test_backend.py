import asyncio
import gc
import math
import weakref
from threading import current_thread

import pytest
from sqlalchemy import delete, event, select, update
from sqlalchemy.exc import OperationalError

from talemoot.engine.deciding import Request
from talemoot.engine.records import Pace
from talemoot.server import backend as backends
from talemoot.server import rooms, schema, upkeep
from talemoot.server.backend import open_backend
from talemoot.server.room import SNAPSHOT_EVERY
from talemoot.server.upkeep import look_round, meet_all_due
from talemoot.server.writes import keep_note
from tests.darts import refused
from tests.hosting import Clock, comes_about, log_of, say, seat

pytestmark = pytest.mark.anyio

ROLL = "/roll 1d1000000"


@pytest.fixture
async def backend(database):
    async with open_backend(database) as opened:
        yield opened


async def run(backend, statement):
    await backend.write(lambda connection: connection.execute(statement))


async def test_a_retry_gets_the_first_result_even_at_once_or_after_a_restart(database):
    async with open_backend(database) as backend:
        ana, ben = await seat(backend, "Ana", "Ben")
        first, *again = await asyncio.gather(*(say(backend, ana, ROLL, "r") for _ in range(3)))
        assert again == [first, first]
        assert await say(backend, ben, ROLL, "r") != first
    async with open_backend(database) as backend:
        assert await say(backend, ana, ROLL, "r") == first
        assert [each["kind"] for each in await log_of(backend, ana)].count("roll") == 2


async def test_a_retry_gets_its_result_though_the_rules_would_now_refuse_it(backend):
    (ana,) = await seat(backend, "Ana")
    await say(backend, ana, "/ask Is it locked?")
    answer = await say(backend, ana, "/odds likely", "r")
    assert await say(backend, ana, "/odds likely", "r") == answer
    with refused("nothing_open"):
        await say(backend, ana, "/odds likely", "new")


async def test_a_restart_changes_nothing_with_or_without_snapshots(database):
    async with open_backend(database) as backend:
        ana, ben = await seat(backend, "Ana", "Ben")
        for who, text in [(ana, "/ask Is it locked?"), (ben, "/odds likely"), (ana, "/secret d6"), (ana, "/undo")]:
            await say(backend, who, text)
        before = ana.guest.room.state, await log_of(backend, ana)
    for replayed in (0, 6):
        async with open_backend(database) as backend:
            room = (await backend.admit(ana.token)).room
            assert (room.state, await log_of(backend, ana), room.unsnapped) == (*before, replayed)
            await run(backend, delete(schema.snapshots))


async def test_a_crash_leaves_little_to_replay(backend):
    (ana,) = await seat(backend, "Ana")
    for _ in range(SNAPSHOT_EVERY + 2):
        await backend.give(ana.guest, Request("Hello"))
    await comes_about(lambda: backend.store.load(ana.guest.room.id) == (ana.guest.room.state, 3))


async def test_a_host_that_only_reads_writes_no_snapshot(database):
    async with open_backend(database) as backend:
        (ana,) = await seat(backend, "Ana")
        async with open_backend(database, writing=False) as reader:
            await reader.room(ana.guest.room.id)
        assert backend.store.load(ana.guest.room.id)[1] == 1


async def test_no_token_or_invite_is_stored_and_no_digest_lets_anyone_in(backend):
    ana, ben = await seat(backend, "Ana", "Ben")
    invite, renewed = await backend.invite(ana.guest, ana.token), await backend.reissue(ana.guest, ben.guest.seat)
    with backend.store.engine.connect() as connection:
        stored = repr(
            [tuple(row) for table in schema.metadata.sorted_tables for row in connection.execute(select(table))]
        )
    assert ana.guest.key.digest in stored
    assert not [secret for secret in (ana.token, ben.token, renewed.token, invite) if secret in stored]
    for wrong in (ana.guest.key.digest, ben.token, invite):
        with refused("signed_out"):
            await backend.admit(wrong)


async def test_nothing_is_shown_of_a_command_that_could_not_be_stored(backend):
    (ana,) = await seat(backend, "Ana")
    room, before = ana.guest.room, ana.guest.room.state

    def fail(connection):
        raise OperationalError("COMMIT", None, OSError("disk I/O error"))

    event.listen(backend.store.engine, "commit", fail, once=True)
    with room.listening("s1", asyncio.Event()) as woken:
        woken.clear()
        with refused("unavailable", "try again"):
            await backend.give(ana.guest, Request(ROLL), "r")
        assert (room.state, woken.is_set()) == (before, False)


async def test_a_commit_whose_acknowledgement_is_lost_is_found_again(backend, monkeypatch):
    (ana,) = await seat(backend, "Ana")
    invite, write = await backend.invite(ana.guest, ana.token), backend.store.write

    def commit_and_hang_up(writes):
        write(writes)
        raise OperationalError("COMMIT", None, OSError("server closed the connection"))

    monkeypatch.setattr(backend.store, "write", commit_and_hang_up)
    ben, (cy,) = await backend.join(invite, "Ben"), [await backend.start_group("orical", "Another", "Cy")]
    rolls = [await say(backend, each, ROLL, "r") for each in (ben, cy)]
    assert [(await log_of(backend, each))[-1:] for each in (ben, cy)] == rolls


async def test_a_caller_that_goes_away_leaves_the_room_and_the_store_agreeing(backend):
    (ana,) = await seat(backend, "Ana")
    giving = asyncio.create_task(backend.give(ana.guest, Request(ROLL), "r"))
    while not ana.guest.room.lock.locked():
        await asyncio.sleep(0)
    giving.cancel()
    async with ana.guest.room.lock:
        assert backend.store.load(ana.guest.room.id)[0] == ana.guest.room.state
        assert backend.store.answer(ana.guest.room.id, "s1", "r")


async def test_commands_that_wait_together_share_a_commit_and_a_bad_write_harms_none(backend):
    players = [(await seat(backend, "Ana"))[0] for _ in range(8)]
    commits = []
    event.listen(backend.store.engine, "commit", commits.append)
    await asyncio.gather(*(backend.give(each.guest, Request(ROLL)) for each in players))
    assert len(commits) == 1
    bad = backend.write(keep_note("no such group", "s1", "read", "1"))
    *good, failed = await asyncio.gather(*(say(backend, each, ROLL) for each in players), bad, return_exceptions=True)
    assert isinstance(failed, Exception)
    assert good == [(await log_of(backend, each))[-1:] for each in players]


async def test_a_full_sqlite_file_refuses_commands_until_there_is_room(tmp_path):
    most = ["1"]
    async with open_backend(str(tmp_path / "a.db")) as backend:
        (ana,) = await seat(backend, "Ana")
        event.listen(backend.store.engine, "checkout", lambda db, *_: db.execute(f"PRAGMA max_page_count={most[0]}"))
        before = await log_of(backend, ana)
        with refused("unavailable", "try again"):
            await say(backend, ana, "A long speech. " * 250, "r")
        assert await log_of(backend, ana) == before
        most[0] = "100000"
        speech = await say(backend, ana, "A long speech. " * 250, "r")
        assert await log_of(backend, ana) == before + speech


async def awaiting_ben(backend):
    ana, _ = await seat(backend, "Ana", "Ben", pace=Pace.POST)
    await say(backend, ana, "/ask Is it locked?")
    await say(backend, ana, "/odds likely")
    return ana


async def answers(backend, admission):
    return [each["kind"] for each in await log_of(backend, admission)].count("answer")


async def test_a_deadline_survives_a_restart_and_is_met_once_with_nobody_there(database):
    clock = Clock()
    async with open_backend(database, clock=clock) as backend:
        ana = await awaiting_ben(backend)
    async with open_backend(database, clock=clock) as backend:
        clock.pass_(hours=23, minutes=59)
        await meet_all_due(backend)
        assert not backend.rooms
        clock.pass_(minutes=1)
        await asyncio.gather(meet_all_due(backend), meet_all_due(backend))
        assert (await answers(backend, ana), backend.counts["deadlines"]) == (1, 1)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda id: update(schema.commits).filter_by(group_id=id).values(body="[{"), "restore a backup"),
        (lambda id: delete(schema.commits).filter_by(group_id=id, seat="s1"), "restore a backup"),
        (lambda id: update(schema.groups).filter_by(id=id).values(game="whist"), "“whist”, which is not installed"),
    ],
    ids=["damaged", "cut short", "its game is missing"],
)
async def test_a_group_that_cannot_be_opened_harms_no_other_and_is_logged_once(database, caplog, harm, words):
    clock = Clock()
    async with open_backend(database, clock=clock) as backend:
        harmed, sound = await awaiting_ben(backend), await awaiting_ben(backend)
        backend.drop(harmed.guest.room)
        await run(backend, harm(harmed.guest.room.id))
        clock.pass_(days=1)
        for _ in range(5):
            await meet_all_due(backend)
            with refused("unreadable", words):
                await backend.admit(harmed.token)
        assert (await answers(backend, sound), backend.counts["unreadable_groups"]) == (1, 1)
    assert [harmed.guest.room.id in message for message in caplog.messages] == [True]


async def test_a_group_that_has_been_mended_opens_without_a_restart(backend, monkeypatch, caplog):
    monkeypatch.setattr(rooms, "REST_SECONDS", 0)
    (ana,) = await seat(backend, "Ana")
    backend.drop(ana.guest.room)
    await run(backend, update(schema.groups).values(game="whist"))
    for _ in range(3):
        with refused("unreadable"):
            await backend.admit(ana.token)
    await run(backend, update(schema.groups).values(game="orical"))
    assert await say(backend, ana, ROLL)
    assert len(caplog.messages) == 1


async def test_idle_groups_leave_memory_and_watched_ones_stay(backend, monkeypatch):
    (idle,), (watched,) = await seat(backend, "Ana"), await seat(backend, "Ben")
    token, left = idle.token, weakref.ref(idle.guest.room)
    del idle
    monkeypatch.setattr(upkeep, "IDLE_SECONDS", 0)
    with watched.guest.room.listening("s1", asyncio.Event()):
        await look_round(backend)
    await comes_about(lambda: gc.collect() >= 0 and left() is None)
    await backend.write(lambda connection: None)
    assert list(backend.rooms) == [watched.guest.room.id]
    assert (await backend.admit(token)).room.unsnapped == 0


async def test_a_rewrite_closes_the_room_unless_it_is_refused(backend):
    (ana,) = await seat(backend, "Ana")
    with pytest.raises(ZeroDivisionError):
        await backend.rewrite(ana.guest.room, lambda connection: 1 / 0)
    assert (await backend.give(ana.guest, Request(ROLL))).entries
    await backend.rewrite(ana.guest.room, lambda connection: None)
    with refused("unavailable"):
        await backend.give(ana.guest, Request(ROLL))
    assert await say(backend, ana, ROLL)


async def test_a_write_that_nobody_waits_for_goes_in_alone_or_on_closing_and_harms_no_other(database):
    async with open_backend(database) as backend:
        (ana,) = await seat(backend, "Ana")
        group = ana.guest.room.id
        backend.write_soon(keep_note(group, "s1", "n", "alone"))
        await comes_about(lambda: backend.store.note(group, "s1", "n") == "alone")
        backend.write_soon(keep_note("no such group", "s1", "n", "bad"))
        assert await say(backend, ana, ROLL)
        backend.write_soon(keep_note(group, "s1", "n", "last"))
    async with open_backend(database) as backend:
        assert backend.store.note(group, "s1", "n") == "last"


async def test_a_command_that_was_slow_is_decided_off_the_event_loop_until_it_is_quick(backend, monkeypatch):
    (ana,) = await seat(backend, "Ana")
    on_loop, decide = [], backends.decide
    monkeypatch.setattr(backends, "decide", lambda *all: on_loop.append(current_thread() is here) or decide(*all))
    here = current_thread()
    for limit, line in ((-1, ROLL), (-1, ROLL), (-1, "Hello"), (math.inf, ROLL), (math.inf, ROLL)):
        monkeypatch.setattr(backends, "SLOW_SECONDS", limit)
        await say(backend, ana, line)
    assert on_loop == [True, False, True, False, True]
