"""What one seat may hear of some actions."""

from collections.abc import Sequence
from typing import NamedTuple

from talemoot.engine.entries import Logged
from talemoot.engine.state import Action
from talemoot.server.backend import Backend
from talemoot.server.room import Guest


class News(NamedTuple):
    """New entries, the ids of actions taken back, and older posts as they now are."""

    entries: list[Logged]
    struck: list[str]
    edited: list[Logged]
    # The id of its latest entry or edit, or 0.
    last: int


def seen(actions: Sequence[Action], seat: str, after: int) -> News:
    """All but the edits."""
    entries, struck = [], []
    for action in actions:
        for logged in action.entries:
            if logged.id > after and logged.seen_by(seat):
                entries.append(logged)
        if action.retracts:
            struck += [str(id) for id, seats in action.retracts.items() if seats is None or seat in seats]
    return News(entries, struck, [], entries[-1].id if entries else 0)


async def with_edits(backend: Backend, guest: Guest, actions: Sequence[Action], after: int) -> News:
    """Edited posts come from the store, since the actions in memory still hold their old words."""
    news = seen(actions, guest.seat, after)
    edits = {
        each.entry: action.id
        for action in actions
        for each in action.revisions
        if action.id > after and (each.audience is None or guest.seat in each.audience)
    }
    now = {id: found for id in edits if (found := await backend.entry(guest, id))}
    entries = [now.pop(each.id, each) for each in news.entries]
    return News(entries, news.struck, list(now.values()), max([news.last, *edits.values()]))
