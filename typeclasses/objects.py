"""How anything in the world is named and looked at. Names are plain text; descriptions are kept as typed."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from evennia.objects.objects import DefaultObject

from world.core.ndb import QuickNdb
from world.core.saving import require_writable
from world.present import markup
from world.present.markup import literal


class Object(DefaultObject):
    """A thing, and the common base of characters, rooms and exits."""

    default_description = "You see nothing special."

    @cached_property
    def ndb(self) -> Any:
        return QuickNdb(self)

    def move_to(self, *args: Any, **kwargs: Any) -> bool:
        """Evennia would tell the room of the move, fail to store it, and show the mover its own error."""
        require_writable()
        return bool(super().move_to(*args, **kwargs))

    def get_display_name(self, looker: Any = None, **kwargs: Any) -> str:
        return literal(self.key)

    def get_display_desc(self, looker: Any, **kwargs: Any) -> str:
        return markup.prose(str(self.db.desc or self.default_description))

    def return_appearance(self, looker: Any, **kwargs: Any) -> str:
        title = f"|h{self.get_display_name(looker)}|n{self.get_extra_display_name_info(looker)}"
        return "\n".join(filter(None, [title, self.get_display_desc(looker), *self.appearance_details(looker)]))

    def appearance_details(self, looker: Any) -> list[str]:
        """The lines below the description; empty ones are left out."""
        return [listing("Carrying", (thing.get_display_name(looker) for thing in self.seen_by(looker, "object")))]

    def seen_by(self, looker: Any, content_type: str) -> list[Any]:
        return list(self.filter_visible(self.contents_get(content_type=content_type), looker))

    def why_closed_to(self, person: Any) -> str:
        """For those inside to read. Nothing, for anywhere but a scene's own room."""
        return ""

    def name_in_lists(self, looker: Any) -> str:
        """For +where and +finger. Nothing, if the looker may not know who is here."""
        return str(self.key) if self.access(looker, "view") else ""

    def announce(self, text: str, exclude: Any = None) -> None:
        """Tell everyone inside some plain text. Unlike msg_contents, this never reads it as a template."""
        marked = literal(text)
        for listener in self.contents_get(exclude=exclude, content_type="character"):
            listener.msg(marked)


def listing(label: str, names: Iterable[str]) -> str:
    joined = ", ".join(names)
    return f"{label}: {joined}" if joined else ""
