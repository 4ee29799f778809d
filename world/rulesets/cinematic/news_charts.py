"""The tables in force, as charts."""

from collections.abc import Iterable

from world.engine.page import Table
from world.engine.words import capitalized, listed
from world.rulesets.cinematic.budget import from_template
from world.rulesets.cinematic.charts import TYPE_LABELS, CalledShot, Defense, Maneuver, Quality, Tables, Weapon
from world.rulesets.cinematic.rolls import FURTHER_LEVEL, LEVEL_STARTS, SUCCESS
from world.rulesets.cinematic.stats import ABBREVIATIONS, SYMBOLS, titled, written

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


def _notes(*notes: object) -> str:
    return capitalized("; ".join(note.removesuffix(".") for note in notes if note and isinstance(note, str)))


def maneuver_effect(maneuver: Maneuver) -> str:
    return _notes(
        maneuver.needs_grapple and "after a grapple",
        maneuver.needs_strength and f"needs Str {maneuver.needs_strength}",
        maneuver.needs_quality and f"needs {titled(maneuver.needs_quality)}",
        maneuver.lead_in and f"first {written(maneuver.lead_in)}, whose SL add",
        maneuver.resist and f"against {written(maneuver.resist)}",
        maneuver.defenses and f"{listed(map(titled, maneuver.defenses), 'or')} only",
        _EFFECTS.get(maneuver.effect or ""),
        maneuver.ends_grapple and "ends the grapple",
        maneuver.sure_on_grappled and "no defense if grappled",
        _EFFECTS.get(maneuver.on_miss or ""),
        maneuver.only_attack and "the turn's only attack",
        maneuver.weapon == "thrown" and "the weapon leaves your hand",
        maneuver.text,
    )


def maneuvers(tables: Tables) -> Table:
    rows = []
    for name, maneuver in tables.maneuvers.items():
        base = "weapon" if maneuver.weapon else written(maneuver.base) if maneuver.base else "none"
        base += f" {maneuver.type}" if maneuver.base and maneuver.type != "bash" else ""
        armed = maneuver.armed_roll and f"or {written(maneuver.armed_roll)} with a weapon"
        rows.append((titled(name), written(maneuver.roll), base, _notes(maneuver_effect(maneuver), armed)))
    return Table(("Maneuver", "Roll", "Base", "Effect"), rows)


def _defense_notes(defense: Defense) -> str:
    missiles = [f"{kind} {modifier:+}" if modifier else kind for kind, modifier in defense.missiles.items()]
    return _notes(
        f"missiles{'' if defense.melee else ' only'}: {', '.join(missiles) or 'none'}",
        defense.armed_roll and f"{written(defense.armed_roll)} with a melee weapon; only a weapon stops a weapon",
        defense.failing and f"failing adds {defense.failing} to the base damage",
        defense.text,
    )


def defenses(tables: Tables) -> Table:
    rows = [(titled(name), written(entry.roll), _defense_notes(entry)) for name, entry in tables.defenses.items()]
    return Table(("Defense", "Roll", "Notes"), rows)


def _shot_notes(shot: CalledShot) -> str:
    effect = _EFFECTS.get(shot.effect or "")
    return _notes(
        shot.types and f"{listed((TYPE_LABELS[kind] for kind in shot.types), 'or')} only",
        shot.needs_large_blade and "large blades only",
        ", ".join(f"{TYPE_LABELS[kind]} x{factor}" for kind, factor in shot.factors.items()),
        shot.halves and "half damage",
        shot.kills and f"x{shot.kills} and death if that reaches -10 (a vampire 0), else normal damage",
        shot.stakes and f"on a vampire, wood x{shot.stakes} and dust if that reaches 0, else normal damage",
        f"the victim rolls {written(shot.resist)} - SL, and under {SUCCESS}: {effect}" if shot.resist else effect,
        shot.text,
    )


def called_shots(tables: Tables) -> Table:
    rows = [(titled(name), f"{shot.modifier:+}", _shot_notes(shot)) for name, shot in tables.called_shots.items()]
    return Table(("Called shot", "Roll", "Effect"), rows)


def _weapon_row(name: str, weapon: Weapon) -> tuple[str, ...]:
    notes = _notes(
        weapon.holds and f"holds {weapon.holds}",
        weapon.rate > 1 and f"rate {weapon.rate}",
        weapon.burst and "burst",
        weapon.wood and "wood",
        weapon.large_blade and "large blade",
        weapon.text,
    )
    return titled(name), written(weapon.base), TYPE_LABELS[weapon.kind], weapon.range, notes


def weapons(tables: Tables) -> Table:
    return Table(("Weapon", "Base", "Type", "Range", "Notes"), [_weapon_row(*item) for item in tables.weapons.items()])


def _figures(columns: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> Table:
    return Table(columns, [(titled(str(name)), *map(str, figures)) for name, *figures in rows])


def armor(tables: Tables) -> Table:
    rows = ((name, worn.bash, worn.slash, worn.bullet) for name, worn in tables.armor.items())
    return _figures(("Armor", *TYPE_LABELS.values()), rows)


def ranges(tables: Tables) -> Table:
    rows = ((name, bands.short, bands.medium, bands.long) for name, bands in tables.ranges.items())
    return _figures(("Range class", "Short (0)", "Medium (-1)", "Long (-3)"), rows)


def budgets(tables: Tables) -> Table:
    rows = (
        (name, entry.attributes, entry.qualities, entry.skills, entry.drama, "staff" if entry.staff_only else "anyone")
        for name, entry in tables.budgets.items()
    )
    return _figures(("Type", "Attributes", "Qualities", "Skills", "Drama Points", "Chosen by"), rows)


def success_levels() -> Table:
    ends = [start - 1 for start in (*LEVEL_STARTS[1:], LEVEL_STARTS[-1] + FURTHER_LEVEL)]
    spans = [f"{start}-{end}" for start, end in zip(LEVEL_STARTS, ends, strict=True)]
    return Table(("Total", *spans), [("Success Levels", *(str(level + 1) for level in range(len(spans))))])


def _quality_notes(tables: Tables, quality: Quality) -> str:
    granted = (titled(name) + f" {level}" * (tables.qualities[name].most > 1) for name, level in quality.grants.items())
    return _notes(
        ", ".join(f"{written(SYMBOLS[ABBREVIATIONS.get(s, s)])} {bonus:+}" for s, bonus in quality.bonus.items()),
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
        figures = (build.figures["str"], build.figures["dex"], build.figures["con"], build.life)
        rows.append((name, *figures, _notes(template.text, ", ".join(filter(None, (build.weapon, build.worn))))))
    return _figures(("Template", "Str", "Dex", "Con", "LP", "Notes"), rows)
