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


def as_plain(typed: str | None) -> str:
    """What was typed as prose, with its line breaks and without its colors."""
    return markup.plain(markup.prose(typed or "")).strip()


def from_form(text: str) -> str:
    """Plain text, as prose that is stored with its % codes."""
    return text.strip().replace("%", "%%")


def as_typed(text: str) -> str:
    """What to type, on one line, for exactly this text."""
    return from_form(text).replace("\n", "%r").replace("\t", "%t")


def within(text: str, longest: int, what: str) -> str:
    """Plain text, which may be empty. `what` begins the refusal: "A post"."""
    text = markup.clean(text).strip()
    if len(text) > longest:
        raise Refused(f"{what} holds {longest:,} characters, and that is {len(text):,}. Shorten it.")
    return text


def paragraphs(text: str, longest: int, what: str) -> str:
    if not (text := within(text, longest, what)):
        raise Refused(f"{what} cannot be empty. Write something for it.")
    return text


def one_line(text: str, longest: int, what: str) -> str:
    return paragraphs(" ".join(text.split()), longest, what)
