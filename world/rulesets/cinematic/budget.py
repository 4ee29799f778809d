"""Point-buy: changing a sheet, and what it costs."""

from collections.abc import Iterable

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import fold, match, number
from world.core.words import counted, listed
from world.engine.hiding import every, offered
from world.engine.sheet_rules import STAFF_LIMIT
from world.kit.fields import is_on
from world.rulesets.cinematic.charts import Tables
from world.rulesets.cinematic.sheet import Sheet
from world.rulesets.cinematic.stats import ABBREVIATIONS, ATTRIBUTES, AVERAGE, titled

CHEAP_LEVELS = 5
DEAR_LEVEL_COST = 3
_SWITCHES = {"yes": "1", "on": "1", "true": "1", "no": "0", "off": "0", "false": "0", "none": "0"}


def read_switch(text: str, what: str) -> bool:
    return is_on(what, text)


def set_level(tables: Tables, sheet: Sheet, name: str, level: int) -> Sheet:
    """Make a stat or a quality show this level, counting what qualities add to it."""
    bought = level - sheet.build(tables).given[name]
    if name in tables.stats.symbols:
        return replace(sheet, stats=_without_zeros(sheet.stats | {name: bought}))
    qualities = sheet.qualities | {name: bought}
    for granted, each in tables.qualities[name].grants.items():
        # Levels that a package now gives for nothing are refunded, and those taken off it go with it.
        room = tables.qualities[granted].most - each * level if level else STAFF_LIMIT
        qualities[granted] = max(0, min(qualities.get(granted, 0), room))
    return replace(sheet, qualities=_without_zeros(qualities))


def _without_zeros(levels: dict[str, int]) -> dict[str, int]:
    return {name: level for name, level in sorted(levels.items()) if level}


def from_template(tables: Tables, name: str) -> Sheet:
    template = tables.templates[name]
    weapon, armor = (item if item != "none" else "" for item in (template.weapon, template.armor))
    sheet = Sheet(template.type, weapon=weapon, armor=armor, notable=template.notable, health=template.health)
    for quality in sorted(template.qualities, key=lambda quality: not tables.qualities[quality].grants):
        sheet = set_level(tables, sheet, quality, template.qualities[quality])
    given = sheet.build(tables).given
    shown = {ABBREVIATIONS.get(stat, stat): level for stat, level in (template.attributes | template.skills).items()}
    stats = {stat: level - given[stat] for stat, level in shown.items() if stat in (*ATTRIBUTES, *tables.skills)}
    return replace(sheet, stats=_without_zeros(dict.fromkeys(ATTRIBUTES, AVERAGE) | stats))


def field_named(tables: Tables, typed: str, others: tuple[str, ...], held: Iterable[str] = ()) -> str:
    qualities, (names, short) = offered(tables.qualities, *held), tables.stats.typed(held)
    short = {quality.short: name for name, quality in qualities.items() if quality.short} | short
    names |= {name: name for name in (*qualities, *others)}
    known = (short | {"budget": "type", "wield": "weapon", "wear": "armor"}).get(fold(typed))
    hint = "Type news characters or news qualities for the names."
    return known or names[match(typed, names, "attribute, skill or quality", hint)]


def edit_level(tables: Tables, sheet: Sheet, name: str, value: str) -> tuple[Sheet, str]:
    quality = tables.qualities.get(name)
    text = _SWITCHES.get(fold(value), value) if quality else value
    level = number(text, tables.stats.called(name), 0, 1 if quality and quality.most == 1 else STAFF_LIMIT)
    return set_level(tables, sheet, name, level), f"{tables.stats.called(name)} {level}"


def edit_type(tables: Tables, sheet: Sheet, value: str, *, staff: bool) -> tuple[Sheet, str]:
    name = match(value, offered(tables.budgets, sheet.type), "type of character")
    if tables.budgets[name].staff_only and not staff and name != sheet.type:
        choices = listed((titled(other) for other, budget in tables.budgets.items() if not budget.staff_only), "or")
        raise Refused(f"Only staff can grant {titled(name)}. You can choose {choices}.")
    return replace(sheet, type=name), f"Type {titled(name)}"


def _cost(level: int) -> int:
    return max(0, level) + (DEAR_LEVEL_COST - 1) * max(0, level - CHEAP_LEVELS)


def _accounts(tables: Tables, sheet: Sheet) -> tuple[dict[str, tuple[int, int]], int]:
    """The points spent and allowed of each kind, and those that drawbacks give toward any of them."""
    build = sheet.build(tables)
    costs = [tables.qualities[name].cost * max(0, level) for name, level in build.bought.items()]
    pools = {
        "attribute": (sum(_cost(sheet.stats.get(name, 0)) for name in ATTRIBUTES), build.budget.attributes),
        "quality": (sum(cost for cost in costs if cost > 0), build.budget.qualities),
        "skill": (sum(_cost(sheet.stats.get(name, 0)) for name in every(tables.skills)), build.budget.skills),
    }
    return pools, min(build.budget.drawbacks, -sum(cost for cost in costs if cost < 0))


def faults(tables: Tables, sheet: Sheet) -> list[str]:
    build = sheet.build(tables)
    pools, drawbacks = _accounts(tables, sheet)
    over = {kind: spent - allowed for kind, (spent, allowed) in pools.items() if spent > allowed}
    found = []
    if sum(over.values()) > drawbacks:
        found = [
            f"That spends {pools[kind][0]} {kind} points, and the {titled(build.type)} budget is {pools[kind][1]}."
            for kind in over
        ]
        cover = f"Drawbacks cover {drawbacks}, which leaves it" if drawbacks else "It is"
        found[-1] += f" {cover} {counted(sum(over.values()) - drawbacks, 'point')} over."
    for name, level in (dict.fromkeys(ATTRIBUTES, 0) | sheet.stats | build.bought).items():
        least = 1 if name in ATTRIBUTES else 0
        quality = tables.qualities.get(name)
        if level < least:
            found.append(f"{tables.stats.called(name)} must be at least {least + build.given[name]}.")
        elif quality and level + build.given[name] > quality.most:
            found.append(f"{titled(name)} goes up to {quality.most}.")
    return found


def account(tables: Tables, sheet: Sheet) -> str:
    pools, drawbacks = _accounts(tables, sheet)
    left = [f"{max(0, allowed - spent)} {kind}" for kind, (spent, allowed) in pools.items()]
    spare = drawbacks - sum(max(0, spent - allowed) for spent, allowed in pools.values())
    rest = f", and is {-spare} over" if spare < 0 else f", and {spare} from drawbacks" if drawbacks else ""
    return f"This {titled(sheet.build(tables).type)} has {listed(left)} points left{rest}."
