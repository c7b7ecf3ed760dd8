"""The card of every open prompt, answering it, and getting on without those who do not."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, NamedTuple

from talemoot.cards.parts import Card, Deadline, Item, Line, Offer, Part, Row, card, fold, present
from talemoot.cards.words import listed
from talemoot.engine.commands import command, query
from talemoot.engine.entries import Entry
from talemoot.engine.fields import Arg
from talemoot.engine.game import Place, panel
from talemoot.engine.prompts import (
    Prompt,
    Topic,
    as_opened,
    find_prompt,
    may_answer,
    reply,
    reply_of,
    topic_of,
    waiting,
    waiting_for,
    waiting_ids,
)
from talemoot.engine.reader import NOBODY
from talemoot.engine.records import Pace, Seat
from talemoot.engine.settings import Number
from talemoot.engine.tracking import remembered
from talemoot.engine.transaction import Transaction
from talemoot.engine.view import View
from talemoot.group.seats import away
from talemoot.refusal import Refusal

NUDGE_SECONDS = Number("nudge_seconds", "Seconds from a nudge until live play goes on", 45, 0, 3600)
NUDGE_HOURS = Number("nudge_hours", "Hours from a nudge until play by post goes on", 12, 0, 24 * 7)

Numbered = Annotated[str, Arg("Number")]


class Nudge(Entry, stored="nudge"):
    who: str
    seats: tuple[str, ...]
    names: tuple[str, ...]
    title: str

    weight = "aside"

    def text(self) -> str:
        return f"{self.who} nudges {listed(self.names)} about “{self.title}”. Play will go on shortly."


@command("choose", "{choice} [#{number}]")
def choose(tx: Transaction, choice: Annotated[str, Arg(most=200)], number: Numbered = "") -> None:
    """Answer what you are being asked."""
    prompt = find_prompt(tx, tx.game.declared(Topic), number, "Nothing is being asked just now.")
    if not prompt.choices:
        raise Refusal("bad_usage", f"“{prompt.title}” has no list to choose from: /waiting shows what it needs.")
    tx.apart = topic_of(tx, prompt).ballot
    reply(tx, prompt, choice)


@command("nudge", "[#{number}]", nature="table")
def nudge(tx: Transaction, number: Numbered = "") -> None:
    """Remind whoever is awaited, once. Soon afterwards play goes on without them."""
    prompt = find_prompt(tx, tx.game.declared(Topic), number, "Nobody is awaited just now.")
    others = [seat for seat in waiting(tx, prompt) if seat.id != tx.me.id]
    if prompt.nudged or not others:
        raise Refusal("stale", "There is nobody left to nudge about that.")
    by_post = tx.group.pace is Pace.POST
    soon = tx.now + (timedelta(hours=tx.rule(NUDGE_HOURS)) if by_post else timedelta(seconds=tx.rule(NUDGE_SECONDS)))
    tx.put(replace(prompt, nudged=True, deadline=min(soon, prompt.deadline or soon)))
    seats, names = tuple(seat.id for seat in others), tuple(seat.name for seat in others)
    tx.tell(Nudge(who=tx.me.name, seats=seats, names=names, title=prompt.title))


@query("waiting")
def what_waits(view: View) -> Card:
    """List all that is waiting for you."""
    mine = [prompt_card(view, prompt) for prompt in waiting_for(view, view.me.id)]
    parts: list[Part] = [fold(f"{each.kicker}: {each.title}", *each.parts, unfolded=True) for each in mine]
    return card("waiting", "Waiting for you", *parts or ["Nothing is waiting for you."])


@remembered
def _terms(view: View, number: str) -> tuple[Prompt]:
    """The prompt without its answers, so that what rests on this is not made again for each."""
    prompt = view.need(Prompt, number)
    return (replace(prompt, answered=()) if prompt.answered else prompt,)


@remembered
def _buttons(view: View, number: str, by: str) -> tuple[Offer, ...]:
    choices = _terms(view, number)[0].choices
    buttons = (choose.button(each.label, choice=each.value, number=number).noted(each.note) for each in choices)
    return tuple(button.main(len(choices) == 1).by(by) for button in buttons)


@remembered
def _row_of(view: View, number: str, by: str, given: str | None) -> Row:
    buttons = _buttons(view, number, by)
    if given is not None:
        buttons = tuple([it.chosen().main(False) if it.args[0][1] == given else it for it in buttons])
    return Row(buttons, True)


@remembered
def _answering(view: View, number: str) -> tuple[Part, ...]:
    (terms,), me = _terms(view, number), view.me
    seats = [seat for id in view.at_hand if may_answer(terms, seat := view.need(Seat, id))]
    if seats == [me]:
        return (_row_of(view, number, "", reply_of(view, terms, me.id)),)
    items, hidden = [], terms.sealed and view.group.pass_and_hide
    for seat in seats:
        note = "has answered" if seat.id in view.need(Prompt, number).answered else ""
        given = None if hidden else reply_of(view.as_seat(seat.id), terms, seat.id)
        choices = _row_of(view, number, "" if seat.id == me.id else seat.id, given)
        items.append(Item(seat.name, note, (choices,), seat=seat.id))
    return tuple(items)


@remembered
def _prodding(view: View, number: str, nudged: bool, gone: tuple[str, ...]) -> tuple[Part, ...]:
    buttons = present(
        [
            None if nudged else nudge.button("Nudge", number=number),
            *(away.button(f"Go on without {view.name(seat)}", seat=seat) for seat in gone),
        ]
    )
    return (Row(buttons, role="tool"),) if buttons else ()


class _Standing(NamedTuple):
    """What is the same on every seat's card of a prompt."""

    topic: Topic
    # The house rules have changed since it opened.
    dated: bool
    missing: tuple[str, ...]
    # The names of those who have answered, and of those who are missing. Alone, there is no need to say.
    names: tuple[list[str], list[str]] | None
    deadline: tuple[Part, ...]
    prodding: tuple[Part, ...]
    shares_a_device: bool


