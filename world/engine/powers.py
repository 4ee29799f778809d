"""Who has which power, whom it reaches, and what it takes to use it."""

from collections.abc import Iterator

from msgspec.structs import replace

from world.core.errors import Refused
from world.core.matching import match
from world.core.words import counted, listed
from world.engine import harm
from world.engine.fight import AnyFight, AnyFighter
from world.engine.parts import Deed, Landmark, Power, tallied

MOST_POWERS = 12
"""For one fighter."""


def held_by(fight: AnyFight, fighter: AnyFighter) -> list[Power]:
    known = fight.state.powers
    return [known[name] for name in fighter.traits.all_powers if name in known]


def named(fight: AnyFight, fighter: AnyFighter, typed: str) -> Power:
    held = {power.name: power for power in held_by(fight, fighter)}
    hint = (
        f"{fighter.name} has {listed(held)}." if held else f"{fighter.name} has no powers. Staff can +gear/grant one."
    )
    return held[match(typed, held, "power", hint)]


def uses_left(fighter: AnyFighter, power: Power) -> int | None:
    key, traits = power.key, fighter.traits
    limits = [power.uses - fighter.used.get(key, 0)] * bool(power.uses)
    return min(limits if key in traits.powers else [*limits, traits.stock.get(key, 0)], default=None)


def why_not(fight: AnyFight, fighter: AnyFighter, power: Power) -> str:
    ruleset, left = fight.ruleset, uses_left(fighter, power)
    if left is not None and left <= 0:
        return f"{fighter.name} has no use of {power.name} left."
    if power.cost:
        unit = ruleset.cost_unit or "health"
        # Nobody pays with the last of their health.
        spare = (
            ruleset.cost_balance(fight, fighter) if ruleset.cost_unit else ruleset.health(fight, fighter).current - 1
        )
        if spare < power.cost:
            return f"{power.name} costs {power.cost} in {unit}, and {fighter.name} has too little."
    return ""


def ready(fight: AnyFight, fighter: AnyFighter) -> Iterator[Power]:
    return (power for power in held_by(fight, fighter) if not why_not(fight, fighter, power))


def pay(fight: AnyFight, fighter: AnyFighter, power: Power) -> None:
    key, traits = power.key, fighter.traits
    if power.uses:
        fighter.used[key] = fighter.used.get(key, 0) + 1
    if key not in traits.powers:
        fighter.traits = replace(traits, stock=tallied(traits.stock, key, -1))
    if power.cost and fight.ruleset.cost_unit:
        fight.ruleset.pay_cost(fight, fighter, power.cost)
    elif power.cost:
        harm.inflict(fight, fighter, power.cost, "")


def reach(fight: AnyFight, power: Power) -> int:
    return power.range or fight.ruleset.touch_reach


def spot(fighter: AnyFighter) -> Landmark:
    return Landmark(fighter.name, fighter.position, fighter.position)


def caught(fight: AnyFight, user: AnyFighter, power: Power, aim: AnyFighter | Landmark) -> list[AnyFighter]:
    """A harmful power catches all who stand in its area but its user. A helpful one picks out the user's side."""
    if not (isinstance(aim, Landmark) or power.area):
        return [aim]
    place, ruleset = aim if isinstance(aim, Landmark) else spot(aim), fight.ruleset
    near = [f for f in fight.present if place.start - power.area <= f.position <= place.end + power.area]
    if power.harmful:
        return [f for f in near if f is not user and ruleset.is_standing(fight, f)]
    return [f for f in near if (f.side == user.side or f is aim) and not ruleset.is_dead(fight, f)]


def aim_of(fight: AnyFight, user: AnyFighter, power: Power, deed: Deed) -> AnyFighter | Landmark:
    """Refuses what cannot be done as things now stand."""
    ruleset = fight.ruleset
    if reason := why_not(fight, user, power):
        raise Refused(reason)
    aim: AnyFighter | Landmark | None
    if deed.target is None:
        aim = next((mark for mark in fight.state.marks if mark.name == deed.mark), None)
        if aim is None:
            raise Refused(f"The mark {deed.mark} is gone.")
    else:
        aim = fight.fighter(deed.target)
        if aim.presence != "in":
            raise Refused(f"{aim.name} has left the fight.")
        if ruleset.is_dead(fight, aim) or (power.harmful and not power.area and not ruleset.is_standing(fight, aim)):
            raise Refused(f"{aim.name} is {ruleset.health(fight, aim).words}.")
        if aim is user and power.harmful and not power.area:
            raise Refused(f"{power.name} is for use on someone else.")
    place = aim if isinstance(aim, Landmark) else spot(aim)
    if (gap := abs(place.nearest(user.position) - user.position)) > reach(fight, power):
        raise Refused(f"{aim.name} is {gap} {ruleset.unit} away, and {power.name} reaches {reach(fight, power)}.")
    return aim


def left_in_words(fighter: AnyFighter, power: Power) -> str:
    left = uses_left(fighter, power)
    return "" if left is None else f"{counted(left, 'use')} left"
