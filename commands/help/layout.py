"""A docstring as the paragraphs of a Page."""

import re
from inspect import cleandoc
from itertools import groupby

from world.core.page import Block, Page, Table, Text

_STANDS_ALONE = re.compile(r"\s|[-*] |(Usage|Examples?|Switch(es)?|Options?):")
_TERM_AND_MEANING = re.compile(r" {2,4}(\S.*?) {2,}(\S.*)")
_WRAPPED_AT_LEAST = 60


def summary(text: str) -> str:
    return " ".join(cleandoc(text).partition("\n\n")[0].split())


def help_page(title: str, text: str) -> Page:
    """Indented lines in two columns become a table, so that they fit any window and can be read aloud."""
    blocks: list[Block] = []
    lines = [(line, _TERM_AND_MEANING.fullmatch(line)) for line in _unwrapped(cleandoc(text)).split("\n")]
    for is_table, run in groupby(lines, key=lambda pair: pair[1] is not None):
        if is_table:
            blocks.append(Table(("", ""), [found.groups() for _, found in run if found]))
        else:
            blocks.append(Text("\n".join(line for line, _ in run)))
    return Page(title, blocks)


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
