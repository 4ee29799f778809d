"""What a sheet's gear, inscriptions and abilities come to."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from world.core.matching import fold, match
from world.core.words import counted
from world.engine.dice import dice_code
from world.engine.events import Term, total
from world.engine.hiding import offered
from world.kit.fields import item_named
from world.rulesets.horizon.state import Fight, Fighter
from world.rulesets.horizon.tables import FIST, Power, Sheet, Stat, Tables, Weapon

UNARMORED = 10
NO_SHIELD = "no shield"
Source = Literal["weapon", "inscription", "ability", "item"]


class Means(NamedTuple):
    """Something that a fighter can attack with or use."""

    name: str
    source: Source
    effect: Weapon | Power

    @property
    def kind(self) -> str:
        return self.effect.kind if isinstance(self.effect, Power) else "attack"

    @property
    def harmful(self) -> bool:
        return self.kind in {"attack", "save"}


def weapons(tables: Tables, sheet: Sheet) -> list[Means]:
    """The usual one first: what is in hand, then natural weapons, then the fist."""
    held = [Means(sheet.weapon, "weapon", tables.weapons[sheet.weapon])] if sheet.weapon in tables.weapons else []
    held += [
        Means(name, "weapon", tables.natural_weapons[name]) for name in sheet.natural if name in tables.natural_weapons
    ]
    return held if sheet.weapon == FIST else [*held, Means(FIST, "weapon", tables.weapons[FIST])]


def melee_weapons(tables: Tables, sheet: Sheet) -> list[Means]:
    return [means for means in weapons(tables, sheet) if not means.effect.range]


def powers(tables: Tables, sheet: Sheet) -> list[Means]:
    owned: tuple[tuple[Source, tuple[str, ...], dict[str, Power]], ...] = (
        ("inscription", sheet.inscriptions, tables.inscriptions),
        ("ability", sheet.abilities, tables.abilities),
        ("item", sheet.items, tables.items),
    )
    return [
        Means(name, source, table[name])
        for source, names, table in owned
        if names
        for name in dict.fromkeys(names)
        if name in table
    ]


def powers_of(fight: Fight, fighter: Fighter) -> list[Means]:
    """With the items that were granted."""
    sheet, supplies = fight.sheet(fighter), fighter.traits.supplies
    return powers(fight.tables, replace(sheet, items=(*sheet.items, *supplies)) if supplies else sheet)


def allowance(sheet: Sheet, means: Means) -> int | None:
    """How often it can be used in one fight. None is without limit."""
    uses = means.effect.uses if isinstance(means.effect, Power) else 0
    return sheet.items.count(means.name) * (uses or 1) if means.source == "item" else uses or None


def stat_for(sheet: Sheet, means: Means) -> Stat:
    if isinstance(means.effect, Weapon):
        return "finesse" if means.effect.range or means.effect.finesse else "might"
    return sheet.casting


def to_hit(sheet: Sheet, means: Means) -> list[Term]:
    stat = stat_for(sheet, means)
    terms = [Term(stat.title(), sheet.stat(stat), "attacks"), Term("proficiency", sheet.proficiency, "attacks")]
    if bonus := sheet.bonus + means.effect.bonus:
        terms.append(Term("attack bonus", bonus, "attacks"))
    return terms


def added_stat(sheet: Sheet, means: Means) -> list[Term]:
    """What goes on top of the damage or healing dice."""
    if means.kind == "attack" or (isinstance(means.effect, Power) and means.effect.adds_stat):
        stat = stat_for(sheet, means)
        return [Term(stat.title(), sheet.stat(stat), "damage")]
    return []


def base_defense(tables: Tables, sheet: Sheet) -> list[Term]:
    armor = tables.armor.get(sheet.armor)
    if sheet.defense:
        terms = [Term("Defense", sheet.defense, "armor")]
    elif armor:
        terms = [Term(sheet.armor, armor.defense, "armor")]
        if armor.most_finesse:
            terms.append(Term("Finesse", min(sheet.finesse, armor.most_finesse), "armor"))
    else:
        terms = [Term("no armor", UNARMORED, "armor"), Term("Finesse", sheet.finesse, "armor")]
    shield, weapon = tables.armor.get(sheet.shield), tables.weapons.get(sheet.weapon)
    if shield and not (weapon and weapon.two_handed):
        terms.append(Term(sheet.shield, shield.defense, "armor"))
    return terms


def wielding(tables: Tables, sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    name = item_named(typed, offered(tables.weapons, sheet.weapon), "weapon")
    return replace(sheet, weapon=name), name


def wearing(tables: Tables, sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    """Gives the armor put on; after taking a shield off, the armor that stays."""
    if fold(typed) == "none":
        return replace(sheet, armor="", shield=""), ""
    if fold(typed) == NO_SHIELD:
        return replace(sheet, shield=""), sheet.armor
    name = match(typed, offered(tables.armor, sheet.armor, sheet.shield), "armor")
    return (replace(sheet, shield=name) if tables.armor[name].shield else replace(sheet, armor=name)), name


def lasting(condition: str, rounds: int) -> str:
    return f"{condition} for {counted(rounds, 'round')}" if rounds else condition


def effect_words(means: Means, add: int = 0) -> str:
    """'1d6+3 cold, slowed for 1 round'."""
    effect = means.effect
    if means.kind == "counter":
        return "a reaction: strike back when a melee attack misses"
    parts = []
    if effect.dice:
        code = dice_code(effect.dice)
        dice = code._replace(add=code.add + add)
        parts.append(f"heals {dice}" if means.kind == "heal" else f"{dice} {effect.type}")
    if effect.condition:
        parts.append(lasting(effect.condition, effect.rounds))
    if isinstance(effect, Power) and effect.spread:
        parts.append(f"foes within {effect.spread} ft too")
    if effect.save:
        parts.append(f"{effect.save.title()} save")
    return ", ".join(parts)


def own_effect_words(sheet: Sheet, means: Means) -> str:
    words = effect_words(means, total(added_stat(sheet, means)))
    return f"{words} {sheet.save_dc}" if means.effect.save else words
