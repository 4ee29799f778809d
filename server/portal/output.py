"""Markup as each kind of client takes it. The caches mean that a room's text is converted once, not once a reader."""

import codecs
import html
import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

from evennia.utils.ansi import parse_ansi

from world.present.markup import Kind, can_link, tokens

_CACHED_TEXTS = 64
_RESET = "\x1b[0m"
_SECURE_TAG = "\x1b[4z"
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_EFFECTS = {1: "bold", 3: "italic", 4: "underline", 7: "inverse", 9: "strike"}
_EFFECT_ENDS = {22: "bold", 23: "italic", 24: "underline", 27: "inverse", 29: "strike"}
_PLAIN_PUNCTUATION = str.maketrans("\u2018\u2019\u201c\u201d\u00ab\u00bb\u2013\u2014", '\'\'""""--')


@lru_cache(maxsize=4096)
def _nearest(character: str) -> str:
    """What an older encoding lacks loses its accent or its curl, or else becomes a question mark."""
    parts = unicodedata.normalize("NFKD", character.translate(_PLAIN_PUNCTUATION))
    return re.sub(r"[^\w .'\"-]", "", parts, flags=re.ASCII) or "?"


def _all_nearest(error: Any) -> tuple[str, int]:
    return "".join(map(_nearest, error.object[error.start : error.end])), error.end


codecs.register_error("nearest", _all_nearest)


class Terminal(NamedTuple):
    color: bool
    xterm256: bool
    mxp: bool
    encoding: str


@lru_cache(maxsize=1024)
def _escapes(code: str, xterm256: bool) -> str:
    return str(parse_ansi(code, xterm256=xterm256))


@lru_cache(maxsize=1)
def _read(markup: str) -> list[tuple[Kind, str]]:
    """Once for a room, whatever its clients."""
    return list(tokens(markup))


@lru_cache(maxsize=_CACHED_TEXTS)
def for_telnet(markup: str, terminal: Terminal) -> bytes:
    parts = []
    closing = ""
    styled = False
    for kind, value in _read(markup):
        if kind == "text":
            parts.append(html.escape(value, quote=False) if terminal.mxp else value)
        elif kind == "style":
            if terminal.color:
                parts.append(_escapes(value, terminal.xterm256))
                styled = parts[-1] != _RESET
        elif terminal.mxp:
            opening, next_closing = _mxp_tags(kind, value)
            parts.append(closing + opening)
            closing = next_closing
    text = "".join(parts) + closing + (_RESET if styled else "")
    return (text.replace("\n", "\r\n") + "\r\n").encode(terminal.encoding, "nearest").replace(b"\xff", b"\xff\xff")


def _mxp_tags(kind: str, target: str) -> tuple[str, str]:
    if not can_link(target):
        return "", ""
    if kind == "command":
        tag = "SEND"
    elif kind == "url" and _WEB_ADDRESS.match(target):
        tag = "A"
    else:
        return "", ""
    return f'{_SECURE_TAG}<{tag} HREF="{html.escape(target, quote=False)}">', f"{_SECURE_TAG}</{tag}>"


@lru_cache(maxsize=_CACHED_TEXTS)
def for_browser(markup: str, color: bool) -> str:
    """HTML with no styles or scripts: colors are classes, and commands are data."""
    parts = []
    closing = ""
    classes = ""
    for kind, value in _read(markup):
        if kind == "text":
            text = html.escape(value, quote=False)
            parts.append(f'<span class="{classes}">{text}</span>' if classes else text)
        elif kind == "style":
            if color:
                classes = _restyled(classes, value)
        else:
            opening, next_closing = _html_tags(kind, value)
            parts.append(closing + opening)
            closing = next_closing
    return "".join(parts) + closing


def _html_tags(kind: str, target: str) -> tuple[str, str]:
    if kind == "command":
        return f'<button type="button" data-command="{html.escape(target)}">', "</button>"
    if kind == "url" and _WEB_ADDRESS.match(target):
        return f'<a href="{html.escape(target)}" target="_blank" rel="noopener noreferrer">', "</a>"
    return "", ""


@lru_cache(maxsize=4096)
def _restyled(before: str, style: str) -> str:
    """The classes in force after a style code."""
    classes, escapes = {name.partition("-")[0]: name for name in before.split()}, _escapes(style, False)
    colors = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
    for sequence in re.findall(r"\[([0-9;]*)m", escapes):
        for code in (int(number[:3] or 0) for number in sequence.split(";")):
            if code in (38, 48):  # One of 256 colors, already rendered by Evennia. The numbers after it are not codes.
                break
            if code == 0:
                classes.clear()
            elif code in _EFFECTS:
                classes[_EFFECTS[code]] = _EFFECTS[code]
            elif code in _EFFECT_ENDS:
                classes.pop(_EFFECT_ENDS[code], None)
            elif 30 <= code <= 37:
                classes["fg"] = f"fg-{colors[code - 30]}"
            elif 40 <= code <= 47:
                classes["bg"] = f"bg-{colors[code - 40]}"
    return " ".join(sorted(classes.values()))
