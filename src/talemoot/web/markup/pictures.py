"""Parts that are more picture than words: dice, meters, charts and drawings."""

from typing import cast

from talemoot.cards.parts import Chart, Drawing, Faces, Meter, Shape
from talemoot.cards.words import percent
from talemoot.web import figures
from talemoot.web.charts import lay_out
from talemoot.web.markup.packing import NOTHING, Packed, joined, mould, phrase, text

_FACES, _CLUSTER = mould('<p{} class="faces">{}</p>\n'), mould('<span class="cluster">{}</span>')
_DIE = mould('<span class="die {} d{}{}"{}>{}{}</span> ')
_DROPPED, _TITLE, _SAID = phrase(" dropped"), mould(' title="{}"'), mould('<span class="unseen"> {}</span>')


def faces(it: Faces, marks: Packed) -> Packed:
    clusters = []
    for cluster in it.clusters:
        dice = []
        for die in cluster:
            kind, title = text(die.kind), _TITLE(text(die.label)) if die.label else NOTHING
            said = _SAID(text("dropped")) if not die.kept else _SAID(kind) if kind in ("expert", "master") else NOTHING
            dice.append(_DIE(kind, text(die.sides), NOTHING if die.kept else _DROPPED, title, text(die.text), said))
        clusters.append(_CLUSTER(joined(dice)))
    return _FACES(marks, joined(clusters))


_NAMED = "<span>{1} <small>{2}</small></span>"
_CLOCK = mould(
    '<div{0} class="meter clock">'
    + _NAMED
    + '\n<svg viewBox="-11 -11 22 22" aria-hidden="true">{3}</svg><b>{4} of {5}</b></div>\n'
)
_PIPS = mould(
    '<div{0} class="meter">' + _NAMED + '\n<span class="pips" aria-hidden="true">{3}</span><b>{4}/{5}</b></div>\n'
)
_BAR = mould(
    '<div{0} class="meter">'
    + _NAMED
    + '<progress aria-hidden="true" value="{3}" max="{4}"></progress><b>{5}/{6}</b></div>\n'
)
_SEGMENT, _ON = mould('<path d="{}"{}/>'), phrase(' class="on"')
_PIP, _PIP_ON = phrase("<i></i>"), phrase('<i class="on"></i>')


def meter(it: Meter, marks: Packed) -> Packed:
    value, named, count = max(it.value, 0), (marks, text(it.label), text(it.note)), (text(it.value), text(it.of))
    if it.shape == "clock" and 0 < it.of <= 24:
        paths = [_SEGMENT(text(path), _ON if n < value else NOTHING) for n, path in enumerate(figures.segments(it.of))]
        return _CLOCK(*named, joined(paths), *count)
    if not it.shape and 0 < it.of <= 14:
        return _PIPS(*named, joined([_PIP_ON if n < value else _PIP for n in range(it.of)]), *count)
    return _BAR(*named, value, max(it.of, 1), *count)


_BAND = mould('<figure{} class="chart odds-band{}">\n{}<svg aria-hidden="true">{}</svg>\n<ul>{}</ul>\n</figure>\n')
_FEW, _CAPTION = phrase(" few"), mould("<figcaption>{}</figcaption>\n")
_STRETCH = mould('<rect data-odds="{}" x="{}%" width="{}%" y="-2" height="200%"/>')
_OUTCOME = mould('<li data-odds="{}"><span>{}</span> <b>{}</b></li>')


def _band(it: Chart, stretches: list[figures.Stretch], marks: Packed) -> Packed:
    return _BAND(
        marks,
        _FEW if len(stretches) <= 3 else NOTHING,
        _CAPTION(text(it.title)) if it.title else NOTHING,
        joined(
            _STRETCH(each.step, round(each.start * 100, 1), round(float(each.chance) * 100, 1)) for each in stretches
        ),
        joined(_OUTCOME(each.step, text(each.outcome), text(percent(each.chance))) for each in stretches),
    )


