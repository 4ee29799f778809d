"""Speech that the whole room hears. `typed` is prose with its % codes, and a source is that after a sign."""

from typing import Any, NamedTuple

from world.core.online import company
from world.people import overheard
from world.people.finding import room_of
from world.people.service import signed
from world.present import markup, rooms
from world.present.speech import as_typed, framed, posed, said_or_posed
from world.scenes import receipts, service

SAY, POSE, JOINED, EMIT = '"', ":", ";", "\\"
LONGEST_SOURCE = 20_000


class Said(NamedTuple):
    marked: str
    own_view: str = ""
    unsigned: bool = False
    """It does not begin with its author's name."""

    def for_listener(self, listener: Any, author: Any) -> str:
        if listener == author:
            return self.own_view or self.marked
        return signed(listener, author.key, self.marked) if self.unsigned else self.marked


def worded(name: str, source: str) -> Said:
    sign, typed = source[0], source[1:]
    if sign == SAY:
        return Said(framed(f'{name} says, "', typed, '"'), framed('You say, "', typed, '"'))
    if sign == EMIT:
        return Said(markup.prose(typed), unsigned=True)
    marked = posed("", name, source)
    # Letters joined to a name can spell someone else's.
    return Said(marked, unsigned=markup.plain(marked)[len(name) :][:1].isalnum())


def source_of_prose(name: str, typed: str) -> str:
    """For a whole paragraph, as it is to be read: a pose if it begins with its author's name, and else narration."""
    opening = as_typed(name)
    if typed.startswith(opening) and typed[len(opening) :][:1] in (*" ,'\u2019",):
        return JOINED + typed.removeprefix(opening)
    return EMIT + typed


def perform(author: Any, source: str) -> None:
    room, said = room_of(author), worded(author.key, source)
    service.record_pose(room, author, markup.plain(said.marked), emit=said.unsigned, source=source)
    logged = bool(service.logging_id(room))
    rooms.tell_each(room, lambda listener: said.for_listener(listener, author), logged=logged)
    if not logged:  # The room's own memory is no use to a report, since anyone can clear it.
        overheard.keep(author, company(room), overheard.POSE, said.marked)
    receipts.ask_room(room)


def say(author: Any, typed: str) -> None:
    perform(author, SAY + typed)


def pose(author: Any, typed: str, *, joined: bool = False) -> None:
    perform(author, (JOINED if joined else POSE) + typed)


def pose_as(author: Any, name: str, typed: str) -> None:
    deed = typed[1:] if typed.startswith(JOINED) else f" {typed.removeprefix(POSE).lstrip()}"
    emit(author, as_typed(name) + deed)


def emit(author: Any, typed: str) -> None:
    perform(author, EMIT + typed)


def aside(author: Any, typed: str) -> None:
    """Out of character, and so in no log."""
    room, marked = room_of(author), "|c<OOC>|n " + said_or_posed(author.key, typed)
    rooms.tell_each(room, lambda _: marked)
    overheard.keep(author, company(room), overheard.ASIDE, marked)
