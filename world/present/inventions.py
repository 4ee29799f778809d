"""Pages of effects and powers."""

from collections.abc import Iterable, Sequence

from world.core.page import Block, Fields, Heading, Page, Table, Text
from world.core.words import counted
from world.engine.events import Viewer
from world.engine.fight import AnyFight, AnyFighter
from world.engine.lore import Lore
from world.engine.part_words import effect_parts, power_in_words, traits_in_words
from world.engine.parts import Power, Traits
from world.engine.powers import held_by, left_in_words
from world.engine.ruleset import AnyRuleset
from world.engine.state import Borne
from world.engine.view import known_effects
from world.sheets.profiles import Profile

_COLUMNS = ("Name", "Effect", "What it does")


def _doing(borne: Borne, rounds: int | None = None) -> str:
    notes = [f"at {borne.mark}"] * bool(borne.mark) + ["hidden"] * borne.hidden
    return ", ".join([*effect_parts(borne.effect, rounds), *notes]) or "a label"


def _effects_page(rows: Sequence[tuple[str, str, str]]) -> Page:
    advice = "Durations are what is left." if rows else "There are none. Type +help +effect for how they are given."
    return Page("Effects", [Table(_COLUMNS, rows), Text(advice)])


def fight_effects(fight: AnyFight, fighters: Sequence[AnyFighter], viewer: Viewer) -> Page:
    rows = []
    for fighter in fighters:
        for borne in known_effects(fighter, viewer):
            rows.append((fighter.name, borne.effect.name, _doing(borne, fight.rounds_left(borne.last_round))))
        for mod in fighter.mods:
            left = fight.rounds_left(mod.last_round)
            rows.append(
                (fighter.name, mod.reason, f"{mod.on} {mod.value:+}" + (f", {counted(left, 'round')}" if left else ""))
            )
    return _effects_page(rows)


def lasting_effects(people: Iterable[tuple[Profile, bool]]) -> Page:
    """Each with whether the reader may know their secrets."""
    borne = ((own, each) for own, known in people for each in own.effects if known or not each.hidden)
    return _effects_page([(own.person.name, each.effect.name, _doing(each)) for own, each in borne])


def effect_lines(own: Profile) -> list[str]:
    """For one's own +health."""
    return [f"{each.effect.name}: {_doing(each)}." for each in own.carried.effects]


def effects_table(ruleset: AnyRuleset, lore: Lore) -> Page:
    rows = [(name, ", ".join(effect_parts(effect))) for name, effect in lore.effects.items()]
    advice = "Type +effect <names>=<effect>. Any other name is a label, or has the parts that you give it."
    return Page(f"Effects: {ruleset.key}", [Table(_COLUMNS[1:], rows), Text(advice)])


def _powers(ruleset: AnyRuleset, powers: Iterable[Power], stock: dict[str, int]) -> Table:
    rows = [
        (each.name + (f" x{stock[each.key]}" if each.key in stock else ""), power_in_words(ruleset, each))
        for each in powers
    ]
    return Table(("Power", "What it does"), rows)


def powers_at_hand(fight: AnyFight, fighter: AnyFighter) -> list[Block]:
    rows = [
        (f"use <target>={each.name}", power_in_words(fight.ruleset, each), left_in_words(fighter, each) or "no limit")
        for each in held_by(fight, fighter)
    ]
    return [Heading("Powers"), Table(("Type", "What it does", "Uses"), rows)] if rows else []


def powers_table(ruleset: AnyRuleset, powers: Iterable[Power]) -> Page:
    advice = "Staff give one with +gear/grant, and an NPC's keeper with +npc/power. +power/create makes more."
    return Page(f"Powers: {ruleset.key}", [_powers(ruleset, powers, {}), Text(advice)])


def own_powers(own: Profile, powers: Sequence[Power]) -> Page:
    advice = "In a fight, type use <fighter or mark>=<power>." if powers else "None. +power/list shows what there is."
    return Page(f"{own.person.name}: powers", [_powers(own.ruleset, powers, own.carried.traits.stock), Text(advice)])


def traits_blocks(traits: Traits, owned: Sequence[str] = ()) -> list[Block]:
    rows = [*traits_in_words(traits), *([("Owns", ", ".join(owned))] if owned else [])]
    return [Fields(rows)] if rows else []
