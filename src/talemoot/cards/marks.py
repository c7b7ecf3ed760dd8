"""Every part's key, weight and role: its own where it gives them, and otherwise those of its type."""

from collections import Counter
from collections.abc import Iterable

from talemoot.cards.parts import (
    Chart,
    Deadline,
    File,
    Fold,
    Item,
    Line,
    Markdown,
    Offer,
    Part,
    PartRole,
    Row,
    Search,
    Weight,
)

_LINES: dict[str, tuple[PartRole, Weight]] = {
    "plain": ("fact", "plain"),
    "quiet": ("hint", "quiet"),
    "strong": ("fact", "lead"),
    "warning": ("warning", "plain"),
    "story": ("story", "lead"),
    "idea": ("story", "quiet"),
    "heading": ("heading", "plain"),
    "code": ("hint", "plain"),
}
_TYPES: dict[type, tuple[PartRole, Weight]] = {
    Chart: ("odds", "plain"),
    Deadline: ("status", "quiet"),
    Markdown: ("story", "plain"),
    Row: ("group", "plain"),
    Search: ("tool", "quiet"),
    File: ("action", "lead"),
}


def marks_of(part: Part) -> tuple[PartRole, Weight]:
    if isinstance(part, Line):
        role, weight = _LINES[part.style]
    elif isinstance(part, Offer):
        role, weight = "choice" if part.selected else "action", "lead" if part.primary else "plain"
    elif isinstance(part, Fold):
        role, weight = "group", "plain" if part.unfolded else "quiet"
    else:
        role, weight = _TYPES.get(type(part), ("fact", "plain"))
    return (role, weight) if isinstance(part, str) else (part.role or role, part.weight or weight)


def role_of(part: Part) -> PartRole:
    return marks_of(part)[0]


def weight_of(part: Part) -> Weight:
    return marks_of(part)[1]


def _about(part: Part) -> str:
    match part:
        case str():
            return "text"
        case _ if part.key:
            return part.key
        case Offer():
            return f"{part.command}:{part.seat}:{part.label[:60]}"
        case Item():
            return f"item:{part.text[:60]}"
        case Fold():
            return f"fold:{part.title[:60]}"
    return type(part).__name__.lower()


def keys_of(parts: Iterable[Part]) -> list[str]:
    """One for each part, and no two alike: those about the same thing are numbered in order."""
    seen, keys = Counter[str](), []
    for about in map(_about, parts):
        seen[about] += 1
        keys.append(about if seen[about] == 1 else f"{about}#{seen[about]}")
    return keys


def with_marks(parts: Iterable[Part]) -> list[Part]:
    """With all three filled in, for a face that knows no types. Bare text is a plain fact."""
    parts = list(parts)
    return [
        part if isinstance(part, str) else part.tagged(*marks_of(part), key=key)
        for part, key in zip(parts, keys_of(parts), strict=True)
    ]
