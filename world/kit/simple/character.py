"""A character as a simple system's own code sees them, and the sums that they roll."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from world.engine.dice import Dice, dice_code
from world.engine.events import Roll, Term, total
from world.engine.odds import distribution
from world.kit.simple.data import FIST, Armor, Body, Sheet, Tables, Weapon
from world.kit.skills import called


class Sum:
    """Dice, plus attributes and skills by key, plus named modifiers: Sum("2d6", "grace", cover=-2)."""

    def __init__(self, dice: str, *stats: str, **modifiers: int) -> None:
        self.dice, self.stats, self.modifiers = dice_code(dice), stats, modifiers


def rolled(label: str, dice_sum: Sum, terms: Sequence[Term], dice: Dice) -> Roll:
    number, sides, add = dice_sum.dice
    faces = tuple(dice.pool(number, sides)) if number else ()
    terms = [*([Term("bonus", add)] if add else []), *terms]
    return Roll(label, sum(faces) + total(terms), sides, faces, tuple(terms))


@lru_cache(maxsize=256)
def totals(code: str, bonus: int) -> Mapping[int, Fraction]:
    return distribution(lambda dice: rolled("", Sum(code), (), dice).total + bonus)


class Character:
    def __init__(
        self, tables: Tables, sheet: Sheet, body: Body | None = None, name: str = "", dice: Dice | None = None
    ) -> None:
        self.name = name
        self.armed = sheet.weapon in tables.weapons and sheet.weapon != FIST
        self.weapon_name = sheet.weapon if self.armed else FIST
        self.weapon: Weapon = tables.weapons[self.weapon_name]
        self.armor: Armor = tables.armor.get(sheet.armor) or Armor()
        self.rolls: list[Roll] = []
        self._tables, self._sheet, self._body, self._dice = tables, sheet, body or Body(0), dice

    def __getitem__(self, stat: str) -> int:
        return int(getattr(self._sheet, self._tables.section_of(stat)).get(stat, 0))

    def term(self, stat: str) -> Term:
        return Term(called(getattr(self._tables, self._tables.section_of(stat)), stat), self[stat], "characters")

    def terms(self, dice_sum: Sum) -> list[Term]:
        named = (Term(name.replace("_", " "), value, "combat") for name, value in dice_sum.modifiers.items() if value)
        return [*map(self.term, filter(None, dice_sum.stats)), *named]

    @property
    def lost(self) -> int:
        return self._body.lost

    @property
    def left(self) -> int:
        return self._body.life - self._body.lost

    def hurt(self, points: int) -> None:
        self._body.lost = min(self._body.life, self._body.lost + max(0, points))

    def heal(self, points: int) -> None:
        self._body.lost = max(0, self._body.lost - max(0, points))

    def marked(self, mark: str) -> int:
        return self._body.marks.get(mark, 0)

    def mark(self, mark: str, count: int = 1) -> None:
        """It shows on the board until it is set to 0, or the fight ends."""
        self._body.marks = {name: each for name, each in (self._body.marks | {mark: count}).items() if each}

    def roll(self, dice: str, *stats: str, **modifiers: int) -> int:
        """As for a Sum. +combat/why shows it."""
        if self._dice is None:
            raise RuntimeError("only an action, after_attack or new_turn may roll: the rest give a Sum")
        dice_sum = Sum(dice, *stats, **modifiers)
        self.rolls.append(rolled(f"{self.name}'s roll", dice_sum, self.terms(dice_sum), self._dice))
        return self.rolls[-1].total
