"""Who may start, pause, share and read a scene's log, and who is told."""

from typing import Any

from world.core.errors import Refused
from world.core.matching import number
from world.core.online import audience, place_of
from world.core.ranks import is_staff
from world.people.finding import by_ids, room_of
from world.present import markup, rooms, visits
from world.present.addresses import web_address
from world.scenes import members, memory, queries, receipts, service
from world.scenes.models import Scene


def address(scene: Scene) -> str:
    return web_address(scene.path)


def here(character: Any) -> Scene:
    """Anyone whose lines it would log may know that it is there."""
    scene = service.open_scene(room_of(character))
    if scene is None:
        raise Refused("No scene is open here. Type +scene/start <title> to log one, or +scene/list for past ones.")
    return scene


def require_part(character: Any, scene: Scene) -> None:
    if not queries.took_part(character.id, scene):
        raise Refused(f"Only those who took part in scene {scene.pk} can do that. Type +scene/list to see yours.")


def tell_cast(scene: Scene, text: str) -> None:
    for person in by_ids([each.character_id for each in scene.participants.filter(out_at=None)]):
        person.msg(markup.literal(text))
    visits.stir(service.room_of(scene))


def _at_hand(character: Any) -> Scene | None:
    room = place_of(character)
    return (room and service.open_scene(room)) or queries.latest_of(character.id)


def readable(character: Any, typed: str) -> Scene:
    """The scene of that number; with none, the room's, or else the character's latest."""
    if typed:
        scene_id = number(typed.removeprefix("#"), "A scene's number", 1, queries.LARGEST_ID)
    elif default := _at_hand(character):
        scene_id = default.pk
    else:
        raise Refused("You have no scenes yet. Type +scene/new <title> to begin one, or +scene/start <title> here.")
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


def pause(character: Any, scene: Scene) -> None:
    room = members.reach(character, scene)
    if scene.status == Scene.Status.PAUSED:
        raise Refused("The log is already paused. Type +scene/resume to go on, or +scene/stop to end it.")
    service.change_status(room, scene, Scene.Status.PAUSED, "(The log was paused here.)")
    rooms.announce(room, f"{character.key} pauses the log. Nothing is logged until someone types +scene/resume.")
    receipts.ask_room(room)


def resume(character: Any, scene: Scene) -> None:
    """It also starts a stopped scene again, and keeps a quiet one from being stopped."""
    if scene.own_room and not scene.goes_on:
        members.reopen(character, scene)
        return
    room = members.reach(character, scene)
    if scene.status == Scene.Status.LOGGING and scene.reminded <= scene.touched:
        raise Refused("The scene is already being logged. Type +scene/pause to pause it.")
    # Otherwise anyone who found a paused scene could pose once, and so read all of it.
    require_part(character, scene)
    service.change_status(room, scene, Scene.Status.LOGGING)
    rooms.announce(room, f"{character.key} resumes logging scene {scene.pk}: {scene.title}")


def stop(character: Any, scene: Scene) -> None:
    if scene.own_room:
        members.stop(character, scene)
        return
    room = members.reach(character, scene)
    if not is_staff(character) and any(queries.took_part(each.id, scene) for each in audience(room)):
        require_part(character, scene)
    service.change_status(room, scene, Scene.Status.ENDED)
    sharing = "" if scene.shared else f", and open it to everyone with +scene/share {scene.pk}"
    rooms.announce(
        room,
        f"{character.key} ends scene {scene.pk}. Logging has stopped.\n"
        f"Those who took part can read it with +scene/log {scene.pk} or at {address(scene)}{sharing}.",
    )


def retitle(character: Any, title: str) -> None:
    scene = _at_hand(character) or here(character)
    require_part(character, scene)
    service.retitle(scene, markup.clean(title))
    tell_cast(scene, f"{character.key} renames scene {scene.pk}: {scene.title}")


def share(character: Any, scene: Scene, *, shared: bool) -> None:
    require_part(character, scene)
    service.share(scene, shared)
    if shared:
        news = f"shares scene {scene.pk}, {scene.title}. Anyone can read it at {address(scene)}"
        news += f"\nTo make it private again, type +scene/unshare {scene.pk}."
    else:
        news = f"makes scene {scene.pk}, {scene.title}, private to those who took part."
    tell_cast(scene, f"{character.key} {news}")


def clear_recap(character: Any) -> None:
    room = room_of(character)
    if service.logging_id(room):
        raise Refused("This scene is being logged, so +recap reads the log. Type +scene/pause or +scene/stop first.")
    memory.of(room).forget()
    rooms.announce(room, f"{character.key} clears this room's recap and pose order.")
