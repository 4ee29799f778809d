"""A way from one room to another."""

from typing import Any

from evennia.objects.objects import DefaultExit

from typeclasses.objects import Object
from world.present import markup


class Exit(Object, DefaultExit):
    default_description = "It leads onward. Type its name to take it."

    def signpost(self, looker: Any) -> str:
        """The exit as a room lists it: clickable, with its shortest alias."""
        link = markup.link(self.key, self.get_display_name(looker))
        short = min(self.aliases.all(), key=len, default="")
        return f"{link} ({markup.escape(short)})" if short else link
