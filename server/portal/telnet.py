"""Telnet, with the options that MUD clients use: window size, terminal type, charset, GMCP, MXP and MSSP."""

import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from twisted.conch import telnet
from twisted.internet.error import ConnectionDone

from server import link
from server.portal import charsets
from server.portal.connection import Connection, hang_up
from server.portal.door import DOOR
from server.portal.output import Terminal, for_telnet
from server.portal.telnet_stream import IAC, TelnetStream

TIMING_MARK, TTYPE, NAWS, CHARSET, MSSP, MXP, GMCP = (bytes([number]) for number in (6, 24, 31, 42, 70, 91, 201))

NOT_UTF8 = "(Your client is not sending UTF-8. If accents look wrong, set it to UTF-8, or type +encoding cp1252.)"

_HTTP_REQUEST = re.compile(rb"[A-Z]{3,7} \S+ HTTP/\d\.\d")
_RICH_TERMINAL = re.compile("256COLOR|TRUECOLOR|XTERM|MUDLET|MUSHCLIENT|POTATO|BEIP|ATLANTIS|TINTIN|TINYFUGUE")
_MTTS = re.compile(r"MTTS (\d{1,6})", re.ASCII)
_MTTS_ANSI, _MTTS_UTF8, _MTTS_256_COLORS, _MTTS_SCREEN_READER = 1, 4, 8, 64
_MOST_TERMINAL_TYPES = 3
_SEND = b"\x01"


class Telnet(Connection, telnet.Telnet):
    """Twisted keeps the state of each option. Its reading of the stream gives way to TelnetStream."""

    protocol_key = link.TELNET
    secure_port = 0
    """Set once the TLS port is open."""

    def connectionMade(self) -> None:
        self._stream = TelnetStream()
        if refusal := DOOR.refusal(self, self.transport.getPeer().host):
            self.transport.write(f"{refusal}\r\n".encode())
            hang_up(self.transport)
            return
        self._terminal_types: list[str] = []
        self._has_typed = self._negotiates = False
        self._told_of_encoding = self._charset_is_agreed = False
        self.open(self.protocol_key, self.transport.getPeer().host, OOB=False, MXP=False, XTERM256=False)
        self._offers: dict[bytes, Callable[[], None]] = {
            CHARSET: self._offer_utf8,
            GMCP: lambda: self.set_flags(OOB=True),
            MSSP: self._send_status,
            MXP: self._start_mxp,
        }
        for option in self._offers:
            self.will(option).addErrback(_declined)
        for option in (TTYPE, NAWS):
            self.do(option).addErrback(_declined)

    def connectionLost(self, reason: Any) -> None:
        DOOR.leave(self)
        self.closed(cleanly=bool(reason.check(ConnectionDone)))
        super().connectionLost(reason)

    def probe(self) -> None:
        if self._negotiates:  # A bare socket would print it.
            # TinTin++ refuses an option only once, until it is withdrawn. Other clients would answer that too.
            withdrawal = IAC + telnet.DONT + TIMING_MARK if "TINTIN++" in self._terminal_types else b""
            self._write(withdrawal + IAC + telnet.DO + TIMING_MARK)

    def close_transport(self) -> None:
        self.transport.loseConnection()

    def enableLocal(self, option: bytes) -> bool:
        """A client that declined an option may ask for it later."""
        return option in self._offers

    def disableLocal(self, option: bytes) -> None:
        if flag := {GMCP: "OOB", MXP: "MXP"}.get(option):
            self.set_flags(**{flag: False})

    def enableRemote(self, option: bytes) -> bool:
        return option in (NAWS, TTYPE, CHARSET)

    def disableRemote(self, option: bytes) -> None:
        """What the client last said of itself still holds."""

    def dataReceived(self, data: bytes) -> None:
        for kind, value in self._stream.feed(data):
            if not self.is_live:
                return
            if kind == "line":
                self._receive_line(value)
                continue
            if kind == "option" and value in (telnet.WILL + TIMING_MARK, telnet.WONT + TIMING_MARK):
                self.take_receipt()
                continue
            self.count_signal()
            if kind == "option":
                self._receive_option(value[:1], value[1:])
            elif kind == "subnegotiation":
                self._receive_subnegotiation(value[:1], value[1:])
            elif kind == "overflow":
                self.refuse_long_line()

    def _receive_option(self, command: bytes, option: bytes) -> None:
        """An option starts once it is on, whichever side asked and however often it was refused before."""
        self._negotiates = True
        state = self.getOptionState(option)
        ours, theirs = state.us.state, state.him.state
        self.commandReceived(command, option)
        if (ours, state.us.state) == ("no", "yes"):
            self._offers[option]()
        elif (theirs, state.him.state, option) == ("no", "yes", TTYPE):
            self.requestNegotiation(TTYPE, _SEND)

    def _receive_line(self, line: bytes) -> None:
        if not self._has_typed and _HTTP_REQUEST.fullmatch(line):
            # Any web page can make a browser post lines here.
            self.disconnect("This port is for MUSH clients. The website has a port of its own.")
            return
        self._has_typed = True
        encoding = self.protocol_flags["ENCODING"]
        text = charsets.decode(line, encoding)
        if encoding == charsets.UTF8 and not self._told_of_encoding and text.encode() != line:
            self._told_of_encoding = True
            self.send_text(NOT_UTF8)
        self.take_line(charsets.erased(text))

    def _receive_subnegotiation(self, option: bytes, data: bytes) -> None:
        if option == NAWS and len(data) == 4:
            self.resize(int.from_bytes(data[:2]))
        elif option == TTYPE and len(self._terminal_types) < _MOST_TERMINAL_TYPES:
            self._learn_terminal(re.sub(rb"[^ -~]", b"", data)[:40].decode().upper())
        elif option == CHARSET:
            self._receive_charset(data[:1], data[1:])
        elif option == GMCP and data.lower().startswith(b"core.ping"):
            self.requestNegotiation(GMCP, b"Core.Ping")

    def _offer_utf8(self) -> None:
        if not self._charset_is_agreed:
            self.requestNegotiation(CHARSET, charsets.OFFER)

    def _receive_charset(self, kind: bytes, names: bytes) -> None:
        if kind == charsets.REJECTED:
            self._do_without_utf8()
        elif kind == charsets.ACCEPTED:
            self._agree_on(charsets.UTF8)
        elif kind == charsets.REQUEST and (choice := charsets.chosen(names)):
            self.requestNegotiation(CHARSET, charsets.ACCEPTED + choice[0])
            self._agree_on(choice[1])
        elif kind == charsets.REQUEST:
            self.requestNegotiation(CHARSET, charsets.REJECTED)
            self._do_without_utf8()

    def _agree_on(self, encoding: str) -> None:
        self._charset_is_agreed = True
        self.set_flags(ENCODING=encoding)

    def _do_without_utf8(self) -> None:
        if not self._charset_is_agreed and self.protocol_flags["ENCODING"] == charsets.UTF8:
            self.set_flags(ENCODING=charsets.EIGHT_BIT)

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
            if not abilities & _MTTS_UTF8:
                self._do_without_utf8()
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
        if settings.SKIRMUSH.hostnames or settings.TELNET_INTERFACES == ["127.0.0.1"]:
            status["HOSTNAME"] = settings.SERVER_HOSTNAME
        if self.secure_port:  # The specification names the first, and some clients read the second.
            status |= {"SSL": self.secure_port, "TLS": self.secure_port}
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
