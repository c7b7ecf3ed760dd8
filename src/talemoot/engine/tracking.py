"""Keeping what a function of a view gave, for as long as all that it read stays the same, and for any seat that would
read the same."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from datetime import date, datetime
from functools import wraps
from inspect import isgeneratorfunction
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from talemoot.engine.records import Group, Record, day_of
from talemoot.engine.state import State

P = ParamSpec("P")
S = TypeVar("S")
T = TypeVar("T")

# Where an answer can come from: a kind of record, or one of the names in `BITS`.
Source = type[Record] | str
# Some sources, as the sum of their bits.
Sources = int
# A function of a view, then its other arguments.
Question = tuple[Any, ...]
# What was asked of a view, in order: what it said, no less than all that this came from, and where that is kept, if it is.
Answers = dict[Question, tuple[object, Sources, "Kept | None"]]

SEAT, HERE, NOW, DAY, RECENT, WHOLE = 1, 2, 4, 8, 16, 32
EVERYTHING = -1

# What has not been asked for in so many changes is let go.
KEPT_VERSIONS = 24
# What each answer that a kept value rests on takes up, with its share of that value.
_BYTES_AN_ANSWER = 250


class _Bits(dict[Source, Sources]):
    _places = count(6)

    def __missing__(self, kind: Source) -> Sources:
        return self.setdefault(kind, 1 << next(self._places))


BITS = _Bits(seat=SEAT, here=HERE, now=NOW, day=DAY, recent=RECENT, whole=WHOLE)


def minute_of(now: datetime) -> datetime:
    return now.replace(second=0, microsecond=0)


class Changes:
    """Numbers the states that one group passes through, and knows which sources have changed since each of the latest."""

    def __init__(self) -> None:
        self.version = 0
        self._state, self._here, self._minute = State(), frozenset[str](), 0.0
        self._day = date.min
        # By how many versions ago.
        self._since = [0]

    def follow(self, state: State, here: frozenset[str], now: datetime) -> None:
        before, minute = self._state, now.timestamp() // 60
        moved = (here is not self._here and here != self._here and HERE) | (minute != self._minute and NOW)
        if state is not before:
            moved |= WHOLE if state.recent is before.recent else WHOLE | RECENT
            if (held := state.records) is not (had := before.records):
                for kind in held if had.keys() <= held.keys() else {*held, *had}:
                    if held.get(kind) is not had.get(kind):
                        moved |= BITS[kind]
        if moved & (NOW | BITS[Group]):
            group = cast("Group", state.records.get(Group, {}).get("") or Group())
            if (day := day_of(group, now)) != self._day:
                self._day, moved = day, moved | DAY
        if moved:
            self._state, self._here, self._minute = state, here, minute
            self._since = [0, *[each | moved for each in self._since[: 2 * KEPT_VERSIONS]]]
            self.version += 1

    def since(self, version: int) -> Sources:
        age = self.version - version
        return self._since[age] if age < len(self._since) else EVERYTHING


@dataclass(slots=True)
class Kept:
    value: Any
    answers: Answers
    sources: Sources
    # The last in which it was known to hold.
    version: int
    # What a face has made of the value, and about how many bytes that takes.
    drawn: Any = None
    drawn_bytes: int = 0

    def size(self) -> int:
        return (1 + len(self.answers)) * _BYTES_AN_ANSWER + self.drawn_bytes


class Memory:
    """What has been worked out for one group. Only one thread may use it, with views of the state that `changes` is at."""

    def __init__(self, changes: Changes) -> None:
        self.changes = changes
        # The last that was made for anyone, and for each viewer whatever rests on who that is.
        self.latest: dict[Question, Kept] = {}
        self.own: dict[Hashable, dict[Question, Kept]] = {}
        # About how many bytes all those take.
        self.size = 0
        self._tidied = changes.version

    def tidy(self) -> None:
        if self.changes.version - self._tidied < KEPT_VERSIONS:
            return
        oldest, self._tidied = self._tidied, self.changes.version

        def recent(made: dict[Question, Kept]) -> dict[Question, Kept]:
            return {question: kept for question, kept in made.items() if kept.version > oldest}

        self.latest = recent(self.latest)
        self.own = {viewer: left for viewer, made in self.own.items() if (left := recent(made))}
        self.size = sum([kept.size() for kept in self.latest.values() if not kept.sources & SEAT])
        self.size += sum([kept.size() for made in self.own.values() for kept in made.values()])


class Reading:
    """What has been read by the function that is running now."""

    __slots__ = ("answers", "sources")

    def __init__(self) -> None:
        self.answers: Answers = {}
        self.sources: Sources = 0


class Tracker(Reading):
    """One viewer's reading of the state that a memory is at."""

    __slots__ = ("_memory", "_own", "_version")

    def __init__(self, memory: Memory, viewer: Hashable) -> None:
        self.answers, self.sources, self._memory, self._version = {}, 0, memory, memory.changes.version
        self._own = memory.own.get(viewer) or memory.own.setdefault(viewer, {})

    def recall(self, view: object, question: Question, run: Callable[..., object]) -> Kept:
        version, memory = self._version, self._memory
        old = latest = memory.latest.get(question)
        if latest is None or latest.sources & SEAT:
            old = self._own.get(question)
        if old is not None:
            if old.version == version:
                return old
            if not (moved := memory.changes.since(old.version)) & old.sources:
                old.version = version
                return old
        answers, sources = self.answers, self.sources
        try:
            # Another seat's is worth asking after only if it is of this very state.
            other = latest if latest is not None and latest is not old and latest.version == version else None
            if old is not None and self.still_says(view, old.answers, moved):
                like, value, read, came_from = old, old.value, old.answers, old.sources | self.sources
            elif other is not None and self.still_says(view, other.answers, SEAT):
                like, value, read, came_from = other, other.value, other.answers, other.sources | self.sources
            else:
                self.answers, self.sources = {}, 0
                like, value, read, came_from = None, run(view, *question[1:]), self.answers, self.sources
                # What has come out the same stays the same object, so nothing that rests on it is made or drawn again.
                if old is not None and _same(old.value, value):
                    like, value = old, old.value
                elif other is not None and _same(other.value, value):
                    like, value = other, other.value
        except Exception:
            # The caller may go on all the same, and then it rests on whatever led to this.
            answers.update(self.answers)
            sources |= self.sources
            raise
        finally:
            self.answers, self.sources = answers, sources
        if old is None:
            memory.size += (1 + len(read)) * _BYTES_AN_ANSWER
        elif read is not old.answers:
            memory.size += (len(read) - len(old.answers)) * _BYTES_AN_ANSWER
        if old is not None and like is old and not (old.sources ^ came_from) & SEAT:
            kept, old.answers, old.sources, old.version = old, read, came_from, version
        else:
            kept = Kept(value, read, came_from, version, like and like.drawn, old.drawn_bytes if old else 0)
            if came_from & SEAT:
                self._own[question] = kept
        if kept is not latest:
            memory.latest[question] = kept
        return kept

    def still_says(self, view: object, answers: Answers, moved: Sources) -> bool:
        """Ask again whatever came from a source that has moved, and leave in `sources` where that comes from now.

        It stops at the first difference, since the rest followed from it.
        """
        self.answers, read, version = {}, 0, self._version
        try:
            for question, (then, sources, kept) in answers.items():
                if not sources & moved:
                    continue
                if kept is not None and kept.version == version and not kept.sources & SEAT:
                    self.sources = kept.sources
                else:
                    self.sources = 0
                    now = question[0](view, *question[1:])
                    if now is not then and not _same(then, now):
                        return False
                read |= self.sources
                if self.sources & ~sources:
                    answers[question] = then, sources | self.sources, kept
        except Exception:
            return False
        self.sources = read
        return True


def _same(one: object, other: object) -> bool:
    """Equal dicts may differ in their order, which shows."""
    return one is other or (not isinstance(one, (dict, Record, State)) and one == other)


def remembered(function: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """Decorate a function of a view and of ids or other plain values, given by position, that gives frozen values.

    For open pages it runs again only when a record that it read has changed, and once for all the seats that would read
    the same. If it then gives what it gave before, its callers need not run either. Anywhere else it is simply called.
    """

    run: Callable[..., Any] = function
    if isgeneratorfunction(function):
        run = lambda *args: tuple(function(*args))  # type: ignore[call-arg]  # noqa: E731

    @wraps(function)
    def recalled(view: Any, *args: Any) -> Any:
        if (tracker := view.tracker) is None:
            return run(view, *args)
        question = (recalled,) + args  # noqa: RUF005
        kept = tracker.recall(view, question, run)
        tracker.answers[question] = kept.value, kept.sources, kept
        tracker.sources |= kept.sources
        return kept.value

    return cast("Callable[Concatenate[S, P], T]", recalled)
