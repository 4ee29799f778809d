"""Who is connected."""

from typing import Any

import evennia

from world.engine.matching import fold


def connected() -> list[Any]:
    """Every character with a connection, by name."""
    puppets = {session.puppet for session in evennia.SESSION_HANDLER.get_sessions() if session.puppet}
    return sorted(puppets, key=lambda character: fold(character.key))
