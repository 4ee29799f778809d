"""Measuring, padding and wrapping plain text by the columns that it takes on a terminal."""

import re

from wcwidth import wcwidth

_WORD = re.compile(r" *[^ ]+")


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(max(wcwidth(character), 0) for character in text)


def pad(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def wrap(text: str, room: int, hang: str = "") -> list[str]:
    """Lines of at most `room` columns. Line breaks and indents are kept; a continued line also starts with `hang`."""
    return [line for given in text.expandtabs(4).split("\n") for line in _wrap_line(given.rstrip(), room, hang)]


def _wrap_line(text: str, room: int, hang: str) -> list[str]:
    if width(text) <= room:
        return [text]
    indent = (" " * (len(text) - len(text.lstrip(" "))) + hang)[: room // 2]
    lines = [""]
    for word in _WORD.findall(text):
        if width(lines[-1] + word) <= room:
            lines[-1] += word
            continue
        if lines[-1]:
            lines.append(indent)
        for character in word.lstrip(" "):
            if width(lines[-1] + character) > room and lines[-1].strip():
                lines.append(indent)
            lines[-1] += character
    return lines
