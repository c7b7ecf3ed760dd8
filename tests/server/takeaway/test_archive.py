import gzip
import io
import json

import pytest
from sqlalchemy import func, select

from talemoot.engine.game import installed_games
from talemoot.engine.prompts import Prompt
from talemoot.engine.records import Pace
from talemoot.engine.values import encode
from talemoot.refusal import Refusal
from talemoot.server import lots
from talemoot.server.schema import groups
from talemoot.server.takeaway import archive
from talemoot.server.takeaway.archive import read_archive
from talemoot.server.takeaway.importing import bring_in, unpack
from talemoot.testing import Playtest
from tests.histories import archive_of, edited, from_archive, from_store, played, records, store_at, with_host


def imported(db, data):
    unpacked = unpack(read_archive(io.BytesIO(data)))
    with_host(db, lambda backend: bring_in(backend, unpacked))
    return from_store(db, unpacked.group)


def refusal_of(data, **limits):
    with pytest.raises(Refusal) as caught:
        unpack(read_archive(io.BytesIO(data), **limits))
    return caught.value


@pytest.fixture(scope="module")
def sound():
    table = Playtest("orical")
    table.play("Ana: Hello", "Ben: /roll 2d10", "Ana: /ask Is it raining?")
    return archive_of(table)


@pytest.mark.parametrize("game", installed_games())
def test_a_group_comes_back_whole_in_either_database(game, database):
    table = played(game)
    copy = imported(database, archive_of(table))
    for seat in table.scene.players:
        assert [(each.id, each.text(), each.struck) for each in copy.log(seat.name)] == [
            (each.id, each.text(), table.struck(each)) for each in table.log(seat.name)
        ]
    timeless = {kind: held for kind, held in records(table.state).items() if kind is not Prompt}
    assert timeless.items() <= records(copy.state).items()
    assert copy.state.recent == table.state.recent


def test_nobody_is_late_in_a_group_that_they_have_no_link_to_yet(tmp_path):
    table = Playtest("orical", pace=Pace.POST)
    table.play("Ana: /ask Is it raining?")
    assert [bool(each.deadline) for each in table.all(Prompt)] == [True]
    assert [each.deadline for each in imported(tmp_path / "db", archive_of(table)).all(Prompt)] == [None]


def test_a_file_that_is_cut_or_altered_anywhere_is_refused(sound):
    # The first ten bytes are gzip's own heading, which holds nothing of the group.
    for at in range(10, len(sound) - 1, 7):
        assert refusal_of(sound[:at]).code == "damaged"
        refusal_of(sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :])


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        (lambda lines: lines[0].update(format=3), "too_new", "format 3"),
        (lambda lines: lines[0].update(game="chess"), "unknown_game", "chess"),
        (lambda lines: lines[0].update(talemoot="character"), "bad_file", "not a Talemoot archive"),
        (lambda lines: lines[4]["entries"][0].update(version=2), "too_new", "“speech”"),
        (lambda lines: lines[4]["entries"][0].update(type="song"), "unknown_type", "“song”"),
        (lambda lines: lines.pop(4), "damaged", "lines are missing"),
        (lambda lines: lines.pop(), "damaged", "cut short"),
        (lambda lines: lines.append({}), "damaged", "have been added"),
        (lambda lines: lines.insert(4, lines.pop(5)), "damaged", "out of order"),
        (lambda lines: lines[-2].update(last=2**63), "damaged", "out of order"),
        (lambda lines: lines[4]["entries"][0].update(audience="s1"), "damaged", "line 5"),
        (lambda lines: lines[4]["entries"][0].update(seat="s²"), "damaged", "no seat"),
        (lambda lines: lines[4].update(retracts=[[None, None]]), "damaged", "line 5"),
        (lambda lines: lines[4]["entries"][0]["data"].pop("words"), "damaged", "line 5"),
        (lambda lines: lines[4].update(more=json.loads("[" * 40 + "]" * 40)), "too_large", "32 levels"),
        (lambda lines: lines[4].update(changes=[{"type": "seat", "drop": "s1"}]), "damaged", "no host"),
        (lambda lines: lines[4].update(changes=[{"type": "speech", "drop": "s1"}]), "unknown_type", "“speech”"),
    ],
)
def test_what_is_wrong_with_an_archive_is_named(sound, change, code, words):
    refusal = refusal_of(edited(sound, change))
    assert (refusal.code, words in refusal.message) == (code, True), refusal.message


@pytest.mark.parametrize(
    "data",
    [b"", b"PK\x03\x04", b"# A chronicle", gzip.compress(b"[1]\n"), gzip.compress(b"[" * 10**6)],
    ids=["empty", "zip", "text", "other-json", "deep"],
)
def test_other_files_are_refused(data):
    assert refusal_of(data).code in ("bad_file", "damaged", "too_large")


def test_an_archive_that_went_through_an_editor_still_reads(sound):
    saved = b"\xef\xbb\xbf" + gzip.decompress(sound).replace(b"\n", b"\r\n") + b"\r\n\r\n"
    assert archive_of(from_archive(gzip.compress(saved))) == sound


def test_an_archive_cannot_unpack_without_end(sound):
    assert "16 MB a line" in refusal_of(gzip.compress(b" " * (archive.MOST_LINE + 1), 1)).message
    padded = edited(sound, lambda lines: [line.update(pad=" " * 10**6) for line in lines[:4]])
    assert "2 MB in all" in refusal_of(padded, most=2 * archive.MEGABYTE).message


def test_an_archive_holds_no_more_records_than_a_group_can(sound):
    prompts = [encode(Prompt(id=str(n), topic="vote", title="?")) for n in range(2 * Prompt.most + 1)]
    assert "“prompt”" in refusal_of(edited(sound, lambda lines: lines[4].update(changes=prompts))).message


def test_characters_that_nobody_could_type_are_left_out(sound, database):
    hostile = edited(
        sound, lambda lines: lines[4]["entries"][0]["data"].update(words=" a\0\x1b[2J\u202e\ud800\u00a0b\n")
    )
    assert imported(database, hostile).log("Ana")[3].entry.words == " a[2J\u00a0b\n"


def test_an_import_that_fails_part_of_the_way_leaves_nothing(sound, database, monkeypatch):
    monkeypatch.setattr(lots, "ROWS_AT_ONCE", 2)
    unpacked = unpack(read_archive(io.BytesIO(sound)))
    unpacked.entries[-1]["id"] = "no number" if "://" in database else None
    with pytest.raises(Exception, match=r"^$|database"):
        with_host(database, lambda backend: bring_in(backend, unpacked))
    with store_at(database) as store, store.engine.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(groups)) == 0
