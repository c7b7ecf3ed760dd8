"""One group's heavy work is done outside the serving process, and only for as long as it is wanted."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from talemoot.server.obsidian.reading import Vault
from talemoot.server.store import Store
from talemoot.server.takeaway import importing
from talemoot.server.workers import Worker
from talemoot.web.exporting import Export
from tests.hosting import InThread, until
from tests.picturing import picture
from tests.vaults import zipped
from tests.web.visiting import imported, text_of_book, visit


def test_no_export_import_or_erasure_does_its_reading_in_the_serving_process(database, monkeypatch):
    def too_heavy(*args, **options):
        raise AssertionError("This was done by the server itself.")

    with InThread(database) as server:
        ana, ben = server.group("orical", "Ana", "Benedict")
        ben.say("The mill is burning.")
        for owner, name in (
            (Export, "__init__"),
            (Vault, "__init__"),
            (importing, "in_lots"),
            (Store, "told"),
            (type(server.backend), "look"),
        ):
            monkeypatch.setattr(owner, name, too_heavy)
        folder = zipped({"Inn.md": "Warm. ![[map.png]]", "map.png": picture()})
        assert ana.request("POST", "notes/import", content=folder).json() == {"notes": 1, "warnings": []}
        notes = ana.request("GET", "notes/export").content
        assert b"Inn.md" in notes and b"pictures/" in notes
        for path in ("/chronicle", "/chronicle?format=md", "/book", "/book?format=md", "/book?format=epub"):
            assert "The mill is burning" in text_of_book(visit(ana, "GET", path)), path
        assert imported(server, visit(ana, "GET", "/archive").content).log() == ana.log()
        monkeypatch.setattr("talemoot.server.takeaway.erasing.Erasure._learn_names", too_heavy)
        assert visit(ben, "POST", "/erase/s2").is_success
        assert "Benedict" not in str(ana.log())


@contextmanager
def exports_kept_waiting(server):
    loop = next(iter(server.server.servers)).get_loop()
    turn = server.backend.lanes.histories.lent()
    asyncio.run_coroutine_threadsafe(turn.__aenter__(), loop).result()
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(turn.__aexit__(None, None, None), loop).result()


@pytest.mark.parametrize("path", ["/archive", "/chronicle?secrets=yes"])
def test_a_seat_that_is_removed_while_its_export_waits_gets_nothing(tmp_path, path):
    with InThread(tmp_path / "a.db") as server, ThreadPoolExecutor(1) as thread:
        ana, ben = server.group("orical", "Ana", "Ben")
        with exports_kept_waiting(server):
            saving = thread.submit(visit, ben, "GET", path)
            until(lambda: server.backend.lanes.histories.jobs == 2)
            ana.say("/remove Ben")
        assert saving.result().json()["code"] == "signed_out"


def test_an_export_is_given_up_when_its_reader_leaves(tmp_path, monkeypatch):
    busy = []

    async def endless(worker, file):
        busy.append(worker)
        await worker.run(time.sleep, 3600)

    with InThread(tmp_path / "a.db") as server:
        (ana,) = server.group("orical", "Ana")
        with monkeypatch.context() as patched, socket.create_connection(("127.0.0.1", server.port)) as reader:
            patched.setattr(Worker, "take", endless)
            asking = f"GET /g/{ana.group}/archive HTTP/1.1\r\nHost: x\r\nCookie: seat_{ana.group}={ana.token}\r\n\r\n"
            reader.sendall(asking.encode())
            until(lambda: busy)
        until(lambda: busy[0].process.returncode is not None)
        assert visit(ana, "GET", "/archive").is_success
