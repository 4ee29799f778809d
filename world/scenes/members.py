"""Scenes in rooms of their own: beginning and stopping one, and who is in it."""

from typing import Any

from world.core.errors import Refused
from world.core.online import audience
from world.core.person import Person
from world.core.ranks import is_staff
from world.core.rates import Rate
from world.core.saving import saving
from world.people import alts, finding, personas
from world.present import markup, notices, rooms, visits
from world.present.addresses import web_address
from world.scenes import places, queries, receipts, service
from world.scenes.models import Guest, Participant, Scene

MOST_OWNED, MOST_JOINED, MOST_IN_A_SCENE, MOST_IN_THE_GAME = 10, 30, 50, 1_000
BEGINNING, INVITING = Rate(10, 10, "new scenes"), Rate(60, 10, "invitations")
Role = Guest.Role


def _is_member(character: Any, scene: Scene) -> bool:
    return bool(queries.members(scene.pk).filter(character_id=character.id).exists())


def why_out_of_reach(character: Any, scene: Scene) -> str:
    """Why someone who may read a scene cannot play in it just now, or nothing."""
    if scene.readable_to is not None:
        return f"You were put out of scene {scene.pk}. Type +scenes for others."
    if not scene.goes_on:
        again = f", or +scene/resume {scene.pk} to go on with it" if scene.own_room else ""
        return f"Scene {scene.pk} has stopped. Type +scene/log {scene.pk} to read it{again}."
    if scene.own_room:
        return "" if _is_member(character, scene) else f"You are not in scene {scene.pk}. Type +scene/join {scene.pk}."
    if character.location and character.location.id == scene.room_id:
        return ""
    return f"Scene {scene.pk} is played in a built room, {scene.room_name}. Go there, or type +scene/new <title>."


def reach(character: Any, scene: Scene) -> Any:
    """The room of a scene in which they may play."""
    if reason := why_out_of_reach(character, scene):
        raise Refused(reason)
    return service.room_of(scene)


def _own_room(scene: Scene) -> Any:
    if not scene.own_room:
        raise Refused(f"Scene {scene.pk} belongs to a built room, {scene.room_name}. People come and go on foot.")
    if not scene.goes_on:
        raise Refused(f"Scene {scene.pk} has stopped. One of its cast can type +scene/resume {scene.pk}.")
    return service.room_of(scene)


def require_owner(character: Any, scene: Scene, doing: str) -> None:
    if character.id != scene.owner:
        owner = "".join(finding.names_of([scene.owner]))
        raise Refused(f"Only {owner}, who owns scene {scene.pk}, can {doing}. Ask them, or type +scene/leave.")


def _require_room_to_own(character: Any) -> None:
    going_on = Scene.objects.filter(own_room=True, status__in=queries.GOING_ON)
    if going_on.filter(owner=character.id).count() >= MOST_OWNED:
        raise Refused(f"You own {MOST_OWNED} scenes that are going on, which is the limit. Type +scene/stop <number>.")
    if going_on.count() >= MOST_IN_THE_GAME:
        raise Refused(f"The game has {MOST_IN_THE_GAME:,} scenes going on, its limit. Type +scene/start in a room.")
    _require_room_to_join(character)
    BEGINNING.spend(Person.of(character))


def _require_room_to_join(character: Any) -> None:
    if queries.memberships(character.id).count() >= MOST_JOINED:
        raise Refused(f"You are in {MOST_JOINED} scenes, which is the limit. Type +scene/leave <number> first.")


def _require_space(scene: Scene, newcomer: Any) -> None:
    others = scene.guests.exclude(role=Role.BARRED).exclude(character_id=newcomer.id)
    if queries.members(scene.pk).count() + others.count() >= MOST_IN_A_SCENE:
        raise Refused(f"A scene holds {MOST_IN_A_SCENE} people, with its guests, and this one is full. Type +scenes.")


def _set_role(scene: Scene, character: Any, role: str) -> None:
    Guest.objects.update_or_create(
        scene=scene, character_id=character.id, defaults={"name": character.key, "role": role}
    )


def _role(scene: Scene, character: Any) -> str:
    return str(scene.guests.filter(character_id=character.id).values_list("role", flat=True).first() or "")


