"""Cards and their parts, with nothing in the folds that a page has closed."""

from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote

from talemoot.cards import parts
from talemoot.cards.parts import Card, Deadline, File, Fold, Item, Line, Markdown, Offer, Pairs, Part, Row, Search
from talemoot.web import figures
from talemoot.web.markup import forms, pictures
from talemoot.web.markup.marks import DIR_AUTO, UNMADE, avatar, marks, seat_class
from talemoot.web.markup.packing import NOTHING, Packed, Pieces, as_it_is, joined, mould, phrase, text
from talemoot.web.memo import Memo
from talemoot.web.prose import long_prose

# The keys of the folds that a page has open. None stands for all.
Opened = frozenset[str] | None

_keep = object.__setattr__

_TEXT = mould('<p data-role="fact" data-weight="plain">{}</p>\n')
_LINE = mould('<p{} class="{}"{}>{}</p>\n')
_MARKDOWN = mould('<div{} class="markdown" dir="auto" data-via="{}">{}</div>\n')
_PAIRS, _PAIR = mould('<dl{} class="pairs">{}</dl>\n'), mould('<div><dt>{}</dt><dd dir="auto">{}</dd></div>')
_DATED = mould('<p{0} class="dated">{1} <time datetime="{2}" data-date data-keep data-key="{2}">{3} UTC</time></p>\n')
_COUNTDOWN = mould(
    '<p{0} class="quiet">{1} <time datetime="{2}" data-countdown data-keep data-key="{2}"></time>.</p>\n'
)
_SEARCH = mould(
    '<form{0} class="search" data-key="search-{1}" data-search="{1}">'
    '<input type="search" name="words" aria-label="{2}" placeholder="{2}"><button>Find</button></form>\n'
)
_FILE = mould('<a{0} class="button primary" download="{1}" href="data:application/octet-stream,{2}">Save {1}</a>\n')


def _line(it: Line, marks: Packed) -> Packed:
    if it is parts.UNMADE:
        return UNMADE
    return _LINE(marks, text(it.style), DIR_AUTO if it.style in ("story", "idea") else NOTHING, text(it.text))


def _markdown(it: Markdown, marks: Packed) -> Packed:
    return _MARKDOWN(marks, text(it.via), as_it_is(long_prose(it.text, it.missing)))


def _pairs(it: Pairs, marks: Packed) -> Packed:
    return _PAIRS(marks, joined([_PAIR(text(label), text(value)) for label, value in it.pairs]))


def _deadline(it: Deadline, marks: Packed) -> Packed:
    if it.dated:
        return _DATED(marks, text(it.words), text(it.at), text(it.at[:16].replace("T", " ")))
    return _COUNTDOWN(marks, text(it.words), text(it.at))


def _costly(draw: Callable[[Any, Packed], Packed], most_bytes: int) -> Callable[[Any, Packed], Packed]:
    """An equal part, of any group's, is not drawn again."""
    memo = Memo[Any, Packed](lambda it: draw(it, marks(it)), most_bytes)
    return lambda it, marks: memo.get(it)


# Those that are one piece, whatever is open.
_WHOLE: dict[type, Callable[[Any, Packed], Packed]] = {
    Line: _line,
    Markdown: _costly(_markdown, 1_500_000),
    Pairs: _pairs,
    Deadline: _deadline,
    Search: lambda it, marks: _SEARCH(marks, text(it.kind), text(it.label)),
    File: lambda it, marks: _FILE(marks, text(it.name), text(quote(it.text))),
    parts.Faces: pictures.faces,
    parts.Meter: pictures.meter,
    parts.Chart: _costly(pictures.chart, 1_500_000),
    parts.Drawing: pictures.drawing,
}

_ROW, _GRID, _SCALE = (mould(f'<div{{}} class="{each}">') for each in ("row", "row grid", "row grid scale"))
_DIV_END = phrase("</div>\n")
_FOLD = mould('<details{} class="fold" data-key="{}"{}><summary>{}</summary><div class="stack">')
_UNFOLDED, _FOLD_END = phrase(" open data-open"), phrase("</div></details>\n")
_ITEM = mould('<div{} class="item{}{}" data-key="{}">\n{}<p class="about">{}{}{}</p>\n')
_STRUCK, _BADGE, _NOTE = phrase(" struck"), mould('<span class="badge">{}</span> '), mould(" <small>{}</small>")
_MENTION = mould('<a href="#" class="mention" data-mentions="{}" dir="auto">{}</a>')
_AT = mould('<a href="#" class="name" data-at="{}" dir="auto">{}</a>')
_GONE, _NAME = mould("<s>{}</s>"), mould('<bdi class="name">{}</bdi>')


def _on_a_scale(offer: Any, step: int) -> Packed:
    if offer._drawn is None or offer._drawn[0] != step:
        _keep(offer, "_drawn", (step, (forms.button(offer, NOTHING, step),)))
    return offer._drawn[1][0]  # type: ignore[no-any-return]


