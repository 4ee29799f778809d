"""Lines and data from the tracker that are no step of a fight."""

from collections.abc import Iterable
from typing import Any

from world.present import reader, rooms
from world.present.deliver import Message, deliver, sessions_of
from world.present.markup import TRACKER_OPENING, escape


def marked(text: str, color: str = "") -> str:
    lines = escape(text).split("\n")
    return "\n".join(f"{TRACKER_OPENING}{color}{line}|n" if color else TRACKER_OPENING + line for line in lines)


def notify(characters: Iterable[Any], text: str) -> None:
    line = text and marked(text)
    deliver([Message(session, line) for character in characters for session in sessions_of(character)])


def notify_room(room: Any, text: str, *, logged: bool = False) -> None:
    line = marked(text)
    rooms.tell_each(room, lambda _: line, logged=logged)


def send_data(character: Any, scene: int = 0, /, **payloads: dict[str, Any]) -> None:
    """`scene` is that in whose own room the data belongs."""
    takers = [session for session in sessions_of(character) if reader.of(session).gmcp]
    for session in takers:
        session.ndb.vitals = payloads.get("char_vitals", session.ndb.vitals)
    deliver([rooms.from_scene(Message(session, data=payloads), scene) for session in takers])
