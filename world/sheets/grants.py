"""Handing out gear and powers, and taking them back."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import match
from world.core.person import Person
from world.core.saving import saving
from world.engine import belongings, trait_editing
from world.engine.part_words import name_in
from world.engine.parts import Power, Traits, tallied
from world.engine.ruleset import AnyRuleset
from world.sheets import ledger, owning, powers
from world.sheets.profiles import Profile


class Goods(NamedTuple):
    """A piece of gear; with a count, some of a ruleset's own items; with `power`, a power or a stock of one."""

    key: str
    count_given: int | None = None
    power: Power | None = None

    def __str__(self) -> str:
        name = self.power.name if self.power else self.key
        return f"{self.count_given} {name}" if self.count_given else name

    def added_to(self, traits: Traits) -> Traits:
        if self.power:
            return trait_editing.with_power(traits, self.power, self.count_given)
        if self.count_given:
            return replace(traits, supplies=tallied(traits.supplies, self.key, self.count_given))
        return replace(traits, granted=tuple(dict.fromkeys((*traits.granted, self.key))))

    def taken_from(self, traits: Traits) -> Traits:
        if self.power:
            return trait_editing.without_power(traits, self.key, self.count_given)
        if self.count_given:
            return replace(traits, supplies=tallied(traits.supplies, self.key, -self.count_given))
        return replace(traits, granted=tuple(name for name in traits.granted if name != self.key))


def _picked(typed: str, choices: dict[str, Power | None], items: Collection[str], hint: str) -> Goods:
    count, name = (None, typed) if typed in choices else trait_editing.count_and_name(typed)
    if name.lower().removesuffix("s") in choices and name.lower() not in choices:
        name = name[:-1]
    name = match(name, choices, "weapon, armor or power", hint)
    if name in items and not choices[name]:
        return Goods(name, count or 1)
    if count and not choices[name]:
        raise Refused(f"Weapons and armor are not counted. Leave out the {count}.")
    power = choices[name]
    return Goods(power.key if power else name, count, power)


def on_offer(by: Person, ruleset: AnyRuleset, tables: Any, typed: str) -> Goods:
    gear = (name for section in belongings.gear_sections(ruleset, tables).values() for name in section)
    choices: dict[str, Power | None] = dict.fromkeys(gear)
    choices |= {name.lower(): power for name, power in powers.usable_by(by, ruleset).items()}
    items = ruleset.sheets.counted_items(tables, ruleset.sheets.starting(tables))
    return _picked(typed, choices, items, "Type news weapons, news armor or +power/list to see what there is.")


def power_on_offer(by: Person, ruleset: AnyRuleset, typed: str) -> Goods:
    count, name = trait_editing.count_and_name(typed)
    power = powers.named(by, ruleset, name)
    return Goods(power.key, count, power)


def endowed(traits: Traits, goods: Goods | None) -> Traits:
    """None takes every power away."""
    return goods.added_to(traits) if goods else replace(traits, powers=(), stock={})


def among(own: Profile, typed: str) -> Goods:
    """Something that a character has."""
    keys = own.carried.traits.all_powers
    known = {power.key: power for power in powers.by_keys(own.ruleset, keys)}
    items = owning.items_left(own)
    choices: dict[str, Power | None] = dict.fromkeys([*owning.owned(own), *items])
    choices |= {name_in(key): known.get(key, Power(key)) for key in keys}
    hint = f"Type +gear {own.person.name} to see what they have."
    goods = _picked(typed, choices, items, hint)
    if not goods.power and (goods.count_given or 0) > items.get(goods.key, 0):
        raise Refused(f"There are only {items[goods.key]} of those to part with. {hint}")
    return goods


def _record(own: Profile, traits: Traits, by: Person, reason: str) -> None:
    ledger.record([(own, own.vitals)], by.name, reason, carried={own.person.id: replace(own.carried, traits=traits)})


def grant(own: Profile, goods: Goods, by: Person, reason: str = "granted") -> None:
    traits = goods.added_to(own.carried.traits)
    if traits == own.carried.traits:
        raise Refused(f"{own.person.name} has {goods} already. Type +gear {own.person.name} to see.")
    with saving():
        _record(own, traits, by, reason)


def take(own: Profile, goods: Goods, by: Person, reason: str = "taken") -> None:
    with saving():
        if not (goods.power or goods.count_given):
            # What came with the sheet is first made a grant, so that reversing the entry gives it back.
            own.row.outfit |= {"issued": [name for name in owning.issued(own) if name != goods.key]}
            natural = goods.key in own.ruleset.sheets.natural_weapons(own.tables)
            own.sheet = belongings.without_gear(own.sheet, goods.key, natural=natural)
            own.carried = replace(own.carried, traits=goods.added_to(own.carried.traits))
            own.save(own.vitals)
        _record(own, goods.taken_from(own.carried.traits), by, reason)


def to_hand_over(giver: Profile, typed: str) -> Goods:
    """One of a stock, unless more are named."""
    goods = among(giver, typed)
    stocked = goods.key in giver.carried.traits.stock
    if (goods.power and not stocked) or goods.key in giver.ruleset.sheets.natural_weapons(giver.tables):
        raise Refused(f"{goods} is not a thing that can be handed over. Staff can +gear/grant it.")
    return goods._replace(count_given=goods.count_given or 1) if goods.power else goods


def give(giver: Profile, taker: Profile, goods: Goods) -> None:
    with saving():
        grant(taker, goods, giver.person, f"given by {giver.person.name}")
        take(giver, goods, giver.person, f"given to {taker.person.name}")
