"""Two promises that hold at every moment of play: whatever is offered works, and undo puts back just what was there."""

import random
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import timedelta

from talemoot.cards.parts import Offer, offers_in
from talemoot.engine.deciding import CANNOT_REPLAY, cards
from talemoot.engine.entries import Logged
from talemoot.engine.prompts import Prompt
from talemoot.engine.reader import StateReader
from talemoot.engine.records import Record
from talemoot.engine.retracting import fresh_action
from talemoot.engine.state import UNDO_DEPTH, Action, State
from talemoot.group.corrections import undo
from talemoot.refusal import Refusal
from talemoot.testing.playtest import Playtest
from talemoot.testing.random_play import play_at_random

_LAST_ENTRIES = 6
_MOST_SHEETS = 2


def _is_ready(offer: Offer) -> bool:
    """Whether one tap sends it with nothing to fill in."""
    return all(each.value for each in offer.inputs if each.required)


def _secret_bars_undo(table: Playtest, name: str, offer: Offer) -> bool:
    """Any secret may, for another seat of the device."""
    known = table.view(name).recent
    secrets = [each for each in table.state.recent if each not in known]
    later = ((secret, each) for secret in secrets for each in known if secret.action > each.action)
    return any(offer.seat or secret.touched & each.touched for secret, each in later)


class _Offers:
    """Takes offers just as they stand, on copies of the table. Those of the least tried commands come first."""

    def __init__(self, table: Playtest, seed: int, unfinished: Collection[tuple[str, str]]) -> None:
        self.table, self.chance, self.unfinished = table, random.Random(seed), unfinished
        self.tried: Counter[str] = Counter()

    def _open_to(self, name: str) -> Iterator[Offer]:
        table = self.table
        yield from table.offers(name)
        for logged in table.log(name)[-_LAST_ENTRIES:]:
            yield from table.tools(name, replace(logged, struck=table.struck(logged)))
        if action := fresh_action(table.view(name)):
            yield undo.button("Undo", action=action)

    def _may_refuse(self, name: str, offer: Offer, code: str) -> bool:
        # A way back that only a secret bars is still offered, or its going would tell of that secret.
        if code == "stale" and _secret_bars_undo(self.table, name, offer):
            return True
        # Only playing an action again can tell whether all that it named is still there.
        if code == CANNOT_REPLAY:
            return True
        # A pause leaves the page as it was, under a card that says so. A form for a change begins with no change in it.
        return code == "paused" or (
            bool(offer.inputs) and (code == "no_change" or (offer.command, code) in self.unfinished)
        )

    def _take(self, name: str, offers: Iterator[Offer], most: int, path: tuple[str, ...] = ()) -> None:
        ready = list(filter(_is_ready, offers))
        self.chance.shuffle(ready)
        for _ in range(min(most, len(ready))):
            offer = min(ready, key=lambda each: self.tried[each.command])
            ready.remove(offer)
            self.tried[offer.command] += 1
            trial, taps = self.table.fork(), (*path, offer.label)
            try:
                trial.tap(name, offer)
            except Refusal as refusal:
                assert self._may_refuse(name, offer, refusal.code), (
                    f"/{offer.command} is offered to {name} as “{' > '.join(taps)}”, and refused: {refusal} ({refusal.code})"
                )
            else:
                if trial.shown and len(path) < _MOST_SHEETS:
                    self._take(name, offers_in([trial.shown]), 2, taps)

    def check(self, most: int) -> None:
        name = self.chance.choice(self.table.scene.players).name
        self._take(name, self._open_to(name), most)


def _in_order(state: State) -> dict[type[Record], list[Record]]:
    return {kind: list(held.values()) for kind, held in state.records.items() if held and not kind.lasting}


def _has_run_out(before: State, table: Playtest) -> bool:
    """A prompt whose time would be up comes back with a fresh start, and so not as it was."""
    prompts = StateReader(table.game, before, "", table.now).all(Prompt)
    return any(each.deadline and each.deadline <= table.now + timedelta(seconds=1) for each in prompts)


def _check_undone(table: Playtest, before: State, action: Action) -> str:
    """Undo that action, which is the last that stands. Returns its command."""
    assert action.step
    step = action.step
    assert "'s /" not in step.label, f"“{step.label}” is no label in words"
    name = table.scene.name(step.seat)
    table.tap(name, undo.button("Undo", action=action.id))
    assert _in_order(table.state) == _in_order(before), f"Undoing /{step.command} does not put back what was there"
    return step.command


def _check_cards(table: Playtest, before: State) -> None:
    """Against the cards of that earlier state, but for what undo leaves alone and what has passed out of its reach."""
    then = table.fork()
    lasting = {kind: held for kind, held in table.state.records.items() if kind.lasting}
    put_back = {kind: held for kind, held in before.records.items() if not kind.lasting}
    reach = min((each.action for each in table.state.recent), default=table.state.head)
    then.state = State(put_back | lasting, tuple(each for each in before.recent if each.action >= reach), before.head)
    for seat in table.scene.players:
        assert cards(table.view(seat.name)) == cards(then.view(seat.name)), f"Undo leaves {seat.name} with other cards"


def check_offers(
    table: Playtest, moves: int, seed: int = 0, *, each_move: int = 4, unfinished: Collection[tuple[str, str]] = ()
) -> Counter[str]:
    """Play at random, and raise an error if a button, or a form whose required fields come filled in, is refused.

    They are sought in panels, prompts, the tools of the latest entries, and the cards that any of those open.
    `unfinished` names, by command and refusal code, forms that may ask for a choice which they cannot make for the player.
    Returns how often each command was tried.
    """
    offers = _Offers(table, seed, unfinished)
    play_at_random(table, moves, seed, lambda entries: offers.check(each_move))
    return offers.tried


def check_undo(table: Playtest, moves: int, seed: int = 0, *, share: float = 0.15) -> Counter[str]:
    """Play at random. After this share of the moves, walk back on a copy of the table, and raise an error unless the
    records and their order at each step, and every seat's cards at the last, are as they were.
    Returns how often each command was undone."""
    chance, undone = random.Random(seed), Counter[str]()
    # The moves since the last thing that undo cannot cross, each with the state before it.
    trail: list[tuple[State, Action]] = []
    state, count = table.state, len(table.actions)

    def after_each(entries: list[Logged]) -> None:
        nonlocal state, count
        new = table.actions[count:]
        if len(new) == 1 and (step := new[0].step) and step.seat and not step.final:
            trail.append((state, new[0]))
        elif any(each.step or each.retracts or each.changes for each in new):
            trail.clear()
        state, count = table.state, len(table.actions)
        if trail and chance.random() < share:
            trial, reached = table.fork(), None
            for before, action in trail[::-1][: chance.choice((1, 1, 3, UNDO_DEPTH // 2))]:
                if _has_run_out(before, trial):
                    break
                undone[_check_undone(trial, before, action)] += 1
                reached = before
            if reached:
                _check_cards(trial, reached)

    play_at_random(table, moves, seed, after_each)
    return undone
