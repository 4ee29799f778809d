"""Who is on, and where."""

from itertools import groupby
from typing import Any

from twisted.internet.defer import Deferred

from commands.base import Command
from world.core.matching import candidates
from world.core.online import connected, scene_in
from world.core.pacing import in_turns
from world.core.page import Page, Table, Text
from world.core.ranks import is_staff
from world.core.words import counted, duration
from world.people import finding, presence, profiles, service
from world.scenes import service as scenes


def _row(each: Any) -> tuple[str, ...]:
    on_for, idle = duration(each.connection_time) or "a moment", duration(each.idle_time)
    idle = f"{idle} AFK".strip() if presence.afk(each) else idle
    return each.key, "staff" if is_staff(each) else "", on_for, idle, service.doing(each)


async def who_page(start: str = "") -> Page:
    """Everyone connected, or those whose names begin so. It tells nothing that a stranger may not know."""
    everyone = connected()
    wanted = set(candidates(start, (each.key for each in everyone)))
    rows: list[tuple[str, ...]] = []
    async for some in in_turns([each for each in everyone if not start or each.key in wanted]):
        rows += map(_row, some)
    total = Text(f"{counted(len(everyone), 'player')} connected.")
    return Page("Who is on", [Table(("Name", "Role", "On for", "Idle", "Doing"), rows), total])


class CmdWho(Command):
    """List who is connected.

    Usage: +who [<start of a name>]

    WHO is the same command, and also works before you log in.

    Example: +who
    """

    key = "+who"
    aliases = ("who", "doing")
    help_category = "people"

    holds_input = True

    def run(self) -> Deferred[None]:
        return Deferred.fromCoroutine(who_page(self.args)).addCallback(self.show)


def _scene_note(room: Any) -> str:
    if scene := scene_in(room):
        return f"+scene/join {scene}"
    return "being logged" if scenes.logging_id(room) else ""


class CmdWhere(Command):
    """List the rooms that have people in them.

    Usage: +where

    Example: +where
    """

    key = "+where"
    help_category = "people"

    def run(self) -> None:
        placed = [each for each in connected() if each.location]
        placed.sort(key=lambda each: (each.location.key, each.location.id))
        rooms = ((room, list(people)) for room, people in groupby(placed, key=lambda each: each.location))
        rows = [
            (name, ", ".join(each.key for each in people), _scene_note(room))
            for room, people in rooms
            if (name := finding.where(people[0], self.caller))
        ]
        advice = Text("Type +meet <name> to ask to join someone.")
        self.show(Page("Where people are", [Table(("Room", "People", "Scene"), rows), advice]))


class CmdDoing(Command):
    """Set the line beside your name in +who.

    Usage: @doing [<text>]
           @doing/clear [<name>]

    It holds up to 60 characters. Alone, @doing clears it. Staff can clear someone else's.

    Example: @doing Looking for a duel
    """

    key = "@doing"
    help_category = "people"

    switches_allowed = ("clear",)

    def run(self) -> None:
        if self.switch and (other := finding.player(self.caller, self.args or "me")) != self.caller:
            profiles.clear_doing(self.caller, other)
            self.reply(f"{other.key}'s line in +who is cleared. That is in +staff/log.")
            return
        text = service.set_doing(self.caller, "" if self.switch else self.args)
        self.reply(f"+who now shows: {text}" if text else "Your line in +who is cleared.")
