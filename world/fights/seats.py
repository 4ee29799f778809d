"""Seats: who is in which fight, and settling their wounds when they come out."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from world.core.errors import Refused
from world.core.leaves import count_of
from world.core.person import Person
from world.engine.belongings import carried_by
from world.engine.fight import AnyFight, AnyFighter
from world.engine.ruleset import AnyRuleset
from world.fights import models
from world.sheets import ledger
from world.sheets.profiles import Profile, profiles


def fights_of(character_id: int) -> list[models.Fight]:
    """One that is going on comes first, and then a real one. The others are paused, or mock."""
    # Most people have no seat, and building a query would cost several times as much as finding that out.
    if not count_of("fights_seat WHERE character_id = %s AND open", [character_id]):
        return []
    seated_in = list(models.Seat.objects.filter(character_id=character_id, open=True).values_list("fight_id"))
    records = [models.Fight.objects.get(pk=fight) for (fight,) in seated_in]
    return sorted(records, key=lambda record: (record.status != "active", record.mock, -record.pk))


def fight_of(character_id: int) -> models.Fight | None:
    return next(iter(fights_of(character_id)), None)


def _bars(held: models.Fight, wanted: models.Fight) -> bool:
    """Wounds can be in one real fight's keeping, and nobody can play two fights at once."""
    return bool(held.status == "active" or not (held.mock or wanted.mock))


def require_free(person: Person, asker: Person, doing: str, joining: models.Fight | None = None) -> None:
    """Refuse if the character has a seat, or one that keeps them from `joining`. `doing` completes 'before you ...'."""
    if record := next((held for held in fights_of(person.id) if joining is None or _bars(held, joining)), None):
        where = f"fight {record.pk} ({'paused' if record.status == 'paused' else 'in ' + record.room_name})"
        if person.id == asker.id:
            raise Refused(f"You are in {where}. Type +combat/leave before you {doing}.")
        where = "a fight" if record.scene_id else where
        raise Refused(f"{person.name} is in {where}, and must leave it before you {doing}.")


def seated(fight: AnyFight, status: str) -> dict[int, AnyFighter]:
    """Whose seats should be open."""
    if status == "ended":
        return {}
    return {fighter.character: fighter for fighter in fight.present if fighter.character is not None}


def elsewhere(record: models.Fight, characters: Collection[int]) -> models.Seat | None:
    """The open seat of any of them that keeps them from this fight."""
    others = models.Seat.objects.filter(character_id__in=characters, open=True).exclude(fight=record)
    return next((seat for seat in others if _bars(seat.fight, record)), None)


def take(record: models.Fight, names: Mapping[int, str], now: float | None) -> None:
    """`names` is by character. With no `now`, seats that were given up are given back as they were."""
    if not names:
        return
    if other := elsewhere(record, names):
        raise Refused(f"{names[other.character_id]} is now in fight {other.fight_id}, and must leave it first.")
    earlier = record.seats.filter(character_id__in=names)
    known = set(earlier.values_list("character_id", flat=True))
    if known:
        earlier.update(open=True, **({"taken": now} if now else {}))
    for character in names.keys() - known:
        if now is None:
            raise Refused(f"{names[character]} no longer exists, so the fight cannot go back to when they were in it.")
        record.seats.create(character_id=character, name=names[character], taken=now, mock=record.mock)


def give_up(record: models.Fight, characters: Collection[int]) -> None:
    if characters:
        record.seats.filter(character_id__in=characters).update(open=False)


def _as_they_came(record: models.Fight, ruleset: AnyRuleset, fighters: Mapping[int, AnyFighter]) -> list[Profile]:
    taken = dict(record.seats.filter(character_id__in=fighters, open=True).values_list("character_id", "taken"))
    return profiles({Person(each, fighter.name): taken[each] for each, fighter in fighters.items()}, ruleset)


def require_no_cure(record: models.Fight, before: AnyFight, after: AnyFight) -> None:
    """A referee who is not staff may mend what a fight did, but not the wounds that someone brought to it."""
    health = before.ruleset.health
    sitting = seated(before, "active")
    now = {character: health(after, after.fighter(fighter.id)).current for character, fighter in sitting.items()}
    mended = {each: fighter for each, fighter in sitting.items() if now[each] > health(before, fighter).current}
    for came in _as_they_came(record, before.ruleset, mended) if mended else ():
        if now[came.person.id] > came.health.current:
            raise Refused(
                f"That would heal wounds that {came.person.name} brought to this fight, which only staff can do. "
                "Heal no more than was lost here."
            )


def settle(record: models.Fight, fight: AnyFight, fighters: Mapping[int, AnyFighter], step: int, now: float) -> None:
    """Write fighters' wounds back to their characters. The ledger shows the change since each seat was taken."""
    changes = [
        (replace(came, at=now), fight.ruleset.vitals_of(fight, fighters[came.person.id]))
        for came in _as_they_came(record, fight.ruleset, fighters)
    ]
    carried = {character: carried_by(fighter) for character, fighter in fighters.items()}
    where = "" if record.scene_id else f" in {record.room_name}"  # Staff read the ledger.
    ledger.record(changes, "", f"fight {record.pk}{where}", record.pk, step, carried)
