"""A simple system's rules as players read them, from its docstrings and its tables."""

from inspect import cleandoc

from world.core.page import Page, Table
from world.core.words import counted
from world.engine.hiding import example
from world.engine.ruleset import AnyRuleset
from world.kit.charts import chart, notes, pages
from world.kit.simple.data import PLAYER, Armor, Tables, Weapon
from world.kit.skills import called


def commands(ruleset: AnyRuleset) -> Table:
    return Table(("Type", "What it does"), [(verb.usage, verb.help) for verb in ruleset.verbs])


def _notes(item: Weapon | Armor) -> str:
    return notes(*(f"{trait} {level}" for trait, level in item.traits.items()), item.text)


def news(ruleset: AnyRuleset, tables: Tables) -> dict[str, Page]:
    story = [" ".join(paragraph.split()) for paragraph in cleandoc(type(ruleset).__doc__ or "").split("\n\n")]
    budget, stats = tables.budgets[PLAYER], dict(tables.attributes) | dict(tables.skills)
    spending = (
        f"You have {counted(budget.points, 'point')}, and no figure goes above {budget.highest}. Type +sheet/set "
        f"{called(stats, example(stats, '')).lower()}=2, or take a ready sheet from news templates."
    )
    return pages(
        {
            "combat": [*story, "Everyone has one action a turn, in order of initiative.", commands(ruleset)],
            "characters": [
                spending,
                chart(("Figure", "Cost a level", ""), stats, lambda s: (s.cost, s.text), lambda k: called(stats, k)),
            ],
            "weapons": [
                chart(
                    ("Weapon", "Damage", "Skill", "Notes"),
                    tables.weapons,
                    lambda weapon: (weapon.damage, called(stats, weapon.skill), _notes(weapon)),
                ),
                "Type +wield <weapon>.",
            ],
            "armor": [
                chart(("Armor", "Stops", "Notes"), tables.armor, lambda armor: (armor.stops, _notes(armor))),
                "What it stops comes off every hit. Type +wear <armor>.",
            ],
            "healing": [
                "At 0 health you are out cold, and you wake with 1 when the fight ends. Wounds last, and heal each day "
                "outside fights: type +health."
            ],
            "templates": [
                chart(("Template", "Weapon", "Armor", ""), tables.templates, lambda t: (t.weapon, t.armor, t.text)),
                "Type +combat/add <template> for an NPC, or +sheet/template <template>.",
            ],
        }
    )
