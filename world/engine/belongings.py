"""What a character carries from fight to fight beside their sheet and wounds, and the gear that can be owned."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from world.core.matching import fold
from world.engine import effects, hiding
from world.engine.fight import AnyFight, AnyFighter
from world.engine.part_words import name_in
from world.engine.parts import Power, Traits, tallied
from world.engine.ruleset import AnyRuleset
from world.engine.state import NO_TRAITS, Borne

E = TypeVar("E")
NAME_LISTS = ("weak", "resists", "immune", "powers", "granted")
_COUNTS = ("stock", "supplies")


class Carried(Struct, frozen=True, omit_defaults=True):
    """All of it that the ledger keeps."""

    traits: Traits = NO_TRAITS
    effects: tuple[Borne, ...] = ()

    def after(self, hours: float) -> "Carried":
        aged = (replace(each, effect=replace(each.effect, hours=each.effect.hours - hours)) for each in self.effects)
        return replace(self, effects=tuple(each for each in aged if each.effect.hours > 0)) if self.effects else self

    @property
    def by_name(self) -> dict[str, Borne]:
        return {fold(each.effect.name): each for each in self.effects}


NOTHING = Carried()


class Belongings(Struct, frozen=True, omit_defaults=True):
    """All that comes into a fight with someone."""

    carried: Carried = NOTHING
    powers: tuple[Power, ...] = ()
    issued: tuple[str, ...] = ()
    guises: dict[str, str] = {}


def carried_by(fighter: AnyFighter) -> Carried:
    lasting = (Borne(each.effect, hidden=each.hidden) for each in fighter.effects if each.effect.hours)
    return Carried(fighter.traits, tuple(lasting))


def hand_over(fight: AnyFight, fighter: AnyFighter, belongings: Belongings) -> None:
    """Someone who rejoins keeps the effects that belong to this fight."""
    carried = belongings.carried
    fighter.traits, fighter.issued = carried.traits, belongings.issued
    fighter.guises = belongings.guises | fighter.guises
    passing = [e for e in fighter.effects if not e.effect.hours and fold(e.effect.name) not in carried.by_name]
    fighter.effects = [*(replace(each, brought=True) for each in carried.effects), *passing]
    fight.state.powers |= {power.key: power for power in belongings.powers}


def _swapped(now: Iterable[E], gone: Collection[E], back: Iterable[E]) -> tuple[E, ...]:
    return tuple(dict.fromkeys([*(each for each in now if each not in gone), *back]))


def _gains(before: Carried, after: Carried, field: str) -> dict[str, int]:
    was, became = getattr(before.traits, field), getattr(after.traits, field)
    return {key: more for key in was | became if (more := became.get(key, 0) - was.get(key, 0))}


def undone(now: Carried, before: Carried, after: Carried) -> Carried:
    """With the change from `before` to `after` taken back, and all that happened since left alone."""
    changes: dict[str, Any] = {}
    for field in NAME_LISTS:
        was, became = getattr(before.traits, field), getattr(after.traits, field)
        changes[field] = _swapped(getattr(now.traits, field), {*became} - {*was}, (n for n in was if n not in became))
    for field in _COUNTS:
        changes[field] = getattr(now.traits, field)
        for key, more in _gains(before, after, field).items():
            changes[field] = tallied(changes[field], key, -more)
    changes["stock"] = {key: count for key, count in changes["stock"].items() if count > 0}
    kept = {name: each for name, each in now.by_name.items() if name in before.by_name or name not in after.by_name}
    back = {name: each for name, each in before.by_name.items() if name not in after.by_name}
    return Carried(Traits(**changes), tuple((back | kept).values())[-effects.MOST_EFFECTS :])


def changes_in_words(before: Carried, after: Carried) -> list[str]:
    """'+Venom', '-1 molotov', '+weak silver'."""
    words = []
    for sign, one, other in (("+", after, before), ("-", before, after)):
        words += [f"{sign}{each.effect.name}" for name, each in one.by_name.items() if name not in other.by_name]
        for field in NAME_LISTS:
            kind = "" if field in ("powers", "granted") else f"{field} "
            words += [
                f"{sign}{kind}{name_in(n)}" for n in getattr(one.traits, field) if n not in getattr(other.traits, field)
            ]
    return words + [f"{more:+} {name_in(key)}" for of in _COUNTS for key, more in _gains(before, after, of).items()]


def gear_sections(ruleset: AnyRuleset, tables: Any) -> dict[str, dict[str, Any]]:
    return {name: part for name, part in hiding.sections_of(tables).items() if name in ruleset.sheets.gear_sections}


def all_gear(ruleset: AnyRuleset, tables: Any) -> list[str]:
    """Hidden entries too."""
    names = (name for section in gear_sections(ruleset, tables).values() for name in hiding.every(section))
    return [name for name in names if not ruleset.sheets.is_always_to_hand(tables, name)]


def gear_on(ruleset: AnyRuleset, tables: Any, sheet: Any) -> list[str]:
    """The gear that a sheet holds. A skill with a weapon is not the weapon, unless that is a natural one."""
    values = [getattr(sheet, field) for field in sheet.__struct_fields__]
    named = [name for value in values for name in (value if isinstance(value, tuple | list) else [value])]
    skilled = [name for value in values if isinstance(value, dict) for name, level in value.items() if level]
    named += [name for name in ruleset.sheets.natural_weapons(tables) if name in skilled]
    return [name for name in all_gear(ruleset, tables) if name in named]


def without_gear(sheet: Any, item: str, *, natural: bool) -> Any:
    changes: dict[str, Any] = {}
    for field in msgspec.structs.fields(sheet):
        value = getattr(sheet, field.name)
        if isinstance(value, tuple | list):
            changes[field.name] = type(value)(name for name in value if name != item)
        elif isinstance(value, dict) and natural:
            changes[field.name] = {name: level for name, level in value.items() if name != item}
        elif value == item:
            changes[field.name] = field.default if field.default != item and isinstance(field.default, str) else ""
    return replace(sheet, **changes)
