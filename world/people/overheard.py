"""The last things that others said to each player outside any log, so that they can be reported.

They are kept in memory only, apart for each speaker so that nobody's chatter pushes out another's words.
"""

import time
from collections import deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from world.present import markup

PAGE, ASIDE, POSE = "page", "aside", "unlogged pose"
MOST_KEPT, HOURS_KEPT = 100, 24
_MOST_SPEAKERS = 100


class Words(NamedTuple):
    time: float
    speaker: str
    marked: str

    @property
    def text(self) -> str:
        return markup.plain(self.marked)


def keep(speaker: Any, listeners: Iterable[Any], kind: str, marked: str) -> None:
    words = Words(time.time(), speaker.key, marked)
    for listener in listeners:
        if (kept := listener.ndb.overheard) is None:
            kept = listener.ndb.overheard = {}
        kept[speaker.id, kind] = own = kept.pop((speaker.id, kind), None) or deque(maxlen=MOST_KEPT)
        own.append(words)
        while len(kept) > _MOST_SPEAKERS or not _fresh(next(iter(kept.values()))[-1]):
            del kept[next(iter(kept))]


def _fresh(words: Words) -> bool:
    return words.time > time.time() - HOURS_KEPT * 3600


def heard_by(listener: Any, speaker: Any, kind: str) -> list[Words]:
    return list(filter(_fresh, (listener.ndb.overheard or {}).get((speaker.id, kind), ())))
