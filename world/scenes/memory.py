"""What a room remembers of the last few hours, logged or not. It lives in memory and is carried over a reload."""

import time

import msgspec
from evennia.objects.models import ObjectDB

MOST_LINES = 200
HOURS_KEPT = 3
_CARRIED = "recap_over_reload"


class Heard(msgspec.Struct, frozen=True):
    kind: str
    author: str
    text: str
    time: float
    scene: int = 0
    """The scene that logged it, if any."""
    fight: int | None = None
    step: int | None = None
    author_id: int = 0
    source: str = ""
    number: int = 0
    """In that scene's log."""
    corrections: int = 0

    @property
    def edited(self) -> bool:
        return bool(self.corrections)


class Memory(msgspec.Struct):
    lines: list[Heard] = []
    posed: dict[int, float] = {}
    """When each character last posed here."""
    left: dict[int, float] = {}
    """When each character last walked out, or was last known to be reached by their connection."""

    def add(self, lines: list[Heard]) -> None:
        self.lines += lines
        del self.lines[:-MOST_LINES]

    def strike(self, fight: int, first_step: int) -> None:
        self.lines = [line for line in self.lines if line.fight != fight or (line.step or 0) < first_step]

    def correct(self, old: Heard, new: Heard | None) -> None:
        self.lines = [kept for line in self.lines if (kept := new if line is old else line)]

    def recent(self) -> list[Heard]:
        oldest = time.time() - HOURS_KEPT * 3600
        self.lines = [line for line in self.lines if line.time >= oldest]
        return self.lines

    def forget(self) -> None:
        self.lines = []
        self.posed = {}


def of(room: ObjectDB) -> Memory:
    memory: Memory | None = room.ndb.memory
    if memory is None:
        memory = Memory()
        if carried := room.attributes.get(_CARRIED, strattr=True):
            memory = msgspec.json.decode(carried, type=Memory)
            room.attributes.remove(_CARRIED)
        room.ndb.memory = memory
    return memory


def carry_over_reload(room: ObjectDB) -> None:
    if room.ndb.memory is not None and room.ndb.memory.recent():
        room.attributes.add(_CARRIED, msgspec.json.encode(room.ndb.memory).decode(), strattr=True)
