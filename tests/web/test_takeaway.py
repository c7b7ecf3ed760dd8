import gzip
import io
import re
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed

from talemoot.engine.prompts import Prompt
from talemoot.engine.records import Calendar
from talemoot.engine.values import encode
from talemoot.refusal import Refusal
from talemoot.server.workers import Lane
from talemoot.testing import Playtest
from talemoot.web import trial
from talemoot.web.guards import MOST_ARCHIVE_BYTES
from tests.histories import archive_of, edited, talemoot
from tests.serving import Caller, Server
from tests.web.visiting import credentials, socket_to, visit


def upload(server, data, **fields):
    response = server.http.post("/import", files={"file": ("ours.talemoot", data)}, data=fields)
    server.http.cookies.clear()
    return response


def host_of(server, response):
    group, token = re.match(r"seat_(\w+)=([\w-]+)", response.headers["set-cookie"]).groups()
    return Caller(server, {"group": group, "token": token}, "")


def test_a_group_moves_whole_once_everyone_agrees_and_no_token_goes_with_it(server):
    ana, ben = server.group("orical", "Ana", "Ben", name='Tales "of"/the Mill, 静')
    ana.say("/secret 2d10 marzipan")
    before = ana.log()
    ben.say("/whole-archive")
    ben.say("/vote yes")
    assert visit(ben, "GET", "/archive?whole=yes").status_code == 403
    ana.say("/vote yes")
    saved = visit(ben, "GET", "/archive?whole=yes")
    assert saved.headers["content-disposition"] == "attachment; filename*=UTF-8''Tales-of-the-Mill-%E9%9D%99.talemoot"
    exports = gzip.decompress(saved.content).decode() + visit(ben, "GET", "/chronicle?secrets=yes").text
    assert not [each for each in (ana.token, ben.token, ana.invite) if each in exports]
    moved = host_of(server, upload(server, saved.content))
    assert moved.group != ana.group and moved.log() == before
    assert Caller(server, {"group": moved.group, "token": ben.token}, "").post("Hello").status_code == 401
    assert Caller(server, moved.request("POST", "seats/s2/reissue").json(), "").say("Hello")[0]["who"] == "Ben"


def test_an_importer_takes_the_seat_that_they_name_and_is_told_which_they_have(server):
    archive = archive_of(Playtest("sor"))
    assert "seated as <strong><bdi>Ana<" in visit(host_of(server, upload(server, archive)), "GET", "/reissue").text
    ben = host_of(server, upload(server, archive, seat=" ben"))
    assert "<bdi>Ben</bdi></strong>, the host" in visit(ben, "GET", "/reissue").text
    assert ben.log()[-1]["text"] == "Ben brings the group here from an archive, and is now its host."
    assert ben.post("/npc Grik kobold").json()["code"] == "forbidden"
    assert Caller(server, ben.request("POST", "seats/s1/reissue").json(), "").say("/npc Grik kobold")
    assert "choose Ana, Ben or Cy" in upload(server, archive, seat="Di").text


def test_an_uploaded_archive_cannot_script_a_page(server):
    def vandalise(value, field=""):
        if isinstance(value, dict):
            return {name: vandalise(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [vandalise(each, field) for each in value]
        shown = ("name", "who", "words", "title", "label", "verdict", "reason", "notation", "reading", "kind", "rules")
        return '"><x-run onload=go()>' if isinstance(value, str) and field in shown else value

    table = Playtest("orical")
    table.play("Ana: Hello", "Ben: /roll 2d10 why", "Ana: /ask Is it raining?")
    hostile = edited(archive_of(table), lambda lines: [line.update(vandalise(line)) for line in lines])
    host = host_of(server, upload(server, hostile))
    for path in ("", "/keep", "/reissue", "/search?words=onload", "/chronicle"):
        page = visit(host, "GET", path).text
        assert "onload" in page and "&lt;x-" in page in page and "<x-run" not in page, path


def _put(record, **fields):
    raw = encode(record)
    return lambda lines: lines[-2].update(changes=[raw | {"data": raw["data"] | fields}])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (_put(Prompt(id="1", topic="vote", title="?"), topic="unheard of"), "a page cannot be shown"),
        (_put(Calendar(), session="1" + "0" * 12), "a number over"),
        (lambda lines: lines[-2]["entries"][0]["data"].update(reading="x" * 300_000), "an entry that is too much"),
    ],
)
def test_an_archive_that_would_break_or_burden_a_page_is_refused(change, words):
    table = Playtest("orical")
    table.play("Ben: /roll 2d10")
    with pytest.raises(Refusal, match=words):
        trial.judge(io.BytesIO(edited(archive_of(table), change)))


