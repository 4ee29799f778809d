"""Orders to a running portal, in the form that Evennia's own launcher sends them."""

import contextlib
import socket
import struct

from server.home import Home

RELOAD_SERVER = b"\x0e"
STOP_PORTAL = b"\x10"
STOP_SERVER = b"\x11"


def order(home: Home, operation: bytes) -> bool:
    """Send one order, and say whether the portal took it. Twisted would take longer to import than this to run."""
    fields = (b"_ask", b"1", b"_command", b"MsgLauncher2Portal", b"operation", operation, b"arguments", b"")
    box = b"".join(struct.pack("!H", len(field)) + field for field in fields) + b"\0\0"
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", home.ports().amp), 5) as portal:
        portal.sendall(box)
        return bool(portal.recv(4096))
    return False
