"""Shared help and advice name entries of the cinematic tables. A reader gets ones that their own rules have."""

import re
from collections.abc import Iterator

from world.core.page import Page, map_text
from world.engine.hiding import example, sections_of
from world.engine.ruleset import AnyRuleset
from world.sheets import library

_SECTIONS = {
    **dict.fromkeys(("thug", "demon", "vampire", "ruffian"), "templates"),
    "sword": "weapons",
    "chain mail": "armor",
    "kung fu": "skills",
    "dex": "attributes",
}
_READY_MADE = "+sheet/template hero"
_CHANGES_A_SHEET = re.compile(r"\+(?:sheet/set|sheet/template|wield|wear)(?![/\w])")
_NAMED = re.compile(rf"\b(?:{'|'.join(_SECTIONS)})\b", re.IGNORECASE)


def for_players(ruleset: AnyRuleset) -> Iterator[str]:
    """The templates that a player may take: the rules' choice, and then the best first."""
    rules, tables, lore = ruleset.sheets, library.tables(ruleset), library.lore(ruleset)
    names = sorted(
        rules.template_names(tables), key=lambda name: (name != rules.ready_made, -lore.threats.get(name, 0))
    )
    return (n for n in names if n not in lore.templates and not rules.faults(tables, rules.template(tables, n)))


def ready_made(ruleset: AnyRuleset) -> str:
    """The template to offer someone who would rather not build."""
    return next(for_players(ruleset), "<template>")


def switch_for(ruleset: AnyRuleset) -> str:
    """What a sheet command needs to mean this ruleset."""
    return "" if ruleset is library.default_ruleset() else f"/{ruleset.key}"


def naming_its_rules(page: Page, ruleset: AnyRuleset) -> Page:
    """For a reader whose bare sheet commands might change another ruleset's sheet."""
    return map_text(page, lambda text: _CHANGES_A_SHEET.sub(rf"\g<0>/{ruleset.key}", text))


def localized(text: str, ruleset: AnyRuleset) -> str:
    sections = sections_of(library.tables(ruleset))

    def own(found: re.Match[str]) -> str:
        usual = found[0].lower()
        if (section := sections.get(_SECTIONS[usual])) is None:
            return found[0]
        name = getattr(section.get(key := example(section, usual)), "name", "").lower() or key
        return name if found[0].islower() else name.title()

    offered = "horizon" if "horizon" in library.rulesets() else ruleset.key
    if _READY_MADE in text:
        text = text.replace(_READY_MADE, f"+sheet/template {ready_made(ruleset)}")
    return _NAMED.sub(own, text).replace("news/horizon", f"news/{offered}")
