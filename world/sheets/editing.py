"""Changing a sheet between fights, and getting it approved."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from world.core.errors import Refused
from world.core.matching import match
from world.core.person import Person
from world.core.saving import saving
from world.core.words import quoted
from world.engine.ruleset import AnyRuleset
from world.engine.sheet_rules import Slot
from world.sheets import ledger, library
from world.sheets.models import Sheet
from world.sheets.profiles import Profile, profile

MOST_FIELDS = 60


def read_fields(text: str, usage: str) -> list[tuple[str, str]]:
    """`dex=7, kung fu=4` as pairs."""
    parts = [part.partition("=") for part in text.split(",") if part.strip()]
    if len(parts) > MOST_FIELDS:
        raise Refused(f"Set at most {MOST_FIELDS} things at once.")
    for field, equals, _ in parts or [("", "", "")]:
        if not (equals and field.strip()):
            raise Refused(f"{quoted(field) + ' needs a name, = and a value. ' if field else ''}Type it like {usage}")
    return [(field.strip(), value.strip()) for field, _, value in parts]


def edited(ruleset: AnyRuleset, sheet: Any, fields: Sequence[tuple[str, str]], *, staff: bool) -> tuple[Any, list[str]]:
    changes, tables = [], library.tables(ruleset)
    for field, value in ruleset.sheets.in_order(tables, fields):
        sheet, change = ruleset.sheets.edit(tables, sheet, field, value, staff=staff)
        changes.append(change.rstrip("."))
    return sheet, changes


def template_named(ruleset: AnyRuleset, tables: Any, typed: str) -> tuple[str, Any]:
    name = match(typed, ruleset.sheets.template_names(tables), "template")
    return name, ruleset.sheets.template(tables, name)


def _require_unlocked(own: Profile, by: Person) -> None:
    if own.row.status == Sheet.Status.APPROVED and not by.staff:
        raise Refused("Your sheet is approved, so it is locked. Ask staff to change it; +staff lists them.")


def _wait_to_heal(own: Profile) -> float:
    return inf if own.days_to_heal is None else own.days_to_heal


def _require_fair(own: Profile, sheet: Any) -> None:
    if faults := own.ruleset.sheets.faults(own.tables, sheet):
        raise Refused(f"{' '.join(faults)} Nothing was changed. You can lower and raise figures in one +sheet/set.")
    after = replace(own, sheet=sheet)
    if own.wounded and (after.health.current > own.health.current or _wait_to_heal(after) < _wait_to_heal(own)):
        raise Refused(
            "You are wounded, and that would raise your health or speed your healing. "
            "Wait until you are whole (+health gives the day), or ask staff."
        )


def _store(own: Profile, sheet: Any, by: Person) -> None:
    if not by.staff:
        _require_fair(own, sheet)
        if own.row.status == Sheet.Status.SUBMITTED:
            own.row.status = Sheet.Status.DRAFT
    own.sheet = sheet
    with saving():
        # Healing so far was at the old sheet's rate.
        own.save(own.vitals)


def set_fields(own: Profile, fields: Sequence[tuple[str, str]], by: Person) -> list[str]:
    _require_unlocked(own, by)
    sheet, changes = edited(own.ruleset, own.sheet, fields, staff=by.staff)
    _store(own, sheet, by)
    return changes


def take_template(own: Profile, typed: str, by: Person) -> str:
    _require_unlocked(own, by)
    rules = own.ruleset.sheets
    name, sheet = template_named(own.ruleset, own.tables, typed)
    if not by.staff:
        sheet = rules.adopt(own.tables, own.sheet, sheet)
        if faults := rules.faults(own.tables, sheet):
            raise Refused(f"The {name} template is beyond your budget, so only staff can give it. {' '.join(faults)}")
    with saving():
        if by.staff and (healed := rules.healed(own.vitals)) != own.vitals:
            ledger.record([(own, healed)], by.name, f"given the {name} template")
        _store(own, sheet, by)
    return name


def equip(own: Profile, slot: Slot, typed: str) -> str:
    own.sheet, item = own.ruleset.sheets.equip(own.tables, own.sheet, slot, typed)
    with saving():
        own.save()
    return item


def keep_orders(person: Person, ruleset: AnyRuleset, orders: Mapping[str, str], *, share: bool = True) -> list[str]:
    """With `share`, the defense order also holds under every other ruleset that has it. Gives their keys."""
    defense = orders.get("defense", "") if share else ""
    others = [r for r in library.rulesets().values() if r is not ruleset and defense in r.standing_orders[0].values]
    with saving():
        for each in (ruleset, *others):
            own = profile(person, each)
            own.row.orders |= dict(orders) if each is ruleset else {"defense": defense}
            own.save()
    return [other.key for other in others]


def outstanding(own: Profile) -> list[str]:
    """What stands between a sheet and its submission."""
    rules = own.ruleset.sheets
    return rules.faults(own.tables, own.sheet) + rules.unfinished(own.tables, own.sheet)


def submit(own: Profile) -> None:
    if own.row.status in (Sheet.Status.SUBMITTED, Sheet.Status.APPROVED):
        raise Refused(f"Your {own.ruleset.key} sheet is already {own.row.status}. Type +sheet to see it.")
    if wrong := outstanding(own):
        raise Refused(f"Your sheet is not ready. {' '.join(wrong)} Mend it with +sheet/set.")
    judge(own, Sheet.Status.SUBMITTED)


def judge(own: Profile, status: Any, note: str = "") -> None:
    own.row.status, own.row.note = status, note
    with saving():
        own.save()


def pending() -> list[tuple[Person, str]]:
    """Who waits for approval, and under which ruleset."""
    rows = Sheet.objects.filter(status=Sheet.Status.SUBMITTED).order_by("pk")
    found = rows.values_list("character_id", "character__db_key", "ruleset")
    return [(Person(character, name), ruleset) for character, name, ruleset in found]
