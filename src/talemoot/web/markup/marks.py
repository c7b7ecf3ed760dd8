"""What every part's outermost element says of it, and the small pieces that parts and entries share."""

from typing import get_args

from talemoot.cards.marks import marks_of
from talemoot.cards.parts import Part, PartRole, Weight
from talemoot.web.look.icons import EMBLEMS
from talemoot.web.markup.packing import NOTHING, Packed, mould, phrase, text
from talemoot.world.pictures import name_at

DIR_AUTO = phrase(' dir="auto"')
# Where a closed fold's contents would be. The page keeps whatever it has there.
UNMADE = phrase('<i data-unmade class="quiet">…</i>\n')

_SAYING = ' data-role="{}" data-weight="{}"'
_ANY_MARKS = mould(_SAYING)
_MARKS = {(role, loud): phrase(_SAYING.format(role, loud)) for role in get_args(PartRole) for loud in get_args(Weight)}

_EMBLEMS = [phrase(f'<i class="icon i-{each}"></i>') for each in EMBLEMS]
_AVATAR = mould('<span class="avatar" aria-hidden="true">{}{}</span>')
_LETTERED = mould('<span class="avatar seat-0" aria-hidden="true"><span>{}</span>{}</span>')
_PORTRAIT = mould('<img src="{}?small=1" alt="" loading="lazy">')


def marks(part: Part) -> Packed:
    """What it is for, and how loud it is."""
    both = marks_of(part)
    return _MARKS.get(both) or _ANY_MARKS(*map(text, both))


def seat_number(seat: str) -> int:
    return int(seat[1:]) if seat[1:].isdigit() else 0


def seat_class(seat: str) -> Packed:
    return Packed(f"seat-{seat_number(seat) % 8}")


def avatar(seat: str, letter: str = "", portrait: str = "") -> Packed:
    """A seat's emblem or, for one of the cast, a letter."""
    picture = _PORTRAIT(text(portrait)) if portrait and name_at(portrait) else NOTHING
    if letter:
        return _LETTERED(text(letter), picture)
    return _AVATAR(_EMBLEMS[(seat_number(seat) - 1) % len(_EMBLEMS)], picture)
