"""What was missed, and whose pose is next. Both work with or without a log."""

import time
from itertools import chain
from typing import Any

from commands.base import Command
from commands.paging import read_out
from commands.scenes.replay import replay
from world.core.errors import Refused
from world.core.matching import number
from world.core.page import Page, Table, Text
from world.core.words import counted, duration
from world.people import finding
from world.scenes import logs, memory
from world.scenes import service as scenes

USUAL_RECAP = 20


class CmdRecap(Command):
    """Catch up on the poses and combat in this room.

    Usage: +recap [<lines>]
           +recap/clear

    If you were here before, you see what happened since you left; otherwise the last 20 lines. Ask for up to 200.

    A room with no logged scene remembers three hours, and forgets when the last person walks out. +recap/clear makes it
    forget now. Pages, whispers and ooc are never kept.

    Example: +recap
    Example: +recap 50
    """

    key = "+recap"
    aliases = ("recap",)
    switches_allowed = ("clear",)
    help_category = "scenes"

    def run(self) -> None:
        room = finding.room_of(self.caller)
        if self.switch:
            logs.clear_recap(self.caller)
            return
        count = number(self.args, "The number of lines", 1, memory.MOST_LINES) if self.args else USUAL_RECAP
        lines = scenes.recent_lines(room, self.caller)
        left = memory.of(room).left.get(self.caller.id)
        missed = [line for line in lines if scenes.time_of(line) > left] if left and not self.args else []
        shown = missed or lines[-count:]
        if not shown:
            self.reply("Nothing has happened here lately. Type :<text> to pose.")
            return
        title = "Since you left" if missed else f"The last {counted(len(shown), 'line')} here"
        self.show(Page(title))
        earlier = f" Type +recap {len(lines)} to go further back." if len(lines) > len(shown) else ""
        read_out(self, chain(replay(self.caller, shown), [f"End of recap.{earlier}"]))


class CmdPoseOrder(Command):
    """See whose pose is due.

    Usage: +pose/order
           +pose/skip
           +pose/drop

    Whoever posed longest ago is due. Says, poses and emits all count. Skip sends you to the back, and drop takes you
    out until you pose again. The order is only a guide: neither poses nor dice ever wait for it.

    Example: +pose/order
    Example: +pose/skip
    """

    key = "+pose"
    aliases = ("+po", "+pot")
    switches_allowed = ("order", "skip", "drop")
    help_category = "scenes"

    def run(self) -> None:
        if self.args:
            raise Refused("+pose shows the pose order and takes no text. To pose, type :<text>.")
        room = finding.room_of(self.caller)
        if self.switch == "skip":
            logs.skip_pose(self.caller)
        elif self.switch == "drop":
            logs.drop_from_order(self.caller)
            self.reply("You are out of the pose order until you pose again.")
        else:
            self.show(_order(scenes.present(room), memory.of(room).posed))


def _order(people: list[Any], posed: dict[int, float]) -> Page:
    posers = sorted((each for each in people if each.id in posed), key=lambda each: posed[each.id])
    watchers = [each for each in people if each.id not in posed]
    ages = {each.id: duration(time.time() - posed[each.id]) or "a moment" for each in posers}
    rows = [(each.key, f"{ages[each.id]} ago" if each.id in ages else "not yet") for each in (*posers, *watchers)]
    due = len(posers) > 1
    verdict = f"{posers[0].key} is due." if due else "Anyone may pose."
    return Page("Pose order", [Table(("Name", "Posed"), rows, [0] if due else [], "due"), Text(verdict)])
