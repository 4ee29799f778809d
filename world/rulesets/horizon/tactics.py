"""How an NPC fights."""

from contextlib import suppress

from world.core.errors import Refused
from world.engine.dice import dice_code
from world.engine.events import total
from world.rulesets.horizon import attacks, conditions, flow, gear, movement, wounds
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.state import Fight, Fighter
from world.rulesets.horizon.tables import REACH, Power

CONDITION_WORTH = 3
SAVE_ONLY_WORTH = 8
WOUND_WORTH = 4
_MOST_LEFT = (1, 1 / 3, 3 / 4, 1, 1)
"""The share of their hit points that someone can have, by the level of health that everyone sees."""


def verb_for(means: Means) -> str:
    return {"weapon": "attack", "inscription": "trace"}.get(means.source, "use")


def command(means: Means, target: Fighter) -> str:
    return f"{verb_for(means)} {target.name}={means.name}"


def usable(fight: Fight, fighter: Fighter) -> list[Means]:
    sheet = fight.sheet(fighter)
    powers = [means for means in gear.powers_of(fight, fighter) if not attacks.unusable(fight, fighter, means)]
    return gear.weapons(fight.tables, sheet) + powers


def by_nearness(fight: Fight, fighter: Fighter, others: list[Fighter]) -> list[Fighter]:
    """All within reach count as equally near. NPCs spread out over those, and players go for the hurt."""
    reach, here, first = movement.reach_of(fight, fighter), fighter.position, fighter.id % max(1, len(others))

    def rank(other: Fighter) -> tuple[int, bool, bool]:
        fresh = not (fighter.npc or other.body.vitals.lost)
        return max(reach, abs(other.position - here)), conditions.has(other, conditions.DODGING), fresh

    return sorted(others[first:] + others[:first], key=rank)


def can_close(fight: Fight, fighter: Fighter, other: Fighter) -> int | None:
    """How far apart `move Name` would leave them, if it is allowed."""
    try:
        goal = movement.plan_toward(fight, fighter, other, movement.closing_reach(fight, fighter, other))
    except Refused:
        return None
    return abs(goal - other.position)


def _harm(fight: Fight, target: Fighter, damage: float) -> float:
    """Damage past the last hit point is lost, and after it a blow counts only by the wound that it makes."""
    sheet, level = fight.sheet(target), conditions.health(fight, target).level
    if target.body.vitals.lost >= sheet.max_hp:
        return WOUND_WORTH * wounds.severity(max(1, round(damage))).points
    return min(damage, sheet.max_hp * _MOST_LEFT[level])


def _worth(fight: Fight, fighter: Fighter, target: Fighter, means: Means) -> float:
    """The damage to expect of it, with an allowance for any condition."""
    effect, sheet, against = means.effect, fight.sheet(fighter), fight.sheet(target)
    fails = min(0.95, max(0.05, (sheet.save_dc - against.stat(effect.save) - 1) / 20)) if effect.save else 1
    afflicts = fails * bool(effect.condition and not conditions.has(target, effect.condition))
    if not effect.dice:
        return SAVE_ONLY_WORTH * afflicts / 2
    types, damage = {effect.type, *effect.tags}, dice_code(effect.dice).mean + total(gear.added_stat(sheet, means))
    damage = max(0.5, damage) * types.isdisjoint(against.immune)
    damage *= (1 if types.isdisjoint(against.resist) else 0.5) * (1 if types.isdisjoint(against.vulnerable) else 2)
    whole, half = (damage and _harm(fight, target, damage / share) for share in (1, 2))
    if means.kind == "attack":
        return (
            attacks.hit_chance(attacks.take_aim(fight, fighter, target, means))
            / 100
            * (whole + CONDITION_WORTH * afflicts / 2)
        )
    spreads = isinstance(effect, Power) and effect.spread
    return (fails * whole + (1 - fails) * half + CONDITION_WORTH * afflicts / 2) * (2 if spreads else 1)


