"""Showing again what was said and done."""

from collections.abc import Iterable, Iterator
from typing import Any

from world.people.service import signed
from world.present import markup
from world.present.markup import literal
from world.scenes.exports import worded
from world.scenes.memory import Heard
from world.scenes.models import Line


def replay(viewer: Any, lines: Iterable[Heard | Line]) -> Iterator[str]:
    """Markup for each line, unwrapped, as prose always is."""
    return (_marked(viewer, line) for line in lines)


def _marked(viewer: Any, line: Heard | Line) -> str:
    if line.kind == Line.Kind.COMBAT:
        return markup.escape(worded(line.kind, line.text))
    marked = literal(line.text)
    return signed(viewer, line.author, marked) if line.kind == Line.Kind.EMIT else marked
