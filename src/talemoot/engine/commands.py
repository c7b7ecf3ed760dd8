"""A command is declared once. Its form, text form, completion, API schema and help all come from the declaration."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar

from talemoot.cards.parts import Card, Offer, Part
from talemoot.engine.edits import SEEN, fingerprints, merged
from talemoot.engine.fields import Field, Pick, to_wire
from talemoot.engine.records import Role
from talemoot.refusal import Refusal

if TYPE_CHECKING:
    from talemoot.engine.reader import StateReader

P = ParamSpec("P")
Preview = TypeVar("Preview", bound=Callable[..., Iterable[Part]])
Present = TypeVar("Present", bound=Callable[..., Mapping[str, object]])

MoreFields = Callable[["StateReader", Mapping[str, object]], Iterable[Field]]

# play: a move in the game. talk: never undone. table: seats, votes and pauses, which go on beside the game.
# query: only shows something to the asker, and stores nothing.
Nature = Literal["play", "talk", "table", "query"]


@dataclass(frozen=True)
class Fixed:
    """In a form: send this value, and show no input for it."""

    value: object


# In a form: leave this field at its default.
OMIT = Fixed(None)


@dataclass(eq=False)
class Command:
    name: str
    help: str
    run: Callable[..., Any]
    fields: tuple[Field, ...]
    # Such as "{who} vs {difficulty} [because {reason}]". Any field can also be given as name=value.
    usage: str
    who: tuple[Role, ...] = ()
    aliases: tuple[str, ...] = ()
    nature: Nature = "play"
    previewer: Callable[..., Iterable[Part]] | None = field(default=None, repr=False)
    previews_quickly: bool = field(default=False, repr=False, kw_only=True)
    # For a command that edits a thing: what gives the thing's present values, and the fields that say which thing.
    editor: Callable[..., Mapping[str, object]] | None = field(default=None, repr=False)
    subject: tuple[Field, ...] = field(default=(), repr=False)
    typed_whole: bool = field(default=False, repr=False)
    more_fields: "MoreFields | None" = field(default=None, repr=False)

    def more(self, function: "MoreFields") -> "MoreFields":
        """Decorate a function of the state and the arguments as given, for fields that depend on the house rules.

        The command takes those as `**keywords`. With no arguments to go by, it gives all that there could be.
        """
        self.more_fields = function
        return function

    def fitted(self, state: "StateReader", args: Mapping[str, object]) -> "Command":
        """With the fields that it has in this group, for these arguments."""
        if self.more_fields is None:
            return self
        own = {each.name for each in self.fields}
        more = {each.name: each for each in self.more_fields(state, args) if each.name not in own}
        return replace(self, fields=(*self.fields, *more.values()), more_fields=None)

    def preview(self, function: Preview) -> Preview:
        """Decorate a function of a view and any of the same fields. Its parts follow the form as it is filled in."""
        self.previewer, self.previews_quickly = function, False
        return function

    def quick_preview(self, function: Preview) -> Preview:
        """As `preview`, for one that takes next to no time but for any odds that it counts, and so needs no thread."""
        self.previewer, self.previews_quickly = function, True
        return function

    def edits(self, function: Present) -> Present:
        """Decorate a function of a scene and the fields that say which thing, giving its present values by field name.

        Forms are filled with those, and a field that is left out keeps its value. A field that is sent empty takes its
        default. An old copy of the form never overwrites newer work: see `edits.merged`.
        """
        wanted = inspect.signature(function).parameters
        self.editor, self.subject = function, tuple(each for each in self.fields if each.name in wanted)
        return function

    def replaces(self, function: Present) -> Present:
        """As `edits` for its forms. A typed line is taken just as it is, so a field left out of it has its default."""
        self.typed_whole = True
        return self.edits(function)

    def _present(self, args: Mapping[str, object], state: "StateReader") -> Mapping[str, object]:
        if self.editor is None:
            return {}
        return self.editor(state, **{each.name: each.read(args.get(each.name), state) for each in self.subject})

    def completed(self, args: Mapping[str, object], state: "StateReader") -> Mapping[str, object]:
        """The arguments of an edit, brought up to date with the thing that it edits."""
        if self.editor is None or (self.typed_whole and SEEN not in args):
            return args
        return merged(self.fields, args, self._present(args, state), state)

    def button(self, label: str, /, **args: object) -> Offer:
        fixed = tuple((name, to_wire(value)) for name, value in args.items() if value is not None)
        return Offer(self.name, label, fixed, query=self.nature == "query")

    def form(self, state: "StateReader", label: str, /, **given: object) -> Offer:
        """Every field is an input, filled with what is given for it: a value or a `Pick`; `Fixed` and `OMIT` hide it."""
        hidden = {name: value.value for name, value in given.items() if isinstance(value, Fixed)}
        fixed = self.button(label, **hidden)
        asked = [each for each in self.fitted(state, dict(fixed.args)).fields if each.name not in hidden]
        # While the form still asks which thing, it has none to show.
        known = self.editor and all(each.name in hidden for each in self.subject)
        if present := self._present(dict(fixed.args), state) if known else {}:
            given = {**present, **{name: _picked(value, present.get(name)) for name, value in given.items()}}
            fixed = self.button(label, **hidden, **{SEEN: fingerprints(asked, present)})
        inputs = tuple(each.ask(given.get(each.name), state) for each in asked)
        return Offer(self.name, label, fixed.args, inputs, query=fixed.query, previews=self.previewer is not None)

    def blank_form(self, state: "StateReader", label: str) -> Offer:
        """For adding a thing with a command that also edits: it cannot wipe one that turns out to be there already."""
        defaults = {each.name: each.default for each in self.fields if not each.required}
        return self.form(state, label, **{SEEN: Fixed(fingerprints(self.fields, defaults))})

    def read(self, args: Mapping[str, object], scene: "StateReader") -> dict[str, Any]:
        if self.more_fields:
            return self.fitted(scene, args).read(args, scene)
        args = self.completed(args, scene)
        if strays := args.keys() - {each.name for each in self.fields}:
            raise Refusal("bad_usage", f"/{self.name} has no “{min(strays)[:40]}”: type {self.text_form}.")
        return {each.name: each.read(args.get(each.name), scene) for each in self.fields}

    @property
    def common(self) -> bool:
        """Whether Talemoot declares it, and not a game."""
        return self.run.__module__.startswith("talemoot.") and not self.run.__module__.startswith("talemoot.games.")

    @property
    def short_form(self) -> str:
        """`/test WHO vs DIFFICULTY`."""
        return f"/{self.name} {self.usage.format(**{each.name: each.name.upper() for each in self.fields})}".strip()

    @property
    def text_form(self) -> str:
        """`/test WHO vs DIFFICULTY [helpers=…]`."""
        named = [
            f"{each.name}=…" if each.required else f"[{each.name}=…]"
            for each in self.fields
            if f"{{{each.name}}}" not in self.usage
        ]
        return " ".join([self.short_form, *named])


def _picked(given: object, present: object) -> object:
    if isinstance(given, Pick) and given.default is None:
        return replace(given, default=present)
    return present if given is None else given


def passes(check: Callable[P, object], *args: P.args, **named: P.kwargs) -> bool:
    """Whether a command's own check lets this through. A card asks it, so as not to offer what would be refused."""
    try:
        check(*args, **named)
    except Refusal:
        return False
    return True


