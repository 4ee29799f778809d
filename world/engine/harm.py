"""Damage of a type, and what weakness, resistance and immunity make of it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.words import bracketed
from world.engine.dice import dice_code
from world.engine.events import Roll, Term, total
from world.engine.fight import AnyFight, AnyFighter
from world.engine.parts import Traits


def scaling(traits: Traits, types: Collection[str]) -> list[Term]:
    """Each counts once, however many of a blow's type and tags it fits."""
    if not (traits.weak or traits.resists or traits.immune):
        return []
    weak, resists, immune = (
        next((name for name in names if name in types), "") for names in (traits.weak, traits.resists, traits.immune)
    )
    if immune:
        return [Term(f"immune to {immune}", 0, op="x")]
    return [Term(f"weak to {weak}", 2, op="x")] * bool(weak) + [Term(f"resists {resists}", 2, op="/")] * bool(resists)


def scaled(points: int, terms: Iterable[Term]) -> int:
    for term in terms:
        points = points * term.value if term.op == "x" else points // term.value
    return points


def floor(points: int) -> list[Term]:
    """What brings a sum that is under 0 back to it."""
    return [Term("never under 0", -points)] if points < 0 else []


def against(terms: Iterable[Term]) -> list[Term]:
    """Turned about, as when what helps a defender is taken from the attacker's sum."""
    return [replace(term, value=-term.value) for term in terms]


def unrolled_defense(target: AnyFighter) -> list[Term]:
    """For an attack that meets no defense roll: what would have helped one, such as cover, hinders the attack."""
    return against(target.mod_terms("defense", alone=True))


def armor_terms(fighter: AnyFighter, own: int) -> list[Term]:
    """What modifiers and effects add to armor that stops `own` by itself. The whole never comes to less than 0."""
    terms = fighter.mod_terms("armor")
    if terms and (short := own + total(terms)) < 0:
        terms.append(Term("armor is never under 0", -short))
    return terms


def rolled(fight: AnyFight, label: str, code: str) -> Roll:
    """Under rules without dice, they give their average."""
    number, sides, add = dice = dice_code(code)
    if not (number and fight.ruleset.largest_die):
        return Roll(label, int(dice.mean), terms=(Term(f"average of {code}" if number else "amount", int(dice.mean)),))
    faces, terms = tuple(fight.pool(number, sides)), [Term("modifier", add)] * bool(add)
    points = sum(faces) + add
    return Roll(label, max(0, points), sides, faces, (*terms, *floor(points)))


def as_taken(fight: AnyFight, fighter: AnyFighter, roll: Roll, damage_type: str, before: Sequence[Term] = ()) -> Roll:
    """The damage that reaches one fighter. The terms `before` come ahead of what they are weak to or resist."""
    points, terms = roll.total, list(roll.terms)
    for term in (*before, *scaling(fight.ruleset.traits_of(fight, fighter), [damage_type])):
        points = points + term.value if term.op == "+" else scaled(points, [term])
        terms.append(term)
    return Roll(f"Damage to {fighter.name}", max(0, points), roll.sides, roll.faces, (*terms, *floor(points)))


def in_words(taken: Roll, damage_type: str) -> str:
    """'8 fire damage (weak to fire)'."""
    return " ".join(filter(None, (str(taken.total), damage_type, "damage"))) + noted(taken.terms)


def noted(terms: Iterable[Term]) -> str:
    """' (weak to fire)', or nothing."""
    return bracketed([term.name for term in terms if term.op != "+"])


def inflict(fight: AnyFight, fighter: AnyFighter, points: int, damage_type: str) -> None:
    """It never refuses, since the step that it falls in may be somebody else's."""
    for kind in dict.fromkeys((damage_type, "")) if points else ():
        with suppress(Refused):
            fight.ruleset.take_wound(fight, fighter, points, kind)
            return


def mendable(fight: AnyFight, fighter: AnyFighter, points: int, *, unofficial: bool) -> int:
    if not unofficial or fighter.came_with is None:
        return points
    return max(0, min(points, fighter.came_with - fight.ruleset.health(fight, fighter).current))


def mend(fight: AnyFight, fighter: AnyFighter, points: int) -> None:
    if points:
        with suppress(Refused):
            fight.ruleset.heal(fight, fighter, points)
