"""Mending mistakes, all in the open: undo, rewind, corrections, and overriding a rule just this once."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from talemoot.cards.parts import Card, Part, Unconfirmed, card, fold, quiet, row
from talemoot.cards.words import shortened
from talemoot.engine.commands import Fixed, command, query
from talemoot.engine.entries import Entry, Logged, Post, Words
from talemoot.engine.fields import Arg
from talemoot.engine.game import EntryTool
from talemoot.engine.moments import Gap
from talemoot.engine.prompts import Prompt, follow_roles, renew_deadlines
from talemoot.engine.reader import StateReader
from talemoot.engine.records import LEAD, Lasts, LastWord, Seat, TypedFaces
from talemoot.engine.replacing import stands
from talemoot.engine.retracting import can_retract
from talemoot.engine.state import Step, Trace
from talemoot.engine.transaction import Transaction, move_in_words
from talemoot.engine.view import View
from talemoot.group.ballots import Ballot, Motion, open_ballot
from talemoot.group.rule_drafts import ActionId, unless_voting, vet, write_in
from talemoot.group.rule_spans import OVERRIDDEN, check_span
from talemoot.group.scrapbook import amend
from talemoot.group.setting_rules import (
    NewValue,
    SettingKey,
    before_and_after,
    is_the_rule,
    propose,
    setting_draft,
    show_rule,
    value_input,
)
from talemoot.refusal import Refusal

Reason = Annotated[str, Arg("Why (optional)", most=300)]


class Retraction(Entry, stored="retraction"):
    who: str
    what: str
    # The actions whose entries are now struck through.
    retracts: tuple[str, ...]

    weight = "aside"

    def text(self) -> str:
        return f"{self.who} takes back: {self.what}"

    def found_by(self) -> str:
        return ""


class Correction(Entry, stored="correction"):
    who: str
    words: str
    about: str

    def text(self) -> str:
        return f"{self.who} corrects {f'“{self.about}”' if self.about else 'the record'}: “{self.words}”"

    def found_by(self) -> str:
        return f"{self.who}: {self.words}"


class Override(Entry, stored="override"):
    who: str
    title: str
    setting: str
    value: str
    reason: str

    def text(self) -> str:
        return f"{self.who} overrides a rule, just this once. {self.title}" + (
            f" (“{self.reason}”)" if self.reason else ""
        )

    def tools(self, view: View, logged: Logged) -> Iterable[Part]:
        if not is_the_rule(view, self.setting, self.value):
            yield from unless_voting(
                view,
                self.setting,
                propose.button("Make it a rule", setting=self.setting, value=self.value, lasts=Lasts.FOR_GOOD),
            )


def may_mend(state: StateReader, seat: str) -> bool:
    """One's own actions, and anybody's for the leading role."""
    return state.me.id == seat or state.holds(LEAD)


def _take_back(tx: Transaction, *actions: int) -> list[Trace]:
    traces = [tx.retract(action) for action in actions]
    # A prompt that comes back must not run out again at once, nor wait for a role's old holder.
    back = {change.id for trace in traces for change in trace.before if change.kind is Prompt}
    renew_deadlines(tx, [prompt for prompt in tx.all(Prompt) if prompt.id in back])
    follow_roles(tx)
    for trace in traces:
        _give_back_dice(tx, trace.step)
    return traces


def _give_back_dice(tx: Transaction, step: Step) -> None:
    for seat in dict(step.borrowed):
        faces = tuple(face for owner, face in step.borrowed if owner == seat)
        typed = tx.get(TypedFaces, seat)
        tx.put(TypedFaces(id=seat, faces=faces + (typed.faces if typed else ())))


def _what(state: StateReader, step: Step) -> str:
    """Older groups have stored a bare command for a label."""
    return move_in_words(state, step.seat, step.command) if step.label.endswith(f"'s /{step.command}") else step.label


def _ask_first(state: StateReader, trace: Trace) -> Unconfirmed:
    name, what = state.name(trace.step.seat), _what(state, trace.step)
    whose, typed = (
        (f"{name}'s", f"/undo {name}") if trace.step.seat else ("the clock's", f"/undo action={trace.action}")
    )
    return Unconfirmed(
        f"The last action is {whose} ({what}): send {typed} to take it back.",
        card("undo", f"The last action is {whose}", what, undo.button("Take it back", action=trace.action).main()),
    )


def _anothers(state: StateReader, trace: Trace) -> Trace:
    """A script may take it back unasked, unless its seat has spoken since and so may mean those words."""
    word = state.get(LastWord, state.me.id)
    if state.in_person or (word and word.action >= trace.action):
        raise _ask_first(state, trace)
    return trace


def _to_undo(state: StateReader, action: int | None, seat: Seat | None) -> Trace:
    mendable = [each for each in state.recent if may_mend(state, each.step.seat)]
    if action is not None:
        found = [each for each in mendable if each.action == action]
    else:
        moves = [each for each in mendable if each.touched or not each.step.final]
        found = [each for each in moves if each.step.seat == (seat or state.me).id]
        if (
            not seat
            and not (found and can_retract(state, found[-1].action))
            and moves
            and can_retract(state, moves[-1].action)
        ):
            return _anothers(state, moves[-1])
    if not found:
        whose = f"of {seat.name}'s that you can" if seat else "of yours to"
        raise Refusal("nothing_to_undo", f"There is nothing {whose} take back here: /correct mends older mistakes.")
    return found[-1]


@command("undo", "[{seat}]", nature="table")
def undo(tx: Transaction, action: ActionId = None, seat: Annotated[Seat | None, Arg("Whose")] = None) -> None:
    """Take back your last action; the leading role can take back anybody's, by name. Its dice stay on show, struck through."""
    trace = _to_undo(tx, action, seat)
    if _closed_a_ballot(trace):
        raise Refusal("stale", "That closed a ballot, which is not one voter's to undo: propose the opposite instead.")
    if not trace.step.final and not can_retract(tx, trace.action):
        what = shortened(_what(tx, trace.step), 60)
        raise Refusal("stale", f"Play has moved on since “{what}”: undo what came after first, or add a correction.")
    _take_back(tx, trace.action)
    retraction = Retraction(who=tx.me.name, what=_what(tx, trace.step), retracts=(str(trace.action),))
    tx.tell(retraction, trace.step.audience)


