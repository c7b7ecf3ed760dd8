"""Databases and archives as earlier versions left them must open whole, and play on."""

import gzip
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

from talemoot.engine.entries import Entry
from talemoot.engine.game import installed_games
from talemoot.engine.records import Record
from talemoot.engine.state import Action, Change
from talemoot.server.takeaway.archive import FORMAT
from talemoot.server.takeaway.importing import Unpacked
from talemoot.testing import Playtest, play_at_random
from talemoot.web.render import entry_html
from talemoot.web.trial import judge
from tests.histories import archive_of, from_archive, from_store, records, store_table, types_in
from tests.picturing import sees
from tests.serving import Caller, Server
from tests.web.visiting import imported

FIXTURES = Path(__file__).parent / "fixtures"
ARCHIVES = sorted(FIXTURES.glob("format-*/*.talemoot"))


def test_every_game_has_fixtures_of_every_format():
    since = {"orical": 1, "sor": 1, "fractayle": 1, "orpg": 1, "own": 2}
    wanted = {(f"format-{n}", game) for game, first in since.items() for n in range(first, FORMAT + 1)}
    assert {(path.parent.name, path.stem) for path in ARCHIVES} == wanted


@pytest.mark.parametrize("path", ARCHIVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_an_old_database_and_archive_open_whole_and_play_on(path, tmp_path):
    (tmp_path / "db").write_bytes(gzip.decompress(path.with_suffix(".db.gz").read_bytes()))
    stored, archived = from_store(tmp_path / "db", path.stem), from_archive(path.read_bytes())
    log = [logged for action in stored.actions for logged in action.entries]
    held = json.loads(path.with_suffix(".json").read_text())
    assert held == {"actions": len(stored.actions), "entries": len(log), "types": sorted(types_in(stored.actions))}
    assert records(archived.state) == records(stored.state)
    assert archive_of(archived) == archive_of(stored)
    assert all(entry_html(logged) for logged in log)
    assert isinstance(verdict := judge(io.BytesIO(path.read_bytes())), Unpacked), verdict
    play_at_random(stored, 60)
    assert len(stored.actions) > held["actions"] + 10


@pytest.mark.parametrize("folder", [f"notebook-{number}" for number in range(2, FORMAT + 1)])
def test_an_old_notebook_keeps_its_pictures_and_its_secrets(folder, tmp_path):
    held = json.loads((FIXTURES / folder / "held.json").read_text())
    (tmp_path / "db").write_bytes(gzip.decompress((FIXTURES / folder / "database.gz").read_bytes()))
    with Server(tmp_path / "db") as server:
        ana, ben = (Caller(server, {"group": held["group"], "token": token}, "") for token in held["tokens"])
        again = imported(server, (FIXTURES / folder / "group.talemoot").read_bytes())
        assert sees(held["shown"], ana, ben, again) == [True, True, True]
        assert sees(held["secret"], ana, ben, again) == [True, False, True]
        for words, finding in (("painted", [True, True, True]), ("marzipan", [True, False, True])):
            found = [each.request("GET", "search", params={"q": words}).json()["hits"] for each in (ana, ben, again)]
            assert [bool(each) for each in found] == finding


def test_values_of_earlier_versions_are_upgraded_as_they_are_read(tmp_path):
    class Purse(Record, stored="test.purse"):
        gold: int

    class Toast(Entry, stored="test.toast"):
        cheer: str

        def text(self):
            return self.cheer

    table = Playtest(installed_games()[0])
    (note,) = table.play("Ana: Hello")
    paying = Action(note.id + 1, (Change(Purse, "", Purse(gold=3)),), last=note.id + 1)
    table.actions[-1:] = [replace(table.actions[-1], entries=(replace(note, entry=Toast(cheer="Skål")),)), paying]
    store_table(tmp_path / "db", table)
    old_archive = archive_of(table)

    class NewPurse(Record, stored="test.purse", version=3):
        copper: int

        @classmethod
        def upgrade(cls, version, data):
            return {"silver": data["gold"] * 10} if version == 1 else {"copper": data["silver"] * 10}

    class NewToast(Entry, stored="test.toast", version=2):
        cheers: tuple[str, ...]

        @classmethod
        def upgrade(cls, version, data):
            return {"cheers": [data["cheer"]]}

    for later in (from_store(tmp_path / "db"), from_archive(old_archive)):
        assert later.all(NewPurse) == [NewPurse(copper=300)]
        assert later.log("Ana")[-1].entry == NewToast(cheers=("Skål",))
