"""The interface between the engine and a system of rules."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

import msgspec

from world.core.errors import Refused
from world.core.page import Block, Page
from world.engine.cards import Card, Health, Outcome, Scene
from world.engine.events import Roll, Viewer
from world.engine.orders import SHARED_OPTIONS, Choice, Order, Setting, Verb
from world.engine.parts import Deed, Kind, Traits
from world.engine.sheet_rules import SheetRules, V
from world.engine.state import Ask, B, Fighter, Prompt, R, S, State, T

InFight: TypeAlias = Any
"""A `Fight[T, S, B, R]`, which is how a ruleset annotates it. A fight holds its ruleset, so it cannot be named here."""
Stored = Literal["state", "sheet", "vitals", "tables"]


class Mistake(NamedTuple):
    """Something wrong with one entry of the tables."""

    section: str
    entry: str
    text: str


class Ruleset(ABC, Generic[T, S, V, B, R]):
    """T: tables. S: a sheet. V: lasting vitals. B: one fighter's state in a fight. R: the fight's other state.

    All five are msgspec structs that are stored as JSON. Methods that return something only read the fight. Those that
    may refuse do so before they change anything.
    """

    key: str
    summary: str
    """One line for the list of rulesets."""
    state_version = 1
    """Raise it when stored JSON of any of the five types needs `upgrade` to be read."""
    tables_type: type[T]
    """Each field is a section: a dict of structs by lower-case name, filled from the TOML files in `folder`/tables."""
    body_type: type[B]
    rules_type: type[R]
    """Made with no arguments, it is a fight that nobody has joined."""
    folder: Path
    essentials: Mapping[str, Collection[str]] = {}
    """By section, the entries that the rules name, which a game therefore cannot hide."""
    sheets: SheetRules[T, S, V]
    verbs: Sequence[Verb]
    """They include `attack`, `done`, `wield` and `wear`; and `cancel`, `hold` and `defend` where those apply."""
    options: Sequence[Setting] = ()
    presets: Mapping[str, Mapping[str, str]] = {}
    standing_orders: Sequence[Setting]
    """The first is `defense`, whose values include ask, best and none."""
    unit: str
    """Of distance, in the plural."""
    largest_die: int
    """0 for a system without dice."""
    round_name = "round"
    points = ""
    """The name of the points that staff hand out with +drama, if there are any."""
    open_numbers = True
    """Whether players may learn their odds against others."""
    deceives = False
    """Whether `card` can differ between two viewers, neither of whom plays that fighter."""
    public_scene = False
    """Whether `scene` is the same for every viewer, so that a bystander's serves the whole room."""
    counted_kinds: Sequence[Kind] = ("rolls",)
    """What these rules ask `Fighter.mod_terms` for. A modifier of another kind would do nothing, and is refused."""
    hits_on_a_tie = False
    """Whether a power's attack that only equals the `defense_roll` hits."""
    touch_reach = 2
    """How near someone must be for a power that has no range."""
    abbreviations: Mapping[str, str] = {"HP": "hit points"}
    """Short forms of two or three letters in charts, as a screen reader is to say them."""
    legend = ""
    """A note of the `scene` that explains the board's columns, and so is not read aloud."""

    # Coming and going

    @abstractmethod
    def embody(self, fight: InFight, sheet: S, vitals: V, earlier: B | None) -> B:
        """A fighter's state from their sheet and wounds, with no dice and no events.

        `earlier` is the state of someone who rejoins: keep its initiative, spent actions and ammunition.
        """

    @abstractmethod
    def vitals_of(self, fight: InFight, fighter: Fighter[B]) -> V:
        """What this fighter takes out of the fight. Straight after `embody`, it is the vitals that came in."""

    @abstractmethod
    def arrive(self, fight: InFight, fighter: Fighter[B]) -> None:
        """The fighter is now in play: new, revealed or back. Roll initiative, unless they have one."""

    @abstractmethod
    def depart(self, fight: InFight, fighter: Fighter[B]) -> None:
        """The fighter is about to leave play. Resolve attacks under way on them; end holds and plans that involve them.

        Keep in the body whatever leaving would shed, such as a hold on them, and put it back in `arrive`.
        A player who leaves has already answered any open reaction by default. An NPC who is removed has not.
        """

    # The flow of a fight

    @abstractmethod
    def proceed(self, fight: InFight) -> None:
        """Run on until someone must decide. Called after every change, so calling it twice does nothing more.

        It is where a turn moves on from someone who has finished, fallen or gone. It must stop if nobody can act.
        """

    @abstractmethod
    def asks(self, fight: InFight) -> list[Ask]:
        """The open decisions, at most one for each fighter. While the fight gathers: who would act first."""

    @abstractmethod
    def is_standing(self, fight: InFight, fighter: Fighter[B]) -> bool:
        """Whether the fighter still counts for their side."""

    @abstractmethod
    def is_dead(self, fight: InFight, fighter: Fighter[B]) -> bool: ...

    def is_drawn(self, fight: InFight) -> bool:
        """Whether all have stood down by agreement. Nobody is then asked anything, and `cancel` calls it off."""
        return False

    def is_midway(self, fight: InFight) -> bool:
        """Whether `proceed` stopped at `fight.has_told_enough`. Nobody is asked, and a step soon calls it again."""
        return False

    def lingers(self, fight: InFight) -> bool:
        """Whether rounds still matter with one side left, as when someone is bleeding."""
        return False

    def conceal(self, fight: InFight) -> None:
        """On a copy that a player will simulate, forget sealed orders, so that the results cannot give them away."""
        return

    # Answering prompts. Each answer is a whole command, legal as things stand, chosen without dice.

    @abstractmethod
    def question(self, fight: InFight, prompt: Prompt) -> str:
        """A sentence or two that end with what to type. It is shown after the fighter's name and a colon."""

    @abstractmethod
    def choices(self, fight: InFight, prompt: Prompt) -> list[Choice]:
        """Legal answers, enough to play by, the usual ones first. Offer at most the 12 likeliest targets."""

    def choices_against(self, fight: InFight, prompt: Prompt, foe: Fighter[B]) -> list[Choice]:
        """Choices that include the usual ways to act on this foe, if `choices` leaves some out.

        It is asked when a player picks a target, and never for a reaction. Only those whose target is the foe are used.
        """
        return self.choices(fight, prompt)

    @abstractmethod
    def default(self, fight: InFight, prompt: Prompt) -> str:
        """The answer for someone absent: the best defense, or what ends their turn harmlessly."""

    @abstractmethod
    def ordered(self, fight: InFight, prompt: Prompt) -> str | None:
        """The answer that the fighter's standing orders give, or None to ask."""

    @abstractmethod
    def tactic(self, fight: InFight, prompt: Prompt) -> str:
        """A sensible NPC's answer, using only what that fighter may know. With no foe standing, it ends the turn."""

    def closes_in(self, fight: InFight, fighter: Fighter[B], command: str) -> bool:
        """Whether a tactic's command would take the fighter toward a foe, and so away from someone to be guarded."""
        return command.partition(" ")[0] in ("move", "dash")

    def is_grappled(self, fight: InFight, fighter: Fighter[B]) -> bool:
        """Whether these rules keep an NPC from fleeing."""
        return False

    def risk_of_moving(self, fight: InFight, fighter: Fighter[B], goal: int) -> str:
        """A warning for someone about to `move` there, such as 'provokes Bob', from what they may know."""
        return ""

    def why_not_now(self, fight: InFight, fighter: Fighter[B], command: str) -> str:
        """The refusal of a command that answers no open prompt, where these rules can say more than 'not your turn'."""
        return ""

    # Rulings. They also reach hidden fighters, who have not arrived, and run on `between_fights` stand-ins.

    @abstractmethod
    def hurt(self, fight: InFight, fighter: Fighter[B], amount: int, kind: str) -> None:
        """Deal exactly this damage, past armor, with all that follows. `kind` is as typed: any word, or none."""

    @abstractmethod
    def heal(self, fight: InFight, fighter: Fighter[B], amount: int) -> None: ...

    @abstractmethod
    def adjust(self, fight: InFight, fighter: Fighter[B], field: str, value: str) -> str:
        """+combat/set, both as typed: `init`, health, conditions, ammunition. Gives the change in public words."""

    def award(self, fight: InFight, fighter: Fighter[B], amount: int) -> None:
        """Give `points`, or take them if negative."""
        raise Refused(f"The {self.key} rules have no points to award.")

    def balance(self, tables: T, sheet: S, vitals: V) -> int:
        """How many `points` a character has."""
        return 0

    # Effects, powers and improvised actions

    def turn_is_over(self, fight: InFight, fighter: Fighter[B], key: str) -> bool:
        """Whether all that the fighter did at the prompt with this key has been rolled for."""
        return not any(ask.reaction or (ask.fighter, ask.key) == (fighter.id, key) for ask in self.asks(fight))

    def traits_of(self, fight: InFight, fighter: Fighter[B]) -> Traits:
        """With any weaknesses, resistances and immunities that the sheet holds as `own_fields`."""
        return fighter.traits

    def take_wound(self, fight: InFight, fighter: Fighter[B], amount: int, kind: str) -> None:
        """As `hurt`, for damage that the engine has already told of, and scaled by `traits_of`."""
        self.hurt(fight, fighter, amount, kind)

    def could_take_action(self, fight: InFight, fighter: Fighter[B]) -> bool:
        """Whether `take_action` would be accepted from this fighter, whose turn it is."""
        return True

    def take_action(self, fight: InFight, fighter: Fighter[B], deed: Deed) -> None:
        """For the verbs `act` and `use`: spend what an attack would, and call `deeds.perform` when it comes off."""
        raise NotImplementedError

    def defense_roll(self, fight: InFight, fighter: Fighter[B]) -> Roll:
        """What a power's attack must beat. It is made unasked, and spends nothing."""
        return self.sheets.check(f"{fighter.name}'s defense", fighter.mod_terms("defense"), fight)

    def armor_against(self, fight: InFight, fighter: Fighter[B], damage_type: str) -> int:
        """What the fighter's own armor stops of a power's attack."""
        return 0

    @property
    def cost_unit(self) -> str:
        """What a power's cost is paid in. With none, it is paid in health."""
        return self.points

    def cost_balance(self, fight: InFight, fighter: Fighter[B]) -> int:
        return self.balance(fight.tables, fight.sheet(fighter), self.vitals_of(fight, fighter))

    def pay_cost(self, fight: InFight, fighter: Fighter[B], amount: int) -> None:
        self.award(fight, fighter, -amount)

    # What people see

    @abstractmethod
    def acting_order(self, fight: InFight) -> list[Fighter[B]]:
        """Everyone in play, as the board lists them. It gives no secret away."""

    @abstractmethod
    def health(self, fight: InFight, fighter: Fighter[B]) -> Health: ...

    @abstractmethod
    def card(self, fight: InFight, fighter: Fighter[B], viewer: Viewer) -> Card: ...

    def card_basis(self, fight: InFight, fighter: Fighter[B]) -> object:
        """All that `card`, `health` and `is_standing` read, other than the fighter, their sheet, the options and
        whether the viewer knows them. While none of that changes, their row is not drawn again. None always draws it.

        A subclass does not inherit it, since its own card may read more.
        """
        return None

    def card_in_words(self, fight: InFight, fighter: Fighter[B], cells: Mapping[str, str]) -> list[str]:
        """The cells of a `card` for a screen reader, each fit to follow 'with': '2 extra actions'."""
        return [f"{name.lower()} {cell}" for name, cell in cells.items() if cell]

    def scene(self, fight: InFight, viewer: Viewer) -> Scene:
        return Scene()

    @abstractmethod
    def actions(self, fight: InFight, fighter: Fighter[B]) -> list[Block]:
        """The body of +combat/actions: what this fighter can do, with figures from their own sheet."""

    @abstractmethod
    def rehearse(self, fight: InFight, fighter: Fighter[B], order: Order) -> Outcome:
        """For +odds: play one `attack` out on a throwaway copy, whoever's turn it is, against the default defense.

        If the fighter has a reaction open, `order` may instead be one of its choices: play that attack out against it.
        It calls the code that real attacks call, and rolls nothing beyond that one attack.
        """

    @abstractmethod
    def news(self, tables: T, options: Mapping[str, str]) -> dict[str, Page]:
        """Pages by lower-case topic, made from the tables. They include combat, weapons, armor and healing."""

    # Stored things

    @abstractmethod
    def check_tables(self, tables: T) -> Iterable[Mistake]:
        """What the types cannot catch: bad formulas and dice, names that lead nowhere."""

    def upgrade(self, what: Stored, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn JSON written at `version` into that of the next version."""
        return stored

    # Derived by the engine

    def new_rules(self) -> R:
        return self.rules_type()

    @cached_property
    def state_type(self) -> type[State[B, R]]:
        generic: Any = State
        state_type: type[State[B, R]] = generic[self.body_type, self.rules_type]
        return state_type

    @cached_property
    def state_decoder(self) -> msgspec.json.Decoder[State[B, R]]:
        return msgspec.json.Decoder(self.state_type)

    @cached_property
    def verbs_by_name(self) -> dict[str, Verb]:
        return {name: verb for verb in self.verbs for name in (verb.name, *verb.aliases)}

    @cached_property
    def all_options(self) -> tuple[Setting, ...]:
        return (*self.options, *(option for option in SHARED_OPTIONS if option.name not in self.overshadowed))

    @cached_property
    def overshadowed(self) -> dict[str, str]:
        """The defaults of the engine's options whose names these rules use for their own."""
        own = {option.name for option in self.options}
        return {option.name: option.default for option in SHARED_OPTIONS if option.name in own}

    @cached_property
    def earlier_options(self) -> dict[str, str]:
        return {option.name: option.earlier for option in self.all_options if option.earlier}

    @cached_property
    def default_options(self) -> dict[str, str]:
        return {option.name: option.default for option in self.all_options}

    @cached_property
    def default_orders(self) -> dict[str, str]:
        return {order.name: order.default for order in self.standing_orders}


AnyRuleset = Ruleset[Any, Any, Any, Any, Any]
