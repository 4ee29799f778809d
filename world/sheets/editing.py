"""Changing a sheet between fights, and getting it approved."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any

from msgspec import structs

from world.core.errors import Refused
from world.core.matching import lowered, match
from world.core.person import Person
from world.core.saving import saving
from world.core.words import quoted, with_article
from world.engine import phrasing, trait_editing
from world.engine.belongings import gear_on
from world.engine.parts import Traits
from world.engine.ruleset import AnyRuleset
from world.engine.sheet_rules import Slot
from world.engine.state import NO_TRAITS
from world.jobs import service as jobs
from world.sheets import budgets, ledger, library, owning
from world.sheets.budgets import outstanding
from world.sheets.models import Sheet
from world.sheets.profiles import Profile, profile

MOST_FIELDS = 60
JOB_KIND = "sheet"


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
    sheet, _, changes = trait_editing.edited(ruleset, library.tables(ruleset), sheet, NO_TRAITS, fields, staff=staff)
    return sheet, changes


def template_traits(ruleset: AnyRuleset, name: str) -> Traits:
    return library.lore(ruleset).templates.get(lowered(name), NO_TRAITS)


def template_named(ruleset: AnyRuleset, tables: Any, typed: str) -> tuple[str, Any]:
    name = match(typed, ruleset.sheets.template_names(tables), "template")
    return name, ruleset.sheets.template(tables, name)


def _require_unlocked(own: Profile, by: Person) -> None:
    if own.row.status == Sheet.Status.APPROVED and not by.staff:
        raise Refused(
            "Your sheet is approved, so it is locked. Type +xp/costs to raise a figure, or ask staff with +request."
        )


def _wait_to_heal(own: Profile) -> float:
    return inf if own.days_to_heal is None else own.days_to_heal


def _require_fair(own: Profile, sheet: Any) -> None:
    budgets.require_purchases_kept(own, sheet)
    if faults := budgets.faults(own, sheet):
        raise Refused(f"{' '.join(faults)} Nothing was changed. You can lower and raise figures in one +sheet/set.")
    require_no_healing(own, sheet)


def require_no_healing(own: Profile, sheet: Any) -> None:
    after = replace(own, sheet=sheet)
    if own.wounded and (after.health.current > own.health.current or _wait_to_heal(after) < _wait_to_heal(own)):
        raise Refused(
            "You are wounded, and that would raise your health or speed your healing. "
            "Wait until you are whole (+health gives the day), or ask staff."
        )


def _store(own: Profile, sheet: Any, by: Person, traits: Traits, issued: list[str] | None = None) -> None:
    """`issued` is a new template's gear, which takes the place of the old one's."""
    if not by.staff:
        _require_fair(own, sheet)
    if issued is None:
        owning.change_sheet(own, sheet, staff=by.staff)
    else:
        own.sheet, own.row.outfit = sheet, {"issued": issued}
    with saving():
        if not by.staff:
            withdraw(own)
        if traits != own.carried.traits:
            carried = {own.person.id: structs.replace(own.carried, traits=traits)}
            ledger.record([(own, own.vitals)], by.name, "sheet changed", carried=carried)
        # Healing so far was at the old sheet's rate.
        own.save(own.vitals)


def withdraw(own: Profile, why: str = "") -> None:
    """If it is with staff. The caller saves it."""
    if own.row.status == Sheet.Status.SUBMITTED:
        own.row.status = Sheet.Status.DRAFT
        jobs.close_for(own.person, own.person.id, JOB_KIND, own.ruleset.key, jobs.Status.WITHDRAWN, why)


def set_fields(own: Profile, fields: Sequence[tuple[str, str]], by: Person) -> list[str]:
    _require_unlocked(own, by)
    traits = own.carried.traits
    sheet, traits, changes = trait_editing.edited(own.ruleset, own.tables, own.sheet, traits, fields, staff=by.staff)
    _store(own, sheet, by, traits)
    return changes


def _as_a_players(own: Profile, name: str, template: Any) -> Any:
    rules = own.ruleset.sheets
    sheet = rules.adopt(own.tables, own.sheet, template)
    if faults := rules.faults(own.tables, sheet):
        raise Refused(f"The {name} template is beyond your budget, so only staff can give it. {' '.join(faults)}")
    natural = set(gear_on(own.ruleset, own.tables, sheet)) & {*rules.natural_weapons(own.tables)}
    if natural or template_traits(own.ruleset, name) != NO_TRAITS:
        raise Refused(f"The {name} template has a monster's gifts, so only staff can give it. Choose another.")
    return sheet


def templates_for(own: Profile) -> Iterator[str]:
    """Those that this player may take."""
    rules = own.ruleset.sheets
    for name in sorted(rules.template_names(own.tables), key=lambda name: (name != rules.ready_made, name)):
        with suppress(Refused):
            _as_a_players(own, name, rules.template(own.tables, name))
            yield name


def take_template(own: Profile, typed: str, by: Person) -> str:
    _require_unlocked(own, by)
    rules = own.ruleset.sheets
    name, sheet = template_named(own.ruleset, own.tables, typed)
    given, had = template_traits(own.ruleset, name), own.carried.traits
    if not by.staff:
        if own.row.bought:
            raise Refused("A template would undo what you bought with experience. Type +sheet/set, or ask staff.")
        sheet = _as_a_players(own, name, sheet)
    kept = {"powers": tuple(dict.fromkeys((*had.powers, *given.powers))), "stock": had.stock | given.stock}
    traits = structs.replace(given, **kept, granted=had.granted) if by.staff else had
    own.row.bought = {}
    with saving():
        if by.staff and (healed := rules.healed(own.vitals)) != own.vitals:
            ledger.record([(own, healed)], by.name, f"given the {name} template")
        _store(own, sheet, by, traits, issued=owning.restricted_on(own, sheet))
    return name


def begin_with(own: Profile, sheet: Any, traits: Traits, *, approved: bool) -> None:
    """For a character who has just been made."""
    own.sheet, own.carried = sheet, structs.replace(own.carried, traits=traits)
    own.row.status = Sheet.Status.APPROVED if approved else Sheet.Status.DRAFT
    own.save(own.vitals)


def equip(own: Profile, slot: Slot, typed: str, *, staff: bool = False) -> str:
    """Gives the item as it is now called."""
    guises = own.row.outfit.get("guises", {})
    sheet, item, _, guises = phrasing.taken_up(own.ruleset, own.tables, own.sheet, slot, typed, guises)
    owning.change_sheet(own, sheet, staff=staff)
    own.row.outfit |= {"guises": guises}
    with saving():
        own.save()
    return f"{guises[item]} (with the figures of {with_article(item)})" if item in guises else item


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
