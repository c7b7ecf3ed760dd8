"""A turn: one command being decided. It reads the state as it goes, and collects the events that will change it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import zip_longest
from typing import Self, TypeVar

from talemoot.cards.words import shortened
from talemoot.dice import Die, Source
from talemoot.engine.clock import Leads, leads_in, next_id
from talemoot.engine.documents import Document, Filing
from talemoot.engine.entries import CharacterNote, Entry, Logged, Note, Post
from talemoot.engine.game import Game
from talemoot.engine.hand import Hand
from talemoot.engine.reader import StateReader
from talemoot.engine.records import LEAD, Audience, HouseRule, Lasts, Numbering, Played, Record, Standing, Tutorial
from talemoot.engine.retracting import as_known, reachable, seen_by
from talemoot.engine.settings import FormulaSetting
from talemoot.engine.state import Action, Change, Revision, State, Step, Trace, changed
from talemoot.engine.values import Json, stored_type
from talemoot.engine.view import View
from talemoot.refusal import Refusal

R = TypeVar("R", bound=Record)
D = TypeVar("D", bound=Document)
T = TypeVar("T")


@dataclass(frozen=True)
class Again:
    """An action to play again after its retraction, with the dice that it keeps and any rules forced on it."""

    step: Step
    dice: tuple[tuple[Die, int], ...]
    # By key; None stands for the game's own rule.
    pages: Mapping[str, HouseRule | None] = field(default_factory=dict)


@dataclass(frozen=True)
class Context:
    """All that deciding needs from the world outside."""

    seat: str
    now: datetime
    dice: Source
    here: frozenset[str] = frozenset()
    again: Again | None = None
    # Chance that is no roll. Tests that script the dice give it a source of its own.
    whim: Source | None = None


class Transaction(StateReader):
    """A refusal anywhere in a turn discards all of it, so rules need not check before they act."""

    def __init__(self, game: Game, state: State, context: Context) -> None:
        super().__init__(game, state, context.seat, context.now, context.here)
        self.context = context
        self.id, self._lead = next_id(state, context.now)
        self._changes: dict[tuple[type[Record], str], Change] = {}
        self._filings: dict[tuple[type[Document], str], Filing] = {}
        # The documents that this action changes, as against those that it only puts back.
        self._filed: dict[tuple[str, str], Audience] = {}
        self._entries: list[Logged] = []
        self._revisions: list[Revision] = []
        self._consulted: dict[str, HouseRule | None] = {}
        self._ruled_by: tuple[str, ...] | None = None
        self._after_roll: list[Callable[[Transaction], None]] = []
        self._retracted: list[Trace] = []
        self._dice_told = 0
        self._described = ""
        self.drawn: list[tuple[Die, int]] = []
        self.kept: dict[Die, list[int]] = {}
        self.typed = False
        self.borrowed: list[tuple[str, str]] = list(context.again.step.borrowed) if context.again else []
        for die, face in context.again.dice if context.again else ():
            self.kept.setdefault(die, []).append(face)
        # The ids of prompts to look at again before the turn ends.
        self.stirred: list[str] = []
        # Asides that are told after all else.
        self.notices: list[Entry] = []
        self.triggers_fired = 0
        self.apart = False
        # Set when part of the action lasts, so that undoing the rest would mislead.
        self.final = False
        self.again: Again | None = None
        # Kept with the action's arguments, under names that start with "_", for whatever corrects it later.
        self.memo: Json = {}

    def view(self) -> View:
        """The state so far, as the acting seat sees it."""
        return View(self.game, replace(self._state, records=self._records), self._seat, self._now, self._here)

    @property
    def moved(self) -> bool:
        """Whether it has changed or put back any record that undo would."""
        return bool(self._retracted) or any(not kind.lasting for kind, _ in self._changes)

    def put(self, record: R) -> R:
        kind = type(record)
        held = self._of_kind(kind)
        if record.id not in held and len(held) >= kind.most:
            noun = kind.type_name.rpartition(".")[2].replace("_", " ")
            raise Refusal("too_many", f"A group holds {kind.most:,} of the kind “{noun}” at most: remove one first.")
        self._change(Change(kind, record.id, record))
        return record

    def drop(self, *records: Record) -> None:
        for record in records:
            self._change(Change(type(record), record.id, None))

    def _change(self, change: Change) -> None:
        self._records = changed(self._records, [change])
        self._changes[change.kind, change.id] = change

    def file(self, document: D) -> D:
        """Put a document on the shelf, in the same commit as the rest."""
        self._shelve(Filing(type(document), document.id, document), document)
        return document

    def discard(self, document: Document) -> None:
        self._shelve(Filing(type(document), document.id, None), document)

    def _shelve(self, filing: Filing, changed: Document | None = None) -> None:
        self._filings[filing.kind, filing.id] = filing
        self._state = replace(self._state, shelf=self._state.shelf.after(self.id, [filing]))
        if changed and not changed.lasting:
            self._filed[changed.type_name, changed.id] = self.seats_in(changed.audience())

    def new_id(self, series: str = "") -> str:
        """The next of "h1", "h2"... for the series "h". Give secret records a series of their own."""
        last = (self.get(Numbering, series) or Numbering()).last
        return f"{series}{self.put(Numbering(id=series, last=last + 1)).last}"

    def tell(self, entry: Entry, to: Audience = None, *, by: str | None = None) -> Logged:
        """Add to the log. The entry names the house rules read, and owns the dice drawn, since the one before it."""
        named = [rule for rule in self._consulted.values() if rule]
        logged = Logged(
            id=self.id + len(self._entries),
            action=self.id,
            seat=self._seat if by is None else by,
            audience=self.seats_in(to),
            entry=entry,
            rules=tuple(rule.title for rule in named),
            settings=tuple(self._consulted),
            dice_before=self._dice_told,
            dice=len(self.drawn) - self._dice_told,
            typed=self.typed,
        )
        self._entries.append(logged)
        self._consulted, self._dice_told, self.typed = {}, len(self.drawn), False
        for rule in (self.get(HouseRule, each.id) for each in named if each.lasts is Lasts.ONCE):
            if rule and not rule.used_up:
                self.end_rule(rule, Standing.EXPIRED, f"used on {self.today}")
        if logged.dice:
            due, self._after_roll = self._after_roll, []
            for run in due if to is None else ():
                run(self)
        return logged

    def revise(self, logged: Logged, entry: Entry) -> None:
        """Put this in the place of an earlier entry, for the same readers. Undo does not take it back."""
        was = logged.entry.words if isinstance(logged.entry, Post) else logged.entry.text()
        now = replace(logged, entry=replace(entry, edited=str(self.id)) if isinstance(entry, Post) else entry)
        self._revisions.append(Revision(logged.id, logged.seat, logged.audience, was, now))

    @property
    def told(self) -> Sequence[Logged]:
        """The entries of this action, so far."""
        return self._entries

    def after_roll(self, run: Callable[["Transaction"], None]) -> None:
        self._after_roll.append(run)

    def end_rule(self, rule: HouseRule, standing: Standing, how: str) -> None:
        self.put(replace(rule, standing=standing, ended=how, ended_at=self.id))

    def _for_looking(self) -> Self:
        """What is read there is named on no entry, and uses nothing up."""
        other = super()._for_looking()
        other._consulted, other._after_roll, other._entries = {}, [], []
        return other

    def note(self, words: str, to: Audience = None, *, of: Iterable[Record] = (), grave: bool = False) -> None:
        """The players of any characters that it is `of` get it in their recaps."""
        ids = tuple(each.id for each in of if isinstance(each, Played))
        self.tell(CharacterNote(words=words, of=ids, grave=grave) if ids else Note(words=words), to)

    def describe(self, words: str) -> None:
        """Say what a move that logs nothing was, for undo and rewind to name it by. All who know of it may read this."""
        self._described = words

    def end_lessons(self) -> None:
        self.drop(Tutorial())

    def aside(self, entry: Entry, to: Audience = None) -> None:
        """Add to the log in the middle of a roll, leaving its dice and rules for the entry that follows."""
        self._entries.append(Logged(self.id + len(self._entries), self.id, "", self.seats_in(to), entry))

    @property
    def dice(self) -> Hand:
        """The acting seat's dice, for a roll in the open."""
        return self.dice_of(self._seat)

    def dice_of(self, seat: str) -> Hand:
        return Hand(self, tuple(dict.fromkeys((seat, *self.group_dice.seats))))

    @property
    def group_dice(self) -> Hand:
        """For a roll that is everybody's."""
        roles = [role for role in self.game.roles if role.rolls_for_group] + [LEAD]
        return Hand(self, tuple(dict.fromkeys(self.holder(role).id for role in roles)))

    @property
    def secret_dice(self) -> Hand:
        return Hand(self, (self._seat,), secret=True)

    def pick(self, choices: Sequence[T]) -> T:
        """Chance that is no roll, such as a suggested name. It uses up no typed-in dice."""
        source = self.context.whim or self.context.dice
        return choices[source.draw(Die(len(choices)), 1)[0] - 1] if len(choices) > 1 else choices[0]

    @property
    def house_rules(self) -> Mapping[str, HouseRule]:
        rules = super().house_rules
        if self._rules is None and self._ruled_by is not None:
            rules = {rule.key: rule for rule in self.rules_kept(self._ruled_by)}
        if not (again := self.context.again) or not again.pages:
            return rules
        return {key: rule for key, rule in {**rules, **again.pages}.items() if rule}

    @contextmanager
    def ruled_by(self, page_ids: Iterable[str]) -> Iterator[None]:
        """Finish something under the house rules that it began with."""
        before, self._ruled_by = self._ruled_by, tuple(page_ids)
        try:
            yield
        finally:
            self._ruled_by = before

    @contextmanager
    def acting_on(self, rule: HouseRule, or_say: str) -> Iterator[None]:
        """The first entry told in here names the rule. If none is told, a note does."""
        self.apply(rule)
        try:
            yield
            if self._consulted.get(rule.key):
                self.note(or_say)
        finally:
            self._consulted.pop(rule.key, None)

    def _consult(self, key: str, rule: HouseRule | None, *, usable: bool = True) -> None:
        if rule and not usable and key not in self._consulted:
            self.aside(Note(words=f"The house rule “{rule.title}” does not work here, so the game's own rule is used."))
        self._consulted[key] = rule if usable else None

    def apply(self, page: HouseRule) -> None:
        """Name this house rule on the next entry."""
        self._consult(page.key, page)

    def work_out(self, setting: FormulaSetting, **values: int | Sequence[int]) -> int:
        """A formula's value. If the group's own formula fails on these values, the game's is used and the log says so."""
        try:
            return self.formula(setting).value(values, self.group_dice)
        except Refusal:
            self._consult(setting.key, self._consulted.pop(setting.key, None), usable=False)
            return setting.parsed(setting.default).value(values, self.group_dice)

    def retract(self, action: int) -> Trace:
        """Take back a recent action. Do this before changing any record that it changed."""
        gone = {each.action for each in self._retracted}
        trace = reachable([each for each in as_known(self) if each.action not in gone], action)
        self._retracted.append(trace)
        self._records = trace.undone(self._records)
        for name, id in trace.step.filed:
            kind = stored_type(name, Document)
            self._shelve(Filing(kind, id, next(self.documents.versions(kind, id, action), (0, None))[1]))
        return trace

    def redo(
        self,
        action: int,
        *,
        keep: int | None = None,
        pages: Mapping[str, HouseRule | None] | None = None,
        **args: object,
    ) -> Step:
        """Take back a recent action now, and play it again as its own seat once this turn is over.

        It keeps its first `keep` dice, or all of them, and `args` replace those that it was given.
        """
        step = self.retract(action).step
        self.again = Again(replace(step, args=step.args | args), step.dice[:keep], pages or {})
        return step

    def rewindable(self, action: int) -> list[Trace]:
        """The game's actions from this one on, latest first, secret ones among them."""
        return [each for each in reversed(self._state.recent) if each.action >= action and not each.step.apart]

    def _audience(self) -> Audience:
        """Who knows of this action: those who read its entries or, where it has none, those who see what it changed."""
        audiences = [logged.audience for logged in self._entries]
        if not audiences:
            touched = [change for change in self._changes.values() if not change.kind.lasting]
            audiences = [(self._seat,), *(seats for change in touched for seats in seen_by(self, change))]
            audiences += self._filed.values()
        return None if None in audiences else tuple({seat: None for seats in audiences for seat in seats or ()})

    def _label(self, command: str, audience: Audience) -> str:
        shown = [logged for logged in self._entries if logged.audience is None or logged.audience == audience]
        if shown:
            return shortened(
                min(shown, key=lambda logged: (logged.seat != self._seat, not logged.dice)).entry.text(), 120
            )
        return shortened(self._described or move_in_words(self, self._seat, command), 120)

    def finish(self, command: str, args: Json, *, undoable: bool) -> Action:
        changes = tuple(self._changes.values())
        step = None
        # A turn that only retracts leaves the way open to what came before.
        moved = self._filed or any(not change.kind.lasting for change in changes)
        if moved or (undoable and self._entries and not self._retracted):
            audience = self._audience()
            label = self._label(command, audience)
            typed, final = any(logged.typed for logged in self._entries), self.final or bool(self._retracted)
            step = Step(
                self._seat,
                command,
                args | self.memo,
                label,
                audience,
                tuple(self.drawn),
                typed,
                self.apart,
                final,
                tuple(self.borrowed),
                tuple(self._filed),
            )
        if self._lead != (leads := leads_in(self._state)).of(self._state.head) and (
            changes or self._entries or self._filings
        ):
            changes += (Change(Leads, "", leads.with_new(self._state.head, self.id, self._lead)),)
        can_undo = step is not None and not step.final
        entries = self._entries
        if can_undo or self._lead:
            entries = [replace(logged, undoable=can_undo, lead=self._lead) for logged in entries]
        places = [place for trace in self._retracted for _, place in zip_longest(trace.before, trace.places)]
        return Action(
            id=self.id,
            changes=changes,
            entries=tuple(entries),
            step=step,
            retracts={trace.action: trace.step.audience for trace in self._retracted},
            restores=tuple(change for trace in self._retracted for change in trace.before),
            last=self.id + max(len(self._entries) - 1, 0),
            places=tuple(places) if any(trace.places for trace in self._retracted) else (),
            filings=tuple(self._filings.values()),
            revisions=tuple(self._revisions),
        )


def move_in_words(state: StateReader, seat: str, command: str) -> str:
    """What to call an action that said nothing of itself: by the first clause of its command's help."""
    if not (found := state.game.commands_by_name.get(command)):
        return "A deadline passes"
    clause = re.split(r"[.,:;]", found.help)[0]
    return f"{state.name(seat)}'s move, “{clause}”"
