"""The parent of a game's portal and server, which starts either again when it ends or hangs."""

import contextlib
import logging
import logging.handlers
import os
import re
import select
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from server import own_code, presence, process
from server.cli import amp, environment, logs, trial
from server.cli.status import addresses
from server.cli.watchdog import Watchdog
from server.home import Home
from world.core.errors import Refused

log = logging.getLogger("supervisor")

TICK = 0.1
IDLE_TICK = 1.0
START_SECONDS = 120
STOP_SECONDS = 20
STEADY_SECONDS = 30
FREE_CRASHES = 3
SHORT_PAUSE = 5
LONGEST_PAUSE = 60
FIRST_BACKUP_SECONDS = 300
BACKUP_CHECK_SECONDS = 3600
# The settings come first, since twistd would hide a mistake in them behind its own usage message.
TWISTD = "from django.conf import settings; settings.DEBUG; from twisted.scripts.twistd import run; run()"
APPLICATIONS = {"portal": "server/portal/portal.py", "server": "server/server.py"}


def twistd(role: str, pid_file: Path) -> list[str]:
    """The command that runs Evennia's portal or server."""
    spec = find_spec("evennia")
    assert spec is not None
    assert spec.origin is not None
    # Evennia writes its log files under -n, but not under the same option's long name.
    command = [sys.executable, "-P", "-c", TWISTD, "-n", f"--pidfile={pid_file}"]
    command += [f"--python={Path(spec.origin).parent / APPLICATIONS[role]}"]
    return [*command, f"--logger=evennia.utils.logger.Get{role.title()}LogObserver"]


def _variables(home: Home) -> dict[str, str] | None:
    """After @reload or a crash, the game's own code may be half edited. Then the last good copy runs."""
    if not own_code.has_changed(home):
        return None
    mistakes = trial.findings(home).mistakes
    if not mistakes and own_code.has_new_migrations(home):
        mistakes = [f"The game's own code has a new migration: run {home.command('stop')}, then start it again."]
    if not mistakes:
        own_code.keep(home)
        return None
    log.error("%s The game keeps its last good code.", mistakes[0])
    return own_code.falling_back(home, mistakes[0])


