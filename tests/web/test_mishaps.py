"""A clock that jumps, a backup that is restored, and a database that is read-only or away."""

import json
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from websockets.sync.client import connect

from talemoot.server.backend import open_backend
from tests.damaging import STORED, as_a_user, read_only, sql, talemoot, unpacked
from tests.hosting import Clock, InThread, Page, log_of, say, seat
from tests.serving import Caller


def cookie(caller):
    return {"Cookie": f"seat_{caller.group}={caller.token}"}


@pytest.mark.anyio
async def test_dates_are_true_again_once_the_clock_is_and_no_gap_tells_of_a_secret(database):
    clock, gaps = Clock(), []
    async with open_backend(database, clock=clock) as backend:
        ana, ben = await seat(backend, "Ana", "Ben")
        clock.pass_(days=365)
        await say(backend, ana, "Next year")
        clock.pass_(days=-365)
        await say(backend, ana, "Back")
    async with open_backend(database, clock=clock) as backend:
        for secret in (False, True):
            before = (await log_of(backend, ben))[-1]
            clock.pass_(minutes=1)
            if secret:
                await say(backend, ana, "/secret d6")
            clock.pass_(minutes=1)
            (after,) = await say(backend, ana, "Later")
            gaps.append(int(after["id"]) - int(before["id"]))
        log = await log_of(backend, ben)
    assert gaps == [120_000_000] * 2
    assert [each["at"][:16] for each in log[-4:]] == ["2031-01-01T00:00", *(f"2030-01-01T00:0{n}" for n in (0, 2, 4))]


@pytest.mark.anyio
async def test_a_clock_that_starts_in_1970_now_and_then_does_not_use_ids_up(tmp_path):
    clock = Clock()
    async with open_backend(str(tmp_path / "a.db"), clock=clock) as backend:
        (ana,) = await seat(backend, "Ana")
        for year in (1970, 2031, 1970, 2032, 1970, 2033):
            clock.now = datetime(year, 6, 1, tzinfo=UTC)
            (said,) = await say(backend, ana, "Hello")
            assert said["at"] == clock.now.isoformat()
    assert timedelta(microseconds=int(said["id"])) < timedelta(days=365 * 100)


def test_a_group_whose_clock_went_back_is_listed_and_moves_with_its_true_dates(tmp_path):
    with InThread(tmp_path / "a.db") as server:
        server.backend.clock = clock = Clock()
        (ana,) = server.group("orical", "Ana")
        clock.pass_(days=-365)
        (said,) = ana.say("Back")
        assert "2029-01-01" in talemoot("groups", "--db", server.db).stdout
        archive = server.http.get(f"/g/{ana.group}/archive", headers=cookie(ana)).content
        ((name, token),) = server.http.post("/import", files={"file": ("a", archive)}).cookies.items()
        moved = Caller(server, {"group": name.removeprefix("seat_"), "token": token}, "")
        assert said in moved.log() and moved.say("On")[0]["at"].startswith("2029-01-01")


def first_update(caller, after):
    url = f"ws://127.0.0.1:{caller.server.port}/api/v1/groups/{caller.group}/stream?after={after}"
    with connect(url, additional_headers={"Authorization": f"Bearer {caller.token}"}, proxy=None) as stream:
        return json.loads(stream.recv(60))


@pytest.mark.parametrize("played_since", [False, True])
def test_after_a_restore_a_page_that_shows_more_reloads_and_the_stream_says_so(database, played_since):
    with InThread(database) as server:
        (ana,) = server.group("orical", "Ana")
        (kept,), (lost,) = ana.say("Kept"), ana.say("Lost")
    for statement in (
        "DELETE FROM entries WHERE id > {}",
        "DELETE FROM commits WHERE last > {}",
        "UPDATE groups SET head = {}",
    ):
        sql(database, statement.format(kept["id"]))
    with InThread(database) as ana.server:
        new = ana.say("New") if played_since else []
        page = Page(ana)
        page.ids = [lost["id"]]
        with page:
            assert page.closing() == (4409, "rewritten")
        update = first_update(ana, lost["id"])
        assert (update["rewritten"], update["entries"], update["cursor"]) == (True, new, [kept, *new][-1]["id"])
        assert "rewritten" not in first_update(ana, update["cursor"])


def test_what_a_cursor_is_told_does_not_depend_on_others_secrets(server):
    ana, ben = server.group("orical", "Ana", "Ben")
    (secret,) = ana.say("/secret d6")
    told = [first_update(ben, int(secret["id"]) + step) for step in (-1, 0, 1)]
    assert [(each["rewritten"], each["cursor"]) for each in told] == [(True, ben.log()[-1]["id"])] * 3


def check_reads_but_does_not_write(ana):
    http = ana.server.http
    assert http.get("/healthz").json()["status"] == "read_only"
    assert ana.log()[-1]["words"] == "Hello"
    assert "Hello" in http.get(f"/g/{ana.group}", headers=cookie(ana)).text
    assert "Hello" in http.get(f"/g/{ana.group}/chronicle", headers=cookie(ana)).text
    refused = ana.post("Again")
    assert refused.status_code == 503 and "read-only" in refused.json()["message"]


def test_a_read_only_folder_is_said_at_start_and_can_be_read_listed_and_backed_up(tmp_path):
    database, user = tmp_path / "data" / "a.db", as_a_user()
    with InThread(database) as server:
        (ana,) = server.group("orical", "Ana")
        ana.say("Hello")
    older = unpacked(STORED[0], database.parent)
    with read_only(database.parent):
        assert ana.group in talemoot("groups", "--db", database, before=user).stdout
        assert talemoot("backup", "--db", older, "-o", tmp_path / "b.db", before=user).returncode == 0
        command = [*user, sys.executable, "-m", "talemoot", "serve", "--no-browser", "--port=0", f"--db={database}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                url = process.stdout.readline().split()[-1]
                assert "read-only" in process.stderr.readline()
                with httpx.Client(base_url=url, trust_env=False, timeout=60) as server.http:
                    assert server.http.get("/healthz").status_code == 503
                    check_reads_but_does_not_write(ana)
            finally:
                process.kill()


def test_a_read_only_postgresql_is_said_until_it_takes_writes_again(postgres, postgres_url):
    def make(setting):
        postgres.sql(f"ALTER DATABASE reused SET default_transaction_read_only = {setting}")
        postgres.cut_connections(postgres_url)

    with InThread(postgres_url) as server:
        (ana,) = server.group("orical", "Ana")
        ana.say("Hello")
        try:
            make("on")
            check_reads_but_does_not_write(ana)
        finally:
            make("off")
        assert server.http.get("/healthz").json() == {"status": "ok"}
        assert ana.say("Again")


def test_the_front_page_says_when_the_database_is_away(postgres, postgres_url):
    with InThread(postgres_url) as server:
        (ana,) = server.group("orical", "Ana")
        postgres.stop()
        try:
            away = server.http.get("/", headers=cookie(ana)).text
        finally:
            postgres.start()
        back = server.http.get("/", headers=cookie(ana)).text
    assert "cannot reach" in away and "cannot reach" not in back and ana.group in back
