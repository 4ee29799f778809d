"""Speech that the whole room hears. `typed` is prose with its % codes."""

from typing import Any

from world.core.online import audience
from world.people.finding import room_of
from world.people.service import signed
from world.present import markup
from world.present.speech import framed, posed, said_or_posed
from world.scenes import service


def _perform(author: Any, marked: str, *, own_view: str = "", unsigned: bool = False) -> None:
    room = room_of(author)
    service.record_pose(room, author, markup.plain(marked), emit=unsigned)
    for listener in audience(room):
        if listener == author:
            listener.msg(own_view or marked)
        else:
            listener.msg(signed(listener, author.key, marked) if unsigned else marked)


def say(author: Any, typed: str) -> None:
    _perform(author, framed(f'{author.key} says, "', typed, '"'), own_view=framed('You say, "', typed, '"'))


def pose(author: Any, typed: str, *, joined: bool = False) -> None:
    marked = posed("", author.key, (";" if joined else ":") + typed)
    # Letters joined to a name can spell someone else's.
    name_is_whole = not markup.plain(marked)[len(author.key) :][:1].isalnum()
    _perform(author, marked, unsigned=not name_is_whole)


def pose_as(author: Any, name: str, typed: str) -> None:
    _perform(author, posed("", name, typed if typed.startswith((":", ";")) else f":{typed}"), unsigned=True)


def emit(author: Any, typed: str) -> None:
    _perform(author, markup.prose(typed), unsigned=True)


def aside(author: Any, typed: str) -> None:
    """Out of character, and so in no log."""
    marked = "|c<OOC>|n " + said_or_posed(author.key, typed)
    for listener in audience(room_of(author)):
        listener.msg(marked)
