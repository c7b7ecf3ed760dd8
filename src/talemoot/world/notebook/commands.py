"""Writing and editing notes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Annotated

from talemoot.cards.parts import Offer
from talemoot.cards.words import shortened
from talemoot.engine.commands import command
from talemoot.engine.entries import Logged, Words
from talemoot.engine.fields import Arg
from talemoot.engine.game import EntryTool
from talemoot.engine.reader import StateReader
from talemoot.engine.records import LEAD, only
from talemoot.engine.transaction import Transaction
from talemoot.engine.view import View
from talemoot.refusal import Refusal
from talemoot.world.notebook import finding, writing
from talemoot.world.notebook.entries import NoteNews
from talemoot.world.notebook.links import unlinked
from talemoot.world.notebook.note import MOST_BODY, MOST_NAMES, MOST_TITLE, Kind, NotebookNote
from talemoot.world.notebook.telling import announce
from talemoot.world.notebook.versions import Earlier, versions_of
from talemoot.world.notebook.writing import Pin, save

MOST_PINS = 12

# A note's title, another of its names, or its id.
Which = Annotated[str, Arg("Note", most=400)]
Title = Annotated[str, Arg(most=MOST_TITLE)]
_HINT = "[[Title]] links to a note. Lines between :::secret and ::: are for you alone."
Body = Annotated[str, Arg("Text", hint=_HINT, most=MOST_BODY, long=True, upload="pictures")]
OtherNames = Annotated[tuple[str, ...], Arg("Other names", hint="With commas between", most=MOST_TITLE, section="More")]
Moment = Annotated[int, Arg(low=0, high=2**63 - 1)]


def _editable(tx: Transaction, text: str) -> NotebookNote:
    note = finding.need(tx, text)
    writing.check_editable(tx, note)
    return note


def _write(tx: Transaction, title: str, body: str, kind: Kind, *, secret: bool) -> None:
    note = writing.add(tx, title, body, kind=kind, secret=secret)
    unseen = note.member and all(each.hidden for each in note.passages if each.at == tx.id)
    announce(tx, "writes", note, only(tx.me.id) if unseen else note.readers)


@command("note", "{title} [: {body}]", nature="table")
def write_note(
    tx: Transaction,
    title: Title,
    body: Body = "",
    secret: Annotated[bool, Arg("Keep it to myself")] = False,
    kind: Kind = "other",
) -> None:
    """Write a note, for everyone or for yourself. Lines between :::secret and ::: are for you alone."""
    _write(tx, title, body, kind, secret=secret)


@command("edit-note", "{note} [: {body}]", nature="table")
def edit_note(
    tx: Transaction,
    note: Which,
    title: Title = "",
    body: Body = "",
    kind: Annotated[Kind, Arg(section="More")] = "other",
    other_names: OtherNames = (),
) -> None:
    """Change a note's text, title, kind or other names. Links to it go on working, and earlier versions are kept."""
    old = writing.whole(tx, _editable(tx, note))
    if len(other_names) > MOST_NAMES:
        raise Refusal("too_many", f"A note has {MOST_NAMES} other names at most: leave some out.")
    new = writing.with_body(tx, writing.with_title(tx, old, title or old.title), body)
    new = save(tx, replace(new, kind=kind, other_names=tuple(dict.fromkeys(filter(None, other_names)))))
    announce(tx, "edits", new, only(tx.me.id))


@edit_note.edits
def _as_written(state: StateReader, note: str) -> Mapping[str, object]:
    found = finding.need(state, note)
    return {"title": found.title, "body": found.body, "kind": found.kind, "other_names": found.other_names}


@command("add-to-note", "{title} : {body}", nature="table")
def add_to_note(tx: Transaction, title: Which, body: Body) -> None:
    """Add a paragraph to the end of a note."""
    note = _editable(tx, title)
    if len(longer := f"{note.body}\n\n{body}".strip()) > MOST_BODY:
        raise Refusal("too_long", f"A note holds {MOST_BODY:,} characters: begin another.")
    announce(tx, "adds to", save(tx, writing.with_body(tx, writing.whole(tx, note), longer)), only(tx.me.id))


