"""The shape of the tables, and the figures that are rules rather than entries."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from world.core.words import listed
from world.engine.ruleset import Mistake
from world.engine.sheet_rules import OwnHealth
from world.kit.mistakes import bad_dice, bad_types, in_sections, unknown
from world.kit.skills import Skill as Skill

ROUND = 10
JIFFIES_A_SECOND = 2
START_DIE = 10
AMBUSH = 5
UNTRAINED = 15
BEST_CHANCE = 99
WOUND_PENALTY = -10
WORST_WOUND_PENALTY = -30
RANGE_PENALTY = -10
MISSILE_PARRY = -30
BARE_PARRY = -20
DISARM_PENALTY = -30
LONGEST_STAGGER = 10
GUARD_TIME = 10
DRAW_TIME = 2
DEED_TIME = 6
STAND_TIME = 4
BIND_TIME = 20
BIND_DIE = 4
PACE = 2
CRAWL = 1
REACH = 2
MARTIAL_ARTS = "martial arts"
FIRST_AID = "first aid"
DISARM = "disarm"
ATTACK_FLAGS = ("aim", DISARM, "times")

Limb = Literal["", "arm", "leg"]
Percent = Annotated[int, Meta(ge=1, le=99)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Word = Annotated[str, Meta(pattern=r"^[^=/,#*;\x00-\x1f]{1,24}$")]


class Weapon(Struct, frozen=True):
    skill: str
    speed: Annotated[int, Meta(ge=1, le=60)]
    damage: str
    blow: Word = "blow"
    """What one attack with it is called."""
    limb: Limb = ""
    hands: Annotated[int, Meta(ge=1, le=4)] = 1
    flight: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    step: Annotated[int, Meta(ge=0, le=10_000)] = 0
    parries: bool = True
    type: str = ""
    tags: tuple[str, ...] = ()

    @property
    def types(self) -> tuple[str, ...]:
        """All that someone can be weak to in it."""
        return (self.type or ("bash" if self.limb else "pierce" if self.flight else "slash"), *self.tags)

    @property
    def parry_time(self) -> int:
        return max(1, self.speed // 3)

    @property
    def follow_on_time(self) -> int:
        return max(1, self.speed - self.parry_time)

    @property
    def parry_cells(self) -> list[str]:
        return [str(time) if self.parries else "" for time in (self.parry_time, self.follow_on_time)]


class Armor(Struct, frozen=True):
    stops: Annotated[int, Meta(ge=0, le=99)]


class Location(Struct, frozen=True, forbid_unknown_fields=True):
    name: Word
    upto: Annotated[int, Meta(ge=1, le=100)]
    points: Annotated[int, Meta(ge=1, le=999)]
    aim: Modifier
    vital: bool = False
    deadly: bool = False
    limb: Limb = ""


class Race(Struct, frozen=True, dict=True):
    locations: Annotated[tuple[Location, ...], Meta(min_length=1, max_length=20)]
    size: Modifier = 0
    playable: bool = True

    @cached_property
    def names(self) -> list[str]:
        return [location.name for location in self.locations]

    @cached_property
    def points(self) -> dict[str, int]:
        return {location.name: location.points for location in self.locations}

    @cached_property
    def limbs(self) -> dict[str, list[Location]]:
        return {limb: [place for place in self.locations if place.limb == limb] for limb in get_args(Limb)}

    def location(self, name: str) -> Location:
        return next(location for location in self.locations if location.name == name)


@lru_cache(maxsize=256)
def with_health(race: Race, health: int) -> Race:
    """The locations in their own proportions. The largest takes what rounding leaves over."""
    whole, largest = sum(place.points for place in race.locations), max(race.locations, key=lambda at: at.points)
    points = {place.name: max(1, place.points * health // whole) for place in race.locations}
    points[largest.name] += max(0, health - sum(points.values()))
    return replace(race, locations=tuple(replace(place, points=points[place.name]) for place in race.locations))


class Template(Struct, frozen=True):
    text: str = ""
    race: str = "human"
    weapon: str = ""
    armor: str = ""
    skills: dict[str, Percent] = {}
    health: OwnHealth = 0


class Budget(Struct, frozen=True):
    points: Annotated[int, Meta(ge=0, le=9999)]
    highest: Percent
    template: str


class Tables(Struct, frozen=True, dict=True):
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    races: dict[str, Race]
    skills: dict[str, Skill]
    templates: dict[str, Template]
    budgets: dict[str, Budget]

    @property
    def budget(self) -> Budget:
        return self.budgets["player"]

    @property
    def carried(self) -> list[str]:
        """The weapons that are not part of the body."""
        return [name for name, weapon in self.weapons.items() if not weapon.limb]

    def in_hand(self, weapon: str) -> str:
        """Empty unless it is one that can be carried."""
        return weapon if weapon in self.weapons and not self.weapons[weapon].limb else ""

    @cached_property
    def limb_weapons(self) -> dict[str, Weapon]:
        return {name: weapon for name, weapon in self.weapons.items() if weapon.limb}

    def race(self, name: str) -> Race:
        return self.races.get(name) or self.races["human"]

    def stops(self, armor: str) -> int:
        return self.armor[armor].stops if armor in self.armor else 0


def _weapon_mistakes(tables: Tables, name: str, weapon: Weapon) -> Iterator[str]:
    yield from unknown("skill", tables.skills, weapon.skill or "none")
    yield from bad_dice(weapon.damage)
    yield from bad_types(weapon.types)
    if bool(weapon.flight) != bool(weapon.step):
        yield "A missile needs both a flight and a step; a melee weapon has neither."


def _race_mistakes(tables: Tables, name: str, race: Race) -> Iterator[str]:
    tops = [location.upto for location in race.locations]
    if tops != sorted(set(tops)) or tops[-1] != 100:
        yield "Each location's upto must be higher than the one before, and the last must be 100."
    if len({*race.names, *ATTACK_FLAGS}) != len(tops) + len(ATTACK_FLAGS):
        yield f"Each location needs a name of its own, other than {listed(ATTACK_FLAGS, 'or')}."
    if not any(location.vital for location in race.locations):
        yield "At least one location must be vital, or nothing could fell this race."
    if any(location.deadly and not location.vital for location in race.locations):
        yield "A deadly location must also be vital."


def _template_mistakes(tables: Tables, name: str, template: Template) -> Iterator[str]:
    yield from unknown("race", tables.races, template.race or "none")
    yield from unknown("weapon", tables.carried, template.weapon)
    yield from unknown("armor", tables.armor, template.armor)
    yield from unknown("skill", tables.skills, *template.skills)


def _budget_mistakes(tables: Tables, name: str, budget: Budget) -> list[str]:
    return [*unknown("budget", ["player"], name), *unknown("template", tables.templates, budget.template or "none")]


def mistakes(tables: Tables) -> Iterator[Mistake]:
    return in_sections(
        tables, weapons=_weapon_mistakes, races=_race_mistakes, templates=_template_mistakes, budgets=_budget_mistakes
    )