def _changed(room: Any, character: Any) -> None:
    room.ndb.following = None
    if visit := visits.at(room).get(character.id):
        visit.plays = False  # Until its page asks again.
        visit.stir()
    notices.recount([character])


def _tell_others(room: Any, character: Any, deed: str) -> None:
    rooms.tell_each(room, lambda listener: "" if listener == character else markup.literal(f"{character.key} {deed}"))


def new(character: Any, title: str, *, is_open: bool, pace: str = Scene.Pace.LIVE) -> Scene:
    title = service.checked_title(markup.clean(title))
    _require_room_to_own(character)
    with saving():
        scene = Scene.objects.create(
            title=title, room_id=0, own_room=True, is_open=is_open, owner=character.id, pace=pace
        )
        places.build(scene)
        Participant.objects.create(scene=scene, character_id=character.id, name=character.key)
    notices.recount([character])
    return scene


def invite(character: Any, scene: Scene, guest: Any) -> None:
    room = _own_room(scene)
    reach(character, scene)
    if _is_member(guest, scene):
        raise Refused(f"{guest.key} is in scene {scene.pk} already. Type +scene {scene.pk} to see who else is.")
    if (role := _role(scene, guest)) == Role.INVITED:
        raise Refused(f"{guest.key} is invited already. They type +scene/join {scene.pk}.")
    if role == Role.BARRED:
        require_owner(character, scene, f"let {guest.key} back in")
    if reason := finding.why_unreachable(character, guest, at_hand=True):
        raise Refused(reason)
    _require_space(scene, guest)
    INVITING.spend(Person.of(character))
    with saving():
        _set_role(scene, guest, Role.INVITED)
    _changed(room, guest)
    rooms.announce(room, f"{character.key} invites {guest.key} to scene {scene.pk}.")
    warning = f"\nWarning: {scene.warning}" if scene.warning else ""
    how = f"Type +scene/join {scene.pk}, or +scene/leave {scene.pk} to decline."
    guest.msg(markup.literal(f"{character.key} invites you to scene {scene.pk}: {scene.title}{warning}\n{how}"))


def _require_welcome(character: Any, scene: Scene) -> None:
    """Someone who only left may come back."""
    if _role(scene, character) == Role.INVITED:
        return
    barred = scene.guests.filter(role=Role.BARRED, character_id__in=alts.one_player(character.id)).exists()
    if barred or character.id in personas.of_id(scene.owner).blocked:
        raise Refused(f"Scene {scene.pk} is closed to you. Type +scenes for others.")
    if not (scene.is_open or queries.took_part(character.id, scene)):
        raise Refused(f"Scene {scene.pk} is by invitation. Ask one of its members to type +scene/invite.")


def join(character: Any, scene: Scene) -> Any:
    """Gives its room. It moves nobody."""
    room = _own_room(scene)
    if _is_member(character, scene):
        return room
    _require_welcome(character, scene)
    _require_room_to_join(character)
    _require_space(scene, character)
    with saving():
        scene.guests.filter(character_id=character.id).delete()
        now = {"name": character.key, "member": True, "out_at": None}
        Participant.objects.update_or_create(scene=scene, character_id=character.id, defaults=now)
    _tell_others(room, character, f"joins scene {scene.pk}.")
    _changed(room, character)
    return room


def watch(character: Any, scene: Scene) -> None:
    room = _own_room(scene)
    if _is_member(character, scene) or _role(scene, character) == Role.WATCHING:
        raise Refused(f"You follow scene {scene.pk} already. Type +scene/leave {scene.pk} to stop.")
    if not scene.is_open:
        raise Refused(f"Only an open scene can be watched. Type +scene/log {scene.pk} to read this one.")
    _require_welcome(character, scene)
    _require_space(scene, character)
    with saving():
        _set_role(scene, character, Role.WATCHING)
    _tell_others(room, character, f"is watching scene {scene.pk}.")
    _changed(room, character)


def _take_out(room: Any, scene: Scene, character: Any, *, barred: bool) -> None:
    room.release(character)
    with saving():
        scene.guests.filter(character_id=character.id).delete()
        parts = Participant.objects.filter(scene=scene, character_id=character.id)
        parts.update(member=False, posed=0)
        if barred:
            _set_role(scene, character, Role.BARRED)
            parts.filter(out_at=None).update(out_at=queries.numbered(scene.pk).last_line)
    _changed(room, character)
    places.send_back(character, room)


