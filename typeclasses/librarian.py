"""Watches the game's own tables and news, and tells staff what came of a change."""

from typing import Any

from evennia.utils import logger
from twisted.internet.task import LoopingCall

from typeclasses.tracker import tracker_of
from world.core.online import connected, place_of
from world.core.page import Page
from world.core.ranks import is_staff
from world.engine.ruleset import AnyRuleset
from world.present.notify import notify
from world.sheets import library

LOOK_SECONDS = 3
_MOST_TOLD = 5


def look(*, starting: bool = False) -> None:
    if not library.keep_current():
        return
    mistakes = library.mistakes()
    if starting and not mistakes:
        return
    for mistake in mistakes:
        logger.log_warn(mistake)
    text = "The game's tables and news have been read again. Fights under way keep their figures."
    if mistakes:
        heading = "The game's own files have mistakes. Where tables are broken, the last good ones stay."
        text = "\n".join([heading, *mistakes[:_MOST_TOLD], "Type +tables to see them all."])
    notify(filter(is_staff, connected()), text)


def news_for(reader: Any, ruleset: AnyRuleset) -> dict[str, Page]:
    """During a fight, from the tables and options that it started with."""
    tracker = tracker_of(place_of(reader))
    if not tracker:
        look()
    fight = tracker.live.fight if tracker and tracker.live.ruleset is ruleset else None
    return library.news(ruleset, fight.tables, fight.options) if fight else library.news(ruleset)


def _look_safely(*, starting: bool = False) -> None:
    try:
        look(starting=starting)
    except Exception:
        logger.log_trace("The game's tables could not be read.")


def at_server_start() -> None:
    _look_safely(starting=True)
    LoopingCall(_look_safely).start(LOOK_SECONDS, now=False)
