"""Friends, alts, and when one is about."""

from typing import Any

from django.utils import timezone
from twisted.internet.defer import Deferred

from commands.base import Command
from world.core import zones
from world.core.errors import Refused
from world.core.matching import fold, unquoted
from world.core.page import Page, Table, Text
from world.people import alts, finding, presence
from world.present.speech import as_plain


def _status(character: Any) -> str:
    return "not connected" if not character.sessions.count() else "AFK" if presence.afk(character) else "connected"


class CmdFriend(Command):
    """Be told when someone connects.

    Usage: +friend <name>
           +unfriend <name>
           +friends

    They are not told. You can list 100.

    Example: +friend Bob
    Example: +friends
    Example: +unfriend Bob
    """

    key = "+friend"
    aliases = ("+friends", "+unfriend")
    help_category = "people"

    def run(self) -> None:
        friends = presence.friends_of(self.caller)
        if not self.args:
            table = Table(("Name", "Status"), [(each.key, _status(each)) for each in friends])
            self.show(Page("Friends", [table, Text("Type +friend <name> or +unfriend <name>.")]))
        elif self.cmdstring == "+unfriend":
            presence.unfriend(self.caller, other := finding.player(self.caller, self.args, prefer=friends))
            self.reply(f"{other.key} is off your list.")
        else:
            presence.befriend(self.caller, other := finding.player(self.caller, self.args))
            self.reply(f"You will be told when {other.key} connects. Type +friends for your list.")


class CmdAfk(Command):
    """Say that you are away from the keyboard.

    Usage: +afk [<text>]

    +who shows AFK, and whoever pages you gets the text. It ends when you pose, speak or type +afk again.

    Example: +afk Dinner, back at eight.
    Example: +afk
    """

    key = "+afk"
    aliases = ("afk",)
    help_category = "people"

    def run(self) -> None:
        back = fold(self.args) == "off" or (not self.args and presence.afk(self.caller))
        presence.set_afk(self.caller, "" if back else as_plain(self.args) or "Back soon.")
        self.reply("You are no longer AFK." if back else "You are AFK until you pose, speak or type +afk again.")


class CmdTimezone(Command):
    """Have dates and events shown on your own clock.

    Usage: +timezone [<zone or city>]

    Example: +timezone Europe/London
    Example: +timezone new york
    """

    key = "+timezone"
    aliases = ("+tz",)
    help_category = "people"

    def run(self) -> None:
        zone = presence.set_zone(self.caller, self.args) if self.args else self.zone
        advice = "" if self.args else f" {zones.HOW_TO_CHOOSE}"
        self.reply(f"Your time zone is {zone}, where it is {zones.on_clock(timezone.now(), zone)}.{advice}")


class CmdAlt(Command):
    """Link your characters as one player's.

    Usage: +alts [<name>]
           +alt/link <name>=<that character's password>
           +alt/unlink <name>

    Each stays its own login. Linked, they share one block list, each is told what waits for the others, and none can
    approve, award, referee or agree for another. Only you and staff see the link. You can link 10.

    Example: +alts
    """

    key = "+alts"
    aliases = ("+alt",)
    switches_allowed = ("link", "unlink")
    help_category = "people"
    holds_input = True

    def run(self) -> Deferred[None] | None:
        # No refusal here repeats what was typed, since it may hold a password.
        if self.switch == "link" and self.lhs and self.rhs:
            return Deferred.fromCoroutine(self._link(unquoted(self.lhs), self.rhs))
        if self.switch == "link" or self.rhs is not None:
            raise Refused("Type +alt/link <name>=<that character's password>.")
        character = finding.player(self.caller, self.args or "me", prefer=alts.of(self.caller))
        if not self.switch:
            self._list(character)
        elif self.args:
            alts.unlink(self.caller, character)
            self.reply(f"{character.key} is no longer linked, and keeps a copy of the block list.")
        else:
            raise Refused("Type +alt/unlink <name>.")
        return None

    async def _link(self, name: str, password: str) -> None:
        other = await alts.link(self.caller, name, password, self.session.address)
        self.reply(f"{other.key} is linked to you. Type +alts to see what waits for each.")

    def _list(self, character: Any) -> None:
        others, own = alts.seen_by(self.caller, character), character.id in alts.one_player(self.caller.id)
        rows = [(each.key, _status(each), str((own and alts.waiting(each)) or "")) for each in (character, *others)]
        advice = [Text("Type +alt/link <name>=<password> to link another character of yours.")] if own else []
        self.show(Page(f"{character.key}: alts", [Table(("Name", "Status", "Waiting"), rows), *advice]))
