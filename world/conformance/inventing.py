"""A random referee's effects, tests, powers and marks."""

from random import Random

from msgspec.structs import replace

from world.engine import inventions, rulings
from world.engine.fight import AnyFight
from world.engine.intents import Intent
from world.engine.lore import Lore
from world.engine.part_reading import timeless
from world.engine.parts import Effect, Harm, Landmark, Power, Traits

SECRET = "Sigil"
"""The name of every hidden effect."""
_TEST = "0 vs 6"
"""It names nothing on a sheet, so it suits any rules."""


def _some_effect(fight: AnyFight, random: Random, lore: Lore, name: str) -> Effect:
    rounds = random.randint(1, 3)
    modifier = {random.choice(fight.ruleset.counted_kinds): random.choice([-30, -2, 2, 30])}
    return random.choice(
        [
            Effect(name, Harm(random.choice(["1d6", "50"]), random.choice(["", "fire"])), rounds=rounds),
            Effect(name, heals="2", until=_TEST),
            Effect(name, stunned=True, rounds=rounds),
            Effect(name, held=True, hours=6),
            replace(Effect(name, rounds=rounds - 1), **modifier),
            *(replace(each, name=name) for each in random.sample(list(lore.effects.values()), bool(lore.effects))),
        ]
    )


def some_invention(fight: AnyFight, random: Random, lore: Lore) -> Intent:
    here = [fighter for fighter in fight.state.fighters if fighter.presence != "left"]
    who = [fighter.id for fighter in random.sample(here, min(len(here), random.randint(1, 3)))]
    effect = _some_effect(fight, random, lore, random.choice(["Hex", "Blight"]))
    blast = Power("blast", _TEST, damage=Harm("2d6", "fire"), half=True, effect=effect, range=20, area=2, uses=2)
    power = random.choice([blast, Power("ray", attack="0", damage=Harm("3"), cost=1), *lore.offered_powers.values()])
    traits = Traits(weak=("fire",), resists=("slash",), powers=(power.key,))
    mark = Landmark("Pit", start := random.randint(-3, 1), start + 2, timeless(effect))
    return random.choice(
        [
            inventions.Afflict(who, "Ref", effect),
            inventions.Afflict(who, "Ref", _some_effect(fight, random, lore, SECRET), hidden=True),
            inventions.Lift(who, "Ref"),
            inventions.Trial(who, "Ref", blast),
            inventions.Endow(dict.fromkeys(who, traits), "Ref grants a power.", [power]),
            inventions.SetMark(mark, "Ref", random.randint(1, 3)),
            random.choice([inventions.Unmark(["Pit"], "Ref"), inventions.SetTrack("Gap", "Ref", 3, 10)]),
            rulings.Hurt(who, "Ref", 0, "a flare", "fire", "2d6"),
        ]
    )
