"""Checks of a ruleset's tables. Each gives a sentence for each mistake."""

from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from world.core.errors import Refused
from world.core.words import listed
from world.engine.dice import dice_code
from world.engine.hiding import sections_of
from world.engine.part_reading import damage_type
from world.engine.ruleset import Mistake

MOST_LISTED = 20


def unknown(what: str, known: Collection[str], *names: str) -> Iterator[str]:
    """An empty name is none, and no mistake."""
    for name in names:
        if name and name not in known:
            yield f"There is no {what} called '{name}'. Choose from {listed(known, 'or', MOST_LISTED)}."


def bad_dice(text: str) -> list[str]:
    try:
        dice_code(text)
    except Refused as refusal:
        return [str(refusal)]
    return []


def in_sections(tables: Any, **checks: Callable[[Any, str, Any], Iterable[str]]) -> Iterator[Mistake]:
    """Each check is named after its section, and is given the tables, an entry's name and the entry."""
    sections = sections_of(tables)
    for section, check in checks.items():
        for name, entry in sections[section].items():
            yield from (Mistake(section, name, text) for text in check(tables, name, entry))


def bad_types(names: Iterable[str], own: Iterable[str] = ()) -> Iterator[str]:
    """A weapon's type of damage and its tags may be any word, but one that nearly spells the rules' `own` is a slip."""
    known = list(own)
    for name in names:
        if name in known:
            continue
        try:
            damage_type(name)
        except Refused as refusal:
            yield str(refusal)
        yield from (f"Did you mean {near}, not '{name}'?" for near in get_close_matches(name, known, 1, 0.85))
