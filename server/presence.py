"""Which of a home's processes are alive.

Each holds a lock on a file for as long as it lives. Unlike a pid file, a lock cannot outlast a crash or a reboot and
come to name some other program.
"""

import fcntl
import os
import time
from typing import Literal

from server.home import Home

Role = Literal["launcher", "supervisor", "portal", "server"]


def claim(home: Home, role: Role, patience: float = 1.0) -> int | None:
    """Take a role until this process ends or closes the descriptor returned. None if another process has it."""
    descriptor = os.open(home.run / f"{role}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    deadline = time.monotonic() + patience
    while not _lock(descriptor, fcntl.LOCK_EX):
        if time.monotonic() > deadline:
            os.close(descriptor)
            return None
        time.sleep(0.02)
    os.pwrite(descriptor, b"%-12d" % os.getpid(), 0)
    return descriptor


def holder(home: Home, role: Role) -> int | None:
    """The id of the live process that has a role."""
    try:
        with (home.run / f"{role}.lock").open("rb") as file:
            return None if _lock(file.fileno(), fcntl.LOCK_SH) else int(file.read() or 0) or None
    except FileNotFoundError:
        return None


def is_running(home: Home) -> bool:
    return bool(holder(home, "supervisor") or holder(home, "portal") or holder(home, "server"))


def is_ready(home: Home) -> bool:
    return bool(holder(home, "portal") and holder(home, "server"))


def _lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
