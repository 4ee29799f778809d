"""What a referee can do: damage, healing, conditions, cover, terrain and falls."""

import re

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import candidates, fold, match, number
from world.core.words import quoted
from world.engine.events import Roll, Term
from world.engine.hiding import offered
from world.engine.rulings import FULLY
from world.kit import fields
from world.rulesets.horizon import building, conditions, gear, harm, wounds
from world.rulesets.horizon.state import COVER, FARTHEST, Cover, Fight, Fighter
from world.rulesets.horizon.tables import MOST_ROUNDS, type_named

MOST_STRETCHES = 20
SHEET_FIELDS = ("resist", "immune", "vulnerable", "speed", "defense", "bonus", "cr", "mastery", "abilities")
_COVER_NAMES = {
    "1/2": "half",
    "3/4": "three-quarters",
    "three quarters": "three-quarters",
    "full": "total",
    "off": "none",
}
_STRETCH = re.compile(r"(-?[0-9]{1,4}) ?(?:to|-|\.\.| ) ?(-?[0-9]{1,4})")
_ROUNDS = re.compile(r"(?:(.*?)[ /])??(?:for )?([+-]?[0-9]+)(?: rounds?)?", re.IGNORECASE)


def hurt(fight: Fight, fighter: Fighter, amount: int, kind: str) -> None:
    kind = type_named(kind)
    harm.expect_hurtable(fight, fighter)
    harm.suffer(fight, fighter, Roll("Damage", amount, terms=(Term("ruling", amount, "damage"),)), kind)


def heal(fight: Fight, fighter: Fighter, amount: int) -> None:
    if amount >= FULLY:
        fighter.body.vitals = wounds.Vitals()
    elif fighter.body.vitals.dead:
        raise Refused(f"{fighter.name} is dead, and past healing. In a fight, +combat/set {fighter.name}/wp=0 revives.")
    fight.tell("aid", harm.heal(fight, fighter, amount), actor=fighter)


def _hit_points(fight: Fight, fighter: Fighter, value: str) -> str:
    most = fight.sheet(fighter).max_hp
    fighter.body.vitals = replace(fighter.body.vitals, lost=most - number(value, "HP", 0, most))
    return f"hit points changed, now {conditions.health(fight, fighter).words}"


def _wound_points(fight: Fight, fighter: Fighter, value: str) -> str:
    points = number(value, "Wound points", 0, wounds.DEAD)
    harm.set_vitals(fight, fighter, wounds.with_points(fighter.body.vitals, points))
    return f"wounds changed, now {conditions.health(fight, fighter).words}"


def _stable(fight: Fight, fighter: Fighter, value: str) -> str:
    vitals = fighter.body.vitals
    if not (vitals.dying or vitals.stable):
        raise Refused(f"{fighter.name} is not dying. Type +combat/set {fighter.name}/wp={wounds.DYING} for that.")
    stable = fields.is_on("stable", value)
    fighter.body.vitals = wounds.stabilized(vitals) if stable else replace(vitals, stable=False)
    return "stable" if stable else "dying"


def _cover(fight: Fight, fighter: Fighter, value: str) -> str:
    grade = match(_COVER_NAMES.get(fold(value), value), (*COVER, "none"), "cover")
    fighter.body.cover = None if grade == "none" else Cover(grade, fighter.position)
    return "no cover" if grade == "none" else f"{grade} cover"


def terrain_words(stretch: tuple[int, int]) -> str:
    return "everywhere" if stretch == (-FARTHEST, FARTHEST) else f"from {stretch[0]} to {stretch[1]}"


def _terrain(fight: Fight, fighter: Fighter, value: str) -> str:
    """The ground is everyone's, whoever is named."""
    typed, rules = fold(value), fight.rules
    if typed in {"none", "off", "normal"}:
        rules.terrain = []
        return "no difficult terrain, for everyone"
    if typed in {"all", "on", "difficult"}:
        low, high = -FARTHEST, FARTHEST
    elif (found := _STRETCH.fullmatch(typed)) and int(found[1]) != int(found[2]):
        low, high = sorted((int(found[1]), int(found[2])))
    else:
        raise Refused(f"Terrain is two positions, such as 10 to 25, or all, or none; not {quoted(value)}.")
    kept = [stretch for stretch in rules.terrain if not low <= stretch[0] <= stretch[1] <= high]
    if len(kept) >= MOST_STRETCHES:
        raise Refused(f"A fight has at most {MOST_STRETCHES} stretches of difficult terrain. Set terrain=none first.")
    rules.terrain = sorted([*kept, (low, high)])
    return f"difficult terrain {terrain_words((low, high))}, for everyone"


