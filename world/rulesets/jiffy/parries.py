"""When a parry fits, what it needs, and rolling it."""

from collections.abc import Iterator
from typing import NamedTuple

from world.engine.events import Term, total
from world.rulesets.jiffy import checks, wording
from world.rulesets.jiffy.state import Blow, Bout, Person, at_hand, seen_free, skill_terms
from world.rulesets.jiffy.tables import BARE_PARRY, MARTIAL_ARTS, MISSILE_PARRY


class Parry(NamedTuple):
    blow: Blow
    weapon: str
    start: int
    end: int


def threats(fight: Bout, fighter: Person) -> list[Blow]:
    """The evident attacks on a fighter, soonest first."""
    return sorted((blow for blow in fight.rules.blows if blow.target == fighter.id), key=lambda blow: blow.lands)


def unanswered(fight: Bout) -> dict[int, list[Blow]]:
    """By target, the attacks that have been neither parried nor let come."""
    found: dict[int, list[Blow]] = {}
    for blow in fight.rules.blows:
        if not blow.parry:
            found.setdefault(blow.target, []).append(blow)
    return found


def parry_terms(fight: Bout, fighter: Person, blow: Blow, name: str) -> list[Term]:
    weapon, against = fight.tables.weapons[name], fight.tables.weapons[blow.weapon]
    terms = skill_terms(fight, fighter, weapon.skill, kind="defense")
    if against.flight:
        terms.append(Term("against a missile", MISSILE_PARRY, "parrying"))
    if weapon.limb and not against.limb:
        terms.append(Term("bare-handed", BARE_PARRY, "parrying"))
    return terms


def guard_terms(fight: Bout, fighter: Person) -> list[Term]:
    """Against a power: the best skill that the fighter could parry with, as against a missile."""
    weapons, sheet = fight.tables.weapons, fight.sheet(fighter)
    skills = [weapons[name].skill for name in at_hand(fight, fighter) if weapons[name].parries]
    terms = skill_terms(fight, fighter, max(skills, key=sheet.skill, default=MARTIAL_ARTS), kind="defense")
    return [*terms, Term("against a power", MISSILE_PARRY, "parrying")]


def needs(fight: Bout, fighter: Person, parry: Parry) -> int:
    return total(parry_terms(fight, fighter, parry.blow, parry.weapon))


def fitting(fight: Bout, fighter: Person, blow: Blow, free: int) -> list[Parry]:
    """The earliest parry with each weapon that can finish in time, for someone who is free from that jiffy."""
    start = max(free, blow.begins + 1)
    if start >= blow.lands or blow.parry in {"failed", "passed"}:
        return []
    weapons = fight.tables.weapons
    return [
        Parry(blow, name, start, start + weapons[name].parry_time)
        for name in at_hand(fight, fighter)
        if weapons[name].parries and start + weapons[name].parry_time <= blow.lands
    ]


def best_first(fight: Bout, fighter: Person, parries: list[Parry]) -> list[Parry]:
    return sorted(parries, key=lambda parry: -needs(fight, fighter, parry)) if parries[1:] else parries


def each_open(fight: Bout, fighter: Person) -> Iterator[Parry]:
    """Every parry that could be ordered now. Blows not yet declined lead, then the soonest, then the best weapon."""
    for blow in sorted(threats(fight, fighter), key=lambda blow: blow.parry == "declined"):
        yield from best_first(fight, fighter, fitting(fight, fighter, blow, fight.rules.now))


def open_parries(fight: Bout, fighter: Person) -> list[Parry]:
    return list(each_open(fight, fighter))


def expected_parry(fight: Bout, blow: Blow) -> Parry | None:
    """The target's best answer to a blow, going only by what everyone can see."""
    target = fight.fighter(blow.target)
    parries = [] if target.body.down else fitting(fight, target, blow, seen_free(fight, target))
    return best_first(fight, target, parries)[0] if parries else None


def roll_parry(fight: Bout, blow: Blow, weapon: str) -> None:
    fighter = fight.fighter(blow.target)
    roll = checks.check(f"{fighter.name}'s parry", parry_terms(fight, fighter, blow, weapon), fight)
    blow.parry = "passed" if checks.passed(roll) else "failed"
    if not fight.quiet:
        tries, result = ("parries", "Blocked") if checks.passed(roll) else ("tries to parry", "The parry fails")
        text = f"{fighter.name} {tries} {wording.blow_name(fight, blow)}: {wording.rolled(roll)}. {result}."
        fight.tell("parry", wording.stamp(fight) + text, actor=fighter, rolls=[roll])
