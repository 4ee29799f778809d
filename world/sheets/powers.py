"""The powers that there are: those in the tables, those that staff have made, and each referee's own."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.db.models import Q
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, lowered, match
from world.core.person import Person
from world.core.saving import saving
from world.engine import stored
from world.engine.part_reading import PartReader, split_parts
from world.engine.parts import Power
from world.engine.ruleset import AnyRuleset
from world.sheets import library
from world.sheets.models import SavedPower

MOST_EACH = 100
MOST_FOR_THE_GAME = 500


def part_reader(person: Person, ruleset: AnyRuleset, tables: Any = None) -> PartReader:
    """`tables` are a fight's own."""
    effects = library.lore(ruleset).effects
    return PartReader(ruleset, tables or library.tables(ruleset), effects, unofficial=not person.staff)


def _saved(ruleset: AnyRuleset, *which: Q) -> list[Power]:
    texts = SavedPower.objects.filter(*which, ruleset=ruleset.key).order_by("key").values_list("power", flat=True)
    return [msgspec.json.decode(text, type=Power) for text in texts]


def by_keys(ruleset: AnyRuleset, keys: Collection[str]) -> tuple[Power, ...]:
    """Those of them that still exist."""
    if not keys:
        return ()
    found = library.lore(ruleset).powers | {power.key: power for power in _saved(ruleset, Q(key__in=keys))}
    return tuple(found[key] for key in keys if key in found)


def usable_by(person: Person, ruleset: AnyRuleset) -> dict[str, Power]:
    """By name. One's own takes the place of the game's, and one that staff made that of the tables'."""
    saved = sorted(_saved(ruleset, Q(owner=None) | Q(owner_id=person.id)), key=lambda power: power.owner)
    found = library.lore(ruleset).offered_powers | {lowered(power.name): power for power in saved}
    return {power.name: power for power in found.values()}


def named(person: Person, ruleset: AnyRuleset, typed: str) -> Power:
    usable = usable_by(person, ruleset)
    return usable[match(typed, usable, "power", f"Type +power/list to see those of the {ruleset.key} rules.")]


def _made_by(person: Person, ruleset: AnyRuleset) -> Any:
    return SavedPower.objects.filter(ruleset=ruleset.key, owner_id=None if person.staff else person.id)


def create(person: Person, ruleset: AnyRuleset, name: str, parts: str) -> Power:
    """It replaces one of the same name."""
    power = part_reader(person, ruleset).power(name, split_parts(parts))
    power = replace(power, owner=0 if person.staff else person.id)
    most = MOST_FOR_THE_GAME if person.staff else MOST_EACH
    if _made_by(person, ruleset).exclude(key=power.key).count() >= most:
        raise Refused(f"There is room for {most} powers. Type +power/delete <name> to make some.")
    with saving():
        fields = {"owner_id": power.owner or None, "power": stored.encode(power)}
        SavedPower.objects.update_or_create(ruleset=ruleset.key, key=power.key, defaults=fields)
    return power


def delete(person: Person, ruleset: AnyRuleset, typed: str) -> Power:
    power = named(person, ruleset, typed)
    made = _made_by(person, ruleset).filter(key=power.key)
    if not made.exists():
        raise Refused(f"{power.name} is not one that you can delete. Staff can hide an entry of the tables there.")
    if fold(power.name) != fold(typed):
        raise Refused(f"Deleting takes the whole name. Type +power/delete {power.name}")
    with saving():
        made.delete()
    return power
