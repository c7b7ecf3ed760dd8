"""Prompts: who is awaited, for what, until when. Odds, ballots, turns in a fight and choices of dice are all prompts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from talemoot.cards.parts import Option, Part
from talemoot.cards.words import listed
from talemoot.engine.entries import Note
from talemoot.engine.fields import Choices, as_options, match
from talemoot.engine.game import Alarm
from talemoot.engine.reader import StateReader
from talemoot.engine.records import LEAD, Audience, Pace, Record, Role, Seat, only
from talemoot.engine.settings import Number
from talemoot.engine.tracking import remembered
from talemoot.engine.transaction import Transaction
from talemoot.engine.view import View
from talemoot.refusal import Refusal

LIVE_TIMER = Number("live_timer", "Seconds to answer in live play (0 for no timer)", 0, 0, 3600, once=False)
POST_HOURS = Number("post_hours", "Hours to answer in play by post (0 for no deadline)", 24, 0, 24 * 30, once=False)

Replies = Mapping[str, str]


class Prompt(Record, stored="prompt"):
    """Everything in a prompt is public. What one seat alone may know belongs in a record of its own."""

    topic: str
    title: str
    # The id of whatever the game wants back when it resolves.
    about: str = ""
    awaited: tuple[str, ...] = ()
    # The key of the role that is awaited, if it is one: the prompt passes to whoever takes the role over.
    role: str = ""
    choices: tuple[Option, ...] = ()
    answered: tuple[str, ...] = ()
    sealed: bool = False
    # Players who were not awaited, such as latecomers, may answer too.
    anyone: bool = False
    # The answer of a seat that is away or out of time. It must never spend a resource or kill a character.
    default: str | None = None
    deadline: datetime | None = None
    nudged: bool = False
    # The house rules that it opened with.
    pages: tuple[str, ...] = ()
    # Those who had missed an earlier deadline when it opened. They may answer, but it goes on without them.
    excused: tuple[str, ...] = ()

    most = 100

    def label(self) -> str:
        return self.title


class Reply(Record, stored="reply"):
    prompt: str
    seat: str
    value: str
    sealed: bool

    most = 2000

    def audience(self) -> Audience:
        return only(self.seat) if self.sealed else None


Showing = Callable[[View, Prompt], Iterable[Part]]


@dataclass(eq=False)
class Topic:
    """A kind of prompt. `resolve` gets the closed prompt and each seat's answer, by seat id."""

    name: str
    # What is wanted, as a notification says it: "Give your odds".
    wants: str
    resolve: Callable[[Transaction, Prompt, Replies], None]
    # Parts for its card, above the choices. A prompt with no choices puts its own form here.
    show: Showing | None = None
    # Parts for its card, below the choices.
    more: Showing | None = None
    # Whether these answers are enough, though some are still awaited.
    settled: Callable[[StateReader, Prompt, Replies], bool] | None = None
    # `show` makes the buttons for the choices itself, with a picture beside each, say.
    own_buttons: bool = False
    # It finishes under the house rules that it opened with. One that comes before any odds are shown need not.
    keeps_rules: bool = True
    # It resolves at its deadline even with no answer, and its business is the table's, not the game's.
    ballot: bool = False

    def shows(self, function: Showing) -> Showing:
        """Decorate its `show`, where the cards are kept apart from the commands that open it."""
        self.show = function
        return function

    def shows_more(self, function: Showing) -> Showing:
        """Decorate its `more`."""
        self.more = function
        return function


def topic_named(state: StateReader, name: str) -> Topic:
    """For commands that a topic's own cards offer, and so cannot import it."""
    return state.game._by_name(Topic)[name]


def topic_of(state: StateReader, prompt: Prompt) -> Topic:
    return topic_named(state, prompt.topic)


def _in_force(state: StateReader) -> tuple[str, ...]:
    return tuple(rule.id for rule in state.in_force)


def _rules(state: StateReader, prompt: Prompt) -> tuple[str, ...]:
    return prompt.pages if topic_of(state, prompt).keeps_rules else _in_force(state)


def _deadline(tx: Transaction) -> datetime | None:
    """For a wait that starts now, at the group's pace."""
    seconds = {Pace.LIVE: tx.peek(LIVE_TIMER), Pace.POST: tx.peek(POST_HOURS) * 3600}.get(tx.group.pace, 0)
    return tx.now + timedelta(seconds=seconds) if seconds else None


