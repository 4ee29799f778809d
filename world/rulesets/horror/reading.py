"""Turning one typed command into a whole, legal declaration. Nothing here changes the fight."""

from collections.abc import Callable
from typing import NamedTuple

from world.core.errors import Refused
from world.core.matching import candidates, fold, is_number, match, number
from world.core.words import counted, listed, quoted
from world.engine.hiding import offered
from world.engine.orders import Order, parse_order
from world.engine.parts import Deed
from world.kit.skills import by_name
from world.rulesets.horror import figures, guards, holds
from world.rulesets.horror.attacks import range_band
from world.rulesets.horror.limits import obstacle
from world.rulesets.horror.state import Act, Fight, Fighter, Plan, loaded, target_of
from world.rulesets.horror.tables import DODGE, FIST, GRAPPLE, Sheet

FARTHEST = 9999
DEFENSE_FLAGS = ("parry", "with", "dodge")
ATTACK_FLAGS = ("shots", "knockout", "range")


class Typed(NamedTuple):
    fight: Fight
    fighter: Fighter
    order: Order
    flags: dict[str, str]

    def target(self, *, or_self: bool = False) -> Fighter:
        return self.fighter if or_self and not self.order.head else self.fight.find(self.order.head, self.fighter)

    @property
    def sheet(self) -> Sheet:
        return self.fight.sheet(self.fighter)

    def sole(self) -> str:
        """The one thing that follows a verb that takes no `=`."""
        if self.order.choice:
            raise Refused(f"{self.order.verb} takes no '='. Leave out {quoted('=' + self.order.choice)}.")
        return self.order.head


def _volley(typed: Typed, plan: Plan) -> None:
    fight, fighter, _, flags = typed
    name, weapon = plan.using, fight.tables.weapons[plan.using]
    if not weapon.gun:
        raise Refused(f"Only a gun takes /shots or /range. Leave them out for the {name}.")
    if "shots" in flags:
        plan.shots = number(flags["shots"], f"Shots in a round with the {name}", 1, weapon.shots)
        if plan.shots > 1 and fighter.body.weapon != name:
            raise Refused(f"A gun that must be drawn fires once, in phase 3. Leave out /shots, or type wield {name}.")
        if 0 < (left := loaded(fight, fighter, name)) < plan.shots:
            raise Refused(f"The {name} has {counted(left, 'shot')} left. Type /shots {left}, or reload.")
    if "range" in flags:
        plan.band = figures.BAND_NAMES.index(match(flags["range"], figures.BANDS, "range"))
        if plan.band < (real := range_band(fight, fighter, target_of(fight, plan), weapon)) < len(figures.BANDS):
            raise Refused(f"The range is {figures.BAND_NAMES[real]}; /range can only make it worse. Leave it out.")


def _strike(typed: Typed, target: Fighter, name: str) -> Plan:
    fight, fighter, _, flags = typed
    weapon, plan = fight.tables.weapons[name], Plan("attack", target.id, name, knockout="knockout" in flags)
    if flags.get("knockout"):
        raise Refused("/knockout takes nothing after it. Type /knockout alone.")
    if weapon.monstrous and not figures.weapon_skill(fight.tables, fight.sheet(fighter), name).value:
        raise Refused(f"{fighter.name} has no {name}. Type news weapons for what people fight with.")
    if plan.knockout and not weapon.knockout:
        blunt = listed((key for key, other in fight.tables.weapons.items() if other.knockout), "or", 8)
        raise Refused(f"The {name} cannot knock anyone out. Leave out /knockout, or use {blunt}.")
    if "shots" in flags or "range" in flags:
        _volley(typed, plan)
    if name == GRAPPLE and plan.knockout:
        return Plan("wrestle", target.id, "knockout")
    if name == GRAPPLE and fighter.body.holds == target.id:
        options = listed(holds.OPTIONS, "or")
        raise Refused(f"{fighter.name} already has hold. Type grapple {target.name}=<option>: {options}.")
    return plan


def _attack(typed: Typed) -> Plan:
    target, choice = typed.target(), typed.order.choice
    name = figures.weapon_named(typed.fight.tables, choice or typed.fighter.body.weapon or FIST, typed.sheet)
    return _strike(typed, target, name)


def _grapple(typed: Typed) -> Plan:
    target, choice = typed.target(), typed.order.choice
    if not choice:
        return _strike(typed, target, GRAPPLE)
    return Plan("wrestle", target.id, holds.OTHER_NAMES.get(fold(choice)) or match(choice, holds.OPTIONS, "option"))


def _best_of(typed: Typed, names: list[str], what: str) -> str:
    if typed.order.choice or not names:
        keys = by_name(typed.fight.tables.skills, names)
        return keys[match(typed.order.choice, keys, what)]
    return max(names, key=lambda name: figures.skill(typed.fight.tables, typed.sheet, name).value)


def _aid(typed: Typed) -> Plan:
    skills = [name for name, skill in offered(typed.fight.tables.skills, *typed.sheet.skills).items() if skill.heals]
    return Plan("aid", typed.target(or_self=True).id, _best_of(typed, skills, "healing skill"))


def _care(typed: Typed) -> Plan:
    skills = [name for name, skill in offered(typed.fight.tables.skills, *typed.sheet.skills).items() if skill.cares]
    return Plan("care", typed.target(or_self=True).id, _best_of(typed, skills, "skill for weekly care"))


def _cast(typed: Typed) -> Plan:
    if not typed.order.choice:
        raise Refused("Name a target and a spell: cast <target>=<spell>. Type news spells for the list.")
    spells = offered(typed.fight.tables.spells, *typed.sheet.skills)
    return Plan("cast", typed.target().id, match(typed.order.choice, spells, "spell"))


