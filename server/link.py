"""What the portal and the server say to each other about players' lines, beside Evennia's own messages.

The portal sends a connection's next line only when the server has finished the last. So lines wait in the process
that outlives a reload or a crash, and a long paste takes turns with everyone else's typing.
"""

import os
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from evennia.server.portal.amp import Compressed, dumps
from evennia.utils import logger
from twisted.internet import tcp
from twisted.protocols import amp

TELNET = "telnet"
SECURE_TELNET = "telnet/ssl"
WEBSOCKET = "websocket"
HUNG_UP = "HUNG_UP"
"""A protocol flag, which unlike a line does not wait its turn."""


Output = tuple[int, str | None, dict[str, bytes]]
"""A sessid, its markup, and its JSON by name."""
RECEIPT = "?"
"""In place of a name: a time, to be sent back in `Heard` once the client has all that came before."""
REFUSED = "!"
"""In place of a name: why the line that is running was refused."""
_BOX_END = b"\0\0"


class _Chunked(Compressed):
    """Any length, like Evennia's, but not compressed: it only crosses loopback."""

    def toString(self, value: bytes) -> bytes:
        return value

    def fromString(self, value: bytes) -> bytes:
        return value


class Line(amp.Command):
    """To the server: (number, sessid, time received, Evennia's input functions with their arguments)."""

    arguments = [(b"packed", _Chunked())]
    requiresAnswer = False


class Batch(amp.Command):
    """To the portal: (outputs, the sessids whose lines are finished)."""

    arguments = [(b"packed", _Chunked())]
    requiresAnswer = False


class Heard(amp.Command):
    """To the server: by sessid, the time up to which its output is known to have arrived."""

    arguments = [(b"packed", _Chunked())]
    requiresAnswer = False


class CaughtUp(amp.Command):
    """To the portal, which answers once it has dealt with all that came before."""


class Health(amp.Command):
    """From the launcher to the portal, and on to the server. See `server.health` for the verdicts."""

    response = [(b"verdict", amp.Unicode())]


def send_at_once(transport: Any) -> None:
    """Have each write go straight to the socket, unless earlier ones are still waiting.

    Twisted would hold it for a turn of the reactor, behind every other line, and make two more system calls for it.
    """
    transport.setTcpNoDelay(True)
    if not isinstance(transport, tcp.Connection):  # As under TLS.
        return
    write_later = transport.write

    def write(data: bytes) -> None:
        if data and transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            if sent == len(data):
                return
            if isinstance(sent, int):  # Otherwise the connection is lost, as Twisted will find.
                data = data[sent:]
        write_later(data)

    transport.write = write


@cache
def _box_head(name: bytes) -> bytes:
    """All that precedes the length of a box's one value."""
    return bytes(amp.AmpBox(_command=name, packed=b"").serialize()[: -len(_BOX_END) - 2])


class QuickLink:
    """Mixed into both ends of the AMP connection.

    Twisted makes about a hundred calls for each box. So a line and its answer, when each is one short box that arrives
    alone, are written and read here. The bytes are the same.
    """

    transport: Any
    callRemote: Any
    state: str
    _unprocessed: bytes
    usual: type[amp.Command]
    """What mostly arrives at this end."""

    def receive_usual(self, packed: bytes) -> dict[str, Any]:
        raise NotImplementedError

    def tell(self, command: type[amp.Command], value: object) -> None:
        packed = dumps(value)
        if len(packed) > amp.MAX_VALUE_LENGTH:
            self.callRemote(command, packed=packed)
        else:
            self.transport.write(b"".join((_box_head(command.commandName), len(packed).to_bytes(2), packed, _BOX_END)))

    def tune(self) -> None:
        send_at_once(self.transport)

    def dataReceived(self, data: bytes) -> None:
        head = _box_head(self.usual.commandName)
        start, end = len(head) + 2, len(data) - len(_BOX_END)
        is_one_box = data.startswith(head) and int.from_bytes(data[len(head) : start]) == end - start
        if is_one_box and data.endswith(_BOX_END) and self.state == "init" and not self._unprocessed:
            try:
                self.receive_usual(data[start:end])
            except Exception:
                logger.log_trace()
        else:
            # Evennia's guesses where messages end from their last bytes, and hangs up when it guesses wrong.
            amp.AMP.dataReceived(self, data)


class QuickLookups(dict[int, Any]):
    """For a session handler. Evennia's looks for a key of None at each lookup, though it never stores one."""

    __getitem__ = dict.__getitem__
    __contains__ = dict.__contains__
    get = dict.get


class Bookmark:
    """The number of the last line that the server began. After a crash, later lines are safe to send again."""

    def __init__(self) -> None:
        self._file = os.open(Path(settings.LOG_DIR) / "last-line", os.O_RDWR | os.O_CREAT, 0o600)

    def write(self, number: int) -> None:
        os.pwrite(self._file, number.to_bytes(8), 0)

    def read(self) -> int:
        return int.from_bytes(os.pread(self._file, 8, 0))
