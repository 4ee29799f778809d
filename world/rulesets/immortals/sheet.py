"""Building a character, gear, and recovery between fights."""

import re
from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, lowered, match, number
from world.core.page import Block, Fields, Heading, Table, Text
from world.core.words import capitalized, counted, listed
from world.engine.cards import Health, graded_health
from world.engine.dice import Dice
from world.engine.events import Roll, Term, total
from world.engine.growth import Blank
from world.engine.hiding import offered
from world.engine.sheet_rules import MOST_HEALTH, STAFF_LIMIT, Slot
from world.kit.bases import UsualSheets
from world.kit.healing import mendings
from world.kit.skills import by_name
from world.rulesets.immortals import tables as rule
from world.rulesets.immortals.state import Vitals
from world.rulesets.immortals.tables import DODGE, FEINT, PARRY, SHEET_FIGURES, VOID, Sheet, Tables

NO_SHIELD = "no shield"
_OWN_NAME = re.compile(r"[^\W\d_](?:[^\W_]|[ '-]){0,23}")
_LOWEST = {"initiations": -STAFF_LIMIT, "health": 1}
_SYNONYMS = {"body void": VOID, "initiation": "initiations"}


def _with(figures: dict[str, int], name: str, value: int) -> dict[str, int]:
    return {key: figure for key, figure in sorted({**figures, name: value}.items()) if figure}


def _parry_fields(tables: Tables, sheet: Sheet) -> dict[str, str]:
    return {f"{name} {PARRY}": key for name, key in by_name(tables.named, tables.parry_skills(sheet)).items()}


def _skills(tables: Tables, sheet: Sheet) -> dict[str, str]:
    return by_name(tables.named, tables.skills(sheet))


def _field(tables: Tables, sheet: Sheet, typed: str, others: Sequence[str] = ()) -> str:
    """A bare `parry` is that of the weapon in hand. `swo` means the skill, though `sword parry` begins the same."""
    typed = _SYNONYMS.get(fold(typed), typed)
    hint = "Type +sheet to see the skills, or news sheet for every field."
    short, long = [*_skills(tables, sheet), PARRY, *SHEET_FIGURES], [*_parry_fields(tables, sheet), *others]
    is_long = " " in typed.strip() and any(name.startswith(fold(typed)) for name in long)
    is_short = any(name.startswith(fold(typed)) for name in short)
    name = match(typed, long if is_long and not is_short else short, "skill", hint)
    if name != PARRY:
        return name
    skill = tables.skill_of(tables.in_hand(sheet))
    if skill not in tables.parry_skills(sheet):
        raise Refused(f"The {tables.in_hand(sheet)} in hand cannot parry. Name the skill, as in <skill> parry.")
    return f"{lowered(tables.called(skill))} {PARRY}"


def _named(tables: Tables, sheet: Sheet, weapon: str, value: str) -> tuple[Sheet, str]:
    name = " ".join(value.split())
    names = {key: old for key, old in sheet.names.items() if key != weapon}
    if fold(name) in ("", "none"):
        return replace(sheet, names=names), f"No name for the {weapon}"
    if not _OWN_NAME.fullmatch(name):
        raise Refused("A weapon's name starts with a letter and has up to 24 letters, digits, spaces, - and '.")
    if fold(name) in (*tables.weapons, *tables.shields, NO_SHIELD, *map(fold, names.values())):
        raise Refused(f"{name} already means something else. Give the {weapon} a name of its own.")
    return replace(sheet, names=names | {weapon: name}), f"{capitalized(weapon)} named {name}"


def item_named(tables: Tables, sheet: Sheet, typed: str, items: Sequence[str], what: str) -> str:
    """One of `items`, by its name in the tables or the one that its owner gave it."""
    names = {own: weapon for weapon, own in sheet.names.items() if weapon in items} | {item: item for item in items}
    return names[match(typed, names, what, "Type news weapons or news armor to see them all.")]


def health_of(sheet: Sheet, wounds: int, dead: bool, initiations: int) -> Health:
    left = 0 if dead else max(0, sheet.health - wounds)
    return graded_health(
        left, sheet.health, "dead" if dead else "out cold" if not left else "paralyzed" * (initiations < 0)
    )


