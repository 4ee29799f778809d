"""The scenes that a player reads as they happen, from wherever they are."""

from typing import Any, NamedTuple

from world.core.errors import Refused
from world.scenes import queries, reading, receipts, service
from world.scenes.models import Guest


class Followed(NamedTuple):
    number: int
    title: str
    room: int
    plays: bool
    """Rather than watches."""
    unread: int = 0


def scenes_of(character: Any) -> list[Followed]:
    found = []
    for part in queries.memberships(character.id).select_related("scene"):
        scene, behind = part.scene, part.read_to < part.scene.last_line
        unread = reading.unread_count(part, receipts.on_the_way(character, scene.pk)) if behind else 0
        found.append(Followed(scene.pk, scene.title, scene.room_id, plays=True, unread=unread))
    watching = Guest.objects.filter(character_id=character.id, role=Guest.Role.WATCHING)
    rows = watching.values_list("scene_id", "scene__title", "scene__room_id")
    return sorted([*found, *(Followed(number, title, room, plays=False) for number, title, room in rows)])


def room_of(character: Any, scene_id: int) -> Any:
    scene = queries.scene_for([character.id], scene_id)
    room = scene and scene.own_room and scene.goes_on and service.room_of(scene)
    if not (room and character in room.followers()):
        raise Refused(f"You are not in scene {scene_id}. Type +scenes for yours.")
    return room
