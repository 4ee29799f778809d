"""Skills that a game can add and rename. Sheets and files go by a skill's key, and players by its name."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from world.core.matching import lowered


class Skill(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    name: str = ""
    """What players call it, if not its key."""
    text: str = ""


def called(skills: dict[str, Any], key: str, usual: Callable[[str], str] = str.title) -> str:
    return str(getattr(skills.get(key), "name", "")) or usual(key)


def by_name(skills: dict[str, Any], keys: Iterable[str]) -> dict[str, str]:
    """The keys, by what players type."""
    return {lowered(called(skills, key)) if key in skills and skills[key].name else key: key for key in keys}
