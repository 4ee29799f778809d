"""Asking to be in the same room. An invitation is for someone who is on now, so it is kept in memory."""

import time
from typing import Any, NamedTuple

from world.core.errors import Refused
from world.core.matching import match
from world.people import finding
from world.present.markup import literal

MINUTES_OPEN = 30


class _Invitation(NamedTuple):
    asker: Any
    traveler: Any
    host: Any
    made: float


def _open_to(person: Any) -> dict[str, _Invitation]:
    """By the asker's name."""
    oldest = time.time() - MINUTES_OPEN * 60
    asked: dict[str, _Invitation] = person.ndb.invitations or {}
    person.ndb.invitations = kept = {name: each for name, each in asked.items() if each.made > oldest}
    return kept


def forget(person: Any, asker: Any) -> None:
    _open_to(person).pop(asker.key, None)


def ask(asker: Any, other: Any, *, asker_travels: bool) -> None:
    room = finding.room_of(asker)
    if reason := finding.why_unreachable(asker, other):
        raise Refused(reason)
    if other.location == room:
        raise Refused(f"{other.key} is already here. Type +where to see where others are.")
    if not asker_travels and (closed := room.why_closed_to(other)):
        raise Refused(closed)
    invitation = _Invitation(asker, *((asker, other) if asker_travels else (other, asker)), time.time())
    asked = _open_to(other)
    if asker.key in asked and asked[asker.key].traveler == invitation.traveler:
        raise Refused(f"You have already asked {other.key}. Wait for the answer, or type page {other.key}=<text>.")
    asked[asker.key] = invitation
    wish, command = ("asks to join you", "+meet") if asker_travels else (f"invites you to {room.key}", "+summon")
    other.msg(literal(f"{asker.key} {wish}. Type {command}/accept {asker.key} or {command}/decline {asker.key}."))


def _answered(person: Any, typed: str) -> _Invitation:
    asked = _open_to(person)
    if not asked:
        raise Refused("Nobody is waiting for your answer. Type +meet <name> or +summon <name> to ask someone yourself.")
    return asked[match(typed, asked, "request") if typed or len(asked) > 1 else next(iter(asked))]


def decline(person: Any, typed: str) -> Any:
    """Gives the one who asked."""
    asker = _answered(person, typed).asker
    forget(person, asker)
    asker.msg(literal(f"{person.key} declines for now."))
    return asker


def accept(person: Any, typed: str) -> None:
    asker, traveler, host, _ = _answered(person, typed)
    if reason := finding.why_unreachable(person, asker):
        raise Refused(reason)
    destination = finding.room_of(host)
    if closed := destination.why_closed_to(traveler):
        raise Refused(closed if person == host else f"{host.key} cannot have company just now. Page them.")
    asker.msg(literal(f"{person.key} accepts."))
    if traveler.location == destination or traveler.move_to(destination, move_type="teleport"):
        forget(person, asker)
    else:
        host.msg(literal(f"{traveler.key} cannot come just now. The request stays open."))
