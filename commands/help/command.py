"""The help command."""

from commands.base import Command
from commands.help.library import Library


class CmdHelp(Command):
    """Read about a command or a topic.

    Usage: +help [<command, topic or category>]

    The first few letters are enough, with or without a command's + or @. Alone, +help shows the index. For the rules
    and their charts, type news.

    Example: +help page
    Example: help scene/share
    """

    key = "+help"
    aliases = ("help", "?")
    help_category = "guides"

    def run(self) -> None:
        library = Library(self.caller, self.cmdset.commands, by_ear=self.by_ear)
        self.show(library.look_up(self.args) if self.args else library.index())
