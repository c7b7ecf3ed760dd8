"""The one way through: a request is read, decided into actions, and shown as cards and offers."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from talemoot.cards.parts import Card, Offer, Part, offers_in, present
from talemoot.cards.words import listed
from talemoot.dice.hurrying import NoTime
from talemoot.engine.commands import Command
from talemoot.engine.fields import to_wire
from talemoot.engine.game import Game, Place
from talemoot.engine.moments import Listener
from talemoot.engine.parsing import find_command, parse
from talemoot.engine.prompts import expire, settle
from talemoot.engine.reader import StateReader
from talemoot.engine.records import LEAD, LastWord, Tutorial
from talemoot.engine.state import Action, State, evolve
from talemoot.engine.transaction import Context, Transaction
from talemoot.engine.values import Json
from talemoot.engine.view import View
from talemoot.refusal import Refusal

DEADLINE, CANNOT_REPLAY = "deadline", "cannot_replay"


@dataclass(frozen=True)
class Request:
    """A typed line, or a command's name with its arguments as a form gives them."""

    text: str = ""
    command: str = ""
    args: Mapping[str, object] = field(default_factory=dict)
    # For a line that has waited to be sent: the numbers of the prompts that were open when it was written.
    saw: frozenset[str] | None = None
    # It comes from a page, which can ask a question back.
    in_person: bool = False


@dataclass(frozen=True)
class Decision:
    """The actions to commit together, and the state after them. A query has none, and shows a card instead."""

    state: State
    actions: tuple[Action, ...] = ()
    shown: Card | None = None
    command: str = ""


def may_give(state: StateReader, command: Command) -> bool:
    if state.me.bot:
        return command.nature == "query" and not command.who
    return not command.who or state.holds(*command.who)


def understand(view: View, request: Request) -> tuple[Command, Mapping[str, object]]:
    command, args = (
        (find_command(view, request.command), request.args) if request.command else parse(view, request.text)
    )
    if not may_give(view, command):
        if view.me.bot:
            raise Refusal("forbidden", "A bot is no player: take a seat to play.")
        roles = listed(map(view.role_name, command.who), "or")
        raise Refusal("forbidden", f"/{command.name} is for the {roles}: ask {view.holder(command.who[0]).name}.")
    return command, args


def decide(game: Game, state: State, request: Request, context: Context) -> Decision:
    view = View(game, state, context.seat, context.now, context.here)
    command, args = understand(view, request)
    # Arguments are read through the view, so that not even a refusal can name a hidden record.
    values = command.read(args, view)
    if command.nature == "query":
        return Decision(state, shown=command.run(view, **values), command=command.name)
    if view.group.paused and command.nature == "play":
        raise Refusal("paused", "The game is paused. Anyone can /resume when the group is ready.")

    def run(tx: Transaction) -> None:
        if tx.me.away or tx.me.silent or tx.me.active != tx.today:
            tx.put(replace(tx.me, away=False, silent=False, active=tx.today))
        tx.apart, tx.saw, tx.in_person = command.nature != "play", request.saw, request.in_person
        if command.nature == "talk" and tx.holds(LEAD):
            _note_last_word(tx)
        command.run(tx, **values)

    # In an edit, an empty field means something.
    given = [name for name in values if command.editor or args.get(name) not in (None, "")]
    kept = {name: _plain(to_wire(values[name])) for name in given}
    return perform(game, state, context, run, command.name, kept, undoable=command.nature == "play")


def _note_last_word(tx: Transaction) -> None:
    for trace in tx.recent[-1:]:
        if tx.get(LastWord, tx.me.id) != (word := LastWord(id=tx.me.id, action=trace.action)):
            tx.put(word)


def perform(
    game: Game,
    state: State,
    context: Context,
    run: Callable[[Transaction], object],
    name: str = "",
    args: Json | None = None,
    *,
    undoable: bool = False,
) -> Decision:
    """Run one turn to its end, and then any action that it asked to have played again."""
    tx = Transaction(game, state, context)
    run(tx)
    settle(tx)
    for listener in game.declared(Listener) if tx.moved else ():
        listener.settled(tx)
        settle(tx)
    _follow_lessons(tx)
    for notice in tx.notices:
        tx.aside(notice)
    action = tx.finish(name, args or {}, undoable=undoable)
    state = evolve(state, action)
    if not (again := tx.again):
        return Decision(state, (action,), command=name)
    try:
        after = replay(game, state, replace(context, seat=again.step.seat, again=again))
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        # Its own words would name what is missing by an id, and ask for a choice that cannot be made here.
        raise Refusal(CANNOT_REPLAY, "Something that roll named has gone since: add a correction instead.") from None
    return Decision(after.state, (action, *after.actions), command=name)


def replay(game: Game, state: State, context: Context) -> Decision:
    """Play `context.again`. Its seat was allowed the command then, whatever roles have moved since."""
    assert context.again
    step = context.again.step
    if step.command == DEADLINE:
        return meet_deadlines(game, state, context)
    view = View(game, state, context.seat, context.now, context.here)
    command = find_command(view, step.command)
    values = command.read({name: each for name, each in step.args.items() if not name.startswith("_")}, view)
    return perform(game, state, context, lambda tx: command.run(tx, **values), command.name, step.args, undoable=True)


def meet_deadlines(game: Game, state: State, context: Context) -> Decision:
    return perform(game, state, context, expire, DEADLINE)


def _follow_lessons(tx: Transaction) -> None:
    lessons = tx.game.lessons
    while (tutorial := tx.get(Tutorial, "")) and tutorial.done < len(lessons) and lessons[tutorial.done].done(tx):
        tx.put(replace(tutorial, done=tutorial.done + 1))


def _plain(wire: object) -> object:
    """With lists for tuples, as it will come back from the store."""
    return [_plain(item) for item in wire] if isinstance(wire, tuple) else wire


@lru_cache(512)
def _parameters(function: Callable[..., object]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def preview(view: View, request: Request, *, quickly: bool = False) -> tuple[Part, ...]:
    """What to show under a form or the composer while it is being filled in. `quickly`, it has no time for a slow one."""
    command, args = understand(view, request)
    if command.previewer is None:
        return ()
    command = command.fitted(view, args)
    args, show = command.completed(args, view), command.previewer
    assert show
    wanted = _parameters(show)
    takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
    # A parameter with a default of its own lets the preview show before that field is filled in.
    optional = {name for name, each in wanted.items() if each.default is not each.empty and not args.get(name)}
    fields = [each for each in command.fields if (takes_all or each.name in wanted) and each.name not in optional]
    if any(each.required and not args.get(each.name) for each in fields):
        return ()
    if quickly and not command.previews_quickly:
        raise NoTime
    return present(show(view, **{each.name: each.read(args.get(each.name), view) for each in fields}))


def cards(view: View, places: Iterable[Place] = Place) -> list[Card]:
    return [card for place in places for each in view.game.panels if each.place is place for card in each.cards(view)]


def offers(view: View) -> list[Offer]:
    """What this seat can do now, most pressing first."""
    return list(offers_in(cards(view)))
