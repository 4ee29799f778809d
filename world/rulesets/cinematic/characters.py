"""A character between fights: the sheet's commands, and healing."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.page import Block, Fields, Heading, Text
from world.core.words import counted, listed
from world.engine.cards import Health, graded_health
from world.engine.dice import Dice
from world.engine.events import Roll, Term, total
from world.engine.growth import Blank
from world.engine.hiding import every, offered
from world.engine.sheet_rules import Slot
from world.kit import healing
from world.kit.bases import UsualSheets
from world.kit.fields import item_named, own_health
from world.rulesets.cinematic import budget
from world.rulesets.cinematic.charts import STARTING_TEMPLATE, TYPE_LABELS, Tables
from world.rulesets.cinematic.injury import mended
from world.rulesets.cinematic.rolls import DIE, injury_penalty, levels_in_words
from world.rulesets.cinematic.sheet import Build, Sheet, Vitals
from world.rulesets.cinematic.stats import ATTRIBUTES, HUMAN_LIMIT, titled

HOURS = 24
OTHER_FIELDS = ("type", "weapon", "armor", "notable")


def _mendings_a_day(build: Build) -> int:
    return HOURS if build.regenerates else 1


def _weapon_in_words(build: Build) -> str:
    if not build.weapon:
        return "none"
    weapon = build.tables.weapons[build.weapon]
    notes = [f"base {build.value(weapon.base)} {weapon.damage_type}", *weapon.tags]
    notes += [f"holds {weapon.holds}"] * bool(weapon.holds) + [f"rate {weapon.rate}"] * (weapon.rate > 1)
    return f"{build.weapon} ({', '.join(notes + ['burst'] * weapon.burst)})"


def _is_package(tables: Tables, typed: str, packages: set[str]) -> bool:
    try:
        return budget.field_named(tables, typed, OTHER_FIELDS) in packages
    except Refused:
        return False


class Characters(UsualSheets[Tables, Sheet, Vitals]):
    ready_made = "hero"
    sheet_type = Sheet
    vitals_type = Vitals
    starting_template = STARTING_TEMPLATE

    price_notes = "A quality's price is for each point that it would cost a new character. Packages are not for sale."

    def blanks(self, tables: Tables, sheet: Sheet) -> Sequence[Blank]:
        build = sheet.build(tables)
        types = [name for name, each in offered(tables.budgets, sheet.type).items() if not each.staff_only]
        found = [Blank("Type", "character", build.type, list(dict.fromkeys([*types, build.type])))]
        for kind, keys in (("attribute", ATTRIBUTES), ("skill", offered(tables.skills, *sheet.stats))):
            found += [Blank(tables.stats.called(key), kind, build.stats[key], key=key) for key in keys]
        for name, each in offered(tables.qualities, *sheet.qualities).items():
            kind = "package" if each.bonus or each.grants else "quality" if each.cost > 0 else "drawback"
            level = build.qualities.get(name, 0)
            found.append(
                Blank(titled(name), kind, level, weight=abs(each.cost), most=each.most, on_or_off=each.most == 1)
            )
        return found

    def template(self, tables: Tables, name: str) -> Sheet:
        return budget.from_template(tables, name)

    def adopt(self, tables: Tables, current: Sheet, template: Sheet) -> Sheet:
        template = replace(template, health=current.health)
        granted = any(sheet.build(tables).budget.staff_only for sheet in (current, template))
        return replace(template, type=current.type) if granted or not template.type else template

    def in_order(self, tables: Tables, fields: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
        """A figure is set as the sheet shows it, so the qualities that add to it must be there first."""
        packages = {name for name, quality in tables.qualities.items() if quality.bonus or quality.grants}
        return sorted(fields, key=lambda field: not _is_package(tables, field[0], packages))

    def edit(self, tables: Tables, sheet: Sheet, field: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
        if fold(field) == "health" and "health" not in (*tables.qualities, *tables.skills):
            health, words = own_health(value, staff=staff)
            return replace(sheet, health=health), words
        name = budget.field_named(tables, field, OTHER_FIELDS, [*sheet.stats, *sheet.qualities])
        if name == "type":
            return budget.edit_type(tables, sheet, value, staff=staff)
        if name == "notable":
            if not staff:
                raise Refused("Notable is for NPCs: a player character always makes injury tests.")
            notable = budget.read_switch(value, "Notable")
            return replace(sheet, notable=notable), f"Notable {'on' if notable else 'off'}"
        if name in ("weapon", "armor"):
            sheet, item = self.equip(tables, sheet, "wield" if name == "weapon" else "wear", value)
            return sheet, f"{titled(name)} {item or 'none'}"
        return budget.edit_level(tables, sheet, name, value)

    def faults(self, tables: Tables, sheet: Sheet) -> list[str]:
        return budget.faults(tables, sheet)

    def account(self, tables: Tables, sheet: Sheet) -> str:
        return budget.account(tables, sheet)

    def equip(self, tables: Tables, sheet: Sheet, slot: Slot, item: str) -> tuple[Sheet, str]:
        what, topic = ("weapon", "weapons") if slot == "wield" else ("armor", "armor")
        items = offered(getattr(tables, topic), getattr(sheet, what))
        name = item_named(item, items, what, f"Type news {topic} for the list.")
        return replace(sheet, **{what: name}), name

    def describe(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[Block]:
        build = sheet.build(tables)
        qualities = [
            titled(name) + (f" {level}" if tables.qualities[name].most > 1 else "")
            for name, level in build.qualities.items()
        ]
        skills = [(tables.stats.called(key), str(build.stats[key])) for key in every(tables.skills) if build.stats[key]]
        beyond = [titled(name) for name in ATTRIBUTES if sheet.stats.get(name, 0) > HUMAN_LIMIT]
        summary = [
            ("Type", titled(build.type)),
            ("Life Points", f"{build.life - vitals.lost}/{build.life}"),
            ("Drama Points", str(build.drama_points(vitals))),
            ("Initiative", f"{total(build.initiative):+}"),
            ("Extra actions", str(build.extras)),
            ("Move", counted(build.pace, "yard")),
        ]
        return [
            Fields(summary),
            Heading("Attributes"),
            Fields([(titled(name), str(build.stats[name])) for name in ATTRIBUTES]),
            *([Text(f"Bought past the human limit of {HUMAN_LIMIT}: {listed(beyond)}.")] if beyond else []),
            Heading("Skills"),
            Fields(skills) if skills else Text("None."),
            Heading("Qualities and drawbacks"),
            Text(f"{', '.join(qualities) or 'None'}."),
            Heading("Gear"),
            *self.describe_gear(tables, sheet),
        ]

    def describe_gear(self, tables: Tables, sheet: Sheet) -> list[Block]:
        build = sheet.build(tables)
        values = ", ".join(f"{build.armor[kind]} {label}" for kind, label in TYPE_LABELS.items())
        armor = (build.worn or "none") + (f" (Armor Value {values})" if any(build.armor.values()) else "")
        return [Fields([("Weapon", _weapon_in_words(build)), ("Armor", armor)])]

    def stat(self, tables: Tables, sheet: Sheet, name: str) -> Term:
        (names, short), hint = tables.stats.typed(sheet.stats), "Type news characters for the names."
        stat = short.get(fold(name)) or names[match(name, names, "attribute or skill", hint)]
        return Term(tables.stats.called(stat), sheet.build(tables).stats[stat], "characters")

    def is_figure(self, tables: Tables, term: Term) -> bool:
        return term.topic in ("characters", "qualities") or (term.name, term.topic) == ("Dexterity", "combat")

    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        face = dice.roll(DIE)
        result = face + total(terms)
        return Roll(label, result, DIE, (face,), tuple(terms), outcome=levels_in_words(result))

    def health(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> Health:
        life = sheet.build(tables).life
        return graded_health(life - vitals.lost, life, "dead" if vitals.dead else "")

    def describe_wounds(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[str]:
        if vitals.dead:
            return ["Only staff can reverse a death. You can still pose, and fight mock fights."]
        build = sheet.build(tables)
        rate = f"{counted(build.figures['con'], 'Life Point')} {'an hour' if build.regenerates else 'a day'}"
        lines = [f"{counted(vitals.lost, 'Life Point')} lost."] if vitals.lost else []
        if penalty := injury_penalty(build.life - vitals.lost):
            lines.append(f"Attacks and defenses are at {penalty}.")
        lines.append(f"Rest heals {rate}, outside fights.")
        if vitals.lost > vitals.treated:
            lines.append("First aid can still help: anyone here can type firstaid <name>.")
        return lines

    def recover(self, tables: Tables, sheet: Sheet, vitals: Vitals, days: float, dice: Dice) -> Vitals:
        if vitals.dead or not vitals.lost or days <= 0:
            return vitals
        build = sheet.build(tables)
        mendings, rest = healing.mendings(vitals.rested, days, _mendings_a_day(build))
        return mended(replace(vitals, rested=rest), mendings * build.figures["con"])

    def days_to_heal(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> float | None:
        build = sheet.build(tables)
        if vitals.dead or (vitals.lost and not build.figures["con"]):
            return None
        mendings = ceil(vitals.lost / build.figures["con"]) if vitals.lost else 0
        return max(0.0, mendings / _mendings_a_day(build) - vitals.rested)

    def with_wounds_of(self, earlier: Vitals, vitals: Vitals) -> Vitals:
        return replace(earlier, spent=vitals.spent, awarded=vitals.awarded, allowance=vitals.allowance)

    def healed(self, vitals: Vitals) -> Vitals:
        return self.with_wounds_of(Vitals(), vitals)


CHARACTERS = Characters()
