"""What waits for a player, and the message of the day."""

from commands.base import Command
from world.core.page import Page, Text
from world.present import notices
from world.sheets import library


class CmdInbox(Command):
    """See everything that waits for you, and what to type for each.

    Usage: +inbox

    You are told the same when you connect.

    Example: +inbox
    """

    key = "+inbox"
    help_category = "people"

    def run(self) -> None:
        lines = [notice.text for notice in notices.waiting_for(self.caller)]
        self.show(Page("Inbox", [Text("\n".join(lines) or "Nothing is waiting for you.")]))


class CmdMotd(Command):
    """Read the message of the day again.

    Usage: +motd

    Example: +motd
    """

    key = "+motd"
    aliases = ("@motd",)
    help_category = "guides"

    def run(self) -> None:
        self.reply(library.own_text("motd") or "There is no message today. Type news for the rules.")
