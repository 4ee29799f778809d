"""Hit points, wounds and death saves, as sums on vitals."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from world.engine.cards import Health, graded_health
from world.kit.healing import mendings

UNCONSCIOUS, DYING, DEAD = 3, 6, 9
SAVES_NEEDED = 3
DEATH_SAVE = 10


class Severity(NamedTuple):
    name: str
    points: int
    least_damage: int
    effects: str


MINOR = Severity("minor", 1, 1, "")
SERIOUS = Severity("serious", 2, 6, "disadvantage on Might and Finesse checks")
CRITICAL = Severity("critical", 3, 11, "disadvantage on every check, half speed")
SEVERITIES = (MINOR, SERIOUS, CRITICAL)


class Vitals(Struct, frozen=True, omit_defaults=True):
    lost: int = 0
    """Hit points."""
    points: int = 0
    """Wound points. Death by any road is stored as DEAD of them."""
    worst: int = 0
    """The points of the worst wound."""
    passes: int = 0
    failures: int = 0
    stable: bool = False
    rest: float = 0.0
    """The part of a day rested since the last full one."""
    tended: bool = False
    """Has had the one healing that works between fights. New damage or a day's rest allows another."""

    @property
    def dead(self) -> bool:
        return self.points >= DEAD

    @property
    def dying(self) -> bool:
        return DYING <= self.points < DEAD and not self.stable

    @property
    def down(self) -> bool:
        return self.points >= UNCONSCIOUS


def hit_points(vitals: Vitals, most: int) -> int:
    return max(0, most - vitals.lost)


def state_name(vitals: Vitals, most: int) -> str:
    if vitals.points >= DYING:
        return "dead" if vitals.dead else "stable" if vitals.stable else "dying"
    if vitals.points:
        return "unconscious" if vitals.down else "wounded"
    return "active" if vitals.lost < most else "bloodied"


def health_of(vitals: Vitals, most: int) -> Health:
    state, current = state_name(vitals, most), hit_points(vitals, most)
    if state == "active":
        return graded_health(current, most)
    return Health("unconscious but stable" if state == "stable" else state, 0 if vitals.down else 1, current, most)


def severity(damage: int) -> Severity:
    return next(grade for grade in reversed(SEVERITIES) if damage >= grade.least_damage)


def damaged(vitals: Vitals, most: int, amount: int) -> Vitals:
    """Damage past the last hit point is lost: only a later blow wounds."""
    if amount <= 0:
        return vitals
    vitals = replace(vitals, stable=False, tended=False)
    if vitals.lost < most:
        return replace(vitals, lost=min(most, vitals.lost + amount))
    wound = severity(amount).points
    return replace(vitals, points=min(DEAD, vitals.points + wound), worst=max(vitals.worst, wound))


def with_points(vitals: Vitals, points: int) -> Vitals:
    """Wound points set outright, with the death saves forgotten."""
    worst = min(points, vitals.worst or CRITICAL.points)
    return Vitals(vitals.lost, points, worst, rest=vitals.rest if points or vitals.lost else 0.0)


def _woken(vitals: Vitals) -> Vitals:
    return Vitals(vitals.lost, SERIOUS.points, SERIOUS.points, rest=vitals.rest)


def stabilized(vitals: Vitals) -> Vitals:
    return replace(vitals, points=min(vitals.points, DEAD - 1), passes=0, failures=0, stable=True)


def healed(vitals: Vitals, most: int, amount: int) -> Vitals:
    if amount <= 0 or vitals.dead:
        return vitals
    vitals = replace(vitals, lost=max(0, min(vitals.lost, most) - amount))
    if vitals.points >= DYING:
        return with_points(vitals, DYING - 1)
    return _woken(vitals) if vitals.down else with_points(vitals, vitals.points)


def after_death_save(vitals: Vitals, most: int, face: int) -> Vitals:
    if face == 20:
        return _woken(replace(vitals, lost=min(vitals.lost, most - 1)))
    if face >= DEATH_SAVE:
        passes = vitals.passes + 1
        return stabilized(vitals) if passes >= SAVES_NEEDED else replace(vitals, passes=passes)
    failures = vitals.failures + (2 if face == 1 else 1)
    return with_points(vitals, DEAD) if failures >= SAVES_NEEDED else replace(vitals, failures=failures)


def rested(vitals: Vitals, days: float) -> Vitals:
    if vitals.dead:
        return vitals
    whole, part = mendings(vitals.rest, days)
    if whole:
        vitals = with_points(replace(vitals, lost=0), max(0, vitals.points - whole))
        vitals = replace(vitals, stable=vitals.points >= DYING)
    return replace(vitals, rest=part) if vitals.lost or vitals.points else Vitals()
