"""Agreeing on an encoding by telnet's CHARSET option (RFC 2066), and reading a line in it."""

import codecs
import re
from typing import Any

UTF8, EIGHT_BIT = "utf-8", "latin-1"
"""What a client gets unless it says otherwise, and what it gets if it says only that it has no UTF-8."""
REQUEST, ACCEPTED, REJECTED = b"\x01", b"\x02", b"\x03"
OFFER = REQUEST + b";UTF-8"

_BY_NAME = {
    b"UTF8": UTF8,
    **dict.fromkeys((b"WINDOWS1252", b"CP1252"), "cp1252"),
    **dict.fromkeys((b"ISO88591", b"LATIN1"), "latin-1"),
    **dict.fromkeys((b"USASCII", b"ASCII"), "ascii"),
}
"""The best first."""
_ERASER = re.compile("([\x08\x7f])")


def _key(name: bytes) -> bytes:
    return re.sub(rb"[-_ ]", b"", name).upper()


def chosen(request: bytes) -> tuple[bytes, str] | None:
    """The best that a client's REQUEST offers: its name as the client spelled it, and its codec."""
    offer = re.sub(rb"(?s)^\[TTABLE ?\].", b"", request)
    offered = {_key(name): name for name in offer[1:].split(offer[:1] or b";")}
    return next(((offered[key], codec) for key, codec in _BY_NAME.items() if key in offered), None)


def _as_cp1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error("cp1252", _as_cp1252)


def decode(line: bytes, encoding: str = UTF8) -> str:
    """Clients that say Latin-1 mean CP1252, which includes its letters. So does a byte that is not UTF-8."""
    return line.decode("cp1252", "ignore") if encoding in ("cp1252", "latin-1") else line.decode(UTF8, "cp1252")


def erased(line: str) -> str:
    """With each backspace carried out."""
    kept: list[str] = []
    for piece in _ERASER.split(line):
        if _ERASER.match(piece):
            del kept[-1:]
        else:
            kept += piece
    return "".join(kept)
