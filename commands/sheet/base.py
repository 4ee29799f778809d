"""What sheet commands share: which ruleset, and whose sheet."""

from typing import Any

from commands.fight.base import FightCommand
from commands.people import finding
from typeclasses.objects import literal
from typeclasses.tracker import audience, tracker_of
from world.engine.errors import Refused
from world.engine.fight import AnyFighter
from world.engine.matching import candidates, fold
from world.engine.ruleset import AnyRuleset
from world.fights import access, seats
from world.sheets import library
from world.sheets.profiles import Person, Profile, profile

RULESETS = tuple(library.rulesets())


class SheetCommand(FightCommand):
    """Any of them takes a ruleset as a switch."""

    help_category = "sheets"
    switches_allowed = RULESETS

    @property
    def action(self) -> str:
        """The switch that is not a ruleset."""
        actions = [name for name in self.switches if name not in RULESETS]
        if len(actions) > 1:
            raise Refused(f"Give /{actions[0]} or /{actions[1]}, not both. Type +help {self.key}.")
        return actions[0] if actions else ""

    @property
    def names_ruleset(self) -> bool:
        return any(name in RULESETS for name in self.switches)

    @property
    def ruleset(self) -> AnyRuleset:
        named = [name for name in self.switches if name in RULESETS]
        return library.rulesets()[named[-1]] if named else self.caller.ruleset_here()

    def character(self, typed: str) -> Any:
        return finding.player(self.caller, typed, audience(self.caller.location)) if typed.strip() else self.caller

    def npc_here(self, typed: str) -> AnyFighter | None:
        """The NPC of this room's fight that a name means, if it means no fighter who is a player."""
        tracker = tracker_of(self.caller.location)
        if not (tracker and typed):
            return None
        shown = ("in", "hidden") if access.is_referee(tracker.live.record, self.person) else ("in",)
        named = {fighter.name: fighter for fighter in tracker.live.fight.state.fighters if fighter.presence in shown}
        found = [named[name] for name in candidates(typed, named)]
        if not any(fighter.npc for fighter in found):
            return None
        if fold(typed) != fold(found[0].name) and candidates(typed, [each.key for each in audience(self.room)]):
            return None
        return self.select(typed)[0]

    def looked_at(self, typed: str) -> tuple[Profile, bool]:
        """Someone's profile, and whether the caller may know its figures."""
        if npc := self.npc_here(typed):
            live = self.live
            shown = profile(Person(0, npc.name), live.ruleset).as_fighter(live.fight, npc)
            return shown, access.viewer(live, self.person).knows(npc.id)
        character = self.character(typed)
        own, known = profile(Person.of(character), self.ruleset), character == self.caller or self.is_staff
        seat = character.seated()
        if seat is None or seat.live.ruleset is not own.ruleset:
            return own, known
        return own.as_fighter(seat.live.fight, seat.fighter), known or access.is_referee(seat.live.record, self.person)

    def to_change(self, typed: str, doing: str) -> tuple[Any, Profile]:
        """The caller, or for staff anyone. Someone in a fight is the fight's to change."""
        character = self.character(typed)
        if character != self.caller:
            self.require_staff()
        person = Person.of(character)
        seats.require_free(person, self.person, doing)
        return character, profile(person, self.ruleset)

    def tell_changed(self, character: Any, text: str) -> None:
        """Tell someone what staff did to them."""
        if character != self.caller:
            character.msg(literal(f"{self.caller.key} {text}"))
        character.send_vitals()
