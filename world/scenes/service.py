"""The only writer of scenes. All text here is plain."""

import time
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from evennia.objects.models import ObjectDB

from world.core import signals
from world.core.errors import Refused
from world.core.online import audience as present
from world.core.saving import once_saved
from world.scenes import memory, queries
from world.scenes.memory import Heard
from world.scenes.models import TITLE_LIMIT, Line, Participant, Scene

_NOT_LOGGING = 0


def open_scene(room: ObjectDB) -> Scene | None:
    """The room's scene, whether logging or paused."""
    return Scene.objects.filter(room_id=room.id).exclude(status=Scene.Status.ENDED).first()


def logging_id(room: ObjectDB) -> int:
    """The id of the scene being logged in the room, or 0. The database is asked once, not at every pose."""
    if room.ndb.logging_scene is None:
        scene = open_scene(room)
        room.ndb.logging_scene = scene.pk if scene and scene.status == Scene.Status.LOGGING else _NOT_LOGGING
    return int(room.ndb.logging_scene)


def recent_lines(room: ObjectDB, viewer: ObjectDB) -> Sequence[Heard | Line]:
    """The end of the log, if one is being kept; otherwise what the room remembers, but for private scenes."""
    if scene_id := logging_id(room):
        if not _attending(scene_id, room):
            raise Refused("The people in this room's scene are away, and its log is private. Type +where to find them.")
        return queries.last_lines(scene_id, memory.MOST_LINES)
    lines = memory.of(room).recent()
    closed = {each for each in {line.scene for line in lines} if each and not queries.scene_for([viewer.id], each)}
    return [line for line in lines if line.scene not in closed]


def time_of(line: Heard | Line) -> float:
    return line.time if isinstance(line, Heard) else float(line.time.timestamp())


def missed_count(room: ObjectDB, character: ObjectDB) -> int:
    """How many lines the room remembers from after the character left it."""
    remembered = memory.of(room)
    left = remembered.left.get(character.id)
    return sum(line.time > left for line in remembered.recent()) if left else 0


def record_combat(room_id: int, lines: list[str], fight: int | None = None, step: int | None = None) -> None:
    """Keep a step's public lines. If the caller's transaction rolls back, none is kept."""
    room = ObjectDB.get_cached_instance(room_id) or ObjectDB.objects.filter(id=room_id).first()
    if room is None or not lines:
        return
    heard = [Heard(Line.Kind.COMBAT, "", line, time.time(), logging_id(room), fight, step) for line in lines]
    _log(room, heard)
    once_saved(lambda: memory.of(room).add(heard))


def strike_combat(room_id: int | None, fight: int, first_step: int) -> None:
    """Drop the lines of steps that are taken back, as part of the caller's transaction."""
    Line.objects.filter(fight=fight, step__gte=first_step).delete()
    if room := ObjectDB.get_cached_instance(room_id):
        once_saved(lambda: memory.of(room).strike(fight, first_step))


def record_pose(room: ObjectDB, author: ObjectDB, text: str, *, emit: bool = False) -> None:
    kind = Line.Kind.EMIT if emit else Line.Kind.POSE
    heard = Heard(kind, author.key, text, time.time(), logging_id(room))
    _log(room, [heard])
    remembered = memory.of(room)
    remembered.add([heard])
    remembered.posed[author.id] = heard.time
    signals.announce(signals.pose_made, room=room.id, character=author.id, text=text, scene=heard.scene)


def note_departure(room: ObjectDB, character: ObjectDB, *, on_purpose: bool) -> None:
    """The last to walk out closes the room's story to whoever comes next. A dropped connection does not."""
    remembered = memory.of(room)
    remembered.left[character.id] = time.time()
    if on_purpose and not present(room):
        remembered.forget()
        if logging_id(room) and (scene := open_scene(room)):
            change_status(room, scene, Scene.Status.PAUSED)
            character.msg(f"You were the last to leave, so scene {scene.pk} is paused. To go on: +scene/resume there.")


def start(room: ObjectDB, title: str) -> Scene:
    if scene := open_scene(room):
        advice = "+scene/resume to go on with it, or " if scene.status == Scene.Status.PAUSED else ""
        raise Refused(f"Scene {scene.pk}, {scene.title}, is still open here. Type {advice}+scene/stop to end it.")
    with transaction.atomic():
        scene = Scene.objects.create(title=_checked(title), room_id=room.id, room_name=room.key)
        _enroll(scene.pk, present(room))
    room.ndb.logging_scene = None
    return scene


def change_status(room: ObjectDB, scene: Scene, status: str, note: str = "") -> None:
    """Pause, resume or end the room's scene. The note marks the place in the log."""
    scene.status = status
    scene.ended = timezone.now() if status == Scene.Status.ENDED else None
    with transaction.atomic():
        scene.save(update_fields=["status", "ended"])
        if note:
            Line.objects.create(scene=scene, kind=Line.Kind.NOTE, text=note)
        if scene.ended:
            signals.announce(signals.scene_ended, scene=scene.pk)
    room.ndb.logging_scene = None


def retitle(scene: Scene, title: str) -> None:
    scene.title = _checked(title)
    scene.save(update_fields=["title"])


def share(scene: Scene, shared: bool) -> None:
    scene.shared = shared
    scene.save(update_fields=["shared"])


def _checked(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= TITLE_LIMIT:
        raise Refused(f"A scene needs a title of 1 to {TITLE_LIMIT} characters, such as: A Quiet Drink")
    return title


def _log(room: ObjectDB, lines: list[Heard]) -> None:
    if scene_id := logging_id(room):
        with transaction.atomic(savepoint=False):
            Line.objects.bulk_create(
                Line(
                    scene_id=scene_id,
                    kind=line.kind,
                    author=line.author,
                    text=line.text,
                    fight=line.fight,
                    step=line.step,
                )
                for line in lines
            )
            # A newcomer joins a scene only in the company of someone already in it.
            if attending := _attending(scene_id, room):
                _enroll(scene_id, [each for each in present(room) if each.id not in attending])


def _attending(scene_id: int, room: ObjectDB) -> set[int]:
    here = Participant.objects.filter(scene_id=scene_id, character_id__in=[each.id for each in present(room)])
    return set(here.values_list("character_id", flat=True))


def _enroll(scene_id: int, people: list[ObjectDB]) -> None:
    Participant.objects.bulk_create(
        Participant(scene_id=scene_id, character_id=each.id, name=each.key) for each in people
    )
