"""A fight in memory: its state, the figures that it started with, and what a ruleset asks of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import blake2s
from typing import Any, Generic

import msgspec
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match
from world.core.words import listed
from world.engine import teams
from world.engine.dice import Dice
from world.engine.events import Event, Gist, Roll
from world.engine.guises import disguised
from world.engine.ruleset import Ruleset
from world.engine.state import B, Fighter, Prompt, R, S, State, T

DECLARED = "declared"
"""The kind of an event that announces an action. It is dropped when the answer follows in the same step."""
SEALED = "sealed"
"""The kind of an event that holds a secret order."""
MOST_EVENTS = 100
DRAWN = "The fight is a draw. Type +combat/stop to end it, or cancel to fight on."


def not_owned(name: str, item: str) -> str:
    return f"{name} has no {item}. Type +gear to see what there is to hand; staff can +gear/grant more."


class Fight(Dice, Generic[T, S, B, R]):
    """Rules change it in place; whoever must survive a failure works on a `copy`. It is also the rules' dice."""

    def __init__(
        self,
        ruleset: Ruleset[T, S, Any, B, R],
        tables: T,
        options: Mapping[str, str],
        dice: Dice,
        state: State[B, R] | None = None,
        sheets: Sequence[S] = (),
    ) -> None:
        self.ruleset = ruleset
        self.tables = tables
        self.options = {**ruleset.default_options, **options}
        self.dice = dice
        self.state: State[B, R] = State(ruleset.new_rules()) if state is None else state
        self.sheets = list(sheets)
        self.events: list[Event] = []
        self.quiet = False
        """Nobody is reading (odds, simulation), so rules may skip their wording."""
        self.between_fights = False
        """A stand-in for wounds and aid outside any fight: nobody has arrived and no turn is running."""
        self.ended: list[int] = []
        """Rounds that are over, but whose effects have not yet been settled."""
        self.entrances: list[Event] = []
        """What is to be told of a wave, once the round that brings it has been."""
        self.move = 0
        self.before_move: Callable[[], None] | None = None
        self._rigged = False
        self._backstage = False
        self._quarry: tuple[Fighter[B], Fighter[B]] | None = None
        self.present: list[Fighter[B]] = []
        """Who is in play, in order of joining. Hidden fighters and leavers are not, so rules never meet them."""
        self.count_present()

    def copy(self, dice: Dice) -> Fight[T, S, B, R]:
        state = self.ruleset.state_decoder.decode(msgspec.json.encode(self.state))
        return Fight(self.ruleset, self.tables, self.options, dice, state, self.sheets)

    def count_present(self) -> None:
        self.present = [fighter for fighter in self.state.fighters if fighter.presence == "in"]
        absent = [fighter for fighter in self.state.fighters if fighter.presence != "in" or fighter.debt]
        self.awaited = [fighter for fighter in absent if fighter.enters and fighter.presence == "hidden"]
        self.truants = [fighter for fighter in absent if not fighter.npc]

    def bring_in(self, *fighters: Fighter[B]) -> None:
        teams.fall_in(fighters, self.present, lambda mate: self.ruleset.is_standing(self, mate))
        for fighter in fighters:
            fighter.presence = "in"
            self.count_present()
            self.ruleset.arrive(self, fighter)

    def reveal(self, *fighters: Fighter[B]) -> None:
        for team in dict.fromkeys(fighter.team for fighter in fighters):
            names = [fighter.name for fighter in fighters if fighter.team == team]
            self.tell(
                "roster", f"{listed(names, limit=8)} appear{'s' * (len(names) == 1)}{team and ', on team '}{team}."
            )
        self.bring_in(*fighters)

    def take_out(self, fighter: Fighter[B]) -> None:
        if fighter.presence == "in":
            self.ruleset.depart(self, fighter)
            fighter.presence = "left"
        else:
            # One who was never revealed leaves no name behind for a refusal to give away.
            fighter.presence, fighter.name, fighter.team = "left", f"#{fighter.id}", ""
        fighter.queue, fighter.blanket, fighter.ending = [], "", None
        self.count_present()

    @property
    def rules(self) -> R:
        return self.state.rules

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def begun(self) -> bool:
        """False while the fight gathers. The ruleset opens round 1 at the first action."""
        return self.state.round > 0

    def next_round(self) -> None:
        """Count it, and bring in any wave that is due. What the old one's end brings is settled after `proceed`."""
        state = self.state
        if state.round and (state.marks or any(fighter.mods or fighter.effects for fighter in state.fighters)):
            self.ended.append(state.round)
        state.round += 1
        if due := [fighter for fighter in self.awaited if fighter.enters <= state.round]:
            told = len(self.events)
            self.reveal(*due)
            self.entrances += self.events[told:]
            del self.events[told:]

    @property
    def round_told(self) -> int:
        """The round as people know it."""
        return self.state.round - bool(self.state.unopened)

    def last_of(self, rounds: int | None) -> int | None:
        """The last of so many rounds, counting this one."""
        return max(self.round, 1) + rounds - 1 if rounds else None

    def rounds_left(self, last_round: int | None) -> int | None:
        return None if last_round is None else max(1, last_round - max(self.round, 1) + 1)

    @property
    def has_told_enough(self) -> bool:
        """For one step. Rules that can stop here and go on in the next say so with `is_midway`."""
        return len(self.events) >= MOST_EVENTS

    def fighter(self, fighter_id: int) -> Fighter[B]:
        return self.state.fighters[fighter_id]

    def sheet(self, fighter: Fighter[B]) -> S:
        return self.sheets[fighter.sheet]

    def keep_sheet(self, sheet: S) -> int:
        """A sheet's place in `sheets`. They are shared and stored once: to change one, keep a changed copy."""
        if sheet not in self.sheets:
            self.sheets.append(sheet)
        return self.sheets.index(sheet)

    def find(self, name: str, actor: Fighter[B] | None = None) -> Fighter[B]:
        """The fighter in play whom a typed name means. `me` is the actor."""
        for fighter in self.present:
            if fighter.name == name:
                return fighter
        typed = fold(name)
        if actor and typed in {"me", "self"}:
            return actor
        for fighter in self.state.fighters:
            # A leaver's whole name must not fall through to a longer one that begins with it.
            if fighter.presence == "left" and fold(fighter.name) == typed:
                raise Refused(f"{fighter.name} has left the fight. Type +combat to see who is in it.")
        named = {fighter.name: fighter for fighter in self.present}
        hint = f"In this fight: {listed(named, limit=12)}." if named else "Nobody has joined yet."
        return named[match(name, named, "fighter", hint)]

    def allies(self, fighter: Fighter[B]) -> list[Fighter[B]]:
        """Teammates in play, standing or not."""
        team = fighter.team
        return [other for other in self.present if other.team == team and other is not fighter] if team else []

    def foes(self, fighter: Fighter[B]) -> list[Fighter[B]]:
        """Those of other sides who still stand. For a tactic that has been given a target, that one alone."""
        if self._quarry and self._quarry[0] is fighter:
            return [self._quarry[1]]
        team, standing = fighter.team, self.ruleset.is_standing
        return [f for f in self.present if (f.team != team if team else f is not fighter) and standing(self, f)]

    @contextmanager
    def intent_on(self, fighter: Fighter[B], foe: Fighter[B]) -> Iterator[None]:
        self._quarry = fighter, foe
        try:
            yield
        finally:
            self._quarry = None

    def whim(self, fighter: Fighter[B], choices: int) -> int:
        """A number under `choices` for a tactic to vary by. It holds all through a round, and nobody can foresee it."""
        return blake2s(f"{self.state.whim} {self.state.round} {fighter.id}".encode()).digest()[0] % choices

    def note_attack(self, attacker: Fighter[B], *targets: Fighter[B]) -> None:
        """Call it as an attack is carried out. A player who strikes only at their own NPCs is off their team."""
        for target in targets:
            target.assailant = attacker.id
        team = "" if attacker.npc else attacker.team
        if team and all(target.team == team for target in targets) and any(target.npc for target in targets):
            attacker.team = ""
            self.tell("roster", f"{attacker.name} turns on team {team}, and now fights alone.")

    def sides(self) -> set[str | int]:
        """The sides with someone standing."""
        return {fighter.side for fighter in self.present if self.ruleset.is_standing(self, fighter)}

    @property
    def decided(self) -> bool:
        """The field is clear, and no wave is to come against those who hold it."""
        if not self.cleared:
            return False
        sides = self.sides() if self.awaited and not self.ruleset.is_drawn(self) else None
        return not (sides and any(fighter.side not in sides for fighter in self.awaited))

    @property
    def cleared(self) -> bool:
        """At most one side stands, or all have agreed to a draw."""
        first = next((fighter for fighter in self.present if self.ruleset.is_standing(self, fighter)), None)
        if first is None or self.ruleset.is_drawn(self):
            return True
        side = first.side
        return not any(f.side != side and self.ruleset.is_standing(self, f) for f in reversed(self.present))

    @staticmethod
    def distance(one: Fighter[B], other: Fighter[B]) -> int:
        return abs(one.position - other.position)

    def prompt_of(self, fighter: Fighter[B]) -> Prompt | None:
        for prompt in self.state.prompts:
            if prompt.fighter == fighter.id:
                return prompt
        return None

    def standing_order(self, fighter: Fighter[B], name: str) -> str:
        return fighter.orders.get(name) or self.ruleset.default_orders[name]

    def shared_option(self, name: str) -> str:
        """One of the engine's. Rules that have their own of that name leave it at its default."""
        return self.ruleset.overshadowed.get(name) or self.options[name]

    def may_take_up(self, fighter: Fighter[B], item: str) -> bool:
        return fighter.npc or item not in self.state.restricted or item in (*fighter.issued, *fighter.traits.granted)

    def require_own(self, fighter: Fighter[B], item: str) -> None:
        """Call it wherever gear is taken from the tables into someone's hands."""
        if not self.may_take_up(fighter, item):
            raise Refused(not_owned(fighter.name, item))

    def spares(self, fighter: Fighter[B]) -> bool:
        """Whether this fighter's death becomes being out cold."""
        return self.options["nonlethal"] == "on" and not fighter.npc

    def roll(self, sides: int, cuts: Sequence[int] = ()) -> int:
        while self.state.rigged:
            face = self.state.rigged.pop(0)
            if face <= sides:
                self._rigged = True
                return face
            self.events.append(Event("ruling", f"The set die {face} does not fit a d{sides}, and is dropped."))
        return self.dice.roll(sides, cuts)

    def pool(self, count: int, sides: int) -> list[int]:
        return super().pool(count, sides) if self.state.rigged else self.dice.pool(count, sides)

    def tell(
        self,
        kind: str,
        text: str = "",
        *,
        actor: Fighter[B] | None = None,
        rolls: Sequence[Roll] = (),
        private: Mapping[int, str] | None = None,
        referee: str = "",
        gist: Gist | None = None,
    ) -> None:
        """Record an event in plain sentences; see `Event` for who reads which.

        Kinds that mean something outside the ruleset: "attack" (a resolved attack: +combat/amend changes its actor's
        roll), "down" (someone falls or dies), "done" (a turn ends), "round", DECLARED and SEALED.
        """
        if self.quiet:
            return
        if self._backstage:
            text, private, referee = "", None, "(Hidden) " + (referee or " ".join((private or {}).values()) or text)
            gist = None
        if actor and actor.guises:
            text, referee = disguised(actor, text), disguised(actor, referee)
            private = {reader: disguised(actor, words) for reader, words in (private or {}).items()}
            gist = gist and replace(gist, more=disguised(actor, gist.more))
        event = Event(kind, text, dict(private or {}), referee, None, tuple(rolls), self._rigged, self.move, gist)
        if actor:
            event.actor, event.automatic = actor.id, actor.name if actor.auto and actor.npc and text else ""
        self.events.append(event)
        if text:
            self._rigged = False

    @contextmanager
    def concerning(self, fighter: Fighter[B]) -> Iterator[None]:
        """Whatever is told inside this about a hidden fighter reaches the referee alone."""
        before, self._backstage = self._backstage, fighter.presence == "hidden"
        try:
            yield
        finally:
            self._backstage = before


AnyFight = Fight[Any, Any, Any, Any]
AnyFighter = Fighter[Any]
