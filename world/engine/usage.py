"""A verb's usage, read as forms that can be filled in: `attack <target>[=<weapon>][/finish]`."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_SLOT = re.compile(r"<([^<>]*)>")
_BETWEEN_SLOTS = re.compile(r"(?<=>)(?==<)")
_BETWEEN_NAMES = re.compile(r",? or |, | ?\| ?")


class Way(NamedTuple):
    """One thing that can stand in a gap: its words alone, or its words and then a value."""

    words: str
    slots: tuple[str, ...] = ()
    """What the value may be, such as ("weapon", "none")."""


class Gap(NamedTuple):
    joint: str
    """What joins it to the text before."""
    ways: tuple[Way, ...]
    optional: bool
    tail: str = ""


def _split(text: str, at: str) -> list[str]:
    """Outside any brackets."""
    parts, depth, start = [], 0, 0
    for index, sign in enumerate(text):
        depth += (sign in "[<") - (sign in "]>")
        if not depth and text.startswith(at, index):
            parts.append(text[start:index])
            start = index + len(at)
    return [*parts, text[start:]]


def _way(text: str) -> Way:
    words = text.partition("<")[0]
    slot = text.removeprefix(words)
    if _SLOT.fullmatch(slot):
        return Way(words, tuple(_BETWEEN_NAMES.split(slot[1:-1])))
    return Way(words, (_SLOT.sub(r"\1", slot),) if slot else ())


def _gaps(text: str) -> Iterator[Gap]:
    depth = 0
    for piece in re.split(r"([\[\]])", text.replace(" [", "[ ")):
        depth += (piece == "[") - (piece == "]")
        for part in _BETWEEN_SLOTS.split(piece) if piece.strip(" []") else ():
            joint = "/" if part.startswith(" /") else part[0] if part[0] in " =/" else ""
            tail = "=" if part.endswith("=") else ""
            ways = (each.strip(" =/").removesuffix(" ...") for each in _split(part, "|"))
            yield Gap(joint, tuple(map(_way, ways)), depth > 0, tail)


@cache
def forms_of(name: str, usage: str) -> list[list[Gap]]:
    """A command is the name, a space, and each gap that is filled."""
    variants = (each.strip() for line in usage.split("\n") for each in _split(line, " | "))
    return [list(_gaps(re.sub(rf"^{re.escape(name)}\b", "", variant))) for variant in variants]