def renew_deadlines(tx: Transaction, brought_back: Iterable[Prompt]) -> None:
    """A prompt whose time ran out while nobody could answer it, being closed or paused, gets its whole time again."""
    for prompt in brought_back:
        if prompt.deadline and prompt.deadline <= tx.now:
            tx.put(replace(prompt, deadline=_deadline(tx), nudged=False))


def open_prompt(
    turn: Transaction,
    topic: Topic,
    title: str,
    awaited: Iterable[Seat | str] | Role,
    choices: Choices = (),
    *,
    about: str = "",
    default: str | None = None,
    sealed: bool = False,
    anyone: bool = False,
) -> Prompt:
    """With nobody to wait for and a default to go by, it resolves before the turn ends."""
    role, awaited = (awaited.key, [turn.holder(awaited)]) if isinstance(awaited, Role) else ("", awaited)
    prompt = Prompt(
        id=turn.new_id(),
        topic=topic.name,
        title=title,
        about=about,
        awaited=tuple(dict.fromkeys(seat if isinstance(seat, str) else seat.id for seat in awaited)),
        role=role,
        choices=as_options(choices),
        sealed=sealed,
        anyone=anyone,
        default=default,
        deadline=_deadline(turn),
        pages=_in_force(turn),
        excused=() if topic.ballot else tuple(seat.id for seat in turn.present if seat not in turn.attentive),
    )
    turn.stirred.append(prompt.id)
    return turn.put(prompt)


@remembered
def _numbers(state: StateReader, topic: str, about: str | None) -> tuple[str, ...]:
    return tuple(each.id for each in state.all(Prompt) if each.topic == topic and about in (None, each.about))


def prompts(scene: StateReader, topic: Topic, about: str | None = None) -> list[Prompt]:
    return [scene.need(Prompt, number) for number in _numbers(scene, topic.name, about)]


def reply_of(state: StateReader, prompt: Prompt, seat: str) -> str | None:
    found = state.get(Reply, f"{prompt.id}:{seat}")
    return found.value if found else None


def replies(state: StateReader, prompt: Prompt) -> dict[str, str]:
    """In a view, only the answers that the viewer may see."""
    return {each.seat: each.value for each in state.all(Reply) if each.prompt == prompt.id}


def _missing(state: StateReader, prompt: Prompt) -> list[Seat]:
    return [seat for seat in state.present if seat.id in prompt.awaited and seat.id not in prompt.answered]


def waiting(state: StateReader, prompt: Prompt) -> list[Seat]:
    """Whoever is excused is waited for only where there is nothing else to go on."""
    missing = _missing(state, prompt)
    heeded = [seat for seat in missing if not (seat.silent and seat.id in prompt.excused)]
    return heeded if heeded or can_resolve(state, prompt) else missing


def may_answer(prompt: Prompt, seat: Seat) -> bool:
    return seat.id in prompt.awaited or (prompt.anyone and not seat.bot)


@remembered
def waiting_ids(state: StateReader, number: str) -> tuple[str, ...]:
    return tuple(seat.id for seat in waiting(state, state.need(Prompt, number)))


def waiting_for(state: StateReader, seat: str) -> list[Prompt]:
    """Everything that it is this seat's move on."""
    return [prompt for prompt in state.all(Prompt) if seat in waiting_ids(state, prompt.id)]


def as_opened(view: View, prompt: Prompt) -> View:
    """The view under the house rules that the prompt opened with."""
    return view.under(view.rules_kept(_rules(view, prompt)))


def find_prompt(state: StateReader, topics: Sequence[Topic], number: str | None, nothing_open: str) -> Prompt:
    """The prompt of that number or, with none given, the oldest that the acting seat has still to answer."""
    names = [topic.name for topic in topics]
    found = [each for each in state.all(Prompt) if each.topic in names]
    meant = {number.lstrip("#")} if number else state.saw if found else None
    if meant is not None:
        found = [each for each in found if each.id in meant]
        if not found:
            raise Refusal("stale", "That one has already closed, so nothing was done: look at what is open now.")
    if not found:
        raise Refusal("nothing_open", nothing_open)
    me = state.me
    return min(found, key=lambda each: (not may_answer(each, me), me.id in each.answered))


def reply(tx: Transaction, prompt: Prompt, value: str) -> None:
    """Answer for the acting seat. An answer can be changed until the prompt closes."""
    me, prompt = tx.me, tx.need(Prompt, prompt.id)
    if not may_answer(prompt, me):
        raise Refusal("forbidden", f"That is for {listed(map(tx.name, prompt.awaited))} to answer.")
    if prompt.choices:
        value = match(value, prompt.choices, "choice").value
    tx.describe(f"{me.name} answers “{prompt.title}”")
    tx.put(Reply(id=f"{prompt.id}:{me.id}", prompt=prompt.id, seat=me.id, value=value, sealed=prompt.sealed))
    if me.id not in prompt.answered:
        tx.put(replace(prompt, answered=(*prompt.answered, me.id)))
    tx.stirred.append(prompt.id)


