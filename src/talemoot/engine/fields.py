"""The typed fields of commands and things: how each is read from what a player gave, and how it is asked for."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from inspect import Parameter
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

from talemoot.cards.parts import Control, Input, Option, Wire
from talemoot.cards.words import folded, listed, shortened, tidy, unaccented
from talemoot.engine.records import Record
from talemoot.refusal import Refusal

if TYPE_CHECKING:
    from talemoot.engine.reader import StateReader

Choices = Iterable[str | Option | Record]

YES = ("yes", "true", "on", "y", "1")
NO = ("no", "false", "off", "n", "0")
MOST_ITEMS = 100
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_SPELT = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}
# Fields whose names are no nouns.
_PERSONS = ("who", "of", "against", "on", "whose")
_THINGS = ("after", "into")


@dataclass(frozen=True)
class Arg:
    """More about a field: `Annotated[int, Arg("Difficulty", low=1, high=30)]`."""

    label: str = ""
    hint: str = ""
    low: int = -1_000_000
    high: int = 1_000_000
    # The most characters. A `long` text may have line breaks.
    most: int = 80
    long: bool = False
    options: Callable[["StateReader"], Choices] | None = None
    # Other text is accepted too; the options are suggestions.
    free: bool = False
    # For a dict of texts: what each option can be given.
    values: Callable[["StateReader"], Choices] | None = None
    section: str = ""
    upload: Literal["", "text", "tables", "picture", "pictures"] = ""
    # An option must be named in full, since words of the same line could be taken for its start.
    exact: bool = False
    # In an edit, a number with a sign is added to the present one.
    adjustable: bool = False
    # Blank lines at its top are kept, so that a refusal can name a line by its number.
    numbered: bool = False


Sentence = Annotated[str, Arg(most=300)]
Prose = Annotated[str, Arg(most=4000, long=True)]


@dataclass(frozen=True)
class Pick:
    """In a form: choose among these. With `buttons`, each choice is a button that sends the form.

    With no options, a field that takes any text is typed in: on one line, unless it is to have `lines`.
    """

    options: Choices
    default: object = None
    buttons: bool = False
    values: Choices | None = None
    lines: bool = False


def as_options(choices: Choices) -> tuple[Option, ...]:
    return tuple([choice if type(choice) is Option else _option(choice) for choice in choices])


def _option(choice: str | Option | Record) -> Option:
    if isinstance(choice, Record):
        return Option(choice.id, choice.label())
    return choice if isinstance(choice, Option) else Option(str(choice), str(choice))


def _alike(text: str, options: tuple[Option, ...], exact: bool) -> Iterator[list[Option]]:
    """Those that it could mean, ever more loosely."""
    yield [each for each in options if each.value == text]
    wanted = folded(text)
    yield [each for each in options if wanted in (folded(each.label), folded(each.value))]
    bare = unaccented(wanted[:400]).removeprefix("@")
    yield [each for each in options if bare == unaccented(folded(each.label))]
    if bare and not bare[-1].isdigit() and not exact:
        yield [each for each in options if unaccented(folded(each.label)).startswith(bare)]


def match(text: str, options: Choices, what: str, *, exact: bool = False) -> Option:
    """The option that `text` means: by value, by label however it is typed, or by a start that only one has."""
    options = as_options(options)
    for alike in _alike(text, options, exact):
        found = list({option.value: option for option in alike}.values())
        if len(found) == 1:
            return found[0]
        if found:
            names = listed((f"{option.label} ({option.value})" for option in found[:6]), "or")
            raise Refusal("ambiguous", f"“{shortened(text)}” could be {names}: say which.")
    labels: dict[str, str] = {}
    for option in options:
        labels.setdefault(option.value, shortened(option.label, 40))
    known = listed([*list(labels.values())[:12], *(["others"] if len(labels) > 12 else [])], "or")
    advice = f"choose {known}" if options else "there is none to choose just now"
    nothing = "nobody called" if what in _PERSONS else "nothing called" if what in _THINGS else f"no {what}"
    raise Refusal("not_found", f"There is {nothing} “{shortened(text)}”: {advice}" + ("" if advice[-1] == "?" else "."))


def read_switch(text: str, what: str) -> bool:
    if text.lower() not in YES + NO:
        raise Refusal("bad_value", f"For {what}, say yes or no.")
    return text.lower() in YES


def read_number(text: str, what: str, low: int, high: int) -> int:
    try:
        number = _SPELT.get(text.lower()) or int(text.replace("−", "-"))
    except ValueError:
        raise Refusal("bad_value", f"For {what}, give a whole number, not “{shortened(text, 30)}”.") from None
    if not low <= number <= high:
        raise Refusal("out_of_range", f"For {what}, give a number from {low} to {high}.")
    return number


def to_wire(value: object) -> Wire:
    if type(value) is str:
        return value
    if isinstance(value, Mapping):
        return tuple((str(to_wire(key)), str(to_wire(item))) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(str(to_wire(item)) for item in value)
    if isinstance(value, Record):
        return value.id
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value.value if isinstance(value, Enum | Option) else value)


@dataclass(frozen=True)
class Field:
    """`type` is str, int, bool, an enum of texts or a record; `shape` says if there is one, a tuple or a dict of them."""

    name: str
    type: Any
    shape: Literal["one", "tuple", "dict"]
    arg: Arg
    default: Any
    literals: tuple[str, ...] = ()
    # Its empty input, where that is the same in every scene. Forms are made afresh for each seat on each move.
    _blank: list[Input] = field(default_factory=list, init=False, compare=False, repr=False)

    @classmethod
    def of(cls, name: str, annotation: Any, default: Any) -> "Field":
        arg = Arg()
        shape: Literal["one", "tuple", "dict"] = "one"
        while origin := get_origin(annotation):
            inside = get_args(annotation)
            if origin is Literal:
                return cls(name, str, shape, arg, default, inside)
            if origin is Annotated:
                annotation, arg = inside[0], inside[-1]
            elif origin in (Union, UnionType):
                annotation = next(kind for kind in inside if kind is not NoneType)
            else:
                annotation, shape = (inside[0], "tuple") if origin is tuple else (inside[1], "dict")
        literals = tuple(member.value for member in annotation) if issubclass(annotation, Enum) else ()
        return cls(name, annotation, shape, arg, default, literals)

    @property
    def required(self) -> bool:
        return self.default is Parameter.empty

    @property
    def label(self) -> str:
        return self.arg.label or self.name.replace("_", " ").capitalize()

    @property
    def what(self) -> str:
        return self.name.replace("_", " ")

    @property
    def closed(self) -> bool:
        """Whether only its options will do."""
        return not self.arg.free and bool(self.literals or self.arg.options or issubclass(self.type, Record))

    def options(self, state: "StateReader") -> tuple[Option, ...]:
        if self.arg.options:
            return as_options(self.arg.options(state))
        if issubclass(self.type, Record):
            return as_options(record for record in state.all(self.type) if record.listed())
        return as_options(self.literals)

    def read(self, given: object, state: "StateReader") -> Any:
        if given is None or (isinstance(given, str) and not tidy(given)):
            if self.required:
                raise Refusal("missing", f"Give the {self.what} too.")
            return self.default
        if self.shape == "one":
            return self._read_one(given, state)
        items = self._items(given, state) if isinstance(given, str) else given
        if not isinstance(items, list | tuple | dict) or len(items) > MOST_ITEMS:
            raise Refusal("bad_value", f"For {self.what}, give a list of up to {MOST_ITEMS}, with commas between.")
        if self.shape == "tuple":
            return tuple(self._read_one(item, state) for item in items)
        return dict(self._read_pair(item, state) for item in (items.items() if isinstance(items, dict) else items))

    def _items(self, text: str, state: "StateReader") -> list[str]:
        """Commas part them. So does the last “and”, after commas or among known names, unless it is in one."""
        items = [item for item in re.split("[,;]", text) if item.strip()]
        if len(items) < (1 if self.closed else 2) or any(
            folded(items[-1]) == folded(each.label) for each in self.options(state)
        ):
            return items
        return items[:-1] + [item for item in items[-1].rsplit(" and ", 1) if item.strip()]

    def _read_pair(self, item: object, state: "StateReader") -> tuple[str, Any]:
        if isinstance(item, str):
            item = item.split(":", 1) if ":" in item else item.rsplit(None, 1)
        if not isinstance(item, list | tuple) or len(item) != 2:
            raise Refusal("bad_value", f"For {self.what}, write each as “name: value”, with commas between.")
        name, text = self._text(item[0]), self._text(item[1])
        if self.closed:
            name = match(name, self.options(state), self.what).value
        if self.type is int:
            return name, read_number(text or "0", name, self.arg.low, self.arg.high)
        return name, match(text, as_options(self.arg.values(state)), "choice").value if self.arg.values else text

    def _text(self, given: object) -> str:
        if not isinstance(given, str | int):
            raise Refusal("bad_value", f"For {self.what}, give one value.")
        text = str(to_wire(given))
        if len(text) > self.arg.most:
            raise Refusal("too_long", f"Keep the {self.what} to {self.arg.most:,} characters; this has {len(text):,}.")
        blank = text[: len(text) - len(text.lstrip("\ufeff \t\r\n"))].count("\n") if self.arg.numbered else 0
        return "\n" * blank + tidy(text, lines=self.arg.long)

    def _read_one(self, given: object, state: "StateReader") -> Any:
        text = self._text(given)
        if self.type is bool:
            return folded(text) in (folded(self.name), folded(f"in {self.name}")) or read_switch(text, self.what)
        if self.closed:
            text = match(text, self.options(state), self.what, exact=self.arg.exact).value
        if self.type is int:
            return read_number(text, self.what, self.arg.low, self.arg.high)
        return state.need(self.type, text) if issubclass(self.type, Record) else self.type(text)

    def ask(self, given: object, state: "StateReader") -> Input:
        """This field as an input, filled with `given` or else its default."""
        if given is not None or self.arg.options or self.arg.values or issubclass(self.type, Record):
            return self._input(given, state)
        if not self._blank:
            self._blank.append(self._input(None, state))
        return self._blank[0]

    def _input(self, given: object, state: "StateReader") -> Input:
        arg, pick = self.arg, given if isinstance(given, Pick) else None
        # An option that goes by several names is offered under its first.
        offered: dict[str, Option] = {}
        for each in as_options(pick.options) if pick else self.options(state):
            offered.setdefault(each.value, each)
        options = tuple(offered.values())
        values = as_options(pick.values if pick and pick.values else arg.values(state) if arg.values else ())
        value = pick.default if pick else given
        control: Control
        if self.shape == "dict":
            control = "steppers" if self.type is int else "each"
        elif self.shape == "tuple":
            control = "several" if options or self.closed else "text"
        elif pick and pick.buttons:
            control = "buttons"
        elif self.closed or (pick and options and not arg.free):
            control = "one"
        elif pick and self.type is str:
            control = "long" if pick.lines else "text"
        else:
            control = (
                "switch" if self.type is bool else "number" if self.type is int else "long" if arg.long else "text"
            )
        wire = to_wire(value if value is not None or self.required else self.default)
        if control == "one" and self.required and options and not wire:
            wire = options[0].value
        if control == "text" and isinstance(wire, tuple):
            wire = ", ".join(map(str, wire))
        low, high = (arg.low, arg.high) if self.type is int else (None, arg.most)
        return Input(
            self.name,
            self.label,
            control,
            wire,
            options,
            values,
            self.required,
            arg.hint,
            low,
            high,
            arg.section,
            arg.upload,
        )
