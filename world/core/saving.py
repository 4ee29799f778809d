"""Transactions that refuse in plain words when the database fails."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

import evennia
from django.db import DatabaseError, IntegrityError, InterfaceError, connection, transaction
from evennia.utils import logger

from world.core import allowance
from world.core.errors import Refused
from world.core.outages import not_saved


class NotSaved(Refused):
    """The database would not take it. Trying later may work."""


@contextmanager
def saving() -> Iterator[None]:
    with _refusing(), transaction.atomic():
        yield


def saving_one_row() -> AbstractContextManager[None]:
    """For a single statement. Sent bare to a PostgreSQL that has gone silent, it would be stored when that woke."""
    return _refusing() if connection.vendor == "sqlite" else saving()


def require_writable() -> None:
    """Before what Evennia stores piecemeal, and leaves half done if the database fails."""
    if not connection.in_atomic_block:
        with saving():
            evennia.ServerConfig.objects.conf("last_writable", time.time())


@contextmanager
def _refusing() -> Iterator[None]:
    if excess := allowance.excess():
        raise NotSaved(excess)
    try:
        yield
    except IntegrityError:
        raise
    except (DatabaseError, InterfaceError) as error:
        logger.log_err(f"Could not save: {error}")
        if not (connection.in_atomic_block or connection.connection is None or connection.is_usable()):
            connection.close()
        raise NotSaved(not_saved(error, "Nothing has changed.")) from error


def once_saved(then: Callable[[], object]) -> None:
    """Outside a transaction Django's own hook still needs the database, which would silence talk while that is away."""
    if connection.in_atomic_block:
        transaction.on_commit(then)
    else:
        then()


def amend(row: object, changes: Mapping[str, object]) -> None:
    """Set fields by name. The caller saves it."""
    for name, value in changes.items():
        setattr(row, name, value)


def insert_many(table: str, rows: Sequence[Mapping[str, object]], on_conflict: str = "") -> None:
    """By hand, because the ORM takes several times as long over two hundred rows, while everyone waits."""
    if rows:
        columns, places = '", "'.join(rows[0]), ", ".join(["%s"] * len(rows[0]))
        with connection.cursor() as cursor:
            statement = f'INSERT INTO {table} ("{columns}") VALUES ({places}) {on_conflict}'
            cursor.executemany(statement, [list(row.values()) for row in rows])
