"""The archive format: gzip of JSON lines. A heading, a line for each picture, one for each action, and a count."""

import gzip
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count, islice, takewhile
from typing import IO, Any

from pydantic import BaseModel, ConfigDict, Field

from talemoot.engine.game import Game, load_game
from talemoot.engine.state import Action
from talemoot.engine.untrusted import check_heading, read_json
from talemoot.engine.values import Json
from talemoot.refusal import Refusal
from talemoot.server import codec
from talemoot.server.pictures.album import Picture, check_room
from talemoot.server.writes import dumps
from talemoot.world.pictures import NAME

FORMAT = 2
SUFFIX = "talemoot"

MEGABYTE = 1_000_000
MOST_LINE = 16 * MEGABYTE
MOST_UNPACKED = 1000 * MEGABYTE
# An editor may leave blank lines at the end.
_MOST_BLANK = 20


def write_archive(
    file: IO[bytes], game: Game, name: str, actions: Iterable[Action], pictures: Iterable[Picture] = ()
) -> None:
    with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:

        def line(raw: Json) -> None:
            packed.write(dumps(raw).encode() + b"\n")

        line({"talemoot": "archive", "format": FORMAT, "game": game.id, "name": name})
        written = 0
        for each in pictures:
            data, thumbnail = b64encode(each.data).decode(), b64encode(each.thumbnail).decode()
            line({"picture": each.name, "seat": each.seat, "data": data, "thumbnail": thumbnail})
            written += 1
        for action in actions:
            entries = [{"id": logged.id} | codec.write_entry(logged) for logged in action.entries]
            filed = {"documents": [codec.write_filing(each) for each in action.filings]} if action.filings else {}
            line(codec.write_action(action) | {"entries": entries} | filed)
            written += 1
        line({"end": written})


def damaged(why: str) -> Refusal:
    return Refusal("damaged", f"That archive is damaged ({why}): copy or export it again.")


class _Strict(BaseModel):
    """The codec trusts the envelopes that it reads from the store. Those from a file are held to these first."""

    model_config = ConfigDict(strict=True)


class _Change(_Strict):
    drop: str = ""


class _Entry(_Strict):
    id: int
    seat: str
    audience: list[str] | None
    rules: list[str] = []
    settings: list[str] = []
    dice_before: int = 0
    dice: int = 0
    typed: bool = False
    undoable: bool = False
    lead: int = 0


class _Action(_Strict):
    id: int
    last: int
    changes: list[_Change] = []
    restores: list[_Change] = []
    places: list[int | None] = []
    retracts: list[list[int | list[str] | None]] = []
    revisions: list[list[int | str | list[str] | None]] = []
    entries: list[_Entry]
    documents: list[_Change] = []


class _Picture(_Strict):
    model_config = ConfigDict(strict=True, extra="forbid")

    picture: str = Field(pattern=f"^{NAME.pattern}$")
    seat: str = Field(pattern="^s[0-9]{1,6}$")
    data: str
    thumbnail: str


def _is_picture(raw: Any) -> bool:
    return isinstance(raw, dict) and "picture" in raw


def _picture(raw: Any) -> Picture:
    from talemoot.server.pictures.encoding import could_be_ours

    with suppress(ValueError):
        line = _Picture.model_validate(raw)
        files = b64decode(line.data, validate=True), b64decode(line.thumbnail, validate=True)
        if all(could_be_ours(each, line.picture.rpartition(".")[2]) for each in files):
            return Picture(line.picture, line.seat, *files)
    raise damaged("a picture is not one that a group can have")


def _action(raw: Any) -> Action:
    _Action.model_validate(raw)
    if any(type(id) is not int or isinstance(audience, int) for id, audience in raw.get("retracts", ())):
        raise ValueError("a retraction is an action's id and its audience")
    for entry, seat, audience, was in raw.get("revisions", ()):
        if (type(entry), type(seat), type(was)) != (int, str, str) or isinstance(audience, int | str):
            raise ValueError("a revision is an entry's id, its seat, its audience and its old words")
    entries = tuple(codec.read_entry(each, each["id"], raw["id"], False) for each in raw["entries"])
    filings = tuple(map(codec.read_filing, raw.get("documents", ())))
    if len({each[:2] for each in filings}) < len(filings):
        raise ValueError("an action files a document once")
    return replace(codec.read_action(raw), entries=entries, filings=filings)


def _lines(file: IO[bytes], most: int) -> Iterator[Any]:
    unpacked = 0
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        for number in count(1):
            try:
                line = packed.readline(MOST_LINE + 1)
            except EOFError:
                raise damaged("it is cut short") from None
            except (gzip.BadGzipFile, zlib.error):
                raise damaged("it does not unpack" + ", or is no Talemoot archive" * (number == 1)) from None
            # Pictures have limits of their own.
            unpacked += 0 if line.startswith(b'{"picture":') else len(line)
            if unpacked > most or len(line) > MOST_LINE:
                limit = f"{most // MEGABYTE} MB in all" if unpacked > most else f"{MOST_LINE // MEGABYTE} MB a line"
                raise Refusal("too_large", f"That archive unpacks to more than the limit of {limit}.")
            if not line:
                return
            try:
                yield read_json(line) if line.strip() else None
            except Refusal:
                raise
            except ValueError:
                raise damaged(f"line {number} is not JSON") from None


@dataclass(frozen=True)
class Archive:
    """`actions` are read as they are needed, and the file is known to be sound only once they have all been."""

    game: Game
    actions: Iterator[Action]


def _actions(lines: Iterator[Any]) -> Iterator[Action]:
    names, size, first = set[str](), 0, next(lines, None)
    while _is_picture(first):
        picture = _picture(first)
        if picture.name in names:
            raise damaged("it has a picture twice")
        names.add(picture.name)
        check_room(len(names), size := size + picture.size)
        first = next(lines, None)
    for read, raw in enumerate(chain([first] if first else [], lines), len(names)):
        if isinstance(raw, dict) and "end" in raw:
            # Reading to the very end is what checks gzip's checksum.
            after = list(islice(lines, _MOST_BLANK + 1))
            if raw["end"] != read or after != [None] * min(len(after), _MOST_BLANK):
                raise damaged("lines are missing or have been added")
            return
        try:
            yield _action(raw)
        except Refusal:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, NotImplementedError):
            raise damaged(f"line {read + 2} is no action") from None
    raise damaged("it is cut short")


def read_archive(file: IO[bytes], most: int = MOST_UNPACKED) -> Archive:
    lines = _lines(file, most)
    heading: Any = next(lines, None)
    check_heading(heading, "archive", FORMAT)
    return Archive(load_game(str(heading.get("game"))), _actions(lines))


def pictures_of(file: IO[bytes]) -> Iterator[Picture]:
    """One at a time, from an archive that has been read to its end and found sound."""
    file.seek(0)
    yield from map(_picture, takewhile(_is_picture, islice(_lines(file, MOST_UNPACKED), 1, None)))
