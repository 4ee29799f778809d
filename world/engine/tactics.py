"""A sensible NPC's answer, with its powers and whatever the referee has asked of it."""

from world.engine import power_tactics
from world.engine.fight import AnyFight, AnyFighter
from world.engine.state import Prompt


def _own_choice(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> str:
    has_powers = fighter.traits.powers or fighter.traits.stock
    command = has_powers and power_tactics.tactic(fight, fighter, prompt.kind)
    return command or fight.ruleset.tactic(fight, prompt)


def _against(fight: AnyFight, fighter: AnyFighter, prompt: Prompt, foe: AnyFighter) -> str:
    with fight.intent_on(fighter, foe):
        return _own_choice(fight, fighter, prompt)


def _guarding(fight: AnyFight, guard: AnyFighter, prompt: Prompt, ward: AnyFighter) -> str:
    """Go for whoever threatens the ward or the guard. Until someone does, keep to the ward's side."""
    foes, reach = fight.foes(guard), fight.ruleset.touch_reach
    threat = min(foes, key=lambda f: (f.id != ward.assailant, fight.distance(f, ward) > reach, f.id != guard.assailant))
    if threat.id in (ward.assailant, guard.assailant) or fight.distance(threat, ward) <= reach:
        return _against(fight, guard, prompt, threat)
    if fight.distance(guard, ward) > reach:
        return f"move {ward.name}"
    command = _against(fight, guard, prompt, min(foes, key=lambda foe: fight.distance(foe, ward)))
    return fight.ruleset.default(fight, prompt) if fight.ruleset.closes_in(fight, guard, command) else command


def command_for(fight: AnyFight, prompt: Prompt) -> str:
    fighter = fight.fighter(prompt.fighter)
    target, guard = fighter.tactics.target, fighter.tactics.guard
    if (target is not None or guard is not None) and not prompt.reaction and (foes := fight.foes(fighter)):
        if quarry := next((foe for foe in foes if foe.id == target), None):
            return _against(fight, fighter, prompt, quarry)
        ward = next((ally for ally in fight.allies(fighter) if ally.id == guard), None)
        if ward and fight.ruleset.is_standing(fight, ward):
            return _guarding(fight, fighter, prompt, ward)
    return _own_choice(fight, fighter, prompt)


def would_flee(fight: AnyFight, fighter: AnyFighter) -> bool:
    ruleset, level = fight.ruleset, fighter.tactics.flee
    if not (level and 0 < ruleset.health(fight, fighter).level <= level and fight.begun) or fight.cleared:
        return False
    return not (fighter.held or ruleset.is_grappled(fight, fighter))
