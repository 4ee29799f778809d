"""Evennia's markup (|r, |n, |lc...), written and read so that a player's text stays text.

Only the pipe is special. Markup is read in one pass, so an escaped pipe can never join what follows it.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

TRACKER_MARK = "[Combat]"
TRACKER_OPENING = f"|c{TRACKER_MARK}|n "
"""The markup with which each of the tracker's lines begins."""
QUOTE_MARK = "> "
"""Put before a line of a player's text that could pass for the tracker's."""

Kind = Literal["text", "style", "command", "url", "end"]

_GUARD = "|~"  # Reads as QUOTE_MARK at the start of a line, and as nothing elsewhere.
_PIPE = "\0"  # Stands for an escaped pipe while markup is read, so that a wall of them takes no work.
_SPACING = {"|/": "\n", "|-": "\t", "|>": "    ", "|_": " "}
_STYLE = (
    r"\|(?:[n*^uUiIsShH]|![RGYBMCWX]|\[?(?:[rgybmcwxRGYBMCWX]|[0-5]{3}|=[a-z]|#(?:[0-9a-fA-F]{6}|[0-9a-fA-F]{3})))"
    r"|\x1b\[[0-9;]*m"
)
_TOKEN = re.compile(rf"(\|l[cu][^|]{{0,2000}}\|lt|\|le|\|~|{_STYLE})")
_STYLES = re.compile(_STYLE)
# Controls but for tab and newline, Unicode's line breaks, the overrides that reorder a line, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_PERCENT = re.compile(
    r"(%(?:[rtb%]|[xc](?:[nhuifrgybmcwx]|<#[0-9a-f]{6}>|(?:25[0-5]|2[0-4][0-9]|[01]?[0-9]{1,2})(?![0-9]))))",
    re.IGNORECASE | re.ASCII,
)
_ADDRESS = re.compile(r"(?:(?:https?|ftp)://|www\.(?=\w))(?:[^\s%]++|%%|%[0-9a-f]{2}|%(?![rtb]))*+", re.IGNORECASE)
_PERCENT_IN_ADDRESS = re.compile(r"%%|%(?=[0-9a-fA-F]{2})")
_PERCENT_SPACING = {"r": "\n", "t": "\t", "b": " ", "%": "%"}
_PERCENT_STYLES = {"n": "|n", "h": "|h", "u": "|u", "i": "|*", "f": "|^"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_BLANK = rf"[\s{_BLANK_LETTERS}]"
_UNSEEN = rf"(?:[\u00ad\u034f\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff]|{_STYLE})"
_PADDING = re.compile(rf"({_BLANK}(?:{_UNSEEN}*+{_BLANK})++|\t)")
_SHORT = 40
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


def can_link(target: str) -> bool:
    """Whether it is safe in an MXP link. Clients unescape a link and paste it into their own scripts.

    Mudlet quotes it with square brackets, and others with quotes and backslashes. A pipe makes a menu of commands, and
    a semicolon parts commands or ends an entity.
    """
    return not re.search(r'[\[\]"\\|;\n]', target)


def link(command: str, label: str) -> str:
    """A label (markup) that sends a command (plain) when clicked. Clients without links show the label."""
    return f"|lc{escape(command)}|lt{label}|le"


def prose(typed: str) -> str:
    """Markup for what a player typed, with %r, %t, %b, %% and the %x and %c colors. Any other % stays."""
    marked, styled = _coded(typed)
    return guard(marked) + ("|n" if styled else "")


def is_blank(typed: str) -> bool:
    return not plain(_coded(typed)[0]).strip()


def _coded(typed: str) -> tuple[str, bool]:
    """Also whether it has any color. In a web address, % and two hex digits are the address's own."""
    typed = _ADDRESS.sub(lambda address: _PERCENT_IN_ADDRESS.sub("%%", address[0]), escape(typed))
    parts = _PERCENT.split(typed)
    codes = parts[1::2] = list(map(_code, parts[1::2]))
    return "".join(parts), any(code[0] == "|" for code in set(codes))


@lru_cache(maxsize=2048)
def _code(typed: str) -> str:
    kind, value = typed[1], typed[2:]
    if not value:
        return _PERCENT_SPACING[kind.lower()]
    if value.isdigit():
        return _numbered_color(int(value), background=kind.isupper())
    if value[0] == "<":
        return f"|{value[1:-1]}"
    return _PERCENT_STYLES.get(value.lower()) or (f"|[{value}" if value.isupper() else f"|!{value.upper()}")


def _numbered_color(number: int, *, background: bool) -> str:
    """One of xterm's 256: the 16 plain colors, then a cube of 6 by 6 by 6, then 24 greys."""
    if number < 16:
        name = "XRGYBMCWxrgybmcw"[number]
    elif number < 232:
        name = "".join(str((number - 16) // place % 6) for place in (36, 6, 1))
    else:
        name = f"={chr(ord('b') + number - 232)}"
    return f"|[{name}" if background else f"|{name}"


def guard(marked: str) -> str:
    """Markup in which no line can pass for the tracker's."""
    if not _MARK_SHAPE.search(_seen(plain(marked))):
        return marked
    lines = (part for line in marked.split("\n") for part in _unpadded(line))
    return "\n".join(_GUARD + line if _starts_with_mark(line) else line for line in lines)


def after(label: str, marked: str) -> str:
    """Markup that goes on from a label, and is no more able to pass for the tracker's there."""
    return label + (QUOTE_MARK + marked.removeprefix(_GUARD) if marked.startswith(_GUARD) else marked)


def _starts_with_mark(marked: str) -> bool:
    """The speaker's line and the listeners' share all but their start, and short pieces are the many."""
    return (_resembles_mark if len(marked) < _SHORT else _resembles_mark.__wrapped__)(marked)


@lru_cache(maxsize=8192)
def _resembles_mark(marked: str) -> bool:
    return resembles_mark(plain(marked))


def _unpadded(line: str) -> list[str]:
    """A run of blanks can push a mark to where the reader's window wraps. Such a mark gets a line of its own."""
    first, *rest = _PADDING.split(line)
    if not rest:
        return [line]
    parts = [[first]]
    for padding, text in zip(rest[::2], rest[1::2], strict=True):
        if _starts_with_mark(text):
            parts.append([])
        else:
            parts[-1].append(padding)
        parts[-1].append(text)
    return ["".join(part) for part in parts if any(part)] or [""]


@lru_cache(maxsize=4096)
def _looks_like(character: str) -> str:
    parts = unicodedata.normalize("NFKD", character)
    return "".join(p for p in parts if unicodedata.category(p)[0] not in "CMZ" and p not in _BLANK_LETTERS).lower()


def _seen(text: str) -> str:
    """Plain text without what takes no ink, and without accents or case."""
    return "".join(text.split()).lower() if text.isascii() else "".join(map(_looks_like, text))


def resembles_mark(line: str) -> bool:
    """Whether plain text starts with the tracker's mark, or with something that looks like it."""
    return _MARK_SHAPE.match(_seen(clean(line))) is not None


def guarded(line: str) -> str:
    """A plain line that cannot pass for the tracker's."""
    return QUOTE_MARK + line if resembles_mark(line) else line


def _prepared(marked: str) -> str:
    """Markup in which each pipe starts a code or means nothing."""
    marked = marked.replace(_PIPE, "\1").replace("||", _PIPE)
    for code, spacing in _SPACING.items():
        marked = marked.replace(code, spacing)
    return marked


def _text(piece: str) -> str:
    return clean(piece.replace(_PIPE, "|"))


def tokens(marked: str) -> Iterator[tuple[Kind, str]]:
    """Read markup: plain text, style codes as written, the start of a link with its target, and its end."""
    first, *rest = _TOKEN.split(_prepared(marked))
    line_is_blank = True
    for code, piece in zip(["", *rest[::2]], [first, *rest[1::2]], strict=True):
        text = piece and _text(piece)
        if code == _GUARD:
            text = QUOTE_MARK + text if line_is_blank else text
        elif code == "|le":
            yield "end", code
        elif code.startswith("|l"):
            yield "command" if code[2] == "c" else "url", _text(code[3:-3])
        elif code:
            yield "style", code
        if text:
            _, newline, last = text.rpartition("\n")
            line_is_blank = (line_is_blank or bool(newline)) and not last.strip()
            yield "text", text


def plain(marked: str) -> str:
    """The text that markup shows, without colors or links."""
    if "|" not in marked and "\x1b" not in marked:
        return clean(marked)
    prepared = _prepared(marked)
    if "|l" in prepared or _GUARD in prepared:
        return "".join(value for kind, value in tokens(marked) if kind == "text")
    return _text(_STYLES.sub("", prepared))


def literal(text: str) -> str:
    """Markup that shows plain text as it stands, and cannot pass for the tracker even at the start of a line."""
    return guard(escape(text))
