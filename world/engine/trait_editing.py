"""Changing what someone is weak to, and the powers that they have."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, number
from world.core.words import listed
from world.engine.part_reading import damage_type
from world.engine.parts import Power, Traits, tallied
from world.engine.powers import MOST_POWERS
from world.engine.ruleset import AnyRuleset

MOST_TYPES = 12
MOST_STOCK = 999
HEALTH = "health"
TYPE_FIELDS = {"weak": "weak to", "resists": "resistant to", "immune": "immune to"}
_SPELLINGS = {"weakness": "weak", "resist": "resists", "resistance": "resists", "immunity": "immune"}
_COUNTED = re.compile(r"([0-9]+)\s*x?\s+(.+)|(.+?)\s+x\s*([0-9]+)", re.IGNORECASE)


def field_meant(typed: str) -> str:
    """Which of health, weak, resists and immune, if any. They are spelled out, since a prefix may be a sheet's own."""
    name = _SPELLINGS.get(fold(typed), fold(typed))
    return name if name in (*TYPE_FIELDS, HEALTH) else ""


def read_types(words: Iterable[str]) -> tuple[str, ...]:
    types = tuple(dict.fromkeys(damage_type(word) for word in words if fold(word) not in ("", "none", "and")))
    if len(types) > MOST_TYPES:
        raise Refused(f"Name at most {MOST_TYPES} types of damage.")
    return types


def edited(
    ruleset: AnyRuleset, tables: Any, sheet: Any, traits: Traits, fields: Sequence[tuple[str, str]], *, staff: bool
) -> tuple[Any, Traits, list[str]]:
    """Set fields as typed, each on the sheet or among the traits. Gives the changes in words too."""
    own_fields, on_sheet, changes = ruleset.sheets.own_fields, [], []
    for typed, value in fields:
        name = field_meant(typed)
        if name in TYPE_FIELDS and name not in own_fields and staff:
            types = read_types(value.replace("+", " ").split())
            traits = replace(traits, **{name: types})
            changes.append(f"{TYPE_FIELDS[name]} {listed(types) or 'nothing'}")
        else:
            on_sheet.append((own_fields.get(name, typed), value))
    made = []
    for typed, value in ruleset.sheets.in_order(tables, on_sheet):
        sheet, change = ruleset.sheets.edit(tables, sheet, typed, value, staff=staff)
        made.append(change.rstrip("."))
    return sheet, traits, made + changes


def count_and_name(typed: str) -> tuple[int | None, str]:
    """`3 molotov`, `molotov x3`, or a name alone."""
    found = _COUNTED.fullmatch(typed.strip())
    if not found:
        return None, typed.strip()
    return number(found[1] or found[4], "The number", 1, MOST_STOCK), found[2] or found[3]


def with_power(traits: Traits, power: Power, count: int | None) -> Traits:
    """With a count, or for an item, it is a stock that gets used up."""
    if count or power.item:
        stock = tallied(traits.stock, power.key, count or 1)
        if stock[power.key] > MOST_STOCK:
            raise Refused(f"Nobody carries more than {MOST_STOCK} of one thing.")
        traits = replace(traits, stock=stock)
    else:
        traits = replace(traits, powers=tuple(dict.fromkeys((*traits.powers, power.key))))
    if len(traits.all_powers) > MOST_POWERS:
        raise Refused(f"Nobody has more than {MOST_POWERS} powers. +gear/take makes room.")
    return traits


def without_power(traits: Traits, key: str, count: int | None) -> Traits:
    """With no count, all of it."""
    held = traits.stock.get(key, 0)
    if count and count > held:
        raise Refused(f"There are only {held} of those to part with. Type +gear to see.")
    stock = tallied(traits.stock, key, -(count or held))
    return replace(traits, stock=stock, powers=tuple(name for name in traits.powers if count or name != key))
