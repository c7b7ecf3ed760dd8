"""Offers: buttons and forms."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator

from talemoot.cards.parts import Input, Offer, Option
from talemoot.engine.edits import SEEN
from talemoot.web import figures
from talemoot.web.markup.packing import NOTHING, Packed, Pieces, joined, mould, phrase, text

_to_json = json.JSONEncoder(ensure_ascii=False).encode
_NEEDS_ESCAPING = re.compile("[\x00-\x1f\\\\&<>\"'\ue000-\uf8ff]")

_AIM = mould(' data-command="{}" data-args="{}"{}{}')
_AS, _QUERY = mould(' data-as="{}"'), phrase(" data-query")
_OPEN, _COLON, _COMMA, _CLOSE = map(phrase, ("{&#34;", "&#34;: &#34;", "&#34;, &#34;", "&#34;}"))
_WORDS, _NOTED = mould("<span>{}</span>"), mould("<span>{}</span> <small>{}</small>")
_BUTTON = mould('<button{} type="button"{}{}{}{}{}>{}</button>\n')
_ODDS = [phrase(f' data-odds="{step}"') for step in range(figures.STEPS)]
_PRIMARY, _PRESSED, _CONFIRM = phrase(' class="primary"'), phrase(' aria-pressed="true"'), mould(' data-confirm="{}"')
_REQUIRED, _CHECKED, _SELECTED = map(phrase, (" required", " checked", " selected"))


def offer_key(offer: Offer) -> Packed:
    """The same for as long as it is the same form, so that what is typed in it can be kept."""
    args = tuple([each for each in offer.args if each[0] != SEEN])
    return Packed(hashlib.sha256(repr((offer.command, args, offer.seat, offer.label)).encode()).hexdigest()[:10])


def _args(offer: Offer) -> Packed:
    """As JSON. Most are a few texts that need no escaping."""
    if not offer.args:
        return Packed("{}")
    pairs = []
    for name, value in offer.args:
        if type(value) is not str or _NEEDS_ESCAPING.search(name + value):
            return text(_to_json(dict(offer.args)))
        pairs.append(name + _COLON + value)
    return Packed(_OPEN + _COMMA.join(pairs) + _CLOSE)


def _aim(offer: Offer) -> Packed:
    seat = _AS(text(offer.seat)) if offer.seat else NOTHING
    return _AIM(text(offer.command), _args(offer), seat, _QUERY if offer.query else NOTHING)


def words(label: str, note: str) -> Packed:
    return _NOTED(text(label), text(note)) if note else _WORDS(text(label))


def button(offer: Offer, marks: Packed, step: int | None = None) -> Packed:
    """`step` is its place on the scale of odds."""
    return _BUTTON(
        marks,
        _aim(offer),
        NOTHING if step is None else _ODDS[step],
        _PRIMARY if offer.primary else NOTHING,
        _PRESSED if offer.selected else NOTHING,
        _CONFIRM(text(offer.question)) if offer.question else NOTHING,
        words(offer.label, offer.note),
    )


_STEPPER = mould(
    '<span class="stepper">\n'
    '<button type="button" data-step="-1" aria-label="{0}: one less" tabindex="-1">−</button>\n'
    '<input type="number" name="{1}" value="{2}" aria-label="{0}" min="{3}" max="{4}"{5}{6}>\n'
    '<button type="button" data-step="1" aria-label="{0}: one more" tabindex="-1">+</button>\n'
    "</span>\n"
)
_OF, _NUMERIC = mould(' data-of="{}"'), phrase(' inputmode="numeric"')


def _stepper(input: Input, label: str, value: object, key: str = "") -> Packed:
    which = _OF(text(key)) if key else _REQUIRED if input.required else NOTHING
    keys = _NUMERIC if (input.low or 0) >= 0 else NOTHING
    return _STEPPER(text(label), text(input.name), text(value), text(input.low), text(input.high), which, keys)


_BLANK, _OPTION = phrase('<option value="">—</option>'), mould('<option value="{}"{}>{}</option>\n')


def _choices(options: Iterable[Option], value: object, blank: bool) -> Iterator[Packed]:
    if blank:
        yield _BLANK
    for each in options:
        label = text(f"{each.label} ({each.note})" if each.note else each.label)
        yield _OPTION(text(each.value), _SELECTED if each.value == value else NOTHING, label)


# An iPhone turns its own photographs into one of the formats that are named.
_PICTURE = mould(
    '<label class="add-picture iconed i-image" data-key="picture">{}'
    '<input type="file" accept="image/jpeg,image/png,image/webp,image/gif" data-picture-for="{}"{}></label>\n'
)
_ONE_PICTURE = mould('<input type="hidden" name="{}" data-pictures>{}')
_ATTACHED = mould('<ul class="attached" data-key="attached" data-keep aria-label="Pictures in it"></ul>{}')
_ADD_A_PICTURE, _MULTIPLE = phrase("Add a picture"), phrase(" multiple")

_SET = mould(
    '<fieldset class="{0}" data-key="field:{1}" data-name="{1}" data-control="{0}">\n'
    '<legend>{2}</legend>\n<div class="{3}">\n'
)
_SET_END = phrase("</div>\n</fieldset>\n")
_LAID_OUT = {"buttons": "row grid", "steppers": "lines", "each": "lines", "radio": "row", "several": "row"}
_SENDER = mould('<button name="{}" value="{}"{}{}>{}</button>\n')
_COUNTED = mould('<div data-key="{}"><span>{}</span>{}</div>\n')
_EACH = mould('<label data-key="{}"><span>{}</span>\n')
_EACH_CHOSEN, _EACH_CHOSEN_END = (
    mould('<select name="{}" data-of="{}" aria-label="{}">'),
    phrase("</select>\n</label>\n"),
)
_EACH_TYPED = mould('<input name="{}" data-of="{}" value="{}"></label>\n')
_CHIP = mould('<label class="chip" data-key="{0}"><input type="{1}" name="{2}" value="{0}"{3}>{4}</label>\n')
_RADIO, _CHECKBOX = phrase("radio"), phrase("checkbox")


def _option_set(input: Input, control: str) -> Iterator[Packed]:
    name, chosen = text(input.name), input.value or ()
    given: dict[str, str] = dict(chosen) if control in ("steppers", "each") else {}  # type: ignore[arg-type]
    steps = figures.steps(tuple(each.note for each in input.options)) if control == "buttons" else ()
    yield _SET(text(control), name, text(input.label), text(_LAID_OUT[control] + " scale" * bool(steps)))
    for n, option in enumerate(input.options):
        value, label = text(option.value), words(option.label, option.note)
        if control == "buttons":
            likely = _PRIMARY if option.value == input.value else NOTHING
            yield _SENDER(name, value, _ODDS[steps[n]] if steps else NOTHING, likely, label)
        elif control == "steppers":
            number = given.get(option.value, max(input.low or 0, 0))
            yield _COUNTED(value, label, _stepper(input, option.label, number, option.value))
        elif control != "each":
            on = option.value == input.value if control == "radio" else option.value in chosen
            yield _CHIP(value, _RADIO if control == "radio" else _CHECKBOX, name, _CHECKED if on else NOTHING, label)
        elif input.values:
            yield joined((_EACH(value, label), _EACH_CHOSEN(name, value, text(option.label))))
            yield from _choices(input.values, given.get(option.value), option.value not in given)
            yield _EACH_CHOSEN_END
        else:
            yield joined((_EACH(value, label), _EACH_TYPED(name, value, text(given.get(option.value, "")))))
    yield _SET_END


_SWITCH = mould(
    '<label class="chip" data-key="field:{0}"><input type="checkbox" name="{0}" data-switch{1}><span>{2}</span></label>\n'
)
_NUMBER = mould('<div class="field beside" data-key="field:{}"><span aria-hidden="true">{}</span>{}</div>\n')
_LABELLED = '<label class="field" data-key="field:{0}"><span>{1}</span>\n'
_CHOSEN = mould(_LABELLED + '<select name="{0}" aria-label="{1}">')
_LONG = mould(
    _LABELLED
    + '<textarea name="{0}" aria-label="{1}" rows="{2}" placeholder="{3}" dir="auto"{4}{5}>{6}</textarea>\n</label>\n'
)
_SHORT = mould(_LABELLED + '<input name="{0}" value="{2}" placeholder="{3}" dir="auto"{4}{5}>\n</label>\n')
_TAKES_PICTURES, _LISTED = phrase(" data-pictures"), mould(' list="{}-{}"')
_LIST, _LIST_END = mould('<datalist id="{}-{}">'), phrase("</datalist>")
_FROM_A_FILE = mould(
    '<label class="field"><span>Or from a file</span><input type="file" data-upload="{}" data-into="{}"></label>\n'
)


def _labelled(input: Input, key: Packed) -> Iterator[Packed]:
    name, label, required = text(input.name), text(input.label), _REQUIRED if input.required else NOTHING
    if input.control == "one":
        yield _CHOSEN(name, label)
        yield from _choices(input.options, input.value, not input.value)
        yield _EACH_CHOSEN_END
    elif input.control == "long":
        rows = 8 if input.upload or str(input.value).count("\n") > 2 else 3
        pictures = _TAKES_PICTURES if input.upload == "pictures" else NOTHING
        yield _LONG(name, label, rows, text(input.hint), required, pictures, text(input.value))
    else:
        listed = _LISTED(key, name) if input.options else NOTHING
        yield _SHORT(name, label, text(input.value), text(input.hint), required, listed)
        if input.options:
            yield from (_LIST(key, name), *_choices(input.options, "", False), _LIST_END)
    if input.upload == "pictures":
        yield _ATTACHED(_PICTURE(_ADD_A_PICTURE, name, _MULTIPLE))
    elif input.upload:
        yield _FROM_A_FILE(text(input.upload), name)


def _field(input: Input, key: Packed) -> Iterable[Packed]:
    control = "radio" if input.control == "one" and input.value and len(input.options) <= 4 else input.control
    if control in _LAID_OUT:
        return _option_set(input, control) if input.options else ()
    name = text(input.name)
    if input.upload == "picture":
        return (_ONE_PICTURE(name, _PICTURE(text(input.label), name, NOTHING)),)
    if control == "switch":
        return (_SWITCH(name, _CHECKED if input.value == "yes" else NOTHING, text(input.label)),)
    if control == "number":
        return (_NUMBER(name, words(input.label, input.hint), _stepper(input, input.label, input.value)),)
    return _labelled(input, key)


_FORM, _PREVIEWS = mould('<form{} class="offer" data-key="{}"{}{} autocomplete="off">\n'), phrase(" data-previews")
_SECTION = mould('<details class="fold" data-key="{0}"><summary>{0}</summary>\n<div class="stack">')
_SECTION_END, _FORM_END = phrase("</div>\n</details>\n"), phrase("</form>\n")
_PREVIEW = phrase('<div class="preview" data-key="preview" data-keep aria-live="polite"></div>')
_NOTICES = phrase(
    '<div data-key="draft" data-keep hidden><p class="warning"></p>'
    '<button type="button" data-afresh data-confirm="Lose your draft?">Start afresh</button></div>\n'
    '<div class="warning" role="alert" data-key="refusal" data-keep></div>\n'
)
_SEND = mould('<button class="primary" data-key="send"{}>{}</button>\n')
_FOLDED = mould('<details{} class="fold folded-form{}" data-key="{}"><summary>{}</summary>\n')
_LIKELY, FOLDED_END = phrase(" primary"), phrase("</details>\n")


def form(offer: Offer, marks: Packed, key: Packed) -> Pieces:
    pieces = [_FORM(marks, key, _aim(offer), _PREVIEWS if offer.previews else NOTHING)]
    sections: dict[str, list[Packed]] = {}
    senders: list[Input] = []
    for each in offer.inputs:
        if each.section:
            sections.setdefault(each.section, []).extend(_field(each, key))
        elif each.control == "buttons":
            senders.append(each)
        else:
            pieces += _field(each, key)
    for title, fields in sections.items():
        pieces += (_SECTION(text(title)), *fields, _SECTION_END)
    pieces.append(joined((_PREVIEW, _NOTICES)) if offer.previews else _NOTICES)
    for each in senders:
        pieces += _field(each, key)
    if not senders:
        asks = _CONFIRM(text(offer.question)) if offer.question else NOTHING
        pieces.append(_SEND(asks, words(offer.send or offer.label, offer.note)))
    return (*pieces, _FORM_END)


def folded_start(offer: Offer, marks: Packed, key: Packed) -> Packed:
    """What comes before a form that waits behind its label."""
    return _FOLDED(marks, _LIKELY if offer.primary else NOTHING, key, words(offer.label, offer.note))
