"""Records: the things that make up a group's present, and who may see each."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import ClassVar
from zoneinfo import ZoneInfo

from talemoot.engine.values import Stored


@dataclass(frozen=True)
class Role:
    """A set of permissions that can be handed over. While nobody present holds it, the leading role stands in."""

    key: str
    name: str
    duty: str
    rolls_for_group: bool = False
    # Its holder's secrets pass on with it, as a GM's do. Other secrets stay with the seat that made them.
    keeps_secrets: bool = False

    def __hash__(self) -> int:
        return hash(self.key)


HOST = Role("host", "Host", "Invites people, and reissues or removes seats.")
LEAD = Role("lead", "leading role", "Stands for the first role that a game lists.")

# Seat ids and role keys; None is everyone.
Audience = tuple[str, ...] | None


def only(*viewers: "str | Role") -> Audience:
    """An audience of these seat ids and the holders of these roles."""
    return tuple(viewer.key if isinstance(viewer, Role) else viewer for viewer in viewers)


class Record(Stored):
    """One thing in a group's state. A kind that has only one record leaves `id` empty and gives every field a default."""

    id: str = ""

    # Undo leaves lasting records as they are.
    lasting: ClassVar[bool] = False
    # How many a group may hold, since state is the present and not the log.
    most: ClassVar[int] = 500

    def audience(self) -> Audience:
        """Who may see this record. No view, page or export of anyone else contains it."""
        return None

    def label(self) -> str:
        """What players call it, in commands and menus."""
        return str(getattr(self, "name", self.id))

    @classmethod
    def absorbed_id(cls, type_name: str, id: str) -> str:
        """The id that a record of an absorbed type has now, where the two types' ids could clash."""
        return id

    def listed(self) -> bool:
        """Whether commands and menus offer it."""
        return True


class Played(Record):
    """A record that a seat speaks as and can carry to another group. What is on its sheet is up to the game."""

    name: str
    seat: str
    # The address of a picture.
    portrait: str = ""


class Playing(Record, stored="playing"):
    """A seat's characters as they stood when it last switched, with the one that it chose last. Its id is the seat's."""

    order: tuple[str, ...]


EMBLEMS = "●▲■◆★♥♣♠✚✿☾⬟"


class Seat(Record, stored="seat"):
    name: str
    number: int
    away: bool = False
    removed: bool = False
    bot: bool = False
    # The seat whose device this one shares.
    device: str = ""
    # Raised when the seat is reissued; a token of an earlier issue no longer works.
    issue: int = 1
    # The real days on which it was taken, and on which it last gave a command.
    joined: date = date.min
    active: date = date.min
    # It has missed a deadline, and has given no command since.
    silent: bool = False

    lasting = True
    most = 200

    @property
    def emblem(self) -> str:
        return EMBLEMS[(self.number - 1) % len(EMBLEMS)]

    def listed(self) -> bool:
        return not self.removed


class Pace(StrEnum):
    LIVE = "live"
    POST = "by post"
    SOLO = "solo"
    SHARED = "one device"


class Group(Record, stored="group"):
    name: str = ""
    pace: Pace = Pace.LIVE
    zone: str = "UTC"
    paused: bool = False
    pass_and_hide: bool = False
    # Raised when the invite is renewed; the codes of earlier issues no longer work.
    invite: int = 1
    # Role key to seat id.
    roles: dict[str, str] = field(default_factory=dict)
    # One of `cards.themes`, in the place of its game's.
    theme: str = ""

    lasting = True


def day_of(group: Group, now: datetime) -> date:
    return now.astimezone(ZoneInfo(group.zone)).date()


class Numbering(Record, stored="numbering"):
    """The last number given out in a series. Numbers are never reused, so a stale tap cannot land on a new thing."""

    last: int = 0

    lasting = True

    def audience(self) -> Audience:
        return ()


class Grant(Record, stored="grant"):
    """Who holds the audience key that is its id. With it, one change opens or closes any number of documents."""

    to: Audience
    name: str = ""
    # The seat or the role that may change it.
    keeper: str = ""

    lasting = True
    # Every lookup of documents asks once for each.
    most = 200

    def audience(self) -> Audience:
        return self.to


class Calendar(Record, stored="calendar"):
    """The game's own clocks. Each only counts up."""

    session: int = 1
    scene: int = 1
    round: int = 0
    story_hours: int = 0


class TypedFaces(Record, stored="typed_faces"):
    """Real dice that a seat has typed in and no roll has used yet. Its id is the seat's."""

    faces: tuple[str, ...]

    lasting = True

    def audience(self) -> Audience:
        return only(self.id)


class LastWord(Record, stored="last_word"):
    """The latest action that the leading role's holder has spoken after. Its id is the seat's."""

    action: int

    lasting = True

    def audience(self) -> Audience:
        return only(self.id)


class Tally(Record, stored="tally"):
    """How often each face of one kind of die has come up in the group's open rolls."""

    counts: dict[int, int]

    lasting = True


class Tutorial(Record, stored="tutorial"):
    """There while a "try it now" group is being led through its lessons; `done` of them are behind it."""

    done: int = 0

    lasting = True


class Lasts(StrEnum):
    FOR_GOOD = "for good"
    SESSION = "this session"
    ONCE = "once"


class Standing(StrEnum):
    IN_FORCE = "in force"
    REPEALED = "repealed"
    REPLACED = "replaced"
    EXPIRED = "expired"


class HouseRule(Record, stored="page"):
    """A house rule in the scrapbook. Of the rules in force that share a `key`, the latest holds."""

    key: str
    kind: str
    title: str
    # As a player would type it, so that it outlives the code that reads it.
    value: str
    lasts: Lasts = Lasts.FOR_GOOD
    standing: Standing = Standing.IN_FORCE
    why: str = ""
    proposer: str = ""
    tally: str = ""
    date: str = ""
    ended: str = ""
    # The action that ended it. One that an older version ended has none, and stays in the scrapbook.
    ended_at: int = 0

    most = 10_000

    @property
    def used_up(self) -> bool:
        return self.lasts is Lasts.ONCE and self.standing is Standing.EXPIRED

    def label(self) -> str:
        return self.title

    def listed(self) -> bool:
        return self.standing is Standing.IN_FORCE
