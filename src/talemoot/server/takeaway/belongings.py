"""Which stored values are sheets and things, and what they are called, so that erasing a name can leave them alone.

No type is listed here: each is told by its shape. A sheet is a record that has a `name`, or one of the same game that
shares such a record's id. On it, a text with a field to itself is prose, and so is a mapping's value; the name, and every
key and listed text, is a term.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from talemoot.engine.game import Game, load_game
from talemoot.engine.moments import Moment
from talemoot.engine.records import Group, Played, Record, Seat
from talemoot.engine.settings import TableSetting, Things
from talemoot.mechanics.triggers import Effect


def parts_of(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}


def _named(record: Record) -> bool:
    return hasattr(record, "name") and not isinstance(record, Seat | Group)


def _place(record: Record) -> tuple[str, str]:
    return record.type_name.partition(".")[0], record.id


class Belongings:
    """Learnt from the game and from every record that the group has had, for the erasing of one seat."""

    def __init__(self, game: Game, seat: str) -> None:
        self.seat, self._game = seat, game.id
        # What rules look things up by: gear, skills, characters' names, and the game's own words.
        self.terms = {*game.modifiers, *(each.name for each in game.declared(Moment))}
        self.terms |= {each.name for each in game.declared(Effect)}
        # The types of what sheets list, and each name that a sheet has had, with the sheet's id.
        self.kinds: set[type] = set()
        self.names: set[tuple[str, str]] = set()
        self._sheets: set[tuple[str, str]] = set()
        for things in self.things.values():
            self.terms.update(self._texts(things.presets))
        for table in (table for setting in game.declared(TableSetting) for table in setting.default):
            self.terms |= {table.name, *(row.text for row in table.rows)}

    @property
    def things(self) -> Mapping[str, Things[Any]]:
        """By kind. They hold code, so they are not kept with what has been learnt, which passes between processes."""
        return {each.kind: each for each in load_game(self._game).declared(Things)}

    def is_sheet(self, value: object) -> bool:
        return isinstance(value, Record) and (_named(value) or _place(value) in self._sheets)

    def is_own(self, value: object) -> bool:
        return isinstance(value, Played) and value.seat == self.seat

    def learn(self, record: Record) -> None:
        if not self.is_sheet(record):
            for part in parts_of(record).values():
                if isinstance(part, Record):
                    self.learn(part)
            return
        for field, part in parts_of(record).items():
            if field == "name":
                self._sheets.add(_place(record))
                if not self.is_own(record):
                    self.terms.add(part)
                    self.names.add((record.id, part))
            elif isinstance(part, dict):
                self.terms.update(self._texts([*part, *(each for each in part.values() if not isinstance(each, str))]))
            elif not isinstance(part, str):
                self.terms.update(self._texts(part))

    def _texts(self, value: object) -> Iterator[str]:
        if isinstance(value, str):
            yield str(value)
        elif isinstance(value, dict):
            yield from self._texts(list(value.items()))
        elif isinstance(value, tuple | list):
            for each in value:
                yield from self._texts(each)
        elif is_dataclass(value):
            self.kinds.add(type(value))
            yield from self._texts(list(parts_of(value).values()))
