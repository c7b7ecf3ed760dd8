"""The parts of the page that are kept up to date: what each reads, and how it is drawn."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from html import escape
from typing import Any

from talemoot.cards.parts import Card, Line
from talemoot.engine.game import Game, Panel
from talemoot.engine.prompts import Prompt, topic_of, waiting_ids
from talemoot.engine.retracting import fresh_action
from talemoot.engine.tracking import remembered
from talemoot.engine.view import View
from talemoot.server.logs import log
from talemoot.web.look.themes import theme_class
from talemoot.web.markup.packing import Pieces, as_it_is
from talemoot.web.markup.parts import Opened, card
from talemoot.web.render import fragment
from talemoot.world.cast import CastMember, cast_of
from talemoot.world.portraits import portraits


@dataclass(frozen=True, eq=False)
class Region:
    """`look` reads the view; `draw` makes HTML of what it found, and reads nothing else."""

    id: str
    place: str
    look: Callable[[View], object]
    draw: Callable[[Any, Opened], Pieces]
    # It finds a few words, in less time than it takes to tell whether they have changed.
    slight: bool = False


def _cards(panel: Panel, view: View) -> list[Card]:
    try:
        return list(panel.cards(view))
    except Exception:
        # The rest of the page still works, and with it undo.
        log.exception("The panel %s failed", panel.name)
        return [Card(f"failed-{panel.name}", "", (Line("This part of the page could not be drawn.", "warning"),))]


def _draw_cards(cards: list[Card], opened: Opened) -> Pieces:
    return card(cards[0], opened) if len(cards) == 1 else tuple([piece for it in cards for piece in card(it, opened)])


def _whole(write: Callable[[Any], str]) -> Callable[[Any, Opened], Pieces]:
    return lambda found, opened: (as_it_is(write(found)),)


def _template(name: str) -> Callable[[Any, Opened], Pieces]:
    return _whole(lambda found: fragment(name, found=found))


@remembered
def _titles(view: View) -> tuple[tuple[str | None, str], ...]:
    """Each seat whose move it is with its title, and then everyone else's."""
    name = view.group.name
    moves = [
        (waiting_ids(view, each.id), f"Your move: {topic_of(view, each).wants} · {name}") for each in view.all(Prompt)
    ]
    return (*[(seat, title) for seats, title in moves for seat in seats], (None, name))


def _title(view: View) -> str:
    me = view.me.id
    for seat, title in _titles(view):  # noqa: B007
        if seat == me:
            break
    return title


def _heading(view: View) -> object:
    return (
        view.group.name,
        f"{view.game_name} · Session {view.calendar.session}",
        [(seat, bool({seat.id, seat.device} & view.here)) for seat in view.players],
    )


def _sharing(view: View) -> object:
    me = view.me
    return me, [seat for seat in view.players if (me.device or me.id) in (seat.id, seat.device)]


def _manners(view: View) -> object:
    me = view.me
    voices = [each.name for each in reversed(view.characters(me.id))]
    cast = [(each.id, each.name) for each in cast_of(view).voiced(view) if each.on_stage]
    return voices, cast, [seat for seat in view.players if seat != me]


def _portraits(view: View) -> object:
    """By what an entry calls its speaker: a name, or # and the id of one of the cast."""
    found = portraits(view)[::-1]
    cast = [(f"#{each.id}", url) for each, url in found if isinstance(each, CastMember)]
    return [*cast, *((each.name, url) for each, url in found)]


def _place_of(panel: Panel) -> str:
    return "pinned" if panel.pinned else "guide" if panel.in_story else panel.place


@cache
def regions_of(game: Game) -> tuple[Region, ...]:
    return (
        Region("title", "title", _title, _whole(str), slight=True),
        Region("theme", "theme", lambda view: theme_class(view.game, view.group.theme), _whole(str)),
        Region("heading", "heading", _heading, _template("heading.html")),
        Region("sharing", "sharing", _sharing, _template("sharing.html")),
        Region("fresh-action", "fresh-action", lambda view: str(fresh_action(view) or ""), _whole(str), slight=True),
        Region("portraits", "portraits", _portraits, _whole(lambda found: escape(json.dumps(found)))),
        Region("manner", "manner", _manners, _template("manners.html")),
        *(
            Region(f"panel-{n}", _place_of(each), partial(_cards, each), _draw_cards)
            for n, each in enumerate(game.panels)
        ),
    )
