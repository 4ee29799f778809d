"""Putting effects on fighters, and taking them off."""

from collections.abc import Sequence

from world.core.errors import Refused
from world.core.matching import fold
from world.engine.events import UNSEEN, Roll
from world.engine.fight import AnyFight, AnyFighter
from world.engine.parts import Effect
from world.engine.state import Borne

MOST_EFFECTS = 10


def named(fighter: AnyFighter, name: str) -> Borne | None:
    return next((borne for borne in fighter.effects if fold(borne.effect.name) == fold(name)), None)


def for_staff_alone(fighter: AnyFighter, borne: Borne) -> str:
    return f"{fighter.name} brought {borne.effect.name} to this fight, so only staff can end or replace it."


def why_not(fighter: AnyFighter, effect: Effect) -> str:
    """Effects from marks are not counted, since walking onto one cannot be refused."""
    earlier = named(fighter, effect.name)
    if earlier and earlier.brought and effect.unofficial:
        return for_staff_alone(fighter, earlier)
    if sum(not borne.mark and borne is not earlier for borne in fighter.effects) >= MOST_EFFECTS:
        return f"{fighter.name} has {MOST_EFFECTS} effects, which is the limit. +effect/end lifts one."
    return ""


def require_room(fighter: AnyFighter, effect: Effect | None) -> None:
    if effect and (reason := why_not(fighter, effect)):
        raise Refused(reason)


def bear(fight: AnyFight, fighter: AnyFighter, effect: Effect, *, hidden: bool = False) -> None:
    """It replaces one of the same name."""
    require_room(fighter, effect)
    earlier, last_round = named(fighter, effect.name), fight.last_of(effect.rounds)
    borne = Borne(effect, last_round, hidden, turn=None if last_round or effect.until else "")
    fighter.effects = [*(each for each in fighter.effects if each is not earlier), borne]


def tell(
    fight: AnyFight, fighter: AnyFighter, borne: Borne, before: str, after: str, rolls: Sequence[Roll] = ()
) -> None:
    """What all can see, though its cause is not named to everyone if it is hidden."""
    text = f"{before}{borne.effect.name}{after}"
    if borne.hidden:
        fight.tell("effect", f"{before}{UNSEEN}{after}", private={fighter.id: text}, rolls=rolls)
    else:
        fight.tell("effect", text, rolls=rolls)


def tell_those_who_know(
    fight: AnyFight, fighter: AnyFighter, text: str, *, hidden: bool, rolls: Sequence[Roll] = ()
) -> None:
    if hidden:
        fight.tell("effect", private={fighter.id: f"(Hidden) {text}"}, actor=fighter, rolls=rolls)
    else:
        fight.tell("effect", text, actor=fighter, rolls=rolls)


def end(fight: AnyFight, fighter: AnyFighter, borne: Borne) -> None:
    fighter.effects.remove(borne)
    tell_those_who_know(fight, fighter, f"The effect {borne.effect.name} on {fighter.name} ends.", hidden=borne.hidden)
