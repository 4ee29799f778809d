"""Finishing the actions that are neither attacks nor parries."""

from msgspec.structs import replace

from world.engine import marks
from world.engine.deeds import perform
from world.engine.events import Roll
from world.rulesets.jiffy import anatomy, checks, wording, wounds
from world.rulesets.jiffy.state import Action, Bout, Person, can_use, race_of, skill_terms
from world.rulesets.jiffy.tables import BIND_DIE, CRAWL, FIRST_AID, PACE, REACH


def pace(fighter: Person) -> int:
    return CRAWL if fighter.body.prone else PACE


def way_to(fighter: Person, other: Person) -> int:
    """The meters, with their direction, that bring one fighter within reach of another."""
    gap = other.position - fighter.position
    return max(0, gap - REACH) if gap > 0 else min(0, gap + REACH)


def _way_left(fight: Bout, fighter: Person, action: Action) -> int:
    return action.place - fighter.position if action.target is None else way_to(fighter, fight.fighter(action.target))


def stride(fight: Bout, movers: list[tuple[Person, Action]]) -> None:
    """One jiffy of everyone's moves. A move ends early on arriving, as when two run to meet."""
    moving = [(fighter, action) for fighter, action in movers if action.start < fight.rules.now]
    for fighter, action in moving:
        if not fighter.held:
            fighter.position += max(-pace(fighter), min(pace(fighter), _way_left(fight, fighter, action)))
    for fighter, action in moving:
        if fighter.held or not _way_left(fight, fighter, action):
            action.end = fight.rules.now
    if moving:
        marks.follow(fight)


def give_aid(fight: Bout, medic: Person, patient: Person, name: str) -> None:
    body, race = patient.body, race_of(fight, patient)
    whose = "the" if patient is medic else f"{patient.name}'s"
    text = f"{wording.stamp(fight)}{medic.name} binds {whose} {name}"
    location = next((place for place in anatomy.bindable(race, body.vitals) if place.name == name), None)
    if location is None or fight.distance(medic, patient) > REACH:
        why = f"{patient.name} is out of reach" if location else "it needs no more binding"
        fight.tell("aid", f"{text} in vain: {why}.", actor=medic)
        return
    terms = skill_terms(fight, medic, FIRST_AID)
    roll = checks.check(f"{medic.name}'s {terms[0].name}", terms, fight)
    text += f": {wording.rolled(roll)}."
    if not checks.passed(roll):
        fight.tell("aid", f"{text} It does not help.", actor=medic, rolls=[roll])
        return
    points, was = fight.roll(BIND_DIE), body.down
    body.vitals = replace(body.vitals, bound=(*body.vitals.bound, name))
    wounds.set_loss(fight, patient, location, body.vitals.lost[name] - points)
    woken = f" {patient.name} can act again." if was and not body.down else ""
    rolls = [roll, Roll("Points restored", points, BIND_DIE, (points,))]
    wounds.tell_wound(fight, "aid", f"{text} It restores up to {points}.{woken}", patient, location, medic, rolls)


def draw(fight: Bout, fighter: Person, name: str) -> str:
    body = fighter.body
    if name and not can_use(fight, fighter, fight.tables.weapons[name]):
        return f"can no longer hold the {name}"
    body.weapon = name
    body.dropped.pop(name, None)
    return f"has the {name} ready" if name else "has both hands free"


def _stand(fight: Bout, fighter: Person) -> str:
    fighter.body.prone = anatomy.lame(race_of(fight, fighter), fighter.body.vitals)
    return "cannot get up on a useless leg" if fighter.body.prone else "is standing"


def finish(fight: Bout, fighter: Person, action: Action) -> None:
    match action.kind:
        case "bind" if action.target is not None:
            give_aid(fight, fighter, fight.fighter(action.target), action.aim)
            return
        case "act" if action.deed:
            first = len(fight.events)
            perform(fight, fighter, action.deed)
            for event in fight.events[first : first + 1]:
                event.text = wording.stamp(fight) + event.text
            return
        case "draw":
            result = draw(fight, fighter, action.weapon)
        case "stand":
            result = _stand(fight, fighter)
        case "move":
            other = None if action.target is None else fight.fighter(action.target)
            near = f", within reach of {other.name}" if other and not way_to(fighter, other) else ""
            result = f"is at position {fighter.position}{near}"
        case "act":
            result = f'finishes: "{action.text}"'
        case _:
            return
    stop = "" if action.kind == "act" else "."
    fight.tell("action", f"{wording.stamp(fight)}{fighter.name} {result}{stop}", actor=fighter)
