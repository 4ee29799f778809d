"""A few places, for which addresses take turns, so that a burst from one delays only itself."""

from collections import Counter, deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from twisted.internet import reactor
from twisted.internet.defer import Deferred

from world.core.errors import Refused
from world.logins.addresses import household


class Abandoned(Refused):
    """Whoever wanted the work done hung up while waiting."""


class FairQueue:
    def __init__(self, places: int, most_each: int | None = None) -> None:
        self._places, self._most_each = places, most_each or places
        self._holding: Counter[str] = Counter()
        self._waiting: dict[str, deque[Deferred[None]]] = {}
        """Those who were served longest ago come first."""

    @property
    def is_wanted(self) -> bool:
        return bool(self._waiting)

    def waiting(self, address: str) -> int:
        return len(self._waiting.get(household(address), ()))

    @asynccontextmanager
    async def taken(self, address: str, has_gone: Callable[[], bool] = bool) -> AsyncIterator[None]:
        who = household(address)
        must_wait = who in self._waiting or not self._has_room(who)
        if must_wait:
            self._waiting.setdefault(who, deque()).append(turn := Deferred())
            await turn
        else:
            self._holding[who] += 1
        try:
            if must_wait and has_gone():
                raise Abandoned("The game was busy, and you had hung up.")
            yield
        finally:
            self._holding -= Counter([who])
            self._pass_on()

    def _has_room(self, who: str) -> bool:
        return self._holding.total() < self._places and self._holding[who] < self._most_each

    def _pass_on(self) -> None:
        who = min(filter(self._has_room, self._waiting), key=self._holding.__getitem__, default=None)
        if who is None:
            return
        line = self._waiting.pop(who)
        self._holding[who] += 1
        # Not from this stack: each quick refusal would start the next inside itself, until Python ran out of depth.
        reactor.callLater(0, line.popleft().callback, None)
        if line:
            self._waiting[who] = line
