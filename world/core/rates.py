"""How often one character may do a thing. It is counted in memory, and staff are not counted."""

import time
from typing import NamedTuple

from django.core.cache import caches

from world.core.errors import Refused
from world.core.person import Person
from world.core.words import counted


class Rate(NamedTuple):
    most: int
    minutes: int
    things: str

    def spend(self, person: Person) -> None:
        """Call it after every other check, so that a refusal costs nothing."""
        if person.staff:
            return
        key, span, now = f"{self.things}-{person.id}".replace(" ", "-"), self.minutes * 60, time.time()
        recent = [at for at in caches["throttle"].get(key, ()) if at > now - span]
        if len(recent) >= self.most:
            wait = counted(int(recent[0] + span - now) // 60 + 1, "minute")
            raise Refused(f"The limit is {self.most} {self.things} in {self.minutes} minutes. Try again in {wait}.")
        caches["throttle"].set(key, [*recent, now], span)
