"""Turning what people type into names and numbers."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches

from world.core.errors import Refused, Unrecognized
from world.core.words import listed, quoted

MOST_LISTED = 12
LARGEST_ID = 999_999_999
_SPELLINGS = (("defence", "defense"), ("armour", "armor"), ("offence", "offense"), ("manoeuvre", "maneuver"))
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


_LONGEST_NORMALIZED = 200
"""Longer than any name or sum. One character can normalize to eighteen."""
QUOTES = '"\u201c\u201d\u201e\u201f\u00ab\u00bb'
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys(QUOTES, '"')
    | dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\u00b4", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # Unseen, and apt to come along with a paste.
)


def plain_signs(text: str) -> str:
    """As a plain keyboard has it, where a phone or a word processor has typeset it. Never for prose."""
    if text.isascii() or len(text) > _LONGEST_NORMALIZED:
        return text
    return unicodedata.normalize("NFKC", text.translate(_PLAIN_SIGNS)).translate(_PLAIN_SIGNS)


def lowered(text: str) -> str:
    """One case, single spaces. Stored keys are in this form, so it can never change."""
    return " ".join(text.casefold().split())


def fold(text: str) -> str:
    """The form in which names compare."""
    return lowered(text) if text.isascii() else plain_signs(lowered(plain_signs(text)))


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] in QUOTES and text[-1] in QUOTES


def unquoted(text: str) -> str:
    return text[1:-1] if is_quoted(text) else text


def same_name(text: str, names: Iterable[str]) -> list[str]:
    """The names that are the whole of `text`. Older games hold some that fold alike; typing one exactly picks it."""
    typed = fold(text)
    alike = [name for name in names if fold(name) == typed]
    return [name for name in alike if lowered(name) == lowered(text)] or alike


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
    for wanted in filter(None, dict.fromkeys((typed, _american(typed), unquoted(typed).strip()))):
        whole = [name for name, key in folded.items() if key == wanted]
        found = (
            (same_name(unquoted(text.strip()), whole) if len(whole) > 1 else [])
            or whole
            or [name for name, key in folded.items() if key.startswith(wanted)]
            or [name for name, key in folded.items() if f" {wanted}" in key]
        )
        if found:
            return found
    return []


def earlier_first(typed: str, names: Sequence[str], later: Collection[str]) -> Sequence[str]:
    """The names among which to look, so that a beginning that meant one goes on meaning it when more are added."""
    earlier = [name for name in names if name not in later]
    return earlier if candidates(typed, earlier) and typed.lower() not in later else names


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


def row_number(text: str, what: str) -> int:
    """The number of something stored, with or without its #."""
    return number(text.strip().removeprefix("#"), what, 1, LARGEST_ID)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(plain_signs(text).strip()) is not None


def number(text: str, what: str, low: int, high: int) -> int:
    """A whole number within limits. `what` begins the refusal: "Shots"."""
    if not is_number(text) or not low <= int(plain_signs(text)) <= high:
        given = f", not {quoted(text)}" if text.strip() else ""
        raise Refused(f"{what} must be a whole number from {low} to {high}{given}.")
    return int(plain_signs(text))
