"""The web port: the portal serves static files itself, and passes all else to the server's Django."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.web import http, proxy, resource, server, static

from server import health
from server.portal.handler import connections
from server.portal.http_channel import Channel
from server.portal.websocket import client_address
from world.logins.fairness import Abandoned, FairQueue

MOST_BODY_BYTES = 1_000_000
MOST_UPLOAD_BYTES = 6_000_000
_MOST_DROPPED_BYTES = 50_000_000
"""A browser shows no answer until it has sent everything, so a photo that is too large is read to its end."""
_RETRY_SECONDS = 5
_SIGN_INS_AT_ONCE = 2
_PAGES_AT_ONCE = 3
"""One more than can be searching."""
MOST_WAITING = 400
"""For one address."""
_PLAYING_SECONDS = 2
_RESTS, _LONGEST_REST = 4, 0.15
"""While people play and pages wait, a place rests for so many times as long as its last page took."""
_HEALTH, _STIRRED = "/health", b"_stirred"


def take_over(site: Any) -> None:
    """This also drops Evennia's polling client, a second way in with none of the websocket's checks."""
    site.resource = _Root(_Django(site.resource.port))
    site.requestFactory = _Request
    site.protocol = Channel


def _static_folder() -> Path:
    return Path(settings.STATICFILES_DIRS[0])


class _Request(server.Request):
    """It limits the body, which Twisted would store at any size before looking at it."""

    _received = 0
    visitor_left = False

    def connectionLost(self, reason: Any) -> None:
        self.visitor_left = True
        super().connectionLost(reason)

    def _is_too_large(self) -> bool:
        is_upload = (self.getHeader("content-type") or "").startswith("multipart/form-data")
        return self._received > (MOST_UPLOAD_BYTES if is_upload else MOST_BODY_BYTES)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if not self._is_too_large():
            super().handleContentChunk(data)
        elif self._received > _MOST_DROPPED_BYTES:
            self.channel.transport.abortConnection()

    def requestReceived(self, *request_line: bytes) -> None:
        """With no type to go by, Twisted leaves a form unread. Reading a large one would hold every player up."""
        self._refused = self._is_too_large()
        self._types = self.requestHeaders.getRawHeaders(b"content-type", [])
        self.requestHeaders.removeHeader(b"content-type")
        super().requestReceived(*request_line)

    def process(self) -> None:
        if self._refused:
            _answer(self, http.REQUEST_ENTITY_TOO_LARGE, "site/too-large.html")
            return
        if self._types:
            self.requestHeaders.setRawHeaders(b"content-type", self._types)
        super().process()


class _Relay(proxy.ProxyClient):
    """Twisted's would answer 200, with no body, for a server that went away."""

    def connectionLost(self, reason: Any) -> None:
        try:
            super().connectionLost(reason)
        finally:
            self.done.callback(None)

    def handleResponseEnd(self) -> None:
        if self.father.visitor_left:
            self.transport.loseConnection()
        elif self.firstLine:
            _ask_to_wait(self.father)
        else:
            super().handleResponseEnd()


class _RelayFactory(proxy.ProxyClientFactory):
    protocol = _Relay
    noisy = False

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.done: Deferred[None] = Deferred()
        """Fires when the server has finished with the request, whether or not its visitor stayed."""

    def buildProtocol(self, address: Any) -> Any:
        relay = super().buildProtocol(address)
        relay.done = self.done
        return relay

    def clientConnectionFailed(self, connector: Any, reason: Any) -> None:
        self.done.callback(None)
        if not self.father.visitor_left:
            _ask_to_wait(self.father)


def _ask_to_wait(request: Any) -> None:
    request.setHeader("Retry-After", str(_RETRY_SECONDS))
    if request.method == b"POST":  # A timed refresh would drop the form, where the reader's own sends it again.
        _answer(request, http.SERVICE_UNAVAILABLE, "site/send-again.html")
        return
    request.setHeader("Refresh", str(_RETRY_SECONDS))
    _answer(request, http.SERVICE_UNAVAILABLE, "site/waiting.html")


def _answer(request: Any, status: int, page: str) -> None:
    request.setResponseCode(status)
    request.setHeader("Content-Type", "text/html; charset=utf-8")
    request.write((_static_folder() / page).read_bytes())
    request.finish()