def _rescue(fight: Fight, fighter: Fighter, owned: list[Means]) -> str | None:
    """The next step toward healing a dying ally, if one can be reached this turn."""
    heals = [means for means in owned if means.kind == "heal"]
    if not heals:
        return None
    for ally in fight.allies(fighter):
        if ally.body.vitals.dying and not conditions.has_total_cover(ally):
            if attacks.can_target(fight, fighter, ally, heals[0]):
                return command(heals[0], ally)
            if (gap := can_close(fight, fighter, ally)) is not None and gap <= heals[0].effect.distance:
                return f"move {ally.name}"
    return None


def _patch_up(fight: Fight, fighter: Fighter, owned: list[Means]) -> str | None:
    if fighter.body.vitals.lost < fight.sheet(fighter).max_hp:
        return None
    heals = (means for means in owned if means.kind == "heal" and attacks.uses_left(fight, fighter, means))
    return next((command(means, fighter) for means in heals), None)


def _lies_in_wait(fight: Fight, fighter: Fighter, foe: Fighter, gap: int | None) -> bool:
    """Dashing up to a foe who must come to blows anyway would only give them the first one."""
    if gap is None or gap > conditions.speed(fight, foe) + movement.reach_of(fight, foe):
        return False
    shoots = any(means.harmful and means.effect.range for means in usable(fight, foe))
    return not shoots and conditions.can_react(fight, fighter)


def _offense(fight: Fight, fighter: Fighter, target: Fighter, owned: list[Means]) -> str | None:
    gap, harmful = fight.distance(fighter, target), [means for means in owned if means.harmful]
    harmful.sort(key=lambda means: -_worth(fight, fighter, target, means))
    best = harmful[0]
    if gap <= best.effect.distance:
        return command(best, target)
    after = can_close(fight, fighter, target)
    from_here = next((means for means in harmful if gap <= means.effect.distance), None)
    out_of_range = after is not None and all(after > means.effect.distance for means in harmful)
    if out_of_range and not fight.rules.turn.moved:
        return f"move {target.name}" if _lies_in_wait(fight, fighter, target, after) else "dash"
    if after is not None and (from_here is None or after <= best.effect.distance):
        return f"move {target.name}"
    return command(from_here, target) if from_here else None


def turn_tactic(fight: Fight, fighter: Fighter) -> str:
    turn = fight.rules.turn
    if flow.owes_save(fight, fighter):
        return "done"
    if movement.can_stand(fight, fighter) and not fight.decided:
        return "stand"
    if not (flow.can_act(fight, fighter) or turn.dashed):
        return "done"
    foes = fight.foes(fighter)
    exposed = [foe for foe in foes if not conditions.has_total_cover(foe)]
    if not exposed:
        if foes:
            return _break_cover(fight, fighter)
        rescue = _rescue(fight, fighter, usable(fight, fighter)) if flow.can_act(fight, fighter) else None
        return rescue or "done"
    target = by_nearness(fight, fighter, exposed)[0]
    if turn.dashed:
        return "done" if can_close(fight, fighter, target) is None else f"move {target.name}"
    owned = usable(fight, fighter)
    aid = _rescue(fight, fighter, owned) or _patch_up(fight, fighter, owned)
    if answer := aid or _offense(fight, fighter, target, owned):
        return answer
    if conditions.has(fighter, conditions.GRAPPLED):
        return "escape"
    if turn.moved and _lies_in_wait(fight, fighter, target, fight.distance(fighter, target)):
        return "ready reach"
    return "dash" if turn.moved and conditions.speed(fight, fighter) else "dodge"


def _break_cover(fight: Fight, fighter: Fighter) -> str:
    """With everyone behind a wall, someone has to step out."""
    if conditions.has_total_cover(fighter):
        for goal in (fighter.position + REACH, fighter.position - REACH):
            with suppress(Refused):
                return f"move {movement.plan_to(fight, fighter, goal)}"
    return "done"
