"""Transactions that refuse in plain words when the database fails."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db import DatabaseError, IntegrityError, InterfaceError, connection, transaction
from evennia.utils import logger

from world.core.errors import Refused
from world.core.outages import not_saved


class NotSaved(Refused):
    """The database would not take it. Trying later may work."""


@contextmanager
def saving() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise
    except (DatabaseError, InterfaceError) as error:
        logger.log_err(f"Could not save: {error}")
        if not connection.in_atomic_block and not connection.is_usable():
            connection.close()
        raise NotSaved(not_saved(error, "Nothing has changed.")) from error


def insert_many(table: str, rows: Sequence[Mapping[str, object]], on_conflict: str = "") -> None:
    """By hand, because the ORM takes several times as long over two hundred rows, while everyone waits."""
    if rows:
        columns, places = '", "'.join(rows[0]), ", ".join(["%s"] * len(rows[0]))
        with connection.cursor() as cursor:
            statement = f'INSERT INTO {table} ("{columns}") VALUES ({places}) {on_conflict}'
            cursor.executemany(statement, [list(row.values()) for row in rows])
