"""Figures that follow from a sheet, and the names of things as people type them."""

from functools import lru_cache

from world.core.errors import Refused
from world.core.matching import fold, match
from world.engine.dice import DiceCode
from world.engine.events import Term
from world.engine.formula import formula
from world.engine.hiding import every, offered
from world.kit.fields import item_named
from world.rulesets.horror.tables import Sheet, Spell, Tables, Weapon

DEATH = -5
REACH = 1
STRIDE = 8
PRONE_BONUS = 20
BONUS_CHART = ((12, -1, 6), (16, -1, 4), (24, 0, 0), (32, 1, 4), (40, 1, 6), (56, 2, 6))
"""The highest STR + SIZ of each row, and its dice. A negative number of dice is taken off."""
BONUS_STEP = 16
BANDS = {"point blank": 2, "normal": 1, "long": 2, "far": 4, "extreme": 8}
"""The first multiplies the chance; the others divide it. Each after `normal` reaches one base range further."""
BAND_NAMES = tuple(BANDS)
PARRY_WORDS = {"both": "as well", "either": "instead", "never": "no"}
_SPELL_EFFECTS = {"harm": "{} damage, past armor", "sleep": "Asleep for {} rounds", "heal": "Treats a wound for {}"}


@lru_cache(maxsize=256)
def damage_bonus(bulk: int) -> DiceCode:
    for top, number, sides in BONUS_CHART:
        if bulk <= top:
            return DiceCode(number, sides, 0)
    return DiceCode(number + (bulk - top + BONUS_STEP - 1) // BONUS_STEP, sides, 0)


def bonus_of(sheet: Sheet) -> DiceCode:
    return damage_bonus(sheet.strength + sheet.siz)


def bonus_words(bonus: DiceCode) -> str:
    return f"{bonus.number:+}d{bonus.sides}" if bonus.number else ""


def damage_words(weapon: Weapon) -> str:
    return "/".join([*(close.damage for close in weapon.close), weapon.damage])


def spell_words(spell: Spell) -> str:
    return _SPELL_EFFECTS[spell.effect].format(spell.dice)


def base_skill(tables: Tables, sheet: Sheet, name: str) -> int:
    if base := name in tables.skills and tables.skills[name].base:
        return base if isinstance(base, int) else max(0, formula(base).value(sheet.stats))
    return min((one.base for key, one in every(tables.weapons).items() if (one.skill or key) == name), default=0)


def skill(tables: Tables, sheet: Sheet, name: str) -> Term:
    value = sheet.skills[name] if name in sheet.skills else base_skill(tables, sheet, name)
    return Term(tables.called(name), value, "skills")


def weapon_skill(tables: Tables, sheet: Sheet, name: str) -> Term:
    weapon = tables.weapons[name]
    trained = weapon.skill or name
    return Term(tables.called(trained), sheet.skills.get(trained, weapon.base), "weapons")


def gives_care(tables: Tables, sheet: Sheet, name: str) -> bool:
    return tables.skills[name].cares and skill(tables, sheet, name).value > base_skill(tables, sheet, name)


def wielded(tables: Tables, sheet: Sheet) -> str:
    weapon = tables.weapons.get(sheet.weapon)
    return sheet.weapon if weapon and not weapon.bare else ""


def worn(tables: Tables, sheet: Sheet) -> str:
    return sheet.armor if sheet.armor in tables.armor else ""


def protection(tables: Tables, sheet: Sheet, armor: str) -> int:
    return sheet.hide + (tables.armor[armor].points if armor else 0)


def unaliased(tables: Tables, typed: str) -> str:
    name = fold(typed)
    if name in offered(tables.weapons):
        return name
    return next((key for key, weapon in tables.weapons.items() if name in weapon.aliases), typed)


def weapon_named(tables: Tables, typed: str, sheet: Sheet | None = None) -> str:
    """A hidden one is for whoever holds it, and for a creature that has it for a limb."""
    limbs = (key for key in sheet.skills if key in tables.weapons and tables.weapons[key].bare) if sheet else ()
    name, weapons = unaliased(tables, typed), offered(tables.weapons, *limbs, sheet.weapon if sheet else "")
    return name if name in weapons else match(name, weapons, "weapon", "Type news weapons for the list.")


def weapon_to_wield(tables: Tables, typed: str, sheet: Sheet | None = None) -> str:
    """Empty for `none`."""
    if fold(typed) == "none":
        return ""
    name = weapon_named(tables, typed, sheet)
    if sheet and tables.weapons[name].monstrous and not weapon_skill(tables, sheet, name).value:
        raise Refused(f"Only a monster has {name}. Staff can give one, as a skill on the sheet.")
    if tables.weapons[name].bare:
        raise Refused(
            f"There is no need to wield {name}: attack <target>={name} always works. To be unarmed, wield none."
        )
    return name


def armor_to_wear(tables: Tables, typed: str, sheet: Sheet | None = None) -> str:
    return item_named(typed, offered(tables.armor, sheet.armor if sheet else ""), "armor")
