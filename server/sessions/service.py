"""The server's end of its connection to the portal."""

from typing import Any

import evennia
from django.conf import settings
from evennia.server.amp_client import AMPClientFactory, AMPServerClientProtocol
from evennia.server.portal import amp
from evennia.server.service import EvenniaServerService
from evennia.utils import logger
from twisted.application import internet
from twisted.internet import reactor

from server import health, process
from server.garbage import Collector
from server.link import Health, Heard, Line, QuickLink
from server.sessions import storage
from world.core.outages import FAILURES
from world.core.pacing import share_promptly


class ServerLink(QuickLink, AMPServerClientProtocol):
    usual = Line

    def connectionMade(self) -> None:
        self.tune()
        super().connectionMade()

    def data_to_portal(self, command: Any, sessid: int, **kwargs: Any) -> Any:
        # A goodbye must arrive before the order to hang up, and everything before the server stops.
        is_routine = kwargs.get("operation") == amp.SLOGIN or kwargs.get("clean") is False
        evennia.SESSION_HANDLER.flush(sessid, wholly=not is_routine)
        return super().data_to_portal(command, sessid, **kwargs)

    @Line.responder
    def receive_usual(self, packed: bytes) -> dict[str, Any]:
        evennia.SESSION_HANDLER.run_line(*amp.loads(packed))
        return {}

    @Health.responder
    def report_health(self) -> dict[str, Any]:
        return {"verdict": storage.trouble() or health.WELL}

    @Heard.responder
    def receive_receipts(self, packed: bytes) -> dict[str, Any]:
        evennia.SESSION_HANDLER.take_receipts(amp.loads(packed))
        return {}


class _LinkFactory(AMPClientFactory):
    def buildProtocol(self, address: Any) -> ServerLink:
        """Evennia's ignores AMP_CLIENT_PROTOCOL_CLASS."""
        self.resetDelay()
        link = self.server.amp_protocol = ServerLink()
        link.factory = self
        return link


class Server(EvenniaServerService):
    def startService(self) -> None:
        super().startService()
        process.prepare()
        storage.watch()
        share_promptly()
        Collector().setServiceParent(self)

    def run_init_hooks(self, mode: str) -> None:
        with storage.or_start_again():
            super().run_init_hooks(mode)

    def shutdown(self, mode: str = "reload", _reactor_stopping: bool = False) -> Any:
        """Evennia's saves as it goes, and after one failure would neither stop nor take lines again."""

        def stop_anyway(failure: Any) -> None:
            logger.log_err(f"The server stops without tidying up: {failure.value!r}")
            if not (_reactor_stopping or hasattr(self, "shutdown_complete")):
                self.shutdown_complete = True
                reactor.callLater(0, reactor.stop)

        return super().shutdown(mode, _reactor_stopping).addErrback(stop_anyway)

    def server_maintenance(self) -> None:
        """Evennia's would never run again after one failure."""
        try:
            super().server_maintenance()
        except FAILURES as error:
            logger.log_err(f"Could not save: {error}")
            storage.mend()

    def register_amp(self) -> None:
        self.info_dict["amp"] = f"amp: {settings.AMP_PORT}"
        self.amp_service = internet.TCPClient(settings.AMP_HOST, settings.AMP_PORT, _LinkFactory(self))
        self.amp_service.setName("ServerAMPClient")
        self.amp_service.setServiceParent(self)
