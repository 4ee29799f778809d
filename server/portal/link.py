"""The portal's end of its connection to the server."""

from typing import Any

from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol

from server.link import Batch, CaughtUp, Health, QuickLink
from server.portal.handler import connections


class PortalLink(QuickLink, AMPServerProtocol):
    usual = Batch

    def connectionMade(self) -> None:
        super().connectionMade()
        self.tune()

    def connectionLost(self, reason: Any) -> None:
        if self.factory.server_connection is self:
            connections().server_lost()
        super().connectionLost(reason)

    def stop_server(self, mode: str = "shutdown") -> None:
        connections().server_stopping()
        super().stop_server(mode)

    def send_AdminPortal2Server(self, session: Any, operation: str = "", **kwargs: Any) -> Any:
        sent = super().send_AdminPortal2Server(session, operation, **kwargs)
        if operation == amp.PSYNC:
            connections().server_ready(self)
        return sent

    @CaughtUp.responder
    def catch_up(self) -> dict[str, Any]:
        return {}

    @Health.responder
    def report_health(self) -> Any:
        return connections().health().addCallback(lambda verdict: {"verdict": verdict})

    @Batch.responder
    def receive_usual(self, packed: bytes) -> dict[str, Any]:
        connections().receive_batch(*amp.loads(packed))
        return {}
