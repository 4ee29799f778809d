"""Someone as plain data, which a service can take from a command and from a page alike."""

from typing import Any, NamedTuple

from world.core.ranks import is_staff


class Person(NamedTuple):
    """Whoever acts or is acted on. Id 0 is the game itself, as when a deadline passes."""

    id: int
    name: str
    staff: bool = False

    @classmethod
    def of(cls, character: Any) -> "Person":
        return cls(character.id, character.key, is_staff(character))


THE_GAME = Person(0, "")
