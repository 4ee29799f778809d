"""Asking to be in the same room, and asking to be left alone."""

import time
from typing import Any, NamedTuple

from commands.base import Command
from commands.people import finding
from typeclasses import profile
from typeclasses.objects import literal
from world.engine.errors import Refused
from world.engine.matching import match
from world.engine.page import Page, Table, Text
from world.engine.words import listed

MINUTES_OPEN = 30
MOST_BLOCKED = 200


class _Request(NamedTuple):
    asker: Any
    traveler: Any
    host: Any
    made: float


def _open_requests(person: Any) -> dict[str, _Request]:
    """What has been asked of a person, by the asker's name."""
    oldest = time.time() - MINUTES_OPEN * 60
    requests: dict[str, _Request] = person.ndb.requests or {}
    person.ndb.requests = kept = {name: request for name, request in requests.items() if request.made > oldest}
    return kept


class _Invitation(Command):
    switches_allowed = ("accept", "decline")
    help_category = "people"
    asker_travels: bool

    def run(self) -> None:
        if self.switch:
            self._answer()
        else:
            self._ask(finding.player(self.caller, self.args))

    def _ask(self, other: Any) -> None:
        me, room = self.caller, finding.room_of(self.caller)
        if reason := finding.why_unreachable(me, other):
            raise Refused(reason)
        if other.location == room:
            raise Refused(f"{other.key} is already here. Type +where to see where others are.")
        request = _Request(me, *((me, other) if self.asker_travels else (other, me)), time.time())
        requests = _open_requests(other)
        if me.key in requests and requests[me.key].traveler == request.traveler:
            raise Refused(f"You have already asked {other.key}. Wait for the answer, or type page {other.key}=<text>.")
        requests[me.key] = request
        wish = "asks to join you" if self.asker_travels else f"invites you to {room.key}"
        other.msg(literal(f"{me.key} {wish}. Type {self.key}/accept {me.key} or {self.key}/decline {me.key}."))
        self.reply(f"You have asked {other.key}, who can accept or decline.")

    def _answer(self) -> None:
        requests = _open_requests(self.caller)
        if not requests:
            raise Refused(f"Nobody is waiting for your answer. Type {self.key} <name> to ask someone yourself.")
        name = match(self.args, requests, "request") if self.args or len(requests) > 1 else next(iter(requests))
        asker, traveler, host, _ = requests[name]
        if self.switch == "decline":
            del requests[name]
            asker.msg(literal(f"{self.caller.key} declines for now."))
            self.reply(f"You decline {name}'s request.")
            return
        if reason := finding.why_unreachable(self.caller, asker):
            raise Refused(reason)
        destination = finding.room_of(host)
        asker.msg(literal(f"{self.caller.key} accepts."))
        if traveler.location != destination and not traveler.move_to(destination, move_type="teleport"):
            host.msg(literal(f"{traveler.key} cannot come just now. The request stays open."))
            return
        del requests[name]


class CmdSummon(_Invitation):
    """Invite someone to the room that you are in.

    Usage: +summon <name>
           +summon/accept [<name>]
           +summon/decline [<name>]

    Nobody moves until they accept. An invitation lasts 30 minutes.

    Example: +summon Dee
    """

    key = "+summon"
    asker_travels = False


class CmdMeet(_Invitation):
    """Ask to join someone where they are.

    Usage: +meet <name>
           +meet/accept [<name>]
           +meet/decline [<name>]

    You move when they accept. A request lasts 30 minutes.

    Example: +meet Dee
    """

    key = "+meet"
    asker_travels = True


class CmdBlock(Command):
    """Stop hearing from someone.

    Usage: +block [<name>]
           +unblock <name>

    Blocking stops their pages, whispers, @pemits, mail, invitations and channel lines. You still see what they do in a
    room that you share. They are told only if they try to reach you. Alone, +block lists whom you have blocked.

    Example: +block Bob
    Example: +unblock Bob
    """

    key = "+block"
    aliases = ("+unblock",)
    help_category = "people"

    def run(self) -> None:
        blocked = finding.by_ids(profile.load(self.caller).blocked)
        if not self.args:
            advice = "Type +unblock <name> to undo one." if blocked else "Nobody. Type +block <name> to block someone."
            self.show(Page("Blocked", [Table(("Name",), [(each.key,) for each in blocked]), Text(advice)]))
            return
        other = finding.player(self.caller, self.args, prefer=blocked if self.cmdstring == "+unblock" else ())
        others = [each.id for each in blocked if each != other]
        if self.cmdstring == "+unblock":
            if other not in blocked:
                names = listed(each.key for each in blocked) or "nobody"
                raise Refused(f"{other.key} is not blocked. You have blocked {names}.")
            profile.change(self.caller, blocked=others)
            self.reply(f"{other.key} can reach you again.")
            return
        if other == self.caller:
            raise Refused("You cannot block yourself. Type +block <name> with someone else's name.")
        if len(others) >= MOST_BLOCKED:
            raise Refused(f"You have blocked {MOST_BLOCKED} people, which is the limit. Type +unblock <name> first.")
        profile.change(self.caller, blocked=[*others, other.id])
        _open_requests(self.caller).pop(other.key, None)
        self.reply(f"{other.key} is blocked. Type +unblock {other.key} to undo it, or +staff to find help.")
