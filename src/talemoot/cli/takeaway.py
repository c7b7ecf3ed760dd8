"""`talemoot export`, `import`, `backup`, `check`, `groups`, `delete` and `erase`."""

import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from talemoot.refusal import Refusal

if TYPE_CHECKING:
    from talemoot.engine.records import Seat
    from talemoot.server.backend import Backend
    from talemoot.server.checking import Report
    from talemoot.server.room import Room
    from talemoot.server.writes import Listing
    from talemoot.web.storybook.formats import Format as StoryFormat

T = TypeVar("T")

app = typer.Typer()

Group = Annotated[str, typer.Argument(help="The group's name or id.")]
Database = Annotated[
    str | None, typer.Option("--db", envvar="TALEMOOT_DB", help="An SQLite file or a postgresql:// URL.")
]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead. It cannot be undone.")]


class Format(StrEnum):
    ARCHIVE = "archive"
    MD = "md"
    HTML = "html"
    EPUB = "epub"
    STORY = "story"
    STORY_HTML = "story-html"


_STORY: dict[Format, "StoryFormat"] = {Format.EPUB: "epub", Format.STORY: "md", Format.STORY_HTML: "html"}


def _with_backend(db: str | None, work: Callable[["Backend"], Awaitable[T]], *, writing: bool) -> T:
    import asyncio

    from sqlalchemy.exc import SQLAlchemyError

    from talemoot.server.backend import open_backend
    from talemoot.server.database import default_database

    async def run() -> T:
        async with open_backend(db or default_database(), writing=writing) as backend:
            return await work(backend)

    try:
        return asyncio.run(run())
    except SQLAlchemyError as error:
        why = str(getattr(error, "orig", error)).splitlines()[0]
        raise Refusal("unavailable", f"The database failed ({why}): nothing was changed.") from None


def _find(backend: "Backend", group: str) -> "Listing":
    found = backend.store.listings(group)
    if len(found) > 1:
        ids = ", ".join(each.id for each in found)
        raise Refusal("ambiguous", f"Several groups are called “{group}”: give one id of {ids}.")
    if not found:
        raise Refusal("not_found", f"There is no group “{group}” in that database: talemoot groups lists them.")
    return found[0]


def _seat(backend: "Backend", room: "Room", name: str) -> "Seat":
    from talemoot.engine.fields import as_options, match
    from talemoot.engine.records import Seat

    view = room.view("", backend.clock())
    return view.need(Seat, match(name, as_options(view.all(Seat)), "seat").value)


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    """The file appears whole or not at all, and never in the place of a database."""
    try:
        if path.is_file():
            with path.open("rb") as old:
                if old.read(15) == b"SQLite format 3":
                    raise Refusal("exists", f"{path} is a database, and is not written over: choose another name.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".talemoot-") as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise Refusal("bad_file", f"{path} cannot be written ({error.strerror}): give another -o.") from None


@app.command()
def export(
    group: Group,
    output: Output,
    db: Database = None,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="What to write.")] = Format.ARCHIVE,
    seat: Annotated[
        str, typer.Option(help="Write what this seat may see, its own secrets included. The story has none.")
    ] = "",
) -> None:
    """Save a group as an archive with every secret, or its story or chronicle with none. The server can keep running."""
    from talemoot.server.apart import open_view
    from talemoot.server.pictures.album import Album
    from talemoot.server.takeaway.archive import write_archive
    from talemoot.server.takeaway.chronicle import chronicle
    from talemoot.server.takeaway.markdown import as_markdown
    from talemoot.server.takeaway.shares import as_seen, history, pictures_for
    from talemoot.web.book import as_html
    from talemoot.web.storybook.saving import story_file

    async def work(backend: "Backend") -> None:
        room = await backend.room(_find(backend, group).id)
        view = open_view(backend.store, room, _seat(backend, room, seat).id if seat else "", backend.clock())
        with _writing(output) as draft:
            if format is Format.ARCHIVE:
                actions = history(backend.store, room.id, room.state.head)
                album = Album(backend.store, room.id)
                share = (as_seen(actions, view), pictures_for(album, view)) if seat else (actions, album.each())
                with draft.open("wb") as file:
                    write_archive(file, room.game, view.group.name, *share)
            elif format in _STORY:
                public = open_view(backend.store, room, "", backend.clock())
                draft.write_bytes(story_file(backend.store, room.id, public, _STORY[format]))
            else:
                book = chronicle(view, backend.store.entries(room.id, at_once=1000))
                draft.write_text(as_html(book) if format is Format.HTML else as_markdown(book), "utf-8")
        print(f"Saved “{view.group.name}” as {output}")

    _with_backend(db, work, writing=False)


