"""The page's socket, as its script uses it: commands, previews, and what is out of sight."""

import json
import re
from urllib.parse import quote

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from talemoot.server.room import ACTIONS_KEPT
from talemoot.web import staging
from talemoot.web.markup.packing import as_it_is, text
from tests.hosting import PATIENCE, InThread, until
from tests.web.patching import patched, unpacked


class Page:
    def __init__(self, caller, **sight):
        self.regions, self.entries, self.heard = {}, [], []
        sight = quote(json.dumps({"closed": [], "opened": [], **sight}))
        url = f"ws://127.0.0.1:{caller.server.port}/g/{caller.group}/live?sight={sight}"
        cookie = {"Cookie": f"seat_{caller.group}={caller.token}"}
        self.socket = connect(url, additional_headers=cookie, proxy=None, max_size=None, close_timeout=0.1)

    def __enter__(self):
        self.socket = self.socket.__enter__()
        self.until("markup")
        return self

    def __exit__(self, *error):
        self.socket.close()

    @property
    def html(self):
        return "".join(piece for pieces in self.regions.values() for piece in pieces)

    def until(self, field):
        while True:
            self.heard.append(message := json.loads(self.socket.recv(PATIENCE)))
            self.entries += map(unpacked, message.get("entries", ()))
            for id, patch in message.get("patches", {}).items():
                self.regions[id] = patched(self.regions.get(id, []), patch)
            if field in message:
                return message

    def ask(self, field, **message):
        self.socket.send(json.dumps(message))
        return self.until(field)

    def do(self, id, text, **more):
        return self.ask("answers", do={"id": id, "text": text}, **more)

    def look_at(self, **sight):
        self.ask("sighted", sight={"closed": [], "opened": [], **sight}, number=1)


def test_a_command_sent_again_by_either_way_is_not_rolled_again(server):
    (ana,) = server.group("orical", "Ana")
    with Page(ana) as page:
        first, again = (page.do("same", "/r 1d1000000") for _ in range(2))
    cookie = {"Cookie": f"seat_{ana.group}={ana.token}"}
    posted = server.http.post(f"/g/{ana.group}/do", json={"id": "same", "text": "/r 1d1000000"}, headers=cookie).json()
    assert first["status"] == 200
    assert first["said"] == again["said"] == posted["said"]
    assert [each["kind"] for each in ana.log()].count("roll") == 1


def test_a_refusal_comes_back_with_its_code_and_nonsense_is_passed_over(server):
    ana, _ = server.group("orical", "Ana", "Ben")
    with Page(ana) as page:
        for nonsense in ("{", '{"do": 3}', b"\0"):
            page.socket.send(nonsense)
        assert page.do("a", "/nonesuch")["code"] == "unknown_command"
        assert page.do("b", "Hello", seat="s2")["status"] == 403
        assert page.do("c", "Hello")["status"] == 200


def test_a_seat_that_leaves_is_answered_before_it_is_signed_out(server):
    _, ben = server.group("orical", "Ana", "Ben")
    with Page(ben) as page:
        assert page.do("a", "/remove Ben")["status"] == 200
        with pytest.raises(ConnectionClosed, match="signed_out"):
            page.until("nothing")


def test_words_that_look_like_the_codes_of_markup_arrive_as_they_were_written():
    html = '<p class="who">\ue000\uf8ff\uf8ff\ue001</p>'
    assert unpacked(as_it_is(html)) == html
    assert unpacked(text(html)) == html.replace("<", "&lt;").replace(">", "&gt;").replace('"', "&#34;")


def test_a_closed_pane_is_sent_nothing_until_it_is_opened(server):
    (ana,) = server.group("orical", "Ana")
    with Page(ana, closed=["world"]) as page:
        ana.say("/introduce Old Marguerite")
        page.until("entries")
        assert 'data-card="known"' not in page.html
        page.look_at()
        assert 'data-card="known"' in page.html


def test_a_fold_is_empty_until_it_is_opened(server):
    ana, _ = server.group("orical", "Ana", "Ben")
    ana.say("/ask Is it locked?")
    with Page(ana) as page:
        fold = re.search(r'data-key="([^"]*)"><summary>Reasons and more', page.html)[1]
        assert "Give a reason" not in page.html
        page.look_at(opened=[fold])
        assert "Give a reason" in page.html


def test_an_answer_sends_the_others_little_more_than_who_has_answered(server):
    ana, ben, _ = server.group("orical", "Ana", "Ben", "Cy")
    ana.say("/ask Is it locked?")
    with Page(ben) as page:
        ana.say("/odds likely")
        message = page.until("patches")
        assert "Answered: Ana." in page.html
        assert len(json.dumps(message)) < 250


def test_a_preview_comes_again_when_it_has_changed_and_not_otherwise(server):
    (ana,) = server.group("orical", "Ana")
    with Page(ana) as page:
        request = {"command": "ask", "args": {"question": "Is the cellar flooded?"}}
        assert page.ask("preview", slot=1, number=7, preview=request) == {"preview": 7, "html": ""}
        for line in ("Hello", "/secret d6", "/ask Is the cellar locked?", "/obviously yes"):
            ana.say(line)
        assert "cellar locked" in unpacked(page.until("preview")["html"])
        page.socket.send(json.dumps({"slot": 1}))
        page.look_at()
        for line in ("/ask Is the cellar dark?", "/obviously no"):
            ana.say(line)
        page.ask("preview", slot=2, number=8, preview={"text": "/r 2d6"}, once=True)
    assert [each["preview"] for each in page.heard if "preview" in each] == [7, 7, 8]


def test_a_place_told_over_the_socket_only_moves_on_and_never_to_anothers_secret(tmp_path):
    with InThread(tmp_path / "a.db") as server:
        ana, ben, _ = server.group("orical", "Ana", "Ben", "Cy")
        old, *_, new = [ana.say(f"Line {number}.")[0]["id"] for number in range(ACTIONS_KEPT + 3)]
        whispered = ana.say("/w Cy psst")[0]["id"]

        def place():
            return ben.request("GET", "unread").json()["entry"]

        with Page(ben) as page:
            for told, kept in ((old, old), (whispered, new), (old, new)):
                page.socket.send(json.dumps({"read": told}))
                page.look_at()
                assert place() == kept
            latest = ana.say("One more.")[0]["id"]
            page.socket.send(json.dumps({"read": latest}))
            until(lambda: place() == latest)


def test_pages_that_are_made_over_many_turns_hear_of_everything_once(tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "TURN_SECONDS", -1)
    with InThread(tmp_path / "a.db") as server:
        ana, ben = server.group("orical", "Ana", "Ben")
        with Page(ana) as hers, Page(ben) as his:
            for number, line in enumerate(("/setup", "/surprise", "/ask Is it locked?", "/odds likely", "/r 2d6")):
                assert hers.do(str(number), line)["status"] == 200
            for page, caller in ((hers, ana), (his, ben)):
                page.look_at()
                with Page(caller) as afresh:
                    assert (page.regions, page.entries) == (afresh.regions, afresh.entries)
