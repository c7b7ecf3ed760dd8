"""What one page is showing. A region is made again only when something that it read has changed, only once for all the
seats that see the same thing, and only for pages that have it in sight."""

from array import array
from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from itertools import compress, count
from operator import or_

from pydantic import BaseModel

from talemoot.engine.game import Game
from talemoot.engine.tracking import EVERYTHING, SEAT
from talemoot.server.room import Room
from talemoot.web.markup.packing import Pieces, joined, unpacked
from talemoot.web.markup.parts import Opened
from talemoot.web.patches import Patch, patch
from talemoot.web.regions import regions_of
from talemoot.web.staging import Stage

# No piece has this hash.
_BLANK = array("q", [-1])
# For each character, with its share of the strings and the parts that hold it.
_BYTES_A_CHARACTER = 6

# A region's id, the hashes of its pieces before and after, and the pieces.
_Change = tuple[str, Sequence[int], Sequence[int], Pieces]


class Sight(BaseModel, frozen=True):
    """The places that a page is not showing, and the folds that it has open."""

    closed: frozenset[str] = frozenset()
    opened: Opened = None


class Shown:
    def __init__(self, game: Game, seat: str, sight: Sight = Sight()) -> None:  # noqa: B008
        self._seat, self._regions, self._sight, self._version = seat, regions_of(game), sight, 0
        # What each region read, and no less than all of that together. One that is to be looked at afresh has EVERYTHING.
        self._sources, self._all = [EVERYTHING] * len(self._regions), EVERYTHING
        # One for each piece. A page keeps these and no HTML, since most pages are idle most of the time.
        self._hashes: list[Sequence[int]] = [_BLANK] * len(self._regions)

    def look_at(self, sight: Sight) -> None:
        for n, region in enumerate(self._regions):
            if sight.opened != self._sight.opened or region.place in self._sight.closed:
                self._sources[n] = EVERYTHING
        self._sight, self._all = sight, EVERYTHING

    def _changed(self, stage: Stage) -> list[_Change]:
        """Nothing is noted as shown until all has been made, since the stage's turn may end first."""
        # A page's seat never moves, so that bit can stand for "afresh".
        moved = stage.changes.since(self._version) | SEAT
        if not moved & self._all:
            self._version = stage.changes.version
            return []
        closed, opened, read = self._sight.closed, self._sight.opened, max(self._all, 0)
        found: list[_Change] = []
        view, all_sources, shown = stage.view(self._seat, opened), self._sources.copy(), self._hashes.copy()
        tracker, turn = view.tracker, stage.turn
        assert tracker
        for n in compress(count(), map(moved.__and__, all_sources)):
            region = self._regions[n]
            if region.slight:
                tracker.sources = 0
                words, sources = region.look(view), tracker.sources & ~SEAT
                if hash(words) != shown[n][0]:
                    found.append((region.id, _BLANK, _BLANK, region.draw(words, opened)))
                    shown[n] = (hash(words),)
            elif region.place in closed:
                sources = 0
            else:
                if turn:
                    turn.check()
                kept = tracker.recall(view, (region,), region.look)
                if kept.drawn is None or kept.drawn[0] != opened:
                    if turn:
                        turn.check()
                    pieces = region.draw(kept.value, opened)
                    kept.drawn = opened, pieces, array("q", list(map(hash, pieces)))
                    size = _BYTES_A_CHARACTER * sum(map(len, pieces))
                    stage.memory.size += size - kept.drawn_bytes
                    kept.drawn_bytes = size
                (_, pieces, hashes), sources = kept.drawn, kept.sources & ~SEAT
                if hashes != shown[n]:
                    found.append((region.id, shown[n], hashes, pieces))
                    shown[n] = hashes
            all_sources[n] = sources
            read |= sources
        self._all = reduce(or_, all_sources) if self._all < 0 else read
        self._sources, self._hashes, self._version = all_sources, shown, stage.changes.version
        return found

    def update(self, stage: Stage) -> dict[str, str]:
        """The regions that have come out differently since the last call, by id."""
        return {id: unpacked(joined(pieces)) for id, _, _, pieces in self._changed(stage)}

    def patches(self, stage: Stage) -> dict[str, Patch]:
        """The same, as what is to be done to each."""
        return {
            id: list(pieces) if old is _BLANK else patch(old, new, pieces)
            for id, old, new, pieces in self._changed(stage)
        }


def draw_regions(room: Room, seat: str, now: datetime) -> dict[str, str]:
    """All of a page, made afresh."""
    return Shown(room.game, seat).update(Stage(room.game, room.state).set(room.state, room.here, now))