def _closed_a_ballot(trace: Trace) -> bool:
    return trace.step.final and any(change.kind is Ballot for change in trace.before)


def _bars_rewinding(trace: Trace) -> bool:
    """Play can be rewound past a vote that left the game's own records alone. The vote stands."""
    return trace.step.final and bool(trace.touched) and not (trace.step.apart and _closed_a_ballot(trace))


def _can_rewind(state: StateReader, action: int) -> bool:
    traces = [each for each in state.whole_state().recent if each.action >= action]
    if not traces or traces[0].action != action or any(map(_bars_rewinding, traces)):
        return False
    lost = {what for each in traces if not each.step.apart for what in each.touched}
    return not traces[0].step.apart and all(lost.isdisjoint(each.touched) for each in traces if each.step.apart)


def _check_rewind(state: StateReader, ballot: Ballot) -> None:
    if not _can_rewind(state, int(ballot.about)):
        raise Refusal("stale", "Play cannot be rewound that far: add a correction instead.")


def _rewind(tx: Transaction, ballot: Ballot) -> None:
    traces = _take_back(tx, *(each.action for each in tx.rewindable(int(ballot.about)) if not each.step.final))
    retracts = tuple(str(trace.action) for trace in traces if trace.step.audience is None)
    tx.tell(Retraction(who="The group", what="everything from that point on", retracts=retracts))


REWIND = Motion("rewind", _rewind, _check_rewind)