def _spent(sheet: Sheet) -> int:
    return sum(sheet.skills.values()) + sum(sheet.parries.values())


class Sheets(UsualSheets[Tables, Sheet, Vitals]):
    ready_made = "duelist"
    sheet_type = Sheet
    vitals_type = Vitals
    starting_template = "wanderer"

    price_notes = "A parry cannot be above its skill."

    def blanks(self, tables: Tables, sheet: Sheet) -> Sequence[Blank]:
        skills, parries = _skills(tables, sheet).items(), _parry_fields(tables, sheet).items()
        return [
            *(Blank(capitalized(name), "skill", sheet.skills.get(key, 0), key=key) for name, key in skills),
            *(
                Blank(
                    capitalized(name),
                    PARRY,
                    sheet.parries.get(key, 0),
                    key=f"{key} {PARRY}",
                    most=sheet.skills.get(key, 0),
                )
                for name, key in parries
            ),
            *(
                Blank(name.title(), name, getattr(sheet, name), staff_only=True)
                for name in ("initiations", "health", "power")
            ),
        ]

    def adopt(self, tables: Tables, current: Sheet, template: Sheet) -> Sheet:
        return replace(template, **{name: getattr(current, name) for name in SHEET_FIGURES})

    def is_always_to_hand(self, tables: Tables, item: str) -> bool:
        return item in tables.weapons and tables.weapons[item].kind != "held"

    def edit(self, tables: Tables, sheet: Sheet, field: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
        namings = {f"{weapon} name": weapon for weapon in tables.of_kind("held", sheet)}
        name = _field(tables, sheet, field, list(namings))
        if name in namings:
            return _named(tables, sheet, namings[name], value)
        if name in SHEET_FIGURES and not staff:
            raise Refused(f"Only staff set {name}. Type news sheet to see what your points buy.")
        figure = number(
            value, capitalized(name), _LOWEST.get(name, 0), MOST_HEALTH if name == "health" else STAFF_LIMIT
        )
        if name in SHEET_FIGURES:
            sheet = replace(sheet, **{name: figure})
        elif skill := _parry_fields(tables, sheet).get(name):
            sheet = replace(sheet, parries=_with(sheet.parries, skill, figure))
        else:
            sheet = replace(sheet, skills=_with(sheet.skills, _skills(tables, sheet)[name], figure))
        return sheet, f"{capitalized(name)} {figure}"

    def faults(self, tables: Tables, sheet: Sheet) -> list[str]:
        faults = [
            f"{capitalized(tables.called(skill))} is {level}, and the most is {rule.HIGHEST_SKILL}."
            for skill, level in sheet.skills.items()
            if level > rule.HIGHEST_SKILL
        ]
        faults += [
            f"{capitalized(tables.called(skill))} parry is {level}, and cannot be above {tables.called(skill)} {most}."
            for skill, level in sheet.parries.items()
            if level > (most := sheet.skills.get(skill, 0))
        ]
        if _spent(sheet) > sheet.points:
            faults.append(f"Skills and parries cost {_spent(sheet)} points, and there are {sheet.points} to spend.")
        return faults

    def unfinished(self, tables: Tables, sheet: Sheet) -> list[str]:
        if any(sheet.skills.get(tables.skill_of(weapon)) for weapon in tables.weapons_for(sheet)):
            return []
        return ["There is no weapon skill or spell to attack with. Type news weapons to choose one."]

    def account(self, tables: Tables, sheet: Sheet) -> str:
        left = sheet.points - _spent(sheet)
        return f"{counted(abs(left), 'point')} {'left of' if left >= 0 else 'over the budget of'} {sheet.points}."

    def equip(self, tables: Tables, sheet: Sheet, slot: Slot, item: str) -> tuple[Sheet, str]:
        own = tables.of_kind("held", sheet) if slot == "wield" else list(offered(tables.armor, sheet.armor))
        if slot == "wield" and fold(item) in tables.weapons_for(sheet) and fold(item) not in own:
            raise Refused(f"{capitalized(fold(item))} needs no wielding. Type attack <target>={fold(item)}.")
        what = "weapon" if slot == "wield" else "armor"
        items = [*own, *offered(tables.shields, sheet.shield), NO_SHIELD, "none"]
        name = item_named(tables, sheet, item, items, f"{what} or shield")
        found = "" if name in (NO_SHIELD, "none") else name
        return replace(sheet, **{"shield" if name == NO_SHIELD or name in tables.shields else what: found}), found

    def describe(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[Block]:
        health = self.health(tables, sheet, vitals)
        general = (VOID, DODGE, FEINT)
        figures = [
            ("Initiations", str(sheet.initiations)),
            ("Health", f"{health.current} of {health.maximum}"),
            ("Power", f"{max(0, sheet.power - vitals.drained)} of {sheet.power}"),
            *((capitalized(tables.called(skill)), str(sheet.skills.get(skill, 0))) for skill in general),
        ]
        rows = [
            (capitalized(tables.called(skill)), str(sheet.skills.get(skill, 0)), str(sheet.parries.get(skill, "")))
            for skill in sorted({*sheet.skills, *sheet.parries}.difference(general))
        ]
        return [
            Fields(figures),
            Table(("Skill", "Pool", "Parry"), rows),
            Heading("Gear"),
            *self.describe_gear(tables, sheet),
        ]

    def describe_gear(self, tables: Tables, sheet: Sheet) -> list[Block]:
        weapon, shield, armor = tables.in_hand(sheet), tables.shields.get(sheet.shield), tables.armor.get(sheet.armor)
        called = f"{sheet.names[weapon]}, " if weapon in sheet.names else ""
        skill = sheet.skills.get(tables.skill_of(weapon), 0)
        gear = [
            ("Weapon", f"{called}{weapon} (skill {skill}, damage {tables.weapons[weapon].damage})"),
            ("Shield", f"{sheet.shield} (covers {counted(shield.covers, 'attacker')})" if shield else "none"),
            ("Armor", f"{sheet.armor} (stops {armor.stops})" if armor else "none"),
        ]
        others = [f"{name} ({kind})" for kind, name in sheet.names.items() if kind != weapon]
        return [Fields(gear), *([Text(f"Also named: {listed(others)}.")] if others else [])]

    def stat(self, tables: Tables, sheet: Sheet, name: str) -> Term:
        name = _field(tables, sheet, name)
        if name in SHEET_FIGURES:
            return Term(capitalized(name), getattr(sheet, name), "sheet")
        parried = _parry_fields(tables, sheet).get(name)
        level = sheet.parries.get(parried, 0) if parried else sheet.skills.get(_skills(tables, sheet)[name], 0)
        return Term(capitalized(name if parried else tables.called(_skills(tables, sheet)[name])), level, "sheet")

    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        return Roll(label, total(terms), terms=tuple(terms))

    def health(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> Health:
        return health_of(sheet, vitals.wounds, vitals.dead, sheet.initiations)

    def describe_wounds(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[str]:
        if vitals.dead:
            return []
        lines = [f"{vitals.wounds} health lost; {rule.HEALTH_A_DAY} returns each day."] if vitals.wounds else []
        power = f"Power {max(0, sheet.power - vitals.drained)} of {sheet.power}"
        return [*lines, f"{power}; {rule.POWER_A_DAY} returns each day." if vitals.drained else f"{power}."]

    def recover(self, tables: Tables, sheet: Sheet, vitals: Vitals, days: float, dice: Dice) -> Vitals:
        if vitals.dead:
            return vitals
        whole, part = mendings(vitals.rested, days)
        wounds = max(0, vitals.wounds - rule.HEALTH_A_DAY * whole)
        drained = max(0, vitals.drained - rule.POWER_A_DAY * whole)
        return Vitals(wounds, drained, rested=part if wounds or drained else 0.0)

    def days_to_heal(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> float | None:
        return None if vitals.dead else max(0.0, ceil(vitals.wounds / rule.HEALTH_A_DAY) - vitals.rested)

    def with_wounds_of(self, earlier: Vitals, vitals: Vitals) -> Vitals:
        return replace(earlier, drained=max(earlier.drained, vitals.drained))

    def healed(self, vitals: Vitals) -> Vitals:
        return Vitals(drained=vitals.drained, rested=vitals.rested if vitals.drained else 0.0)


SHEETS = Sheets()
