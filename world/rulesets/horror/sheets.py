"""Characters between fights: building one, and healing by the week."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match, number
from world.core.page import Block, Fields, Heading, Table
from world.core.words import counted, listed
from world.engine.cards import Health
from world.engine.dice import Dice
from world.engine.events import Roll, Term
from world.engine.growth import Blank
from world.engine.hiding import every, offered
from world.engine.sheet_rules import STAFF_LIMIT, Slot
from world.kit.bases import UsualSheets
from world.kit.fields import own_health
from world.kit.skills import by_name
from world.rulesets.horror import figures, rolls, wounds
from world.rulesets.horror.state import Vitals
from world.rulesets.horror.tables import NEWCOMER, STATS, Sheet, Tables

STAT_POINTS, SKILL_POINTS, BEST_SKILL, BEST_STAT = 54, 250, 90, 18
LEAST_STAT = {"str": 3, "con": 3, "siz": 8, "dex": 3}
WEEK = 7
STAT_TIMES = 5
_SHORT = {long: short for short, long in STATS.items()}


def _field_named(tables: Tables, sheet: Sheet, typed: str, *extra: str) -> str:
    """A characteristic's short name, or a skill. A weapon's name stands for its skill."""
    if fold(typed) in STATS:
        return fold(typed)
    names = by_name(tables.skills, [*_SHORT, *tables.skill_names(sheet), *tables.weapons, *extra])
    hint = "Type news skills for the list."
    name = names[match(figures.unaliased(tables, typed), names, "characteristic or skill", hint)]
    return _SHORT.get(name) or (tables.weapons[name].skill or name if name in tables.weapons else name)


def _trained(tables: Tables, sheet: Sheet) -> dict[str, int]:
    """The points spent on each skill."""
    known = [name for name in tables.skill_names(sheet) if name in sheet.skills]
    return {name: max(0, sheet.skills[name] - figures.base_skill(tables, sheet, name)) for name in known}


def _weekly_dice(vitals: Vitals) -> int:
    return 2 if vitals.in_care else 1


class Sheets(UsualSheets[Tables, Sheet, Vitals]):
    ready_made = "detective"
    sheet_type = Sheet
    vitals_type = Vitals
    starting_template = NEWCOMER

    def blanks(self, tables: Tables, sheet: Sheet) -> Sequence[Blank]:
        found = [Blank(name.upper(), "characteristic", value) for name, value in sheet.stats.items()]
        monstrous = {weapon.skill or name for name, weapon in every(tables.weapons).items() if weapon.monstrous}
        for name in tables.skill_names(sheet):
            if name not in monstrous:
                kind = "spell" if name in tables.spells else "skill"
                found.append(Blank(tables.called(name), kind, figures.skill(tables, sheet, name).value, key=name))
        return found

    def adopt(self, tables: Tables, current: Sheet, template: Sheet) -> Sheet:
        return replace(template, health=current.health)

    def natural_weapons(self, tables: Tables) -> list[str]:
        return [name for name, weapon in every(tables.weapons).items() if weapon.monstrous]

    def is_always_to_hand(self, tables: Tables, item: str) -> bool:
        weapon = tables.weapons.get(item)
        return bool(weapon and weapon.bare and not weapon.monstrous)

    def edit(self, tables: Tables, sheet: Sheet, field: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
        if fold(field) == "health" and "health" not in tables.skills:
            health, words = own_health(value, staff=staff)
            return replace(sheet, health=health), words
        if fold(field) in ("hp", "hit points"):
            raise Refused("Hit points are half of CON + SIZ. Set one of those.")
        name = _field_named(tables, sheet, field, "hide")
        if name in STATS:
            figure = number(value, name.upper(), 1, STAFF_LIMIT)
            change: dict[str, Any] = {"strength" if name == "str" else name: figure}
            return replace(sheet, **change), f"{name.upper()} {figure}"
        figure = number(value.strip().removesuffix("%"), tables.called(name), 0, STAFF_LIMIT)
        if name != "hide":
            return replace(sheet, skills={**sheet.skills, name: figure}), f"{tables.called(name)} {figure}%"
        if not staff:
            raise Refused("Only staff give a creature a hide. Type +wear <armor> instead.")
        return replace(sheet, hide=figure), f"Hide {figure}"

    def faults(self, tables: Tables, sheet: Sheet) -> list[str]:
        trained = _trained(tables, sheet)
        found = [
            f"{name.upper()} must be from {LEAST_STAT[name]} to {BEST_STAT}."
            for name, value in sheet.stats.items()
            if not LEAST_STAT[name] <= value <= BEST_STAT
        ]
        if (spent := sum(sheet.stats.values())) > STAT_POINTS:
            found.append(f"The characteristics add up to {spent}, and the most is {STAT_POINTS}.")
        if (spent := sum(trained.values())) > SKILL_POINTS:
            found.append(f"The skills cost {spent} points above their bases, and the most is {SKILL_POINTS}.")
        found += [
            f"{tables.called(name)} can be at most {BEST_SKILL}%."
            for name in trained
            if sheet.skills[name] > BEST_SKILL
        ]
        monstrous = [weapon.skill or name for name, weapon in every(tables.weapons).items() if weapon.monstrous]
        found += [f"Only creatures have {name}." for name in monstrous if trained.get(name)]
        return [*found, "Only creatures have a hide."] if sheet.hide else found

    def account(self, tables: Tables, sheet: Sheet) -> str:
        stats, skills = sum(sheet.stats.values()), sum(_trained(tables, sheet).values())
        return (
            f"Left to spend: {STAT_POINTS - stats} of {STAT_POINTS} on characteristics, "
            f"{SKILL_POINTS - skills} of {SKILL_POINTS} on skills."
        )

    def equip(self, tables: Tables, sheet: Sheet, slot: Slot, item: str) -> tuple[Sheet, str]:
        if slot == "wield":
            name = figures.weapon_to_wield(tables, item, sheet)
            return replace(sheet, weapon=name), name
        name = figures.armor_to_wear(tables, item, sheet)
        return replace(sheet, armor=name), name

    def describe(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[Block]:
        derived = [
            ("Hit points", f"{sheet.max_hp - vitals.lost} of {sheet.max_hp}"),
            ("Damage bonus", figures.bonus_words(figures.bonus_of(sheet)) or "none"),
            *self._gear(tables, sheet),
        ]
        blocks: list[Block] = [Fields([(name.upper(), str(value)) for name, value in sheet.stats.items()])]
        blocks.append(Fields(derived))
        names = set(tables.skill_names(sheet))
        fighting = {weapon.skill or name for name, weapon in every(tables.weapons).items()}
        groups = {"Weapon skills": fighting, "Skills": every(tables.skills).keys() - fighting}
        for heading, group in (groups | {"Spells": set(every(tables.spells))}).items():
            skills = (figures.skill(tables, sheet, name) for name in sorted(names & group))
            if known := [(term.name, f"{term.value}%") for term in skills if term.value]:
                blocks += [Heading(heading), Fields(known)]
        return blocks

    def _gear(self, tables: Tables, sheet: Sheet) -> list[tuple[str, str]]:
        armor = figures.worn(tables, sheet)
        points = figures.protection(tables, sheet, armor)
        return [
            ("Weapon", figures.wielded(tables, sheet) or "none"),
            ("Armor", f"{armor or 'hide'} ({points})" if points else armor or "none"),
        ]

    def describe_gear(self, tables: Tables, sheet: Sheet) -> list[Block]:
        bonus, rows = figures.bonus_words(figures.bonus_of(sheet)), []
        for name, weapon in offered(tables.weapons, sheet.weapon, *sheet.skills).items():
            chance = figures.weapon_skill(tables, sheet, name).value
            if name == sheet.weapon or (weapon.bare and chance):
                damage = figures.damage_words(weapon) + ("" if weapon.gun else bonus)
                rows.append((name, f"{chance}%", damage, figures.PARRY_WORDS[weapon.parry]))
        return [
            Fields(self._gear(tables, sheet)),
            Table(("Attack", "Skill", "Damage", "Parries"), rows),
        ]

    def stat(self, tables: Tables, sheet: Sheet, name: str) -> Term:
        name = _field_named(tables, sheet, name)
        if name in STATS:
            return Term(f"{name.upper()} x {STAT_TIMES}", sheet.stats[name] * STAT_TIMES, "skills")
        return figures.skill(tables, sheet, name)

    def is_figure(self, tables: Tables, term: Term) -> bool:
        return term.topic in ("skills", "resistance") or (term.topic == "weapons" and term.name != rolls.FLAT_ADD)

    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        return rolls.check(dice, label, terms)

    def health(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> Health:
        return wounds.lasting_health(sheet, vitals)

    def describe_wounds(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[str]:
        if vitals.dead or not vitals.lost:
            return []
        lines = []
        if vitals.wounds:
            sizes = listed(map(str, vitals.wounds), limit=12)
            own = "A friend can type treat <name>" if vitals.lost >= sheet.max_hp else "Type treat"
            lines.append(f"Untreated wounds: {sizes}. {own}; each can be treated once.")
        if rest := vitals.lost - sum(vitals.wounds):
            lines.append(f"{counted(rest, 'point')} of treated wounds and lost blood will heal only with time.")
        if vitals.lost >= sheet.max_hp:
            lines.append("Unconscious until back at 1 hit point.")
        care = "under a doctor's care" if vitals.in_care else "or 2d3 once a doctor types care <name>"
        wait = counted(ceil(WEEK - vitals.rested), "day")
        return [*lines, f"Healing is {_weekly_dice(vitals)}d3 a week, {care}. The next roll is in {wait}."]

    def recover(self, tables: Tables, sheet: Sheet, vitals: Vitals, days: float, dice: Dice) -> Vitals:
        if vitals.dead:
            return vitals
        days += vitals.rested
        while vitals.lost and days >= WEEK:
            vitals, days = wounds.mended(vitals, sum(dice.pool(_weekly_dice(vitals), 3))), days - WEEK
        return replace(vitals, rested=days) if vitals.lost else Vitals()

    def days_to_heal(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> float | None:
        if vitals.dead:
            return None
        return max(0.0, ceil(vitals.lost / (2 * _weekly_dice(vitals))) * WEEK - vitals.rested)
