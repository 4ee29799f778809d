"""Learning what a client has really received. Writing to a link that has died silently succeeds for minutes."""

from collections.abc import Callable


class Receipts:
    """One probe is out at a time. Its answer shows that all which was written before it has arrived."""

    def __init__(self, probe: Callable[[], None]) -> None:
        self._probe = probe
        self._asked = self._wanted = 0.0
        self._answers = False

    @property
    def overdue(self) -> bool:
        """Whether a client that is known to answer has yet to."""
        return self._answers and bool(self._asked)

    def ask(self, stamp: float) -> None:
        if self._asked:
            self._wanted = stamp
        else:
            self._asked = stamp
            self._probe()

    def answered(self) -> float:
        """Gives the stamp that is confirmed, or 0 for an answer that nobody asked for."""
        stamp, wanted = self._asked, self._wanted
        self._asked = self._wanted = 0.0
        self._answers = self._answers or bool(stamp)
        if wanted:
            self.ask(wanted)
        return stamp
