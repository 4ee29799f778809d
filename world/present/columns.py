"""Plain text by the columns that it takes on a terminal."""

import wcwidth
from wcwidth import ljust as pad
from wcwidth import width

__all__ = ["pad", "width", "wrap"]


def wrap(text: str, room: int, hang: str = "") -> list[str]:
    """Lines of at most `room` columns. Line breaks and indents are kept; a continued line also starts with `hang`."""
    return [line for given in text.expandtabs(4).split("\n") for line in _wrap_line(given.rstrip(), room, hang)]


def _wrap_line(text: str, room: int, hang: str) -> list[str]:
    if width(text) <= room:
        return [text]
    indent = (" " * (len(text) - len(text.lstrip(" "))) + hang)[: room // 2]
    # Only spaces break a line, so that a command such as +combat/add stays whole.
    return wcwidth.wrap(text, room, subsequent_indent=indent, line_break="ascii", break_on_hyphens=False)
