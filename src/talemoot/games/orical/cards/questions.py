"""The card on which questions are written, with what is known beside it."""

import re
from collections.abc import Iterable
from heapq import nlargest
from operator import itemgetter

from talemoot.games.orical.cards.open_questions import drop_button
from talemoot.games.orical.commands.asking import ask, ask_family
from talemoot.games.orical.commands.corrections import object_to
from talemoot.games.orical.commands.ideas import brainstorm
from talemoot.games.orical.commands.muster import start_fight
from talemoot.games.orical.rules.campaign import Campaign
from talemoot.games.orical.rules.fights import Fight, current_fight
from talemoot.games.orical.rules.ideas import brainstorming
from talemoot.games.orical.rules.party import standing
from talemoot.games.orical.rules.questions import Fact, Question, condition, facts, prompts_on, scale
from talemoot.games.orical.rules.roles import arbitrates, may_lead
from talemoot.kit import (
    OMIT,
    Card,
    Fixed,
    Item,
    Offer,
    Part,
    Pick,
    Place,
    Search,
    View,
    card,
    panel,
    query,
    quiet,
    remembered,
    row,
    rules_help,
)

FACTS_BESIDE_FORM = 3
FACTS_IN_PANE = 12

_FILLER = frozenset({"does", "there", "that", "this", "they", "them", "their", "have", "with", "from", "were", "will"})


def _fact_item(fact: Fact) -> Item:
    return Item(fact.words, badge="YES" if fact.yes else "NO", mentions=fact.words, key=fact.id)


def _keywords(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w{4,}", text.casefold()) if word not in _FILLER}


@remembered
def _known_words(view: View) -> Iterable[tuple[set[str], Fact]]:
    return tuple((_keywords(fact.words), fact) for fact in facts(view))


@ask.quick_preview
def _related(view: View, question: str) -> Iterable[Part]:
    """Earlier answers bind, so those that share a word with the question are brought up as it is typed."""
    wanted = _keywords(question)
    shared = [(len(wanted & words), fact) for words, fact in _known_words(view)]
    if related := [fact for count, fact in nlargest(FACTS_BESIDE_FORM, shared, itemgetter(0)) if count]:
        yield quiet("Already known:")
        yield from map(_fact_item, related)


def _ask_form(view: View, **hidden: Fixed) -> Offer:
    odds = Pick(scale(view), buttons=True) if view.solo else OMIT
    label = "Ask" if arbitrates(view) else "Suggest"
    return ask.form(view, label, odds=odds, idea=OMIT, **hidden).opened().main()


def _lately(known: list[Fact]) -> list[Part]:
    return [*map(_fact_item, known[:FACTS_BESIDE_FORM]), Search("Search all answers", "answer")] if known else []


@query("new-question")
def question_form(view: View) -> Card:
    """Show the form for a question."""
    waits = {} if view.all(Question) else {"after": OMIT, "needs": OMIT}
    return card("new-question", "Ask a question", _ask_form(view, **waits), _family_form(view), *_lately(facts(view)))


@remembered
def _family_form(view: View) -> Offer:
    return ask_family.form(view, "Ask a family of questions")


@remembered
def _just_obvious(view: View) -> str:
    """The id of the latest answer, if it was given without a roll."""
    return next((each.id for each in facts(view)[:1] if each.obvious), "")


@panel(Place.NOW, 60)
def asking(view: View) -> Iterable[Card]:
    """It stands under the story all evening, so it is as short as it can be. In a fight a chip takes its place."""
    if view.one(Fight).round:
        return
    obvious, campaign = _just_obvious(view), view.one(Campaign)

    def more() -> Iterable[Part]:
        yield row(
            question_form.button("Ask with a skill check").noted("or a condition"),
            brainstorm.button("Call a brainstorm") if may_lead(view) and not brainstorming(view) else None,
        )
        yield from _lately(facts(view))

    yield card(
        "ask",
        "",
        object_to.button("Not so obvious: I object", fact=obvious) if obvious else None,
        _ask_form(view, skill=OMIT, after=OMIT, needs=OMIT),
        row(
            start_fight.button("Start a fight") if standing(view) and not current_fight(view) else None,
            view.fold("Skill checks, known facts", "other-ways", more).tagged("tool"),
        ).tagged("tool"),
        kicker=f"{campaign.rating} · {campaign.stakes.lethality}",
    )


@query("facts")
def show_facts(view: View) -> Card:
    """List the latest answers."""
    known: list[Part] = [_fact_item(fact) for fact in facts(view)]
    return card("facts", "What we know", Search("Search all answers", "answer"), *known or ["Nothing yet: /ask."])


@panel(Place.WORLD, 10)
def what_we_know(view: View) -> Iterable[Card]:
    known = facts(view)
    yield card(
        "known",
        "We know",
        *map(_fact_item, known[:FACTS_IN_PANE]),
        Search("Search all answers", "answer") if known else quiet("Every answer will be kept here."),
        None if known else question_form.button("Ask the first question"),
        show_facts.button("More") if len(known) > FACTS_IN_PANE else None,
    )


@remembered
def _to_come(view: View) -> tuple[Question, ...]:
    return tuple(each for each in view.all(Question) if each.after and not prompts_on(view, each))


@panel(Place.WORLD, 12)
def questions_to_come(view: View) -> Iterable[Card]:
    waiting = _to_come(view)
    items = [Item(each.words, condition(view, each), (row(drop_button(view, each)),), key=each.id) for each in waiting]
    family = _family_form(view)
    yield card("to-come", "Questions to come", *items, family, rules_help(view, "Questions"), folded=not waiting)
