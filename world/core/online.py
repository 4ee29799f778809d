"""Who is connected, and where they speak and listen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import evennia

from world.core.matching import fold


def connected() -> list[Any]:
    """Every character with a connection, by name."""
    puppets = {session.puppet for session in evennia.SESSION_HANDLER.get_sessions() if session.puppet}
    return sorted(puppets, key=lambda character: fold(character.key))


def scene_in(room: Any) -> int:
    """The scene whose own room this is, or 0."""
    return getattr(room, "scene_id", 0)


def audience(room: Any) -> list[Any]:
    """The connected characters in a room, and those who follow its scene from elsewhere.

    Never a roster: a dropped link takes a fighter out of the room.
    """
    if not room:
        return []
    people = room.contents_get(content_type="character")
    if scene_in(room):
        people = dict.fromkeys([*people, *room.followers()])
    return [each for each in people if each.sessions.all()]


def on_its_page(room: Any) -> list[Any]:
    """Those who are playing the room's scene from the website just now."""
    visits = room.ndb.visits if room else None
    return [visit.character for visit in visits.values() if visit.is_playing] if visits else []


def company(room: Any) -> list[Any]:
    """All who are at hand, by any door."""
    return list(dict.fromkeys([*audience(room), *on_its_page(room)]))


def place_of(character: Any) -> Any:
    """The room that the character's command is for: where they stand, unless it was sent to a scene from afar."""
    return character.ndb.acting_in or character.location


@contextmanager
def acting_in(character: Any, room: Any) -> Iterator[None]:
    before, character.ndb.acting_in = character.ndb.acting_in, room
    try:
        yield
    finally:
        character.ndb.acting_in = before
