"""Speech for chosen listeners. None of it is logged."""

from typing import Any

from commands.base import Command
from commands.speaking import Speaking
from world.core.errors import Refused
from world.core.online import company
from world.core.words import listed
from world.people import finding, private
from world.present import markup


class CmdPage(Speaking):
    """Send a private message to people anywhere in the game.

    Usage: page <names>=<text>
           page <text>
           page

    Without names, the page goes to whoever you paged last; start with = if its text holds an equals sign. Text that
    starts with : or ; is a pose. Alone, page tells you whom you paged last.

    Example: page Bob=Are you free for a scene?
    Example: p Bob Cyd=:waves.
    Example: p See you both there.
    """

    key = "page"
    aliases = ("p", "pa")
    works_afar = False

    def run(self) -> None:
        named = self.rhs is not None and self.lhs
        people = self._named() if named else self._last_paged()
        if not self.args:
            self.reply(f"You last paged {listed(person.key for person in people)}.")
            return
        private.page(self.caller, people, self.words(self.args if self.rhs is None else self.rhs, "page Bob=Hello."))

    def _named(self) -> list[Any]:
        try:
            return finding.players(self.caller, self.lhs)
        except Refused as refusal:
            if " " in self.lhs and private.last_paged(self.caller):
                raise Refused(f"{refusal} If all of that was for whoever you paged last, type page =<text>.") from None
            raise

    def _last_paged(self) -> list[Any]:
        people = private.last_paged(self.caller)
        if not people:
            raise Refused("You have not paged anyone yet. Type page <name>=<text>.")
        return people


class CmdWhisper(Speaking):
    """Speak so that only some of the people in the room hear.

    Usage: whisper <names>=<text>

    Text that starts with : or ; is a pose. The others in the room see nothing.

    Example: whisper Bob=Watch the one by the door.
    Example: whisper Bob=:slips you a key.
    """

    key = "whisper"
    aliases = ("w", "wh")

    def run(self) -> None:
        typed = self.words(self.rhs, "whisper Bob=Over here.")
        people = finding.players(self.caller, self.lhs, prefer=company(finding.room_of(self.caller)))
        private.whisper(self.caller, people, typed)


class CmdPemit(Speaking):
    """Show a line, without your name, to chosen people.

    Usage: @pemit <names>=<text>

    Anyone who has set nospoof sees who wrote it.

    Example: @pemit Bob=You notice a footprint under the window.
    """

    key = "@pemit"

    def run(self) -> None:
        typed = self.words(self.rhs, "@pemit Bob=You hear a click.")
        private.emit_to(self.caller, finding.players(self.caller, self.lhs), typed)


class CmdThink(Command):
    """Show a line to yourself alone.

    Usage: think <text>

    Use it to see how a pose will look before you send it.

    Example: think One line.%rAnother, in %xrred%xn.
    """

    key = "think"
    aliases = ("th",)
    help_category = "talking"

    def run(self) -> None:
        self.msg(markup.prose(self.args))


class CmdComment(Command):
    """Do nothing.

    Usage: @@ <anything>

    It marks a comment in text that you paste.

    Example: @@ The description starts here.
    """

    key = "@@"
    help_category = "talking"

    def run(self) -> None:
        return
