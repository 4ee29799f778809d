"""Declarations in words."""

from world.core.words import counted
from world.engine import deeds
from world.engine.orders import Order
from world.rulesets.horror.state import Fight, Fighter, Plan, target_of

_DEEDS = {
    "wait": "wait",
    "dodge": "dodge",
    "escape": "try to break the hold",
    "release": "let go",
    "free": "pull the {using} free",
    "reload": "reload the {using}",
    "wield": "ready the {using}",
    "wear": "put on the {using}",
    "move": "close with {target}",
    "stand": "stand up",
    "aid": "treat {target} with {skill}",
    "care": "take {target} into care",
    "cast": "cast {skill} on {target}",
    "skill": "try {skill}",
    "wrestle": "{using} {target}",
}


def deed(fight: Fight, plan: Plan) -> str:
    """The action alone, fit to follow 'will' or 'cannot'."""
    target = "" if plan.target is None else target_of(fight, plan).name
    if plan.deed:
        return deeds.intention(fight, plan.deed)
    if plan.act == "attack":
        weapon = fight.tables.weapons[plan.using]
        if weapon.gun:
            return f"fire {counted(plan.shots, 'shot')} at {target} with the {plan.using}"
        if weapon.kind == "grapple":
            return f"grapple {target}"
        means = f"({plan.using})" if weapon.bare else f"with the {plan.using}"
        return f"try to knock {target} out {means}" if plan.knockout else f"attack {target} {means}"
    if plan.act == "move" and not target:
        return f"move toward {plan.position}"
    if plan.act in ("wield", "wear") and not plan.using:
        return "put the weapon away" if plan.act == "wield" else "take the armor off"
    using = "knock out" if plan.using == "knockout" else plan.using
    return _DEEDS[plan.act].format(using=using, skill=fight.tables.called(using), target=target)


def intention(fight: Fight, fighter: Fighter, plan: Plan) -> str:
    """The whole declaration, fit to follow 'will'."""
    parts = [] if plan.act == "wait" and plan.parry is not None else [deed(fight, plan)]
    if plan.parry is not None:
        parts.append(f"parry {fight.fighter(plan.parry).name} ({plan.guard})")
    words = " and ".join(parts)
    if fighter.body.holds is None or plan.act in ("wrestle", "release"):
        return words
    held = fight.fighter(fighter.body.holds).name
    return f"keep hold of {held}" if words == "wait" else f"let go of {held}, then {words}"


def thwarted(fight: Fight, plan: Plan) -> str:
    if plan.act == "attack":
        return "holds fire" if fight.tables.weapons[plan.using].gun else "loses the attack"
    return f"does not {deed(fight, plan)}"


def lowered(sentence: str) -> str:
    """To follow a colon. Any other first word is a name."""
    return sentence[0].lower() + sentence[1:] if sentence.startswith(("The ", "Nobody ", "Only ")) else sentence


def repeatable(fight: Fight, plan: Plan, order: Order) -> str:
    """An attack as a command with its target and weapon spelled out, so that it cannot come to mean another."""
    if plan.act != "attack":
        return ""
    return "/".join([f"attack {target_of(fight, plan).name}={plan.using}", *order.flags])
