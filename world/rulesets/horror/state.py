"""What is stored: a character's wounds, and a fighter's state in a fight."""

from typing import Literal, TypeAlias

from msgspec import Struct

from world.engine import fight as engine
from world.engine import state
from world.engine.parts import Deed
from world.rulesets.horror.tables import Sheet, Tables

Act = Literal[
    "wait", "dodge", "attack", "wrestle", "escape", "release", "free", "reload", "wield", "wear", "move", "stand",
    "aid", "care", "cast", "skill", "deed",
]  # fmt: skip
Surprise = Literal["none", "partial", "total"]


class Vitals(Struct, frozen=True, omit_defaults=True):
    lost: int = 0
    """All the hit points that are gone."""
    wounds: tuple[int, ...] = ()
    """The untreated wounds, oldest first. The rest of `lost` heals only with time."""
    dead: bool = False
    in_care: bool = False
    rested: float = 0
    """Days toward the next weekly roll."""


class Plan(Struct, omit_defaults=True):
    """One round's secret declaration."""

    act: Act
    target: int | None = None
    using: str = ""
    """The weapon, armor, skill, spell or grapple option."""
    shots: int = 1
    band: int = 0
    """A range band that was asked for, as its place in BANDS."""
    knockout: bool = False
    position: int = 0
    parry: int | None = None
    """Whose attack is to be parried, until the parry is spent."""
    guard: str = ""
    """What it is parried with."""
    shot_at: bool = False
    """The round's first bullet has come, so a dodge works on no more."""
    deed: Deed | None = None


class Item(Struct, omit_defaults=True):
    """What has happened to one weapon in this fight."""

    fired: int = 0
    damage: int = 0
    broken: bool = False
    dropped: bool = False
    lodged_in: int | None = None


class Body(Struct, omit_defaults=True):
    vitals: Vitals = Vitals()
    weapon: str = ""
    armor: str = ""
    items: dict[str, Item] = {}
    plan: Plan | None = None
    last_attack: str = ""
    """The command that the standing order `repeat` gives again. A wound or a hold is a reason to think anew."""
    assailant: int | None = None
    """Who last came at this fighter hand to hand."""
    bleeds_from: int = 0
    """The first round at whose end a point is lost. 0 is not bleeding."""
    out_until: int = 0
    """The round at whose end a knockout wears off."""
    prone: bool = False
    holds: int | None = None
    held_by: int | None = None
    immobile: bool = False
    slipped: tuple[int, bool] | None = None
    """Who held it when it left the fight, and whether immobile."""
    surprise: Surprise = "none"
    initiative: int | None = None
    """A referee's figure in place of DEX."""

    def item(self, name: str) -> Item:
        """For reading. `handle` gives one to change."""
        return self.items.get(name) or Item()

    def handle(self, name: str) -> Item:
        return self.items.setdefault(name, Item())

    @property
    def lodged(self) -> list[str]:
        return [name for name, item in self.items.items() if item.lodged_in is not None]


class Rules(Struct, omit_defaults=True):
    """A round resolves all at once, so nothing is left half done between steps."""


Fight: TypeAlias = engine.Fight[Tables, Sheet, Body, Rules]
Fighter: TypeAlias = state.Fighter[Body]


def hit_points(fight: Fight, fighter: Fighter) -> int:
    return fight.sheet(fighter).max_hp - fighter.body.vitals.lost


def conscious(fight: Fight, fighter: Fighter) -> bool:
    body = fighter.body
    return not (body.out_until or body.vitals.dead) and hit_points(fight, fighter) > 0


def can_act(fight: Fight, fighter: Fighter) -> bool:
    return not fighter.body.immobile and conscious(fight, fighter)


def speed(fight: Fight, fighter: Fighter) -> int:
    """The DEX by which a phase is ordered."""
    body = fighter.body
    dex = fight.sheet(fighter).dex if body.initiative is None else body.initiative
    return dex if body.surprise == "none" else dex // 2


def loaded(fight: Fight, fighter: Fighter, gun: str) -> int:
    return fight.tables.weapons[gun].holds - fighter.body.item(gun).fired


def target_of(fight: Fight, plan: Plan) -> Fighter:
    assert plan.target is not None
    return fight.fighter(plan.target)


def let_go(fight: Fight, holder: Fighter) -> None:
    if holder.body.holds is not None:
        held = fight.fighter(holder.body.holds).body
        holder.body.holds, held.held_by, held.immobile = None, None, False


def end_holds(fight: Fight, fighter: Fighter) -> None:
    let_go(fight, fighter)
    if fighter.body.held_by is not None:
        let_go(fight, fight.fighter(fighter.body.held_by))
