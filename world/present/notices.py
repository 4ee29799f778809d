"""The one inbox: a line at login, a line now for whoever is connected, and a count for the browser."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from evennia.utils import logger

from world.core.features import Notice, installed
from world.present import deliver, markup, reader


def waiting_for(character: Any, but: Callable[..., object] | None = None) -> list[Notice]:
    """One feature's fault must not keep anyone from logging in."""
    found: list[Notice] = []
    for name, feature in installed().items():
        for source in feature.notices:
            try:
                found += source(character) if source is not but else ()
            except Exception:
                logger.log_trace(f"The notices of {name} could not be read.")
    return found


def count(notices: Iterable[Notice]) -> int:
    return sum(notice.things for notice in notices)


def _counted(session: Any, notices: list[Notice]) -> deliver.Message:
    inbox = {"count": count(notices), "lines": [notice.text for notice in notices]}
    if reader.of(session).browser:
        inbox["ways"] = [{"path": notice.path, "command": notice.command} for notice in notices]
    return deliver.Message(session, data={"char_inbox": inbox})


def greet(character: Any, session: Any) -> None:
    notices = waiting_for(character)
    deliver.deliver([deliver.Message(session, markup.literal(" ".join(notice.text for notice in notices)))])
    if reader.of(session).gmcp:
        deliver.deliver([_counted(session, notices)])


def _recounted(character: Any, session: Any) -> deliver.Message:
    return _counted(session, waiting_for(character))


def recount(characters: Iterable[Any]) -> None:
    """Call it when something has stopped waiting."""
    for character in characters:
        for session in character.sessions.all():
            if reader.of(session).gmcp:
                deliver.in_turn(session, partial(_recounted, character, session))


def tell(character: Any, text: str) -> None:
    """Call it when something new waits, after storing it."""
    character.msg(markup.literal(text))
    recount([character])


def _told(character: Any, session: Any, words: Callable[[Any], str]) -> deliver.Message:
    if not (text := words(character)):
        return deliver.Message(session)
    data = _recounted(character, session).data if reader.of(session).gmcp else {}
    return deliver.Message(session, markup.literal(text), data)


def tell_many(characters: Iterable[Any], words: Callable[[Any], str]) -> None:
    """As `tell`, for a crowd. Each one's words, or none, are worked out when their turn comes."""
    for character in characters:
        for session in character.sessions.all():
            deliver.in_turn(session, partial(_told, character, session, words))
