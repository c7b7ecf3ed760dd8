"""Which recent actions can still be taken back, judged by what the acting seat knows of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from talemoot.engine.reader import StateReader
from talemoot.engine.records import Audience
from talemoot.engine.state import Change, Trace
from talemoot.refusal import Refusal


def seen_by(state: StateReader, change: Change) -> list[Audience]:
    """Who sees that record: as the change has it, and as it was when this command began."""
    stored = state.whole_state().records.get(change.kind, {}).get(change.id)
    return [state.seats_in(record.audience()) for record in (change.record, stored) if record]


def as_known(state: StateReader) -> list[Trace]:
    """The recent actions. One of which this seat has seen no sign counts as apart, so that it is not betrayed by
    standing in the way. Only a command, and nothing that is shown, can find that it changed the very records that
    would be put back."""
    known, me = {each.action for each in state.recent}, state.me.id

    def left_a_sign(trace: Trace) -> bool:
        return any(seats is None or me in seats for change in trace.before for seats in seen_by(state, change))

    def unseen(trace: Trace) -> Trace:
        step = replace(trace.step, apart=True)
        return Trace(trace.action, replace(step, filed=()), ()) if state._for_showing else replace(trace, step=step)

    return [each if each.action in known or left_a_sign(each) else unseen(each) for each in state.whole_state().recent]


def reachable(recent: Sequence[Trace], action: int) -> Trace:
    """The trace of an action that can be taken back: nothing that has happened since can rest on it."""
    trace = next((each for each in recent if each.action == action), None)
    if trace is None or trace.step.final:
        raise Refusal("stale", "That can no longer be taken back: add a correction instead.")
    touched = trace.touched
    for later in recent:
        overlaps = not later.step.apart or not touched.isdisjoint(later.touched)
        if touched and later.action > action and later.touched and overlaps:
            raise Refusal("stale", "Play has moved on since then: undo what came after first, or add a correction.")
    return trace


def can_retract(state: StateReader, action: int, along_with: Collection[int] = ()) -> bool:
    """Whether to offer a reroll or a mend on this action, which may mean taking back some later ones first."""
    try:
        reachable([each for each in as_known(state) if each.action not in along_with], action)
    except Refusal:
        return False
    return any(each.action == action for each in state.recent)


def fresh_action(state: StateReader) -> int | None:
    """The last action that this seat knows of, if it is its own and can be taken back. A page puts Undo beside it."""
    me, traces = state.me.id, state._traces
    for trace in reversed(traces):
        step = trace.step
        if step.audience is None or me in step.audience:
            clear = step.seat == me and (not step.final if trace is traces[-1] else can_retract(state, trace.action))
            return trace.action if clear else None
    return None
