"""Joining a speaker's name to what they typed."""

from world.core.errors import Refused
from world.present import markup

POSE_SIGNS = (":", ";")


def framed(before: str, typed: str, after: str = "") -> str:
    """Markup for typed prose between two pieces of plain text. The line is guarded as a whole."""
    return markup.prose(before.replace("%", "%%") + typed) + markup.escape(after)


def is_pose(typed: str) -> bool:
    return typed.startswith(POSE_SIGNS) and len(typed) > 1


def posed(before: str, name: str, typed: str, after: str = "") -> str:
    """`typed` starts with : or, for no space after the name, with ;."""
    gap = " " if typed[0] == ":" else ""
    return framed(f"{before}{name}{gap}", typed[1:].lstrip() if gap else typed[1:], after)


def said_or_posed(name: str, typed: str) -> str:
    return posed("", name, typed) if is_pose(typed) else framed(f'{name} says, "', typed.removeprefix('"'), '"')


def required(typed: str | None, example: str) -> str:
    if not typed or markup.is_blank(typed):
        raise Refused(f"That has no text. Type something like: {example}")
    return typed
