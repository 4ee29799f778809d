"""The names of attributes and skills, and formulas as sums of named terms."""

import re
from collections.abc import Mapping
from functools import lru_cache

from world.engine.events import Term
from world.engine.formula import formula

ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower")
SKILLS = (
    *("acrobatics", "art", "computers", "crime", "doctor", "driving", "getting medieval", "gun fu", "influence"),
    *("knowledge", "kung fu", "languages", "mr. fix-it", "notice", "occultism", "science", "sports", "wild card"),
)
SYMBOLS = {
    **{name: name[:3] for name in ATTRIBUTES},
    **{name: re.sub(r"\W+", "_", name) for name in SKILLS},
    "getting medieval": "gm",
    "gun fu": "gf",
    "kung fu": "kf",
}
"""What each stat is called in a formula."""
NAMES = {symbol: name for name, symbol in SYMBOLS.items()}
ABBREVIATIONS = {**NAMES, "mr fix-it": "mr. fix-it", "mr fixit": "mr. fix-it", "fixit": "mr. fix-it"}
AVERAGE = 2
HUMAN_LIMIT = 6


@lru_cache(maxsize=512)
def titled(name: str) -> str:
    return re.sub(r" (To|Of|The)(?= )|'S\b", lambda found: found[0].lower(), name.title())


def _best_of(found: re.Match[str]) -> str:
    return "/".join(re.findall(r"[A-Z]\w+", found[0]))


def written(text: str) -> str:
    """A formula as the charts show it. The best of several stats is written KF/GM."""
    tidy = re.sub(r"\b(Kf|Gm|Gf)\b", lambda found: found[0].upper(), formula(text).text)
    return re.sub(r"max\([A-Z]\w+(?:, [A-Z]\w+)+\)", _best_of, tidy)


def _addends(text: str) -> list[str]:
    parts, depth = [""], 0
    for sign in formula(text).text:
        depth += (sign == "(") - (sign == ")")
        if sign in "+-" and not depth and re.search(r"(?<!\bx)(?<=[\w)]) $", parts[-1]):
            parts.append("")
        parts[-1] += sign
    return [part.removeprefix("+").strip() for part in parts]


def terms_of(text: str, figures: Mapping[str, int], source: str, topic: str) -> tuple[Term, ...]:
    """A formula's parts by name. A plain number is named after its `source`, and a best-of after the winner."""
    terms = []
    for part in map(formula, _addends(text)):
        value = part.value(figures)
        alike = sorted(name for name in part.names if figures[name] == value)
        if not part.names:
            terms.append(Term(titled(source), value, topic))
        else:
            terms.append(Term(titled(NAMES[alike[-1]]) if alike else written(part.text), value, "characters"))
    return tuple(terms)
