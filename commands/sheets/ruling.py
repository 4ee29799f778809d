"""What the commands share that make a ruling on people, whether or not those are in a fight."""

from collections.abc import Callable
from typing import Any, NamedTuple

from commands.sheets.base import SheetCommand
from typeclasses.tracker import publish, tracker_of
from world.core.errors import Refused
from world.core.matching import fold
from world.core.person import Person
from world.engine.fight import AnyFighter
from world.engine.intents import Intent
from world.engine.naming import MOST_WORDS
from world.engine.ruleset import AnyRuleset
from world.fights import characters, seats
from world.fights.live import Live, Report, ids


class Subjects(NamedTuple):
    """Fighters of one fight, or else characters who are in none."""

    ruleset: AnyRuleset
    live: Live | None
    fighters: list[AnyFighter]
    people: list[Any]

    @property
    def ids(self) -> list[int]:
        return ids(self.fighters) if self.live else list(range(len(self.people)))


class RulingCommand(SheetCommand):
    help_category = "running a fight"

    def _here(self, typed: str) -> Subjects:
        return Subjects(self.live.ruleset, self.live, self.select(typed), [])

    def _one(self, character: Any) -> Subjects:
        seat = character.seated()
        if seat and (seat.live.ruleset is self.ruleset or not self.names_ruleset):
            return Subjects(seat.live.ruleset, seat.live, [seat.fighter], [])
        return Subjects(self.ruleset, None, [], [character])

    def _several(self, typed: str) -> Subjects:
        names = [name for name in (typed.split(",") if "," in typed else typed.split()) if name.strip()]
        people = list(dict.fromkeys(map(self.character, names[:MOST_WORDS])))
        for each in people:
            seats.require_free(Person.of(each), self.person, "name them along with someone outside it")
        return Subjects(self.ruleset, None, [], people)

    def subjects(self, typed: str) -> Subjects:
        """One name may mean anyone in the game. A list means fighters here, or else people who are not fighting."""
        fighting = tracker_of(self.place) is not None
        if self.npc_here(typed) or "*" in typed or (fighting and fold(typed) == "all"):
            return self._here(typed)
        readings: list[Callable[[str], Subjects]] = [self._here] * fighting
        if len(typed.replace(",", " ").split()) > 1:
            readings.append(self._several)
        refusals = []
        for reading in [lambda name: self._one(self.character(name)), *readings]:
            try:
                return reading(typed)
            except Refused as refusal:
                refusals.append(refusal)
        raise refusals[1 if readings and (fighting or "," in typed) else 0]

    def carry_out(self, subjects: Subjects, intent: Intent, reason: str, step: Callable[[Live], Report | None]) -> None:
        """In a fight it is a `step`. Outside one it is an entry in the ledger, with this reason."""
        if subjects.live is None:
            characters.rule(self.caller, subjects.people, subjects.ruleset, intent, reason)
        else:
            publish(subjects.live, step(subjects.live), self.caller)

    def mention_mock(self, subjects: Subjects) -> None:
        if subjects.live and subjects.live.record.mock and not subjects.fighters[0].npc:
            self.reply(f"{subjects.fighters[0].name} is in a mock fight, so that lasts only until they leave it.")
