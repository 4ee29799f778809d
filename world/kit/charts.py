"""News pages, and charts made from the tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from world.core.page import Block, Page, Table, Text
from world.core.words import capitalized

E = TypeVar("E")
Part = Block | str
"""A string is a paragraph."""


def chart(
    columns: Sequence[str],
    section: Mapping[str, E],
    cells: Callable[[E], Iterable[object]],
    name: Callable[[str], str] = str,
) -> Table:
    """A row for each entry that the game has: its name, then its cells."""
    return Table(columns, [(name(key), *map(str, cells(entry))) for key, entry in section.items()])


def notes(*parts: object, joiner: str = ", ") -> str:
    """Those that are text, so that each can be written `applies and "words"`."""
    return joiner.join(part for part in parts if part and isinstance(part, str))


def page(title: str, *parts: Part) -> Page:
    return Page(title, [Text(part) if isinstance(part, str) else part for part in parts if part])


def pages(topics: Mapping[str, Iterable[Part]], title: Callable[[str], str] = capitalized) -> dict[str, Page]:
    return {topic: page(title(topic), *parts) for topic, parts in topics.items()}
