"""What stands in an action's way. It is asked when the action is declared, and again when its step comes up."""

from collections.abc import Callable
from typing import NamedTuple

from world.core.words import counted, listed
from world.engine.fight import not_owned
from world.rulesets.horror import figures, wounds
from world.rulesets.horror.attacks import range_band
from world.rulesets.horror.figures import BANDS, REACH
from world.rulesets.horror.state import Act, Fight, Fighter, Plan, conscious, loaded, target_of

WHILE_HELD = ("wait", "attack", "escape", "stand")


class Bar(NamedTuple):
    why: str
    advice: str = "Type +combat/actions to see what you can do."


def held_bar(fight: Fight, fighter: Fighter) -> Bar | None:
    if fighter.body.held_by is None:
        return None
    holder = fight.fighter(fighter.body.held_by).name
    why = f"{fighter.name} is held by {holder}, and can fight only unarmed or with a small weapon."
    return Bar(why, f"Type escape, or attack {holder}=fist.")


def _too_far(fight: Fight, fighter: Fighter, target: Fighter, reach: int) -> Bar | None:
    yards = fight.distance(fighter, target)
    if yards <= reach:
        return None
    why = f"{target.name} is {yards} yards away, and that reaches only {counted(reach, 'yard')}."
    return Bar(why, "Type stand first." if fighter.body.prone else f"Type move {target.name} to close in.")


def _not_a_foe(fight: Fight, fighter: Fighter, target: Fighter) -> Bar | None:
    if target is fighter:
        return Bar("You cannot attack yourself.", "Name someone else; +combat shows who is fighting.")
    if not conscious(fight, target):
        return Bar(f"{target.name} is already down.", "Name someone who is standing, or type done.")
    if fighter.body.surprise == "total":
        return Bar(f"{fighter.name} is totally surprised, and cannot attack this round.", "Type defend or done.")
    return None


def out_of_hand(fight: Fight, fighter: Fighter, name: str, *, picking_up: bool = False) -> Bar | None:
    item = fighter.body.items.get(name)
    if item is None:
        return None
    if item.broken:
        return Bar(f"{fighter.name}'s {name} is broken.", "Name another weapon; news weapons lists them.")
    if item.lodged_in is not None:
        return Bar(f"The {name} is lodged in {fight.fighter(item.lodged_in).name}.", "Type free to pull it out.")
    if item.dropped and not picking_up:
        return Bar(f"{fighter.name}'s {name} is on the ground.", f"Type wield {name} to pick it up.")
    return None


def _must_pull_out(fight: Fight, fighter: Fighter, drawing: str) -> Bar | None:
    if not drawing or fight.tables.weapons[drawing].bare or drawing == fighter.body.weapon:
        return None
    for name, item in fighter.body.items.items():
        victim = None if item.lodged_in is None else fight.fighter(item.lodged_in)
        if victim and conscious(fight, victim) and fight.distance(fighter, victim) <= REACH:
            why = f"The {name} is lodged in {victim.name}, and must be pulled out before another weapon is drawn."
            return Bar(why, f"Type free, or attack {victim.name}=fist.")
    return None


