"""What a seat is shown and offered, in terms that the page, the terminal and the bots can all draw."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal, Self

from talemoot.dice import Shown
from talemoot.refusal import Refusal

# An argument as it travels: one text, several, or one for each of several names.
Wire = str | tuple[str, ...] | tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    note: str = ""


# How loud a part is: the one thing to see or do on its card, the usual, or something to find when it is looked for.
Weight = Literal["lead", "plain", "quiet"]
# What a part is for. A `choice` is switched on and off, an `action` moves play on, and a `tool` is seldom needed.
PartRole = Literal["story", "heading", "fact", "odds", "status", "hint", "warning", "choice", "action", "tool", "group"]


@dataclass(frozen=True, kw_only=True)
class Marked:
    """What every part can say of itself. Whatever it leaves empty follows from its type: see `marks`.

    Its `key` stays the same while it is about the same thing. Faces style and order parts by `weight` and `role`.
    """

    key: str = ""
    weight: Weight | Literal[""] = ""
    role: PartRole | Literal[""] = ""

    # Where the page keeps what it has made of this very part.
    _drawn: ClassVar[object] = None

    def tagged(self, role: PartRole | None = None, weight: Weight | None = None, *, key: str = "") -> Self:
        return self._with(role=role or self.role, weight=weight or self.weight, key=key or self.key)

    def _with(self, **changes: object) -> Self:
        """As `dataclasses.replace`, in a fifth of the time."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), _drawn=None, **changes)
        return other


Control = Literal["text", "long", "number", "switch", "one", "buttons", "several", "steppers", "each"]


@dataclass(frozen=True, slots=True)
class Input:
    """One open field of an offer. `steppers` has a number for each option; `each` has one of `values` for each."""

    name: str
    label: str
    control: Control
    value: Wire = ""
    options: tuple[Option, ...] = ()
    values: tuple[Option, ...] = ()
    required: bool = False
    hint: str = ""
    low: int | None = None
    high: int | None = None
    # Inputs that name a section are folded away under it.
    section: str = ""
    # It can be filled from a file: of "tables" in any form that is read, or of "text"; or with the address of a "picture". Text
    # that can show "pictures" has their addresses added to it.
    upload: str = ""


@dataclass(frozen=True)
class Offer(Marked):
    """A command that a seat can give now: a button or, with inputs, a form. Make one with `Command.button` or `.form`."""

    command: str
    label: str
    args: tuple[tuple[str, Wire], ...] = ()
    inputs: tuple[Input, ...] = ()
    note: str = ""
    primary: bool = False
    selected: bool = False
    unfolded: bool = False
    question: str = ""
    seat: str = ""
    query: bool = False
    previews: bool = False
    send: str = ""

    def noted(self, note: str) -> Self:
        """With a few small words beside the label: a chance, a price."""
        return self._with(note=note)

    def main(self, yes: bool = True) -> Self:
        """Drawn as the likely next step."""
        return self._with(primary=yes)

    def chosen(self, yes: bool = True) -> Self:
        return self._with(selected=yes)

    def opened(self, yes: bool = True) -> Self:
        """A form that is laid out at once, where others wait behind their label."""
        return self._with(unfolded=yes)

    def sent_as(self, words: str) -> Self:
        """A form whose own button says this, where its label only names it."""
        return self._with(send=words)

    def confirmed(self, question: str) -> Self:
        """Takes a second tap, on these words."""
        return self._with(question=question)

    def by(self, seat: str) -> Self:
        """Given for another seat on the same device."""
        return self._with(seat=seat)


@dataclass(frozen=True)
class Line(Marked):
    text: str
    style: Literal["plain", "quiet", "strong", "warning", "story", "idea", "heading", "code"] = "plain"


@dataclass(frozen=True)
class Markdown(Marked):
    """What a player wrote at length. Its `[[links]]` are followed from the note `via`; the `missing` ones lead nowhere."""

    text: str
    via: str = ""
    missing: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pairs(Marked):
    """Labelled values, as on a sheet."""

    pairs: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Faces(Marked):
    """Dice as they fell. Each cluster is drawn together."""

    clusters: tuple[tuple[Shown, ...], ...]

    @classmethod
    def of(cls, faces: Iterable[int], sides: int = 10) -> "Faces":
        return cls((tuple(Shown(face, sides, "number") for face in faces),))


@dataclass(frozen=True)
class Series:
    name: str
    chances: tuple[tuple[str, Fraction], ...]


