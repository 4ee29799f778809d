"""A docstring as the paragraphs of a Page."""

import re
from inspect import cleandoc

from world.engine.page import Page, Text

_STANDS_ALONE = re.compile(r"\s|[-*] |(Usage|Examples?|Switch(es)?|Options?):")
_WRAPPED_AT_LEAST = 60


def summary(text: str) -> str:
    return " ".join(cleandoc(text).partition("\n\n")[0].split())


def help_page(title: str, text: str) -> Page:
    return Page(title, [Text(_unwrapped(cleandoc(text)))])


def _unwrapped(text: str) -> str:
    """Join prose that was wrapped for the source file, so that it can be wrapped for the window."""
    lines: list[str] = []
    runs_on = False
    for line in text.split("\n"):
        prose = bool(line) and not _STANDS_ALONE.match(line)
        if prose and runs_on:
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        runs_on = prose and len(line) >= _WRAPPED_AT_LEAST
    return "\n".join(lines)
