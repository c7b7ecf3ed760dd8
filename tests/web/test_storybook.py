"""The story as a book, in its three formats."""

import io
import re
import shutil
import subprocess
from base64 import b64encode
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from markdown_it import MarkdownIt

from talemoot.engine.view import View
from talemoot.server.pictures.album import Picture
from talemoot.server.takeaway.story import story
from talemoot.testing import Playtest
from talemoot.web.storybook.formats import EDITIONS
from tests.histories import played, talemoot
from tests.picturing import added, fetch, picture
from tests.web.visiting import text_of_book, visit

AWKWARD = (
    "</p><script>go()</script> &amp; &nbsp; ]]> <!-- <?xml",
    "مرحبا بالعالم *שלום* 静かな夜 👩‍🚀🐉",
    "# Session 9\n\n> quoted\n> > deeper\n\n3. three\n4. four\n\n- a\n  - b\n\n---\n```\ncode",
    "[words](javascript:go()) ![far](https://example.org/a.png) <https://example.org/a b> [[No|such]] 2*3*4",
    "- only\n- a list",
    "[]()",
    "![](/a.webp) and *![a <map>](/b.jpg)* and ![again](/b.jpg)",
)


def story_of(table):
    log = [replace(each, struck=table.struck(each)) for it in table.actions for each in it.entries]
    return story("group", View(table.game, table.state, "", table.now), log)


def written(tale, format, pictures=()):
    return EDITIONS[format].write(tale, dict(pictures).get)


def lines(table):
    """What lies between the first chapter's heading and the credit."""
    return written(story_of(table), "md").decode().rpartition("\n\n---")[0].split("\n\n")[2:]


def test_it_has_prose_and_speech_and_nothing_of_the_table():
    table = Playtest("orpg", "Ana, Ben")
    table.play(
        "Ana: /session The mill",
        "Ana: /narrate Fog lies on [[Sugar Mill|the mill]] and on [the road](https://example.org).",
        "Ben: Who is *there*?",
        "Ben: /me lifts the lamp.",
        "Ben: /ooc Pizza?",
        "Ben: /whisper Ana I am the thief",
        "Ben: /roll 2d10",
        "Ana: /scene A mistake",
        "Ana: /undo",
        "Ana: /narrate Silence.",
    )
    assert lines(table)[-5:] == [
        "## Session 2: The mill",
        "Fog lies on the mill and on the road.",
        "**Ben:** “Who is *there*?”",
        "**Ben** lifts the lamp.",
        "Silence.",
    ]


def test_no_chapter_or_scene_is_empty():
    table = Playtest("orpg", "Ana")
    table.play(
        "Ana: /session Idle", "Ana: /roll d6", "Ana: /scene Nothing", "Ana: /session Busy", "Ana: /scene Dropped"
    )
    table.play("Ana: /scene Kept", "Ana: /narrate Rain.", "Ana: /scene Unbegun", "Ana: /session Next")
    assert lines(table)[-3:] == ["## Session 3: Busy", "### Kept", "Rain."]
    assert "Idle" not in str(lines(table))


def test_an_answer_stands_once_as_corrected_where_it_was_given():
    table = Playtest("orical", "Ana")
    given = table.play("Ana: /ask Is the door locked?", "Ana: /odds 9", dice=[1, 2])
    table.play("Ana: /narrate They knock.")
    for wording in ("Is the door barred?", "Is the door bolted?"):
        answer = next(each for each in given if each.kind == "answer")
        given = table.tap("Ana", answer.entry.correction(table.view("Ana"), answer), answer="no", wording=wording)
    assert lines(table) == ["## Session 1", "> *Is the door bolted?* **No.**", "They knock."]


def test_an_adventure_opens_with_its_seed():
    table = Playtest("orical", "Ana")
    first, second = (table.play(f"Ana: {line}")[0].entry.seed for line in ("/seed", "/seed event"))
    assert [line.replace("\\", "") for line in lines(table)[1:]] == [str(first), f"Or rather: {second}"]


def test_an_answer_that_was_objected_to_gives_way_to_the_rolled_one():
    table = Playtest("orical", "Ana")
    table.play("Ana: /ask Is it dark?", "Ana: /just yes", "Ana: /object")
    table.play("Ana: /odds 9", dice=[9, 10])
    assert lines(table)[1:] == ["> *Is it dark?* **No.**"]


def test_a_post_is_as_it_was_last_edited_and_a_roll_in_it_is_its_result(server):
    (ana,) = server.group("orpg", "Ana")
    for line in ("/narrate Rian.", "/edit Rain.", "/narrate Snow.", "/delete", "/dice 4", "/narrate [[d6]] crows."):
        ana.say(line)
    assert "\n\nRain.\n\n4 crows.\n\n---" in visit(ana, "GET", "/book?format=md").text


