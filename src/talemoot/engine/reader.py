"""Reading a group's state: what deciding and showing have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Self, TypeVar, cast

from talemoot.cards.parts import Offer
from talemoot.cards.words import folded
from talemoot.dice import Formula
from talemoot.engine.commands import Command
from talemoot.engine.documents import EVERYONE, Documents
from talemoot.engine.game import Game
from talemoot.engine.hand import CyclingDice
from talemoot.engine.log import Log
from talemoot.engine.own_tables import OwnTable, TablePart
from talemoot.engine.records import (
    HOST,
    LEAD,
    Audience,
    Calendar,
    Grant,
    Group,
    HouseRule,
    Pace,
    Played,
    Playing,
    Record,
    Role,
    Seat,
    Tutorial,
    day_of,
)
from talemoot.engine.settings import FormulaSetting, Setting, TableSetting, Things, value_of
from talemoot.engine.state import Change, Held, State, Trace, changed
from talemoot.engine.tracking import Tracker
from talemoot.refusal import Refusal
from talemoot.tables import Table
from talemoot.tables.runs import Run, joined

if TYPE_CHECKING:
    from talemoot.engine.transaction import Transaction

R = TypeVar("R", bound=Record)
T = TypeVar("T")

NOBODY = Seat(id="", name="The clock", number=0)
NO_RECORDS: Mapping[str, Record] = {}


_Sifted = tuple[Sequence[HouseRule], Mapping[str, HouseRule], Mapping[str, int]]


def _sifted(scrapbook: Mapping[str, Record]) -> _Sifted:
    found: _Sifted | None = getattr(scrapbook, "derived", None) if scrapbook else ((), {}, {})
    if found is None:
        rules = tuple(each for each in scrapbook.values() if isinstance(each, HouseRule) and each.listed())
        keys = dict.fromkeys(each.key for each in scrapbook.values() if isinstance(each, HouseRule))
        found = rules, {rule.key: rule for rule in rules}, {key: place for place, key in enumerate(keys)}
        if isinstance(scrapbook, Held):
            scrapbook.derived = found
    return found


class StateReader:
    """What rules and cards both read. A function that takes a `StateReader` serves a turn and a view alike."""

    # Where it is known, the prompts that the acting seat had seen: it cannot have meant any other.
    saw: frozenset[str] | None = None
    in_person = False
    _for_showing = False
    # Where `remembered` functions keep what they give, if anywhere.
    tracker: Tracker | None = None

    def __init__(self, game: Game, state: State, seat: str, now: datetime, here: frozenset[str] = frozenset()) -> None:
        self.game = game
        self._state, self._records, self._seat, self._now, self._here = state, state.records, seat, now, here
        # Rules that stand in for the scrapbook: those a prompt opened with, or a proposal on trial.
        self._rules: Mapping[str, HouseRule] | None = None

    def _of_kind(self, kind: type[Record]) -> Mapping[str, Record]:
        return self._records.get(kind, NO_RECORDS)

    def all(self, kind: type[R]) -> list[R]:
        """Oldest first."""
        return list(self._of_kind(kind).values())  # type: ignore[arg-type]

    def get(self, kind: type[R], id: str) -> R | None:
        return self._records.get(kind, NO_RECORDS).get(id)  # type: ignore[return-value]

    def need(self, kind: type[R], id: str) -> R:
        if record := self.get(kind, id):
            return record
        raise Refusal("stale", f"That {kind.__name__.lower()} is no longer there: look again at what is open.")

    def one(self, kind: type[R]) -> R:
        """The record of a kind that has only one, or its defaults."""
        return self.get(kind, "") or kind()

    @property
    def group(self) -> Group:
        return self.one(Group)

    @property
    def me(self) -> Seat:
        return self.get(Seat, self._seat) or NOBODY

    @property
    def players(self) -> list[Seat]:
        """Everyone with a seat, away or not. A bot is no player."""
        return [seat for seat in self.all(Seat) if not seat.removed and not seat.bot]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.players if not seat.away]

    @property
    def attentive(self) -> list[Seat]:
        """Those whom play waits for: all who are present but any who missed a deadline, unless every one of them did."""
        return [seat for seat in self.present if not seat.silent] or self.present

    @property
    def here(self) -> frozenset[str]:
        """The ids of the seats that are connected just now."""
        return self._here

    @property
    def at_hand(self) -> list[str]:
        """The ids of this seat and of those that share its device, for whom a card can offer buttons too."""
        holder = self.me.device or self.me.id
        return [seat.id for seat in self.players if holder in (seat.id, seat.device)]

    def offer_for(self, seat: str, offer: Offer) -> Offer:
        """The offer as that seat's move if it shares this device, and otherwise as this seat's own."""
        return offer.by(seat) if seat != self.me.id and seat in self.at_hand else offer

    @property
    def solo(self) -> bool:
        return self.group.pace is Pace.SOLO and len(self.players) == 1

    @property
    def in_lessons(self) -> bool:
        """Whether this is a "try it now" group that is still being led."""
        return self.get(Tutorial, "") is not None

    def command(self, name: str) -> Command:
        """For offering or running a command that cannot be imported: one of every game's, say."""
        return self.game.commands_by_name[name]

    @property
    def lesson(self) -> int | None:
        """In a "try it now" group, how many of the game's lessons are done."""
        tutorial = self.get(Tutorial, "")
        return tutorial.done if tutorial else None

    def name(self, seat: str) -> str:
        return (self.get(Seat, seat) or NOBODY).name

    @property
    def game_name(self) -> str:
        """What this group calls its game."""
        return self.game.called(self) or self.game.name

    def role_name(self, role: Role) -> str:
        """What this group calls a role."""
        lead = self.game.roles[0]
        return self.game.leader_called(self) or lead.name if role in (LEAD, lead) else role.name

    def holder(self, role: Role) -> Seat:
        """Who does this job now: its holder or, for a lesser role whose holder is missing, the leading role's."""
        roles, lead = self.group.roles, self.game.roles[0]
        seat = self.get(Seat, roles.get(lead.key if role == LEAD else role.key, ""))
        if role not in (HOST, LEAD, lead) and (seat is None or seat.away):
            return self.holder(lead)
        return seat or NOBODY

    def holds(self, *roles: Role) -> bool:
        me = self.me
        return me is not NOBODY and any(self.holder(role).id == me.id for role in roles)

    def seats_in(self, audience: Audience) -> Audience:
        """The same audience as seat ids alone. Secrets follow a role's own holder, never a stand-in."""
        if audience is None:
            return None
        roles = self.group.roles
        keys = (self.game.roles[0].key if key == LEAD.key else key for key in audience)
        return tuple(dict.fromkeys(roles.get(key, key) for key in keys))

    @property
    def secret_keeper(self) -> str:
        """Whose a new secret of the acting seat's is, for an audience: its role's if that keeps secrets, or its own."""
        roles = (role.key for role in self.game.roles if role.keeps_secrets)
        return next((key for key in roles if self.group.roles.get(key) == self.me.id), self.me.id)

    @property
    def audience_keys(self) -> tuple[str, ...]:
        """All that an audience can name the acting seat by."""
        me, roles = self.me.id, self.group.roles
        held = [key for key, seat in roles.items() if seat == me]
        own = [EVERYONE, *([me] if me else []), *held, *([LEAD.key] if self.game.roles[0].key in held else [])]
        return (*own, *(each.id for each in self.all(Grant) if each.to is None or not set(each.to).isdisjoint(own)))

    def may_see(self, audience: Audience) -> bool:
        return audience is None or not set(audience).isdisjoint(self.audience_keys)

    @property
    def documents(self) -> Documents:
        return Documents(self)

    @property
    def log(self) -> Log:
        return Log(self)

    def characters(self, seat: str) -> list[Played]:
        """Those in the story. The one that the seat plays now comes last: its newest, unless it has switched since."""
        kind = self.game.character
        own = [each for each in self.all(kind) if each.seat == seat and each.listed()] if kind else []
        if len(own) > 1 and (playing := self.get(Playing, seat)):
            own.sort(key=lambda each: (*playing.order, each.id).index(each.id))
        return own

    def controls(self, seat: str) -> bool:
        """Whether this seat may decide for what is that seat's. The leading role may for anybody."""
        return seat == self.me.id or self.holds(LEAD)

    def check_control(self, seat: str, name: str) -> None:
        if not self.controls(seat):
            whom = "them" if seat == self.holder(LEAD).id else f"them or the {self.role_name(LEAD)}"
            raise Refusal("forbidden", f"{name} is for {self.name(seat)} to decide: ask {whom}.")

    @property
    def now(self) -> datetime:
        return self._now

    @property
    def today(self) -> date:
        """The real day, in the group's time zone."""
        return day_of(self.group, self._now)

    @property
    def week(self) -> date:
        """The Monday of the real week."""
        return self.today - timedelta(days=self.today.weekday())

    @property
    def calendar(self) -> Calendar:
        return self.one(Calendar)

    @property
    def recent(self) -> Sequence[Trace]:
        """The actions that undo can still reach and this seat knows of, oldest first."""
        me = self.me.id
        return [each for each in self._traces if each.step.audience is None or me in each.step.audience]

    @property
    def _traces(self) -> Sequence[Trace]:
        return self._state.recent

    def whole_state(self) -> State:
        """Unfiltered, for the core to replay an action. Nothing in it may be shown."""
        return self._state

    @property
    def in_force(self) -> Sequence[HouseRule]:
        """The scrapbook as it stands, whatever a prompt opened with. Oldest first, so each after any that it lies over."""
        return _sifted(self._of_kind(HouseRule))[0]

    @property
    def house_rules(self) -> Mapping[str, HouseRule]:
        """The house rules that hold, by key."""
        return _sifted(self._of_kind(HouseRule))[1] if self._rules is None else self._rules

    @property
    def pages(self) -> Mapping[str, HouseRule]:
        """An earlier name for `house_rules`."""
        return self.house_rules

    def as_first_written(self, rules: Iterable[HouseRule]) -> list[HouseRule]:
        """In the order in which their keys came into the scrapbook, so that an amended rule keeps its place."""
        places = _sifted(self._of_kind(HouseRule))[2]
        return sorted(rules, key=lambda rule: places.get(rule.key, len(places)))

    def rules_kept(self, ids: Iterable[str]) -> list[HouseRule]:
        """Those that a prompt opened with, repealed since or not, but for any that held once and has been used up."""
        return [rule for id in ids if (rule := self.get(HouseRule, id)) and not rule.used_up]

    def under(self, pages: Iterable[HouseRule]) -> Self:
        """The same state with other house rules, for looking only."""
        other = self._for_looking()
        other._rules = {rule.key: rule for rule in pages}
        return other

    def supposing(self, *records: Record) -> Self:
        """The same state with these in it, for looking only."""
        other = self._for_looking()
        other._records = changed(self._records, [Change(type(each), each.id, each) for each in records])
        return other

    def _for_looking(self) -> Self:
        return copy(self)

    def _consult(self, key: str, rule: HouseRule | None, *, usable: bool = True) -> None:
        """A turn notes each rule that it reads, so that its entries can name them."""

    def after_roll(self, run: Callable[["Transaction"], None]) -> None:
        """While deciding, do this once the next roll has been told, if it is an open one. Looking uses nothing up."""

    def peek(self, setting: Setting[T]) -> T:
        """A setting's value, without naming it on the next entry."""
        if rule := self.house_rules.get(setting.key):
            value: T | None = value_of(setting, rule.value)
            return setting.default if value is None else value
        if isinstance(setting, TableSetting) and setting.open:
            own = self.get(OwnTable, folded(setting.default[0].name))
            return cast("T", (self.whole_table(own),) if own else setting.default)
        return setting.default

    def rule(self, setting: Setting[T]) -> T:
        """A setting's value under the house rules. In a turn, the next entry names the house rule."""
        rule = self.house_rules.get(setting.key)
        self._consult(setting.key, rule, usable=rule is None or value_of(setting, rule.value) is not None)
        return self.peek(setting)

    def formula(self, setting: FormulaSetting) -> Formula:
        """For showing odds. A turn uses `work_out`."""
        return setting.parsed(self.rule(setting))

    def try_out(self, setting: FormulaSetting, **values: int | Sequence[int]) -> int:
        """A formula's value for showing. Any dice in it get stand-in faces."""
        return self.formula(setting).value(values, CyclingDice())

    def work_out(self, setting: FormulaSetting, **values: int | Sequence[int]) -> int:
        """A formula's value, or that of the game's own where the group's fails on these values or needs dice."""
        try:
            return self.formula(setting).value(values)
        except Refusal:
            return setting.parsed(setting.default).value(values)

    def things(self, things: Things[T]) -> list[T]:
        """The presets, then what the group has voted in. A voted thing takes the place of a preset of its name."""
        return list(self.things_by_name(things).values())

    def things_by_name(self, things: Things[T]) -> Mapping[str, T]:
        """The same, by their folded names."""
        voted = [value_of(things, rule.value) for rule in self.house_rules.values() if rule.kind == things.kind]
        return (
            things.by_name | {folded(vars(each)["name"]): each for each in voted if each} if voted else things.by_name
        )

    def thing(self, things: Things[T], name: str) -> T | None:
        """One thing by name. In a turn, the next entry names the house rule that made it."""
        key = things.key(name)
        self._consult(key, self.house_rules.get(key))
        return self.things_by_name(things).get(folded(name))

    def tables(self) -> list[Table]:
        """Every random table that can be drawn from or referred to: the game's, then the group's own."""
        return self._tables(self.whole_table)

    def table_outlines(self) -> list[Table]:
        """The same, for their names and dice: a long one may lack rows."""
        return self._tables(lambda own: own.table)

    def _tables(self, table_of: Callable[[OwnTable], Table]) -> list[Table]:
        built_in = [table for setting in self.game.declared(TableSetting) for table in self.peek(setting)]
        found = {folded(table.name): table for table in built_in}
        return [*found.values(), *(table_of(each) for each in self.all(OwnTable) if each.id not in found)]

    def earlier_rows(self, own: OwnTable) -> list[Run]:
        """Those that come before the ones in the record itself."""
        parts = cast("Mapping[str, TablePart]", self._of_kind(TablePart)) if own.parts else {}
        return [parts[id].run for id in own.parts if id in parts]

    def whole_table(self, own: OwnTable) -> Table:
        """A long one is put together once, and kept until it or any part changes."""
        if not own.parts:
            return own.table
        parts = self._of_kind(TablePart)
        made: dict[str, tuple[OwnTable, Table]] = getattr(parts, "derived", None) or {}
        source, whole = made.get(own.id, (None, own.table))
        if source is not own:
            whole = joined(self.earlier_rows(own), own.table)
            if isinstance(parts, Held):
                parts.derived = made | {own.id: (own, whole)}
        return whole

    def own_tables(self) -> list[Table]:
        return [self.whole_table(each) for each in self.all(OwnTable)]
