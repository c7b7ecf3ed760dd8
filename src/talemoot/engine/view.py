"""The state as one seat may see it, and a note of what was read there."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from datetime import date, datetime
from typing import Any, Self, TypeVar

from talemoot.cards.parts import UNMADE, Fold, Part, present
from talemoot.engine.game import Game
from talemoot.engine.reader import NO_RECORDS, NOBODY, StateReader
from talemoot.engine.records import (
    HouseRule,
    Record,
    Role,
    Seat,
)
from talemoot.engine.state import Records, State, Trace
from talemoot.engine.tracking import (
    BITS,
    SEAT,
    WHOLE,
    Memory,
    Reading,
    Source,
    Tracker,
    minute_of,
    remembered,
)

R = TypeVar("R", bound=Record)


class View(StateReader):
    """The state as one seat may see it. Cards are made from a view, so they cannot hold another's secret.

    It keeps note of what was read, so that a face can tell when the same cards would come out again.
    """

    _for_showing = True
    # The keys of the folds that its page has open. Any other face is given them all.
    _opened: frozenset[str] | None = None
    # The view that this one differs from in its seat, rules or records, if it is such a one.
    _origin: "View | None" = None

    def __init__(self, game: Game, state: State, seat: str, now: datetime, here: frozenset[str] = frozenset()) -> None:
        StateReader.__init__(self, game, state, seat, now, here)
        self._reading = Reading()

    def remembering(self, memory: Memory, opened: frozenset[str] | None = None) -> Self:
        """From now on, `remembered` functions keep what they give in `memory`."""
        self._reading = self.tracker = Tracker(memory, (self._seat, opened))
        self._opened = opened
        return self

    @property
    def read(self) -> set[Source]:
        return {source for source, bit in list(BITS.items()) if bit & self._reading.sources}

    def _noted(self, source: Source) -> Any:
        """Note that all of a source has been read."""
        reading, bit, origin = self._reading, BITS[source], self._origin or self
        mark = origin._records.get(source) if bit > WHOLE else origin.mark(source)  # type: ignore[arg-type]
        reading.answers[View._noted, source] = mark, bit, None
        reading.sources |= bit
        return mark

    def _of_kind(self, kind: type[Record]) -> Mapping[str, Record]:
        if kind.audience is not Record.audience:
            return {each.id: each for each in self.all(kind)}
        self._noted(kind)
        return self._records.get(kind, NO_RECORDS)

    @remembered
    def _in_sight(self, kind: type[Record]) -> tuple[Record, ...]:
        self._noted(kind)
        return tuple(each for each in self._records.get(kind, NO_RECORDS).values() if self._may_see(each))

    def all(self, kind: type[R]) -> list[R]:
        if kind.audience is not Record.audience:
            return list(self._in_sight(kind))  # type: ignore[arg-type]
        self._noted(kind)
        return list(self._records.get(kind, NO_RECORDS).values())  # type: ignore[arg-type]

    def get(self, kind: type[R], id: str) -> R | None:
        record: Any = self._records.get(kind, NO_RECORDS).get(id)
        if record and kind.audience is not Record.audience and not self._may_see(record):
            record = None
        if self._origin:
            self._noted(kind)
        else:
            reading, bit = self._reading, BITS[kind]
            reading.answers[View.get, kind, id] = record, bit, None
            reading.sources |= bit
        return record  # type: ignore[no-any-return]

    def _may_see(self, record: Record) -> bool:
        audience = record.audience()
        return audience is None or self._is_among(tuple(audience))

    @remembered
    def _is_among(self, audience: tuple[str, ...]) -> bool:
        self._noted("seat")
        return self._seat in (self.seats_in(audience) or ())

    def visible(self) -> Records:
        return {kind: self._of_kind(kind) for kind in self._records}

    @property
    def me(self) -> Seat:
        reading = self._reading
        reading.answers[_WHOSE] = (self._origin or self)._seat, SEAT, None
        reading.sources |= SEAT
        return self.get(Seat, self._seat) or NOBODY

    @remembered
    def holder(self, role: Role) -> Seat:
        return super().holder(role)

    @remembered
    def holds(self, *roles: Role) -> bool:
        return super().holds(*roles)

    @property
    def at_hand(self) -> list[str]:
        return list(self._at_hand())

    @remembered
    def _at_hand(self) -> tuple[str, ...]:
        return tuple(super().at_hand)

    @property
    def here(self) -> frozenset[str]:
        self._noted("here")
        return self._here

    @property
    def now(self) -> datetime:
        self._noted("now")
        return self._now

    @property
    def today(self) -> date:
        self._noted("day")
        return super().today

    @property
    def _traces(self) -> Sequence[Trace]:
        self._noted("recent")
        return self._state.recent

    def whole_state(self) -> State:
        self._noted("whole")
        return self._state

    def has_open(self, key: str) -> bool:
        opened = self._opened is None or key in self._opened
        self._reading.answers[View.has_open, key] = opened, SEAT, None
        self._reading.sources |= SEAT
        return opened

    def fold(self, title: str, key: str, parts: Callable[[], Iterable[Part | None]]) -> Fold:
        """A fold that is never empty, and costly enough to leave unmade for as long as a page has it closed."""
        return Fold(title, present(parts()) if self.has_open(key) else (UNMADE,), key=key)

    def as_seat(self, seat: str) -> "View":
        """The view of another seat on the same device."""
        self._noted("seat")
        if seat == self._seat:
            return self
        other = self._for_looking()
        other._seat = seat
        return other

    def under(self, pages: Iterable[HouseRule]) -> Self:
        rules = tuple(pages)
        return self if self._rules is None and rules == self.in_force else super().under(rules)

    def _for_looking(self) -> Self:
        """What is read there counts as read here, a whole kind at a time. Nothing that is made there is remembered."""
        other = copy(self)
        other._origin, other.tracker = self._origin or self, None
        return other

    def mark(self, what: Source) -> object:
        """Something that is replaced whenever `what`, one of the things in `read`, has changed."""
        if not isinstance(what, str):
            return self._records.get(what)
        if what == "seat":
            return self._seat
        if what == "now":
            return minute_of(self._now)
        if what == "day":
            return super().today
        return self._here if what == "here" else self._state.recent if what == "recent" else self._state


_WHOSE = View._noted, "seat"
