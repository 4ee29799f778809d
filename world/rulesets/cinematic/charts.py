"""The shape of the tables. Rules read these fields, never an entry's name, so that staff can add entries."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from world.engine.hiding import every
from world.engine.sheet_rules import OwnHealth
from world.kit.skills import Skill
from world.rulesets.cinematic.stats import SHIPPED, Stats

Count = Annotated[int, Meta(ge=0, le=999)]
Level = Annotated[int, Meta(ge=0, le=99)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Factor = Annotated[float, Meta(ge=0, le=99)]
Yards = Annotated[int, Meta(ge=1, le=9999)]
DamageType = Literal["bash", "slash", "bullet"]
Missile = Literal["thrown", "arrow", "bullet"]
Use = Literal["melee", "thrown", "bow", "crossbow", "gun"]

TYPE_FACTORS: dict[DamageType, int] = {"bash": 1, "slash": 2, "bullet": 2}
OWN_TYPES: dict[str, DamageType] = {kind: kind for kind in TYPE_FACTORS} | {"stab": "slash", "slash/stab": "slash"}
TYPE_LABELS: dict[DamageType, str] = {"bash": "Bash", "slash": "Slash/stab", "bullet": "Bullet"}
MISSILES: dict[str, Missile] = {"thrown": "thrown", "bow": "arrow", "crossbow": "arrow", "gun": "bullet"}
BAND_MODIFIERS = {"short": 0, "medium": -1, "long": -3}
THROWN = "thrown"
"""The range class of a melee weapon that can be thrown."""
UNARMED = "punch"
STARTING_TEMPLATE = "newcomer"
USUAL_BUDGET = "hero"


class Entry(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    text: str = ""


class Weapon(Entry, frozen=True):
    base: str
    type: str = "bash"
    range: str = ""
    holds: Count = 0
    """0 is never reloaded."""
    rate: Annotated[int, Meta(ge=1, le=99)] = 1
    burst: bool = False
    wood: bool = False
    large_blade: bool = False
    two_handed: bool = False
    tags: tuple[str, ...] = ()
    acts_as: DamageType | None = None
    """For a type of the game's own: the one whose armor and multiplier it meets."""

    @property
    def kind(self) -> DamageType:
        return OWN_TYPES.get(self.type) or self.acts_as or ("bash" if self.range in ("", THROWN) else "bullet")

    @property
    def damage_type(self) -> str:
        return OWN_TYPES.get(self.type, self.type)

    @property
    def types(self) -> tuple[str, ...]:
        """All that someone can be weak to in it."""
        return (self.damage_type, *self.type.split("/"), *self.tags, *["wood"] * self.wood)

    @property
    def use(self) -> Use:
        if self.range in ("", THROWN):
            return "melee"
        return "gun" if self.kind == "bullet" else "crossbow" if self.holds else "bow"

    def allows(self, use: Use) -> bool:
        return self.range == THROWN if use == "thrown" else self.use == use


class Armor(Entry, frozen=True):
    bash: Count = 0
    slash: Count = 0
    bullet: Count = 0


class RangeClass(Entry, frozen=True):
    short: Yards
    medium: Yards
    long: Yards

    def band(self, yards: int) -> str | None:
        bands = zip(BAND_MODIFIERS, (self.short, self.medium, self.long), strict=True)
        return next((band for band, most in bands if yards <= most), None)


class Maneuver(Entry, frozen=True):
    roll: str
    base: str = ""
    type: DamageType = "bash"
    verb: str = ""
    """Goes between two names: 'kicks'."""
    weapon: Use | None = None
    """It is made with the weapon in hand, which gives the base damage and its type."""
    armed_roll: str = ""
    """Used in place of `roll` by someone with a melee weapon, if it is better."""
    lead_in: str = ""
    """A roll that must succeed first. Its Success Levels add to the damage."""
    resist: str = ""
    """The target's free roll, which takes the place of a defense."""
    defenses: tuple[str, ...] = ()
    """The only defenses that work. With none listed, all do."""
    effect: Literal["knockdown", "grapple", "choke", "hold", "disarm", "feint"] | None = None
    on_miss: Literal["prone", "recoil"] | None = None
    needs_grapple: bool = False
    ends_grapple: bool = False
    sure_on_grappled: bool = False
    only_attack: bool = False
    needs_strength: Level = 0
    needs_quality: str = ""

    @property
    def plain(self) -> bool:
        """A bare-handed blow with no risk and no condition."""
        special = self.weapon or self.effect or self.on_miss or self.lead_in or self.only_attack or self.needs_grapple
        return bool(self.base) and not special


class Defense(Entry, frozen=True):
    roll: str
    armed_roll: str = ""
    """Used with a melee weapon in hand. Such a defense needs one to stop a weapon, and hurts a bare-handed attacker."""
    melee: bool = True
    missiles: dict[Missile, Modifier] = {}
    """The missiles that it can stop, each with its modifier."""
    failing: Count = 0
    """Added to the base damage when it fails."""


class CalledShot(Entry, frozen=True):
    modifier: Modifier
    types: tuple[DamageType, ...] = ()
    """The only damage that it works with. With none listed, all does."""
    factors: dict[DamageType, Level] = {}
    halves: bool = False
    needs_large_blade: bool = False
    kills: Level = 0
    """This factor applies, and kills, if that is enough to kill."""
    stakes: Level = 0
    """As `kills`, for wood in the undead, on whom the shot has no other effect."""
    resist: str = ""
    """The victim's roll, less the Success Levels, to shake off the effect."""
    effect: Literal["knockout", "stun", "cripple"] | None = None


class Quality(Entry, frozen=True):
    """A drawback has a negative cost. Figures count once for each level."""

    cost: Modifier
    most: Annotated[int, Meta(ge=1, le=99)] = 1
    short: str = ""
    bonus: dict[str, Modifier] = {}
    grants: dict[str, Level] = {}
    life: Modifier = 0
    survival: Modifier = 0
    initiative: Modifier = 0
    armor: dict[DamageType, Level] = {}
    factors: dict[DamageType, Factor] = {}
    regenerates: bool = False
    alert: bool = False
    undead: bool = False


class Budget(Entry, frozen=True):
    attributes: Count
    qualities: Count
    skills: Count
    drama: Count
    drawbacks: Count = 10
    staff_only: bool = False


class Template(Entry, frozen=True):
    """Its figures are those that the sheet shows, with the qualities' bonuses counted in."""

    type: str = ""
    attributes: dict[str, Level] = {}
    skills: dict[str, Level] = {}
    qualities: dict[str, Level] = {}
    weapon: str = ""
    armor: str = ""
    notable: bool = False
    """As an NPC it makes injury tests, like a player character."""
    health: OwnHealth = 0


class Tables(Struct, frozen=True, dict=True):
    weapons: dict[str, Weapon] = {}
    armor: dict[str, Armor] = {}
    ranges: dict[str, RangeClass] = {}
    maneuvers: dict[str, Maneuver] = {}
    defenses: dict[str, Defense] = {}
    called_shots: dict[str, CalledShot] = {}
    qualities: dict[str, Quality] = {}
    budgets: dict[str, Budget] = {}
    templates: dict[str, Template] = {}
    skills: dict[str, Skill] = field(default_factory=lambda: dict(SHIPPED.skills))

    @cached_property
    def stats(self) -> Stats:
        return Stats(self.skills)

    def maneuver_for(self, use: Use) -> str:
        """The usual way to attack with such a weapon."""
        return next(name for name, maneuver in every(self.maneuvers).items() if maneuver.weapon == use)
