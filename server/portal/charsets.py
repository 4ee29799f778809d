"""Agreeing on an encoding by telnet's CHARSET option (RFC 2066), and reading a line in it."""

import codecs
import re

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
_STRAYS = "strays_are_cp1252"
_TYPED_THEN_ERASED = re.compile("([^\x08\x7f]*)([\x08\x7f]*)")


def _as_cp1252(bad: UnicodeError) -> tuple[str, int]:
    assert isinstance(bad, UnicodeDecodeError)
    return bad.object[bad.start : bad.end].decode("cp1252", "ignore"), bad.end


codecs.register_error(_STRAYS, _as_cp1252)


def _key(name: bytes) -> bytes:
    return re.sub(rb"[-_ ]", b"", name).upper()


def chosen(request: bytes) -> tuple[bytes, str] | None:
    """The best that a client's REQUEST offers: its name as the client spelled it, and its codec."""
    offer = re.sub(rb"(?s)^\[TTABLE ?\].", b"", request)
    offered = {_key(name): name for name in offer[1:].split(offer[:1] or b";")}
    return next(((offered[key], codec) for key, codec in _BY_NAME.items() if key in offered), None)


def decode(line: bytes, encoding: str = UTF8) -> str:
    """Clients that say Latin-1 mean CP1252, which includes its letters. So does a byte that is not UTF-8."""
    return line.decode("cp1252" if encoding in ("cp1252", "latin-1") else UTF8, _STRAYS)


def erased(line: str) -> str:
    """With each backspace carried out."""
    kept: list[str] = []
    for text, erasers in _TYPED_THEN_ERASED.findall(line):
        kept += text
        del kept[max(0, len(kept) - len(erasers)) :]
    return "".join(kept)