def leave(character: Any, scene: Scene) -> None:
    """Also declines an invitation, and stops watching. The scene passes to its oldest member, or stops."""
    room, is_member = _own_room(scene), _is_member(character, scene)
    if not is_member and _role(scene, character) in ("", Role.BARRED):
        raise Refused(f"You are not in scene {scene.pk}. Type +scenes to see yours.")
    room.require_unseated(character)
    heir = queries.members(scene.pk).exclude(character_id=character.id).first()
    if is_member and not heir:
        close(room, scene, f"{character.key} was the last in scene {scene.pk}, so it has stopped.")
        return
    _take_out(room, scene, character, barred=False)
    news = f"{character.key} leaves scene {scene.pk}." if is_member else f"{character.key} is no longer a guest here."
    if heir and scene.owner == character.id:
        with saving():
            Scene.objects.filter(pk=scene.pk).update(owner=heir.character_id)
        news += f" {heir.name} owns it now."
    rooms.announce(room, news)


def put_out(character: Any, scene: Scene, other: Any) -> None:
    """They keep what they could read until now, and only the owner can let them back in."""
    room, role = _own_room(scene), _role(scene, other)
    reach(character, scene)
    require_owner(character, scene, "put someone out")
    if other == character:
        raise Refused(f"To go yourself, type +scene/leave {scene.pk}.")
    if role == Role.BARRED or not (role or scene.is_open or queries.took_part(other.id, scene)):
        raise Refused(f"{other.key} is neither in scene {scene.pk} nor invited. Type +scene {scene.pk} to see who is.")
    knew_of_it = bool(role or queries.part_of(other.id, scene.pk))
    _take_out(room, scene, other, barred=True)
    rooms.announce(room, f"{character.key} puts {other.key} out of scene {scene.pk}.")
    if knew_of_it:
        other.msg(markup.literal(f"{character.key} has put you out of scene {scene.pk}. Type +scenes for others."))


def stop(character: Any, scene: Scene) -> None:
    """By its owner. Staff can also stop one that is open to all."""
    room = _own_room(scene)
    if not (scene.is_open and is_staff(character)):
        reach(character, scene)
        require_owner(character, scene, "stop it")
        room.require_no_fight()
    close(room, scene, f"{character.key} stops scene {scene.pk}.")


def close(room: Any, scene: Scene, news: str, note: str = "") -> None:
    places.end(room, scene, note)
    sharing = "" if scene.shared else f", or +scene/share {scene.pk} to open its log to everyone"
    rooms.announce(
        room,
        f"{news} Its cast can read it with +scene/log {scene.pk} or at {web_address(scene.path)}\n"
        f"Type +scene/resume {scene.pk} to go on with it{sharing}.",
    )
    receipts.ask_room(room)
    notices.recount(audience(room))
    places.take_away(room)


def reopen(character: Any, scene: Scene) -> Any:
    """A stopped scene goes on in a new room, with the members that it had. Gives that room."""
    if not _is_member(character, scene):
        raise Refused(f"Only those who were in scene {scene.pk} when it stopped can resume it. Ask one of them.")
    _require_room_to_own(character)
    with saving():
        if not finding.names_of([scene.owner]):
            Scene.objects.filter(pk=scene.pk).update(owner=character.id)
        room = places.build(scene)
        service.change_status(room, scene, Scene.Status.LOGGING)
    rooms.announce(room, f"{character.key} resumes scene {scene.pk}: {scene.title}")
    notices.recount(audience(room))
    return room


def forget(character: Any) -> None:
    """For a character who is being deleted, lest a scene be left with no owner."""
    for part in list(queries.memberships(character.id).select_related("scene")):
        leave(character, part.scene)
    Guest.objects.filter(character_id=character.id).delete()


def following(scene_id: int) -> list[int]:
    watching = Guest.objects.filter(scene_id=scene_id, role=Role.WATCHING)
    return [
        each for rows in (queries.members(scene_id), watching) for each in rows.values_list("character_id", flat=True)
    ]
