"""The Game seam: everything that a game declares, and how installed games are found."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cache, cached_property
from importlib import import_module
from importlib.metadata import entry_points
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from talemoot.cards.parts import Card, Chart, Part
from talemoot.cards.words import listed, shortened
from talemoot.engine.commands import Command
from talemoot.engine.records import HOST, Played, Role
from talemoot.engine.settings import Setting
from talemoot.refusal import Refusal

if TYPE_CHECKING:
    from talemoot.engine.entries import Logged
    from talemoot.engine.reader import StateReader
    from talemoot.engine.transaction import Transaction
    from talemoot.engine.view import View

T = TypeVar("T")


class Place(StrEnum):
    """Where a panel's cards go. `NOW` is under the thumb, after the story; `QUICK` is a row of chips by the composer."""

    NOW = "now"
    QUICK = "quick"
    PARTY = "party"
    ME = "me"
    WORLD = "world"
    NOTES = "notes"
    RULES = "rules"
    GROUP = "group"


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    place: Place
    order: int
    cards: Callable[["View"], Iterable[Card]]
    # A card of `NOW` that is there to be read follows the story, where the others wait in the dock.
    in_story: bool = False
    # A card of `NOW` whose items stay over the story as strips, to be glanced at.
    pinned: bool = False


def panel(
    place: Place, order: int = 50, *, in_story: bool = False, pinned: bool = False
) -> Callable[[Callable[["View"], Iterable[Card]]], Panel]:
    """Declare a function of a view that yields cards. It runs again only when a record that it read changes."""
    return lambda cards: Panel(cards.__name__.replace("_", "-"), place, order, cards, in_story, pinned)


@dataclass(frozen=True, eq=False)
class EntryTool:
    """What can be done about entries of any kind, beside each one's own tools."""

    parts: Callable[["View", "Logged"], Iterable[Part]]


@dataclass(frozen=True, eq=False)
class Alarm:
    """Something to do at a real time, paused or not. Once it has rung, `due` must give a later time or None."""

    due: Callable[["StateReader"], datetime | None]
    ring: Callable[["Transaction"], None]


@dataclass(frozen=True, eq=False)
class Lesson:
    """One step of a game's "try it now" scene: what to do, and how to tell that it has been done."""

    title: str
    words: str | Callable[["StateReader"], str]
    done: Callable[["StateReader"], bool]
    # It stays out of the way until this holds.
    due: Callable[["StateReader"], bool] = lambda state: True


class Bundle:
    """A declaration that brings others with it, such as the commands and panels of a shared mechanic."""

    def brings(self, declared: Sequence[object]) -> Iterable[object]:
        """`declared` is all that the game's modules and the standard ones hold."""
        raise NotImplementedError


def _values_in(modules: Iterable[ModuleType | str]) -> list[object]:
    loaded = (import_module(each) if isinstance(each, str) else each for each in modules)
    return list({id(value): value for module in loaded for value in vars(module).values()}.values())