@dataclass(frozen=True)
class Chart(Marked):
    """Exact chances as bars. The `marked` outcomes are the ones that succeed, and `chance` is their sum."""

    title: str
    series: tuple[Series, ...]
    marked: frozenset[str] = frozenset()
    chance: Fraction | None = None

    @classmethod
    def of(
        cls, title: str, counts: Mapping[int, int] | Mapping[str, int], wins: Iterable[int | str] | None = None
    ) -> "Chart":
        total = sum(counts.values())
        chances = tuple((str(outcome), Fraction(count, total)) for outcome, count in counts.items())
        if wins is None:
            return cls(title, (Series("", chances),))
        marked = frozenset(map(str, wins))
        chance = sum((share for outcome, share in chances if outcome in marked), Fraction())
        return cls(title, (Series("", chances),), marked, chance)


@dataclass(frozen=True)
class Meter(Marked):
    label: str
    value: int
    of: int
    note: str = ""
    # Left empty, a small one has pips and a large one a bar.
    shape: Literal["", "bar", "clock"] = ""


@dataclass(frozen=True)
class Shape:
    """One SVG element. `style` holds class names from the page's stylesheet or the game's."""

    tag: Literal["g", "rect", "circle", "ellipse", "line", "path", "polygon", "text"]
    attributes: tuple[tuple[str, str | float], ...]
    style: str = ""
    text: str = ""
    inside: tuple["Shape", ...] = ()

    _drawn: ClassVar[object] = None


@dataclass(frozen=True)
class Drawing(Marked):
    """A picture. `words` say the same to screen readers and faces that show only text."""

    words: str
    width: int
    height: int
    shapes: tuple[Shape, ...]
    style: str = ""


@dataclass(frozen=True)
class Item(Marked):
    """A row of a list. `seat` adds that seat's emblem; `mentions` links it to the entries that contain those words."""

    text: str
    note: str = ""
    parts: tuple["Part", ...] = ()
    seat: str = ""
    badge: str = ""
    struck: bool = False
    mentions: str = ""
    # The id of an entry, at which it opens the story.
    entry: str = ""
    # The address of a picture, shown in the place of an emblem.
    portrait: str = ""


@dataclass(frozen=True)
class Row(Marked):
    """Parts side by side, wrapping as needed; a `grid` gives them equal cells."""

    parts: tuple["Part", ...]
    grid: bool = False


@dataclass(frozen=True)
class Fold(Marked):
    title: str
    parts: tuple["Part", ...]
    unfolded: bool = False


@dataclass(frozen=True)
class Deadline(Marked):
    """A time, which each face shows in its reader's own zone."""

    words: str
    at: str
    # It is a date to keep, and is shown in full with no countdown.
    dated: bool = False


@dataclass(frozen=True)
class Search(Marked):
    """A box that searches the log for entries of one kind, or of every kind."""

    label: str
    kind: str = ""


@dataclass(frozen=True)
class File(Marked):
    """Something to save."""

    name: str
    text: str


Part = (
    str
    | Line
    | Markdown
    | Pairs
    | Faces
    | Chart
    | Meter
    | Drawing
    | Item
    | Row
    | Fold
    | Deadline
    | Search
    | File
    | Offer
)


@dataclass(frozen=True)
class Card:
    """`id` stays the same while the card is about the same thing, so the page can keep what is typed in it."""

    id: str
    title: str
    parts: tuple[Part, ...] = ()
    kicker: str = ""
    my_move: bool = False
    folded: bool = False


# All that a fold holds for a page that has it closed.
UNMADE = Line("…", key="unmade")


class Unconfirmed(Refusal):
    """Nothing is done until the seat has seen what would be. The page shows the card, and other faces the sentence."""

    def __init__(self, message: str, shown: Card) -> None:
        super().__init__("unconfirmed", message)
        self.shown = shown


def card(
    id: str, title: str, *parts: Part | None, kicker: str = "", my_move: bool = False, folded: bool = False
) -> Card:
    """A card of the parts that are there: None and empty text are left out."""
    return Card(id, title, present(parts), kicker, my_move, folded)


def row(*parts: Part | None, grid: bool = False) -> Row:
    return Row(present(parts), grid)


def fold(title: str, *parts: Part | None, unfolded: bool = False) -> Fold:
    return Fold(title, present(parts), unfolded)


def quiet(text: str) -> Line:
    return Line(text, "quiet")


def shape(tag: str, *inside: Shape, style: str = "", text: str = "", **attributes: str | float) -> Shape:
    """`shape("text", x=3, y=9, text_anchor="middle", text="Ana")`."""
    named = tuple((name.replace("_", "-"), value) for name, value in attributes.items())
    return Shape(tag, named, style, text, inside)  # type: ignore[arg-type]


def present(parts: Iterable[Part | None]) -> tuple[Part, ...]:
    return tuple([part for part in parts if part and (not isinstance(part, (Row, Fold)) or part.parts)])


def offers_in(parts: Iterable[Part | Card]) -> Iterator[Offer]:
    for part in parts:
        if isinstance(part, Offer):
            yield part
        elif isinstance(part, Card | Item | Row | Fold):
            yield from offers_in(part.parts)
