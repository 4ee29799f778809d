"""How many bytes one player's commands may store, so that nobody can fill the disk in an evening."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection

from world.core.ranks import is_staff
from world.core.words import counted

AT_ONCE = 4_000_000
A_SECOND = 64_000
REST_SECONDS = 10
"""So that the rest of a paste is refused together, and not every other line of it."""
_A_ROW = 100
"""What its numbers and its indexes take."""


class Allowance:
    def __init__(self) -> None:
        self._left: float = AT_ONCE
        self._counted = self.rests_until = 0.0

    def spend(self, size: int) -> None:
        now = time.time()
        self._left = min(AT_ONCE, self._left + max(0, now - self._counted) * A_SECOND) - size
        self._counted = now
        if self._left < 0:
            self.rests_until = now + max(REST_SECONDS, -self._left / A_SECOND)


class _Meter:
    """One command's. It never stops a command that has begun to store."""

    def __init__(self) -> None:
        self.stored = 0
        self.excess = ""

    def __call__(self, execute: Callable[..., Any], statement: str, values: Any, many: bool, context: Any) -> Any:
        if values and statement.startswith(("INSERT", "UPDATE")):
            values = list(values) if many else values
            for row in values if many else [values]:
                self.stored += _A_ROW + sum(map(_size, row))
        return execute(statement, values, many, context)


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def _size(value: object) -> int:
    if isinstance(value, str):
        return len(value.encode(errors="replace"))
    return len(value) if isinstance(value, bytes | memoryview) else 0


@contextmanager
def charged_to(caller: Any) -> Iterator[None]:
    """Around a command. One that another command runs is counted with that."""
    if _meter.get():
        yield
        return
    meter, own = _Meter(), caller.ndb.allowance
    if own and own.rests_until and is_staff(caller):
        caller.ndb.allowance = own = None
    if own and (wait := own.rests_until - time.time()) > 0:
        meter.excess = (
            f"That was not stored: one player can store {AT_ONCE // 1_000_000} MB at once, and then"
            f" {A_SECOND // 1_000} kB a second. Try again in {counted(math.ceil(wait), 'second')}."
        )
    token = _meter.set(meter)
    try:
        with connection.execute_wrapper(meter):
            yield
    finally:
        _meter.reset(token)
        if meter.stored and not meter.excess:
            caller.ndb.allowance = own = own or Allowance()
            own.spend(meter.stored)


def excess() -> str:
    """Why the command that is running may store nothing, if it may not."""
    return meter.excess if (meter := _meter.get()) else ""
