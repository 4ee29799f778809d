"""The shape of the tables, and of a sheet, which is also a template."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from world.engine.dice import dice_code
from world.engine.errors import Refused
from world.engine.ruleset import Mistake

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

Modifier = Annotated[int, Meta(ge=-99, le=99)]
Count = Annotated[int, Meta(ge=0, le=99)]
Feet = Annotated[int, Meta(ge=0, le=1000)]


def stat_named(name: str) -> Stat:
    return STATS[STATS.index(name)]


class Entry(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What every entry of the tables has in common."""


class Effect(Entry, frozen=True):
    """What a weapon or a power does to its target."""

    dice: str = ""
    type: DamageType = "bludgeoning"
    range: Feet = 0
    reach: Annotated[int, Meta(ge=REACH, le=30)] = REACH
    bonus: Modifier = 0
    """To hit only."""
    condition: str = ""
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] = 1
    save: Stat | None = None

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
    stat: Stat
    sense: Sense | None = None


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
    resist: tuple[DamageType, ...] = ()
    immune: tuple[DamageType, ...] = ()
    vulnerable: tuple[DamageType, ...] = ()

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


def _effect_mistakes(tables: Tables, effect: Effect) -> Iterator[str]:
    kind = effect.kind if isinstance(effect, Power) else "attack"
    try:
        if effect.dice and dice_code(effect.dice).number > MOST_TABLE_DICE:
            yield f"It may roll at most {MOST_TABLE_DICE} dice."
    except Refused as refusal:
        yield str(refusal)
    if effect.condition and effect.condition not in tables.conditions:
        yield f"There is no condition called '{effect.condition}'."
    if kind in {"attack", "heal"} and not effect.dice:
        yield 'It needs dice, such as dice = "1d6".'
    if kind == "save" and not effect.save:
        yield 'It needs the stat that saves, such as save = "finesse".'
    if kind in {"save", "boon"} and not (effect.condition or (kind == "save" and effect.dice)):
        yield 'It does nothing. Give it a condition, such as condition = "warded".'


def _template_mistakes(tables: Tables, sheet: Sheet) -> Iterator[str]:
    shields = [name for name, armor in tables.armor.items() if armor.shield]
    for what, names, known in (
        ("weapon", [sheet.weapon], tables.weapons),
        ("armor", [sheet.armor], tables.armor.keys() - shields),
        ("shield", [sheet.shield], shields),
        ("natural weapon", sheet.natural, tables.natural_weapons),
        ("weapon group", sheet.mastery, tables.groups),
        ("skill", sheet.skills, tables.skills),
        ("inscription", sheet.inscriptions, tables.inscriptions),
        ("ability", sheet.abilities, tables.abilities),
        ("item", sheet.items, tables.items),
    ):
        yield from (f"There is no {what} called '{name}'." for name in names if name and name not in known)


def find_mistakes(tables: Tables) -> Iterator[Mistake]:
    owners: dict[str, str] = {}
    for section in ("weapons", "natural_weapons", "inscriptions", "abilities", "items"):
        effects: Mapping[str, Effect] = getattr(tables, section)
        for name, effect in effects.items():
            if owners.setdefault(name, section) != section:
                yield Mistake(section, name, f"[{owners[name]}.{name}] has that name already. Choose another.")
            yield from (Mistake(section, name, text) for text in _effect_mistakes(tables, effect))
    for name, sheet in tables.templates.items():
        yield from (Mistake("templates", name, text) for text in _template_mistakes(tables, sheet))
