"""One connection to the web port. Twisted's timeout starts again at each byte, so a trickle would keep it for ever."""

from typing import Any

from django.conf import settings
from twisted.internet import reactor
from twisted.web import http

from server.portal.connection import hang_up
from server.portal.door import DOOR, FULL

SLOWEST_BYTES_A_SECOND = 2_000
ANSWER_SECONDS = 300
_TOO_SLOW = "That request took too long to arrive. Please try again."


class Channel(http.HTTPChannel):
    """Evennia's believes the first hop claimed, and fails on an IPv6 address."""

    logged_in = False
    _deadline: Any = None
    _is_arriving = _is_shut = False

    def connectionMade(self) -> None:
        self.timeOut = None
        super().connectionMade()
        self._deadline = reactor.callLater(settings.SKIRMUSH_REQUEST_SECONDS, self.show_out, _TOO_SLOW)
        if refusal := DOOR.refusal(self, self.transport.getPeer().host):
            self._shut(http.SERVICE_UNAVAILABLE if refusal == FULL else 429, refusal)

    def dataReceived(self, data: bytes) -> None:
        if not self._is_shut:
            self._is_arriving = not self._handlingRequest
            super().dataReceived(data)

    def rawDataReceived(self, data: bytes) -> None:
        """A body earns time as it comes, so that a photo can be sent over a poor link."""
        if self._deadline.active() and not self._handlingRequest:
            left = self._deadline.getTime() - reactor.seconds() + len(data) / SLOWEST_BYTES_A_SECOND
            self._deadline.reset(min(left, settings.SKIRMUSH_REQUEST_SECONDS))
        super().rawDataReceived(data)

    def allContentReceived(self) -> None:
        self._is_arriving = False
        self._allow(ANSWER_SECONDS)
        DOOR.note_use(self)
        super().allContentReceived()

    def requestDone(self, request: Any) -> None:
        self._allow(settings.SKIRMUSH_REQUEST_SECONDS + request.sentLength / SLOWEST_BYTES_A_SECOND)
        super().requestDone(request)

    def connectionLost(self, reason: Any) -> None:
        DOOR.leave(self)
        if self._deadline.active():
            self._deadline.cancel()
        super().connectionLost(reason)

    def show_out(self, reason: str) -> None:
        """A connection that is merely idle has asked nothing, and gets no answer."""
        if self._is_arriving:
            self._shut(http.REQUEST_TIMEOUT, reason)
        else:
            hang_up(self.transport)

    def _allow(self, seconds: float) -> None:
        if self._deadline.active():
            self._deadline.reset(seconds)

    def _shut(self, status: int, reason: str) -> None:
        self._is_shut = True
        head = f"HTTP/1.1 {status} Refused\r\nConnection: close\r\nContent-Type: text/plain\r\nRetry-After: 30"
        self.transport.write(f"{head}\r\nContent-Length: {len(reason)}\r\n\r\n{reason}".encode())
        hang_up(self.transport)
