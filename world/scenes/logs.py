"""Who may start, pause, share and read a scene's log, and who is told."""

import time
from typing import Any

from world.core.errors import Refused
from world.core.matching import number
from world.core.online import audience
from world.core.ranks import is_staff
from world.people.finding import by_ids, room_of
from world.present import markup
from world.present.addresses import web_address
from world.scenes import memory, queries, service
from world.scenes.models import Scene


def address(scene: Scene) -> str:
    return web_address(f"/scenes/{scene.pk}/")


def _open_in(room: Any) -> Scene:
    scene = service.open_scene(room)
    if scene is None:
        raise Refused("No scene is open here. Type +scene/start <title> to log one, or +scene/list for past ones.")
    return scene


def _require_part(character: Any, scene: Scene) -> None:
    if not queries.took_part(character.id, scene):
        raise Refused(f"Only those who took part in scene {scene.pk} can do that. Type +scene/list to see yours.")


def _tell_cast(scene: Scene, text: str) -> None:
    for person in by_ids([each.character_id for each in scene.participants.all()]):
        person.msg(markup.literal(text))


def readable(character: Any, typed: str) -> Scene:
    """The scene of that number; with none, the room's, or else the character's latest."""
    if typed:
        scene_id = number(typed.removeprefix("#"), "A scene's number", 1, queries.LARGEST_ID)
    elif default := service.open_scene(room_of(character)) or queries.latest_of(character.id):
        scene_id = default.pk
    else:
        raise Refused("You have no scenes yet. Type +scene/start <title> to log one here.")
    scene = queries.scene_for([character.id], scene_id)
    if scene is None:
        raise Refused(f"Scene {scene_id} is private or does not exist. Type +scene/list for those you can read.")
    return scene


def start(character: Any, title: str) -> None:
    room = room_of(character)
    scene = service.start(room, markup.clean(title))
    room.announce(
        f"{character.key} starts logging scene {scene.pk}: {scene.title}\n"
        "Poses and combat here are logged; pages, whispers and ooc are not. Anyone here can type +scene/pause."
    )


def pause(character: Any) -> None:
    scene = _open_in(room := room_of(character))
    if scene.status == Scene.Status.PAUSED:
        raise Refused("The log is already paused. Type +scene/resume to go on, or +scene/stop to end it.")
    service.change_status(room, scene, Scene.Status.PAUSED, "(The log was paused here.)")
    room.announce(f"{character.key} pauses the log. Nothing is logged until someone types +scene/resume.")


def resume(character: Any) -> None:
    scene = _open_in(room := room_of(character))
    if scene.status == Scene.Status.LOGGING:
        raise Refused("The scene is already being logged. Type +scene/pause to pause it.")
    # Otherwise anyone who found a paused scene could pose once, and so read all of it.
    _require_part(character, scene)
    service.change_status(room, scene, Scene.Status.LOGGING)
    room.announce(f"{character.key} resumes logging scene {scene.pk}: {scene.title}")


def stop(character: Any) -> None:
    scene = _open_in(room := room_of(character))
    if not is_staff(character) and any(queries.took_part(each.id, scene) for each in audience(room)):
        _require_part(character, scene)
    service.change_status(room, scene, Scene.Status.ENDED)
    sharing = "" if scene.shared else f", and open it to everyone with +scene/share {scene.pk}"
    room.announce(
        f"{character.key} ends scene {scene.pk}. Logging has stopped.\n"
        f"Those who took part can read it with +scene/log {scene.pk} or at {address(scene)}{sharing}."
    )


def retitle(character: Any, title: str) -> None:
    room = room_of(character)
    scene = service.open_scene(room) or queries.latest_of(character.id) or _open_in(room)
    _require_part(character, scene)
    service.retitle(scene, markup.clean(title))
    _tell_cast(scene, f"{character.key} renames scene {scene.pk}: {scene.title}")


def share(character: Any, scene: Scene, *, shared: bool) -> None:
    _require_part(character, scene)
    service.share(scene, shared)
    if shared:
        news = f"shares scene {scene.pk}, {scene.title}. Anyone can read it at {address(scene)}"
        news += f"\nTo make it private again, type +scene/unshare {scene.pk}."
    else:
        news = f"makes scene {scene.pk}, {scene.title}, private to those who took part."
    _tell_cast(scene, f"{character.key} {news}")


def clear_recap(character: Any) -> None:
    room = room_of(character)
    if service.logging_id(room):
        raise Refused("This scene is being logged, so +recap reads the log. Type +scene/pause or +scene/stop first.")
    memory.of(room).forget()
    room.announce(f"{character.key} clears this room's recap and pose order.")


def skip_pose(character: Any) -> None:
    room = room_of(character)
    memory.of(room).posed[character.id] = time.time()
    room.announce(f"<OOC> {character.key} skips this round of poses.")


def drop_from_order(character: Any) -> None:
    memory.of(room_of(character)).posed.pop(character.id, None)
