"""Reading a ruleset's TOML tables, and a game's own files on top of them."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args
from unicodedata import normalize

import msgspec

from world.core.errors import Refused
from world.core.files import LARGEST_FILE, read_text, read_toml
from world.core.matching import fold, lowered, match
from world.core.words import capitalized
from world.engine import hiding, lore
from world.engine.formula import LARGEST_NUMBER
from world.engine.ruleset import AnyRuleset
from world.engine.shapes import misfit

__all__ = [
    "LARGEST_FILE",
    "PROSE_FIELDS",
    "BadTables",
    "load_all",
    "load_tables",
    "read_text",
    "read_toml",
    "toml_files",
]

PROSE_FIELDS = frozenset({"text", "label"})
"""With a skill's name, the only fields whose letter case is kept."""
_NAME = re.compile(r"[^=/,#*;\x00-\x1f\x7f-\x9f]{1,32}")
_HIDE_SHIPPED = "hide_shipped"
_YIELDING = "foes.toml"
"""Shipped entries whose names games were free to use first. A game's own takes no field from one of these."""


class BadTables(Exception):
    def __init__(self, mistakes: list[str]) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = mistakes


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


def _spelled(name: str) -> str:
    return name.replace("-", "_").replace(" ", "_").replace("armour", "armor").replace("defence", "defense")


def _exactly(name: str, known: Iterable[str], what: str) -> str:
    """Files spell names out: a prefix that is unique today may not be in a later release."""
    names = list(known)
    if _spelled(name) not in names:
        raise Refused(f"There is no {what} called '{name}'. Did you mean {match(name, names, what)}?")
    return _spelled(name)


def _checked_name(name: str) -> str:
    if not _NAME.fullmatch(name) or fold(name) == "none":
        raise Refused("A name has 1 to 32 characters, has none of = / , # * ; and is not 'none'.")
    return name


def _converted(value: Any, kind: Any, place: str = "") -> Any:
    if mistake := misfit(value, kind, place):
        raise Refused(capitalized(mistake))
    return msgspec.convert(value, kind, strict=False)


def toml_files(folder: Path) -> list[Path]:
    files = sorted(folder.iterdir()) if folder.is_dir() else []
    return [file for file in files if file.suffix.lower() == ".toml" and not file.name.startswith((".", "#"))]


