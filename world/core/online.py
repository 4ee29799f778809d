"""Who is connected."""

from typing import Any

import evennia

from world.core.matching import fold


def connected() -> list[Any]:
    """Every character with a connection, by name."""
    puppets = {session.puppet for session in evennia.SESSION_HANDLER.get_sessions() if session.puppet}
    return sorted(puppets, key=lambda character: fold(character.key))


def audience(room: Any) -> list[Any]:
    """The connected characters in a room. Never a roster: a dropped link takes a fighter out of the room."""
    return [each for each in room.contents_get(content_type="character") if each.sessions.all()] if room else []
