"""The portal process's listeners."""

from typing import Any

from django.conf import settings
from evennia.server.portal.service import EvenniaPortalService
from twisted.application import internet

from server import process
from server.garbage import Collector
from server.portal import door, ipv6, web

BACKLOG = 1024


class Portal(EvenniaPortalService):
    def startService(self) -> None:
        super().startService()
        process.prepare()
        Collector().setServiceParent(self)
        internet.TimerService(door.SWEEP_SECONDS, door.DOOR.sweep).setServiceParent(self)

    def addService(self, service: Any) -> None:
        if isinstance(service, internet.TCPServer | internet.SSLServer):
            service.kwargs.setdefault("backlog", BACKLOG)
            if getattr(service.args[1], "is_portal", False):
                web.take_over(service.args[1])
            if service.kwargs.get("interface") in ipv6.TWINS and service.args[0] != settings.AMP_PORT:
                ipv6.Twin(service).setServiceParent(self)
        super().addService(service)
