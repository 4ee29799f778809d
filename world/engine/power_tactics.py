"""When a sensible NPC uses a power, and which uses are offered to a player."""

from collections.abc import Iterator

from world.engine import effects, powers
from world.engine.fight import AnyFight, AnyFighter
from world.engine.orders import Choice
from world.engine.part_words import power_in_words
from world.engine.parts import Power

MOST_TARGETS = 12
_NEEDS_HEALING = 2
"""A level of health, as anyone can see it."""


def _in_reach(fight: AnyFight, user: AnyFighter, power: Power) -> list[AnyFighter]:
    people = fight.foes(user) if power.harmful else [user, *fight.allies(user)]
    near = [each for each in people if fight.distance(user, each) <= powers.reach(fight, power)]
    near = [each for each in near if not fight.ruleset.is_dead(fight, each)]
    return sorted(near, key=lambda each: fight.distance(user, each))[:MOST_TARGETS]


def _is_changed(fight: AnyFight, power: Power, target: AnyFighter) -> bool:
    if power.damage or (power.heal and fight.ruleset.health(fight, target).level <= _NEEDS_HEALING):
        return True
    borne = power.effect and effects.named(target, power.effect.name)
    return bool(power.effect and (not borne or borne.hidden) and fight.ruleset.is_standing(fight, target))


def _worth(fight: AnyFight, user: AnyFighter, power: Power, target: AnyFighter) -> int:
    caught = powers.caught(fight, user, power, target)
    if power.harmful and any(each.side == user.side for each in caught):
        return 0
    return sum(_is_changed(fight, power, each) for each in caught)


def _is_free(fight: AnyFight, user: AnyFighter, power: Power) -> bool:
    """Tactics never spend what a player would miss after the fight, nor health that an NPC is short of."""
    if not user.npc:
        return not power.cost and power.key in user.traits.powers
    return not power.cost or bool(fight.ruleset.cost_unit) or fight.ruleset.health(fight, user).current > 2 * power.cost


def _can_use(fight: AnyFight, fighter: AnyFighter, kind: str) -> bool:
    verb = fight.ruleset.verbs_by_name.get("use")
    has_any = (fighter.traits.powers or fighter.traits.stock) and not fighter.stunned
    return bool(has_any and verb and kind in verb.answers and fight.ruleset.could_take_action(fight, fighter))


def tactic(fight: AnyFight, user: AnyFighter, kind: str) -> str | None:
    """At most one power a round; and one without a limit only every other round, so that weapons get their turn."""
    now = max(fight.round, 1)
    if user.invoked == now or not _can_use(fight, user, kind) or fight.decided:
        return None
    best, command = 0, None
    for power in powers.ready(fight, user):
        resting = user.invoked and user.invoked == now - 1 and powers.uses_left(user, power) is None
        for target in [] if resting or not _is_free(fight, user, power) else _in_reach(fight, user, power):
            if (worth := _worth(fight, user, power, target)) > best:
                best, command = worth, f"use {target.name}={power.name}"
    return command


def choices(fight: AnyFight, user: AnyFighter, kind: str) -> Iterator[Choice]:
    for power in powers.ready(fight, user) if _can_use(fight, user, kind) else ():
        detail = "; ".join(filter(None, (power_in_words(fight.ruleset, power), powers.left_in_words(user, power))))
        for target in _in_reach(fight, user, power):
            yield Choice(f"Use {power.name}", f"use {target.name}={power.name}", target.name, detail=detail)
