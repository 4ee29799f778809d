"""What gear a character may take up, and what they bring to a fight."""

from typing import Any

from django.conf import settings

from world.core.errors import Refused
from world.engine import belongings
from world.engine.belongings import Belongings, Carried
from world.engine.fight import not_owned
from world.engine.parts import Traits
from world.engine.ruleset import AnyRuleset
from world.sheets import library, powers
from world.sheets.profiles import Profile


def is_all_owned() -> bool:
    return bool(settings.SKIRMUSH.gear == "owned")


def restricted(ruleset: AnyRuleset, tables: Any) -> list[str]:
    if is_all_owned():
        return belongings.all_gear(ruleset, tables)
    return [*library.lore(ruleset).restricted, *ruleset.sheets.natural_weapons(tables)]


def restricted_on(own: Profile, sheet: Any) -> list[str]:
    barred = restricted(own.ruleset, own.tables)
    return [name for name in belongings.gear_on(own.ruleset, own.tables, sheet) if name in barred] if barred else []


def issued(own: Profile) -> list[str]:
    """Whatever the sheet holds is theirs, and stays so when they put it down."""
    return list(dict.fromkeys([*own.row.outfit.get("issued", ()), *restricted_on(own, own.sheet)]))


def owned(own: Profile) -> list[str]:
    return list(dict.fromkeys([*issued(own), *own.carried.traits.granted]))


def items_left(own: Profile) -> dict[str, int]:
    """Of the ruleset's own counted items, those that can run out for good."""
    supplies, barred = own.carried.traits.supplies, restricted_on(own, own.sheet)
    listed = own.ruleset.sheets.counted_items(own.tables, own.sheet)
    counts = {name: count * (name in barred) + supplies.get(name, 0) for name, count in listed.items()}
    return {name: max(0, count) for name, count in counts.items() if name in barred or name in supplies}


def in_words(own: Profile) -> list[str]:
    items = items_left(own)
    return [*(name for name in owned(own) if name not in items), *(f"{name} x{left}" for name, left in items.items())]


def change_sheet(own: Profile, sheet: Any, *, staff: bool) -> None:
    """Staff give whatever they put on a sheet."""
    had = owned(own)
    lacking = [name for name in restricted_on(own, sheet) if name not in had]
    if lacking and not staff:
        raise Refused(not_owned(own.person.name, lacking[0]))
    kept = [name for name in (*issued(own), *lacking) if name not in own.carried.traits.granted]
    own.row.outfit, own.sheet = own.row.outfit | {"issued": kept}, sheet


def of_character(own: Profile) -> Belongings:
    known = powers.by_keys(own.ruleset, own.carried.traits.all_powers)
    return Belongings(own.carried, known, tuple(issued(own)), own.row.outfit.get("guises", {}))


def of_npc(ruleset: AnyRuleset, traits: Traits) -> Belongings | None:
    return Belongings(Carried(traits), powers.by_keys(ruleset, traits.all_powers)) if traits != Traits() else None
