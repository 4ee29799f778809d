"""Named places on the line, and the effects that they give to whoever stands there."""

from world.core.errors import Refused
from world.core.matching import candidates, fold, is_number, match
from world.engine import effects
from world.engine.fight import AnyFight, AnyFighter
from world.engine.parts import Landmark
from world.engine.state import Borne

MOST_MARKS = 20


def named(fight: AnyFight, typed: str) -> Landmark:
    marks = {mark.name: mark for mark in fight.state.marks}
    return marks[match(typed, marks, "mark", "" if marks else "Type +combat/mark Bar=10 to make one.")]


def meant(fight: AnyFight, typed: str) -> Landmark | None:
    """The mark that a word means where it could also mean a fighter. The fighter wins, unless only by a prefix."""
    marks = fight.state.marks
    if not marks or is_number(typed) or fold(typed) in ("me", "self"):
        return None
    fighters = candidates(typed, (fighter.name for fighter in fight.present))
    if fold(typed) in map(fold, fighters):
        return None
    whole = next((mark for mark in marks if fold(mark.name) == fold(typed)), None)
    return whole or (None if fighters or not candidates(typed, (mark.name for mark in marks)) else named(fight, typed))


def stretch(fight: AnyFight, mark: Landmark) -> str:
    return f"{mark.start}{f' to {mark.end}' if mark.end != mark.start else ''} {fight.ruleset.unit}"


def require_free(fighter: AnyFighter) -> None:
    if fighter.held:
        raise Refused(f"{fighter.name} is held and cannot move. Type +effect to see what holds them.")


def _follow(fight: AnyFight, fighter: AnyFighter) -> bool:
    here = {mark.name: mark.effect for mark in fight.state.marks if mark.start <= fighter.position <= mark.end}
    lost = [borne for borne in fighter.effects if borne.mark and here.get(borne.mark) != borne.effect]
    for borne in lost:
        fighter.effects.remove(borne)
    kept = len(fighter.effects)
    for name, effect in here.items():
        if effect and not effects.named(fighter, effect.name):
            fighter.effects.append(Borne(effect, mark=name))
            if all(borne.effect != effect for borne in lost):
                fight.tell("effect", f"{fighter.name} has the effect {effect.name}, at {name}.")
    for borne in lost:
        if not effects.named(fighter, borne.effect.name):
            fight.tell("effect", f"The effect {borne.effect.name} on {fighter.name} ends.")
    return bool(lost) or len(fighter.effects) > kept


def follow(fight: AnyFight, *, always: bool = False) -> bool:
    """Give and take the marks' effects by where everyone now stands. True if that changed any.

    The engine does it after each order. Rules that move people and then roll, within one order, call it in between.
    """
    return bool(always or fight.state.marks) and sum(_follow(fight, fighter) for fighter in fight.present) > 0
