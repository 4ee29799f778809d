"""Whose pose is due: whoever posed longest ago. A scene's own room stores it, and a built room only remembers."""

import time
from collections.abc import Iterable, Mapping
from typing import Any

from world.core.online import company, scene_in
from world.core.saving import saving
from world.people.finding import room_of
from world.present import rooms
from world.scenes import memory, queries
from world.scenes.models import Participant

Poser = tuple[int, str, float]
"""An id, a name, and when they last posed or 0."""


def of_members(parts: Iterable[Participant], lately: Mapping[int, float] | None = None) -> list[Poser]:
    """`lately` has the poses made while the log was paused."""
    return _sorted(
        (each.character_id, each.name, max(each.posed, (lately or {}).get(each.character_id, 0)))
        for each in parts
        if each.member
    )


def in_room(room: Any) -> list[Poser]:
    posed = memory.of(room).posed
    if scene_id := scene_in(room):
        return of_members(queries.members(scene_id), posed)
    return _sorted((each.id, each.key, posed.get(each.id, 0)) for each in company(room))


def _sorted(posers: Iterable[Poser]) -> list[Poser]:
    return sorted(posers, key=lambda poser: poser[2] or float("inf"))


def due(order: list[Poser]) -> Poser | None:
    """Nobody is, until two have posed."""
    return order[0] if len(order) > 1 and order[1][2] else None


def _place(character: Any, posed: float) -> Any:
    room = room_of(character)
    if scene_id := scene_in(room):
        with saving():
            queries.members(scene_id).filter(character_id=character.id).update(posed=posed)
    memory.of(room).posed[character.id] = posed
    return room


def skip(character: Any) -> None:
    rooms.announce(_place(character, time.time()), f"<OOC> {character.key} skips this round of poses.")


def drop(character: Any) -> None:
    _place(character, 0)