_CHART = mould(
    '<figure{} class="chart">\n<figcaption>{}{}</figcaption>\n'
    '<svg viewBox="0 0 320 96" role="img" aria-label="{}">{}</svg>\n{}'
    '<details class="numbers">\n<summary>All the numbers</summary>\n<table>\n'
    '<thead><tr><th scope="col">Result</th>{}</tr></thead>\n<tbody>{}</tbody>\n</table>\n</details>\n</figure>\n'
)
_CHANCE, _RULE = mould(" <strong>{}</strong>"), mould('<line x2="320" y1="{0}" y2="{0}"/>')
_COLUMN = mould('<rect x="{}" y="{}" width="{}" height="{}" class="{}"><title>{}</title></rect>')
_LABEL = mould('<text x="{}" y="{}" class="{}">{}</text>')
_LEGEND, _SERIES = mould('<p class="legend">{}</p>\n'), mould('<span class="series-{}">{}</span> ')
_HEADING, _ROW, _CELL = (
    mould('<th scope="col">{}</th>'),
    mould('<tr><th scope="row">{}{}</th>{}</tr>'),
    mould("<td>{}</td>"),
)
_SUCCEEDS = phrase(' <span role="img" aria-label="succeeds">✓</span>')


def chart(it: Chart, marks: Packed) -> Packed:
    if stretches := figures.band(it):
        return _band(it, stretches, marks)
    layout = lay_out(it)
    drawn = [
        *map(_RULE, layout.rules),
        *(_COLUMN(bar.x, bar.y, bar.width, bar.height, text(bar.style), text(bar.title)) for bar in layout.bars),
        *(_LABEL(label.x, label.y, text(label.style), text(label.text)) for label in layout.labels),
    ]
    legend = joined(_SERIES(n, text(each.name)) for n, each in enumerate(it.series))
    rows = (
        _ROW(text(row.outcome), _SUCCEEDS if row.wins else NOTHING, joined(map(_CELL, map(text, row.cells))))
        for row in layout.rows
    )
    return _CHART(
        marks,
        text(it.title),
        NOTHING if it.chance is None else _CHANCE(text(percent(it.chance))),
        text(layout.words),
        joined(drawn),
        _LEGEND(legend) if len(it.series) > 1 else NOTHING,
        joined(map(_HEADING, map(text, layout.headings))),
        joined(rows),
    )


_DRAWING = mould(
    '<svg{0} class="drawing {1}" width="{2}" viewBox="0 0 {2} {3}" role="img" aria-label="{4}">{5}</svg>\n'
)
_SHAPE, _ATTRIBUTE = mould("<{0}{1}>{2}</{0}>"), mould(' {}="{}"')
_SHAPES = {
    tag: mould(f"<{tag}{{}}>{{}}</{tag}>")
    for tag in ("g", "rect", "circle", "ellipse", "line", "path", "polygon", "text")
}
_ATTRIBUTES = {
    name: mould(f' {name}="{{}}"') for name in ("x", "y", "cx", "cy", "r", "rx", "d", "width", "height", "class")
}


def shape(it: Shape) -> Packed:
    attributes = []
    for name, value in (*it.attributes, ("class", it.style)) if it.style else it.attributes:
        given = value if type(value) is int else text(value)
        attributes.append(usual(given) if (usual := _ATTRIBUTES.get(name)) else _ATTRIBUTE(text(name), given))
    inside = text(it.text) if it.text else NOTHING
    if it.inside:
        inside = joined([inside, *map(shape, it.inside)])
    if known := _SHAPES.get(it.tag):
        return known(joined(attributes), inside)
    return _SHAPE(text(it.tag), joined(attributes), inside)


def _kept_shape(it: Shape) -> Packed:
    """A game may keep its shapes, and then each is drawn only once."""
    if it._drawn is None:
        object.__setattr__(it, "_drawn", shape(it))
    return cast("Packed", it._drawn)


def drawing(it: Drawing, marks: Packed) -> Packed:
    return _DRAWING(
        marks, text(it.style), text(it.width), text(it.height), text(it.words), joined(map(_kept_shape, it.shapes))
    )
