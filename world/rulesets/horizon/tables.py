"""The shape of the tables, and of a sheet, which is also a template."""

from collections.abc import Iterator
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from world.core.matching import candidates, match
from world.engine.dice import dice_code
from world.engine.part_reading import damage_type
from world.engine.ruleset import Mistake
from world.kit.mistakes import bad_dice, bad_types, in_sections, unknown

Stat = Literal["might", "finesse", "cunning", "insight"]
DamageType = Literal[
    "slashing", "piercing", "bludgeoning", "fire", "cold", "lightning", "poison", "radiant", "necrotic", "psychic"
]
Edge = Literal["", "advantage", "disadvantage"]
Sense = Literal["sight", "hearing"]
STATS: tuple[Stat, ...] = get_args(Stat)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)

REACH = 5
USUAL_SPEED = 30
MOST_SPEED = 200
MOST_HP = 999
MOST_ROUNDS = 20
MOST_CR = 30
MOST_ESCALATION = 5
MOST_TABLE_DICE = 30
FIST = "fist"
_MEANS = ("weapons", "natural_weapons", "inscriptions", "abilities", "items")

Modifier = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=0, le=99)]
Feet = Annotated[int, Meta(ge=0, le=1000)]


def type_named(typed: str) -> str:
    """One of these rules' own, if it begins one, or else a type of the game's."""
    return match(typed, DAMAGE_TYPES, "damage type") if candidates(typed, DAMAGE_TYPES) else damage_type(typed)


def stat_named(name: str) -> Stat:
    return STATS[STATS.index(name)]


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What every entry of the tables has in common."""


class Effect(Entry, frozen=True):
    """What a weapon or a power does to its target."""

    dice: str = ""
    type: str = "bludgeoning"
    range: Feet = 0
    reach: Annotated[int, Meta(ge=REACH, le=30)] = REACH
    bonus: Modifier = 0
    """To hit only."""
    condition: str = ""
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 1
    save: Stat | None = None
    tags: tuple[str, ...] = ()

    @property
    def distance(self) -> int:
        return self.range or self.reach


class Weapon(Effect, frozen=True):
    group: str = ""
    finesse: bool = False
    two_handed: bool = False


class Power(Effect, frozen=True):
    """An inscription, an item or a creature's ability."""

    kind: Literal["attack", "save", "heal", "boon", "counter"] = "attack"
    adds_stat: bool = False
    """To healing. An attack always adds its stat to damage."""
    uses: Count = 0
    spread: Feet = 0
    """A save also catches foes this near to its target."""
    escalation: Annotated[int, Meta(ge=0, le=MOST_ESCALATION)] = 0


class Armor(Entry, frozen=True):
    defense: Count
    most_finesse: Count = 99
    shield: bool = False


class Skill(Entry, frozen=True):
    stat: Stat = "cunning"
    sense: Sense | None = None
    name: str = ""


class Condition(Entry, frozen=True):
    text: str = ""
    attacks: Edge = ""
    melee_against: Edge = ""
    ranged_against: Edge = ""
    checks: Edge = ""
    finesse_saves: Edge = ""
    finesse_save_bonus: Modifier = 0
    fails_saves: tuple[Stat, ...] = ()
    defense: Modifier = 0
    speed: Literal["", "half", "none"] = ""
    no_act: bool = False
    no_react: bool = False
    melee_critical: bool = False
    loses: tuple[Sense, ...] = ()
    silent: bool = False
    unseen: bool = False
    fear: bool = False
    """It counts only while its source is in sight, and bars moving closer."""
    falls: bool = False
    once: bool = False
    """The next attack or check uses it up."""
    out: bool = False
    """With no end set, it takes a fighter out of the fight."""


