"""Orders to a running portal, in the form that Evennia's own launcher sends them."""

import contextlib
import socket
import struct

from server import health
from server.home import Home

RELOAD_SERVER = b"\x0e"
STOP_PORTAL = b"\x10"
STOP_SERVER = b"\x11"


def order(home: Home, operation: bytes) -> bool:
    """Send one order, and say whether the portal took it. Twisted would take longer to import than this to run."""
    return _ask(home, 5, b"MsgLauncher2Portal", b"operation", operation, b"arguments", b"") is not None


def verdict(home: Home) -> str:
    """As `server.health` lists them. A portal that was started before it could give one has at least answered."""
    answer = _ask(home, health.PATIENCE_SECONDS + 2, b"Health")
    return health.PORTAL_SILENT if answer is None else answer.get(b"verdict", b"").decode() or health.WELL


def _ask(home: Home, seconds: float, command: bytes, *arguments: bytes) -> dict[bytes, bytes] | None:
    """The first box that comes back."""
    fields = (b"_ask", b"1", b"_command", command, *arguments)
    with (
        contextlib.suppress(OSError, struct.error),
        socket.create_connection(("127.0.0.1", home.ports().amp), seconds) as portal,
        portal.makefile("rb") as box,
    ):
        portal.sendall(b"".join(struct.pack("!H", len(field)) + field for field in fields) + b"\0\0")

        def field() -> bytes:
            return box.read(*struct.unpack("!H", box.read(2)))

        return {key: field() for key in iter(field, b"")}
    return None
