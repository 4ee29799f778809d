"""What a referee invents, as data. It is stored in fights and on characters, so no default may ever change."""

from typing import Literal, get_args

from msgspec import Struct

from world.core.matching import lowered

Kind = Literal["rolls", "attack", "defense", "damage", "armor"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Harm(Struct, frozen=True, omit_defaults=True):
    dice: str
    type: str = ""

    def __str__(self) -> str:
        return f"{self.dice} {self.type}".strip()


class Effect(Struct, frozen=True, omit_defaults=True):
    name: str
    hurts: Harm | None = None
    heals: str = ""
    rolls: int = 0
    attack: int = 0
    defense: int = 0
    damage: int = 0
    armor: int = 0
    stunned: bool = False
    held: bool = False
    rounds: int = 0
    hours: float = 0
    """Of time outside fights. An effect that has any outlasts the fight."""
    until: str = ""
    """A test that ends it, such as 'con+con vs 12'."""
    unofficial: bool = False
    """Staff did not make it, so it heals no wound that was brought to the fight."""

    def on(self, kind: Kind) -> int:
        value: int = getattr(self, kind)
        return value

    @property
    def harmful(self) -> bool:
        return bool(self.hurts or self.stunned or self.held or sum(map(self.on, KINDS)) < 0)


class Power(Struct, frozen=True, omit_defaults=True):
    """A referee's +test is one with no name and no user."""

    name: str = ""
    test: str = ""
    """What each target rolls to resist it."""
    attack: str = ""
    """What its user rolls to hit each target."""
    damage: Harm | None = None
    half: bool = False
    effect: Effect | None = None
    heal: str = ""
    range: int = 0
    """0 is a touch."""
    area: int = 0
    uses: int = 0
    """In one fight. 0 is no limit."""
    cost: int = 0
    item: bool = False
    """It is granted as a stock, from which each use takes one."""
    owner: int = 0
    """The referee who made it for their own NPCs. It heals no wound that was brought to the fight."""

    @property
    def key(self) -> str:
        """A referee's own power may have the name of one of the game's."""
        return lowered(self.name) + (f"#{self.owner}" if self.owner else "")

    @property
    def harmful(self) -> bool:
        return bool(self.test or self.attack or self.damage or (self.effect and self.effect.harmful))


class Traits(Struct, frozen=True, omit_defaults=True):
    """What someone has that no ruleset's sheet holds. Powers are given by key, and all else in lower case."""

    weak: tuple[str, ...] = ()
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    stock: dict[str, int] = {}
    """Powers that are used up, and how many of each are left."""
    granted: tuple[str, ...] = ()
    """Gear that staff gave."""
    supplies: dict[str, int] = {}
    """Of a ruleset's own counted items: how many more, or fewer, are left than the sheet lists."""

    @property
    def all_powers(self) -> list[str]:
        return list(dict.fromkeys((*self.powers, *self.stock)))


def tallied(counts: dict[str, int], name: str, more: int) -> dict[str, int]:
    """With no entry for a count of 0."""
    return {each: count for each, count in (counts | {name: counts.get(name, 0) + more}).items() if count}


class Deed(Struct, frozen=True, omit_defaults=True):
    """An `act` or a `use`, from when it is declared until it comes off."""

    text: str = ""
    roll: str = ""
    power: str = ""
    target: int | None = None
    mark: str = ""


class Landmark(Struct, frozen=True, omit_defaults=True):
    """A mark: a named stretch of the line."""

    name: str
    start: int
    end: int
    effect: Effect | None = None
    last_round: int | None = None

    def nearest(self, position: int) -> int:
        return min(max(position, self.start), self.end)


class Track(Struct, frozen=True):
    name: str
    value: int
    of: int | None = None

    @property
    def words(self) -> str:
        return f"{self.value} of {self.of}" if self.of else str(self.value)
