"""Free rolls: open, secret, typed in or saved, with their odds and the group's record of faces."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated

from talemoot import dice
from talemoot.caching import kept
from talemoot.cards.charts import chart_of
from talemoot.cards.parts import Card, Chart, Faces, Item, Line, Part, Series, card, quiet, row
from talemoot.cards.words import counted, folded
from talemoot.dice import LIVE_BUDGET
from talemoot.dice.notation import read, with_digit_dice
from talemoot.dice.source import could_be_face
from talemoot.engine.commands import Command, command, passes, query
from talemoot.engine.entries import Entry, Logged
from talemoot.engine.fields import Arg
from talemoot.engine.game import Place, panel
from talemoot.engine.hand import TYPED_DICE, CyclingDice, Hand
from talemoot.engine.moments import Moment, happen
from talemoot.engine.reader import StateReader
from talemoot.engine.records import Audience, Record, Tally, TypedFaces, only
from talemoot.engine.transaction import Transaction
from talemoot.engine.values import Value
from talemoot.engine.view import View
from talemoot.refusal import Refusal

MOST_DICE_DRAWN = 60
MOST_SAVED = 30
MOST_TYPED = 100
_MEANT_SECRET = re.compile(r"\b(?:secret|hidden|private)=(?!no)|^(?:in )?(?:secret|private)(?:ly)?$", re.IGNORECASE)

DICE_ROLLED = Moment("someone rolls freely", {"total": "the roll's total"})

Notation = Annotated[str, Arg("Dice", hint="2d10<=11 to climb the wall", most=1500)]


class Throw(Value):
    faces: tuple[int, ...]
    total: int
    passed: bool | None
    sets: tuple[tuple[int, int], ...] | None
    verdict: str
    # Left empty where there are too many to draw.
    dice: tuple[dice.Shown, ...]


class Roll(Entry, stored="roll"):
    who: str
    notation: str
    reading: str
    reason: str | None
    rolls: tuple[Throw, ...]
    summary: str
    secret: bool = False

    def text(self) -> str:
        return f"{self.who} rolls{' in secret' if self.secret else ''} {self.summary}"

    def headline(self) -> str:
        return f"{self.who} rolls {self.notation}" + (f" · {self.reason}" if self.reason else "")

    def verdict(self) -> str:
        return self.rolls[0].verdict if len(self.rolls) == 1 else ""

    def good(self) -> bool | None:
        return self.rolls[0].passed if len(self.rolls) == 1 else None

    def parts(self) -> Iterable[Part]:
        if len(self.rolls) > 1:
            yield Line(" · ".join(throw.verdict for throw in self.rolls), "strong")
        if clusters := tuple(cluster for throw in self.rolls for cluster in _clusters(throw) if cluster):
            yield Faces(clusters)

    def working(self) -> Iterable[Part]:
        yield f"Read as: {self.reading}"
        yield self.summary

    def tools(self, view: View, logged: Logged) -> Iterable[Part]:
        again = secret if self.secret else roll
        if not _can_roll(view, self.notation):
            return
        yield row(again.button("Roll this again", dice=self.notation), chance.button("Its odds", dice=self.notation))


def _clusters(throw: Throw) -> Iterable[tuple[dice.Shown, ...]]:
    heights = [height for _, height in throw.sets or ()]
    yield from (tuple(die for die in throw.dice if die.face == height) for height in heights)
    yield tuple(die for die in throw.dice if die.face not in heights)


class MyRolls(Record, stored="my_rolls"):
    """A seat's last open roll and its saved ones. Its id is the seat's."""

    last: str = ""
    saved: dict[str, str] = field(default_factory=dict)

    lasting = True

    def audience(self) -> Audience:
        return only(self.id)


def _mine(state: StateReader) -> MyRolls:
    return state.get(MyRolls, state.me.id) or MyRolls(id=state.me.id)


def _meant(state: StateReader, text: str) -> str:
    """A saved roll's name stands for its dice, with the name as the reason unless it has one."""
    name = next((name for name in _mine(state).saved if folded(name) == folded(text)), None)
    return text if name is None else _mine(state).saved[name]


