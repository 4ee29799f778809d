"""Asking the server how it is, for `skirmush status`, the supervisor and /health."""

import time
from typing import Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred, succeed

from server import health
from server.link import Health

_FRESH_SECONDS = 0.5


class Checkup:
    """One question at a time, however many ask: anyone may, and a server that hangs must not be sent more."""

    def __init__(self) -> None:
        self._asked = False
        self._waiting: list[Deferred[str]] = []
        self._last = (0.0, "")

    def verdict(self, server: Any) -> Deferred[str]:
        if server is None:
            return succeed(health.RESTARTING)
        if time.monotonic() < self._last[0] + _FRESH_SECONDS:
            return succeed(self._last[1])
        answer: Deferred[str] = Deferred(self._waiting.remove)
        self._waiting.append(answer)
        answer.addTimeout(health.PATIENCE_SECONDS, reactor, lambda *_: health.SERVER_SILENT)
        if not self._asked:
            self._asked = True
            asking = server.callRemote(Health)
            asking.addCallbacks(lambda box: box["verdict"], lambda _: health.RESTARTING).addCallback(self._tell)
        return answer

    def server_lost(self) -> None:
        """Evennia's link never fails the questions that were open on it."""
        self._tell(health.RESTARTING)

    def _tell(self, verdict: str) -> None:
        self._asked, self._last = False, (0.0 if verdict == health.RESTARTING else time.monotonic(), verdict)
        while self._waiting:
            self._waiting.pop().callback(verdict)