class Sheet(Entry, frozen=True):
    might: Modifier = 0
    finesse: Modifier = 0
    cunning: Modifier = 0
    insight: Modifier = 0
    casting: Literal["cunning", "insight"] = "insight"
    level: Annotated[int, Meta(ge=1, le=99)] = 1
    bonus: Modifier = 0
    hp: Annotated[int, Meta(ge=0, le=MOST_HP)] = 0
    """0 works it out from Might and level."""
    defense: Count = 0
    """0 works it out from armor and Finesse."""
    speed: Annotated[int, Meta(ge=0, le=MOST_SPEED)] = USUAL_SPEED
    cr: Annotated[float, Meta(ge=0, le=MOST_CR)] | None = None
    wounds: bool = False
    """As an NPC, it fights on at 0 HP the way that players do."""
    weapon: str = ""
    armor: str = ""
    shield: str = ""
    natural: tuple[str, ...] = ()
    mastery: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    inscriptions: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    """A name once for each that is carried."""
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()

    def stat(self, name: Stat) -> int:
        value: int = getattr(self, name)
        return value

    @property
    def proficiency(self) -> int:
        return 2 + (self.level >= 5) + (self.level >= 9)

    @property
    def max_hp(self) -> int:
        return self.hp or max(1, 10 + self.might + 6 * (self.level - 1))

    @property
    def save_dc(self) -> int:
        return 8 + self.proficiency + self.stat(self.casting)


class Tables(Struct, frozen=True):
    weapons: dict[str, Weapon]
    natural_weapons: dict[str, Weapon]
    armor: dict[str, Armor]
    inscriptions: dict[str, Power]
    abilities: dict[str, Power]
    items: dict[str, Power]
    skills: dict[str, Skill]
    conditions: dict[str, Condition]
    templates: dict[str, Sheet]

    @property
    def groups(self) -> list[str]:
        return sorted({weapon.group for weapon in (*self.weapons.values(), *self.natural_weapons.values())} - {""})


def _effect_mistakes(tables: Tables, name: str, effect: Effect) -> Iterator[str]:
    kind = effect.kind if isinstance(effect, Power) else "attack"
    first = next(section for section in _MEANS if name in getattr(tables, section))
    if getattr(tables, first)[name] is not effect:
        yield f"[{first}.{name}] has that name already. Choose another."
    if effect.dice and (unread := bad_dice(effect.dice)):
        yield from unread
    elif effect.dice and dice_code(effect.dice).number > MOST_TABLE_DICE:
        yield f"It may roll at most {MOST_TABLE_DICE} dice."
    yield from unknown("condition", tables.conditions, effect.condition)
    yield from bad_types([effect.type, *effect.tags], DAMAGE_TYPES)
    if kind in {"attack", "heal"} and not effect.dice:
        yield 'It needs dice, such as dice = "1d6".'
    if kind == "save" and not effect.save:
        yield 'It needs the stat that saves, such as save = "finesse".'
    if kind in {"save", "boon"} and not (effect.condition or (kind == "save" and effect.dice)):
        yield 'It does nothing. Give it a condition, such as condition = "warded".'


def _template_mistakes(tables: Tables, name: str, sheet: Sheet) -> Iterator[str]:
    shields = [name for name, armor in tables.armor.items() if armor.shield]
    yield from unknown("weapon", tables.weapons, sheet.weapon)
    yield from unknown("armor", [name for name in tables.armor if name not in shields], sheet.armor)
    yield from unknown("shield", shields, sheet.shield)
    yield from unknown("natural weapon", tables.natural_weapons, *sheet.natural)
    yield from unknown("weapon group", tables.groups, *sheet.mastery)
    yield from unknown("skill", tables.skills, *sheet.skills)
    yield from unknown("inscription", tables.inscriptions, *sheet.inscriptions)
    yield from unknown("ability", tables.abilities, *sheet.abilities)
    yield from unknown("item", tables.items, *sheet.items)
    yield from bad_types([*sheet.resist, *sheet.immune, *sheet.vulnerable], DAMAGE_TYPES)


def find_mistakes(tables: Tables) -> Iterator[Mistake]:
    return in_sections(tables, **dict.fromkeys(_MEANS, _effect_mistakes), templates=_template_mistakes)
