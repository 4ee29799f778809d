"""Telling staff of someone's words."""

import re

from commands.scenes.base import SceneCommand
from world.core.errors import Refused
from world.core.matching import plain_signs
from world.core.words import counted
from world.people import finding
from world.present.speech import as_plain
from world.scenes import reports


class CmdReport(SceneCommand):
    """Send staff what someone wrote, with your reason. Its subject never sees the report, even if they are on staff.

    Usage: +report <name>=<why>
           +report/page <name>=<why>
           +report/scene <number>[/<first line>-<last line>]=<why>

    Staff get the lines as they were first written, and nothing else. +report sends that player's last lines in
    your latest scene together, and what else of theirs you have heard. /page sends the pages between you two.
    /scene sends the last 300 lines of a scene. What no log holds is kept for a day at most, and not over a restart.
    To stop hearing from someone, type +block <name>.

    Example: +report Bob=He keeps posing my character's actions.
    Example: +report/page Bob=He will not take no for an answer.
    """

    key = "+report"
    switches_allowed = ("page", "scene")

    def run(self) -> None:
        if not (self.lhs and (why := as_plain(self.rhs))):
            whom = "12" if self.switch == "scene" else "Bob"
            raise Refused(
                f"That needs = and your reason. Type it like +report{'/' * bool(self.switch)}{self.switch} {whom}=<why>"
            )
        if self.switch == "scene":
            typed, _, lines = self.lhs.partition("/")
            sent = reports.of_scene(self.caller, self.scene(typed), why, _span(lines) if lines else None)
        else:
            report = reports.of_pages if self.switch else reports.of_player
            sent = report(self.caller, finding.player_in_full(self.caller, self.lhs), why)
        request, _, count = sent
        lines = f"with {counted(count, 'line')}" if count else "though the game has no such lines to send with it"
        self.reply(
            f"Your report is request {request}, {lines}. Only staff whom it does not concern can see it. "
            f"Type +myjob/add {request}=<text> to add to it."
        )


def _span(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?", plain_signs(typed))
    if not found:
        raise Refused("Give the lines like 12/40-60. Type +scene/lines <number> to see their numbers.")
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    return first, last
