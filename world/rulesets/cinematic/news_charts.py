"""The tables in force, as charts."""

from functools import partial
from operator import attrgetter

from world.core.page import Table
from world.core.words import capitalized, listed
from world.kit.charts import chart, notes
from world.rulesets.cinematic.budget import from_template
from world.rulesets.cinematic.charts import (
    BAND_MODIFIERS,
    TYPE_LABELS,
    CalledShot,
    Defense,
    Maneuver,
    Quality,
    Tables,
    Weapon,
)
from world.rulesets.cinematic.rolls import FURTHER_LEVEL, LEVEL_STARTS, SUCCESS
from world.rulesets.cinematic.stats import ABBREVIATIONS, SHIPPED, Stats, titled, written

_EFFECTS = {
    "knockdown": "knocks down",
    "grapple": "victim at -1",
    "choke": "victim at -2",
    "hold": "victim at -1 per SL",
    "disarm": "the weapon drops",
    "feint": "SL add to your next attack",
    "prone": "a miss leaves you prone",
    "recoil": "a miss hurts you",
    "knockout": "out cold",
    "stun": "prone, and a turn lost",
    "cripple": "over half of full Life Points cripples the limb, and the excess is lost",
}


_chart = partial(chart, name=titled)


def _notes(*parts: object) -> str:
    return capitalized("; ".join(part.removesuffix(".") for part in parts if part and isinstance(part, str)))


def maneuver_effect(maneuver: Maneuver, stats: Stats = SHIPPED) -> str:
    return _notes(
        maneuver.needs_grapple and "after a grapple",
        maneuver.needs_strength and f"needs Str {maneuver.needs_strength}",
        maneuver.needs_quality and f"needs {titled(maneuver.needs_quality)}",
        maneuver.lead_in and f"first {written(maneuver.lead_in, stats)}, whose SL add",
        maneuver.resist and f"against {written(maneuver.resist, stats)}",
        maneuver.defenses and f"{listed(map(titled, maneuver.defenses), 'or')} only",
        _EFFECTS.get(maneuver.effect or ""),
        maneuver.ends_grapple and "ends the grapple",
        maneuver.sure_on_grappled and "no defense if grappled",
        _EFFECTS.get(maneuver.on_miss or ""),
        maneuver.only_attack and "the turn's only attack",
        maneuver.weapon == "thrown" and "the weapon leaves your hand",
        maneuver.text,
    )


def _maneuver_cells(maneuver: Maneuver, stats: Stats) -> tuple[str, ...]:
    base = "weapon" if maneuver.weapon else written(maneuver.base, stats) if maneuver.base else "none"
    base += f" {maneuver.type}" if maneuver.base and maneuver.type != "bash" else ""
    armed = maneuver.armed_roll and f"or {written(maneuver.armed_roll, stats)} with a weapon"
    return written(maneuver.roll, stats), base, _notes(maneuver_effect(maneuver, stats), armed)


def maneuvers(tables: Tables) -> Table:
    usable = {
        name: maneuver
        for name, maneuver in tables.maneuvers.items()
        if maneuver.needs_quality in ("", *tables.qualities)
        if not maneuver.weapon or any(weapon.allows(maneuver.weapon) for weapon in tables.weapons.values())
    }
    return _chart(("Maneuver", "Roll", "Base", "Effect"), usable, lambda m: _maneuver_cells(m, tables.stats))


def _defense_cells(defense: Defense, stats: Stats) -> tuple[str, str]:
    missiles = [f"{kind} {modifier:+}" if modifier else kind for kind, modifier in defense.missiles.items()]
    return written(defense.roll, stats), _notes(
        f"missiles{'' if defense.melee else ' only'}: {', '.join(missiles) or 'none'}",
        defense.armed_roll
        and f"{written(defense.armed_roll, stats)} with a melee weapon; only a weapon stops a weapon",
        defense.failing and f"failing adds {defense.failing} to the base damage",
        defense.text,
    )


def defenses(tables: Tables) -> Table:
    return _chart(("Defense", "Roll", "Notes"), tables.defenses, lambda entry: _defense_cells(entry, tables.stats))


def _shot_cells(shot: CalledShot, stats: Stats) -> tuple[str, str]:
    effect = _EFFECTS.get(shot.effect or "")
    return f"{shot.modifier:+}", _notes(
        shot.types and f"{listed((TYPE_LABELS[kind] for kind in shot.types), 'or')} only",
        shot.needs_large_blade and "large blades only",
        ", ".join(f"{TYPE_LABELS[kind]} x{factor}" for kind, factor in shot.factors.items()),
        shot.halves and "half damage",
        shot.kills and f"x{shot.kills} and death if that reaches -10 (the undead 0), else normal damage",
        shot.stakes and f"on the undead, wood x{shot.stakes} and dust if that reaches 0, else normal damage",
        f"the victim rolls {written(shot.resist, stats)} - SL, and under {SUCCESS}: {effect}"
        if shot.resist
        else effect,
        shot.text,
    )


