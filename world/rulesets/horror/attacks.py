"""One blow or one shot: the roll, the parry, the dodge and the damage."""

from collections.abc import Sequence

from world.engine import harm
from world.engine.cards import Outcome
from world.engine.events import Gist, Roll, Term, total
from world.rulesets.horror import figures, rolls, wounds
from world.rulesets.horror.figures import BAND_NAMES, BANDS
from world.rulesets.horror.report import Report
from world.rulesets.horror.state import Fight, Fighter, Plan, can_act, conscious, let_go, target_of
from world.rulesets.horror.tables import DODGE, GRAPPLE, Weapon

KNOCKOUT_ROUNDS = "1d6+1"
FEET_IN_YARD = 3


def range_band(fight: Fight, shooter: Fighter, target: Fighter, gun: Weapon) -> int:
    """A place in BANDS; past its end is out of range."""
    yards = fight.distance(shooter, target)
    return 0 if yards * FEET_IN_YARD <= fight.sheet(shooter).dex else -(-yards // gun.range)


def attack_terms(fight: Fight, attacker: Fighter, plan: Plan) -> list[Term]:
    weapon, target = fight.tables.weapons[plan.using], target_of(fight, plan)
    terms = [figures.weapon_skill(fight.tables, fight.sheet(attacker), plan.using)]
    if weapon.gun:
        band = max(plan.band, range_band(fight, attacker, target, weapon))
        name = BAND_NAMES[band]
        if band == 0:
            terms.append(Term(name, BANDS[name], "range", "x"))
        elif band > 1:
            terms.append(Term(f"{name} range", BANDS[name], "range", "/"))
    elif target.body.prone:
        terms.append(Term("prone target", figures.PRONE_BONUS, "grappling"))
    return terms


def damage_code(fight: Fight, attacker: Fighter, plan: Plan) -> str:
    weapon = fight.tables.weapons[plan.using]
    # A range band that was asked for stands for at least its nearest distance.
    return weapon.damage_at(max(fight.distance(attacker, target_of(fight, plan)), (plan.band - 1) * weapon.range + 1))


def roll_damage(report: Report, code: str, *, melee: bool, impaled: bool = False) -> int:
    points = report.amount("Damage, rolled twice" if impaled else "Damage", code, "weapons", times=1 + impaled)
    terms, bonus = [Term("weapon", points, "weapons")], figures.bonus_of(report.fight.sheet(report.actor))
    if melee and bonus.number:
        sign, label = (1, "Damage bonus") if bonus.number > 0 else (-1, "Damage penalty")
        rolled = report.amount(label, f"{abs(bonus.number)}d{bonus.sides}", "damage")
        terms.append(Term(label.lower(), sign * rolled, "damage"))
    terms += report.actor.mod_terms("damage")
    points = total(terms)
    if terms[1:]:
        report.rolls.append(Roll("Damage in all", max(0, points), terms=(*terms, *harm.floor(points))))
    return max(0, points)


def land(
    report: Report, target: Fighter, points: int, opening: str, types: Sequence[str] = (), *, knockout: bool
) -> int:
    """Damage meets armor, then the body. Gives what the target took."""
    fight = report.fight
    own = figures.protection(fight.tables, fight.sheet(target), target.body.armor)
    covering, felt = harm.armor_terms(target, own), harm.scaling(target.traits, types)
    stopped = min(points, own + total(covering))
    terms = [Term("damage", points, "damage"), Term("armor", -(own if covering else stopped), "armor")]
    points = harm.scaled(points - stopped, felt)
    if stopped or covering or felt:
        terms = [term for term in (*terms, *harm.against(covering)) if term.value]
        report.rolls.append(Roll("Damage after armor", points, terms=(*terms, *harm.floor(total(terms)), *felt)))
    armor = (f" after {stopped} armor" if stopped else "") + harm.noted(felt)
    if not (knockout and points):
        report.say(f"{opening} for {points}{armor}." if points else f"{opening}, but no harm is done{armor}.")
        wounds.wound(report, target, points)
        return points
    # The chance would give away the target's hit points, so the roll is theirs alone.
    left = wounds.health(fight, target).current
    resisted = rolls.resist(fight, "Knockout", points, left, "damage - hit points", owner=target.id)
    report.rolls.append(resisted)
    if rolls.passed(resisted):
        report.say(f"{opening} for {points}{armor}: a knockout, so it does only {points // 3}.")
        points //= 3
        rounds = report.amount("Rounds knocked out", KNOCKOUT_ROUNDS, "knockouts")
        wounds.knock_out(report, target, rounds)
        wounds.wound(report, target, points)
    else:
        report.say(f"{opening} for {points}{armor}, but no knockout.")
        wounds.wound(report, target, points)
    return points


def _parries(report: Report, target: Fighter, weapon: Weapon) -> str:
    """What the target stops the blow with, if they do."""
    fight, body, plan = report.fight, target.body, target.body.plan
    if not plan or plan.parry != report.actor.id or weapon.gun:
        return ""
    plan.parry, guard = None, fight.tables.weapons[plan.guard]
    if guard.bare and not weapon.bare:
        report.say(f"{target.name} cannot parry a weapon unarmed.")
        return ""
    if not guard.bare and (body.weapon != plan.guard or (body.held_by is not None and not guard.small)):
        report.say(f"{target.name} cannot bring the {plan.guard} up to parry.")
        return ""
    terms = [figures.weapon_skill(fight.tables, fight.sheet(target), plan.guard)]
    doing = f"{target.name} tries to parry{'' if guard.bare else f' with the {plan.guard}'}"
    return plan.guard if rolls.passed(report.check(target, doing, terms, "defense")) else ""


def _can_dodge(target: Fighter, *, later_bullet: bool) -> bool:
    plan = target.body.plan
    return bool(plan and plan.act == "dodge" and not later_bullet and target.body.held_by is None)


def _dodges(report: Report, target: Fighter) -> bool:
    fight = report.fight
    terms = [figures.skill(fight.tables, fight.sheet(target), DODGE)]
    return rolls.passed(report.check(target, f"{target.name} tries to dodge", terms, "defense"))


def _soak(report: Report, target: Fighter, name: str, points: int) -> int:
    """A parrying weapon takes the blow. Gives what is left of it."""
    guard, item = report.fight.tables.weapons[name], target.body.handle(name)
    sturdiness = guard.hp - item.damage
    if guard.gun:
        item.damage = min(guard.hp, item.damage + points)
    if points > sturdiness or item.damage == guard.hp:
        item.broken, target.body.weapon = True, ""
        report.say(f"Parried, but a blow of {points} {'destroys' if guard.gun else 'breaks'} the {name}.")
    else:
        report.say(f"Parried, and the {name} takes {points} damage." if guard.gun and points else "Parried.")
    return max(0, points - sturdiness)


def _seize(report: Report, target: Fighter) -> bool:
    fight, attacker = report.fight, report.actor
    counter = [figures.weapon_skill(fight.tables, fight.sheet(target), GRAPPLE)]
    if rolls.passed(report.check(target, f"{target.name} grapples back", counter, "defense")):
        report.say("No hold.")
        return False
    let_go(fight, target)
    attacker.body.holds, target.body.held_by, target.body.last_attack = target.id, attacker.id, ""
    report.say(f"{attacker.name} has hold of {target.name}.")
    return True


def _opening(attacker: Fighter, target: Fighter, plan: Plan, weapon: Weapon) -> str:
    """Also puts the weapon in hand."""
    deed = f"{weapon.verb} {target.name}"
    aim = ", going for a knockout" if plan.knockout else ""
    if weapon.bare:
        return f"{attacker.name} {deed}{aim}"
    if attacker.body.weapon == plan.using:
        return f"{attacker.name} {deed} with the {plan.using}{aim}"
    attacker.body.weapon = plan.using
    return f"{attacker.name} draws the {plan.using} and {deed}{aim}"


def _harm(report: Report, plan: Plan, guard: str, *, impaled: bool) -> int:
    fight, attacker = report.fight, report.actor
    weapon, target = fight.tables.weapons[plan.using], target_of(fight, plan)
    points = roll_damage(report, damage_code(fight, attacker, plan), melee=not weapon.gun, impaled=impaled)
    if guard:
        points = _soak(report, target, guard, points)
        return land(report, target, points, "It carries through", weapon.types, knockout=plan.knockout) if points else 0
    points = land(report, target, points, "Impaled" if impaled else "Hit", weapon.types, knockout=plan.knockout)
    if impaled and points and weapon.kind == "melee":
        attacker.body.handle(plan.using).lodged_in, attacker.body.weapon = target.id, ""
        report.say(f"The {plan.using} lodges in the wound.")
    return points


def _held(fighter: Fighter) -> tuple[object, ...]:
    return fighter.body.weapon, fighter.body.holds, fighter.body.out_until


def strike(report: Report, plan: Plan) -> Outcome:
    """Only a blow that changes nothing but hit points has a gist."""
    fight, pair = report.fight, (report.actor, target := target_of(report.fight, plan))
    fight.note_attack(*pair)
    if fight.quiet:
        return _strike(report, plan)
    before, outcome = list(map(_held, pair)), _strike(report, plan)
    if before == list(map(_held, pair)):
        state = f"{target.name} is {wounds.health(fight, target).words}." * bool(outcome.damage and not outcome.felled)
        hit = f"for {outcome.damage}" if outcome.hit else None
        report.gist = Gist(report.actor.name, target.name, hit, state, when=report.when)
    return outcome


def _strike(report: Report, plan: Plan) -> Outcome:
    fight, attacker = report.fight, report.actor
    weapon, target = fight.tables.weapons[plan.using], target_of(fight, plan)
    report.kind, later_bullet, missed = "attack", False, Outcome(target.id, False, 0, False)
    if not weapon.gun:
        target.body.assailant = attacker.id
    else:
        attacker.body.handle(plan.using).fired += 1
        if target.body.plan:
            later_bullet, target.body.plan.shot_at = target.body.plan.shot_at, True
    opening = _opening(attacker, target, plan, weapon)
    dodging = _can_dodge(target, later_bullet=later_bullet)
    parrying = target.body.plan and target.body.plan.parry == attacker.id and not weapon.gun
    terms = attack_terms(fight, attacker, plan)
    terms += [] if dodging or parrying or weapon.kind == "grapple" else harm.unrolled_defense(target)
    roll = report.check(attacker, opening, terms, "attack", impales=weapon.impales)
    if not rolls.passed(roll):
        report.say("Miss.")
        return missed
    guard = _parries(report, target, weapon) if can_act(fight, target) else ""
    if guard and (weapon.kind == "grapple" or fight.tables.weapons[guard].bare):
        report.say("Parried.")
        return missed
    if not guard and dodging and _dodges(report, target):
        report.say("Dodged.")
        return missed
    if weapon.kind == "grapple":
        return Outcome(target.id, _seize(report, target), 0, False)
    points = _harm(report, plan, guard, impaled=roll.outcome == rolls.IMPALED)
    return Outcome(target.id, bool(points or not guard), points, not conscious(fight, target))
