"""What each weapon and spell is worth to an NPC: the share of a foe that it can be expected to take in a round."""

from functools import lru_cache

from world.engine.dice import Dice, DiceCode, dice_code
from world.engine.hiding import every, offered
from world.engine.odds import distribution
from world.rulesets.horror import attacks, figures, rolls, wounds
from world.rulesets.horror.figures import BAND_NAMES, BANDS, REACH, STRIDE
from world.rulesets.horror.state import Fight, Fighter, loaded
from world.rulesets.horror.tables import Weapon

_LEFT = (0.3, 0.25, 0.55, 0.9, 1)
"""The share of their hit points that someone is taken to have, by the level of health that everyone sees."""
_ROUNDS_TO_COME = 3
_NO_BONUS = DiceCode(0, 0, 0)
_MOST_DICE = 12
"""Past this, a roll is taken at its average."""


def _thrown(dice: Dice, code: DiceCode, times: int = 1) -> int:
    count, sign = abs(code.number) * times, -1 if code.number < 0 else 1
    if count > _MOST_DICE or code.sides > _MOST_DICE:
        return int(code.mean * times)
    return (sign * sum(dice.pool(count, code.sides)) if count else 0) + code.add * times


@lru_cache(maxsize=4096)
def _share(code: str, times: int, bonus: DiceCode, armor: int, left: int, *, knockout: bool = False) -> float:
    """Of one hit."""
    share = 0.0
    for points, chance in distribution(
        lambda dice: _thrown(dice, dice_code(code), times) + _thrown(dice, bonus)
    ).items():
        if (through := points - armor) > 0:
            fells = min(100, max(0, rolls.resistance(through, left))) / 100 * knockout
            share += float(chance) * (fells + (1 - fells) * min(1, through / left))
    return share


def _chance(fight: Fight, fighter: Fighter, foe: Fighter, name: str, weapon: Weapon) -> float:
    skill = fight.sheet(fighter).skills.get(weapon.skill or name, weapon.base)
    if weapon.gun:
        band = min(attacks.range_band(fight, fighter, foe, weapon), len(BANDS) - 1)
        skill = skill * BANDS[BAND_NAMES[band]] if band == 0 else skill // BANDS[BAND_NAMES[band]]
    return min(skill, 99) / 100


def _delay(fight: Fight, fighter: Fighter, foe: Fighter, name: str, chance: float) -> float:
    """The rounds that must pass before it can be used."""
    weapon, item, gap = fight.tables.weapons[name], fighter.body.items.get(name), fight.distance(fighter, foe)
    rounds = 0 if weapon.gun or gap <= REACH else gap / STRIDE
    if item is None:
        return rounds
    return rounds + (1 / chance if item.lodged_in is not None else item.dropped or item.fired >= weapon.holds)


def _weapon_worth(fight: Fight, fighter: Fighter, foe: Fighter, name: str, armor: int, left: int) -> float:
    weapon, sheet = fight.tables.weapons[name], fight.sheet(fighter)
    if not (chance := _chance(fight, fighter, foe, name, weapon)):
        return 0
    code, bonus = weapon.damage_at(fight.distance(fighter, foe)), _NO_BONUS if weapon.gun else figures.bonus_of(sheet)
    share = _share(code, 1, bonus, armor, left, knockout=weapon.knockout)
    if weapon.impales:
        share = 0.8 * share + 0.2 * _share(code, 2, bonus, armor, left)
    shots = min(weapon.shots, loaded(fight, fighter, name) or weapon.shots) if name == fighter.body.weapon else 1
    delay = _delay(fight, fighter, foe, name, chance) + (weapon.kind == "grapple") / chance
    at_hand = weapon.bare or name in (fighter.body.weapon, sheet.weapon)
    return chance * share * shots * _ROUNDS_TO_COME / (_ROUNDS_TO_COME + delay) / (1 if at_hand else 4)


def ranked(fight: Fight, fighter: Fighter, foe: Fighter) -> list[str]:
    """The weapons and spells that can do anything to this foe, the best first."""
    tables, sheet, other = fight.tables, fight.sheet(fighter), fight.sheet(foe)
    armor = figures.protection(tables, other, foe.body.armor)
    left = max(1, round(other.max_hp * _LEFT[wounds.health(fight, foe).level]))
    immune = set(foe.traits.immune) if foe.assailant is not None else set()
    worths = {
        name: _weapon_worth(fight, fighter, foe, name, armor, left)
        for name, weapon in offered(tables.weapons, sheet.weapon).items()
        if weapon.bare or name in (fighter.body.weapon, sheet.weapon) or name in sheet.skills
        if not immune or immune.isdisjoint(weapon.types)
    }
    for name, spell in every(tables.spells).items():
        if name in sheet.skills and spell.effect != "heal":
            share = 1 if spell.effect == "sleep" else _share(spell.dice, 1, _NO_BONUS, 0, left)
            walk = -(max(0, fight.distance(fighter, foe) - spell.range) // -STRIDE)
            worths[name] = sheet.skills[name] / 100 * share / (1 + walk)
    return sorted((name for name in worths if worths[name]), key=worths.__getitem__, reverse=True)
