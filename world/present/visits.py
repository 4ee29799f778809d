"""Someone at a scene's page. A visit stands in for their connection, and keeps what the log will not show them."""

import secrets
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from twisted.internet.defer import Deferred

from world.core.page import Page
from world.present import markup

PRESENT_SECONDS = 75
"""An open page asks for news more often than this."""
_KEPT_SECONDS = 3600
_MOST_KEPT = 20
_MOST_WAITING = 4
_BY_KEY: WeakValueDictionary[str, "Visit"] = WeakValueDictionary()


class Visit:
    protocol_key = "websocket"  # Like a browser's connection, it takes pages as data.

    def __init__(self, character: Any) -> None:
        self.character = character
        self.key = secrets.token_urlsafe()
        self.plays = self.staff = False
        self.seen = self.cmd_last = time.time()
        self.version = 0
        self.asides: deque[tuple[int, str]] = deque(maxlen=_MOST_KEPT)
        """What was said and not logged: when, and its plain text."""
        self.replies: deque[str | Page] = deque(maxlen=_MOST_KEPT)
        """To their last command."""
        self.sent: deque[int] = deque(maxlen=_MOST_KEPT)
        """The forms that have been acted on, so that one sent twice counts once."""
        self.protocol_flags: dict[str, Any] = {}
        self.sessionhandler, self.account = self, None
        self.ndb, self.refusal = SimpleNamespace(), ""
        self._waiting: deque[Deferred[None]] = deque()
        _BY_KEY[self.key] = self

    @property
    def is_playing(self) -> bool:
        return self.plays and time.time() - self.seen < PRESENT_SECONDS

    @contextmanager
    def commanding(self) -> Iterator[None]:
        """Meanwhile, whatever is said to the character alone is a reply here too."""
        self.replies.clear()
        self.refusal, self.cmd_last, self.character.ndb.visit = "", time.time(), self
        try:
            yield
        finally:
            self.character.ndb.visit = None

    def data_out(self, text: Any = None, page: Any = None, **_: Any) -> None:
        marked = text[0] if isinstance(text, tuple) else text
        if page or marked:
            self.replies.append(msgspec.convert(page, Page) if page else markup.plain(marked))
            self.stir()

    def data_out_in_pieces(self, session: Any, pieces: Iterable[dict[str, Any]]) -> None:
        for piece in pieces:
            self.data_out(**piece)

    def hear(self, marked: str) -> None:
        if self.plays:
            self.asides.append((time.time_ns(), markup.plain(marked)))
        self.stir()

    def stir(self) -> None:
        """Its page is out of date."""
        self.version += 1
        while self._waiting:
            if not (waiting := self._waiting.popleft()).called:
                waiting.callback(None)

    def next_stir(self) -> Deferred[None]:
        self._waiting = deque(each for each in self._waiting if not each.called)
        if len(self._waiting) >= _MOST_WAITING:
            self._waiting.popleft().callback(None)
        self._waiting.append(waiting := Deferred[None]())
        return waiting


def at(room: Any) -> dict[int, Visit]:
    """By character."""
    visits: dict[int, Visit] = (room and room.ndb.visits) or {}
    return visits


def begin(character: Any, room: Any, *, plays: bool, staff: bool) -> Visit:
    """Or go on with the one that they have."""
    now = time.time()
    room.ndb.visits = visits = {each: visit for each, visit in at(room).items() if now - visit.seen < _KEPT_SECONDS}
    visit = visits[character.id] = visits.get(character.id) or Visit(character)
    visit.cmd_last = visit.cmd_last if visit.is_playing else now
    visit.plays, visit.staff, visit.seen = plays, staff, now
    if not plays:
        visit.asides.clear()
    return visit


def by_key(key: str) -> Visit | None:
    return _BY_KEY.get(key)


def stir(room: Any) -> None:
    for visit in list(at(room).values()):
        visit.stir()
