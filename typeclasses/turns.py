"""Which fights wait for a player who may not be watching them."""

from collections.abc import Iterator
from typing import Any

from evennia.objects.models import ObjectDB

from world.core.features import Notice
from world.fights import access, agreement, seats
from world.scenes import queries


def _wanted(room: Any, character_id: int) -> str:
    """A room whose fight is going on is always in memory, with its tracker."""
    tracker = room.ndb.tracker if room else None
    if not (tracker and tracker.live.by_inbox):
        return ""
    live = tracker.live
    request = agreement.request_for(live, room, character_id)
    if request and request["yours"]:
        return f"Fight {live.id} waits for you to agree to {request['text']}"
    return f"It is your move in fight {live.id}" if access.has_move(live, character_id) else ""


def awaits(room_id: int, character_id: int) -> bool:
    return bool(_wanted(ObjectDB.get_cached_instance(room_id), character_id))


def scene_with_fight(character_id: int) -> int:
    """One of their own scenes in which a fight is going on, or 0."""
    rooms = ((scene, ObjectDB.get_cached_instance(room_id)) for scene, room_id in queries.rooms_of(character_id))
    return next((scene for scene, room in rooms if room and room.ndb.tracker), 0)


def moves_due(character: Any) -> Iterator[Notice]:
    for scene, room_id in queries.rooms_of(character.id):
        if wanted := _wanted(ObjectDB.get_cached_instance(room_id), character.id):
            yield Notice(f"{wanted}, in scene {scene}. Type +in {scene}=+combat.", 1, f"/scenes/{scene}/")
    record = seats.fight_of(character.id)
    if record and not record.scene_id and (wanted := _wanted(record.room, character.id)):
        yield Notice(f"{wanted}, in {record.room_name}. Type +combat there.")
