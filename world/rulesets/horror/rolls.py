"""The system's dice: skill checks, the resistance table and damage."""

from collections.abc import Sequence
from functools import lru_cache

from world.engine.dice import Dice, DiceCode
from world.engine.events import Roll, Term
from world.engine.odds import distribution, percent

PASSED, FAILED, IMPALED = "passed", "failed", "impaled"
FLAT_ADD = "flat add"


def chance_of(terms: Sequence[Term]) -> int:
    chance = 0
    for term in terms:
        chance = (
            chance + term.value if term.op == "+" else chance * term.value if term.op == "x" else chance // term.value
        )
    return chance


def check(dice: Dice, label: str, terms: Sequence[Term], *, impales: bool = False, owner: int | None = None) -> Roll:
    chance = chance_of(terms)
    passes = min(chance, 99)
    pierces = min(passes, (chance - 1) // 5) if impales else 0
    face = dice.roll(100, (pierces, passes))
    outcome = IMPALED if face <= pierces else PASSED if face <= passes else FAILED
    return Roll(label, face, 100, (face,), tuple(terms), chance, outcome, owner)


def passed(roll: Roll) -> bool:
    return roll.outcome != FAILED


@lru_cache(maxsize=512)
def percent_to_pass(chance: int) -> int:
    return percent(distribution(lambda dice: passed(check(dice, "", [Term("", chance)]))).get(True, 0))


def resistance(active: int, passive: int) -> int:
    return 50 + 5 * (active - passive)


def resist(
    dice: Dice, label: str, active: int, passive: int, what: str, mods: Sequence[Term] = (), owner: int | None = None
) -> Roll:
    terms = (Term(f"50 + 5 x ({what})", resistance(active, passive), "resistance"), *mods)
    chance = chance_of(terms)
    if 0 < chance < 100:
        return check(dice, label, terms, owner=owner)
    return Roll(f"{label} (automatic)", chance, terms=terms, outcome=PASSED if chance > 0 else FAILED, owner=owner)


def amount(dice: Dice, label: str, code: DiceCode, topic: str, *, times: int = 1) -> Roll:
    """A dice code such as damage, rolled once or twice over."""
    faces = tuple(dice.pool(code.number * times, code.sides)) if code.number else ()
    terms = (Term(FLAT_ADD, code.add * times, topic),) if code.add else ()
    return Roll(label, sum(faces) + code.add * times, code.sides, faces, terms)