def follow_roles(tx: Transaction) -> None:
    """After roles have moved, wait for their new holders."""
    roles = {role.key: role for role in (LEAD, *tx.game.all_roles)}
    for prompt in tx.all(Prompt):
        if prompt.role and prompt.awaited != (awaited := (tx.holder(roles[prompt.role]).id,)):
            tx.put(replace(prompt, awaited=awaited, nudged=False))


def cancel(turn: Transaction, *closing: Prompt) -> None:
    """Close without resolving."""
    for prompt in closing:
        turn.drop(prompt, *(each for each in turn.all(Reply) if each.prompt == prompt.id))


def resolve(tx: Transaction, prompt: Prompt) -> None:
    """Close now, with the answers so far and the default for the rest."""
    topic, given = topic_of(tx, prompt), replies(tx, prompt)
    if prompt.default is not None:
        given = dict.fromkeys(prompt.awaited, prompt.default) | given
    cancel(tx, prompt)
    tx.apart &= topic.ballot
    with tx.ruled_by(_rules(tx, prompt)):
        topic.resolve(tx, prompt, given)


def can_resolve(state: StateReader, prompt: Prompt) -> bool:
    """With no answer and no default, a prompt stays open."""
    return bool(prompt.answered) or prompt.default is not None


def stir_all(tx: Transaction) -> None:
    """Have every prompt looked at again, as after a seat has left the waits."""
    tx.stirred += [prompt.id for prompt in _ballots_first(tx)]


def _ballots_first(state: StateReader) -> list[Prompt]:
    """A ballot may take back earlier actions, which it cannot do from under what the same turn has built on them."""
    return sorted(state.all(Prompt), key=lambda prompt: not topic_of(state, prompt).ballot)


def settle(tx: Transaction) -> None:
    """Resolve each prompt stirred in this turn that waits for nobody, and any that this opens in turn.

    One that could now go on without the rest, and has no clock running, starts it.
    """
    while tx.stirred:
        if not (prompt := tx.get(Prompt, tx.stirred.pop(0))) or not can_resolve(tx, prompt):
            continue
        settled = topic_of(tx, prompt).settled
        if settled and settled(tx, prompt, replies(tx, prompt)):
            resolve(tx, prompt)
        elif not waiting(tx, prompt):
            if names := [seat.name for seat in _missing(tx, prompt)]:
                tx.aside(Note(words=f"Not back yet, so “{prompt.title}” goes on without them: {listed(names)}."))
            resolve(tx, prompt)
        elif not prompt.deadline and (deadline := _deadline(tx)):
            tx.put(replace(prompt, deadline=deadline))


def _go_on_without(tx: Transaction, prompt: Prompt) -> None:
    """One missed deadline is the last that a player costs the others. A vote that is not cast is no such miss."""
    missing = _missing(tx, prompt)
    words = f"Time is up on “{prompt.title}”, so play goes on without {listed(seat.name for seat in missing)}."
    if not topic_of(tx, prompt).ballot:
        for seat in missing:
            tx.put(replace(seat, silent=True))
        if missing and not all(seat.silent for seat in tx.present):
            words += " Until they are back, their standing orders or the safe default act for them at once."
    tx.note(words)


def expire(tx: Transaction) -> None:
    """Go on without whoever has missed a deadline. With nothing to go on, the clock stops until the first answer."""
    for alarm in tx.game.declared(Alarm):
        if (at := alarm.due(tx)) and at <= tx.now:
            alarm.ring(tx)
    for due in _ballots_first(tx) if not tx.group.paused else ():
        if tx.again:
            return
        if (prompt := tx.get(Prompt, due.id)) and prompt.deadline and prompt.deadline <= tx.now:
            if can_resolve(tx, prompt) or topic_of(tx, prompt).ballot:
                _go_on_without(tx, prompt)
                resolve(tx, prompt)
            else:
                tx.put(replace(prompt, deadline=None, nudged=False))


def next_deadline(state: StateReader) -> datetime | None:
    deadlines = [] if state.group.paused else [prompt.deadline for prompt in state.all(Prompt)]
    return min(filter(None, [*deadlines, *(alarm.due(state) for alarm in state.game.declared(Alarm))]), default=None)
