"""Django's PostgreSQL backend, for a server whose queries hold up every player while they wait.

A server that has gone silent still has its connections open, so no timeout of libpq's ever ends the wait.
"""

import select
import threading
import time
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from typing import Any

import psycopg
from django.db import OperationalError
from django.db.backends.postgresql import base

from world.core.outages import IN_DOUBT

GAME_SECONDS = 4
"""For an answer on the reactor. Longer than the wait for a lock, which has a better message."""
PAGE_SECONDS = 30
_SLOW_REFUSAL_SECONDS = 0.5
_KNOCK_SECONDS = 0.25

_silent = threading.Event()
"""While it is set, every query fails at once."""


class DatabaseWrapper(base.DatabaseWrapper):
    is_impatient = False
    """The game's server sets it. A migration or a backup may take as long as it likes."""

    def get_new_connection(self, parameters: dict[str, Any]) -> Any:
        if not self.is_impatient:
            return super().get_new_connection(parameters)
        if _silent.is_set():
            raise psycopg.OperationalError("the database has gone silent")
        began = time.monotonic()
        try:
            connection = super().get_new_connection(parameters)
        except psycopg.OperationalError:
            if time.monotonic() - began > _SLOW_REFUSAL_SECONDS:
                _do_without(parameters)
            raise
        connection.wait = partial(_wait, connection, parameters)
        return connection

    def close_if_health_check_failed(self) -> None:
        """Before each query. An idle connection that has something to say has most likely been dropped."""
        super().close_if_health_check_failed()
        connection = self.connection
        if connection is None or self.in_atomic_block:
            return
        if connection.closed or (_has_news(connection) and not self.is_usable()):
            self.close()

    def _commit(self) -> None:
        try:
            super()._commit()
        except OperationalError as error:
            if self.connection.closed:
                raise OperationalError(f"{IN_DOUBT}: {error}") from error
            raise


def _has_news(connection: Any) -> bool:
    watching = select.poll()
    watching.register(connection, select.POLLIN)
    return bool(watching.poll(0))


def _wait(connection: Any, parameters: dict[str, Any], steps: Any, *args: Any, **kwargs: Any) -> Any:
    is_game = threading.current_thread() is threading.main_thread()
    deadline = time.monotonic() + (GAME_SECONDS if is_game else PAGE_SECONDS)
    try:
        return psycopg.Connection.wait(connection, _until(deadline, steps), *args, **kwargs)
    except TimeoutError:
        connection.close()
        _do_without(parameters)
        raise psycopg.OperationalError("the database has gone silent") from None


def _until(deadline: float, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """The same steps of a query. The driver wakes them ten times a second, with nothing ready."""
    try:
        wanted = next(steps)
        while True:
            ready = yield wanted
            if not ready and (time.monotonic() > deadline or _silent.is_set()):
                raise TimeoutError
            wanted = steps.send(ready)
    except StopIteration as finished:
        return finished.value


def _do_without(parameters: dict[str, Any]) -> None:
    def knock() -> None:
        while _silent.is_set():
            with suppress(psycopg.Error):
                psycopg.connect(**parameters).close()
                _silent.clear()
            time.sleep(_KNOCK_SECONDS)

    if not _silent.is_set():
        _silent.set()
        threading.Thread(target=knock, name="database", daemon=True).start()
