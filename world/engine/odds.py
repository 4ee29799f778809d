"""Exact chances, found by running the real rules once for every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

from world.core.errors import Refused
from world.core.matching import fold
from world.engine import deeds, phrasing, powers
from world.engine.cards import Outcome
from world.engine.dice import Dice
from world.engine.fight import AnyFight
from world.engine.orders import Order

MOST_BRANCHES = 50_000
H = TypeVar("H", bound=Hashable)


class Odds(NamedTuple):
    target: int
    hit: Fraction
    fell: Fraction
    damage: Fraction


@lru_cache(maxsize=128)
def _ways_to_sum(count: int, sides: int) -> tuple[int, ...]:
    """How many ways the dice make each sum, from the lowest up."""
    if not count:
        return (1,)
    fewer = _ways_to_sum(count - 1, sides)
    return tuple(sum(fewer[max(0, extra - sides + 1) : extra + 1]) for extra in range(len(fewer) + sides - 1))


class _EveryWay(Dice):
    """Follows one path through the tree of rolls, then steps to the next like an odometer."""

    def __init__(self) -> None:
        self._path: list[list[int]] = []
        self._depth = 0
        self.ways = self.out_of = 1

    def _branch(self, weights: Sequence[int], out_of: int) -> int:
        if self._depth == len(self._path):
            self._path.append([0, len(weights)])
        taken = self._path[self._depth][0]
        self._depth += 1
        self.ways *= weights[taken]
        self.out_of *= out_of
        return taken

    def roll(self, sides: int, cuts: Sequence[int] = ()) -> int:
        tops = [*sorted({cut for cut in cuts if 0 < cut < sides}), sides] if cuts else list(range(1, sides + 1))
        return tops[self._branch([top - below for below, top in pairwise([0, *tops])], sides)]

    def pool(self, count: int, sides: int) -> list[int]:
        extra = self._branch(_ways_to_sum(count, sides), sides**count)
        return [1 + min(sides - 1, max(0, extra - die * (sides - 1))) for die in range(count)]

    def advance(self) -> bool:
        self._depth, self.ways, self.out_of = 0, 1, 1
        while self._path and self._path[-1][0] + 1 == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        return bool(self._path)


def distribution(play: Callable[[Dice], H]) -> dict[H, Fraction]:
    """The chance of each result of `play`, which must depend on its dice alone."""
    dice = _EveryWay()
    ways: defaultdict[tuple[H, int], int] = defaultdict(int)
    for _ in range(MOST_BRANCHES):
        result = play(dice)
        ways[result, dice.out_of] += dice.ways
        if not dice.advance():
            break
    else:
        raise Refused("That has too many ways to fall for exact odds. +combat/simulate gives an estimate.")
    chances: defaultdict[H, Fraction] = defaultdict(Fraction)
    for (result, out_of), count in ways.items():
        chances[result] += Fraction(count, out_of)
    return dict(chances)


def percent(chance: Fraction | float) -> int:
    """Rounded, but never to 0 or 100 unless it is certain."""
    if isinstance(chance, float):
        return round(chance * 100) if chance in (0, 1) else min(99, max(1, int(chance * 100 + 0.5)))
    part, whole = chance.numerator, chance.denominator  # Sums with a Fraction are slow, and each prompt has several.
    return 100 * part if whole == 1 and part in (0, 1) else min(99, max(1, (200 * part + whole) // (2 * whole)))


def odds(fight: AnyFight, fighter_id: int, order: Order) -> Odds:
    """The odds of an attack, or of the open attack on this fighter if `order` answers it. The fight is not changed."""
    fighter = fight.fighter(fighter_id)
    is_power = any(fold(power.name) == fold(order.choice) for power in powers.held_by(fight, fighter))
    order, _ = phrasing.for_the_rules(fight, fighter, order.verb, order)

    def rehearse(dice: Dice) -> Outcome:
        scratch = fight.copy(dice)
        scratch.quiet = True
        scratch.state.rigged = []
        return (deeds.rehearse if is_power else fight.ruleset.rehearse)(scratch, scratch.fighter(fighter_id), order)

    outcomes = distribution(rehearse)
    hit, fell, damage = (
        sum((chance * outcome[part] for outcome, chance in outcomes.items()), Fraction()) for part in (1, 3, 2)
    )
    return Odds(next(iter(outcomes)).target, hit, fell, damage)
