"""What was missed, and whose pose is next. Both work with or without a log."""

import time
from itertools import chain

from commands.base import Command
from commands.paging import read_out
from commands.scenes.replay import reading
from world.core.errors import Refused
from world.core.matching import number
from world.core.page import Page, Table, Text
from world.core.words import counted, duration
from world.people import finding
from world.present.speech import required
from world.scenes import corrections, logs, memory, order
from world.scenes import service as scenes

USUAL_RECAP = 20


class CmdRecap(Command):
    """Catch up on the poses and combat in this room.

    Usage: +recap [<lines>]
           +recap/clear

    If you were here before, you see what has not reached you; otherwise the last 20 lines. Ask for up to 200.

    A room with no logged scene remembers three hours, and forgets when the last person walks out. +recap/clear makes it
    forget now. Pages, whispers and ooc are never kept.

    Example: +recap
    Example: +recap 50
    """

    key = "+recap"
    aliases = ("recap",)
    switches_allowed = ("clear",)
    works_afar = True
    help_category = "scenes"

    def run(self) -> None:
        room = finding.room_of(self.caller)
        if self.switch:
            logs.clear_recap(self.caller)
            return
        count = number(self.args, "The number of lines", 1, memory.MOST_LINES) if self.args else USUAL_RECAP
        lines = scenes.recent_lines(room, self.caller)
        missed = [] if self.args else scenes.missed_lines(room, self.caller)
        shown = missed or lines[-count:]
        if not shown:
            self.reply("Nothing has happened here lately. Type :<text> to pose.")
            return
        title = "Since you left" if missed else f"The last {counted(len(shown), 'line')} here"
        self.show(Page(title))
        earlier = f" Type +recap {len(lines)} to go further back." if len(lines) > len(shown) else ""
        if len(missed) == memory.MOST_LINES and scenes.missed_count(room, self.caller) > len(missed):
            earlier = " You missed more: type +recap again."
        read_out(self, chain(reading(self, shown), [f"End of recap.{earlier}"]))


class CmdPoseOrder(Command):
    """See whose pose is due, or correct your last one.

    Usage: +pose/order, +pose/skip, +pose/drop
           +pose/fix <wrong>=<right>
           +pose/replace <text>
           +pose/undo

    Whoever posed longest ago is due. Says, poses and emits all count. Skip sends you to the back, and drop takes you
    out until you pose again. The order is only a guide: neither poses nor dice ever wait for it.

    A correction is for your last pose in this scene. The room is told, and the log holds the result, marked as edited.
    The new text is a pose or speech as the old was, unless it starts with : or with your name.

    Example: +pose/order
    Example: +pose/skip
    Example: :waves at teh crowd.
    Example: +pose/fix teh=the
    Example: +pose/replace bows to the crowd.
    Example: +pose/undo
    """

    key = "+pose"
    aliases = ("+po", "+pot")
    later_switches = ("fix", "replace", "undo")
    switches_allowed = ("order", "skip", "drop", *later_switches)
    help_category = "scenes"
    works_afar = True

    def run(self) -> None:
        if self.args and self.switch not in ("fix", "replace"):
            raise Refused(f"+pose{'/' * bool(self.switch)}{self.switch} takes no text. To pose, type :<text>.")
        getattr(self, f"_{self.switch or 'order'}")()

    def _order(self) -> None:
        posers = order.in_room(finding.room_of(self.caller))
        rows = [
            (name, f"{duration(time.time() - at) or 'a moment'} ago" if at else "not yet") for _, name, at in posers
        ]
        due = order.due(posers)
        verdict = Text(f"{due[1]} is due." if due else "Anyone may pose.")
        self.show(Page("Pose order", [Table(("Name", "Posed"), rows, [0] if due else [], "due"), verdict]))

    def _skip(self) -> None:
        order.skip(self.caller)

    def _drop(self) -> None:
        order.drop(self.caller)
        self.reply("You are out of the pose order until you pose again.")

    def _fix(self) -> None:
        if not self.lhs or self.rhs is None:
            raise Refused("That needs the wrong words, = and the right ones. Type it like +pose/fix teh=the")
        corrections.correct(self.caller, corrections.last_pose(self.caller), corrections.fixing(self.lhs, self.rhs))

    def _replace(self) -> None:
        rewrite = corrections.replacing(required(self.args, "+pose/replace waves."))
        corrections.correct(self.caller, corrections.last_pose(self.caller), rewrite)

    def _undo(self) -> None:
        line = corrections.last_pose(self.caller)
        corrections.take_back(self.caller, line)
        self.reply(f"To send it again, type: {corrections.source_of(line)}")
