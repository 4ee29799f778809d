"""What sheet commands share: which ruleset, and whose sheet."""

from collections.abc import Sequence
from typing import Any

from commands.fights.base import FightCommand
from typeclasses.tracker import tracker_of
from world.core.errors import Refused
from world.core.matching import candidates, fold
from world.core.online import company
from world.core.person import Person
from world.engine.fight import AnyFighter
from world.engine.ruleset import AnyRuleset
from world.fights import access, characters
from world.people import finding
from world.present.markup import literal
from world.sheets import library
from world.sheets.profiles import Profile


class SheetCommand(FightCommand):
    """Any of them takes a ruleset as a switch."""

    help_category = "sheets"
    takes_ruleset = True

    def switch_names(self) -> Sequence[str]:
        return [*self.switches_allowed, *(library.rulesets() if self.takes_ruleset else ())]

    @property
    def action(self) -> str:
        """The switch that is not a ruleset."""
        actions = [name for name in self.switches if name not in library.rulesets()]
        if len(actions) > 1:
            raise Refused(f"Give /{actions[0]} or /{actions[1]}, not both. Type +help {self.key}.")
        return actions[0] if actions else ""

    @property
    def names_ruleset(self) -> bool:
        return any(name in library.rulesets() for name in self.switches)

    @property
    def ruleset(self) -> AnyRuleset:
        named = [name for name in self.switches if name in library.rulesets()]
        return library.rulesets()[named[-1]] if named else self.caller.ruleset_here()

    def character(self, typed: str) -> Any:
        return finding.player(self.caller, typed, company(self.place)) if typed.strip() else self.caller

    def npc_here(self, typed: str) -> AnyFighter | None:
        """The NPC of this room's fight that a name means, if it means no fighter who is a player."""
        tracker = tracker_of(self.place)
        if not (tracker and typed):
            return None
        shown = ("in", "hidden") if access.is_referee(tracker.live.record, self.person) else ("in",)
        named = {fighter.name: fighter for fighter in tracker.live.fight.state.fighters if fighter.presence in shown}
        found = [named[name] for name in candidates(typed, named)]
        if not any(fighter.npc for fighter in found):
            return None
        if fold(typed) != fold(found[0].name) and candidates(typed, [each.key for each in company(self.room)]):
            return None
        return self.select(typed)[0]

    def looked_at(self, typed: str) -> tuple[Profile, bool]:
        """Someone's profile, and whether the caller may know its figures."""
        if npc := self.npc_here(typed):
            return characters.npc_seen_by(self.person, self.live, npc)
        character = self.character(typed)
        return characters.seen_by(self.person, character, self.ruleset)

    def to_change(self, typed: str, doing: str) -> tuple[Any, Profile]:
        character = self.character(typed)
        return character, characters.to_change(self.person, Person.of(character), self.ruleset, doing)

    def tell_changed(self, character: Any, text: str) -> None:
        """Tell someone what staff did to them."""
        if character != self.caller:
            character.msg(literal(f"{self.caller.key} {text}"))
        character.send_vitals()