@app.command("import")
def import_archive(
    file: Annotated[Path, typer.Argument(help="An archive from talemoot export, or from the page.")],
    db: Database = None,
    public_url: Annotated[
        str, typer.Option(envvar="TALEMOOT_PUBLIC_URL", help="The server's address, for the host's link.")
    ] = "http://127.0.0.1:8000",
    seat: Annotated[str, typer.Option(help="The seat to take, which becomes host. Default: the old host's.")] = "",
) -> None:
    """Bring in an archive as a new group, and print a fresh link for its host."""
    from talemoot.server.takeaway.archive import pictures_of, read_archive
    from talemoot.server.takeaway.importing import bring_in, unpack

    try:
        with file.open("rb") as opened:
            unpacked = unpack(read_archive(opened))
    except OSError as error:
        raise Refusal("bad_file", f"{file} cannot be read ({error.strerror}): check its name.") from None
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{file}: {refusal.message}") from None
    taken = unpacked.seat_called(seat)
    with file.open("rb") as opened:
        admission = _with_backend(
            db, lambda backend: bring_in(backend, unpacked, taken, pictures_of(opened)), writing=True
        )
    print(f"Imported “{unpacked.name}” as group {unpacked.group}.")
    print(f"This link seats you as {taken.name}, its host, who can reissue the other seats from the Group pane:")
    print(f"{public_url.rstrip('/')}/seat/{admission.token}")


@app.command()
def backup(
    output: Output,
    db: Database = None,
    rescue: Annotated[bool, typer.Option("--rescue", help="Read every row, and leave out what is damaged.")] = False,
) -> None:
    """Copy the whole database to a new SQLite file. The server can keep running. Exits with 1 if it met damage."""
    from talemoot.server.takeaway.backup import back_up

    async def work(backend: "Backend") -> "tuple[Report, Report] | None":
        with _writing(output) as draft:
            return back_up(backend.store.engine, draft, rescuing=rescue)

    checks = _with_backend(db, work, writing=False)
    print(f"Backed up to {output}")
    if checks and checks[0].faults:
        source, copy = checks
        print("The database is damaged, so the backup has all that could be read. Keep your older backups.")
        print(*_faults_in(source), sep="\n")
        if copy.faults:
            print("These are still wrong in the backup, and need an older one:", *_faults_in(copy), sep="\n")
        raise typer.Exit(1)


def _faults_in(report: "Report") -> Iterator[str]:
    for fault in report.faults:
        whose = f"Group {fault.group} “{report.groups[fault.group]}”" if fault.group else "The database"
        yield f"{whose}, {fault.part}: {fault.problem}"


@app.command()
def check(
    db: Database = None, as_json: Annotated[bool, typer.Option("--json", help="Print the findings as JSON.")] = False
) -> None:
    """Read every group, name any damage and say what to do. The server can keep running. Exits with 1 on damage."""
    import json
    from dataclasses import asdict

    from talemoot.cards.words import counted
    from talemoot.server import checking

    async def work(backend: "Backend") -> "Report":
        return checking.check(backend.store.engine)

    report = _with_backend(db, work, writing=False)
    if as_json:
        print(json.dumps({"ok": not report.faults, **asdict(report)}, ensure_ascii=False))
    else:
        harmed = {fault.group for fault in report.faults} - {""}
        for line, fault in zip(_faults_in(report), report.faults, strict=True):
            print(f"{line}\n  {fault.remedy}")
        for group in report.unfinished:
            print(f"Group {group}: {checking.UNFINISHED}")
        found = f"{len(harmed)} with faults" if harmed else "no group harmed" if report.faults else "no damage"
        print(f"Read {counted(len(report.groups), 'group')}: {found}.")
    if report.faults:
        raise typer.Exit(1)


@app.command("groups")
def list_groups(db: Database = None) -> None:
    """List the groups in a database: id, game, day of the last move, and name."""
    from datetime import timedelta

    from sqlalchemy import select

    from talemoot.engine.entries import EPOCH
    from talemoot.server.schema import groups

    async def work(backend: "Backend") -> None:
        with backend.store.engine.connect() as connection:
            for row in connection.execute(select(groups).order_by(groups.c.head.desc())).all():
                day = (EPOCH + timedelta(microseconds=row.head - backend.store.lead(row.id))).date()
                print(f"{row.id}  {row.game:<10}  {day}  {row.name or '(an import that has not finished)'}")

    _with_backend(db, work, writing=False)


def _check_meant(yes: bool, what: str) -> None:
    if not yes:
        raise Refusal("unconfirmed", f"This would {what} for good: add --yes to go ahead.")


@app.command()
def delete(group: Group, db: Database = None, yes: Yes = False) -> None:
    """Delete a group for good."""
    from talemoot.server.takeaway.erasing import delete_group

    async def work(backend: "Backend") -> None:
        found = _find(backend, group)
        _check_meant(yes, f"delete “{found.name}”")
        await delete_group(backend, found.id)
        print(f"Deleted “{found.name}”.")

    _with_backend(db, work, writing=True)


@app.command()
def erase(
    group: Group,
    seat: Annotated[str, typer.Argument(help="The seat's name or id.")],
    db: Database = None,
    yes: Yes = False,
) -> None:
    """Erase a seat's name and words from a group for good."""
    from talemoot.server.takeaway.erasing import erase_seat, stand_in

    async def work(backend: "Backend") -> None:
        room = await backend.room(_find(backend, group).id)
        found = _seat(backend, room, seat)
        _check_meant(yes, f"erase the name and words of {found.name}")
        await erase_seat(backend, room, found)
        print(f"Erased. The story now calls that seat {stand_in(found)}.")

    _with_backend(db, work, writing=True)
