"""How dangerous each template is, from duels between all of them."""

from collections.abc import Callable, Mapping
from itertools import combinations
from math import log
from random import Random
from typing import Any

from world.engine import roster, simulation
from world.engine.belongings import hand_over
from world.engine.dice import RandomDice
from world.engine.fight import AnyFight, Fight
from world.engine.lore import Lore
from world.engine.ruleset import AnyRuleset

ODDS_OF_A_POINT = 1.5
"""A lead of 1 in threat wins three duels in five."""
_PASSES = 2000
_TRIAL = 30
"""Runs after which a duel that has gone all one way is taken to be no contest."""


def duel(ruleset: AnyRuleset, tables: Any, lore: Lore, options: Mapping[str, str], *templates: str) -> AnyFight:
    """Between NPCs who stay hidden, so that each run rolls their initiative."""
    fight = Fight(ruleset, tables, options, RandomDice(Random(0)))
    for place, name in enumerate(templates):
        npc = roster.enlist(fight, f"Side{place}", ruleset.sheets.template(tables, name), ruleset.sheets.vitals_type())
        hand_over(fight, npc, lore.belongings_of(name))
    return fight


def share_won(fight: AnyFight, runs: int, seed: int) -> float:
    """By the first of two. A draw counts half."""
    tally = simulation.simulate(
        fight, runs, seed, lambda so_far: so_far.runs != _TRIAL or _TRIAL not in so_far.wins.values()
    )
    return (tally.wins["Side0"] + tally.wins.get(simulation.DRAW, 0) / 2) / tally.runs


def ratings(shares: Mapping[tuple[str, str], float], runs: int) -> dict[str, int]:
    """A Bradley-Terry fit, in which the weakest has 1. Everyone is given a sliver of each duel, to keep it finite."""
    sliver = 0.05 / runs
    won = {pair: min(1 - sliver, max(sliver, share)) for pair, share in shares.items()}
    won |= {(other, one): 1 - share for (one, other), share in won.items()}
    strength = {one: 1.0 for one, _ in won}
    for _ in range(_PASSES):
        for one in strength:
            met = [(won[one, other], strength[other]) for other in strength if other != one]
            gained = sum(share * theirs / (strength[one] + theirs) for share, theirs in met)
            strength[one] = gained / sum((1 - share) / (strength[one] + theirs) for share, theirs in met)
    weakest = min(strength.values(), default=1)
    return {
        name: 1 + round(log(strength[name] / weakest, ODDS_OF_A_POINT))
        for name in sorted(strength, key=strength.__getitem__)
    }


def rank(make: Callable[[str, str], AnyFight], names: list[str], runs: int, seed: int) -> dict[str, int]:
    """The weakest first. `make` sets up a duel."""
    return ratings({pair: share_won(make(*pair), runs, seed) for pair in combinations(names, 2)}, runs)
