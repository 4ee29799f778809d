"""The Ready action: any Act, or a move, held for a trigger."""

from world.core.errors import Refused, Unrecognized
from world.core.matching import candidates, match
from world.core.words import listed
from world.engine import powers
from world.engine.dice import MiddlingDice
from world.engine.orders import Order, parse_order
from world.rulesets.horizon import attacks, gear, reactions, targets
from world.rulesets.horizon.reactions import ENEMY
from world.rulesets.horizon.state import TRIGGERS, Fight, Fighter, Readied

READIABLE = (
    "attack",
    "trace",
    "use",
    "treat",
    "dodge",
    "assist",
    "hide",
    "grapple",
    "escape",
    "move",
    "stand",
    "wield",
    "wear",
    "act",
)


def _harmful(fight: Fight, fighter: Fighter) -> dict[str, bool]:
    """Whether it is, for each of the fighter's inscriptions, items, abilities and powers."""
    own = {each.name: each.harmful for each in gear.powers_of(fight, fighter)}
    return {each.name: each.harmful for each in powers.held_by(fight, fighter)} | own


def _aimed(fight: Fight, fighter: Fighter, order: Order) -> str:
    """What is harmful and names nobody is for the enemy who sets it off."""
    harmful = [name for name, harms in _harmful(fight, fighter).items() if harms]
    if order.verb in ("attack", "grapple") and not order.head:
        return f"{order.verb} {ENEMY}{order.args}"
    if order.verb in ("use", "trace") and not order.choice and candidates(order.head, harmful):
        return f"{order.verb} {ENEMY}={order.args}"
    return f"{order.verb} {order.args}".strip()


def _command(fight: Fight, fighter: Fighter, typed: str) -> str:
    """Empty for a weapon or an inscription to attack with, which is named alone."""
    order = parse_order(typed)
    if verb := fight.ruleset.verbs_by_name.get(order.verb):
        if verb.name not in READIABLE:
            instead = "move <name>/away" if verb.name in ("dash", "disengage") else "dodge"
            raise Refused(f"That cannot be readied. Ready an Act or a move, as in ready attack={instead}.")
        return _aimed(fight, fighter, order._replace(verb=verb.name))
    own = gear.powers_of(fight, fighter)
    if candidates(
        typed, [each.name for each in (*gear.weapons(fight.tables, fight.sheet(fighter)), *own) if each.harmful]
    ):
        return ""
    verb_name = "trace" if candidates(typed, [each.name for each in own if each.source == "inscription"]) else "use"
    is_own = candidates(typed, _harmful(fight, fighter))
    return _aimed(fight, fighter, parse_order(f"{verb_name} {typed}")) if is_own else ""


def _catch_mistyping(fight: Fight, fighter: Fighter, command: str) -> None:
    """Other refusals are left for the moment itself, by when things may stand otherwise."""
    scratch = fight.copy(MiddlingDice())
    enemy = next(iter(fight.foes(fighter)), fighter)
    try:
        reactions.out_of_turn(scratch, scratch.fighter(fighter.id), command.replace(ENEMY, enemy.name))
    except Unrecognized:
        raise
    except Refused:
        pass


def read(fight: Fight, fighter: Fighter, order: Order) -> tuple[Readied, str]:
    """With what to call it."""
    menu = listed((f"ready {name} (an enemy {words})" for name, words in TRIGGERS.items()), "or")
    trigger, typed = match(order.head, TRIGGERS, "trigger", f"Type {menu}."), order.args.partition("=")[2].strip()
    if command := _command(fight, fighter, typed):
        _catch_mistyping(fight, fighter, command)
        return Readied(trigger, parse_order(command).verb, command), f'"{typed}"'
    order.read_flags(())
    means = targets.attack_means(fight, fighter, order.choice)
    attacks.expect_usable(fight, fighter, means)
    return Readied(trigger, means.name), attacks.mention(means)