@dataclass(frozen=True, eq=False)
class RollNames:
    """Declare one to let a seat's free rolls name its numbers, as in `2d6+physical`."""

    of: Callable[[StateReader], Mapping[str, int]]


def _names(state: StateReader) -> dict[str, int]:
    return {name: value for each in state.game.declared(RollNames) for name, value in each.of(state).items()}


def _can_roll(state: StateReader, text: str) -> bool:
    """It may name a number that this seat's character lacks."""
    return passes(read, text) or passes(read, text, _names(state))


def rolled(who: str, text: str, hand: Hand, names: Mapping[str, int] | None = None) -> Roll:
    result = dice.roll(text, hand, names)
    drawn = sum(len(each.dice) for each in result.rolls) <= MOST_DICE_DRAWN
    throws = tuple(
        Throw(
            faces=tuple(each.faces),
            total=each.total,
            passed=each.passed,
            sets=None if each.sets is None else tuple((width, height) for width, height in each.sets),
            verdict=each.verdict,
            dice=tuple(each.dice) if drawn else (),
        )
        for each in result.rolls
    )
    return Roll(
        who=who,
        notation=result.notation,
        reading=result.reading,
        reason=result.reason,
        rolls=throws,
        summary=result.summary(),
        secret=hand.secret,
    )


@command("roll", aliases=("r",))
def roll(tx: Transaction, dice: Notation) -> None:
    """Roll dice in the open, with a reason after them if you like; or roll one that you saved, by name."""
    text = _meant(tx, dice)
    entry = rolled(tx.me.name, text, tx.dice, _names(tx))
    if _MEANT_SECRET.search(entry.reason or ""):
        raise Refusal("bad_usage", f"/roll is in the open: for a secret one, type /secret {entry.notation}.")
    tx.tell(entry)
    if _mine(tx).last != text:
        tx.put(replace(_mine(tx), last=text))
    happen(tx, DICE_ROLLED, tx.me, total=entry.rolls[0].total)


@command("secret", aliases=("gmroll",))
def secret(tx: Transaction, dice: Notation) -> None:
    """Roll dice that only you will see."""
    tx.tell(rolled(tx.me.name, _meant(tx, dice), tx.secret_dice, _names(tx)), only(tx.me.id))


def odds_parts(text: str, budget: float, names: Mapping[str, int] | None = None) -> Iterable[Part]:
    """Only cheap odds are worked out here, in the server's own process. The odds page takes the dearer ones."""
    yield from _odds_parts(text, budget, tuple((names or {}).items()))


@kept(1_000_000)
def _odds_parts(text: str, budget: float, names: tuple[tuple[str, int], ...]) -> tuple[Part, ...]:
    odds = dice.odds(text, budget, dict(names))
    exact = f" ({odds.chance})" if odds.chance and odds.chance.denominator < 10**9 else ""
    return (chart_of(odds.reading + exact, odds), *([quiet(odds.note)] if odds.note else []))


@query("chance")
def chance(view: View, dice: Notation) -> Card:
    """Show the exact odds of a roll, without rolling."""
    return card("chance", f"Odds of {dice}", *odds_parts(_meant(view, dice), 6 * LIVE_BUDGET, _names(view)))


def _live_odds(command: Command) -> Callable[[View, str], Iterable[Part]]:
    """The offer of digit dice is the same command again, so a secret roll stays one."""

    def preview(view: View, dice: str) -> Iterable[Part]:
        text, names = _meant(view, dice), _names(view)
        if digits := with_digit_dice(text, names):
            verb = {roll.name: "Roll {}", secret.name: "Roll {} in secret"}.get(command.name, "Odds of {}")
            yield row(command.button(f"{verb.format(read(digits, names).notation)} instead", dice=digits))
        yield from odds_parts(text, LIVE_BUDGET, names)

    return preview


roll.quick_preview(_live_odds(roll))
secret.quick_preview(_live_odds(secret))
chance.quick_preview(_live_odds(chance))


