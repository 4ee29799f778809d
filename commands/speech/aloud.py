"""Speech that the whole room hears."""

from commands.base import Command
from commands.people.finding import room_of
from commands.speech.lines import Speaking, framed, posed, required, said_or_posed, signed
from typeclasses import profile
from world.engine.matching import match
from world.present import markup
from world.scenes import service as scenes


class _InCharacter(Speaking):
    def perform(self, marked: str, *, own_view: str = "", unsigned: bool = False) -> None:
        room = room_of(self.caller)
        scenes.record_pose(room, self.caller, markup.plain(marked), emit=unsigned)
        for listener in scenes.present(room):
            if listener == self.caller:
                listener.msg(own_view or marked)
            else:
                listener.msg(signed(listener, self.caller.key, marked) if unsigned else marked)


class CmdSay(_InCharacter):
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
        self.perform(framed(f'{self.caller.key} says, "', typed, '"'), own_view=framed('You say, "', typed, '"'))


class CmdPose(_InCharacter):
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
        joined = self.cmdstring == ";" or "nospace" in self.switches
        marked = posed("", self.caller.key, (";" if joined else ":") + typed)
        # Letters joined to a name can spell someone else's.
        name_is_whole = not markup.plain(marked)[len(self.caller.key) :][:1].isalnum()
        self.perform(marked, unsigned=not name_is_whole)


class CmdEmit(_InCharacter):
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
        self.perform(markup.prose(self.words(self.args, "@emit Rain falls.")), unsigned=True)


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
    help_category = "talking"

    def run(self) -> None:
        marked = "|c<OOC>|n " + said_or_posed(self.caller.key, required(self.args, "ooc Back soon."))
        for listener in scenes.present(room_of(self.caller)):
            listener.msg(marked)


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
        if self.args:
            wanted = match(self.args, ("on", "off"), "setting") == "on"
        else:
            wanted = not profile.load(self.caller).nospoof
        profile.change(self.caller, nospoof=wanted)
        self.reply("Nospoof is on: emits show who wrote them." if wanted else "Nospoof is off.")
