"""The portal's start hook."""

from typing import Any

from twisted.internet import reactor

from server import presence
from server.conf.current import HOME


def start_plugin_services(portal: Any) -> None:
    _port, factory = portal.getServiceNamed("PortalAMPServer").args

    class Link(factory.protocol):  # type: ignore[name-defined]
        def start_server(self, server_twistd_cmd: list[str]) -> None:
            """Leave it to the supervisor if there is one: a portal stands still while it starts a server."""
            if not presence.holder(HOME, "supervisor"):
                super().start_server(server_twistd_cmd)

    factory.protocol = Link
    reactor.callLater(0, presence.claim, HOME, "portal")
