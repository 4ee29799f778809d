"""Help topics that a game writes for itself."""

from evennia.help.models import HelpEntry

from commands.base import Command
from world.core.errors import Refused
from world.core.matching import lowered, same_name

LONGEST_TITLE = 40
CATEGORY = "this game"


class CmdSetHelp(Command):
    """Write a topic for +help.

    Usage: @sethelp <topic>=<text>
           @sethelp <topic>
           @sethelp/delete <topic>

    Use %r for a new line. Without =, it shows the topic as it was typed, ready to copy and edit.

    Example: @sethelp House Rules=No biting.%rAsk before you maim.
    Example: @sethelp/delete House Rules
    """

    key = "@sethelp"
    switches_allowed = ("delete",)
    help_category = "building"
    locks = "cmd:perm(Builder)"

    def run(self) -> None:
        known = same_name(self.lhs, HelpEntry.objects.values_list("db_key", flat=True))
        title = known[0] if known else lowered(self.lhs)
        if not 0 < len(title) <= LONGEST_TITLE:
            raise Refused(f"A topic's name has 1 to {LONGEST_TITLE} characters. Type @sethelp House Rules=<text>.")
        entry = HelpEntry.objects.filter(db_key=title).first()
        if self.rhs and not self.switch:
            if entry:
                entry.entrytext = self.rhs
            else:
                # Not create_help_entry, which would swallow a failure to save.
                HelpEntry.objects.create(db_key=title, db_entrytext=self.rhs, db_help_category=CATEGORY)
            self.reply(f"Saved. Type +help {title} to read it.")
        elif entry is None:
            raise Refused(f"This game has no topic called {title}. Type @sethelp {title}=<text> to write it.")
        elif self.switch:
            entry.delete()
            self.reply(f"The topic {title} is deleted.")
        else:
            self.reply(f"@sethelp {title}={entry.entrytext}")
