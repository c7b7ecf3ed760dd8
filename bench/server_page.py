"""A page for the server benchmark. It asks of the server all that the page's scripts do on a laptop with its usual panes,
and is otherwise bare, so that on two cores it is not what is measured."""

import asyncio
import json
import re
import time
from functools import lru_cache
from html.parser import HTMLParser
from itertools import count
from random import Random

SIGHT = json.dumps({"closed": ["notes", "rules", "group"], "opened": []})
COMPOSER = "composer"
# How often a page says how far it has been read.
PLACE_SECONDS = 60

_FOLDS_AND_FORMS = re.compile(r"<details[^>]*>|</details>|<form [^>]*data-previews.*?</form>", re.DOTALL)
_numbers, _chance = count(1), Random(1)


class _Form(HTMLParser):
    """The request that a form would make as it stands."""

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.key, self.args = given["data-key"], json.loads(given["data-args"])
            self.request = {"command": given["data-command"], "args": self.args}
        elif tag == "option" and self.field and ("selected" in given or self.field not in self.args):
            self.args[self.field] = given["value"]
        elif tag in ("select", "datalist"):
            self.field = given.get("name")
        elif "data-switch" in given:
            self.args[given["name"]] = "yes" if "checked" in given else "no"
        elif given.get("type") == "checkbox":
            self.args.setdefault(given["name"], []).extend([given["value"]] if "checked" in given else [])
        elif tag in ("input", "textarea") and "name" in given and (given.get("type") != "radio" or "checked" in given):
            self.args[given["name"]] = given.get("value", "")


@lru_cache(256)
def _read(form: str) -> tuple[str, dict]:
    reader = _Form()
    reader.feed(form)
    return reader.key, reader.request


@lru_cache(1)
def _codes(markup: tuple[str, ...]) -> dict[int, str]:
    return dict(enumerate(markup, 0xE000))


def open_forms(html: str) -> dict[str, dict]:
    """Those that have a preview, and are in no closed fold."""
    forms, folds = {}, []
    for found in _FOLDS_AND_FORMS.findall(html) if "data-previews" in html else ():
        if found.startswith("<details"):
            folds.append(" open" in found)
        elif found == "</details>":
            folds.pop()
        elif all(folds):
            forms.update([_read(found)])
    return forms


class Socket(asyncio.Protocol):
    """All that the baseline's page is: it tells its table of each message."""

    query = ""

    def __init__(self, table, seat: int) -> None:
        self.table, self.seat, self.unread, self.upgraded = table, seat, b"", False

    def connection_made(self, transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        data = self.unread + data
        if not self.upgraded:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self.upgraded = True
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (data[1] if start == 2 else int.from_bytes(data[2:start]))
            if len(data) < end:
                break
            if data[0] == 0x89:
                self._frame(0x8A, data[start:end])
            elif data[0] == 0x81:
                self.table.bytes += end - start
                self.hear(data[start:end])
            data = data[end:]
        self.unread = data

    def _frame(self, kind: int, data: bytes) -> None:
        """Under a mask of zeros."""
        size = bytes([0x80 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.transport.write(bytes([kind]) + size + bytes(4) + data)

    def hear(self, data: bytes) -> None:
        self.table.told_of(self)

    async def type(self, text: str) -> None:
        """Write a line, and pause."""

    def clear(self) -> None:
        """Empty the field that it was written in."""


class Page(Socket):
    """The page of this code, which keeps its previews up and can send its commands over its socket."""

    query = f"&sight={SIGHT.replace(' ', '')}".replace('"', "%22")

    def __init__(self, table, seat: int) -> None:
        super().__init__(table, seat)
        self.pieces: dict[str, list[str]] = {}
        self.forms: dict[str, dict[str, dict]] = {}
        self.slots: dict[str, int] = {}
        self.waiting: dict[object, asyncio.Future] = {}
        self.typed_in = ""
        # Pages that have been open for a while are each at their own point in that wait.
        self.place_due = time.monotonic() + _chance.random() * PLACE_SECONDS

    def tell(self, message: dict) -> None:
        self._frame(0x81, json.dumps(message).encode())

    def _answer_to(self, name: object) -> asyncio.Future:
        self.waiting[name] = asyncio.get_running_loop().create_future()
        return self.waiting[name]

    def _preview(self, key: str, request: dict | None) -> int:
        slot = self.slots.setdefault(key, number := next(_numbers)) if request else self.slots.pop(key)
        asking = {"number": number, "preview": request, "once": key == COMPOSER} if request else {}
        self.tell({"slot": slot, **asking})
        return number if request else 0

    def _unpacked(self, packed: str) -> str:
        return packed.translate(self.markup)

    def hear(self, data: bytes) -> None:
        message = json.loads(data)
        if (name := message.get("answers") or message.get("preview")) is not None:
            if name in self.waiting:
                self.waiting.pop(name).set_result(message)
            if not {"entries", "patches"} & message.keys():
                return
        if "markup" in message:
            self.markup = _codes(tuple(message["markup"]))
        if "entries" in message and time.monotonic() > self.place_due:
            self.place_due = time.monotonic() + PLACE_SECONDS
            read = re.search(r'data-id="(\d+)"', self._unpacked(message["entries"][-1]))[1]
            self.tell({"read": read})
        for id, patch in message.get("patches", {}).items():
            old, pieces = self.pieces.get(id), []
            for step in patch:
                pieces += [self._unpacked(step)] if type(step) is str else old[step[0] : sum(step)]
            self.pieces[id] = pieces
            self._show(id, "".join(pieces))
        self.table.told_of(self)

    def _show(self, id: str, html: str) -> None:
        self.table.arrival |= not self.seat and 'data-command="greet' in html
        before, self.forms[id] = self.forms.get(id, {}), open_forms(html)
        for key in before | self.forms[id]:
            if before.get(key) != self.forms[id].get(key):
                self._preview(key, self.forms[id].get(key))

    def _question_form(self) -> tuple[str, dict] | None:
        forms = (form for forms in self.forms.values() for form in forms.items())
        return next((form for form in forms if form[1]["command"] == "ask"), None)

    async def type(self, text: str) -> None:
        """A question is written in its form, odds are a tap, and the composer previews any line with a slash."""
        if text.startswith("/ask ") and (form := self._question_form()):
            self.typed_in, request = form[0], form[1] | {"args": form[1]["args"] | {"question": text[5:]}}
        elif text.startswith("/") and not text.startswith(("/odds", "/greet")):
            self.typed_in, request = COMPOSER, {"text": text}
        else:
            return
        await self._answer_to(self._preview(self.typed_in, request))

    def clear(self) -> None:
        if self.typed_in not in ("", COMPOSER) and (form := self._question_form()):
            self._preview(*form)
        self.typed_in = ""

    async def give(self, body: dict) -> None:
        self.tell({"do": body})
        answer = await self._answer_to(body["id"])
        assert answer["status"] == 200, (body, answer)


class ReleasedPage(Socket):
    """The first release's page, which after each update asks by HTTP for the preview of each open form in it."""

    def hear(self, data: bytes) -> None:
        for html in json.loads(data)["regions"].values():
            for request in open_forms(html).values():
                self.table.meanwhile("POST", "/preview", self.seat, json.dumps({"id": "-", **request}))
        self.table.told_of(self)