@remembered
def _standing(view: View, number: str) -> _Standing:
    prompt, missing = view.need(Prompt, number), waiting_ids(view, number)
    topic, seats = topic_of(view, prompt), {seat.id: seat for seat in view.all(Seat)}
    names = [seats.get(id, NOBODY).name for id in prompt.answered], [seats[id].name for id in missing]
    closes = "It closes" if topic.ballot else "Play goes on"
    return _Standing(
        topic,
        as_opened(view, prompt) is not view,
        missing,
        None if view.solo else names,
        (Deadline(closes, prompt.deadline.isoformat()),) if prompt.deadline else (),
        _prodding(view, number, prompt.nudged, _gone(view, missing)) if missing else (),
        any(seat.device for seat in seats.values()),
    )


def _gone(view: View, seats: Iterable[str]) -> tuple[str, ...]:
    return tuple(seat for seat in seats if seat not in view.here) if view.group.pace is Pace.LIVE else ()


def _with_you(me: str, seats: tuple[str, ...], names: list[str]) -> str:
    if me in seats:
        names = names.copy()
        names[seats.index(me)] = "you"
    return listed(names)


def prompt_card(view: View, prompt: Prompt) -> Card:
    number, me = prompt.id, view.me.id
    topic, dated, missing, names, deadline, prodding, shared = _standing(view, number)
    opened = as_opened(view, prompt) if dated else view
    parts = [*present(topic.show(opened, prompt))] if topic.show else []
    if prompt.choices and not topic.own_buttons:
        parts += _answering(view, number)
    if names:
        words = f"Waiting for {_with_you(me, missing, names[1])}." if missing else "Open to anyone."
        if prompt.answered:
            words = f"Answered: {_with_you(me, prompt.answered, names[0])}. {words}"
        parts.append(Line(words, "quiet", role="status", key="status"))
    parts += deadline
    if shared and me not in missing:
        others = [seat for seat in missing if seat not in view.at_hand]
        parts += _prodding(view, number, prompt.nudged, _gone(view, others)) if others else ()
    elif me not in missing:
        parts += prodding
    if topic.more:
        parts += present(topic.more(opened, prompt))
    return Card(f"prompt-{number}", prompt.title, tuple(parts), f"{topic.wants} · #{number}", me in missing)


@panel(Place.NOW, 20)
def open_prompts(view: View) -> Iterable[Card]:
    return [prompt_card(view, prompt) for prompt in view.all(Prompt)]
