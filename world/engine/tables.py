"""Reading a ruleset's TOML tables, and a game's own files on top of them."""

import codecs
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import msgspec

from world.engine.errors import Refused
from world.engine.formula import LARGEST_NUMBER
from world.engine.matching import fold, lowered, match
from world.engine.ruleset import AnyRuleset
from world.engine.words import listed

LARGEST_FILE = 1_000_000
PROSE_FIELDS = frozenset({"text", "label"})
"""The only fields whose letter case is kept."""
_NAME = re.compile(r"[^=/,#*;\x00-\x1f\x7f-\x9f]{1,32}")
_JARGON = {
    "Expected": "expected",
    "`int`": "a whole number",
    "`float`": "a number with a point",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list in square brackets",
    "`object`": "a table",
    "`int | null`": "a whole number",
    "`str | null`": "text in quotes",
    "Object missing required field": "it lacks",
    "Object contains unknown field": "there is no field called",
    "Invalid enum value": "it cannot be",
    " - at `$.": ", in `",
}


class BadTables(Exception):
    def __init__(self, mistakes: list[str]) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = mistakes


def read_text(path: Path) -> str:
    """A file as people save it: any byte-order mark, any line ends, UTF-8 or else Windows-1252."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Refused(f"{path.name}: the file is over the limit of {LARGEST_FILE:,} bytes.")
        raw = path.read_bytes()
    except OSError as error:
        raise Refused(f"{path.name}: the file cannot be read ({error.strerror}).") from error
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    raise Refused(f"{path.name}: this is not a text file. Save it as UTF-8.")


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


def _folded_values(value: Any, field: str = "") -> Any:
    if isinstance(value, str):
        return value.strip() if field in PROSE_FIELDS else lowered(value)
    if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise Refused(f"'{field}' is past the limit of {LARGEST_NUMBER:,}.")
    if isinstance(value, list):
        return [_folded_values(item, field) for item in value]
    if isinstance(value, dict):
        return {key: _folded_values(item, key) for key, item in value.items()}
    return value


def _exactly(name: str, known: Iterable[str], what: str) -> str:
    """Files spell names out: a prefix that is unique today may not be in a later release."""
    names = list(known)
    wanted = name.replace("-", "_").replace(" ", "_").replace("armour", "armor").replace("defence", "defense")
    if wanted not in names:
        raise Refused(f"There is no {what} called '{name}'. Did you mean {match(name, names, what)}?")
    return wanted


def toml_files(folder: Path) -> list[Path]:
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return [file for file in files if file.suffix.lower() == ".toml" and not file.name.startswith((".", "#"))]


def _literals(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [str(value) for value in get_args(annotation)]
    return [value for inner in get_args(annotation) for value in _literals(inner)]


def _choices(kind: Any, error: str) -> str:
    """What the field in a validation error may be, if it is one of a few words."""
    found = re.search(r"Invalid enum value .* `\$\.(\w+)", error)
    types = {field.encode_name: field.type for field in msgspec.structs.fields(kind)}
    words = _literals(types.get(found[1])) if found else []
    return f" Choose from {listed(words, 'or')}." if words else ""


class _Reader:
    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset
        sections = msgspec.structs.fields(ruleset.tables_type)
        self.types: dict[str, Any] = {section.name: get_args(section.type)[1] for section in sections}
        self.entries: dict[str, dict[str, Any]] = {section: {} for section in self.types}
        self.files: dict[tuple[str, str], str] = {}
        self.mistakes: list[str] = []

    def fault(self, section: str, name: str, text: str) -> None:
        file = self.files.get((section, name), self.ruleset.key)
        self.mistakes.append(f"{file}, [{section}.{name}]: {text}")

    def read(self, path: Path, place: str) -> None:
        try:
            sections = read_toml(path)
        except Refused as refusal:
            self.mistakes.append(f"{place}{refusal}")
            return
        for typed, entries in sections.items():
            try:
                section = _exactly(typed, self.types, "section")
                if not isinstance(entries, dict):
                    raise Refused(f"Each entry needs a heading of its own, such as [{section}.name].")
            except Refused as refusal:
                self.mistakes.append(f"{place}{path.name}: {refusal}")
                continue
            for name, fields in entries.items():
                self.files[section, name] = place + path.name
                try:
                    self.merge(section, name, fields)
                except Refused as refusal:
                    self.fault(section, name, str(refusal))

    def merge(self, section: str, name: str, fields: object) -> None:
        """An entry that exists keeps the fields that the later file leaves out."""
        if not isinstance(fields, dict):
            raise Refused(f"This belongs under an entry's heading, such as [{section}.name].")
        if not _NAME.fullmatch(name) or name == "none":
            raise Refused("A name has 1 to 32 characters, has none of = / , # * ; and is not 'none'.")
        kind = self.types[section]
        known = kind.__struct_encode_fields__
        given = _folded_values({_exactly(field, known, "field"): value for field, value in fields.items()})
        for field in msgspec.structs.fields(kind):
            # People write a formula or dice that are a plain number without the quotes.
            if field.type is str and type(given.get(field.encode_name)) is int:
                given[field.encode_name] = str(given[field.encode_name])
        earlier = self.entries[section].get(name)
        try:
            self.entries[section][name] = msgspec.convert(
                (msgspec.to_builtins(earlier) if earlier else {}) | given, kind, strict=False
            )
        except msgspec.ValidationError as error:
            text = str(error)
            for jargon, plain in _JARGON.items():
                text = text.replace(jargon, plain)
            raise Refused(text.replace("`", "'") + "." + _choices(kind, str(error))) from error


def load_tables(ruleset: AnyRuleset, home: Path | None = None) -> Any:
    """The shipped tables, with those in `home`/tables/KEY laid over them. Raises BadTables with every mistake."""
    reader = _Reader(ruleset)
    for path in toml_files(ruleset.folder / "tables"):
        reader.read(path, f"{ruleset.key}/")
    folders = sorted((home / "tables").iterdir()) if home and (home / "tables").is_dir() else []
    for folder in folders:
        if fold(folder.name) == ruleset.key:
            for path in toml_files(folder):
                reader.read(path, f"tables/{folder.name}/")
    tables = ruleset.tables_type(**reader.entries)
    if not reader.mistakes:
        for mistake in ruleset.check_tables(tables):
            reader.fault(*mistake)
    if reader.mistakes:
        raise BadTables(reader.mistakes)
    return tables
