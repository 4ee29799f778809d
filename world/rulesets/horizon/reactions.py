"""The React: opportunity attacks and counters, which are offered, and readied actions, which fire by themselves."""

from contextlib import suppress
from typing import Literal

from world.core.errors import Refused
from world.engine import phrasing
from world.engine.fight import DECLARED
from world.engine.orders import parse_order
from world.rulesets.horizon import attacks, conditions, gear
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.state import Fight, Fighter, Offer, Turn
from world.rulesets.horizon.tables import REACH

ENEMY = "<enemy>"
"""In a readied command, whoever sets it off."""


def reaction_weapons(fight: Fight, fighter: Fighter, target: Fighter) -> list[Means]:
    """The melee weapons with which the fighter could react against the target, the usual one first."""
    if not (conditions.can_react(fight, fighter) and conditions.is_standing(fight, target)):
        return []
    held = gear.melee_weapons(fight.tables, fight.sheet(fighter))
    return [means for means in held if attacks.can_target(fight, fighter, target, means)]


def offer(fight: Fight, fighter: Fighter, target: Fighter, reason: Literal["opportunity attack", "counter"]) -> None:
    rules = fight.rules
    rules.offers_made += 1
    rules.offers.append(Offer(fighter.id, target.id, reason, rules.offers_made))


def offer_to(fight: Fight, fighter: Fighter) -> Offer | None:
    return next((open_offer for open_offer in fight.rules.offers if open_offer.fighter == fighter.id), None)


def is_live(fight: Fight, open_offer: Offer) -> bool:
    fighter, target = fight.fighter(open_offer.fighter), fight.fighter(open_offer.target)
    if open_offer.reason != "counter" and not conditions.sees(fight, fighter, target):
        return False
    return fighter.presence == target.presence == "in" and bool(reaction_weapons(fight, fighter, target))


def take(fight: Fight, open_offer: Offer, means: Means) -> None:
    fighter = fight.fighter(open_offer.fighter)
    fight.rules.offers.remove(open_offer)
    fighter.body.reacted = True
    attacks.strike(fight, fighter, fight.fighter(open_offer.target), means, open_offer.reason)


def offer_counter(fight: Fight, missed: Fighter, attacker: Fighter) -> None:
    counters = any(means.kind == "counter" for means in gear.powers(fight.tables, fight.sheet(missed)))
    if (
        counters
        and not fight.rules.turn.readied
        and missed.side != attacker.side
        and reaction_weapons(fight, missed, attacker)
    ):
        offer(fight, missed, attacker, "counter")
        fight.tell(DECLARED, f"{missed.name} may counter.", actor=attacker)


def readied_means(fight: Fight, fighter: Fighter, trigger: str) -> Means | None:
    """What the fighter holds ready for this trigger, if they are still able to loose it."""
    readied = fighter.body.readied
    if readied is None or readied.command or readied.trigger != trigger or not conditions.can_react(fight, fighter):
        return None
    sheet = fight.sheet(fighter)
    owned = (*gear.weapons(fight.tables, sheet), *gear.powers_of(fight, fighter))
    return next((m for m in owned if m.name == readied.means and not attacks.unusable(fight, fighter, m)), None)


def _readied_command(fight: Fight, fighter: Fighter, trigger: str) -> str:
    readied = fighter.body.readied
    return readied.command if readied and readied.trigger == trigger and conditions.can_react(fight, fighter) else ""


def watched_distance(fight: Fight, fighter: Fighter) -> int:
    """How near an enemy sets off what the fighter has readied for reach. 0 is nothing."""
    if means := readied_means(fight, fighter, "reach"):
        return means.effect.distance
    return REACH if _readied_command(fight, fighter, "reach") else 0


def out_of_turn(fight: Fight, fighter: Fighter, command: str) -> None:
    """Carry out one command as if in a fresh turn of the fighter's own."""
    rules = fight.rules
    turn, current, offers = rules.turn, rules.turns.current, rules.offers
    rules.turn, rules.turns.current, rules.offers = Turn(readied=True), fighter.id, []
    try:
        verb = fight.ruleset.verbs_by_name[(order := parse_order(command)).verb]
        verb.act(fight, fighter, phrasing.for_the_rules(fight, fighter, verb.name, order)[0])
    finally:
        rules.turn, rules.turns.current, rules.offers = turn, current, offers


def loose(fight: Fight, fighter: Fighter, target: Fighter, trigger: str) -> None:
    if command := _readied_command(fight, fighter, trigger):
        with suppress(Refused):  # Like an attack that does not reach, it waits for the next enemy.
            told = len(fight.events)
            out_of_turn(fight, fighter, command.replace(ENEMY, target.name))
            for event in fight.events[told : told + 1]:
                event.text = f"Readied: {event.text}"
            fighter.body.readied, fighter.body.reacted = None, True
        return
    means = readied_means(fight, fighter, trigger)
    if means and conditions.is_standing(fight, target) and attacks.can_target(fight, fighter, target, means):
        fighter.body.readied, fighter.body.reacted = None, True
        attacks.strike(fight, fighter, target, means, "readied")


def set_off(fight: Fight, actor: Fighter, trigger: str) -> None:
    """The actor has done something that foes may have been waiting for."""
    for fighter in [] if fight.rules.turn.readied else fight.present:
        if fighter.body.readied and fighter.side != actor.side:
            loose(fight, fighter, actor, trigger)
