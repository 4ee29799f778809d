"""Reading fights back, through the same filter as play. Nothing here writes, so web views may call it."""

from typing import Any, NamedTuple

from django.db.models import Q

from world.core.errors import Refused
from world.core.person import Person
from world.engine.events import BYSTANDER, Seen, Viewer, seen_by
from world.engine.privacy import with_sheets_private
from world.fights import models
from world.fights.live import Live, events_of, sentences_of
from world.scenes.queries import reads_scene

_SEARCHED = 200
_AT_ONCE = 10


class Told(NamedTuple):
    """One step as one viewer may know it."""

    number: int
    at: float
    voided: bool
    events: list[Seen]


def _involving(person: Person) -> Q:
    seated = models.Seat.objects.filter(character_id=person.id).values("fight_id")
    return Q(starter_id=person.id) | Q(referee_id=person.id) | Q(pk__in=seated)


def _within_sight(person: Person | None) -> Any:
    return models.Fight.objects.filter(Q(scene_id=0) | reads_scene([person.id] if person else [], "scene_id"))


def visible_to(person: Person | None) -> Any:
    """A queryset, newest first. A scene's fight is for its readers. A private one is for its own people, and staff."""
    fights = _within_sight(person).order_by("-pk")
    if person and person.staff:
        return fights
    return fights.filter(Q(private=False) | _involving(person) if person else Q(private=False))


def own_fights(person: Person) -> Any:
    return _within_sight(person).filter(_involving(person)).order_by("-pk")


def public_fights_of(character_id: int) -> Any:
    seated = models.Seat.objects.filter(character_id=character_id).values("fight_id")
    return visible_to(None).filter(pk__in=seated)


def was_used(ruleset: str) -> bool:
    return bool(models.Fight.objects.filter(ruleset=ruleset).exists())


def numbered(person: Person, number: int) -> models.Fight:
    record: models.Fight | None = visible_to(person).filter(pk=number).first()
    if record is None:
        raise Refused(f"There is no fight {number} that you can see. Type +combat/list for the numbers.")
    return record


def viewer_at(step: models.Step, viewer: Viewer) -> Viewer:
    """After an undo, a fighter's number may have passed to someone else, and their secrets must not go with it."""
    return BYSTANDER if step.voided and not viewer.referee else viewer


def told(live: Live, step: models.Step, viewer: Viewer) -> Told:
    viewer = viewer_at(step, viewer)
    events = (with_sheets_private(live.fight, viewer, event, undone=step.voided) for event in events_of(step))
    return Told(step.number, step.at, step.voided, seen_by(viewer, events))


def _without_sums(step: models.Step, viewer: Viewer) -> Told:
    return Told(step.number, step.at, step.voided, seen_by(viewer_at(step, viewer), sentences_of(step)))


def _stories(live: Live) -> Any:
    return live.record.steps.defer("state", "intent", "dice").order_by("-number")


def log(live: Live, viewer: Viewer, last: int, most: int) -> list[Told]:
    """Up to `most` steps, ending with step `last`, without their rolls."""
    steps = (_without_sums(step, viewer) for step in _stories(live).filter(number__lte=last)[:most])
    return [each for each in steps if each.events][::-1]


def secrets_lately(live: Live, viewer: Viewer, steps: int) -> list[str]:
    """What the viewer was told of the last steps that the room was not."""
    lines = []
    for step in reversed(_stories(live).filter(voided=False)[:steps]):
        events = sentences_of(step)
        public = {seen.line for seen in seen_by(BYSTANDER, events)}
        lines += [seen.line for seen in seen_by(viewer, events) if seen.line not in public]
    return lines


def rolled(live: Live, viewer: Viewer, number: int | None) -> Told:
    """The step of that number, or else the last in which the viewer saw a roll."""
    steps = _stories(live).filter(**({"number": number} if number else {"voided": False}))[:_SEARCHED]
    for step in steps.iterator(chunk_size=_AT_ONCE):
        if any(seen.rolls for seen in seen_by(viewer_at(step, viewer), events_of(step))):
            return told(live, step, viewer)
    nothing = (
        f"Step {number} has no roll that you can see" if number else "Nothing has been rolled yet that you can see"
    )
    raise Refused(f"{nothing}. Type +combat/log for the steps and their numbers.")
