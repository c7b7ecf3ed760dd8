"""An entry, which looks the same to all who may see it."""

from talemoot.cards.text import part_lines
from talemoot.engine.entries import Entry, Logged, Words
from talemoot.web.markup.marks import DIR_AUTO, avatar, seat_class
from talemoot.web.markup.packing import NOTHING, Packed, as_it_is, joined, mould, phrase, text
from talemoot.web.markup.parts import pieces_of
from talemoot.web.posts import post_html

_SAID = mould('{}<p class="who"><bdi>{}</bdi>{}{}</p>\n{}<div class="words" dir="auto">{}</div>\n')
_PLAYER = mould(" <small>{}</small>")
_DELETED, _EDITED = (phrase(f' <small class="changed">{each}</small>') for each in ("deleted a post", "edited"))
_QUOTED = mould(
    '<button type="button" class="quoted iconed" data-at="{0}"><b><span class="unseen">In reply to </span>'
    '<bdi>{1}</bdi></b> <q data-quotes="{0}" dir="auto"></q></button>\n'
)


def _words(it: Words, seat: str) -> Packed:
    """`seat` is whose emblem goes beside them, if anyone's."""
    deleted, answers = getattr(it, "deleted", False), getattr(it, "reply_to", "")
    return _SAID(
        avatar(seat, it.voice[:1] if getattr(it, "speaker", "") else "") if seat else NOTHING,
        text(it.lead_in()),
        _PLAYER(text(it.who)) if it.voice and it.voice != it.who else NOTHING,
        (_DELETED if deleted else _EDITED) if getattr(it, "edited", "") else NOTHING,
        _QUOTED(text(answers), text(getattr(it, "reply_who", ""))) if answers and not deleted else NOTHING,
        as_it_is(post_html(it)),
    )


_CHAPTER, _HAPPENED = mould('<h2 dir="auto">{}</h2>\n'), mould('<p class="headline"{}>{}</p>\n{}{}')
_VERDICTS = {
    good: mould(f'<p class="verdict{style}">{{}}</p>') for good, style in ((True, " good"), (False, " bad"), (None, ""))
}


def _happened(it: Entry, verdict: str) -> Packed:
    if it.weight == "chapter":
        return _CHAPTER(text(it.headline()))
    return _HAPPENED(
        DIR_AUTO if it.weight in ("answer", "story") else NOTHING,
        text(it.headline()),
        joined(pieces_of(it.parts())),
        _VERDICTS.get(it.good(), _VERDICTS[None])(text(verdict)) if verdict else NOTHING,
    )


_NOTICED, _RULE = mould('<p class="marks">{}{}{}</p>\n'), mould("<span>house rule: {}</span>")
_UNSEEN, _TYPED = phrase("<span>not seen by all</span>"), phrase("<span>typed-in dice</span>")


def _noticed(logged: Logged) -> Packed:
    secret = _UNSEEN if logged.audience is not None else NOTHING
    return _NOTICED(secret, _TYPED if logged.typed else NOTHING, joined(map(_RULE, map(text, logged.rules))))


_SPEAKER, _WHO, _BY, _REPLACES, _FIGHT, _UNDO = (
    mould(f' data-{name}="{{}}"') for name in ("speaker", "who", "by", "replaces", "fight", "undo")
)


def _facts(logged: Logged, spoken: bool) -> list[Packed]:
    """What the page's scripts go by."""
    it, facts = logged.entry, []
    if isinstance(it, Words):
        if spoken and it.voice and it.weight == "story":
            facts.append(_SPEAKER(text(f"#{speaker}" if (speaker := getattr(it, "speaker", "")) else it.voice)))
        facts.append(_WHO(text(it.voice or it.who)))
    if logged.seat:
        facts.append(_BY(text(logged.seat)))
    if replaces := it.replaces():
        facts.append(_REPLACES(text(replaces)))
    if it.fight_mark:
        facts.append(_FIGHT(text(it.fight_mark)))
    if logged.undoable:
        facts.append(_UNDO(text(logged.seat)))
    return facts


_ENTRY = mould(
    '<article class="entry {} {}{}"{} data-id="{}" data-action="{}"{}{}>\n<div class="body">\n{}{}'
    '<p class="marks taken-back">taken back</p>{}</div>\n{}</article>\n'
)
_ID, _TITLE, _CORRECTED = (
    mould(' id="e{}"'),
    mould(' title="{}"'),
    phrase('<p class="marks corrected">corrected below</p>'),
)
_MORE = mould(
    '<button type="button" class="more iconed" aria-expanded="false" aria-label="Working and options"></button>\n'
    '<div class="opened" hidden>{}<div class="tools"></div><p class="quiet"><time datetime="{}"></time></p></div>\n'
)


def entry(logged: Logged, listed: bool = False) -> Packed:
    """`listed` draws it for a list of search results."""
    it, kind, working = logged.entry, logged.kind, list(logged.entry.working())
    weight, verdict, worked = it.weight, it.verdict(), joined(pieces_of(working)) if working else NOTHING
    spoken = isinstance(it, Words) and bool(logged.seat) and kind != "narration"
    result = (" result brief" if len(verdict) <= 4 else " result") if verdict and weight == "answer" else ""
    fate = " struck" * logged.struck + " deleted" * bool(getattr(it, "deleted", False))
    return _ENTRY(
        text(f"{'mechanics' if it.quiet else weight}{' spoken' * spoken}{result} kind-{kind}"),
        seat_class(logged.seat),
        Packed(fate if logged.audience is None else fate + " private"),
        NOTHING if listed else _ID(logged.id),
        logged.id,
        logged.action,
        joined(_facts(logged, spoken)),
        _TITLE(text("\n".join(part_lines(working)))) if worked else NOTHING,
        _words(it, logged.seat if spoken else "") if isinstance(it, Words) else _happened(it, verdict),
        _noticed(logged) if logged.rules or logged.typed or logged.audience is not None else NOTHING,
        _CORRECTED if weight == "answer" else NOTHING,
        NOTHING if weight == "chapter" else _MORE(worked, Packed(logged.at.isoformat())),
    )
