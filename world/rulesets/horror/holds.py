"""What can be done with a hold, and getting out of one."""

from world.engine.cards import Outcome
from world.rulesets.horror import attacks, figures, rolls
from world.rulesets.horror.report import Report, sum_words
from world.rulesets.horror.state import Fighter, Plan, conscious, let_go, target_of
from world.rulesets.horror.tables import GRAPPLE

OPTIONS = {
    "knock down": "No roll. They are prone until they stand.",
    "immobilize": "STR against STR. They can do nothing until you do something else.",
    "disarm": "A Grapple roll. Their weapon falls to the ground.",
    "injure": "A Grapple roll for damage, with your damage bonus.",
    "knockout": "As injure, but tried as a knockout.",
}
OTHER_NAMES = {
    "knockdown": "knock down",
    "knock out": "knockout",
    "immobilise": "immobilize",
    "pin": "immobilize",
    "damage": "injure",
}


def _overpowers(report: Report, other: Fighter, doing: str) -> bool:
    fight, actor = report.fight, report.actor
    own, theirs = fight.sheet(actor).strength, fight.sheet(other).strength
    roll = rolls.resist(fight, f"{actor.name}'s STR", own, theirs, "STR - the other's STR", actor.mod_terms())
    report.rolls.append(roll)
    report.say(f"{actor.name} {doing} (STR against STR): {sum_words(roll)}.")
    return rolls.passed(roll)


def wrestle(report: Report, plan: Plan) -> Outcome:
    fight, holder = report.fight, report.actor
    held, works, points = target_of(fight, plan), True, 0
    report.kind = "attack"
    if plan.using == "knock down":
        held.body.prone = True
        report.say(f"{holder.name} knocks {held.name} down, and keeps hold.")
    elif plan.using == "immobilize":
        works = held.body.immobile = _overpowers(report, held, f"tries to immobilize {held.name}")
        if works:
            held.body.plan = None
        report.say(
            f"{held.name} {f'cannot act until {holder.name} does something else' if works else 'fights it off'}."
        )
    else:
        aim = f"knock {held.name} out" if plan.using == "knockout" else f"{plan.using} {held.name}"
        terms = [figures.weapon_skill(fight.tables, fight.sheet(holder), GRAPPLE)]
        works = rolls.passed(report.check(holder, f"{holder.name} tries to {aim}", terms))
        if not works:
            report.say("It fails, but the hold stays.")
        elif plan.using == "disarm":
            report.say(f"{held.name} drops the {held.body.weapon}.")
            held.body.handle(held.body.weapon).dropped, held.body.weapon = True, ""
        else:
            points = attacks.roll_damage(report, fight.tables.weapons[GRAPPLE].damage, melee=True)
            points = attacks.land(report, held, points, "Wrenched", knockout=plan.using == "knockout")
    return Outcome(held.id, works, points, not conscious(fight, held))


def escape(report: Report, plan: Plan) -> None:
    assert report.actor.body.held_by is not None
    holder = report.fight.fighter(report.actor.body.held_by)
    if _overpowers(report, holder, f"strains against {holder.name}'s hold"):
        let_go(report.fight, holder)
        report.say(f"{report.actor.name} breaks free.")
    else:
        report.say("The hold stays.")
