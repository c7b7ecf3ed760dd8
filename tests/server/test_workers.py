"""Worker processes: what passes to and from them, and that none outlives its use."""

import asyncio
import io
import os
import select
import signal
import subprocess
import sys
import time

import pytest

from talemoot import dice
from talemoot.refusal import Refusal
from talemoot.server import workers
from talemoot.server.workers import Lane, Lost
from talemoot.server.working import PIECE_BYTES
from tests.hosting import PATIENCE, comes_about

pytestmark = pytest.mark.anyio
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="It needs Unix.")


@pytest.fixture
async def lane():
    yield (made := Lane(1))
    await made.close()


async def pid_in(lane):
    async with lane.lent() as worker:
        return await worker.run(os.getpid)


async def test_a_worker_serves_again_and_is_let_go_when_idle(lane, monkeypatch):
    first = await pid_in(lane)
    monkeypatch.setattr(workers, "IDLE_SECONDS", 0)
    async with lane.lent() as worker:
        assert await worker.run(os.getpid) == first != os.getpid()
    await comes_about(lambda: worker.process.returncode is not None)
    assert await pid_in(lane) != first


async def test_a_lane_of_fresh_workers_uses_none_twice():
    lane = Lane(1, fresh=True)
    assert await pid_in(lane) != await pid_in(lane)


async def test_files_pass_both_ways_and_nothing_is_held_for_the_next_job(lane):
    data = os.urandom(2 * PIECE_BYTES + 1)
    async with lane.lent() as worker:
        there = await worker.give(io.BytesIO(data))
        descriptor = await worker.run(workers.call_method, there, "fileno")
        with await worker.take(there) as here:
            assert (here.tell(), here.seek(0), here.read()) == (len(data), 0, data)
    async with lane.lent() as worker:
        with pytest.raises(OSError, match="Bad file"):
            await worker.run(os.fstat, descriptor)


async def test_refusals_and_errors_come_back_and_printing_does_no_harm(lane):
    async with lane.lent() as worker:
        await worker.run(os.write, 1, b"A game's chatter")
        with pytest.raises(Refusal) as there:
            await worker.run(dice.odds, "2d6 +")
        with pytest.raises(Refusal) as here:
            dice.odds("2d6 +")
        assert (there.value.code, there.value.message) == (here.value.code, here.value.message)
        with pytest.raises(ZeroDivisionError):
            await worker.run(divmod, 1, 0)
        assert await worker.run(divmod, 7, 2) == (3, 1)


async def test_a_worker_finds_the_modules_that_its_server_does(lane, tmp_path, monkeypatch):
    (tmp_path / "outside_game.py").write_text("def name(): return 'Outside'")
    monkeypatch.syspath_prepend(tmp_path)
    async with lane.lent() as worker:
        assert await worker.run(__import__("outside_game").name) == "Outside"


async def test_a_worker_that_dies_is_named_and_replaced(lane, caplog):
    with pytest.raises(Lost):
        async with lane.lent() as worker:
            await worker.run(os._exit, 1)
    assert "A worker process ended" in caplog.text
    async with lane.lent() as worker:
        assert await worker.run(abs, -1) == 1
    worker.process.kill()
    worker.process.wait()
    assert await pid_in(lane)


@pytest.mark.parametrize("stopping", [False, True])
async def test_work_ends_when_its_caller_leaves_or_the_server_stops(lane, stopping):
    lent = []

    async def endless():
        async with lane.lent() as worker:
            await worker.run(os.getpid)
            lent.append(worker)
            await worker.run(time.sleep, 3600)

    running, waiting = asyncio.create_task(endless()), asyncio.create_task(pid_in(lane))
    await comes_about(lambda: lent)
    await lane.close() if stopping else running.cancel()
    first, second = await asyncio.gather(running, waiting, return_exceptions=True)
    assert (type(first), type(second)) == ((Lost, Lost) if stopping else (asyncio.CancelledError, int))
    await comes_about(lambda: lent[0].process.returncode is not None)


@on_unix
async def test_a_worker_gives_way_to_its_server(lane):
    assert os.getpriority(os.PRIO_PROCESS, await pid_in(lane)) == min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19)


KILLED_IN_MID_WORK = """
import asyncio
from talemoot.server.workers import Worker
asyncio.run(Worker().run(exec, "import os, time; os.write(2, b'%d' % os.getpid()); time.sleep(3600)"))
"""


@on_unix
def test_a_busy_worker_ends_with_a_server_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", KILLED_IN_MID_WORK], stderr=subprocess.PIPE) as server:
        worker = int(server.stderr.read1())
        server.kill()
        # The two share this pipe, which closes when both have gone.
        if not select.select([server.stderr], [], [], PATIENCE)[0]:
            os.kill(worker, signal.SIGKILL)
            pytest.fail("The worker is still there.")
        assert server.stderr.read() == b""
