"""The card on which questions are written, with what is known beside it."""

import re
from collections.abc import Iterable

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
    fold,
    panel,
    query,
    quiet,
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


@ask.quick_preview
def _related(view: View, question: str) -> Iterable[Part]:
    """Earlier answers bind, so those that share a word with the question are brought up as it is typed."""
    wanted = _keywords(question)
    found = sorted(facts(view), key=lambda fact: -len(wanted & _keywords(fact.words)))[:FACTS_BESIDE_FORM]
    if related := [_fact_item(fact) for fact in found if wanted & _keywords(fact.words)]:
        yield quiet("Already known:")
        yield from related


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


def _family_form(view: View) -> Offer:
    return ask_family.form(view, "Ask a family of questions")


@panel(Place.NOW, 60)
def asking(view: View) -> Iterable[Card]:
    """It stands under the story all evening, so it is as short as it can be. In a fight a chip takes its place."""
    if view.one(Fight).round:
        return
    known, campaign = facts(view), view.one(Campaign)
    other_ways = row(
        question_form.button("Ask with a skill check").noted("or a condition"),
        brainstorm.button("Call a brainstorm") if may_lead(view) and not brainstorming(view) else None,
    )
    yield card(
        "ask",
        "",
        object_to.button("Not so obvious: I object", fact=known[0]) if known and known[0].obvious else None,
        _ask_form(view, skill=OMIT, after=OMIT, needs=OMIT),
        row(
            start_fight.button("Start a fight") if standing(view) and not current_fight(view) else None,
            fold("Skill checks, known facts", other_ways, *_lately(known)).tagged("tool"),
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


@panel(Place.WORLD, 12)
def questions_to_come(view: View) -> Iterable[Card]:
    waiting = [each for each in view.all(Question) if each.after and not prompts_on(view, each)]
    items = [Item(each.words, condition(view, each), (row(drop_button(view, each)),), key=each.id) for each in waiting]
    family = _family_form(view)
    yield card("to-come", "Questions to come", *items, family, rules_help(view, "Questions"), folded=not waiting)
