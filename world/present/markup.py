"""Evennia's markup (|r, |n, |lc...), written and read so that a player's text stays text.

Only the pipe is special. Markup is read in one pass, so an escaped pipe can never join what follows it.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

TRACKER_MARK = "[Combat]"
QUOTE_MARK = "> "
"""Put before a line of a player's text that could pass for the tracker's."""

Kind = Literal["text", "style", "command", "url", "end"]

_GUARD = "|~"  # Reads as QUOTE_MARK at the start of a line, and as nothing elsewhere.
_SPACING = {"||": "|", "|/": "\n", "|-": "\t", "|>": "    ", "|_": " "}
_TOKEN = re.compile(
    r"(?P<spacing>\|[|/>_-])"
    r"|\|l(?P<link>[cu])(?P<target>(?:\|\||[^|]){0,2000})\|lt"
    r"|(?P<end>\|le)"
    r"|(?P<guard>\|~)"
    r"|(?P<style>\|(?:[n*^uUiIsShH]|![RGYBMCWX]|\[?(?:[rgybmcwxRGYBMCWX]|[0-5]{3}|=[a-z]"
    r"|#(?:[0-9a-fA-F]{6}|[0-9a-fA-F]{3})))|\x1b\[[0-9;]*m)"
)
# Controls but for tab and newline, Unicode's line breaks, the overrides that reorder a line, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PERCENT = re.compile(r"%(?:([rtb%])|[xc](?:([nhuifrgybmcwx])|<(#[0-9a-f]{6})>))", re.IGNORECASE | re.ASCII)
_PERCENT_SPACING = {"r": "\n", "t": "\t", "b": " ", "%": "%"}
_PERCENT_STYLES = {"n": "|n", "h": "|h", "u": "|u", "i": "|*", "f": "|^"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_BLANK = rf"[\s{_BLANK_LETTERS}]"
_UNSEEN = r"(?:[\u00ad\u034f\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff]|\|[nhu*^]|\|[!\[][a-zA-Z]|\|#[0-9a-fA-F]{6})"
_PADDING = re.compile(rf"({_BLANK}(?:{_UNSEEN}*+{_BLANK})++|\t)")
_FOREIGN = "[^\x00-\x7f]"
_FOREIGN_OPENERS = "[«»¿¡\u2010-\u201f]"  # Quotation marks and dashes.
_MARK_SHAPE = re.compile(
    rf"(?:[\[{{|]|(?!{_FOREIGN_OPENERS})[^\w\x00-\x7f])"
    rf"(?:c|{_FOREIGN})(?:[o0]|{_FOREIGN})(?:m|rn|{_FOREIGN})(?:[b68]|{_FOREIGN})(?:[a4@]|{_FOREIGN})(?:[t7]|{_FOREIGN})"
    rf"(?:[\]}})|]|[^\w\x00-\x7f])"
)


def clean(text: str) -> str:
    """Drop control characters. Tabs and newlines stay."""
    return _CONTROLS.sub("", text)


def escape(text: str) -> str:
    """Markup that reads as exactly this text."""
    return clean(text).replace("|", "||")


def link(command: str, label: str) -> str:
    """A label (markup) that sends a command (plain) when clicked. Clients without links show the label."""
    return f"|lc{escape(command)}|lt{label}|le"


def prose(typed: str) -> str:
    """Markup for what a player typed, with %r, %t, %b, %% and the %x and %c colors. Any other % stays."""
    typed = clean(typed)
    parts: list[str] = []
    position = 0
    styled = False
    for found in _PERCENT.finditer(typed):
        parts.append(escape(typed[position : found.start()]))
        position = found.end()
        spacing, letter, color = found.groups()
        parts.append(_PERCENT_SPACING[spacing.lower()] if spacing else _style(letter, color))
        styled = styled or not spacing
    parts.append(escape(typed[position:]))
    return guard("".join(parts)) + ("|n" if styled else "")


def guard(marked: str) -> str:
    """Markup in which no line can pass for the tracker's."""
    lines = (part for line in marked.split("\n") for part in _unpadded(line))
    return "\n".join(_GUARD + line if resembles_mark(plain(line)) else line for line in lines)


def _unpadded(line: str) -> list[str]:
    """A run of blanks can push a mark to where the reader's window wraps. Such a mark gets a line of its own."""
    first, *rest = _PADDING.split(line)
    parts = [[first]]
    for padding, text in zip(rest[::2], rest[1::2], strict=True):
        if resembles_mark(plain(text)):
            parts.append([])
        else:
            parts[-1].append(padding)
        parts[-1].append(text)
    return ["".join(part) for part in parts if any(part)] or [""]


def _style(letter: str | None, color: str) -> str:
    if letter is None:
        return f"|{color}"
    return _PERCENT_STYLES.get(letter.lower()) or (f"|[{letter}" if letter.isupper() else f"|!{letter.upper()}")


def resembles_mark(line: str) -> bool:
    """Whether plain text starts with the tracker's mark, or with something that looks like it."""
    seen = ""
    for character in line:
        for part in unicodedata.normalize("NFKD", character):
            if unicodedata.category(part)[0] not in "CMZ" and part not in _BLANK_LETTERS:
                seen += part
        if len(seen) > len(TRACKER_MARK):
            break
    return _MARK_SHAPE.match(seen.lower()) is not None


def guarded(line: str) -> str:
    """A plain line that cannot pass for the tracker's."""
    return QUOTE_MARK + line if resembles_mark(line) else line


def tokens(marked: str) -> Iterator[tuple[Kind, str]]:
    """Read markup: plain text, style codes as written, the start of a link with its target, and its end."""
    position = 0
    text = ""
    line_is_blank = True
    for found in _TOKEN.finditer(marked):
        piece = clean(marked[position : found.start()]) + _SPACING.get(found["spacing"], "")
        position = found.end()
        _, newline, last = piece.rpartition("\n")
        line_is_blank = (line_is_blank or bool(newline)) and not last.strip()
        text += piece
        if found["guard"] and line_is_blank:
            text += QUOTE_MARK
            line_is_blank = False
        if found["guard"] or found["spacing"]:
            continue
        if text:
            yield "text", text
            text = ""
        if found["link"]:
            yield "command" if found["link"] == "c" else "url", clean(found["target"]).replace("||", "|")
        else:
            yield "style" if found["style"] else "end", found[0]
    if text := text + clean(marked[position:]):
        yield "text", text


def plain(marked: str) -> str:
    """The text that markup shows, without colors or links."""
    return "".join(value for kind, value in tokens(marked) if kind == "text")
