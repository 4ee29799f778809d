"""A character between fights: skills, gear, and wounds that heal a point a day."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match, number
from world.core.page import Block, Fields, Heading, Table, Text
from world.core.words import capitalized, counted, listed
from world.engine.cards import Health
from world.engine.dice import Dice
from world.engine.events import Roll, Term
from world.engine.growth import Blank
from world.engine.hiding import every, offered
from world.engine.sheet_rules import STAFF_LIMIT, Slot
from world.kit.bases import UsualSheets
from world.kit.charts import chart
from world.kit.fields import item_named, own_health
from world.kit.healing import mendings
from world.kit.skills import by_name, called
from world.rulesets.jiffy import anatomy, checks
from world.rulesets.jiffy.anatomy import Vitals
from world.rulesets.jiffy.tables import UNTRAINED, Race, Tables, with_health


class Sheet(Struct, frozen=True, omit_defaults=True):
    race: str = "human"
    skills: dict[str, int] = {}
    weapon: str = ""
    armor: str = ""
    health: int = 0
    """The total of all locations, or 0 for the race's own."""

    def build(self, tables: Tables) -> Race:
        race = tables.race(self.race)
        return with_health(race, self.health) if self.health else race

    def skill(self, name: str) -> int:
        return self.skills.get(name, UNTRAINED)

    def term(self, name: str, tables: Tables | None = None) -> Term:
        return Term(called(tables.skills if tables else {}, name), self.skill(name), "skills")


def gear_named(tables: Tables, slot: Slot, typed: str, *held: str) -> str:
    """The weapon or armor that someone means. Empty for none, and for bare hands."""
    if slot == "wear":
        return item_named(typed, offered(tables.armor, *held), "armor")
    return tables.in_hand(item_named(typed, offered(tables.weapons, *held), "weapon"))


def _skills(tables: Tables, sheet: Sheet) -> dict[str, str]:
    return by_name(tables.skills, offered(tables.skills, *sheet.skills))


def weapon_table(tables: Tables, sheet: Sheet, names: Sequence[str]) -> Table:
    columns = ("Weapon", "Skill", "Damage", "Attack time", "Parry time", "Follow-on")
    weapons = {name: tables.weapons[name] for name in names}
    return chart(columns, weapons, lambda one: (sheet.skill(one.skill), one.damage, one.speed, *one.parry_cells))


def _spent(tables: Tables, sheet: Sheet) -> int:
    return sum(max(0, sheet.skill(name) - UNTRAINED) for name in every(tables.skills))


