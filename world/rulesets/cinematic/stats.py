"""The names of attributes and skills, and formulas as sums of named terms."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from world.engine.events import Term
from world.engine.formula import formula
from world.engine.hiding import every, offered
from world.kit.skills import Skill, by_name, called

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


class Stats:
    """The attributes and a game's skills. Sheets go by their keys, formulas by symbols, and players by their names."""

    def __init__(self, skills: dict[str, Skill]) -> None:
        self.skills = skills
        self.symbols = {key: SYMBOLS.get(key) or re.sub(r"\W+", "_", key) for key in (*ATTRIBUTES, *every(skills))}
        self.keys = {symbol: key for key, symbol in self.symbols.items()}
        self.renamed = {self.symbols[key]: skill.name for key, skill in every(skills).items() if skill.name}

    def called(self, key: str) -> str:
        return called(self.skills, key, titled)

    def typed(self, held: Iterable[str]) -> tuple[dict[str, str], dict[str, str]]:
        """The keys by whole name, and by short form."""
        names = by_name(self.skills, [*ATTRIBUTES, *offered(self.skills, *held)])
        return names, {short: key for short, key in ABBREVIATIONS.items() if names.get(key) == key}


SHIPPED = Stats(dict.fromkeys(SKILLS, Skill()))


def _best_of(found: re.Match[str]) -> str:
    return "/".join(re.findall(r"[A-Z]\w+", found[0]))


def written(text: str, stats: Stats = SHIPPED) -> str:
    """A formula as the charts show it. The best of several stats is written KF/GM."""
    tidy = re.sub(r"\b(Kf|Gm|Gf)\b", lambda found: found[0].upper(), formula(text).text)
    tidy = re.sub(r"max\([A-Z]\w+(?:, [A-Z]\w+)+\)", _best_of, tidy)
    return re.sub(r"\w+", lambda found: stats.renamed.get(found[0].lower(), found[0]), tidy)


def _addends(text: str) -> list[str]:
    parts, depth = [""], 0
    for sign in formula(text).text:
        depth += (sign == "(") - (sign == ")")
        if sign in "+-" and not depth and re.search(r"(?<!\bx)(?<=[\w)]) $", parts[-1]):
            parts.append("")
        parts[-1] += sign
    return [part.removeprefix("+").strip() for part in parts]


def terms_of(
    text: str, figures: Mapping[str, int], source: str, topic: str, stats: Stats = SHIPPED
) -> tuple[Term, ...]:
    """A formula's parts by name. A plain number is named after its `source`, and a best-of after the winner."""
    terms = []
    for part in map(formula, _addends(text)):
        value = part.value(figures)
        alike = sorted(name for name in part.names if figures[name] == value)
        if not part.names:
            terms.append(Term(titled(source), value, topic))
        else:
            name = stats.called(stats.keys[alike[-1]]) if alike else written(part.text, stats)
            terms.append(Term(name, value, "characters"))
    return tuple(terms)
