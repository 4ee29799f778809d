"""Noticing a game that is alive but has stopped answering."""

import threading
import time

from server import health, presence
from server.cli import amp
from server.home import Home
from world.core.config import read_config

ASK_SECONDS = 10
_FEWEST_QUESTIONS = 2
"""A machine that was asleep has let much time pass, but missed only one."""
_BLAME: dict[str, presence.Role] = {
    health.PORTAL_SILENT: "portal",
    health.SERVER_SILENT: "server",
    health.RESTARTING: "server",
}


class Watchdog:
    """It asks in a thread, since an answer can take seconds. Restarting would do nothing for a failing database."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.patience = 0
        self.hung: tuple[presence.Role, int] | None = None
        """The process that must go."""
        self._suspect: tuple[presence.Role, int] | None = None
        self._since, self._missed = 0.0, 0

    def start(self) -> None:
        self.patience = read_config(self.home.last_good_file).hang_seconds
        if self.patience:
            threading.Thread(target=self._ask_for_ever, daemon=True).start()

    def _ask_for_ever(self) -> None:
        while True:
            time.sleep(min(ASK_SECONDS, self.patience / 4))
            asked = time.monotonic()
            role = _BLAME.get(amp.verdict(self.home))
            pid = role and presence.holder(self.home, role)
            self.note((role, pid) if role and pid else None, asked, time.monotonic())

    def note(self, suspect: tuple[presence.Role, int] | None, asked: float, now: float) -> None:
        if suspect != self._suspect:
            self._suspect, self._since, self._missed = suspect, asked, 0
        self._missed += 1
        if suspect and self._missed >= _FEWEST_QUESTIONS and now - self._since >= self.patience:
            self.hung = suspect
