"""Reading ahead what talk needs, so that it goes on if PostgreSQL then goes away. SQLite can always be read."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.db import connection
from twisted.internet import reactor

from server.sessions import dispatch
from world.channels import service as channels
from world.core.outages import FAILURES
from world.people import personas
from world.scenes import memory
from world.scenes import service as scenes

waiting: set[Any] = set()


def soon(sessions: Iterable[Any]) -> None:
    """One a turn, since a whole game may be waiting."""
    if connection.vendor == "postgresql" and reactor.running:
        was_idle = not waiting
        waiting.update(sessions)
        if was_idle and waiting:
            reactor.callLater(0, _load_one)


def _load_one() -> None:
    session = waiting.pop()
    if waiting:
        reactor.callLater(0, _load_one)
    if (character := session.puppet) and character.location:
        with suppress(*FAILURES):  # Everyone is asked for again when the database is back.
            dispatch.commands_in_reach(session)
            personas.load(character)
            scenes.logging_id(character.location)
            memory.of(character.location)
            channels.preload(character)
