"""Reading a zipped vault, and bringing it in whole or not at all."""

import asyncio
import unicodedata
import zipfile

import pytest
from sqlalchemy import func, select

from talemoot.refusal import Refusal
from talemoot.server import schema
from talemoot.server.backend import open_backend
from talemoot.server.obsidian import importing, zips
from talemoot.server.obsidian.folder import NOTES_AT_ONCE
from talemoot.server.obsidian.importing import import_vault, progress
from talemoot.server.obsidian.reading import Vault
from talemoot.world.notebook import finding
from tests.histories import store_at
from tests.hosting import comes_about, say, seat
from tests.vaults import zipped

CAFE = "---\naliases: [No, 1066]\ntype: location\n---\nÉclairs.\n\nSee [[Hob]]."


def read(data):
    vault = Vault(data)
    return [(each.folder, each.title, each.front.names, each.front.kind, vault.body(each, {})) for each in vault.drafts]


def test_a_zip_from_windows_or_macos_is_ordinary():
    plain = read(zipped({"Town/Café.md": CAFE}))
    assert plain == [("Town", "Café", ("No", "1066"), "place", "Éclairs.\n\nSee [[Hob]].")]
    windows = {"Town\\": "", "Town\\Café.md": "\ufeff" + CAFE.replace("\n", "\r\n"), "Town\\Thumbs.db": "x"}
    name = unicodedata.normalize("NFD", "Town/Café.md").encode()
    # Its names are UTF-8, without the flag that says so.
    mac = zipped({"x" * len(name): CAFE, "__MACOSX/Town/._Cafe.md": "\0", "Town/.DS_Store": "\0"})
    for data in (zipped(windows), mac.replace(b"x" * len(name), name), zipped({"Town/Café.md": CAFE.encode("utf-16")})):
        assert read(data) == plain
        assert Vault(data).warnings == Vault(zipped({"Town/Café.md": CAFE})).warnings


@pytest.mark.parametrize(
    ("written", "ours"),
    [
        ("[[Hob#Past|him]] `![[x.png]]`", "[[Hob#Past|him]] `![[x.png]]`"),
        (
            "[him](Old%20Hob.md#Past) [web](https://example.com/a.md)",
            "[[Old Hob#Past|him]] [web](https://example.com/a.md)",
        ),
        ("[[../People/Hob]] [him](<../People/Hob.md>)", "[[/People/Hob|Hob]] [[/People/Hob|him]]"),
        ("![[Hob]] ![far](https://example.com/a.png)", "[[Hob]] [far](https://example.com/a.png)"),
        ("![[map.PNG|300]] ![A map](../art/map.png)", "![map](/p/1) ![A map](/p/1)"),
        ("Kind %%a spy%% man\nOld", "Kind  man\n:::secret\na spy\n:::\nOld"),
        (":::secret\nA %%b%% c\n:::", ":::secret\nA %%b%% c\n:::"),
    ],
)
def test_obsidians_ways_of_writing_become_ours(written, ours):
    vault = Vault(zipped({"A/Inn.md": written, "People/Hob.md": "", "art/map.png": "x"}))
    assert vault.body(vault.drafts[0], {"art/map.png": "/p/1"}) == ours


def test_all_that_cannot_be_used_is_listed():
    files = {
        "V/.obsidian/app.json": "{}",
        "V/board.canvas": "{}",
        "V/Long.md": "x" * 100_001,
        "V/Broken.md": "---\na: [\n---\nText",
        "V/Echo.md": "---\na: &a [x]\nb: [*a, *a]\n---\n",
        "V/Inn.md": "---\nmood: grim\n---\n![[gone.png]] ![[song.mp3]] ![[Broken]]",
    }
    vault = Vault(zipped(files))
    assert [each.path for each in vault.drafts] == ["Broken.md", "Echo.md", "Inn.md"]
    for named in (
        ".obsidian",
        "board.canvas",
        "Long.md",
        "Broken.md",
        "Echo.md",
        "mood",
        "gone.png",
        "song.mp3",
        "“Broken”",
    ):
        assert sum(named in each for each in vault.warnings) == 1, named


SOUND = zipped({"Inn.md": "The inn is warm."}, zipfile.ZIP_STORED)


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"", "damaged", "no zip"),
        (SOUND[:-30], "damaged", "damaged"),
        (SOUND.replace(b"warm", b"cold"), "damaged", "Inn.md"),
        (zipped({"a.md": "", "x/../../up.md": ""}), "bad_path", "up.md"),
        (zipped({"..\\up.md": ""}), "bad_path", "up.md"),
        (zipped({"/top.md": ""}), "bad_path", "top.md"),
        (zipped({"C:\\top.md": ""}), "bad_path", "top.md"),
        (zipped({"a.md": "", "big.bin": "0" * 2_000_001}), "too_large", "2 MB"),
        (zipped({"a.md": "x"}, zipfile.ZIP_BZIP2), "bad_file", "a.md"),
        (zipped({"a.txt": "x"}), "bad_file", "no note"),
    ],
    ids=range(10),
)
def test_a_bad_zip_is_refused_by_name(data, code, words, monkeypatch):
    monkeypatch.setattr(zips, "MOST_UNPACKED", 2_000_000)
    with pytest.raises(Refusal, match=words) as caught:
        Vault(data)
    assert caught.value.code == code


@pytest.mark.anyio
@pytest.mark.parametrize("cut_short", [False, True])
async def test_an_import_shows_progress_lets_play_go_on_and_is_all_or_nothing(database, cut_short, monkeypatch):
    halfway, go_on = asyncio.Event(), asyncio.Event()
    got_through = importing._Import._got_through

    async def pausing(self, more):
        await got_through(self, more)
        halfway.set()
        await go_on.wait()

    async def count(guest):
        return await backend.look(guest, lambda view: len(list(finding.listing(view))))

    monkeypatch.setattr(importing._Import, "_got_through", pausing)
    async with open_backend(database) as backend:
        ana, ben = await seat(backend, "Ana", "Ben")
        running = asyncio.create_task(import_vault(backend, ben.guest, zipped({f"{n}.md": "x" for n in range(120)})))
        await halfway.wait()
        assert (await progress(backend, ben.guest), await count(ben.guest)) == ((NOTES_AT_ONCE, 120), 0)
        assert await say(backend, ana, "/remove Ben" if cut_short else "Hello")
        go_on.set()
        if cut_short:
            with pytest.raises(Refusal):
                await running
            with backend.store.engine.connect() as connection:
                for table in (schema.documents, schema.document_terms):
                    assert not connection.scalar(select(func.count()).select_from(table))
        else:
            assert await running == (120, [])
            assert [await count(each.guest) for each in (ben, ana)] == [120, 0]
        assert await progress(backend, ben.guest) == (0, 0)


@pytest.mark.anyio
async def test_an_import_that_the_servers_stopping_cuts_short_is_taken_back(database):
    async with open_backend(database) as backend:
        (ana,) = await seat(backend, "Ana")
        head, notes = ana.guest.room.state.head, zipped({f"{n}.md": "x" for n in range(5000)})
        running = asyncio.create_task(import_vault(backend, ana.guest, notes))
        await comes_about(lambda: ana.guest.room.state.head > head)
    with pytest.raises(Refusal, match="could not finish"):
        await running
    with store_at(database) as store, store.engine.connect() as connection:
        assert not connection.scalar(select(func.count()).select_from(schema.documents))
