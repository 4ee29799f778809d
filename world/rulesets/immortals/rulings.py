"""A referee's changes. They are announced without their figures, which are secret."""

from world.core.errors import Refused
from world.core.matching import number
from world.engine.orders import parse_order
from world.engine.sheet_rules import STAFF_LIMIT
from world.kit.fields import field_named, is_on, switched
from world.kit.skills import by_name
from world.rulesets.immortals import damage, postures, values
from world.rulesets.immortals.state import Battle, Immortal

_SWITCHES = ("afraid", "cornered", "dead")


def hurt(fight: Battle, fighter: Immortal, amount: int) -> None:
    if damage.wound(fight, fighter, amount):
        damage.tell_fall(fight, fighter)


def heal(fight: Battle, fighter: Immortal, amount: int) -> None:
    was_up = values.is_conscious(fight, fighter)
    fighter.body.wounds = max(0, fighter.body.wounds - amount)
    fighter.body.dead &= not amount
    if not was_up and values.is_conscious(fight, fighter):
        fight.tell("notice", f"{fighter.name} comes to.", actor=fighter)


def _switch(fight: Battle, fighter: Immortal, name: str, value: str) -> str:
    on = is_on(name, value)
    if name == "dead" and on:
        if fight.spares(fighter):
            raise Refused(f"This fight is nonlethal, so {fighter.name} cannot die. Set health=0 instead.")
        fighter.body.wounds = fight.sheet(fighter).health
    setattr(fighter.body, name, on)
    return switched(name, on)


def adjust(fight: Battle, fighter: Immortal, field: str, value: str) -> str:
    sheet, body = fight.sheet(fighter), fighter.body
    magazines = {
        f"{name} magazine": name for name, weapon in fight.tables.weapons_for(sheet).items() if weapon.magazine
    }
    pools = {f"{name} pool": key for name, key in by_name(fight.tables.named, sheet.skills).items()}
    name = field_named(field, ["initiations", "health", "power", "posture", *_SWITCHES, *pools, *magazines])
    if name in _SWITCHES:
        return _switch(fight, fighter, name, value)
    if name == "posture":
        postures.take(fight, fighter, postures.read_posture(fight, fighter, parse_order(f"posture {value}")))
    elif name == "initiations":
        body.initiations = number(value, "Initiations", -STAFF_LIMIT, STAFF_LIMIT)
    elif name == "health":
        change = sheet.health - body.wounds - number(value, "Health", 0, sheet.health)
        (hurt if change > 0 else heal)(fight, fighter, abs(change))
    elif name == "power":
        body.drained = sheet.power - number(value, "Power", 0, sheet.power)
    elif name in pools:
        full = sheet.skills[pools[name]]
        body.spent[pools[name]] = full - number(value, "The pool", 0, full)
    else:
        full = fight.tables.weapons[magazines[name]].magazine
        body.released[magazines[name]] = full - number(value, "The magazine", 0, full)
    return f"{name} changed"
