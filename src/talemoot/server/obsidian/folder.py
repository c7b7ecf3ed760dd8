"""A worker's part in an import: it holds the vault, and hands over its pictures and notes a little at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import IO

from talemoot.refusal import Refusal
from talemoot.server.apart import open_view
from talemoot.server.obsidian.reading import Draft, Vault
from talemoot.server.pictures.album import Album, Picture
from talemoot.server.pictures.vouching import vouched
from talemoot.server.rooms import load_room
from talemoot.server.store import Store
from talemoot.server.uploads import picture_of

MOST_WARNINGS = 1000
# Each lot is a commit, which other groups' commands may have to wait for.
NOTES_AT_ONCE, _CHARACTERS_AT_ONCE = 5, 10_000


class Folder:
    def __init__(self, file: IO[bytes]) -> None:
        self._vault = Vault(file.read())

    def contents(self) -> tuple[int, list[str]]:
        """How many notes it has, and the paths of their pictures."""
        return len(self._vault.drafts), self._vault.pictures

    def picture(self, path: str, seat: str) -> Picture | None:
        data = self._vault.read(path)
        try:
            return picture_of(seat, data)
        except Refusal as refusal:
            if refusal.code not in ("unsupported", "damaged", "too_large"):
                raise
            self._vault.warn(path, f"is left out. {refusal.message}")
            return None

    def lots(
        self, urls: Mapping[str, str], store: Store, group: str, seat: str, now: datetime
    ) -> Iterator[list[Draft]]:
        """Each draft with its text as this seat is to write it. `urls` are those of the pictures, by path."""
        view = open_view(store, load_room(store, group), seat, now)
        may_see, lot = cache(partial(Album(store, group).may_see, view)), list[Draft]()
        for draft in self._vault.drafts:
            lot.append(replace(draft, text=vouched(self._vault.body(draft, urls), may_see)))
            if len(lot) == NOTES_AT_ONCE or sum(len(each.text) for each in lot) > _CHARACTERS_AT_ONCE:
                yield lot
                lot = []
        if lot:
            yield lot

    def warnings(self) -> list[str]:
        warnings = list(dict.fromkeys(self._vault.warnings))
        more = [f"…and {len(warnings) - MOST_WARNINGS:,} more."] if warnings[MOST_WARNINGS:] else []
        return warnings[:MOST_WARNINGS] + more
