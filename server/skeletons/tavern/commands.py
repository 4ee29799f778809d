from commands.base import Command
from world.core.page import Page, Table, Text

from . import service


class CmdTavern(Command):
    """Hear the latest rumors, or start one.

    Usage: +tavern [<rumor>]

    Example: +tavern
    Example: +tavern The ferryman cannot swim.
    """

    key = "+tavern"
    help_category = "tavern"

    def run(self) -> None:
        if self.args:
            service.tell(self.caller.key, self.args)
            self.reply("The rumor is out. Type +tavern to hear them all.")
        else:
            rows = [(rumor.teller, rumor.text) for rumor in service.latest()]
            self.show(Page("Tavern", [Table(("Who", "Says"), rows), Text("Type +tavern <rumor> to start one.")]))
