"""A character's sheet and vitals under one ruleset, as they stand now."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any

import msgspec
from django.conf import settings

from world.core.person import THE_GAME as THE_GAME
from world.core.person import Person
from world.core.saving import insert_many
from world.engine import stored
from world.engine.belongings import NOTHING, Carried, carried_by
from world.engine.cards import Health
from world.engine.dice import RandomDice
from world.engine.fight import AnyFight, AnyFighter
from world.engine.part_words import HOURS_A_DAY
from world.engine.ruleset import AnyRuleset
from world.engine.state import Borne
from world.sheets import library
from world.sheets.models import UNTOUCHED, Sheet


def day_seconds() -> float:
    return float(settings.SKIRMUSH.day_hours * 3600)


def read_carried(text: str, seconds_since: float = 0) -> Carried:
    carried = NOTHING if text == "{}" else msgspec.json.decode(text, type=Carried)
    return carried.after(max(0, seconds_since) / day_seconds() * HOURS_A_DAY)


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
    carried: Carried = NOTHING
    """With its effects aged up to `at`."""
    effects_in_fight: tuple[Borne, ...] | None = None

    @property
    def effects(self) -> tuple[Borne, ...]:
        return self.carried.effects if self.effects_in_fight is None else self.effects_in_fight

    @property
    def health(self) -> Health:
        return self.health_in_fight or self.ruleset.sheets.health(self.tables, self.sheet, self.vitals)

    @property
    def approved(self) -> bool:
        return bool(self.row.status == Sheet.Status.APPROVED)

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
            carried=carried_by(fighter),
            effects_in_fight=tuple(fighter.effects),
        )

    def save(self, vitals: Any = None, since: float | None = None) -> None:
        """Store the sheet. The vitals stay as stored, with their healing clock running, unless new ones are given."""
        self.stage(vitals, since)
        self.row.save()

    def stage(self, vitals: Any = None, since: float | None = None) -> None:
        """As `save`, but leaving the writing to `save_vitals`."""
        row, ruleset = self.row, self.ruleset
        if vitals is None:
            row.vitals = stored.encode(stored.decode(ruleset, "vitals", row.vitals, row.version))
        else:
            self.vitals, row.vitals, row.since = vitals, stored.encode(vitals), since or self.at
            row.carried = stored.encode(self.carried)
        row.sheet, row.version = stored.encode(self.sheet), ruleset.state_version


def save_vitals(staged: Iterable[Profile]) -> None:
    """In one query, since a fight may hand back two hundred."""
    changed = ("version", "sheet", "vitals", "since", "carried")
    rows = [
        UNTOUCHED | {name: getattr(own.row, name) for name in ("character_id", "ruleset", *changed)} for own in staged
    ]
    updates = ", ".join(f"{name} = excluded.{name}" for name in changed)
    insert_many(Sheet._meta.db_table, rows, f"ON CONFLICT (character_id, ruleset) DO UPDATE SET {updates}")


def profile(person: Person, ruleset: AnyRuleset, at: float | None = None) -> Profile:
    """Reads only. Someone with no stored sheet has the ruleset's starting one."""
    return profiles({person: at}, ruleset)[0]


def profiles(moments: Mapping[Person, float | None], ruleset: AnyRuleset) -> list[Profile]:
    """Each as of its own moment, or of now."""
    found = Sheet.objects.filter(character_id__in=[person.id for person in moments], ruleset=ruleset.key)
    rows = {row.character_id: row for row in found}
    return [_profile(person, ruleset, at or time.time(), rows.get(person.id)) for person, at in moments.items()]


@lru_cache(maxsize=1024)
def _decoded_sheet(ruleset: AnyRuleset, text: str, version: int) -> Any:
    """A sheet is frozen and may keep what was worked out from it, which a large fight's end would do all over again."""
    return stored.decode(ruleset, "sheet", text, version)


def _profile(person: Person, ruleset: AnyRuleset, at: float, kept: Sheet | None) -> Profile:
    tables, rules = library.tables(ruleset), ruleset.sheets
    row = kept or Sheet(
        character_id=person.id,
        ruleset=ruleset.key,
        version=ruleset.state_version,
        sheet=stored.encode(rules.starting(tables)),
        vitals=stored.encode(rules.vitals_type()),
        since=at,
    )
    sheet = _decoded_sheet(ruleset, row.sheet, row.version)
    vitals = stored.decode(ruleset, "vitals", row.vitals, row.version)
    if at > row.since:
        dice = RandomDice(Random(f"{person.id} {row.since}"))
        vitals = rules.recover(tables, sheet, vitals, (at - row.since) / day_seconds(), dice)
    return Profile(person, ruleset, tables, row, sheet, vitals, at, carried=read_carried(row.carried, at - row.since))
