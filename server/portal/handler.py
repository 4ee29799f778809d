"""The portal's connections, and the lines that they have waiting for the server."""

import itertools
import time
from collections.abc import Iterable
from typing import Any

import evennia
from evennia.server.portal import amp
from evennia.server.portal.portalsessionhandler import PortalSessionHandler
from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.defer import Deferred

from server.link import HUNG_UP, RECEIPT, REFUSED, Bookmark, Heard, Line, Output, QuickLookups
from server.portal.checkup import Checkup
from server.portal.inbox import FLOOD_LINES, TOO_MANY, Entry, Inbox
from server.portal.ledger import Ledgers, Settle

RESTARTING = "The game is restarting. Stay connected: what you type will run as soon as it is back."
INTERRUPTED = "The game stopped during your last command. Check whether it took effect before you type it again."
FLOODING = "Disconnected: your client sent far more than the game can take at once."
SHUTTING_DOWN = "The game is shutting down. Please come back later."
_GATHERING_SECONDS = 0.2
"""A room's receipts come together, and are stored together."""


class Connections(QuickLookups, PortalSessionHandler):
    def __init__(self) -> None:
        super().__init__()
        self._inboxes: dict[int, Inbox] = {}
        self._server: Any = None
        """The link to the server, while that is taking lines."""
        self._numbers = itertools.count(1)
        self._heard: dict[int, float] = {}
        self.ledgers = Ledgers()
        self._checkup = Checkup()
        self.last_played = 0.0
        """When the server last sent a player anything, as time.monotonic()."""
        self._bookmark = Bookmark()
        self._bookmark.write(0)

    def connect(self, session: Any) -> None:
        session.sessid = session.sessid or self.generate_sessid()
        session.server_connected = True
        self[session.sessid] = session
        self._inboxes[session.sessid] = Inbox()
        self._tell_server(session, amp.PCONN, sessiondata=session.get_sync_data())
        if not session.logged_in:
            self.submit(session, {"greet": [getattr(session, "credentials", []), {}]})

    def sync(self, session: Any) -> None:
        self.sync_flags(session, session.protocol_flags)

    def sync_flags(self, session: Any, flags: dict[str, Any]) -> None:
        self._tell_server(session, amp.PCONNSYNC, sessiondata={"sessid": session.sessid, "protocol_flags": flags})

    def disconnect(self, session: Any) -> None:
        """The client has gone. That waits its turn behind the lines it left, and is as safe from a crash."""
        inbox = self._inboxes.get(session.sessid)
        if inbox and not inbox.hung_up:
            inbox.hung_up = True
            if inbox.entries:
                session.protocol_flags[HUNG_UP] = True
                self.sync_flags(session, {HUNG_UP: True})
            inbox.entries.append(Entry({"hang_up": [[], {}]}, time.time(), 0))
            self._advance(session.sessid)

    def drop(self, session: Any, reason: str) -> None:
        inbox = self._inboxes.get(session.sessid)
        if inbox and not inbox.hung_up:
            logger.log_sec(f"Dropped {session.address}. {reason}")
            inbox.discard_waiting()
            session.disconnect(reason)

    def disconnect_all(self) -> None:
        for session in list(self.values()):
            self._tell_server(session, amp.PDISCONN)
        self.server_disconnect_all(SHUTTING_DOWN)

    def server_disconnect(self, session: Any, reason: str = "") -> None:
        self._forget(session.sessid)
        session.disconnect(reason)

    def server_disconnect_all(self, reason: str = "") -> None:
        for session in list(self.values()):
            self.server_disconnect(session, reason)

    def server_session_sync(self, serversessions: dict[int, Any], clean: bool = True) -> None:
        if clean:  # The server is stopping, and knows nothing of connections and flags that have come since.
            for state in serversessions.values():
                state.pop("protocol_flags", None)
        super().server_session_sync(serversessions, clean=False)

    def data_in(self, session: Any, **kwargs: Any) -> None:
        """For Evennia's own protocols, such as SSH and IRC."""
        self.submit(session, self.clean_senddata(session, kwargs))

    def submit(self, session: Any, calls: dict[str, Any], size: int = 0, settle: Settle | None = None) -> None:
        inbox = self._inboxes.get(session.sessid)
        if inbox is None or inbox.hung_up:
            return
        if not inbox.put(Entry(calls, time.time(), size, settle)):
            if settle:
                settle("refused", TOO_MANY)
            if inbox.refused == 1:
                self._say(session, TOO_MANY)
            elif inbox.refused > FLOOD_LINES:
                self.drop(session, FLOODING)
        elif self._server:
            self._advance(session.sessid)
        else:
            self._ask_to_wait(session, inbox)

    def _ask_to_wait(self, session: Any, inbox: Inbox) -> None:
        if inbox.entries and not inbox.told_to_wait:
            inbox.told_to_wait = True
            self._say(session, RESTARTING)

    def receive_batch(self, outputs: Iterable[Output], finished: Iterable[int]) -> None:
        self.last_played = time.monotonic()
        for sessid, markup, data in outputs:
            if session := self.get(sessid):
                try:
                    if RECEIPT in data:
                        session.receipts.ask(float(data[RECEIPT]))
                    elif REFUSED in data:
                        self._inboxes[sessid].refusal = data[REFUSED].decode()
                    else:
                        session.send_output(markup, data)
                except Exception:
                    logger.log_trace()
        for sessid in finished:
            inbox = self._inboxes.get(sessid)
            if inbox and inbox.running is not None:
                inbox.finish()
                self._advance(sessid)

    def report_heard(self, session: Any, until: float) -> None:
        if not self._heard:
            reactor.callLater(_GATHERING_SECONDS, self._send_heard)
        self._heard[session.sessid] = until

    def _send_heard(self) -> None:
        heard, self._heard = self._heard, {}
        if heard and self._server:
            self._server.tell(Heard, heard)

    def health(self) -> Deferred[str]:
        return self._checkup.verdict(self._server)

    def server_ready(self, link: Any) -> None:
        self._server = link
        # Those who have waited longest go first.
        waiting = sorted(self._inboxes.items(), key=lambda item: item[1].entries[0].received if item[1].entries else 0)
        for sessid, inbox in waiting:
            inbox.told_to_wait = False
            self._advance(sessid)

    def server_stopping(self) -> None:
        self._send_heard()
        self._server = None

    def server_lost(self) -> None:
        """A line that the server had begun is never run twice, unless it was logging in or hanging up."""
        self._server = None
        self._checkup.server_lost()
        begun = self._bookmark.read()
        for sessid, inbox in list(self._inboxes.items()):
            leaving = inbox.hung_up and len(inbox.entries) == 1
            if inbox.running is not None and inbox.running <= begun and self[sessid].logged_in and not leaving:
                self._say(self[sessid], INTERRUPTED)
                inbox.finish("unknown")
            inbox.running = None
            self._ask_to_wait(self[sessid], inbox)

    def _advance(self, sessid: int) -> None:
        inbox = self._inboxes.get(sessid)
        if inbox is None or inbox.running is not None or not self._server:
            return
        if inbox.entries:
            if inbox.hung_up:  # Afterwards the server would not know whose receipt it was.
                self._send_heard()
            inbox.running = next(self._numbers)
            calls, received, *_ = inbox.entries[0]
            self._server.tell(Line, (inbox.running, sessid, received, calls))
        elif inbox.hung_up:
            self._forget(sessid)

    def _forget(self, sessid: int) -> None:
        self.pop(sessid, None)
        if inbox := self._inboxes.pop(sessid, None):
            inbox.discard_waiting()
            if inbox.entries:  # It may be the QUIT that did this, or a line that a ban has overtaken.
                inbox.finish("unknown")

    def _tell_server(self, session: Any, operation: str, **details: Any) -> None:
        """A server that is away learns everything when it returns."""
        if self._server:
            self._server.send_AdminPortal2Server(session, operation=operation, **details)

    def _say(self, session: Any, text: str) -> None:
        self.data_out(session, text=[[text], {"options": {}}])


def connections() -> Connections:
    handler: Connections = evennia.PORTAL_SESSION_HANDLER
    return handler