def _attack(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    weapon, target = fight.tables.weapons[plan.using], target_of(fight, plan)
    if bar := _not_a_foe(fight, fighter, target) or out_of_hand(fight, fighter, plan.using):
        return bar
    if bar := _must_pull_out(fight, fighter, plan.using):
        return bar
    if weapon.kind != "unarmed" and not weapon.small and (bar := held_bar(fight, fighter)):
        return bar
    if weapon.kind == "grapple" and target.body.held_by is not None:
        return Bar(f"{fight.fighter(target.body.held_by).name} already has hold of {target.name}.")
    if not weapon.gun:
        return _too_far(fight, fighter, target, REACH)
    if loaded(fight, fighter, plan.using) <= 0:
        return Bar(f"The {plan.using} is empty.", f"Type reload {plan.using}, which takes the round.")
    if range_band(fight, fighter, target, weapon) >= len(BANDS):
        return _too_far(fight, fighter, target, weapon.range * (len(BANDS) - 1))
    return None


def _wrestle(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    held = target_of(fight, plan)
    if bar := _not_a_foe(fight, fighter, held):
        return bar
    if fighter.body.holds != held.id:
        advice = f"Type grapple {held.name}; a hold opens its options in the next round."
        return Bar(f"{fighter.name} has no hold on {held.name}.", advice)
    if plan.using == "disarm" and not held.body.weapon:
        return Bar(f"{held.name} has no weapon in hand.")
    if plan.using == "knock down" and held.body.prone:
        return Bar(f"{held.name} is already on the ground.")
    if plan.using == "immobilize" and held.body.immobile:
        return Bar(f"{held.name} is already immobilized.", "Type done to keep it so.")
    return None


def _untreatable(patient: Fighter) -> Bar | None:
    if patient.body.vitals.dead:
        return Bar(f"{patient.name} is dead.", "Name someone else.")
    if not patient.body.vitals.lost and not wounds.needs_aid(patient):
        return Bar(f"{patient.name} is unhurt.", "Name someone who is wounded.")
    return None


def _aid(fight: Fight, fighter: Fighter, plan: Plan, reach: int = REACH) -> Bar | None:
    patient = target_of(fight, plan)
    if bar := _untreatable(patient):
        return bar
    if not wounds.needs_aid(patient):
        advice = f"The rest heals by the week; a doctor can type care {patient.name} to speed it."
        return Bar(f"{patient.name} has no untreated wound, and each wound is treated only once.", advice)
    return _too_far(fight, fighter, patient, reach)


def _care(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    patient = target_of(fight, plan)
    if not figures.gives_care(fight.tables, fight.sheet(fighter), plan.using):
        why = f"Weekly care takes training in {fight.tables.called(plan.using)}, and {fighter.name} has none."
        return Bar(why, f"Anyone can type treat {patient.name} to treat a wound.")
    if patient.body.vitals.in_care:
        return Bar(f"{patient.name} is already under care.", "It lasts until they are whole or wounded again.")
    return _untreatable(patient) or _too_far(fight, fighter, patient, REACH)


def _cast(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    spell, target = fight.tables.spells[plan.using], target_of(fight, plan)
    if not fight.sheet(fighter).skills.get(plan.using):
        return Bar(f"{fighter.name} has not learned {plan.using.title()}.", "Type news spells to read how.")
    if spell.effect == "heal":
        return _aid(fight, fighter, plan, spell.range)
    if fight.between_fights:
        return Bar("Only a healing spell works between fights.", "Type +combat/start to begin one.")
    return _not_a_foe(fight, fighter, target) or _too_far(fight, fighter, target, spell.range)


def _free(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    if fighter.body.item(plan.using).lodged_in is None:
        return Bar(f"The {plan.using} is not lodged in anyone.")
    return _too_far(fight, fighter, target_of(fight, plan), REACH)


def _reload(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    if not plan.using or not fight.tables.weapons[plan.using].gun:
        guns = [name for name, item in fighter.body.items.items() if item.fired]
        advice = f"Type reload {listed(guns, 'or')}." if guns else "Type wield <gun> to ready one."
        return Bar("Only a gun can be reloaded.", advice)
    if not fighter.body.item(plan.using).fired:
        return Bar(f"The {plan.using} is full.", "Type attack <target> to fire it.")
    return out_of_hand(fight, fighter, plan.using) or _must_pull_out(fight, fighter, plan.using)


def _wield(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    if plan.using == fighter.body.weapon:
        return Bar(f"{fighter.name} already has {f'the {plan.using}' if plan.using else 'nothing'} in hand.")
    return out_of_hand(fight, fighter, plan.using, picking_up=True) or _must_pull_out(fight, fighter, plan.using)


def _wear(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    if plan.using == fighter.body.armor:
        return Bar(f"{fighter.name} already wears {f'the {plan.using}' if plan.using else 'no armor'}.")
    return None


def _move(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    if fighter.held:
        return Bar(f"{fighter.name} is held.", "Type +effect to see by what.")
    if fighter.body.prone:
        return Bar(f"{fighter.name} is on the ground.", "Type stand, which takes the round.")
    if plan.target is None and plan.position == fighter.position:
        return Bar(f"{fighter.name} is already at {plan.position}.", "Name another position.")
    if plan.target is not None and fight.distance(fighter, target_of(fight, plan)) <= REACH:
        return Bar(f"{target_of(fight, plan).name} is already within reach.")
    return None


_BARS: dict[Act, Callable[[Fight, Fighter, Plan], Bar | None]] = {
    "attack": _attack,
    "wrestle": _wrestle,
    "aid": _aid,
    "care": _care,
    "cast": _cast,
    "free": _free,
    "reload": _reload,
    "wield": _wield,
    "wear": _wear,
    "move": _move,
    "stand": lambda _, f, __: None if f.body.prone else Bar(f"{f.name} is already standing."),
    "escape": lambda _, f, __: Bar(f"Nobody has hold of {f.name}.") if f.body.held_by is None else None,
    "release": lambda _, f, __: Bar(f"{f.name} has hold of nobody.") if f.body.holds is None else None,
}


def obstacle(fight: Fight, fighter: Fighter, plan: Plan) -> Bar | None:
    if plan.act not in WHILE_HELD and (bar := held_bar(fight, fighter)):
        return bar
    if plan.act in ("attack", "wield", "wear", "reload") and not fight.may_take_up(fighter, plan.using):
        return Bar(not_owned(fighter.name, plan.using))
    return _BARS[plan.act](fight, fighter, plan) if plan.act in _BARS else None


def parry_obstacle(fight: Fight, fighter: Fighter, plan: Plan, foe: Fighter, name: str) -> Bar | None:
    """What forbids adding this parry to the plan. It rests only on what everyone can see."""
    guard, body = fight.tables.weapons[name], fighter.body
    if foe is fighter or not conscious(fight, foe):
        return Bar("A parry names someone else who is standing.", "Type +combat to see who is.")
    if plan.act == "wrestle":
        return Bar("Keeping a hold leaves no hand to parry with.", "Leave out the parry, or type release.")
    if guard.parry == "never":
        return Bar(f"Nobody can parry with the {name}.", "Type dodge, or see news weapons for what can parry.")
    if guard.bare:
        if not foe.body.weapon:
            return None
        why = f"{foe.name} has the {foe.body.weapon} in hand, and a weapon cannot be parried unarmed."
        return Bar(why, f"Type dodge, or grapple {foe.name} and disarm them next round.")
    if bar := out_of_hand(fight, fighter, name) or (None if guard.small else held_bar(fight, fighter)):
        return bar
    if name != body.weapon and not (plan.act in ("attack", "wield") and plan.using == name):
        return Bar(f"{fighter.name} does not have the {name} in hand.", f"Type wield {name} first.")
    if guard.parry == "either" and plan.act == "attack" and plan.using == name:
        return Bar(
            f"The {name} attacks or parries in a round, not both.", f"Leave out the parry, or type parry {foe.name}."
        )
    return None
