"""What telnet and websocket connections share."""

import socket
import time
from typing import Any

import msgspec
from evennia.server.session import Session
from twisted.internet import reactor

from server.link import send_at_once
from server.portal.handler import FLOODING, connections
from server.portal.inbox import LONGEST_LINE, TOO_LONG
from server.portal.ledger import Settle
from server.portal.receipts import Receipts
from world.present.markup import clean

MOST_UNREAD_BYTES = 4_000_000
MOST_LONG_LINES = 100
MOST_SIGNALS = 2_000
_SIGNAL_SECONDS = 10
_GOODBYE_SECONDS = 10
_KEEPALIVE_SECONDS = 120
_NOT_READING = "Disconnected: your client has stopped reading."


def hang_up(transport: Any) -> None:
    """Close a connection even if its client reads nothing more."""
    transport.loseConnection()
    reactor.callLater(0.1, transport.abortConnection)


class Backlog:
    """Counts what is written while a client is behind. Twisted tells a producer when that starts and ends."""

    def __init__(self) -> None:
        self.behind = False
        self.size = 0

    def pauseProducing(self) -> None:
        self.behind = True

    def resumeProducing(self) -> None:
        self.behind, self.size = False, 0

    stopProducing = pauseProducing


class Connection(Session):
    transport: Any
    sessid = 0
    is_live = logged_in = False

    def send_output(self, markup: str | None, data: dict[str, bytes]) -> None:
        raise NotImplementedError

    def close_transport(self) -> None:
        raise NotImplementedError

    def probe(self) -> None:
        """Send something that the client will answer by itself, and call `take_receipt` when it does."""
        raise NotImplementedError

    def take_receipt(self) -> None:
        if stamp := self.receipts.answered():
            self.sessionhandler.report_heard(self, stamp)
        else:
            self.count_signal()

    def open(self, protocol_key: str, address: str, **flags: Any) -> None:
        self.init_session(protocol_key, address, connections())
        self.protocol_flags.update(flags, AUTORESIZE=True)
        self.is_live = True
        self._long_lines = 0
        self._signals, self._signals_since = 0, time.monotonic()
        self._backlog = Backlog()
        self.receipts = Receipts(self.probe)
        self.transport.registerProducer(self._backlog, True)
        send_at_once(self.transport)
        self.transport.setTcpKeepAlive(True)
        if hasattr(socket, "TCP_KEEPIDLE"):  # Home routers forget a connection that is quiet for long.
            self._socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _KEEPALIVE_SECONDS)
        self.sessionhandler.connect(self)

    def _socket(self) -> Any:
        return getattr(self.transport, "transport", self.transport).socket  # Under TLS it is one layer down.

    def show_out(self, reason: str) -> None:
        self.disconnect(reason)
        hang_up(self.transport)

    def set_flags(self, **flags: Any) -> None:
        if changed := {name: value for name, value in flags.items() if self.protocol_flags.get(name) != value}:
            self.protocol_flags.update(changed)
            self.sessionhandler.sync_flags(self, changed)

    def resize(self, width: int) -> None:
        self.set_flags(WINDOW_WIDTH=width)
        if self.protocol_flags["AUTORESIZE"] and width:
            self.set_flags(SCREENWIDTH={0: width})

    def take_line(self, line: str, settle: Settle | None = None, scene: int = 0) -> None:
        if len(line) > LONGEST_LINE:
            self.refuse_long_line()
            if settle:
                settle("refused", TOO_LONG)
        else:
            self._long_lines = 0
            self.sessionhandler.submit(
                self, {"text": [[clean(line)], {"scene": scene} if scene else {}]}, len(line), settle
            )

    def refuse_long_line(self) -> None:
        """One refusal serves for a run of them."""
        self._long_lines += 1
        if self._long_lines == 1:
            self.send_text(TOO_LONG)
        elif self._long_lines > MOST_LONG_LINES:
            self.sessionhandler.drop(self, FLOODING)

    def count_signal(self) -> None:
        """What is not a line, such as a new window size, waits in no inbox. So it has a limit of its own."""
        if time.monotonic() - self._signals_since > _SIGNAL_SECONDS:
            self._signals, self._signals_since = 0, time.monotonic()
        self._signals += 1
        if self._signals > MOST_SIGNALS:
            self.sessionhandler.drop(self, FLOODING)

    def may_write(self, size: int) -> bool:
        if self.is_live and self._backlog.behind:
            self._backlog.size += size
            if self._backlog.size > MOST_UNREAD_BYTES:
                self._backlog.resumeProducing()
                self.sessionhandler.drop(self, _NOT_READING)
                self.transport.abortConnection()
        return self.is_live

    def disconnect(self, reason: str | None = None) -> None:
        if not self.is_live:
            return
        if reason:
            self.send_text(reason)
        self.closed()
        self.transport.unregisterProducer()
        reactor.callLater(_GOODBYE_SECONDS, self.transport.abortConnection)
        self.close_transport()

    def closed(self, *, cleanly: bool = False) -> None:
        """A client that hangs up in good order has had all that was sent, unless it has stopped answering."""
        if self.is_live:
            self.is_live = False
            if cleanly and not (self.receipts.overdue or self._backlog.size):
                self.sessionhandler.report_heard(self, time.time())
            self.sessionhandler.disconnect(self)

    def wants_color(self) -> bool:
        flags = self.protocol_flags
        return not (flags["NOCOLOR"] or flags["SCREENREADER"])

    # Evennia's own way of sending, which its announcements use.

    def send_text(self, text: str = "", *args: Any, **kwargs: Any) -> None:
        self.send_output(text, {})

    def send_default(self, name: str, /, *args: Any, options: Any = None, **payload: Any) -> None:
        self.send_output(None, {name: msgspec.json.encode(payload or args)})

    def at_login(self) -> None:
        """Evennia calls this on every protocol."""
