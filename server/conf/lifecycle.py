"""The server's start hook."""

import os

from evennia.utils import logger

from server import presence
from server.conf.current import CONFIG_MISTAKE, HOME


def at_server_start() -> None:
    if CONFIG_MISTAKE:
        logger.log_err(f"{CONFIG_MISTAKE} The game keeps its last good settings.")
    if presence.holder(HOME, "server") != os.getpid():
        presence.claim(HOME, "server")
