"""Turning what people type into names and numbers."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from world.engine.errors import Refused, Unrecognized
from world.engine.words import listed, quoted

MOST_LISTED = 12
_SPELLINGS = (("defence", "defense"), ("armour", "armor"), ("offence", "offense"), ("manoeuvre", "maneuver"))
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


def fold(text: str) -> str:
    """The form in which names compare: one case, single spaces."""
    return " ".join(text.casefold().split())


def _american(text: str) -> str:
    for british, american in _SPELLINGS:
        text = text.replace(british, american)
    return text


def candidates(text: str, names: Iterable[str]) -> list[str]:
    """The names that `text` could mean: the exact one, else those that it begins, else those with a word it begins."""
    typed = fold(text)
    if not typed:
        return []
    folded = {name: fold(name) for name in names}
    for wanted in dict.fromkeys((typed, _american(typed))):
        found = (
            [name for name, key in folded.items() if key == wanted]
            or [name for name, key in folded.items() if key.startswith(wanted)]
            or [name for name, key in folded.items() if f" {wanted}" in key]
        )
        if found:
            return found
    return []


def match(text: str, names: Iterable[str], what: str, hint: str = "") -> str:
    """The one name that `text` means. Otherwise refuses, listing the matches or suggesting the nearest.

    `what` is the kind of thing ("weapon"); `hint` is a closing sentence that replaces the list of all names.
    """
    known = list(names)
    found = candidates(text, known)
    if len(found) == 1:
        return found[0]
    if found:
        raise Unrecognized(f"{quoted(text)} could be {listed(found, 'or', MOST_LISTED)}. Type more of the name.")
    advice = hint or (f"Choose from {listed(known, 'or', MOST_LISTED)}." if known else "There is none to choose from.")
    if not text.strip():
        raise Unrecognized(f"Which {what}? {advice}")
    by_key = {fold(name): name for name in known}
    nearest = get_close_matches(fold(text)[:60], by_key, n=1)
    guess = f" Did you mean {by_key[nearest[0]]}?" if nearest else ""
    raise Unrecognized(f"There is no {what} called {quoted(text)}.{guess} {advice}")


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def number(text: str, what: str, low: int, high: int) -> int:
    """A whole number within limits. `what` begins the refusal: "Shots"."""
    if not is_number(text) or not low <= int(text) <= high:
        given = f", not {quoted(text)}" if text.strip() else ""
        raise Refused(f"{what} must be a whole number from {low} to {high}{given}.")
    return int(text)
