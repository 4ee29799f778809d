"""Shared help and advice name entries of the cinematic tables. A reader gets ones that their own rules have."""

import re

from world.engine.hiding import example, sections_of
from world.engine.ruleset import AnyRuleset
from world.sheets import library

_SECTIONS = {
    **dict.fromkeys(("thug", "demon", "vampire"), "templates"),
    "sword": "weapons",
    "chain mail": "armor",
    "kung fu": "skills",
    "dex": "attributes",
}
_NAMED = re.compile(rf"\b(?:{'|'.join(_SECTIONS)})\b", re.IGNORECASE)


def localized(text: str, ruleset: AnyRuleset) -> str:
    sections = sections_of(library.tables(ruleset))

    def own(found: re.Match[str]) -> str:
        usual = found[0].lower()
        if (section := sections.get(_SECTIONS[usual])) is None:
            return found[0]
        name = getattr(section.get(key := example(section, usual)), "name", "").lower() or key
        return name if found[0].islower() else name.title()

    offered = "horizon" if "horizon" in library.rulesets() else ruleset.key
    return _NAMED.sub(own, text).replace("news/horizon", f"news/{offered}")
