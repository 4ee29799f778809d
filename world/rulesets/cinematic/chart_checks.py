"""Mistakes in the tables that their types cannot catch."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from world.core.matching import fold
from world.core.words import listed
from world.engine.formula import formula_mistake
from world.engine.ruleset import Mistake
from world.kit.mistakes import bad_types, in_sections, unknown
from world.kit.skills import Skill
from world.rulesets.cinematic.charts import OWN_TYPES, THROWN, UNARMED, Maneuver, Quality, Tables, Template, Use, Weapon
from world.rulesets.cinematic.stats import ABBREVIATIONS, ATTRIBUTES


def _formulas(tables: Tables, *texts: str) -> Iterator[str]:
    return filter(None, (formula_mistake(text, tables.stats.keys) for text in texts))


def _stats(what: str, known: Collection[str], names: Iterable[str]) -> Iterator[str]:
    return unknown(what, known, *(ABBREVIATIONS.get(name, name) for name in names))


def _weapon(tables: Tables, name: str, weapon: Weapon) -> Iterator[str]:
    yield from _formulas(tables, weapon.base)
    yield from bad_types([weapon.type, *weapon.tags], OWN_TYPES)
    yield from unknown("range class", [*tables.ranges, THROWN], weapon.range)
    if weapon.use == "melee" and (weapon.kind == "bullet" or weapon.holds):
        yield f"A weapon that shoots needs a range class: {listed(tables.ranges, 'or')}."
    elif weapon.use != "gun" and (weapon.burst or weapon.rate > 1):
        yield 'Only a gun has a rate or a burst. Give it type = "bullet", or leave those out.'
    if name in tables.maneuvers or name in tables.called_shots:
        yield "A maneuver or a called shot has this name already. Choose another."


def _maneuver(tables: Tables, name: str, maneuver: Maneuver) -> Iterator[str]:
    optional = filter(None, (maneuver.base, maneuver.armed_roll, maneuver.lead_in, maneuver.resist))
    yield from _formulas(tables, maneuver.roll, *optional)
    yield from unknown("defense", tables.defenses, *maneuver.defenses)
    yield from unknown("quality", tables.qualities, maneuver.needs_quality)
    if maneuver.effect in ("choke", "hold") and not maneuver.needs_grapple:
        yield f"The effect '{maneuver.effect}' tightens a grapple, so it needs needs_grapple = true."
    if maneuver.weapon and maneuver.effect == "grapple" and maneuver.weapon != "melee":
        yield "A missile cannot grapple."
    if name == UNARMED and (not maneuver.plain or maneuver.needs_strength or maneuver.needs_quality):
        yield "Everyone falls back on this maneuver, so it must do damage and have no conditions or effects."


def _quality(tables: Tables, name: str, quality: Quality) -> Iterator[str]:
    yield from _stats("attribute or skill", tables.stats.symbols, quality.bonus)
    yield from unknown("quality", tables.qualities, *quality.grants)
    if any(tables.qualities[granted].grants for granted in quality.grants if granted in tables.qualities):
        yield "It grants a quality that grants others. List those here instead."
    if {name, quality.short} & {*tables.stats.symbols, *ABBREVIATIONS, *tables.stats.typed(())[0]}:
        yield "An attribute or a skill has this name already. Choose another."


def _skill(tables: Tables, name: str, skill: Skill) -> Iterator[str]:
    for word in filter(None, (name, fold(skill.name))):
        if word in ATTRIBUTES or ABBREVIATIONS.get(word, name) != name:
            yield f"'{word}' already means {ABBREVIATIONS.get(word, word)}. Choose another name."


def _template(tables: Tables, name: str, template: Template) -> Iterator[str]:
    yield from _stats("attribute", ATTRIBUTES, template.attributes)
    yield from _stats("skill", tables.skills, template.skills)
    yield from unknown("quality", tables.qualities, *template.qualities)
    yield from unknown("budget", tables.budgets, template.type)
    yield from unknown("weapon", [*tables.weapons, "none"], template.weapon)
    yield from unknown("armor", [*tables.armor, "none"], template.armor)


def check_tables(tables: Tables) -> Iterator[Mistake]:
    yield from in_sections(
        tables,
        weapons=_weapon,
        maneuvers=_maneuver,
        defenses=lambda tables, _, entry: _formulas(tables, entry.roll, *filter(None, [entry.armed_roll])),
        called_shots=lambda tables, _, entry: _formulas(tables, *filter(None, [entry.resist])),
        qualities=_quality,
        skills=_skill,
        templates=_template,
    )
    for name, bands in tables.ranges.items():
        if not bands.short <= bands.medium <= bands.long:
            yield Mistake("ranges", name, "Short, medium and long must each reach at least as far as the last.")
    for use in get_args(Use):
        if not any(maneuver.weapon == use for maneuver in tables.maneuvers.values()):
            yield Mistake("maneuvers", use, f'Some maneuver must have weapon = "{use}".')
