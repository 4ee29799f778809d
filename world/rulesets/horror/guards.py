"""Choosing the parry that goes with a declaration."""

from world.core.errors import Refused
from world.rulesets.horror import figures
from world.rulesets.horror.limits import parry_obstacle
from world.rulesets.horror.state import Fight, Fighter, Plan, conscious
from world.rulesets.horror.tables import FIST


def likeliest_attacker(fight: Fight, fighter: Fighter, plan: Plan) -> Fighter | None:
    for known in (fighter.body.assailant, plan.target if plan.act == "attack" else None):
        other = None if known is None else fight.fighter(known)
        near = other and other.presence == "in" and fight.distance(fighter, other) <= figures.REACH
        if other and near and conscious(fight, other):
            return other

    def threat(foe: Fighter) -> tuple[int, bool]:
        shoots = bool(foe.body.weapon) and fight.tables.weapons[foe.body.weapon].gun
        return max(figures.REACH, fight.distance(fighter, foe)), shoots

    return min(fight.foes(fighter), key=threat, default=None)


def _guards(fight: Fight, fighter: Fighter, plan: Plan) -> list[str]:
    """The weapon that will be in hand, then bare hands and feet by skill."""
    tables, sheet = fight.tables, fight.sheet(fighter)
    drawn = plan.act in ("attack", "wield") and plan.using and not tables.weapons[plan.using].bare
    in_hand = plan.using if drawn else fighter.body.weapon
    bare = [name for name, weapon in tables.weapons.items() if weapon.parry != "never" and weapon.bare] or [FIST]
    bare.sort(key=lambda name: -figures.weapon_skill(tables, sheet, name).value)
    return [in_hand, bare[0]] if in_hand else bare[:1]


def add_parry(fight: Fight, fighter: Fighter, plan: Plan, foe_typed: str, guard_typed: str) -> None:
    """A parry that was asked for. Either name may be left to us."""
    foe = fight.find(foe_typed, fighter) if foe_typed else likeliest_attacker(fight, fighter, plan)
    if foe is None:
        raise Refused("No foe is standing to parry. Type done.")
    named = guard_typed and figures.weapon_named(fight.tables, guard_typed, fight.sheet(fighter))
    names = [named] if named else _guards(fight, fighter, plan)
    bars = []
    for name in names:
        bar = parry_obstacle(fight, fighter, plan, foe, name)
        if bar is None:
            plan.parry, plan.guard = foe.id, name
            return
        bars.append(bar)
    raise Refused(" ".join(bars[0]))


def add_best_parry(fight: Fight, fighter: Fighter, plan: Plan, foe: Fighter | None = None) -> None:
    """A parry, if any is allowed and anyone is near enough to strike."""
    foe = foe or likeliest_attacker(fight, fighter, plan)
    if foe is None or fight.distance(fighter, foe) > figures.REACH:
        return
    for name in _guards(fight, fighter, plan):
        if not parry_obstacle(fight, fighter, plan, foe, name):
            plan.parry, plan.guard = foe.id, name
            return


def best_defense(fight: Fight, fighter: Fighter, foe: Fighter | None = None) -> Plan:
    plan = Plan("dodge" if fighter.body.held_by is None else "wait")
    add_best_parry(fight, fighter, plan, foe)
    return plan