@command("clip", nature="table")
def clip(tx: Transaction, body: Body, secret: bool = False) -> None:
    """Make a note of some words, with their start for its title."""
    start = shortened(unlinked(body).partition("\n")[0].translate(dict.fromkeys(map(ord, "[]|*_#>"))), 50)
    # A secret's words must not become a title.
    start = "Note" if not start or start.startswith(":::") else start
    titles = (start if n == 1 else f"{start} ({n})" for n in count(1))
    _write(tx, next(each for each in titles if not writing.namesake(tx, each)), body, "other", secret=secret)


def _clipping(view: View, logged: Logged) -> list[Offer]:
    entry = logged.entry
    if view.me.bot or isinstance(entry, NoteNews) or entry.weight not in ("story", "talk", "answer"):
        return []
    words = entry.words if isinstance(entry, Words) else entry.text()
    return [clip.button("Make a note of it", body=words, secret=logged.audience is not None)] if words else []


CLIPPING = EntryTool(_clipping)


def version_at(state: StateReader, note: NotebookNote, action: int) -> Earlier:
    if found := next((each for each in versions_of(state, note) if each.action == action), None):
        return found
    raise Refusal("not_found", f"“{note.title}” has no such version: /note-versions lists them.")


@command("restore-note", "{title} [#{version}]", nature="table")
def restore_note(tx: Transaction, title: Which, version: Moment = 0) -> None:
    """Put back the text of an earlier version of a note, or bring back a note that was removed."""
    if version:
        note = _editable(tx, title)
        body = version_at(tx, note, version).note.body
        announce(
            tx, "puts back the text of", save(tx, writing.with_body(tx, writing.whole(tx, note), body)), only(tx.me.id)
        )
        return
    gone = (each for each in finding.removed(tx) if title in (each.id, each.title))
    note = next(gone, None) or finding.need(tx, title)
    if not note.removed:
        raise Refusal("no_change", f"“{note.title}” has not been removed: /note-versions lists what can be put back.")
    writing.check_kept(tx, note)
    note = save(tx, replace(writing.whole(tx, note), removed=False))
    announce(tx, "brings back", note, note.readers)


@command("remove-note", nature="table")
def remove_note(tx: Transaction, title: Which) -> None:
    """Take a note out of the notebook. It can be brought back."""
    note = _editable(tx, title)
    writing.check_kept(tx, note)
    if writing.is_cast(tx, note):
        raise Refusal("bad_value", f"{note.title} is one of the cast: /write-out takes them out of the story.")
    note = save(tx, replace(writing.whole(tx, note), removed=True))
    announce(tx, "removes", note, note.readers)


@command("lock-note", "{title} [{on}]", who=LEAD, nature="table")
def lock_note(tx: Transaction, title: Which, on: bool = True) -> None:
    """Keep the others from changing a note or, with `off`, let them again."""
    note = save(tx, replace(writing.whole(tx, _editable(tx, title)), locked=on))
    announce(tx, "locks" if on else "unlocks", note, note.readers)


@command("close-thread", "{title} [{closed}]", nature="table")
def close_thread(tx: Transaction, title: Which, closed: bool = True) -> None:
    """Mark a thread in the notebook as closed or, with `no`, as open again."""
    note = _editable(tx, title)
    if note.kind != "thread":
        raise Refusal("bad_value", f"“{note.title}” is no thread: change its kind first.")
    note = save(tx, replace(writing.whole(tx, note), closed=closed))
    announce(tx, "closes the thread in" if closed else "reopens the thread in", note, note.readers)


@command("pin-note", "{title} [{on}]", nature="table")
def pin_note(tx: Transaction, title: Which, on: bool = True) -> None:
    """Keep a note at hand for this scene, for all who can see it or, with `off`, put it away."""
    note = finding.need(tx, title)
    if note.removed or writing.is_cast(tx, note):
        raise Refusal("bad_value", f"“{note.title}” cannot be pinned: bring it back, or put them on stage with /stage.")
    tx.drop(*(each for each in tx.all(Pin) if each.id == note.id or each.scene != tx.calendar.scene))
    note = writing.whole(tx, note)
    if on:
        if len(writing.pins(tx)) >= MOST_PINS:
            raise Refusal("too_many", f"A scene has {MOST_PINS} pinned notes at most: unpin one first.")
        tx.put(Pin(id=note.id, title=note.title, readers=note.readers, scene=tx.calendar.scene))
    announce(tx, "pins" if on else "unpins", save(tx, note), note.readers)
