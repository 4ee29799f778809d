"""Being hurt, falling, bleeding and mending."""

from msgspec.structs import replace

from world.core.words import counted
from world.engine.cards import Health, graded_health
from world.rulesets.horror.figures import DEATH
from world.rulesets.horror.report import Report
from world.rulesets.horror.state import Fight, Fighter, Vitals, conscious, end_holds, hit_points
from world.rulesets.horror.tables import Sheet


def lasting_health(sheet: Sheet, vitals: Vitals, down: str = "") -> Health:
    left = sheet.max_hp - vitals.lost
    return graded_health(left, sheet.max_hp, "dead" if vitals.dead else down or ("unconscious" if left <= 0 else ""))


def health(fight: Fight, fighter: Fighter) -> Health:
    body = fighter.body
    down = "dying" if body.bleeds_from else "knocked out" if body.out_until else ""
    return lasting_health(fight.sheet(fighter), body.vitals, down)


def mended(vitals: Vitals, points: int) -> Vitals:
    """Points go first to what no treatment can reach, then to the oldest wounds."""
    lost = vitals.lost - points
    if lost <= 0:
        return Vitals()
    wounds = list(vitals.wounds)
    while (excess := sum(wounds) - lost) > 0:
        wounds[:1] = [wounds[0] - excess] if wounds[0] > excess else []
    return replace(vitals, lost=lost, wounds=tuple(wounds))


def collapse(fight: Fight, fighter: Fighter) -> None:
    fighter.body.plan, fighter.body.prone = None, True
    end_holds(fight, fighter)


def knock_out(report: Report, fighter: Fighter, rounds: int) -> None:
    fighter.body.out_until = max(1, report.fight.round) + rounds
    collapse(report.fight, fighter)
    report.fall = f"{fighter.name} is knocked out."


def _succumb(report: Report, fighter: Fighter) -> None:
    fight, body = report.fight, fighter.body
    body.bleeds_from = body.out_until = 0
    if fight.spares(fighter):
        body.vitals = mended(body.vitals, DEATH + 1 - hit_points(fight, fighter))
        report.fall = f"{fighter.name} is out cold, but will live."
    else:
        body.vitals = replace(body.vitals, dead=True)
        report.fall = f"{fighter.name} dies."


def wound(report: Report, fighter: Fighter, points: int) -> None:
    """One new wound, with all that follows from it."""
    fight, body = report.fight, fighter.body
    if points <= 0:
        return
    was_up, before = conscious(fight, fighter), body.vitals
    body.vitals = replace(before, lost=before.lost + points, wounds=(*before.wounds, points), in_care=False)
    body.last_attack = ""
    left = hit_points(fight, fighter)
    if left > 0 or before.dead:
        if not report.fall:
            report.say(f"{fighter.name} is {health(fight, fighter).words}.")
        return
    collapse(fight, fighter)
    if left <= DEATH:
        _succumb(report, fighter)
    elif fight.between_fights:
        report.fall = f"{fighter.name} is unconscious."
    else:
        body.bleeds_from = body.bleeds_from or fight.round + 1
        state = "falls unconscious, bleeding" if was_up else "is bleeding"
        advice = "" if fighter.npc else f" To stop it, someone must type treat {fighter.name}."
        report.fall = f"{fighter.name} {state}.{advice}"


def bleed(report: Report, fighter: Fighter) -> None:
    body = fighter.body
    body.vitals = replace(body.vitals, lost=body.vitals.lost + 1)
    if hit_points(report.fight, fighter) <= DEATH:
        _succumb(report, fighter)


def restore(report: Report, fighter: Fighter, points: int) -> None:
    """A ruling's healing, which can also take back a death."""
    fight, body = report.fight, fighter.body
    was_up = conscious(fight, fighter)
    body.vitals = mended(body.vitals, points)
    left = hit_points(fight, fighter)
    if left > DEATH:
        body.vitals = replace(body.vitals, dead=False)
    if left > 0:
        body.bleeds_from = 0
    _say_recovery(report, fighter, was_up)


def _say_recovery(report: Report, fighter: Fighter, was_up: bool) -> None:
    wakes = not was_up and conscious(report.fight, fighter)
    report.say(f"{fighter.name} {'comes to, and is' if wakes else 'is'} {health(report.fight, fighter).words}.")


def needs_aid(fighter: Fighter) -> bool:
    body = fighter.body
    return bool(body.vitals.wounds or body.bleeds_from or body.out_until) and not body.vitals.dead


def stabilize(report: Report, patient: Fighter, points: int = 0) -> None:
    """Any treatment that works stops bleeding and ends a knockout."""
    body, was_up = patient.body, conscious(report.fight, patient)
    if body.bleeds_from:
        report.say("The bleeding stops.")
    body.vitals, body.bleeds_from, body.out_until = mended(body.vitals, points), 0, 0
    _say_recovery(report, patient, was_up)


def treat(report: Report, patient: Fighter, dice: str) -> None:
    """Close the worst untreated wound."""
    body = patient.body
    points, wounds = 0, list(body.vitals.wounds)
    if wounds:
        worst = max(wounds)
        wounds.remove(worst)
        points = max(0, min(worst, report.amount("Healing", dice, "healing")))
        body.vitals = replace(body.vitals, wounds=tuple(wounds))
        untreated = counted(len(wounds), "wound")
        report.say(f"It heals {points}{f'; {untreated} left to treat' if wounds else ''}.")
    stabilize(report, patient, points)
