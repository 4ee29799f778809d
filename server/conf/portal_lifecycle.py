"""The portal's start hook."""

from typing import Any

from server import presence
from server.conf.current import HOME, SUPERVISED


class LeavesStartingToSupervisor:
    """Evennia's portal starts the server after a reload, and stands still until it is up."""

    def start_server(self, server_twistd_cmd: list[str]) -> None:
        """The supervisor sees the old server end, and starts the new one."""


def start_plugin_services(portal: Any) -> None:
    if SUPERVISED:
        _port, factory = portal.getServiceNamed("PortalAMPServer").args
        factory.protocol = type(factory.protocol.__name__, (LeavesStartingToSupervisor, factory.protocol), {})
    presence.claim(HOME, "portal")
