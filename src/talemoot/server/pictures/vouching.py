"""Whoever writes a picture's address gives it their text's audience, so they must be able to see it themselves."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from talemoot.cards.words import tidy
from talemoot.world.pictures import NAME, NO_NAME

T = TypeVar("T")


def names_pictures(value: object) -> bool:
    if isinstance(value, str):
        return "." in value and NAME.search(tidy(value)) is not None
    if isinstance(value, (tuple, list)):
        return any(map(names_pictures, value))
    return isinstance(value, (dict, Mapping)) and any(map(names_pictures, value.values()))


def vouched(value: T, may_see: Callable[[str], bool]) -> T:
    """The same texts, in which a picture that the writer may not see has become one that does not exist."""
    new: Any = value
    if isinstance(value, str) and names_pictures(value):
        new = NAME.sub(lambda name: name[0] if may_see(name[0]) else NO_NAME, tidy(value, lines=True))
    elif isinstance(value, Mapping):
        new = {key: vouched(each, may_see) for key, each in value.items()}
    elif isinstance(value, list | tuple):
        new = type(value)(vouched(each, may_see) for each in value)
    same: T = new
    return same
