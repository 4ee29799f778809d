"""The percentile check and the damage roll."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from world.engine import harm
from world.engine.dice import Dice, dice_code
from world.engine.events import Roll, Term, total
from world.engine.odds import distribution
from world.rulesets.jiffy.tables import BEST_CHANCE


def check(label: str, terms: Sequence[Term], dice: Dice) -> Roll:
    needs = total(terms)
    if needs > BEST_CHANCE:
        terms, needs = [*terms, Term("100 always fails", BEST_CHANCE - needs, "skills")], BEST_CHANCE
    face = dice.roll(100, (needs,))
    return Roll(label, face, 100, (face,), tuple(terms), needs, "success" if face <= needs else "failure")


def passed(roll: Roll) -> bool:
    return roll.needs is not None and roll.total <= roll.needs


@lru_cache(maxsize=512)
def chance(skill: int) -> Fraction:
    return distribution(lambda dice: passed(check("", [Term("", skill)], dice))).get(True, Fraction())


def damage_roll(code: str, stops: int, dice: Dice, added: Sequence[Term] = (), felt: Sequence[Term] = ()) -> Roll:
    number, sides, add = dice_code(code)
    faces = tuple(dice.pool(number, sides)) if number else ()
    terms = [term for term in (Term("weapon", add, "weapons"), Term("armor", -stops, "armor")) if term.value]
    terms += added
    through = sum(faces) + total(terms)
    if through < 0:
        terms.append(Term("never under 0", -through, "wounds"))
    return Roll("Damage", harm.scaled(max(0, through), felt), sides, faces, (*terms, *felt))


@lru_cache(maxsize=512)
def mean_damage(code: str, stops: int) -> float:
    chances = distribution(lambda dice: damage_roll(code, stops, dice).total)
    return float(sum(damage * share for damage, share in chances.items()))
