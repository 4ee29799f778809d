"""Telnet over TLS with the host's own certificate, where Evennia would sign one for itself."""

from pathlib import Path
from typing import Any

import evennia
from django.conf import settings
from evennia.server.portal.telnet import TelnetServerFactory
from evennia.utils import logger
from evennia.utils.utils import class_from_module
from OpenSSL import SSL
from twisted.application.internet import SSLServer

from server.conf.current import CONFIG, HOME, PORTS
from server.portal.telnet import Telnet


class Certificate:
    """Follows its files, so that a renewal needs no restart."""

    def __init__(self, chain: Path, key: Path) -> None:
        self.chain = chain
        self.key = key
        self.stamps = self._stamps()
        self.context = self._load()

    def getContext(self) -> SSL.Context:
        try:
            if (stamps := self._stamps()) != self.stamps:
                self.stamps = stamps
                self.context = self._load()
        except (OSError, SSL.Error) as error:
            logger.log_warn(f"The TLS certificate could not be read again, so the old one stays: {error}")
        return self.context

    def _stamps(self) -> list[int]:
        return [path.stat().st_mtime_ns for path in (self.chain, self.key)]

    def _load(self) -> SSL.Context:
        context = SSL.Context(SSL.TLS_SERVER_METHOD)
        context.set_min_proto_version(SSL.TLS1_2_VERSION)
        context.use_certificate_chain_file(str(self.chain))
        context.use_privatekey_file(str(self.key))
        context.check_privatekey()
        return context


def start_plugin_services(portal: Any) -> None:
    if not CONFIG.tls_certificate:
        return
    try:
        certificate = Certificate(HOME.file(CONFIG.tls_certificate), HOME.file(CONFIG.tls_key))
    except (OSError, SSL.Error) as error:
        logger.log_err(f"The TLS certificate cannot be read, so the game runs without its TLS port: {error}")
        return
    factory = TelnetServerFactory()
    factory.noisy = False
    factory.protocol = class_from_module(settings.SSL_PROTOCOL_CLASS)
    factory.sessionhandler = evennia.PORTAL_SESSION_HANDLER
    Telnet.secure_port = PORTS.tls
    for interface in settings.TELNET_INTERFACES:
        SSLServer(PORTS.tls, factory, certificate, interface=interface).setServiceParent(portal)
