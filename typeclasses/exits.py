"""A way from one room to another."""

from typing import Any

from evennia.objects.objects import DefaultExit

from typeclasses.objects import Object
from world.present import markup


class Exit(Object, DefaultExit):
    default_description = "It leads onward. Type its name to take it."

    def signpost(self, looker: Any) -> str:
        """The exit as a room lists it: clickable, with its shortest alias."""
        link = markup.link(self.key if markup.can_link(self.key) else self.dbref, self.get_display_name(looker))
        short = min(self.aliases.all(), key=len, default="")
        return f"{link} ({markup.escape(short)})" if short else link

    def at_traverse(self, traversing_object: Any, target_location: Any, **kwargs: Any) -> None:
        """Whatever stops a move says why. Evennia would add "You cannot go there", even to a mere warning."""
        source = traversing_object.location
        if traversing_object.move_to(target_location, move_type="traverse", exit_obj=self, **kwargs):
            self.at_post_traverse(traversing_object, source)

    def create_exit_cmdset(self, exidbobj: Any) -> Any:
        cmdset = super().create_exit_cmdset(exidbobj)
        for command in cmdset.commands:
            command.set_aliases([*command.aliases, self.dbref])  # For a link, where the name cannot go in one.
            # Evennia drops any command that shares a name with an exit: "Park;p" would take away page.
            command._matchset = {f"exit {name}" for name in command._matchset}
        return cmdset
