"""Whole pages and their fragments as HTML. Templates escape everything but what `markup` has drawn."""

from collections.abc import Callable, Iterable

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

from talemoot.cards.parts import Card, Part
from talemoot.cards.themes import USUAL
from talemoot.engine.entries import Logged, Words
from talemoot.web.look.fonts import file_name
from talemoot.web.look.themes import theme_class, theme_of
from talemoot.web.markup import entries, marks, parts
from talemoot.web.markup.packing import as_it_is, joined, unpacked
from talemoot.web.posts import post_html


def card_html(card: Card, foot: str = "") -> str:
    return unpacked(joined(parts.card(card, None, as_it_is(Markup.escape(foot)))))


def cards_html(cards: Iterable[Card]) -> str:
    return "".join(map(card_html, cards))


def sheet_html(card: Card) -> str:
    return unpacked(parts.sheet(card))


def parts_html(shown: Iterable[Part]) -> str:
    return unpacked(joined(parts.pieces_of(shown)))


def entry_html(logged: Logged, listed: bool = False) -> str:
    return unpacked(entries.entry(logged, listed))


def _trusted(draw: Callable[..., str]) -> Callable[..., Markup]:
    return lambda *args, **named: Markup(draw(*args, **named))


environment = Environment(
    loader=PackageLoader("talemoot.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
environment.filters |= {"post": post_html, "seat_class": marks.seat_class, "font_file": file_name}
environment.globals |= {"theme_class": theme_class, "theme_of": theme_of, "usual_theme": USUAL}
environment.globals["draw"] = {
    "avatar": _trusted(lambda seat: unpacked(marks.avatar(seat))),
    "card": _trusted(card_html),
    "parts": _trusted(parts_html),
    "entry": _trusted(entry_html),
}
environment.tests["words"] = lambda entry: isinstance(entry, Words)


def fragment(template: str, **values: object) -> str:
    return environment.get_template(template).render(values)


def page(template: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(fragment(template, **values), status)
