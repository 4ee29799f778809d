"""The tables that the engine keeps for every ruleset: effects, powers, traits, threats, prices and restricted gear."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import lowered, match
from world.engine import trait_editing
from world.engine.belongings import Belongings, Carried
from world.engine.growth import Price, read_price
from world.engine.part_reading import EFFECT_PARTS, POWER_PARTS, PartReader, split_parts
from world.engine.parts import Effect, Power, Traits
from world.engine.ruleset import AnyRuleset

THREATS = "threats"
SECTIONS = {"effects": EFFECT_PARTS, "powers": POWER_PARTS, THREATS: ("rating",), "experience": Price.__struct_fields__}
TEMPLATE_FIELDS = (*trait_editing.TYPE_FIELDS, "powers")
Entries = Mapping[str, Mapping[str, Any]]


class Lore(Struct, frozen=True, omit_defaults=True):
    effects: dict[str, Effect] = {}
    powers: dict[str, Power] = {}
    hidden_powers: tuple[str, ...] = ()
    """Whoever has one keeps it, but no list has it."""
    templates: dict[str, Traits] = {}
    restricted: tuple[str, ...] = ()
    threats: dict[str, int] = {}
    prices: dict[str, Price] = {}

    @property
    def offered_powers(self) -> dict[str, Power]:
        return {key: power for key, power in self.powers.items() if key not in self.hidden_powers}

    def belongings_of(self, template: str) -> Belongings:
        traits = self.templates.get(lowered(template), Traits())
        return Belongings(Carried(traits), tuple(self.powers[key] for key in traits.all_powers))


def _parts(fields: Mapping[str, Any]) -> list[str]:
    """An entry as it would be typed. The effect goes last, since it may bring parts of its own."""
    parts = []
    for name, value in sorted(fields.items(), key=lambda field: field[0] == "effect"):
        if not isinstance(value, str | int | float):
            raise Refused(f"'{name}' takes a number, true, or words in quotes.")
        if value:
            parts += [name] if value is True else split_parts(f"{name} {value}")
    return parts


def _traits(fields: Mapping[str, Any], powers: Mapping[str, Power], hidden: list[str]) -> Traits:
    traits = Traits()
    for field, given in fields.items():
        names = [given] if isinstance(given, str) else given
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise Refused(f"'{field}' takes a list of names, like {field} = [\"fire\"].")
        if field != "powers":
            traits = replace(traits, **{field: trait_editing.read_types(names)})
            continue
        for count, name in map(trait_editing.count_and_name, names):
            if name not in powers:
                raise Refused(f"There is no power called '{name}'. Did you mean {match(name, powers, 'power')}?")
            traits = traits if name in hidden else trait_editing.with_power(traits, powers[name], count)
    return traits


def _rating(name: str, fields: Mapping[str, Any]) -> int:
    if type(rating := fields.get("rating")) is not int:
        raise Refused("It needs a whole number, such as rating = 12. skirmush simulate --rank works them out.")
    return rating


def read_lore(
    ruleset: AnyRuleset,
    tables: Any,
    given: Mapping[str, Entries],
    is_hidden: Callable[[str, str], bool],
    fault: Callable[[str, str, str], None],
    shipped_prices: Collection[str] = (),
) -> Lore:
    """From the fields that the files gave, by section and entry. A shipped price may be for what a game has hidden."""

    def each(section: str, read: Callable[[str, Mapping[str, Any]], Any]) -> dict[str, Any]:
        found = {}
        for name, fields in given.get(section, {}).items():
            try:
                found[lowered(name)] = read(name, fields)
            except Refused as refusal:
                fault(section, name, str(refusal))
        return found

    effects = each("effects", lambda name, fields: PartReader(ruleset, tables, {}).effect([name, *_parts(fields)]))
    powers = each("powers", lambda name, fields: PartReader(ruleset, tables, effects).power(name, _parts(fields)))
    hidden = [name for name in powers if is_hidden("powers", name)]
    templates = each("templates", lambda _, fields: _traits(fields, powers, hidden))
    blanks = ruleset.sheets.blanks(tables, ruleset.sheets.starting(tables)) if given.get("experience") else ()
    for_sale = {
        name: None
        for blank in blanks
        if isinstance(blank.value, int)
        for name in (blank.kind, blank.id, blank.name.lower())
    }

    def priced(name: str, fields: Mapping[str, Any]) -> Price:
        if name not in for_sale and name not in shipped_prices:
            raise Refused(
                f"No figure or kind of figure is called '{name}'. Did you mean {match(name, for_sale, 'figure')}?"
            )
        return read_price(name, fields)

    prices = each("experience", priced)
    gear = (entry for section in ruleset.sheets.gear_sections for entry in given.get(section, {}).items())
    return Lore(
        {name: effect for name, effect in effects.items() if not is_hidden("effects", name)},
        powers,
        tuple(hidden),
        templates,
        tuple(name for name, fields in gear if fields["restricted"]),
        each(THREATS, _rating),
        {name: price for name, price in prices.items() if not is_hidden("experience", name)},
    )