def fields_of(function: Callable[..., Any], skip: int = 0) -> tuple[Field, ...]:
    parameters = list(inspect.signature(function, eval_str=True).parameters.values())[skip:]
    named = (each for each in parameters if each.kind is not each.VAR_KEYWORD)
    return tuple(Field.of(each.name, each.annotation, each.default) for each in named)


def default_usage(fields: tuple[Field, ...]) -> str:
    """The required fields in order or, where there are none, the first optional one."""
    required = " ".join(f"{{{each.name}}}" for each in fields if each.required)
    return required or "".join(f"[{{{each.name}}}]" for each in fields[:1])


def command(
    name: str,
    usage: str | None = None,
    *,
    who: Role | tuple[Role, ...] = (),
    aliases: tuple[str, ...] = (),
    nature: Nature = "play",
) -> Callable[[Callable[..., Any]], Command]:
    """Declare a function of a `Transaction` and typed fields as a command. Its docstring's first paragraph is the help line."""

    def declare(function: Callable[..., Any]) -> Command:
        fields = fields_of(function, skip=1)
        help = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        roles = (who,) if isinstance(who, Role) else who
        return Command(
            name, help, function, fields, default_usage(fields) if usage is None else usage, roles, aliases, nature
        )

    return declare


def query(
    name: str, usage: str | None = None, *, who: Role | tuple[Role, ...] = (), aliases: tuple[str, ...] = ()
) -> Callable[[Callable[..., Card]], Command]:
    """Declare a function of a `View` and typed fields that returns a card for the asker alone: a sheet, a shop, help."""
    return command(name, usage, who=who, aliases=aliases, nature="query")
