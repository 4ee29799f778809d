"""Password hashes, worked out in threads: each takes long enough to freeze the game for everyone."""

import os
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from twisted.internet import reactor
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.threads import deferToThreadPool
from twisted.python.threadpool import ThreadPool

THREADS = min(os.cpu_count() or 1, 4)

T = TypeVar("T")


def off_reactor(work: Callable[..., T], *args: Any) -> Deferred[T]:
    """The work must not touch the database. With no reactor to keep free, as in a shell, it is done at once."""
    if not reactor.running:
        return maybeDeferred(work, *args)
    return deferToThreadPool(reactor, _pool(), work, *args)


@cache
def _pool() -> ThreadPool:
    pool = ThreadPool(0, THREADS, "passwords")
    pool.start()
    reactor.addSystemEventTrigger("during", "shutdown", pool.stop)
    return pool
