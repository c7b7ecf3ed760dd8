"""Speech, poses, narration, table talk and whispers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from talemoot.cards.parts import Line, Option, Part, quiet, row
from talemoot.cards.words import shortened
from talemoot.dice import looks_like_roll
from talemoot.engine.commands import command
from talemoot.engine.deciding import Request, preview
from talemoot.engine.entries import Logged, Post
from talemoot.engine.fields import Arg, Prose, match
from talemoot.engine.reader import StateReader
from talemoot.engine.records import LEAD, Audience, Seat, only
from talemoot.engine.transaction import Transaction
from talemoot.engine.view import View
from talemoot.group.rolls import roll
from talemoot.refusal import Refusal

# In a transaction's memo: the fields that make its post a reply.
REPLYING = "_replying"


@dataclass(frozen=True, eq=False)
class PostFilter:
    """Refuses or amends every new post, and every edit of one. It is also given what the post was, and its audience."""

    apply: Callable[[Transaction, Post, Post | None, Audience], Post]


def filtered(tx: Transaction, entry: Post, was: Post | None, to: Audience) -> Post:
    for each in tx.game.declared(PostFilter):
        entry = each.apply(tx, entry, was, to)
    return entry


def post(tx: Transaction, entry: Post, to: Audience = None) -> None:
    tx.tell(filtered(tx, replace(entry, **tx.memo[REPLYING]) if REPLYING in tx.memo else entry, None, to), to)


def _offer_to_roll(words: str) -> list[Part]:
    if not looks_like_roll(words):
        return []
    return [row(roll.button(f"Roll {shortened(words, 40)}", dice=words).main(), quiet("With no /r, it is only said."))]


class Speech(Post, stored="speech"):
    # The id of the member of the cast who speaks, if one does.
    speaker: str = ""

    def text(self) -> str:
        return self.quoted(f"{self.voice or self.who} says")

    def tools(self, view: View, logged: Logged) -> Iterable[Part]:
        return _offer_to_roll(self.words) if logged.seat == view.me.id else ()


class Pose(Post, stored="pose"):
    def text(self) -> str:
        return self.quoted(f"{self.voice or self.who} poses")


class Narration(Post, stored="narration"):
    def text(self) -> str:
        return self.quoted(f"{self.who} narrates")


class TableTalk(Post, stored="ooc"):
    weight = "talk"

    def text(self) -> str:
        return self.quoted(f"{self.who}, out of character")


class Whisper(Post, stored="whisper"):
    to: str

    weight = "talk"

    def lead_in(self) -> str:
        return f"{self.who} whispers to {self.to}"

    def text(self) -> str:
        return self.quoted(self.lead_in())


Voice = Annotated[
    str, Arg("As", options=lambda state: [each.name for each in state.characters(state.me.id)], free=True)
]


def _voice(tx: Transaction, wanted: str) -> str:
    names = [each.name for each in tx.characters(tx.me.id)]
    if wanted:
        return match(wanted, names, "character of yours called").value
    return names[-1] if names else ""


@command("say", nature="talk")
def say(tx: Transaction, words: Prose, voice: Voice = "") -> None:
    """Speak in character. Text with no slash does the same."""
    post(tx, Speech(who=tx.me.name, voice=_voice(tx, voice), words=words))


@say.preview
def _dice_as_speech(view: View, words: str) -> Iterable[Part]:
    if offer := _offer_to_roll(words):
        yield from offer
        with suppress(Refusal):
            yield from preview(view, Request(command=roll.name, args={"dice": words}))


@command("me", aliases=("pose",), nature="talk")
def pose(tx: Transaction, words: Prose, voice: Voice = "") -> None:
    """Say what your character does."""
    post(tx, Pose(who=tx.me.name, voice=_voice(tx, voice), words=words))


@command("narrate", nature="talk")
def narrate(tx: Transaction, words: Prose) -> None:
    """Tell what happens, in nobody's voice."""
    post(tx, Narration(who=tx.me.name, words=words))


@command("ooc", nature="talk")
def table_talk(tx: Transaction, words: Prose) -> None:
    """Talk out of character."""
    post(tx, TableTalk(who=tx.me.name, words=words))


def _addressees(state: StateReader) -> list[Option]:
    """Every seat by its name, and the leading role's by its title too."""
    seats = [Option(seat.id, seat.name) for seat in state.all(Seat) if seat.listed()]
    return [*seats, Option(state.holder(LEAD).id, state.role_name(LEAD))]


@command("whisper", aliases=("w",), nature="talk")
def whisper(tx: Transaction, seat: Annotated[Seat, Arg(options=_addressees, exact=True)], words: Prose) -> None:
    """Say something to one seat alone, named in full."""
    post(tx, Whisper(who=tx.me.name, to=seat.name, words=words), only(tx.me.id, seat.id))


@whisper.preview
def _readers(view: View, seat: Seat) -> Iterable[Part]:
    yield Line(f"Only you and {seat.name} will read this.", "strong")
