"""Taking turns between the sides of a comparison, and showing medians, spread and ratios."""

import math
from collections.abc import Awaitable, Callable, Mapping, Sequence
from statistics import median
from typing import NamedTuple

Run = Callable[[], Awaitable[dict[str, float]]]
"""One run of one side, giving its measures by name."""
Samples = dict[str, list[float]]
"""One measure: each side's value in each run."""


class Target(NamedTuple):
    """A bound on each side named, or else on the ratio of the first side to the second."""

    limit: float
    at_least: bool = False
    sides: Sequence[str] = ()

    def verdict(self, value: float) -> str:
        met = value >= self.limit if self.at_least else value <= self.limit
        return f"target {self.limit:g} or {'more' if self.at_least else 'less'}: {'met' if met else 'MISSED'}"


class Figure(NamedTuple):
    title: str
    unit: str
    samples: Samples
    target: Target | None = None
    compared: bool = True
    """Whether the ratio of the first side to the second means anything."""

    def lines(self) -> list[str]:
        target, rows = self.target, []
        for side, values in self.samples.items():
            rows.append((side, values, self.unit, target if target and side in target.sides else None))
        if self.compared and len(rows) > 1:
            # Run by run, so that whatever slowed the machine during one turn slowed both sides of it.
            ratios = [first / second for first, second in zip(rows[0][1], rows[1][1], strict=True)]
            rows.insert(2, ("ratio", ratios, "", target if target and not target.sides else None))
        return [self.title, *(_line(*row) for row in rows)]


def _line(side: str, values: list[float], unit: str, target: Target | None) -> str:
    middle, spread = f"{rounded(median(values))} {unit}", f"({rounded(min(values))} to {rounded(max(values))})"
    return f"  {side:<26} {middle:<12} {spread:<19} {target.verdict(median(values)) if target else ''}".rstrip()


def rounded(value: float) -> str:
    """To three figures, but never short of the units."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{value:,.{max(places, 0)}f}"


def percentile(values: Sequence[float], share: float) -> float:
    """The least of the values that at least this share of them do not exceed."""
    return sorted(values)[math.ceil(share * len(values)) - 1]


async def interleaved(runs: int, sides: Mapping[str, Run]) -> dict[str, Samples]:
    """By measure. The order of the sides is reversed in every other run, so that none always goes first."""
    taken: dict[str, list[dict[str, float]]] = {side: [] for side in sides}
    for number in range(runs):
        for side in list(sides)[:: -1 if number % 2 else 1]:
            taken[side].append(await sides[side]())
    measures: dict[str, Samples] = {}
    for side, results in taken.items():
        for name in results[0]:
            measures.setdefault(name, {})[side] = [result[name] for result in results]
    return measures
