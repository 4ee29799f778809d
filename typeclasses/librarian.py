"""Watches the game's own tables and news, and tells staff what came of a change."""

import evennia
from evennia.utils import logger
from twisted.internet.task import LoopingCall

from world.present.fight.broadcast import notify
from world.ranks import is_staff
from world.sheets import library

LOOK_SECONDS = 3
_MOST_TOLD = 5


def look() -> None:
    if not library.refresh():
        return
    mistakes = library.mistakes()
    for mistake in mistakes:
        logger.log_warn(mistake)
    text = "The game's tables and news have been read again. Fights under way keep their figures."
    if mistakes:
        heading = "The game's own files have mistakes. Where tables are broken, the last good ones stay."
        text = "\n".join([heading, *mistakes[:_MOST_TOLD], "Type +tables to see them all."])
    puppets = {session.puppet for session in evennia.SESSION_HANDLER.get_sessions() if session.puppet}
    notify(filter(is_staff, puppets), text)
    for ruleset in library.rulesets().values():
        library.freeze(ruleset)


def _look_safely() -> None:
    try:
        look()
    except Exception:
        logger.log_trace("The game's tables could not be read.")


def at_server_start() -> None:
    LoopingCall(_look_safely).start(LOOK_SECONDS)
