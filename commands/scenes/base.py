"""What the switches of +scene share: the scene that is meant, and their table."""

from collections.abc import Callable
from typing import Any

from commands.base import Command
from world.core.errors import Refused
from world.core.matching import is_number, number
from world.scenes import logs, queries
from world.scenes.models import Scene


class SceneCommand(Command):
    help_category = "scenes"
    works_afar = True

    def scene(self, typed: str | None = None) -> Scene:
        """By default, that of the number before any =."""
        return logs.readable(self.caller, self.lhs if typed is None else typed.strip())

    def numbered_or_here(self) -> Scene:
        return self.scene() if is_number(self.args.removeprefix("#")) else logs.here(self.caller)

    def scene_and_part(self, usage: str) -> tuple[Scene, str]:
        """From `12/part`, or from the part alone."""
        typed, _, part = self.lhs.rpartition("/")
        if not part.strip():
            raise Refused(f"That needs a scene's number, / and more. Type it like {usage}")
        return self.scene(typed), part.strip()

    def scene_and_line(self, usage: str) -> tuple[Scene, int]:
        if "/" not in self.lhs:
            raise Refused(f"That needs a scene's number, / and a line's. Type it like {usage}; +scene/lines has them.")
        scene, part = self.scene_and_part(usage)
        return scene, number(part, "A line's number", 1, queries.LARGEST_ID)


Switch = Callable[[SceneCommand], Any]
SWITCHES: dict[str, Switch] = {}


def switch(*names: str) -> Callable[[Switch], Switch]:
    """Make a function `+scene/name`."""

    def register(function: Switch) -> Switch:
        SWITCHES.update(dict.fromkeys(names, function))
        return function

    return register