class _Reader:
    def __init__(self, ruleset: AnyRuleset) -> None:
        self.ruleset = ruleset
        self.fields = {field.encode_name: field for field in msgspec.structs.fields(ruleset.tables_type)}
        self.entries: dict[str, dict[str, Any]] = {
            section: field.default_factory() if callable(field.default_factory) else {}
            for section, field in self.fields.items()
        }
        self.sections = [*self.fields, *(section for section in lore.SECTIONS if section not in self.fields)]
        self.for_lore: dict[str, dict[str, dict[str, Any]]] = {section: {} for section in self.sections}
        """The fields that are the engine's business, and which a ruleset's own types never see."""
        self.files: dict[tuple[str, str], str] = {}
        self.own: set[tuple[str, str]] = set()
        self.hidden: dict[tuple[str, str], bool] = {}
        self.unshipped: set[str] = set()
        self.mistakes: list[str] = []

    def fault(self, section: str, name: str, text: str) -> None:
        file = self.files.get((section, name), self.ruleset.key)
        self.mistakes.append(f"{file}, [{section}.{name}]: {text}")

    def read(self, path: Path, place: str, *, own: bool) -> None:
        try:
            sections = read_toml(path)
        except Refused as refusal:
            self.mistakes.append(f"{place}{refusal}")
            return
        for typed, entries in sections.items():
            try:
                section = _exactly(typed, [*self.sections, _HIDE_SHIPPED], "section")
                if section == _HIDE_SHIPPED:
                    names = _converted([entries] if isinstance(entries, str) else entries, list[str], section)
                    self.unshipped |= {_exactly(lowered(name), self.sections, "section") for name in names}
                    continue
                if not isinstance(entries, dict):
                    raise Refused(f"Each entry needs a heading of its own, such as [{section}.name].")
            except Refused as refusal:
                self.mistakes.append(f"{place}{path.name}: {refusal}")
                continue
            for name, fields in entries.items():
                if own and isinstance(fields, dict) and fields.keys() - {"hidden"}:
                    self.make_way(section, name)
                self.files[section, name] = place + path.name
                self.own |= {(section, name)} if own else set()
                try:
                    self.merge(section, name, fields)
                except Refused as refusal:
                    self.fault(section, name, str(refusal))

    def make_way(self, section: str, name: str) -> None:
        """For a game's own entry. The shipped threat was measured on other figures."""
        if self.files.get((section, name)) == f"{self.ruleset.key}/{_YIELDING}":
            self.entries[section].pop(name, None)
        if section == "templates" and (lore.THREATS, name) not in self.own:
            self.for_lore[lore.THREATS].pop(name, None)

    def merge(self, section: str, name: str, fields: object) -> None:
        """An entry that exists keeps the fields that the later file leaves out."""
        if _HIDE_SHIPPED in map(_spelled, [name, *(fields if isinstance(fields, dict) else ())]):
            raise Refused(f"{_HIDE_SHIPPED} goes at the top of the file, above every heading.")
        if not isinstance(fields, dict):
            raise Refused(f"This belongs under an entry's heading, such as [{section}.name].")
        kind: Any = get_args(self.fields[section].type)[1] if section in self.fields else None
        known, entries = (
            kind.__struct_encode_fields__ if kind else (),
            self.entries.get(section, self.for_lore[section]),
        )
        earlier, extra = (
            entries.get(_checked_name(name)),
            [key for key in self.lore_fields(section) if key not in known],
        )
        renamed = self.ruleset.sheets.own_fields if section == "templates" else {}
        given = {_exactly(renamed.get(key, key), [*known, *extra, "hidden"], "field"): fields[key] for key in fields}
        given = _folded_values(given)
        if "hidden" in given and "hidden" not in known:
            self.hide(section, name, _converted(given.pop("hidden"), bool, "'hidden'"))
            if not given and earlier is None:
                raise Refused(f"There is no entry called '{name}'. Did you mean {match(name, entries, 'entry')}?")
        if "restricted" in given and "restricted" in extra:
            given["restricted"] = _converted(given["restricted"], bool, "'restricted'")
        if (taken := {key: given.pop(key) for key in extra if key in given}) or not kind:
            self.for_lore[section].setdefault(name, {}).update(taken)
        if not kind:
            return
        if section == "skills" and isinstance(fields.get("name"), str):
            given["name"] = _checked_name(normalize("NFC", " ".join(fields["name"].split())))
        for field in msgspec.structs.fields(kind):
            # People write a formula or dice that are a plain number without the quotes.
            if field.type is str and type(given.get(field.encode_name)) is int:
                given[field.encode_name] = str(given[field.encode_name])
        self.entries[section][name] = _converted((msgspec.to_builtins(earlier) if earlier else {}) | given, kind)

    def lore_fields(self, section: str) -> Iterable[str]:
        if section not in self.fields:
            return lore.SECTIONS[section]
        if section == "templates":
            return lore.TEMPLATE_FIELDS
        return ["restricted"] if section in self.ruleset.sheets.gear_sections else []

    def hide(self, section: str, name: str, hidden: bool) -> None:
        if hidden and name in self.ruleset.essentials.get(section, ()):
            raise Refused("The rules cannot do without this entry, so it can be changed but not hidden.")
        self.hidden[section, name] = hidden

    def is_hidden(self, section: str, name: str) -> bool:
        kept = (section, name) in self.own or name in self.ruleset.essentials.get(section, ())
        return self.hidden.get((section, name), section in self.unshipped and not kept)

    def check_skill_names(self) -> None:
        skills = self.entries.get("skills", {})
        called = {key: fold(getattr(skill, "name", "") or key) for key, skill in skills.items()}
        for key, name in called.items():
            if name != fold(key) and list(called.values()).count(name) > 1:
                self.fault("skills", key, "Another skill has that name already. Choose another.")

    def tables(self) -> Any:
        return self.ruleset.tables_type(**{field.name: self.entries[name] for name, field in self.fields.items()})

    def as_offered(self) -> Any:
        hidden = {part: [name for name in names if self.is_hidden(part, name)] for part, names in self.entries.items()}
        if any(hidden.values()) and (templates := self.entries.get("templates")):
            self.entries["templates"] = {
                name: hiding.shed(one, self.entries, hidden) for name, one in templates.items()
            }
        return hiding.with_hidden(self.tables(), hidden)


def load_all(ruleset: AnyRuleset, home: Path | None = None) -> tuple[Any, lore.Lore]:
    """The shipped tables, with those in `home`/tables/KEY laid over them. Raises BadTables with every mistake."""
    reader = _Reader(ruleset)
    for path in toml_files(ruleset.folder / "tables"):
        reader.read(path, f"{ruleset.key}/", own=False)
    folders = sorted((home / "tables").iterdir()) if home and (home / "tables").is_dir() else []
    for folder in folders:
        if fold(folder.name) == ruleset.key:
            for path in toml_files(folder):
                reader.read(path, f"tables/{folder.name}/", own=True)
    reader.check_skill_names()
    if not reader.mistakes:
        for mistake in ruleset.check_tables(reader.tables()):
            reader.fault(*mistake)
    if not reader.mistakes:
        shipped = [name for name in reader.for_lore["experience"] if ("experience", name) not in reader.own]
        engines = lore.read_lore(ruleset, reader.tables(), reader.for_lore, reader.is_hidden, reader.fault, shipped)
    if reader.mistakes:
        raise BadTables(reader.mistakes)
    return reader.as_offered(), engines


def load_tables(ruleset: AnyRuleset, home: Path | None = None) -> Any:
    """The ruleset's own part of `load_all`."""
    return load_all(ruleset, home)[0]
