"""The server's sessions: running their lines, and sending what comes of a line to the portal in one message."""

import contextlib
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import evennia
import msgspec
from evennia.server.sessionhandler import ServerSessionHandler
from evennia.server.signals import SIGNAL_OBJECT_POST_PUPPET
from evennia.utils import logger
from twisted.internet import reactor
from twisted.python.failure import Failure

from server import link
from server.sessions import storage
from server.sessions.outbox import Batch, Outbox
from world.core.errors import Refused
from world.core.outages import APOLOGY
from world.present.markup import escape

RESTARTED = "The game has restarted. Carry on."

_OUR_PROTOCOLS = (link.TELNET, link.SECURE_TELNET, link.WEBSOCKET)
_LOGIN_STATE = ("logged_in", "uid", "uname", "puid", "csessid", "conn_time", "cmdset_storage_string")
_LONG_SECONDS = 0.012
_JSON = msgspec.json.Encoder(enc_hook=str)


class Sessions(link.QuickLookups, ServerSessionHandler):
    def __init__(self) -> None:
        super().__init__()
        self._outbox = Outbox()
        self._flush_is_due = self._portal_is_busy = False
        SIGNAL_OBJECT_POST_PUPPET.connect(self._at_puppet)

    @cached_property
    def _bookmark(self) -> link.Bookmark:
        return link.Bookmark()

    def run_line(self, number: int, sessid: int, received: float, calls: dict[str, Any]) -> None:
        with contextlib.suppress(OSError):  # A full disk must not stop people talking.
            self._bookmark.write(number)
        self._flush_is_due = True
        began, holding = time.perf_counter(), None
        self._outbox.start_line()
        if session := self.get(sessid):
            session.line_received, session.holding, session.refusal = received, None, ""
            storage.mend()
            self.call_inputfuncs(session, **calls)
            storage.mend()
            session.line_received, holding = None, session.holding
        if holding is None:
            self._finish_line(sessid)
        else:
            holding.addBoth(self._release, sessid)
        self._outbox.put_first(sessid)
        if time.perf_counter() - began > _LONG_SECONDS:
            self._outbox.put_behind()  # Other people's answers go first, since making this one is more work.
        self._end_turn()

    def _release(self, result: Any, sessid: int) -> Any:
        self._outbox.start_line()
        self._finish_line(sessid)
        self._flush_soon()
        return result

    def _finish_line(self, sessid: int) -> None:
        if session := self.get(sessid):
            session.holding = None
            if session.refusal and session.protocol_key == link.WEBSOCKET:
                self._outbox.put_ahead((sessid, None, {link.REFUSED: session.refusal.encode(errors="replace")}))
        self._outbox.finish_line(sessid)

    def data_out(self, session: Any, **kwargs: Any) -> None:
        if session.protocol_key not in _OUR_PROTOCOLS:
            super().data_out(session, **kwargs)
        elif output := self._output(session, _is_answering(session), **kwargs):
            self._outbox.put(session.sessid, output)
            self._flush_soon()

    def data_out_in_pieces(self, session: Any, pieces: Iterable[dict[str, Any]]) -> None:
        """Each piece is as for `data_out`, or empty for a pause. It is made only when its turn to be sent has come."""
        pieces = _apologizing(pieces)
        if reactor.running and session.protocol_key in _OUR_PROTOCOLS:
            answering = _is_answering(session)
            self._outbox.put(session.sessid, (self._output(session, answering, **piece) for piece in pieces))
            self._flush_soon()
        else:
            for piece in filter(None, pieces):
                self.data_out(session, **piece)

    def ask_receipt(self, session: Any) -> None:
        """Have the portal say when all that now waits for a connection has reached its client."""

        def question() -> Iterator[link.Output]:
            yield session.sessid, None, {link.RECEIPT: repr(time.time()).encode()}

        if session.protocol_key in _OUR_PROTOCOLS:
            self._outbox.put(session.sessid, question())
            self._flush_soon()

    def take_receipts(self, until: dict[int, float]) -> None:
        """By sessid, the time up to which its output has arrived."""
        from world.scenes import receipts  # Late, since Evennia makes this handler before it can load a model.

        try:
            receipts.confirm({self[sessid]: at for sessid, at in until.items() if sessid in self})
        except Exception:
            logger.log_trace()

    @staticmethod
    def _output(session: Any, answering: bool, /, **kwargs: Any) -> link.Output | None:
        options = kwargs.pop("options", None) or {}
        text = kwargs.pop("text", None) or kwargs.pop("prompt", None)
        if isinstance(text, tuple | list):
            text = text[0]
        markup = str(text) if text else None
        if markup and options.get("raw"):
            markup = escape(markup)
        if session.protocol_key != link.WEBSOCKET:
            kwargs.pop("topic", None)
        takes_data = session.protocol_flags.get("OOB")
        data = {name: _JSON.encode(_payload(value)) for name, value in kwargs.items()} if takes_data else {}
        if answering and markup:
            data["reply"] = b"true"
        return (session.sessid, markup, data) if markup or data else None

    def _flush_soon(self) -> None:
        if not self._flush_is_due:
            self._flush_is_due = True
            reactor.callLater(0, self._end_turn)

    def _end_turn(self) -> None:
        self._flush_is_due = False
        self.flush()

    def flush(self, sessid: int = 0, *, wholly: bool = False) -> None:
        """Send what fits one batch. `wholly` also sends all else for one connection, or with none named for all."""
        self._send(self._outbox.take_fresh())
        if wholly:
            self._send(self._outbox.take_all(sessid or None))

    def _send(self, batch: Batch) -> None:
        portal = evennia.EVENNIA_SERVER_SERVICE.amp_protocol
        if not (portal and portal.transport):
            return
        if any(batch):
            portal.tell(link.Batch, batch)
        if self._outbox.is_behind and not self._portal_is_busy:
            self._portal_is_busy = True
            portal.callRemote(link.CaughtUp).addBoth(self._send_more)

    def _send_more(self, answer: Any) -> None:
        """Not at once: lines that came with the answer go first. A failure is a portal that has gone."""
        if isinstance(answer, Failure):
            self._portal_is_busy = False
        else:
            reactor.callLater(0, self._send_backlog)

    def _send_backlog(self) -> None:
        self._portal_is_busy = False
        self._send(self._outbox.take_behind())

    def _run_cmd_login(self, session: Any) -> None:
        """The portal asks for the welcome screen itself, ahead of the connection's first line."""

    def portal_sessions_sync(self, portalsessionsdata: dict[int, Any]) -> None:
        with storage.or_start_again():
            super().portal_sessions_sync(portalsessionsdata)
        for session in self.get_sessions():
            session.msg(RESTARTED)
            try:
                _carry_on(session)
            except Exception:
                logger.log_trace()
        storage.preload(self.get_sessions())

    def _at_puppet(self, session: Any, **_: Any) -> None:
        self.sync_login(session)
        storage.preload([session])

    def sync_login(self, session: Any) -> None:
        """Tell the portal who a connection is, so that it still knows after a crash of the server."""
        self.session_portal_partial_sync({session.sessid: {name: getattr(session, name) for name in _LOGIN_STATE}})

    def logout(self, session: Any) -> None:
        """End the login and keep the connection."""
        self.disconnect(session, sync_portal=False)
        session.account = session.uid = session.uname = session.csessid = None
        self[session.sessid] = session
        session.at_sync()
        self.sync_login(session)


def _is_answering(session: Any) -> bool:
    """Whether what is sent just now comes of a browser's own line, which it shows where that was typed."""
    return session.protocol_key == link.WEBSOCKET and (session.line_received or session.holding) is not None


def _apologizing(pieces: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """They are made after their command has returned, so its way with faults does not reach them."""
    try:
        yield from pieces
    except Refused as refusal:
        yield {"text": escape(str(refusal))}
    except Exception:
        logger.log_trace()
        yield {"text": APOLOGY}


def _carry_on(session: Any) -> None:
    # Imported late, since Evennia makes its session handler before it can load a typeclass.
    from typeclasses.tracker import tracker_of

    if session.puppet:
        session.puppet.ndb.heard_until = time.time()
        # A step may have been stored and never told, and nobody can answer a prompt that they have not seen.
        if tracker := tracker_of(session.puppet.location):
            tracker.greet(session.puppet, [session], with_board=False)
    elif character := session.account.db._last_puppet:
        session.account.is_connected = True
        session.account.puppet_object(session, character)


def _payload(value: Any) -> Any:
    """Evennia takes a dict, (args, kwargs), a list or a lone value."""
    if isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[1], dict):
        value = value[1] or value[0]
    return value if isinstance(value, dict | tuple | list) else [value]
