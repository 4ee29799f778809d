"""A place, which can hold one fight and one scene."""

from functools import cached_property
from typing import Any

from evennia.objects.models import ObjectDB
from evennia.objects.objects import DefaultCharacter, DefaultRoom

from typeclasses.combatant import Arena, SceneArena
from typeclasses.objects import Object, listing
from world.core.online import company
from world.present.markup import literal
from world.scenes import members, memory, queries
from world.scenes import service as scenes

LOGGING_NOTICE = "A scene is being logged here. Type +scene for more, or +recap to catch up."


def _with_presence(person: Any, looker: Any) -> str:
    return f"{person.get_display_name(looker)}{'' if person.sessions.count() else ' (not connected)'}"


class Room(Arena, Object, DefaultRoom):
    default_description = "Nobody has described this place yet."

    def appearance_details(self, looker: Any) -> list[str]:
        return [
            listing("Here", (_with_presence(person, looker) for person in self.seen_by(looker, "character"))),
            listing("Things", (thing.get_display_name(looker) for thing in self.seen_by(looker, "object"))),
            listing("Exits", (way.signpost(looker) for way in self.seen_by(looker, "exit"))),
            f"|y{LOGGING_NOTICE}|n" if scenes.logging_id(self) else "",
        ]

    def info_for(self, looker: Any) -> dict[str, object]:
        """The payload of GMCP's Room.Info."""
        exits = {way.key.lower(): way.destination.id for way in self.seen_by(looker, "exit") if way.destination}
        return {"num": self.id, "name": self.key, "exits": exits}

    def at_server_reload(self) -> None:
        super().at_server_reload()
        memory.carry_over_reload(self)

    def at_object_delete(self) -> bool:
        allowed = bool(super().at_object_delete())
        if allowed and (scene := scenes.open_scene(self)):
            scenes.change_status(self, scene, scene.Status.ENDED)
        return allowed


class SceneRoom(SceneArena, Room):
    """It lasts while its scene goes on, and only that scene's members can be in it."""

    @cached_property
    def scene_id(self) -> int:  # type: ignore[override]
        return int(self.db.scene)

    @property
    def scene(self) -> Any:
        return queries.numbered(self.scene_id)

    def followers(self) -> list[Any]:
        """Its members and watchers that are in memory, as all who are connected are."""
        if self.ndb.following is None:
            self.ndb.following = members.following(self.scene_id)
        return list(filter(None, map(ObjectDB.get_cached_instance, self.ndb.following)))

    def admits(self, person: Any) -> bool:
        return bool(queries.memberships(person.id).filter(scene__room_id=self.id).exists())

    def why_closed_to(self, person: Any) -> str:
        how = f"Type +scene/invite {self.scene_id}={person.key}, and they can +scene/join {self.scene_id}."
        return "" if self.admits(person) else f"{person.key} is not in this scene. {how}"

    def name_in_lists(self, looker: Any) -> str:
        scene = self.scene
        return f"{self.key}: {scene.title}" if scene.is_open or self.admits(looker) else ""

    def at_pre_object_receive(self, arriving_object: Any, source_location: Any, **kwargs: Any) -> bool:
        if isinstance(arriving_object, DefaultCharacter) and not self.admits(arriving_object):
            arriving_object.msg("You cannot go there. Type +scenes for those that you can join.")
            return False
        return True

    def get_display_name(self, looker: Any = None, **kwargs: Any) -> str:
        return literal(f"{self.key}: {self.scene.title}")

    def get_extra_display_name_info(self, looker: Any = None, **kwargs: Any) -> str:
        return ""

    def get_display_desc(self, looker: Any, **kwargs: Any) -> str:
        scene = self.scene
        facts = [scene.room_name, scene.summary, scene.warning and f"Warning: {scene.warning}"]
        parts = [literal("\n".join(filter(None, facts))), self.db.desc and super().get_display_desc(looker)]
        return "\n".join(filter(None, parts)) or f"To say where it is set, type +scene/set {scene.pk}/place=<text>."

    def appearance_details(self, looker: Any) -> list[str]:
        scene, at_hand = self.scene, {each.id for each in company(self)}
        others = list(queries.members(scene.pk).exclude(character_id=looker.id))
        logging = "It is being logged." if scene.status == scene.Status.LOGGING else "Its log is paused."
        return [
            listing("Here", (literal(each.name) for each in others if each.character_id in at_hand)),
            listing("Away", (literal(each.name) for each in others if each.character_id not in at_hand)),
            listing("Watching", (literal(each.name) for each in scene.guests.filter(role="watching"))),
            listing("Things", (thing.get_display_name(looker) for thing in self.seen_by(looker, "object"))),
            f"|y{logging} Type +scene for more, or +scene/return to step out and stay in it.|n",
        ]

    def info_for(self, looker: Any) -> dict[str, object]:
        return super().info_for(looker) | {"name": self.scene.title, "scene": self.scene_id}
