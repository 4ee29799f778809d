"""A stored fight, opened. Opening runs no rules, so correcting a rule never rewrites a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.person import Person
from world.engine import play, stored
from world.engine.cards import Health
from world.engine.events import Event
from world.engine.fight import AnyFight, AnyFighter, Fight
from world.engine.ruleset import AnyRuleset
from world.engine.state import Prompt, State
from world.engine.view import Drawn
from world.fights import models
from world.sheets import library
from world.sheets.ledger import TRUE_DICE

_EVENTS = msgspec.json.Decoder(list[Event])


class Closed(NamedTuple):
    """A fighter's last prompt to close, kept to tell a late answer to it from an answer to the next."""

    prompt: Prompt
    at: float
    step: int
    by: int
    skipped: bool


class Answer(NamedTuple):
    """The line that made a step, kept to tell a double press from a new command."""

    sender: int
    line: str
    step: int
    sent: float


@dataclass
class Live:
    record: models.Fight
    fight: AnyFight
    head: int
    touched: float
    """When a person last did anything."""
    more: bool = False
    """Automatic play has more to do."""
    unattended: float = 0
    """Whole steps since a person last did anything."""
    closed: dict[int, Closed] = field(default_factory=dict)
    last_answer: Answer | None = None
    absent: dict[int, float] = field(default_factory=dict)
    """When each fighting character who is not connected in the room was first missed."""
    announced: set[tuple[int, str]] = field(default_factory=set)
    """The turns that the room last heard of, by fighter and key."""
    shown: dict[int, dict[int, str]] = field(default_factory=dict)
    """By character: their open prompts' ids, each with the question as they last read it."""
    drawn: Drawn = field(default_factory=dict)

    @property
    def id(self) -> int:
        return int(self.record.pk)

    @property
    def ruleset(self) -> AnyRuleset:
        return self.fight.ruleset

    @property
    def active(self) -> bool:
        return bool(self.record.status == "active")

    @property
    def slow(self) -> bool:
        return self.fight.shared_option("slow") == "on"

    @property
    def by_inbox(self) -> bool:
        """Whether those whom it waits for may well be elsewhere, so that the inbox should tell them."""
        return bool(self.record.scene_id) or self.slow

    @property
    def step_size(self) -> float:
        """The share of a whole step that one of automatic play is."""
        return play.most_moves(self.fight) / play.MOST_MOVES

    def is_idle(self, prompt: Prompt) -> bool:
        """Whether the rules' own question would only invite an attack on nobody."""
        return not prompt.reaction and self.fight.decided and not self.ruleset.lingers(self.fight)

    def fighter_of(self, character_id: int) -> AnyFighter | None:
        """The character's fighter, if in play."""
        for fighter in self.fight.present:
            if fighter.character == character_id:
                return fighter
        return None


class Report(NamedTuple):
    """What a step did, for telling the room."""

    actor: Person
    events: list[Event]
    wounded: Mapping[int, Health] = {}
    """By character, what is left to those whom it hurt."""


def _require_readable(step: models.Step) -> None:
    if step.format > models.FORMAT:
        raise Refused(f"Fight {step.fight_id} was stored by a newer release of the game. Ask staff to upgrade.")


def state_of(ruleset: AnyRuleset, step: models.Step) -> State[Any, Any]:
    _require_readable(step)
    state: State[Any, Any] = stored.decode(ruleset, "state", step.state, step.version)
    return state


def events_of(step: models.Step) -> list[Event]:
    _require_readable(step)
    return _EVENTS.decode(step.events)


def sentences_of(step: models.Step) -> list[Event]:
    """Its events without their rolls."""
    return [replace(event, rolls=()) if event.rolls else event for event in events_of(step)]


def at_step(fight: AnyFight, step: models.Step) -> AnyFight:
    """The same fight as it stood after an earlier step."""
    return Fight(fight.ruleset, fight.tables, fight.options, TRUE_DICE, state_of(fight.ruleset, step), fight.sheets)


def open_fight(record: models.Fight) -> Live:
    ruleset = library.stored_ruleset(record.ruleset)
    steps = record.steps.order_by("-number")
    last = steps[0]
    state = state_of(ruleset, last)
    sheets = [stored.decode(ruleset, "sheet", row.sheet, row.version) for row in record.sheets.order_by("number")]
    options = ruleset.earlier_options | record.options
    fight = Fight(ruleset, library.thaw(ruleset, record.tables), options, TRUE_DICE, state, sheets)
    touched = steps.exclude(actor=0).values_list("at", flat=True).first() or record.started
    return Live(record, fight, last.number, touched)


def ids(fighters: list[AnyFighter]) -> list[int]:
    return [fighter.id for fighter in fighters]
