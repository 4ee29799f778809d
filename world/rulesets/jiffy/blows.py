"""Attacks from the moment that they are evident to the moment that they land."""

from typing import NamedTuple

from world.core.words import listed
from world.engine import harm
from world.engine.cards import Outcome
from world.engine.events import Gist, Roll, Term
from world.rulesets.jiffy import checks, wording, wounds
from world.rulesets.jiffy.state import Action, Blow, Bout, Person, race_of, skill_terms, wound_penalty
from world.rulesets.jiffy.tables import DISARM, DISARM_PENALTY, RANGE_PENALTY, REACH, Location


class Judged(NamedTuple):
    """A blow, with all that it depends on read before any blow of its jiffy does damage."""

    blow: Blow
    terms: list[Term]
    in_reach: bool
    certain: bool
    """A melee blow on someone helpless."""


def blow_of(fight: Bout, attacker: Person, action: Action) -> Blow:
    """The blow that an attack makes as things stand. A missile's begins at its launch."""
    assert action.target is not None
    weapon = fight.tables.weapons[action.weapon]
    blow = Blow(0, attacker.id, action.target, action.weapon, action.start, action.end, action.aim)
    if weapon.flight:
        distance = fight.distance(attacker, fight.fighter(action.target))
        blow.begins, blow.lands = action.end, action.end + distance // weapon.flight
        blow.steps, blow.wounds = distance // weapon.step, wound_penalty(fight, attacker)
    return blow


def make_evident(fight: Bout, attacker: Person, action: Action) -> Blow:
    """Put an attack where all can see it. A target on guard is free in the next jiffy."""
    clock, blow = fight.rules, blow_of(fight, attacker, action)
    clock.last_blow += 1
    blow.id = action.blow = clock.last_blow
    clock.blows.append(blow)
    guard = fight.fighter(blow.target).body.action
    if guard and guard.kind == "guard":
        guard.end = min(guard.end, clock.now + 1)
    return blow


def _aimed_at(fight: Bout, blow: Blow) -> Location | None:
    places = race_of(fight, fight.fighter(blow.target)).locations
    return next((place for place in places if place.name == blow.aim), None) if blow.aim else None


def judge(fight: Bout, blow: Blow) -> Judged:
    attacker, target = fight.fighter(blow.attacker), fight.fighter(blow.target)
    weapon = fight.tables.weapons[blow.weapon]
    terms = skill_terms(fight, attacker, weapon.skill, blow.wounds if weapon.flight else None, "attack")
    if blow.parry not in {"failed", "passed"}:
        terms += harm.unrolled_defense(target)
    if blow.aim == DISARM:
        terms.append(Term("disarming", DISARM_PENALTY, "aiming"))
    elif location := _aimed_at(fight, blow):
        terms.append(Term(f"aimed at the {location.name}", location.aim, "aiming"))
    if blow.steps:
        terms.append(Term("range", RANGE_PENALTY * blow.steps, "range"))
    if size := race_of(fight, target).size:
        terms.append(Term("size", size, "aiming"))
    melee = not weapon.flight
    return Judged(blow, terms, not melee or fight.distance(attacker, target) <= REACH, melee and bool(target.body.down))


def _locate(fight: Bout, blow: Blow, rolls: list[Roll]) -> Location:
    if location := _aimed_at(fight, blow):
        return location
    places = race_of(fight, fight.fighter(blow.target)).locations
    face = fight.roll(100, [place.upto for place in places])
    location = next(place for place in places if face <= place.upto)
    rolls.append(Roll("Hit location", face, 100, (face,), outcome=location.name))
    return location


def _tell(
    fight: Bout,
    judged: Judged,
    rolls: list[Roll],
    result: str,
    wounded: Location | None = None,
    *,
    hit: str | None = None,
    more: str = "",
) -> None:
    if fight.quiet:
        return
    blow = judged.blow
    attacker, target = fight.fighter(blow.attacker), fight.fighter(blow.target)
    if not judged.in_reach:
        how = " falls short"
    elif judged.certain:
        how = f"{wording.aimed(blow.aim)}: no roll against the helpless"
    else:
        how = f": {wording.rolled(rolls[0])}"
    text = f"{wording.stamp(fight)}{wording.blow_name(fight, blow)} at {target.name}{how}. {result}".strip()
    state = f"{target.name} is {wounds.health_of(fight, target).words}." if wounded and not target.body.down else ""
    gist = Gist(attacker.name, target.name, hit, state, more, wording.stamp(fight))
    if wounded:
        wounds.tell_wound(fight, "attack", text, target, wounded, attacker, rolls, gist)
    else:
        fight.tell("attack", text, actor=attacker, rolls=rolls, gist=gist)


def _hit(fight: Bout, judged: Judged, rolls: list[Roll]) -> Outcome:
    blow, target = judged.blow, fight.fighter(judged.blow.target)
    location = _locate(fight, blow, rolls)
    weapon, stops = fight.tables.weapons[blow.weapon], fight.tables.stops(target.body.armor)
    added = [*fight.fighter(blow.attacker).mod_terms("damage"), *harm.against(harm.armor_terms(target, stops))]
    felt = harm.scaling(target.traits, weapon.types)
    rolls.append(checks.damage_roll(weapon.damage, stops, fight, added, felt))
    damage, was = rolls[-1].total, target.body.down
    if not damage:
        why = f"the {target.body.armor} stops it" if stops else "too lightly to hurt"
        why = f"it does no harm{harm.noted(felt)}" if added or felt else why
        _tell(fight, judged, rolls, f"Hit on the {location.name}, but {why}.", hit="for no harm")
        return Outcome(target.id, True, 0, False)
    killing = judged.certain and location.deadly and blow.aim == location.name
    seen = wounds.wound(fight, target, location, damage, killing=killing)
    if not fight.quiet:
        armor = f" ({damage + stops} less {target.body.armor} {stops})" if stops else ""
        armor = harm.noted(felt) if added or felt else armor
        after = "" if target.body.down else f" {wounds.aftermath(fight, target, seen)}"
        hit, more = f"on the {location.name} for {damage}", f"{target.name} {listed(seen)}." if seen else ""
        _tell(fight, judged, rolls, f"Hit {hit}{armor}.{after}", location, hit=hit, more=more)
    wounds.tell_fall(fight, target, was)
    return Outcome(target.id, True, damage, target.body.down != was)


def land(fight: Bout, judged: Judged) -> Outcome:
    blow, target = judged.blow, fight.fighter(judged.blow.target)
    missed = Outcome(target.id, False, 0, False)
    fight.note_attack(fight.fighter(blow.attacker), target)
    if not judged.in_reach:
        _tell(fight, judged, [], f"{target.name} is out of reach.")
        return missed
    rolls = [] if judged.certain else [checks.check(wording.blow_name(fight, blow), judged.terms, fight)]
    if rolls and not checks.passed(rolls[0]):
        _tell(fight, judged, rolls, "Miss.")
        return missed
    if blow.parry == "passed":
        _tell(fight, judged, rolls, "The parry stops it.")
        return missed
    if blow.aim != DISARM:
        return _hit(fight, judged, rolls)
    held = target.body.weapon
    if held:
        wounds.drop_weapon(fight, target)
    result = f"{target.name} drops the {held}." if held else f"{target.name} has nothing to drop."
    _tell(fight, judged, rolls, result, hit="to disarm", more=result)
    return Outcome(target.id, True, 0, False)
