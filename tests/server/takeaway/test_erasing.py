import json
import re

import pytest
from sqlalchemy import select

from talemoot.engine.deciding import Request
from talemoot.engine.game import installed_games, load_game
from talemoot.engine.prompts import Prompt
from talemoot.engine.records import Seat
from talemoot.games.sor.content.gear import WEAPONS
from talemoot.refusal import Refusal
from talemoot.server.schema import metadata
from talemoot.server.takeaway.belongings import Belongings
from talemoot.server.takeaway.erasing import Erasure, delete_group, erase_seat
from talemoot.server.takeaway.wording import Eraser
from talemoot.testing import Playtest, play_at_random
from tests.histories import from_store, played, records, resumed, store_at, store_table, with_host


def erase(db, seat="s2"):
    async def work(backend):
        room = await backend.room("g")
        await erase_seat(backend, room, room.state.records[Seat][seat])

    with_host(db, work)
    return from_store(db)


def erased(db, table, seat="s2"):
    store_table(db, table)
    return erase(db, seat)


def everything_in(db):
    """Every cell of every table, with JSON's escapes undone."""

    def plain(cell):
        return json.dumps(json.loads(cell), ensure_ascii=False) if str(cell).startswith(("{", "[{")) else str(cell)

    with store_at(db) as store, store.engine.connect() as connection:
        rows = [row for table in metadata.sorted_tables for row in connection.execute(select(table))]
    return "\n".join(plain(cell) for row in rows for cell in row).casefold()


def machinery(table):
    counts = {kind: len(held) for kind, held in records(table.state).items() if not kind.lasting}
    prompts = [(each.id, each.topic, each.about, each.awaited, each.default) for each in table.all(Prompt)]
    return counts, prompts, [(each.id, each.seat) for each in table.all(table.game.character)]


def chatter(name):
    table = Playtest("orical", f"Ana, {name}, Cy")
    lines = (
        "I live on Quince Street",
        "/whisper Cy my number is 555-0199",
        "/roll 2d10 # for my aunt Gertrude" + ", and more" * 40,
        "/undo",
        "/roll 1d6 # Mum",
        "/save Lucky Marzipan = 1d6",
        "/correct I meant Walnut Street",
        "/ask Is my boss Mr Hobnob a spy?",
        "/propose live_timer = 60 why=because of my insomnia",
    )
    table.play(*(f"{name}: {line}" for line in lines), "Ana: /accept", "Ana: /vote yes", "Cy: /vote yes")
    table.play(f"{name}: /odds likely because I saw the envelope", "Ana: /resolve")
    table.play(f"Cy: Thanks, {name}!", f"Cy: /propose-text {name} brings the snacks", "Ana: /vote yes", "Cy: /vote yes")
    table.send("Ana", Request(command="group", args={"name": f"{name} and friends"}))
    table.send("Cy", Request(command="correct", args={"words": "Not so", "about": "I live on Quince Street"}))
    table.send(
        "Cy",
        Request(command="add-table", args={"name": "Jokes of Zebedee", "rows": "1. Zebedee laughs\n2. Nobody does"}),
    )
    return table


def test_a_seats_name_and_words_leave_every_table(database):
    table = chatter("Quillon")
    table.play("Quillon: /rename Zebedee", "Ana: ZEBEDEE, or quillon?")
    words = [
        "quillon",
        "zebedee",
        "quince",
        "555-0199",
        "gertrude",
        "mum",
        "marzipan",
        "walnut",
        "hobnob",
        "insomnia",
        "envelope",
    ]
    store_table(database, table)
    before, after, left = everything_in(database), erase(database), everything_in(database)
    assert [word for word in words if word not in before or word in left] == []
    texts = [each.text() for each in after.log("Cy")]
    assert {"Cy says: “Thanks, Seat 2!”", "Seat 2 says: “[erased]”"} <= set(texts)
    assert texts[-1] == "The name and words of Seat 2 have been erased."
    assert [each.kind for each in after.log("Cy")][:-1] == [each.kind for each in table.log("Cy")]
    assert after.scene.group.name == "Seat 2 and friends"


def test_nothing_is_left_in_the_free_space_of_an_sqlite_file(tmp_path):
    table = Playtest("orical", "Ana, Quillon")
    for n in range(300):
        table.play(f"Quillon: Quince {'x' * (n * 37 % 900)}", f"Ana: {n}")
    erased(tmp_path / "db", table)
    left = b"".join(each.read_bytes() for each in tmp_path.iterdir()).lower()
    assert (b"quillon" in left, b"quince" in left, b"seat 2" in left) == (False, False, True)


