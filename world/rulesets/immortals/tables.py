"""The shape of the tables, and the figures that no table changes."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from world.engine.hiding import every, offered
from world.engine.ruleset import Mistake
from world.engine.sheet_rules import MOST_HEALTH
from world.kit.mistakes import bad_types, in_sections, unknown
from world.kit.skills import Skill, called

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
    type: str = ""
    tags: tuple[str, ...] = ()

    @property
    def types(self) -> tuple[str, ...]:
        """All that someone can be weak to in it."""
        return (self.type or {"held": "slash", "natural": "bash", "spell": "magic"}[self.kind], *self.tags)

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
    health: Annotated[int, Meta(ge=1, le=MOST_HEALTH)] = HEALTH
    power: Figure = POWER
    points: Figure = BUDGET


class Tables(Struct, frozen=True):
    paces: dict[str, Pace]
    postures: dict[str, Posture]
    weapons: dict[str, Weapon]
    shields: dict[str, Shield]
    armor: dict[str, Armor]
    templates: dict[str, Sheet]
    named: dict[str, Skill] = field(name="skills", default_factory=dict)
    """A game's own skills, and its names for the others."""

    def called(self, skill: str) -> str:
        return called(self.named, skill, str)

    def skill_of(self, weapon: str) -> str:
        return self.weapons[weapon].skill or weapon

    def in_hand(self, sheet: Sheet) -> str:
        """The wielded weapon, or what empty hands fight with."""
        if sheet.weapon in self.weapons:
            return sheet.weapon
        return next(name for name, weapon in every(self.weapons).items() if weapon.kind == "natural")

    def weapons_for(self, sheet: Sheet | None) -> dict[str, Weapon]:
        """With the hidden ones that the sheet holds, or has as a spell."""
        spells = (name for name, weapon in every(self.weapons).items() if weapon.kind == "spell")
        held = [sheet.weapon, *(name for name in spells if self.skill_of(name) in sheet.skills)] if sheet else []
        return offered(self.weapons, *held)

    def of_kind(self, kind: str, sheet: Sheet | None = None) -> list[str]:
        return [name for name, weapon in self.weapons_for(sheet).items() if weapon.kind == kind]

    def parry_skills(self, sheet: Sheet | None = None) -> list[str]:
        usual = (self.skill_of(name) for name, weapon in self.weapons_for(sheet).items() if weapon.parries)
        return list(dict.fromkeys([*usual, *(sheet.parries if sheet else ())]))

    def skills(self, sheet: Sheet | None = None) -> list[str]:
        used = [*map(self.skill_of, self.weapons_for(sheet)), *(shield.skill for shield in self.shields.values())]
        shown = (key for key in (*used, VOID, DODGE, FEINT) if key not in self.named or key in offered(self.named))
        return list(dict.fromkeys([*shown, *self.named, *(sheet.skills if sheet else ())]))


def _skill_mistakes(skill: str) -> Iterator[str]:
    if not skill or skill in (*CHAIN, FEINT, *SHEET_FIGURES):
        yield f"Its skill cannot be called '{skill}'."


def _weapon_mistakes(tables: Tables, name: str, weapon: Weapon) -> Iterator[str]:
    yield from _skill_mistakes(tables.skill_of(name))
    yield from unknown("pace", tables.paces, *(pace or "none" for pace in weapon.paces))
    for pace in weapon.paces:
        if pace in tables.paces and tables.paces[pace].precast and not weapon.magazine:
            yield f"The pace '{pace}' needs a magazine of 1 or more."
    if weapon.paces[0] in tables.paces and tables.paces[weapon.paces[0]].precast:
        yield "Its first pace cannot be one that runs out. Put another before it."
    yield from bad_types(weapon.types)
    if name in tables.shields:
        yield "A shield has the same name. Rename one of them."


def _template_mistakes(tables: Tables, name: str, sheet: Sheet) -> Iterator[str]:
    yield from unknown("skill", tables.skills(), *sheet.skills)
    yield from unknown("skill that parries", tables.parry_skills(), *sheet.parries)
    yield from unknown("weapon to hold", tables.of_kind("held"), sheet.weapon, *sheet.names)
    yield from unknown("shield", tables.shields, sheet.shield)
    yield from unknown("armor", tables.armor, sheet.armor)


def mistakes(tables: Tables) -> Iterator[Mistake]:
    if not tables.of_kind("natural"):
        yield Mistake("weapons", next(iter(tables.weapons)), "Empty hands need at least one weapon of kind 'natural'.")
    yield from in_sections(tables, weapons=_weapon_mistakes, templates=_template_mistakes)
    yield from in_sections(tables, shields=lambda tables, name, shield: _skill_mistakes(shield.skill))
