"""Showing again what was said and done."""

from collections.abc import Iterable, Iterator
from typing import Any

from commands.base import Command
from world.people.service import signed
from world.present import markup
from world.present.markup import literal
from world.scenes import receipts
from world.scenes.exports import as_logged
from world.scenes.memory import Heard
from world.scenes.models import Line


def reading(command: Command, lines: Iterable[Heard | Line], *, numbered: bool = False) -> Iterator[str]:
    """Markup for each line, unwrapped. A logged one counts as read once the caller's client is known to have it."""
    for line in lines:
        marked = _marked(command.caller, line)
        yield markup.after(f"{line.number}. ", marked) if numbered else marked
        if scene_id := line.scene if isinstance(line, Heard) else line.scene_id:
            receipts.expect(command.session, command.caller.id, scene_id, (line.number, line.number))


def _marked(viewer: Any, line: Heard | Line) -> str:
    if line.kind == Line.Kind.COMBAT:
        return markup.escape(as_logged(line))
    marked = literal(as_logged(line))
    return signed(viewer, line.author, marked) if line.kind == Line.Kind.EMIT else marked
