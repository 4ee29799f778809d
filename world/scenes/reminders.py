"""What waits for a player in their scenes, and what becomes of a scene that has gone quiet."""

import time
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db.models import F, Q

from world.core.features import Notice
from world.core.leaves import MOST_COUNTED, count_of
from world.core.saving import saving
from world.core.words import counted, counted_up_to
from world.people.finding import by_ids
from world.present import notices
from world.scenes import members, memory, queries, reading, receipts, service
from world.scenes.models import Guest, Scene

_A_DAY = 86_400
_SLOW_PATIENCE = 2
_MOST_NAMED = 5
_MOST_AT_ONCE = 2


def _missed_here(character: Any) -> str:
    if not (count := service.missed_count(character.location, character)):
        return ""
    return f"You missed {counted_up_to(service.MOST_MISSED, count, 'line')} here. Type +recap to catch up."


def on_connecting(character: Any) -> str:
    """What they missed in their room, unless the inbox says it, as it does for the members of a log."""
    scene_id = service.logging_id(character.location)
    is_member = scene_id and queries.members(scene_id).filter(character_id=character.id).exists()
    return "" if is_member else _missed_here(character)


def unread(character: Any) -> Iterator[Notice]:
    if not queries.has_any_part(character.id, "part.read_to < scene.last_line"):
        return
    here = service.logging_id(character.location) if character.location else 0
    parts = list(reading.behind(character.id)[: _MOST_NAMED + 1])
    for part in parts[:_MOST_NAMED]:
        number = part.scene_id
        if number == here:
            if missed := _missed_here(character):
                yield Notice(missed, 1, f"/scenes/{number}/", "+recap")
        elif count := reading.unread_count(part, receipts.on_the_way(character, number)):
            text = (
                f"Scene {number} has {counted_up_to(MOST_COUNTED, count, 'unread line')}. Type +scene/unread {number}."
            )
            yield Notice(text, 1, f"/scenes/{number}/", f"+scene/unread {number}")
    if parts[_MOST_NAMED:]:
        yield Notice("More of your scenes have unread lines. Type +scenes.", 1, "/scenes/", "+scenes")


def invitations(character: Any) -> Iterator[Notice]:
    if not count_of("scenes_guest WHERE character_id = %s", [character.id]):
        return
    invited = Guest.objects.filter(character_id=character.id, role=Guest.Role.INVITED)
    for number, title in invited.values_list("scene_id", "scene__title")[:_MOST_NAMED]:
        how = f"Type +scene/join {number}, or +scene/leave {number} to decline."
        text = f"You are invited to scene {number}, {title}. {how}"
        yield Notice(text, 1, f"/scenes/{number}/", f"+scene/join {number}")


def _quiet_words(scene: Scene) -> str:
    days = counted(max(round((scene.reminded + _patience(scene) - time.time()) / _A_DAY), 1), "day")
    return (
        f"Scene {scene.pk}, {scene.title}, has gone quiet, and stops in {days} with its log kept. "
        f"Pose in it, or type +scene/resume {scene.pk} to keep it going."
    )


def gone_quiet(character: Any) -> Iterator[Notice]:
    if not (settings.SKIRMUSH.scene_idle_days and queries.has_any_part(character.id, "scene.reminded > scene.touched")):
        return
    quiet = queries.memberships(character.id).filter(scene__reminded__gt=F("scene__touched"))
    for part in quiet.select_related("scene")[:_MOST_NAMED]:
        yield Notice(_quiet_words(part.scene), 1, part.scene.path)


def _patience(scene: Scene) -> float:
    return float(settings.SKIRMUSH.scene_idle_days * _A_DAY * (_SLOW_PATIENCE if scene.pace == Scene.Pace.SLOW else 1))


def tend_quiet_scenes() -> None:
    """A reminder, and as long again after it, so that a game that was down stops nothing unannounced."""
    if not (seconds := settings.SKIRMUSH.scene_idle_days * _A_DAY):
        return
    now, due = time.time(), Q()
    for pace, wait in ((Scene.Pace.LIVE, seconds), (Scene.Pace.SLOW, seconds * _SLOW_PATIENCE)):
        due |= Q(pace=pace, touched__lt=now - wait, reminded__lt=now - wait)
    for scene in Scene.objects.filter(due, own_room=True, status__in=queries.GOING_ON)[:_MOST_AT_ONCE]:
        room, row = service.room_of(scene), Scene.objects.filter(pk=scene.pk)
        if scene.status == Scene.Status.PAUSED and memory.of(room).recent():
            row.update(touched=now)  # They are playing with the log off.
        elif scene.reminded > scene.touched:
            note = f"(It went quiet, and was stopped here. +scene/resume {scene.pk} goes on with it.)"
            members.close(room, scene, f"Scene {scene.pk} has gone quiet, so it has stopped.", note)
        else:
            with saving():
                row.update(reminded=now)
            scene.reminded = now
            for member in by_ids([each.character_id for each in queries.members(scene.pk)]):
                notices.tell(member, _quiet_words(scene))
