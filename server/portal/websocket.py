"""The browser's connection: JSON frames of [name, args, kwargs], as docs/clients.md describes."""

import ipaddress
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import msgspec
from autobahn.twisted.websocket import WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny
from django.conf import settings
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from server import link
from server.portal.connection import Connection
from server.portal.inbox import MOST_CHARACTERS
from server.portal.output import for_browser

_FRAME = msgspec.json.Decoder(tuple[str, list[Any], dict[str, Any]])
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
    browser_key = ""
    """The key of the browser's Django session, by which the server resumes its login."""

    def onConnect(self, request: Any) -> None:
        origin = request.headers.get("origin")
        # Only browsers send an origin, and only they can be made to connect by someone else's page.
        if origin is not None and not origin_is_ours(origin, request.headers.get("host", "")):
            raise ConnectionDeny(ConnectionDeny.FORBIDDEN, "Only this game's own pages may connect.")
        self.browser_key = parse_cookie(request.headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        self.maxMessagePayloadSize = self.maxFramePayloadSize = _MOST_FRAME_BYTES
        self.autoPingInterval, self.autoPingTimeout = _PING_SECONDS, _PING_PATIENCE_SECONDS

    def onOpen(self) -> None:
        address = client_address(self.transport.getPeer().host, self.http_headers)
        self.open(link.WEBSOCKET, address, OOB=True, CLIENTNAME="Browser")

    def onClose(self, was_clean: bool, code: int | None, reason: str | None) -> None:
        # Never "cleanly": a page that is being refreshed says goodbye without showing the last that it was sent.
        self.closed()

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
            name, args, kwargs = _FRAME.decode(payload)
        except (msgspec.DecodeError, ValueError, RecursionError):
            name, args, kwargs = "", [], {}
        if name == "text" and args and isinstance(args[0], str):
            for line in _LINE_END.split(args[0].rstrip("\r\n")):
                if not self.is_live:
                    break
                self.take_line(line)
            return
        self.count_signal()
        if name == "client_options":
            if isinstance(width := kwargs.get("screenwidth"), int) and 0 < width <= 0xFFFF:
                self.resize(width)
        else:
            self.send_text(_BAD_FRAME)

    def send_output(self, markup: str | None, data: dict[str, bytes]) -> None:
        frames: list[Any] = []
        about_text = {}
        for name, payload in data.items():
            raw = msgspec.Raw(payload)
            if name == "page":  # It stands in for the text, so the two arrive as one.
                about_text[name] = raw
            else:
                frames.append((name, [], raw) if payload.startswith(b"{") else (name, raw, {}))
        if markup is not None:
            frames.insert(0, ("text", [for_browser(markup, self.wants_color())], about_text))
        for frame in map(msgspec.json.encode, frames):
            if self.state == self.STATE_OPEN and self.may_write(len(frame)):
                self.sendMessage(frame)