def _with_brought(values: Iterable[object], declared: Sequence[object]) -> list[object]:
    found = []
    for value in values:
        found += [value, *(_with_brought(value.brings(declared), declared) if isinstance(value, Bundle) else ())]
    return found


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: str
    blurb: str
    credit: str
    # The first is the leading role, which the first seat holds.
    roles: tuple[Role, ...]
    # Modules, or their names. Every command, panel, topic, setting, moment and effect in them is the game's.
    modules: tuple[ModuleType | str, ...]
    # A colour that is dark enough for text on pale paper; the dark theme lightens it.
    accent: str = "#7a3e9d"
    emblem: str = "✦"
    # Its place on the front page.
    order: int = 100
    # Rules for the classes that the game's drawings use.
    stylesheet: str = ""
    character: type[Played] | None = None
    # Makes a character from another group fit this one, or refuses it.
    adopt: Callable[["Transaction", Any], Played] | None = None
    # Headings and a few sentences under each. `{setting_key}` shows the value in force.
    help: Mapping[str, str] = field(default_factory=dict)
    # The exact odds of a few typical rolls. A proposal shows those that it would change.
    outlook: Callable[["StateReader"], Iterable[Chart]] = lambda state: ()
    # Sentences that say which settings cannot hold together. A proposal that would bring one about is refused.
    clashes: Callable[["StateReader"], Iterable[str]] = lambda state: ()
    # What a trigger can give a bonus or penalty to, and what each name means.
    modifiers: Mapping[str, str] = field(default_factory=dict)
    # Sets up the "try it now" scene for one player, whom the lessons then lead through it.
    demo: Callable[["Transaction"], None] | None = None
    lessons: tuple[Lesson, ...] = ()
    # One of `cards.themes`. With none, it has the usual one in its own `accent`.
    theme: str = ""
    # Whether rounds are being counted just now. While they are not, a bonus for a round is for its owner's next roll.
    in_rounds: Callable[["StateReader"], bool] = lambda state: state.calendar.round > 0
    # What a group calls the game and its leading role, where that is the group's to say. Empty for the game's own word.
    called: Callable[["StateReader"], str] = lambda state: ""
    leader_called: Callable[["StateReader"], str] = lambda state: ""

    # The modules that every game has. The kit's `Game` names them, since the engine knows no command.
    standard: ClassVar[tuple[str, ...]] = ()

    @property
    def all_roles(self) -> tuple[Role, ...]:
        return (*self.roles, HOST)

    @cached_property
    def _values(self) -> tuple[list[object], list[object]]:
        """What the standard modules declare, and what the game's own do."""
        standard, own = _values_in(self.standard), _values_in(self.modules)
        everything = [*standard, *own]
        return _with_brought(standard, everything), _with_brought(own, everything)

    @property
    def common(self) -> list[object]:
        """What every game has, as against this game's own."""
        return self._values[0]

    @cached_property
    def _common_ids(self) -> frozenset[int]:
        return frozenset(map(id, self.common))

    def is_common(self, value: object) -> bool:
        return id(value) in self._common_ids

    @cached_property
    def _declared(self) -> dict[type, list[Any]]:
        by_type: dict[type, list[Any]] = {}
        for value in {id(value): value for values in self._values for value in values}.values():
            for kind in type(value).__mro__:
                by_type.setdefault(kind, []).append(value)
        return by_type

    def declared(self, kind: type[T]) -> list[T]:
        """Everything of this type that the game or the standard modules declare."""
        return self._declared.get(kind, [])

    @cached_property
    def commands(self) -> tuple[Command, ...]:
        """A game's command takes the place of a common one of the same name."""
        return tuple({command.name: command for command in self.declared(Command)}.values())

    @cached_property
    def commands_by_name(self) -> Mapping[str, Command]:
        aliases = {alias: command for command in self.commands for alias in command.aliases}
        return aliases | {command.name: command for command in self.commands}

    @cached_property
    def _named(self) -> dict[type, dict[str, Any]]:
        return {}

    def _by_name(self, kind: type[T]) -> Mapping[str, T]:
        """The first that is declared of each name."""
        if kind not in self._named:
            self._named[kind] = {vars(each)["name"]: each for each in reversed(self.declared(kind))}
        return self._named[kind]

    @cached_property
    def settings(self) -> Mapping[str, Setting[Any]]:
        return {setting.key: setting for setting in self.declared(Setting)}

    @cached_property
    def panels(self) -> tuple[Panel, ...]:
        return tuple(sorted(self.declared(Panel), key=lambda each: each.order))


@cache
def installed_games() -> tuple[str, ...]:
    return tuple(dict.fromkeys(point.name for point in entry_points(group="talemoot.games")))


@cache
def load_game(id: str) -> Game:
    if id not in installed_games():
        known = listed(installed_games(), "or")
        raise Refusal("unknown_game", f"The game “{shortened(id, 40)}” is not installed here: choose {known}.")
    game: Game = entry_points(group="talemoot.games")[id].load()
    # Importing its modules registers the types that its groups have stored.
    game.declared(Command)
    return game
