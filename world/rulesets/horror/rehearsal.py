"""Playing one declared attack out for +odds."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, product
from math import lcm

from msgspec.structs import replace

from world.engine.cards import Outcome
from world.engine.dice import Dice
from world.engine.odds import distribution
from world.engine.orders import Order
from world.rulesets.horror import attacks, guards, holds
from world.rulesets.horror.reading import read_plan
from world.rulesets.horror.report import Report
from world.rulesets.horror.state import Fight, Fighter, Plan, hit_points, target_of

Harm = tuple[bool, int]
"""Whether anything hit, and the damage."""


def _one_shot(fight: Fight, shooter: Fighter, plan: Plan, *, first: bool) -> dict[Harm, Fraction]:
    target = target_of(fight, plan)
    body, own_dice = target.body, fight.dice

    def fire(dice: Dice) -> Harm:
        fight.dice = dice
        target.body = replace(body, plan=body.plan and replace(body.plan, shot_at=not first))
        outcome = attacks.strike(Report(fight, shooter), plan)
        return outcome.hit, outcome.damage

    chances = distribution(fire)
    target.body, fight.dice = body, own_dice
    return chances


def _together(one: Mapping[Harm, Fraction], other: Mapping[Harm, Fraction]) -> dict[Harm, Fraction]:
    both: defaultdict[Harm, Fraction] = defaultdict(Fraction)
    for ((hit, points), chance), ((also_hit, more), its_chance) in product(one.items(), other.items()):
        both[hit or also_hit, points + more] += chance * its_chance
    return both


def _volley(fight: Fight, shooter: Fighter, plan: Plan) -> Outcome:
    """Shot after shot would fall too many ways, so one die stands for their sum.

    Every shot is counted, since holding fire once the target fell would give their hit points away.
    """
    fight.state.rigged = []
    chances, later = (_one_shot(fight, shooter, plan, first=first) for first in (True, False))
    for _ in range(plan.shots - 1):
        chances = _together(chances, later)
    sides = lcm(*(chance.denominator for chance in chances.values()))
    tops = list(accumulate(int(chance * sides) for chance in chances.values()))
    hit, points = list(chances)[bisect_left(tops, fight.roll(sides, tops))]
    target = target_of(fight, plan)
    return Outcome(target.id, hit, points, points >= hit_points(fight, target))


def rehearse(fight: Fight, fighter: Fighter, order: Order) -> Outcome:
    """The target's real declaration is secret, so the best defense stands in for it."""
    plan = read_plan(fight, fighter, order._replace(verb="attack"))
    target = target_of(fight, plan)
    defends = not target.body.immobile and fight.standing_order(target, "defense") != "none"
    target.body.plan = guards.best_defense(fight, target, fighter) if defends else None
    if plan.shots > 1:
        return _volley(fight, fighter, plan)
    return (holds.wrestle if plan.act == "wrestle" else attacks.strike)(Report(fight, fighter), plan)
