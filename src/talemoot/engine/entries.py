"""Entries: the lines of the story log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, Self

from talemoot.cards.parts import Chart, Offer, Part
from talemoot.engine.records import Audience
from talemoot.engine.values import Json, Stored, Value, to_json

if TYPE_CHECKING:
    from talemoot.engine.reader import StateReader
    from talemoot.engine.view import View

Weight = Literal["chapter", "story", "talk", "answer", "mechanics", "aside"]

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
LAST_ID = 2**63 - 1
_MICROSECOND = timedelta(microseconds=1)


def stamp(moment: datetime) -> int:
    """Ids are microseconds, not a count, so that a gap between two entries tells nobody of a secret one."""
    return (moment - EPOCH) // _MICROSECOND


Topic = Literal["scene", "answer", "character", "note", "rule"]


class Recapped(NamedTuple):
    """What a recap says of an entry. A `character` fact is for those who play one that it is `of`, by name or by id."""

    topic: Topic
    words: str
    note: str = ""
    of: tuple[str, ...] = ()
    # Such as a fall or a death: it is never folded away, and is in everyone's recap of the session.
    grave: bool = False


class Entry(Stored):
    """What happened, as its fields. They appear in JSON beside `kind`, the last word of the stored name."""

    # story: large, in the serif. answer: medium, with its verdict. mechanics: one line. aside: one quiet line.
    weight: ClassVar[Weight] = "mechanics"
    # An answer that comes too often to be raised, such as a roll. The page draws it as mechanics.
    quiet: ClassVar[bool] = False
    # Whether a fight begins or ends with it. The page and the book put the ending's headline for the whole fight.
    fight_mark: ClassVar[Literal["", "begins", "ends"]] = ""

    def text(self) -> str:
        """The whole entry as one plain sentence or two, naming who did it."""
        raise NotImplementedError

    def headline(self) -> str:
        """What the page shows beside the verdict and the parts, if less than the text will do."""
        return self.text()

    def story_line(self) -> str:
        """What the book says of it, with no arithmetic. Most entries are bookkeeping, and have no line there."""
        return self.headline() if self.weight in ("chapter", "story") or self.fight_mark == "ends" else ""

    def verdict(self) -> str:
        """A word or number to show large: YES, 14, Hit."""
        return ""

    def good(self) -> bool | None:
        """Whether the verdict is a success, a failure or neither."""
        return None

    def parts(self) -> Iterable[Part]:
        """Dice and pictures that are always shown."""
        return ()

    def working(self) -> Iterable[Part]:
        """The arithmetic, shown on a tap."""
        return ()

    def tools(self, view: "View", logged: "Logged") -> Iterable[Part]:
        """What this viewer can do about the entry, beyond the undo and corrections that every entry has."""
        return ()

    def correction(self, view: "View", logged: "Logged") -> Offer | None:
        """A form that corrects it, where the game remembers it elsewhere and a remark in the log would not do."""
        return None

    def recap(self) -> Iterable[Recapped]:
        """What somebody who missed it should be told. Only scenes and answers say anything unless they are given this."""
        if self.weight == "chapter":
            return [Recapped("scene", self.story_line())] if self.story_line() else []
        return [Recapped("answer", self.headline(), self.verdict())] if self.weight == "answer" else []

    def found_by(self) -> str:
        """The words that a search finds it by."""
        return self.text()

    def replaces(self) -> str:
        """The id of an earlier entry that no longer stands because of this one."""
        return ""

    def odds(self, scene: "StateReader") -> Chart | None:
        """This roll's exact odds under the rules of `scene`. A proposal shows them before and after."""
        return None


class Note(Entry, stored="note"):
    """Bookkeeping that needs no fields of its own."""

    words: str

    weight: ClassVar[Weight] = "aside"

    def text(self) -> str:
        return self.words


class CharacterNote(Note, stored="character.note"):
    """Bookkeeping that a character's player should hear of, if they missed it. `of` has the characters' ids."""

    of: tuple[str, ...]
    grave: bool = False

    def recap(self) -> Iterable[Recapped]:
        yield Recapped("character", self.words, of=self.of, grave=self.grave)


class Words(Entry):
    """What somebody wrote. Every face sets it apart from what the engine says, so it can never pass for a roll."""

    who: str
    words: str
    # The character who speaks or acts, when it is not the player.
    voice: str = ""

    weight: ClassVar[Weight] = "story"

    def lead_in(self) -> str:
        """What the page puts before the words."""
        return self.voice or self.who

    def found_by(self) -> str:
        return self.words and f"{self.voice or self.who}: {self.words}"


class InlineRoll(Value):
    """A roll in the middle of a post. `written` is what stands in its brackets."""

    written: str
    notation: str
    verdict: str
    summary: str


class Post(Words):
    """Words that are no move in the game. Their writer can edit or delete them."""

    # The id of the action that last changed it.
    edited: str = ""
    deleted: bool = False
    # The post that it answers, and whose that is. Its words are not copied, since they may change.
    reply_to: str = ""
    reply_who: str = ""
    inline_rolls: tuple[InlineRoll, ...] = ()

    def marks(self) -> list[str]:
        return [
            *([f"in reply to {self.reply_who}"] if self.reply_to else []),
            *(["deleted" if self.deleted else "edited"] if self.edited else []),
            *(f"rolls {each.summary}" for each in self.inline_rolls),
        ]

    def quoted(self, lead: str) -> str:
        """As text. All that is not the writer's own comes before the words, where no words can pass for it."""
        lead += f" ({'; '.join(marks)})" if (marks := self.marks()) else ""
        return lead if self.deleted else f"{lead}: “{self.words}”"

    def reworded(self, words: str) -> Self:
        """With nothing left of the old words. Its rolls stay, though no longer in any place."""
        return replace(self, words=words, inline_rolls=tuple(replace(each, written="") for each in self.inline_rolls))


class Chapter(Entry, stored="chapter"):
    session: int
    title: str = ""

    weight = "chapter"

    def text(self) -> str:
        return f"Session {self.session}" + (f": {self.title}" if self.title else "")


@dataclass(frozen=True)
class Logged:
    """An entry in its place in the log."""

    id: int
    action: int
    seat: str
    audience: Audience
    entry: Entry
    # The titles of the house rules that mattered, and the keys of every setting that was read.
    rules: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    # How many of its action's dice had been drawn before this entry's own, and how many are its own.
    dice_before: int = 0
    dice: int = 0
    typed: bool = False
    undoable: bool = False
    struck: bool = False
    # How far its id is ahead of its date, in a group whose clock has once gone back.
    lead: int = 0

    @property
    def kind(self) -> str:
        return self.entry.type_name.rpartition(".")[2]

    @property
    def at(self) -> datetime:
        return EPOCH + timedelta(microseconds=self.id - self.lead)

    def seen_by(self, seat: str) -> bool:
        """The one filter on the log, for the page, the API, exports and bots."""
        return self.audience is None or seat in self.audience

    def text(self) -> str:
        marks = ["typed-in dice"] * self.typed + [f"house rule: {title}" for title in self.rules]
        return self.entry.text() + (f" ({'; '.join(marks)})" if marks else "")

    def to_json(self) -> Json:
        return to_json(self.entry) | {
            "id": str(self.id),
            "action": str(self.action),
            "at": self.at.isoformat(),
            "kind": self.kind,
            "weight": self.entry.weight,
            "text": self.text(),
            "seat": self.seat or None,
            "private": self.audience is not None,
            "typed": self.typed,
            "rules": list(self.rules),
            "struck": self.struck,
        }
