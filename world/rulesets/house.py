"""A game's own files: checking its settings and tables, and reading its news."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from world.core.errors import Refused
from world.core.files import read_text
from world.core.matching import fold, lowered
from world.core.page import Page, Text
from world.core.words import capitalized, listed, quoted
from world.engine.orders import read_options
from world.engine.tables import BadTables, load_tables
from world.rulesets.registry import rulesets

NEWS_SUFFIXES = (".txt", ".md")
TEXTS = ("welcome.txt", "motd.txt")
LONGEST_TEXT = 8000
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LITTER = ("~", ".bak", ".swp", "thumbs.db", "desktop.ini")


def check_settings(
    default: str, paths: Sequence[str], options: Mapping[str, Mapping[str, object]], offered: Sequence[str] = ()
) -> list[str]:
    """A sentence for each mistake in the settings that name rulesets and their options."""
    try:
        known = rulesets(paths)
    except Refused as refusal:
        return [f"extra_rulesets: {refusal}"]
    choices = f"Choose from {listed(known, 'or')}."
    named = {fold(default): "ruleset"} | dict.fromkeys(offered, "rulesets")
    mistakes = [f"{at}: there is none called {quoted(key)}. {choices}" for key, at in named.items() if key not in known]
    for key, given in options.items():
        if key not in known:
            mistakes.append(f"[options.{key}]: there is no such ruleset. {choices}")
            continue
        for name, value in given.items():
            try:
                read_options(known[key].all_options, known[key].presets, {name: value})
            except Refused as refusal:
                mistakes.append(f"[options.{key}] {name}: {refusal}")
    return mistakes


def visible_files(folder: Path) -> list[Path]:
    """All below a folder, but for what editors and file managers leave behind."""
    paths = sorted(folder.rglob("*")) if folder.is_dir() else []
    kept = (path for path in paths if not any(part.startswith((".", "#")) for part in path.relative_to(folder).parts))
    return [path for path in kept if path.is_file() and not path.name.lower().endswith(_LITTER)]


def stray_files(home: Path, keys: Sequence[str]) -> list[str]:
    """Files that look meant for the game, but that it would never read."""
    mistakes = []
    for path in visible_files(home / "tables"):
        *folders, _ = path.relative_to(home / "tables").parts
        if len(folders) != 1 or fold(folders[0]) not in keys or path.suffix.lower() != ".toml":
            where = f"Tables are .toml files in tables/RULESET/, where RULESET is {listed(keys, 'or')}."
            mistakes.append(f"{path.relative_to(home)}: this file is not read. {where}")
    for path in visible_files(home / "news"):
        *folders, _ = path.relative_to(home / "news").parts
        if (folders and (len(folders) > 1 or fold(folders[0]) not in keys)) or path.suffix.lower() not in NEWS_SUFFIXES:
            where = "News pages are .txt or .md files in news/ or news/RULESET/."
            mistakes.append(f"{path.relative_to(home)}: this file is not read. {where}")
    return mistakes


def topic_of(path: Path) -> str:
    return lowered(path.stem.replace("_", " ").replace("-", " "))


def house_news(home: Path, key: str) -> tuple[dict[str, Page], list[str]]:
    """The game's pages for one ruleset by topic, and the mistakes. A ruleset's own page replaces a general one."""
    pages, mistakes = {}, []
    for path in sorted(visible_files(home / "news"), key=lambda path: len(path.parts)):
        *folders, _ = path.relative_to(home / "news").parts
        if [fold(folder) for folder in folders] in ([], [key]) and path.suffix.lower() in NEWS_SUFFIXES:
            topic = topic_of(path)
            try:
                pages[topic] = Page(capitalized(topic), [Text(_plain_text(path))])
            except Refused as refusal:
                mistakes.append(f"{path.parent.relative_to(home)}/{refusal}")
    return pages, mistakes


def _plain_text(path: Path) -> str:
    lines = _TERMINAL_CODES.sub("", read_text(path)).strip("\n").split("\n")
    return "\n".join(line.rstrip() for line in lines).rstrip()


def own_texts(home: Path) -> tuple[dict[str, str], list[str]]:
    """The game's welcome and motd, where it has them, and the mistakes."""
    texts, mistakes = {}, []
    for path in visible_files(home / "text"):
        try:
            if path.parent != home / "text" or fold(path.name) not in TEXTS:
                raise Refused(f"{path.name}: this file is not read. The texts are {listed(TEXTS)}, in text/.")
            if len(text := _plain_text(path)) > LONGEST_TEXT:
                raise Refused(f"{path.name}: it is over the limit of {LONGEST_TEXT:,} characters.")
            texts[fold(path.stem)] = text
        except Refused as refusal:
            mistakes.append(f"{path.parent.relative_to(home)}/{refusal}")
    return texts, mistakes


def check_house(home: Path, paths: Sequence[str] = ()) -> list[str]:
    """A sentence for each mistake in the game's tables and news, naming the file and the entry."""
    known = rulesets(paths)
    mistakes = stray_files(home, list(known)) + own_texts(home)[1]
    for ruleset in known.values():
        try:
            load_tables(ruleset, home)
        except BadTables as bad:
            mistakes += bad.mistakes
        mistakes += house_news(home, ruleset.key)[1]
    return list(dict.fromkeys(mistakes))
