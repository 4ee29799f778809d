"""The words for things. What is public holds no figure from a sheet; a fighter's own figures come on a private line."""

from itertools import groupby

from world.core.words import listed, with_article
from world.engine import deeds
from world.rulesets.immortals.sheet import NO_SHIELD
from world.rulesets.immortals.state import Action, Battle, Blow, Immortal, Plan, Stance


def item_words(fight: Battle, fighter: Immortal, item: str) -> str:
    return fight.sheet(fighter).names.get(item) or with_article(item)


def wielding_words(fight: Battle, fighter: Immortal, item: str) -> str:
    bare = {"none": "fights empty-handed", NO_SHIELD: "carries no shield"}
    return f"{fighter.name} {bare.get(item) or 'readies ' + item_words(fight, fighter, item)}."


def blow_words(fight: Battle, blow: Blow) -> str:
    """'Ann swings a sword at Bob', with no full stop."""
    attacker, target = fight.fighter(blow.attacker), fight.fighter(blow.target)
    if blow.splash:
        return f"{attacker.name}'s {blow.weapon} spreads toward {target.name}"
    usual = f"{fight.tables.paces[blow.pace].text} {item_words(fight, attacker, blow.weapon)} at"
    return f"{attacker.name} {fight.tables.weapons[blow.weapon].text or usual} {target.name}"


def tried_words(fight: Battle, blow: Blow) -> list[str]:
    """'void 4 fails', for each defense so far. Only the target may read them."""
    whose = f"{fight.fighter(blow.target).name}'s "
    return [f"{roll.label.removeprefix(whose)} {roll.total} {roll.outcome}" for roll in blow.tried]


def stance_words(stance: Stance) -> str:
    return f"{stance.posture}, shown as {stance.feint}" if stance.feint else stance.posture


def _action_words(fight: Battle, action: Action) -> str:
    target = "" if action.target is None else fight.fighter(action.target).name
    if action.deed:
        return deeds.intention(fight, action.deed)
    if action.kind == "move":
        return f"move toward {target}" if target else f"move to {action.to}"
    if action.kind == "wield":
        return f"wield {action.item}"
    details = [action.item, *[action.pace] * (action.kind == "attack"), *[f"{action.power} power"] * bool(action.power)]
    return f"{action.kind} {target} ({', '.join(details)})"


def plan_words(fight: Battle, plan: Plan) -> str:
    steps = []
    for action, repeats in groupby(plan.actions):
        times = len(list(repeats))
        again = f" ({times} actions)" if action.kind == "move" else " twice" if times == 2 else f" {times} times"
        steps.append(_action_words(fight, action) + again * (times > 1))
    parts = [", then ".join(steps) or "no action"]
    if plan.defense:
        parts.append(f"defense: {listed(plan.defense.split())}")
    if plan.stance:
        parts.append(f"next posture: {stance_words(plan.stance)}")
    if plan.draw:
        parts.append("agrees to a draw")
    return "; ".join(parts)
