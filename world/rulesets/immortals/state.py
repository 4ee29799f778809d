"""What changes in a fight, and what lasts after it."""

from typing import Literal

from msgspec import Struct

from world.engine.events import Roll, Term
from world.engine.fight import Fight
from world.engine.parts import Deed
from world.engine.state import Fighter
from world.rulesets.immortals.tables import NEUTRAL, Sheet, Tables

DECLARE, DEFEND, SOFTEN = "declare", "defend", "soften"
"""The kinds of prompt."""


class Vitals(Struct, frozen=True, omit_defaults=True):
    wounds: int = 0
    drained: int = 0
    """Power spent."""
    dead: bool = False
    rested: float = 0.0
    """The part of a day that has brought nothing back yet."""


class Stance(Struct, frozen=True, omit_defaults=True):
    posture: str = NEUTRAL
    feint: str = ""

    @property
    def shown(self) -> str:
        return self.feint or self.posture


class Action(Struct, frozen=True, omit_defaults=True):
    kind: Literal["attack", "charge", "finish", "move", "wield", "deed"]
    pace: str
    target: int | None = None
    item: str = ""
    to: int = 0
    """Where a move with no target is going."""
    power: int = 0
    deed: Deed | None = None
    crowding: int = 0
    """What the length of its plan takes from its attack and from its initiative."""

    @property
    def strikes(self) -> bool:
        return self.kind not in ("move", "wield", "deed")


class Plan(Struct, omit_defaults=True):
    """A sealed declaration."""

    actions: list[Action] = []
    defense: str = ""
    """For this exchange, in place of the standing order."""
    stance: Stance | None = None
    draw: bool = False


class Body(Struct, omit_defaults=True):
    wounds: int = 0
    drained: int = 0
    dead: bool = False
    rested: float = 0.0
    initiations: int | None = None
    """A referee's figure, in place of the sheet's."""
    cornered: bool = False
    released: dict[str, int] = {}
    """Castings gone from each spell's magazine."""
    stance: Stance = Stance()
    next_stance: Stance | None = None
    plan: Plan | None = None
    spent: dict[str, int] = {}
    """Points gone from each pool in this exchange."""
    striking: str = ""
    """The pool that has just paid for a blow still in the air. That point does not lower a parry at the same moment."""
    covered: list[int] = []
    """The attackers whom the shield has met in this exchange."""
    afraid: bool = False
    winded: int = 0
    """Blows voided since the last exchange in which none was, where that tires."""
    voided: bool = False
    """In this exchange."""


class Beat(Struct, frozen=True, array_like=True):
    score: int
    fighter: int
    action: Action


class Blow(Struct, omit_defaults=True):
    """One attack on one fighter, on its way through the defenses."""

    number: int
    attacker: int
    target: int
    weapon: str
    pace: str
    attack: tuple[Term, ...]
    force: tuple[Term, ...]
    center: int | None = None
    """Of an area."""
    splash: bool = False
    """The area was aimed at someone else."""
    announced: bool = False
    link: int = 0
    """The first link of the chain of defenses that is still open."""
    tried: list[Roll] = []
    stopped: str = ""
    """How, in public words."""
    glanced: str = ""
    """What it glanced off."""
    ridden: int = 0
    absorbed: int = 0
    accepted: bool = False
    """The target will do no more to soften it."""


class Exchange(Struct, omit_defaults=True):
    opened: bool = False
    """False while the fight gathers or stands decided. The next declaration then opens an exchange."""
    resolving: bool = False
    beats: list[Beat] = []
    """Actions still to come, the next one last."""
    blows: list[Blow] = []
    """Blows of one moment, still to land."""
    last_blow: int = 0
    blood: bool = False
    stale: int = 0
    """Exchanges in a row without damage."""
    drawn: bool = False


Battle = Fight[Tables, Sheet, Body, Exchange]
Immortal = Fighter[Body]
