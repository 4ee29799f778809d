"""The shape of the tables, and the figures that are rules rather than entries."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from world.engine.dice import dice_code
from world.engine.errors import Refused
from world.engine.ruleset import Mistake
from world.engine.words import listed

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
STAND_TIME = 4
BIND_TIME = 20
BIND_DIE = 4
PACE = 2
CRAWL = 1
REACH = 2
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

    @property
    def parry_time(self) -> int:
        return max(1, self.speed // 3)

    @property
    def follow_on_time(self) -> int:
        return max(1, self.speed - self.parry_time)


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


class Race(Struct, frozen=True):
    locations: Annotated[tuple[Location, ...], Meta(min_length=1, max_length=20)]
    size: Modifier = 0
    playable: bool = True

    @property
    def names(self) -> list[str]:
        return [location.name for location in self.locations]

    def location(self, name: str) -> Location:
        return next(location for location in self.locations if location.name == name)


class Skill(Struct, frozen=True):
    text: str = ""


class Template(Struct, frozen=True):
    text: str = ""
    race: str = "human"
    weapon: str = ""
    armor: str = ""
    skills: dict[str, Percent] = {}


class Budget(Struct, frozen=True):
    points: Annotated[int, Meta(ge=0, le=9999)]
    highest: Percent
    template: str


class Tables(Struct, frozen=True):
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

    def race(self, name: str) -> Race:
        return self.races.get(name) or self.races["human"]

    def stops(self, armor: str) -> int:
        return self.armor[armor].stops if armor in self.armor else 0


def _unknown(what: str, name: str, known: Iterable[str]) -> Iterator[str]:
    if name not in known:
        yield f"There is no {what} called '{name}'. Choose from {listed(known, 'or')}."


def _weapon_mistakes(tables: Tables, weapon: Weapon) -> Iterator[str]:
    yield from _unknown("skill", weapon.skill, tables.skills)
    try:
        dice_code(weapon.damage)
    except Refused as refusal:
        yield str(refusal)
    if bool(weapon.flight) != bool(weapon.step):
        yield "A missile needs both a flight and a step; a melee weapon has neither."


def _race_mistakes(race: Race) -> Iterator[str]:
    tops = [location.upto for location in race.locations]
    if tops != sorted(set(tops)) or tops[-1] != 100:
        yield "Each location's upto must be higher than the one before, and the last must be 100."
    if len({*race.names, *ATTACK_FLAGS}) != len(tops) + len(ATTACK_FLAGS):
        yield f"Each location needs a name of its own, other than {listed(ATTACK_FLAGS, 'or')}."
    if not any(location.vital for location in race.locations):
        yield "At least one location must be vital, or nothing could fell this race."
    if any(location.deadly and not location.vital for location in race.locations):
        yield "A deadly location must also be vital."


def _template_mistakes(tables: Tables, template: Template) -> Iterator[str]:
    yield from _unknown("race", template.race, tables.races)
    if template.weapon:
        yield from _unknown("weapon", template.weapon, tables.carried)
    if template.armor:
        yield from _unknown("armor", template.armor, tables.armor)
    for skill in template.skills:
        yield from _unknown("skill", skill, tables.skills)


def mistakes(tables: Tables) -> Iterator[Mistake]:
    for name, weapon in tables.weapons.items():
        yield from (Mistake("weapons", name, text) for text in _weapon_mistakes(tables, weapon))
    for name, race in tables.races.items():
        yield from (Mistake("races", name, text) for text in _race_mistakes(race))
    for name, template in tables.templates.items():
        yield from (Mistake("templates", name, text) for text in _template_mistakes(tables, template))
    for name, budget in tables.budgets.items():
        texts = [*_unknown("budget", name, ["player"]), *_unknown("template", budget.template, tables.templates)]
        yield from (Mistake("budgets", name, text) for text in texts)
