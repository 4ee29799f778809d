"""Speech that the whole room hears."""

from commands.base import Command
from commands.speaking import Speaking
from world.core.matching import match
from world.people import service as people
from world.present.speech import required
from world.scenes import speaking


class CmdSay(Speaking):
    """Speak to the room.

    Usage: say <text>
           "<text>

    Type +help colors for line breaks, tabs and color.

    Example: say Good evening.
    Example: "Is this seat taken?
    """

    key = "say"
    aliases = ('"', "“", "sa")  # A phone curls the quotation mark.

    def run(self) -> None:
        typed = self.words(self.args, "say Hello.")
        if self.cmdstring == "“" and typed.count("”") > typed.count("“"):
            typed = typed.removesuffix("”")
        speaking.say(self.caller, typed)


class CmdPose(Speaking):
    """Show the room what you do.

    Usage: pose <text>
           :<text>
           ;<text>

    The line starts with your name. With ; or pose/nospace, no space follows the name.

    Example: :leans on the gate.
    Example: ;'s hat blows off.
    """

    key = "pose"
    aliases = (":", ";", "emote")
    switches_allowed = ("nospace", "noeval")

    def run(self) -> None:
        typed = self.words(self.args, ":waves.")
        speaking.pose(self.caller, typed, joined=self.cmdstring == ";" or "nospace" in self.switches)


class CmdEmit(Speaking):
    r"""Show the room a line that does not start with your name.

    Usage: @emit <text>
           \<text>
           \\<text>

    Anyone who has set nospoof sees who wrote it.

    Example: @emit Rain drums on the roof.
    Example: \\Somewhere a dog barks.
    """

    key = "@emit"
    aliases = ("\\", "\\\\", "emit", "@em")

    def run(self) -> None:
        speaking.emit(self.caller, self.words(self.args, "@emit Rain falls."))


class CmdOoc(Command):
    """Make an out-of-character aside to the room.

    Usage: ooc <text>
           ooc :<pose>
           ooc ;<pose>

    Asides stay out of scene logs and +recap.

    Example: ooc Back in five minutes.
    Example: ooc :is back.
    """

    key = "ooc"
    aliases = ("+ooc",)
    works_afar = True
    help_category = "talking"

    def run(self) -> None:
        speaking.aside(self.caller, required(self.args, "ooc Back soon."))


class CmdNospoof(Command):
    """See who wrote each emit.

    Usage: nospoof [on|off]

    While it is on, every @emit and @pemit that reaches you starts with its author's name. Alone, nospoof switches to
    the other setting.

    Example: nospoof on
    """

    key = "nospoof"
    aliases = ("+nospoof", "@nospoof")
    help_category = "talking"

    def run(self) -> None:
        wanted = match(self.args, ("on", "off"), "setting") == "on" if self.args else None
        is_on = people.set_nospoof(self.caller, wanted)
        self.reply("Nospoof is on: emits show who wrote them." if is_on else "Nospoof is off.")