def _row(it: Row, opened: Opened) -> Pieces:
    if it.grid and (steps := figures.scale(it)):
        return (_SCALE(marks(it)), *map(_on_a_scale, it.parts, steps), _DIV_END)
    return ((_GRID if it.grid else _ROW)(marks(it)), *pieces_of(it.parts, opened), _DIV_END)


def _fold(it: Fold, opened: Opened) -> Pieces:
    key = it.key or it.title[:60]
    inside = pieces_of(it.parts, opened) if it.unfolded or opened is None or key in opened else [UNMADE]
    return (_FOLD(marks(it), text(key), _UNFOLDED if it.unfolded else NOTHING, text(it.title)), *inside, _FOLD_END)


def _item(it: Item, opened: Opened) -> Pieces:
    name = text(it.text)
    if it.mentions:
        name = _MENTION(text(it.mentions), name)
    else:
        name = _AT(text(it.entry), name) if it.entry else _GONE(name) if it.struck else _NAME(name)
    start = _ITEM(
        marks(it),
        _STRUCK if it.struck else NOTHING,
        Packed(f" {seat_class(it.seat)}") if it.seat else NOTHING,
        text(it.key or it.text[:60]),
        avatar(it.seat, "" if it.seat else it.text[:1], it.portrait) if it.seat or it.portrait else NOTHING,
        _BADGE(text(it.badge)) if it.badge else NOTHING,
        name,
        _NOTE(text(it.note)) if it.note else NOTHING,
    )
    return (start, *pieces_of(it.parts, opened), _DIV_END) if it.parts else (joined((start, _DIV_END)),)


def _folded_form(it: Offer, opened: Opened) -> Pieces:
    key = forms.offer_key(it)
    inside = forms.form(it, NOTHING, key) if opened is None or key in opened else (UNMADE,)
    return (forms.folded_start(it, marks(it), key), *inside, forms.FOLDED_END)


_HOLDING: dict[type, Callable[[Any, Opened], Pieces]] = {Row: _row, Fold: _fold, Item: _item, Offer: _folded_form}
# Stands for whatever a page may have open.
_ANY = object()


def _draw(it: Any, opened: Opened) -> tuple[object, Pieces]:
    kind = type(it)
    if whole := _WHOLE.get(kind):
        return _ANY, (whole(it, marks(it)),)
    if kind is Offer and not it.inputs:
        return _ANY, (forms.button(it, marks(it)),)
    if kind is Offer and it.unfolded:
        return _ANY, forms.form(it, marks(it), forms.offer_key(it))
    return opened, _HOLDING[kind](it, opened)


def pieces_of(all: Iterable[Part | None], opened: Opened = None) -> list[Packed]:
    """A card that changes is mostly the very parts that it had, and each of those keeps how it was drawn."""
    pieces: list[Packed] = []
    it: Any
    for it in all:
        if type(it) not in _KINDS:
            pieces += [_TEXT(text(it))] if it else ()
            continue
        drawn = it._drawn
        if drawn is None or (drawn[0] is not _ANY and drawn[0] != opened):
            _keep(it, "_drawn", drawn := _draw(it, opened))
        pieces += drawn[1]
    return pieces


_KINDS = frozenset(_WHOLE | _HOLDING)

_CARD = mould('<section class="card{0}" data-key="{1}" data-card="{1}">\n{2}{3}')
_MY_MOVE, _CARD_END = phrase(" my-move"), phrase("\n</section>\n")
_KICKER, _YOUR_MOVE = mould('<p class="kicker" data-key="kicker">{}{}</p>\n'), phrase("<b>Your move</b> ")
_TITLE = mould('<h2 dir="auto">{}</h2>')
_FOLDED_CARD = mould(
    '<details class="card" data-key="{0}" data-card="{0}"><summary><h2 dir="auto">{1}</h2></summary><div class="stack">'
)
_SHEET, _SHEET_KICKER = mould('{}<h2 id="sheet-title" dir="auto">{}</h2>\n{}'), mould('<p class="kicker">{}</p>')


def card(it: Card, opened: Opened = None, foot: Packed = NOTHING) -> Pieces:
    if it.folded:
        inside = pieces_of(it.parts, opened) if opened is None or it.id in opened else [UNMADE]
        return (_FOLDED_CARD(text(it.id), text(it.title)), *inside, _FOLD_END)
    kicker = _KICKER(_YOUR_MOVE if it.my_move else NOTHING, text(it.kicker)) if it.kicker or it.my_move else NOTHING
    title = _TITLE(text(it.title)) if it.title else NOTHING
    start = _CARD(_MY_MOVE if it.my_move else NOTHING, text(it.id), kicker, title)
    return (start, *pieces_of(it.parts, opened), joined((foot, _CARD_END)) if foot else _CARD_END)


def sheet(it: Card) -> Packed:
    return _SHEET(_SHEET_KICKER(text(it.kicker)) if it.kicker else NOTHING, text(it.title), joined(pieces_of(it.parts)))
