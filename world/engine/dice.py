"""Dice, which are always passed in: random in play, scripted in tests, enumerated for odds, seeded for simulation."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from world.core.errors import Refused
from world.core.matching import plain_signs
from world.core.words import quoted

MOST_DICE = 100
MOST_SIDES = 1000


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int, cuts: Sequence[int] = ()) -> int:
        """One face.

        `cuts` says that only thresholds matter: with (9, 50) the faces 1-9 act alike, as do 10-50 and the rest.
        It never changes a roll; it lets exact odds try three faces in place of a hundred.
        """

    def pool(self, count: int, sides: int) -> list[int]:
        """Several faces of which only the sum matters."""
        return [self.roll(sides) for _ in range(count)]


class RandomDice(Dice):
    def __init__(self, source: Random) -> None:
        self._random = source.random

    def roll(self, sides: int, cuts: Sequence[int] = ()) -> int:
        return int(self._random() * sides) + 1


class MiddlingDice(Dice):
    """For trying a command on a copy of a fight, only to see whether it is refused."""

    def roll(self, sides: int, cuts: Sequence[int] = ()) -> int:
        return (sides + 1) // 2


class Draw(NamedTuple):
    sides: int
    face: int


class RecordedDice(Dice):
    """Keeps what it rolls. It first repeats earlier draws, for as long as the same kinds of die are asked for."""

    def __init__(self, source: Dice, repeat: Iterable[Draw] = ()) -> None:
        self._source = source
        self._repeat = list(repeat)
        self.draws: list[Draw] = []

    def roll(self, sides: int, cuts: Sequence[int] = ()) -> int:
        repeating = self._repeat and self._repeat[0].sides == sides
        draw = self._repeat.pop(0) if repeating else Draw(sides, self._source.roll(sides))
        self.draws.append(draw)
        return draw.face


class DiceCode(NamedTuple):
    """A figure such as 2d6+3. A plain number has no dice."""

    number: int
    sides: int
    add: int

    def __str__(self) -> str:
        if not self.number:
            return str(self.add)
        return f"{self.number}d{self.sides}{f'{self.add:+}' if self.add else ''}"

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.add


_CODE = re.compile(r"(?:([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,4})?|([+-]?[0-9]{1,4}))")


@lru_cache(maxsize=512)
def dice_code(text: str) -> DiceCode:
    found = _CODE.fullmatch(re.sub(r"\s*([+-])\s*", r"\1", plain_signs(text).strip().lower()))
    if not found:
        raise Refused(f"{quoted(text)} is not a roll. Write it like 2d6+3.")
    if found[4]:
        return DiceCode(0, 0, int(found[4]))
    code = DiceCode(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if not (1 <= code.number <= MOST_DICE and 2 <= code.sides <= MOST_SIDES):
        raise Refused(f"A roll takes 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides, like 2d6+3; not {quoted(text)}.")
    return code