def _skill(typed: Typed) -> Plan:
    tables = typed.fight.tables
    keys = by_name(tables.skills, offered(tables.skills, *typed.sheet.skills))
    name = keys[spelled := match(typed.sole(), keys, "skill")]
    if name == DODGE or tables.skills[name].heals:
        command = "dodge" if name == DODGE else f"treat <name>={spelled}"
        raise Refused(f"{tables.called(name)} has its own command. Type {command}.")
    return Plan("skill", using=name)


def _free(typed: Typed) -> Plan:
    body = typed.fighter.body
    if not body.lodged:
        raise Refused(f"No weapon of {typed.fighter.name}'s is lodged in anyone. To get out of a hold, type escape.")
    name = match(typed.sole(), body.lodged, "lodged weapon") if typed.sole() else body.lodged[0]
    return Plan("free", body.item(name).lodged_in, name)


def _reload(typed: Typed) -> Plan:
    named = typed.sole() or typed.fighter.body.weapon
    return Plan("reload", using=named and figures.weapon_named(typed.fight.tables, named, typed.sheet))


def _move(typed: Typed) -> Plan:
    if not typed.sole():
        raise Refused("Move where? Type move <name> to close with someone, or move <position>.")
    if is_number(typed.sole()):
        return Plan("move", position=number(typed.sole(), "A position", -FARTHEST, FARTHEST))
    return Plan("move", typed.target().id)


def _alone(act: Act) -> Callable[[Typed], Plan]:
    def read(typed: Typed) -> Plan:
        if typed.sole():
            verb = typed.order.verb
            raise Refused(f"{verb} names nobody. Type {verb} alone, or {verb} /parry <name>.")
        return Plan(act)

    return read


def _parry(typed: Typed) -> Plan:
    if "parry" in typed.flags:
        raise Refused("There is one parry in a round. Type parry <name>.")
    typed.flags["parry"] = typed.order.head
    typed.flags.setdefault("with", typed.order.choice)
    return Plan("wait")


def _defend(typed: Typed) -> Plan:
    way = match(typed.sole() or "best", ("best", "dodge", "parry", "none"), "defense")
    if way == "best":
        return guards.best_defense(typed.fight, typed.fighter)
    if way != "dodge":
        typed.flags.setdefault("parry", "" if way == "parry" else "none")
    return Plan("dodge" if way == "dodge" else "wait")


def _done(typed: Typed) -> Plan:
    body, plan = typed.fighter.body, _alone("wait")(typed)
    unentangled = body.holds is None and body.held_by is None
    if unentangled and typed.fight.standing_order(typed.fighter, "defense") in ("best", "dodge"):
        plan.act = "dodge"
    return plan


_READERS: dict[str, Callable[[Typed], Plan]] = {
    "attack": _attack,
    "grapple": _grapple,
    "treat": _aid,
    "care": _care,
    "cast": _cast,
    "skill": _skill,
    "free": _free,
    "reload": _reload,
    "wield": lambda typed: Plan("wield", using=figures.weapon_to_wield(typed.fight.tables, typed.sole(), typed.sheet)),
    "wear": lambda typed: Plan("wear", using=figures.armor_to_wear(typed.fight.tables, typed.sole(), typed.sheet)),
    "move": _move,
    "stand": _alone("stand"),
    "escape": _alone("escape"),
    "release": _alone("release"),
    "dodge": _alone("dodge"),
    "parry": _parry,
    "defend": _defend,
    "done": _done,
}


def _flags(order: Order, names: tuple[str, ...]) -> dict[str, str]:
    """`/parry Bob=foil` is short for `/parry Bob/with foil`."""
    flags: list[str] = []
    for flag in order.flags:
        before, _, guard = flag.partition("=")
        flags += (
            [before, f"with {guard}"]
            if guard and " " in before.strip() and candidates(before.split()[0], ["parry"])
            else [flag]
        )
    return order._replace(flags=tuple(flags)).read_flags(names) if flags else {}


def _add_defense(typed: Typed, plan: Plan) -> None:
    fight, fighter, _, flags = typed
    if flags.get("parry", "").lower() == "none":
        plan.parry, plan.guard = None, ""
    elif "parry" in flags or "with" in flags:
        guards.add_parry(fight, fighter, plan, flags.get("parry", ""), flags.get("with", ""))
    elif fighter.body.holds is None and fight.standing_order(fighter, "defense") in ("best", "parry"):
        guards.add_best_parry(fight, fighter, plan)


def read_plan(fight: Fight, fighter: Fighter, order: Order) -> Plan:
    verb = fight.ruleset.verbs_by_name[order.verb].name
    allowed = () if fight.between_fights else DEFENSE_FLAGS + ATTACK_FLAGS if verb == "attack" else DEFENSE_FLAGS
    typed = Typed(fight, fighter, order, _flags(order, allowed))
    plan = _READERS[verb](typed)
    if "dodge" in typed.flags:
        if plan.act not in ("wait", "dodge") or typed.flags["dodge"]:
            raise Refused(
                "A dodge takes the place of your action, and names nobody. Type dodge, or dodge /parry <name>."
            )
        plan.act = "dodge"
    if bar := obstacle(fight, fighter, plan):
        raise Refused(" ".join(bar))
    if not fight.between_fights:
        _add_defense(typed, plan)
    return plan


def plan_for(fight: Fight, fighter: Fighter, deed: Deed) -> Plan:
    plan = Plan("deed", deed=deed)
    if bar := obstacle(fight, fighter, plan):
        raise Refused(" ".join(bar))
    _add_defense(Typed(fight, fighter, parse_order("act"), {}), plan)
    return plan


def plan_if_legal(fight: Fight, fighter: Fighter, command: str) -> Plan | None:
    try:
        return read_plan(fight, fighter, parse_order(command))
    except Refused:
        return None
