"""A long table costs what changes in it, and is still one table."""

import io
import threading
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from talemoot.dice import Odds
from talemoot.engine.deciding import Request
from talemoot.engine.own_tables import OwnTable, TablePart
from talemoot.engine.state import Change, changed
from talemoot.server import schema
from talemoot.server.backend import open_backend
from talemoot.server.room import SNAPSHOT_EVERY
from talemoot.server.rooms import SMALL_SNAPSHOT
from talemoot.server.takeaway.archive import read_archive, write_archive
from talemoot.server.takeaway.erasing import erase_seat
from talemoot.server.takeaway.importing import bring_in, unpack
from talemoot.server.takeaway.shares import history
from talemoot.tables import Row, Table, write
from talemoot.tables.runs import joined
from talemoot.testing import Playtest
from tests.hosting import comes_about, say, seat


def adding(count, words="Thing", name="Long"):
    return Request(
        command="add-table", args={"name": name, "rows": "\n".join(f"{n} {words} {n}" for n in range(1, count + 1))}
    )


def texts(view):
    return [row.text for table in view.own_tables() for row in table.rows]


def longest(backend, table, *conditions):
    with backend.store.engine.connect() as connection:
        return connection.scalar(select(func.max(func.length(table.c.body))).where(*conditions))


@pytest.mark.anyio
async def test_a_row_added_to_a_long_table_stores_little_and_the_table_opens_moves_and_is_erased_whole(database):
    async with open_backend(database) as backend:
        ana, ben = await seat(backend, "Ana", "Benedict")
        await backend.give(ana.guest, adding(10_000, "Benedict's"))
        head = ana.guest.room.state.head
        for number in range(20):
            await say(backend, ana, f"/add-row Long: More {number}")
        assert longest(backend, schema.commits, schema.commits.c.first > head) < 10_000
    async with open_backend(database) as backend:
        assert longest(backend, schema.snapshots) < SMALL_SNAPSHOT
        guest, file = await backend.admit(ana.token), io.BytesIO()
        rows, room = texts(backend.view(guest)), guest.room
        assert rows == [*(f"Benedict's {n}" for n in range(1, 10_001)), *(f"More {n}" for n in range(20))]
        write_archive(file, room.game, "Moved", history(backend.store, room.id, room.state.head))
        moved = await bring_in(backend, unpack(read_archive(io.BytesIO(file.getvalue()))))
        assert texts(backend.view(moved.guest)) == rows
        await erase_seat(backend, room, room.seat(ben.guest.seat))
        assert texts(backend.view(await backend.admit(ana.token))) == [
            row.replace("Benedict", "Seat 2") for row in rows
        ]


@pytest.mark.anyio
async def test_a_snapshot_swollen_by_undo_waits_until_it_has_shrunk(tmp_path):
    async with open_backend(str(tmp_path / "a.db")) as backend:
        (ana,) = await seat(backend, "Ana")
        room = ana.guest.room
        while room.unsnapped < SNAPSHOT_EVERY - 4:
            await say(backend, ana, "Hello")
        for letter in "abcd":
            await backend.give(ana.guest, adding(200, letter * 1000))
        await comes_about(lambda: room.snapshot_after > SNAPSHOT_EVERY)
        assert longest(backend, schema.snapshots) is None
        for _ in range(SNAPSHOT_EVERY):
            await say(backend, ana, "/roll d6")
        await comes_about(lambda: longest(backend, schema.snapshots))
        assert longest(backend, schema.snapshots) < SMALL_SNAPSHOT / 4


@pytest.mark.parametrize("count", [100, 101, 350])
@pytest.mark.parametrize(
    "line", ["/add-row Long: More", "/edit-table Long = Rain; Fog", "/remove-table Long", "/hide-table Long"]
)
def test_a_change_leaves_no_part_behind_and_undo_brings_every_row_back(count, line):
    table = Playtest("orical")
    table.send("Ana", adding(count))
    before = texts(table.view("Ben"))
    table.send("Ana", Request(line))
    assert {each.id for each in table.all(TablePart)} == {id for each in table.all(OwnTable) for id in each.parts}
    assert texts(table.view("Ben")) != before
    table.send("Ana", Request("/undo"))
    assert texts(table.view("Ben")) == before == [f"Thing {n}" for n in range(1, count + 1)]


