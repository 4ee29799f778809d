"""Putting shipped prose into a game's own words."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from world.core.page import Page, Text, map_text
from world.engine.hiding import every, example, hidden_in, sections_of
from world.engine.ruleset import AnyRuleset

_CAPITALS = re.compile(r"(?!(?<=\()\w+\))\b[A-Z]\w{1,2}\b(?! is | are )")
_SIGNS = (
    (re.compile(r"(?<![\w<])x ?(?=[\d(]|[A-Z])"), "times "),
    (re.compile(r"(?<=\d) ft\b"), " feet"),
    (re.compile(r"(?<=\d) m\b"), " meters"),
)


def _swapped(text: str, words: Mapping[str, str]) -> str:
    if not words:
        return text
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return re.sub(rf"(?<![\w+@-])(?:{longest_first})(?![\w-])", lambda found: words[found[0]], text)


def spelled_out(page: Page, ruleset: AnyRuleset) -> Page:
    """For a screen reader. A sentence that says what a short form stands for keeps it."""

    def in_full(text: str) -> str:
        for sign, words in _SIGNS:
            text = sign.sub(words, text)
        return _CAPITALS.sub(lambda found: ruleset.abbreviations.get(found[0], found[0]), text)

    return map_text(page, in_full)


def _renamed_skills(tables: Any) -> dict[str, str]:
    skills = every(sections_of(tables).get("skills", {}))
    return {key: skill.name for key, skill in skills.items() if getattr(skill, "name", "")}


def reworded(text: str, tables: Any) -> str:
    """Prose writes a skill with capitals, which tells it from a command of the same name."""
    return _swapped(text, {key.title(): name for key, name in _renamed_skills(tables).items()})


def reworded_page(page: Page, tables: Any) -> Page:
    return replace(page, blocks=[Text(reworded(b.text, tables)) if isinstance(b, Text) else b for b in page.blocks])


def with_own_entries(command: str, tables: Any) -> str:
    """A command in which each hidden entry has given way to one of its section that the game has."""
    sections = sections_of(tables)
    shown = {name for section in sections.values() for name in section}
    stand_ins = {
        name: example(sections[at], name) for at, names in reversed(hidden_in(tables).items()) for name in names
    }
    renamed = {key: name.lower() for key, name in _renamed_skills(tables).items()}
    stand_ins = {old: renamed.get(new, new) for old, new in stand_ins.items() if old not in shown}
    verb, space, rest = command.partition(" ")
    return verb + space + _swapped(rest, {name: name for name in shown} | renamed | stand_ins)
