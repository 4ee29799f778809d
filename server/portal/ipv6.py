"""An IPv6 twin for each of the portal's IPv4 listeners."""

import socket
from typing import Any

from evennia.utils import logger
from twisted.application import internet, service
from twisted.internet import reactor
from twisted.protocols.tls import TLSMemoryBIOFactory

TWINS = {"0.0.0.0": "::", "127.0.0.1": "::1"}


class Twin(service.Service):
    """Its socket takes IPv6 alone, which Twisted's own cannot be told to. A machine with no IPv6 does without."""

    listener: Any = None

    def __init__(self, original: Any) -> None:
        self.port, self.factory, *certificate = original.args
        if isinstance(original, internet.SSLServer):
            self.factory = TLSMemoryBIOFactory(certificate[0], False, self.factory)
        self.interface, self.backlog = TWINS[original.kwargs["interface"]], original.kwargs["backlog"]

    def startService(self) -> None:
        super().startService()
        try:
            opened = socket.create_server((self.interface, self.port), family=socket.AF_INET6, backlog=self.backlog)
        except OSError as error:
            logger.log_warn(f"Port {self.port} is open on IPv4 only: {error.strerror}.")
            return
        with opened:
            opened.setblocking(False)
            self.listener = reactor.adoptStreamPort(opened.fileno(), socket.AF_INET6, self.factory)

    def stopService(self) -> Any:
        super().stopService()
        return self.listener and self.listener.stopListening()
