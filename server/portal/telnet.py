"""Telnet, with the options that MUD clients use: window size, terminal type, charset, GMCP, MXP and MSSP."""

import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from twisted.conch import telnet

from server import link
from server.portal.connection import Connection
from server.portal.output import Terminal, for_telnet
from server.portal.telnet_stream import IAC, TelnetStream, decode

TTYPE, NAWS, CHARSET, MSSP, MXP, GMCP = (bytes([number]) for number in (24, 31, 42, 70, 91, 201))

NOT_UTF8 = "(Your client is not sending UTF-8. If accents look wrong, set it to UTF-8, or type +encoding cp1252.)"

_HTTP_REQUEST = re.compile(rb"[A-Z]{3,7} \S+ HTTP/\d\.\d")
_RICH_TERMINAL = re.compile("256COLOR|TRUECOLOR|XTERM|MUDLET|MUSHCLIENT|POTATO|BEIP|ATLANTIS|TINTIN|TINYFUGUE")
_MTTS = re.compile(r"MTTS (\d{1,6})", re.ASCII)
_MTTS_ANSI, _MTTS_256_COLORS, _MTTS_SCREEN_READER = 1, 8, 64
_MOST_TERMINAL_TYPES = 3
_SEND = b"\x01"


class Telnet(Connection, telnet.Telnet):
    """Twisted keeps the state of each option. Its reading of the stream gives way to TelnetStream."""

    protocol_key = link.TELNET

    def connectionMade(self) -> None:
        self._stream = TelnetStream()
        self._terminal_types: list[str] = []
        self._has_typed = False
        self._told_of_encoding = False
        self.open(self.protocol_key, self.transport.getPeer().host, OOB=False, MXP=False, XTERM256=False)
        self._offers: dict[bytes, Callable[[], None]] = {
            CHARSET: lambda: self.requestNegotiation(CHARSET, _SEND + b";UTF-8"),
            GMCP: lambda: self.set_flags(OOB=True),
            MSSP: self._send_status,
            MXP: self._start_mxp,
        }
        for option in self._offers:
            self.will(option).addCallbacks(lambda _, option=option: self._offers[option](), _declined)
        self.do(TTYPE).addCallbacks(lambda _: self.requestNegotiation(TTYPE, _SEND), _declined)
        self.do(NAWS).addErrback(_declined)

    def connectionLost(self, reason: Any) -> None:
        self.closed()
        super().connectionLost(reason)

    def close_transport(self) -> None:
        self.transport.loseConnection()

    def enableLocal(self, option: bytes) -> bool:
        """A client that declined GMCP may ask for it later."""
        if option == GMCP:
            self.set_flags(OOB=True)
        return option == GMCP

    def disableLocal(self, option: bytes) -> None:
        if flag := {GMCP: "OOB", MXP: "MXP"}.get(option):
            self.set_flags(**{flag: False})

    def enableRemote(self, option: bytes) -> bool:
        return option in (NAWS, TTYPE)

    def disableRemote(self, option: bytes) -> None:
        """What the client last said of itself still holds."""

    def dataReceived(self, data: bytes) -> None:
        for kind, value in self._stream.feed(data):
            if not self.is_live:
                return
            if kind == "line":
                self._receive_line(value)
                continue
            self.count_signal()
            if kind == "option":
                self.commandReceived(value[:1], value[1:])
            elif kind == "subnegotiation":
                self._receive_subnegotiation(value[:1], value[1:])
            elif kind == "overflow":
                self.refuse_long_line()

    def _receive_line(self, line: bytes) -> None:
        if not self._has_typed and _HTTP_REQUEST.fullmatch(line):
            # Any web page can make a browser post lines here.
            self.disconnect("This port is for MUSH clients. The website has a port of its own.")
            return
        self._has_typed = True
        text, legacy = decode(line)
        if legacy and not self._told_of_encoding and self.protocol_flags["ENCODING"] == "utf-8":
            self._told_of_encoding = True
            self.send_text(NOT_UTF8)
        self.take_line(text)

    def _receive_subnegotiation(self, option: bytes, data: bytes) -> None:
        if option == NAWS and len(data) == 4:
            self.resize(int.from_bytes(data[:2]))
        elif option == TTYPE and len(self._terminal_types) < _MOST_TERMINAL_TYPES:
            self._learn_terminal(re.sub(rb"[^ -~]", b"", data)[:40].decode().upper())
        elif option == GMCP and data.lower().startswith(b"core.ping"):
            self.requestNegotiation(GMCP, b"Core.Ping")

    def _learn_terminal(self, name: str) -> None:
        """A client answers first with its name, then its terminal, then MTTS and a sum of abilities."""
        repeated = name in self._terminal_types
        self._terminal_types.append(name)
        self.set_flags(CLIENTNAME=self._terminal_types[0])
        if found := _MTTS.fullmatch(name):
            abilities = int(found[1])
            self.set_flags(XTERM256=bool(abilities & _MTTS_256_COLORS))
            if not abilities & _MTTS_ANSI:
                self.set_flags(NOCOLOR=True)
            if abilities & _MTTS_SCREEN_READER:
                self.set_flags(SCREENREADER=True)
        elif name == "DUMB":
            self.set_flags(NOCOLOR=True)
        elif _RICH_TERMINAL.search(name):
            self.set_flags(XTERM256=True)
        if not repeated and len(self._terminal_types) < _MOST_TERMINAL_TYPES:
            self.requestNegotiation(TTYPE, _SEND)

    def _start_mxp(self) -> None:
        self.requestNegotiation(MXP, b"")
        self.set_flags(MXP=True)

    def _send_status(self) -> None:
        status = {
            "NAME": settings.SERVERNAME,
            "PLAYERS": len({session.uid for session in self.sessionhandler.get_sessions()}),
            "UPTIME": int(self.sessionhandler.uptime),
            "PORT": settings.TELNET_PORTS[0],
            "CODEBASE": "Skirmush",
            "FAMILY": "Evennia",
            "GAMEPLAY": "Roleplaying",
            **dict.fromkeys(("ANSI", "GMCP", "MXP", "UTF-8", "XTERM 256 COLORS"), 1),
        }
        self.requestNegotiation(MSSP, "".join(f"\x01{name}\x02{value}" for name, value in status.items()).encode())

    def send_output(self, markup: str | None, data: dict[str, bytes]) -> None:
        flags = self.protocol_flags
        sent = b""
        if markup is not None:
            sent = for_telnet(markup, Terminal(self.wants_color(), flags["XTERM256"], flags["MXP"], flags["ENCODING"]))
        if flags["OOB"]:
            for name, payload in data.items():
                package = name.title().replace("_", ".").encode()
                sent += b"".join((IAC, telnet.SB, GMCP, package, b" ", payload, IAC, telnet.SE))
        self._write(sent)

    def _write(self, data: bytes) -> None:
        if self.may_write(len(data)):
            self.transport.write(data)


class SecureTelnet(Telnet):
    protocol_key = link.SECURE_TELNET


def _declined(failure: Any) -> None:
    """A client may refuse any option, or hang up without answering."""
