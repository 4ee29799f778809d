"""Lasting changes to vitals. Each is written with its reason, and can be taken back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Any

from world.engine import roster, stored
from world.engine.dice import RandomDice
from world.engine.errors import Refused
from world.engine.events import Event
from world.engine.fight import AnyFight, Fight
from world.engine.ruleset import AnyRuleset
from world.sheets import library
from world.sheets.models import LedgerEntry
from world.sheets.profiles import Person, Profile, profile
from world.sheets.saving import saving

TRUE_DICE = RandomDice(SystemRandom())


def record(
    before: Profile, vitals: Any, by: str, reason: str, fight: int | None = None, step: int | None = None
) -> None:
    """Give a character new vitals as of `before.at`. Call it inside a transaction."""
    after, row, ruleset = replace(before, vitals=vitals), before.row, before.ruleset
    LedgerEntry.objects.create(
        character_id=before.person.id,
        name=before.person.name,
        ruleset=ruleset.key,
        version=ruleset.state_version,
        at=before.at,
        by=by,
        reason=reason,
        health=after.health.current - before.health.current,
        points=after.points - before.points,
        before=stored.encode(stored.decode(ruleset, "vitals", row.vitals, row.version)),
        before_since=row.since,
        after=stored.encode(vitals),
        fight=fight,
        step=step,
    )
    before.save(vitals)


def _profile_of(entry: LedgerEntry) -> Profile:
    if entry.character_id is None:
        raise Refused(f"{entry.name} no longer exists, so that cannot be taken back.")
    return profile(Person(entry.character_id, entry.name), library.stored_ruleset(entry.ruleset))


def _mark_reversed(entry: LedgerEntry, by: str) -> None:
    entry.reversed_by = by
    entry.save(update_fields=["reversed_by"])


def restore(entry: LedgerEntry, by: str) -> bool:
    """Put back exactly what an entry replaced. False, with nothing done, if the vitals have changed since."""
    now = _profile_of(entry)
    if now.row.since != entry.at:
        return False
    now.save(stored.decode(now.ruleset, "vitals", entry.before, entry.version), entry.before_since)
    _mark_reversed(entry, by)
    return True


def reverse(entry: LedgerEntry, by: str) -> None:
    """Take an entry back: exactly if nothing has changed since, else by its figures."""
    if entry.reversed_by:
        raise Refused(f"{entry.reversed_by} has already reversed entry {entry.pk}.")

    def offset(fight: AnyFight) -> None:
        fighter, ruleset = fight.fighter(0), fight.ruleset
        if entry.health < 0:
            ruleset.heal(fight, fighter, -entry.health)
        elif entry.health:
            ruleset.hurt(fight, fighter, entry.health, "")
        if entry.points:
            ruleset.award(fight, fighter, -entry.points)

    with saving():
        if not restore(entry, by):
            now = _profile_of(entry)
            between_fights(now.ruleset, [now.person], offset, by, f"reversing entry {entry.pk}")
            _mark_reversed(entry, by)


def between_fights(
    ruleset: AnyRuleset, people: Sequence[Person], change: Callable[[AnyFight], None], by: str, reason: str
) -> list[Event]:
    """Let the rules of a fight work on people who are in none. They are its fighters, in the order given."""
    profiles = [profile(person, ruleset) for person in people]
    fight = Fight(ruleset, library.tables(ruleset), library.options(ruleset), TRUE_DICE)
    fight.between_fights = True
    for each in profiles:
        fighter = roster.enlist(fight, each.person.name, each.sheet, each.vitals)
        fighter.character, fighter.presence = each.person.id, "in"
    fight.count_present()
    change(fight)
    with saving():
        for each, fighter in zip(profiles, fight.present, strict=True):
            if (vitals := ruleset.vitals_of(fight, fighter)) != each.vitals:
                record(each, vitals, by, reason)
    return fight.events


def entries(character_id: int, most: int, *, skip: int = 0, points_only: bool = False) -> list[LedgerEntry]:
    found = LedgerEntry.objects.filter(character_id=character_id).order_by("-pk")
    return list((found.exclude(points=0) if points_only else found)[skip : skip + most])[::-1]
