"""A place, which can hold one fight and one scene."""

from typing import Any

from evennia.objects.objects import DefaultRoom

from typeclasses.combatant import Arena
from typeclasses.objects import Object, listing
from world.scenes import memory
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
