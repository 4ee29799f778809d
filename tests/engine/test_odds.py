"""Enumerating dice, checked against icepool."""

from fractions import Fraction

import icepool
import pytest

from world.core.errors import Refused
from world.engine.odds import distribution, percent


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (8, 6), (2, 10), (4, 12)])
def test_the_sum_of_a_pool(count, sides):
    assert distribution(lambda dice: sum(dice.pool(count, sides))) == chances(count @ icepool.d(sides))


def test_a_roll_that_depends_on_an_earlier_one():
    def damage(dice):
        face = max(dice.roll(20), dice.roll(20))
        return 0 if face < 12 else sum(dice.pool(4 if face == 20 else 2, 6))

    best = icepool.highest(icepool.d20, icepool.d20)
    assert distribution(damage) == chances(best.map(lambda n: 0 if n < 12 else (4 if n == 20 else 2) @ icepool.d6))


def test_cuts_give_the_same_chances_as_every_face():
    def grade(face):
        return "impale" if face <= 9 else "hit" if face <= 45 else "miss"

    assert distribution(lambda dice: grade(dice.roll(100, (9, 45)))) == chances(icepool.d100.map(grade))


def test_too_many_branches_are_refused(monkeypatch):
    monkeypatch.setattr("world.engine.odds.MOST_BRANCHES", 35)
    with pytest.raises(Refused, match="too many ways"):
        distribution(lambda dice: dice.roll(6) + dice.roll(6))


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, 0), (Fraction(1, 1000), 1), (Fraction(91, 200), 46), (Fraction(999, 1000), 99), (1, 100)]
)
def test_only_a_certainty_is_shown_as_0_or_100_percent(chance, shown):
    assert percent(chance) == shown
