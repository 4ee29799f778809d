"""One page of a long list. Nothing counts the whole list, so a page costs the same however long that grows."""

from typing import Any, NamedTuple

from django.db import connection

from world.core.errors import Refused
from world.core.matching import number

ROWS_A_PAGE = 20
LAST_PAGE = 99_999
MOST_COUNTED = 99


class Leaf(NamedTuple):
    rows: list[Any]
    number: int = 1
    more: bool = False

    def onward(self, command: str) -> str:
        """How to turn the page. The command has {} in the place of its number."""
        return f" There are more: type {command.replace('{}', str(self.number + 1))}." if self.more else ""


def leaf_of(items: Any, page: int = 1, size: int = ROWS_A_PAGE) -> Leaf:
    """`items` is a queryset or a list."""
    rows = list(items[(page - 1) * size : page * size + 1])
    if page > 1 and not rows:
        raise Refused(f"That list has no page {page}. Leave the page out to see the first.")
    return Leaf(rows[:size], page, len(rows) > size)


def last_page(rows: int) -> int:
    return (rows - 1) // ROWS_A_PAGE + 1


def page_number(typed: str | None) -> int:
    return number(typed or "1", "A page", 1, LAST_PAGE)


def count_of(rows: str, values: list[Any]) -> int:
    """`rows` is a table and its WHERE. It stops one past MOST_COUNTED, and skips the ORM, since every login asks."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM (SELECT 1 FROM {rows} LIMIT {MOST_COUNTED + 1}) AS some_rows", values)
        return int(cursor.fetchone()[0])
