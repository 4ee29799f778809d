"""Reading the files that staff write, as people save them."""

import re
import tomllib
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from world.core.errors import Refused
from world.core.matching import lowered

LARGEST_FILE = 1_000_000


def read_text(path: Path) -> str:
    """With any byte-order mark and any line ends, in UTF-8 or Windows-1252."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Refused(f"{path.name}: the file is over the limit of {LARGEST_FILE:,} bytes.")
        text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    except OSError as error:
        raise Refused(f"{path.name}: the file cannot be read ({error.strerror}).") from error
    if text is None or "\0" in text:
        raise Refused(f"{path.name}: this is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def _folded_keys(value: Any, file: str) -> Any:
    if isinstance(value, list):
        return [_folded_keys(item, file) for item in value]
    if not isinstance(value, dict):
        return value
    folded = {}
    for key, item in value.items():
        if lowered(key) in folded:
            raise Refused(f"{file}: '{lowered(key)}' is there twice, in different letter case or spacing. Keep one.")
        folded[lowered(key)] = _folded_keys(item, file)
    return folded


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file with its keys folded to lower case. Refuses with the file's name and the cause."""
    text = read_text(path)
    try:
        data: dict[str, Any] = _folded_keys(tomllib.loads(text), path.name)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        curly = re.search("[\u2018\u2019\u201c\u201d]", text)
        advice = " Use straight quotes, not curly ones." if curly else ""
        raise Refused(f"{path.name}: this is not valid TOML: {error}.{advice}") from error
    return data
