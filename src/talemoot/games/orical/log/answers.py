"""An answer, and the picture that reveals its odds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from talemoot.games.orical.log.dice import against, chart_for, odds_line
from talemoot.games.orical.log.rerolls import Rolled, reroll_tools
from talemoot.games.orical.rules.dice import Side, chance_of
from talemoot.games.orical.rules.questions import Fact, Reason, Vote, facts
from talemoot.games.orical.rules.roles import ARBITER
from talemoot.games.orical.rules.settings import TARGET
from talemoot.games.orical.words import signed
from talemoot.kit import (
    OMIT,
    Chart,
    Drawing,
    Faces,
    Fixed,
    Line,
    Logged,
    Offer,
    Part,
    Pick,
    Shape,
    StateReader,
    View,
    can_retract,
    percent,
    quiet,
    shape,
)

# The reveal's scale: how wide a point of odds is, and how tall a row of emblems.
STEP, ROW = 15, 16

_DOUBLES = {"friend": "Doubles: a friend arrives.", "foe": "Doubles: trouble arrives."}


class Answer(Rolled, stored="orical.answer"):
    question: str
    asker: str
    yes: bool
    # An obvious answer has no odds, target or dice.
    votes: tuple[Vote, ...] = ()
    target: int | None = None
    faces: tuple[int, ...] = ()
    arrival: Side | None = None
    reasons: tuple[Reason, ...] = ()
    # How the target was reached, and what the odds alone came to.
    method: str = ""
    figure: int | None = None
    overridden: bool = False
    obvious_to: str = ""
    # Its target was given as a plain number, so the odds had no part in it.
    by_hand: bool = False
    # For a correction: who made it and why, what the answer had been, and the id of the entry that said so.
    corrected_by: str = ""
    why: str = ""
    was: str = ""
    corrects: str = ""

    weight = "answer"

    def verdict(self) -> str:
        return "YES" if self.yes else "NO"

    def good(self) -> bool:
        return self.yes

    def headline(self) -> str:
        return self.question

    def story_line(self) -> str:
        return self.question

    def replaces(self) -> str:
        return self.corrects

    def _roll(self) -> str:
        if self.corrected_by:
            return f"corrected by {self.corrected_by} from {self.was}" + (f", because “{self.why}”" if self.why else "")
        if self.target is None:
            return f"obvious to {self.obvious_to}, so no roll"
        whose = "the Arbiter's own target" if self.overridden else "target set by hand at" if self.by_hand else "target"
        return f"{whose} {self.target}, rolled {against(self.faces, self.target)}"

    def text(self) -> str:
        doubles = f" {_DOUBLES[self.arrival]}" if self.arrival else ""
        return f"{self.verdict()}: “{self.question}” ({self._roll()}).{doubles}"

    def parts(self) -> Iterable[Part]:
        if self.target is not None:
            yield odds_line(self.faces, self.target)
            yield reveal(self.votes, self.target)
            yield Faces.of(self.faces)
        if self.target is None or self.overridden or self.by_hand:
            how = quiet(self._roll()[0].upper() + self._roll()[1:] + ".")
            yield how.tagged("odds") if self.target is None else how
        if self.arrival:
            yield Line(_DOUBLES[self.arrival], "strong")

    def working(self) -> Iterable[Part]:
        if self.asker:
            yield f"Asked by {self.asker}."
        yield from map(str, self.reasons)
        if self.target is None or self.figure is None:
            return
        yield " · ".join(f"{vote.who}: {vote.word} ({vote.odds})" for vote in self.votes)
        if not self.method.isdecimal():
            yield f"{self.method} of {', '.join(str(vote.odds) for vote in self.votes)}, rounded down: {self.figure}."
        elif not self.overridden:
            yield f"The target was set by hand at {self.figure}, whatever the odds."
        if self.overridden:
            yield f"The Arbiter set the target by hand at {self.target}."
        elif self.target != self.figure:
            yield f"House rules add {signed(self.target - self.figure)}."
        yield f"2d10: {against(self.faces, self.target)}. A yes had a chance of {percent(chance_of(self.target))}."

    def odds(self, state: StateReader) -> Chart | None:
        if not self.votes or self.overridden:
            return None
        target = state.try_out(TARGET, odds=[vote.odds for vote in self.votes])
        return chart_for(f"A yes to “{self.question}”", target)

    def tools(self, view: View, logged: Logged) -> Iterable[Part]:
        yield from reroll_tools(view, logged)
        if (fact := self._fact(view, logged)) and fact.obvious:
            yield view.command("object").button("I object: give odds instead", fact=fact)
        if self.votes and not self.overridden and view.holds(ARBITER) and can_retract(view, logged.action):
            targets = Pick(map(str, range(2, 21)), self.target)
            fixed = {"setting": Fixed(TARGET.key), "roll": Fixed(logged.action), "why": OMIT}
            yield view.command("override").form(view, "Set another target, keeping the dice", value=targets, **fixed)

    def _fact(self, state: StateReader, logged: Logged) -> Fact | None:
        """A fact that names no entry is known by its words."""
        alike = [each for each in facts(state) if (each.words, each.yes) == (self.question, self.yes)]
        return next((each for each in alike if each.entry in (str(logged.id), "")), None)

    def correction(self, view: View, logged: Logged) -> Offer:
        fixed = {"fact": Fixed(self._fact(view, logged)), "entry": Fixed(logged.id)}
        correct = view.command("correct-answer")
        form = correct.form(view, "Correct this", answer=self.verdict().lower(), wording=self.question, **fixed)
        return form.sent_as("Correct it")


@lru_cache(2048)
def _emblem(initial: str, colour: int, x: int, y: int, style: str) -> Shape:
    letter = shape("text", x=x, y=y + 4, text=initial)
    return shape("g", shape("circle", cx=x, cy=y, r=11), letter, style=f"{style} seat-{colour}")


@lru_cache(256)
def _scale(mark: int, floor: int, target: int) -> tuple[Shape, Shape, Shape]:
    """The rail, the stretch of it that is a yes, and the pointer."""
    pointer = shape("path", d=f"M{mark * STEP} {floor}l6 9h-12z")
    return (
        shape("rect", x=STEP // 2, y=floor - 2, width=20 * STEP, height=5, rx=2, style="odds-rail"),
        shape("rect", x=STEP // 2, y=floor - 2, width=mark * STEP - STEP // 2, height=5, rx=2, style="odds-yes"),
        shape("g", pointer, shape("text", x=mark * STEP, y=floor + 22, text=str(target)), style="odds-target"),
    )


@lru_cache(256)
def _tick(odds: int, floor: int) -> Shape:
    return shape("text", x=odds * STEP, y=floor + 20, text=str(odds), style="odds-tick")


def reveal(votes: Sequence[Vote], target: int) -> Drawing:
    """Each emblem lands on the scale at its odds, and a copy of it slides to the target."""
    mark = min(max(target, 1), 20)
    floor = ROW * max(Counter(vote.odds for vote in votes).values()) + 14
    *shapes, pointer = _scale(mark, floor, target)
    piled: Counter[int] = Counter()
    for vote in votes:
        whose, y = (vote.who[:1].upper(), vote.colour), floor - 15 - ROW * piled[vote.odds]
        piled[vote.odds] += 1
        shapes.append(_emblem(*whose, vote.odds * STEP, y, "odds-emblem"))
        shapes.append(_emblem(*whose, mark * STEP, y, f"odds-slider odds-from-{vote.odds - mark + 20}"))
    shapes += [*(_tick(odds, floor) for odds in sorted(piled) if abs(odds - mark) > 1), pointer]
    words = ", ".join(f"{vote.who} {vote.word.lower()}" for vote in votes)
    return Drawing(f"Odds: {words}. Target {target}.", 21 * STEP, floor + 26, tuple(shapes), "odds-reveal")
