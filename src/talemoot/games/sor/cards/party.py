"""The panels about heroes: one's own, the party, and what waits after a fight."""

from collections.abc import Iterable
from dataclasses import replace

from talemoot.games.sor.cards.bodies import outline
from talemoot.games.sor.cards.builder import ways_to_a_hero
from talemoot.games.sor.cards.chores import pick_up_offers
from talemoot.games.sor.cards.experience import passion_forms, shop
from talemoot.games.sor.cards.gear import gear_parts
from talemoot.games.sor.cards.healing import care_offers
from talemoot.games.sor.cards.roll_entries import second_chances
from talemoot.games.sor.cards.sheet import SHEETS, health_lines, passion_lines
from talemoot.games.sor.cards.skill_rolls import prepare, skill_buttons
from talemoot.games.sor.content.advantages import TECHNIQUES
from talemoot.games.sor.content.settings import GM
from talemoot.games.sor.rules.skills import Stat
from talemoot.games.sor.state.battle.fight import Fight
from talemoot.games.sor.state.bodies import body_of, living
from talemoot.games.sor.state.creatures import Hero, my_heroes
from talemoot.kit import Card, Pairs, Part, Pick, Place, View, card, fold, panel, remembered, row


def _stats(hero: Hero) -> Pairs:
    return Pairs(tuple((str(stat), str(hero.talents.stat(stat))) for stat in Stat))


@remembered
def _skills(view: View, id: str) -> Part:
    hero = view.need(Hero, id)
    another = prepare.button("Another skill", who=hero).tagged("tool")
    return row(*skill_buttons(view, hero, hero.talents.skills), another, grid=True).tagged(key="skills")


@remembered
def _gear(view: View, id: str) -> Part:
    return fold("Gear", *gear_parts(view, view.need(Hero, id)))


def _in_play(view: View, hero: Hero) -> Iterable[Part]:
    body = body_of(view, hero)
    known = [each.name for each in view.things(TECHNIQUES) if each.name in hero.techniques]
    yield row(outline(body), _stats(hero)).tagged("fact", "lead", key="body")
    yield from health_lines(view, hero)
    if not body.down:
        yield _skills(view, hero.id)
    yield row(*(view.command("technique").button(name, technique=name, hero=hero) for name in known)).tagged(
        key="techniques"
    )
    yield care_offers(view, hero)
    yield view.fold("Passions", "Passions", lambda: [*passion_lines(hero), row(*passion_forms(view, hero))])
    yield _gear(view, hero.id)
    yield shop.button("Spend XP", hero=hero).noted(f"{hero.xp} XP").tagged("tool")


def _awarding(view: View) -> Iterable[Part]:
    if view.holds(GM) and (able := living(view)):
        yield view.command("award").form(view, "Award XP", xp=1, who=Pick(able)).tagged("tool")


MY_SHEETS = SHEETS.my_panel(_in_play)
# After one's own sheet, where a phone shows both in one tab.
PARTY = replace(SHEETS.party_panel(_awarding, "Heroes"), order=20)


@panel(Place.NOW, 45)
def after_the_fight(view: View) -> Iterable[Card]:
    if view.one(Fight).round:
        return
    for hero in my_heroes(view):
        if body_of(view, hero).dead:
            farewell = view.command("retire").button(f"Lay {hero.name} to rest", hero=hero)
            yield card(
                f"dead-{hero.id}", f"{hero.name} is dead", fold("Take a new hero", *ways_to_a_hero(view)), farewell
            )
        elif (care := card(f"care-{hero.id}", "See to the wounds", care_offers(view, hero), kicker=hero.name)).parts:
            yield care
        if lying := list(pick_up_offers(view, hero)):
            yield card(f"thrown-{hero.id}", "", row(*lying), kicker=f"{hero.name} has thrown a weapon")


@panel(Place.NOW, 44)
def luck_at_hand(view: View) -> Iterable[Card]:
    for hero in my_heroes(view):
        if offers := list(second_chances(view, hero)):
            yield card(f"luck-{hero.id}", "", row(*offers), kicker=f"{hero.name}'s last roll had no match")


@panel(Place.QUICK, 20)
def quick_skills(view: View) -> Iterable[Card]:
    able = [hero for hero in my_heroes(view) if not body_of(view, hero).down]
    if able and not view.one(Fight).round:
        yield card("skills", "", row(*(prepare.button(f"{hero.name}: roll a skill", who=hero) for hero in able)))
