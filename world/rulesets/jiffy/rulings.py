"""What a referee can do to a fighter directly."""

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import candidates, match, number
from world.kit.fields import field_named, is_on, switched
from world.rulesets.jiffy import anatomy, wounds
from world.rulesets.jiffy.sheet import gear_named
from world.rulesets.jiffy.state import IDLE, Bout, Person, blow_by_id, can_use, evident_action, race_of, stop_action
from world.rulesets.jiffy.tables import AMBUSH

LATEST_START = 100
"""How far past the present a start time can be set."""
CONDITIONS = ("ambushed", "prone", "helpless")


def hurt(fight: Bout, fighter: Person, amount: int, kind: str) -> None:
    """The kind may name a hit location. Damage of any other kind goes to the largest vital location."""
    race, was = race_of(fight, fighter), fighter.body.down
    trunk = max(race.locations, key=lambda place: (place.vital, place.points))
    placed = kind and candidates(kind, race.names)
    location = race.location(match(kind, race.names, "hit location")) if placed else trunk
    seen = wounds.wound(fight, fighter, location, amount)
    after = "" if fighter.body.down else f" {wounds.aftermath(fight, fighter, seen)}"
    text = f"{fighter.name} takes {amount} on the {location.name}.{after}"
    wounds.tell_wound(fight, "wound", text, fighter, location, None, [])
    wounds.tell_fall(fight, fighter, was)


def _revive(fight: Bout, fighter: Person) -> None:
    body = fighter.body
    if body.vitals.dead and not anatomy.mortal(race_of(fight, fighter), body.vitals):
        body.vitals = replace(body.vitals, dead=False)
    wounds.settle(fight, fighter)


def heal(fight: Bout, fighter: Person, amount: int) -> None:
    """Point by point, to whichever location is worst."""
    body, race = fighter.body, race_of(fight, fighter)
    for _ in range(amount):
        wounded = anatomy.worst_first(race, body.vitals)
        if not wounded:
            break
        body.vitals = anatomy.with_loss(body.vitals, wounded[0].name, body.vitals.lost[wounded[0].name] - 1)
    _revive(fight, fighter)
    fight.tell("wound", wounds.aftermath(fight, fighter, []))


def set_ambushed(fighter: Person, *, ambushed: bool) -> None:
    body = fighter.body
    change = AMBUSH * (ambushed - body.ambushed)
    body.ambushed = ambushed
    if body.start is not None:
        body.start, body.free = max(1, body.start + change), max(1, body.free + change)


def _set_time(fight: Bout, fighter: Person, value: str) -> str:
    """Before a fighter's first action this is the start time. After it, it is when they are next free."""
    body, now = fighter.body, fight.rules.now if fight.begun else 0
    action = body.action if body.action and body.action.kind not in IDLE else None
    time = number(value, "The jiffy", max(1, now + bool(action)), now + LATEST_START)
    if not body.acted:
        body.start = body.free = time
        return f"start time {time}"
    if action is None:
        body.action = None
    else:
        action.start, action.end = min(action.start, time - 1), time
        if action.kind == "strike" and (blow := blow_by_id(fight, action.blow)):
            blow.lands = time
    body.free = min(body.free, time) if evident_action(fight, fighter) else time
    return f"next free at jiffy {time}"


def _set_condition(fight: Bout, fighter: Person, condition: str, value: str) -> str:
    body, race = fighter.body, race_of(fight, fighter)
    on = is_on(condition, value)
    if condition == "ambushed":
        if body.acted:
            raise Refused(f"An ambush moves a start time, and {fighter.name} has acted. Use +combat/init instead.")
        set_ambushed(fighter, ambushed=on)
    elif condition == "helpless":
        body.held = on
    elif not on and (anatomy.lame(race, body.vitals) or anatomy.downfall(race, body.vitals)):
        raise Refused(f"{fighter.name}'s wounds allow no standing. Heal them first, with +heal or +combat/set.")
    else:
        body.prone = on
    wounds.settle(fight, fighter)
    start = f", starting at jiffy {body.start}" if condition == "ambushed" and body.start else ""
    return switched(condition, on) + start


def _set_weapon(fight: Bout, fighter: Person, value: str) -> str:
    body, name = fighter.body, gear_named(fight.tables, "wield", value, fight.sheet(fighter).weapon)
    if name and (body.down or not can_use(fight, fighter, fight.tables.weapons[name])):
        raise Refused(f"{fighter.name} is in no state to hold the {name}. Heal them first.")
    if body.action and body.action.kind == "draw":
        stop_action(fight, fighter)
    body.weapon = name
    body.dropped.pop(name, None)
    wounds.settle(fight, fighter)
    return f"weapon {name or 'none'}"


def adjust(fight: Bout, fighter: Person, field: str, value: str) -> str:
    body, race = fighter.body, race_of(fight, fighter)
    name = field_named(field, ["initiative", *CONDITIONS, "weapon", "armor", *race.names])
    if name == "initiative":
        return _set_time(fight, fighter, value)
    if name in CONDITIONS:
        return _set_condition(fight, fighter, name, value)
    if name == "weapon":
        return _set_weapon(fight, fighter, value)
    if name == "armor":
        body.armor = gear_named(fight.tables, "wear", value, fight.sheet(fighter).armor)
        return f"armor {body.armor or 'none'}"
    location, was = race.location(name), body.down
    points = number(value, f"The {name}'s points", -location.points, location.points)
    mends = points > anatomy.left(body.vitals, location)
    wounds.set_loss(fight, fighter, location, location.points - points)
    if mends:
        _revive(fight, fighter)
    wounds.tell_fall(fight, fighter, was)
    return f"{name} changed, now {wounds.health_of(fight, fighter).words}"