def called_shots(tables: Tables) -> Table:
    return _chart(("Called shot", "Roll", "Effect"), tables.called_shots, lambda shot: _shot_cells(shot, tables.stats))


def _weapon_cells(weapon: Weapon, stats: Stats) -> tuple[str, ...]:
    traits = _notes(
        weapon.holds and f"holds {weapon.holds}",
        weapon.rate > 1 and f"rate {weapon.rate}",
        weapon.burst and "burst",
        weapon.wood and "wood",
        weapon.large_blade and "large blade",
        weapon.two_handed and "two hands",
        weapon.text,
    )
    kind = TYPE_LABELS[weapon.kind] if weapon.damage_type == weapon.kind else f"{titled(weapon.type)}, as {weapon.kind}"
    return written(weapon.base, stats), kind, weapon.range, ", ".join(filter(None, (traits, *weapon.tags)))


def weapons(tables: Tables) -> Table:
    columns = ("Weapon", "Base", "Type", "Range", "Notes")
    return _chart(columns, tables.weapons, lambda weapon: _weapon_cells(weapon, tables.stats))


def armor(tables: Tables) -> Table:
    return _chart(("Armor", *TYPE_LABELS.values()), tables.armor, attrgetter(*TYPE_LABELS))


def ranges(tables: Tables) -> Table:
    return _chart(("Range class", "Short (0)", "Medium (-1)", "Long (-3)"), tables.ranges, attrgetter(*BAND_MODIFIERS))


def budgets(tables: Tables) -> Table:
    return _chart(
        ("Type", "Attributes", "Qualities", "Skills", "Drama Points", "Chosen by"),
        tables.budgets,
        lambda one: (one.attributes, one.qualities, one.skills, one.drama, "staff" if one.staff_only else "anyone"),
    )


def success_levels() -> Table:
    ends = [start - 1 for start in (*LEVEL_STARTS[1:], LEVEL_STARTS[-1] + FURTHER_LEVEL)]
    spans = [f"{start}-{end}" for start, end in zip(LEVEL_STARTS, ends, strict=True)]
    return Table(("Total", *spans), [("Success Levels", *(str(level + 1) for level in range(len(spans))))])


def _quality_notes(tables: Tables, quality: Quality) -> str:
    granted = (titled(name) + f" {level}" * (tables.qualities[name].most > 1) for name, level in quality.grants.items())
    bonuses = {tables.stats.symbols[ABBREVIATIONS.get(stat, stat)]: bonus for stat, bonus in quality.bonus.items()}
    return _notes(
        ", ".join(f"{written(symbol, tables.stats)} {bonus:+}" for symbol, bonus in bonuses.items()),
        ", ".join(granted),
        quality.life and f"{quality.life:+} Life Points",
        quality.survival and f"{quality.survival:+} on Survival Tests",
        quality.initiative and f"{quality.initiative:+} initiative",
        ", ".join(f"{TYPE_LABELS[kind]} armor +{value}" for kind, value in quality.armor.items()),
        ", ".join(f"takes {TYPE_LABELS[kind]} x{factor:g}" for kind, factor in quality.factors.items()),
        quality.regenerates and "heals by the hour",
        quality.alert and "defends even when surprised or attacked from behind",
        quality.undead and "makes no Survival Test, and can be staked",
        quality.text,
    )


def qualities(tables: Tables, *, drawbacks: bool) -> Table:
    rows = [
        (titled(name), str(abs(entry.cost)), str(entry.most), _quality_notes(tables, entry))
        for name, entry in tables.qualities.items()
        if (entry.cost < 0) == drawbacks
    ]
    return Table((*(("Drawback", "Gives") if drawbacks else ("Quality", "Costs")), "Levels", "Each level"), rows)


def templates(tables: Tables) -> Table:
    rows = []
    for name, template in tables.templates.items():
        build = from_template(tables, name).build(tables)
        figures = map(str, (build.figures["str"], build.figures["dex"], build.figures["con"], build.life))
        rows.append((titled(name), *figures, _notes(template.text, notes(build.weapon, build.worn))))
    return Table(("Template", "Str", "Dex", "Con", "LP", "Notes"), rows)
