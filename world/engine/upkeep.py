"""What time does to effects, modifiers and marks. It runs between the rules' own steps, and never refuses."""

from typing import TypeVar

from msgspec.structs import replace

from world.engine import checks, effects, harm, marks
from world.engine.events import Event
from world.engine.fight import AnyFight, AnyFighter
from world.engine.rolling import succeeded
from world.engine.state import Borne, Mod, Prompt, Timed

Lasting = TypeVar("Lasting", Mod, Borne)


def note_turn(fighter: AnyFighter, borne: list[Timed], prompt: Prompt, number: int) -> None:
    """The fighter has had a turn, in the round of this number, under what they had `borne` going into it."""
    owed = [each for each in borne if each.turn is None]

    def noted(each: Lasting) -> Lasting:
        return replace(each, turn=prompt.key, through=number if prompt.sealed else 0) if each in owed else each

    if owed:
        fighter.mods, fighter.effects = list(map(noted, fighter.mods)), list(map(noted, fighter.effects))


def _hurt(fight: AnyFight, fighter: AnyFighter, borne: Borne) -> None:
    if (hurts := borne.effect.hurts) and fight.ruleset.is_standing(fight, fighter):
        taken = harm.as_taken(fight, fighter, harm.rolled(fight, "Damage", hurts.dice), hurts.type)
        effects.tell(
            fight, fighter, borne, f"{fighter.name} takes {harm.in_words(taken, hurts.type)} from ", ".", [taken]
        )
        harm.inflict(fight, fighter, taken.total, hurts.type)


def catch_up(fight: AnyFight, fighter: AnyFighter) -> None:
    """Stepping out as a round ends escapes nothing that hurts."""
    for borne in list(fighter.effects):
        _hurt(fight, fighter, borne)


def _heal(fight: AnyFight, fighter: AnyFighter, borne: Borne) -> None:
    ruleset, heals = fight.ruleset, borne.effect.heals
    if heals and ruleset.is_standing(fight, fighter):
        health = ruleset.health(fight, fighter)
        if health.current < health.maximum:
            roll = harm.rolled(fight, "Healing", heals)
            if points := harm.mendable(fight, fighter, roll.total, unofficial=borne.effect.unofficial):
                effects.tell(fight, fighter, borne, f"{fighter.name} is healed {points} by ", ".", [roll])
                harm.mend(fight, fighter, points)


def _try_to_shake_off(fight: AnyFight, fighter: AnyFighter, borne: Borne) -> None:
    roll = checks.check(fight, fighter, borne.effect.until, fighter.mod_terms())
    outcome = "shakes off" if succeeded(roll) else "fails to shake off"
    text = f"{fighter.name} {outcome} {borne.effect.name}{checks.shown(roll)}{', and it ends' * succeeded(roll)}."
    effects.tell_those_who_know(fight, fighter, text, hidden=borne.hidden, rolls=[roll])
    if succeeded(roll):
        fighter.effects.remove(borne)


def _postponed(each: Lasting) -> Lasting:
    return replace(each, last_round=each.last_round + 1) if each.last_round else each


def _end_round(fight: AnyFight, ended: int) -> None:
    standing = fight.ruleset.is_standing
    for fighter in fight.state.fighters:
        if fighter.presence != "in":
            # Rounds out of play do not count, so nothing is shed by leaving and coming back.
            fighter.mods, fighter.effects = list(map(_postponed, fighter.mods)), list(map(_postponed, fighter.effects))
            fighter.overdue = not fighter.npc
            continue
        for borne in list(fighter.effects):
            effect = borne.effect
            if (effect.hurts or effect.heals) and (borne.last_round or ended) >= ended:
                _hurt(fight, fighter, borne)
                _heal(fight, fighter, borne)
            # As with a count of rounds, what costs turns costs at least one.
            if effect.until and not (effect.stunned and borne.turn is None) and standing(fight, fighter):
                _try_to_shake_off(fight, fighter, borne)
    for mark in [mark for mark in fight.state.marks if mark.last_round and mark.last_round <= ended]:
        fight.state.marks.remove(mark)
        fight.tell("effect", f"The mark {mark.name} is gone.")
        marks.follow(fight, always=True)


def _has_run_out(fight: AnyFight, fighter: AnyFighter, each: Mod | Borne) -> bool:
    if not each.last_round or fight.round <= max(each.last_round, each.through):
        return False
    if not fight.ruleset.is_standing(fight, fighter):
        return True
    return each.turn is not None and fight.ruleset.turn_is_over(fight, fighter, each.turn)


def _expire(fight: AnyFight) -> bool:
    now, gone = fight.round, False
    for fighter in fight.present:
        for mod in fighter.mods and [mod for mod in fighter.mods if _has_run_out(fight, fighter, mod)]:
            fighter.mods.remove(mod)
            fight.tell("effect", f"The modifier {mod.label} on {fighter.name} ends.")
        for borne in fighter.effects and [each for each in fighter.effects if (each.last_round or now) < now]:
            if _has_run_out(fight, fighter, borne):
                effects.end(fight, fighter, borne)
                gone = True
    return gone


def _tell_entrances(fight: AnyFight) -> None:
    events = fight.events
    after = max((place + 1 for place, event in enumerate(events) if event.kind == "round"), default=len(events))
    events[after:after], fight.entrances = fight.entrances, []


def hold_empty_round(fight: AnyFight) -> None:
    """A round that opened only because the deciding turn was its predecessor's last is told if anyone acts in it."""
    for place, event in reversed(list(enumerate(fight.events))):
        if event.kind == "round" and fight.round > 1:
            fight.state.unopened = event.text
            del fight.events[place:]
        if not (event.kind == "done" and event.automatic):
            return


def open_held_round(fight: AnyFight, place: int) -> None:
    fight.events.insert(place, Event("round", fight.state.unopened))
    fight.state.unopened = ""


def settle(fight: AnyFight) -> bool:
    """True if the rules must look again at who stands, and at who can still move or act."""
    ended, fight.ended = fight.ended, []
    opening = [fight.events.pop()] if ended and fight.events and fight.events[-1].kind == "round" else []
    moved = marks.follow(fight)
    for number in ended:
        _end_round(fight, number)
    if expired := _expire(fight):
        marks.follow(fight)
    fight.events += opening
    if fight.entrances:
        _tell_entrances(fight)
    return bool(ended) or moved or expired
