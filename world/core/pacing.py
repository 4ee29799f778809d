"""Sharing the game's one thread: taking turns at it, leaving it for slow work, and coming to it from a page."""

import contextlib
import os
import sys
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import connection
from twisted.internet import reactor
from twisted.internet.defer import Deferred, DeferredLock, maybeDeferred, succeed
from twisted.internet.task import deferLater
from twisted.internet.threads import blockingCallFromThread, deferToThreadPool
from twisted.python.failure import Failure
from twisted.python.threadpool import ThreadPool

from world.core.errors import Refused

THREADS = min(os.cpu_count() or 1, 4)
_NICENESS = 5
_AT_ONCE = 15
_SWITCH_SECONDS = 0.0002

T = TypeVar("T")

_turn = DeferredLock()
_searching_pages = threading.Semaphore(2)


def share_promptly() -> None:
    """The game lets go of Python's lock at each read and write, and a page's thread would then keep it for 5 ms."""
    sys.setswitchinterval(_SWITCH_SECONDS)


def own_turn() -> Deferred[None]:
    """Wait for a turn of the reactor that no other login shares, so that players' lines run in between."""
    return _turn.run(deferLater, reactor, 0.001) if reactor.running else succeed(None)


async def in_turns(items: Sequence[T]) -> AsyncIterator[Sequence[T]]:
    """A few at a time, for work of about a query each."""
    for start in range(0, len(items), _AT_ONCE):
        if start:
            await own_turn()
        yield items[start : start + _AT_ONCE]


def off_reactor(work: Callable[..., T], *args: Any) -> Deferred[T]:
    """The work must not touch the database. With no reactor to keep free, as in a shell, it is done at once."""
    if not reactor.running:
        return maybeDeferred(work, *args)
    return deferToThreadPool(reactor, _pool("passwords", THREADS), _politely, work, *args)


def slow_reading(query: Callable[..., T], *args: Any) -> Deferred[T]:
    """For a search. It may read rows, but no live object. One runs at a time."""
    if not reactor.running:
        return maybeDeferred(query, *args)

    def read() -> T:
        try:
            return query(*args)
        finally:
            connection.close()

    return deferToThreadPool(reactor, _pool("searches", 1), _politely, read)


def slow_reading_for_page(query: Callable[..., T], *args: Any) -> T:
    """From a page's thread. Those are few, so searches may not take them all."""
    if not _searching_pages.acquire(blocking=False):
        raise Refused("The game is busy with other searches. Try again in a moment.")
    try:
        found: T = ask_game(slow_reading, query, *args)
        return found
    finally:
        _searching_pages.release()


def _politely(work: Callable[..., T], *args: Any) -> T:
    """When cores are few, the game comes first. Only on Linux has a thread a priority of its own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
    return work(*args)


@cache
def _pool(name: str, threads: int) -> ThreadPool:
    pool = ThreadPool(0, threads, name)
    pool.start()
    reactor.addSystemEventTrigger("during", "shutdown", pool.stop)
    return pool


def ask_game(question: Callable[..., Any], *args: Any) -> Any:
    """From a page's thread, call a service or read a live object on the game's. It must be quick, or a coroutine."""
    if reactor.running:
        return blockingCallFromThread(reactor, maybeDeferred, question, *args)
    answers: list[Any] = []
    maybeDeferred(question, *args).addBoth(answers.append)
    if isinstance(answers[0], Failure):
        answers[0].raiseException()
    return answers[0]