@command("rewind", nature="table")
def rewind(tx: Transaction, action: Annotated[int, Arg(low=0, high=2**63 - 1)]) -> None:
    """Ask the group to take back a recent action and everything since."""
    lost = [_what(tx, each.step) for each in reversed(tx.rewindable(action)) if each.step.audience is None]
    if not lost:
        raise Refusal("stale", "Play cannot be rewound that far: add a correction instead.")
    details = tuple(f"Lost: {label}" for label in lost)
    open_ballot(tx, REWIND, f"Rewind to before: {shortened(lost[0])}", str(action), details=details)


@command("correct", nature="talk")
def correct(
    tx: Transaction, words: Annotated[str, Arg("It should be", most=600)], about: Annotated[str, Arg(most=200)] = ""
) -> None:
    """Put a correction on the record. The old entry stays as it was."""
    tx.tell(Correction(who=tx.me.name, words=words, about=about))


@command("override", "{setting} [=] {value}", who=LEAD, nature="table")
def override(tx: Transaction, setting: SettingKey, value: NewValue, why: Reason = "", roll: ActionId = None) -> None:
    """Set a rule aside just this once, with no vote: for its next use, or for a recent roll, which keeps its dice."""
    draft = setting_draft(tx, setting, value, Lasts.ONCE, why)
    vet(tx, {setting: draft})
    audience = None
    if roll is None:
        check_span(tx, draft)
        write_in(tx, draft, tx.me.name, OVERRIDDEN)
    else:
        audience = tx.redo(roll, pages={setting: replace(draft, title=f"just this once, {draft.title}")}).audience
    tx.tell(Override(who=tx.me.name, title=draft.title, setting=setting, value=draft.value, reason=why), audience)


override.preview(before_and_after)


@query("once", who=LEAD)
def override_form(view: View, setting: SettingKey, roll: ActionId = None) -> Card:
    """Show a form to override one rule, just this once."""
    rule = view.game.settings[setting]
    form = override.form(view, "Override", setting=Fixed(setting), value=value_input(view, rule), roll=Fixed(roll))
    return card(
        "once", rule.label, quiet(f"Now: {rule.describe(view.peek(rule))}"), form.opened(), kicker="Just this once"
    )


def entry_tools(view: View, logged: Logged) -> Card:
    """All that a seat can do about one entry of the log."""
    entry, action = logged.entry, logged.action
    if logged.struck:
        return card("tools", "", quiet("This was taken back."))
    if not stands(view, logged):
        return card("tools", "", quiet("This was corrected later on."))
    fresh = logged.undoable and can_retract(view, action)
    keys = (entry.setting,) if isinstance(entry, Gap) else logged.settings
    rules = [view.game.settings[key] for key in keys if key in view.game.settings]
    others = [rule for key, rule in view.house_rules.items() if key in keys and key not in view.game.settings]
    roll = action if logged.audience is None and not isinstance(entry, Gap) else None
    asked = REWIND.is_open(view, str(action))
    stuck = not fresh and logged.undoable and not asked and _can_rewind(view, action)
    about = Fixed(shortened(entry.words if isinstance(entry, Words) else entry.text(), 120))
    return card(
        "tools",
        "",
        *entry.tools(view, logged),
        row(*(part for each in view.game.declared(EntryTool) for part in each.parts(view, logged))),
        fold(
            "Change this rule",
            row(
                *(amend.button(rule.title, rule=rule) for rule in others),
                *(show_rule.button(each.label, setting=each.key, roll=roll) for each in rules),
            ),
            unfolded=True,
        ),
        fold(
            "Just this once", row(*(override_form.button(each.label, setting=each.key, roll=action) for each in rules))
        )
        if fresh and view.holds(LEAD)
        else None,
        row(
            undo.button("Undo", action=action) if fresh and may_mend(view, logged.seat) else None,
            rewind.button("Ask to rewind to here", action=action) if stuck and logged.audience is None else None,
        ),
        (entry.correction(view, logged) or correct.form(view, "Correct this", about=about))
        # A correction would go on quoting words that their writer can change. A post is replied to instead.
        if logged.audience is None and not isinstance(entry, Post)
        else None,
    )