@pytest.mark.parametrize("name", ['"O\\Neil" (.*)', "静香", "Éloïse", "benny", "$1 <b>"])
def test_any_name_is_found(tmp_path, name):
    table = chatter(name)
    table.play("Cy: あの静香さんは来た" if name == "静香" else "Cy: Well.")
    erased(tmp_path / "db", table)
    assert json.dumps(name, ensure_ascii=False)[1:-1].casefold() not in everything_in(tmp_path / "db")


@pytest.mark.parametrize("game", installed_games())
@pytest.mark.parametrize("name", ["s1", "1", "vote", "head"])
def test_the_group_plays_on_whatever_the_name_was(tmp_path, game, name):
    table = resumed(game, played(game).actions)
    # The seat goes by the awkward name only at the end, but erasing looks for it from the beginning.
    table.play(f"Ben: /rename {name}")
    after = erased(tmp_path / "db", table)
    assert [seat.name for seat in after.scene.players] == ["Ana", "Seat 2", "Cy"]
    assert machinery(after) == machinery(table)
    assert after.scene.group == table.scene.group
    assert "Ben" not in after.page("Ana").split()
    play_at_random(after, 25, seed=1)


@pytest.mark.parametrize("game", installed_games())
def test_no_game_keeps_the_name_anywhere(tmp_path, game):
    erased(tmp_path / "db", played(game, "Quillon, Ben", 200), "s1")
    assert re.findall(r".{,60}quillon.{,60}", everything_in(tmp_path / "db"))[:3] == []


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Asked: “Is the mill old?”", "Asked: “[erased]”"),
        ("is the mill old or new", "[erased] or new"),
        ("Is the mill old and haunted? Yes", "[erased] Yes"),
        ("Takes back: Is the mill old and h…", "Takes back: [erased]"),
        ("Is the mill new?", "Is the mill new?"),
        ("Physical wins", "Physical wins"),
    ],
)
def test_a_sentence_is_found_where_it_is_quoted(text, left):
    eraser = Eraser("Seat 2", Belongings(load_game("orical"), "s2"))
    for sentence in ("is the mill old", "Is the mill old and haunted?", "Is the mill near?", "physical"):
        eraser.typed(sentence)
    assert eraser.text(text) == left


def test_others_keep_their_names_and_words(tmp_path):
    table = Playtest("orical", "Will Scarlet, Will, Willa")
    table.play("Will Scarlet: Will, I will ask Willa.", "Will Scarlet: /remove s2")
    table.join("Will")
    table.send("Willa", Request("Welcome, Will."))
    texts = [each.text() for each in erased(tmp_path / "db", table).log("Willa")]
    assert {"Will Scarlet says: “Seat 2, I will ask Willa.”", "Willa says: “Welcome, Will.”"} <= set(texts)


def test_a_second_seat_can_be_erased_after_the_first(tmp_path):
    table = Playtest("orical")
    table.play("Ana: /ask Is Ben on Quince Street?", "Ana: /odds 9", "Ana: /resolve")
    erased(tmp_path / "db", table)
    erase(tmp_path / "db", "s1")
    assert "quince" not in everything_in(tmp_path / "db")


def test_undo_brings_nothing_back(tmp_path):
    table = Playtest("orical", "Ana, Quillon")
    table.play("Quillon: /ask Is it Quince Street?", "Ana: /accept")
    after = erased(tmp_path / "db", table)
    after.play("Ana: /undo")
    assert not {"Quillon", "Quince"} & set(after.page("Ana").split())
    with pytest.raises(Refusal):
        after.play("Ana: /undo")


def test_what_is_said_while_the_history_is_being_read_is_erased_too(database):
    async def work(backend):
        guest = (await backend.start_group("orical", "Test", "Quillon")).guest
        erasure = Erasure(guest.room, backend.view(guest).me)
        erasure.prepared(backend.store)
        await backend.give(guest, Request("Quince"), "quince")
        await backend.rewrite(guest.room, erasure)

    with_host(database, work)
    assert not [word for word in ("quillon", "quince") if word in everything_in(database)]


def test_deleting_a_group_leaves_the_others(database):
    store_table(database, chatter("Quillon"))
    store_table(database, Playtest("orical"), "other")
    with_host(database, lambda backend: delete_group(backend, "g"))
    assert "quillon" not in everything_in(database)
    assert len(from_store(database, "other").scene.players) == 3


@pytest.mark.parametrize("name", ["W", "1"])
def test_a_name_that_looks_like_notation_leaves_a_things_numbers_alone(tmp_path, name):
    table = Playtest("sor", f"Ana, {name}")
    table.vote_in(f"/propose-weapon Spear of {name} killing=W+1 type=piercing category=Polearms")
    spear = erased(tmp_path / "db", table).scene.thing(WEAPONS, "Spear of Seat 2")
    assert spear.killing == "W+1"
