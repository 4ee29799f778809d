"""Stopping a game."""

import contextlib
import os
import signal

from server import presence
from server.cli import amp
from server.home import Home
from world.core.errors import Refused

ORDERLY_SECONDS = 60


def stop(home: Home) -> None:
    if not presence.is_running(home):
        print("The game is not running.")
        return
    print("Stopping...")
    if send_signal(home, "supervisor", signal.SIGTERM):
        presence.wait(lambda: not presence.holder(home, "supervisor"), ORDERLY_SECONDS)
        send_signal(home, "supervisor", signal.SIGKILL)
    # What `evennia start` began, or a killed supervisor left.
    _end(home, "server", amp.STOP_SERVER)
    _end(home, "portal", amp.STOP_PORTAL)
    if not presence.wait(lambda: not presence.is_running(home), 5):
        raise Refused(f"The game would not stop: read {home.command('logs')}.")
    print("The game has stopped.")


def send_signal(home: Home, role: presence.Role, number: int) -> bool:
    pid = presence.holder(home, role)
    if pid:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)
    return bool(pid)


def _end(home: Home, role: presence.Role, order: bytes) -> None:
    if not presence.holder(home, role):
        return
    if not (presence.holder(home, "portal") and amp.order(home, order)):
        send_signal(home, role, signal.SIGTERM)
    presence.wait(lambda: not presence.holder(home, role), ORDERLY_SECONDS)
    send_signal(home, role, signal.SIGKILL)
