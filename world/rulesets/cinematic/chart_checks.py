"""Mistakes in the tables that their types cannot catch."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from world.engine.formula import formula_mistake
from world.engine.ruleset import Mistake
from world.engine.words import listed
from world.rulesets.cinematic.charts import THROWN, UNARMED, Maneuver, Quality, Tables, Template, Use, Weapon
from world.rulesets.cinematic.stats import ABBREVIATIONS, ATTRIBUTES, NAMES, SKILLS, SYMBOLS


def _formulas(required: str, *optional: str) -> Iterator[str]:
    return filter(None, (formula_mistake(text, NAMES) for text in (required, *filter(None, optional))))


def _unknown(names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    for name in names:
        if name and name not in known:
            yield f"There is no {what} called '{name}'. Choose from {listed(known, 'or', 20)}."


def _stats(names: Iterable[str], known: Collection[str], what: str) -> Iterator[str]:
    return _unknown((ABBREVIATIONS.get(name, name) for name in names), known, what)


def _weapon(tables: Tables, name: str, weapon: Weapon) -> Iterator[str]:
    yield from _formulas(weapon.base)
    yield from _unknown([weapon.range], [*tables.ranges, THROWN], "range class")
    if weapon.use == "melee" and (weapon.kind == "bullet" or weapon.holds):
        yield f"A weapon that shoots needs a range class: {listed(tables.ranges, 'or')}."
    elif weapon.use != "gun" and (weapon.burst or weapon.rate > 1):
        yield 'Only a gun has a rate or a burst. Give it type = "bullet", or leave those out.'
    if name in tables.maneuvers or name in tables.called_shots:
        yield "A maneuver or a called shot has this name already. Choose another."


def _maneuver(tables: Tables, name: str, maneuver: Maneuver) -> Iterator[str]:
    yield from _formulas(maneuver.roll, maneuver.base, maneuver.armed_roll, maneuver.lead_in, maneuver.resist)
    yield from _unknown(maneuver.defenses, tables.defenses, "defense")
    yield from _unknown([maneuver.needs_quality], tables.qualities, "quality")
    if maneuver.effect in ("choke", "hold") and not maneuver.needs_grapple:
        yield f"The effect '{maneuver.effect}' tightens a grapple, so it needs needs_grapple = true."
    if maneuver.weapon and maneuver.effect == "grapple" and maneuver.weapon != "melee":
        yield "A missile cannot grapple."
    if name == UNARMED and (not maneuver.plain or maneuver.needs_strength or maneuver.needs_quality):
        yield "Everyone falls back on this maneuver, so it must do damage and have no conditions or effects."


def _quality(tables: Tables, name: str, quality: Quality) -> Iterator[str]:
    yield from _stats(quality.bonus, SYMBOLS, "attribute or skill")
    yield from _unknown(quality.grants, tables.qualities, "quality")
    if any(tables.qualities[granted].grants for granted in quality.grants if granted in tables.qualities):
        yield "It grants a quality that grants others. List those here instead."
    if any(word in SYMBOLS or word in ABBREVIATIONS for word in (name, quality.short)):
        yield "An attribute or a skill has this name already. Choose another."


def _template(tables: Tables, template: Template) -> Iterator[str]:
    yield from _stats(template.attributes, ATTRIBUTES, "attribute")
    yield from _stats(template.skills, SKILLS, "skill")
    yield from _unknown(template.qualities, tables.qualities, "quality")
    yield from _unknown([template.type], tables.budgets, "budget")
    yield from _unknown([template.weapon], [*tables.weapons, "none"], "weapon")
    yield from _unknown([template.armor], [*tables.armor, "none"], "armor")


def check_tables(tables: Tables) -> Iterator[Mistake]:
    found: dict[str, dict[str, Iterable[str]]] = {
        "weapons": {name: _weapon(tables, name, entry) for name, entry in tables.weapons.items()},
        "maneuvers": {name: _maneuver(tables, name, entry) for name, entry in tables.maneuvers.items()},
        "defenses": {name: _formulas(entry.roll, entry.armed_roll) for name, entry in tables.defenses.items()},
        "called_shots": {name: _formulas(entry.resist) for name, entry in tables.called_shots.items() if entry.resist},
        "qualities": {name: _quality(tables, name, entry) for name, entry in tables.qualities.items()},
        "templates": {name: _template(tables, entry) for name, entry in tables.templates.items()},
    }
    for section, entries in found.items():
        for name, texts in entries.items():
            yield from (Mistake(section, name, text) for text in texts)
    for name, bands in tables.ranges.items():
        if not bands.short <= bands.medium <= bands.long:
            yield Mistake("ranges", name, "Short, medium and long must each reach at least as far as the last.")
    for use in get_args(Use):
        if not any(maneuver.weapon == use for maneuver in tables.maneuvers.values()):
            yield Mistake("maneuvers", use, f'Some maneuver must have weapon = "{use}".')
