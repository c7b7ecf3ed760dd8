"""What the cast shows of an NPC, their secret sheet, and the bestiary."""

from collections.abc import Iterable

from talemoot.games.sor.cards.bodies import gauge, outline
from talemoot.games.sor.cards.forms import with_input
from talemoot.games.sor.cards.gear import gear_parts
from talemoot.games.sor.cards.skill_rolls import prepare
from talemoot.games.sor.cards.wounds import wound_tools
from talemoot.games.sor.content.foes import FOES
from talemoot.games.sor.content.settings import GM
from talemoot.games.sor.rules.skills import Stat
from talemoot.games.sor.state.battle.fight import Fighter
from talemoot.games.sor.state.bodies import body_of, living
from talemoot.games.sor.state.creatures import Npc, Person, npcs, secrets_of
from talemoot.games.sor.state.fields import NO_LEADER
from talemoot.games.sor.state.gear import gear_named
from talemoot.games.sor.state.prepared import known_to_gm
from talemoot.kit import (
    Card,
    Fixed,
    Item,
    Line,
    Offer,
    Pairs,
    Part,
    Pick,
    Side,
    View,
    added_parts,
    card,
    fold,
    passes,
    query,
    quiet,
    row,
    words,
)


def looks(foe: Npc) -> str:
    kind = f"{'large ' if foe.large else ''}{foe.race or 'creature'}"
    standing = {"leader": foe.leader, "ally": foe.ally}
    return ", ".join(
        [kind, *(word for word, holds in standing.items() if holds), *(each.name.lower() for each in foe.gear)]
    )


def _numbers_wanted(view: View, person: Npc) -> Offer:
    kinds = Pick([each.name for each in known_to_gm(view, FOES).values()])
    return view.command("give-numbers").form(view, "Give them a kind's numbers", who=Fixed(person), kind=kinds)


@query("npc-sheet", who=GM)
def npc_sheet(view: View, foe: Person) -> Card:
    """Show a foe's secret stats, with your tools for it."""
    secrets = secrets_of(view, foe)
    talents = secrets.talents
    return card(
        f"npc-{foe.id}",
        foe.name,
        _numbers_wanted(view, foe) if foe.only_named else quiet(looks(foe)),
        row(outline(body_of(view, foe)), Pairs(tuple((str(stat), str(talents.stat(stat))) for stat in Stat))),
        Line(secrets.notes, "story") if secrets.notes else None,
        row(
            *(prepare.button(f"{name} {skill}", skill=name, who=foe) for name, skill in talents.skills.items()),
            prepare.button("Another skill", who=foe),
        ),
        fold("Gear", *gear_parts(view, foe)),
        *added_parts(view, foe),
        *wound_tools(view, foe.id),
        view.command("change-npc").form(view, "Change", foe=Fixed(foe), whole=Fixed(True)).tagged("tool"),
        row(
            view.command("reveal").button("Reveal", foe=foe) if foe.hidden else None,
            None if view.get(Fighter, foe.id) else view.command("dismiss").button("Dismiss", foes=[foe]).tagged("tool"),
        ),
        kicker="For the GM's eyes",
    )


def _bringing_in(view: View, kind: str, gear: Iterable[str]) -> Part:
    if unknown := [each for each in gear if not passes(gear_named, view, each)]:
        return Line(f"The rules have no {words.listed(unknown, 'or')}: give them other gear, above.", "warning")
    return row(*(view.command("npc").button(f"+{n}", kind=kind, count=n) for n in (1, 2, 3, 6)))


@query("bestiary", who=GM)
def bestiary(view: View) -> Card:
    """Pick ready-made foes, or make your own."""
    kinds = known_to_gm(view, FOES).values()
    ready = [
        Item(
            each.name,
            "; ".join(filter(None, [str(each), each.stats, each.skills])),
            (_bringing_in(view, each.name, each.gear),),
            key=each.name,
        )
        for each in kinds
    ]
    own = view.command("npc").form(view, "Named, hidden or your own", kind=Pick([each.name for each in kinds]))
    return card("bestiary", "Bring in foes", own.sent_as("Bring them in"), *ready)


@query("plan-ambush", who=GM)
def plan_ambush(view: View) -> Card:
    """Show the form that brings in a band of foes and starts the fight."""
    kinds = known_to_gm(view, FOES).values()
    chiefs = [each.name for each in kinds if each.large or each.talents().skill("Inspire").rank]
    form = view.command("ambush").form(
        view,
        "Spring it",
        kinds=Pick([each.name for each in kinds]),
        leader=Pick([NO_LEADER, *chiefs], NO_LEADER),
        count=Pick(map(str, range(1, 7)), str(min(max(len(living(view)), 1), 6)), buttons=True),
    )
    return card(
        "ambush", "An ambush", with_input(form, "count", label="How many spring out, besides a leader").opened()
    )


def cast_row(view: View, member: Npc) -> Iterable[Part | None]:
    """What anyone can see of them, once there is something to see."""
    if member.kind != "person":
        return
    body, fighter = body_of(view, member), view.get(Fighter, member.id)
    sheet = npc_sheet.button("Sheet", foe=member).tagged("tool") if view.holds(GM) else None
    if member.only_named and not fighter:
        yield sheet
        return
    state = filter(None, [(fighter or member).left, *body.troubles])
    yield gauge(body).tagged(key="wounds")
    yield quiet(" · ".join([looks(member), *state])).tagged("fact", key="looks")
    yield sheet


def cast_tools(view: View) -> Iterable[Part]:
    if not view.holds(GM):
        return
    yield bestiary.button("Bring in foes")
    foes = [each for each in npcs(view) if each.side is Side.FOE and not view.get(Fighter, each.id)]
    if beaten := [each for each in foes if each.left or body_of(view, each).down]:
        yield view.command("dismiss").button("Clear away the beaten", foes=beaten).tagged("tool")
