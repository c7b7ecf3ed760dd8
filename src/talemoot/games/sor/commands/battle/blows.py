"""The end of a round: every chosen set takes effect, fastest first."""

from dataclasses import replace

from talemoot.games.sor.cards.battle.entries import Blow, Miss, Stunt
from talemoot.games.sor.commands.carrying import put_down
from talemoot.games.sor.commands.skill_rolls import SKILL_ROLLED
from talemoot.games.sor.commands.wounds import hit_landed, injure
from talemoot.games.sor.content import settings
from talemoot.games.sor.content.hit_locations import HIT_LOCATIONS
from talemoot.games.sor.rules.body import LIMBS, Damage, Location
from talemoot.games.sor.rules.clash import Action, Outcome, clash
from talemoot.games.sor.rules.sets import Set
from talemoot.games.sor.state.battle.fight import Fight, Fighter, acting, can_be_hit, with_heroes
from talemoot.games.sor.state.battle.last_clash import LastClash, claims_in
from talemoot.games.sor.state.battle.plans import can_throw, weapon_of
from talemoot.games.sor.state.battle.sets import acts_of, hit_with
from talemoot.games.sor.state.bodies import body_of
from talemoot.games.sor.state.creatures import Creature, Hero, Npc, creature
from talemoot.games.sor.state.hits import Hit, after_damage
from talemoot.kit import Moment, Transaction, gap_mattered, happen

FALLS = Moment(
    "a fighter falls",
    {"leader": "1 if they led their side", "half": "1 if half their side has now fallen", "foe": "1 on the foes' side"},
)


def _short_of_death(tx: Transaction, hit: Hit) -> Hit:
    while hit.after.dead and hit.taken.total:
        shock, killing = hit.taken
        taken = Damage(shock - 1, killing) if shock else Damage(0, killing - 1)
        hit = hit._replace(taken=taken, after=after_damage(tx, hit.before, hit.location, taken))
    return hit


def _attack(tx: Transaction, outcome: Outcome) -> Hit | None:
    act, guard = outcome.act, outcome.defence
    fighter, attacker, victim = tx.need(Fighter, act.actor), creature(tx, act.actor), creature(tx, act.target)
    facts = {"who": attacker.name, "attacker": attacker.id, "target": victim.name, "weapon": fighter.plan.weapon}
    if guard:
        tx.rule(settings.DEFENCE)
    if outcome.result != "done":
        tx.tell(
            Miss(
                **facts,
                number=act.number,
                set=act.set,
                defence=guard.action if guard else None,
                defence_set=guard.set if guard else None,
            )
        )
        return None
    full = hit_with(tx, fighter, act.set, victim)
    defender = tx.need(Fighter, victim.id)
    hit = _short_of_death(tx, full) if isinstance(victim, Hero) and (fighter.absent or defender.absent) else full
    victim = injure(tx, victim, hit.location, hit.taken, hit.after.wounds)
    tx.tell(
        Blow(
            **facts,
            number=act.number,
            set=act.set,
            location=hit.location,
            dealt=hit.dealt,
            armour=hit.armour,
            taken=hit.taken,
            before=hit.before.wounds,
            body=hit.after,
            defence=guard.action if guard else None,
            spared=hit != full,
        )
    )
    gap_mattered(tx, HIT_LOCATIONS)
    spilled = hit.location in LIMBS and hit.after.wounds[Location.TORSO] != hit.before.wounds[Location.TORSO]
    if spilled and hit.taken.shock:
        gap_mattered(tx, settings.OVERFLOW_KILLS)
    hit_landed(tx, victim, hit.location, hit.taken)
    return hit


def _tell_of_stunt(tx: Transaction, actor: str, found: Set | None, *, spoiled: bool = False) -> None:
    who, plan = creature(tx, actor), tx.need(Fighter, actor).plan
    if spoiled:
        tx.rule(settings.HITS_SPOIL)
    tx.tell(Stunt(who=who.name, skill=plan.skill, deed=plan.deed, set=found, spoiled=spoiled))
    happen(tx, SKILL_ROLLED, who, width=found.width if found else 0, height=found.height if found else 0)


def leave(tx: Transaction, fighter: Fighter, how: str) -> None:
    tx.put(replace(tx.need(Fighter, fighter.id), left=how))
    tx.note(f"{creature(tx, fighter.id).name} has {how}.")


