"""Phrases for actions, blows and rolls."""

from world.core.words import counted, with_article
from world.engine import deeds
from world.engine.events import Roll
from world.rulesets.jiffy.state import Action, Blow, Bout, Person
from world.rulesets.jiffy.tables import DISARM


def jiffies(number: int) -> str:
    return counted(number, "jiffy", "jiffies")


def stamp(fight: Bout) -> str:
    """What begins a line about something that happens on the clock."""
    return f"Jiffy {fight.rules.now}: " if fight.begun else ""


def aimed(aim: str) -> str:
    """What follows the target's name."""
    return "" if not aim else ", to disarm" if aim == DISARM else f"'s {aim}"


def blow_name(fight: Bout, blow: Blow) -> str:
    """'Sil's slash'."""
    return f"{fight.fighter(blow.attacker).name}'s {fight.tables.weapons[blow.weapon].blow}"


def rolled(roll: Roll) -> str:
    """'rolls 14, needing 40 or less (Short Sword 70, aimed at the head -30)'."""
    skill, *others = roll.terms
    parts = ", ".join([f"{skill.name} {skill.value}", *(f"{term.name} {term.value:+}" for term in others)])
    needs = f"needing {roll.needs} or less" if (roll.needs or 0) > 0 else "with no chance"
    return f"rolls {roll.total}, {needs}" + (f" ({parts})" if others else "")


def name_in_play(fight: Bout, fighter_id: int | None) -> str:
    """Empty for someone who has left, as a parry or a missile can outlast them."""
    fighter = None if fighter_id is None else fight.fighter(fighter_id)
    return fighter.name if fighter and fighter.presence == "in" else ""


def doing(fight: Bout, fighter: Person, action: Action, *, secrets: bool) -> str:
    """An action as a short phrase that fits after 'starts to': 'slash at Rutger', 'draw the dagger'."""
    target = name_in_play(fight, action.target)
    aim = aimed(action.aim) if secrets else ""
    if action.deed:
        return deeds.intention(fight, action.deed)
    match action.kind:
        case "strike":
            return f"{fight.tables.weapons[action.weapon].blow} at {target}{aim}"
        case "shoot":
            return f"shoot at {target}{aim}"
        case "parry":
            return f"parry {target}".strip()
        case "move":
            verb = "crawl" if fighter.body.prone else "move"
            return f"{verb} toward {target}" if target else f"{verb} to position {action.place}"
        case "draw" if not action.weapon:
            return "empty both hands"
        case "draw":
            return f"{'pick up' if action.weapon in fighter.body.dropped else 'draw'} the {action.weapon}"
        case "stand":
            return "stand up"
        case "bind":
            return f"bind {target}'s {action.aim}" if action.target != fighter.id else f"bind the {action.aim}"
    return action.text or action.kind


def started(fight: Bout, fighter: Person, action: Action, *, secrets: bool) -> str:
    """An action as it begins, with its time."""
    phrase = doing(fight, fighter, action, secrets=secrets)
    if action.kind == "strike":
        phrase = with_article(f"follow-on {phrase}" if action.follow_on else phrase)
        return f"{fighter.name} starts {phrase}, landing at {action.end}."
    if action.deed and not action.deed.power:
        return f"{fighter.name} starts to improvise, finishing at {action.end}."
    if action.kind == "act" and not action.deed:
        return f'{fighter.name} is busy until {action.end}: "{phrase}"'
    return f"{fighter.name} starts to {phrase}, finishing at {action.end}."


def ordered(fight: Bout, fighter: Person, action: Action) -> str:
    """A sealed order, as its giver reads it back."""
    phrase = doing(fight, fighter, action, secrets=True)
    if action.kind == "guard":
        span = f"until attacked or until jiffy {action.end}"
    else:
        span = f"from jiffy {action.start} to {action.end}"
    weapon = f" with the {action.weapon}" if action.kind == "parry" else ""
    return f"{fighter.name}'s secret order: {phrase}{weapon}, {span}."
