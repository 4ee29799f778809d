"""What became of each numbered line, kept past its connection so that a page which comes back can ask."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, Literal

Fate = Literal["done", "refused", "lost", "unknown"]
"""A lost line has not run, and now never will."""
Settle = Callable[[Fate, str], None]
"""It takes a line's fate, and the reason for a refusal."""

MOST_LEDGERS = 5_000
KEPT_SECONDS = 86_400
_MOST_REMEMBERED = 50
"""Of the lines that were not simply done."""


class Ledger:
    """One connection's. Its client numbers the lines in rising order."""

    def __init__(self, connection: Any = None) -> None:
        self.connection = connection
        self._highest = self._forgotten = 0
        self._waiting: dict[int, deque[Settle]] = {}
        self._mishaps: dict[int, Fate] = {}

    def enter(self, number: int, tell: Settle) -> Settle | None:
        """Gives what to call when the line is done with, or None for one that has come before and must not run."""
        if number <= self._highest:
            self.ask(number, tell)
            return None
        self._highest, self._waiting[number] = number, deque([tell], maxlen=2)
        return lambda fate, reason: self._settle(number, fate, reason)

    def ask(self, number: int, tell: Settle) -> None:
        if number in self._waiting:
            self._waiting[number].append(tell)
            return
        usual: Fate = "unknown" if number <= self._forgotten else "lost" if number > self._highest else "done"
        fate = self._mishaps.get(number, usual)
        if fate == "lost":  # It is said once, or two tabs might each send the line again.
            self._note(number, "unknown")
        tell(fate, "")

    def _note(self, number: int, fate: Fate) -> None:
        self._mishaps[number] = fate
        if len(self._mishaps) > _MOST_REMEMBERED:
            self._forgotten = max(self._forgotten, oldest := min(self._mishaps))
            del self._mishaps[oldest]

    def _settle(self, number: int, fate: Fate, reason: str) -> None:
        if fate != "done":
            self._note(number, fate)
        for tell in self._waiting.pop(number, ()):
            tell(fate, reason)


class Ledgers:
    """By the secret name that each page gave its connection."""

    def __init__(self) -> None:
        self._open: dict[str, Ledger] = {}
        self._closed: dict[str, tuple[float, Ledger]] = {}

    def find(self, name: str) -> Ledger | None:
        return self._closed[name][1] if name in self._closed else self._open.get(name)

    def begin(self, name: str, connection: Any) -> Ledger:
        ledger = Ledger(connection)
        if name and not self.find(name):
            self._open[name] = ledger
        return ledger

    def end(self, name: str, ledger: Ledger) -> None:
        ledger.connection = None
        if self._open.get(name) is not ledger:
            return
        now = time.monotonic()
        self._closed[name] = (now, self._open.pop(name))
        while len(self._closed) > MOST_LEDGERS or now - next(iter(self._closed.values()))[0] > KEPT_SECONDS:
            del self._closed[next(iter(self._closed))]