def _fall(fight: Fight, fighter: Fighter, value: str) -> str:
    feet = number(re.sub(r" ?(ft|feet)$", "", fold(value)), "A fall, in feet,", 1, FARTHEST)
    harm.expect_hurtable(fight, fighter)
    harm.fall(fight, fighter, feet)
    return f"a fall of {feet} ft"


def _reaction(fight: Fight, fighter: Fighter, value: str) -> str:
    fighter.body.reacted = not fields.is_on("reaction", value)
    return "reaction spent" if fighter.body.reacted else "reaction restored"


def _refill(fight: Fight, fighter: Fighter, value: str) -> str:
    owned = [means.name for means in gear.powers_of(fight, fighter)]
    name = match(value, owned, "inscription, item or ability")
    fighter.body.used.pop(name, None)
    return f"{name} refilled"


def _lift(fight: Fight, fighter: Fighter, name: str) -> str:
    if fighter.body.vitals.down and name in {"unconscious", conditions.PRONE}:
        raise Refused(f"{fighter.name} is down from wounds. Type +combat/set {fighter.name}/wp=2, or use +heal.")
    if name == conditions.PRONE and (held := conditions.cause(fight, fighter, lambda condition: condition.falls)):
        raise Refused(f"{fighter.name} stays prone while {held}. Type +combat/set {fighter.name}/{held}=off first.")
    conditions.lift(fighter, name)
    return f"no longer {name}"


def _condition(fight: Fight, fighter: Fighter, name: str, value: str) -> str:
    """on, off, a number of rounds, the name of its source, or a name and then rounds."""
    who, rounds = value.strip(), 0
    if fold(who) in {"off", "no", "false", "none", "0"}:
        return _lift(fight, fighter, name)
    if not any(fold(other.name) == fold(who) for other in fight.present) and (timed := _ROUNDS.fullmatch(who)):
        who, rounds = timed[1] or "", number(timed[2], "Rounds", 1, MOST_ROUNDS)
    source = None
    if fold(who) not in {"", "on", "yes", "true"}:
        if not (fight.tables.conditions[name].fear or name == conditions.GRAPPLED):
            raise Refused(f"Set {name} to on, off or a number of rounds; not {quoted(value)}.")
        source = fight.find(who)
        if source is fighter or conditions.is_finished(fight, source):
            raise Refused(f"{source.name} cannot be the source of that. Name someone else, or set {name}=on.")
        if name == conditions.GRAPPLED and not conditions.can_hold(fight, source, fighter):
            raise Refused(f"{source.name} is out of reach or unable to hold on. Name someone else, or set {name}=on.")
    if name == conditions.HIDING and fighter.body.cover is None:
        raise Refused(f"Hiding needs cover. Type +combat/set {fighter.name}/cover=half first.")
    conditions.lift(fighter, name)
    conditions.inflict(fight, fighter, name, source, rounds)
    return gear.lasting(f"{name} by {source.name}" if source else name, rounds)


def _named_condition(fight: Fight, fighter: Fighter, value: str) -> str:
    """`condition=poisoned 2` is `poisoned=2`, and `condition=none` clears them all."""
    if fold(value) == "none":
        fighter.body.conditions = []
        harm.set_vitals(fight, fighter, fighter.body.vitals)
        return "no conditions"
    whole = candidates(value, fight.tables.conditions)
    name, _, rest = (value, "", "") if whole else value.strip().replace("/", " ").partition(" ")
    return _condition(fight, fighter, match(name, fight.tables.conditions, "condition"), rest)


_FIELDS: dict[str, fields.Setter] = {
    "initiative": fields.initiative(-99, 999),
    "hp": _hit_points,
    "wp": _wound_points,
    "wounds": _wound_points,
    "stable": _stable,
    "cover": _cover,
    "terrain": _terrain,
    "fall": _fall,
    "reaction": _reaction,
    "refill": _refill,
    "condition": _named_condition,
}


def adjust(fight: Fight, fighter: Fighter, field: str, value: str) -> str:
    known = [*_FIELDS, *SHEET_FIELDS, *offered(fight.tables.conditions, *(c.name for c in fighter.body.conditions))]
    field = fields.field_named(field, known, "Type news rulings for the fields.")
    if field in _FIELDS:
        return _FIELDS[field](fight, fighter, value)
    if field in SHEET_FIELDS:
        sheet, words = building.edit(fight.tables, fight.sheet(fighter), field, value, staff=True)
        fighter.sheet = fight.keep_sheet(sheet)
        return words if field == "cr" else words.lower()
    return _condition(fight, fighter, field, value)
