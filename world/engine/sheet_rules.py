"""What a ruleset says about a character between fights."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta

from world.core.errors import Refused
from world.core.page import Block
from world.engine.cards import Health
from world.engine.dice import Dice
from world.engine.events import Roll, Term
from world.engine.growth import Blank
from world.engine.state import S, T

V = TypeVar("V")
Slot = Literal["wield", "wear"]
STAFF_LIMIT = 99
MOST_HEALTH = 9999
OwnHealth = Annotated[int, Meta(ge=0, le=MOST_HEALTH)]
"""Set outright by staff or a template. 0 leaves it to the rules."""


class SheetRules(ABC, Generic[T, S, V]):
    """T is the tables, S a sheet with its gear, V the vitals: lasting wounds and spent points.

    Sheets and vitals are frozen structs, stored as JSON. Vitals record what was lost, never what is left, so that no
    change of sheet heals and the unwounded stay whole. A stored sheet may name gear that a game has since removed from
    its tables; treat that as none.
    """

    sheet_type: type[S]
    vitals_type: type[V]
    """Made with no arguments, it is someone unhurt."""
    own_fields: Mapping[str, str] = {}
    """What the sheet calls any of health, weak, resists and immune that it holds itself under another name."""
    ready_made = ""
    """The template that a newcomer is offered."""
    gear_sections: Collection[str] = ("weapons", "armor", "shields")
    """The sections of the tables that hold things which can be owned."""

    price_notes = ""
    """What `news experience` says under its chart."""

    def blanks(self, tables: T, sheet: S) -> Sequence[Blank]:
        """What the site's form offers, and what experience can raise. With none, the form takes typed fields."""
        return ()

    @abstractmethod
    def starting(self, tables: T) -> S:
        """A new character's sheet: within the budget, and fit to fight."""

    @abstractmethod
    def template_names(self, tables: T) -> Sequence[str]: ...

    @abstractmethod
    def template(self, tables: T, name: str) -> S:
        """The sheet of the template with exactly this name."""

    def adopt(self, tables: T, current: S, template: S) -> S:
        """The sheet of a player who takes a template: the place to keep their own budget."""
        return template

    def in_order(self, tables: T, fields: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
        """The fields of one command, as typed, in the order in which to set them."""
        return fields

    @abstractmethod
    def edit(self, tables: T, sheet: S, field: str, value: str, *, staff: bool) -> tuple[S, str]:
        """Set one field, both as typed. Gives the new sheet and the change in words: 'Dexterity 7'.

        Figures go up to STAFF_LIMIT. `faults` judges the budget afterwards; `staff` opens fields closed to players.
        """

    @abstractmethod
    def faults(self, tables: T, sheet: S) -> list[str]:
        """A sentence for each way that the sheet breaks a player's budget or limits."""

    def unfinished(self, tables: T, sheet: S) -> list[str]:
        """A sentence for each thing that is allowed while building but must be mended before submitting."""
        return []

    @abstractmethod
    def account(self, tables: T, sheet: S) -> str:
        """One sentence on what is left to spend."""

    @abstractmethod
    def equip(self, tables: T, sheet: S, slot: Slot, item: str) -> tuple[S, str]:
        """Wield or wear an item as typed, or 'none'. Gives the new sheet and the item's full name ('' for none)."""

    def natural_weapons(self, tables: T) -> Collection[str]:
        """The weapons that are part of a monster, and so only staff can give to a player. Hidden ones too."""
        return ()

    def counted_items(self, tables: T, sheet: S) -> Mapping[str, int]:
        """Every item that these rules count by themselves, with how many the sheet lists. See `Traits.supplies`."""
        return {}

    def is_always_to_hand(self, tables: T, item: str) -> bool:
        """Whether nobody needs to own it: a fist, a kick."""
        return item == "fist"

    @abstractmethod
    def describe(self, tables: T, sheet: S, vitals: V) -> list[Block]:
        """The body of +sheet."""

    @abstractmethod
    def describe_gear(self, tables: T, sheet: S) -> list[Block]:
        """The body of +gear."""

    @abstractmethod
    def stat(self, tables: T, sheet: S, name: str) -> Term:
        """The attribute or skill that a typed name means, for +roll."""

    def is_figure(self, tables: T, term: Term) -> bool:
        """Whether a term of a roll comes from the sheet, so that other players see it only as part of one sum."""
        try:
            return self.stat(tables, self.starting(tables), term.name).name == term.name
        except Refused:
            return False

    @abstractmethod
    def check(self, label: str, terms: Sequence[Term], dice: Dice) -> Roll:
        """The system's basic roll with these stats and modifiers, for +roll."""

    @abstractmethod
    def health(self, tables: T, sheet: S, vitals: V) -> Health: ...

    @abstractmethod
    def describe_wounds(self, tables: T, sheet: S, vitals: V) -> list[str]:
        """Sentences for one's own +health: the wounds, their effects and the rate of healing."""

    @abstractmethod
    def recover(self, tables: T, sheet: S, vitals: V, days: float, dice: Dice) -> V:
        """The vitals after `days` more of rest, in quick time even for years.

        Keep the part of a day that has healed nothing yet in the vitals, so that two half days make a day, and drop it
        at full health. The dice show the same faces each time that the same stretch of rest is asked about.
        """

    @abstractmethod
    def days_to_heal(self, tables: T, sheet: S, vitals: V) -> float | None:
        """Days of rest until whole (on average, if dice decide), or None for never."""

    @abstractmethod
    def cannot_fight(self, tables: T, sheet: S, vitals: V) -> str:
        """Why this character cannot join a real fight, fit to follow 'is': 'dead'. Empty if they can."""

    def with_wounds_of(self, earlier: V, vitals: V) -> V:
        """For someone who rejoins: the earlier wounds, with any points that are not wounds as they are now."""
        return earlier

    def healed(self, vitals: V) -> V:
        """The vitals with every wound gone, and any points that are not wounds kept."""
        return self.vitals_type()
