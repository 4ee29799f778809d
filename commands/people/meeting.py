"""Asking to be in the same room, and asking to be left alone."""

from commands.base import Command
from world.core.page import Page, Table, Text
from world.people import finding, meeting, service


class _Invitation(Command):
    switches_allowed = ("accept", "decline")
    help_category = "people"
    asker_travels: bool

    def run(self) -> None:
        if self.switch == "accept":
            meeting.accept(self.caller, self.args)
        elif self.switch == "decline":
            self.reply(f"You decline {meeting.decline(self.caller, self.args).key}'s request.")
        else:
            other = finding.player(self.caller, self.args)
            meeting.ask(self.caller, other, asker_travels=self.asker_travels)
            self.reply(f"You have asked {other.key}, who can accept or decline.")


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

    Blocking stops their pages, whispers, @pemits, mail, invitations, channel lines and board posts, for your alts too.
    You still see what they do in a room that you share. They are told only if they try to reach you. Alone, +block
    lists whom you have blocked.

    Example: +block Bob
    Example: +unblock Bob
    """

    key = "+block"
    aliases = ("+unblock",)
    help_category = "people"

    def run(self) -> None:
        blocked = service.blocked_by(self.caller)
        if not self.args:
            advice = "Type +unblock <name> to undo one." if blocked else "Nobody. Type +block <name> to block someone."
            self.show(Page("Blocked", [Table(("Name",), [(each.key,) for each in blocked]), Text(advice)]))
        elif self.cmdstring == "+unblock":
            other = finding.player(self.caller, self.args, prefer=blocked)
            service.unblock(self.caller, other)
            self.reply(f"{other.key} can reach you again.")
        else:
            other = finding.player(self.caller, self.args)
            service.block(self.caller, other)
            self.reply(f"{other.key} is blocked. Type +unblock {other.key} to undo it, or +staff to find help.")
