"""Splitting a telnet client's bytes into lines and negotiation, however they are cut up or malformed."""

import re
from collections.abc import Iterator
from typing import Literal

from server.portal.inbox import LONGEST_LINE

Event = tuple[Literal["line", "overflow", "option", "subnegotiation", "signal"], bytes]
"""A signal is any other use of the escape byte. It calls for nothing, but a flood of them must be noticed."""

IAC = b"\xff"
_MOST_LINE_BYTES = LONGEST_LINE * 4
_MOST_SUBNEGOTIATION_BYTES = 8192
_NAWS, _ERASE_CHARACTER, _ERASE_LINE = b"\x1f", b"\xf7", b"\xf8"
_PIECE = re.compile(
    rb"(?P<text>[^\xff\r\n]+)"
    rb"|(?P<end>[\r\n])"
    rb"|\xff(?P<escaped>\xff)"
    rb"|\xff(?P<option>[\xfb-\xfe].)"
    # A window's size is four bytes, so its end can be found even where the client does not double a 255.
    rb"|\xff\xfa\x1f(?P<window>(?:[^\xff]|\xff\xff){4}|.{4})\xff\xf0"
    rb"|\xff\xfa(?P<subnegotiation>(?:[^\xff]|\xff[^\xf0])*+)\xff\xf0"
    rb"|\xff(?P<command>[\xec-\xf9])"  # Most mean nothing here, such as keep-alives and the end of a record.
    rb"|\xff(?=[^\xec-\xff])",  # A stray byte.
    re.DOTALL,
)


class TelnetStream:
    def __init__(self) -> None:
        self._unfinished = b""
        self._line = bytearray()
        self._overflowed = False
        self._last_end = b""

    def feed(self, data: bytes) -> Iterator[Event]:
        data = self._unfinished + data
        position = 0
        while piece := _PIECE.match(data, position):
            position = piece.end()
            match piece.lastgroup:
                case "text":
                    yield from self._add(piece["text"].replace(b"\0", b""))
                case "escaped":
                    yield from self._add(IAC)
                    yield "signal", b""
                case "end":
                    yield from self._end(piece["end"])
                case "option":
                    yield "option", piece["option"]
                case "subnegotiation":
                    yield "subnegotiation", piece["subnegotiation"].replace(IAC + IAC, IAC)
                case "window":
                    size = piece["window"]
                    yield "subnegotiation", _NAWS + (size if len(size) == 4 else size.replace(IAC + IAC, IAC))
                case _:
                    if piece["command"] == _ERASE_LINE:
                        self._line.clear()
                    elif piece["command"] == _ERASE_CHARACTER:
                        yield from self._add(b"\b")
                    yield "signal", b""
        self._unfinished = data[position:]
        if len(self._unfinished) > _MOST_SUBNEGOTIATION_BYTES:
            self._unfinished = b""
            yield "overflow", b""

    def _add(self, text: bytes) -> Iterator[Event]:
        if text:
            self._last_end = b""
        self._line += text
        if len(self._line) > _MOST_LINE_BYTES:
            self._line.clear()
            self._overflowed = True
            yield "overflow", b""

    def _end(self, end: bytes) -> Iterator[Event]:
        if self._last_end and end != self._last_end:  # The second half of CR LF, or of LF CR.
            self._last_end = b""
            return
        line, overflowed = bytes(self._line), self._overflowed
        self._line.clear()
        self._last_end, self._overflowed = end, False
        if not overflowed:
            yield "line", line
