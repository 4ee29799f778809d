"""Moving along the line: what it costs, where it may end, and the reactions that interrupt it."""

from collections.abc import Iterator

from world.core.errors import Refused
from world.core.words import listed
from world.engine.fight import DECLARED
from world.rulesets.horizon import conditions, gear, reactions
from world.rulesets.horizon.state import FARTHEST, Fight, Fighter, Walk
from world.rulesets.horizon.tables import REACH

PROVOKES = "provokes an opportunity attack"
ELBOW_ROOM = 2
"""A fighter's space runs this far to each side of their position."""


def feet_left(fight: Fight, fighter: Fighter) -> int:
    turn = fight.rules.turn
    return max(0, conditions.speed(fight, fighter) * (2 if turn.dashed else 1) - turn.moved)


def _way(start: int, goal: int) -> int:
    return 1 if goal > start else -1


class Ground:
    """The line as one mover finds it."""

    def __init__(self, fight: Fight, mover: Fighter, start: int) -> None:
        self.terrain = fight.rules.terrain
        self.here = mover.position
        self.budget = feet_left(fight, mover)
        # Not `fight.foes`, which for a tactic with a target leaves out others who are in the way.
        foes = {f.position: f for f in fight.present if f.side != mover.side and conditions.is_standing(fight, f)}
        self.taken = {at + off: foe for at, foe in foes.items() for off in range(-ELBOW_ROOM, ELBOW_ROOM + 1)}
        # Everyone starts on one spot, so stepping out of a space that is already shared costs nothing more.
        self._crowded = {
            at + off for at in foes if abs(at - start) > ELBOW_ROOM for off in range(-ELBOW_ROOM, ELBOW_ROOM + 1)
        }

    def steps(self, goal: int) -> Iterator[tuple[int, int]]:
        """Each position on the way that the movement left can pay for, with its cost from here."""
        way, cost = _way(self.here, goal), 0
        for position in range(self.here + way, goal + way, way):
            foot = min(position, position - way)
            rough = foot in self._crowded or any(low <= foot < high for low, high in self.terrain)
            cost += 2 if rough else 1
            if cost > self.budget:
                return
            yield position, cost

    def stops(self, goal: int) -> list[int]:
        """Where a move toward the goal could end, the nearest first."""
        return [position for position, _ in self.steps(goal) if position not in self.taken]


def reach_of(fight: Fight, fighter: Fighter) -> int:
    return max((means.effect.reach for means in gear.melee_weapons(fight.tables, fight.sheet(fighter))), default=0)


def closing_reach(fight: Fight, fighter: Fighter, other: Fighter) -> int:
    """How near `move Name` goes: to a weapon's length from a foe, and to a touch from anyone else."""
    return max(REACH, reach_of(fight, fighter)) if other.side != fighter.side else REACH


