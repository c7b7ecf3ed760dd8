"""A game from outside, really installed, gets everything that a built-in one has."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.serving import Server
from tests.web.visiting import imported, visit

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "coin-toss-tales"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment that has the example, in a folder of its own."""
    target = tmp_path_factory.mktemp("example")
    install = ["-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, *install, EXAMPLE], check=True, capture_output=True)
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(target), os.environ.get("PYTHONPATH")]))}


def python(installed, *arguments, text=None):
    done = subprocess.run(
        [sys.executable, *arguments], input=text, env=os.environ | installed, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_imports_only_the_kit():
    tree = ast.parse((EXAMPLE / "coin_toss_tales.py").read_text("utf-8"))
    names = [
        f"{node.module}.{each.name}"
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        for each in node.names
    ]
    assert [name for name in names if name.startswith("talemoot")] == ["talemoot.kit"]


def test_the_guides_example_runs_and_the_game_keeps_the_contract(installed):
    assert "5 passed" in python(installed, "-m", "doctest", "-v", ROOT / "docs" / "writing-a-game.md")


def test_it_has_text_commands_house_rules_undo_and_export(installed, tmp_path):
    lines = """\
Ana: /propose heads = 1
Ana: /vote yes
Ben: /vote yes
Ana: /dice heads tails
Ana: /dare swim the river
Ben: /choose keep
Ana: /undo
"""
    db = tmp_path / "talemoot.db"
    play = ["-m", "talemoot", "play", "coin-toss-tales", "--seats", "Ana,Ben", "--group", "Ferry", "--db", db, "--json"]
    *_, toss, undone = map(json.loads, python(installed, *play, text=lines).splitlines())
    assert (toss["kind"], toss["won"], toss["rules"], undone["kind"]) == (
        "toss",
        True,
        ["Heads that a dare needs: 1"],
        "retraction",
    )
    python(installed, "-m", "talemoot", "export", "Ferry", "--db", db, "--format", "md", "-o", tmp_path / "tale.md")
    assert "swim the river" in (tmp_path / "tale.md").read_text("utf-8")


@pytest.mark.parametrize("erasing", [True, False])
def test_a_worker_that_has_never_met_it_can_erase_export_and_import(installed, tmp_path, erasing):
    with Server(tmp_path / "talemoot.db", env=installed) as server:
        ana, ben = server.group("coin-toss-tales", "Ana", "Benedict")
        ana.say("/dare swim the river")
        ben.say("/choose keep")
        assert "toss" in [entry["kind"] for entry in ana.log()]
        if erasing:
            assert visit(ben, "POST", "/erase/s2").is_success
        assert ("Benedict" in visit(ana, "GET", "/chronicle").text) != erasing
        assert imported(server, visit(ana, "GET", "/archive").content).log() == ana.log()


def test_it_has_a_page_and_offers_for_the_bots(installed, tmp_path):
    with Server(tmp_path / "talemoot.db", env=installed) as server:
        assert "Coin Toss Tales" in server.http.get("/").text
        ana, ben = server.group("coin-toss-tales", "Ana", "Ben")
        ana.say("/dare swim the river")
        assert "Lend a coin" in server.http.get(ben.admission["personal_url"], follow_redirects=True).text
        assert "Lend a coin" in ben.request("GET", "offers").text