class Backoff:
    """Counts the crashes in a row, and turns them into a pause before the next start."""

    def __init__(self) -> None:
        self.crashes = 0

    def pause_after(self, seconds_up: float | None) -> int:
        """`seconds_up` is None for a process that never came up. One that did still serves players, so waits little."""
        if seconds_up is None:
            self.crashes += 1
        else:
            self.crashes = 1 if seconds_up >= STEADY_SECONDS else min(self.crashes + 1, FREE_CRASHES + 2)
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
        pid_file, variables = self.home.data / f"{self.role}.pid", _variables(self.home)
        pid_file.unlink(missing_ok=True)
        with logs.path(self.home, self.role).open("ab") as output:
            # In a session of its own, so that Ctrl-C reaches only the supervisor, which stops things in order.
            self.process = subprocess.Popen(
                twistd(self.role, pid_file),
                cwd=self.home.path,
                env=variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self.start_at = time.monotonic()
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
        elif self.ready_since is None and time.monotonic() > self.start_at + START_SECONDS:
            log.warning("The %s has not come up in %d seconds.", self.role, START_SECONDS)
            self.process.kill()
        return status

    def crashed(self, status: int) -> None:
        pause = self.backoff.pause_after(time.monotonic() - self.ready_since if self.ready_since else None)
        self.start_at = time.monotonic() + pause
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        if pause:
            log.error("The %s keeps crashing: it %s. Trying again in %d seconds.", self.role, how, pause)
        else:
            log.warning("The %s %s. Starting it again.", self.role, how)

    def put_down(self, pid: int, seconds: float) -> None:
        if self.process and self.process.pid == pid:
            log.error("The %s has not answered for %d seconds. Its log shows where it stood.", self.role, seconds)
            self.process.send_signal(process.SHOW_STACKS)
            time.sleep(TICK)
            self.process.kill()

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


class DailyBackup:
    """Asks every hour for the day's backup, which is made only if it is due."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[str] | None = None
        self.ask_at = time.monotonic() + FIRST_BACKUP_SECONDS

    def watch(self) -> None:
        if self.process is None and time.monotonic() >= self.ask_at:
            self.ask_at = time.monotonic() + BACKUP_CHECK_SECONDS
            command = environment.python("server.cli", "backup", "--daily")
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        elif self.process and self.process.poll() is not None:
            if said := self.process.communicate()[0].strip():
                log.log(logging.ERROR if self.process.returncode else logging.INFO, "Daily backup: %s", said)
            self.process = None

    def end(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.communicate()


class Supervisor:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.portal = Child(home, "portal")
        self.server = Child(home, "server")
        self.backup = DailyBackup()
        self.watchdog = Watchdog(home)
        self.stopping = False

    def run(self, when_up: Callable[[], None]) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._stop_soon)
        # A closed terminal stops the game too, unless nohup has said otherwise.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._stop_soon)
        signal.signal(signal.SIGUSR1, self._try_now)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._signals, waking = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        signal.set_wakeup_fd(waking, warn_on_full_buffer=False)
        try:
            self._start()
            if not self.stopping:
                self.watchdog.start()
                when_up()
            while not self.stopping:
                try:
                    self._tick()
                except OSError as error:
                    # With memory or disk used up, whatever still runs must be left running.
                    log.error("A process could not be started: %s. Trying again in %d seconds.", error, SHORT_PAUSE)
                    presence.wait(lambda: self.stopping, SHORT_PAUSE)
                self._rest()
        finally:
            self._stop()

    def _start(self) -> None:
        """A game that cannot start is not tried again: whoever started it is there to be told."""
        while not (self.stopping or (self.portal.ready_since and self.server.ready_since)):
            for child in (self.portal, self.server):
                if child.watch() is not None:
                    raise Refused(f"The {child.role} could not start: {logs.last_error(self.home, child.role)}")
            time.sleep(TICK)

    def _rest(self) -> None:
        """While all is well it seldom wakes. A child's end, like any other signal, wakes it at once."""
        is_steady = all(child.process and child.ready_since for child in (self.portal, self.server))
        if select.select([self._signals], [], [], IDLE_TICK if is_steady else TICK)[0]:
            os.read(self._signals, 100)

    def _tick(self) -> None:
        if hung := self.watchdog.hung:
            self.watchdog.hung = None
            (self.portal if hung[0] == "portal" else self.server).put_down(hung[1], self.watchdog.patience)
        status = self.portal.watch()
        if status == 0:
            # Someone typed @shutdown.
            self.stopping = True
            return
        if status is not None:
            self.portal.crashed(status)
            # The server's sessions went with the portal, so it starts afresh too.
            self.server.end(0)
        if self.portal.process:
            status = self.server.watch()
            is_reload = status == 0 and self.server.ready_since
            if status is not None and not is_reload:
                self.server.crashed(status)
        self.backup.watch()

    def _stop_soon(self, *_: object) -> None:
        self.stopping = True

    def _try_now(self, *_: object) -> None:
        for child in (self.portal, self.server):
            if child.process is None:
                child.start_at = 0

    def _stop(self) -> None:
        self.backup.end()
        told = presence.is_ready(self.home) and amp.order(self.home, amp.STOP_SERVER)
        self.server.end(STOP_SECONDS if told else 0)
        told = bool(presence.holder(self.home, "portal")) and amp.order(self.home, amp.STOP_PORTAL)
        self.portal.end(STOP_SECONDS if told else 0)


def _announce(home: Home, systemd: str) -> None:
    """`systemctl start` waits for this word, so that whatever is typed next finds the game up."""
    print(addresses(home), flush=True)
    if systemd:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notice, contextlib.suppress(OSError):
            notice.sendto(b"READY=1", re.sub("^@", "\0", systemd))


def main(foreground: bool) -> int:
    home, systemd = Home.default(), os.environ.pop("NOTIFY_SOCKET", "")
    file = logging.handlers.RotatingFileHandler(logs.path(home, "supervisor"), maxBytes=1_000_000, backupCount=1)
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    screen = [logging.StreamHandler()] if foreground else []
    logging.basicConfig(level=logging.INFO, format="%(message)s", handlers=[file, *screen])
    try:
        if presence.claim(home, "supervisor") is None:
            raise Refused("The game is already running.")
        Supervisor(home).run(lambda: _announce(home, systemd) if foreground else None)
    except Refused as refusal:
        log.error("%s", refusal)
        return 1
    log.info("The game has stopped.")
    return 0


if __name__ == "__main__":
    sys.exit(main("--foreground" in sys.argv))
