"""Keeping Python's garbage collector short. A search of all that a full game holds stops it for a tenth of a second."""

import gc
import time

from twisted.application.internet import TimerService

TIDY_SECONDS = 2
SOONEST_SWEEP, LATEST_SWEEP = 600, 6 * 3600
_IDLE_CPU_SECONDS = 0.01


class Collector(TimerService):
    """What survives a search is left out of later ones. Everything is searched again only at a quiet moment."""

    def __init__(self) -> None:
        super().__init__(TIDY_SECONDS, self.tidy)
        self._swept, self._cpu = time.monotonic(), time.process_time()

    def startService(self) -> None:
        gc.freeze()
        super().startService()

    def tidy(self) -> None:
        is_idle = time.process_time() - self._cpu < _IDLE_CPU_SECONDS
        if time.monotonic() - self._swept > (SOONEST_SWEEP if is_idle else LATEST_SWEEP):
            gc.unfreeze()
            self._swept = time.monotonic()
        gc.collect()
        gc.freeze()
        self._cpu = time.process_time()
