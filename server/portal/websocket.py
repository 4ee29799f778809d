"""The browser's connection: JSON frames of [name, args, kwargs], as docs/clients.md describes."""

import ipaddress
import re
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from autobahn.twisted.websocket import WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny
from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from server import link
from server.portal.connection import Connection, hang_up
from server.portal.door import DOOR
from server.portal.handler import connections
from server.portal.inbox import MOST_CHARACTERS, MOST_LINES
from server.portal.ledger import Fate
from server.portal.output import for_browser

_LONGEST_NAME = 100
_Name = Annotated[str, msgspec.Meta(max_length=_LONGEST_NAME)]
_Number = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


class _Details(msgspec.Struct):
    """All that any frame's kwargs may hold."""

    screenwidth: Any = None
    line: _Number = 0
    scene: _Number = 0
    link: _Name = ""
    lines: Annotated[list[_Number], msgspec.Meta(max_length=MOST_LINES)] = []
    about: Annotated[dict[_Name, _Name], msgspec.Meta(max_length=4)] = {}


_FRAME = msgspec.json.Decoder(tuple[str, list[Any], _Details])
_WITH_TEXT = ("page", "topic", "reply")
"""They stand in for the text or say where it belongs, so they arrive with it."""
_LINE_END = re.compile(r"\r\n|[\r\n]")
_MOST_FRAME_BYTES = MOST_CHARACTERS * 4
_PING_SECONDS = 45  # Proxies hang up after a quiet minute.
_PING_PATIENCE_SECONDS = 120
_PROBE = b"receipt"
_BAD_FRAME = 'The game could not read that. Send JSON such as ["text", ["look"], {}].'


def origin_is_ours(origin: str, host: str) -> bool:
    """Whether a page at `origin` is this game's own, given the Host header that it reached us by."""
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    try:
        page, reached = urlsplit(origin), urlsplit(f"//{host}")
        our_ports = (reached.port, *(outer for outer, _ in settings.WEBSERVER_PORTS))
        same_place = page.hostname == reached.hostname and page.port in our_ports
    except ValueError:
        return False
    return bool(
        same_place and page.hostname and validate_host(split_domain_port(page.netloc)[0], settings.ALLOWED_HOSTS)
    )


def client_address(peer: str, headers: Mapping[str, str]) -> str:
    """Follow X-Forwarded-For back only as far as trusted proxies wrote it."""
    address = peer
    for hop in reversed(headers.get("x-forwarded-for", "").split(",")):
        if address not in settings.UPSTREAM_IPS:
            break
        try:
            address = str(ipaddress.ip_address(hop.strip()))
        except ValueError:
            break
    return address


