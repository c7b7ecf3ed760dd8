"""The form for one fighter's plan, with each action's pool and chance."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from talemoot.games.sor.cards.battle.stunts import stunt_button
from talemoot.games.sor.cards.battle.wording import action_odds, plan_odds
from talemoot.games.sor.cards.forms import with_input
from talemoot.games.sor.cards.skill_rolls import passion_pick
from talemoot.games.sor.rules.body import Location
from talemoot.games.sor.rules.clash import ROLLED, Action
from talemoot.games.sor.rules.races import Race
from talemoot.games.sor.state.battle.fight import DECLARING, Fight, Fighter, Plan, can_be_hit, targets
from talemoot.games.sor.state.battle.plans import completed, plan_fault, plan_pool, workable
from talemoot.games.sor.state.battle.waiting import fighter_for
from talemoot.games.sor.state.bodies import wieldable
from talemoot.games.sor.state.creatures import Creature, Hero, Who, creature, talents_of
from talemoot.games.sor.state.fields import MORE, Declared, Rolled
from talemoot.games.sor.state.hits import location_at
from talemoot.kit import OMIT, Card, Fixed, Line, Offer, Option, Pairs, Part, Pick, View, card, query, quiet, words


def _or_none(options: Iterable[str | Creature], chosen: str | None, none: str) -> Pick:
    """A choice that has been made can be unmade."""
    return Pick([Option("", none), *options] if chosen else options, chosen)


def plan_form(view: View, fighter: Fighter, label: str, *, whole: bool) -> Offer:
    """It is filled with the `whole` of their plan, or else with only what a new plan is likely to share with it."""
    who, plan = creature(view, fighter.id), fighter.plan.without_stunt()
    if not whole:
        plan = replace(plan, actions=(Action.ATTACK,), second_target="", called=None, bonus=0, thrown=False)
    reachable, weapons = targets(view, who), wieldable(view, who)
    # A plan with no attack in it may still name someone who has since left, or a weapon that has been put down.
    if reachable and not can_be_hit(view, plan.target):
        plan = replace(plan, target=reachable[0].id)
    if plan.weapon not in (each.name for each in weapons):
        plan = replace(plan, weapon=weapons[0].name, thrown=False)
    first, *also = plan.actions
    odds = action_odds(view, fighter, plan)
    actions = [
        Option(action, action.capitalize(), odds.get(action, ""))
        for action in Action
        if action is Action.ATTACK or not plan_fault(view, fighter, replace(plan, actions=(action,), called=None))
    ]
    repeats = [action for number, action in enumerate(also) if action in also[:number]]
    skills = talents_of(view, who).skills
    used = {"Dodge", "Parry", *(each.category.skill for each in weapons)}
    experts = [name for name, skill in skills.items() if name in used and skill.expert and isinstance(who, Hero)]
    faces = [Option(str(face), f"{face}: {location_at(view, face)}") for face in range(10, 0, -1)]
    has_master = any(skill.master and skill.expert for name, skill in skills.items() if name in used)
    faces = ([Option("0", "10, or my master die")] if has_master else []) + faces
    form = view.command("declare").form(
        view,
        label,
        target=Pick(reachable, plan.target),
        weapon=Pick([each.name for each in weapons], plan.weapon),
        serves=plan.serves if isinstance(who, Hero) else OMIT,
        expert=Pick(faces, plan.expert or faces[0]) if experts else OMIT,
        also=Pick([*ROLLED, *repeats], also),
        second_target=_or_none(reachable, plan.second_target, "The same target"),
        expendable=_or_none(ROLLED, plan.expendable, "The cheapest"),
        called=_or_none(Location, plan.called, "No"),
        bonus=plan.bonus,
        thrown=plan.thrown,
        neglects=passion_pick(who, plan.neglects),
        gentle=plan.gentle if who.race is Race.ELF else OMIT,
        action=Pick(actions, first, buttons=True),
        who=Fixed(who),
        round=Fixed(view.one(Fight).round),
    )
    for name in ("also", "second_target", "called", "neglects", "bonus", "thrown"):
        if also if name == "also" else getattr(plan, name):
            form = with_input(form, name, section="")
    # The card must fit a phone, and most people fight with the one weapon that they carry.
    form = with_input(form, "expert", label=f"Expert die, for {words.listed(experts, 'or')}")
    return form if len(weapons) > 2 else with_input(form, "weapon", section=MORE)


@query("plan")
def show_plan(view: View, who: Who = "") -> Card:
    """Show the form for declaring, with each action's pool and chance."""
    fighter = fighter_for(view, who, DECLARING)
    doer = creature(view, fighter.id)
    whole = fighter.declared or not isinstance(doer, Hero)
    form = plan_form(view, replace(fighter, plan=workable(view, fighter)), "Declare", whole=whole)
    return card("plan", f"What does {doer.name} do?", form.opened(), stunt_button(doer))


def declare_preview(
    view: View, who: str, round: int, action: Declared, also: tuple[Rolled, ...], **details: Any
) -> Iterable[Part]:
    fighter = fighter_for(view, who, DECLARING)
    plan = completed(view, fighter, Plan(actions=tuple(map(Action, (action, *also))), **details))
    yield Pairs(tuple((each.capitalize(), odds) for each, odds in action_odds(view, fighter, plan).items()))
    if fault := plan_fault(view, fighter, plan):
        yield Line(fault, "warning")
    elif pool := plan_pool(view, fighter, plan):
        yield quiet(
            f"{words.listed(plan.actions).capitalize()}: {pool.working()}, {plan_odds(view, fighter, plan, pool)}"
        ).tagged("odds")
