"""The server's start hooks."""

from typing import Any

from evennia.utils import logger
from twisted.internet import reactor
from twisted.internet.task import LoopingCall

from server import presence
from server.conf import starting_rooms
from server.conf.current import CODE_MISTAKE, CONFIG_MISTAKE, HOME
from world.core.features import installed
from world.core.outages import FAILURES
from world.core.saving import NotSaved

CHORE_SECONDS = 30


def start_plugin_services(server: Any) -> None:
    """The server starts alongside the portal, so if it is first it should knock again soon."""
    _host, _port, factory = server.amp_service.args
    factory.delay = factory.initialDelay = 0.05


def at_server_init() -> None:
    installed()
    if CONFIG_MISTAKE:
        logger.log_err(f"{CONFIG_MISTAKE} The game keeps its last good settings.")
    if CODE_MISTAKE:
        logger.log_err(f"{CODE_MISTAKE} The game keeps its last good code and settings.")
    # By the next turn of the reactor, the other hooks have run and the players are back.
    reactor.callLater(0, presence.claim, HOME, "server")


def at_server_start() -> None:
    starting_rooms.mend_notice()
    LoopingCall(do_chores).start(CHORE_SECONDS, now=False)


def do_chores() -> None:
    for name, feature in installed().items():
        for chore in feature.chores:
            try:
                chore()
            except (*FAILURES, NotSaved) as error:
                logger.log_err(f"A chore of {name} must wait for the database: {error}")
            except Exception:
                logger.log_trace(f"A chore of {name} failed.")
