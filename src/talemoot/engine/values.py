"""Frozen values, and how the stored ones are written down and read back."""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from pydantic import TypeAdapter

from talemoot.refusal import Refusal

Json = dict[str, Any]
T = TypeVar("T")
S = TypeVar("S", bound="Stored")


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Value:
    """Subclasses are frozen, keyword-only dataclasses. Change one with `dataclasses.replace`."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def packed(self) -> str:
        """As one text, such as a ballot or a prompt can be `about`."""
        return json.dumps(to_json(self))

    @classmethod
    def unpacked(cls, text: str) -> Self:
        return from_json(cls, json.loads(text))


_TYPES: dict[str, type["Stored"]] = {}
# Type names that are no longer written, and the types that took their place.
_ABSORBED: dict[str, type["Stored"]] = {}


def _check_successor(old: type["Stored"], new: type["Stored"]) -> None:
    """A name passes only to the same class loaded again, or to a later version of it in the same module."""
    later = old.__qualname__ == new.__qualname__ or old.type_version < new.type_version
    if old.__module__ != new.__module__ or not later:
        both = " and ".join(f"{each.__module__}.{each.__qualname__}" for each in (old, new))
        raise Refusal("duplicate_type", f"{both} are both stored as “{new.type_name}”: give the newer another name.")


class Stored(Value):
    """A value that is kept under an explicit type name and version: `class Hero(Record, stored="game.hero")`.

    A new field with a default needs no new version. Any other change raises `version` and overrides `upgrade`.
    A type that takes the place of others names them in `absorbs`, and overrides `absorb`.
    """

    type_name: ClassVar[str]
    type_version: ClassVar[int]

    def __init_subclass__(cls, stored: str = "", version: int = 1, absorbs: tuple[str, ...] = ()) -> None:
        super().__init_subclass__()
        _ABSORBED.update(dict.fromkeys(absorbs, cls))
        if stored:
            cls.type_name, cls.type_version = stored, version
            if stored in _TYPES:
                _check_successor(_TYPES[stored], cls)
            _TYPES[stored] = cls

    @classmethod
    def upgrade(cls, version: int, data: Json) -> Json:
        """Turn the fields of `version` into those of the version after it."""
        raise NotImplementedError(f"{cls.type_name} has no upgrade from version {version}")

    @classmethod
    def absorb(cls, type_name: str, data: Json) -> Json:
        """Turn the fields of an absorbed type into this one's, as of its present version."""
        return data


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(value: object) -> Json:
    data: Json = _adapter(type(value)).serializer.to_python(value, mode="json")  # type: ignore[arg-type]
    return data


def from_json(kind: type[T], data: Json) -> T:
    value: T = _adapter(kind).validate_python(data)  # type: ignore[arg-type]
    return value


def stored_type(name: str, base: type[S]) -> type[S]:
    kind = _TYPES.get(name) or _ABSORBED.get(name)
    if kind is None or not issubclass(kind, base):
        raise Refusal("unknown_type", f"This server does not know what a “{name}” is: upgrade Talemoot or the game.")
    return kind


def encode(value: Stored) -> Json:
    return {"type": value.type_name, "version": value.type_version, "data": to_json(value)}


def decode(raw: Json, base: type[S]) -> S:
    kind, data = stored_type(raw["type"], base), raw["data"]
    if raw["type"] != kind.type_name:
        return from_json(kind, kind.absorb(raw["type"], data))
    if raw["version"] > kind.type_version:
        raise Refusal("too_new", f"A “{kind.type_name}” here was stored by a newer version: upgrade Talemoot.")
    for version in range(raw["version"], kind.type_version):
        data = kind.upgrade(version, data)
    return from_json(kind, data)
