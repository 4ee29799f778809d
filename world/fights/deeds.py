"""What players can ask each other to agree to, as data, so that a request outlasts a restart."""

from typing import Any

from msgspec import Struct

from world.core.person import Person
from world.fights import rewind, service
from world.fights.live import Live, Report
from world.fights.rewind import AnyIntent


class Take(Struct, tag=True):
    intent: AnyIntent
    as_referee: bool = False

    def do(self, live: Live, asker: Person, room: Any) -> Report:
        return service.take(live, asker, self.intent, as_referee=self.as_referee)


class Stop(Struct, tag=True):
    def do(self, live: Live, asker: Person, room: Any) -> Report:
        return service.stop(live, asker)


class Appoint(Struct, tag=True):
    referee: Person | None

    def do(self, live: Live, asker: Person, room: Any) -> Report:
        return service.appoint(live, asker, self.referee)


class Undo(Struct, tag=True):
    actions: int
    returning: dict[int, str] = {}
    """The characters who have left, and whom it would bring back."""

    def do(self, live: Live, asker: Person, room: Any) -> Report:
        return rewind.undo(live, asker, self.actions, room.id, room.key)


AnyDeed = Take | Stop | Appoint | Undo
