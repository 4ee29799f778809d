"""Entries that a game has hidden. Looking one up finds it, so whoever holds it keeps it, but no list has it."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

E = TypeVar("E")
Hidden = Mapping[str, Collection[str]]
"""The names of entries, by section."""


class Section(dict[str, E]):
    def __init__(self, entries: dict[str, E], hidden: Collection[str]) -> None:
        super().__init__(entries)
        self.every = entries
        self.shown = {name: entry for name, entry in entries.items() if name not in hidden}

    def __iter__(self) -> Iterator[str]:
        return iter(self.shown)

    def __len__(self) -> int:
        return len(self.shown)

    def keys(self) -> Any:
        return self.shown.keys()

    def values(self) -> Any:
        return self.shown.values()

    def items(self) -> Any:
        return self.shown.items()


def every(section: dict[str, E]) -> dict[str, E]:
    """With the hidden entries, for working out what a sheet holds."""
    return section.every if isinstance(section, Section) else section


def offered(section: dict[str, E], *held: str) -> dict[str, E]:
    """What someone can name: the entries that are shown, and the hidden ones that they hold."""
    if not isinstance(section, Section):
        return section
    return section.shown | {name: section[name] for name in held if name in section}


def example(section: dict[str, E], usual: str) -> str:
    """An entry to name in advice: the usual one if the game has it, else the last, which is likely its own."""
    return usual if usual in offered(section) else next(reversed(offered(section)), "<name>")


def sections_of(tables: Any) -> dict[str, dict[str, Any]]:
    """By the names that files give them."""
    return {field.encode_name: getattr(tables, field.name) for field in msgspec.structs.fields(tables)}


def hidden_in(tables: Any) -> dict[str, list[str]]:
    parts = {name: section for name, section in sections_of(tables).items() if isinstance(section, Section)}
    return {name: [entry for entry in part.every if entry not in part.shown] for name, part in parts.items()}


def with_hidden(tables: Any, hidden: Hidden) -> Any:
    fields = [field for field in msgspec.structs.fields(tables) if hidden.get(field.encode_name)]
    return replace(tables, **{f.name: Section(every(getattr(tables, f.name)), hidden[f.encode_name]) for f in fields})


def shed(template: Any, sections: Mapping[str, Collection[str]], hidden: Hidden) -> Any:
    """A template without the hidden entries that it names, since nobody new may take them."""

    def stays(field: str, name: object) -> bool:
        holders = [section for section, names in sections.items() if section != "templates" and name in names]
        own = [section for section in holders if section in (field, f"{field}s")]
        return not holders or any(name not in hidden.get(section, ()) for section in own or holders)

    changes: dict[str, Any] = {}
    for field in msgspec.structs.fields(template):
        value = getattr(template, field.name)
        if isinstance(value, dict):
            changes[field.name] = {name: level for name, level in value.items() if stays(field.name, name)}
        elif isinstance(value, tuple | list):
            changes[field.name] = type(value)(name for name in value if stays(field.name, name))
        elif isinstance(value, str) and isinstance(field.default, str) and not stays(field.name, value):
            changes[field.name] = field.default
    return replace(template, **changes)
