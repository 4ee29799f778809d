"""News pages that any ruleset gets from its own description. A ruleset's page of the same name replaces one."""

from collections.abc import Iterable, Mapping, Sequence
from math import inf
from typing import Any

from world.core.matching import lowered
from world.core.page import Block, Page, Table, Text
from world.core.words import listed
from world.engine.ruleset import AnyRuleset

_THREAT = (
    "Threat comes from simulated duels between NPCs. A lead of 1 wins about 60% of them, 3 about 75% and 5 about 90%, "
    "though arms and armor can upset that, and a player may be far hardier than an NPC with the same sheet. "
    "In a fight, +combat/suggest finds a match for those who are in it."
)


def _list_of(names: Sequence[str]) -> Text:
    return Text(f"{listed(names)}.")


def shared_news(
    ruleset: AnyRuleset, tables: Any, options: Mapping[str, str], everyone: Iterable[AnyRuleset]
) -> dict[str, Page]:
    systems = Table(("Ruleset", ""), [(each.key, each.summary) for each in everyone])
    choosing = Text("Type +combat/start <ruleset> to fight by one, and +sheet/<ruleset> for your sheet in it.")
    rows = [(option.name, options[option.name], option.accepts, option.help) for option in ruleset.all_options]
    presets = f" Presets: {listed(ruleset.presets)}." if ruleset.presets else ""
    setting = Text(f"Set them for one fight with +combat/start <option>=<value>.{presets}")
    templates = [
        _list_of(ruleset.sheets.template_names(tables)),
        Text("Type +combat/add <template> or +sheet/template."),
    ]
    return {
        "rulesets": Page("Rulesets", [systems, choosing]),
        "options": Page(f"Options: {ruleset.key}", [Table(("Option", "Now", "Choices", ""), rows), setting]),
        "templates": Page(f"Templates: {ruleset.key}", templates),
    }


def with_threats(page: Page, threats: Mapping[str, int], names: Sequence[str]) -> Page:
    """The page on templates, with its chart ranked; or with a chart of threats, if it has none."""
    if not any(name in threats for name in names):
        return page

    def is_the_chart(block: Block) -> bool:
        return isinstance(block, Table) and [lowered(row[0]) for row in block.rows] == list(names)

    blocks = list(page.blocks)
    if not any(map(is_the_chart, blocks)):
        blocks = [Table(("Template",), [(name,) for name in names]), *(b for b in blocks if b != _list_of(names))]
    place, chart = next((at, b) for at, b in enumerate(blocks) if isinstance(b, Table) and is_the_chart(b))
    rows = sorted(chart.rows, key=lambda row: threats.get(lowered(row[0]), inf))
    rows = [(row[0], str(threats.get(lowered(row[0]), "")), *row[1:]) for row in rows]
    unranked = " One with no figure has not been ranked." * any(name not in threats for name in names)
    blocks[place : place + 1] = Table((chart.columns[0], "Threat", *chart.columns[1:]), rows), Text(_THREAT + unranked)
    return Page(page.title, blocks)
