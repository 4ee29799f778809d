"""A character between fights."""

from collections import Counter
from collections.abc import Mapping, Sequence

from world.core.page import Block, Fields, Table, Text
from world.core.words import counted, listed
from world.engine.cards import Health
from world.engine.dice import Dice
from world.engine.events import Roll, Term, total
from world.engine.growth import Blank
from world.engine.hiding import every
from world.engine.sheet_rules import Slot
from world.kit.bases import UsualSheets
from world.kit.skills import called
from world.rulesets.horizon import building, gear, rolls, wounds
from world.rulesets.horizon.tables import STATS, Sheet, Tables
from world.rulesets.horizon.wounds import Vitals

STARTING = "adventurer"


def _means_table(tables: Tables, sheet: Sheet) -> Table:
    rows = [
        (
            means.name,
            f"{total(gear.to_hit(sheet, means)):+}" if means.kind == "attack" else "",
            f"{means.effect.distance} ft",
            str(gear.allowance(sheet, means) or ""),
            gear.own_effect_words(sheet, means),
        )
        for means in (*gear.weapons(tables, sheet), *gear.powers(tables, sheet))
    ]
    return Table(("With", "To hit", "Reach", "Uses", "Effect"), rows)


class HorizonSheets(UsualSheets[Tables, Sheet, Vitals]):
    ready_made = "wardkeeper"
    sheet_type = Sheet
    vitals_type = Vitals
    starting_template = STARTING
    own_fields = {"health": "hp", "weak": "vulnerable", "resists": "resist", "immune": "immune"}
    gear_sections = ("weapons", "armor", "items")

    def counted_items(self, tables: Tables, sheet: Sheet) -> Mapping[str, int]:
        return {name: sheet.items.count(name) * (item.uses or 1) for name, item in every(tables.items).items()}

    def blanks(self, tables: Tables, sheet: Sheet) -> Sequence[Blank]:
        return building.blanks(tables, sheet)

    def adopt(self, tables: Tables, current: Sheet, template: Sheet) -> Sheet:
        return building.adopt(current, template)

    def edit(self, tables: Tables, sheet: Sheet, field: str, value: str, *, staff: bool) -> tuple[Sheet, str]:
        return building.edit(tables, sheet, field, value, staff=staff)

    def faults(self, tables: Tables, sheet: Sheet) -> list[str]:
        return building.faults(sheet)

    def unfinished(self, tables: Tables, sheet: Sheet) -> list[str]:
        return building.unfinished(sheet)

    def account(self, tables: Tables, sheet: Sheet) -> str:
        return building.account(sheet)

    def equip(self, tables: Tables, sheet: Sheet, slot: Slot, item: str) -> tuple[Sheet, str]:
        return gear.wielding(tables, sheet, item) if slot == "wield" else gear.wearing(tables, sheet, item)

    def describe(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[Block]:
        figures = [
            ("Level", str(sheet.level)),
            ("Proficiency", f"{sheet.proficiency:+}"),
            ("Speed", f"{sheet.speed} ft"),
            ("Casting", sheet.casting.title()),
            ("HP", f"{wounds.hit_points(vitals, sheet.max_hp)} of {sheet.max_hp}"),
            ("Wound points", str(vitals.points)),
            ("State", wounds.state_name(vitals, sheet.max_hp).title()),
        ]
        extras = [
            ("CR", "" if sheet.cr is None else f"{sheet.cr:g}"),
            ("Attack bonus", f"{sheet.bonus:+}" if sheet.bonus else ""),
            ("At 0 HP", "fights on" if sheet.wounds else ""),
            ("Mastery", listed(sheet.mastery)),
            ("Skills", ", ".join(called(tables.skills, key, str) for key in sheet.skills)),
            ("Resists", listed(sheet.resist)),
            ("Immune to", listed(sheet.immune)),
            ("Vulnerable to", listed(sheet.vulnerable)),
        ]
        return [
            Fields([(stat.title(), f"{sheet.stat(stat):+}") for stat in STATS]),
            Fields(figures + [pair for pair in extras if pair[1]]),
            *self.describe_gear(tables, sheet),
        ]

    def describe_gear(self, tables: Tables, sheet: Sheet) -> list[Block]:
        worn = [name for name in (sheet.armor, sheet.shield) if name in tables.armor]
        carried = [f"{name} x{count}" for name, count in Counter(sheet.items).items() if name in tables.items]
        defense = gear.base_defense(tables, sheet)
        pairs = [
            ("Weapon", sheet.weapon if sheet.weapon in tables.weapons else "none"),
            ("Armor", listed(worn) or "none"),
            ("Defense", str(total(defense))),
            ("Items", listed(carried) or "none"),
        ]
        blocks: list[Block] = [Fields(pairs), _means_table(tables, sheet)]
        if sheet.shield in tables.armor and defense[-1].name != sheet.shield:
            blocks.append(Text(f"The {sheet.shield} adds nothing while the {sheet.weapon} takes both hands."))
        return blocks

    def is_figure(self, tables: Tables, term: Term) -> bool:
        return term.topic in ("attacks", "armor") or (bool(term.topic) and term.name.lower() in (*STATS, "proficiency"))

    def stat(self, tables: Tables, sheet: Sheet, name: str) -> Term:
        name = rolls.check_named(tables, sheet, name, "proficiency")
        value = sheet.proficiency if name == "proficiency" else total(rolls.check_terms(tables, sheet, name)[1])
        return Term(called(tables.skills, name), value, "checks")

    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        return rolls.throw(dice, terms, rolls.Lean()).record(label)

    def health(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> Health:
        return wounds.health_of(vitals, sheet.max_hp)

    def describe_wounds(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> list[str]:
        if vitals.dead:
            return ["The dead do not heal."]
        lines = []
        if vitals.lost >= sheet.max_hp:
            lines.append("Bloodied: at 0 HP, any more damage is a wound.")
        if vitals.points:
            worst = wounds.SEVERITIES[max(1, vitals.worst) - 1]
            effects = f"; {worst.effects}" if worst.effects else ""
            lines.append(
                f"{counted(vitals.points, 'wound point')}, the worst wound {worst.name}: "
                f"{-vitals.points} on attacks, checks and saves{effects}."
            )
        if vitals.dying:
            lines.append(f"Death saves: {vitals.passes} passed and {vitals.failures} failed. Any healing ends them.")
        if vitals.down:
            lines.append(
                f"Unconscious until a friend types treat <name>, or rest leaves {wounds.UNCONSCIOUS - 1} wound points."
            )
        elif vitals.lost and not vitals.tended:
            lines.append("An item or an inscription can heal this once between fights: type treat.")
        return [*lines, "Each day of rest restores all HP and removes 1 wound point."]

    def recover(self, tables: Tables, sheet: Sheet, vitals: Vitals, days: float, dice: Dice) -> Vitals:
        return wounds.rested(vitals, days)

    def days_to_heal(self, tables: Tables, sheet: Sheet, vitals: Vitals) -> float | None:
        return None if vitals.dead else max(0.0, max(vitals.points, min(1, vitals.lost)) - vitals.rest)
