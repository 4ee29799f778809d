"""Wounds by hit location, and what they do to a body, in a fight or out of one."""

from msgspec import Struct
from msgspec.structs import replace

from world.engine.cards import Health, graded_health
from world.rulesets.jiffy.tables import WORST_WOUND_PENALTY, WOUND_PENALTY, Limb, Location, Race

DEAD = "dead"
OUT_COLD = "out cold"
HELPLESS = "helpless"


class Vitals(Struct, frozen=True, omit_defaults=True):
    lost: dict[str, int] = {}
    """Points by location."""
    bound: tuple[str, ...] = ()
    """Locations that have had their First Aid since they were last hit."""
    dead: bool = False
    rested: float = 0.0
    """The part of a day that has healed nothing yet."""


def left(vitals: Vitals, location: Location) -> int:
    return location.points - vitals.lost.get(location.name, 0)


def with_loss(vitals: Vitals, name: str, lost: int) -> Vitals:
    """The vitals with one location's loss set."""
    losses = {place: loss for place, loss in (vitals.lost | {name: lost}).items() if loss > 0}
    fresh = lost > vitals.lost.get(name, 0)
    bound = tuple(place for place in vitals.bound if place in losses and not (fresh and place == name))
    return replace(vitals, lost=losses, bound=bound, rested=vitals.rested if losses else 0.0)


def working(race: Race, vitals: Vitals, limb: Limb) -> list[Location]:
    lost = vitals.lost
    return [place for place in race.limbs[limb] if lost.get(place.name, 0) < place.points]


def lame(race: Race, vitals: Vitals) -> bool:
    return len(working(race, vitals, "leg")) < len(race.limbs["leg"])


def mortal(race: Race, vitals: Vitals) -> bool:
    return any(place.vital and left(vitals, place) <= -place.points for place in race.locations)


def downfall(race: Race, vitals: Vitals) -> str:
    """Why these wounds keep someone from acting, or nothing."""
    if vitals.dead:
        return DEAD
    if any(place.vital and left(vitals, place) <= 0 for place in race.locations):
        return OUT_COLD
    return HELPLESS if lame(race, vitals) and not working(race, vitals, "arm") else ""


def penalty(race: Race, vitals: Vitals) -> int:
    halved, points = 0, race.points
    for name, lost in vitals.lost.items():
        halved += name in points and 2 * lost >= points[name]
    return max(WORST_WOUND_PENALTY, WOUND_PENALTY * halved)


def worst_first(race: Race, vitals: Vitals) -> list[Location]:
    """The wounded locations, led by any that keep someone out cold."""
    wounded = [place for place in race.locations if place.name in vitals.lost]
    return sorted(wounded, key=lambda p: (not (p.vital and left(vitals, p) <= 0), left(vitals, p) / p.points))


def bindable(race: Race, vitals: Vitals) -> list[Location]:
    return [place for place in worst_first(race, vitals) if place.name not in vitals.bound]


def health(race: Race, vitals: Vitals, down: str) -> Health:
    """The figures are totals, but the words follow the worst location, since that is what fells."""
    worst = min(race.locations, key=lambda place: left(vitals, place) / place.points)
    grade = graded_health(left(vitals, worst), worst.points, down)
    current = sum(left(vitals, place) for place in race.locations)
    return Health(grade.words, grade.level, current, sum(place.points for place in race.locations))


def figures(vitals: Vitals, location: Location) -> str:
    return f"{location.name} {left(vitals, location)} of {location.points}"