class WebSocket(Connection, WebSocketServerProtocol):
    credentials: list[str]
    """What the server resumes a login by: the arguments of its input function `greet`."""
    _link = ""

    def connectionMade(self) -> None:
        super().connectionMade()
        if DOOR.refusal(self, self.transport.getPeer().host):
            self.dropConnection(abort=True)

    def connectionLost(self, reason: Any) -> None:
        DOOR.leave(self)
        super().connectionLost(reason)

    def onConnect(self, request: Any) -> None:
        origin = request.headers.get("origin")
        # Only browsers send an origin, and only they can be made to connect by someone else's page.
        if origin is not None and not origin_is_ours(origin, request.headers.get("host", "")):
            raise ConnectionDeny(ConnectionDeny.FORBIDDEN, "Only this game's own pages may connect.")
        cookies = parse_cookie(request.headers.get("cookie", ""))
        asked = {name: values[0][:_LONGEST_NAME] for name, values in request.params.items()}
        self._link = asked.get("link", "")
        self.credentials = [
            cookies.get(settings.SESSION_COOKIE_NAME, ""),
            cookies.get(settings.BROWSER_COOKIE_NAME, "")[:_LONGEST_NAME],
            asked.get("as", ""),
            asked.get("switch", ""),
        ]
        self.maxMessagePayloadSize = self.maxFramePayloadSize = _MOST_FRAME_BYTES
        self.autoPingInterval, self.autoPingTimeout = _PING_SECONDS, _PING_PATIENCE_SECONDS

    def onOpen(self) -> None:
        address = client_address(self.transport.getPeer().host, self.http_headers)
        if refusal := DOOR.refusal(self, address):
            self.sendMessage(msgspec.json.encode(("text", [refusal], {})))
            self.close_transport()
            hang_up(self.transport)
            return
        self.ledger = connections().ledgers.begin(self._link, self)
        self.open(link.WEBSOCKET, address, OOB=True, CLIENTNAME="Browser")

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        # Never "cleanly": a page that is being refreshed says goodbye without showing the last that it was sent.
        self.closed()
        if hasattr(self, "ledger"):
            connections().ledgers.end(self._link, self.ledger)

    def probe(self) -> None:
        self.sendPing(_PROBE)

    def onPong(self, payload: bytes) -> None:
        if payload == _PROBE and self.is_live:
            self.take_receipt()

    def close_transport(self) -> None:
        self.sendClose(self.CLOSE_STATUS_CODE_NORMAL)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if not self.is_live:
            return
        try:
            name, args, details = _FRAME.decode(payload)
        except (msgspec.DecodeError, ValueError, RecursionError):
            name, args, details = "", [], _Details()
        first = args[0] if args and isinstance(args[0], str) else None
        if name == "text" and first is not None:
            self._take_text(first, details)
            return
        self.count_signal()
        if name == "ping":
            self._send_frame("pong", [], {})
        elif name == "fetch" and first:
            fetch = [[first[:_LONGEST_NAME], details.line, details.scene, details.about], {}]
            self.sessionhandler.submit(self, {"fetch": fetch}, len(payload))
        elif name == "follows":
            self._follow(details.link, details.lines)
        elif name == "client_options":
            if isinstance(width := details.screenwidth, int) and 0 < width <= 0xFFFF:
                self.resize(width)
        else:
            self.send_text(_BAD_FRAME)

    def _take_text(self, text: str, details: _Details) -> None:
        """Of several lines, the last is the one acknowledged."""
        settle = None
        if details.line:
            settle = self.ledger.enter(details.line, partial(self._acknowledge, self._link, details.line))
            if settle is None:
                self.count_signal()
                return
        lines = _LINE_END.split(text.rstrip("\r\n"))
        for count, line in enumerate(lines, 1):
            if self.is_live:
                self.take_line(line, settle if count == len(lines) else None, details.scene)

    def _follow(self, earlier: str, lines: list[int]) -> None:
        """The earlier connection is cut first, so that a line which is still on its way there can never run."""
        ledger = connections().ledgers.find(earlier)
        if (old := ledger and ledger.connection) and old is not self:
            old.closed()
            old.dropConnection(abort=True)
        for number in lines:
            tell = partial(self._acknowledge, earlier, number)
            if ledger:
                ledger.ask(number, tell)
            else:
                tell("unknown", "")

    def _acknowledge(self, link_name: str, number: int, fate: Fate, reason: str) -> None:
        self._send_frame("ack", [], {"link": link_name, "line": number, "fate": fate, "reason": reason})

    def send_output(self, markup: str | None, data: dict[str, bytes]) -> None:
        if markup is not None:
            about = {name: msgspec.Raw(data[name]) for name in _WITH_TEXT if name in data}
            self._send_frame("text", [for_browser(markup, self.wants_color())], about)
        for name, payload in data.items():
            if name not in _WITH_TEXT:
                raw = msgspec.Raw(payload)
                self._send_frame(name, *(([], raw) if payload.startswith(b"{") else (raw, {})))

    def _send_frame(self, *parts: Any) -> None:
        frame = msgspec.json.encode(parts)
        if self.state == self.STATE_OPEN and self.may_write(len(frame)):
            self.sendMessage(frame)