def test_a_long_table_is_referred_to_exported_hidden_and_shown_whole():
    table = Playtest("orical")
    table.send("Ana", adding(350))
    before = texts(table.view("Ben"))
    for request in (Request("/hide-table Long"), Request("/show-table Long"), adding(1, "[[Long]]", "Short")):
        table.send("Ana", request)
    assert texts(table.view("Ben"))[:350] == before
    assert table.play("Ana: /draw Short", dice=[1, 7])[0].entry.result == "Thing 7 1"
    table.play("Ana: /export-table Long text")
    assert "Thing 7\n" in table.shown.parts[0].text


def test_a_rows_control_characters_go_as_speechs_do():
    table = Playtest("orical")
    for command in ("add-table", "add-secret-table"):
        table.send("Ana", Request(command=command, args={"name": command, "rows": "1 Ra\\u001bi\\u0000n\\u202e"}))
    assert texts(table.view("Ben")) == ["Rain"]
    table.send("Ana", Request("/draw-secret add-secret-table"))
    assert table.log("Ana")[-1].entry.result == "Rain"


def test_a_long_table_that_was_stored_in_one_record_is_parted_by_its_next_change():
    table, old = Playtest("orical"), OwnTable(id="long", table=Table.of("Long", *map(str, range(250))))
    table.state = replace(table.state, records=changed(table.state.records, [Change(OwnTable, old.id, old)]))
    table.play("Ana: /add-row Long: 250")
    assert (texts(table.view("Ben")), len(table.all(TablePart))) == (list(map(str, range(251))), 2)
    table.play("Ana: /undo")
    assert (table.all(OwnTable), table.all(TablePart)) == ([old], [])


@pytest.mark.anyio
@pytest.mark.parametrize(("dice", "on_the_loop"), [("2d7+11", True), ("50d100+11", False)])
async def test_a_command_that_counts_long_odds_does_so_off_the_event_loop(tmp_path, monkeypatch, dice, on_the_loop):
    threads = set()

    def noting(*parts):
        threads.add(threading.current_thread())
        return Odds(*parts)

    async with open_backend(str(tmp_path / "a.db")) as backend:
        (ana,) = await seat(backend, "Ana")
        monkeypatch.setattr("talemoot.dice.exact.Odds", noting)
        await backend.give(
            ana.guest, Request(command="add-table", args={"rows": f"# Curve\ndice: {dice}\n1-9000 Rain"})
        )
    assert threads and (threading.current_thread() in threads) == on_the_loop


def test_a_draw_finds_each_row_that_its_roll_lands_on_whichever_part_holds_it():
    rows = (Row(150, 350, "Wide"), *(Row(n, n, f"Thing {n}") for n in range(350, 0, -1)))
    table = Playtest("orical")
    table.send("Ana", Request(command="add-table", args={"rows": write([Table("Long", "1d350", rows)], "text")}))
    assert len(table.all(TablePart)) == 3
    for face in (1, 50, 51, 149, 150, 151, 251, 252, 350):
        drawn = table.play("Ana: /draw Long", dice=[face])[0].entry.result
        assert set(drawn.split("; ")) == {f"Thing {face}", *(["Wide"] if face >= 150 else [])}


def test_an_added_row_follows_the_highest_of_any_part_and_can_be_drawn_until_it_is_undone():
    rows = tuple(Row(n, n, f"Thing {n}") for n in range(200, 0, -1))
    table = Playtest("orical")
    table.send("Ana", Request(command="add-table", args={"rows": write([Table("Long", "1d200", rows)], "text")}))
    before = table.view("Ben").own_tables()
    table.play("Ana: /add-row Long: More")
    assert table.view("Ben").own_tables() == [Table("Long", "1d201", (*before[0].rows, Row(201, 201, "More")))]
    assert table.play("Ana: /draw Long", dice=[201])[0].entry.result == "More"
    table.play("Ana: /undo", "Ana: /undo")
    assert table.view("Ben").own_tables() == before


def test_a_long_table_is_put_together_only_for_its_first_draw_since_a_change(monkeypatch):
    table, joinings = Playtest("orical"), []
    table.send("Ana", adding(350))
    monkeypatch.setattr("talemoot.engine.reader.joined", lambda *given: joinings.append(1) or joined(*given))
    for line in ("/add-row Long: One", "/add-row Long: Two", "/draw Long", "/draw Long"):
        table.send("Ana", Request(line))
    assert len(joinings) == 1
