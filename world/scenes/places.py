"""A scene's own room: making it, going there and back, and taking it away.

The room itself, `typeclasses.rooms.SceneRoom`, keeps strangers out and knows about its fights.
"""

from typing import Any

from evennia.utils.create import create_object

from world.core.online import scene_in
from world.present import visits
from world.scenes import service
from world.scenes.models import Guest, Scene

_ROOM = "typeclasses.rooms.SceneRoom"


def build(scene: Scene) -> Any:
    """As part of the caller's transaction. Its name gives nothing away, since fights and ledgers repeat it."""
    room = create_object(_ROOM, f"Scene {scene.pk}", nohome=True, attributes=[("scene", scene.pk)])
    scene.room_id = room.id
    scene.save(update_fields=["room_id"])
    return room


def way_back(character: Any) -> Any:
    """Where they were before they came into any scene's room."""
    before = character.db.before_scene
    return before if before and before.pk else character.standing_home()


def bring(character: Any, room: Any) -> bool:
    """Whether they are there now. Nobody is taken out of a fight, or moved while they are not connected."""
    if character.location not in (None, room) and not character.would_flee():
        character.move_to(room, move_type="teleport")
    return bool(character.location == room)


def send_back(character: Any, room: Any) -> None:
    """Someone who is not connected goes back when they return."""
    if character.location == room:
        character.move_to(way_back(character), move_type="teleport")


def note_move(character: Any, source: Any) -> None:
    if scene_in(character.location) and source is not None and not scene_in(source):
        character.db.before_scene = source
    elif scene_in(source) and not scene_in(character.location):
        del character.db.before_scene


def mend_before_connecting(character: Any) -> None:
    """Their scene may have stopped, or put them out, since they were last here."""
    if not character.db.before_scene:
        return
    last = character.location or character.db.prelogout_location
    if not (last and last.pk) or last.why_closed_to(character):
        character.location, character.db.prelogout_location = None, way_back(character)
        del character.db.before_scene


def take_away(room: Any) -> None:
    for character in list(room.contents_get(content_type="character")):
        send_back(character, room)
    visits.stir(room)
    room.delete()


def end(room: Any, scene: Scene, note: str = "") -> None:
    """Its fight is put by first, so that the log has that too."""
    room.put_fight_by()
    service.change_status(room, scene, Scene.Status.ENDED, note)
    scene.guests.exclude(role=Guest.Role.BARRED).delete()