@command("dice", nature="talk")
def type_dice(tx: Transaction, faces: Annotated[str, Arg("Faces", hint="4 6", most=600)] = "") -> None:
    """Type in real dice that you have thrown: your next roll uses them, and is marked. With no faces, clear them."""
    words, me = tuple(re.findall(r"[^\s,;]+", faces)), tx.me.id
    if not words:
        tx.drop(TypedFaces(id=me, faces=()))
        tx.note("Your typed-in dice are cleared.", only(me))
        return
    if not tx.peek(TYPED_DICE):
        raise Refusal(
            "switched_off", "This group has turned typed-in dice off: /propose typed_dice = yes to allow them."
        )
    if len(words) > MOST_TYPED:
        raise Refusal("too_many", f"Type in {MOST_TYPED} dice at most.")
    if stray := next((word for word in words if not could_be_face(word)), None):
        raise Refusal("bad_face", f"“{stray[:20]}” is no face of a die: give numbers, + 0 -, or heads or tails.")
    tx.put(TypedFaces(id=me, faces=words))
    tx.note(f"Your next dice are the real ones that you typed in: {' '.join(words)}.", only(me))


@command("save", "{name} = {dice}", nature="talk")
def save(tx: Transaction, name: Annotated[str, Arg(hint="Sword", most=30)], dice: Notation) -> None:
    """Save a roll under a name, to roll it with one tap or /roll NAME."""
    saved = {each: text for each, text in _mine(tx).saved.items() if folded(each) != folded(name)}
    if len(saved) >= MOST_SAVED:
        raise Refusal("too_many", f"You have {MOST_SAVED} saved rolls already: /unsave one first.")
    tx.put(replace(_mine(tx), saved=saved | {name: _with_reason(tx, dice, name)}))
    tx.note(f"Saved “{name}”: {dice}.", only(tx.me.id))


def _with_reason(state: StateReader, text: str, reason: str) -> str:
    trial = dice.roll(text, CyclingDice(), _names(state))
    return f"{trial.notation} # {trial.reason or reason}"


@command("unsave", nature="talk")
def unsave(tx: Transaction, name: Annotated[str, Arg(options=lambda state: _mine(state).saved)]) -> None:
    """Forget a saved roll."""
    tx.put(replace(_mine(tx), saved={each: text for each, text in _mine(tx).saved.items() if each != name}))


@query("fairness")
def fairness(view: View) -> Card:
    """Compare the faces of the group's open rolls with what fair dice would give."""
    parts: list[Part] = []
    for tally in sorted(view.all(Tally), key=lambda each: (len(each.id), each.id)):
        faces = {"fudge": (-1, 0, 1), "coin": (-1, 1)}.get(tally.id) or range(1, int(tally.id[1:]) + 1)
        thrown = sum(tally.counts.values())
        fair = Series("Fair dice", tuple((str(face), Fraction(1, len(faces))) for face in faces))
        ours = Series("Ours", tuple((str(face), Fraction(tally.counts.get(face, 0), thrown)) for face in faces))
        parts.append(Chart(f"{tally.id}: {counted(thrown, 'die', 'dice')} thrown", (fair, ours)))
    advice = "Secret and typed-in dice are not counted. Fair dice look lumpy until there have been hundreds."
    return card("fairness", "Are our dice fair?", *parts or ["No dice have been rolled yet."], quiet(advice))


@panel(Place.QUICK)
def quick_rolls(view: View) -> Iterable[Card]:
    mine = _mine(view)
    again = roll.button(f"↻ {mine.last[:24]}", dice=mine.last) if mine.last and _can_roll(view, mine.last) else None
    if again or mine.saved:
        yield card("quick", "", row(again, *(roll.button(name, dice=name) for name in mine.saved)))


@panel(Place.ME, 90)
def my_dice(view: View) -> Iterable[Card]:
    typed = view.get(TypedFaces, view.me.id)
    yield card(
        "dice",
        "Dice",
        *(Item(name, text, (unsave.button("Forget", name=name),)) for name, text in _mine(view).saved.items()),
        Item("Typed in", " ".join(typed.faces), (type_dice.button("Clear"),)) if typed else None,
        save.form(view, "Save a roll"),
        type_dice.form(view, "Type in real dice").sent_as("Use these") if view.peek(TYPED_DICE) else None,
        fairness.button("Are our dice fair?"),
        folded=not typed,
    )
