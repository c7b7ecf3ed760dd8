"""Questions that are still open, the scale of odds, and the facts that answered questions have become."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from operator import attrgetter

from talemoot.games.orical.rules.dice import chance_of
from talemoot.games.orical.rules.settings import ODDS_SCALE, ODDS_WORDS
from talemoot.games.orical.words import listed, shortened
from talemoot.kit import (
    Audience,
    Moment,
    Option,
    Prompt,
    Record,
    Refusal,
    StateReader,
    Value,
    match,
    percent,
    remembered,
)

# Older facts are found by searching the log.
FACTS_KEPT = 60

ROLLED = Moment(
    "a question is rolled",
    {"yes": "1 for a yes", "doubles": "1 on doubles", "target": "its target", "total": "what the dice came to"},
)
ANSWERED = Moment("a question is answered", {"yes": "1 for a yes"}, personal=False)
DOUBLES_FALL = Moment("doubles bring someone", {"friend": "1 for a friend, 0 for foes"})
OPENED = Moment("a question opens")


class Needs(StrEnum):
    """The answer to an earlier question on which a later one is asked."""

    YES = "yes"
    NO = "no"
    EITHER = "either"

    def met_by(self, yes: bool) -> bool:
        return self is Needs.EITHER or yes == (self is Needs.YES)


class Reason(Value):
    who: str
    words: str

    def __str__(self) -> str:
        return f"{self.who}: “{self.words}”"


class Question(Record, stored="orical.question"):
    words: str
    asker: str
    reasons: tuple[Reason, ...] = ()
    # A skill that somebody must succeed at first, and the ids of those who have tried.
    skill: str = ""
    tried: tuple[str, ...] = ()
    # The id of a question that must be answered first.
    after: str = ""
    needs: Needs = Needs.EITHER
    # The Arbiter's own figure, in place of the average.
    target: int | None = None

    most = 60

    def label(self) -> str:
        return self.words


class Vote(Value):
    """One seat's odds."""

    who: str
    emblem: str
    colour: int
    word: str
    odds: int


class HeldOdds(Record, stored="orical.held_odds"):
    """The odds, still sealed, on a question that waits for another's answer. Its id is the question's."""

    votes: tuple[Vote, ...]

    def audience(self) -> Audience:
        return ()


class Fact(Record, stored="orical.fact"):
    number: int
    words: str
    asker: str
    yes: bool
    session: int
    # The action that called it obvious, where nobody rolled.
    obvious: int | None = None
    # The id of the entry that gave the answer.
    entry: str = ""
    # The questions that hung on which answer it got, and theirs in turn, as they stood then.
    hung: tuple[Question, ...] = ()

    def label(self) -> str:
        return self.words


def facts(state: StateReader) -> list[Fact]:
    """Latest first."""
    return sorted(state.all(Fact), key=attrgetter("number"), reverse=True)


@remembered
def asking_has_begun(state: StateReader) -> bool:
    """From then on, whatever the group has left unprepared must not stand in the way."""
    return bool(state.all(Fact) or state.all(Question))


def prompts_on(state: StateReader, question: Question) -> list[Prompt]:
    return [prompt for prompt in state.all(Prompt) if prompt.about == question.id]


def open_questions(state: StateReader) -> list[Option]:
    """Each by its words, and by the number that its card and the log give it."""
    questions = state.all(Question)
    numbers = [(each.id, prompt.id) for each in questions for prompt in prompts_on(state, each)]
    by_number = [Option(id, sign + number) for id, number in numbers for sign in ("#", "")]
    return [*(Option(each.id, each.words) for each in questions), *by_number]


def followers(state: StateReader, id: str) -> list[Question]:
    return [each for each in state.all(Question) if each.after == id]


def descendants(state: StateReader, id: str) -> list[Question]:
    """Each follower, and after it all that hang on that one."""
    return [each for next_one in followers(state, id) for each in (next_one, *descendants(state, next_one.id))]


def condition(state: StateReader, question: Question) -> str:
    if not (first := state.get(Question, question.after)):
        return ""
    if question.needs is Needs.EITHER:
        return f"After “{first.words}”"
    return f"Only if “{first.words}” is {question.needs}"


def scale(state: StateReader) -> list[Option]:
    """Words mislead, so each shows its true chance."""
    return [_on_the_scale(word, odds) for word, odds in zip(ODDS_WORDS, state.peek(ODDS_SCALE), strict=True)]


# There are only so many words and odds.
@cache
def _on_the_scale(word: str, odds: int) -> Option:
    return Option(str(odds), word, percent(chance_of(odds)))


def read_odds(text: str, choices: Iterable[Option]) -> str:
    """A word or its number, alone or together as in `Likely:13`."""
    choices = tuple(choices)
    try:
        return match(text.split(":")[0].strip(" .!"), choices, "odds").value
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        known = listed((f"{each.label.lower()} ({each.value})" for each in choices), "or")
        raise Refusal("not_found", f"“{shortened(text, 40)}” is not on the scale: give {known}.") from None
