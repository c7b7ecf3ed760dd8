"""Damage is named and stays in its place, `check` finds it, and `backup` saves the rest."""

import asyncio
import json
import shutil
from contextlib import ExitStack

import pytest
from typer.testing import CliRunner

from talemoot.cli.main import app
from talemoot.server.checking import REBUILD, check
from talemoot.server.database import open_database
from talemoot.server.takeaway.backup import back_up
from tests.damaging import STORED, spoil_page, sql, unpacked
from tests.hosting import Crowd, InThread, metric
from tests.picturing import picture
from tests.web.visiting import visit


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def faults(database):
    with ExitStack() as closing:
        return check(open_database(str(database), closing, writing=False)).faults


def two_groups(database):
    """The first has enough of a log to fill pages by itself."""
    with InThread(database) as server:
        (ana,) = server.group("orical", "Ana")
        for line in range(60):
            ana.say(f"Line {line}. " + " ".join(map(str, range(100))))
        ana.give("add-table", rows="Rain\nFog", name="Weather")
        ana.say("/note Mill: It is burning.")
        ana.say("/search burning")
        ana.request("POST", "pictures", content=picture()).raise_for_status()
        (ben,) = server.group("orical", "Ben")
        ben.say("All is well.")
    return ana, ben


@pytest.mark.parametrize("harm", ["a page", "a value"])
def test_damage_that_only_an_export_meets_is_named_counted_and_logged(request, database, harm, caplog):
    ana, ben = two_groups(database)
    if harm == "a page":
        spoil_page(request, database, "entries", '{"who":"Ana","words":"Line 30. ')
    else:
        sql(database, "UPDATE entries SET body = 'Line 30' WHERE body LIKE '%Line 30. %'")
    with InThread(database) as ana.server:
        server = ben.server = ana.server
        # The index would meet it too.
        server.backend.index_some = lambda group: asyncio.sleep(0, True)
        refused = visit(ana, "GET", "/chronicle").json()
        assert refused["code"] == "unreadable" and "damaged" in refused["message"]
        assert f"Group {ana.group} cannot be read" in caplog.text and "Line" not in caplog.text
        assert server.backend.damaged == {ana.group}
        assert "All is well." in visit(ben, "GET", "/chronicle").text


def test_a_damaged_page_is_named_harms_no_other_group_and_the_rest_is_rescued(request, database, tmp_path, caplog):
    ana, ben = two_groups(database)
    assert run("check", "--db", database).output == "Read 2 groups: no damage.\n"
    spoil_page(request, database, "entries", '{"who":"Ana","words":"Line 30. ')

    with InThread(database) as ana.server:
        server = ben.server = ana.server
        refused = ana.request("GET", "entries").json()
        assert refused["code"] == "unreadable" and "damaged" in refused["message"]
        assert f"Group {ana.group} cannot be read" in caplog.text and "Line" not in caplog.text
        health = server.http.get("/healthz")
        assert (health.status_code, health.json()["status"]) == (200 if "://" in database else 503, "damaged")
        assert ana.group in health.text and metric(server, "damaged_groups") == 1
        assert ana.group not in server.http.get("/healthz", headers={"X-Forwarded-For": "127.0.0.2"}).text
        assert ben.say("Still well.") == ben.log()[-1:]

    checked = run("check", "--db", database, "--json")
    assert checked.exit_code == 1
    assert (ana.group, "entries") in [(each["group"], each["part"]) for each in json.loads(checked.output)["faults"]]
    saved = run("backup", "--db", database, "-o", tmp_path / "saved.db")
    assert saved.exit_code == 1 and ana.group in saved.output and "still wrong" not in saved.output

    with InThread(tmp_path / "saved.db") as ana.server:
        ben.server = ana.server
        assert "All is well." in str(ben.log())
        lines = [each["words"].partition(".")[0] for each in ana.log() if each["kind"] == "speech"]
        assert "Line 30" not in lines and len(lines) > 40 and lines[-1] == "Line 59"
        assert ana.say("/draw Weather") and "Mill" in str(ana.say("/search burning"))


@pytest.mark.parametrize(
    ("harm", "part"),
    [
        ("UPDATE commits SET body = '[{' WHERE body LIKE '%Weather%'", "actions"),
        ("DELETE FROM commits WHERE body LIKE '%Weather%'", "actions"),
        ("UPDATE entries SET body = '{' WHERE body LIKE '%Line 7.%'", "entries"),
        ("UPDATE entries SET readers = ' s9 ' WHERE body LIKE '%Line 7.%'", "entries"),
        ("UPDATE snapshots SET body = '{' WHERE body LIKE '%Weather%'", "snapshot"),
        ("UPDATE documents SET body = '{'", "documents"),
        ("DELETE FROM document_terms", "documents"),
        ("UPDATE pictures SET data = substr(data, 1, 40), size = 40 + length(thumbnail)", "pictures"),
        ("DELETE FROM entry_words WHERE group_id IN (SELECT group_id FROM pictures)", "search index"),
    ],
)
def test_each_part_of_a_group_is_checked_and_a_rescue_is_sound(played, tmp_path, harm, part):
    original, ana = played
    database = str(shutil.copy(original, tmp_path))
    sql(database, harm)
    found = faults(database)
    assert {each.group for each in found} == {ana.group} and found[0].part == part
    with ExitStack() as closing:
        _, copy = back_up(open_database(database, closing), tmp_path / "saved.db", rescuing=True)
    assert not copy.faults
    with InThread(tmp_path / "saved.db") as ana.server:
        assert ana.say("/draw Weather")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    database = tmp_path_factory.mktemp("played") / "a.db"
    return database, two_groups(str(database))[0]


def test_a_garbled_snapshot_loses_nothing(played, tmp_path):
    database = str(shutil.copy(played[0], tmp_path))
    sql(database, "UPDATE snapshots SET body = '{'")
    assert {each.remedy for each in faults(database)} == {REBUILD}


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_groups_stored_by_older_versions_are_sound(stored, tmp_path):
    assert not faults(unpacked(stored, tmp_path))


def test_checking_beside_a_busy_server_finds_nothing_and_costs_nothing(database):
    with InThread(database) as server:
        with Crowd(server.group("orical", "Ana", "Ben"), [server]).rolling() as crowd:
            for _ in range(3):
                crowd.rolls_on(3)
                assert not faults(database)
        crowd.check_nothing_was_lost_doubled_or_rerolled()
