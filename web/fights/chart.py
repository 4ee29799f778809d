"""Health over a fight, a strip for each fighter, as one viewer may know it. Places are percentages of a strip."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import groupby
from typing import NamedTuple

from django.core.cache import cache

from world.engine.cards import FULL_HEALTH
from world.engine.events import Viewer
from world.engine.fight import AnyFight
from world.engine.view import Gauge, gauge
from world.fights.live import Live, at_step

STRIPS_A_PAGE = 10
MOST_SAMPLES = 150
FEWEST_SAMPLES = 12
_FIGHTERS_READ = 6000
"""In all the samples together, so that a crowd is sampled less often."""
_MOST_TICKS = 8
_LOWEST_BAR = 5


def fullness(health: Gauge) -> float:
    """A percentage: by the figures if they are known, else by the words. The fallen count as empty."""
    if health.current is None or not health.max or not health.level:
        return health.level * 100 / FULL_HEALTH
    return round(min(max(health.current * 100 / health.max, 0), 100), 1)


class Stretch(NamedTuple):
    """Steps over which a fighter's health stayed the same."""

    step: int
    health: Gauge
    left: float
    width: float

    @property
    def height(self) -> float:
        return max(fullness(self.health), _LOWEST_BAR)

    @property
    def top(self) -> float:
        return round(100 - self.height, 1)


class Strip(NamedTuple):
    name: str
    stretches: list[Stretch]


class Tick(NamedTuple):
    round: int
    left: float


class Chart(NamedTuple):
    strips: list[Strip]
    """Of everyone whom the viewer saw, their own first."""
    ticks: list[Tick]
    sampled: int
    """How many steps it was drawn from, if not from all."""


def place(step: float, head: int) -> float:
    """Where a step begins."""
    return round((step - 1) / head * 100, 2)


def chart_of(live: Live, viewer: Viewer) -> Chart:
    """Kept for some minutes, since each step of a replay asks again."""
    key = sha256(f"chart {live.id} {live.record.started} {live.head} {viewer}".encode()).hexdigest()
    chart: Chart = cache.get_or_set(key, lambda: _drawn(live, viewer))
    return chart


def _numbers(live: Live) -> list[int]:
    most = min(max(_FIGHTERS_READ // max(len(live.fight.state.fighters), 1), FEWEST_SAMPLES), MOST_SAMPLES)
    return sorted({1 + index * (live.head - 1) // (most - 1) for index in range(most)})


def _samples(live: Live, numbers: list[int]) -> Iterator[tuple[int, AnyFight]]:
    steps = live.record.steps.filter(number__in=numbers, voided=False).defer("events", "intent", "dice")
    return ((step.number, at_step(live.fight, step)) for step in steps.order_by("number").iterator())


def _drawn(live: Live, viewer: Viewer) -> Chart:
    numbers = _numbers(live)
    steps: list[int] = []
    names: dict[int, str] = {}
    healths: dict[int, dict[int, Gauge]] = {}
    rounds: dict[int, int] = {}
    for number, fight in _samples(live, numbers):
        steps.append(number)
        rounds.setdefault(fight.round, number)
        for fighter in fight.present:
            names[fighter.id] = fighter.name
            healths.setdefault(fighter.id, {})[number] = gauge(fight, fighter, viewer)
    own_first = sorted(names, key=lambda fighter: fighter not in viewer.fighters)
    strips = [Strip(names[fighter], _stretches(steps, healths[fighter], live.head)) for fighter in own_first]
    return Chart(strips, _ticks(rounds, live.head), len(numbers) if len(numbers) < live.head else 0)


def _stretches(steps: Sequence[int], healths: dict[int, Gauge], head: int) -> list[Stretch]:
    changes = [(next(same), health) for health, same in groupby(steps, healths.get)]
    ends = [step for step, _ in changes[1:]] + [head + 1]
    return [
        Stretch(step, health, place(step, head), round(place(end, head) - place(step, head), 2))
        for (step, health), end in zip(changes, ends, strict=True)
        if health
    ]


def _ticks(rounds: dict[int, int], head: int) -> list[Tick]:
    """As many rounds as there is room to name."""
    ticks: list[Tick] = []
    for number, step in rounds.items():
        left = place(step, head)
        if number and left < 96 and (not ticks or left - ticks[-1].left >= 100 / _MOST_TICKS):
            ticks.append(Tick(number, left))
    return ticks