def test_a_fight_is_one_line_after_what_was_said_in_it():
    table = Playtest("sor", "Ana, Ben")
    table.play("Ben: /ready Maren", "Ana: /npc Grik kobold", "Ana: /fight", "Ben: /declare wait", "Ana: /go")
    table.play("Ana: /as Grik Mercy!", "Ana: /yield Grik")
    assert lines(table)[1:] == ["**Grik:** “Mercy!”", "> ⚔ *The fight is over after 1 round: Maren beats Grik.*"]


@pytest.fixture(scope="module")
def awkward():
    table = Playtest("sor", "Ana, <b>&Zoë")
    table.play("Ana: /session </title> & שלום")
    table.play(
        *(f"{who}: /{how} {words}" for words in AWKWARD for who, how in (("Ana", "narrate"), ("<b>&Zoë", "say")))
    )
    tale = story_of(table)
    # No command lets these through, but an archive from elsewhere may hold them.
    blocks = tale.chapters[-1].blocks
    blocks.append(replace(blocks[0], words="bell\x07 nul\x00 esc\x1b \x85 \ufffe \ud800"))
    return replace(tale, title="<i>Tales</i> &\x0c 静")


def test_what_people_wrote_stays_text(awkward):
    page, markdown = (written(awkward, each).decode() for each in ("html", "md"))
    for html in (page.partition("<body>")[2], MarkdownIt().render(markdown)):
        assert not re.search(r"<(script|img|b>&|i>Tales)|href=.(?!#)|[\x00-\x08\x1b]", html)
        assert len(re.findall("<h[12]", html)) == 2
        assert all(each in html for each in ("&lt;script&gt;go()", "<em>שלום</em>", "2*3*4", '<ol start="3"', "👩‍🚀"))


@pytest.mark.skipif(not shutil.which("epubcheck"), reason="needs epubcheck")
@pytest.mark.parametrize("told", [True, False])
def test_the_epub_is_valid_however_awkward_or_empty(awkward, tmp_path, told):
    path = tmp_path / "story.epub"
    pictures = {
        f"/{name}": Picture(name, "", picture(kind), b"") for name, kind in (("a.webp", "WEBP"), ("b.jpg", "JPEG"))
    }
    path.write_bytes(written(awkward if told else replace(awkward, chapters=[]), "epub", pictures))
    assert sum("picture" in name for name in ZipFile(path).namelist()) == (2 if told else 0)
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", shutil.which("epubcheck"), "--failonwarnings", path]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.mark.parametrize("game", ["orical", "sor", "fractayle", "orpg"])
def test_any_history_makes_a_well_formed_book_with_no_arithmetic(game):
    tale = story_of(played(game))
    with ZipFile(io.BytesIO(written(tale, "epub"))) as book:
        for name in (each for each in book.namelist() if each.endswith((".xhtml", ".opf"))):
            ElementTree.fromstring(book.read(name))
    engines = [block.words for chapter in tale.chapters for block in chapter.blocks if not block.written]
    assert not [each for each in engines if re.search(r"\brolled\b|\btarget\b|\dx\d|Round \d", each)]


def test_the_page_and_the_command_line_give_the_same_book(server, tmp_path):
    ana, ben = server.group("orpg", "Ana", "Ben")
    ana.say("/narrate Rain on the roof.")
    for format, called in (("md", "story"), ("epub", "epub"), ("html", "story-html")):
        saved = visit(ben, "GET", f"/book?format={format}")
        assert "Rain on the roof." in text_of_book(saved)
        assert saved.headers["content-disposition"].endswith(f".{format}")
        done = talemoot("export", ana.group, "--db", server.db, "--format", called, "-o", tmp_path / format)
        assert done.returncode == 0, done.stderr
        assert (tmp_path / format).read_bytes() == saved.content


def test_each_format_holds_the_pictures_that_everyone_saw_and_no_other(server):
    ana, _ = server.group("orpg", "Ana", "Ben")
    shown, whispered = added(ana), added(ana, picture(colour="red"))
    ana.say(f"/narrate The mill. ![The mill]({shown})")
    ana.say(f"/whisper Ben ![The thief]({whispered})")
    data = fetch(ana, shown).content
    for format in ("html", "md"):
        held = re.findall(r"data:image/\w+;base64,([\w+/=]+)", visit(ana, "GET", f"/book?format={format}").text)
        assert held == [b64encode(data).decode()]
    assert "The mill. (picture: The mill)" in visit(ana, "GET", "/chronicle").text
    with ZipFile(io.BytesIO(visit(ana, "GET", "/book?format=epub").content)) as book:
        assert [book.read(name) for name in book.namelist() if "picture" in name] == [data]
