"""Experience that comes by itself, where a game's settings say so: for a scene, and for a week."""

from datetime import UTC, datetime, timedelta
from itertools import islice

from django.conf import settings
from django.db.models import Sum

from world.core.online import connected
from world.core.person import Person
from world.core.saving import saving
from world.people import alts
from world.people.finding import by_ids
from world.scenes import queries
from world.sheets import approval, experience
from world.sheets.models import LedgerEntry, Sheet

POSES_TO_EARN = 3
_MOST_AT_ONCE = 10


def _monday() -> datetime:
    now = datetime.now(UTC)
    return (now - timedelta(days=now.weekday())).replace(hour=0, minute=0, second=0, microsecond=0)


def _eligible(people: list[Person], earned_for: str) -> list[Person]:
    ids = {person.id for person in people}
    if settings.SKIRMUSH.require_approval:
        ids = {each for each, status in approval.standings(ids).items() if status == Sheet.Status.APPROVED}
    paid = LedgerEntry.objects.filter(earned_for=earned_for).exclude(earned_for="")
    ids -= set(paid.values_list("character_id", flat=True))
    return [person for person in people if person.id in ids]


def _earn(person: Person, amount: int, earned_for: str) -> bool:
    """As much as the week's cap leaves. One that staff reversed still counts toward it."""
    earned = experience.entries(person.id).exclude(earned_for="").filter(at__gte=_monday().timestamp())
    amount = min(amount, settings.SKIRMUSH.xp_weekly_cap - (earned.aggregate(total=Sum("experience"))["total"] or 0))
    if amount > 0:
        with saving():
            experience.write(person, amount, "", earned_for, earned_for=earned_for)
        experience.tell(person, f"You earn {amount} experience for {earned_for}.")
    return amount > 0


def for_the_week(**_: object) -> None:
    """To those who connect in it, a few at a time."""
    if amount := settings.SKIRMUSH.xp_per_week:
        week = f"the week of {_monday():%Y-%m-%d}"
        due = _eligible([Person(each.id, each.key) for each in connected()], week)
        list(islice((person for person in due if _earn(person, amount, week)), _MOST_AT_ONCE))


def for_a_scene(scene: int, **_: object) -> None:
    """It takes two players, and one player's alts are one."""
    if amount := settings.SKIRMUSH.xp_per_scene:
        writers = [Person(each.id, each.key) for each in by_ids(queries.writers(scene, POSES_TO_EARN))]
        if len({min(alts.one_player(person.id)) for person in writers}) > 1:
            for person in _eligible(writers, f"scene {scene}"):
                _earn(person, amount, f"scene {scene}")
