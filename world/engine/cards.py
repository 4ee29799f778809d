"""What a ruleset reports of a fight, for boards and odds."""

from typing import NamedTuple

from msgspec import Struct

FULL_HEALTH = 4
WOUNDED = ("badly hurt", "hurt", "lightly hurt")
"""The usual words for the levels 1 to 3."""


class Health(Struct, frozen=True):
    words: str
    """Public, and fit to follow 'is': 'badly hurt', 'out cold', 'dead'."""
    level: int
    """Public, for a rough gauge: 4 is unhurt, 0 is down."""
    current: int
    maximum: int


def graded_health(current: int, maximum: int, down: str = "") -> Health:
    """The usual words for a pool of points. `down` replaces them for someone who has fallen."""
    if down:
        return Health(down, 0, current, maximum)
    level = FULL_HEALTH if current >= maximum else 3 if 4 * current > 3 * maximum else 2 if 3 * current > maximum else 1
    return Health((*WOUNDED, "unhurt")[level - 1], level, current, maximum)


class Card(Struct, frozen=True):
    """A ruleset's part of one fighter's line on the board, holding only what the viewer may know."""

    initiative: int | None = None
    cells: dict[str, str] = {}
    """Short values by column name, in the board's order. Together they have about 30 characters of room."""
    conditions: tuple[str, ...] = ()


class Mark(Struct, frozen=True):
    """Something that the viewer can see coming, on a clock."""

    start: int
    end: int
    fighter: str
    text: str


class Scene(Struct, frozen=True):
    """A ruleset's part of the board that is not about one fighter."""

    heading: str = ""
    """Follows the round in the title: 'escalation +2', 'jiffy 14'."""
    notes: tuple[str, ...] = ()
    now: int | None = None
    timeline: tuple[Mark, ...] = ()


class Outcome(NamedTuple):
    """One way that an attack can end."""

    target: int
    hit: bool
    damage: int
    """After armor, but not capped at what the target has left, which would give that figure away."""
    felled: bool