def tell_of_fall(tx: Transaction, fallen: Creature, later: int = 0) -> None:
    """`later` of their side fell after them, in the same round."""
    everyone = [creature(tx, each.id) for each in tx.all(Fighter)]
    side = [each for each in everyone if with_heroes(each) == with_heroes(fallen)]
    down = sum(body_of(tx, each).down for each in side) - later
    half = 2 * down >= len(side) > 2 * (down - 1)
    happen(tx, FALLS, fallen, leader=isinstance(fallen, Npc) and fallen.leader, half=half, foe=not with_heroes(fallen))


def _keep_aim_and_load(tx: Transaction, fighter: Fighter) -> None:
    plan, round = fighter.plan, tx.one(Fight).round
    aim = (fighter.aim * (fighter.aimed_at == plan.target) + 1) * (plan.actions == (Action.AIM,))
    slow = weapon_of(tx, creature(tx, fighter.id), plan).slow * plan.attacks
    loaded = fighter.loaded | ({plan.weapon: round + slow + 1} if slow else {})
    tx.put(replace(fighter, aim=aim, aimed_at=plan.target if aim else "", loaded=loaded, was_hurt=False))


def _let_go(tx: Transaction, fighter: Fighter) -> None:
    """A weapon that is thrown lies where it fell, hit or miss."""
    plan = fighter.plan
    for _ in range(plan.actions.count(Action.ATTACK) if plan.thrown else 0):
        if can_throw(weapon := weapon_of(tx, who := creature(tx, fighter.id), plan)):
            gear = put_down(tx, who, weapon.name)
            tx.put(replace(creature(tx, who.id), thrown=(*who.thrown, gear)))
            tx.note(f"{who.name}'s {gear.name} lies where it fell, until it is picked up.")


def play_out(tx: Transaction) -> None:
    fighters = acting(tx)
    present = tuple(each.id for each in tx.all(Fighter) if can_be_hit(tx, each.id))
    attackers = tuple(each.id for each in fighters if each.plan.attacks)
    unasked = {each.id: each.throw for each in fighters if each.throw and not each.asked}
    claimed = {each.id: each.throw for each in fighters if each.throw and claims_in(each.throw)}
    round = tx.one(Fight).round
    tx.put(LastClash(action=tx.id, present=present, attackers=attackers, unasked=unasked, round=round, claimed=claimed))
    acts = acts_of(tx, fighters)
    for fighter in fighters:
        _keep_aim_and_load(tx, fighter)
    gone = {each.id for each in tx.all(Fighter) if each.left}
    fallen: list[Creature] = []
    attacked: set[str] = set()
    for outcome in clash(acts, gone, tx.peek(settings.DEFENCE), spoils=tx.peek(settings.HITS_SPOIL)):
        act = outcome.act
        attacked |= {act.actor} if act.action is Action.ATTACK else set()
        if act.action is Action.STUNT:
            _tell_of_stunt(
                tx, act.actor, act.set if outcome.result == "done" else None, spoiled=outcome.result == "spoiled"
            )
        elif outcome.result == "spoiled":
            tx.rule(settings.HITS_SPOIL)
            tx.note(
                f"The hit knocks a die out of {creature(tx, act.actor).name}'s {act.set}, and the {act.action} fails."
            )
            gap_mattered(tx, settings.HITS_SPOIL)
        elif act.action is Action.FLEE:
            leave(tx, tx.need(Fighter, act.actor), "fled")
            gone.add(act.actor)
        elif (hit := _attack(tx, outcome)) and hit.after.down:
            gone.add(act.target)
            fallen += [creature(tx, act.target)] if not hit.before.down else []
        if outcome.defence:
            gap_mattered(tx, settings.DEFENCE)
    for fighter in fighters:
        if fighter.plan.actions[0] is Action.STUNT and fighter.id not in gone and not any((fighter.sets or ())[:1]):
            _tell_of_stunt(tx, fighter.id, None)
        if fighter.id in attacked or fighter.id not in gone:
            _let_go(tx, fighter)
    for number, each in enumerate(fallen):
        tell_of_fall(tx, each, sum(with_heroes(other) == with_heroes(each) for other in fallen[number + 1 :]))