class Sheets(UsualSheets[Tables, Sheet, Vitals]):
    ready_made = "soldier"
    sheet_type = Sheet
    vitals_type = Vitals

    def starting(self, tables: Tables) -> Sheet:
        return self.template(tables, tables.budget.template)

    def template(self, tables: Tables, name: str) -> Sheet:
        found = tables.templates[name]
        return Sheet(found.race, dict(found.skills), found.weapon, found.armor, found.health)

    def blanks(self, tables: Tables, sheet: Sheet) -> Sequence[Blank]:
        keys = _skills(tables, sheet).values()
        return [Blank(called(tables.skills, key), "skill", sheet.skill(key), key=key) for key in keys]

    def adopt(self, tables: Tables, current: Sheet, template: Sheet) -> Sheet:
        return replace(super().adopt(tables, current, template), health=current.health)

    def is_always_to_hand(self, tables: Tables, item: str) -> bool:
        return item in tables.weapons and bool(tables.weapons[item].limb)

    def edit(self, tables: Tables, sheet: Sheet, field: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
        if fold(field) == "health" and "health" not in tables.skills:
            health, words = own_health(value, staff=staff)
            return replace(sheet, health=health), words
        fields = _skills(tables, sheet) | {"race": "race"}
        name = fields[match(field, fields, "skill")]
        if name == "race":
            if not staff:
                raise Refused("Only staff change a race, since wounds belong to its hit locations. Ask them.")
            race = match(value, tables.races, "race")
            return replace(sheet, race=race), f"Race {race}"
        level = number(value.removesuffix("%"), called(tables.skills, name), UNTRAINED, STAFF_LIMIT)
        skills = {skill: figure for skill, figure in (sheet.skills | {name: level}).items() if figure != UNTRAINED}
        return replace(sheet, skills=skills), f"{called(tables.skills, name)} {level}"

    def faults(self, tables: Tables, sheet: Sheet) -> list[str]:
        budget, spent = tables.budget, _spent(tables, sheet)
        faults = [
            f"{called(tables.skills, name)} is {sheet.skill(name)}, and a player's skills go up to {budget.highest}."
            for name in every(tables.skills)
            if sheet.skill(name) > budget.highest
        ]
        if spent > budget.points:
            faults.append(f"The skills cost {spent} points, which is {spent - budget.points} over the budget.")
        if not sheet.build(tables).playable:
            faults.append(f"The {sheet.race} race is not open to players.")
        return faults

    def account(self, tables: Tables, sheet: Sheet) -> str:
        points = tables.budget.points
        spare = points - _spent(tables, sheet)
        if spare < 0:
            return f"The skills are {counted(-spare, 'point')} over the budget of {points}."
        return f"{spare} of {points} skill points left to spend."

    def equip(self, tables: Tables, sheet: Sheet, slot: Slot, item: str) -> tuple[Sheet, str]:
        name = gear_named(tables, slot, item, sheet.weapon, sheet.armor)
        return (replace(sheet, weapon=name) if slot == "wield" else replace(sheet, armor=name)), name

    def describe(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[Block]:
        places = sheet.build(tables).locations
        return [
            Fields([("Race", sheet.race), *self._gear(tables, sheet)]),
            Heading("Skills"),
            Fields([(called(tables.skills, key), str(sheet.skill(key))) for key in _skills(tables, sheet).values()]),
            Heading("Hit locations"),
            Fields([(capitalized(at.name), f"{anatomy.left(vitals, at)} of {at.points}") for at in places]),
        ]

    @staticmethod
    def _gear(tables: Tables, sheet: Sheet) -> list[tuple[str, str]]:
        armor = f"{sheet.armor}, stops {tables.stops(sheet.armor)}" if sheet.armor in tables.armor else "none"
        return [("Weapon", tables.in_hand(sheet.weapon) or "none"), ("Armor", armor)]

    def describe_gear(self, tables: Tables, sheet: Sheet) -> list[Block]:
        names = [
            name
            for name, weapon in offered(tables.weapons, sheet.weapon).items()
            if weapon.limb or name == sheet.weapon
        ]
        return [
            Fields(self._gear(tables, sheet)),
            weapon_table(tables, sheet, names),
            Text("Times are in jiffies."),
        ]

    def stat(self, tables: Tables, sheet: Sheet, name: str) -> Term:
        skills = _skills(tables, sheet)
        return sheet.term(skills[match(name, skills, "skill")], tables)

    def is_figure(self, tables: Tables, term: Term) -> bool:
        return term.topic == "skills"

    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        return checks.check(label, terms, dice)

    def health(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> Health:
        race = sheet.build(tables)
        return anatomy.health(race, vitals, anatomy.downfall(race, vitals))

    def describe_wounds(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[str]:
        race = sheet.build(tables)
        wounded = anatomy.worst_first(race, vitals)
        if not wounded:
            return []
        wounds = (anatomy.figures(vitals, at) + (" (bound)" if at.name in vitals.bound else "") for at in wounded)
        lines = [f"Wounds: {listed(wounds)}."]
        if vitals.dead:
            return lines
        lines += [f"The {at.name} is useless." for at in wounded if at.limb and anatomy.left(vitals, at) <= 0]
        if (days := max((1 - anatomy.left(vitals, at) for at in wounded if at.vital), default=0)) > 0:
            lines.append(f"Waking takes up to {counted(days, 'day')} of rest, or someone else's aid.")
        elif penalty := anatomy.penalty(race, vitals):
            lines.append(f"Checks are at {penalty}.")
        aid = " Type bind to tend one." if anatomy.bindable(race, vitals) and days <= 0 else ""
        return [*lines, f"Each location heals 1 point a day.{aid}"]

    def recover(self, tables: Tables, sheet: Sheet, vitals: Vitals, days: float, dice: Dice) -> Vitals:
        if vitals.dead or not vitals.lost:
            return vitals
        whole, part = mendings(vitals.rested, days)
        vitals = replace(vitals, rested=part)
        for name, lost in vitals.lost.items():
            vitals = anatomy.with_loss(vitals, name, lost - whole)
        return vitals

    def days_to_heal(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> float | None:
        return None if vitals.dead else max(vitals.lost.values(), default=0) - vitals.rested
