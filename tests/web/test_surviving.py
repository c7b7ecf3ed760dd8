"""Real servers, and the things that befall them."""

import socket
from dataclasses import replace
from random import Random

import pytest

from talemoot.web import sockets
from tests.hosting import Crowd, InThread, Page, metric, until
from tests.serving import Server

resource = pytest.importorskip("resource", reason="These tests need a Unix system.")


def two_groups(server):
    return [*server.group("orical", "Ana", "Ben"), *server.group("orical", "Cy", "Dee")]


def test_a_server_killed_at_random_under_load_loses_nothing(tmp_path):
    chance = Random(7)
    with Server(tmp_path / "a.db") as server:
        with Crowd(two_groups(server), [server]).rolling() as crowd:
            for _ in range(3):
                crowd.rolls_on(chance.randint(3, 25))
                server.stop(kill=True)
                assert "Traceback" not in server.log
                server.start()
            crowd.rolls_on(3)
        crowd.check_nothing_was_lost_doubled_or_rerolled()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Limiting a running process's files needs Linux.")
def test_a_full_disk_is_said_plainly_and_play_goes_on_once_there_is_room(tmp_path):
    with Server(tmp_path / "a.db") as server:
        callers, (eli,) = two_groups(server), server.group("orical", "Eli")
        with Crowd(callers, [server]).rolling() as crowd:
            crowd.rolls_on(3)
            roomy = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, roomy[1]))
            until(lambda: metric(server, "database_errors_total") > 20)
            refused = eli.post("Hello?", "r")
            assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
            assert "try again" in refused.json()["message"]
            assert [each["kind"] for each in eli.log()] == ["chapter"]
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)
            crowd.rolls_on(3)
        crowd.check_nothing_was_lost_doubled_or_rerolled()
        assert eli.say("Hello?", "r") == eli.log()[1:]
        assert 1 <= len(server.log.splitlines()) <= 2, server.log
        server.stop()
        assert server.process.returncode == 0
        assert not (tmp_path / "a.db-wal").exists()


def test_an_evening_on_two_servers_outlasts_cut_connections_a_database_crash_and_one_servers_death(
    postgres, postgres_url
):
    with Server(postgres_url) as one, Server(postgres_url) as two:
        with Crowd(two_groups(one), [one, two]).rolling() as crowd:
            for _ in range(3):
                crowd.rolls_on(3)
                assert postgres.cut_connections(postgres_url)
            postgres.stop()
            try:
                refused = crowd.callers[0].post("Hello?")
                assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
                assert two.http.get("/healthz").status_code == 503
            finally:
                postgres.start()
            crowd.rolls_on(3)
            assert two.http.get("/healthz").status_code == 200
            two.stop(kill=True)
            crowd.rolls_on(3)
        crowd.check_nothing_was_lost_doubled_or_rerolled()
        assert "Traceback" not in one.log + two.log


def test_players_on_two_servers_see_each_other_and_a_deadline_is_met_once(postgres_url):
    with InThread(postgres_url) as one, InThread(postgres_url) as two:
        ana, ben = one.group("orical", "Ana", "Ben")
        ben = replace(ben, server=two)
        with Page(ana) as hers, Page(ben) as his:
            for page in (hers, his):
                page.hear_until(lambda page=page: page.regions.get("heading", "").count(": here") == 2)
            ana.say("/override nudge_seconds = 0")
            ana.say("/ask Is it locked?")
            ben.say("/odds likely")
            ben.say("/nudge")
            (answer,) = until(lambda: [each for each in ana.log() if each["kind"] == "answer"])
            for page in (hers, his):
                page.hear_until(lambda page=page: answer["id"] in page.ids)
        assert until(lambda: metric(one, "deadlines_total") + metric(two, "deadlines_total")) == 1


def test_a_stalled_listener_holds_up_nobody_is_let_go_and_misses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sockets, "STALLED_SECONDS", 0.5)
    with InThread(tmp_path / "a.db") as server:
        ana, ben = server.group("orical", "Ana", "Ben")
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        stalled = Page(ben).open(sock=narrow, max_queue=1)
        with Page(ana) as lively:
            while not server.backend.counts["stalled_sockets"]:
                assert len(lively.ids) < 2000
                (said,) = ana.say("1&" * 2000)
                lively.hear_until(lambda said=said: said["id"] in lively.ids)
            assert metric(server, "sockets") == 1
        stalled.closing()
        assert len(stalled.ids) < len(lively.ids)
        monkeypatch.undo()
        with stalled:
            stalled.hear_until(lambda: said["id"] in stalled.ids)
        assert stalled.ids == lively.ids


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Limiting a running process's files needs Linux.")
def test_a_quiet_server_can_still_be_read_after_its_disk_has_filled(tmp_path):
    with Server(tmp_path / "a.db") as server:
        (eli,) = server.group("orical", "Eli")
        roomy = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, roomy[1]))
        for number in range(12):
            assert eli.post("Hello?", str(number)).status_code == 503
            assert [each["kind"] for each in eli.log()] == ["chapter"]
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)