def can_stand(fight: Fight, fighter: Fighter) -> bool:
    if not conditions.has(fighter, conditions.PRONE):
        return False
    return feet_left(fight, fighter) >= max(1, conditions.speed(fight, fighter) // 2)


def expect_mobile(fight: Fight, fighter: Fighter) -> None:
    if held := conditions.cause(fight, fighter, lambda condition: condition.speed == "none"):
        advice = "escape, or done" if held == conditions.GRAPPLED else "another action, or done"
        raise Refused(f"{fighter.name} is {held}, with a speed of 0. Type {advice}.")
    if not feet_left(fight, fighter):
        advice = "done" if fight.rules.turn.acted else "dash to double it, or done"
        raise Refused(f"{fighter.name} has no movement left this turn. Type {advice}.")


def _expect_no_fear(fight: Fight, fighter: Fighter, goal: int) -> None:
    for name, condition in conditions.effects(fight, fighter).items():
        for source in conditions.sources(fight, fighter, name) if condition.fear else ():
            if (goal - fighter.position) * (source.position - fighter.position) > 0:
                raise Refused(
                    f"{fighter.name} is {name} and cannot move closer to {source.name}. "
                    f"Type move {source.name}/away, or another action."
                )


def _no_way(fight: Fight, fighter: Fighter) -> Refused:
    left = feet_left(fight, fighter)
    return Refused(f"The {left} ft that {fighter.name} has left lead to no free space that way. Type another action.")


def plan_to(fight: Fight, fighter: Fighter, goal: int) -> int:
    """Each plan refuses, or gives where the move will end."""
    expect_mobile(fight, fighter)
    if goal == fighter.position:
        raise Refused(f"{fighter.name} is already at {goal}. Type move with another position, or a name.")
    _expect_no_fear(fight, fighter, goal)
    ground = Ground(fight, fighter, fighter.position)
    stops = ground.stops(goal)
    if not stops:
        raise (
            _no_way(fight, fighter) if goal not in ground.taken else _taken(ground, goal, "move with another position")
        )
    if stops[-1] == goal:
        return goal
    if goal in ground.taken:
        raise _taken(ground, goal, f"move {stops[-1]}")
    rough = (
        ", and difficult ground and enemies' spaces cost double"
        if abs(goal - fighter.position) <= ground.budget
        else ""
    )
    dash = "" if fight.rules.turn.acted else ", or dash first"
    raise Refused(f"{fighter.name} has {ground.budget} ft of movement left{rough}. Type move {stops[-1]}{dash}.")


def _taken(ground: Ground, goal: int, advice: str) -> Refused:
    return Refused(f"{goal} is in {ground.taken[goal].name}'s space, and no move ends in an enemy's. Type {advice}.")


def plan_toward(fight: Fight, fighter: Fighter, other: Fighter, reach: int) -> int:
    """To within `reach` of the other, or as near as the movement goes."""
    expect_mobile(fight, fighter)
    if fight.distance(fighter, other) <= reach:
        raise Refused(f"{other.name} is already within reach. Type attack {other.name}, or move with a position.")
    _expect_no_fear(fight, fighter, other.position)
    beyond = other.position + reach * _way(fighter.position, other.position)
    stops = Ground(fight, fighter, fighter.position).stops(beyond)
    if not stops:
        raise _no_way(fight, fighter)
    return next((stop for stop in stops if abs(stop - other.position) <= reach), stops[-1])


def plan_away(fight: Fight, fighter: Fighter, other: Fighter) -> int:
    expect_mobile(fight, fighter)
    goal = FARTHEST * _way(other.position, fighter.position)
    _expect_no_fear(fight, fighter, goal)
    stops = Ground(fight, fighter, fighter.position).stops(goal)
    if not stops:
        raise _no_way(fight, fighter)
    return stops[-1]


def _edge_of_reach(fight: Fight, mover: Fighter, foe: Fighter, goal: int) -> int | None:
    """How far along the way the mover leaves the reach of a foe who can strike at that."""
    if fight.rules.turn.disengaged or not conditions.can_react(fight, foe):
        return None
    edge = (foe.position - mover.position) * _way(mover.position, goal) + reach_of(fight, foe)
    return edge if 0 <= edge < abs(goal - mover.position) and conditions.sees(fight, foe, mover) else None


def risk(fight: Fight, mover: Fighter, goal: int) -> str:
    passed = (foe for foe in fight.foes(mover) if _edge_of_reach(fight, mover, foe, goal) is not None)
    takers = [foe.name for foe in passed if gear.melee_weapons(fight.tables, fight.sheet(foe))]
    return f"{PROVOKES} from {listed(takers, limit=3)}" if takers else ""


def _next_stop(fight: Fight, mover: Fighter, walk: Walk) -> tuple[int, list[Fighter], list[Fighter]]:
    """The next position at which anyone reacts: those whose reach is entered there, and those whose reach is left."""
    here, way = mover.position, _way(mover.position, walk.goal)
    length = abs(walk.goal - here)
    entered: list[tuple[int, Fighter]] = []
    left: list[tuple[int, Fighter]] = []
    for foe in fight.foes(mover):
        ahead = (foe.position - here) * way
        if foe.body.readied and (watched := reactions.watched_distance(fight, foe)) and 0 < ahead - watched <= length:
            entered.append((ahead - watched, foe))
        if foe.id not in walk.offered and (edge := _edge_of_reach(fight, mover, foe, walk.goal)) is not None:
            left.append((edge, foe))
    feet = min((feet for feet, _ in entered + left), default=length)
    return here + way * feet, [foe for at, foe in entered if at == feet], [foe for at, foe in left if at == feet]


def end_walk(fight: Fight, mover: Fighter, walk: Walk) -> None:
    fight.rules.walk = None
    feet = abs(walk.at - walk.start)
    if walk.at != walk.goal:
        text = f"{mover.name}'s move stops at {mover.position}."
    else:
        rough = f" (costing {walk.paid})" if walk.paid != feet else ""
        near = [] if fight.quiet else [f.name for f in fight.foes(mover) if fight.distance(f, mover) <= REACH]
        beside = f", beside {listed(near, limit=3)}" if near else ""
        text = f"{mover.name} moves {feet} ft{rough} to position {walk.at}{beside}."
    fight.tell("move", text, actor=mover)


def walk_on(fight: Fight, mover: Fighter, walk: Walk) -> None:
    """Go as far as the next reaction, or to the end."""
    if mover.position != walk.at or not conditions.is_standing(fight, mover):
        end_walk(fight, mover, walk)
        return
    stop, entered, left = _next_stop(fight, mover, walk)
    position, cost = [(walk.at, 0), *Ground(fight, mover, walk.start).steps(stop)][-1]
    mover.position = walk.at = position
    walk.paid += cost
    fight.rules.turn.moved += cost
    if position != stop or not feet_left(fight, mover) or position == walk.goal:
        end_walk(fight, mover, walk)
        left = []
    conditions.settle(fight)
    for foe in entered if position == stop else ():
        reactions.loose(fight, foe, mover, "reach")
    walk.offered += [foe.id for foe in left]
    takers = [foe for foe in left if reactions.reaction_weapons(fight, foe, mover)]
    for foe in takers:
        reactions.offer(fight, foe, mover, "opportunity attack")
    if takers:
        whose = listed((foe.name for foe in takers), limit=4)
        fight.tell(DECLARED, f"{mover.name} heads for position {walk.goal}, out of the reach of {whose}.", actor=mover)


def set_out(fight: Fight, mover: Fighter, goal: int) -> None:
    """Cover is left with the first step, before anyone reacts. Nobody reacts to a readied move."""
    if fight.rules.turn.readied:
        fight.tell("move", f"{mover.name} moves {abs(goal - mover.position)} ft to position {goal}.", actor=mover)
        mover.position = goal
    else:
        fight.rules.walk = Walk(mover.position, goal, mover.position)
    if mover.body.cover:
        mover.body.cover = None
        fight.tell("condition", f"{mover.name} leaves cover.", actor=mover)
        conditions.settle(fight)
