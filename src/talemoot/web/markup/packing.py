"""HTML that is written short: one private-use character stands for each fixed phrase. `static/patches.js` spells it out.

Only `Packed` text and numbers go into a mould, so the type checker finds any words that have not been escaped.
"""

import re
from collections.abc import Callable, Iterable
from itertools import count
from typing import NewType, Protocol, cast

Packed = NewType("Packed", str)
# What a page can be sent one at a time.
Pieces = tuple[Packed, ...]

NOTHING = Packed("")
# In the order of their codes. All are known once this package has been imported.
PHRASES: list[str] = []

_FIRST_CODE = 0xE000
# A private-use character that a player has written goes behind the last of them.
_LITERAL = "\uf8ff"
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_CODED = re.compile("\uf8ff(.)|[\ue000-\uf8fe]")
_SPECIAL = re.compile("[&<>\"'\ue000-\uf8ff]")
# A code takes three bytes.
_SHORTEST = 4

_codes: dict[str, Packed] = {}
_spelt: dict[int, str] = {}

joined = cast("Callable[[Iterable[Packed]], Packed]", "".join)


class Mould(Protocol):
    def __call__(self, *filling: Packed | float) -> Packed: ...


def phrase(html: str) -> Packed:
    """Call it as a module is loaded, and never later."""
    if len(html) < _SHORTEST:
        return Packed(html)
    if html not in _codes:
        code = _FIRST_CODE + len(PHRASES)
        _codes[html], _spelt[code] = Packed(chr(code)), html
        PHRASES.append(html)
    return _codes[html]


def mould(html: str) -> Mould:
    """A function that fills each `{}` in turn or, where they are numbered, as `str.format` does. It is made as a phrase is."""
    holes = re.split(r"(\{\d*\})", html)
    return cast("Mould", "".join(each if n % 2 else phrase(each) for n, each in zip(count(), holes)).format)


_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;"}
_ESCAPES = {sign: phrase(entity) for sign, entity in _ENTITIES.items()}


def _escape(found: re.Match[str]) -> str:
    return _ESCAPES.get(found[0]) or _LITERAL + found[0]


def text(value: object) -> Packed:
    """Anybody's words, fit for an element or for an attribute in double quotes."""
    return _SPECIAL.sub(_escape, value if type(value) is str else str(value))  # type: ignore[return-value]


def as_it_is(html: str) -> Packed:
    """What has been made safe in another way, or will not be taken for HTML."""
    return Packed(str(html) if html.isascii() else _PRIVATE.sub(_LITERAL + r"\g<0>", html))


def unpacked(packed: Packed) -> str:
    if _LITERAL in packed:
        return _CODED.sub(lambda found: found[1] or _spelt[ord(found[0])], packed)
    return packed.translate(_spelt)
