"""All that changes in a fight. It is stored whole at each step, so defaults are left out and may never change."""

from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from world.engine.events import Term

T = TypeVar("T")
S = TypeVar("S")
B = TypeVar("B")
R = TypeVar("R")


class Mod(Struct, frozen=True, omit_defaults=True):
    """A referee's modifier on one fighter's rolls."""

    value: int
    reason: str
    last_round: int | None = None


class Queued(Struct, frozen=True, omit_defaults=True):
    command: str
    ends_turn: bool = False


class Fighter(Struct, Generic[B], omit_defaults=True):
    id: int
    """Its place on the roster, and so the order of joining."""
    name: str
    sheet: int
    """Its sheet's place in `Fight.sheets`."""
    body: B
    """All that the ruleset tracks for it. It outlasts leaving, so rejoining refills nothing."""
    team: str = ""
    character: int | None = None
    keeper: int | None = None
    """The character who added this NPC."""
    presence: Literal["in", "hidden", "left"] = "in"
    position: int = 0
    auto: bool = False
    away: bool = False
    orders: dict[str, str] = {}
    """Standing orders that differ from their defaults. Read them with `Fight.standing_order`."""
    mods: list[Mod] = []
    queue: list[Queued] = []
    blanket: str = ""
    """The answer to every reaction until this fighter's next turn."""
    ending: str | None = None
    """The key of a turn whose rest is to be passed."""

    @property
    def npc(self) -> bool:
        return self.character is None

    @property
    def side(self) -> str | int:
        """Someone on no team is a side alone."""
        return self.team or self.id

    def mod_terms(self) -> list[Term]:
        """The referee's modifiers. Read them at the moment of each roll, so that amending a roll works."""
        return [Term(mod.reason, mod.value) for mod in self.mods]


class Ask(NamedTuple):
    """A ruleset's need for one fighter's decision."""

    fighter: int
    kind: str
    key: str = ""
    """Tells this occasion from the next: the same all through one turn, different for each turn and each attack."""
    reaction: bool = False
    """An answer to someone else's action. It times out, and NPCs give it by themselves."""
    sealed: bool = False
    """The answer is a secret."""


class Prompt(Struct, omit_defaults=True):
    """An open Ask. No id is ever used twice in a fight."""

    id: int
    fighter: int
    kind: str
    key: str = ""
    reaction: bool = False
    sealed: bool = False
    since: int = 0
    """When it opened, in Unix seconds. The journal stamps it; rules never read it."""


class State(Struct, Generic[B, R], omit_defaults=True):
    rules: R
    """The ruleset's own state, with any half-finished work as data."""
    fighters: list[Fighter[B]] = []
    round: int = 0
    prompts: list[Prompt] = []
    last_prompt: int = 0
    rigged: list[int] = []
    """Faces that the referee has set for the next dice."""
