"""News pages that any ruleset gets from its own description. A ruleset's page of the same name replaces one."""

from collections.abc import Iterable, Mapping
from typing import Any

from world.core.page import Page, Table, Text
from world.core.words import listed
from world.engine.ruleset import AnyRuleset


def shared_news(
    ruleset: AnyRuleset, tables: Any, options: Mapping[str, str], everyone: Iterable[AnyRuleset]
) -> dict[str, Page]:
    systems = Table(("Ruleset", ""), [(each.key, each.summary) for each in everyone])
    choosing = Text("Type +combat/start <ruleset> to fight by one, and +sheet/<ruleset> for your sheet in it.")
    rows = [(option.name, options[option.name], option.accepts, option.help) for option in ruleset.all_options]
    presets = f" Presets: {listed(ruleset.presets)}." if ruleset.presets else ""
    setting = Text(f"Set them for one fight with +combat/start <option>=<value>.{presets}")
    templates = f"{listed(ruleset.sheets.template_names(tables))}.\nType +combat/add <template> or +sheet/template."
    return {
        "rulesets": Page("Rulesets", [systems, choosing]),
        "options": Page(f"Options: {ruleset.key}", [Table(("Option", "Now", "Choices", ""), rows), setting]),
        "templates": Page(f"Templates: {ruleset.key}", [Text(templates)]),
    }
