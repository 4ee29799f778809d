"""Lasting changes to vitals and belongings. Each is written with its reason, and can be taken back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import SystemRandom
from typing import Any

from world.core.errors import Refused
from world.core.person import Person
from world.core.saving import insert_many, saving
from world.engine import belongings, roster, stored
from world.engine.belongings import Carried
from world.engine.dice import RandomDice
from world.engine.events import Event
from world.engine.fight import AnyFight, Fight
from world.engine.ruleset import AnyRuleset
from world.sheets import library, owning
from world.sheets.models import LedgerEntry
from world.sheets.profiles import Profile, profiles, read_carried, save_vitals

TRUE_DICE = RandomDice(SystemRandom())


def record(
    changes: Sequence[tuple[Profile, Any]],
    by: str,
    reason: str,
    fight: int | None = None,
    step: int | None = None,
    carried: Mapping[int, Carried] | None = None,
) -> None:
    """Give each character new vitals, as of their profile's moment. Call it inside a transaction.

    `carried` is by character, for those whose belongings change too.
    """
    shared, rows = {"by": by, "fight": fight, "step": step, "reversed_by": ""}, []
    for before, vitals in changes:
        now = (carried or {}).get(before.person.id, before.carried)
        words = ", ".join(belongings.changes_in_words(before.carried, now)) if now != before.carried else ""
        rows.append(_entry(before, vitals) | shared | {"reason": ": ".join(filter(None, (reason, words)))})
        before.carried = now
        before.stage(vitals)
        rows[-1]["carried_after"] = before.row.carried
    insert_many(LedgerEntry._meta.db_table, rows)
    save_vitals(before for before, _ in changes)


def _entry(before: Profile, vitals: Any) -> dict[str, object]:
    after, row, ruleset = replace(before, vitals=vitals), before.row, before.ruleset
    return {
        "character_id": before.person.id,
        "name": before.person.name,
        "ruleset": ruleset.key,
        "version": ruleset.state_version,
        "at": before.at,
        "health": after.health.current - before.health.current,
        "points": after.points - before.points,
        "before": stored.encode(stored.decode(ruleset, "vitals", row.vitals, row.version)),
        "before_since": row.since,
        "after": stored.encode(vitals),
        "carried_before": row.carried,
    }


def _person_of(entry: LedgerEntry) -> Person:
    if entry.character_id is None:
        raise Refused(f"{entry.name} no longer exists, so that cannot be taken back.")
    return Person(entry.character_id, entry.name)


def _mark_reversed(entries: Sequence[LedgerEntry], by: str) -> None:
    LedgerEntry.objects.filter(pk__in=[entry.pk for entry in entries]).update(reversed_by=by)


def restore(entries: Sequence[LedgerEntry], by: str) -> LedgerEntry | None:
    """Put back exactly what some entries of one ruleset replaced, the newest first.

    If anyone's vitals have changed since, it does nothing and gives their entry.
    """
    if not entries:
        return None
    ruleset = library.stored_ruleset(entries[0].ruleset)
    now = {own.person.id: own for own in profiles(dict.fromkeys(map(_person_of, entries)), ruleset)}
    for entry in entries:
        own = now[entry.character_id]
        if own.row.since != entry.at:
            return entry
        own.carried = read_carried(entry.carried_before)
        own.stage(stored.decode(ruleset, "vitals", entry.before, entry.version), entry.before_since)
    save_vitals(now.values())
    _mark_reversed(entries, by)
    return None


def numbered(number: int) -> tuple[LedgerEntry, Person]:
    """An entry, and whose it is."""
    entry: LedgerEntry | None = LedgerEntry.objects.filter(pk=number).first()
    if entry is None or entry.character is None:
        raise Refused("There is no such entry. Type +ledger <name> for the numbers.")
    return entry, Person.of(entry.character)


def settled_since(fight: int, step: int) -> list[LedgerEntry]:
    """The newest first."""
    return list(LedgerEntry.objects.filter(fight=fight, step__gte=step, reversed_by="").order_by("-pk"))


def require_standing(entry: LedgerEntry) -> None:
    if entry.reversed_by:
        raise Refused(f"{entry.reversed_by} has already reversed entry {entry.pk}.")


def reverse(entry: LedgerEntry, by: str) -> None:
    """Take an entry back: exactly if nothing has changed since, else by its figures."""
    require_standing(entry)

    def offset(fight: AnyFight) -> None:
        fighter, ruleset = fight.fighter(0), fight.ruleset
        if entry.health < 0:
            ruleset.heal(fight, fighter, -entry.health)
        elif entry.health:
            ruleset.hurt(fight, fighter, entry.health, "")
        if entry.points:
            ruleset.award(fight, fighter, -entry.points)
        before = read_carried(entry.carried_before, entry.at - entry.before_since)
        now = belongings.undone(belongings.carried_by(fighter), before, read_carried(entry.carried_after))
        fighter.traits, fighter.effects = now.traits, list(now.effects)

    with saving():
        if restore([entry], by):
            ruleset = library.stored_ruleset(entry.ruleset)
            between_fights(ruleset, [_person_of(entry)], offset, by, f"reversing entry {entry.pk}")
            _mark_reversed([entry], by)


def between_fights(
    ruleset: AnyRuleset, people: Sequence[Person], change: Callable[[AnyFight], None], by: str, reason: str
) -> list[Event]:
    """Let the rules of a fight work on people who are in none. They are its fighters, in the order given."""
    before = profiles(dict.fromkeys(people), ruleset)
    fight = Fight(ruleset, library.tables(ruleset), library.options(ruleset), TRUE_DICE)
    fight.between_fights = True
    fight.state.restricted = owning.restricted(ruleset, fight.tables)
    for each in before:
        fighter = roster.enlist(fight, each.person.name, each.sheet, each.vitals)
        fighter.character, fighter.presence = each.person.id, "in"
        fighter.traits, fighter.effects = each.carried.traits, list(each.carried.effects)
    fight.count_present()
    change(fight)
    after = zip(before, (ruleset.vitals_of(fight, fighter) for fighter in fight.present), strict=True)
    carried = {each.person.id: belongings.carried_by(fight.fighter(place)) for place, each in enumerate(before)}
    changed = [(own, vitals) for own, vitals in after if (vitals, carried[own.person.id]) != (own.vitals, own.carried)]
    with saving():
        record(changed, by, reason, carried=carried)
    return fight.events


def entries(character_id: int, most: int, *, skip: int = 0, points_only: bool = False) -> list[LedgerEntry]:
    found = LedgerEntry.objects.filter(character_id=character_id).order_by("-pk")
    return list((found.exclude(points=0) if points_only else found)[skip : skip + most])[::-1]
