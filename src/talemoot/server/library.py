"""A group at one keyboard, with no server: what `talemoot play` and `talemoot.open_group` use."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import select

from talemoot.cards.parts import Offer
from talemoot.cards.words import folded, listed, tidy
from talemoot.engine.deciding import Request, offers, perform
from talemoot.engine.fields import match
from talemoot.engine.game import load_game
from talemoot.engine.prompts import next_deadline
from talemoot.engine.records import HOST, Pace
from talemoot.engine.transaction import Transaction
from talemoot.engine.values import Json
from talemoot.engine.view import View
from talemoot.group.seating import MOST_GROUP_NAME, MOST_NAME, MOST_SEATS, checked_name, take_seat
from talemoot.refusal import Refusal
from talemoot.server.backend import Backend, open_backend
from talemoot.server.database import default_database
from talemoot.server.room import Guest, Room
from talemoot.server.rule_files import is_rules_file, read_rules, trial_of
from talemoot.server.schema import groups
from talemoot.server.store import Store
from talemoot.server.upkeep import meet_due
from talemoot.server.writes import Key, Listing


class Sitting:
    """Every seat of a group, with no tokens: whoever can open the database can play any of them."""

    def __init__(self, backend: Backend, room: Room) -> None:
        self.backend, self.room = backend, room

    def view(self) -> View:
        return self.room.view("", self.backend.clock())

    def guest(self, name: str) -> Guest:
        players = self.view().players
        for each in players:
            self.room.called(each.id)
        # By name first, since a name may look like another seat's id.
        named = [each for each in players if folded(each.name) == folded(name)] or players
        id = match(name, named, "seat").value
        issue = next(each.issue for each in players if each.id == id)
        return Guest(self.room, Key("", self.room.id, id, issue), id)

    async def catch_up(self) -> None:
        """With no server running, deadlines are met when somebody next looks."""
        self.room = await self.backend.room(self.room.id)
        if (due := next_deadline(self.view())) and due <= self.backend.clock():
            await meet_due(self.backend, self.room)


class OpenGroup:
    """Whoever can open the database can play any seat. Entries are dicts, as the HTTP API gives them."""

    def __init__(self, runner: asyncio.Runner, sitting: Sitting) -> None:
        self._runner, self._sitting = runner, sitting

    @property
    def id(self) -> str:
        return self._sitting.room.id

    @property
    def seats(self) -> list[str]:
        return [seat.name for seat in self._sitting.view().players]

    def send(self, seat: str, text: str, id: str | None = None) -> list[Json]:
        """Give a command, or speak. Returns the new entries that this seat may see, or raises a `Refusal`."""
        return self._runner.run(self._sitting.backend.give(self._guest(seat), Request(text), id)).to_json()

    def entries(self, seat: str) -> list[Json]:
        """The whole log, as this seat may see it."""
        viewer = self._guest(seat).seat
        return [each.to_json() for each in self._sitting.backend.store.entries(self.id) if each.seen_by(viewer)]

    def offers(self, seat: str) -> list[Offer]:
        """What this seat can do now."""
        return offers(self._sitting.backend.view(self._guest(seat)))

    def _guest(self, seat: str) -> Guest:
        self._runner.run(self._sitting.catch_up())
        return self._sitting.guest(seat)


def all_groups(store: Store) -> list[Listing]:
    """The latest played first."""
    query = select(groups.c.id, groups.c.game, groups.c.name, groups.c.head).order_by(groups.c.head.desc())
    with store.engine.connect() as connection:
        return [Listing(*row) for row in connection.execute(query)]


def _find(store: Store, game: str, name: str) -> str | None:
    found = store.listings(name) or [each for each in all_groups(store) if folded(each.name) == folded(name)]
    if len(found) > 1:
        ids = listed((each.id for each in found), "or")
        raise Refusal("ambiguous", f"Several groups are called “{name}”: give the id {ids}.")
    if found and found[0].game != game:
        raise Refusal("wrong_game", f"“{name}” plays {found[0].game}, not {game}: name another group.")
    return found[0].id if found else None


def _no_seats(store: Store, game: str) -> Refusal:
    names = [f"“{each.name}”" for each in all_groups(store) if each.game == game][:5]
    others = f", or open the group {listed(names, 'or')}" if names else ""
    return Refusal("missing", f"A new group needs at least one seat: name the players{others}.")


def _checked(seats: Sequence[str]) -> list[str]:
    names = [checked_name(seat, MOST_NAME, "each seat") for seat in seats]
    if len({folded(name) for name in names}) < len(names):
        raise Refusal("name_taken", "Two of the seats have the same name: change one.")
    if len(names) > MOST_SEATS:
        raise Refusal("group_full", f"A group has at most {MOST_SEATS} seats: name fewer.")
    return names


async def _find_or_start(backend: Backend, game: str, seats: Sequence[str], name: str, rules: str | None) -> Room:
    if id := await backend.read(_find, backend.store, game, name):
        room = await backend.room(id)
    elif seats:
        pace = Pace.SHARED if seats[1:] else Pace.SOLO
        room = (await backend.start_group(game, name, seats[0], pace, rules=rules)).guest.room
    else:
        raise await backend.read(_no_seats, backend.store, game)
    seated = {folded(seat.name) for seat in room.view("", backend.clock()).players}
    if missing := [seat for seat in seats if folded(seat) not in seated]:

        def seat_them(tx: Transaction) -> None:
            for seat in missing:
                take_seat(tx, seat, device=tx.holder(HOST).id)

        await backend.commit(room, "", lambda state, context: perform(room.game, state, context, seat_them))
    return room


@asynccontextmanager
async def open_sitting(
    game: str | Path, seats: Sequence[str], group: str | None, db: str | Path | None, rules: str | None = None
) -> AsyncIterator[Sitting]:
    seats = _checked(seats)
    if is_rules_file(game):
        game, rules = "", read_rules(Path(game))
    if rules is None:
        game, title = str(game), load_game(str(game)).name
    else:
        trial = trial_of(rules, str(game))
        game, title = trial.game.id, trial.game_name
    name = tidy(group or "") or f"{title} with {', '.join(seats)}"[:MOST_GROUP_NAME]
    async with open_backend(str(db or default_database())) as backend:
        yield Sitting(backend, await _find_or_start(backend, game, seats, name, rules))


@contextmanager
def open_group(
    game: str | Path = "",
    seats: Sequence[str] = (),
    *,
    group: str | None = None,
    db: str | Path | None = None,
    rules: str | None = None,
) -> Iterator[OpenGroup]:
    """Open the group of this name or id, or start it. The first of a new group's seats is its host and leads it.

    `game` is a game's id or the path of a rules file; or give a file's text as `rules`. A group that is there already
    keeps the rules that it has.
    """
    with asyncio.Runner() as runner:
        closing = AsyncExitStack()
        sitting = runner.run(closing.enter_async_context(open_sitting(game, seats, group, db, rules)))
        try:
            yield OpenGroup(runner, sitting)
        finally:
            runner.run(closing.aclose())
