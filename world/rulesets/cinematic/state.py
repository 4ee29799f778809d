"""What changes in a cinematic fight."""

from typing import Literal

from msgspec import Struct, field

from world.engine.cards import Health, graded_health
from world.engine.fight import Fight
from world.engine.state import Fighter
from world.engine.turns import Turns
from world.rulesets.cinematic.charts import Tables, Weapon
from world.rulesets.cinematic.sheet import Build, Sheet, Vitals

REACH = 2
TURN, DEFEND = "turn", "defend"
"""The two kinds of prompt."""


class Spent(Struct, omit_defaults=True):
    """What a fighter has used of this round."""

    attacks: int = 0
    """Counting all else that costs an attack action."""
    defenses: int = 0
    stance: Literal["", "defense", "offense"] = ""
    yards: int = 0
    """Free movement used. It is negative while yards bought with an action are left."""
    feat: bool = False
    okay: bool = False


class Edge(Struct, frozen=True, omit_defaults=True):
    """A bonus saved for a later attack, on one target or on any."""

    bonus: int
    target: int | None = None


class Grip(Struct, omit_defaults=True):
    holder: int
    victim: int
    name: str = "grappled"
    penalty: int = -1


class Body(Struct, omit_defaults=True):
    vitals: Vitals
    spent: Spent = field(default_factory=Spent)
    initiative: int | None = None
    out: bool = False
    """Out cold, or dead."""
    prone: bool = False
    stunned: bool = False
    surprised: bool = False
    crippled: list[str] = []
    dropped: bool = False
    """The weapon on the sheet is out of the hand."""
    fired: dict[str, int] = {}
    last_target: int | None = None
    aim: Edge | None = None
    feint: Edge | None = None
    feat: str = ""
    """What a declared Heroic Feat is waiting for."""
    fury: bool = False
    aided: bool = False
    fought: int = 0
    """The last round in which it made or met an attack."""
    recoveries: int = 0
    """How often it has stood up or picked its weapon up."""
    slipped: Grip | None = None
    """The hold that it left the fight in."""


class Attack(Struct, frozen=True, omit_defaults=True):
    """A declared attack. Nothing is paid for it until its dice are rolled."""

    attacker: int
    target: int
    maneuver: str
    weapon: str = ""
    called: str = ""
    limb: str = ""
    shots: int = 1
    burst: bool = False
    band: str = "short"
    behind: bool = False


class Delay(Struct, frozen=True, omit_defaults=True):
    """A turn held until after another's, or to the end of the round."""

    fighter: int
    after: int | None = None


class Rules(Struct, omit_defaults=True):
    turns: Turns = field(default_factory=Turns)
    turn: int = 0
    """Counts turns, to tell their prompts apart."""
    declared: int = 0
    """Counts attacks that waited for a defense, likewise."""
    attack: Attack | None = None
    braced: bool = False
    """Its target has spent something to meet it, so it cannot be withdrawn."""
    grips: list[Grip] = []
    delays: list[Delay] = []


Brawl = Fight[Tables, Sheet, Body, Rules]
Brawler = Fighter[Body]


def build_of(fight: Brawl, fighter: Brawler) -> Build:
    return fight.sheets[fighter.sheet].build(fight.tables)


def life_left(fight: Brawl, fighter: Brawler) -> int:
    return build_of(fight, fighter).life - fighter.body.vitals.lost


def health_of(fight: Brawl, fighter: Brawler) -> Health:
    body, life = fighter.body, build_of(fight, fighter).life
    return graded_health(life - body.vitals.lost, life, "dead" if body.vitals.dead else "out cold" if body.out else "")


def in_hand(fight: Brawl, fighter: Brawler) -> str:
    return "" if fighter.body.dropped else build_of(fight, fighter).weapon


def melee_weapon(fight: Brawl, fighter: Brawler) -> Weapon | None:
    weapon = fight.tables.weapons.get(in_hand(fight, fighter))
    return weapon if weapon and weapon.use == "melee" else None


def loaded(fight: Brawl, fighter: Brawler, weapon: str) -> int | None:
    """The rounds in a weapon, or None if it is never reloaded."""
    holds = fight.tables.weapons[weapon].holds if weapon else 0
    return max(0, holds - fighter.body.fired.get(weapon, 0)) if holds else None


def can_hold(fight: Brawl, fighter: Brawler, weapon: str) -> bool:
    return not (weapon and fight.tables.weapons[weapon].two_handed and "arm" in fighter.body.crippled)


def to_pick_up(fight: Brawl, fighter: Brawler) -> str:
    """The weapon that they have dropped, if they can still hold it."""
    weapon = build_of(fight, fighter).weapon if fighter.body.dropped else ""
    return weapon if can_hold(fight, fighter, weapon) else ""


def brace(fight: Brawl, fighter: Brawler) -> None:
    attack = fight.rules.attack
    fight.rules.braced |= attack is not None and attack.target == fighter.id


def grip_on(fight: Brawl, victim: Brawler) -> Grip | None:
    for grip in fight.state.rules.grips:
        if grip.victim == victim.id:
            return grip
    return None


def grip_by(fight: Brawl, holder: Brawler) -> Grip | None:
    return next((grip for grip in fight.rules.grips if grip.holder == holder.id), None)


def let_go(fight: Brawl, holder: Brawler) -> None:
    fight.rules.grips = [grip for grip in fight.rules.grips if grip.holder != holder.id]
