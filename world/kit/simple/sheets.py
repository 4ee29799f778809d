"""A simple system's characters between fights."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from world.core.matching import candidates, fold, match, number
from world.core.page import Block, Fields, Heading
from world.core.words import counted
from world.engine.cards import Health, graded_health
from world.engine.dice import Dice
from world.engine.events import Roll, Term
from world.engine.growth import Blank
from world.engine.hiding import every, offered
from world.engine.sheet_rules import STAFF_LIMIT, Slot
from world.kit.bases import UsualSheets
from world.kit.fields import item_named, own_health
from world.kit.healing import mendings
from world.kit.simple.character import Character, Sum, rolled
from world.kit.simple.data import NEWCOMER, PLAYER, Sheet, Stat, Tables, Vitals
from world.kit.simple.hooks import Hooks
from world.kit.skills import by_name


def _stats(tables: Tables, sheet: Sheet) -> dict[str, Stat]:
    return offered(tables.attributes, *sheet.attributes) | offered(tables.skills, *sheet.skills)


def _stat_named(tables: Tables, sheet: Sheet, typed: str) -> str:
    stats = _stats(tables, sheet)
    names = by_name(stats, stats)
    return names[match(typed, names, "attribute or skill")]


def _spent(tables: Tables, sheet: Sheet) -> int:
    me = Character(tables, sheet)
    return sum(stat.cost * me[key] for key, stat in _stats(tables, sheet).items())


def health_of(life: int, lost: int) -> Health:
    return graded_health(max(0, life - lost), life, "out cold" if lost >= life else "")


class SimpleSheets(UsualSheets[Tables, Sheet, Vitals]):
    sheet_type = Sheet
    vitals_type = Vitals
    starting_template = NEWCOMER

    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks

    def life(self, tables: Tables, sheet: Sheet) -> int:
        return sheet.health or max(1, self.hooks.life(Character(tables, sheet)))

    def blanks(self, tables: Tables, sheet: Sheet) -> Sequence[Blank]:
        terms = {key: Character(tables, sheet).term(key) for key in _stats(tables, sheet)}
        return [Blank(term.name, tables.section_of(key)[:-1], term.value, key=key) for key, term in terms.items()]

    def adopt(self, tables: Tables, current: Sheet, template: Sheet) -> Sheet:
        return replace(template, health=current.health)

    def _healing(self, tables: Tables, sheet: Sheet) -> int:
        return max(0, self.hooks.healing(Character(tables, sheet)))

    def edit(self, tables: Tables, sheet: Sheet, field: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
        if fold(field) == "health" and not candidates(field, by_name(stats := _stats(tables, sheet), stats)):
            health, words = own_health(value, staff=staff)
            return replace(sheet, health=health), words
        stat = _stat_named(tables, sheet, field)
        name, section = Character(tables, sheet).term(stat).name, tables.section_of(stat)
        level = number(value, name, 0, STAFF_LIMIT)
        figures = {key: figure for key, figure in (getattr(sheet, section) | {stat: level}).items() if figure}
        return replace(sheet, **{section: figures}), f"{name} {level}"

    def faults(self, tables: Tables, sheet: Sheet) -> list[str]:
        budget, terms = tables.budgets[PLAYER], map(Character(tables, sheet).term, _stats(tables, sheet))
        found = [f"{term.name} goes up to {budget.highest}." for term in terms if term.value > budget.highest]
        return [*found, self.account(tables, sheet)] if _spent(tables, sheet) > budget.points else found

    def account(self, tables: Tables, sheet: Sheet) -> str:
        points = tables.budgets[PLAYER].points
        left = points - _spent(tables, sheet)
        if left < 0:
            return f"That is {counted(-left, 'point')} over the budget of {points}."
        return f"{left} of {points} points left to spend."

    def equip(self, tables: Tables, sheet: Sheet, slot: Slot, item: str) -> tuple[Sheet, str]:
        if slot == "wield":
            name = item_named(item, offered(tables.weapons, sheet.weapon), "weapon")
            return replace(sheet, weapon=name), name
        name = item_named(item, offered(tables.armor, sheet.armor), "armor")
        return replace(sheet, armor=name), name

    def describe(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[Block]:
        me, health = Character(tables, sheet), self.health(tables, sheet, vitals)
        blocks: list[Block] = [Fields([("Health", f"{health.current} of {health.maximum}")])]
        for heading, section in (("Attributes", tables.attributes), ("Skills", tables.skills)):
            if terms := [me.term(key) for key in every(section) if key in _stats(tables, sheet)]:
                blocks += [Heading(heading), Fields([(term.name, str(term.value)) for term in terms])]
        return [*blocks, Heading("Gear"), *self.describe_gear(tables, sheet)]

    def describe_gear(self, tables: Tables, sheet: Sheet) -> list[Block]:
        me = Character(tables, sheet)
        armor = f"{sheet.armor} (stops {me.armor.stops})" if sheet.armor in tables.armor else "none"
        return [Fields([("Weapon", f"{me.weapon_name} ({me.weapon.damage})"), ("Armor", armor)])]

    def stat(self, tables: Tables, sheet: Sheet, name: str) -> Term:
        return Character(tables, sheet).term(_stat_named(tables, sheet, name))

    def is_figure(self, tables: Tables, term: Term) -> bool:
        return term.topic == "characters"

    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        return rolled(label, Sum(self.hooks.dice), terms, dice)

    def health(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> Health:
        return health_of(self.life(tables, sheet), vitals.lost)

    def describe_wounds(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[str]:
        return [f"Rest heals {counted(self._healing(tables, sheet), 'point')} a day, outside fights."]

    def recover(self, tables: Tables, sheet: Sheet, vitals: Vitals, days: float, dice: Dice) -> Vitals:
        whole, part = mendings(vitals.rested, days)
        lost = vitals.lost - whole * self._healing(tables, sheet)
        return Vitals(lost, part) if lost > 0 else Vitals()

    def days_to_heal(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> float | None:
        rate = self._healing(tables, sheet)
        return max(0.0, ceil(vitals.lost / rate) - vitals.rested) if rate else None if vitals.lost else 0.0
