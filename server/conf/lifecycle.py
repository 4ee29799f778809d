"""The server's start hooks."""

from typing import Any

from evennia.utils import logger
from twisted.internet import reactor

from server import presence
from server.conf.current import CONFIG_MISTAKE, HOME


def start_plugin_services(server: Any) -> None:
    """The server starts alongside the portal, so if it is first it should knock again soon."""
    _host, _port, factory = server.amp_service.args
    factory.delay = factory.initialDelay = 0.05


def at_server_init() -> None:
    if CONFIG_MISTAKE:
        logger.log_err(f"{CONFIG_MISTAKE} The game keeps its last good settings.")
    # By the next turn of the reactor, the other hooks have run and the players are back.
    reactor.callLater(0, presence.claim, HOME, "server")
