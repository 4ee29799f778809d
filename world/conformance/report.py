"""Trying a game's own ruleset, and saying what is wrong with it."""

import re
from collections.abc import Iterator
from pathlib import Path

from world.conformance.checks import CHECKS, Nonconforming
from world.conformance.players import Arena
from world.core.blame import blame
from world.core.errors import Refused
from world.core.words import listed
from world.engine.ruleset import AnyRuleset, Ruleset
from world.engine.sheet_rules import SheetRules
from world.engine.tables import BadTables, load_all

QUICK_SEEDS = 2
_KEY = re.compile("[a-z][a-z0-9_-]{0,39}")


def _unset(thing: object, interface: type) -> list[str]:
    return [name for name in interface.__annotations__ if not hasattr(thing, name)]


def missing_parts(ruleset: AnyRuleset) -> list[str]:
    missing = _unset(ruleset, Ruleset)
    missing += [f"sheets.{name}" for name in _unset(ruleset.sheets, SheetRules)] if "sheets" not in missing else []
    found = [f"It has no {listed(missing, 'or')}. See docs/writing-a-ruleset.md."] if missing else []
    return found if _KEY.fullmatch(ruleset.key) else [*found, "Its key must be one word in small letters."]


def failures(ruleset: AnyRuleset, home: Path) -> Iterator[str]:
    """A sentence for each. One fault in the code is told once, however many checks meet it."""
    if missing := missing_parts(ruleset):
        yield from missing
        return
    try:
        tables, lore = load_all(ruleset, home)
    except BadTables:
        return  # They are told with the mistakes in the game's other tables.
    arena, told = Arena(ruleset, tables, QUICK_SEEDS, lore), set()
    for check in CHECKS:
        try:
            check(arena)
        except Exception as error:
            cause = str(error) if isinstance(error, Nonconforming | Refused) else blame(error, home)
            if cause not in told:
                told.add(cause)
                yield f"It fails '{check.__name__.replace('_', ' ')}': {cause.rstrip('.')}."
