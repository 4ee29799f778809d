"""The shape of the tables, and the figures that no table changes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from world.engine.ruleset import Mistake
from world.engine.words import listed

REACH = 2
STRIDE = 3
SHORTEST_CHARGE, LONGEST_CHARGE = 3, 10
MOST_ACTIONS = 10
VOID_PRICE = 6
ABSORB_PRICE = 2
RIDE_DIVISOR = 3
STALE_EXCHANGES = 3
HEALTH_A_DAY = 3
POWER_A_DAY = 1
BUDGET, HIGHEST_SKILL = 24, 9
HEALTH, POWER = 15, 5

VOID, PARRY, DODGE, FEINT = "void", "parry", "dodge", "feint"
CHAIN = (VOID, PARRY, DODGE)
NEUTRAL = "neutral"
SHEET_FIGURES = ("initiations", "health", "power", "points")

Figure = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Shift = Annotated[int, Meta(ge=-99, le=99)]


class Pace(Struct, frozen=True):
    """A kind of action, and what it takes from initiative."""

    cost: Positive
    text: str = "aims"
    precast: bool = False
    """It uses up one casting from the spell's magazine."""


class Posture(Struct, frozen=True):
    attack: Shift = 0
    damage: Shift = 0
    defense: Shift = 0
    charge: Figure = 0
    """Above 0, the posture allows a charge, and adds this to a rated weapon's attack and damage."""
    fear: Figure = 0


class Weapon(Struct, frozen=True):
    damage: Figure
    paces: Annotated[tuple[str, ...], Meta(min_length=1)] = ("swing",)
    """The first is the usual one."""
    kind: Literal["held", "natural", "spell"] = "held"
    skill: str = ""
    """Empty for a skill of the weapon's own name."""
    charge: bool = False
    range: Annotated[int, Meta(ge=0, le=1000)] = 0
    """Above 0, it is a missile."""
    radius: Figure = 0
    magazine: Figure = 0
    text: str = ""
    """What comes between the two names, in place of 'swings a sword at'."""

    @property
    def reach(self) -> int:
        return self.range or REACH

    @property
    def parries(self) -> bool:
        return not self.range and self.kind != "spell"


class Shield(Struct, frozen=True):
    covers: Positive
    skill: str = "shield"


class Armor(Struct, frozen=True):
    stops: Figure


class Sheet(Struct, frozen=True, omit_defaults=True):
    skills: dict[str, Figure] = {}
    parries: dict[str, Figure] = {}
    """By weapon skill."""
    names: dict[str, str] = {}
    """What the character calls each weapon."""
    weapon: str = ""
    shield: str = ""
    armor: str = ""
    initiations: Shift = 1
    health: Positive = HEALTH
    power: Figure = POWER
    points: Figure = BUDGET


class Tables(Struct, frozen=True):
    paces: dict[str, Pace]
    postures: dict[str, Posture]
    weapons: dict[str, Weapon]
    shields: dict[str, Shield]
    armor: dict[str, Armor]
    templates: dict[str, Sheet]

    def skill_of(self, weapon: str) -> str:
        return self.weapons[weapon].skill or weapon

    def in_hand(self, sheet: Sheet) -> str:
        """The wielded weapon, or what empty hands fight with."""
        if sheet.weapon in self.weapons:
            return sheet.weapon
        return next(name for name, weapon in self.weapons.items() if weapon.kind == "natural")

    def of_kind(self, kind: str) -> list[str]:
        return [name for name, weapon in self.weapons.items() if weapon.kind == kind]

    def parry_skills(self) -> list[str]:
        return list(dict.fromkeys(self.skill_of(name) for name, weapon in self.weapons.items() if weapon.parries))

    def skills(self) -> list[str]:
        shields = (shield.skill for shield in self.shields.values())
        return list(dict.fromkeys([*map(self.skill_of, self.weapons), *shields, VOID, DODGE, FEINT]))


def _weapon_mistakes(tables: Tables, name: str, weapon: Weapon) -> Iterator[str]:
    for pace in weapon.paces:
        if pace not in tables.paces:
            yield f"There is no pace called '{pace}'. Choose from {listed(tables.paces, 'or')}."
        elif tables.paces[pace].precast and not weapon.magazine:
            yield f"The pace '{pace}' needs a magazine of 1 or more."
    if weapon.paces[0] in tables.paces and tables.paces[weapon.paces[0]].precast:
        yield "Its first pace cannot be one that runs out. Put another before it."
    if name in tables.shields:
        yield "A shield has the same name. Rename one of them."


def _template_mistakes(tables: Tables, sheet: Sheet) -> Iterator[str]:
    for what, names, known in (
        ("skill", list(sheet.skills), tables.skills()),
        ("skill that parries", list(sheet.parries), tables.parry_skills()),
        ("weapon to hold", [sheet.weapon, *sheet.names], tables.of_kind("held")),
        ("shield", [sheet.shield], list(tables.shields)),
        ("armor", [sheet.armor], list(tables.armor)),
    ):
        for name in names:
            if name and name not in known:
                yield f"There is no {what} called '{name}'. Choose from {listed(known, 'or')}."


def mistakes(tables: Tables) -> Iterator[Mistake]:
    skills = [("weapons", name, tables.skill_of(name)) for name in tables.weapons]
    for section, name, skill in skills + [("shields", name, shield.skill) for name, shield in tables.shields.items()]:
        if not skill or skill in (*CHAIN, FEINT, *SHEET_FIGURES):
            yield Mistake(section, name, f"Its skill cannot be called '{skill}'.")
    if not tables.of_kind("natural"):
        yield Mistake("weapons", next(iter(tables.weapons)), "Empty hands need at least one weapon of kind 'natural'.")
    for name, weapon in tables.weapons.items():
        yield from (Mistake("weapons", name, text) for text in _weapon_mistakes(tables, name, weapon))
    for name, sheet in tables.templates.items():
        yield from (Mistake("templates", name, text) for text in _template_mistakes(tables, sheet))
