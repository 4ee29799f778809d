"""Carrying on when the database fails: a full disk, a lock, or a PostgreSQL that has gone away.

Evennia changes its cached objects first and saves them afterwards, and often swallows the error. So failures are
noticed beneath it, and the caches are then put back as the database has them.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import evennia
from django.db import IntegrityError, connections
from django.db.utils import DatabaseErrorWrapper
from evennia.utils import logger
from twisted.internet import reactor

from world.core.outages import FAILURES, cause_of
from world.core.saving import NotSaved, require_writable

_HASTY_MILLISECONDS = 50
_HASTY_SECONDS = 30
_RETRY_SECONDS = 2
_CACHING_HANDLERS = {"attributes", "nicks", "tags", "aliases", "permissions"}


class _Watcher(DatabaseErrorWrapper):
    """Django passes every query and every commit through one of these."""

    has_failed = False
    patience_returns: Any = None

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        try:
            super().__exit__(kind, error, traceback)
        except FAILURES:
            self.has_failed = True
            raise
        except IntegrityError as clash:
            self.has_failed |= "step_number" in str(clash)  # A step that was given up for lost has arrived after all.
            raise

    def mend(self) -> None:
        """Call it between commands. If the database is still away, the next call tries again."""
        database = self.wrapper
        if not self.has_failed or database.in_atomic_block:
            return
        if database.connection is not None and not database.is_usable():
            database.close()
        with suppress(*FAILURES):
            _read_caches_again()
            _follow_journal()
            if database.vendor == "sqlite":
                self._lose_patience()
            self.has_failed = False
            preload(evennia.SESSION_HANDLER.get_sessions())

    def _lose_patience(self) -> None:
        """Waiting for a lock stops the game for everyone, so after one wait in vain the next are short."""
        if self.patience_returns and self.patience_returns.active():
            self.patience_returns.reset(_HASTY_SECONDS)
            return
        usual = self.wrapper.settings_dict["OPTIONS"].get("timeout", 5) * 1000
        self._wait_for_locks(_HASTY_MILLISECONDS)
        self.patience_returns = reactor.callLater(_HASTY_SECONDS, self._wait_for_locks, usual)

    def _wait_for_locks(self, milliseconds: float) -> None:
        with self.wrapper.cursor() as cursor:
            cursor.execute(f"PRAGMA busy_timeout={milliseconds:.0f}")


_watcher = _Watcher(connections["default"])
mend = _watcher.mend
_put_off: deque[Callable[[], None]] = deque()


def watch() -> None:
    """The reactor's connection, that is. Web views have their own, and change no cached object."""
    _watcher.wrapper.wrap_database_errors = _watcher
    if _watcher.wrapper.vendor == "postgresql":
        type(_watcher.wrapper).is_impatient = True
        _watcher.wrapper.close()


def trouble() -> str:
    """Why nothing can be stored just now, if that is so."""
    try:
        mend()
        require_writable()
    except NotSaved as refusal:
        return cause_of(refusal)
    return ""


def when_writable(work: Callable[[], None]) -> None:
    """For what cannot be refused, such as someone's hanging up."""
    if not _put_off:
        reactor.callLater(_RETRY_SECONDS, _do_put_off)
    _put_off.append(work)


def _do_put_off() -> None:
    """One a turn, since a whole game may have hung up."""
    if trouble():
        reactor.callLater(_RETRY_SECONDS, _do_put_off)
        return
    try:
        _put_off.popleft()()
    except Exception:
        logger.log_trace()
    if _put_off:
        reactor.callLater(0, _do_put_off)


@contextmanager
def or_start_again() -> Iterator[None]:
    """A server that is half started would swallow every line. Once it has gone, the portal keeps them for the next."""
    try:
        yield
    except Exception:
        logger.log_trace("The server could not start.")
        os._exit(1)


def preload(sessions: list[Any]) -> None:
    from server.sessions import preloading  # Late, as below.

    preloading.soon(sessions)


def _follow_journal() -> None:
    from typeclasses import tracker  # Late, as below.

    tracker.follow_journal()


def _read_caches_again() -> None:
    # Imported late, since Evennia makes its session handler before it loads its models.
    from evennia.typeclasses.attributes import Attribute

    # First, so that a database which is still away leaves the caches full and people can talk.
    stored = list(evennia.ObjectDB.objects.values_list("id", "db_key", "db_location_id"))
    Attribute.flush_instance_cache(force=True)
    for model in (evennia.ObjectDB, evennia.AccountDB, evennia.ScriptDB, evennia.ChannelDB):
        for thing in model.get_all_cached_instances():
            for handler in _CACHING_HANDLERS & vars(thing).keys():
                getattr(thing, handler).reset_cache()
    cached = {thing.id: thing for thing in evennia.ObjectDB.get_all_cached_instances()}
    for number, key, location in stored:
        if thing := cached.get(number):
            thing.db_key, thing.db_location_id = key, location
