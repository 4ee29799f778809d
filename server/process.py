"""What the portal and the server each arrange for their own process."""

import faulthandler
import resource
import signal

SHOW_STACKS = signal.SIGUSR2
"""Has a process write where each of its threads stands to its log, even if Python itself is stuck."""
_MOST_FILES = 65_536


def prepare() -> None:
    faulthandler.register(SHOW_STACKS, file=2)
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def most_files() -> int:
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _MOST_FILES if soft == resource.RLIM_INFINITY else soft
