"""The MUSH flags that have a setting here."""

from commands.base import Command
from world.core.errors import Refused
from world.core.matching import fold, match

_SETTINGS = {"nospoof": "nospoof", "ansi": "+color", "color": "+color", "screenreader": "+screenreader"}


class CmdSet(Command):
    """Change a setting in the way of other MUSHes.

    Usage: @set me=[!]<nospoof, ansi or screenreader>

    These are the same as nospoof, +color and +screenreader. A ! turns one off.

    Example: @set me=nospoof
    Example: @set me=!nospoof
    """

    key = "@set"
    help_category = "settings"

    def run(self) -> None:
        if fold(self.lhs) not in ("me", fold(self.caller.key)) or not self.rhs:
            raise Refused("@set changes your own settings only, as in: @set me=nospoof")
        flag = match(self.rhs.removeprefix("!"), _SETTINGS, "flag")
        state = "off" if self.rhs.startswith("!") else "on"
        self.caller.execute_cmd(f"{_SETTINGS[flag]} {state}", session=self.session)
