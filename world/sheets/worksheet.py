"""A sheet as a form, drawn from its ruleset's own fields. Only what a player has changed is set, as if typed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from world.core.errors import Refused
from world.core.saving import saving
from world.engine.growth import Blank
from world.engine.hiding import sections_of
from world.engine.sheet_rules import Slot
from world.sheets import budgets, editing, owning
from world.sheets.profiles import Profile

GEAR = "gear"
_SLOTS: dict[Slot, tuple[str, str]] = {"wield": ("weapon", "weapons"), "wear": ("armor", "armor")}


class Reckoning(NamedTuple):
    account: str
    faults: list[str]
    values: dict[str, int | str]
    """As they would be, since one field can change another."""


def _gear(own: Profile, slot: Slot) -> Blank:
    (name, section), choices = _SLOTS[slot], ["none"]
    barred = set(owning.restricted(own.ruleset, own.tables)) - set(owning.owned(own))
    for item in sections_of(own.tables).get(section, {}):
        with suppress(Refused):
            if (
                item not in barred
                and getattr(own.ruleset.sheets.equip(own.tables, own.sheet, slot, item)[0], name, "") == item
            ):
                choices.append(item)
    held = getattr(own.sheet, name, "") or "none"
    return Blank(name.title(), GEAR, held, list(dict.fromkeys([*choices, held])), key=f"{GEAR} {slot}")


def blanks(own: Profile) -> list[Blank]:
    gear = (_gear(own, slot) for slot in _SLOTS)
    return [*(b for b in budgets.blanks(own).values() if not b.staff_only), *(b for b in gear if len(b.choices) > 1)]


def _fields(own: Profile, changed: Mapping[str, str], typed: str) -> list[tuple[str, str]]:
    known = budgets.blanks(own)
    fields = [(known[figure].name, value) for figure, value in changed.items() if figure in known]
    return fields + (editing.read_fields(typed, "dex=5, kung fu=3") if typed.strip() else [])


def reckon(own: Profile, changed: Mapping[str, str], typed: str) -> Reckoning:
    """It stores nothing. `changed` is by each blank's id, and `typed` is as for +sheet/set."""
    try:
        after = replace(own, sheet=editing.edited(own.ruleset, own.sheet, _fields(own, changed, typed), staff=False)[0])
    except Refused as refusal:
        return Reckoning(budgets.account(own), [str(refusal)], {})
    values = {figure: blank.value for figure, blank in budgets.blanks(after).items()}
    return Reckoning(budgets.account(after), budgets.outstanding(after), values)


def fill_in(own: Profile, changed: Mapping[str, str], typed: str) -> None:
    """All of it, or none."""
    with saving():
        if fields := _fields(own, changed, typed):
            editing.set_fields(own, fields, own.person._replace(staff=False))
        for slot in _SLOTS:
            if item := changed.get(f"{GEAR} {slot}"):
                editing.equip(own, slot, item)
