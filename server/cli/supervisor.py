"""The parent of a game's portal and server, which starts either again when it ends."""

import logging
import logging.handlers
import os
import signal
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from server import presence
from server.cli import amp
from server.home import Home

log = logging.getLogger("supervisor")

TICK = 0.05
STOP_SECONDS = 20
STEADY_SECONDS = 10
FREE_CRASHES = 3
LONGEST_PAUSE = 60
TWISTD = "from twisted.scripts.twistd import run; run()"
APPLICATIONS = {"portal": "server/portal/portal.py", "server": "server/server.py"}


class Backoff:
    """Counts the crashes in a row, and turns them into a pause before the next start."""

    def __init__(self) -> None:
        self.crashes = 0

    def pause_after(self, seconds_up: float) -> int:
        self.crashes = 1 if seconds_up >= STEADY_SECONDS else self.crashes + 1
        return 0 if self.crashes <= FREE_CRASHES else min(2 ** (self.crashes - FREE_CRASHES), LONGEST_PAUSE)


class Child:
    def __init__(self, home: Home, role: presence.Role) -> None:
        self.home = home
        self.role = role
        self.process: subprocess.Popen[bytes] | None = None
        self.ready_since: float | None = None
        self.start_at = 0.0
        self.backoff = Backoff()

    def start(self) -> None:
        spec = find_spec("evennia")
        assert spec is not None
        assert spec.origin is not None
        pid_file = self.home.data / f"{self.role}.pid"
        pid_file.unlink(missing_ok=True)
        # Evennia writes its log files under -n, but not under the same option's long name.
        command = [sys.executable, "-P", "-c", TWISTD, "-n", f"--pidfile={pid_file}"]
        command += [f"--python={Path(spec.origin).parent / APPLICATIONS[self.role]}"]
        command += [f"--logger=evennia.utils.logger.Get{self.role.title()}LogObserver"]
        with (self.home.logs / f"{self.role}.log").open("ab") as output:
            # In a session of its own, so that Ctrl-C reaches only the supervisor, which stops things in order.
            self.process = subprocess.Popen(
                command,
                cwd=self.home.path,
                env={**os.environ, "SKIRMUSH_SUPERVISED": "1"},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.ready_since = None

    def watch(self) -> int | None:
        """Start the process if that is due. Give its exit status if it has just ended."""
        if self.process is None:
            if time.monotonic() >= self.start_at:
                self.start()
            return None
        status = self.process.poll()
        if status is not None:
            self.process = None
        elif self.ready_since is None and presence.holder(self.home, self.role):
            self.ready_since = time.monotonic()
            log.info("The %s is up, as process %d.", self.role, self.process.pid)
        return status

    def crashed(self, status: int) -> None:
        pause = self.backoff.pause_after(time.monotonic() - self.ready_since if self.ready_since else 0)
        self.start_at = time.monotonic() + pause
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        log.warning("The %s %s; starting it again%s.", self.role, how, f" in {pause} seconds" if pause else "")

    def end(self, patience: float) -> None:
        """Wait for the process to end by itself, then ask it to, then make it."""
        if self.process is None:
            return
        for seconds, insist in ((patience, self.process.terminate), (5, self.process.kill)):
            try:
                self.process.wait(seconds)
            except subprocess.TimeoutExpired:
                insist()
        self.process.wait()
        self.process = None
        (self.home.data / f"{self.role}.pid").unlink(missing_ok=True)


class Supervisor:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.portal = Child(home, "portal")
        self.server = Child(home, "server")
        self.stopping = False

    def run(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: setattr(self, "stopping", True))
        try:
            while not self.stopping:
                self._tick()
                time.sleep(TICK)
        finally:
            self._stop()

    def _tick(self) -> None:
        status = self.portal.watch()
        if status == 0:
            self.stopping = True
            return
        if status is not None:
            self.portal.crashed(status)
            # The server's sessions went with the portal, so it starts afresh too.
            self.server.end(0)
        if self.portal.process and (status := self.server.watch()):
            self.server.crashed(status)

    def _stop(self) -> None:
        told = presence.is_ready(self.home) and amp.order(self.home, amp.STOP_SERVER)
        self.server.end(STOP_SECONDS if told else 0)
        told = bool(presence.holder(self.home, "portal")) and amp.order(self.home, amp.STOP_PORTAL)
        self.portal.end(STOP_SECONDS if told else 0)
        log.info("The game has stopped.")


def main() -> int:
    home = Home.default()
    if presence.claim(home, "supervisor") is None:
        return 1
    file = logging.handlers.RotatingFileHandler(home.logs / "supervisor.log", maxBytes=1_000_000, backupCount=1)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", handlers=[file])
    Supervisor(home).run()
    return 0


if __name__ == "__main__":
    sys.exit(main())
