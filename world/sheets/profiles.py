"""A character's sheet and vitals under one ruleset, as they stand now."""

import time
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from django.conf import settings

from world.engine import stored
from world.engine.dice import RandomDice
from world.engine.fight import AnyFight, AnyFighter
from world.engine.ruleset import AnyRuleset
from world.engine.view import Health
from world.ranks import is_staff
from world.sheets import library
from world.sheets.models import Sheet


class Person(NamedTuple):
    """Whoever acts or is acted on. Id 0 is the game itself, as when a deadline passes."""

    id: int
    name: str
    staff: bool = False

    @classmethod
    def of(cls, character: Any) -> "Person":
        return cls(character.id, character.key, is_staff(character))


THE_GAME = Person(0, "")


def day_seconds() -> float:
    return float(settings.SKIRMUSH.day_hours * 3600)


@dataclass
class Profile:
    person: Person
    ruleset: AnyRuleset
    tables: Any
    row: Sheet
    sheet: Any
    vitals: Any
    """With all healing up to `at`."""
    at: float
    health_in_fight: Health | None = None
    """As the board has it, which knows more than the vitals do: someone may be out cold."""

    @property
    def health(self) -> Health:
        return self.health_in_fight or self.ruleset.sheets.health(self.tables, self.sheet, self.vitals)

    @property
    def points(self) -> int:
        return self.ruleset.balance(self.tables, self.sheet, self.vitals)

    @property
    def days_to_heal(self) -> float | None:
        return self.ruleset.sheets.days_to_heal(self.tables, self.sheet, self.vitals)

    @property
    def wounded(self) -> bool:
        return self.health.current < self.health.maximum or self.days_to_heal != 0

    def as_fighter(self, fight: AnyFight, fighter: AnyFighter) -> "Profile":
        """As a fight has it. Only for reading."""
        return replace(
            self,
            tables=fight.tables,
            sheet=fight.sheet(fighter),
            vitals=self.ruleset.vitals_of(fight, fighter),
            health_in_fight=self.ruleset.health(fight, fighter),
        )

    def save(self, vitals: Any = None, since: float | None = None) -> None:
        """Store the sheet. The vitals stay as stored, with their healing clock running, unless new ones are given."""
        row, ruleset = self.row, self.ruleset
        if vitals is None:
            row.vitals = stored.encode(stored.decode(ruleset, "vitals", row.vitals, row.version))
        else:
            self.vitals, row.vitals, row.since = vitals, stored.encode(vitals), since or self.at
        row.sheet, row.version = stored.encode(self.sheet), ruleset.state_version
        row.save()


def profile(person: Person, ruleset: AnyRuleset, at: float | None = None) -> Profile:
    """Reads only. Someone with no stored sheet has the ruleset's starting one."""
    tables, rules, at = library.tables(ruleset), ruleset.sheets, at or time.time()
    row = Sheet.objects.filter(character_id=person.id, ruleset=ruleset.key).first() or Sheet(
        character_id=person.id,
        ruleset=ruleset.key,
        version=ruleset.state_version,
        sheet=stored.encode(rules.starting(tables)),
        vitals=stored.encode(rules.vitals_type()),
        since=at,
    )
    sheet = stored.decode(ruleset, "sheet", row.sheet, row.version)
    vitals = stored.decode(ruleset, "vitals", row.vitals, row.version)
    if at > row.since:
        dice = RandomDice(Random(f"{person.id} {row.since}"))
        vitals = rules.recover(tables, sheet, vitals, (at - row.since) / day_seconds(), dice)
    return Profile(person, ruleset, tables, row, sheet, vitals, at)
