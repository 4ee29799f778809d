"""NPCs that someone keeps for use in many fights."""

from collections.abc import Sequence
from typing import Any

import msgspec

from world.core.errors import Refused
from world.core.matching import fold, lowered, match
from world.core.person import Person
from world.core.saving import saving
from world.engine import stored, trait_editing
from world.engine.naming import checked_name
from world.engine.parts import Traits
from world.engine.ruleset import AnyRuleset
from world.engine.sheet_rules import Slot
from world.engine.state import NO_TRAITS
from world.sheets import library
from world.sheets.models import SavedNpc

MOST_EACH = 100
_SLOTS: dict[str, Slot] = {"wield": "wield", "wear": "wear"}


def usable_by(person: Person) -> dict[str, SavedNpc]:
    """One's own by name; staff also have everyone else's, where the name is free."""
    found = SavedNpc.objects.all() if person.staff else SavedNpc.objects.filter(owner_id=person.id)
    by_key = {lowered(npc.name): npc for npc in sorted(found, key=lambda npc: npc.owner_id == person.id)}
    return {npc.name: npc for _, npc in sorted(by_key.items())}


def named(person: Person, typed: str) -> SavedNpc:
    usable = usable_by(person)
    return usable[match(typed, usable, "saved NPC", "Type +npc/list to see yours.")]


def sheet_of(npc: SavedNpc) -> Any:
    return stored.decode(library.stored_ruleset(npc.ruleset), "sheet", npc.sheet, npc.version)


def traits_of(npc: SavedNpc) -> Traits:
    return msgspec.json.decode(npc.traits, type=Traits)


def keep(npc: SavedNpc, sheet: Any, traits: Traits | None = None) -> None:
    npc.traits = npc.traits if traits is None else stored.encode(traits)
    npc.sheet, npc.version = stored.encode(sheet), library.stored_ruleset(npc.ruleset).state_version
    with saving():
        npc.save()


def create(owner: Person, typed: str, ruleset: AnyRuleset, sheet: Any, traits: Traits = NO_TRAITS) -> SavedNpc:
    name = checked_name(typed, "An NPC's name")
    own = list(SavedNpc.objects.filter(owner_id=owner.id).values_list("name", flat=True))
    if fold(name) in map(fold, own):
        raise Refused(f"You already have an NPC called {name}. Type +npc/view {name}, or choose another name.")
    if len(own) >= MOST_EACH:
        raise Refused(f"You can keep {MOST_EACH} NPCs. Type +npc/delete <name> to make room.")
    npc = SavedNpc(owner_id=owner.id, name=name, ruleset=ruleset.key)
    keep(npc, sheet, traits)
    return npc


def delete(npc: SavedNpc) -> None:
    with saving():
        npc.delete()


def edit(npc: SavedNpc, fields: Sequence[tuple[str, str]]) -> list[str]:
    """With no budget. Gives the changes in words."""
    ruleset = library.stored_ruleset(npc.ruleset)
    figures = [(field, value) for field, value in fields if field.lower() not in _SLOTS]
    tables = library.tables(ruleset)
    sheet, traits, changes = trait_editing.edited(ruleset, tables, sheet_of(npc), traits_of(npc), figures, staff=True)
    for field, value in fields:
        if slot := _SLOTS.get(field.lower()):
            sheet, item = ruleset.sheets.equip(tables, sheet, slot, value)
            changes.append(item or f"nothing to {slot}")
    keep(npc, sheet, traits)
    return changes
