"""All that changes in a fight. It is stored whole at each step, so defaults are left out and may never change."""

from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from world.engine.events import UNSEEN, Term
from world.engine.parts import Effect, Kind, Landmark, Power, Track, Traits

T = TypeVar("T")
S = TypeVar("S")
B = TypeVar("B")
R = TypeVar("R")


NO_TRAITS = Traits()


class Timed(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """What ends after its last round, but not before its bearer has had a turn under it."""

    turn: str | None = ""
    """The key of that turn, or None until it comes."""
    through: int = 0
    """Where orders are sealed, the round of that turn."""


class Mod(Timed, frozen=True):
    """A referee's modifier on one fighter's rolls."""

    value: int
    reason: str
    last_round: int | None = None
    on: Kind = "rolls"

    @property
    def label(self) -> str:
        return f"{self.reason} {self.value:+}" + ("" if self.on == "rolls" else f" {self.on}")


class Borne(Timed, frozen=True):
    """An effect on one fighter."""

    effect: Effect
    last_round: int | None = None
    hidden: bool = False
    mark: str = ""
    """The mark that gives it to whoever stands there."""
    brought: bool = False
    """It came into the fight with its bearer, and so like an old wound is for staff alone to take away."""

    def term(self, value: int, bearer: int) -> Term:
        return Term(UNSEEN, value, secret=(bearer, self.effect.name)) if self.hidden else Term(self.effect.name, value)


class Queued(Struct, frozen=True, omit_defaults=True):
    command: str
    ends_turn: bool = False


class Tactics(Struct, frozen=True, omit_defaults=True):
    """What a referee asks of an automatic fighter, beyond winning."""

    target: int | None = None
    guard: int | None = None
    flee: int = 0
    """The level of health at which it runs."""


PLAIN_TACTICS = Tactics()


class Debt(Struct, frozen=True, array_like=True):
    """The last turn that a foe took while a player was out of the fight."""

    foe: int
    key: str
    through: int = 0
    """The last round that it can cost them, set as they come back."""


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
    effects: list[Borne] = []
    traits: Traits = NO_TRAITS
    issued: tuple[str, ...] = ()
    """Restricted gear that came with the sheet."""
    came_with: int | None = None
    """The health of a player who joined wounded."""
    used: dict[str, int] = {}
    """How often each power has been used in this fight."""
    invoked: int = 0
    """The last round in which a power was called on."""
    guises: dict[str, str] = {}
    """What its weapons are called, by their names in the tables."""
    tactics: Tactics = PLAIN_TACTICS
    assailant: int | None = None
    """Who last attacked it."""
    enters: int = 0
    """The round with which it comes out of hiding."""
    follows: tuple[Literal["place", "tactics"], ...] = ()
    """What it has not been given, and so takes from its team as it arrives."""
    removed: bool = False
    debt: Debt | None = None
    overdue: bool = False
    """A round has ended while it was out of the fight."""

    @property
    def npc(self) -> bool:
        return self.character is None

    @property
    def side(self) -> str | int:
        """Someone on no team is a side alone."""
        return self.team or self.id

    @property
    def stunned(self) -> bool:
        return bool(self.effects) and any(borne.effect.stunned for borne in self.effects)

    @property
    def held(self) -> bool:
        return bool(self.effects) and any(borne.effect.held for borne in self.effects)

    def mod_terms(self, kind: Kind = "rolls", *, alone: bool = False) -> list[Term]:
        """The modifiers and effects on one kind of sum.
        Unless `alone`, those on all rolls count for an attack and a defense too.
        Read them at the moment of each roll, so that amending a roll works.
        """
        if not (self.mods or self.effects):
            return []
        also = not alone and kind in ("attack", "defense")
        terms = [Term(mod.reason, mod.value) for mod in self.mods if mod.on == kind or (also and mod.on == "rolls")]
        for borne in self.effects:
            if value := getattr(borne.effect, kind) + (also and borne.effect.rolls):
                terms.append(borne.term(value, self.id))
        return terms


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
    marks: list[Landmark] = []
    tracks: list[Track] = []
    note: str = ""
    powers: dict[str, Power] = {}
    """Those that anyone here has, by key."""
    restricted: list[str] = []
    """Gear that a player must own to take up."""
    pace: str = ""
    """In place of the option of that name."""
    released: str = ""
    """The turn or round for which automatic NPCs no longer wait."""
    locked: bool = False
    invited: list[int] = []
    """Characters."""
    whim: int = 0
    """Makes tactics differ from one fight to the next, without dice."""
    unopened: str = ""
    """The heading of a round that is held back, since the fight was over before anything happened in it."""
