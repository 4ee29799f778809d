"""The shape of the TOML tables, and the checks that their types cannot make."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from world.engine.dice import dice_code
from world.engine.formula import formula_mistake
from world.engine.hiding import every, offered
from world.engine.ruleset import Mistake
from world.engine.sheet_rules import OwnHealth
from world.kit.mistakes import bad_dice, bad_types, in_sections, unknown
from world.kit.skills import called

Figure = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]
Yards = Annotated[int, Meta(ge=1, le=2000)]

STATS = {"str": "strength", "con": "constitution", "siz": "size", "dex": "dexterity"}
FIST, GRAPPLE, DODGE, NEWCOMER = "fist", "grapple", "dodge", "investigator"
MOST_DAMAGE_DICE, MOST_DAMAGE_SIDES = 10, 20


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An entry of a table. A misspelled field is a mistake, not something to ignore."""


class CloseRange(Entry, frozen=True):
    yards: Yards
    damage: str


class Weapon(Entry, frozen=True):
    base: Figure
    damage: str
    kind: Literal["unarmed", "grapple", "melee", "gun"] = "melee"
    skill: str = ""
    """A skill that several weapons share. Without it, the weapon is a skill of its own."""
    hp: Positive = 10
    parry: Literal["both", "either", "never"] = "never"
    impales: bool = False
    knockout: bool = False
    small: bool = False
    """Someone who is held can still use it."""
    monstrous: bool = False
    """Players cannot train it."""
    range: Yards = 10
    close: tuple[CloseRange, ...] = ()
    """Heavier damage at short distances."""
    shots: Annotated[int, Meta(ge=1, le=3)] = 1
    holds: Positive = 1
    verb: str = "swings at"
    aliases: tuple[str, ...] = ()
    type: str = ""
    tags: tuple[str, ...] = ()

    @property
    def types(self) -> tuple[str, ...]:
        """All that someone can be weak to in it."""
        return (self.type or ("bullet" if self.gun else "bash" if self.bare or self.knockout else "slash"), *self.tags)

    @property
    def bare(self) -> bool:
        return self.kind in ("unarmed", "grapple")

    @property
    def gun(self) -> bool:
        return self.kind == "gun"

    def damage_at(self, yards: int) -> str:
        if not self.close:
            return self.damage
        return min(((c.yards, c.damage) for c in self.close if yards <= c.yards), default=(0, self.damage))[1]


class Armor(Entry, frozen=True):
    points: Figure


class Skill(Entry, frozen=True):
    base: Figure | str = 0
    """A percentage, or a formula of the four characteristics."""
    name: str = ""
    heals: str = ""
    """The dice that it restores to one wound."""
    cares: bool = False
    """Someone trained in it doubles a patient's weekly healing."""


class Spell(Entry, frozen=True):
    effect: Literal["harm", "sleep", "heal"]
    dice: str
    """Damage past armor, rounds of sleep, or points restored to one wound."""
    range: Yards = 10


class Sheet(Entry, frozen=True):
    strength: Positive = field(name="str")
    con: Positive
    siz: Positive
    dex: Positive
    skills: dict[str, Figure] = {}
    """Whole percentages. A skill that is not here stands at its base."""
    weapon: str = ""
    armor: str = ""
    hide: Figure = 0
    """A creature's own armor."""
    health: OwnHealth = 0

    @property
    def stats(self) -> dict[str, int]:
        return {"str": self.strength, "con": self.con, "siz": self.siz, "dex": self.dex}

    @property
    def max_hp(self) -> int:
        return self.health or (self.con + self.siz + 1) // 2


class Tables(Struct, frozen=True):
    weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    skills: dict[str, Skill]
    spells: dict[str, Spell]
    templates: dict[str, Sheet]

    def skill_names(self, sheet: Sheet | None = None) -> list[str]:
        """With those of the hidden ones that the sheet has."""
        held = [*sheet.skills, sheet.weapon] if sheet else []
        held += [name for name, weapon in every(self.weapons).items() if weapon.skill and weapon.skill in held]
        fighting = (weapon.skill or name for name, weapon in offered(self.weapons, *held).items())
        return list(dict.fromkeys([*fighting, *offered(self.skills, *held), *offered(self.spells, *held)]))

    def called(self, skill: str) -> str:
        return called(self.skills, skill)


def _bad_dice(*codes: str) -> Iterator[str]:
    for text in codes:
        if unread := bad_dice(text):
            yield from unread
        elif (code := dice_code(text)).number > MOST_DAMAGE_DICE or code.sides > MOST_DAMAGE_SIDES or code.mean <= 0:
            yield f"'{text}' must average above 0, with at most {MOST_DAMAGE_DICE} dice of {MOST_DAMAGE_SIDES} sides."


def _weapon_mistakes(tables: Tables, name: str, weapon: Weapon) -> Iterator[str]:
    yield from _bad_dice(weapon.damage, *(close.damage for close in weapon.close))
    yield from bad_types(weapon.types)
    if name in (FIST, GRAPPLE) and weapon.kind != (kind := "unarmed" if name == FIST else "grapple"):
        yield f"Its kind must stay '{kind}'."
    elif weapon.kind == "grapple" and name != GRAPPLE:
        yield "Only the grapple may be of the kind 'grapple'."
    if weapon.shots > 1 and not weapon.gun:
        yield "Only a weapon of the kind 'gun' has shots."


def _skill_mistakes(tables: Tables, name: str, skill: Skill) -> Iterator[str]:
    if isinstance(skill.base, str) and (fault := formula_mistake(skill.base, STATS)):
        yield fault
    yield from _bad_dice(*filter(None, [skill.heals]))


def _spell_mistakes(tables: Tables, name: str, spell: Spell) -> Iterator[str]:
    yield from _bad_dice(spell.dice)
    if name in tables.skills or name in tables.weapons:
        yield "A skill or weapon has this name. Choose another."


def _template_mistakes(tables: Tables, name: str, sheet: Sheet) -> Iterator[str]:
    yield from unknown("skill", tables.skill_names(), *sheet.skills)
    yield from unknown("weapon to wield", [key for key, one in tables.weapons.items() if not one.bare], sheet.weapon)
    yield from unknown("armor", tables.armor, sheet.armor)


def mistakes(tables: Tables) -> Iterator[Mistake]:
    return in_sections(
        tables, weapons=_weapon_mistakes, skills=_skill_mistakes, spells=_spell_mistakes, templates=_template_mistakes
    )
