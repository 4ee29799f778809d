"""Carrying out each kind of declared action, once it is known to be possible."""

from collections.abc import Callable

from msgspec.structs import replace

from world.core.words import counted
from world.engine import deeds
from world.rulesets.horror import attacks, figures, holds, rolls, wounds
from world.rulesets.horror.report import Report
from world.rulesets.horror.state import Act, Plan, target_of


def _uses_skill(report: Report, plan: Plan, doing: str) -> bool:
    fight, actor = report.fight, report.actor
    terms = [figures.skill(fight.tables, fight.sheet(actor), plan.using)]
    works = rolls.passed(report.check(actor, f"{actor.name} {doing}", terms))
    if not works:
        report.say("It fails.")
    return works


def _take_into_care(report: Report, plan: Plan) -> None:
    fight, patient = report.fight, target_of(report.fight, plan)
    vitals = patient.body.vitals
    if vitals.lost and not vitals.in_care and figures.gives_care(fight.tables, fight.sheet(report.actor), plan.using):
        patient.body.vitals = replace(vitals, in_care=True)
        report.say(f"Under this care, {patient.name} will heal twice as fast.")


def _on(report: Report, plan: Plan) -> str:
    return "" if plan.target == report.actor.id else f" on {target_of(report.fight, plan).name}"


def _aid(report: Report, plan: Plan) -> None:
    if _uses_skill(report, plan, f"tries {report.fight.tables.called(plan.using)}{_on(report, plan)}"):
        wounds.treat(report, target_of(report.fight, plan), report.fight.tables.skills[plan.using].heals)
        _take_into_care(report, plan)


def _care(report: Report, plan: Plan) -> None:
    if _uses_skill(report, plan, f"starts a course of {report.fight.tables.called(plan.using)}{_on(report, plan)}"):
        wounds.stabilize(report, target_of(report.fight, plan))
        _take_into_care(report, plan)


def _cast(report: Report, plan: Plan) -> None:
    spell, target = report.fight.tables.spells[plan.using], target_of(report.fight, plan)
    if spell.effect != "heal":
        report.kind = "attack"
        report.fight.note_attack(report.actor, target)
    if not _uses_skill(report, plan, f"casts {plan.using.title()}{_on(report, plan)}"):
        return
    if spell.effect == "heal":
        wounds.treat(report, target, spell.dice)
    elif spell.effect == "sleep":
        report.say("It takes hold.")
        wounds.knock_out(report, target, max(0, report.amount("Rounds asleep", spell.dice, "spells")))
    else:
        points = max(0, report.amount("Damage", spell.dice, "spells"))
        report.say(f"It does {points} damage.")
        wounds.wound(report, target, points)


def _skill(report: Report, plan: Plan) -> None:
    if _uses_skill(report, plan, f"tries {report.fight.tables.called(plan.using)}"):
        report.say("It works.")


def _free(report: Report, plan: Plan) -> None:
    fight, actor = report.fight, report.actor
    doing = f"{actor.name} tugs at the {plan.using} lodged in {target_of(fight, plan).name}"
    if rolls.passed(report.check(actor, doing, [figures.weapon_skill(fight.tables, fight.sheet(actor), plan.using)])):
        actor.body.handle(plan.using).lodged_in, actor.body.weapon = None, plan.using
        report.say("It comes free.")
    else:
        report.say("It stays in.")


def _reload(report: Report, plan: Plan) -> None:
    report.actor.body.handle(plan.using).fired, report.actor.body.weapon = 0, plan.using
    report.say(f"{report.actor.name} reloads the {plan.using}.")


def _wield(report: Report, plan: Plan) -> None:
    name, body = report.actor.name, report.actor.body
    if not plan.using:
        report.say(f"{name} puts the {body.weapon} away.")
    elif body.item(plan.using).dropped:
        body.handle(plan.using).dropped = False
        report.say(f"{name} picks up the {plan.using}.")
    else:
        report.say(f"{name} readies the {plan.using}.")
    body.weapon = plan.using


def _wear(report: Report, plan: Plan) -> None:
    name, body = report.actor.name, report.actor.body
    report.say(f"{name} puts on the {plan.using}." if plan.using else f"{name} takes off the {body.armor}.")
    body.armor = plan.using


def _move(report: Report, plan: Plan) -> None:
    mover = report.actor
    quarry = None if plan.target is None else target_of(report.fight, plan)
    gap = (quarry.position if quarry else plan.position) - mover.position
    stride = max(-figures.STRIDE, min(figures.STRIDE, gap))
    mover.position += stride
    if quarry and abs(gap - stride) <= figures.REACH:
        report.say(f"{mover.name} closes with {quarry.name}.")
    else:
        toward = f" toward {quarry.name}" if quarry else ""
        report.say(f"{mover.name} moves {counted(abs(stride), 'yard')}{toward}, to {mover.position}.")


def _stand(report: Report, plan: Plan) -> None:
    report.actor.body.prone = False
    report.say(f"{report.actor.name} stands up.")


def _deed(report: Report, plan: Plan) -> None:
    assert plan.deed is not None
    fight, first = report.fight, len(report.fight.events)
    deeds.perform(fight, report.actor, plan.deed)
    for event in fight.events[first : first + 1]:
        event.text = " ".join([*report.sentences, event.text])
    report.sentences.clear()


PERFORM: dict[Act, Callable[[Report, Plan], object]] = {
    "attack": attacks.strike,
    "wrestle": holds.wrestle,
    "escape": holds.escape,
    "free": _free,
    "reload": _reload,
    "wield": _wield,
    "wear": _wear,
    "move": _move,
    "stand": _stand,
    "aid": _aid,
    "care": _care,
    "cast": _cast,
    "skill": _skill,
    "deed": _deed,
}
"""The other acts take no step in any phase."""
