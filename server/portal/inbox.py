"""One connection's lines, waiting for their turn."""

from collections import deque
from typing import Any, NamedTuple

from server.portal.ledger import Fate, Settle

LONGEST_LINE = 20_000
MOST_LINES = 1_000
MOST_CHARACTERS = 1_000_000
FLOOD_LINES = 5_000
"""Refused lines after which a client is taken to be flooding."""

TOO_LONG = f"That line was not run, because it is longer than {LONGEST_LINE:,} characters. Send it in parts."
TOO_MANY = (
    f"Too much at once: at most {MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters can wait their turn."
    " Those will run. Send the rest again when they have finished."
)

DISCONNECTED = "That was not run, because you were disconnected first."


class Entry(NamedTuple):
    calls: dict[str, Any]
    received: float
    size: int
    settle: Settle | None = None


class Inbox:
    def __init__(self) -> None:
        self.entries: deque[Entry] = deque()
        self.running: int | None = None
        """The number under which the first entry has gone to the server."""
        self.refusal = ""
        """Why the server has refused the first entry, if it has."""
        self.refused = 0
        self.told_to_wait = False
        self.hung_up = False
        self._size = 0

    def put(self, entry: Entry) -> bool:
        """After one refusal all are refused until the inbox empties, so that a paste never has holes in its middle."""
        if self.refused or len(self.entries) >= MOST_LINES or self._size + entry.size > MOST_CHARACTERS:
            self.refused += 1
            return False
        self.entries.append(entry)
        self._size += entry.size
        return True

    def finish(self, fate: Fate = "done") -> None:
        """The first entry is done with."""
        self._settle(self.entries.popleft(), "refused" if self.refusal else fate, self.refusal)
        self.running, self.refusal = None, ""
        if not self.entries:
            self.refused = 0

    def discard_waiting(self) -> None:
        while len(self.entries) > (self.running is not None):
            self._settle(self.entries.pop(), "refused", DISCONNECTED)

    def _settle(self, entry: Entry, fate: Fate, reason: str = "") -> None:
        self._size -= entry.size
        if entry.settle:
            entry.settle(fate, reason)
