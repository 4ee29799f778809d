"""Writing a scene's log. All text here is plain."""

import time
from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction
from django.db.models import F
from django.utils import timezone
from evennia.objects.models import ObjectDB
from msgspec.structs import replace

from world.core import signals
from world.core.errors import Refused
from world.core.online import audience as present
from world.core.online import scene_in
from world.core.saving import once_saved, saving
from world.present import rooms
from world.scenes import memory, queries, reading, receipts
from world.scenes.memory import Heard
from world.scenes.models import TITLE_LIMIT, Line, Participant, Scene

MOST_LINES, MOST_CHARACTERS = 10_000, 5_000_000
MOST_MISSED = 999
_LINES_OF_WARNING = 100
_NOT_LOGGING = 0


def open_scene(room: ObjectDB) -> Scene | None:
    """The room's scene, whether logging or paused."""
    return Scene.objects.filter(room_id=room.id).exclude(status=Scene.Status.ENDED).first()


def room_of(scene: Scene) -> Any:
    """None once it has stopped."""
    return _room(scene.room_id) if scene.goes_on else None


def _room(room_id: int) -> Any:
    return ObjectDB.get_cached_instance(room_id) or ObjectDB.objects.filter(id=room_id).first()


def logging_id(room: ObjectDB) -> int:
    """The id of the scene being logged in the room, or 0. The database is asked once, not at every pose."""
    if room.ndb.logging_scene is None:
        scene = open_scene(room)
        room.ndb.logging_scene = scene.pk if scene and scene.status == Scene.Status.LOGGING else _NOT_LOGGING
    return int(room.ndb.logging_scene)


def is_logged(room_id: int | None) -> bool:
    return bool(room_id and (room := _room(room_id)) and logging_id(room))


def _remembered(room: ObjectDB, viewer: ObjectDB) -> list[Heard]:
    lines = memory.of(room).recent()
    closed = {each for each in {line.scene for line in lines} if each and not queries.scene_for([viewer.id], each)}
    return [line for line in lines if line.scene not in closed]


def _log_is_shut(room: ObjectDB) -> bool:
    return not (scene_in(room) or _attending(logging_id(room), present(room)))


def recent_lines(room: ObjectDB, viewer: ObjectDB) -> Sequence[Heard | Line]:
    """The end of the log, if one is being kept; otherwise what the room remembers, but for private scenes."""
    if scene_id := logging_id(room):
        if _log_is_shut(room):
            raise Refused("The people in this room's scene are away, and its log is private. Type +where to find them.")
        return queries.last_lines(scene_id, memory.MOST_LINES)
    return _remembered(room, viewer)


def time_of(line: Heard | Line) -> float:
    return line.time if isinstance(line, Heard) else float(line.time.timestamp())


def _since_leaving(room: ObjectDB, character: ObjectDB) -> list[Heard]:
    left = memory.of(room).left.get(character.id)
    lines = _remembered(room, character) if left and not (logging_id(room) and _log_is_shut(room)) else []
    return [line for line in lines if left and line.time > left and line.author_id != character.id]


def _logged_part(room: ObjectDB, character: ObjectDB) -> Participant | None:
    return queries.part_of(character.id, scene_id) if (scene_id := logging_id(room)) else None


def missed_lines(room: ObjectDB, character: ObjectDB) -> Sequence[Heard | Line]:
    """The first of those that the character may read and that have not reached them."""
    if part := _logged_part(room, character):
        lines = reading.unread(part, receipts.on_the_way(character, part.scene_id))
        return list(lines.defer("text", "source")[: memory.MOST_LINES])
    return _since_leaving(room, character)


def missed_count(room: ObjectDB, character: ObjectDB) -> int:
    """It stops one past MOST_MISSED."""
    if part := _logged_part(room, character):
        return reading.unread_count(part, receipts.on_the_way(character, part.scene_id), MOST_MISSED)
    return len(_since_leaving(room, character))


def record_combat(room_id: int, lines: list[str], fight: int | None = None, step: int | None = None) -> None:
    """Keep a step's public lines. If the caller's transaction rolls back, none is kept."""
    room = _room(room_id)
    if room is None or not lines:
        return
    heard = _log(
        room, [Heard(Line.Kind.COMBAT, "", line, time.time(), logging_id(room), fight, step) for line in lines]
    )

    def remember() -> None:
        _remember(room, heard)
        receipts.ask_room_soon(room)

    once_saved(remember)


def strike_combat(room_id: int | None, fight: int, first_step: int) -> None:
    """Drop the lines of steps that are taken back, as part of the caller's transaction."""
    struck = Line.objects.filter(fight=fight, step__gte=first_step)
    Scene.objects.filter(id__in=struck.values("scene_id")).update(revision=F("revision") + 1)
    struck.delete()
    if room := ObjectDB.get_cached_instance(room_id):
        once_saved(lambda: memory.of(room).strike(fight, first_step))


def record_pose(room: ObjectDB, author: ObjectDB, text: str, *, emit: bool = False, source: str = "") -> None:
    kind = Line.Kind.EMIT if emit else Line.Kind.POSE
    said = Heard(kind, author.key, text, time.time(), logging_id(room), author_id=author.id, source=source)
    _remember(room, _log(room, [said]))
    memory.of(room).posed[author.id] = said.time
    signals.announce(signals.pose_made, room=room.id, character=author.id, text=text, scene=said.scene)


def _remember(room: ObjectDB, lines: list[Heard]) -> None:
    """For lines that are about to be told to the room."""
    memory.of(room).add(lines)
    if lines[0].scene:
        receipts.expect_room(room, lines[0].scene, (lines[0].number, lines[-1].number))


