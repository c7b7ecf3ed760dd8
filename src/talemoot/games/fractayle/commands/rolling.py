"""Rolling a test or a contest, what can be changed while one waits, and the moments that house rules can hang on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Self

from talemoot.games.fractayle.log.entries import Contest, Round, Test
from talemoot.games.fractayle.rules.character import CHARACTERS, Attribute, Character, check_attribute, testable
from talemoot.games.fractayle.rules.outcomes import leaders, succeeds
from talemoot.games.fractayle.rules.scoring import (
    Effort,
    Score,
    bonus_of,
    check_difficulty,
    far_from_home,
    help_of,
    throw,
    with_something,
)
from talemoot.games.fractayle.rules.settings import (
    BARD,
    CONTEST_BY,
    CONTEST_TIES,
    DIE,
    FABRIC_SHIFT,
    HELP,
    SPIRIT_ADDS,
    TIES_SUCCEED,
)
from talemoot.games.fractayle.rules.things import WEAPONS, named
from talemoot.kit import (
    Audience,
    Called,
    Moment,
    Played,
    Record,
    Refusal,
    RollSide,
    Seat,
    StateReader,
    Toggle,
    Transaction,
    Trigger,
    WaitingRolls,
    gap_mattered,
    happen,
    only,
    words,
)

# Fair dice all but never tie this often; typed-in ones can.
MOST_ROUNDS = 30

_OF_A_TEST = {
    "die": "the die's face",
    "total": "the die and all that was added",
    "difficulty": "the difficulty",
    "passed": "1 if it succeeded",
    "helpers": "how many helped",
}
CONTEST_WON = Moment("a contest is won", {"die": "the winner's die", "total": "the winner's total"})
TEST_FAILS = Moment("a test fails", _OF_A_TEST)
TEST_SUCCEEDS = Moment("a test succeeds", _OF_A_TEST)
TEST_ROLLED = Moment("a test is rolled", _OF_A_TEST)

MISHAP = Trigger(name="A 1 brings a mishap", when=TEST_ROLLED.name, condition="die == 1", then="draw", detail="Mishaps")
HARD_LESSONS = Trigger(
    name="Hard lessons",
    when=TEST_FAILS.name,
    condition="difficulty - total >= 5",
    then="modify",
    detail="+1 tests this scene",
)


def _subject(tx: Transaction, effort: Effort) -> Record:
    # A foe has no record, and a trigger with no subject would reach everyone.
    nobody = Seat(id="-", name=effort.name, number=0)
    return tx.get(Character, effort.character) or tx.get(Seat, effort.seat) or nobody


def roll_test(
    tx: Transaction, effort: Effort, difficulty: int, what: str, *, passive: bool = False, to: Audience = None
) -> Test:
    sides, bonus = tx.rule(DIE), bonus_of(tx, effort)
    hand = tx.secret_dice if to else tx.dice if passive else tx.dice_of(effort.seat or tx.me.id)
    score = throw(tx, effort.name, bonus, hand.d(sides))
    # The rule on ties is named only on a roll that it decides.
    passed = succeeds(score.total, difficulty, ties=score.total == difficulty and tx.rule(TIES_SUCCEED))
    test = Test(
        what=what,
        sides=sides,
        bonus=bonus,
        score=score,
        difficulty=difficulty,
        total=score.total,
        passed=passed,
        passive=passive,
    )
    tx.tell(test, to)
    if to:
        return test
    lent = sum(each.value for each in bonus.helpers)
    for setting, added in ((SPIRIT_ADDS, bonus.spirit or 0), (HELP, lent)):
        if passed and added and score.total - added <= difficulty:
            gap_mattered(tx, setting)
    if passed and any(far_from_home(tx, each) for each in effort.attributes):
        gap_mattered(tx, FABRIC_SHIFT)
    values = {"die": score.die, "total": score.total, "difficulty": difficulty, "helpers": len(bonus.helpers)}
    for moment in (TEST_ROLLED, TEST_SUCCEEDS if passed else TEST_FAILS):
        happen(tx, moment, _subject(tx, effort), None, passed=passed, **values)
    return test


def roll_rounds(
    count: int, roll: Callable[[int], Score], mark: Callable[[Score], int], *, again: bool
) -> tuple[tuple[Round, ...], list[int]]:
    """Every round of a roll-off, and the sides that lead after the last. Only tied leaders roll again."""
    rounds, left = [], list(range(count))
    for _ in range(MOST_ROUNDS):
        scores = {side: roll(side) for side in left}
        rounds.append(Round(scores=tuple(scores.values())))
        left = leaders({side: mark(score) for side, score in scores.items()})
        if len(left) == 1 or not again:
            break
    return tuple(rounds), left


def roll_contest(tx: Transaction, efforts: Sequence[Effort], what: str) -> None:
    sides, by_die = tx.rule(DIE), tx.rule(CONTEST_BY) == "die"
    bonuses = tuple(bonus_of(tx, each) for each in efforts)

    def roll(side: int) -> Score:
        effort = efforts[side]
        return throw(tx, effort.name, bonuses[side], tx.dice_of(effort.seat or tx.me.id).d(sides))

    again = tx.peek(CONTEST_TIES) == "reroll"
    rounds, ahead = roll_rounds(len(efforts), roll, lambda score: score.die if by_die else score.total, again=again)
    tied = len(rounds) > 1 or len(ahead) > 1
    if tied:
        tx.rule(CONTEST_TIES)
    winner = efforts[ahead[0]] if len(ahead) == 1 else None
    tx.tell(Contest(what=what, sides=sides, rounds=rounds, bonuses=bonuses, winner=winner.name if winner else ""))
    if tied:
        gap_mattered(tx, CONTEST_TIES)
    if winner:
        best = next(score for score in rounds[-1].scores if score.name == winner.name)
        if any(score.die > best.die for score in rounds[-1].scores):
            gap_mattered(tx, CONTEST_BY)
        happen(tx, CONTEST_WON, _subject(tx, winner), die=best.die, total=best.total)


class Call(Called, stored="fractayle.call"):
    """One effort against a difficulty or, with none, a contest of several."""

    what: str
    efforts: tuple[Effort, ...]
    difficulty: int | None = None
    strenuous: bool = False
    passive: bool = False
    secret: bool = False
    # What counts is nobody's choice, as in a spell.
    fixed: bool = False

    topic = "fractayle.roll"
    at_once = "/test"
    noun = "attribute or weapon"
    side_field = "character"
    loan_field = "attribute"

    @classmethod
    def side_choices(cls, state: StateReader) -> list[Character]:
        return CHARACTERS.all(state)

    @classmethod
    def usual_toggles(cls, state: StateReader, character: Any) -> list[str]:
        return [*testable(state, character), *(each.name for each in named(state, WEAPONS, character.weapons))]

    @classmethod
    def loan_choices(cls, state: StateReader) -> Sequence[str]:
        return tuple(Attribute)

    def title(self) -> str:
        names = words.listed(each.name for each in self.efforts)
        title = f"A contest between {names}" if self.difficulty is None else f"{names} against {self.difficulty}"
        return f"{title}: {self.what}" if self.what else title

    def sides(self, state: StateReader) -> list[RollSide]:
        return [
            RollSide(each.character or each.name, each.name, each.seat, each.character, bool(each.character))
            for each in self.efforts
        ]

    def _effort(self, side: str) -> Effort:
        return next(each for each in self.efforts if (each.character or each.name) == side)

    def _with(self, new: Effort) -> Self:
        return replace(self, efforts=tuple(new if each.name == new.name else each for each in self.efforts))

    def _attributes(self, state: StateReader, character: Character, picked: Sequence[object]) -> list[Toggle]:
        usable = [each for each in testable(state, character) if each is not Attribute.SPIRIT or self.strenuous]
        values = character.attributes
        return [Toggle(each, str(values.get(each, 0)), each in picked, each in usable) for each in Attribute]

    def _check_usable(self, state: StateReader, character: Character, attribute: Attribute) -> None:
        if check_attribute(state, character, attribute) is Attribute.SPIRIT and not self.strenuous:
            raise Refusal("forbidden", f"Spirit is for strenuous rolls: ask {state.holder(BARD).name} if this is one.")

    def toggles(self, state: StateReader, side: str) -> list[Toggle]:
        effort = self._effort(side)
        if self.fixed or not (character := state.get(Character, effort.character)):
            return []
        at_hand = named(state, WEAPONS, (*character.weapons, *effort.weapons))
        return self._attributes(state, character, effort.attributes) + [
            Toggle(
                each.name,
                words.signed(each.defence if effort.defending else each.bonus),
                each.name in effort.weapons,
                each in at_hand,
            )
            for each in state.things(WEAPONS)
        ]

    def toggled(self, state: StateReader, side: str, name: str, on: bool) -> Self:
        effort = self._effort(side)
        if name not in tuple(Attribute):
            return self._with(replace(effort, weapons=self.switched(effort.weapons, name, on)))
        if on:
            self._check_usable(state, state.need(Character, side), Attribute(name))
        return self._with(replace(effort, attributes=self.switched(effort.attributes, Attribute(name), on)))

    def _may_help(self, effort: Effort, helper: Played) -> bool:
        rivals = [each.character for other in self.efforts if other != effort for each in other.helpers]
        return bool(effort.character) and helper.id not in [*(each.character for each in self.efforts), *rivals]

    def loans(self, state: StateReader, side: str, helper: Any) -> list[Toggle]:
        effort = self._effort(side)
        lending = [each.attribute for each in effort.helpers if each.character == helper.id]
        return self._attributes(state, helper, lending) if self._may_help(effort, helper) else []

    def lent(self, state: StateReader, side: str, helper: Any, name: str, on: bool) -> Self:
        effort = self._effort(side)
        if not self._may_help(effort, helper):
            raise Refusal("forbidden", f"{helper.name} already has a side in this roll: leave the help to another.")
        helpers = tuple(each for each in effort.helpers if (each.character, each.attribute) != (helper.id, name))
        if on:
            self._check_usable(state, helper, Attribute(name))
            helpers += (help_of(helper, Attribute(name)),)
        return self._with(replace(effort, helpers=helpers))

    def to_beat(self, state: StateReader) -> int | None:
        return self.difficulty

    def with_difficulty(self, state: StateReader, difficulty: int) -> Self:
        return replace(self, difficulty=check_difficulty(state, difficulty))

    def counted(self, state: StateReader) -> tuple[Effort, ...]:
        """Only a roll that has waited can find a player silent."""
        return tuple(with_something(state, each) if self.id else each for each in self.efforts)

    def as_rolled(self, state: StateReader) -> Self:
        allowed = self.strenuous or state.holder(BARD).id in state.at_hand
        return replace(self, efforts=self.counted(state), strenuous=allowed)

    def check_complete(self, side: str) -> None:
        if not (self._effort(side).attributes or self._effort(side).numbers):
            raise Refusal("bad_value", "A roll needs an attribute: count the right one first, then take this one out.")

    def roll(self, tx: Transaction) -> bool:
        """Whether it was a test that succeeded."""
        efforts, to = self.counted(tx), only(self.caller) if self.secret else None
        if self.difficulty is None:
            roll_contest(tx, efforts, self.what)
            return False
        return roll_test(tx, efforts[0], self.difficulty, self.what, passive=self.passive, to=to).passed


ROLLS = WaitingRolls(Call, CHARACTERS)
