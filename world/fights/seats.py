"""Seats: who is in which fight, and settling their wounds when they come out."""

from world.engine.errors import Refused
from world.engine.fight import AnyFight, AnyFighter
from world.fights import models
from world.sheets import ledger
from world.sheets.profiles import Person, profile


def fight_of(character_id: int) -> models.Fight | None:
    # Most people have no seat, and building the join would cost several times as much as finding that out.
    seated_in = list(models.Seat.objects.filter(character_id=character_id, open=True).values_list("fight_id"))
    return models.Fight.objects.get(pk=seated_in[0][0]) if seated_in else None


def require_free(person: Person, asker: Person, doing: str) -> None:
    """Refuse if the character has a seat. `doing` completes 'before you ...'."""
    if record := fight_of(person.id):
        where = f"fight {record.pk} ({'paused' if record.status == 'paused' else 'in ' + record.room_name})"
        if person.id == asker.id:
            raise Refused(f"You are in {where}. Type +combat/leave before you {doing}.")
        raise Refused(f"{person.name} is in {where}, and must leave it before you {doing}.")


def seated(fight: AnyFight, status: str) -> dict[int, AnyFighter]:
    """Whose seats should be open."""
    if status == "ended":
        return {}
    return {fighter.character: fighter for fighter in fight.present if fighter.character is not None}


def take(record: models.Fight, character_id: int, name: str, now: float | None) -> None:
    """With no `now`, a seat that was given up is given back as it was."""
    if other := fight_of(character_id):
        raise Refused(f"{name} is now in fight {other.pk}, and must leave it first.")
    if record.seats.filter(character_id=character_id).update(open=True, **({"taken": now} if now else {})):
        return
    if now is None:
        raise Refused(f"{name} no longer exists, so the fight cannot go back to when they were in it.")
    record.seats.create(character_id=character_id, name=name, taken=now)


def give_up(record: models.Fight, character_id: int) -> None:
    record.seats.filter(character_id=character_id).update(open=False)


def require_no_cure(record: models.Fight, before: AnyFight, after: AnyFight) -> None:
    """A referee who is not staff may mend what a fight did, but not the wounds that someone brought to it."""
    health = before.ruleset.health
    for character, fighter in seated(before, "active").items():
        now = health(after, after.fighter(fighter.id)).current
        if now > health(before, fighter).current:
            taken = record.seats.get(character_id=character).taken
            if now > profile(Person(character, fighter.name), before.ruleset, taken).health.current:
                raise Refused(
                    f"That would heal wounds that {fighter.name} brought to this fight, which only staff can do. "
                    "Heal no more than was lost here."
                )


def settle(record: models.Fight, fight: AnyFight, fighter: AnyFighter, step: int, now: float) -> None:
    """Write a fighter's wounds back to the character. The ledger shows the change since the seat was taken."""
    seat = record.seats.get(character_id=fighter.character, open=True)
    before = profile(Person(seat.character_id, fighter.name), fight.ruleset, seat.taken)
    before.at = now
    vitals = fight.ruleset.vitals_of(fight, fighter)
    ledger.record(before, vitals, "", f"fight {record.pk} in {record.room_name}", record.pk, step)
