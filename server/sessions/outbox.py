"""What waits to go to the portal. A long answer goes a little at a time, and short ones to others pass it."""

import time
from collections import deque
from collections.abc import Callable, Iterator

from server.link import Output

MOST_WEIGHT = 100_000
"""Of one batch: about 10 ms of the portal's work."""
MOST_SECONDS = 0.005
"""Spent on making the pieces of one batch."""
MOST_WAITING = 20
"""For one connection. A line that adds more ends only when they have gone, so nobody outruns their listeners."""

Pieces = Iterator[Output | None]
"""Made only when their turn comes. None is a pause in the work."""
Batch = tuple[list[Output], list[int]]
_Queue = deque[Output | Pieces | int]
"""A number is the end of that connection's line."""
_CODE_WEIGHT = 8
_BYTES_A_WEIGHT = 10


def _weight(output: Output) -> int:
    _, markup, data = output
    text = len(markup) + _CODE_WEIGHT * markup.count("|") if markup else 0
    return text + sum(map(len, data.values())) // _BYTES_A_WEIGHT if data else text


class Outbox:
    """Each connection's output stays in order. The end of a line, which lets in the next, waits among it."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._fresh: dict[int, _Queue] = {}
        self._behind: dict[int, _Queue] = {}
        """Those whose output did not fit a batch, in the order of their turns."""
        self._swamped: int | None = None

    @property
    def is_behind(self) -> bool:
        return bool(self._behind)

    def put(self, sessid: int, item: Output | Pieces | int) -> None:
        if queue := self._behind.get(sessid):
            self._swamped = sessid if len(queue) >= MOST_WAITING else self._swamped
        elif (queue := self._fresh.get(sessid)) is None:
            queue = self._fresh[sessid] = deque()
        queue.append(item)

    def start_line(self) -> None:
        self._swamped = None

    def finish_line(self, sessid: int) -> None:
        self.put(self._swamped or sessid, sessid)

    def put_ahead(self, output: Output) -> None:
        """For what must come before the end of the line, even where that waits behind someone else's output."""
        self.put(self._swamped or output[0], output)

    def put_first(self, sessid: int) -> None:
        """For someone who has just typed, and is watching for the answer."""
        if queue := self._behind.pop(sessid, None) or self._fresh.pop(sessid, None):
            self._fresh = {sessid: queue, **self._fresh}

    def take_fresh(self) -> Batch:
        batch = self._take(self._fresh)
        self.put_behind()
        return batch

    def put_behind(self) -> None:
        self._behind |= self._fresh
        self._fresh = {}

    def take_behind(self) -> Batch:
        return self._take(self._behind)

    def take_all(self, sessid: int | None = None) -> Batch:
        """Of one connection, or of all, and at any cost."""
        batch: Batch = ([], [])
        for queues in (self._behind, self._fresh):
            for each in list(queues) if sessid is None else queues.keys() & {sessid}:
                queue = queues.pop(each)
                while queue:
                    self._move_one(queue, batch)
        return batch

    def _take(self, queues: dict[int, _Queue]) -> Batch:
        batch: Batch = ([], [])
        room, until = MOST_WEIGHT, self._clock() + MOST_SECONDS
        for sessid in list(queues):
            queue = queues.pop(sessid)
            while queue and room > 0:
                weight = self._move_one(queue, batch)
                room = 0 if weight is None and self._clock() > until else room - (weight or 0)
            if queue:
                queues[sessid] = queue
                break
        return batch

    @staticmethod
    def _move_one(queue: _Queue, batch: Batch) -> int | None:
        """Gives the weight that it added, or None if it only made a piece."""
        item = queue.popleft()
        if isinstance(item, tuple):
            batch[0].append(item)
            return _weight(item)
        if isinstance(item, int):
            batch[1].append(item)
            return 0
        for piece in item:
            queue.extendleft([item, piece] if piece else [item])
            break
        return None