def test_what_undo_would_bring_back_is_tried_too():
    table = Playtest("orical")
    table.play("Ana: /ask Is it raining?", "Ana: /odds 9", "Ana: /resolve")

    def swell(lines):
        for prompt in (each for line in lines for each in line.get("changes", ()) if each["type"] == "prompt"):
            prompt.get("data", {}).update(title="x" * 6_000_000)

    with pytest.raises(Refusal, match="a page that is too much"):
        trial.judge(io.BytesIO(edited(archive_of(table), swell)))


@pytest.mark.anyio
async def test_an_archive_that_takes_too_long_is_given_up_on(monkeypatch):
    monkeypatch.setattr(trial, "MOST_SECONDS", 0.01)
    with pytest.raises(Refusal, match="too much time"):
        async with Lane(1, fresh=True).lent() as worker:
            await trial.on_trial(worker, io.BytesIO(archive_of(Playtest("orical"))))
    assert worker.is_over


def test_an_upload_that_is_damaged_or_too_large_is_refused(server):
    assert upload(server, archive_of(Playtest("orical"))[:-9]).json()["code"] == "damaged"
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        kind = "multipart/form-data; boundary=x"
        connection.request("POST", "/import", headers={"Content-Length": MOST_ARCHIVE_BYTES + 1, "Content-Type": kind})
        assert connection.getresponse().status == 413


def hears_the_end(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(20)
    return closed.value.rcvd.code == 4409


def test_erasing_and_deleting_reach_a_running_servers_files_and_pages(tmp_path):
    def left():
        return b"".join(each.read_bytes() for each in tmp_path.glob("db*")).lower()

    with Server(tmp_path / "db") as running:
        ana, quillon = running.group("orical", "Ana", "Quillon")
        for n in range(60):
            quillon.say(f"Quince {'x' * (n * 37 % 900)}")
        ana.say("Marzipan")
        with socket_to(running, f"/g/{ana.group}/live", credentials(ana.group, ana.token)) as socket:
            socket.recv(20)
            assert "Seat 2" in visit(quillon, "POST", "/erase/s2").text
            assert hears_the_end(socket)
        assert [word in left() for word in (b"quillon", b"quince", b"marzipan")] == [False, False, True]
        assert quillon.say("Still here")[0]["who"] == "Seat 2"
        assert visit(ana, "POST", "/delete", data={"name": "Another"}).status_code == 400
        assert visit(ana, "POST", "/delete", data={"name": " test"}).status_code == 303
        assert (b"marzipan" in left(), ana.post("Hello").status_code) == (False, 401)


def test_erasing_from_the_command_line_reaches_a_server_on_postgresql(postgres_url):
    with Server(postgres_url) as running:
        ana, quillon = running.group("orical", "Ana", "Quillon")
        with socket_to(running, f"/g/{ana.group}/live", credentials(ana.group, ana.token)) as socket:
            socket.recv(20)
            assert talemoot("erase", "Test", "Quillon", "--yes", "--db", postgres_url).returncode == 0
            assert hears_the_end(socket)
        quillon.say("Hello")
        assert "Quillon" not in visit(ana, "GET", "").text
