"""Effects and powers in words, as near as may be to how they are typed."""

from math import ceil

from world.core.words import counted
from world.engine.parts import KINDS, Effect, Power, Traits
from world.engine.ruleset import AnyRuleset

HOURS_A_DAY = 24


def hours_in_words(hours: float) -> str:
    days, rest = divmod(ceil(round(hours, 3)), HOURS_A_DAY)
    return " ".join([counted(days, "day")] * bool(days) + [counted(rest, "hour")] * bool(rest))


def effect_parts(effect: Effect, rounds: int | None = None) -> list[str]:
    """`rounds` is how many are left, once some have passed."""
    rounds = rounds or effect.rounds
    parts = [
        effect.hurts and f"hurts {effect.hurts}",
        effect.heals and f"heals {effect.heals}",
        *(effect.on(kind) and f"{kind} {effect.on(kind):+}" for kind in KINDS),
        effect.stunned and "loses turns",
        effect.held and "cannot move",
        rounds and counted(rounds, "round"),
        effect.hours and hours_in_words(effect.hours),
        effect.until and f"until {effect.until}",
    ]
    return [part for part in parts if isinstance(part, str) and part]


def effect_in_words(effect: Effect, rounds: int | None = None) -> str:
    parts = effect_parts(effect, rounds)
    return f"{effect.name} ({', '.join(parts)})" if parts else effect.name


def power_in_words(ruleset: AnyRuleset, power: Power) -> str:
    parts = [
        power.test and f"test {power.test}",
        power.attack and f"attack {power.attack}",
        power.damage and f"{power.damage} damage{', or half' * power.half}",
        power.effect and f"effect {effect_in_words(power.effect)}",
        power.heal and f"heals {power.heal}",
        f"range {power.range} {ruleset.unit}" if power.range else "by touch",
        power.area and f"area {power.area}",
        power.uses and f"{counted(power.uses, 'use')} a fight",
        power.cost and f"costs {power.cost} in {ruleset.cost_unit or 'health'}",
        power.item and "used up",
    ]
    return "; ".join(part for part in parts if isinstance(part, str) and part)


def name_in(key: str) -> str:
    return key.partition("#")[0]


def traits_in_words(traits: Traits) -> list[tuple[str, str]]:
    powers = [name_in(key) + ("" if key in traits.powers else f" x{traits.stock[key]}") for key in traits.all_powers]
    named = {"Weak to": traits.weak, "Resists": traits.resists, "Immune to": traits.immune, "Powers": powers}
    return [(label, ", ".join(names)) for label, names in named.items() if names]
