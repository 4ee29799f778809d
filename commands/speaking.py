"""What the commands of speech share."""

from commands.base import Command
from world.present.speech import required


class Speaking(Command):
    help_category = "talking"
    works_afar = True
    switches_allowed: tuple[str, ...] = ("noeval",)

    def words(self, typed: str | None, example: str) -> str:
        """What is to be said. With /noeval, its % codes are only text."""
        return required(typed.replace("%", "%%") if typed and "noeval" in self.switches else typed, example)
