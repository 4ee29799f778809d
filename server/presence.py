"""Which of a home's processes are alive.

Each holds a lock on a file for as long as it lives. Unlike a pid file, a lock cannot outlast a crash or a reboot and
come to name some other program.
"""

import fcntl
import os
import time
from collections.abc import Callable
from typing import Literal

from server.home import Home

Role = Literal["launcher", "supervisor", "portal", "server"]


def claim(home: Home, role: Role, patience: float = 1.0) -> int | None:
    """Take a role until this process ends or closes the descriptor returned. None if another process has it."""
    descriptor = os.open(home.run / f"{role}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    if not wait(lambda: _lock(descriptor, fcntl.LOCK_EX), patience):
        os.close(descriptor)
        return None
    os.pwrite(descriptor, b"%-12d" % os.getpid(), 0)
    return descriptor


def holder(home: Home, role: Role) -> int | None:
    """The id of the live process that has a role."""
    try:
        with (home.run / f"{role}.lock").open("rb") as file:
            pid = 0 if _lock(file.fileno(), fcntl.LOCK_SH) else int(file.read() or 0)
        if pid:
            # For an instant after a claim, the file still names the process before.
            os.kill(pid, 0)
        return pid or None
    except (FileNotFoundError, NotADirectoryError, ProcessLookupError):
        return None


def is_running(home: Home) -> bool:
    return bool(holder(home, "supervisor") or holder(home, "portal") or holder(home, "server"))


def is_ready(home: Home) -> bool:
    return bool(holder(home, "portal") and holder(home, "server"))


def wait(condition: Callable[[], object], seconds: float) -> bool:
    """Whether a condition comes true in time."""
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def _lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
