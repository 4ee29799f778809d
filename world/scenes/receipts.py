"""Between a line's being sent and its being known to have arrived. In doubt, a line stays unread."""

import time
from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from twisted.internet import reactor

from world.core.online import audience
from world.core.saving import NotSaved
from world.present import notices
from world.scenes import reading

GATHERING_SECONDS = 10
"""A fight's lines, and a crowd's, are asked about together."""
_A_CROWD = 20
_MOST_UNCONFIRMED = 1_000


class _Sent(NamedTuple):
    at: float
    character: int
    scene: int
    run: reading.Run
    live: bool


def expect(session: Any, character_id: int, scene_id: int, run: reading.Run, *, live: bool = False) -> None:
    """Note that logged lines are going to a connection."""
    if not hasattr(session, "sessid"):  # A page confirms for itself.
        return
    if session.ndb.unconfirmed is None:
        session.ndb.unconfirmed = deque(maxlen=_MOST_UNCONFIRMED)
    session.ndb.unconfirmed.append(_Sent(time.time(), character_id, scene_id, run, live))


def expect_room(room: Any, scene_id: int, run: reading.Run) -> None:
    for listener in audience(room):
        for session in listener.sessions.all():
            expect(session, listener.id, scene_id, run, live=True)


def on_the_way(character: Any, scene_id: int) -> list[reading.Run]:
    """To their newest connection. An older one may be dead."""
    session = character.newest_session()
    return [sent.run for sent in (session and session.ndb.unconfirmed) or () if sent.scene == scene_id]


def ask(sessions: Iterable[Any]) -> None:
    for session in sessions:
        if hasattr(session, "sessid"):
            session.sessionhandler.ask_receipt(session)


def ask_room(room: Any) -> None:
    """After a pose has been sent."""
    listeners = audience(room)
    if len(listeners) > _A_CROWD and reactor.running:
        ask_room_soon(room)
    else:
        ask(session for listener in listeners for session in listener.sessions.all())


def ask_room_soon(room: Any) -> None:
    def ask_all() -> None:
        room.ndb.asking = False
        ask(session for listener in audience(room if room.pk else None) for session in listener.sessions.all())

    if reactor.running and not room.ndb.asking:
        room.ndb.asking = True
        reactor.callLater(GATHERING_SECONDS, ask_all)


def confirm(until: Mapping[Any, float]) -> None:
    """By connection, the time up to which all that was sent has arrived."""
    reached, replayed = defaultdict(list), set()
    for session, at in until.items():
        if character := session.puppet:
            character.ndb.heard_until = max(character.ndb.heard_until or 0, at)
        waiting = session.ndb.unconfirmed
        while waiting and waiting[0].at <= at:
            sent = waiting.popleft()
            reached[sent.scene, sent.character].append(sent.run)
            replayed |= set() if sent.live else {character}
    if reached:
        with suppress(NotSaved):  # Talk goes on, and those lines are shown again.
            reading.mark_read(reached)
            notices.recount(filter(None, replayed))
