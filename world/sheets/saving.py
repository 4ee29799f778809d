"""Transactions that refuse in plain words when the database fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError, IntegrityError, InterfaceError, connection, transaction
from evennia.utils import logger

from world.engine.errors import Refused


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
        said = str(error).lower()
        cause = "the disk is full" if "full" in said or "space" in said else "the database is not answering"
        cause = "the database is locked" if "lock" in said else cause
        raise NotSaved(
            f"That could not be saved, because {cause}. Nothing has changed. Try again soon, or tell staff."
        ) from error