def note_heard_until(room: ObjectDB, character: ObjectDB) -> None:
    """For someone whose connection has gone, or may have."""
    memory.of(room).left[character.id] = character.ndb.heard_until or time.time()


def note_departure(room: ObjectDB, character: ObjectDB, *, on_purpose: bool) -> None:
    """The last to walk out of a built room closes its story to whoever comes next. A dropped connection does not."""
    if not on_purpose:
        note_heard_until(room, character)
    if not on_purpose or scene_in(room):
        return
    memory.of(room).left[character.id] = time.time()
    if scene_id := logging_id(room):
        Participant.objects.filter(scene_id=scene_id, character_id=character.id).update(member=False)
    if not present(room):
        memory.of(room).forget()
        if scene_id and (scene := open_scene(room)):
            change_status(room, scene, Scene.Status.PAUSED)
            character.msg(f"You were the last to leave, so scene {scene.pk} is paused. To go on: +scene/resume there.")


def start(room: ObjectDB, title: str) -> Scene:
    if scene := open_scene(room):
        advice = "+scene/resume to go on with it, or " if scene.status == Scene.Status.PAUSED else ""
        raise Refused(f"Scene {scene.pk}, {scene.title}, is still open here. Type {advice}+scene/stop to end it.")
    with transaction.atomic():
        scene = Scene.objects.create(title=checked_title(title), room_id=room.id, room_name=room.key)
        _enroll(scene.pk, present(room), 0)
    room.ndb.logging_scene = None
    return scene


def change_status(room: ObjectDB, scene: Scene, status: str, note: str = "") -> None:
    """Pause, resume or end the room's scene. The note marks the place in the log."""
    scene.status, scene.touched = status, time.time()
    scene.ended = timezone.now() if status == Scene.Status.ENDED else None
    with transaction.atomic():
        scene.save(update_fields=["status", "ended", "touched"])
        noted = _append(scene.pk, [Heard(Line.Kind.NOTE, "", note, time.time())], bounded=False) if note else []
        if scene.ended:
            signals.announce(signals.scene_ended, scene=scene.pk)
    for line in noted:
        receipts.expect_room(room, scene.pk, (line.number, line.number))
    room.ndb.logging_scene = None


def retitle(scene: Scene, title: str) -> None:
    scene.title = checked_title(title)
    scene.save(update_fields=["title"])


def share(scene: Scene, shared: bool) -> None:
    scene.shared = shared
    scene.save(update_fields=["shared"])


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= TITLE_LIMIT:
        raise Refused(f"A scene needs a title of 1 to {TITLE_LIMIT} characters, such as: A Quiet Drink")
    return title


def _log(room: ObjectDB, lines: list[Heard]) -> list[Heard]:
    """Gives them with their numbers. A fight is never held up by the length of its scene."""
    first = lines[0]
    if not (scene_id := first.scene):
        return lines
    with saving() if first.fight is None else transaction.atomic(savepoint=False):
        lines = _append(scene_id, lines, bounded=first.fight is None)
        if not scene_in(room):
            _enroll_newcomers(scene_id, present(room), lines[0].number - 1)
        elif first.author_id:
            own = Participant.objects.filter(scene_id=scene_id, character_id=first.author_id)
            own.update(posed=first.time, name=first.author)
    if lines[0].number <= MOST_LINES - _LINES_OF_WARNING <= lines[-1].number:
        warning = f"Scene {scene_id} has room for {_LINES_OF_WARNING} more lines. Go on in a new one soon."
        once_saved(lambda: rooms.announce(room, warning))
    return lines


def _append(scene_id: int, lines: list[Heard], *, bounded: bool) -> list[Heard]:
    with connection.cursor() as cursor:  # By hand, since the ORM would take longer over these than over the lines.
        cursor.execute("SELECT last_line, size FROM scenes_scene WHERE id = %s", [scene_id])
        last, size = cursor.fetchone()
        size += sum(len(line.text) for line in lines)
        if bounded and (last >= MOST_LINES or size > MOST_CHARACTERS):
            raise Refused(
                f"That was not sent: a log holds {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters, and this one "
                "is full. Type +scene/pause to go on unlogged, or +scene/stop and begin another."
            )
        moved_on = [last + len(lines), size, lines[-1].time, scene_id]
        cursor.execute("UPDATE scenes_scene SET last_line = %s, size = %s, touched = %s WHERE id = %s", moved_on)
    lines = [replace(line, number=number) for number, line in enumerate(lines, last + 1)]
    columns = ("number", "kind", "author", "author_id", "text", "source", "fight", "step")
    Line.objects.bulk_create(
        Line(scene_id=scene_id, **{name: getattr(line, name) for name in columns}) for line in lines
    )
    return lines


def _attending(scene_id: int, people: list[ObjectDB]) -> dict[int, bool]:
    """Those of them who took part, each with whether they have stayed."""
    here = Participant.objects.filter(scene_id=scene_id, character_id__in=[each.id for each in people])
    return dict(here.values_list("character_id", "member"))


def _enroll_newcomers(scene_id: int, people: list[ObjectDB], read_to: int) -> None:
    """In a built room, a newcomer joins a scene only in the company of someone already in it."""
    if attending := _attending(scene_id, people):
        _enroll(scene_id, [each for each in people if each.id not in attending], read_to)
    if returned := [each for each, stayed in attending.items() if not stayed]:
        Participant.objects.filter(scene_id=scene_id, character_id__in=returned).update(member=True)


def _enroll(scene_id: int, people: list[ObjectDB], read_to: int) -> None:
    Participant.objects.bulk_create(
        Participant(scene_id=scene_id, character_id=each.id, name=each.key, read_to=read_to) for each in people
    )
