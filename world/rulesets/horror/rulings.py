"""A referee's direct changes to a fighter."""

from typing import get_args

from world.core.errors import Refused
from world.core.matching import fold, match, number
from world.core.words import counted
from world.engine.sheet_rules import STAFF_LIMIT
from world.kit import fields
from world.rulesets.horror import figures, wounds
from world.rulesets.horror.report import Report
from world.rulesets.horror.state import Fight, Fighter, Item, Surprise, end_holds, hit_points

_SURPRISES: dict[str, Surprise] = {name: name for name in get_args(Surprise)} | {"off": "none", "on": "partial"}


def hurt(fight: Fight, fighter: Fighter, points: int) -> None:
    report = Report(fight, fighter)
    wounds.wound(report, fighter, points)
    report.tell()


def heal(fight: Fight, fighter: Fighter, points: int) -> None:
    report = Report(fight, fighter)
    wounds.restore(report, fighter, points)
    report.tell()


def _hp(fight: Fight, fighter: Fighter, value: str) -> str:
    change = number(value, "Hit points", figures.DEATH, fight.sheet(fighter).max_hp) - hit_points(fight, fighter)
    (heal if change >= 0 else hurt)(fight, fighter, abs(change))
    return "hit points changed"


def _ammo(fight: Fight, fighter: Fighter, value: str) -> str:
    name = fighter.body.weapon
    if not name or not fight.tables.weapons[name].gun:
        raise Refused(f"{fighter.name} has no gun in hand. Set weapon=<gun> first.")
    holds = fight.tables.weapons[name].holds
    left = number(value, f"Ammunition in the {name}", 0, holds)
    fighter.body.handle(name).fired = holds - left
    return f"{counted(left, 'shot')} in the {name}"


def _weapon(fight: Fight, fighter: Fighter, value: str) -> str:
    name = fighter.body.weapon = figures.weapon_to_wield(fight.tables, value, fight.sheet(fighter))
    if name in fighter.body.items:
        fighter.body.items[name] = Item(fired=fighter.body.item(name).fired)
    return f"the {name} in hand, and sound" if name else "nothing in hand"


def _surprise(fight: Fight, fighter: Fighter, value: str) -> str:
    fighter.body.surprise = _SURPRISES[match(value or "partial", _SURPRISES, "surprise")]
    return "not surprised" if fighter.body.surprise == "none" else f"{fighter.body.surprise} surprise for this round"


def _prone(fight: Fight, fighter: Fighter, value: str) -> str:
    fighter.body.prone = fields.is_on("prone", value)
    return "prone" if fighter.body.prone else "not prone"


def _bleeding(fight: Fight, fighter: Fighter, value: str) -> str:
    bleeds = fields.is_on("bleeding", value)
    if bleeds and (hit_points(fight, fighter) > 0 or fighter.body.vitals.dead):
        raise Refused("Only someone alive at 0 hit points or fewer bleeds. Set hp=0 instead.")
    fighter.body.bleeds_from = fight.round + 1 if bleeds else 0
    return "bleeding" if bleeds else "not bleeding"


def _knockout(fight: Fight, fighter: Fighter, value: str) -> str:
    rounds = 0 if fold(value) == "off" else number(value, "Rounds knocked out", 0, STAFF_LIMIT)
    fighter.body.out_until = 0
    if rounds:
        wounds.knock_out(Report(fight, fighter), fighter, rounds)
    return f"knocked out for {counted(rounds, 'round')}" if rounds else "not knocked out"


def _held(fight: Fight, fighter: Fighter, value: str) -> str:
    if fields.is_on("held", value):
        raise Refused("A hold starts with a grapple. Type held=off to end one.")
    end_holds(fight, fighter)
    return "out of any hold"


FIELDS: dict[str, fields.Setter] = {
    "init": fields.initiative(0, STAFF_LIMIT),
    "hp": _hp,
    "ammo": _ammo,
    "weapon": _weapon,
    "surprise": _surprise,
    "prone": _prone,
    "bleeding": _bleeding,
    "knockout": _knockout,
    "held": _held,
}


def adjust(fight: Fight, fighter: Fighter, field: str, value: str) -> str:
    return fields.adjust(
        FIELDS, fight, fighter, {"dex": "init", "surprised": "surprise"}.get(fold(field), field), value
    )
