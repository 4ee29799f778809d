"""What these rules keep during a fight."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from world.engine import fight, state
from world.engine.turns import Turns
from world.rulesets.horizon.tables import Sheet, Tables
from world.rulesets.horizon.wounds import Vitals

TURN = "turn"
REACT = "react"
DEATH_SAVE = "death save"
FARTHEST = 9999
COVER = {"half": 2, "three-quarters": 5, "total": 0}
TRIGGERS = {"reach": "comes within reach", "attack": "attacks", "trace": "traces an inscription"}


class Affliction(Struct, frozen=True, omit_defaults=True):
    """One fighter's case of a condition."""

    name: str
    source: int | None = None
    ends: int | None = None
    """The round in which it ends."""
    clock: int | None = None
    """It ends as this fighter's turn starts, or with nobody named as the round does."""
    owed: int | None = None
    """How many more of its bearer's turns begin under it. This holds, whatever becomes of the clock."""


class Cover(Struct, frozen=True):
    grade: str
    position: int
    """It is lost on being anywhere else."""


class Readied(Struct, frozen=True):
    trigger: str
    means: str
    command: str = ""
    """For anything but an attack on whoever sets it off. Then `means` is what to call it."""


class Body(Struct, omit_defaults=True):
    vitals: Vitals = Vitals()
    initiative: int | None = None
    conditions: list[Affliction] = []
    reacted: bool = False
    cover: Cover | None = None
    readied: Readied | None = None
    used: dict[str, int] = {}
    """Uses spent, by the name of the inscription, ability or item."""
    fired: list[str] = []
    """Abilities whose escalation threshold has been reached."""


class Turn(Struct, omit_defaults=True):
    """What has been spent of the turn under way."""

    acted: bool = False
    moved: int = 0
    dashed: bool = False
    disengaged: bool = False
    save_due: bool = False
    """The death save that opens it waits for its player."""
    readied: bool = False
    """It is lent to a readied action, and so sets off no reaction."""


class Walk(Struct, omit_defaults=True):
    """A move that reactions may interrupt."""

    start: int
    goal: int
    at: int
    """Where it has got to. A mover who is found elsewhere has been moved by force."""
    paid: int = 0
    offered: list[int] = []


class Offer(Struct, frozen=True):
    """A melee attack that a fighter may spend their reaction on."""

    fighter: int
    target: int
    reason: Literal["opportunity attack", "counter"]
    number: int


class Rules(Struct, omit_defaults=True):
    turns: Turns = field(default_factory=Turns)
    turn: Turn = field(default_factory=Turn)
    walk: Walk | None = None
    offers: list[Offer] = []
    offers_made: int = 0
    terrain: list[tuple[int, int]] = []
    """Stretches of difficult ground."""


Fight: TypeAlias = fight.Fight[Tables, Sheet, Body, Rules]
Fighter: TypeAlias = state.Fighter[Body]