class _Django(resource.Resource):
    isLeaf = True

    def __init__(self, port: int) -> None:
        super().__init__()
        self.port = port
        self._signing_in = FairQueue(_SIGN_INS_AT_ONCE, most_each=1)
        self._drawing = FairQueue(_PAGES_AT_ONCE)

    def render(self, request: Any) -> Any:
        # WSGI spells - and _ alike, so X_Forwarded_For would pass for the header that is set here.
        headers = {name: value for name, value in request.getAllHeaders().items() if b"_" not in name}
        address = _address_of(request)
        headers[b"x-forwarded-for"] = address.encode()
        body = request.content.read()
        headers.pop(b"transfer-encoding", None)
        headers.pop(b"expect", None)
        headers[b"content-length"] = b"%d" % len(body)
        relay = _RelayFactory(request.method, request.uri, request.clientproto, headers, body, request)
        if request.postpath[:1] == [_STIRRED]:  # It waits for news, and keeps no thread.
            reactor.connectTCP("127.0.0.1", self.port, relay)
        else:
            is_sign_in = request.method == b"POST" and unquote(request.path).endswith(settings.LOGIN_URL)
            queue = self._signing_in if is_sign_in else self._drawing
            if queue.waiting(address) < MOST_WAITING:
                Deferred.fromCoroutine(self._in_turn(queue, relay, address))
            else:
                _ask_to_wait(request)
        return server.NOT_DONE_YET

    async def _in_turn(self, queue: FairQueue, relay: _RelayFactory, address: str) -> None:
        """Requests wait here, where it can be seen that a visitor has left. Django would answer them all the same."""
        is_only_reading = relay.father.method in (b"GET", b"HEAD") or queue is self._signing_in
        with suppress(Abandoned):
            async with queue.taken(address, lambda: is_only_reading and relay.father.visitor_left):
                began = time.monotonic()
                reactor.connectTCP("127.0.0.1", self.port, relay)
                await relay.done
                if queue.is_wanted and began < connections().last_played + _PLAYING_SECONDS:
                    # Pages and play share one interpreter, and play comes first.
                    await deferLater(reactor, min(_RESTS * (time.monotonic() - began), _LONGEST_REST))


def _address_of(request: Any) -> str:
    hops = b",".join(request.requestHeaders.getRawHeaders(b"x-forwarded-for", [])).decode("latin-1")
    return client_address(request.getClientAddress().host, {"x-forwarded-for": hops})


class _Asset(static.File):
    contentTypes = {**static.File.contentTypes, ".js": "text/javascript", ".svg": "image/svg+xml"}

    def render(self, request: Any) -> Any:
        request.setHeader("Cache-Control", "no-cache")  # A browser asks whether its copy is still good.
        request.setHeader("X-Content-Type-Options", "nosniff")
        return super().render(request)


class _Root(resource.Resource):
    isLeaf = True

    def __init__(self, django: _Django) -> None:
        super().__init__()
        self.django = django

    def render(self, request: Any) -> Any:
        path = request.path.decode("latin-1")
        if path.removesuffix("/") == _HEALTH:
            connections().health().addCallback(_report_health, request)
            return server.NOT_DONE_YET
        file = _static_file(path.removeprefix(settings.STATIC_URL)) if path.startswith(settings.STATIC_URL) else None
        return (_Asset(str(file)) if file else self.django).render(request)


def _report_health(verdict: str, request: Any) -> None:
    if not request.visitor_left:
        request.setResponseCode(http.OK if verdict == health.WELL else http.SERVICE_UNAVAILABLE)
        request.setHeader("Content-Type", "text/plain; charset=utf-8")
        request.setHeader("Cache-Control", "no-store")
        request.write(f"{verdict}\n".encode())
        request.finish()


def _static_file(name: str) -> Path | None:
    """Straight from the code, so that styles and scripts always match it."""
    for folder in (Path(each).resolve() for each in settings.STATICFILES_DIRS):
        with suppress(OSError, ValueError):
            file = (folder / name).resolve()
            if file.is_relative_to(folder) and file.is_file():
                return file
    return None
