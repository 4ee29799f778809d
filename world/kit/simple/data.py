"""What a simple system stores, and the shape of its tables."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from world.engine import fight, state
from world.engine.ruleset import Mistake
from world.engine.sheet_rules import OwnHealth
from world.engine.turns import Turns
from world.kit.mistakes import bad_dice, bad_types, in_sections, unknown
from world.kit.skills import Skill

Figure = Annotated[int, Meta(ge=0, le=99)]
FIST, NEWCOMER, PLAYER = "fist", "newcomer", "player"
TURN, DEFEND = "turn", "defend"


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    text: str = ""


class Stat(Skill, frozen=True):
    cost: Figure = 1


class Weapon(Entry, frozen=True):
    damage: str
    skill: str = ""
    traits: dict[str, int] = {}
    type: str = ""
    tags: tuple[str, ...] = ()


class Armor(Entry, frozen=True):
    stops: Figure = 0
    traits: dict[str, int] = {}


class Budget(Entry, frozen=True):
    points: Annotated[int, Meta(ge=0, le=9999)] = 10
    highest: Figure = 5


class Sheet(Entry, frozen=True):
    attributes: dict[str, Figure] = {}
    skills: dict[str, Figure] = {}
    weapon: str = ""
    armor: str = ""
    health: OwnHealth = 0


class Tables(Struct, frozen=True):
    attributes: dict[str, Stat] = {}
    skills: dict[str, Stat] = {}
    weapons: dict[str, Weapon] = field(default_factory=lambda: {FIST: Weapon("1d3")})
    armor: dict[str, Armor] = {}
    budgets: dict[str, Budget] = field(default_factory=lambda: {PLAYER: Budget()})
    templates: dict[str, Sheet] = field(default_factory=lambda: {NEWCOMER: Sheet()})

    def section_of(self, stat: str) -> str:
        if stat not in self.attributes and stat not in self.skills:
            raise LookupError(f"the tables have no attribute or skill called '{stat}'")
        return "attributes" if stat in self.attributes else "skills"


class Vitals(Struct, frozen=True, omit_defaults=True):
    lost: int = 0
    rested: float = 0.0


class Body(Struct, omit_defaults=True):
    life: int
    lost: int = 0
    rested: float = 0.0
    initiative: int | None = None
    marks: dict[str, int] = {}


class Rules(Struct, omit_defaults=True):
    turns: Turns = field(default_factory=Turns)
    target: int | None = None
    """Of the attack that awaits its defense, which is made by whoever has the turn."""
    occasion: int = 0
    """Counts turns and attacks, so that no two prompts are alike."""


Fight: TypeAlias = fight.Fight[Tables, Sheet, Body, Rules]
Fighter: TypeAlias = state.Fighter[Body]


def _weapon(tables: Tables, name: str, weapon: Weapon) -> list[str]:
    skill = unknown("skill", [*tables.skills, *tables.attributes], weapon.skill)
    return [*bad_dice(weapon.damage), *skill, *bad_types([weapon.type, *weapon.tags])]


def _skill(tables: Tables, name: str, skill: Stat) -> Iterator[str]:
    if name in tables.attributes:
        yield "An attribute has this name already. Choose another."


def _template(tables: Tables, name: str, sheet: Sheet) -> Iterator[str]:
    yield from unknown("attribute", tables.attributes, *sheet.attributes)
    yield from unknown("skill", tables.skills, *sheet.skills)
    yield from unknown("weapon", tables.weapons, sheet.weapon)
    yield from unknown("armor", tables.armor, sheet.armor)


def mistakes(tables: Tables) -> Iterator[Mistake]:
    yield from in_sections(tables, weapons=_weapon, skills=_skill, templates=_template)
    yield from in_sections(tables, budgets=lambda tables, name, budget: unknown("budget", [PLAYER], name))
