"""The cards of a question that is suggested, or open for odds."""

from collections.abc import Iterable

from talemoot.games.orical.commands.asking import SUGGESTION, accept, merge
from talemoot.games.orical.commands.odds import ODDS, drop, give_reason, obviously, roll_now
from talemoot.games.orical.rules.questions import Question, condition, followers
from talemoot.games.orical.rules.roles import ARBITER, DICER, arbitrates, may_lead
from talemoot.kit import Fixed, Item, Part, Pick, Prompt, View, fold, quiet, remembered, row


@ODDS.shows
def _reasons(view: View, prompt: Prompt) -> Iterable[Part]:
    return _said_of(view, prompt.about)


@remembered
def _said_of(view: View, about: str) -> Iterable[Part]:
    question = view.need(Question, about)
    if question.after:
        yield quiet(f"{condition(view, question)}.")
    yield from (Item(each.words, each.who) for each in question.reasons)


@ODDS.shows_more
def _ways_to_close(view: View, prompt: Prompt) -> Iterable[Part]:
    return _closing_for_me(view, prompt.id, prompt.about, bool(prompt.answered))


@remembered
def _closing_for_me(view: View, number: str, about: str, answered: bool) -> tuple[Part, ...]:
    return _closing(view, number, about, answered and arbitrates(view))


@remembered
def _closing(view: View, number: str, about: str, rolls: bool) -> tuple[Part, ...]:
    question = view.need(Question, about)

    def more() -> Iterable[Part | None]:
        yield give_reason.form(view, "Give a reason", number=Fixed(number)).opened()
        if view.holds(DICER) and view.peek(view.game.settings["typed_dice"]):
            yield view.command("dice").form(view, "Use my real dice")
        if rolls:
            yield roll_now.form(view, "Set the target myself", number=Fixed(number)).sent_as("Roll")
        yield drop_button(view, question)

    buttons = row(
        None if question.after else obviously.button("Just yes", answer="yes", number=number),
        None if question.after else obviously.button("Just no", answer="no", number=number),
        roll_now.button("Roll now", number=number) if rolls else None,
        view.fold("Reasons and more", f"more-{number}", more).tagged("tool"),
    )
    return (buttons.tagged("tool"),)


def drop_button(view: View, question: Question) -> Part | None:
    return (
        drop.button("Drop the question", question=question).tagged("tool", "quiet")
        if question.asker == view.me.id or may_lead(view)
        else None
    )


def _family(view: View, question: Question) -> Iterable[Part]:
    for each in followers(view, question.id):
        yield Item(each.words, condition(view, each), key=each.id)
        yield from _family(view, each)


@SUGGESTION.shows
def _suggestion_parts(view: View, prompt: Prompt) -> Iterable[Part]:
    question, number = view.need(Question, prompt.about), Fixed(prompt.id)
    terms = [f"Suggested by {view.name(question.asker)}", condition(view, question)]
    yield quiet(". ".join(filter(None, [*terms, question.skill and f"Needs {question.skill}"])) + ".")
    yield from _family(view, question)
    if view.me.id not in prompt.awaited and not may_lead(view):
        arbiter = view.holder(ARBITER)
        beside = accept.button(f"{arbiter.name} accepts", number=prompt.id).by(arbiter.id).main()
        yield row(beside if arbiter.id in view.at_hand else None, drop_button(view, question))
        return
    others = [each for each in view.all(Question) if each.id != question.id]
    label = "Accept" if view.holds(ARBITER) else "Open it without the Arbiter"
    yield row(accept.button(label, number=prompt.id).main(), drop_button(view, question))
    yield fold(
        "Reword or merge",
        accept.form(view, "Ask it so", number=number).opened(),
        merge.form(view, "Merge with another", number=number, into=Pick(others)) if others else None,
    ).tagged("tool")
